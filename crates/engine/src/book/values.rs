//! Each parameter as the rules print it, and a record of which have been printed.

use super::Words;
use crate::params::{Param, Params, Source, Value, below};
use crate::table::{Cell, Content};
use crate::wording::{d100_band, whole_percent};
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

/// A key that the scenario lacks prints as nothing.
#[derive(Debug)]
pub(super) struct Values {
    pub(super) params: Params,
    /// What the game has put into words itself, by name.
    pub(super) phrases: HashMap<String, Cell>,
    /// The keys that have been put into words or tables.
    told: Mutex<HashSet<String>>,
}

impl Values {
    pub(super) fn new(params: &Params, phrases: HashMap<String, Cell>) -> Self {
        Self {
            params: params.clone(),
            phrases,
            told: Mutex::default(),
        }
    }

    /// The parameter, which from now on counts as told.
    pub(super) fn tell(&self, key: &str) -> Option<&Param> {
        let mut told = self.told.lock().expect("nothing panics with the lock");
        told.insert(key.to_owned());
        self.params.get(key)
    }

    pub(super) fn is_told(&self, key: &str) -> bool {
        let told = self.told.lock().expect("nothing panics with the lock");
        told.contains(key)
    }

    pub(super) fn has_any_under(&self, table: &str) -> bool {
        self.params.iter().any(|it| below(&it.key, table).is_some())
    }

    pub(super) fn cell(&self, key: &str) -> Cell {
        self.tell(key).map(Param::cell).unwrap_or_default()
    }

    /// A chance as the rolls of a d100 that bring it about, unless it was given on other dice.
    pub(super) fn band(&self, key: &str) -> Cell {
        let Some(param) = self.tell(key) else {
            return Cell::default();
        };
        let typed = param.show(&param.value);
        let text = match whole_percent(param) {
            Some(percent) => d100_band(0, percent),
            None if typed.ends_with('+') => typed + " (d6)",
            None => return param.cell(),
        };
        Cell {
            content: Content::Text(text),
            ..param.cell()
        }
    }

    /// The answer for whether `holds` is true of `key`. It is marked if that is a ruling, a guess or an edit.
    pub(super) fn chosen(
        &self,
        key: &str,
        holds: impl Fn(&Value) -> bool,
        [yes, no]: [Vec<Words>; 2],
    ) -> Vec<Words> {
        let Some(param) = self.tell(key) else {
            return no;
        };
        let answer = holds(&param.value);
        let is_changed = param.printed.as_ref().map(holds) != Some(answer);
        let mut chosen = if answer { yes } else { no };
        for words in &mut chosen {
            words.changed |= is_changed;
        }
        let mark = match param.source {
            Source::Ruling => "‡",
            // An assumed number has its dagger where it is printed.
            Source::Assumed if param.number().is_none() => "†",
            _ => "",
        };
        if let Some(last) = chosen.last_mut() {
            last.text.insert_str(last.text.trim_end().len(), mark);
        }
        chosen
    }
}
