//! Finding the rows of headings, and what each heading means.

use super::cell::{self, Unit};
use super::grid::{Grid, MOST_COLUMNS, Row};
use crate::findings::{Column, ColumnKind};
use std::collections::HashMap;
use std::ops::Range;

/// A title may take up this many rows.
const MOST_ABOVE: usize = 50;
/// A group, a name and a unit may each have a row.
const MOST_ROWS: usize = 3;
/// Anything longer is a remark.
const MOST_BYTES: usize = 200;

/// These may be a result, or part of a heading: "Win" under "British".
const OUTCOMES: [&str; 4] = ["win", "won", "lost", "loss"];

const PER_CENT: [&str; 4] = ["%", "percent", "percentage", "pct"];
const COUNTED: [&str; 5] = ["men", "man", "figures", "number", "count"];
/// These mean a count only in brackets.
const TALLIED: [&str; 3] = ["no", "n", "total"];
/// These may stand among the words of any unit.
const LINKS: [&str; 4] = ["in", "of", "out", "or"];

/// The words of units that change nothing in a column of this kind.
fn harmless(kind: ColumnKind) -> &'static [&'static str] {
    match kind {
        ColumnKind::YesOrNo => &[
            "yes", "no", "y", "n", "true", "false", "w", "l", "x", "tick",
        ],
        ColumnKind::Share => &["share", "fraction"],
        ColumnKind::Number => &["points", "pts"],
        ColumnKind::Date => &["date", "day", "month", "d", "dd", "m", "mm", "yy", "yyyy"],
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    /// The column at that place in a game's row.
    Result {
        at: usize,
        unit: Unit,
    },
    /// That column, with words that may make it something else: "Killed (enemy)", "Won %".
    Qualified {
        at: usize,
    },
    Notes,
}

pub(super) struct Heading {
    pub(super) text: String,
    pub(super) meaning: Meaning,
}

/// A sheet's headings.
pub(super) struct Head {
    /// Places in the grid.
    pub(super) rows: Range<usize>,
    pub(super) headings: Vec<Heading>,
}

impl Head {
    /// How many results it names, with a qualification or without.
    pub(super) fn merit(&self) -> usize {
        self.headings
            .iter()
            .filter(|heading| heading.meaning != Meaning::Notes)
            .count()
    }

    fn results(&self) -> Vec<Meaning> {
        self.headings
            .iter()
            .map(|heading| heading.meaning)
            .filter(|&it| it != Meaning::Notes)
            .collect()
    }
}

/// Every spelling of a heading, and its column.
pub(super) struct Headings<'c> {
    columns: &'c [Column],
    spellings: HashMap<String, usize>,
}

/// In lower case, with no sign but that of per cent.
pub(super) fn words(text: &str) -> Vec<String> {
    let spaced = text
        .to_lowercase()
        .replace("per cent", "%")
        .replace('%', " % ");
    let words = spaced.split(|letter: char| !letter.is_alphanumeric() && letter != '%');
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn before_brackets(text: &str) -> &str {
    text.split(['(', '[']).next().unwrap_or_default()
}

/// Whether `word` may be part of a unit of `column`, as "days" may of "Days of rest".
fn is_unit(word: &str, column: &Column) -> bool {
    let is_own = |own: &str| ["day", "turn"].contains(&own) && word.trim_end_matches('s') == own;
    [
        &PER_CENT[..],
        &COUNTED,
        &TALLIED,
        &LINKS,
        harmless(column.kind),
    ]
    .iter()
    .any(|it| it.contains(&word))
        || word.parse::<u32>().is_ok()
        || column
            .name
            .split('_')
            .any(|own| is_own(own.trim_end_matches('s')))
}

/// A label speaks of many games, and a row is one.
fn of_one_game(column: &Column) -> String {
    column
        .label
        .strip_prefix("Games ")
        .map_or(column.label.clone(), engine::words::capital)
}

/// What the blank sheet calls it.
pub(super) fn heading(column: &Column) -> String {
    let unit = match column.kind {
        ColumnKind::YesOrNo => " (yes/no)",
        ColumnKind::Share => " (%)",
        ColumnKind::Date => " (date)",
        ColumnKind::Number => "",
    };
    of_one_game(column) + unit
}

/// What the words after a heading say, if they fit its column.
fn unit(column: &Column, after: &[String]) -> Option<Unit> {
    let has = |units: &[&str]| after.iter().any(|word| units.contains(&word.as_str()));
    // "Out of 34" and "0-100" give the top of a scale.
    let top = after
        .iter()
        .filter_map(|word| word.parse::<i64>().ok())
        .max();
    match (column.kind, top) {
        _ if !after.iter().all(|word| is_unit(word, column)) => None,
        (ColumnKind::Share, _) if has(&PER_CENT) || top == Some(100) => Some(Unit::PerCent),
        (ColumnKind::Share, Some(top)) if top > 1 => {
            (top == column.denominator).then_some(Unit::Men)
        }
        (ColumnKind::Share, _) if has(&COUNTED) || has(&TALLIED) => Some(Unit::Men),
        _ if has(&PER_CENT) => None,
        _ => Some(Unit::Unstated),
    }
}

impl<'c> Headings<'c> {
    /// A key comes before any label, and a label before a shortened one.
    pub(super) fn new(columns: &'c [Column]) -> Self {
        let ways: [fn(&Column) -> String; 6] = [
            |column| column.name.clone(),
            |column| column.label.clone(),
            of_one_game,
            |column| before_brackets(&column.label).to_owned(),
            |column| {
                column
                    .label
                    .trim_start_matches("Men ")
                    .trim_end_matches(" at the end")
                    .to_owned()
            },
            |column| format!("men {}", column.name),
        ];
        let mut spellings = HashMap::new();
        for way in ways {
            for (at, column) in columns.iter().enumerate() {
                spellings.entry(words(&way(column)).concat()).or_insert(at);
            }
        }
        spellings.remove("");
        Self { columns, spellings }
    }

    pub(super) fn meaning(&self, text: &str) -> Meaning {
        if text.len() > MOST_BYTES {
            return Meaning::Notes;
        }
        let mut all = words(text);
        if all.first().is_some_and(|word| word == "%") {
            all.rotate_left(1);
        }
        let outside = words(before_brackets(text)).len().min(all.len());
        // "Losses (British)", but not "Survival (men)".
        let (before, inside) = all.split_at(outside);
        if !inside.is_empty()
            && let Some(&at) = self.spellings.get(&(inside.concat() + &before.concat()))
            && !inside.iter().all(|word| is_unit(word, &self.columns[at]))
        {
            return Meaning::Result {
                at,
                unit: Unit::Unstated,
            };
        }
        let whole = all.concat();
        let mut end = whole.len();
        for length in (1..=all.len()).rev() {
            let name = &whole[..end];
            let after = &all[length..];
            end -= all[length - 1].len();
            let Some(&at) = self.spellings.get(name) else {
                continue;
            };
            // Outside brackets, "Killed 2" and "Won turn" are other things than "Killed" and "Won".
            let is_plain_unit =
                |word: &String| PER_CENT.contains(&&**word) || COUNTED.contains(&&**word);
            let may_be_unit =
                length == outside || after.is_empty() || after.iter().any(is_plain_unit);
            match unit(&self.columns[at], after) {
                Some(unit) if may_be_unit || after.iter().any(|word| word == "of") => {
                    return Meaning::Result { at, unit };
                }
                None if may_be_unit => return Meaning::Qualified { at },
                _ => {}
            }
        }
        Meaning::Notes
    }

    /// The first rows that name the most results, with any row of units under them.
    pub(super) fn head(&self, grid: &Grid) -> Option<Head> {
        let mut best: Option<Head> = None;
        for top in 0..grid.rows.len().min(MOST_ABOVE + 1) {
            let more = grid.rows[top + 1..]
                .iter()
                .take(MOST_ROWS - 1)
                .take_while(|row| self.is_wording(row));
            for end in top + 1..=top + 1 + more.count() {
                let head = Head {
                    rows: top..end,
                    headings: self.stacked(&grid.rows[top..end]),
                };
                let is_better = best.as_ref().map_or(head.merit() > 0, |best| {
                    let adds_units =
                        best.rows == (top..end - 1) && self.gives_units(&grid.rows[end - 1], &head);
                    let drops_a_title = best.rows.end == end && best.results() == head.results();
                    head.merit() > best.merit() || adds_units || drops_a_title
                });
                if is_better {
                    best = Some(head);
                }
            }
        }
        best
    }

    /// Whether it has no cell that could be a game's result.
    fn is_wording(&self, row: &Row) -> bool {
        let may_head = |text: &str| {
            OUTCOMES.iter().any(|it| it.eq_ignore_ascii_case(text))
                || self.meaning(text) != Meaning::Notes
        };
        row.filled()
            .all(|(_, text)| !cell::is_value(text) || may_head(text))
    }

    /// A heading for each column of `rows`, which stand one above another.
    fn stacked(&self, rows: &[Row]) -> Vec<Heading> {
        let width = rows
            .iter()
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0)
            .min(MOST_COLUMNS);
        // A cell that is merged over several columns is saved in the first of them.
        let mut groups = vec![""; rows.len()];
        let heading = |place: usize| {
            let own: Vec<_> = rows.iter().map(|row| row.text(place)).collect();
            for (group, text) in groups
                .iter_mut()
                .zip(&own)
                .filter(|(_, text)| !text.is_empty())
            {
                *group = text;
            }
            let depth = own
                .iter()
                .rposition(|text| !text.is_empty())
                .map_or(0, |lowest| lowest + 1);
            let parts: Vec<_> = groups[..depth]
                .iter()
                .copied()
                .filter(|it| it.len() <= MOST_BYTES)
                .collect();
            self.joined(&parts).unwrap_or_else(|| {
                let own: Vec<_> = own.into_iter().filter(|text| !text.is_empty()).collect();
                Heading {
                    text: own.join(" "),
                    meaning: Meaning::Notes,
                }
            })
        };
        (0..width).map(heading).collect()
    }

    /// The result that `parts` name, all together or else without the uppermost.
    fn joined(&self, parts: &[&str]) -> Option<Heading> {
        let parts: Vec<_> = parts
            .iter()
            .copied()
            .filter(|part| !words(part).is_empty())
            .collect();
        let mut texts = Vec::new();
        for first in 0..parts.len() {
            texts.push(parts[first..].join(" "));
            if let [upper @ .., lowest] = &parts[first..]
                && !upper.is_empty()
            {
                texts.push(format!("{} ({lowest})", upper.join(" ")));
            }
        }
        let headings: Vec<_> = texts
            .into_iter()
            .map(|text| Heading {
                meaning: self.meaning(&text),
                text,
            })
            .collect();
        let named = headings
            .iter()
            .position(|it| matches!(it.meaning, Meaning::Result { .. }));
        let qualified = || headings.iter().position(|it| it.meaning != Meaning::Notes);
        let chosen = named.or_else(qualified)?;
        headings.into_iter().nth(chosen)
    }

    /// Whether `row`, the last of `head`, gives units to some of its results and nothing else to any.
    fn gives_units(&self, row: &Row, head: &Head) -> bool {
        let is_units = |(place, text): (usize, &str)| {
            let (Meaning::Result { at, .. } | Meaning::Qualified { at }) =
                head.headings.get(place)?.meaning
            else {
                return None;
            };
            Some(
                !cell::is_blank(text)
                    && words(text)
                        .iter()
                        .all(|word| is_unit(word, &self.columns[at])),
            )
        };
        let under: Vec<_> = row.filled().filter_map(is_units).collect();
        !under.is_empty() && under.iter().all(|&it| it)
    }
}
