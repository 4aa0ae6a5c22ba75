//! What an author could write at each place, noted as a game reads its rules.

use super::Value;
use indexmap::{IndexMap, IndexSet};

#[derive(Default)]
pub struct Offers {
    /// Each list of facts and knobs once: every name, with what it is.
    pub lists: IndexSet<Vec<(String, String)>>,
    /// For the key of each condition or formula, the place of its list in `lists`.
    pub facts: IndexMap<String, usize>,
    /// For each key that holds one of a few names, and is no choice for a search to vary: those names.
    pub names: IndexMap<String, Vec<String>>,
    /// The keys that a modifier can change.
    pub changeable: IndexSet<String>,
    /// When an event may happen.
    pub moments: Vec<String>,
    /// What an event may do: each effect's key, its words, and a value to start from.
    pub effects: Vec<(String, String, Value)>,
    /// "man" and "men".
    pub nouns: [&'static str; 2],
}

impl Offers {
    pub(super) fn add(&mut self, key: &str, names: Vec<(String, String)>) {
        let (place, _) = self.lists.insert_full(names);
        self.facts.insert(key.to_owned(), place);
    }
}
