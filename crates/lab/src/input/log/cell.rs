//! What one cell of a log means.

use crate::findings::{Column, ColumnKind};
use crate::input::dates;
use engine::{Problem, Result};

/// These may be "no" beside ticks. Elsewhere nothing is recorded.
const GAPS: [&str; 4] = ["", "-", "–", "—"];
const UNKNOWN: [&str; 6] = ["?", "na", "n/a", "#n/a", "null", "nan"];
const YES: [&str; 8] = ["yes", "y", "true", "t", "won", "win", "w", "100%"];
const NO: [&str; 9] = ["no", "n", "false", "f", "lost", "loss", "lose", "l", "0%"];
/// The last is what a tick in Wingdings is saved as.
const TICKS: [&str; 7] = ["✓", "✔", "☑", "✅", "√", "🗸", "ü"];
const CROSSES: [&str; 7] = ["✗", "✘", "✕", "✖", "×", "❌", "☐"];

/// What a heading says that a share is written in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Unstated,
    PerCent,
    Men,
}

/// What a cell of a yes-or-no column holds.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Yes,
    No,
    Tick,
    Cross,
    /// A tick or a cross, by the company that it keeps.
    LetterX,
    Gap,
}

impl Mark {
    fn new(text: &str) -> Option<Self> {
        // A phone adds a sign that asks for the mark in colour.
        let word = text.trim_end_matches('\u{fe0f}').to_lowercase();
        match word.as_str() {
            word if YES.contains(&word) || numbers(word) == [1.0] => Some(Self::Yes),
            word if NO.contains(&word) || numbers(word) == [0.0] => Some(Self::No),
            word if TICKS.contains(&word) => Some(Self::Tick),
            word if CROSSES.contains(&word) => Some(Self::Cross),
            word if GAPS.contains(&word) => Some(Self::Gap),
            "x" => Some(Self::LetterX),
            _ => None,
        }
    }
}

/// How the cells of one column are read.
pub(super) struct Cells<'c> {
    column: &'c Column,
    unit: Unit,
    /// Some of its shares are percentages with no sign, and none is a fraction.
    in_per_cent: bool,
    /// Its shares could all be counts of men, and nothing says that they are not.
    may_be_men: bool,
    /// Each kind that it holds, if it is a column of yes or no.
    marks: Vec<Mark>,
}

pub(super) fn is_blank(text: &str) -> bool {
    GAPS.contains(&text) || UNKNOWN.iter().any(|it| it.eq_ignore_ascii_case(text))
}

/// Whether it looks like a game's result, and not like words.
pub(super) fn is_value(text: &str) -> bool {
    let is_a_fraction = || {
        text.split_once('/')
            .is_some_and(|(men, all)| numbers(men).len() == 1 && numbers(all).len() == 1)
    };
    let is_date = || text.len() < 30 && !dates::readings(text).is_empty();
    !is_blank(text)
        && (Mark::new(text).is_some()
            || !numbers(text.trim_end_matches('%')).is_empty()
            || is_date()
            || is_a_fraction())
}

/// Each number that `text` could be: "1,250" is two.
pub(super) fn numbers(text: &str) -> Vec<f64> {
    let text = text.replace([' ', '\''], "").replace(['−', '–'], "-");
    let read = |text: String| text.parse().ok().filter(|number: &f64| number.is_finite());
    let is_grouped = |(whole, rest): (&str, &str)| {
        !whole.trim_start_matches('-').starts_with('0')
            && rest.split('.').next().is_some_and(|it| it.len() == 3)
    };
    let thousands = text
        .split_once(',')
        .is_some_and(is_grouped)
        .then(|| read(text.replace(',', "")));
    read(text.replace(',', "."))
        .into_iter()
        .chain(thousands.flatten())
        .collect()
}

impl<'c> Cells<'c> {
    pub(super) fn new(column: &'c Column, unit: Unit, texts: &[&str]) -> Self {
        let bare: Vec<f64> = texts
            .iter()
            .filter_map(|text| numbers(text).first().copied())
            .collect();
        let is_count = |&number: &f64| number.fract() == 0.0 && number <= column.denominator as f64;
        let mut marks = Vec::new();
        if column.kind == ColumnKind::YesOrNo {
            for mark in texts.iter().filter_map(|text| Mark::new(text)) {
                marks.extend((!marks.contains(&mark)).then_some(mark));
            }
        }
        Self {
            column,
            unit,
            in_per_cent: bare.iter().any(|&it| it > 1.0)
                && !bare.iter().any(|&it| 0.0 < it && it < 1.0),
            may_be_men: unit == Unit::Unstated
                && bare.iter().all(is_count)
                && !texts.iter().any(|text| text.ends_with('%')),
            marks,
        }
    }

    fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }

    fn is_x_a_cross(&self) -> bool {
        self.has(Mark::Tick) || self.has(Mark::Yes)
    }

    fn says_no(&self) -> bool {
        self.has(Mark::No)
            || self.has(Mark::Cross)
            || (self.has(Mark::LetterX) && self.is_x_a_cross())
    }

    /// Whether yes is ticked, and no is left empty.
    pub(super) fn is_ticked(&self) -> bool {
        (self.has(Mark::Tick) || self.has(Mark::LetterX)) && !self.says_no()
    }

    fn yes_or_no(&self, mark: Mark) -> Result<Option<bool>> {
        let is_only_yes = self.has(Mark::Yes) && !self.says_no();
        let is_only_crossed = self
            .marks
            .iter()
            .all(|it| matches!(it, Mark::Cross | Mark::Gap));
        match mark {
            Mark::Yes | Mark::Tick => Ok(Some(true)),
            Mark::No | Mark::Cross => Ok(Some(false)),
            Mark::LetterX => Ok(Some(!self.is_x_a_cross())),
            Mark::Gap if self.is_ticked() => Ok(Some(false)),
            Mark::Gap if self.column.may_be_empty() => Ok(None),
            Mark::Gap if is_only_yes => Err(Problem::new(
                "no row says “no”, so an empty cell could be a no, or not recorded",
            )
            .help("write “no” in it, or “n/a” if you do not know")),
            Mark::Gap if is_only_crossed && self.has(Mark::Cross) => Err(Problem::new(
                "the other rows have only crosses, so an empty cell could be a yes or a no",
            )
            .help("write “yes” or “no” in each row, or “n/a” if you do not know")),
            Mark::Gap => Ok(None),
        }
    }

    /// In the column's stored numbers; `None` if nothing is recorded.
    pub(super) fn read(&self, text: &str) -> Result<Option<f64>> {
        let column = self.column;
        let word = text.to_lowercase();
        if let Some(mark) = Mark::new(text).filter(|_| column.kind == ColumnKind::YesOrNo) {
            return Ok(self.yes_or_no(mark)?.map(f64::from));
        } else if is_blank(text)
            || (column.may_be_empty() && ["never", "none", "no"].contains(&&*word))
        {
            return Ok(None);
        }
        let [least, most] = [column.range.start(), column.range.end()].map(|&end| end as f64);
        let (readings, form) = match column.kind {
            ColumnKind::YesOrNo => (Vec::new(), "yes or no"),
            ColumnKind::Share => (self.share(text)?, "a share, such as 82%"),
            ColumnKind::Number if ["none", "nil"].contains(&&*word) => (vec![0.0], "a number"),
            ColumnKind::Number => (numbers(text), "a number"),
            ColumnKind::Date => {
                // A game may run on into the new year.
                let in_play = |day: i64| if day as f64 + 365.0 <= most { day + 365 } else { day } as f64;
                (
                    dates::readings(text).into_iter().map(in_play).collect(),
                    "a date, such as 27 July",
                )
            }
        };
        let stored: Vec<_> = readings
            .iter()
            .map(|&value| self.stored(value, text))
            .collect();
        let inside: Vec<_> = stored
            .iter()
            .copied()
            .filter(|it| (least..=most).contains(it))
            .collect();
        let is_whole = column.is_whole() || self.counts_men(text);
        let legal: Vec<_> = inside
            .iter()
            .copied()
            .filter(|it| !is_whole || it.fract() == 0.0)
            .collect();
        let show = |stored: f64| match self.unit {
            Unit::Men => stored.to_string(),
            _ => column.show(stored / column.denominator as f64),
        };
        let text = super::brief(text);
        match legal[..] {
            [one] => Ok(Some(one)),
            [one, other, ..] => Err(Problem::new(format!(
                "`{text}` could be {} or {}",
                show(one),
                show(other)
            ))
            .help("write the one that you mean")),
            [] if readings.is_empty() => Err(Problem::new(format!("`{text}` is not {form}"))
                .help("correct it, or leave the cell empty; remarks go in a column of their own")),
            [] if !inside.is_empty() => {
                Err(Problem::new(format!("`{text}` is not a whole number"))
                    .help("each row must be one game"))
            }
            [] => Err(Problem::new(format!(
                "`{text}` is impossible: it runs from {} to {}",
                show(least),
                show(most)
            ))
            .help("correct it, or check against the scenario that you played")),
        }
    }

    fn counts_men(&self, text: &str) -> bool {
        self.unit == Unit::Men && !text.ends_with('%')
    }

    fn share(&self, text: &str) -> Result<Vec<f64>> {
        let men = self.column.denominator;
        let counted = ["/", " out of ", " of "]
            .iter()
            .find_map(|it| text.strip_suffix(&format!("{it}{men}")));
        if let Some(percent) = text.strip_suffix('%') {
            return Ok(numbers(percent).into_iter().map(|it| it / 100.0).collect());
        } else if let Some(count) = counted.or((self.unit == Unit::Men).then_some(text)) {
            return Ok(numbers(count)
                .into_iter()
                .map(|it| it / men as f64)
                .collect());
        } else if self.may_be_men && numbers(text).iter().any(|&it| it > 1.0) {
            let label = &self.column.label;
            return Err(
                Problem::new(format!("`{text}` could be {text}% or {text} of the {men}"))
                    .help(format!("head the column “{label} (%)” or “{label} (men)”")),
            );
        } else if self.in_per_cent && numbers(text) == [1.0] {
            return Err(Problem::new(format!(
                "`{text}` could be 1% or 100%, since other rows are in per cent"
            ))
            .help("write it with a per cent sign"));
        }
        Ok(numbers(text)
            .into_iter()
            .map(|it| if it > 1.0 { it / 100.0 } else { it })
            .collect())
    }

    /// A share is taken for the count of men that it was rounded from: 82% is 28 of 34.
    fn stored(&self, value: f64, text: &str) -> f64 {
        let denominator = self.column.denominator as f64;
        let is_rounded = self.column.kind == ColumnKind::Share && !self.counts_men(text);
        let slack = if is_rounded {
            0.005_001 * denominator
        } else {
            1e-6
        };
        let stored = value * denominator;
        if (stored - stored.round()).abs() <= slack {
            stored.round() + 0.0
        } else {
            stored
        }
    }
}
