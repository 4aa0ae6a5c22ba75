//! What the modifiers in force do to a key, when the rules are read again under them.

use super::Value;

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

impl Addition {
    /// On a chance whose die has so many `sides`, a bare number smaller than the die is pips.
    pub(crate) fn is_in_pips(&self, sides: Option<u32>) -> bool {
        self.bare
            .zip(sides)
            .is_some_and(|(bare, sides)| bare.abs() < f64::from(sides))
    }
}
