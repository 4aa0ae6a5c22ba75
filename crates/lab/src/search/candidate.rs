//! A policy with one move made in it. Only the plan is compiled: the rules and the enemy are shared.

use crate::play::{Entrant, Playable};
use engine::moves::Move;
use engine::scenario::{Built, CheckedPlan};
use std::sync::OnceLock;

pub(super) struct Candidate<'c> {
    pub(super) change: Move,
    incumbent: &'c Built,
    side: usize,
    /// Compiled by the thread that first plays it, and kept for later heats.
    game: OnceLock<Option<Playable>>,
}

impl<'c> Candidate<'c> {
    pub(super) fn new(incumbent: &'c Built, side: usize, change: Move) -> Self {
        Self {
            change,
            incumbent,
            side,
            game: OnceLock::new(),
        }
    }

    /// `None` if the game refuses the move, or would warn that one of its tests can go only one way.
    fn compile(&self) -> Option<Playable> {
        let checked = changed_plan(self.incumbent, self.side, &self.change)?;
        let is_foregone =
            |key: &String| checked.params.get(key).is_some_and(|param| param.foregone);
        if self.change.keys().any(is_foregone) {
            return None;
        }
        Some(self.incumbent.game.with_plan(self.side, &checked.plan))
    }
}

impl Entrant for Candidate<'_> {
    fn game(&self, _version: usize) -> Option<Playable> {
        self.game.get_or_init(|| self.compile()).clone()
    }
}

impl Entrant for Built {
    fn game(&self, _version: usize) -> Option<Playable> {
        Some(self.game.clone())
    }
}

/// The side's plan after `change`, or `None` if the game refuses it.
pub(crate) fn changed_plan(built: &Built, side: usize, change: &Move) -> Option<CheckedPlan> {
    let policy = built.scenario.policy(side).changed(change);
    built.read_plan(side, &policy).ok()
}

/// The whole scenario after `change`, for a policy that is kept. `None` if the game refuses it.
pub(crate) fn changed(built: &Built, side: usize, change: &Move) -> Option<Built> {
    let policy = built.scenario.policy(side).changed(change);
    built.scenario.with_policy(side, &policy).build().ok()
}
