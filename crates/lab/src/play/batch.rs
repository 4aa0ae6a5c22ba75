//! Playing many games on every core. Tallies are integers, so the way that the games fall among
//! the threads cannot change a result, and memory does not grow with their number.

use super::Lab;
use engine::game::{Game, Totals};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

/// Games that a thread takes at a time: few enough to stop at once, and to stay in cache.
const CHUNK: u64 = 256;
/// However many arms play each game, a full chunk has so many games.
const SMALLEST_FULL_CHUNK: u64 = 16;
/// The chunks dwindle to this at the end.
const SMALLEST_CHUNK: u64 = 4;

/// For each result: how many games gave it, and the number of the first that did.
type Results = BTreeMap<i64, (u64, u64)>;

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
        let full_chunk = (CHUNK / weight.max(1)).max(SMALLEST_FULL_CHUNK);
        let full_chunk = (full_chunk / self.slowness).max(1);
        let smallest_chunk = SMALLEST_CHUNK.min(full_chunk);
        let most_chunks = games
            .end
            .saturating_sub(games.start)
            .div_ceil(smallest_chunk);
        let workers = (rayon::current_num_threads() as u64)
            .min(most_chunks)
            .max(1);
        // The last chunks are smaller, so that the threads finish together.
        let end_of_chunk = |first: u64| {
            let left = games.end.checked_sub(first).filter(|&left| left > 0)?;
            let share = left / (2 * workers - 1);
            let size = share.clamp(smallest_chunk, full_chunk).min(left);
            Some(first + size)
        };
        let work = |_| {
            let mut tally = new();
            while !self.watch.stopped() || next.load(Ordering::Relaxed) == games.start {
                let Ok(first) =
                    next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, end_of_chunk)
                else {
                    break;
                };
                let end = end_of_chunk(first).unwrap_or(first);
                add(&mut tally, first..end);
                let progress = (end - first) * weight;
                self.played.fetch_add(progress, Ordering::Relaxed);
                self.watch.played(progress);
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
            let (all_games, earliest) = results.entry(result).or_insert((0, first));
            *all_games += games;
            *earliest = u64::min(*earliest, first);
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

/// The totals of no games. Unless `counted`, they keep none of the counts that curves and firings need.
pub(crate) fn no_totals(game: &dyn Game, counted: bool) -> Totals {
    let mut totals = Totals::new(game.layout());
    if !counted {
        totals.counts = Vec::new();
    }
    totals
}
