//! The card of the scoring: its formulas, their numbers, and the levels of victory.

use super::schema::{LEVELS, POINTS, SCORING, WORDS, edits, leaf, new_number};
use super::{DraftRules, words};
use crate::protocol::{Action, Addition, Block};
use engine::params::below;

/// There is none if the game has a score already.
pub(crate) fn first_scoring(rules: &DraftRules) -> Option<Action> {
    let edits = edits(SCORING, &rules.forms.first_scoring);
    let has_none = rules.given_in(SCORING).next().is_none() && !edits.is_empty();
    has_none.then(|| Action::edits("Score by victory points", edits))
}

pub(super) fn card(rules: &DraftRules) -> Block {
    if let Some(action) = first_scoring(rules) {
        return Block::card(SCORING, "Scoring", vec![Block::buttons([action])]);
    }
    let is_formula =
        |key: &&str| below(key, SCORING) == Some(leaf(key)) && !WORDS.contains(&leaf(key));
    let formulas = rules.keys_in(SCORING).into_iter().filter(is_formula);
    let mut blocks: Vec<_> = formulas.map(Block::field).collect();
    for name in rules.names_in(POINTS) {
        let key = format!("{POINTS}.{name}");
        let about = rules.param(&key).map_or(&name, |param| &param.description);
        let about = about.trim_start_matches("Scoring: ");
        // The formulas call it by its name.
        let is_its_name = about.replace(' ', "_") == name;
        let label = if is_its_name {
            about.to_owned()
        } else {
            format!("{about} ({name})")
        };
        blocks.push(Block::labelled(key, label));
    }
    blocks.extend(rules.names_in(LEVELS).into_iter().map(level));
    let number = "A number for the formulas";
    blocks.push(Block::buttons([
        new_number("Add a number", POINTS, number),
        Action::dialog("Add a level of victory", Addition::Level),
    ]));
    blocks.extend(words::of_a_rule(rules, SCORING));
    let can_go = !rules.forms.first_scoring.is_empty() && rules.is_added(SCORING);
    Block::Card {
        id: SCORING.to_owned(),
        title: "Scoring".to_owned(),
        subtitle: String::new(),
        delete: can_go.then(|| Action::removal("Delete", vec![SCORING.to_owned()])),
        blocks,
    }
}

fn level(name: String) -> Block {
    Block::Row {
        table: LEVELS.to_owned(),
        about: "Name of the level".to_owned(),
        edge: None,
        blocks: vec![Block::labelled(format!("{LEVELS}.{name}"), "Begins at")],
        label: name,
    }
}
