//! One cell of a table: a value, how it is to be printed, and its marks.

use super::Value;
use engine::estimate::{Estimate, Unit, grouped};
use engine::table::{Cell, Content};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Datum {
    pub(super) value: Value,
    pub(super) form: Form,
    /// It is our guess, and has a dagger.
    pub(super) assumed: bool,
    /// It differs from the game as printed.
    pub(super) changed: bool,
    pub(super) caveat: Option<Caveat>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Form {
    #[default]
    Usual,
    /// It is a name that only a command line or a file would use.
    Key,
    Rounded {
        unit: Unit,
        places: usize,
    },
    /// The rules have their own way to write it, such as "5+".
    Written(String),
}

/// What a ‡ beside a value stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    TooFewGames,
    OftenOutOfTime,
}

/// A row of a [`Table`](crate::frame::Table).
#[macro_export]
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::frame::Datum::from($value)),*] };
}

impl<T: Into<Value>> From<T> for Datum {
    fn from(value: T) -> Self {
        Self {
            value: value.into(),
            ..Self::default()
        }
    }
}

impl From<Cell> for Datum {
    fn from(cell: Cell) -> Self {
        let (value, form) = match cell.content {
            Content::Blank => (Value::Blank, Form::Usual),
            Content::Text(text) => (Value::Text(text), Form::Usual),
            Content::Number(number, written) => (Value::Number(number), Form::Written(written)),
            Content::Estimate(estimate, unit) => (Value::Estimate(estimate, unit), Form::Usual),
        };
        Self {
            value,
            form,
            assumed: cell.assumed,
            changed: cell.changed,
            caveat: None,
        }
    }
}

impl From<Option<Cell>> for Datum {
    fn from(cell: Option<Cell>) -> Self {
        cell.unwrap_or_default().into()
    }
}

impl Datum {
    /// The name of a parameter or a metric, as it is typed.
    pub fn key(name: impl Into<Value>) -> Self {
        Self {
            form: Form::Key,
            ..Self::from(name)
        }
    }

    pub fn rounded(number: f64, unit: Unit, places: usize) -> Self {
        Self {
            form: Form::Rounded { unit, places },
            ..Self::from(number)
        }
    }

    /// The mean alone, with the digits that its interval supports.
    pub fn mean(estimate: Estimate, unit: Unit) -> Self {
        Self::rounded(estimate.mean, unit, estimate.decimals(unit))
    }

    /// The text that a reader sees, and any interval that is to be set apart from it.
    pub(super) fn printed(&self) -> (String, Option<String>) {
        let mut interval = None;
        let mut text = match (&self.value, &self.form) {
            (Value::Blank, _) => return (String::new(), None),
            (_, Form::Written(written)) => written.clone(),
            (Value::Number(number), Form::Rounded { unit, places }) => unit.show(*number, *places),
            (Value::Number(number), _) => number.to_string(),
            (Value::Text(text), _) => text.clone(),
            (Value::Flag(holds), _) => holds.to_string(),
            (Value::Count(count), _) => grouped(*count),
            (Value::Ordinal(place), _) => place.to_string(),
            // A dagger comes after the interval.
            (Value::Estimate(estimate, unit), _) if self.assumed => estimate.show(*unit),
            (Value::Estimate(estimate, unit), _) => {
                interval = (estimate.low != estimate.high).then(|| estimate.show_interval(*unit));
                estimate.show_mean(*unit)
            }
        };
        text.extend(self.assumed.then_some('†'));
        text.extend(self.caveat.map(|_| '‡'));
        (text, interval)
    }

    pub(super) fn is_words(&self) -> bool {
        matches!(self.value, Value::Text(_) | Value::Flag(_))
    }

    /// Its marks in words, for a data file.
    pub(super) fn marks(&self) -> Option<String> {
        let mut marks = Vec::new();
        marks.extend(self.assumed.then_some("assumed"));
        marks.extend(self.changed.then_some("changed"));
        marks.extend(self.caveat.map(|caveat| match caveat {
            Caveat::TooFewGames => "too few games",
            Caveat::OftenOutOfTime => "often out of time",
        }));
        (!marks.is_empty()).then(|| marks.join(" and "))
    }
}
