//! Whether an edit changes which ready-made policy, or which route, is best.

use super::Tune;
use crate::findings::{Choice, Measured, Offer, Player, Setting, Shift};
use crate::play::{Entrant, Lab, Playable, Runner, Stopping, contenders, edited, playable};
use crate::search::BEST;
use engine::estimate::Estimate;
use engine::scenario::Scenario;
use rayon::prelude::*;
use std::ops::ControlFlow;

/// After a short heat, so many rivals are ranked on this part of the games that confirm an edit.
const FINALISTS: usize = 3;
const PARTS_OF_GAMES: u64 = 10;
const RANKING_DICE: u64 = 100;

/// The ways of making one choice, each by name, as the unedited rules played that way.
struct Rivals {
    choice: Choice,
    side: usize,
    all: Vec<(String, Scenario)>,
}

struct Rival {
    place: usize,
    game: Playable,
}

impl Entrant for Rival {
    fn game(&self, _version: usize) -> Option<Playable> {
        Some(self.game.clone())
    }
}

impl Tune {
    /// An offer that changes a player's own numbers has no rivals to speak of.
    pub(super) fn find_shifts<'o>(&self, lab: &Lab, offers: impl Iterator<Item = &'o mut Offer>) {
        let scenario = &self.built.scenario;
        let is_of_rules = |offer: &&mut Offer| {
            let mut keys = offer.edit.iter().map(|(param, _)| &param.key);
            offer.reached && keys.all(|key| scenario.side_of(key).is_none())
        };
        let offers: Vec<_> = offers.filter(is_of_rules).collect();
        if offers.is_empty() {
            return;
        }
        lab.watch.expect(
            "Ranking the ways of playing",
            self.ranking() * (1 + offers.len() as u64),
        );
        let rivals = self.rivals();
        let leaders: Vec<_> = rivals.iter().map(|it| self.leader(lab, it, &[])).collect();
        for offer in offers {
            let settings = offer.settings();
            let shift = |(rivals, &leader): (&Rivals, &Option<usize>)| {
                self.shift(lab, rivals, leader?, &settings)
            };
            let shifts = rivals.iter().zip(&leaders).filter_map(shift).collect();
            offer.shifts = (!lab.watch.stopped() && !rivals.is_empty()).then_some(shifts);
        }
    }

    /// About the games that rank every rival once.
    pub(super) fn ranking(&self) -> u64 {
        self.games
    }

    /// What the best player would play for, given the first target.
    pub(super) fn ranked_by(&self) -> usize {
        match Player::new(Some(BEST), self.aims[0].target.metric, &self.built) {
            Player::Best(metric) => metric,
            _ => unreachable!("the best player was asked for"),
        }
    }

    fn rivals(&self) -> Vec<Rivals> {
        let scenario = &self.built.scenario;
        let policies = (0..scenario.sides().len()).map(|side| Rivals {
            choice: Choice::Policy { side },
            side,
            all: (contenders(scenario, side).into_iter().flatten())
                .map(|(name, built)| (name, built.scenario))
                .collect(),
        });
        let routes = Rivals {
            choice: Choice::Route,
            side: 0,
            all: (self.built.game.routes().into_iter())
                .map(|(name, route)| (name, edited(scenario, &route.set)))
                .collect(),
        };
        let all = policies.chain([routes]);
        all.filter(|rivals| rivals.all.len() > 1).collect()
    }

    /// 1 if the rivals' side wants more of the metric that ranks them, and -1 if less.
    fn direction(&self, rivals: &Rivals) -> f64 {
        self.built.game.layout().metrics[self.ranked_by()].direction(rivals.side)
    }

    /// The place of the rival that does best under the `settings`.
    fn leader(&self, lab: &Lab, rivals: &Rivals, settings: &[Setting]) -> Option<usize> {
        let rival = |(place, (_, scenario)): (usize, &(String, Scenario))| {
            let game = playable(&edited(scenario, settings))?;
            Some(Rival { place, game })
        };
        let field = rivals
            .all
            .par_iter()
            .enumerate()
            .filter_map(rival)
            .collect();
        let games = self.games.div_ceil(PARTS_OF_GAMES);
        let heats = [
            lab.searching(RANKING_DICE)
                .heat(usize::MAX, games.div_ceil(6)),
            lab.searching(RANKING_DICE + 1).heat(FINALISTS, games),
        ];
        let worth = |it: &Runner<Rival>| {
            self.direction(rivals) * it.result().metrics[self.ranked_by()].mean
        };
        // One who is clearly behind another, or ahead of all, needs no more games.
        let is_settled = |all: &[Measured], arm: usize| {
            let worth = |it: &Measured| it.metrics[self.ranked_by()].times(self.direction(rivals));
            let own = worth(&all[arm]);
            let mut others = (0..all.len())
                .filter(|&other| other != arm)
                .map(|it| worth(&all[it]));
            others.clone().any(|other| other.low > own.high)
                || others.all(|other| other.high < own.low)
        };
        let lab = lab.steadied().stopping(Stopping {
            fewest: games / 24,
            is_settled: &is_settled,
        });
        let standings = lab.race(self.built.game.layout(), None, field, &heats, |runners| {
            runners.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
            ControlFlow::Continue(())
        });
        Some(standings.first()?.entrant.place)
    }

    /// The lead has changed hands only if fresh dice put the `old` leader clearly ahead before the edit, and clearly behind after it.
    fn shift(&self, lab: &Lab, rivals: &Rivals, old: usize, settings: &[Setting]) -> Option<Shift> {
        let new = self
            .leader(lab, rivals, settings)
            .filter(|&new| new != old)?;
        let (from, old_leader) = &rivals.all[old];
        let (to, new_leader) = &rivals.all[new];
        let lead = |settings: &[Setting]| -> Option<Estimate> {
            let pair = [old_leader, new_leader];
            let game = |rival: &&Scenario| playable(&edited(rival, settings));
            let is_settled = |all: &[Measured], arm: usize| {
                arm == 0 || all[arm].difference(self.ranked_by()).excludes_zero()
            };
            let lab = lab.confirming().stopping(Stopping {
                fewest: self.games / 16,
                is_settled: &is_settled,
            });
            let played = lab.play(self.built.game.layout(), &pair, game, 0..self.games);
            let [Some(_), Some(new)] = &played[..] else {
                return None;
            };
            Some(
                new.difference(self.ranked_by())
                    .times(self.direction(rivals)),
            )
        };
        let after = lead(settings).filter(|lead| lead.low > 0.0)?;
        lead(&[]).filter(|lead| lead.high < 0.0)?;
        Some(Shift {
            choice: rivals.choice,
            from: from.clone(),
            to: to.clone(),
            lead: after,
        })
    }
}
