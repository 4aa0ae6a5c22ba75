//! A run of totals as a table or a chance names it: `2-4`, `7`, `10+`, `3 or less`, `91-00`.

mod neighbours;

pub use neighbours::making_way;

use std::fmt;
use winnow::ascii::{Caseless, digit1, space0, space1};
use winnow::combinator::{alt, delimited, opt, preceded, separated_pair, terminated};
use winnow::prelude::*;
use winnow::token::one_of;

/// An end that is `None` is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Band {
    pub(crate) low: Option<i64>,
    pub(crate) high: Option<i64>,
}

/// In small letters, with plain dashes and single spaces.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.to_lowercase().replace(['−', '–', '—'], "-");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn number(input: &mut &str) -> winnow::Result<i64> {
    let digits = (opt('-'), digit1).take();
    // On percentile dice 00 is a hundred.
    let read = |digits: &str| {
        if digits == "00" {
            Some(100)
        } else {
            digits.parse::<i32>().ok().map(i64::from)
        }
    };
    delimited(space0, digits.verify_map(read), space0).parse_next(input)
}

impl Band {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = tidy(text);
        Self::read.parse(text.as_str()).ok()
    }

    pub(crate) fn read(input: &mut &str) -> winnow::Result<Self> {
        let dash = || one_of(['-', '−', '–', '—']).void();
        let words = |words: [&'static str; 5]| {
            preceded((Caseless("or"), space1), alt(words.map(Caseless))).void()
        };
        let more = alt((
            terminated(
                number,
                alt((
                    '+'.void(),
                    words(["more", "higher", "over", "above", "better"]),
                )),
            ),
            preceded(alt((">=", "≥")), number),
        ));
        let less = alt((
            terminated(
                number,
                alt((dash(), words(["less", "fewer", "lower", "under", "below"]))),
            ),
            preceded(alt(("<=", "≤", "up to")), number),
        ));
        let between = separated_pair(number, alt((dash(), Caseless("to").void())), number);
        alt((
            between.map(|(low, high)| Self {
                low: Some(low),
                high: Some(high),
            }),
            more.map(|low| Self {
                low: Some(low),
                high: None,
            }),
            less.map(|high| Self {
                low: None,
                high: Some(high),
            }),
            number.map(|only| Self {
                low: Some(only),
                high: Some(only),
            }),
        ))
        .verify(|band| band.first() <= band.last())
        .parse_next(input)
    }

    pub(crate) fn first(self) -> i64 {
        self.low.unwrap_or(i64::MIN)
    }

    pub(crate) fn last(self) -> i64 {
        self.high.unwrap_or(i64::MAX)
    }

    pub(crate) fn has(self, total: i64) -> bool {
        (self.first()..=self.last()).contains(&total)
    }

    /// The totals that are in both, if any are.
    pub(crate) fn shared(self, other: Self) -> Option<Self> {
        let high = self.high.into_iter().chain(other.high).min();
        Some(Self {
            low: self.low.max(other.low),
            high,
        })
        .filter(|band| band.first() <= band.last())
    }

    /// "5 or more", "from 2 to 4".
    pub(crate) fn in_words(self) -> String {
        match (self.low, self.high) {
            (Some(low), None) => format!("{low} or more"),
            (Some(low), Some(high)) if low < high => format!("from {low} to {high}"),
            _ => self.to_string(),
        }
    }

    /// With a dash that no spreadsheet takes for a date's.
    pub(crate) fn printed(self) -> String {
        match self.low {
            Some(0..) => self.to_string().replace('-', "–"),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.low, self.high) {
            (Some(low), Some(high)) if low == high => write!(f, "{low}"),
            (Some(low @ ..0), Some(high)) => write!(f, "{low} to {high}"),
            (Some(low), Some(high)) => write!(f, "{low}-{high}"),
            (Some(low), None) => write!(f, "{low}+"),
            (None, _) => write!(f, "{} or less", self.last()),
        }
    }
}
