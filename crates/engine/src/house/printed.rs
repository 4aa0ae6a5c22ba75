//! House rules as a magazine's tables.

use super::outcome::Outcome;
use super::{Event, Events, Modifiers};
use crate::params::{Param, Params, below};
use crate::table::{Cell, Table};
use crate::words::{capital, label};

/// The counters, the events, each event's own table and the modifiers, leaving out any that has no rows.
pub fn printed<W: Copy, E: Copy>(
    events: &Events<W, E>,
    modifiers: &Modifiers,
    params: &Params,
) -> Vec<Table> {
    let mut all = Table::new(
        "events",
        "House rules",
        &["Event", "When", "Chance", "Falls on", "Effect"],
    );
    let mut tables = Vec::new();
    for event in &events.all {
        let rule = Rule {
            params,
            key: format!("events.{}", event.name),
        };
        let mut effects = rule.effects(events, &event.outcome);
        effects.extend(
            event
                .table
                .as_ref()
                .map(|_| format!("roll {} on its table", rule.text("roll"))),
        );
        let offer = event
            .choice
            .as_ref()
            .map(|(_, offer)| match rule.text("side").as_str() {
                "" => format!("A choice: {}. ", offer.trim_end_matches('.')),
                side => format!(
                    "A {} choice: {}. ",
                    capital(side),
                    offer.trim_end_matches('.')
                ),
            });
        let who = rule
            .falls_on(events, &event.outcome, event.touches_each())
            .unwrap_or(events.nouns[2].to_owned());
        let when = format!("{}{}", rule.text("moment"), rule.condition(", if "));
        let cells = [
            event.title.clone(),
            when,
            who,
            offer.unwrap_or_default() + &capital(&effects.join("; ")),
        ];
        let [title, when, who, effects] = cells.map(|text| Cell::text(capital(&text)));
        all.rows
            .push(vec![title, when, rule.cell("chance"), who, effects]);
        all.notes.extend(rule.note(&event.title));
        tables.extend(rows(events, event, &rule, tables.len() + 1));
    }
    tables.splice(..0, [counters(events, params), all]);
    tables.push(changes(modifiers, params));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

/// The parameters under one key.
struct Rule<'r> {
    params: &'r Params,
    key: String,
}

impl Rule<'_> {
    fn cell(&self, part: &str) -> Cell {
        self.params.cell(&format!("{}.{part}", self.key))
    }

    fn text(&self, part: &str) -> String {
        self.cell(part)
            .show()
            .replace('_', " ")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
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

    fn falls_on<W, E>(
        &self,
        events: &Events<W, E>,
        outcome: &Outcome<W, E>,
        matters: bool,
    ) -> Option<String> {
        let who = Some(self.text("who")).filter(|who| !who.is_empty());
        let some = || who.clone().unwrap_or(events.nouns[1].to_owned());
        match outcome.how_many {
            _ if outcome.for_each => Some(format!("{}, rolled for each", some())),
            Some(_) => Some(format!("{} of the {}", self.text("how_many"), some())),
            None => who.filter(|_| matters),
        }
    }

    fn effects<W, E>(&self, events: &Events<W, E>, outcome: &Outcome<W, E>) -> Vec<String> {
        let effects = outcome.effects.iter().map(|effect| {
            match (effect.verb.key, self.text(effect.verb.key)) {
                (_, said) if said.starts_with("yes") => effect.verb.about.to_owned(),
                (key, amount) => format!("{}: {amount}", key.replace('_', " ")),
            }
        });
        let counts = outcome.counts.iter().map(|count| {
            let counter = &events.counters[count.counter];
            let (title, said) = (counter.title.to_lowercase(), |verb| {
                self.text(&format!("{verb}.{}", counter.name))
            });
            match said("add").strip_prefix('-') {
                _ if !count.adds => format!("{title} becomes {}", said("set")),
                Some(less) if !less.contains(['+', '-']) => format!("take {less} from {title}"),
                _ => format!("add {} to {title}", said("add")),
            }
        });
        effects.chain(counts).collect()
    }
}

fn rows<W: Copy, E: Copy>(
    events: &Events<W, E>,
    event: &Event<W, E>,
    rule: &Rule,
    nth: usize,
) -> Option<Table> {
    let title = format!("{}: roll {}", event.title, rule.text("roll"));
    let mut table = Table::new(
        &format!("rolls-{nth}"),
        &title,
        &["Roll", "Result", "Effect"],
    );
    for row in &event.table.as_ref()?.rows {
        let rule = Rule {
            params: rule.params,
            key: row.key.clone(),
        };
        let mut effects = rule.effects(events, &row.outcome).join("; ");
        effects.extend(
            rule.falls_on(events, &row.outcome, row.outcome.touches_each())
                .map(|who| format!(" ({who})")),
        );
        let chance = Some(rule.text("chance"))
            .filter(|it| !it.is_empty())
            .map(|it| format!("chance {it}: "));
        let totals = Cell {
            assumed: rule.cell("from").assumed,
            ..Cell::text(row.band.printed())
        };
        table.rows.push(vec![
            totals,
            Cell::text(&row.words),
            Cell::text(capital(&(chance.unwrap_or_default() + &effects))),
        ]);
    }
    Some(table)
}

fn counters<W, E>(events: &Events<W, E>, params: &Params) -> Table {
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
        let least = end(counter.range.0);
        let most = if counter.is_open() {
            Cell::text("no limit")
        } else {
            end(counter.range.1)
        };
        table
            .rows
            .push(vec![Cell::text(&counter.title), start, least, most]);
        table.notes.extend(
            (!counter.text.is_empty()).then(|| format!("{}: {}", counter.title, counter.text)),
        );
    }
    table
}

fn changes(modifiers: &Modifiers, params: &Params) -> Table {
    let mut table = Table::new(
        "modifiers",
        "Modifiers",
        &["Modifier", "While", "Rule", "Change"],
    );
    for (modifier, firing) in modifiers.all.iter().zip(&modifiers.firings) {
        let (rule, title) = (
            Rule {
                params,
                key: format!("modifiers.{}", modifier.name),
            },
            &firing.label,
        );
        let when = Some(label(&rule.condition("")))
            .filter(|when| !when.is_empty())
            .unwrap_or("Always".to_owned());
        for entry in &modifier.entries {
            let cell = rule.cell(&entry.part);
            let becomes = || {
                format!(
                    "becomes {}",
                    Cell {
                        assumed: false,
                        ..cell.clone()
                    }
                    .show()
                )
            };
            let change = Cell {
                content: Cell::text(entry.added.clone().unwrap_or_else(becomes)).content,
                ..cell
            };
            table.rows.push(vec![
                Cell::text(title),
                Cell::text(&when),
                Cell::text(capital(&entry.what)),
                change,
            ]);
        }
        table.notes.extend(rule.note(title));
    }
    table
}
