//! What averages would be ordinary in a log like this one. Many such logs are drawn from simulated games, and
//! the same tail is cut from each column, as deep as leaves 19 logs in 20 whole: Westfall and Young's method,
//! which allows for the number of columns and for how they move together.

use crate::findings::Expected;
use crate::input::log::Log;
use engine::dice::{Dice, Draw, Streams};
use engine::game::NOTHING;
use rayon::prelude::*;

/// About how many games are drawn in all, and the fewest and most logs that they make.
const DRAWS: usize = 2_000_000;
const LOGS: (usize, usize) = (4_000, 20_000);
const ONE_FALSE_ALARM_IN: usize = 20;

/// Each has an entry for each column of the log, in stored numbers.
pub(super) struct Ordinary {
    /// The values of the simulated games in which it is not empty.
    pub(super) happened: Vec<Vec<i64>>,
    pub(super) expected: Vec<Option<Expected>>,
}

pub(super) fn admits(Expected { low, high, .. }: Expected, mean: f64) -> bool {
    (low - 1e-9..=high + 1e-9).contains(&mean)
}

impl Ordinary {
    /// `rows` are simulated games with the log's columns. Of the log, only which cells are filled matters.
    pub(super) fn new(rows: &[i64], log: &Log, seed: u64) -> Self {
        let width = log.columns.len();
        let happened: Vec<Vec<_>> = (0..width)
            .map(|at| {
                rows.chunks(width)
                    .map(|row| row[at])
                    .filter(|&it| it != NOTHING)
                    .collect()
            })
            .collect();
        let averages = |number: usize| {
            let mut dice = Dice::new(seed, number as u64).stream(0, 0);
            let mut sums = vec![(0, 0); width];
            let mut pick = |count: usize| dice.die(count as u32) as usize - 1;
            for real in &log.games {
                let row = &rows[pick(rows.len() / width) * width..][..width];
                for at in (0..width).filter(|&at| real[at].is_some() && !happened[at].is_empty()) {
                    // It happened on the table, so it is held against a game in which it did.
                    let value = if row[at] == NOTHING {
                        happened[at][pick(happened[at].len())]
                    } else {
                        row[at]
                    };
                    sums[at] = (sums[at].0 + value, sums[at].1 + 1);
                }
            }
            sums.into_iter()
                .map(|(sum, count): (i64, i32)| sum as f64 / f64::from(count.max(1)))
                .collect()
        };
        let count = (DRAWS / log.games.len()).clamp(LOGS.0, LOGS.1);
        let logs: Vec<Vec<f64>> = (0..count).into_par_iter().map(averages).collect();
        let mut sorted: Vec<Vec<f64>> = (0..width)
            .map(|at| logs.iter().map(|log| log[at]).collect())
            .collect();
        sorted
            .iter_mut()
            .for_each(|averages| averages.sort_by(f64::total_cmp));

        // How many logs are as far out as this one, in the column in which it is furthest out.
        let depth = |log: &Vec<f64>| {
            let as_far = |(all, own): (&Vec<f64>, &f64)| {
                all.partition_point(|it| it <= own)
                    .min(count - all.partition_point(|it| it < own))
            };
            sorted.iter().zip(log).map(as_far).min().unwrap_or(count)
        };
        let mut depths: Vec<_> = logs.iter().map(depth).collect();
        let tail =
            (*depths.select_nth_unstable(count / ONE_FALSE_ALARM_IN).1 - 1).min(count / 2 - 1);
        let expected = |(values, all): (&Vec<i64>, &Vec<f64>)| {
            let mean = values.iter().sum::<i64>() as f64 / values.len() as f64;
            (!values.is_empty()).then_some(Expected {
                mean,
                low: all[tail],
                high: all[count - 1 - tail],
            })
        };
        Self {
            expected: happened.iter().zip(&sorted).map(expected).collect(),
            happened,
        }
    }
}
