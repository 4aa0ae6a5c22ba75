//! Playing many games on every core. Tallies are integers, so the way that the games fall among
//! the threads cannot change a result, and memory does not grow with their number.

use super::difference::Difference;
use super::{Intervals, Lab};
use crate::findings::Measured;
use engine::estimate::{ENOUGH_GAMES, Estimate, Moments};
use engine::game::{Game, Metric, Totals};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

/// Games that a thread takes at a time: few enough to stop at once, and to stay in cache.
const CHUNK: u64 = 256;
const FEWEST: u64 = 4;

type Results = BTreeMap<i64, (u64, u64)>;

/// One arm of a comparison on common dice.
struct Paired {
    totals: Totals,
    /// For each of its metrics that the first arm also has: this arm less that one, game by game.
    differences: Vec<Option<Difference>>,
}

impl Lab<'_> {
    /// Hands out `games` in order, so that after a stop the finished games are the first so many.
    /// The first chunk is always played, so that there is something to report.
    /// Gives one tally for each thread that took part. Each game is `weight` games of progress.
    pub(crate) fn share_out<T: Send>(
        &self,
        games: Range<u64>,
        weight: u64,
        new: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, Range<u64>) + Sync,
    ) -> Vec<T> {
        let next = AtomicU64::new(games.start);
        let most = (CHUNK / weight.max(1)).max(16);
        let chunks = games.end.saturating_sub(games.start).div_ceil(FEWEST);
        let workers = (rayon::current_num_threads() as u64).min(chunks).max(1);
        // The last chunks are smaller, so that the threads finish together.
        let after = |first: u64| {
            let left = games.end.checked_sub(first).filter(|&left| left > 0)?;
            Some(first + (left / (2 * workers - 1)).clamp(FEWEST, most).min(left))
        };
        let work = |_| {
            let mut tally = new();
            while !self.watch.stopped() || next.load(Ordering::Relaxed) == games.start {
                let Ok(first) = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, after)
                else {
                    break;
                };
                let end = after(first).unwrap_or(first);
                add(&mut tally, first..end);
                self.played
                    .fetch_add((end - first) * weight, Ordering::Relaxed);
                self.watch.played((end - first) * weight);
            }
            tally
        };
        (0..workers).into_par_iter().map(work).collect()
    }

    /// Plays `games`; with `counted`, keeps the counts that curves and firings need.
    pub(crate) fn totals(&self, game: &dyn Game, games: Range<u64>, counted: bool) -> Totals {
        let new = || (no_totals(game, counted), Vec::new());
        let add = |(totals, rows): &mut (Totals, Vec<i64>), chunk| {
            self.play_into(game, chunk, totals, rows)
        };
        let mut all = no_totals(game, counted);
        self.share_out(games, 1, new, add)
            .iter()
            .for_each(|(totals, _)| all.merge(totals));
        all
    }

    /// For each result that `of` gives a row: how many games gave it, and the first that did.
    pub(crate) fn results(
        &self,
        game: &dyn Game,
        games: u64,
        of: impl Fn(&[i64]) -> i64 + Sync,
    ) -> Results {
        let note = |results: &mut Results, result, (games, first)| {
            let seen = results.entry(result).or_insert((0, first));
            *seen = (seen.0 + games, seen.1.min(first));
        };
        let add = |(results, rows): &mut (Results, Vec<i64>), chunk: Range<u64>| {
            self.play_into(game, chunk.clone(), &mut no_totals(game, false), rows);
            rows.chunks(game.layout().width())
                .zip(chunk)
                .for_each(|(row, at)| note(results, of(row), (1, at)));
        };
        let mut all = Results::new();
        for (results, _) in self.share_out(0..games, 1, Default::default, add) {
            results
                .into_iter()
                .for_each(|(result, seen)| note(&mut all, result, seen));
        }
        all
    }

    /// These `columns` of the first `games`, laid end to end.
    pub(crate) fn rows(&self, game: &dyn Game, games: u64, columns: &[usize]) -> Vec<i64> {
        let add = |(chunks, rows): &mut (BTreeMap<u64, Vec<i64>>, Vec<i64>), chunk: Range<u64>| {
            self.play_into(game, chunk.clone(), &mut no_totals(game, false), rows);
            let cells = rows
                .chunks(game.layout().width())
                .flat_map(|row| columns.iter().map(|&at| row[at]));
            chunks.insert(chunk.start, cells.collect());
        };
        let played = self.share_out(0..games, 1, Default::default, add);
        BTreeMap::from_iter(played.into_iter().flat_map(|(chunks, _)| chunks))
            .into_values()
            .flatten()
            .collect()
    }

    /// Plays every arm on the same dice, and compares each with the first.
    pub(crate) fn paired(
        &self,
        arms: &[&dyn Game],
        games: Range<u64>,
        counted: bool,
    ) -> Vec<(Measured, Totals)> {
        let all = self.tallies(arms, games.clone(), counted);
        let needs_more =
            self.intervals == Intervals::Checking && games.end < games.start + ENOUGH_GAMES;
        let more = (needs_more && !self.watch.stopped()).then(|| {
            // These give no figure, and are no part of the games that were asked for.
            let unwatched = Lab {
                watch: &(),
                played: &AtomicU64::new(0),
                ..*self
            };
            unwatched.tallies(arms, games.start..games.start + ENOUGH_GAMES, false)
        });
        let measured = |(arm, paired): (usize, Paired)| {
            let unchanged = more.as_ref().map_or(&paired, |more| &more[arm]).unchanged();
            (
                paired.measured(&arms[arm].layout().metrics, &unchanged, self.intervals),
                paired.totals,
            )
        };
        all.into_iter().enumerate().map(measured).collect()
    }

    fn tallies(&self, arms: &[&dyn Game], games: Range<u64>, counted: bool) -> Vec<Paired> {
        let first = arms[0].layout();
        let unplayed = |game: &&dyn Game| Paired {
            totals: no_totals(*game, counted),
            differences: game
                .layout()
                .metrics
                .iter()
                .map(|ours| Difference::between(ours, &first.metrics))
                .collect(),
        };
        let new = || {
            (
                arms.iter().map(unplayed).collect::<Vec<_>>(),
                Vec::new(),
                Vec::new(),
            )
        };
        let add = |(tallies, base, rows): &mut (Vec<Paired>, Vec<i64>, Vec<i64>),
                   chunk: Range<u64>| {
            for (number, (game, tally)) in arms.iter().zip(tallies).enumerate() {
                self.play_into(*game, chunk.clone(), &mut tally.totals, rows);
                if number == 0 {
                    base.clone_from(rows);
                }
                for (column, difference) in tally.differences.iter_mut().enumerate() {
                    let Some(difference) = difference else {
                        continue;
                    };
                    for (row, base) in rows
                        .chunks(game.layout().width())
                        .zip(base.chunks(first.width()))
                    {
                        difference.add(row[column], base);
                    }
                }
            }
        };
        let mut all = new().0;
        for (tallies, ..) in self.share_out(games, arms.len() as u64, new, add) {
            all.iter_mut()
                .zip(&tallies)
                .for_each(|(ours, theirs)| ours.merge(theirs));
        }
        all
    }

    /// Plays `chunk` into `rows`, and adds it to `totals`.
    pub(crate) fn play_into(
        &self,
        game: &dyn Game,
        chunk: Range<u64>,
        totals: &mut Totals,
        rows: &mut Vec<i64>,
    ) {
        let width = game.layout().width();
        rows.resize((chunk.end - chunk.start) as usize * width, 0);
        let counts = Some(&mut totals.counts[..]).filter(|counts| !counts.is_empty());
        game.play(self.seed, chunk.start, rows, counts);
        totals.add(rows, width);
    }
}

impl Paired {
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

    fn measured(&self, metrics: &[Metric], unchanged: &[bool], intervals: Intervals) -> Measured {
        let difference = |(by, &is_unchanged): (&Option<Difference>, &bool)| {
            let by = by.as_ref()?;
            Some(match intervals {
                _ if is_unchanged => Estimate::exact(0.0),
                Intervals::Steering => by.student(),
                Intervals::Printing | Intervals::Checking => by.estimate(),
            })
        };
        let mean = |(metric, moments): (&Metric, &Moments)| match intervals {
            Intervals::Steering if !metric.is_yes_or_no() && moments.count > 1 => {
                let least = *metric.range.start() as f64;
                let most = *metric.range.end() as f64;
                moments
                    .student()
                    .within(least, most)
                    .over(metric.denominator)
            }
            _ => metric.estimate(moments),
        };
        Measured {
            games: self.totals.games,
            metrics: metrics.iter().zip(&self.totals.moments).map(mean).collect(),
            differences: self
                .differences
                .iter()
                .zip(unchanged)
                .map(difference)
                .collect(),
        }
    }

    fn merge(&mut self, other: &Self) {
        self.totals.merge(&other.totals);
        for (ours, theirs) in self
            .differences
            .iter_mut()
            .flatten()
            .zip(other.differences.iter().flatten())
        {
            ours.merge(theirs);
        }
    }
}

pub(crate) fn no_totals(game: &dyn Game, counted: bool) -> Totals {
    let mut totals = Totals::new(game.layout());
    if !counted {
        totals.counts = Vec::new();
    }
    totals
}
