//! A parameter's value, as typed.

use crate::pips::Pips;
use crate::words::printable;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
}

impl Value {
    /// What someone means by `text` on a command line, where text needs no quotes.
    pub fn typed(text: &str) -> Self {
        let text = text.trim();
        let parsed = text.parse().ok().and_then(|value| Self::from_toml(&value));
        parsed.unwrap_or_else(|| Self::Text(printable(text)))
    }

    /// `None` for a table, which is not one value.
    pub(crate) fn from_toml(value: &toml_edit::Value) -> Option<Self> {
        use toml_edit::Value as Toml;
        Some(match value {
            Toml::String(text) => Self::Text(printable(text.value()).replace("\r\n", "\n")),
            Toml::Integer(number) => Self::Number(*number.value() as f64),
            Toml::Float(number) => Self::Number(*number.value()),
            Toml::Boolean(switch) => Self::Bool(*switch.value()),
            Toml::Datetime(date) => Self::Text(date.value().to_string()),
            Toml::Array(items) => {
                Self::List(items.iter().map(Self::from_toml).collect::<Option<_>>()?)
            }
            Toml::InlineTable(_) => return None,
        })
    }

    pub fn to_toml(&self) -> String {
        match self {
            Self::Text(text) => toml_edit::Value::from(printable(text)).to_string(),
            Self::List(items) => {
                format!(
                    "[{}]",
                    items
                        .iter()
                        .map(Self::to_toml)
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
            _ => self.to_string(),
        }
    }

    /// Itself or, for a list, all that are in it or in any list within it.
    pub fn leaves_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::List(items) => items.iter_mut().flat_map(Self::leaves_mut).collect(),
            leaf => vec![leaf],
        }
    }

    /// The number, whether or not it was put in quotes.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().replace('−', "-").parse().ok(),
            _ => None,
        }
        .filter(|number: &f64| number.is_finite())
        // Adding 0 turns -0 into 0.
        .map(|number| number + 0.0)
    }

    /// The answer of `true`, `"yes"`, `"on"`, `"always"` and their opposites.
    pub(crate) fn switch(&self) -> Option<bool> {
        let text = self.as_text();
        let text = text.trim();
        let is_typed = |word: &&str| text.eq_ignore_ascii_case(word);
        if ["true", "yes", "on", "always"].iter().any(is_typed) {
            Some(true)
        } else if ["false", "no", "off", "never"].iter().any(is_typed) {
            Some(false)
        } else {
            None
        }
    }

    /// As it prints, with no copy made of what is text already.
    pub(crate) fn as_text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            other => Cow::Owned(other.to_string()),
        }
    }

    /// The number of `30`, `"30%"` or `"30 %"`.
    pub fn percent(&self) -> Option<f64> {
        match self {
            // That is the one roll of percentile dice, and not no chance at all.
            Self::Text(text) if text.trim() == "00" => None,
            Self::Text(text) => Self::from(text.trim().strip_suffix('%').unwrap_or(text)).number(),
            _ => self.number(),
        }
    }

    /// The same, or the percentage of a chance such as `"5+"`.
    pub fn chance(&self) -> Option<f64> {
        self.percent().or_else(|| Some(self.pips()?.percent()))
    }

    pub fn pips(&self) -> Option<Pips> {
        if let Self::Text(text) = self {
            Pips::parse(text)
        } else {
            None
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(switch) => switch.fmt(f),
            Self::Number(number) if number.abs() >= 1e15 => write!(f, "{number:e}"),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::List(_) => self.to_toml().fmt(f),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(switch) => switch.serialize(to),
            Self::Number(number) if *number == (*number as i64) as f64 => {
                (*number as i64).serialize(to)
            }
            Self::Number(number) => number.serialize(to),
            Self::Text(text) => text.serialize(to),
            Self::List(items) => items.serialize(to),
        }
    }
}

impl From<bool> for Value {
    fn from(switch: bool) -> Self {
        Self::Bool(switch)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
