//! What a game reads its parameters through.

use super::key::{below, is_within};
use super::{Change, Changes, Offers, Param, Params, Source, Tree};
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
    /// What modifiers do to the rules, if these are being read again under some.
    pub(super) changes: Option<Changes>,
    /// Keys that are refused, unless they only repeat a built-in policy's words.
    pub(super) doubtful: RefCell<Vec<(String, Problem)>>,
    /// Kept only for a form.
    pub(crate) offers: Option<RefCell<Offers>>,
}

impl<'t> Reader<'t> {
    pub(crate) fn new(tree: &'t Tree) -> Self {
        Self {
            tree,
            params: RefCell::default(),
            warnings: RefCell::default(),
            unheeded: RefCell::default(),
            idle: RefCell::default(),
            changes: None,
            doubtful: RefCell::default(),
            offers: None,
        }
    }

    pub(crate) fn offering(tree: &'t Tree) -> Self {
        Self {
            offers: Some(RefCell::default()),
            ..Self::new(tree)
        }
    }

    pub(crate) fn offered(self) -> Offers {
        self.offers.unwrap_or_default().into_inner()
    }

    /// Reads the same rules as `changes` leave them. It declares nothing, and its warnings go nowhere.
    pub(crate) fn under(&self, changes: Changes) -> Self {
        Self {
            changes: Some(changes),
            ..Self::new(self.tree)
        }
    }

    pub(super) fn change(&self, key: &str) -> Option<&Change> {
        self.changes.as_ref()?.get(key)
    }

    /// Adds to what has been declared of `key`.
    pub(super) fn amend(&self, key: &str, amend: impl FnOnce(&mut Param)) {
        if let Some(param) = self.params.borrow_mut().0.get_mut(key) {
            amend(param);
        }
    }

    /// Refuses the first doubtful key that is not `copied` from a built-in policy.
    pub(crate) fn refuse_doubtful(&self, copied: impl Fn(&str) -> bool) -> Result<()> {
        let own = self
            .doubtful
            .take()
            .into_iter()
            .find(|(key, _)| !copied(key));
        own.map_or(Ok(()), |(_, problem)| Err(problem))
    }

    /// Whether every key under `table` is as the author typed it: see [`super::Field::is_typed`].
    pub(crate) fn is_typed(&self, table: &str) -> bool {
        let mut inside = self
            .tree
            .entries
            .iter()
            .filter(|(key, _)| is_within(key, table));
        self.changes.is_none() && inside.all(|(_, entry)| !entry.is_chosen)
    }

    /// The parameters read so far that `wanted` picks.
    pub(crate) fn declared(&self, wanted: impl Fn(&Param) -> bool) -> Vec<Param> {
        self.params
            .borrow()
            .iter()
            .filter(|param| wanted(param))
            .cloned()
            .collect()
    }

    /// What follows `table` in each key under it, in the order written.
    pub fn keys(&self, table: &str) -> Vec<&'t str> {
        self.tree
            .entries
            .keys()
            .filter_map(|key| below(key, table))
            .collect()
    }

    /// Whether `table` is a ready-made one that the author has not replaced.
    pub fn is_ready_made(&self, table: &str) -> bool {
        self.tree.ready_made.iter().any(|it| **it == *table)
    }

    /// Whether `key` holds a value, as opposed to a table or nothing.
    pub fn has(&self, key: &str) -> bool {
        self.tree.entries.contains_key(key)
    }

    /// The names directly under `table`, in the order written.
    pub fn names(&self, table: &str) -> Vec<String> {
        let inside = self
            .tree
            .entries
            .keys()
            .filter_map(|key| below(key, table)?.split('.').next());
        inside
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .map(str::to_owned)
            .collect()
    }

    /// The parameters read so far that differ from the built-in ones.
    pub fn edited(&self) -> Vec<Param> {
        self.declared(|param| param.source == Source::Edited)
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
                let authors = |param: &Param| {
                    param.changed() || (param.source == Source::Policy && !copied(key))
                };
                is_within(key, &outer)
                    && !entry.place.is_built_in()
                    && params.get(key).is_some_and(authors)
            });
            let Some((key, entry)) = own.next() else {
                continue;
            };
            let key = if own.next().is_some() { &outer } else { &**key };
            self.warn(
                entry
                    .key_place
                    .locate(&format!("`{key}` has no effect: {why}")),
            );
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
    pub(crate) fn finish(
        self,
        spare_knobs: bool,
        elsewhere: &[String],
    ) -> Result<(Params, Vec<String>)> {
        let (mut params, idle) = (self.params.take(), self.idle.take());
        params
            .0
            .values_mut()
            .for_each(|param| param.idle = idle.contains(&param.key));
        for (outer, _) in self.unheeded.take() {
            params
                .0
                .values_mut()
                .for_each(|param| param.unheeded |= is_within(&param.key, &outer));
        }
        for (key, entry) in &self.tree.entries {
            if let Some(problem) = &entry.note.unreadable {
                return Err(problem.clone());
            }
            entry
                .note
                .warnings
                .iter()
                .for_each(|warning| self.warn(warning));
            let is_idle = idle
                .iter()
                .any(|idle| **idle == **key && !elsewhere.contains(idle));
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
            let others = params
                .iter()
                .map(|param| &param.key)
                .filter(|other| ***other != **key);
            return Err(Problem::new(cause)
                .at(entry.key_place.clone())
                .help(suggest(key, others)));
        }
        Ok((params, self.warnings.take()))
    }
}
