//! Fills in a game's text of its rules from a scenario's parameters.
//!
//! | In the text | Becomes |
//! |---|---|
//! | `# Heading` | A new section |
//! | Any other line | A numbered rule, unless nothing is left of it |
//! | `{key}` | The value, with † if it is assumed |
//! | `{%key}` | A chance as a band of a d100: "01–30" |
//! | `{=key}` | A formula or a condition in words |
//! | `[test?yes\|no]` | One or the other. The test is a switch, a number that is not 0, `key=value`, `*key` for changed, or `start*` for any such key |
//! | `@name` | The table of that name, or all whose names start so if it ends in `-` |
//! | `&moment` | The house rules of that moment |

use super::house;
use super::plain::plain;
use super::{Passage, Section, Words};
use crate::expr::Fact;
use crate::params::{Param, Params, Source, Value, with_words_replaced};
use crate::table::{Cell, Content, Table};
use crate::words::{capital, label};
use std::cell::RefCell;
use std::collections::HashSet;

pub struct Writer<'p> {
    params: &'p Params,
    /// The keys that have been put into words or tables.
    told: RefCell<HashSet<String>>,
}

impl<'p> Writer<'p> {
    pub fn new(params: &'p Params) -> Self {
        Self {
            params,
            told: RefCell::default(),
        }
    }

    fn param(&self, key: &str) -> Option<&'p Param> {
        self.told.borrow_mut().insert(key.to_owned());
        self.params.get(key)
    }

    /// A chance as the rolls of a d100 that bring it about, unless it was given on other dice.
    pub fn band(&self, key: &str) -> Cell {
        let Some(param) = self.param(key) else {
            return Cell::default();
        };
        let on_a_d6 = Some(param.show(&param.value))
            .filter(|typed| typed.ends_with('+'))
            .map(|typed| typed + " (d6)");
        let band = percent(param)
            .map(|chance| band(0, chance))
            .or(on_a_d6)
            .map(Content::Text);
        Cell {
            content: band.unwrap_or(param.cell().content),
            ..param.cell()
        }
    }

    /// One roll of a d100 among `outcomes`. Each has the key of its chance, but the last takes what is left.
    pub fn bands(&self, name: &str, title: &str, outcomes: &[(&str, &str)]) -> Table {
        let params: Vec<_> = outcomes
            .iter()
            .filter_map(|(key, _)| self.param(key))
            .collect();
        let wholes: Option<Vec<_>> = params.iter().map(|param| percent(param)).collect();
        let (mut table, mut below) = (Table::new(name, title, &["d100", "Result"]), 0);
        for (nth, (_, result)) in outcomes.iter().enumerate() {
            let text = match (&wholes, params.get(nth)) {
                (Some(wholes), _) => {
                    let from = below;
                    below = wholes
                        .get(nth)
                        .map_or(100, |chance| (from + chance).min(100));
                    band(from, below)
                }
                (None, param) => {
                    param.map_or("Otherwise".to_owned(), |param| param.show(&param.value))
                }
            };
            // A band moves with every chance above it.
            let marks =
                |test: fn(&Param) -> bool| params.iter().take(nth + 1).any(|param| test(param));
            let (assumed, changed) = (
                marks(|it| it.source == Source::Assumed),
                marks(Param::changed),
            );
            table.rows.push(vec![
                Cell {
                    assumed,
                    changed,
                    ..Cell::text(text)
                },
                self.cell(result),
            ]);
        }
        if wholes.is_none() {
            table.columns[0] = "Chance".to_owned();
        }
        table
    }

    /// A table whose `rows` are lines of text, with `;;` between their cells.
    pub fn table(&self, name: &str, title: &str, columns: &[&str], rows: &str) -> Table {
        let rows = rows.lines().map(|row| {
            row.split(";;")
                .map(|text| self.cell(text.trim()))
                .collect::<Vec<_>>()
        });
        let rows = rows
            .filter(|cells| cells.iter().all(|cell| !cell.show().is_empty()))
            .collect();
        Table {
            rows,
            ..Table::new(name, title, columns)
        }
    }

    pub fn cell(&self, text: &str) -> Cell {
        let words = self.words(text);
        let text: String = words.iter().map(|words| &*words.text).collect();
        Cell {
            changed: words.iter().any(|words| words.changed),
            ..Cell::text(text)
        }
    }

    fn words(&self, text: &str) -> Vec<Words> {
        let Some(at) = text.find(['{', '[']) else {
            return vec![Words {
                text: text.into(),
                changed: false,
            }];
        };
        let is_choice = text[at..].starts_with('[');
        let (inside, after) = text[at + 1..]
            .split_once(if is_choice { ']' } else { '}' })
            .unwrap_or_default();
        let own = if is_choice {
            self.choice(inside)
        } else {
            vec![self.value(inside)]
        };
        let all = [self.words(&text[..at]), own, self.words(after)].concat();
        all.into_iter()
            .filter(|words| !words.text.is_empty())
            .collect()
    }

    fn value(&self, key: &str) -> Words {
        let bare = key.trim_start_matches(['%', '=']);
        let cell = match key.chars().next() {
            Some('%') => self.band(bare),
            Some('=') => {
                let cell = self.param(bare).map(Param::cell).unwrap_or_default();
                let text = self
                    .params
                    .get(bare)
                    .map(|param| param.value.to_string())
                    .unwrap_or_default();
                Cell {
                    content: Content::Text(plain(&self.with_knobs(bare, &text))),
                    ..cell
                }
            }
            _ => self.param(key).map(Param::cell).unwrap_or_default(),
        };
        Words {
            text: cell.show(),
            changed: cell.changed,
        }
    }

    /// The `text` of `key`, with the number of each knob or price in place of its name.
    fn with_knobs(&self, key: &str, text: &str) -> String {
        let table = key.rsplit_once('.').unwrap_or_default().0;
        with_words_replaced(text, |word| {
            let knob = |kind| {
                self.params
                    .get(&format!("{table}.{kind}.{}", word.to_lowercase()))
            };
            knob("knobs")
                .or(knob("points"))
                .map(|knob| knob.cell().show())
        })
    }

    /// The victory levels, each with the score `from` which it is earned.
    pub fn levels(&self, from: &str) -> Table {
        let level = |it: &Param| {
            Some(vec![
                Cell::text(label(it.key.strip_prefix("scoring.levels.")?)),
                it.cell(),
            ])
        };
        Table {
            rows: self.params.iter().filter_map(level).collect(),
            ..Table::new("levels", "Victory levels", &["Level", from])
        }
    }

    /// What the `facts` mean that house rules speak of, as the table `terms`.
    pub fn terms(&self, facts: &[Fact]) -> Table {
        let is_house = |key: &str| {
            ["events.", "modifiers.", "arrivals."]
                .iter()
                .any(|it| key.starts_with(it))
        };
        let is_asked = |key: &str| {
            ![".title", ".text", ".choice", ".moment", ".who"]
                .iter()
                .any(|it| key.ends_with(it))
        };
        self.glossary("terms", facts, |param| {
            is_house(&param.key) && is_asked(&param.key)
        })
    }

    /// What those `facts` mean that any of `keys` speaks of, as a table.
    pub fn glossary(&self, name: &str, facts: &[Fact], keys: impl Fn(&Param) -> bool) -> Table {
        let texts: Vec<_> = self
            .params
            .iter()
            .filter(|it| keys(it))
            .map(|it| it.value.to_string().to_lowercase())
            .collect();
        let words = || {
            texts
                .iter()
                .flat_map(|text| text.split(|it: char| !it.is_alphanumeric() && it != '_'))
        };
        // Counters have their own table, and being in a terrain needs no explaining.
        let is_plain = |fact: &Fact| {
            ["", "a counter"].contains(&fact.about) || fact.about.ends_with("this terrain")
        };
        let used = facts
            .iter()
            .filter(|fact| !is_plain(fact) && words().any(|word| word == fact.name));
        // What follows "for" says where a file may use it.
        let meaning = |fact: &Fact| {
            fact.about
                .split(", for ")
                .next()
                .unwrap_or_default()
                .to_owned()
        };
        let rows = used.map(|fact| {
            [plain(&fact.name), meaning(fact)]
                .map(|it| Cell::text(capital(&it)))
                .into()
        });
        Table {
            rows: rows.collect(),
            ..Table::new(name, "What the words mean", &["Word", "Meaning"])
        }
    }

    fn choice(&self, text: &str) -> Vec<Words> {
        let (test, answers) = text.split_once('?').unwrap_or_default();
        let (yes, no) = answers.split_once('|').unwrap_or((answers, ""));
        let (key, wanted) = test
            .split_once('=')
            .map_or((test, None), |(key, value)| (key, Some(value)));
        if let Some(start) = key.strip_suffix('*') {
            return self.words(if self.params.iter().any(|it| it.key.starts_with(start)) {
                yes
            } else {
                no
            });
        }
        let Some(param) = self.param(key.trim_start_matches('*')) else {
            return self.words(no);
        };
        let holds = |value: &Value| match wanted {
            _ if key.starts_with('*') => param.printed.as_ref() != Some(value),
            Some(wanted) => value.to_string() == wanted,
            None => *value != Value::Bool(false) && param.position(value) != Some(0.0),
        };
        let (now, mut words) = (holds(&param.value), Vec::new());
        let [taken, other] = if now { [yes, no] } else { [no, yes] };
        // What only the other answer speaks of plays no part in this game.
        self.words(other);
        let changed = param
            .printed
            .as_ref()
            .is_none_or(|printed| holds(printed) != now);
        words.extend(self.words(taken).into_iter().map(|it| Words {
            changed: changed || it.changed,
            ..it
        }));
        let mark = match param.source {
            Source::Ruling => "‡",
            Source::Assumed if param.number().is_none() => "†",
            _ => "",
        };
        if let Some(last) = words.last_mut().filter(|_| !taken.trim().is_empty()) {
            last.text.insert_str(last.text.trim_end().len(), mark);
        }
        words
    }

    /// The rules, from the game's `text` and `tables`. Any parameter that they pass over is listed at the end,
    /// unless its key starts with one of `elsewhere`.
    pub fn sections(&self, text: &str, tables: &[Table], elsewhere: &[&str]) -> Vec<Section> {
        let mut sections: Vec<Section> = Vec::new();
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let passages = match (
                line.split_at_checked(1).unwrap_or_default(),
                sections.last_mut(),
            ) {
                (("#", heading), _) => {
                    sections.push(Section {
                        heading: heading.trim().to_owned(),
                        passages: Vec::new(),
                    });
                    continue;
                }
                (_, None) => continue,
                (_, Some(section)) => &mut section.passages,
            };
            if let Some(name) = line.strip_prefix('@') {
                let is_meant = |it: &&Table| {
                    it.name == name || (name.ends_with('-') && it.name.starts_with(name))
                };
                let meant = tables
                    .iter()
                    .filter(is_meant)
                    .filter(|table| !table.rows.is_empty());
                passages.extend(meant.map(house::in_words).map(Passage::Table));
            } else if let Some(moment) = line.strip_prefix('&') {
                passages.extend(house::rules(
                    self.params,
                    &|text| self.cell(text).show(),
                    moment,
                    tables,
                ));
            } else {
                passages.extend(
                    Some(self.words(line))
                        .filter(|words| !words.is_empty())
                        .map(Passage::Rule),
                );
            }
        }
        let is_untold = |param: &&Param| {
            let is_elsewhere = elsewhere.iter().any(|start| param.key.starts_with(start));
            !(is_elsewhere
                || param.idle
                || param.source == Source::Policy
                || self.told.borrow().contains(&param.key))
        };
        let rows = self
            .params
            .iter()
            .filter(is_untold)
            .map(|it| vec![Cell::text(&it.description), it.cell()]);
        let rest = Table {
            rows: rows.collect(),
            ..Table::new("further", "Further numbers", &["Rule", "Value"])
        };
        let passages = Vec::from_iter((!rest.rows.is_empty()).then_some(Passage::Table(rest)));
        sections.push(Section {
            heading: "Further rules".to_owned(),
            passages,
        });
        sections.retain(|section| !section.passages.is_empty());
        sections
    }
}

/// A chance that was given in whole per cent.
fn percent(param: &Param) -> Option<u32> {
    param.show(&param.value).strip_suffix('%')?.parse().ok()
}

/// The rolls of a d100 above `from`, up to `to`.
fn band(from: u32, to: u32) -> String {
    match to.saturating_sub(from) {
        0 => "no roll".to_owned(),
        1 => format!("{to:02}"),
        100 => "any roll".to_owned(),
        _ => format!("{:02}–{to:02}", from + 1),
    }
}
