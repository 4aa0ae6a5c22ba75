//! What a game reads its parameters through.

use super::key::{below, is_within};
use super::{Param, Params, Source, Tree};
use crate::{Problem, Result, suggest};
use std::cell::RefCell;

pub struct Reader<'t> {
    pub(super) tree: &'t Tree,
    pub(super) params: RefCell<Params>,
    warnings: RefCell<Vec<String>>,
    /// Keys and tables that the game will not act on, each with the reason.
    pub(super) unheeded: RefCell<Vec<(String, String)>>,
    /// Knobs that nothing has used yet.
    pub(super) idle: RefCell<Vec<String>>,
}

impl<'t> Reader<'t> {
    pub(crate) fn new(tree: &'t Tree) -> Self {
        let (params, warnings, unheeded, idle) = Default::default();
        Self { tree, params, warnings, unheeded, idle }
    }

    /// Whether `key` holds a value, as opposed to a table or nothing.
    pub fn has(&self, key: &str) -> bool {
        self.tree.entries.contains_key(key)
    }

    /// The names directly under `table`, in the order written.
    pub fn names(&self, table: &str) -> Vec<String> {
        let inside = self.tree.entries.keys().filter_map(|key| below(key, table)?.split('.').next());
        inside.collect::<indexmap::IndexSet<_>>().into_iter().map(str::to_owned).collect()
    }

    /// The parameters read so far that differ from the built-in ones.
    pub fn edited(&self) -> Vec<Param> {
        let edited = |param: &&Param| param.source == Source::Edited;
        self.params.borrow().iter().filter(edited).cloned().collect()
    }

    pub fn warn(&self, warning: impl Into<String>) {
        let (warning, mut warnings) = (warning.into(), self.warnings.borrow_mut());
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Warns of each thing with no effect that is the author's own: not built in, nor `copied` from a built-in policy.
    pub(crate) fn warn_of_unheeded(&self, copied: impl Fn(&str) -> bool) {
        for (outer, why) in self.unheeded.borrow().clone() {
            let params = self.params.borrow();
            let mut own = self.tree.entries.iter().filter(|(key, entry)| {
                let authors =
                    |param: &Param| param.changed() || (param.source == Source::Policy && !copied(key));
                is_within(key, &outer) && !entry.place.is_built_in() && params.get(key).is_some_and(authors)
            });
            let Some((key, entry)) = own.next() else { continue };
            let key = if own.next().is_some() { &outer } else { &**key };
            self.warn(entry.key_place.locate(&format!("`{key}` has no effect: {why}")));
        }
    }

    pub(crate) fn knobs_in_use(&self) -> Vec<String> {
        let (idle, keys) = (self.idle.borrow(), self.tree.entries.keys());
        keys.filter(|key| key.contains(".knobs."))
            .map(|key| key.to_string())
            .filter(|key| !idle.contains(key))
            .collect()
    }

    /// Refuses whatever was not read, and returns the parameters and warnings. Knobs that are used
    /// `elsewhere` may be idle here.
    pub(crate) fn finish(self, spare_knobs: bool, elsewhere: &[String]) -> Result<(Params, Vec<String>)> {
        let (mut params, idle) = (self.params.take(), self.idle.take());
        params.0.values_mut().for_each(|param| param.idle = idle.contains(&param.key));
        for (outer, _) in self.unheeded.take() {
            params.0.values_mut().for_each(|param| param.unheeded |= is_within(&param.key, &outer));
        }
        for (key, entry) in &self.tree.entries {
            entry.note.warnings.iter().for_each(|warning| self.warn(warning));
            let is_idle = idle.iter().any(|idle| **idle == **key && !elsewhere.contains(idle));
            let cause = if params.get(key).is_none() {
                format!("there is no parameter `{key}`")
            } else if is_idle && entry.printed.is_none() && !spare_knobs {
                format!("nothing uses `{key}`")
            } else {
                if is_idle && !entry.place.is_built_in() {
                    let warning = format!(
                        "nothing uses `{key}`, so it changes nothing; name it in a condition or formula, or remove it"
                    );
                    self.warn(entry.key_place.locate(&warning));
                }
                continue;
            };
            let others = params.iter().map(|param| &param.key).filter(|other| ***other != **key);
            return Err(Problem::new(cause).at(entry.key_place.clone()).help(suggest(key, others)));
        }
        Ok((params, self.warnings.take()))
    }
}
