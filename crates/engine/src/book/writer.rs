//! Makes the sections and tables of a game's rules from its own text and a scenario's parameters.
//! Every `template` here is the game's own, as [`super::template`] describes, and never holds an author's words.

use super::template::{Line, fill};
use super::values::{Values, is_a_number};
use super::{Book, BuiltInRule, Deck, Passage, Section, Words};
use crate::params::{Param, Params, Source};
use crate::table::{Cell, Table};
use crate::wording::{HouseRule, Wording, d100_band, whole_percent};
use crate::words::label;
use indexmap::{IndexMap, IndexSet};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Stands between the cells of a row's template.
const BETWEEN_CELLS: &str = ";;";

/// All that a game's rules are made from, besides its parameters.
#[derive(Default)]
pub struct Contents<'c> {
    pub template: &'c str,
    pub tables: &'c [Table],
    pub house_rules: &'c [HouseRule],
    /// Any parameter that the rules pass over is listed at the end, unless its key starts with one of these.
    pub elsewhere: &'c [&'c str],
    /// The heading of each briefing that the author may give, and its key under `print`.
    pub briefings: &'c [(String, String)],
}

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
            Some(Line::Words(_, words)) => words,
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

    /// The whole book, but for the player's sheet.
    pub fn book(&self, contents: &Contents, wording: Wording) -> Book {
        let paragraphs = |part: &str| {
            let text = wording.authors(&format!("print.{part}"));
            paragraphs(&text.unwrap_or_default())
        };
        let introduction = ("Introduction".to_owned(), "introduction".to_owned());
        let preface = [&introduction].into_iter().chain(contents.briefings);
        let preface = preface.map(|(heading, part)| Section {
            heading: heading.clone(),
            passages: paragraphs(part).into_iter().map(Passage::Prose).collect(),
        });
        let decks = contents.house_rules.iter().map(|rule| Deck {
            title: rule.title.clone(),
            cards: rule.cards.clone(),
        });
        let reworded = |name: &str| wording.authors(&format!("print.wording.{name}"));
        Book {
            credits: paragraphs("credits"),
            preface: preface.filter(|it| !it.passages.is_empty()).collect(),
            sections: self.sections(contents, reworded),
            decks: decks.filter(|deck| !deck.cards.is_empty()).collect(),
            ..Book::default()
        }
    }

    /// The numbered rules. `reworded` gives the author's words for the rule of a name.
    pub fn sections(
        &self,
        contents: &Contents,
        reworded: impl Fn(&str) -> Option<String>,
    ) -> Vec<Section> {
        let mut sections = Vec::new();
        let mut section = Section::default();
        let mut replaced = HashSet::new();
        for line in fill(contents.template, "", &self.values) {
            let passages = &mut section.passages;
            match line {
                Line::Heading(heading) => {
                    let passages = Vec::new();
                    let next = Section { heading, passages };
                    sections.push(std::mem::replace(&mut section, next));
                }
                Line::Words(name, words) => match reworded(&name) {
                    // A rule that we give for each side, the author gives once.
                    Some(own) if replaced.insert(name) && !own.trim().is_empty() => {
                        passages.push(Passage::Rule(vec![Words::plain(
                            paragraphs(&own).join(" "),
                        )]));
                    }
                    Some(_) => {}
                    None => passages.push(Passage::Rule(words)),
                },
                Line::Tables(name) => passages.extend(tables_called(&name, contents.tables)),
                Line::HouseRules(place) => {
                    let here = contents.house_rules.iter().filter(|it| it.place == place);
                    passages.extend(here.flat_map(passages_of));
                }
            }
        }
        sections.push(section);
        sections.push(Section {
            heading: "Further rules".to_owned(),
            passages: tables_called("further", &[self.untold(contents.elsewhere)]),
        });
        sections.retain(|section| !section.passages.is_empty());
        sections
    }

    /// Each rule that this scenario prints. Of one that is given for each side, this has both.
    pub fn built_in_rules(&self, template: &str) -> Vec<BuiltInRule> {
        let piece = |words: Words| match self.values.params.get(&words.key) {
            Some(param) if is_a_number(param) => format!("{{{}}}", words.key),
            _ => words
                .text
                .replace(['†', '‡'], "")
                .replace('{', "{{")
                .replace('}', "}}"),
        };
        let mut rules: IndexMap<_, Vec<String>> = IndexMap::new();
        for line in fill(template, "", &self.values) {
            if let Line::Words(name, words) = line {
                let text = words.into_iter().map(piece).collect();
                rules.entry(name).or_default().push(text);
            }
        }
        let rule = |(name, texts): (String, Vec<String>)| BuiltInRule {
            name,
            with_blanks: texts.join(" "),
        };
        rules.into_iter().map(rule).collect()
    }

    /// The keys of the numbers in each rule that this scenario prints, by the rule's name.
    pub(super) fn numbers_of_rules(&self, template: &str) -> HashMap<String, IndexSet<String>> {
        let mut rules: HashMap<_, IndexSet<_>> = HashMap::new();
        for line in fill(template, "", &self.values) {
            if let Line::Words(name, words) = line {
                let keys = words.into_iter().map(|words| words.key);
                let numbers =
                    keys.filter(|key| self.values.params.get(key).is_some_and(is_a_number));
                rules.entry(name).or_default().extend(numbers);
            }
        }
        rules
    }

    fn untold(&self, elsewhere: &[&str]) -> Table {
        let is_untold = |param: &&Param| {
            let is_a_rule = !param.idle && param.source != Source::Policy;
            let mut starts = elsewhere.iter().chain(&["print."]);
            let is_elsewhere = starts.any(|start| param.key.starts_with(start));
            is_a_rule && !is_elsewhere && !self.values.is_told(&param.key)
        };
        let row = |param: &Param| vec![Cell::text(&param.description), param.cell()];
        Table {
            rows: self.params().filter(is_untold).map(row).collect(),
            ..Table::new("further", "Further numbers", &["Rule", "Value"])
        }
    }
}

/// A blank line ends a paragraph.
fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let paragraphs = lines
        .split(|line| line.is_empty())
        .filter(|it| !it.is_empty());
    paragraphs.map(|lines| lines.join(" ")).collect()
}

fn passages_of(rule: &HouseRule) -> Vec<Passage> {
    let mut words = Vec::new();
    if !rule.title.is_empty() {
        words.push(Words::name(format!(
            "{}. ",
            rule.title.trim_end_matches('.')
        )));
    }
    if !rule.story.is_empty() {
        let stop = if rule.story.ends_with(char::is_alphanumeric) {
            "."
        } else {
            ""
        };
        words.push(Words::plain(format!("{}{stop} ", rule.story)));
    }
    words.push(Words::plain(rule.sentence()));
    let tables = rule.tables().cloned().map(Passage::Table);
    [Passage::Rule(words)].into_iter().chain(tables).collect()
}

/// The house rules as a table for the player's sheet, and then their own tables.
pub fn for_the_sheet(rules: &[HouseRule]) -> Vec<Table> {
    let row = |rule: &HouseRule| {
        let title = if rule.title.is_empty() {
            "Scoring"
        } else {
            &rule.title
        };
        vec![Cell::text(title), Cell::text(rule.sentence())]
    };
    let sentences = Table {
        rows: rules.iter().map(row).collect(),
        ..Table::new(
            "house-rules",
            "House rules and scoring",
            &["Rule", "Do this"],
        )
    };
    let own = rules.iter().flat_map(HouseRule::tables).cloned();
    [sentences].into_iter().chain(own).collect()
}

/// The table of that `name`, or all whose names start so if it ends in `-`. An empty one is left out.
fn tables_called(name: &str, tables: &[Table]) -> Vec<Passage> {
    let is_meant = |table: &&Table| {
        table.name == name || (name.ends_with('-') && table.name.starts_with(name))
    };
    tables
        .iter()
        .filter(|table| is_meant(table) && !table.rows.is_empty())
        .map(|table| Passage::Table(table.clone()))
        .collect()
}

/// The band of a d100 for each of the `chances` and then for what is left, if all are in whole per cent.
fn bands_of(chances: &[&Param]) -> Option<Vec<String>> {
    let mut bands = Vec::new();
    let mut taken = 0;
    for chance in chances {
        let up_to = (taken + whole_percent(chance)?).min(100);
        bands.push(d100_band(taken, up_to));
        taken = up_to;
    }
    bands.push(d100_band(taken, 100));
    Some(bands)
}
