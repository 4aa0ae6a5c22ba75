//! The one expression language, for policies' conditions, house rules and scoring.

mod bounds;
mod compiled;
mod lexer;
mod node;
mod parser;
mod sum;

pub use compiled::{Condition, Formula};
pub(crate) use parser::Parsed;

use crate::params::Knobs;
use std::borrow::Cow;
use std::ops::Range;

/// Something that a game knows and an expression may name.
#[derive(Clone, Debug)]
pub struct Fact {
    pub name: Cow<'static, str>,
    pub about: &'static str,
    kind: FactKind,
    /// What it can be, so that a division by zero is refused before play.
    range: (f64, f64),
    moments: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FactKind {
    Truth,
    Whole,
    Decimal,
    Date,
}

impl Fact {
    const fn new(name: &'static str, about: &'static str, kind: FactKind, range: (f64, f64)) -> Self {
        Self { name: Cow::Borrowed(name), about, kind, range, moments: u32::MAX }
    }

    /// 1 for yes and 0 for no.
    pub const fn truth(name: &'static str, about: &'static str) -> Self {
        Self::new(name, about, FactKind::Truth, (0.0, 1.0))
    }

    pub const fn whole(name: &'static str, least: i32, most: i32, about: &'static str) -> Self {
        Self::new(name, about, FactKind::Whole, (least as f64, most as f64))
    }

    pub const fn decimal(name: &'static str, least: f64, most: f64, about: &'static str) -> Self {
        Self::new(name, about, FactKind::Decimal, (least, most))
    }

    /// A day number of [`crate::calendar`], to compare with a date such as `24 July`.
    pub const fn date(name: &'static str, about: &'static str) -> Self {
        Self::new(name, about, FactKind::Date, (1.0, 1000.0))
    }

    /// Known only at the moments whose bits are set.
    pub const fn only(mut self, moments: u32) -> Self {
        self.moments = moments;
        self
    }
}

/// The names that one expression may use. A fact's number is its place in `facts`.
#[derive(Clone, Copy, Debug)]
pub struct Scope<'s> {
    pub facts: &'s [Fact],
    pub knobs: &'s Knobs,
    /// One bit, matched against [`Fact::only`].
    pub moment: u32,
}

/// What is wrong with an expression, and where in it.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) span: Range<usize>,
    pub(crate) cause: String,
    pub(crate) fix: String,
}

fn fault<T>(span: Range<usize>, cause: impl Into<String>, fix: impl Into<String>) -> Result<T, Fault> {
    Err(Fault { span, cause: cause.into(), fix: fix.into() })
}
