//! Which numbers matter at all? Every parameter is moved alone to each end of its range.

mod ends;
#[cfg(test)]
mod tests;

use super::Question;
use crate::findings::{self, Effect, End, Found};
use crate::input::{self, Input};
use crate::play::{Entrant, Heat, Lab, Playable, Runner, Stopping, playable, plays};
use ends::Factor;
use engine::scenario::Built;
use engine::{Problem, Result};
use std::ops::ControlFlow;

const CLOSEST: usize = findings::Sensitivity::CLOSEST;
/// Each look: the most parameters that it takes, and what it divides the games by.
const LOOKS: [(usize, u64); 3] = [(usize::MAX, 16), (3 * CLOSEST, 4), (CLOSEST, 1)];
/// No look has fewer games than this, unless that is over this part of the closest's.
const ENOUGH: u64 = 500;
const GREATEST_PART: u64 = 5;
/// Nor fewer than this, unless the closest has.
const FEWEST: u64 = 100;
/// A setting that has changed no game in this part of the first look, or in the fewest, plays no more.
const UNUSED_PART: u64 = 4;
/// The dice of the first look again; each further look has the next.
const LOOKING_AGAIN: u64 = u64::from_be_bytes(*b"sensitiv");

pub(super) struct Sensitivity {
    built: Built,
    factors: Vec<Factor>,
    metric: usize,
    /// For each end, at the closest look.
    games: u64,
}

impl Entrant for (&Built, &Factor) {
    fn versions(&self) -> usize {
        self.1.ends.len()
    }

    fn game(&self, end: usize) -> Option<Playable> {
        playable(
            &self
                .0
                .scenario
                .with_values([(&*self.1.param.key, self.1.ends[end].clone())]),
        )
    }
}

impl Sensitivity {
    pub(super) fn new(ask: &request::Sensitivity, input: &mut Input) -> Result<Self> {
        if !ask.claim.is_empty() || ask.rulings || ask.draws.is_some() {
            return Err(
                Problem::new("--claim, --rulings and --draws are for the guesses")
                    .help("add --assumed"),
            );
        } else if ask.metric.len() > 1 {
            return Err(
                Problem::new("a tornado chart shows one --metric").help("run it once for each")
            );
        }
        let (built, usual) = input.built(&ask.scenario)?;
        let metric = input::metrics(
            &ask.metric,
            built.game.layout(),
            [built.game.layout().outcome],
        )?[0];
        let factors = ends::factors(&built, &ask.vary)?;
        Ok(Self {
            built,
            factors,
            metric,
            games: input.games_or(usual.sensitivity),
        })
    }

    /// The looks that it takes, each with its most parameters and its games. Each but the last
    /// only picks out the largest, so it is skipped if the next has room for nearly all of them.
    fn looks(&self) -> Vec<(usize, u64)> {
        let count = self.movable().count();
        let looks = match count {
            ..=CLOSEST => &[LOOKS[2]][..],
            _ if count <= 2 * LOOKS[1].0 => &[LOOKS[0], LOOKS[2]],
            _ => &LOOKS,
        };
        let least = (self.games / GREATEST_PART)
            .clamp(FEWEST, ENOUGH)
            .min(self.games);
        looks
            .iter()
            .map(|&(most, part)| (most.min(count), (self.games / part).max(least)))
            .collect()
    }

    fn movable(&self) -> impl Iterator<Item = &Factor> {
        self.factors.iter().filter(|factor| !factor.ends.is_empty())
    }

    fn effect(
        &self,
        Runner {
            entrant: (_, factor),
            heat,
            incumbent,
            played,
        }: &Runner<(&Built, &Factor)>,
    ) -> Effect {
        let base = incumbent.metrics[self.metric];
        let ends = factor.ends.iter().zip(played).map(|(value, played)| End {
            value: value.clone(),
            result: match played.is_unchanged() {
                true => base,
                false => played.metrics[self.metric],
            },
            difference: played.difference(self.metric),
        });
        let param = factor.param.clone();
        Effect {
            param,
            look: *heat,
            games: played
                .iter()
                .map(|it| it.games)
                .max()
                .unwrap_or(incumbent.games),
            base,
            ends: ends.collect(),
        }
    }
}

impl Question for Sensitivity {
    fn games(&self) -> u64 {
        let mut ends: Vec<_> = self.movable().map(|factor| factor.ends.len()).collect();
        ends.sort_by(|a, b| b.cmp(a));
        self.looks()
            .iter()
            .map(|&(most, games)| plays(1 + ends[..most].iter().sum::<usize>()) * games)
            .sum()
    }

    fn answer(&self, lab: &Lab) -> Found {
        lab.watch.expect("Moving every number", self.games());
        let heat = |((places, games), look): ((usize, u64), u64)| Heat {
            places,
            games,
            seed: if look == 0 {
                lab.seed
            } else {
                lab.fresh(LOOKING_AGAIN + look).seed
            },
        };
        let heats: Vec<_> = self.looks().into_iter().zip(0..).map(heat).collect();
        let game = &self.built.game;
        let field = self.movable().map(|factor| (&self.built, factor)).collect();
        // Much of a rulebook lies unused, and need not finish a look that only picks out the largest.
        let stopping = Stopping {
            fewest: (heats[0].games / UNUSED_PART).max(FEWEST),
            is_settled: &|all, arm| arm == 0 || all[arm].is_unchanged(),
        };
        let lab = match heats.len() {
            1 => *lab,
            _ => lab.stopping(stopping),
        };
        let standings = lab.race(game.layout(), Some(game), field, &heats, |runners| {
            // A swing is never negative, so its bits are in its order.
            let size = |effect: Effect| {
                (
                    std::cmp::Reverse(effect.swing().abs().to_bits()),
                    effect.is_nothing(),
                )
            };
            runners.sort_by_cached_key(|runner| size(self.effect(runner)));
            ControlFlow::Continue(())
        });
        let hindered = |stuck: bool| {
            let found = self
                .factors
                .iter()
                .filter(|it| it.stepped_in && it.ends.is_empty() == stuck);
            found.map(|factor| factor.param.key.clone()).collect()
        };
        Found::Sensitivity(findings::Sensitivity {
            metric: self.metric,
            effects: standings.iter().map(|runner| self.effect(runner)).collect(),
            stepped_in: hindered(false),
            stuck: hindered(true),
        })
    }
}
