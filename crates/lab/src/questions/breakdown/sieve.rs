//! Filtering and grouping, a block of games at a time. Polars sorts out which rows go where, and the sums
//! are integers, so neither the blocks nor the threads can change a result.

use super::filter::Filter;
use super::signs::{Counts, Search};
use crate::bands::Bands;
use crate::findings::{Column, Group};
use engine::estimate::{Estimate, Moments};
use engine::game::{Game, NOTHING};
use polars::prelude::{
    BooleanChunked, DataFrame, GroupsIndicator, IdxCa, IdxSize, Int64Chunked, IntoColumn,
    PolarsResult,
};
use std::collections::BTreeMap;
use std::ops::Range;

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

pub(super) struct Sieve<'s> {
    pub(super) columns: &'s [Column],
    pub(super) filter: &'s Filter,
    /// One or two columns to group by.
    pub(super) keys: Vec<(usize, Bands)>,
    pub(super) measured: Vec<usize>,
    pub(super) search: Option<Search>,
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) games: u64,
    pub(super) undecided: u64,
    pub(super) signs: Counts,
    heaps: BTreeMap<[i32; 2], Heap>,
}

#[derive(Default)]
struct Heap {
    games: u64,
    /// One for each column.
    moments: Vec<Moments>,
    /// Its first games, with their numbers.
    first: Vec<(u64, Vec<i64>)>,
}

impl Tally {
    pub(super) fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.undecided += other.undecided;
        self.signs.merge(&other.signs);
        for (key, theirs) in other.heaps {
            let ours = self.heaps.entry(key).or_default();
            ours.games += theirs.games;
            ours.moments
                .resize(theirs.moments.len(), Moments::default());
            ours.moments
                .iter_mut()
                .zip(&theirs.moments)
                .for_each(|(ours, theirs)| ours.merge(theirs));
            ours.first.extend(theirs.first);
            ours.first.sort_unstable();
            ours.first.truncate(CANDIDATES);
        }
    }
}

/// The places of the rows that are `kept`, in a list for each of the different `keys`.
fn grouped(keys: Vec<i64>, kept: BooleanChunked) -> PolarsResult<Vec<Vec<IdxSize>>> {
    let places = IdxCa::from_vec("place".into(), (0..keys.len() as IdxSize).collect());
    let columns = vec![
        places.into_column(),
        Int64Chunked::from_vec("key".into(), keys).into_column(),
    ];
    let games = DataFrame::new_infer_height(columns)?.filter_seq(&kept)?;
    if games.height() == 0 {
        return Ok(Vec::new());
    }
    let places = games.column("place")?.idx()?.rechunk();
    let places = places.cont_slice()?;
    let groups = games.group_by_with_series(vec![games.column("key")?.clone()], false, false)?;
    let members = |group| match group {
        GroupsIndicator::Idx((_, rows)) => rows.iter().map(|&row| places[row as usize]).collect(),
        GroupsIndicator::Slice([first, count]) => {
            places[first as usize..][..count as usize].to_vec()
        }
    };
    Ok(groups.get_groups().iter().map(members).collect())
}

impl Sieve<'_> {
    #[inline]
    fn key(&self, row: &[i64]) -> [i32; 2] {
        [0, 1].map(|nth| {
            self.keys
                .get(nth)
                .map_or(0, |&(column, bands)| bands.of(row[column]))
        })
    }

    /// The games of a tally must come to it in order.
    pub(super) fn add(&self, tally: &mut Tally, Block { numbers, rows }: &Block) {
        let width = self.columns.len();
        let verdicts: Vec<_> = rows
            .chunks(width)
            .map(|row| self.filter.judge(row))
            .collect();
        tally.games += numbers.len() as u64;
        tally.undecided += verdicts.iter().filter(|verdict| verdict.is_none()).count() as u64;
        if let Some(search) = &self.search {
            for ((row, &number), verdict) in rows.chunks(width).zip(numbers).zip(&verdicts) {
                search.count(&mut tally.signs, number, row, *verdict == Some(true));
            }
        }
        // Polars groups by one number several times as fast as by two.
        let packed = |[one, other]: [i32; 2]| (i64::from(one) << 32) + i64::from(other);
        let keys = rows
            .chunks(width)
            .map(|row| packed(self.key(row)))
            .collect();
        let kept = BooleanChunked::from_bitmap(
            "".into(),
            verdicts.iter().map(|it| *it == Some(true)).collect(),
        );
        for places in grouped(keys, kept).expect("the columns are whole numbers, and of one length")
        {
            let row = |place: IdxSize| &rows[place as usize * width..][..width];
            let heap = tally.heaps.entry(self.key(row(places[0]))).or_default();
            heap.games += places.len() as u64;
            heap.moments.resize(width, Moments::default());
            for row in places.iter().map(|&place| row(place)) {
                self.measured
                    .iter()
                    .filter(|&&at| row[at] != NOTHING)
                    .for_each(|&at| heap.moments[at].add(row[at]));
            }
            let first = places.iter().take(CANDIDATES - heap.first.len());
            heap.first
                .extend(first.map(|&place| (numbers[place as usize], row(place).to_vec())));
        }
    }

    /// A typical game is near its group's average in each of the `telling` columns.
    pub(super) fn groups(&self, tally: &Tally, telling: &[usize]) -> Vec<Group> {
        let kept = tally.heaps.values().map(|heap| heap.games).sum();
        let group = |(
            key,
            Heap {
                games,
                moments,
                first,
            },
        ): (&[i32; 2], &Heap)| {
            let oddness = |row: &[i64]| -> f64 {
                let off = |&at: &usize| match row[at] {
                    NOTHING => moments[at].count as f64 / *games as f64,
                    value => {
                        (value as f64 - moments[at].mean()).powi(2)
                            / moments[at].variance().max(1e-9)
                    }
                };
                telling.iter().map(off).sum()
            };
            let typical = first
                .iter()
                .min_by(|a, b| oddness(&a.1).total_cmp(&oddness(&b.1)));
            let mean = |(column, moments): (&Column, &Moments)| {
                (moments.count > 0).then(|| column.estimate(moments))
            };
            Group {
                bands: self
                    .keys
                    .iter()
                    .zip(key)
                    .map(|(&(at, bands), &band)| bands.band(&self.columns[at], band))
                    .collect(),
                games: *games,
                share: Estimate::wilson(*games, kept),
                means: self.columns.iter().zip(moments).map(mean).collect(),
                typical: typical.map_or(1, |(number, _)| *number),
            }
        };
        tally.heaps.iter().map(group).collect()
    }
}
