//! What a game offers for expressions to name.

use std::borrow::Cow;

/// Something that a game knows and an expression may name.
#[derive(Clone, Debug)]
pub struct Fact {
    pub name: Cow<'static, str>,
    pub about: &'static str,
    pub(super) kind: FactKind,
    pub(super) unit: Unit,
    /// What it can be, so that a division by zero is refused before play, and a foregone test is warned of.
    pub(super) range: (f64, f64),
    pub(super) moments: u32,
    /// Whether it is the author's counter, and not the game's own.
    pub(super) is_counter: bool,
    /// No two facts of one family hold at once.
    pub(super) family: Option<&'static str>,
    /// A counter that was given no highest value.
    pub(super) is_open: bool,
    /// Why no player may name it, if none may.
    pub(super) secret: Option<Secret>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Secret {
    Counter,
    FaceDownCard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FactKind {
    Truth,
    Whole,
    Decimal,
    Date,
}

/// What a number counts, which decides what a per cent sign beside it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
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
            is_counter: false,
            family: None,
            is_open: false,
            secret: None,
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

    /// The same fact, for a name that is not known until a scenario is read.
    pub fn named(self, name: &str) -> Self {
        Self {
            name: name.to_owned().into(),
            ..self
        }
    }

    /// The same fact, as one that house rules keep.
    pub(crate) fn into_counter(self, is_open: bool, secret: Option<Secret>) -> Self {
        Self {
            is_counter: true,
            is_open,
            secret,
            ..self
        }
    }

    pub(crate) fn is_truth(&self) -> bool {
        self.kind == FactKind::Truth
    }
}
