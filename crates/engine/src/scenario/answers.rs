//! The scenario's own answers to the choices that its events offer. A policy that gives no other keeps them.

use super::{Policy, Scenario};
use crate::names::with_words_replaced;
use crate::params::{Entry, Tree, Value, below};

impl Scenario {
    /// Notes how the side's policy now answers, since a later file or a flag may replace that policy.
    pub(super) fn remember_answers(&mut self, side: usize) {
        let own: &Policy = &self.policies[side];
        let trees = [&own.tree]
            .into_iter()
            .chain(own.plans().into_iter().map(|plan| &plan.tree));
        self.answering
            .splice(..0, trees.cloned().collect::<Vec<_>>());
    }

    /// Gives a `plan` of the side `table` each answer that it lacks.
    pub(super) fn lend_answers(&self, table: &str, plan: &mut Tree) {
        if self.answering.is_empty() {
            return;
        }
        let keys = self
            .rules
            .entries
            .keys()
            .chain(self.settings.iter().flat_map(|it| it.entries.keys()));
        for event in keys.filter_map(|key| below(key, "events")?.strip_suffix(".choice")) {
            let key = format!("{table}.when.{event}");
            let lender = self
                .answering
                .iter()
                .find(|tree| tree.entries.contains_key(key.as_str()));
            if let Some(lender) = lender.filter(|_| !plan.entries.contains_key(key.as_str())) {
                lend(&key, lender, plan, table);
            }
        }
    }
}

/// The answer brings its knobs along. Where the plan has a knob of the same name, the number takes the name's place.
fn lend(key: &str, lender: &Tree, plan: &mut Tree, table: &str) {
    // With nothing printed to fall back on, a copy is written out with the plan.
    let copy = |entry: &Entry| Entry {
        printed: None,
        ..entry.clone()
    };
    let answer = &lender.entries[key];
    let mut brought = Vec::new();
    let text = with_words_replaced(&answer.value.to_string(), |word| {
        let knob = format!("{table}.knobs.{word}");
        let is_it = |key: &&std::sync::Arc<str>| key.eq_ignore_ascii_case(&knob);
        let (knob, entry) = lender.entries.iter().find(|(key, _)| is_it(key))?;
        match plan.entries.iter().find(|(key, _)| is_it(key)) {
            Some((_, own)) if own.value == entry.value => None,
            Some(_) => Some(entry.value.to_string()),
            None => {
                brought.push((knob.clone(), copy(entry).into()));
                None
            }
        }
    });
    plan.entries.extend(brought);
    plan.entries.insert(
        key.into(),
        Entry {
            value: Value::Text(text),
            ..copy(answer)
        }
        .into(),
    );
}
