//! How one policy differs from another, in parts that can each be taken away.

use super::Search;
use engine::expr::Clause;
use engine::moves::Move;
use engine::params::{Kind, Param, is_within};
use engine::scenario::Built;
use indexmap::IndexMap;

/// The key or table that a change to `key` is weighed with.
pub(super) fn topic(built: &Built, key: &str) -> String {
    built
        .game
        .advice(key, &built.params)
        .map_or(key.to_owned(), |advice| advice.topic)
}

fn names(user: &Param, knob: &str) -> bool {
    let (text, name) = (
        user.value.to_string().to_lowercase(),
        knob.rsplit_once(".knobs."),
    );
    name.is_some_and(|(_, name)| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_')
            .any(|it| it == name)
    })
}

impl Search {
    /// What makes `base` into `found`.
    pub(crate) fn difference(&self, base: &Built, found: &Built) -> Move {
        let is_new = |param: &&Param| {
            base.params
                .get(&param.key)
                .is_none_or(|old| old.value != param.value)
        };
        let set: Vec<_> = self
            .choices(found)
            .filter(is_new)
            .map(|it| (it.key.clone(), it.value.clone()))
            .collect();
        // A knob is merely left idle, and a value takes the place of a table, or a table of a value.
        let is_gone = |key: &String| {
            let is_replaced = set
                .iter()
                .any(|(new, _)| is_within(key, new) || is_within(new, key));
            found.params.get(key).is_none() && !key.contains(".knobs.") && !is_replaced
        };
        Move {
            drop: self
                .choices(base)
                .map(|it| it.key.clone())
                .filter(is_gone)
                .collect(),
            set,
        }
    }

    /// A change counts once, and once more for each test in it or for being a list.
    pub(super) fn bulk(&self, base: &Built, found: &Built) -> usize {
        let Move { set, drop } = self.difference(base, found);
        let bulk = |(key, value): &(String, engine::params::Value)| match found
            .params
            .get(key)
            .map(|it| &it.kind)
        {
            Some(Kind::Condition) => 1 + Clause::parse(&value.to_string()).tests().len(),
            Some(Kind::Other) => 2,
            _ => 1,
        };
        drop.len() + set.iter().map(bulk).sum::<usize>()
    }

    /// The ready-made policy that `found` is told as changes to: the first, unless something must
    /// be dropped from it, and then the nearest.
    pub(crate) fn base(&self, found: &Built) -> &Built {
        let first = &self.ready[0];
        if self.difference(first, found).drop.is_empty() {
            return first;
        }
        self.ready[..self.bases]
            .iter()
            .min_by_key(|base| self.bulk(base, found))
            .unwrap_or(first)
    }

    /// Each topic on which `found` differs from `base`, and the move that puts it back. A knob goes
    /// with the one order that names it, and stands alone if several do.
    pub(crate) fn parts(&self, base: &Built, found: &Built) -> IndexMap<String, Move> {
        let mut parts = IndexMap::<String, Move>::new();
        for key in self.difference(base, found).keys() {
            let users: Vec<_> = self
                .choices(found)
                .filter(|user| names(user, key))
                .collect();
            let was = base.params.get(key).filter(|old| !old.idle);
            let part = match users[..] {
                [user] => parts.entry(topic(found, &user.key)).or_default(),
                [_, ..] if was.is_none() => continue,
                _ => parts.entry(topic(found, key)).or_default(),
            };
            let Some(was) = was else {
                part.drop.extend((users.is_empty()).then(|| key.clone()));
                part.set.extend(self.put_back(base, found, |old| {
                    is_within(old, key) || is_within(key, old)
                }));
                continue;
            };
            part.set
                .extend(self.put_back(base, found, |old| old == was.key));
        }
        parts.retain(|_, part| *part != Move::default());
        parts
    }

    /// The values that `base` gives the `wanted` keys, with the knobs that they name and `found` has no use for.
    fn put_back(
        &self,
        base: &Built,
        found: &Built,
        wanted: impl Fn(&str) -> bool,
    ) -> Vec<crate::findings::Setting> {
        let is_lost = |knob: &Param| {
            found.params.get(&knob.key).is_none_or(|now| now.idle)
                && self
                    .choices(base)
                    .any(|user| wanted(&user.key) && names(user, &knob.key))
        };
        let old = self
            .choices(base)
            .filter(|param| wanted(&param.key) || is_lost(param));
        old.map(|param| (param.key.clone(), param.value.clone()))
            .collect()
    }
}
