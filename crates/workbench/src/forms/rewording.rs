//! The author's words in place of one of the game's own rules.

use super::DraftRules;
use crate::protocol::{Action, Addition, Block, Choice, Edit};
use engine::words::label;
use engine::{Problem, Result};

const WORDING: &str = "print.wording";

/// A card for each rule that has been reworded, and the button for another.
pub(super) fn blocks(rules: &DraftRules) -> Vec<Block> {
    let card = |name: String| {
        let key = format!("{WORDING}.{name}");
        let undo = Action::removal("Go back to our words", vec![key.clone()]);
        let hint = "What stands between braces is printed as that number then stands. With no words, the rule is left out.";
        Block::Card {
            id: key.clone(),
            title: label(&name),
            subtitle: "printed rule".to_owned(),
            delete: rules.is_own(&key).then_some(undo),
            blocks: vec![Block::labelled(key, "Your words"), Block::hint(hint)],
        }
    };
    let mut blocks: Vec<_> = rules.names_in(WORDING).into_iter().map(card).collect();
    let another = Action::dialog("Reword a printed rule", Addition::Wording);
    blocks.push(Block::buttons([another]));
    blocks
}

/// The rules that still have our words.
pub(super) fn choices(rules: &DraftRules) -> Vec<Choice> {
    let reworded = rules.names_in(WORDING);
    let all = rules.built.game.built_in_rules(&rules.built.params);
    let ours = all.iter().filter(|rule| !reworded.contains(&rule.name));
    ours.map(|rule| Choice::new(&rule.name, label(&rule.name)))
        .collect()
}

/// The author begins from our words, so that no number is lost.
pub(super) fn begin(rules: &DraftRules, name: &str) -> Result<Edit> {
    let all = rules.built.game.built_in_rules(&rules.built.params);
    let rule = all.into_iter().find(|rule| rule.name == name);
    let rule = rule.ok_or_else(|| Problem::new("that rule is no longer printed"))?;
    Ok(Edit::set(format!("{WORDING}.{name}"), rule.with_blanks))
}
