//! Many versions of one scenario on common dice, built a few at a time so that memory stays level.

use super::Lab;
use crate::findings::{Measured, Setting};
use engine::Result;
use engine::estimate::Estimate;
use engine::game::{Game, Layout};
use engine::scenario::{Built, Scenario};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// Candidates played at once. The first is played again beside each lot.
const LOT: usize = 32;

pub(crate) type Playable = Arc<dyn Game>;

/// `None` if the game refuses it.
pub(crate) fn playable(scenario: &Scenario) -> Option<Playable> {
    scenario.build().ok().map(|built| built.game)
}

/// An edit may replace the one condition that used a knob, so idle knobs are allowed.
pub(crate) fn edited(scenario: &Scenario, settings: &[Setting]) -> Scenario {
    scenario
        .with_values(
            settings
                .iter()
                .map(|(key, value)| (key.as_str(), value.clone())),
        )
        .with_spare_knobs()
}

/// The side's policy as set, then each built-in one that can play and is not that one; each with its name.
pub(crate) fn contenders(scenario: &Scenario, side: usize) -> Result<Vec<(String, Built)>> {
    let as_set = scenario.build()?;
    let mut own_name = scenario.policy(side).name.clone();
    let mut others = Vec::new();
    for policy in scenario.built_in_policies(side)? {
        let with_policy = scenario.with_policy(side, &policy).with_spare_knobs();
        let Ok(built) = with_policy.build() else {
            continue;
        };
        if policy.name == own_name {
            if built.choices(side) == as_set.choices(side) {
                continue;
            }
            own_name += " (yours)";
        }
        others.push((policy.name, built));
    }
    Ok([(own_name, as_set)].into_iter().chain(others).collect())
}

/// How many times [`Lab::play`] plays its games, for `count` candidates.
pub(crate) fn plays(count: usize) -> u64 {
    // The first lot holds the first candidate and `LOT` more, and each later lot plays the first again.
    let later_lots = count.saturating_sub(2) / LOT;
    (count + later_lots) as u64
}

impl Lab<'_> {
    /// Plays each candidate on the same dice, and compares it with the first that the game accepts.
    /// All get the metrics of `layout`. One that is refused gives `None`; and after a stop so do the
    /// last so many, so that the rest have all had the same games.
    pub(crate) fn play<C: Sync>(
        &self,
        layout: &Layout,
        candidates: &[C],
        game: impl Fn(&C) -> Option<Playable> + Sync + Send,
        games: Range<u64>,
    ) -> Vec<Option<Measured>> {
        let mut all = Vec::new();
        let mut first = None;
        let mut rest = candidates;
        let mut build = |most: usize| -> Vec<_> {
            let lot = rest.split_off(..rest.len().min(most)).unwrap_or_default();
            lot.par_iter().with_max_len(1).map(&game).collect()
        };
        let mut next = build(LOT + 1);
        while !next.is_empty() {
            let built = std::mem::take(&mut next);
            let arms: Vec<&dyn Game> = first
                .iter()
                .chain(built.iter().flatten())
                .map(|game| &**game)
                .collect();
            // Until a candidate is accepted, a lot has one more place for the first.
            let most = LOT + usize::from(arms.is_empty());
            // The next lot is built meanwhile, or one that is slow to build would keep the other threads waiting.
            let ((), played) = rayon::join(
                || next = build(most),
                || self.alike(layout, &arms, games.clone()),
            );
            let mut played = played.into_iter();
            if first.is_some() {
                let first_again = played.next();
                let asked_for = games.end - games.start;
                let was_cut_short = first_again.is_some_and(|again| again.games < asked_for);
                if was_cut_short && self.watch.stopped() {
                    break;
                }
            }
            for game in &built {
                all.push(game.as_ref().and_then(|_| played.next()));
            }
            first = first.or(built.iter().flatten().next().cloned());
            // Freeing the games is work too, so the threads share it.
            built.into_par_iter().for_each(drop);
            if self.watch.stopped() {
                break;
            }
        }
        all.resize(candidates.len(), None);
        all
    }

    /// The same for games that are already built, all at once.
    pub(crate) fn alike(
        &self,
        layout: &Layout,
        arms: &[&dyn Game],
        games: Range<u64>,
    ) -> Vec<Measured> {
        if arms.is_empty() {
            return Vec::new();
        }
        if let Some(stopping) = self.stopping {
            return self.until_settled(layout, arms, games, stopping);
        }
        let counted = false;
        let mut all: Vec<Measured> = Vec::new();
        for ((own, _totals), game) in self.paired(arms, games, counted).into_iter().zip(arms) {
            all.push(in_layout(own, game.layout(), layout, all.first()));
        }
        all
    }
}

/// What was `played`, with the metrics of the `wanted` layout. An edit may add a metric, drop one
/// or reorder them, and what a game cannot count never happens in it. The `first` arm has been
/// rearranged already, unless this is it.
pub(super) fn in_layout(
    played: Measured,
    own: &Layout,
    wanted: &Layout,
    first: Option<&Measured>,
) -> Measured {
    if std::ptr::eq(own, wanted) && played.differences.iter().all(Option::is_some) {
        return played;
    }
    let nothing = Estimate::exact(0.0);
    let mut metrics = Vec::with_capacity(wanted.metrics.len());
    let mut differences = Vec::with_capacity(wanted.metrics.len());
    for (column, metric) in wanted.metrics.iter().enumerate() {
        match own.metrics.iter().position(|it| it.name == metric.name) {
            Some(own_column) => {
                let estimate = played.metrics[own_column];
                metrics.push(estimate);
                // If the first arm cannot count it, the whole of it is the difference.
                differences.push(played.differences[own_column].or(Some(estimate)));
            }
            None => {
                let lost = first.map_or(nothing, |first| first.metrics[column].times(-1.0));
                metrics.push(nothing);
                differences.push(Some(lost));
            }
        }
    }
    Measured {
        games: played.games,
        metrics,
        differences,
    }
}
