//! The payoff matrix: every plan of one side against every plan of the other. A cell gets more games
//! only while it bears on the best mixes.

use super::spread::spread;
use crate::play::zero_sum::solve;
use crate::play::{Lab, Playable};
use engine::estimate::Moments;
use engine::game::Metric;
use engine::moves::Move;
use engine::params::{Param, Value};
use engine::scenario::{Built, Policy, Scenario};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Every cell gets at least one in so many of the games of a cell that matters.
const FIRST_LOOK: u64 = 16;
/// A plan this many standard errors short of the best may yet belong in the mix.
const DOUBT: f64 = 2.5;
/// A mix does without its rarest plan if that costs less than this part of the score's range.
const NOT_WORTH_A_PLAN: f64 = 0.003;
/// A stock of so many plans is a sign that there are more to find, so its mix is spread.
const RICH_STOCK: usize = 12;

/// For each side, the share of games in which each of its plans is drawn.
pub(super) type Shares = [Vec<f64>; 2];

pub(super) struct PayoffMatrix {
    scenario: Scenario,
    /// The first side's plans are the rows, and the second's the columns.
    stocks: [Vec<StockedPlan>; 2],
    cells: Vec<Vec<Cell>>,
}

struct StockedPlan {
    policy: Policy,
    /// What it says, by which a second copy is known.
    choices: BTreeMap<String, Value>,
    /// A game that holds it, compiled.
    game: Playable,
}

struct Cell {
    game: Playable,
    scores: Moments,
}

/// A score for one side, as a part of the score's range.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    pub(super) mean: f64,
    /// Of that mean.
    variance: f64,
}

/// A side's shares that do best against the enemy's best answer, and what they are then worth.
struct Maximin {
    shares: Vec<f64>,
    worth: f64,
}

/// `points` of the `score`, as a part of all that it can be.
pub(crate) fn part_of_range(score: &Metric, points: f64) -> f64 {
    points * score.denominator as f64 / (score.range.end() - score.range.start()) as f64
}

impl Cell {
    fn worth(&self, side: usize) -> Worth {
        let layout = self.game.layout();
        let score = &layout.metrics[layout.score];
        let unit = part_of_range(score, score.direction(side) / score.denominator as f64);
        Worth {
            mean: unit * self.scores.mean(),
            variance: unit * unit * self.scores.variance() / self.scores.count.max(1) as f64,
        }
    }

    fn play_up_to(&mut self, lab: &Lab, games: u64) {
        let unplayed = self.scores.count..games;
        let counted = false;
        let totals = lab.totals(&*self.game, unplayed, counted);
        self.scores.merge(&totals.moments[self.game.layout().score]);
    }
}

impl PayoffMatrix {
    pub(super) fn new(scenario: &Scenario) -> Self {
        Self {
            scenario: scenario.clone().with_spare_knobs(),
            stocks: Default::default(),
            cells: Vec::new(),
        }
    }

    pub(super) fn plan(&self, side: usize, place: usize) -> &Policy {
        &self.stocks[side][place].policy
    }

    /// The scenario with `plan`, less the orders that have no effect, since a saved file would draw warnings for them.
    pub(super) fn tidied(&self, side: usize, plan: &Policy) -> Option<Built> {
        let enemy = match self.stocks[1 - side].first() {
            Some(first) => &first.policy,
            None => self.scenario.policy(1 - side).plans()[0],
        };
        let scenario = self.scenario.with_policy(1 - side, enemy);
        let mut tidying = Move::default();
        // Dropping one order can leave another, or a knob, with no effect.
        loop {
            let built = scenario
                .with_policy(side, &plan.changed(&tidying))
                .build()
                .ok()?;
            let dropped_before = tidying.drop.len();
            let has_no_effect = |param: &&Param| param.unheeded || param.idle;
            for param in built.params.iter().filter(has_no_effect) {
                if scenario.side_of(&param.key) == Some(side) && !tidying.drop.contains(&param.key)
                {
                    tidying.drop.push(param.key.clone());
                }
            }
            if tidying.drop.len() == dropped_before {
                return Some(built);
            }
        }
    }

    /// The plan's place among the side's, or `None` if the game refuses it.
    pub(super) fn add(&mut self, side: usize, plan: &Policy) -> Option<usize> {
        let built = self.tidied(side, plan)?;
        let choices = built.choices(side);
        if let Some(known) = self.stocks[side]
            .iter()
            .position(|other| other.choices == choices)
        {
            return Some(known);
        }
        let enemy = 1 - side;
        let cells = self.stocks[enemy].iter().map(|theirs| Cell {
            game: built.game.with_plan(enemy, &theirs.game.plan(enemy)),
            scores: Moments::default(),
        });
        if side == 0 {
            self.cells.push(cells.collect());
        } else {
            for (row, cell) in self.cells.iter_mut().zip(cells) {
                row.push(cell);
            }
        }
        let policy = built.scenario.policy(side).clone();
        self.stocks[side].push(StockedPlan {
            policy,
            choices,
            game: built.game,
        });
        Some(self.stocks[side].len() - 1)
    }

    fn cell(&self, side: usize, own: usize, enemy: usize) -> &Cell {
        if side == 0 {
            &self.cells[own][enemy]
        } else {
            &self.cells[enemy][own]
        }
    }

    /// What one plan is worth to its side against the enemy's mix.
    pub(super) fn worth(&self, side: usize, own: usize, enemy_shares: &[f64]) -> Worth {
        let mut total = Worth::default();
        for (enemy, share) in enemy_shares.iter().enumerate() {
            let worth = self.cell(side, own, enemy).worth(side);
            total.mean += share * worth.mean;
            total.variance += share * share * worth.variance;
        }
        total
    }

    /// What the side's mix is worth against the enemy's.
    pub(super) fn worth_of_mix(
        &self,
        side: usize,
        own_shares: &[f64],
        enemy_shares: &[f64],
    ) -> f64 {
        let part = |(own, share): (usize, &f64)| share * self.worth(side, own, enemy_shares).mean;
        own_shares.iter().enumerate().map(part).sum()
    }

    /// A row for each of the side's `plans`: what it is worth against each of the enemy's.
    fn payoffs(&self, side: usize, plans: &[usize]) -> Vec<Vec<f64>> {
        let row = |&own: &usize| {
            let enemies = 0..self.stocks[1 - side].len();
            enemies
                .map(|enemy| self.cell(side, own, enemy).worth(side).mean)
                .collect()
        };
        plans.iter().map(row).collect()
    }

    fn maximin(&self, side: usize, allowed_plans: &[usize]) -> Maximin {
        let solution = solve(&self.payoffs(side, allowed_plans));
        let mut shares = vec![0.0; self.stocks[side].len()];
        for (&plan, share) in allowed_plans.iter().zip(solution.rows) {
            shares[plan] = share;
        }
        let worth = self.worth_of_mix(side, &shares, &solution.columns);
        Maximin { shares, worth }
    }

    /// The side's best shares in whole per cents, of no more plans than earn their place.
    fn best_shares(&self, side: usize) -> Vec<f64> {
        let all_plans = Vec::from_iter(0..self.stocks[side].len());
        let best = self.maximin(side, &all_plans);
        let mut shares = best.shares;
        loop {
            let mut rarest_first = all_plans.clone();
            rarest_first.retain(|&plan| shares[plan] > 0.0);
            rarest_first.sort_by(|&a, &b| shares[a].total_cmp(&shares[b]));
            if rarest_first.len() <= 1 {
                break;
            }
            let without_rarest = self.maximin(side, &rarest_first[1..]);
            let earns_its_place = without_rarest.worth <= best.worth - NOT_WORTH_A_PLAN;
            if earns_its_place && rarest_first.len() <= Policy::MOST_PLANS {
                break;
            }
            shares = without_rarest.shares;
        }

        let mut percents = whole_percents(&shares);
        if all_plans.len() >= RICH_STOCK {
            percents = spread(&self.payoffs(side, &all_plans), percents);
        }
        percents.iter().map(|percent| percent / 100.0).collect()
    }

    /// For each of the side's plans, whether it is in the mix or luck may have kept it out.
    fn contenders(&self, side: usize, shares: &Shares) -> Vec<bool> {
        let enemy_shares = &shares[1 - side];
        let to_beat = self.worth_of_mix(side, &shares[side], enemy_shares);
        let contends = |(plan, &share): (usize, &f64)| {
            let worth = self.worth(side, plan, enemy_shares);
            share > 0.0 || worth.mean + DOUBT * worth.variance.sqrt() > to_beat
        };
        shares[side].iter().enumerate().map(contends).collect()
    }

    /// Each side's best shares, once every cell that bears on them has had about so many `games`.
    /// A cell's games at most double between solutions, so that a hopeless plan wastes few.
    pub(super) fn solve(&mut self, lab: &Lab, games: u64) -> Shares {
        self.top_up(lab, |_row, _column, _so_far| games.div_ceil(FIRST_LOOK));
        loop {
            let shares = [0, 1].map(|side| self.best_shares(side));
            let row_contends = self.contenders(0, &shares);
            let column_contends = self.contenders(1, &shares);
            let wanted = |row: usize, column: usize, so_far: u64| {
                let [row_shares, column_shares] = &shares;
                let for_row = f64::from(row_contends[row]) * column_shares[column];
                let for_column = f64::from(column_contends[column]) * row_shares[row];
                let weight = f64::max(for_row, for_column);
                // A contender gets twice the `games`, shared among the plans of the enemy's mix.
                let deserved = games as f64 * (2.0 * weight).min(1.0);
                (deserved as u64).min(2 * so_far)
            };
            if lab.watch.stopped() {
                return shares;
            }
            let cells_played = self.top_up(lab, wanted);
            if cells_played == 0 {
                return shares;
            }
        }
    }

    /// Brings each cell up to the games `wanted` of its row, its column and its games so far.
    /// Gives how many cells needed any.
    fn top_up(&mut self, lab: &Lab, wanted: impl Fn(usize, usize, u64) -> u64) -> usize {
        let mut short = Vec::new();
        for (row, cells) in self.cells.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                let games = wanted(row, column, cell.scores.count);
                if games > cell.scores.count {
                    short.push((cell, games));
                }
            }
        }
        short
            .par_iter_mut()
            .for_each(|(cell, games)| cell.play_up_to(lab, *games));
        short.len()
    }
}

/// Rounding the running total keeps the sum at 100.
fn whole_percents(shares: &[f64]) -> Vec<f64> {
    let up_to = |end: usize| (100.0 * shares[..end].iter().sum::<f64>()).round();
    (0..shares.len())
        .map(|plan| up_to(plan + 1) - up_to(plan))
        .collect()
}
