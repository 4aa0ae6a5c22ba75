//! All the parameters that a game has read, by key.

use super::key::below;
use super::param::Param;
use crate::names::{built_in, with_words_replaced};
use crate::table::Cell;
use crate::{Problem, Result, suggest};
use indexmap::IndexMap;

/// Every parameter of a scenario, in the order of its rules.
#[derive(Clone, Debug, Default)]
pub struct Params {
    pub(super) listed: IndexMap<String, Param>,
    /// What all the plans of a mix agree on, by the key that sets it in all. These are found but not listed.
    shared: Vec<Param>,
}

impl Params {
    pub(super) fn insert(&mut self, param: Param) {
        self.listed.insert(param.key.clone(), param);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Param> {
        self.listed.values()
    }

    pub fn get(&self, key: &str) -> Option<&Param> {
        self.listed
            .get(key)
            .or_else(|| self.shared.iter().find(|param| param.key == key))
    }

    /// Replaces those of the side `table` with a mix's `plans`: each one's name, its share, and all that it read.
    pub(crate) fn mix(&mut self, table: &str, plans: &[(&str, &Self, &Self)]) {
        for (_, param) in self
            .listed
            .extract_if(.., |key, _| below(key, table).is_some())
        {
            if plans.iter().all(|(.., own)| {
                own.get(&param.key)
                    .is_some_and(|it| it.value == param.value)
            }) {
                self.shared.push(param);
            }
        }
        for (name, about, own) in plans {
            for param in about.iter().chain(own.iter()) {
                if let Some(key) =
                    below(&param.key, table).map(|rest| format!("{table}.mix.{name}.{rest}"))
                {
                    self.insert(Param {
                        key,
                        ..param.clone()
                    });
                }
            }
        }
    }

    /// For a key that the user typed.
    pub fn find(&self, key: &str) -> Result<&Param> {
        self.get(&key.replace('"', "")).ok_or_else(|| {
            Problem::new(format!("there is no parameter `{key}`"))
                .help(suggest(key, self.listed.keys()))
        })
    }

    /// The text of `key` with each knob's number in place of its name, so that it can stand anywhere.
    /// Its knobs are those of the nearest table round it that has them.
    pub fn spelt_out(&self, key: &str) -> Option<String> {
        let number = |word: &str| {
            let knob =
                |(end, _)| self.get(&format!("{}.knobs.{}", &key[..end], word.to_lowercase()));
            key.rmatch_indices('.')
                .find_map(knob)
                .map(|knob| knob.show(&knob.value))
        };
        Some(with_words_replaced(
            &self.get(key)?.value.to_string(),
            number,
        ))
    }

    /// Whether in the text of `key` the word `name` is a counter or a knob, and so no fact of the game.
    pub fn is_authors_name(&self, name: &str, key: &str) -> bool {
        let is_a_knob_of = |table: &str| {
            ["knobs", "points"]
                .iter()
                .any(|inner| self.get(&format!("{table}.{inner}.{name}")).is_some())
        };
        let mut tables = key.match_indices('.').map(|(end, _)| &key[..end]);
        let counter = [format!("counters.{name}"), format!("counters.{name}.start")];
        tables.any(is_a_knob_of) || counter.iter().any(|key| self.get(key).is_some())
    }

    /// What a search has made up for `key` from the game's facts, spelt so that no name of the author's changes its meaning.
    pub fn in_our_words(&self, text: &str, key: &str) -> String {
        with_words_replaced(text, |word| {
            let is_a_name = word.starts_with(char::is_alphabetic);
            (is_a_name && self.is_authors_name(word, key)).then(|| built_in(word))
        })
    }

    /// For a number that is a part of a list: the list, and its place among the list's numbers.
    /// A list is declared straight after its parts.
    pub fn list_of(&self, part: &str) -> Option<(&Param, usize)> {
        let (at, _, param) = self.listed.get_full(part)?;
        let before = self.listed[..at].values().rev();
        let place = before.take_while(|it| it.is_part).count();
        let list = self.listed[at..].values().find(|it| !it.is_part)?;
        param.is_part.then_some((list, place))
    }

    /// The cell of `key`, blank if there is no such key.
    pub fn cell(&self, key: &str) -> Cell {
        self.get(key).map(Param::cell).unwrap_or_default()
    }
}
