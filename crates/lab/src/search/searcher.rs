//! A search under way: its dice, its count of games, and how it compares policies.

use super::definition::Search;
use super::goal::MODERATE;
use super::schedule::{Schedule, luck};
use crate::findings::Measured;
use crate::play::{Entrant, Lab, Runner, Stopping};
use engine::scenario::Built;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A gain or a loss of so many half-widths needs no more games.
const CLEAR: f64 = 1.5;

pub(super) struct Searcher<'s> {
    pub(super) search: &'s Search,
    /// It counts the games of this search alone.
    pub(super) lab: Lab<'s>,
    pub(super) effort: u64,
    pub(super) schedule: Schedule,
    /// How often new dice have been taken.
    dice_taken: AtomicU64,
}

impl<'s> Searcher<'s> {
    pub(super) fn new(search: &'s Search, lab: Lab<'s>, effort: u64) -> Self {
        let scenario = &search.scenario;
        let enemies = (0..scenario.sides().len()).filter(|&side| side != search.side);
        let enemy_plans = enemies
            .map(|side| scenario.policy(side).plans().len())
            .product();
        let has_limits = !search.goal.limits.is_empty();
        Self {
            search,
            lab,
            effort,
            schedule: Schedule::new(effort, has_limits, enemy_plans),
            dice_taken: AtomicU64::new(0),
        }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.lab.watch.stopped()
    }

    /// Dice that nothing else in the search sees.
    pub(super) fn new_dice(&self) -> Lab<'_> {
        self.lab.searching(self.dice_taken.fetch_add(1, Relaxed))
    }

    /// Plays one heat against the `incumbent`. Gives the runners in the order of the `field`, or none after a stop.
    pub(super) fn heat<E: Entrant>(
        &self,
        incumbent: &Built,
        field: Vec<E>,
        games: u64,
    ) -> Vec<Runner<E>> {
        if field.is_empty() || self.is_stopped() {
            return Vec::new();
        }
        let game = &incumbent.game;
        let games = games.max(self.schedule.shortest);
        let goal = &self.search.goal;
        let is_settled = |all: &[Measured], arm: usize| {
            let gain = goal.gain(&all[arm]);
            let beyond_luck = gain.mean.abs() - 2.0 * luck(&all[0], goal.metric);
            let is_clear = beyond_luck > CLEAR * gain.half_width();
            goal.limits.is_empty() && (is_clear || all[arm].is_unchanged())
        };
        let stopping = Stopping {
            fewest: (games / 8).max(self.schedule.shortest),
            is_settled: &is_settled,
        };
        let lab = self.new_dice().stopping(stopping);
        let runners = lab.run_once(game.layout(), Some(game), field, games);
        if self.is_stopped() {
            Vec::new()
        } else {
            runners
        }
    }

    /// The best first. Of neighbours that play alike only the first is kept.
    pub(super) fn ranked<E: Entrant>(&self, field: Vec<E>, games: u64) -> Vec<E> {
        if field.len() < 2 || self.is_stopped() {
            return field;
        }
        let layout = self.search.ready[0].game.layout();
        let games = games.max(self.schedule.shortest);
        let mut runners = self.new_dice().run_once(layout, None, field, games);
        let demerit = |runner: &Runner<E>| {
            let played = runner.result();
            let margin = MODERATE * self.schedule.margin(played);
            self.search.goal.demerit(&played.metrics, margin)
        };
        runners.sort_by(|a, b| demerit(a).order(&demerit(b)));
        runners.dedup_by(|a, b| a.result().metrics == b.result().metrics);
        runners.into_iter().map(|runner| runner.entrant).collect()
    }

    /// Whether the `rival` breaks the limits less than the `incumbent`, or else gains by more than luck.
    pub(super) fn beats(&self, rival: &Measured, incumbent: &Measured) -> bool {
        let goal = &self.search.goal;
        let rivals_breach = goal.breach(&rival.metrics, MODERATE);
        let incumbents_breach = goal.breach(&incumbent.metrics, MODERATE);
        if rivals_breach < incumbents_breach {
            return true;
        }
        let is_as_safe = rivals_breach == incumbents_breach || goal.allows(&rival.metrics);
        is_as_safe && goal.gain(rival).low > 0.0
    }
}
