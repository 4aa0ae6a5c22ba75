//! A scenario as far as it can be read, sound or not: what a form needs in order to edit it.

use super::Scenario;
use crate::Problem;
use crate::params::{Offers, Reader, Tree, Value};
use indexmap::IndexMap;

pub struct Outline {
    /// Every key that the files and policies give, unchecked.
    pub values: IndexMap<String, Value>,
    /// What each table is about.
    pub headings: IndexMap<String, String>,
    pub offers: Offers,
    tree: Tree,
}

impl Scenario {
    pub fn outline(&self) -> Outline {
        let tree = self.tree();
        let reader = Reader::offering(&tree);
        // What was offered before a mistake was met is still on offer.
        drop((self.ruleset.build)(&reader));
        let offers = reader.offered();
        let values = tree
            .entries
            .iter()
            .map(|(key, entry)| (key.to_string(), entry.value.clone()))
            .collect();
        let headings = tree
            .headings
            .iter()
            .map(|(key, about)| (key.to_string(), about.to_string()))
            .collect();
        Outline {
            values,
            headings,
            offers,
            tree,
        }
    }
}

impl Outline {
    /// The key that `problem` points at.
    pub fn blamed(&self, problem: &Problem) -> Option<&str> {
        let place = problem.place()?;
        let mut entries = self.tree.entries.iter();
        entries
            .find(|(_, entry)| entry.place.holds(place) || entry.key_place.holds(place))
            .map(|(key, _)| &**key)
    }
}
