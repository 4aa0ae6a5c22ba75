//! House rules as a magazine's tables.

use super::deck::Deck;
use super::modifier_line::Edit;
use super::outcome::Outcome;
use super::roll_table::RollTable;
use super::row::Row;
use super::rule_reader::one_line;
use super::{Choice, Counter, Event, Events, Modifiers, Takes};
use crate::params::{Param, Params, below};
use crate::table::{Cell, Table};
use crate::words::{capital, label, listed};

/// The counters, the events, each event's own table or deck and the modifiers, leaving out any that has no rows.
pub fn printed<W: Copy, E: Copy>(
    events: &Events<W, E>,
    modifiers: &Modifiers,
    params: &Params,
) -> Vec<Table> {
    let mut tables = vec![counters_table(events, params), events_table(events, params)];
    let printed = || events.all.iter().filter(|event| event.is_printed);
    let with_tables = printed().filter_map(|event| Some((event, event.table.as_ref()?)));
    for ((event, table), number) in with_tables.zip(1..) {
        tables.push(rolls_table(events, event, table, params, number));
    }
    let with_decks = printed().filter_map(|event| Some((event, event.deck.as_ref()?)));
    for ((event, deck), number) in with_decks.zip(1..) {
        tables.push(cards_table(events, event, deck, params, number));
    }
    tables.push(modifiers_table(modifiers, params));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn events_table<W: Copy, E: Copy>(events: &Events<W, E>, params: &Params) -> Table {
    let columns = ["Event", "When", "Chance", "Falls on", "Effect"];
    let mut table = Table::new("events", "House rules", &columns);
    for event in events.all.iter().filter(|event| event.is_printed) {
        let rule = Rule::new(params, format!("events.{}", event.name));
        let when = rule.text("moment") + &rule.condition(", if ");
        // Whom a card falls on is said under its deck, or each of them would seem to draw one.
        let it_matters_who = if event.has_deck() {
            event.outcome.touches_each()
        } else {
            event.touches_each()
        };
        let who = rule.falls_on(events, &event.outcome, it_matters_who);
        let mut effects = rule.effects(events, &event.outcome);
        if event.has_table() {
            effects.push(format!("roll {} on its table", rule.text("roll")));
        }
        if event.has_deck() {
            effects.push("draw a card from its deck".to_owned());
        }
        let mut effects = capital(&effects.join("; "));
        if let Some(Choice { offer, .. }) = &event.choice {
            let whose = match rule.text("side").as_str() {
                "" => String::new(),
                side => capital(side) + " ",
            };
            effects = format!(
                "A {whose}choice: {}. {effects}",
                offer.trim_end_matches('.')
            );
        }
        let cell = |text: &str| Cell::text(capital(text));
        table.rows.push(vec![
            cell(&event.title),
            cell(&when),
            rule.cell("chance"),
            cell(who.as_deref().unwrap_or(events.nouns.all)),
            cell(&effects),
        ]);
        table.notes.extend(rule.note(&event.title));
    }
    table
}

/// The parameters under one key.
struct Rule<'r> {
    params: &'r Params,
    key: String,
}

impl<'r> Rule<'r> {
    fn new(params: &'r Params, key: String) -> Self {
        Self { params, key }
    }

    fn cell(&self, part: &str) -> Cell {
        self.params.cell(&format!("{}.{part}", self.key))
    }

    fn text(&self, part: &str) -> String {
        one_line(&self.cell(part).show().replace('_', " "))
    }

    fn under(&self, part: &str) -> impl Iterator<Item = (&str, &Param)> {
        let table = format!("{}.{part}", self.key);
        self.params
            .iter()
            .filter(|param| !param.idle)
            .filter_map(move |param| Some((below(&param.key, &table)?, param)))
    }

    fn note(&self, title: &str) -> Option<String> {
        let text = self.params.get(&format!("{}.text", self.key))?;
        Some(format!("{title}: {}", text.value))
    }

    /// Its `when` after `lead`, unless that always holds, and its knobs.
    fn condition(&self, lead: &str) -> String {
        let when = Some(self.text("when"))
            .filter(|when| when != "always")
            .map(|when| format!("{lead}{when}"));
        let knobs = self
            .under("knobs")
            .map(|(name, knob)| format!("; {} is {}", name.replace('_', " "), knob.cell().show()));
        when.into_iter().chain(knobs).collect()
    }

    /// Whom the `outcome` falls on, unless it is all together and that does not matter.
    fn falls_on<W, E>(
        &self,
        events: &Events<W, E>,
        outcome: &Outcome<W, E>,
        it_matters_who: bool,
    ) -> Option<String> {
        let who = Some(self.text("who")).filter(|who| !who.is_empty());
        if let Some(title) = character(self.params, &self.key) {
            return Some(title).filter(|_| it_matters_who || outcome.for_each);
        }
        let exposed = || who.clone().unwrap_or(events.nouns.many.to_owned());
        match outcome.how_many {
            _ if outcome.for_each => Some(format!("{}, rolled for each", exposed())),
            Some(_) => Some(format!("{} of the {}", self.text("how_many"), exposed())),
            None => who.filter(|_| it_matters_who),
        }
    }

    fn effects<W, E>(&self, events: &Events<W, E>, outcome: &Outcome<W, E>) -> Vec<String> {
        let effects = outcome.effects.iter().map(|effect| {
            let record = effect.record;
            match record.takes {
                Takes::Switch(_) => record.about.to_owned(),
                _ => format!(
                    "{}: {}",
                    record.key.replace('_', " "),
                    self.text(record.key)
                ),
            }
        });
        let changes = outcome.counter_changes.iter().filter_map(|change| {
            let counter = &events.counters[change.counter];
            let secretly = if counter.is_secret { ", in secret" } else { "" };
            counter
                .is_printed
                .then(|| self.change(counter, change.adds) + secretly)
        });
        let revealed = outcome.reveals.iter().map(|it| &events.counters[it.secret]);
        let reveals = revealed
            .filter(|secret| secret.is_printed)
            .map(|secret| format!("reveal {}", secret.title.to_lowercase()));
        effects.chain(changes).chain(reveals).collect()
    }

    fn change(&self, counter: &Counter, adds: bool) -> String {
        let title = counter.title.to_lowercase();
        if !adds {
            let value = self.text(&format!("set.{}", counter.name));
            return format!("{title} becomes {value}");
        }
        let added = self.text(&format!("add.{}", counter.name));
        match added.strip_prefix('-') {
            Some(less) if !less.contains(['+', '-']) => format!("take {less} from {title}"),
            _ => format!("add {added} to {title}"),
        }
    }
}

/// The title of the character on whom the rule with this `key` falls, if it falls on one.
pub(crate) fn character(params: &Params, key: &str) -> Option<String> {
    let who = &params.get(&format!("{key}.who"))?.value;
    let title = params.get(&format!("characters.{who}.title"))?;
    Some(one_line(&title.value.to_string()))
}

/// What a row or a card does.
fn effects_of<W: Copy, E: Copy>(events: &Events<W, E>, row: &Row<W, E>, params: &Params) -> String {
    let rule = Rule::new(params, row.key.clone());
    let mut effects = rule.effects(events, &row.outcome).join("; ");
    if effects.is_empty() {
        return effects;
    }
    if let Some(who) = rule.falls_on(events, &row.outcome, row.outcome.touches_each()) {
        effects += &format!(" ({who})");
    }
    let chance = rule.text("chance");
    if !chance.is_empty() {
        effects = format!("chance {chance}: {effects}");
    }
    effects
}

/// The deck of an `event`, which is the `number`th that has one.
fn cards_table<W: Copy, E: Copy>(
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
        let mut effects = vec![effects_of(events, row, params)];
        effects.extend(card.reshuffles.then(|| "shuffle all the cards".to_owned()));
        effects.retain(|effect| !effect.is_empty());
        table.rows.push(vec![
            Cell::text(&card.title),
            params.cell(&format!("{}.copies", row.key)),
            Cell::text(&card.text),
            Cell::text(capital(&effects.join("; "))),
        ]);
        if events.counters[card.counter].is_secret {
            face_down.push(format!("“{}”", card.title));
        }
    }
    let note = "A card is not put back. When none is left, shuffle them all.";
    table.notes.push(note.to_owned());
    let rule = Rule::new(params, format!("events.{}", event.name));
    if !event.outcome.for_each
        && let Some(who) = rule.falls_on(events, &event.outcome, event.touches_each())
    {
        table
            .notes
            .push(format!("A card that names nobody falls on: {who}."));
    }
    if !face_down.is_empty() {
        table.notes.push(format!(
            "Of {}, a player learns only what is not done in secret.",
            listed(&face_down)
        ));
    }
    table
}

/// The table of an `event`, which is the `number`th that has one.
fn rolls_table<W: Copy, E: Copy>(
    events: &Events<W, E>,
    event: &Event<W, E>,
    rolls: &RollTable<W, E>,
    params: &Params,
    number: usize,
) -> Table {
    let roll = Rule::new(params, format!("events.{}", event.name)).text("roll");
    let title = format!("{}: roll {roll}", event.title);
    let mut table = Table::new(
        &format!("rolls-{number}"),
        &title,
        &["Roll", "Result", "Effect"],
    );
    for (row, band) in rolls.rows.iter().zip(&rolls.bands) {
        let rule = Rule::new(params, row.key.clone());
        let totals = Cell {
            assumed: rule.cell("from").assumed,
            ..Cell::text(band.printed())
        };
        table.rows.push(vec![
            totals,
            Cell::text(&row.words),
            Cell::text(capital(&effects_of(events, row, params))),
        ]);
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

fn modifiers_table(modifiers: &Modifiers, params: &Params) -> Table {
    let mut table = Table::new(
        "modifiers",
        "Modifiers",
        &["Modifier", "While", "Rule", "Change"],
    );
    for (modifier, firing) in modifiers.all.iter().zip(&modifiers.firings) {
        let rule = Rule::new(params, format!("modifiers.{}", modifier.name));
        let title = &firing.label;
        let mut when = label(&rule.condition(""));
        if when.is_empty() {
            when = "Always".to_owned();
        }
        for line in &modifier.lines {
            let cell = rule.cell(&line.part);
            let words = match &line.edit {
                Edit::Add { words, .. } => words.clone(),
                Edit::Set(_) => {
                    // The mark of an assumed value belongs to the whole cell.
                    let unmarked = Cell {
                        assumed: false,
                        ..cell.clone()
                    };
                    format!("becomes {}", unmarked.show())
                }
            };
            let change = Cell {
                content: Cell::text(words).content,
                ..cell
            };
            table.rows.push(vec![
                Cell::text(title),
                Cell::text(&when),
                Cell::text(capital(&line.what)),
                change,
            ]);
        }
        table.notes.extend(rule.note(title));
    }
    table
}
