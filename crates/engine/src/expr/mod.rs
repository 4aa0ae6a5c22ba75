//! The one expression language, for policies' conditions, house rules and scoring.

mod bounds;
mod clause;
mod compiled;
mod handful;
mod kind;
mod lexer;
mod node;
mod parser;
mod premise;
mod rolled;
mod sum;

pub use clause::Clause;
pub use compiled::{Condition, Direct, Formula};
pub(crate) use handful::Fall;
pub use handful::Thrown;
pub(crate) use kind::{Expected, Writer};
pub(crate) use parser::Parsed;
pub(crate) use premise::{Premise, possible_sets};
pub use rolled::{Amount, Rolled};
pub(crate) use rolled::{Total, comes_true, worked_out};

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
    /// No two facts of one family hold at once.
    family: Option<&'static str>,
    /// A counter that was given no highest value.
    is_open: bool,
}

/// Which says what happens if a knob or a counter has the fact's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The other name is refused.
    Game,
    /// The author's name wins, since it may be the older.
    Newcomer,
    /// The knob wins in a built-in policy's own words, and elsewhere the name is refused.
    Counter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FactKind {
    Truth,
    Whole,
    Decimal,
    Date,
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
    /// `arrived / men * 100%`.
    OfRatio,
}

impl Fact {
    const fn new(
        name: &'static str,
        about: &'static str,
        kind: FactKind,
        range: (f64, f64),
    ) -> Self {
        Self {
            name: Cow::Borrowed(name),
            about,
            kind,
            unit: Unit::Plain,
            range,
            moments: u32::MAX,
            origin: Origin::Game,
            family: None,
            is_open: false,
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
        Self {
            range: (least.into(), most.into()),
            ..self
        }
    }

    /// Known only at the moments whose bits are set.
    pub const fn only(mut self, moments: u32) -> Self {
        self.moments = moments;
        self
    }

    /// For a yes or no that rules out the others of its `family`, as one terrain does the rest.
    pub const fn one_of(mut self, family: &'static str) -> Self {
        self.family = Some(family);
        self
    }

    /// For a fact that version 0.1.0 lacked: an author's own knob or counter of its name comes first.
    pub const fn newcomer(mut self) -> Self {
        self.origin = Origin::Newcomer;
        self
    }

    /// The same fact, for a name that is not known until a scenario is read.
    pub fn named(self, name: &str) -> Self {
        Self {
            name: name.to_owned().into(),
            ..self
        }
    }

    pub(crate) fn counter(name: &str, least: i32, most: i32, is_open: bool) -> Self {
        Self {
            name: name.to_owned().into(),
            origin: Origin::Counter,
            is_open,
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
    pub(crate) all: Vec<Knob>,
}

#[derive(Clone, Debug)]
pub(crate) struct Knob {
    pub(crate) name: String,
    pub(crate) value: Literal,
    /// False if a search or a modifier has turned it.
    pub(crate) is_typed: bool,
}

/// A number as it was written, in an expression or as a knob.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Literal {
    Number(f64),
    Percent(f64),
    Date(f64),
}

impl Literal {
    fn number(self) -> f64 {
        let (Self::Number(number) | Self::Percent(number) | Self::Date(number)) = self;
        number
    }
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
    /// For numbers and dice alone.
    pub(crate) const NOTHING: Scope<'static> = Scope {
        facts: &[],
        knobs: &Knobs {
            prefix: String::new(),
            all: Vec::new(),
        },
        moment: 1,
    };

    /// The counters' numbers among the facts, in order.
    pub(crate) fn counters(&self) -> impl Iterator<Item = usize> {
        (0..self.facts.len()).filter(|&fact| self.facts[fact].origin == Origin::Counter)
    }

    /// Those that were given no highest value.
    pub(crate) fn open_counters(&self) -> impl Iterator<Item = usize> {
        self.counters().filter(|&fact| self.facts[fact].is_open)
    }

    /// The name of a counter that is also that of one of the knobs with these `keys`.
    pub(crate) fn counter_among(&self, keys: &[String]) -> Option<&str> {
        let is_a_knob = |name: &&str| {
            keys.iter().any(|key| {
                key.rsplit('.')
                    .next()
                    .is_some_and(|knob| knob.to_lowercase() == *name)
            })
        };
        self.counters()
            .map(|fact| &*self.facts[fact].name)
            .find(is_a_knob)
    }

    /// All that can be named here, each with what it is.
    pub(crate) fn names(&self) -> Vec<(String, String)> {
        let knobs = self
            .knobs
            .all
            .iter()
            .map(|knob| (knob.name.clone(), "a number of your own".to_owned()));
        let facts = self
            .facts
            .iter()
            .filter(|fact| fact.moments & self.moment != 0);
        knobs
            .chain(facts.map(|fact| (fact.name.to_string(), fact.about.to_owned())))
            .collect()
    }

    /// Whether `test` can be asked here, and could come out either way.
    pub fn admits(&self, test: &str) -> bool {
        Parsed::new(test, self, Expected::YesOrNo, Writer::Player)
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

fn fault<T>(
    span: Range<usize>,
    cause: impl Into<String>,
    fix: impl Into<String>,
) -> Result<T, Fault> {
    Err(Fault {
        span,
        cause: cause.into(),
        fix: fix.into(),
    })
}
