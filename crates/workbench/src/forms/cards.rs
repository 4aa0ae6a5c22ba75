//! The forms that a game lays out itself.

use super::{DraftRules, words};
use crate::protocol::{Action, Block, Edit, Effect};
use engine::forms::{Alternative, Part};

pub(crate) fn laid_out(rules: &DraftRules, parts: Vec<Part>) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut buttons = Vec::new();
    for part in parts {
        match part {
            Part::Note(text) => blocks.push(Block::hint(text)),
            Part::Field { key, label } => blocks.push(Block::labelled(key, label)),
            Part::Name { key, now } => blocks.push(words::block(rules, key, "Name", &now)),
            Part::Choice {
                label,
                now,
                alternatives,
            } => blocks.push(Block::Choice {
                label: label.to_owned(),
                now,
                change: Action::new(label, Effect::Menu(actions(alternatives))),
            }),
            Part::Menu {
                label,
                alternatives,
            } => buttons.extend(Action::menu(label, actions(alternatives))),
            Part::Button(alternative) => buttons.push(action(alternative)),
            Part::Removal { label, keys } => buttons.push(Action::removal(label, keys)),
        }
    }
    blocks.push(Block::buttons(buttons));
    blocks
}

fn actions(alternatives: Vec<Alternative>) -> Vec<Action> {
    alternatives.into_iter().map(action).collect()
}

/// The new lines come first, since a table that was left empty would lose its place in the file.
fn action(Alternative { label, set, drop }: Alternative) -> Action {
    let dropped = drop
        .iter()
        .filter(|key| set.iter().all(|it| it.key != **key));
    let settings = set.iter().map(|it| Edit::set(&it.key, it.value.clone()));
    Action::edits(label, settings.chain(dropped.map(Edit::remove)).collect())
}
