//! The names that an expression may use. The author's knobs and counters come before the game's facts.

use super::{Fact, Literal, Writer};
use crate::names::{BUILT_IN_PREFIX, built_in, in_lower_case, with_words_replaced};

/// Named numbers that expressions may use.
#[derive(Clone, Debug, Default)]
pub struct Knobs {
    /// The table that holds them.
    pub(crate) prefix: String,
    pub(crate) all: Vec<Knob>,
}

#[derive(Clone, Debug)]
pub(crate) struct Knob {
    pub(crate) name: String,
    pub(crate) value: Literal,
    /// False if a search or a modifier has turned it.
    pub(crate) is_typed: bool,
}

/// The names that one expression may use. A fact's number is its place in `facts`, where the counters come last.
#[derive(Clone, Copy, Debug)]
pub struct Scope<'s> {
    pub facts: &'s [Fact],
    pub knobs: &'s Knobs,
    /// Bits, matched against [`Fact::only`].
    pub moment: u32,
}

impl<'s> Scope<'s> {
    /// For numbers and dice alone.
    pub(crate) const NOTHING: Scope<'static> = Scope {
        facts: &[],
        knobs: &Knobs {
            prefix: String::new(),
            all: Vec::new(),
        },
        moment: 1,
    };

    /// Whether `fact` can be asked for at this moment.
    pub(super) fn knows(&self, fact: &Fact) -> bool {
        fact.moments & self.moment != 0
    }

    /// Here and below, a `name` is in lower case.
    pub(super) fn knob(&self, name: &str) -> Option<&'s Knob> {
        let is_meant = |knob: &&Knob| in_lower_case(&knob.name) == name;
        self.knobs.all.iter().find(is_meant)
    }

    pub(super) fn counter_or_fact(&self, name: &str) -> Option<usize> {
        let last_of_that_name = self.facts.iter().rposition(|fact| fact.name == name);
        last_of_that_name.or_else(|| self.game_fact(name.strip_prefix(BUILT_IN_PREFIX)?))
    }

    fn game_fact(&self, name: &str) -> Option<usize> {
        let is_meant = |fact: &Fact| fact.name == name && !fact.is_counter;
        self.facts.iter().position(is_meant)
    }

    /// Whether `name` is the author's, where it would otherwise be a fact of the game.
    pub(crate) fn hides_a_fact(&self, name: &str) -> bool {
        let mut counters = self.facts.iter().rev().take_while(|fact| fact.is_counter);
        let is_authors = self.knob(name).is_some() || counters.any(|fact| fact.name == name);
        is_authors
            && self
                .game_fact(name)
                .is_some_and(|fact| self.knows(&self.facts[fact]))
    }

    /// `text`, which we wrote about the game's facts, spelt so that no name of the author's changes its meaning.
    pub(crate) fn built_in(&self, text: &str) -> String {
        with_words_replaced(text, |word| {
            let name = in_lower_case(word);
            self.hides_a_fact(&name).then(|| built_in(&name))
        })
    }

    /// The counters' numbers among the facts, in order.
    pub(crate) fn counters(&self) -> impl Iterator<Item = usize> {
        (0..self.facts.len()).filter(|&fact| self.facts[fact].is_counter)
    }

    /// Those that were given no highest value.
    pub(crate) fn open_counters(&self) -> impl Iterator<Item = usize> {
        self.counters().filter(|&fact| self.facts[fact].is_open)
    }

    /// The name of a counter that is also that of one of the knobs with these `keys`.
    pub(crate) fn counter_among(&self, keys: &[String]) -> Option<&str> {
        keys.iter().find_map(|key| {
            let name = in_lower_case(key.rsplit('.').next()?);
            let mut counters = self.counters().map(|fact| &*self.facts[fact].name);
            counters.find(|counter| *counter == name)
        })
    }

    /// All that the `writer` can name here, each with what it is.
    pub(crate) fn names(&self, writer: Writer) -> Vec<(String, String)> {
        let knobs = self.knobs.all.iter();
        let knobs = knobs.map(|knob| (knob.name.clone(), "a number of your own".to_owned()));
        let facts = self
            .facts
            .iter()
            .filter(|fact| self.knows(fact))
            .filter(|fact| writer == Writer::Rule || fact.secret.is_none())
            .map(|fact| {
                let name = if fact.is_counter {
                    fact.name.to_string()
                } else {
                    self.built_in(&fact.name)
                };
                (name, fact.about.to_owned())
            });
        knobs.chain(facts).collect()
    }
}
