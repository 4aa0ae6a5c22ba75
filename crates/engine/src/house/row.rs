//! What a row of a table and a card of a deck have in common.

use super::outcome::{Outcome, Owner, refuse_aim};
use super::{RuleReader, Vocabulary};
use crate::Result;
use crate::expr::Scope;
use crate::game::Firing;

pub(super) struct Row<W, E: 'static> {
    pub(super) key: String,
    /// Its title and text.
    pub(super) words: String,
    pub(super) outcome: Outcome<W, E>,
    pub(super) firing: Firing,
}

impl<W: Copy, E: Copy> Row<W, E> {
    /// The keys that either may have, besides its `own`.
    pub(super) fn keys<'k>(
        words: &Vocabulary<W, E>,
        for_each: &'k str,
        own: &[&'k str],
    ) -> Vec<&'k str> {
        let mut known: Vec<&str> = words.effect_keys();
        known.extend(["chance", for_each, "who", "how_many"]);
        known.extend(own);
        known
    }

    /// `usual_title` is the one that the `rule` has unless the author gives another.
    pub(super) fn read(
        rule: &RuleReader,
        usual_title: &str,
        words: &Vocabulary<W, E>,
        scope: Scope,
    ) -> Result<Self> {
        let mut said = Vec::new();
        if rule.title != usual_title {
            said.push(rule.title.as_str());
        }
        if !rule.text.is_empty() {
            said.push(&rule.text);
        }
        let said = said.join(": ");
        let firing = rule.firing(if said.is_empty() {
            usual_title.to_owned()
        } else {
            format!("{usual_title} ({said})")
        });

        let outcome = Outcome::read(rule, words, scope, Owner::Row)?;
        if !outcome.can_be_aimed() && !outcome.does_nothing() {
            refuse_aim(rule, words)?;
        }
        Ok(Self {
            key: rule.key.clone(),
            words: said,
            outcome,
            firing,
        })
    }
}
