//! The one expression language, for policies' conditions, house rules and scoring.

mod bounds;
mod clause;
mod compiled;
mod lexer;
mod node;
mod parser;
mod percent;
mod rolled;
mod sum;

pub use clause::Clause;
pub use compiled::{Condition, Direct, Formula};
pub(crate) use parser::{Parsed, Wanted};
pub use rolled::{Amount, Rolled, Thrown};
pub(crate) use rolled::{comes_true, worked_out};

use std::borrow::Cow;
use std::ops::Range;

/// Something that a game knows and an expression may name.
#[derive(Clone, Debug)]
pub struct Fact {
    pub name: Cow<'static, str>,
    pub about: &'static str,
    kind: FactKind,
    unit: Unit,
    /// What it can be, so that a division by zero is refused before play, and a foregone test is warned of.
    range: (f64, f64),
    moments: u32,
    origin: Origin,
}

/// Which says what happens if a knob or a counter has the fact's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The other name is refused.
    Game,
    /// The author's name wins, since it may be the older.
    Newcomer,
    /// The knob wins, with a warning.
    Counter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FactKind {
    Truth,
    Whole,
    Decimal,
    Date,
}

impl FactKind {
    fn is_date(self) -> bool {
        self == Self::Date
    }
}

/// What a number counts, which decides what a per cent sign beside it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    Plain,
    /// `3 * arrived`.
    Multiple,
    /// `100 * arrived`.
    Hundredfold,
    /// `arrived / men`.
    Ratio,
    /// `survival`, `100 * arrived / men`.
    Percentage,
    /// `50%`.
    Written,
    /// `50% * men`.
    Portion,
}

impl Fact {
    const fn new(name: &'static str, about: &'static str, kind: FactKind, range: (f64, f64)) -> Self {
        Self {
            name: Cow::Borrowed(name),
            about,
            kind,
            unit: Unit::Plain,
            range,
            moments: u32::MAX,
            origin: Origin::Game,
        }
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

    /// From 0 to 100, so that beside it `50%` is 50.
    pub const fn percent(name: &'static str, about: &'static str) -> Self {
        let mut fact = Self::decimal(name, 0.0, 100.0, about);
        fact.unit = Unit::Percentage;
        fact
    }

    /// So many for each one, so that beside it `50%` is a half.
    pub const fn ratio(name: &'static str, most: f64, about: &'static str) -> Self {
        let mut fact = Self::decimal(name, 0.0, most, about);
        fact.unit = Unit::Ratio;
        fact
    }

    /// A day number of [`crate::calendar`], to compare with a date such as `24 July`.
    pub const fn date(name: &'static str, about: &'static str) -> Self {
        Self::new(name, about, FactKind::Date, (1.0, 1000.0))
    }

    /// The same fact, where a scenario keeps it from `least` to `most`.
    pub fn within(self, least: impl Into<f64>, most: impl Into<f64>) -> Self {
        Self { range: (least.into(), most.into()), ..self }
    }

    /// Known only at the moments whose bits are set.
    pub const fn only(mut self, moments: u32) -> Self {
        self.moments = moments;
        self
    }

    /// For a fact that version 0.1.0 lacked: an author's own knob or counter of its name comes first.
    pub const fn newcomer(mut self) -> Self {
        self.origin = Origin::Newcomer;
        self
    }

    /// The same fact, for a name that is not known until a scenario is read.
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned().into(), ..self }
    }

    pub(crate) fn counter(name: &str, least: i32, most: i32) -> Self {
        Self {
            name: name.to_owned().into(),
            origin: Origin::Counter,
            ..Self::whole("", least, most, "a counter")
        }
    }

    pub(crate) fn origin(&self) -> Origin {
        self.origin
    }

    pub(crate) fn is_truth(&self) -> bool {
        self.kind == FactKind::Truth
    }
}

/// Named numbers that expressions may use.
#[derive(Clone, Debug, Default)]
pub struct Knobs {
    pub(crate) prefix: String,
    pub(crate) values: Vec<(String, Literal)>,
}

/// A number as it was written, in an expression or as a knob.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Literal {
    Number(f64),
    Percent(f64),
    Date(f64),
}

/// The names that one expression may use. A fact's number is its place in `facts`.
#[derive(Clone, Copy, Debug)]
pub struct Scope<'s> {
    pub facts: &'s [Fact],
    pub knobs: &'s Knobs,
    /// Bits, matched against [`Fact::only`].
    pub moment: u32,
}

impl Scope<'_> {
    /// All that can be named here, each with what it is.
    pub(crate) fn names(&self) -> Vec<(String, String)> {
        let knobs =
            self.knobs.values.iter().map(|(name, _)| (name.clone(), "a number of your own".to_owned()));
        let facts = self.facts.iter().filter(|fact| fact.moments & self.moment != 0);
        knobs.chain(facts.map(|fact| (fact.name.to_string(), fact.about.to_owned()))).collect()
    }

    /// Whether `test` can be asked here, and could come out either way.
    pub fn admits(&self, test: &str) -> bool {
        Parsed::new(test, self, Wanted { truth: true, ..Wanted::default() })
            .is_ok_and(|it| it.foregone.is_none() && it.foregone_part.is_none())
    }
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
