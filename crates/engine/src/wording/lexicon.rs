//! The words that a game supplies for its facts, moments, men and effects.

use crate::expr::{Quantity, Term};
use crate::params::Value;

pub trait Lexicon {
    /// The facts of the kind that the condition or formula at `key` is about, with the counters last.
    /// Some may not be known at its moment.
    fn terms(&self, key: &str) -> Vec<Term>;

    /// How the rule for an event at that `moment` opens: "each evening after a march through paddy".
    /// Those of its `truths` that this says are taken out.
    fn occasion(&self, moment: &str, truths: &mut Truths) -> String;

    /// Those whom an event's `who` names.
    fn whom(&self, who: &Value) -> Whom;

    /// What the effect with that `key` does. One that falls on each follows its subject: "loses 2 energy".
    /// Any other is a whole clause.
    fn effect(&self, key: &str, value: &Value, amount: &Quantity) -> String;

    fn player(&self, side: usize) -> Player;

    /// Whether the parameter is a rule that these players will use.
    fn is_in_play(&self, key: &str) -> bool;
}

/// Some men or units. Each phrase takes a singular verb.
#[derive(Clone)]
pub struct Whom {
    /// "every walker", or "the officer".
    pub every: String,
    /// "the walkers", unless there is only ever one.
    pub group: Option<String>,
    /// "he" or "it".
    pub pronoun: &'static str,
}

/// Each phrase takes a plural verb.
pub struct Player {
    /// "you", or "the British".
    pub name: String,
    /// "you" or "they".
    pub pronoun: &'static str,
}

/// The facts that an event needs to be so, or not to be.
pub struct Truths(pub(crate) Vec<(String, bool)>);

impl Truths {
    /// Takes out that `fact`, and gives what it must be.
    pub fn take(&mut self, fact: &str) -> Option<bool> {
        let place = self.0.iter().position(|(name, _)| name == fact)?;
        Some(self.0.remove(place).1)
    }

    /// Takes out that `fact` if it must be so.
    pub fn take_if_so(&mut self, fact: &str) -> bool {
        let place = self
            .0
            .iter()
            .position(|(name, holds)| name == fact && *holds);
        place.map(|place| self.0.remove(place)).is_some()
    }
}
