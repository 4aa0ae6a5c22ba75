//! Best play for two sides, by the double oracle: each side's stock of plans grows by a best reply
//! to the other's best mix of its own.

mod spread;
mod table;

pub(crate) use table::part_of_range;

use super::best_reply;
use crate::play::Lab;
use engine::scenario::{Policy, Scenario};
use table::Table;

/// A reply that gains no more than this part of the score's range is no threat.
pub(crate) const SETTLED: f64 = 0.02;
/// Early replies are easy to find. Each level's searches are twice as long as the one's before.
const LEVELS: u32 = 3;
/// The whole effort would pay for so many searches of the last level.
const LONGEST_SEARCHES: u64 = 32;
/// A cell that matters gets this part of a search's games, and never under the least.
const CELL: (u64, u64) = (40, 400);
/// How many of a side's plans a search starts from, and how many are handed on as its stock.
const STARTS: usize = 6;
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
    let mut oracle = Oracle::new(*lab, scenario, stocks, effort)?;
    oracle.grow();
    let (mixes, stocks) = (
        [0, 1].map(|side| oracle.mix(side)),
        [0, 1].map(|side| oracle.best(side, STOCK)),
    );
    Some(Equilibrium { mixes, stocks })
}

pub(crate) struct Oracle<'o> {
    lab: Lab<'o>,
    scenario: &'o Scenario,
    table: Table,
    /// The best for the table as it stands.
    shares: [Vec<f64>; 2],
    effort: u64,
    /// The count of the job's games at which the effort is spent.
    end: u64,
    level: u32,
    pub(crate) searches: u64,
}

impl<'o> Oracle<'o> {
    pub(crate) fn new(
        lab: Lab<'o>,
        scenario: &'o Scenario,
        stocks: [Vec<Policy>; 2],
        effort: u64,
    ) -> Option<Self> {
        let mut table = Table::new(scenario);
        for (side, mut stock) in stocks.into_iter().enumerate() {
            if stock.is_empty() {
                stock.push(scenario.policy(side).clone());
                stock.extend(scenario.built_in_policies(side).ok()?);
            }
            stock
                .iter()
                .flat_map(Policy::plans)
                .filter_map(|plan| table.add(side, plan))
                .last()?;
        }
        let (shares, end) = (Default::default(), lab.spent().saturating_add(effort));
        let mut oracle = Self {
            lab,
            scenario,
            table,
            shares,
            effort,
            end,
            level: 0,
            searches: 0,
        };
        oracle.solve();
        Some(oracle)
    }

    /// The games of a search at the present level.
    fn search_games(&self) -> u64 {
        (self.effort / LONGEST_SEARCHES) >> (LEVELS - 1 - self.level)
    }

    fn solve(&mut self) {
        let games = (self.search_games() / CELL.0).max(CELL.1);
        self.shares = self.table.solve(&self.lab.searching(0), games);
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.lab.spent() >= self.end || self.lab.watch.stopped()
    }

    /// The sides reply by turns, until neither gains at the last level or the effort is spent.
    pub(crate) fn grow(&mut self) {
        let (mut side, mut quiet) = (0, 0);
        while !self.is_spent() {
            let reply = self.reply(side, self.search_games());
            quiet = if self.add(side, &reply) > SETTLED {
                0
            } else {
                quiet + 1
            };
            // Short searches often miss, and must not use up the effort.
            let used = self.effort - self.end.saturating_sub(self.lab.spent());
            let is_done =
                quiet == 4 || used / u64::from(self.level + 1) > self.effort / u64::from(LEVELS);
            if self.level + 1 < LEVELS && is_done {
                (self.level, quiet) = (self.level + 1, 0);
                self.solve();
            } else if self.level + 1 == LEVELS && quiet == 2 {
                break;
            }
            side = 1 - side;
        }
    }

    /// The side's best reply to the other's mix, from a search of so many `games` on dice of its own.
    pub(crate) fn reply(&mut self, side: usize, games: u64) -> Policy {
        self.searches += 1;
        let against = self
            .scenario
            .with_policy(1 - side, &self.mix(1 - side))
            .with_spare_knobs();
        let reply = best_reply(
            &self.lab.searching(self.searches),
            &against,
            side,
            &self.best(side, STARTS),
            games,
        );
        self.table
            .tidied(side, &reply)
            .map_or(reply, |(tidied, _)| tidied)
    }

    /// Puts `plan` in the side's stock, and gives what it gains against the mix that it answers.
    pub(crate) fn add(&mut self, side: usize, plan: &Policy) -> f64 {
        let added = (!self.lab.watch.stopped()).then(|| self.table.add(side, plan));
        let Some(place) = added.flatten() else {
            return 0.0;
        };
        let before = self.shares.clone();
        self.solve();
        let worth = |own| self.table.worth(side, own, &before[1 - side]).0;
        let value = before[side]
            .iter()
            .enumerate()
            .map(|(own, share)| share * worth(own))
            .sum::<f64>();
        worth(place) - value
    }

    /// The side's plans, with their places: those of its mix by their shares, then the rest by their worth.
    fn ranked(&self, side: usize) -> Vec<usize> {
        let rank = |own: usize| {
            (
                self.shares[side][own],
                self.table.worth(side, own, &self.shares[1 - side]).0,
            )
        };
        let mut order: Vec<usize> = (0..self.shares[side].len()).collect();
        order.sort_by(|&a, &b| {
            rank(b)
                .0
                .total_cmp(&rank(a).0)
                .then(rank(b).1.total_cmp(&rank(a).1))
        });
        order
    }

    fn best(&self, side: usize, most: usize) -> Vec<Policy> {
        self.ranked(side)
            .into_iter()
            .take(most)
            .map(|own| self.table.plans[side][own].clone())
            .collect()
    }

    /// The plans of the side's mix, the commonest first, each with its percentage.
    pub(crate) fn plans(&self, side: usize) -> Vec<(Policy, f64)> {
        let plan = |(own, number): (usize, usize)| {
            let mut plan = self.table.plans[side][own].clone();
            (plan.name, plan.description) = (format!("plan_{number}"), String::new());
            (plan, (100.0 * self.shares[side][own]).round())
        };
        self.ranked(side)
            .into_iter()
            .zip(1..)
            .map(plan)
            .filter(|(_, share)| *share > 0.0)
            .collect()
    }

    /// A plain policy if it has but one plan.
    pub(crate) fn mix(&self, side: usize) -> Policy {
        match &self.plans(side)[..] {
            [(only, _)] => only.clone(),
            plans => Policy::mix(self.scenario.sides()[side], "best", plans.to_vec()),
        }
    }
}
