//! What the modifiers in force do to a key, when the rules are read again under them.

use super::{Field, Value};

pub(crate) type Changes = indexmap::IndexMap<String, Change>;

#[derive(Clone, Default)]
pub(crate) struct Change {
    pub(crate) set: Option<Value>,
    pub(crate) additions: Vec<Addition>,
}

#[derive(Clone, Copy)]
pub(crate) struct Addition {
    pub(crate) amount: f64,
    /// The number as the author typed it, unless it had a per cent sign. A sweep may have moved the amount since.
    pub(crate) bare: Option<f64>,
}

/// The additions to one key, summed.
#[derive(Default)]
pub(crate) struct Added {
    pub(crate) pips: f64,
    /// In the key's own unit, which for a chance is per cent.
    pub(crate) plain: f64,
}

impl Addition {
    /// On a chance whose die has so many `sides`, a bare number smaller than the die is pips.
    pub(crate) fn is_in_pips(&self, sides: Option<u32>) -> bool {
        self.bare.zip(sides).is_some_and(|(bare, sides)| bare.abs() < f64::from(sides))
    }
}

impl Field<'_> {
    /// `sides` are those of the die that a chance is written in.
    pub(crate) fn added(&self, sides: Option<u32>) -> Added {
        let mut added = Added::default();
        for addition in self.reader.change(&self.key).iter().flat_map(|change| &change.additions) {
            match addition.is_in_pips(sides) {
                true => added.pips += addition.amount,
                false => added.plain += addition.amount,
            }
        }
        added
    }

    /// This key's number as the author typed it, before any sweep or search, unless it had a per cent sign.
    pub(crate) fn bare_as_typed(&self) -> Option<f64> {
        let entry = self.entry?;
        entry.value.number()?;
        entry.replaced.as_ref().unwrap_or(&entry.value).number()
    }
}
