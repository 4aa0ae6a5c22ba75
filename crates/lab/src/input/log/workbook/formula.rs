//! Which cells a formula draws on. That tells a total, and a formula filled down too far, from a game's result.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reach {
    /// Several rows of the column that it stands in.
    OwnColumn,
    /// These places in its own row, and perhaps fixed numbers from other rows.
    OwnRow(Vec<RangeInclusive<usize>>),
    /// Another sheet, a name, or nothing.
    Elsewhere,
}

/// Counted from 0.
#[derive(Clone, Copy)]
struct Address {
    row: u32,
    column: u32,
}

impl Address {
    /// "B12".
    fn parse(text: &str) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|it: char| !it.is_ascii_uppercase())?);
        if !(1..=3).contains(&letters.len()) {
            return None;
        }
        let column = letters.bytes().fold(0, |column, letter| {
            column * 26 + u32::from(letter - b'A') + 1
        });
        Some(Self {
            row: digits.parse::<u32>().ok()?.checked_sub(1)?,
            column: column - 1,
        })
    }
}

impl Reach {
    /// Of the formula in that row and column, as Excel writes it (`$B2/34`) or OpenDocument (`of:=[.$B2]/34`).
    pub(super) fn new(formula: &str, row: u32, column: u32) -> Self {
        let unquoted: String = formula.split('"').step_by(2).collect();
        let plain = unquoted
            .replace("[.", " ")
            .replace(":.", ":")
            .replace('$', "");
        if plain.starts_with("SUBTOTAL(") && plain.contains('[') {
            // The totals row of an Excel table, which calls its column by name.
            return Self::OwnColumn;
        } else if plain.contains(['!', '[']) {
            return Self::Elsewhere;
        }
        let mut places = Vec::new();
        for word in plain.split(|it: char| !it.is_alphanumeric() && it != ':') {
            let (first, last) = word.split_once(':').unwrap_or((word, word));
            let Some((first, last)) = Address::parse(first).zip(Address::parse(last)) else {
                continue;
            };
            if first.row != last.row && first.column == column && last.column == column {
                return Self::OwnColumn;
            } else if first.row == row && last.row == row {
                places.push(first.column as usize..=last.column as usize);
            }
        }
        if places.is_empty() {
            Self::Elsewhere
        } else {
            Self::OwnRow(places)
        }
    }

    /// Whether it draws on its own row, but on none of the places `filled`, which are in order.
    pub(super) fn misses(&self, filled: &[usize]) -> bool {
        let Self::OwnRow(spans) = self else {
            return false;
        };
        spans.iter().all(|span| {
            let next = filled.get(filled.partition_point(|place| place < span.start()));
            next.is_none_or(|place| place > span.end())
        })
    }
}
