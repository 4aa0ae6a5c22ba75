//! House rules as a magazine's tables.

use super::modifier_line::Edit;
use super::outcome::Outcome;
use super::rule_reader::one_line;
use super::{Choice, Event, Events, Modifiers, Takes};
use crate::params::{Param, Params, below};
use crate::table::{Cell, Table};
use crate::words::{capital, label};

/// The counters, the events, each event's own table and the modifiers, leaving out any that has no rows.
pub fn printed<W: Copy, E: Copy>(
    events: &Events<W, E>,
    modifiers: &Modifiers,
    params: &Params,
) -> Vec<Table> {
    let mut tables = vec![counters_table(events, params), events_table(events, params)];
    let with_tables = events.all.iter().filter(|event| event.has_table());
    for (event, number) in with_tables.zip(1..) {
        tables.push(rolls_table(events, event, params, number));
    }
    tables.push(modifiers_table(modifiers, params));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn events_table<W: Copy, E: Copy>(events: &Events<W, E>, params: &Params) -> Table {
    let columns = ["Event", "When", "Chance", "Falls on", "Effect"];
    let mut table = Table::new("events", "House rules", &columns);
    for event in &events.all {
        let rule = Rule::new(params, format!("events.{}", event.name));
        let when = rule.text("moment") + &rule.condition(", if ");
        let who = rule.falls_on(events, &event.outcome, event.touches_each());
        let mut effects = rule.effects(events, &event.outcome);
        if event.has_table() {
            effects.push(format!("roll {} on its table", rule.text("roll")));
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
        let changes = outcome.counter_changes.iter().map(|change| {
            let counter = &events.counters[change.counter];
            let title = counter.title.to_lowercase();
            if !change.adds {
                return format!(
                    "{title} becomes {}",
                    self.text(&format!("set.{}", counter.name))
                );
            }
            let added = self.text(&format!("add.{}", counter.name));
            match added.strip_prefix('-') {
                Some(less) if !less.contains(['+', '-']) => format!("take {less} from {title}"),
                _ => format!("add {added} to {title}"),
            }
        });
        effects.chain(changes).collect()
    }
}

/// The table of an `event`, which is the `number`th that has one.
fn rolls_table<W: Copy, E: Copy>(
    events: &Events<W, E>,
    event: &Event<W, E>,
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
    for row in event.rows() {
        let rule = Rule::new(params, row.key.clone());
        let mut effects = rule.effects(events, &row.outcome).join("; ");
        if let Some(who) = rule.falls_on(events, &row.outcome, row.outcome.touches_each()) {
            effects += &format!(" ({who})");
        }
        let chance = rule.text("chance");
        if !chance.is_empty() {
            effects = format!("chance {chance}: {effects}");
        }
        let totals = Cell {
            assumed: rule.cell("from").assumed,
            ..Cell::text(row.band.printed())
        };
        table.rows.push(vec![
            totals,
            Cell::text(&row.words),
            Cell::text(capital(&effects)),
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
    for counter in &events.counters {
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
