//! The few things that best tell losses from wins: for each column its best single cut, and of those the
//! strongest that do not say the same thing twice.

use super::filter::Filter;
use crate::bands::{Bands, EMPTY};
use crate::findings::{Band, Column, Sign, Signs};
use engine::estimate::Estimate;
use engine::game::Game;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const MOST_SIGNS: usize = 4;
/// About how many cuts of a column are tried.
const CUTS: usize = 40;
/// Correlations: the least with losing that is worth telling, and the most with a sign already told.
const WORTH_TELLING: f64 = 0.1;
const TOO_ALIKE: f64 = 0.6;

/// Games by whether they have one thing, and then by whether they have another.
#[derive(Clone, Copy, Default)]
struct Fourfold([[u64; 2]; 2]);

impl Fourfold {
    fn add(&mut self, one: bool, other: bool, games: u64) {
        self.0[usize::from(one)][usize::from(other)] += games;
    }

    fn correlation(self) -> f64 {
        let [[a, b], [c, d]] = self.0.map(|row| row.map(|games| games as f64));
        (a * d - b * c) / ((a + b) * (c + d) * (a + c) * (b + d)).sqrt().max(1.0)
    }
}

/// The fresh games, and those of them lost; and each sign against losing.
#[derive(Default)]
pub(super) struct Counts {
    games: u64,
    lost: u64,
    signs: [Fourfold; MOST_SIGNS],
}

impl Counts {
    pub(super) fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.lost += other.lost;
        for (ours, theirs) in self.signs.iter_mut().zip(&other.signs) {
            ours.0
                .as_flattened_mut()
                .iter_mut()
                .zip(theirs.0.as_flattened())
                .for_each(|(ours, theirs)| *ours += theirs);
        }
    }
}

/// A column lies in one of these bands.
struct Cut {
    column: usize,
    bands: Bands,
    within: RangeInclusive<i32>,
}

impl Cut {
    #[inline]
    fn holds(&self, row: &[i64]) -> bool {
        self.within.contains(&self.bands.of(row[self.column]))
    }

    /// With its correlation with losing.
    fn best(column: usize, bands: Bands, games: &[(&[i64], bool)]) -> Option<(f64, Self)> {
        let mut counts = BTreeMap::<_, u64>::new();
        games.iter().for_each(|&(row, lost)| {
            *counts.entry((bands.of(row[column]), lost)).or_default() += 1
        });
        let edges = counts
            .keys()
            .map(|&(band, _)| band)
            .filter(|&band| band != EMPTY);
        let cuts = edges.flat_map(|edge| [i32::MIN..=edge.saturating_sub(1), edge..=EMPTY - 1]);
        let judged = |within: RangeInclusive<i32>| {
            let mut table = Fourfold::default();
            counts
                .iter()
                .for_each(|(&(band, lost), &games)| table.add(within.contains(&band), lost, games));
            (
                table.correlation(),
                Self {
                    column,
                    bands,
                    within,
                },
            )
        };
        // Of equals the last is taken, and these two are the plainest to say.
        cuts.chain([EMPTY..=EMPTY, i32::MIN..=EMPTY - 1])
            .map(judged)
            .max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn band(&self, column: &Column) -> Band {
        let &first = self.within.start();
        let &last = self.within.end();
        if first == EMPTY {
            return Band::Empty;
        }
        let from = (first > i32::MIN).then(|| self.bands.start(column, first));
        Band::Between {
            from,
            below: (last < EMPTY - 1).then(|| self.bands.start(column, last + 1)),
        }
    }
}

pub(super) struct SignSearch {
    /// The column that says who won, unless the games that meet the condition are set against the rest.
    won: Option<usize>,
    cuts: Vec<Cut>,
    searched: u64,
    /// The last game that the search saw, of those that will be counted.
    seen: u64,
}

impl SignSearch {
    pub(super) fn new(
        game: &dyn Game,
        columns: &[Column],
        filter: &Filter,
        sample: &[&[i64]],
        seen: u64,
    ) -> Self {
        let kept: Vec<_> = sample
            .iter()
            .map(|row| filter.judge(row) == Some(true))
            .collect();
        let is_seen = |result| {
            sample
                .iter()
                .zip(&kept)
                .any(|(row, &kept)| kept && row[game.layout().victory()] == result)
        };
        let won =
            (filter.text.is_none() || (is_seen(0) && is_seen(1))).then(|| game.layout().victory());
        let mut search = Self {
            won,
            cuts: Vec::new(),
            searched: sample.len() as u64,
            seen,
        };
        let games: Vec<_> = sample
            .iter()
            .zip(kept)
            .filter_map(|(&row, kept)| Some((row, search.is_lost(row, kept)?)))
            .collect();
        let layout = game.layout();
        let may_tell = |&at: &usize| {
            let is_verdict = layout.verdict.contains(&columns[at].name)
                || [game.layout().victory(), layout.score].contains(&at);
            // The rolls only measure how much happened, and no player could act on them.
            let is_rolls = layout.rolls == Some(at);
            !is_verdict && !is_rolls && (won.is_some() || !filter.uses(at))
        };
        let best = |at| {
            Cut::best(
                at,
                Bands::new(&columns[at], games.iter().map(|(row, _)| row[at]), CUTS),
                &games,
            )
        };
        let mut ranked: Vec<_> = (0..columns.len())
            .filter(may_tell)
            .filter_map(best)
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, cut) in ranked
            .into_iter()
            .filter(|(strength, _)| *strength >= WORTH_TELLING)
        {
            let is_alike = |other: &Cut| {
                let mut table = Fourfold::default();
                games
                    .iter()
                    .for_each(|(row, _)| table.add(cut.holds(row), other.holds(row), 1));
                table.correlation() > TOO_ALIKE
            };
            if search.cuts.len() < MOST_SIGNS && !search.cuts.iter().any(is_alike) {
                search.cuts.push(cut);
            }
        }
        search
    }

    /// `None` for a game that is on neither side of the comparison.
    #[inline]
    fn is_lost(&self, row: &[i64], kept: bool) -> Option<bool> {
        self.won
            .map_or(Some(kept), |won| kept.then_some(row[won] == 0))
    }

    #[inline]
    pub(super) fn count(&self, counts: &mut Counts, number: u64, row: &[i64], kept: bool) {
        if let Some(lost) = self.is_lost(row, kept).filter(|_| number > self.seen) {
            counts.games += 1;
            counts.lost += u64::from(lost);
            self.cuts
                .iter()
                .zip(&mut counts.signs)
                .for_each(|(cut, table)| table.add(cut.holds(row), lost, 1));
        }
    }

    pub(super) fn found(&self, columns: &[Column], counts: &Counts) -> Signs {
        let sign = |(cut, &Fourfold([[neither, lost], [has, both]])): (&Cut, &Fourfold)| Sign {
            column: cut.column,
            band: cut.band(&columns[cut.column]),
            lost_with: Estimate::wilson(both, both + has),
            lost_without: Estimate::wilson(lost, lost + neither),
            among_lost: Estimate::wilson(both, both + lost),
            among_rest: Estimate::wilson(has, has + neither),
        };
        let holds = |sign: &Sign| sign.lost_with.low > sign.lost_without.high;
        let held: Vec<_> = self
            .cuts
            .iter()
            .zip(&counts.signs)
            .map(sign)
            .filter(holds)
            .collect();
        Signs {
            of_condition: self.won.is_none(),
            searched: self.searched,
            fresh: counts.games,
            lost: Estimate::wilson(counts.lost, counts.games),
            dropped: self.cuts.len() - held.len(),
            held,
        }
    }
}
