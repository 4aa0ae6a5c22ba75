//! What a game lets its events say: its moments, its men or units, and its effects.

use super::Counter;
use crate::Result;
use crate::expr::Fact;
use crate::params::{Field, Form, Reader};

/// `W` names some of the game's men or units, and `E` is what can be done.
pub struct Vocabulary<'v, W, E: 'static> {
    /// The game's own, and then one for each of the `counters`.
    pub facts: &'v [Fact],
    pub counters: &'v [Counter],
    /// Each moment's name, and the bit of the facts that are known then.
    pub moments: &'v [(&'v str, u32)],
    /// What a fact must be when that bit of a [`super::Glance`] is set, if the bit says.
    pub at_a_glance: &'v dyn Fn(u32, usize) -> Option<f64>,
    /// The bit of the facts about the one man or unit that is being rolled for.
    pub one: u32,
    pub nouns: Nouns,
    pub who: &'v dyn Fn(&Field) -> Result<W>,
    /// What `who` says if it is not given.
    pub usual_who: &'static str,
    /// Other values of `who` that leave no doubt that an effect on all together happens once.
    pub all_together: &'v [&'v str],
    /// The number of the thing that an effect names: see [`Takes::Thing`].
    pub thing: &'v dyn Fn(&Field) -> Result<usize>,
    pub effects: &'static [EffectRecord<E>],
    /// The tables of the players who may be given a choice.
    pub sides: &'v [&'v str],
}

#[derive(Clone, Copy)]
pub struct Nouns {
    /// "man".
    pub one: &'static str,
    /// "men".
    pub many: &'static str,
    /// "the platoon".
    pub all: &'static str,
}

/// An effect that an event may have.
pub struct EffectRecord<E: 'static> {
    pub key: &'static str,
    /// "energy lost".
    pub(super) about: &'static str,
    /// Whether it falls on each one struck, and not on all together.
    pub(super) on_each: bool,
    pub(super) takes: Takes<E>,
}

impl<E> EffectRecord<E> {
    pub const fn on_each(key: &'static str, about: &'static str, takes: Takes<E>) -> Self {
        Self {
            key,
            about,
            on_each: true,
            takes,
        }
    }

    pub const fn on_all(key: &'static str, about: &'static str, takes: Takes<E>) -> Self {
        Self {
            key,
            about,
            on_each: false,
            takes,
        }
    }
}

/// What an author writes after an effect's key.
pub enum Takes<E: 'static> {
    /// A number or dice of this form, from 0 up to this limit.
    Amount(Form, f64, E),
    Switch(E),
    Choice(&'static [(&'static str, E)]),
    /// The name of something in the author's own scenario, such as a gate.
    Thing(fn(usize) -> E),
}

impl<W, E> Vocabulary<'_, W, E> {
    /// The number of the first fact that is a counter.
    pub(super) fn first_counter(&self) -> usize {
        self.facts.len() - self.counters.len()
    }

    pub(super) fn counter_of(&self, fact: usize) -> Option<&Counter> {
        self.counters.get(fact.checked_sub(self.first_counter())?)
    }

    pub(super) fn is_secret(&self, fact: usize) -> bool {
        self.counter_of(fact)
            .is_some_and(|counter| counter.is_secret)
    }

    /// `for_each_man`.
    pub(super) fn for_each_key(&self) -> String {
        format!("for_each_{}", self.nouns.one)
    }

    /// The keys that say what is done.
    pub(super) fn effect_keys(&self) -> Vec<&'static str> {
        self.effects
            .iter()
            .map(|record| record.key)
            .chain(["set", "add", "reveal"])
            .collect()
    }
}

impl<W, E: Copy> Vocabulary<'_, W, E> {
    /// Tells a form what an author could write in an event, if the rules are being read for one.
    pub(super) fn offer(&self, reader: &Reader) {
        let Some(offers) = &reader.offers else {
            return;
        };
        let effect = |record: &EffectRecord<E>| {
            let first_value = match record.takes {
                Takes::Amount(..) => 1.into(),
                Takes::Switch(_) => true.into(),
                Takes::Choice(choices) => choices[0].0.into(),
                Takes::Thing(_) => "".into(),
            };
            (record.key.to_owned(), record.about.to_owned(), first_value)
        };
        let mut offers = offers.borrow_mut();
        offers.moments = self
            .moments
            .iter()
            .map(|&(name, _)| name.to_owned())
            .collect();
        offers.effects = self.effects.iter().map(effect).collect();
        offers.nouns = [self.nouns.one, self.nouns.many];
    }
}
