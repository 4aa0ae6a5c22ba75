//! Makes the sections and tables of a game's rules from its own text and a scenario's parameters.
//! Every `template` here is the game's own, as [`super::template`] describes, and never holds an author's words.

use super::plain::plain;
use super::template::{Line, fill};
use super::values::{Values, band, whole_percent};
use super::{Passage, Section, house};
use crate::expr::Fact;
use crate::names::{built_in, is_in_a_word};
use crate::params::{Param, Params, Source, is_within};
use crate::table::{Cell, Table};
use crate::words::{capital, label};
use std::collections::HashMap;
use std::sync::Arc;

/// Stands between the cells of a row's template.
const BETWEEN_CELLS: &str = ";;";

pub struct Writer {
    values: Arc<Values>,
}

impl Writer {
    pub fn new(params: &Params) -> Self {
        Self::with_phrases(params, HashMap::new())
    }

    /// A template gets each of the `phrases` by `said("name")`.
    pub fn with_phrases(params: &Params, phrases: HashMap<String, Cell>) -> Self {
        Self {
            values: Arc::new(Values::new(params, phrases)),
        }
    }

    fn params(&self) -> impl Iterator<Item = &Param> {
        self.values.params.iter()
    }

    /// A chance as the rolls of a d100 that bring it about, unless it was given on other dice.
    pub fn band(&self, key: &str) -> Cell {
        self.values.band(key)
    }

    /// One roll of a d100 among `outcomes`. Each has the key of its chance and a template, but the last takes what is left.
    pub fn bands(&self, name: &str, title: &str, outcomes: &[(&str, &str)]) -> Table {
        let chances: Vec<&Param> = outcomes
            .iter()
            .filter_map(|(key, _)| self.values.tell(key))
            .collect();
        let (heading, rolls) = match bands_of(&chances) {
            Some(bands) => ("d100", bands),
            None => {
                let typed = chances.iter().map(|chance| chance.show(&chance.value));
                ("Chance", typed.chain(["Otherwise".to_owned()]).collect())
            }
        };
        let mut table = Table::new(name, title, &[heading, "Result"]);
        for (nth, (roll, (_, result))) in rolls.into_iter().zip(outcomes).enumerate() {
            // A band moves with every chance above it.
            let so_far = || chances.iter().take(nth + 1);
            let roll = Cell {
                assumed: so_far().any(|chance| chance.source == Source::Assumed),
                changed: so_far().any(|chance| chance.changed()),
                ..Cell::text(roll)
            };
            table.rows.push(vec![roll, self.cell(result)]);
        }
        table
    }

    /// A table with a row for each line of `rows`, unless one of its cells comes to nothing.
    pub fn table(&self, name: &str, title: &str, columns: &[&str], rows: &str) -> Table {
        let is_whole = |cells: &Vec<Cell>| cells.iter().all(|cell| !cell.show().is_empty());
        let rows = rows.lines().map(|row| self.row("", row));
        Table {
            rows: rows.filter(is_whole).collect(),
            ..Table::new(name, title, columns)
        }
    }

    /// The cells of a `template` that has `;;` between them, and names keys under `table`.
    pub fn row(&self, table: &str, template: &str) -> Vec<Cell> {
        let cells = template.split(BETWEEN_CELLS);
        cells
            .map(|cell| self.cell_under(table, cell.trim()))
            .collect()
    }

    pub fn cell(&self, template: &str) -> Cell {
        self.cell_under("", template)
    }

    fn cell_under(&self, table: &str, template: &str) -> Cell {
        let words = match fill(template, table, &self.values).pop() {
            Some(Line::Words(words)) => words,
            _ => Vec::new(),
        };
        let text: String = words.iter().map(|words| &*words.text).collect();
        Cell {
            changed: words.iter().any(|words| words.changed),
            ..Cell::text(text)
        }
    }

    /// The victory levels, each with the score `from` which it is earned.
    pub fn levels(&self, from: &str) -> Table {
        let level = |param: &Param| {
            let name = param.key.strip_prefix("scoring.levels.")?;
            Some(vec![Cell::text(label(name)), param.cell()])
        };
        Table {
            rows: self.params().filter_map(level).collect(),
            ..Table::new("levels", "Victory levels", &["Level", from])
        }
    }

    /// What the `facts` mean that house rules speak of, as the table `terms`.
    pub fn terms(&self, facts: &[Fact]) -> Table {
        const HOUSE_RULES: [&str; 3] = ["events.", "modifiers.", "arrivals."];
        const NO_EXPRESSIONS: [&str; 5] = [".title", ".text", ".choice", ".moment", ".who"];
        let unprinted: Vec<_> = self
            .params()
            .filter(|param| param.value.switch() == Some(false))
            .filter_map(|param| param.key.strip_suffix(".printed"))
            .collect();
        self.glossary("terms", facts, |param| {
            HOUSE_RULES.iter().any(|start| param.key.starts_with(start))
                && !unprinted.iter().any(|rule| is_within(&param.key, rule))
                && !NO_EXPRESSIONS.iter().any(|end| param.key.ends_with(end))
        })
    }

    /// What those `facts` mean that any of `keys` speaks of, as a table.
    pub fn glossary(&self, name: &str, facts: &[Fact], keys: impl Fn(&Param) -> bool) -> Table {
        let speakers: Vec<&Param> = self.params().filter(|param| keys(param)).collect();
        // Counters have their own table, and being in a terrain needs no explaining.
        let needs_explaining = |fact: &&Fact| {
            !["", "a counter"].contains(&fact.about) && !fact.about.contains("this terrain")
        };
        let row = |fact: &Fact| {
            let word = speakers.iter().find_map(|it| self.word_for(fact, it))?;
            // What follows "for" says where a file may use it.
            let meaning = fact.about.split(", for ").next().unwrap_or_default();
            let cells = [&*plain(&word), meaning].map(|text| Cell::text(capital(text)));
            Some(cells.into())
        };
        Table {
            rows: facts
                .iter()
                .filter(needs_explaining)
                .filter_map(row)
                .collect(),
            ..Table::new(name, "What the words mean", &["Word", "Meaning"])
        }
    }

    /// The word by which `param` names `fact`, if it does.
    fn word_for(&self, fact: &Fact, param: &Param) -> Option<String> {
        let text = param.value.to_string().to_lowercase();
        let is_meant = |word: &&str| {
            *word == built_in(&fact.name)
                || (*word == fact.name && !self.values.params.is_authors_name(word, &param.key))
        };
        let word = text.split(|letter| !is_in_a_word(letter)).find(is_meant)?;
        Some(word.to_owned())
    }

    /// The rules, from the game's `template` and `tables`. Any parameter that they pass over is listed at the end,
    /// unless its key starts with one of `elsewhere`.
    pub fn sections(&self, template: &str, tables: &[Table], elsewhere: &[&str]) -> Vec<Section> {
        let mut sections = Vec::new();
        let mut section = Section::default();
        for line in fill(template, "", &self.values) {
            match line {
                Line::Heading(heading) => {
                    let passages = Vec::new();
                    sections.push(std::mem::replace(
                        &mut section,
                        Section { heading, passages },
                    ));
                }
                Line::Words(words) => section.passages.push(Passage::Rule(words)),
                Line::Tables(name) => section.passages.extend(tables_called(&name, tables)),
                Line::HouseRules(moment) => {
                    section
                        .passages
                        .extend(house::rules(&self.values, &moment, tables));
                }
            }
        }
        sections.push(section);
        sections.push(Section {
            heading: "Further rules".to_owned(),
            passages: tables_called("further", &[self.untold(elsewhere)]),
        });
        sections.retain(|section| !section.passages.is_empty());
        sections
    }

    fn untold(&self, elsewhere: &[&str]) -> Table {
        let is_untold = |param: &&Param| {
            let is_a_rule = !param.idle && param.source != Source::Policy;
            let is_elsewhere = elsewhere.iter().any(|start| param.key.starts_with(start));
            is_a_rule && !is_elsewhere && !self.values.is_told(&param.key)
        };
        let row = |param: &Param| vec![Cell::text(&param.description), param.cell()];
        Table {
            rows: self.params().filter(is_untold).map(row).collect(),
            ..Table::new("further", "Further numbers", &["Rule", "Value"])
        }
    }
}

/// The table of that `name`, or all whose names start so if it ends in `-`. An empty one is left out.
fn tables_called(name: &str, tables: &[Table]) -> Vec<Passage> {
    let is_meant = |table: &&Table| {
        table.name == name || (name.ends_with('-') && table.name.starts_with(name))
    };
    tables
        .iter()
        .filter(|table| is_meant(table) && !table.rows.is_empty())
        .map(|table| Passage::Table(house::in_words(table)))
        .collect()
}

/// The band of a d100 for each of the `chances` and then for what is left, if all are in whole per cent.
fn bands_of(chances: &[&Param]) -> Option<Vec<String>> {
    let mut bands = Vec::new();
    let mut taken = 0;
    for chance in chances {
        let up_to = (taken + whole_percent(chance)?).min(100);
        bands.push(band(taken, up_to));
        taken = up_to;
    }
    bands.push(band(taken, 100));
    Some(bands)
}
