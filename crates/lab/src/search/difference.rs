//! How one policy differs from another, in parts that can each be taken back.

use super::definition::Search;
use crate::findings::Setting;
use engine::expr::Clause;
use engine::moves::Move;
use engine::params::{Kind, Param, Params, overlap};
use engine::scenario::Built;
use indexmap::IndexMap;

/// The key or table that the game's advice on `key` is about. The keys of a topic change together.
pub(super) fn topic(built: &Built, key: &str) -> String {
    let advice = built.game.advice(key, &built.params);
    advice.map_or_else(|| key.to_owned(), |advice| advice.topic)
}

fn knob_name(key: &str) -> Option<&str> {
    key.rsplit_once(".knobs.").map(|(_, name)| name)
}

pub(super) fn is_knob(key: &str) -> bool {
    knob_name(key).is_some()
}

/// Whether `key` is a knob, and the condition or formula of `order` names it.
fn uses_knob(order: &Param, key: &str) -> bool {
    let Some(name) = knob_name(key) else {
        return false;
    };
    let text = order.value.to_string().to_lowercase();
    let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.any(|word| word == name)
}

impl Search {
    /// What makes `base` into `found`.
    pub(crate) fn difference(&self, base: &Params, found: &Params) -> Move {
        let mut difference = Move::default();
        for param in self.choices(found) {
            let old = base.get(&param.key);
            if old.is_none_or(|old| old.value != param.value) {
                difference
                    .set
                    .push((param.key.clone(), param.value.clone()));
            }
        }
        for old in self.choices(base) {
            // A value takes the place of a table, or a table of a value, and a knob is merely left idle.
            let is_replaced = difference.set.iter().any(|(new, _)| overlap(&old.key, new));
            if found.get(&old.key).is_none() && !is_replaced && !is_knob(&old.key) {
                difference.drop.push(old.key.clone());
            }
        }
        difference
    }

    /// How much there is to tell of `found`. A change counts once, and once more for each test in it
    /// or for being a list.
    pub(super) fn complexity(&self, base: &Params, found: &Params) -> usize {
        let difference = self.difference(base, found);
        let mut complexity = difference.keys().count();
        for (key, value) in &difference.set {
            complexity += match found.get(key).map(|param| &param.kind) {
                Some(Kind::Condition) => Clause::parse(&value.to_string()).tests().len(),
                Some(Kind::Other) => 1,
                _ => 0,
            };
        }
        complexity
    }

    /// The ready-made policy that `found` is told as changes to: the first, unless something must
    /// be dropped from it, and then the nearest.
    pub(crate) fn base(&self, found: &Built) -> &Built {
        let first = &self.ready[0];
        let from_first = self.difference(&first.params, &found.params);
        if from_first.drop.is_empty() {
            return first;
        }
        let hand_written = self.ready[..self.hand_written].iter();
        let nearest = hand_written.min_by_key(|base| self.complexity(&base.params, &found.params));
        nearest.unwrap_or(first)
    }

    /// Each topic on which `found` differs from `base`, and the move that takes it back. A knob goes
    /// with the one order that names it, and stands alone if several do.
    pub(crate) fn reversals(&self, base: &Built, found: &Built) -> IndexMap<String, Move> {
        let mut reversals = IndexMap::<String, Move>::new();
        for key in self.difference(&base.params, &found.params).keys() {
            let is_new = base.params.get(key).is_none_or(|old| old.idle);
            let users: Vec<_> = self
                .choices(&found.params)
                .filter(|order| uses_knob(order, key))
                .collect();
            let weighed_with = match users[..] {
                [only_user] => &only_user.key,
                // A new knob that several orders name has no old value to go back to.
                [_, _, ..] if is_new => continue,
                _ => key,
            };
            let reversal = reversals.entry(topic(found, weighed_with)).or_default();
            if is_new && users.is_empty() {
                reversal.drop.push(key.clone());
            }
            let is_restored = |old: &str| {
                if is_new {
                    overlap(old, key)
                } else {
                    old == key
                }
            };
            reversal
                .set
                .extend(self.old_values(&base.params, &found.params, is_restored));
        }
        reversals.retain(|_, reversal| *reversal != Move::default());
        reversals
    }

    /// The values that `base` gives the keys that are restored, with any knobs that those name and
    /// that `found` has no use for.
    fn old_values(
        &self,
        base: &Params,
        found: &Params,
        is_restored: impl Fn(&str) -> bool,
    ) -> Vec<Setting> {
        let is_needed_again = |knob: &Param| {
            let is_lost = found.get(&knob.key).is_none_or(|now| now.idle);
            let mut restored = self.choices(base).filter(|order| is_restored(&order.key));
            is_lost && restored.any(|order| uses_knob(order, &knob.key))
        };
        self.choices(base)
            .filter(|param| is_restored(&param.key) || is_needed_again(param))
            .map(|param| (param.key.clone(), param.value.clone()))
            .collect()
    }
}
