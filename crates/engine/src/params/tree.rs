//! Keys and values in the order written, each remembering where it came from.

use super::key::{below, row_of};
use super::note::Note;
use super::{Source, Value};
use crate::Place;
use crate::band::Band;
use indexmap::IndexMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) value: Value,
    pub(crate) key_place: Place,
    pub(crate) place: Place,
    pub(crate) note: Note,
    /// The value in the built-in file, or in the policy's own file.
    pub(crate) printed: Option<Value>,
    /// Whether a sweep or a search chose the value, which is then in the key's own unit and never in doubt.
    pub(crate) is_chosen: bool,
    /// What had been typed where it was chosen.
    pub(crate) replaced: Option<Value>,
}

impl Entry {
    pub(crate) fn new(value: Value, key_place: Place, place: Place) -> Self {
        let percent = value.number().is_none() && value.percent().is_some();
        let note = Note {
            percent,
            ..Note::default()
        };
        Self {
            value,
            key_place,
            place,
            note,
            printed: None,
            is_chosen: false,
            replaced: None,
        }
    }

    /// This value, with what is still true of the `old` one.
    fn in_place_of(&self, old: &Self) -> Self {
        let mut new = self.clone();
        new.note = new.note.or(&old.note);
        if new.is_chosen {
            new.replaced = Some(old.replaced.as_ref().unwrap_or(&old.value).clone());
        }
        let edits_printed = new.printed.is_none() && old.printed.is_some();
        if edits_printed {
            new.printed.clone_from(&old.printed);
            new.note.source = old.note.source;
        }
        if edits_printed || new.note.description.is_empty() {
            new.note.description.clone_from(&old.note.description);
        }
        new
    }
}

/// Cheap to clone, since every variant of a study starts from a copy.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    pub(crate) entries: IndexMap<Arc<str>, Arc<Entry>>,
    /// What each table is about.
    pub(crate) headings: IndexMap<Arc<str>, Arc<str>>,
    /// The ready-made tables that the author has not replaced with their own.
    pub(crate) ready_made: Vec<Arc<str>>,
}

impl Tree {
    pub(crate) fn single(key: &str, entry: Entry) -> Self {
        Self {
            entries: IndexMap::from([(key.into(), entry.into())]),
            ..Self::default()
        }
    }

    /// The key and the entry in that `place`, counted in the order written.
    pub(super) fn at(&self, place: usize) -> (&str, &Entry) {
        let (key, entry) = self
            .entries
            .get_index(place)
            .expect("the place is one of this tree's");
        (key, entry)
    }

    /// Makes these the values from which later ones count as edits.
    pub(crate) fn into_printed(mut self, source: Option<Source>) -> Self {
        for entry in self.entries.values_mut().map(Arc::make_mut) {
            entry.printed = Some(entry.value.clone());
            entry.note.source = source.or(entry.note.source);
        }
        self
    }

    pub(crate) fn take(&mut self, key: &str) -> Option<Arc<Entry>> {
        self.entries.shift_remove(key)
    }

    /// Removes and returns all that lies under `prefix`, with its full keys.
    pub(crate) fn split_off(&mut self, prefix: &str) -> Self {
        let inside = self
            .entries
            .extract_if(.., |key, _| below(key, prefix).is_some());
        Self {
            entries: inside.collect(),
            ..Self::default()
        }
    }

    pub(crate) fn under(self, prefix: &str) -> Self {
        let entries = self
            .entries
            .into_iter()
            .map(|(key, entry)| (format!("{prefix}.{key}").into(), entry));
        Self {
            entries: entries.collect(),
            ..Self::default()
        }
    }

    /// Adds built-in `tables`, such as `units.horse`, that an author may use, edit, or replace with their own.
    pub(crate) fn add_ready_made(&mut self, tables: &Self) {
        self.overlay(tables, &[]);
        for key in tables.entries.keys() {
            let table = key.rsplit_once('.').map_or("", |(table, _)| table);
            if !self.is_ready_made(table) {
                self.ready_made.push(table.into());
            }
        }
    }

    pub(crate) fn is_ready_made(&self, table: &str) -> bool {
        self.ready_made.iter().any(|it| **it == *table)
    }

    /// Gives up each ready-made table whose first key, which says what it is, the `layer` gives.
    fn give_up_ready_made(&mut self, layer: &Self) {
        for table in std::mem::take(&mut self.ready_made) {
            let is_inside = |key: &&Arc<str>| below(key, &table).is_some();
            let is_edited = layer.entries.keys().any(|key| is_inside(&key));
            let first = || self.entries.keys().find(is_inside);
            if is_edited && first().is_some_and(|first| layer.entries.contains_key(first)) {
                self.keep_only_authors(&table);
            } else {
                self.ready_made.push(table);
            }
        }
    }

    /// Leaves of `table` only what the author has said of it, as if we had never had one.
    fn keep_only_authors(&mut self, table: &str) {
        self.headings.shift_remove(table);
        for (key, entry) in self.split_off(table).entries {
            if entry.place.is_built_in() {
                continue;
            }
            let note = Note {
                percent: entry.note.percent,
                ..Note::default()
            };
            let own = Entry {
                printed: None,
                note,
                ..Entry::clone(&entry)
            };
            self.entries.insert(key, own.into());
        }
    }

    /// Removes each row of an event's table that a new row of `layer` overlaps.
    fn give_up_rows(&mut self, layer: &Self) {
        for (table, label) in layer.entries.keys().filter_map(|key| row_of(key)) {
            let is_new = || {
                self.entries
                    .keys()
                    .all(|key| row_of(key) != Some((table, label)))
            };
            let Some(band) = Band::parse(label).filter(|_| is_new()) else {
                continue;
            };
            let overlaps = |(of, old): (&str, &str)| {
                of == table && Band::parse(old).is_some_and(|old| old.shared(band).is_some())
            };
            self.entries
                .retain(|key, _| !row_of(key).is_some_and(overlaps));
        }
    }

    /// Lays `layer` on top. Inside the `loose` tables a value may replace a table or a table a
    /// value, as a route may be either; elsewhere the stray key stays, and is refused as unknown.
    pub(crate) fn overlay(&mut self, layer: &Self, loose: &[&str]) {
        self.give_up_ready_made(layer);
        self.give_up_rows(layer);
        for (key, entry) in &layer.entries {
            if let Some(old) = self.entries.get_mut(key) {
                *old = entry.in_place_of(old).into();
                continue;
            }
            if loose.iter().any(|side| below(key, side).is_some()) {
                self.entries
                    .retain(|old, _| below(old, key).is_none() && below(key, old).is_none());
            }
            self.entries.insert(Arc::clone(key), Arc::clone(entry));
        }
        for (table, heading) in &layer.headings {
            self.headings
                .entry(Arc::clone(table))
                .or_insert_with(|| Arc::clone(heading));
        }
    }
}
