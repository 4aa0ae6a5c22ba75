//! Every plan of one side against every plan of the other. A cell gets more games only while it matters.

use super::spread::spread;
use crate::play::zero_sum::{Mixes, solve};
use crate::play::{Lab, Playable, playable};
use engine::estimate::Moments;
use engine::game::Metric;
use engine::moves::Move;
use engine::params::Value;
use engine::scenario::{Policy, Scenario};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Every cell gets at least this part of the games of one that matters.
const GLANCE: u64 = 16;
/// A plan this many standard errors short of the best may yet belong in the mix.
const DOUBT: f64 = 2.5;
/// A mix does without its rarest plan if that costs less than this.
const SPARE: f64 = 0.003;
/// A stock of so many plans is a sign that there are more to find, so its mix is spread.
const RICH: usize = 12;

pub(super) struct Table {
    scenario: Scenario,
    pub(super) plans: [Vec<Policy>; 2],
    /// What each plan says, by which a second copy is known.
    said: [Vec<BTreeMap<String, Value>>; 2],
    /// By the first side's plan, then the second's.
    cells: Vec<Vec<Cell>>,
}

struct Cell {
    game: Playable,
    scores: Moments,
}

/// How much of all that the score can be is `one` of it.
pub(crate) fn part_of_range(score: &Metric, one: f64) -> f64 {
    one * score.denominator as f64 / (score.range.end() - score.range.start()) as f64
}

impl Cell {
    /// The score for `side`, as a part of its range, and the variance of that.
    fn worth(&self, side: usize) -> (f64, f64) {
        let score = &self.game.layout().metrics[self.game.layout().score];
        let unit = part_of_range(score, score.direction(side) / score.denominator as f64);
        (
            unit * self.scores.mean(),
            unit * unit * self.scores.variance() / self.scores.count.max(1) as f64,
        )
    }
}

impl Table {
    pub(super) fn new(scenario: &Scenario) -> Self {
        let scenario = scenario.clone().with_spare_knobs();
        Self {
            scenario,
            plans: Default::default(),
            said: Default::default(),
            cells: Vec::new(),
        }
    }

    /// The plan without the orders that have no effect, which its file would be warned of, and what it then says.
    pub(super) fn tidied(
        &self,
        side: usize,
        plan: &Policy,
    ) -> Option<(Policy, BTreeMap<String, Value>)> {
        let enemy = self.plans[1 - side]
            .first()
            .unwrap_or(self.scenario.policy(1 - side).plans()[0]);
        let (mut plan, mut dropped) = (plan.clone(), Vec::new());
        // Dropping one order can leave another, or a knob, with no effect.
        loop {
            let built = self
                .scenario
                .with_policy(side, &plan)
                .with_policy(1 - side, enemy)
                .build()
                .ok()?;
            let (said, known) = (built.choices(side), dropped.len());
            for param in built
                .params
                .iter()
                .filter(|param| param.unheeded || param.idle)
            {
                if self.scenario.side_of(&param.key) == Some(side) && !dropped.contains(&param.key)
                {
                    dropped.push(param.key.clone());
                }
            }
            plan = plan.changed(&Move {
                drop: dropped.clone(),
                set: Vec::new(),
            });
            if dropped.len() == known {
                return Some((plan, said));
            }
        }
    }

    /// The plan's place among the side's, or `None` if the game refuses it.
    pub(super) fn add(&mut self, side: usize, plan: &Policy) -> Option<usize> {
        let (plan, said) = self.tidied(side, plan)?;
        let with = self.scenario.with_policy(side, &plan);
        if let Some(known) = self.said[side].iter().position(|other| *other == said) {
            return Some(known);
        }
        let cell = |enemy| {
            Some(Cell {
                game: playable(&with.with_policy(1 - side, enemy))?,
                scores: Moments::default(),
            })
        };
        let cells: Vec<Cell> = self.plans[1 - side]
            .par_iter()
            .map(cell)
            .collect::<Option<_>>()?;
        match side {
            0 => self.cells.push(cells),
            _ => self
                .cells
                .iter_mut()
                .zip(cells)
                .for_each(|(row, cell)| row.push(cell)),
        }
        self.plans[side].push(plan);
        self.said[side].push(said);
        Some(self.plans[side].len() - 1)
    }

    fn cell(&self, side: usize, own: usize, enemy: usize) -> &Cell {
        if side == 0 {
            &self.cells[own][enemy]
        } else {
            &self.cells[enemy][own]
        }
    }

    /// What one plan is worth to its side against the `enemy`'s shares, and the standard error of that.
    pub(super) fn worth(&self, side: usize, own: usize, enemy: &[f64]) -> (f64, f64) {
        let (mean, variance) =
            enemy
                .iter()
                .enumerate()
                .fold((0.0, 0.0), |(sum, spread), (other, share)| {
                    let (mean, variance) = self.cell(side, own, other).worth(side);
                    (sum + share * mean, spread + share * share * variance)
                });
        (mean, f64::sqrt(variance))
    }

    /// A row for each of the side's `plans`: what it is worth against each of the enemy's.
    fn payoffs(&self, side: usize, plans: &[usize]) -> Vec<Vec<f64>> {
        let enemies = 0..self.plans[1 - side].len();
        let row = |&own: &usize| {
            enemies
                .clone()
                .map(|enemy| self.cell(side, own, enemy).worth(side).0)
                .collect()
        };
        plans.iter().map(row).collect()
    }

    /// The best shares for `side` among its plans that are `allowed`, and what they make sure of.
    fn safest(&self, side: usize, allowed: &[usize]) -> (Vec<f64>, f64) {
        let Mixes { rows, columns } = solve(&self.payoffs(side, allowed));
        let mut shares = vec![0.0; self.plans[side].len()];
        allowed
            .iter()
            .zip(rows)
            .for_each(|(&own, share)| shares[own] = share);
        let sure = allowed
            .iter()
            .map(|&own| shares[own] * self.worth(side, own, &columns).0)
            .sum();
        (shares, sure)
    }

    /// The side's best shares in whole per cents, of no more plans than earn their place.
    fn shares(&self, side: usize) -> Vec<f64> {
        let all = Vec::from_iter(0..self.plans[side].len());
        let (mut shares, best) = self.safest(side, &all);
        loop {
            let mut used: Vec<usize> = (0..shares.len())
                .filter(|&plan| shares[plan] > 0.0)
                .collect();
            used.sort_by(|&a, &b| shares[a].total_cmp(&shares[b]));
            match (used.len() > 1).then(|| self.safest(side, &used[1..])) {
                Some((fewer, sure)) if sure > best - SPARE || used.len() > Policy::MOST_PLANS => {
                    shares = fewer
                }
                _ => break,
            }
        }
        // Rounding the running total keeps the sum at 100.
        let up_to = |end: usize| (100.0 * shares[..end].iter().sum::<f64>()).round();
        let mut percents = (0..shares.len())
            .map(|plan| up_to(plan + 1) - up_to(plan))
            .collect();
        if shares.len() >= RICH {
            percents = spread(&self.payoffs(side, &all), percents);
        }
        percents.iter().map(|percent| percent / 100.0).collect()
    }

    /// Each side's best shares, once every cell that bears on them has had so many `games`.
    pub(super) fn solve(&mut self, lab: &Lab, games: u64) -> [Vec<f64>; 2] {
        self.play(lab, |_, _, _| games.div_ceil(GLANCE));
        loop {
            let shares = [0, 1].map(|side| self.shares(side));
            let hopeful = [0, 1].map(|side| {
                let worths: Vec<_> = (0..shares[side].len())
                    .map(|own| self.worth(side, own, &shares[1 - side]))
                    .collect();
                let value: f64 = worths
                    .iter()
                    .zip(&shares[side])
                    .map(|((mean, _), share)| mean * share)
                    .sum();
                let hopes = |((mean, error), share): (&(f64, f64), &f64)| {
                    *share > 0.0 || mean + DOUBT * error > value
                };
                worths
                    .iter()
                    .zip(&shares[side])
                    .map(hopes)
                    .collect::<Vec<_>>()
            });
            let wanted = |row: usize, column: usize, so_far: u64| {
                // A hopeful plan's games are shared among the enemy's mix, twice over.
                let weight = f64::max(
                    f64::from(hopeful[0][row]) * shares[1][column],
                    f64::from(hopeful[1][column]) * shares[0][row],
                );
                ((games as f64 * (2.0 * weight).min(1.0)) as u64).min(2 * so_far)
            };
            if lab.watch.stopped() || !self.play(lab, wanted) {
                return shares;
            }
        }
    }

    /// Brings each cell up to the games `wanted` of its row, its column and its games so far. False if none needed any.
    fn play(&mut self, lab: &Lab, wanted: impl Fn(usize, usize, u64) -> u64) -> bool {
        let mut short = Vec::new();
        for (row, cells) in self.cells.iter_mut().enumerate() {
            let games = |(column, cell): (usize, &mut Cell)| {
                cell.scores.count..wanted(row, column, cell.scores.count)
            };
            let games: Vec<_> = cells.iter_mut().enumerate().map(games).collect();
            short.extend(
                cells
                    .iter_mut()
                    .zip(games)
                    .filter(|(_, games)| !games.is_empty()),
            );
        }
        short.par_iter_mut().for_each(|(cell, games)| {
            cell.scores.merge(
                &lab.totals(&*cell.game, games.clone(), false).moments[cell.game.layout().score],
            );
        });
        !short.is_empty()
    }
}
