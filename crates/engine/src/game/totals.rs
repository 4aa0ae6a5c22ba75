//! What a number of games add up to.

use super::Layout;
use crate::estimate::{Estimate, Moments};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals {
    pub games: u64,
    /// One for each metric.
    pub moments: Vec<Moments>,
    pub counts: Vec<u64>,
}

impl Totals {
    pub fn new(layout: &Layout) -> Self {
        let moments = vec![Moments::default(); layout.metrics.len()];
        Self {
            games: 0,
            moments,
            counts: vec![0; layout.counters],
        }
    }

    pub fn add(&mut self, rows: &[i64], width: usize) {
        self.games += (rows.len() / width) as u64;
        // Eight squares of a metric fit 64 bits, which are much quicker to add than 128.
        let eights = rows.chunks_exact(8 * width);
        let metrics = self.moments.len();
        for row in eights.remainder().chunks(width) {
            self.moments
                .iter_mut()
                .zip(row)
                .for_each(|(moments, &value)| moments.add(value));
        }
        for eight in eights {
            let rows: [_; 8] = std::array::from_fn(|row| &eight[row * width..][..metrics]);
            for (column, moments) in self.moments.iter_mut().enumerate() {
                moments.count += 8;
                moments.sum += i128::from(rows.iter().map(|row| row[column]).sum::<i64>());
                moments.squares +=
                    i128::from(rows.iter().map(|row| row[column].pow(2)).sum::<i64>());
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.moments
            .iter_mut()
            .zip(&other.moments)
            .for_each(|(ours, theirs)| ours.merge(theirs));
        self.counts
            .iter_mut()
            .zip(&other.counts)
            .for_each(|(ours, theirs)| *ours += theirs);
    }

    pub fn estimates(&self, layout: &Layout) -> Vec<Estimate> {
        layout
            .metrics
            .iter()
            .zip(&self.moments)
            .map(|(metric, moments)| metric.estimate(moments))
            .collect()
    }
}

/// The mean of a histogram whose cell `i` counts the games that gave `i`, with the band that
/// holds the middle 80% of games. A rare disaster can put the mean outside the band.
pub fn spread(histogram: &[u64]) -> Estimate {
    let mut moments = Moments::default();
    histogram
        .iter()
        .zip(0..)
        .for_each(|(&games, value)| moments.add_many(value, games));
    let decile = |tenths: u64| {
        let mut below = 0;
        let reached = |&games: &u64| {
            below += games;
            below * 10 >= moments.count * tenths
        };
        histogram.iter().position(reached).unwrap_or(0) as f64
    };
    Estimate {
        mean: moments.mean(),
        low: decile(1),
        high: decile(9),
    }
}
