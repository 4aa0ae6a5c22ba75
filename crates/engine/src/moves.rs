//! What a game offers to a search for better play. Keys are given in full: `british.orders.all.keep`.

use crate::params::{Value, overlap};
use std::hash::{Hash, Hasher};

/// One change to a policy. A move that the game then refuses is passed over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Move {
    /// Keys, or whole tables, that go first.
    pub drop: Vec<String>,
    /// Keys that are given a value, whether or not they had one.
    pub set: Vec<(String, Value)>,
}

/// A yes or no that a policy answers with a condition, which a search may write for itself.
#[derive(Clone, Debug, Default)]
pub struct Decision {
    pub key: String,
    /// The condition in force, even if the policy does not have `key` yet.
    pub now: String,
    /// What a player might look at, the likeliest first: `range <= 12`, `in_cover`. The search tries
    /// each and its opposite, alone and joined to `now`, and afterwards moves their numbers.
    pub tests: Vec<String>,
    /// What must be set along with `key`, such as where a new switch leads.
    pub with: Vec<(String, Value)>,
}

/// A part of a policy, as a magazine would print it.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// The key or table that it speaks for. Changes within it are weighed as one.
    pub topic: String,
    /// A word or two, for naming the policy after it: "breaking off".
    pub title: String,
    /// An order without its full stop: "Break off every fight".
    pub words: String,
}

impl Move {
    pub fn set(key: impl Into<String>, value: impl Into<Value>) -> Self {
        Self::default().and(key, value)
    }

    pub fn drop(key: impl Into<String>) -> Self {
        Self {
            drop: vec![key.into()],
            set: Vec::new(),
        }
    }

    pub fn and(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.set.push((key.into(), value.into()));
        self
    }

    /// All the `moves` at once.
    pub fn combined<'m>(moves: impl IntoIterator<Item = &'m Self>) -> Self {
        let mut all = Self::default();
        for change in moves {
            all.drop.extend(change.drop.iter().cloned());
            all.set.extend(change.set.iter().cloned());
        }
        all
    }

    /// Whether both touch the same key, or one a table and the other a key in it.
    pub fn clashes_with(&self, other: &Self) -> bool {
        self.keys()
            .any(|ours| other.keys().any(|theirs| overlap(ours, theirs)))
    }

    /// How much a reader must take in: one for each key, and one for each word of its value.
    pub fn size(&self) -> usize {
        let words: usize = self.set.iter().map(|(_, value)| words_in(value)).sum();
        self.keys().count() + words
    }

    /// Every key and table that it touches, those that it sets first.
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.set.iter().map(|(key, _)| key).chain(&self.drop)
    }
}

fn words_in(value: &Value) -> usize {
    match value {
        Value::Bool(_) | Value::Number(_) => 1,
        Value::Text(text) => text.split_whitespace().count(),
        Value::List(items) => items.iter().map(words_in).sum(),
    }
}

// A move's numbers come from checked parameters, so none is NaN.
impl Eq for Move {}

impl Hash for Move {
    /// Only keys and texts count, since a key is tried with few numbers but with many conditions.
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.drop.hash(state);
        for (key, value) in &self.set {
            key.hash(state);
            if let Value::Text(text) = value {
                text.hash(state);
            }
        }
    }
}
