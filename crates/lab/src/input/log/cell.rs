//! What one cell of a log means.

use crate::findings::{Column, ColumnKind};
use crate::input::dates;
use engine::{Problem, Result};

const BLANKS: [&str; 10] = ["", "-", "–", "—", "?", "na", "n/a", "#n/a", "null", "nan"];
const YES: [&str; 9] = ["yes", "y", "true", "t", "x", "✓", "✔", "won", "win"];
const NO: [&str; 7] = ["no", "n", "false", "f", "lost", "loss", "lose"];

/// How the cells of one column are read.
pub(super) struct Cells<'c> {
    column: &'c Column,
    /// Some of its shares are percentages with no sign, and none is a fraction.
    in_per_cent: bool,
}

pub(super) fn is_blank(text: &str) -> bool {
    BLANKS.contains(&&*text.to_lowercase())
}

/// Each number that `text` could be: "1,250" is two.
fn numbers(text: &str) -> Vec<f64> {
    let text = text.replace([' ', '\''], "").replace(['−', '–'], "-");
    let read = |text: String| text.parse().ok().filter(|number: &f64| number.is_finite());
    let is_grouped = |(whole, rest): (&str, &str)| {
        !whole.trim_start_matches('-').starts_with('0')
            && rest.split('.').next().is_some_and(|it| it.len() == 3)
    };
    let thousands = text.split_once(',').is_some_and(is_grouped).then(|| read(text.replace(',', "")));
    read(text.replace(',', ".")).into_iter().chain(thousands.flatten()).collect()
}

impl<'c> Cells<'c> {
    pub(super) fn new<'t>(column: &'c Column, texts: impl Iterator<Item = &'t str>) -> Self {
        let bare: Vec<f64> = texts.filter_map(|text| numbers(text).first().copied()).collect();
        Self {
            column,
            in_per_cent: bare.iter().any(|&it| it > 1.0) && !bare.iter().any(|&it| 0.0 < it && it < 1.0),
        }
    }

    /// In the column's stored numbers; `None` if nothing is recorded.
    pub(super) fn read(&self, text: &str) -> Result<Option<f64>> {
        let (column, word) = (self.column, text.to_lowercase());
        if is_blank(text) || (column.may_be_empty() && ["never", "none", "no"].contains(&&*word)) {
            return Ok(None);
        }
        let [least, most] = [column.range.start(), column.range.end()].map(|&end| end as f64);
        let (readings, form) = match column.kind {
            ColumnKind::YesOrNo => (yes_or_no(&word), "yes or no"),
            ColumnKind::Share => (self.share(text)?, "a share, such as 82%"),
            ColumnKind::Number if ["none", "nil"].contains(&&*word) => (vec![0.0], "a number"),
            ColumnKind::Number => (numbers(text), "a number"),
            ColumnKind::Date => {
                // A game may run on into the new year.
                let in_play = |day: i64| if day as f64 + 365.0 <= most { day + 365 } else { day } as f64;
                (dates::readings(text).into_iter().map(in_play).collect(), "a date, such as 27 July")
            }
        };
        let stored: Vec<_> = readings.iter().map(|&value| self.stored(value)).collect();
        let inside: Vec<_> = stored.iter().copied().filter(|it| (least..=most).contains(it)).collect();
        let legal: Vec<_> =
            inside.iter().copied().filter(|it| !column.is_whole() || it.fract() == 0.0).collect();
        let show = |stored: f64| column.show(stored / column.denominator as f64);
        match legal[..] {
            [one] => Ok(Some(one)),
            [one, other, ..] => {
                Err(Problem::new(format!("`{text}` could be {} or {}", show(one), show(other)))
                    .help("write the one that you mean"))
            }
            [] if readings.is_empty() => Err(Problem::new(format!("`{text}` is not {form}"))
                .help("correct it, or leave the cell empty; remarks go in a column of their own")),
            [] if !inside.is_empty() => {
                Err(Problem::new(format!("`{text}` is not a whole number")).help("each row must be one game"))
            }
            [] => Err(Problem::new(format!(
                "`{text}` is impossible: it runs from {} to {}",
                show(least),
                show(most)
            ))
            .help("correct it, or check against the scenario that you played")),
        }
    }

    fn share(&self, text: &str) -> Result<Vec<f64>> {
        if let Some(percent) = text.strip_suffix('%') {
            return Ok(numbers(percent).into_iter().map(|it| it / 100.0).collect());
        } else if self.in_per_cent && numbers(text) == [1.0] {
            return Err(Problem::new(format!(
                "`{text}` could be 1% or 100%, since other rows are in per cent"
            ))
            .help("write it with a per cent sign"));
        }
        Ok(numbers(text).into_iter().map(|it| if it > 1.0 { it / 100.0 } else { it }).collect())
    }

    /// A share is taken for the count of men that it was rounded from: 82% is 28 of 34.
    fn stored(&self, value: f64) -> f64 {
        let denominator = self.column.denominator as f64;
        let slack = if self.column.kind == ColumnKind::Share { 0.005_001 * denominator } else { 1e-6 };
        let stored = value * denominator;
        if (stored - stored.round()).abs() <= slack { stored.round() + 0.0 } else { stored }
    }
}

fn yes_or_no(word: &str) -> Vec<f64> {
    match word {
        _ if YES.contains(&word) || word == "100%" => vec![1.0],
        _ if NO.contains(&word) || word == "0%" => vec![0.0],
        _ => numbers(word).into_iter().filter(|it| [0.0, 1.0].contains(it)).collect(),
    }
}
