//! What a game reads its parameters through.

use super::key::{below, is_within};
use super::{Change, Changes, Entry, Offers, Param, Params, Source, Tree};
use crate::{Problem, Result, suggest};
use std::cell::RefCell;
use std::rc::Rc;

pub struct Reader<'t> {
    pub(super) tree: &'t Tree,
    /// The place of each of its keys, in alphabetical order, so that those of one table are together.
    sorted: Rc<[usize]>,
    pub(super) params: RefCell<Params>,
    warnings: RefCell<Vec<String>>,
    /// Keys and tables that the game will not act on, each with the reason.
    pub(super) unheeded: RefCell<Vec<(String, String)>>,
    /// Knobs that nothing has used yet.
    pub(super) idle: RefCell<Vec<String>>,
    /// What modifiers do to the rules, if these are being read again under some.
    pub(super) changes: Option<Changes>,
    pub(super) doubts: RefCell<Vec<Doubt>>,
    /// Kept only for a form.
    pub(crate) offers: Option<RefCell<Offers>>,
}

/// A fault in a key that hangs on whether it only repeats a built-in policy's words.
pub(super) struct Doubt {
    pub(super) key: String,
    pub(super) refuse: Refuse,
    pub(super) problem: Problem,
}

pub(super) enum Refuse {
    IfCopied,
    UnlessCopied,
}

impl<'t> Reader<'t> {
    pub(crate) fn new(tree: &'t Tree) -> Self {
        let mut sorted = Vec::from_iter(0..tree.entries.len());
        sorted.sort_by_key(|&place| tree.at(place).0);
        Self::of_sorted(tree, sorted.into())
    }

    fn of_sorted(tree: &'t Tree, sorted: Rc<[usize]>) -> Self {
        Self {
            tree,
            sorted,
            params: RefCell::default(),
            warnings: RefCell::default(),
            unheeded: RefCell::default(),
            idle: RefCell::default(),
            changes: None,
            doubts: RefCell::default(),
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
            ..Self::of_sorted(self.tree, Rc::clone(&self.sorted))
        }
    }

    pub(super) fn change(&self, key: &str) -> Option<&Change> {
        self.changes.as_ref()?.get(key)
    }

    /// Adds to what has been declared of `key`.
    pub(super) fn amend(&self, key: &str, amend: impl FnOnce(&mut Param)) {
        if let Some(param) = self.params.borrow_mut().listed.get_mut(key) {
            amend(param);
        }
    }

    pub(super) fn note_use_of(&self, knob: &str) {
        self.idle.borrow_mut().retain(|idle| idle != knob);
    }

    /// Settles each doubt, given which keys are `copied` from a built-in policy.
    pub(crate) fn refuse_doubtful(&self, copied: impl Fn(&str) -> bool) -> Result<()> {
        let is_a_fault = |doubt: &Doubt| match doubt.refuse {
            Refuse::IfCopied => copied(&doubt.key),
            Refuse::UnlessCopied => !copied(&doubt.key),
        };
        let fault = self.doubts.take().into_iter().find(is_a_fault);
        fault.map_or(Ok(()), |doubt| Err(doubt.problem))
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

    /// All that has been read so far.
    pub(crate) fn so_far(&self) -> Params {
        let mut params = self.params.borrow().clone();
        let idle = self.idle.borrow();
        for param in params.listed.values_mut() {
            param.idle = idle.contains(&param.key);
        }
        params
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

    /// Each key under `table`, in the order written.
    pub(super) fn inside(
        &self,
        table: &str,
    ) -> impl Iterator<Item = (&'t str, &'t Entry)> + use<'t> {
        let tree = self.tree;
        let prefix = format!("{table}.");
        let first = self
            .sorted
            .partition_point(|&place| tree.at(place).0 < prefix.as_str());
        let later = self.sorted[first..].iter().copied();
        let mut places =
            Vec::from_iter(later.take_while(|&place| tree.at(place).0.starts_with(&prefix)));
        places.sort_unstable();
        places.into_iter().map(|place| tree.at(place))
    }

    /// What follows `table` in each key under it, in the order written.
    pub fn keys(&self, table: &str) -> Vec<&'t str> {
        self.inside(table)
            .filter_map(|(key, _)| below(key, table))
            .collect()
    }

    /// Whether `table` is a ready-made one that the author has not replaced.
    pub fn is_ready_made(&self, table: &str) -> bool {
        self.tree.is_ready_made(table)
    }

    /// Whether `key` holds a value, as opposed to a table or nothing.
    pub fn has(&self, key: &str) -> bool {
        self.tree.entries.contains_key(key)
    }

    /// The names directly under `table`, in the order written.
    pub fn names(&self, table: &str) -> Vec<String> {
        let inside = self
            .inside(table)
            .filter_map(|(key, _)| below(key, table)?.split('.').next());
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
        let warning = warning.into();
        let mut warnings = self.warnings.borrow_mut();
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
        let idle = self.idle.borrow();
        let keys = self.tree.entries.keys();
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
        let mut params = self.params.take();
        let idle = self.idle.take();
        let unheeded = self.unheeded.take();
        for param in params.listed.values_mut() {
            param.idle = idle.contains(&param.key);
            param.unheeded |= unheeded
                .iter()
                .any(|(outer, _)| is_within(&param.key, outer));
        }
        for (key, entry) in &self.tree.entries {
            if let Some(problem) = &entry.note.unreadable {
                return Err(problem.clone());
            }
            for warning in &entry.note.warnings {
                self.warn(warning);
            }
            let refuse = |cause: String| {
                let others = params.iter().map(|it| &*it.key).filter(|it| *it != &**key);
                let problem = Problem::new(cause).at(entry.key_place.clone());
                Err(problem.help(suggest(key, others)))
            };
            let Some(param) = params.get(key) else {
                return refuse(format!("there is no parameter `{key}`"));
            };
            if !param.idle || elsewhere.contains(&param.key) {
                continue;
            }
            if entry.printed.is_none() && !spare_knobs {
                return refuse(format!("nothing uses `{key}`"));
            }
            if !entry.place.is_built_in() {
                let warning = format!(
                    "nothing uses `{key}`, so it changes nothing; name it in a condition or formula, or remove it"
                );
                self.warn(entry.key_place.locate(&warning));
            }
        }
        Ok((params, self.warnings.take()))
    }
}
