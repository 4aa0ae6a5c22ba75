//! A run of totals as a table or a chance names it: `2-4`, `7`, `10+`, `3 or less`, `91-00`.

use std::fmt;
use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, delimited, opt, preceded, terminated};
use winnow::prelude::*;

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
    let read =
        |digits: &str| if digits == "00" { Some(100) } else { digits.parse::<i32>().ok().map(i64::from) };
    delimited(space0, digits.verify_map(read), space0).parse_next(input)
}

impl Band {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = tidy(text);
        let more = alt((
            terminated(number, alt(("+", "or more", "or higher", "or over", "or above", "or better"))),
            preceded(alt((">=", "≥")), number),
        ));
        let less = alt((
            terminated(number, alt(("-", "or less", "or lower", "or under", "or below"))),
            preceded(alt(("<=", "≤", "up to")), number),
        ));
        let band: Result<_, _> = alt((
            (number, alt(("-", "to")), number).map(|(low, _, high)| (Some(low), Some(high))),
            more.map(|low| (Some(low), None)),
            less.map(|high| (None, Some(high))),
            number.map(|only| (Some(only), Some(only))),
        ))
        .parse(text.as_str())
        .map_err(|_| ());
        band.ok().map(|(low, high)| Self { low, high }).filter(|band| band.first() <= band.last())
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
        Some(Self { low: self.low.max(other.low), high }).filter(|band| band.first() <= band.last())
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
