//! What an author could write at each place, noted as a game reads its rules.

use super::Value;
use indexmap::IndexMap;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Offers {
    /// The lists of facts and knobs, each name with what it is; and for each condition or formula, its list.
    pub lists: Vec<Vec<(String, String)>>,
    pub facts: IndexMap<String, usize>,
    /// For an event: the moments; and each effect's key, its words, and a value to start from.
    pub moments: Vec<String>,
    pub effects: Vec<(String, String, Value)>,
    /// "man" and "men".
    pub nouns: [&'static str; 2],
}

impl Offers {
    pub(super) fn add(&mut self, key: &str, names: Vec<(String, String)>) {
        let place = self
            .lists
            .iter()
            .position(|list| *list == names)
            .unwrap_or(self.lists.len());
        self.lists
            .extend((place == self.lists.len()).then_some(names));
        self.facts.insert(key.to_owned(), place);
    }
}
