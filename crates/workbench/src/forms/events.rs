//! The card of an event, with the rows of its table or the cards of its deck.

use super::rule::Rule;
use super::{DraftRules, templates, words};
use crate::protocol::{Action, Addition, Block, Edit};
use engine::forms::Variant;

pub(super) fn card(event: &Rule) -> Block {
    let rules = event.rules;
    let mut blocks = event.fields();
    for side in rules.sides() {
        let answer = rules.answer_key(side, &event.name);
        let answer = answer.filter(|key| rules.param(key).is_some());
        blocks.extend(answer.map(|key| Block::labelled(key, "The player takes it when")));
    }
    let rows = rows(rules, &event.key("rows"));
    let cards = cards(rules, &event.key("cards"));

    let mut extras = effects(rules);
    let choice = Variant::new("A choice for the player", "choice", "Take it");
    extras.push(match rules.sides() {
        [first, _, ..] => choice.and("side", first.as_str()),
        _ => choice,
    });
    if rows.is_empty() && cards.is_empty() {
        extras.extend([templates::table(), templates::deck()]);
    }
    extras.push(templates::unprinted());
    let mut additions = event.lacking(extras);
    additions.push(event.new_knob("A number for this event’s condition or formulas"));

    let mut actions = Vec::from_iter(Action::menu("Add to the event", additions));
    let removal = |label, parts: &[&str]| {
        let is_own = rules.is_added(&event.key(parts[0]));
        is_own.then(|| Action::removal(label, parts.iter().map(|it| event.key(it)).collect()))
    };
    if !rows.is_empty() {
        let table = event.key("rows");
        actions.push(Action::dialog("Add a row", Addition::Row { table }));
        actions.extend(removal("Remove the table", &["rows", "roll"]));
    }
    if !cards.is_empty() {
        let table = event.key("cards");
        actions.push(Action::dialog("Add a card", Addition::Card { table }));
        actions.extend(removal("Remove the deck", &["cards"]));
    }
    blocks.extend(rows.into_iter().chain(cards));
    blocks.push(Block::buttons(actions));
    event.card("event", blocks)
}

fn effects(rules: &DraftRules) -> Vec<Variant> {
    let mut effects = templates::effects(rules);
    if let Some(outline) = &rules.outline {
        let [_, many] = outline.offers.nouns;
        effects.push(Variant::new(
            format!("How many {many} it falls on"),
            "how_many",
            1,
        ));
    }
    effects
}

/// What a row or a card may be given.
fn extras_of_a_row(rules: &DraftRules) -> Vec<Variant> {
    let mut extras = effects(rules);
    extras.push(Variant::new("Whom it falls on", "who", "everyone"));
    extras.push(Variant::new("A chance", "chance", 50));
    extras
}

fn rows(rules: &DraftRules, table: &str) -> Vec<Block> {
    let mut all: Vec<_> = Rule::all(rules, table).collect();
    all.sort_by_key(|row| first_total(&row.name));
    let row = |row: &Rule| {
        let relabel = Edit::Relabel {
            table: table.to_owned(),
            from: row.name.clone(),
            to: None,
        };
        let can_go = all.len() > 1 && rules.is_added(table);
        let deletion = can_go.then(|| Action::edits("Delete the row", vec![relabel]));
        let menu = Action::menu("Add to the row", row.lacking(extras_of_a_row(rules)));
        let mut blocks = vec![words::block(rules, row.key("text"), "What happens", "")];
        blocks.extend(row.fields());
        blocks.push(Block::buttons(menu.into_iter().chain(deletion)));
        Block::Row {
            table: table.to_owned(),
            label: row.name.clone(),
            about: "Totals of the row".to_owned(),
            edge: rules.param(&row.key("from")).map(|param| param.key.clone()),
            blocks,
        }
    };
    all.iter().map(row).collect()
}

/// The number that a row's label begins with.
fn first_total(label: &str) -> Option<i64> {
    let is_past_it = |&(place, letter): &(usize, char)| place > 0 && !letter.is_ascii_digit();
    let end = label.char_indices().find(is_past_it);
    label[..end.map_or(label.len(), |(place, _)| place)]
        .parse()
        .ok()
}

fn cards(rules: &DraftRules, deck: &str) -> Vec<Block> {
    let all: Vec<_> = Rule::all(rules, deck).collect();
    let card = |card: &Rule| {
        let mut extras = extras_of_a_row(rules);
        extras.push(Variant::new("The deck is shuffled", "reshuffle", true));
        let mut blocks = vec![
            card.name_box("title"),
            words::block(rules, card.key("text"), "What happens", ""),
        ];
        blocks.extend(card.fields());
        blocks.push(Block::buttons(Action::menu(
            "Add to the card",
            card.lacking(extras),
        )));
        let can_go = all.len() > 1 && rules.is_added(&card.table);
        Block::Card {
            id: card.table.clone(),
            title: card.title(),
            subtitle: "card".to_owned(),
            delete: can_go.then(|| Action::removal("Delete", vec![card.table.clone()])),
            blocks,
        }
    };
    all.iter().map(card).collect()
}
