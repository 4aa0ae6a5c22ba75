//! Grouping and summing, a block of games at a time. Polars sums whole numbers of 128 bits, so no sum can
//! overflow, and neither the blocks nor the threads can change a result.

use super::filter::Filter;
use super::signs::{Counts, SignSearch};
use crate::bands::Bands;
use crate::findings::{Column, Group};
use engine::estimate::{Estimate, Moments};
use engine::game::{Game, NOTHING};
use polars::prelude::{
    ChunkAgg, ChunkApply, ChunkTake, DataFrame, IdxSize, Int64Chunked, Int128Chunked, IntoColumn,
    IntoGroupsType, PolarsResult,
};
use std::collections::BTreeMap;
use std::ops::Range;

/// How many games a thread gathers before it hands them to Polars.
pub(super) const BLOCK: usize = 1 << 14;
/// A group's typical game is the most typical of its first so many.
const CANDIDATES: usize = 64;

/// Rows laid end to end, and each game's number, counted from 1.
#[derive(Default)]
pub(super) struct Block {
    pub(super) numbers: Vec<u64>,
    pub(super) rows: Vec<i64>,
}

impl Block {
    pub(super) fn play(&mut self, game: &dyn Game, seed: u64, games: Range<u64>) {
        let filled = self.rows.len();
        self.numbers.extend(games.start + 1..=games.end);
        self.rows
            .resize(self.numbers.len() * game.layout().width(), 0);
        game.play(seed, games.start, &mut self.rows[filled..], None);
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.numbers.extend(other.numbers);
        self.rows.extend(other.rows);
    }

    pub(super) fn clear(&mut self) {
        self.numbers.clear();
        self.rows.clear();
    }
}

/// Which games are kept, what they are grouped by, and what is summed for each group.
pub(super) struct Grouping<'g> {
    pub(super) columns: &'g [Column],
    pub(super) filter: &'g Filter,
    /// There are one or two.
    pub(super) by: Vec<BandedColumn>,
    pub(super) measured: Vec<usize>,
    pub(super) search: Option<SignSearch>,
}

pub(super) struct BandedColumn {
    pub(super) column: usize,
    pub(super) bands: Bands,
}

/// A group's band in each of the columns that the games are grouped by.
type Key = [i32; 2];

#[derive(Default)]
pub(super) struct Tally {
    pub(super) games: u64,
    pub(super) undecided: u64,
    pub(super) signs: Counts,
    groups: BTreeMap<Key, Sums>,
}

#[derive(Default)]
struct Sums {
    games: u64,
    /// There is one for each column.
    moments: Vec<Moments>,
    /// These are the group's first games, in order.
    candidates: Vec<Candidate>,
}

struct Candidate {
    number: u64,
    row: Vec<i64>,
}

/// A game that meets the condition.
struct Kept<'b> {
    number: u64,
    row: &'b [i64],
}

impl Tally {
    pub(super) fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.undecided += other.undecided;
        self.signs.merge(&other.signs);
        for (key, sums) in other.groups {
            self.groups.entry(key).or_default().merge(sums);
        }
    }
}

impl Sums {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.moments.resize(other.moments.len(), Moments::default());
        for (ours, theirs) in self.moments.iter_mut().zip(&other.moments) {
            ours.merge(theirs);
        }
        self.candidates.extend(other.candidates);
        self.candidates.sort_by_key(|game| game.number);
        self.candidates.truncate(CANDIDATES);
    }

    /// The number of the candidate that is nearest to the group's average in the `telling` columns.
    fn typical(&self, telling: &[usize]) -> u64 {
        let oddness = |game: &Candidate| -> f64 {
            let distance = |&at: &usize| {
                let moments = &self.moments[at];
                match game.row[at] {
                    NOTHING => moments.count as f64 / self.games as f64,
                    value => (value as f64 - moments.mean()).powi(2) / moments.variance().max(1e-9),
                }
            };
            telling.iter().map(distance).sum()
        };
        let candidates = self.candidates.iter();
        let typical = candidates.min_by(|a, b| oddness(a).total_cmp(&oddness(b)));
        typical.map_or(1, |game| game.number)
    }
}

/// Empty cells are not counted.
pub(super) fn moments(values: &Int128Chunked) -> Moments {
    Moments {
        count: (values.len() - values.null_count()) as u64,
        sum: values.sum().unwrap_or(0),
        squares: values.apply_values(|it| it * it).sum().unwrap_or(0),
    }
}

impl Grouping<'_> {
    #[inline]
    fn key(&self, row: &[i64]) -> Key {
        let mut key = Key::default();
        for (band, by) in key.iter_mut().zip(&self.by) {
            *band = by.bands.of(row[by.column]);
        }
        key
    }

    pub(super) fn add(&self, tally: &mut Tally, block: &Block) {
        let mut kept = Vec::new();
        for (row, &number) in block.rows.chunks(self.columns.len()).zip(&block.numbers) {
            let verdict = self.filter.judge(row);
            tally.games += 1;
            match verdict {
                Some(true) => kept.push(Kept { number, row }),
                Some(false) => {}
                None => tally.undecided += 1,
            }
            if let Some(search) = &self.search {
                search.count(&mut tally.signs, number, row, verdict == Some(true));
            }
        }
        // A saved file may hand over far more than a block at once.
        for games in kept.chunks(2 * BLOCK) {
            self.sum(tally, games)
                .expect("the columns are whole numbers, and of one length");
        }
    }

    /// A frame of the `measured` columns, each named by its place in the row.
    fn frame(&self, games: &[Kept]) -> PolarsResult<DataFrame> {
        let column = |&at: &usize| {
            let cells = games.iter().map(|game| game.row[at]);
            let values = cells.clone().map(i128::from).collect();
            let may_be_empty = self.columns[at].may_be_empty();
            let filled = may_be_empty.then(|| cells.map(|cell| cell != NOTHING).collect());
            Int128Chunked::from_vec_validity(at.to_string().into(), values, filled).into_column()
        };
        DataFrame::new(games.len(), self.measured.iter().map(column).collect())
    }

    fn sum(&self, tally: &mut Tally, games: &[Kept]) -> PolarsResult<()> {
        // These calls name the columns' types, so they are compiled here, optimised. `DataFrame::group_by` is not.
        let frame = self.frame(games)?;
        let as_one_number = |[one, other]: Key| (i64::from(one) << 32) + i64::from(other);
        let keys = games.iter().map(|game| as_one_number(self.key(game.row)));
        let groups = Int64Chunked::from_vec("key".into(), keys.collect())
            .group_tuples(false, false)?
            .into_idx();

        for (first, members) in groups.iter() {
            let members: &[IdxSize] = members;
            let candidate = |&place: &IdxSize| {
                let Kept { number, row } = games[place as usize];
                let row = row.to_vec();
                Candidate { number, row }
            };
            let mut sums = Sums {
                games: members.len() as u64,
                moments: vec![Moments::default(); self.columns.len()],
                candidates: members.iter().take(CANDIDATES).map(candidate).collect(),
            };
            for (&at, column) in self.measured.iter().zip(frame.columns()) {
                let values = column.as_materialized_series().i128()?;
                sums.moments[at] = moments(&values.take(members)?);
            }
            let key = self.key(games[first as usize].row);
            tally.groups.entry(key).or_default().merge(sums);
        }
        Ok(())
    }

    /// A typical game is near its group's average in each of the `telling` columns.
    pub(super) fn groups(&self, tally: &Tally, telling: &[usize]) -> Vec<Group> {
        let kept = tally.groups.values().map(|sums| sums.games).sum();
        let band =
            |(by, &number): (&BandedColumn, &i32)| by.bands.band(&self.columns[by.column], number);
        let mean = |(column, moments): (&Column, &Moments)| {
            (moments.count > 0).then(|| column.estimate(moments))
        };
        let group = |(key, sums): (&Key, &Sums)| Group {
            bands: self.by.iter().zip(key).map(band).collect(),
            games: sums.games,
            share: Estimate::wilson(sums.games, kept),
            means: self.columns.iter().zip(&sums.moments).map(mean).collect(),
            typical: sums.typical(telling),
        };
        tally.groups.iter().map(group).collect()
    }
}
