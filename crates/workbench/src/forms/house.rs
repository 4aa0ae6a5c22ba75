//! The House rules tab: counters, events, modifiers, the game's own kinds of rule, and scoring.

use super::rule::Rule;
use super::schema::{COUNTERS, EVENTS, MODIFIERS};
use super::{DraftRules, events, scoring, templates};
use crate::protocol::{Action, Addition, Block};
use engine::forms::Home;

const HINT: &str = "An event happens at a moment of play, and may roll on a table or draw a card. \
                    A counter remembers something. A modifier changes other rules while a condition holds.";

pub(super) fn form(rules: &DraftRules) -> Vec<Block> {
    let mut actions = templates::adders(rules, Home::HouseRules);
    actions.insert(2, Action::dialog("Add a modifier", Addition::Modifier));
    let mut blocks = vec![Block::hint(HINT), Block::buttons(actions)];
    let counter = templates::counter();
    blocks.extend(Rule::all(rules, COUNTERS).map(|rule| rule.plain_card(&counter)));
    blocks.extend(Rule::all(rules, EVENTS).map(|rule| events::card(&rule)));
    blocks.extend(Rule::all(rules, MODIFIERS).map(|rule| modifier(&rule)));
    blocks.extend(added_rules(rules, Home::HouseRules));
    blocks.push(scoring::card(rules));
    blocks
}

/// A card for each rule of the game's own kinds that has this `home`, and is not built in.
pub(crate) fn added_rules(rules: &DraftRules, home: Home) -> Vec<Block> {
    let is_built_in = |rule: &Rule| {
        let first = rules.given_in(&rule.table).next();
        let first = first.and_then(|key| rules.param(key));
        first.is_some_and(|param| param.printed.is_some())
    };
    let mut cards = Vec::new();
    for template in rules.forms.templates.iter().filter(|it| it.home == home) {
        let all = Rule::all(rules, &template.table);
        let shown = all.filter(|rule| home == Home::HouseRules || !is_built_in(rule));
        cards.extend(shown.map(|rule| rule.plain_card(template)));
    }
    cards
}

fn modifier(rule: &Rule) -> Block {
    let table = rule.table.clone();
    let actions = vec![
        Action::dialog("Another change", Addition::Change { table }),
        rule.new_knob("A number for this modifier’s condition"),
    ];
    let mut blocks = rule.fields();
    blocks.push(Block::buttons(Action::menu("Add to the modifier", actions)));
    rule.card("modifier", blocks)
}
