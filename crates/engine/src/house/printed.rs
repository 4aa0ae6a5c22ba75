//! House rules as a magazine would print them: each in sentences, and all in tables.

use super::deck::Deck;
use super::modifier::Modifier;
use super::modifier_line::{Edit, Line};
use super::prose::{Prose, Telling, take_time};
use super::roll_table::RollTable;
use super::rule_reader::one_line;
use super::{Event, Events, Modifiers};
use crate::expr::Statement;
use crate::params::{Param, Params};
use crate::table::{Cell, Table};
use crate::wording::{Wording, is_a_score};
use crate::words::capital;
use serde::{Deserialize, Serialize};

/// An event, a modifier, an arrival or the scoring.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HouseRule {
    /// The table of its keys: `events.leeches`.
    pub key: String,
    /// The scoring has none.
    pub title: String,
    /// Where it stands in the rules: an event's moment, or else the first word of its key.
    pub place: String,
    /// Its `text`, which goes before the rule.
    pub story: String,
    /// The rule as we would word it.
    pub ours: String,
    /// Its `rule`, with the numbers filled in.
    pub authors: Option<String>,
    /// Its rows or its cards.
    pub table: Option<Table>,
    /// The changes or the points that go with our sentence. The author's takes the place of both.
    pub our_table: Option<Table>,
    pub cards: Vec<CardFace>,
}

/// What is printed on one card of a deck.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CardFace {
    pub title: String,
    pub text: String,
    pub effect: String,
    /// What must not be seen when it is drawn, or nothing.
    pub secret: String,
    pub copies: u32,
}

impl HouseRule {
    /// The one whose keys are under `key`, with whatever the author says of it.
    pub fn new(wording: Wording, key: &str, title: &str, ours: String) -> Self {
        Self {
            key: key.to_owned(),
            title: title.to_owned(),
            place: key.split('.').next().unwrap_or(key).to_owned(),
            story: text_of(wording.params, key).unwrap_or_default(),
            ours,
            authors: wording
                .authors(&format!("{key}.rule"))
                .map(|it| one_line(&it)),
            ..Self::default()
        }
    }

    /// The rule as it is printed.
    pub fn sentence(&self) -> &str {
        self.authors.as_ref().unwrap_or(&self.ours)
    }

    /// The tables that are printed with it.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        let ours = self.our_table.iter().filter(|_| self.authors.is_none());
        ours.chain(&self.table)
            .filter(|table| !table.rows.is_empty())
    }

    /// The scoring. `ours` introduces the table of points, which has that `title`.
    pub fn scoring(wording: Wording, title: &str, ours: String) -> Self {
        let mut table = Table::new("points", title, &["For", title]);
        for formula in wording.params.iter().filter(|it| is_a_score(&it.key)) {
            let rows = wording.prices(&formula.key).into_iter().map(|price| {
                let what = Cell {
                    changed: formula.changed(),
                    ..Cell::text(price.what)
                };
                vec![what, price.points]
            });
            table.rows.extend(rows);
        }
        Self {
            our_table: Some(table),
            ..Self::new(wording, "scoring", "", ours)
        }
    }
}

fn text_of(params: &Params, rule: &str) -> Option<String> {
    Some(one_line(
        &params.get(&format!("{rule}.text"))?.value.to_string(),
    ))
}

/// Each printed event, and then each modifier.
pub fn rules<W: Copy, E: Copy>(
    events: &Events<W, E>,
    modifiers: &Modifiers,
    wording: Wording,
) -> Vec<HouseRule> {
    let mut rules = Vec::new();
    let mut tables = 0;
    let mut decks = 0;
    for event in events.all.iter().filter(|event| event.is_printed) {
        let prose = Prose::new(wording, &events.counters, event);
        let mut rule = HouseRule::new(wording, &prose.key, &event.title, prose.sentence());
        rule.place = prose.moment();
        if let Some(rolls) = &event.table {
            tables += 1;
            rule.table = Some(rolls_table(&prose, event, rolls, wording.params, tables));
        }
        if let Some(deck) = &event.deck {
            decks += 1;
            rule.table = Some(cards_table(
                &prose,
                events,
                event,
                deck,
                wording.params,
                decks,
            ));
            rule.cards = faces(&prose, events, deck);
        }
        rules.push(rule);
    }
    for (modifier, firing) in modifiers.all.iter().zip(&modifiers.firings) {
        let key = format!("modifiers.{}", modifier.name);
        let ours = format!(
            "{}, make the changes in the table “{}”.",
            capital(&while_it_holds(&key, wording)),
            firing.label
        );
        let table = Table {
            rows: changes(modifier, wording).map(Vec::from).collect(),
            ..Table::new("modifier", &firing.label, &["Rule", "Change"])
        };
        rules.push(HouseRule {
            our_table: Some(table),
            ..HouseRule::new(wording, &key, &firing.label, ours)
        });
    }
    rules
}

/// The counters, the events, each event's own table or deck and the modifiers, leaving out any that has no rows.
pub fn printed<W: Copy, E: Copy>(
    events: &Events<W, E>,
    modifiers: &Modifiers,
    wording: Wording,
) -> Vec<Table> {
    let mut tables = vec![
        counters_table(events, wording.params),
        events_table(events, wording),
    ];
    let own = rules(events, modifiers, wording).into_iter();
    let (decks, rolls): (Vec<_>, Vec<_>) = own.partition(|rule| !rule.cards.is_empty());
    tables.extend(rolls.into_iter().chain(decks).filter_map(|rule| rule.table));
    tables.push(modifiers_table(modifiers, wording));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn events_table<W: Copy, E: Copy>(events: &Events<W, E>, wording: Wording) -> Table {
    let columns = ["Event", "When", "Chance", "Falls on", "Effect"];
    let mut table = Table::new("events", "House rules", &columns);
    for event in events.all.iter().filter(|event| event.is_printed) {
        let prose = Prose::new(wording, &events.counters, event);
        let mut effects = capital(&prose.own_deeds());
        if let Some(choice) = &event.choice {
            let player = wording.lexicon.player(choice.side).name;
            let offer = choice.offer.trim_end_matches('.');
            effects = format!("A choice for {player}: {offer}. {effects}");
        }
        let mut chance = wording.params.cell(&format!("{}.chance", prose.key));
        if let Some(formula) = wording
            .params
            .get(&chance.key)
            .filter(|it| it.number().is_none())
        {
            let words = wording.value(formula);
            chance.content = Cell::text(words.trim_end_matches('†')).content;
        }
        let cell = |text: &str| Cell::text(capital(text));
        table.rows.push(vec![
            cell(&event.title),
            cell(&prose.when()),
            chance,
            cell(prose.falls_on().as_deref().unwrap_or(events.nouns.all)),
            cell(&effects),
        ]);
        let story = text_of(wording.params, &prose.key);
        table
            .notes
            .extend(story.map(|it| format!("{}: {it}", event.title)));
    }
    table
}

/// The deck of an `event`, which is the `number`th that has one.
fn cards_table<W: Copy, E: Copy>(
    prose: &Prose<W, E>,
    events: &Events<W, E>,
    event: &Event<W, E>,
    deck: &Deck<W, E>,
    params: &Params,
    number: usize,
) -> Table {
    let title = format!("{}: a deck of {}", event.title, deck.size());
    let columns = ["Card", "Copies", "It says", "Effect"];
    let mut table = Table::new(&format!("cards-{number}"), &title, &columns);
    let mut face_down = Vec::new();
    for (card, row) in deck.cards.iter().zip(&deck.rows) {
        let effect = prose.row(&row.key, &row.outcome, Telling::All);
        table.rows.push(vec![
            Cell::text(&card.title),
            params.cell(&format!("{}.copies", row.key)),
            Cell::text(&card.text),
            Cell::text(with_shuffle(effect, card.reshuffles)),
        ]);
        if events.counters[card.counter].is_secret {
            face_down.push(format!("“{}”", card.title));
        }
    }
    let note = "A card is not put back. When none is left, shuffle them all.";
    table.notes.push(note.to_owned());
    if !face_down.is_empty() {
        table.notes.push(format!(
            "Nobody may see whether a card is {}: fold back the foot of each, and set it aside when it is drawn.",
            face_down.join(" or ")
        ));
    }
    table
}

fn with_shuffle(effect: String, reshuffles: bool) -> String {
    match reshuffles {
        true => format!("{effect} Shuffle all the cards.")
            .trim_start()
            .to_owned(),
        false => effect,
    }
}

fn faces<W: Copy, E: Copy>(
    prose: &Prose<W, E>,
    events: &Events<W, E>,
    deck: &Deck<W, E>,
) -> Vec<CardFace> {
    let cards = deck.cards.iter().zip(&deck.rows).map(|(card, row)| {
        let told = |telling| prose.row(&row.key, &row.outcome, telling);
        let mut face = CardFace {
            title: card.title.clone(),
            text: card.text.clone(),
            effect: with_shuffle(told(Telling::Open), card.reshuffles),
            secret: told(Telling::Secret),
            copies: card.copies as u32,
        };
        // Its title would tell it from its double.
        if events.counters[card.counter].is_secret {
            let title = std::mem::take(&mut face.title);
            face.secret = format!("{title}. {}", face.secret).trim_end().to_owned();
        }
        face
    });
    cards.collect()
}

/// The table of an `event`, which is the `number`th that has one.
fn rolls_table<W: Copy, E: Copy>(
    prose: &Prose<W, E>,
    event: &Event<W, E>,
    rolls: &RollTable<W, E>,
    params: &Params,
    number: usize,
) -> Table {
    let columns = ["Roll", "Result", "Effect"];
    let mut table = Table::new(&format!("rolls-{number}"), &event.title, &columns);
    for (row, band) in rolls.rows.iter().zip(&rolls.bands) {
        let totals = Cell {
            assumed: params.cell(&format!("{}.from", row.key)).assumed,
            ..Cell::text(band.printed())
        };
        let effect = prose.row(&row.key, &row.outcome, Telling::All);
        table
            .rows
            .push(vec![totals, Cell::text(&row.words), Cell::text(effect)]);
    }
    if rolls.roll.facts().next().is_some() {
        let note = "A total beyond the table takes the nearest row.";
        table.notes.push(note.to_owned());
    }
    table
}

fn counters_table<W, E>(events: &Events<W, E>, params: &Params) -> Table {
    let mut table = Table::new(
        "counters",
        "Counters",
        &["Counter", "At the start", "Lowest", "Highest"],
    );
    for counter in events.counters.iter().filter(|counter| counter.is_printed) {
        let key = format!("counters.{}", counter.name);
        let start = params
            .get(&key)
            .map_or_else(|| params.cell(&format!("{key}.start")), Param::cell);
        let end = |end: i32| Cell::number(end.into(), end.to_string());
        let least = end(counter.least);
        let most = if counter.is_open() {
            Cell::text("no limit")
        } else {
            end(counter.most)
        };
        table
            .rows
            .push(vec![Cell::text(&counter.title), start, least, most]);
        if counter.is_secret {
            table.notes.push(format!(
                "{} is a secret: no player may see it until a rule reveals it.",
                counter.title
            ));
        }
        if !counter.text.is_empty() {
            table
                .notes
                .push(format!("{}: {}", counter.title, counter.text));
        }
    }
    table
}

/// "from 22 July", or "while Gloom is at least 1".
fn while_it_holds(modifier: &str, wording: Wording) -> String {
    let mut parts = wording.statement(&format!("{modifier}.when")).into_parts();
    let time = take_time(&mut parts);
    let rest = Statement::joined(true, parts);
    match (time, rest.is_always()) {
        (None, true) => "throughout the game".to_owned(),
        (Some(time), true) => time,
        (None, false) => format!("while {rest}"),
        (Some(time), false) => format!("{time}, while {rest}"),
    }
}

/// Each rule in play that it changes, and how.
fn changes<'m>(modifier: &'m Modifier, wording: Wording<'m>) -> impl Iterator<Item = [Cell; 2]> {
    modifier.lines.iter().filter_map(move |line| {
        let in_play = line
            .keys
            .iter()
            .filter(|key| wording.lexicon.is_in_play(key));
        let targets: Vec<_> = in_play
            .filter_map(|key| wording.params.get(key).cloned())
            .collect();
        let what = capital(&Line::what(line.pattern(), &targets)?);
        let cell = wording
            .params
            .cell(&format!("modifiers.{}.{}", modifier.name, line.part));
        let words = match &line.edit {
            Edit::Add { words, .. } => {
                words.replacen('-', "−", usize::from(words.starts_with('-')))
            }
            // The mark of an assumed value belongs to the whole cell.
            Edit::Set(_) => format!("becomes {}", cell.show().trim_end_matches('†')),
        };
        let change = Cell {
            content: Cell::text(words).content,
            ..cell
        };
        Some([Cell::text(what), change])
    })
}

fn modifiers_table(modifiers: &Modifiers, wording: Wording) -> Table {
    let columns = ["Modifier", "While", "Rule", "Change"];
    let mut table = Table::new("modifiers", "Modifiers", &columns);
    for (modifier, firing) in modifiers.all.iter().zip(&modifiers.firings) {
        let key = format!("modifiers.{}", modifier.name);
        let title = &firing.label;
        let when = capital(&wording.statement(&format!("{key}.when")).to_string());
        for [what, change] in changes(modifier, wording) {
            table
                .rows
                .push(vec![Cell::text(title), Cell::text(&when), what, change]);
        }
        let story = text_of(wording.params, &key);
        table.notes.extend(story.map(|it| format!("{title}: {it}")));
    }
    table
}
