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

/// The side's policy as set, then each built-in one that differs from it and can play; each with its name.
pub(crate) fn contenders(scenario: &Scenario, side: usize) -> Result<Vec<(String, Built)>> {
    let mut all = vec![(scenario.policy(side).name.clone(), scenario.build()?)];
    for policy in scenario.built_in_policies(side)? {
        let Ok(built) = scenario
            .with_policy(side, &policy)
            .with_spare_knobs()
            .build()
        else {
            continue;
        };
        if policy.name == all[0].0 && built.choices(side) == all[0].1.choices(side) {
            continue;
        } else if policy.name == all[0].0 {
            all[0].0 += " (yours)";
        }
        all.push((policy.name, built));
    }
    Ok(all)
}

/// How many times [`Lab::play`] plays its games, for `count` candidates.
pub(crate) fn plays(count: usize) -> u64 {
    (count + count.saturating_sub(2) / LOT) as u64
}

impl Lab<'_> {
    /// Plays each candidate on the same dice, and compares it with the first that the game accepts.
    /// All get the metrics of `like`. One that is refused gives `None`; and after a stop so do the
    /// last so many, so that the rest have all had the same games.
    pub(crate) fn play<C: Sync>(
        &self,
        like: &Layout,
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
            // One that is slow to build would otherwise keep the other threads waiting.
            let most = LOT + usize::from(arms.is_empty());
            let ((), played) = rayon::join(
                || next = build(most),
                || self.alike(like, &arms, games.clone()),
            );
            let mut played = played.into_iter();
            if first.is_some()
                && played
                    .next()
                    .is_some_and(|again| again.games < games.end - games.start)
            {
                break;
            }
            all.extend(
                built
                    .iter()
                    .map(|game| game.as_ref().and_then(|_| played.next())),
            );
            first = first.or(built.iter().flatten().next().cloned());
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
        like: &Layout,
        arms: &[&dyn Game],
        games: Range<u64>,
    ) -> Vec<Measured> {
        if arms.is_empty() {
            return Vec::new();
        }
        let mut all: Vec<Measured> = Vec::new();
        for ((own, _), game) in self.paired(arms, games, false).into_iter().zip(arms) {
            // An edit may add a metric, drop one or reorder them. What a version cannot count never happens in it.
            let one = |(at, wanted): (usize, &engine::game::Metric)| {
                let Some(place) = game
                    .layout()
                    .metrics
                    .iter()
                    .position(|it| it.name == wanted.name)
                else {
                    let nothing = Estimate::exact(0.0);
                    return (
                        nothing,
                        Some(
                            all.first()
                                .map_or(nothing, |first| first.metrics[at].times(-1.0)),
                        ),
                    );
                };
                (
                    own.metrics[place],
                    own.differences[place].or(Some(own.metrics[place])),
                )
            };
            let (metrics, differences) = like.metrics.iter().enumerate().map(one).unzip();
            all.push(Measured {
                games: own.games,
                metrics,
                differences,
            });
        }
        all
    }
}
