//! Cutting a column into bands that a reader would have chosen.

use crate::findings::{Band, Column, ColumnKind};
use engine::game::NOTHING;

/// The band of the games in which a thing never happened. It comes last.
pub(crate) const EMPTY: i32 = i32::MAX;
/// The share of games at each end that may fall into an open band.
const TAIL: f64 = 0.01;

/// Each band has a number, and the numbers rise with the values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bands {
    /// One for each value.
    Exact,
    /// Band `n` begins at `n` times `width`, in stored numbers. The first and last run on outwards.
    Even { width: f64, first: i32, last: i32 },
}

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is `least` or more.
pub(crate) fn round_step(least: f64) -> f64 {
    let mut steps =
        (-6..12).flat_map(|power| [1.0, 2.0, 5.0].map(|times| times * 10f64.powi(power)));
    steps
        .find(|&step| step >= least * (1.0 - 1e-9))
        .unwrap_or(least)
}

impl Bands {
    /// No more than about `most`, for games like those that gave `sample`.
    pub(crate) fn new(column: &Column, sample: impl Iterator<Item = i64>, most: usize) -> Self {
        let mut values: Vec<_> = sample.filter(|&value| value != NOTHING).collect();
        values.sort_unstable();
        let different = values.chunk_by(|a, b| a == b).count();
        if different <= most && (different > 0 || column.is_whole()) {
            return Self::Exact;
        }
        let spare = (values.len() as f64 * TAIL) as usize;
        let ends = values.get(spare).zip(values.iter().rev().nth(spare));
        let (&low, &high) = ends.unwrap_or((column.range.start(), column.range.end()));
        let denominator = column.denominator as f64;
        let step = round_step(((high - low) as f64 / (most - 1) as f64).max(1.0) / denominator);
        let width = step * denominator;
        let band = |value| {
            Self::Even {
                width,
                first: i32::MIN,
                last: EMPTY - 1,
            }
            .of(value)
        };
        // A band for the very top alone, such as 100%, would be a sliver.
        let top = if high == *column.range.end() && width > 1.0 {
            high - 1
        } else {
            high
        };
        Self::Even {
            width,
            first: band(low),
            last: band(top).max(band(low) + 1),
        }
    }

    #[inline]
    pub(crate) fn of(self, stored: i64) -> i32 {
        match self {
            _ if stored == NOTHING => EMPTY,
            Self::Exact => stored.clamp(i32::MIN.into(), i64::from(EMPTY - 1)) as i32,
            Self::Even { width, first, last } => {
                ((stored as f64 / width + 1e-9).floor() as i32).clamp(first, last)
            }
        }
    }

    /// The lowest value of band `number`, unless it is open.
    pub(crate) fn start(self, column: &Column, number: i32) -> f64 {
        let width = if let Self::Even { width, .. } = self {
            width
        } else {
            1.0
        };
        let start = f64::from(number) * width / column.denominator as f64;
        if self == Self::Exact {
            start
        } else {
            (start * 1e8).round() / 1e8
        }
    }

    pub(crate) fn band(self, column: &Column, number: i32) -> Band {
        let start = |number| self.start(column, number);
        match self {
            _ if number == EMPTY => Band::Empty,
            Self::Exact => Band::Exactly(start(number)),
            Self::Even { first, last, .. } => {
                let [least, most] =
                    [column.range.start(), column.range.end()].map(|&end| column.value(end));
                let from =
                    (number > first || start(number) <= least).then(|| start(number).max(least));
                let below = (number < last).then(|| start(number + 1));
                let is_counted = column.is_whole() && column.kind != ColumnKind::Share;
                match from {
                    Some(from) if is_counted && below.unwrap_or(most + 1.0) == from + 1.0 => {
                        Band::Exactly(from)
                    }
                    _ => Band::Between { from, below },
                }
            }
        }
    }
}
