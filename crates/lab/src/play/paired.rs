//! The arms of a comparison on common dice, each set against the first game by game.

use super::difference::Difference;
use super::luck::{LuckSums, Steadied};
use super::{Intervals, Lab, no_totals};
use crate::findings::Measured;
use engine::estimate::{ENOUGH_GAMES, Estimate, Moments};
use engine::game::{Game, Layout, Luck, Metric, Rival, Totals};
use std::ops::Range;
use std::sync::atomic::AtomicU64;

/// One arm.
pub(super) struct Paired {
    totals: Totals,
    /// For each of its metrics that the first arm also has: this arm less that one, game by game.
    differences: Vec<Option<Difference>>,
    luck: Option<LuckSums>,
}

/// What one thread keeps while it plays the arms of a comparison.
struct Worker {
    arms: Vec<Paired>,
    /// Each arm's, for the chunk in hand.
    rows: Vec<Vec<i64>>,
}

impl Lab<'_> {
    /// Plays every arm on the same dice, and compares each with the first.
    pub(crate) fn paired(
        &self,
        arms: &[&dyn Game],
        games: Range<u64>,
        counted: bool,
    ) -> Vec<(Measured, Totals)> {
        let all = self.tallies(arms, games.clone(), counted);
        let needs_second_look =
            self.intervals == Intervals::Checking && games.end < games.start + ENOUGH_GAMES;
        // Nothing could stop a second look, or show its progress.
        let can_look = !self.is_very_slow() && !self.watch.stopped();
        let second_look = (needs_second_look && can_look).then(|| {
            // These give no figure, and are no part of the games that were asked for.
            let unwatched = Lab {
                watch: &(),
                played: &AtomicU64::new(0),
                ..*self
            };
            unwatched.tallies(arms, games.start..games.start + ENOUGH_GAMES, false)
        });
        let measured = |(arm, paired): (usize, Paired)| {
            let longest_look = second_look.as_ref().map_or(&paired, |look| &look[arm]);
            let unchanged = longest_look.unchanged();
            (
                paired.measured(&arms[arm].layout().metrics, &unchanged, self.intervals),
                paired.totals,
            )
        };
        all.into_iter().enumerate().map(measured).collect()
    }

    pub(super) fn tallies(
        &self,
        arms: &[&dyn Game],
        games: Range<u64>,
        counted: bool,
    ) -> Vec<Paired> {
        let first = arms[0].layout();
        let unplayed = |game: &&dyn Game| {
            let metrics = &game.layout().metrics;
            let difference = |ours| Difference::between(ours, &first.metrics);
            Paired {
                totals: no_totals(*game, counted),
                differences: metrics.iter().map(difference).collect(),
                luck: (self.intervals == Intervals::Steadied).then(|| LuckSums::new(metrics.len())),
            }
        };
        let new = || Worker {
            arms: arms.iter().map(unplayed).collect(),
            rows: vec![Vec::new(); arms.len()],
        };
        let add = |worker: &mut Worker, chunk: Range<u64>| {
            for (rows, game) in worker.rows.iter_mut().zip(arms) {
                rows.resize(
                    (chunk.end - chunk.start) as usize * game.layout().width(),
                    0,
                );
            }
            if counted || self.intervals == Intervals::Steadied {
                worker.play_each(arms, self.seed, chunk.start);
            } else {
                worker.play_together(arms, self.seed, chunk.start);
            }
            for ((arm, rows), game) in worker.arms.iter_mut().zip(&worker.rows).zip(arms) {
                arm.add(rows, game.layout().width(), &worker.rows[0], first.width());
            }
        };
        let mut all = new().arms;
        for worker in self.share_out(games, arms.len() as u64, new, add) {
            for (ours, theirs) in all.iter_mut().zip(&worker.arms) {
                ours.merge(theirs);
            }
        }
        all
    }
}

impl Worker {
    /// For arms that keep counts, or note their luck.
    fn play_each(&mut self, games: &[&dyn Game], seed: u64, first: u64) {
        for ((game, arm), rows) in games.iter().zip(&mut self.arms).zip(&mut self.rows) {
            let Some(sums) = &mut arm.luck else {
                let counts = Some(&mut arm.totals.counts[..]).filter(|it| !it.is_empty());
                game.play(seed, first, rows, counts);
                continue;
            };
            let width = game.layout().width();
            let mut luck = vec![Luck::default(); rows.len() / width];
            game.play_noting_luck(seed, first, rows, &mut luck);
            for (row, luck) in rows.chunks(width).zip(&luck) {
                sums.add(row, luck);
            }
        }
    }

    fn play_together(&mut self, games: &[&dyn Game], seed: u64, first: u64) {
        let (own, others) = self.rows.split_at_mut(1);
        let rivals = games[1..].iter().zip(others);
        let mut rivals = Vec::from_iter(rivals.map(|(&game, rows)| Rival { game, rows }));
        games[0].play_with_rivals(seed, first, &mut own[0], &mut rivals);
    }
}

impl Paired {
    /// Some games, with the first arm's rows for the same.
    fn add(&mut self, rows: &[i64], width: usize, first_rows: &[i64], first_width: usize) {
        self.totals.add(rows, width);
        for (column, difference) in self.differences.iter_mut().enumerate() {
            if let Some(difference) = difference {
                for (row, first_row) in rows.chunks(width).zip(first_rows.chunks(first_width)) {
                    difference.add(row[column], first_row);
                }
            }
        }
    }

    /// For each metric, whether the arm can be taken to leave it just as it is. A few games may agree on one
    /// metric by luck, so they must agree on all.
    fn unchanged(&self) -> Vec<bool> {
        let is_telling = self.totals.games >= ENOUGH_GAMES
            || self
                .differences
                .iter()
                .flatten()
                .all(Difference::is_none_seen);
        self.differences
            .iter()
            .map(|by| is_telling && by.as_ref().is_some_and(Difference::is_none_seen))
            .collect()
    }

    /// With no second look.
    pub(super) fn as_seen(&self, layout: &Layout, intervals: Intervals) -> Measured {
        self.measured(&layout.metrics, &self.unchanged(), intervals)
    }

    fn measured(&self, metrics: &[Metric], unchanged: &[bool], intervals: Intervals) -> Measured {
        let difference = |(by, &is_unchanged): (&Option<Difference>, &bool)| {
            let by = by.as_ref()?;
            Some(match intervals.only_steer() {
                _ if is_unchanged => Estimate::exact(0.0),
                true => by.student(),
                false => by.estimate(),
            })
        };
        let moments = &self.totals.moments;
        let average = |(metric, moments)| average(metric, moments, intervals);
        let mut averages = Vec::from_iter(metrics.iter().zip(moments).map(average));
        let steadied = self.luck.as_ref().and_then(|luck| luck.steadied(moments));
        let steadied = steadied.into_iter().flatten().zip(metrics);
        for (average, (steadied, metric)) in averages.iter_mut().zip(steadied) {
            *average = without_luck(*average, steadied, metric);
        }
        Measured {
            games: self.totals.games,
            metrics: averages,
            differences: self
                .differences
                .iter()
                .zip(unchanged)
                .map(difference)
                .collect(),
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.totals.merge(&other.totals);
        for (ours, theirs) in self
            .differences
            .iter_mut()
            .flatten()
            .zip(other.differences.iter().flatten())
        {
            ours.merge(theirs);
        }
        if let Some((ours, theirs)) = self.luck.as_mut().zip(other.luck.as_ref()) {
            ours.merge(theirs);
        }
    }
}

fn average(metric: &Metric, moments: &Moments, intervals: Intervals) -> Estimate {
    if !intervals.only_steer() || metric.is_yes_or_no() || moments.count < 2 {
        return metric.estimate(moments);
    }
    let least = *metric.range.start() as f64;
    let most = *metric.range.end() as f64;
    let average = moments.student().within(least, most);
    average.over(metric.denominator)
}

fn without_luck(plain: Estimate, steadied: Steadied, metric: &Metric) -> Estimate {
    let least = *metric.range.start() as f64;
    let most = *metric.range.end() as f64;
    let mean = steadied.mean.clamp(least, most) / metric.denominator as f64;
    let reach = plain.half_width() * steadied.variance_left.sqrt();
    Estimate {
        mean,
        low: mean - reach,
        high: mean + reach,
    }
}
