//! The strongest written plans for two sides, by the double oracle: each side's stock of plans grows
//! by a best reply to the other's best mix of its own.

mod payoffs;
mod spread;

pub(crate) use payoffs::part_of_range;

use super::{BEST, best_reply};
use crate::play::Lab;
use engine::scenario::{Policy, Scenario};
use payoffs::{PayoffMatrix, Shares};

/// A reply that gains no more than this part of the score's range is no threat.
pub(crate) const SETTLED: f64 = 0.02;
/// Early replies are easy to find. Each level's searches are twice as long as the one's before.
const LEVELS: u32 = 3;
/// The whole effort would pay for so many searches of the last level.
const LONGEST_SEARCHES: u64 = 32;
/// So many replies in a row that are no threat end a level. Long searches miss less, so the last needs fewer.
const QUIET_REPLIES: u32 = 4;
const QUIET_REPLIES_AT_LAST: u32 = 2;
/// A cell of the matrix that bears on the best mixes gets one in so many of a search's games.
const CELLS_A_SEARCH: u64 = 40;
const FEWEST_GAMES_IN_A_CELL: u64 = 400;
/// How many of a side's plans a search starts from.
const STARTS: usize = 6;
/// How many are handed on as its stock.
const STOCK: usize = 32;

pub(crate) struct Equilibrium {
    pub(crate) mixes: [Policy; 2],
    /// The plans of each mix, and the next best: a start for rules that differ a little.
    pub(crate) stocks: [Vec<Policy>; 2],
}

/// Each side's best mix for the game's score, in about `effort` games at most. An empty stock stands
/// for the side's present and built-in policies. `None` if the game refuses all of a side's.
pub(crate) fn equilibrium(
    lab: &Lab,
    scenario: &Scenario,
    stocks: [Vec<Policy>; 2],
    effort: u64,
) -> Option<Equilibrium> {
    let mut oracle = DoubleOracle::new(*lab, scenario, stocks, effort)?;
    oracle.grow();
    Some(Equilibrium {
        mixes: [0, 1].map(|side| oracle.mix(side)),
        stocks: [0, 1].map(|side| oracle.best_plans(side, STOCK)),
    })
}

pub(crate) struct DoubleOracle<'o> {
    lab: Lab<'o>,
    scenario: &'o Scenario,
    matrix: PayoffMatrix,
    /// The best for the matrix as it stands.
    shares: Shares,
    effort: u64,
    /// The games that the job had played before this began.
    spent_before: u64,
    level: u32,
    pub(crate) searches: u64,
}

impl<'o> DoubleOracle<'o> {
    pub(crate) fn new(
        lab: Lab<'o>,
        scenario: &'o Scenario,
        stocks: [Vec<Policy>; 2],
        effort: u64,
    ) -> Option<Self> {
        let mut matrix = PayoffMatrix::new(scenario);
        for (side, mut stock) in stocks.into_iter().enumerate() {
            if stock.is_empty() {
                stock.push(scenario.policy(side).clone());
                stock.extend(scenario.built_in_policies(side).ok()?);
            }
            let plans = stock.iter().flat_map(Policy::plans);
            let accepted = plans.filter_map(|plan| matrix.add(side, plan)).count();
            if accepted == 0 {
                return None;
            }
        }
        let mut oracle = Self {
            lab,
            scenario,
            matrix,
            shares: Shares::default(),
            effort,
            spent_before: lab.spent(),
            level: 0,
            searches: 0,
        };
        oracle.solve();
        Some(oracle)
    }

    /// The games of a search at the present level.
    fn search_games(&self) -> u64 {
        let levels_to_come = LEVELS - 1 - self.level;
        self.effort / LONGEST_SEARCHES / 2_u64.pow(levels_to_come)
    }

    fn solve(&mut self) {
        let games = (self.search_games() / CELLS_A_SEARCH).max(FEWEST_GAMES_IN_A_CELL);
        // The replies take their dice from 1 on, so the matrix shares none with them.
        let dice = self.lab.searching(0);
        self.shares = self.matrix.solve(&dice, games);
    }

    fn spent(&self) -> u64 {
        self.lab.spent() - self.spent_before
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.spent() >= self.effort || self.lab.watch.stopped()
    }

    /// The sides reply by turns, until neither gains at the last level or the effort is spent.
    pub(crate) fn grow(&mut self) {
        let mut side = 0;
        let mut quiet_replies = 0;
        while !self.is_spent() {
            let reply = self.reply(side, self.search_games());
            let gain = self.add(side, &reply);
            quiet_replies = if gain > SETTLED { 0 } else { quiet_replies + 1 };

            let is_last_level = self.level + 1 == LEVELS;
            if is_last_level {
                if quiet_replies == QUIET_REPLIES_AT_LAST {
                    return;
                }
            } else if quiet_replies == QUIET_REPLIES || self.has_spent_the_levels_share() {
                self.level += 1;
                quiet_replies = 0;
                self.solve();
            }
            side = 1 - side;
        }
    }

    /// The levels have equal shares of the effort, so that short searches cannot use it all up.
    fn has_spent_the_levels_share(&self) -> bool {
        let levels_begun = u64::from(self.level + 1);
        self.spent() / levels_begun > self.effort / u64::from(LEVELS)
    }

    /// The side's best reply to the other's mix, from a search of so many `games` on dice of its own.
    pub(crate) fn reply(&mut self, side: usize, games: u64) -> Policy {
        self.searches += 1;
        let dice = self.lab.searching(self.searches);
        let enemy = 1 - side;
        let against = self.scenario.with_policy(enemy, &self.mix(enemy));
        let starts = self.best_plans(side, STARTS);
        let reply = best_reply(&dice, &against, side, &starts, games);
        match self.matrix.tidied(side, &reply) {
            Some(tidied) => tidied.scenario.policy(side).clone(),
            None => reply,
        }
    }

    /// Puts `plan` in the side's stock, and gives what it gains against the mix that it answers.
    pub(crate) fn add(&mut self, side: usize, plan: &Policy) -> f64 {
        if self.lab.watch.stopped() {
            return 0.0;
        }
        let Some(place) = self.matrix.add(side, plan) else {
            return 0.0;
        };
        let before = self.shares.clone();
        self.solve();
        let enemy_shares = &before[1 - side];
        let old_worth = self.matrix.worth_of_mix(side, &before[side], enemy_shares);
        self.matrix.worth(side, place, enemy_shares).mean - old_worth
    }

    /// The places of the side's plans: those of its mix by their shares, then the rest by their worth.
    fn ranked(&self, side: usize) -> Vec<usize> {
        let shares = &self.shares[side];
        let worth = |plan: usize| self.matrix.worth(side, plan, &self.shares[1 - side]).mean;
        let mut places = Vec::from_iter(0..shares.len());
        places.sort_by(|&a, &b| {
            shares[b]
                .total_cmp(&shares[a])
                .then(worth(b).total_cmp(&worth(a)))
        });
        places
    }

    fn best_plans(&self, side: usize, most: usize) -> Vec<Policy> {
        let best = self.ranked(side).into_iter().take(most);
        best.map(|place| self.matrix.plan(side, place).clone())
            .collect()
    }

    /// The plans of the side's mix, the commonest first, each with its percentage.
    pub(crate) fn plans(&self, side: usize) -> Vec<(Policy, f64)> {
        let mut plans = Vec::new();
        for place in self.ranked(side) {
            let percent = (100.0 * self.shares[side][place]).round();
            if percent > 0.0 {
                let mut plan = self.matrix.plan(side, place).clone();
                plan.name = format!("plan_{}", plans.len() + 1);
                plan.description.clear();
                plans.push((plan, percent));
            }
        }
        plans
    }

    /// A plain policy if it has but one plan.
    pub(crate) fn mix(&self, side: usize) -> Policy {
        match &self.plans(side)[..] {
            [(only, _)] => only.clone(),
            plans => Policy::mix(&self.scenario.sides()[side], BEST, plans.to_vec()),
        }
    }
}
