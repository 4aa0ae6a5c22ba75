//! What the modifiers in force do to a key, when the rules are read again under them.

use super::{Reader, Value};
use indexmap::IndexMap;
use std::cell::Cell;
use std::sync::Arc;

/// For each key that any modifier changes, a bit for each that does.
pub(crate) type Targets = IndexMap<String, u8>;

pub(crate) struct Changes {
    by_key: IndexMap<String, Change>,
    targets: Arc<Targets>,
    /// A bit for each modifier, in force or not, that changes a key which has been read.
    relevant: Cell<u8>,
}

impl Changes {
    pub(crate) fn none(targets: &Arc<Targets>) -> Self {
        Self {
            by_key: IndexMap::new(),
            targets: Arc::clone(targets),
            relevant: Cell::new(0),
        }
    }

    pub(crate) fn of(&mut self, key: &str) -> &mut Change {
        self.by_key.entry(key.to_owned()).or_default()
    }

    pub(super) fn get(&self, key: &str) -> Option<&Change> {
        let modifiers = self.targets.get(key)?;
        self.relevant.update(|so_far| so_far | modifiers);
        self.by_key.get(key)
    }
}

impl Reader<'_> {
    /// A bit for each modifier that could have made a difference to what has been read.
    pub(crate) fn relevant_modifiers(&self) -> u8 {
        self.changes.as_ref().map_or(0, |it| it.relevant.get())
    }
}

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
