//! What a game reads its parameters through.

use super::tree::below;
use super::{Field, Params, Tree};
use crate::{Problem, Result, suggest};
use std::cell::RefCell;

pub struct Reader<'t> {
    pub(super) tree: &'t Tree,
    pub(super) params: RefCell<Params>,
    warnings: RefCell<Vec<String>>,
    /// Knobs that nothing has used yet.
    pub(super) idle: RefCell<Vec<String>>,
}

/// Named numbers that expressions may use.
#[derive(Clone, Debug, Default)]
pub struct Knobs {
    pub(crate) prefix: String,
    /// Each name, its number, and whether that is a date.
    pub(crate) values: Vec<(String, f64, bool)>,
}

impl<'t> Reader<'t> {
    pub(crate) fn new(tree: &'t Tree) -> Self {
        Self { tree, params: RefCell::default(), warnings: RefCell::default(), idle: RefCell::default() }
    }

    pub fn at(&self, key: impl Into<String>) -> Field<'_> {
        let key = key.into();
        // A knob that the game asks for by name is in use.
        self.idle.borrow_mut().retain(|idle| *idle != key);
        Field::new(self, key)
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

    /// Reads every number under `table` as a knob. One added later and never used is refused,
    /// since it is most likely a misspelling of another.
    pub fn knobs(&self, table: &str) -> Result<Knobs> {
        self.knobs_called(table, "")
    }

    /// The same, with `lead` before the name of any that has no description.
    pub fn knobs_called(&self, table: &str, lead: &str) -> Result<Knobs> {
        let mut values = Vec::new();
        for name in self.names(table) {
            let key = format!("{table}.{name}");
            let (value, is_date) = self.at(&key).about(lead.to_owned() + &name.replace('_', " ")).knob()?;
            self.idle.borrow_mut().push(key);
            values.push((name, value, is_date));
        }
        Ok(Knobs { prefix: table.to_owned(), values })
    }

    pub fn warn(&self, warning: impl Into<String>) {
        let (warning, mut warnings) = (warning.into(), self.warnings.borrow_mut());
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Refuses whatever was not read, and returns the parameters and warnings.
    pub(crate) fn finish(self, spare_knobs: bool) -> Result<(Params, Vec<String>)> {
        let (mut params, idle) = (self.params.take(), self.idle.take());
        params.0.values_mut().for_each(|param| param.idle = idle.contains(&param.key));
        for (key, entry) in &self.tree.entries {
            let is_idle = idle.iter().any(|idle| **idle == **key);
            let cause = if params.get(key).is_none() {
                format!("there is no parameter `{key}`")
            } else if is_idle && entry.printed.is_none() && !spare_knobs {
                format!("nothing uses `{key}`")
            } else {
                if is_idle && !entry.place.name().starts_with(crate::scenario::BUILT_IN) {
                    self.warn(format!("nothing uses `{key}`, so it changes nothing"));
                }
                continue;
            };
            let others = params.iter().map(|param| &param.key).filter(|other| ***other != **key);
            return Err(Problem::new(cause).at(entry.key_place.clone()).help(suggest(key, others)));
        }
        Ok((params, self.warnings.take()))
    }
}
