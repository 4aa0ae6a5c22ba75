//! Whole numbers that a game has counted for a chart. `report` groups and sums them into its series.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Histogram {
    pub games: u64,
    pub statistic: Statistic,
    /// The name of each series.
    pub series: Vec<String>,
    /// Each series has a point at each of these, in order.
    pub xs: Vec<f64>,
    /// Any number of them may fall on one point, or none.
    pub counts: Vec<Count>,
}

/// What a point shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Statistic {
    /// Its count in the average game.
    PerGame,
    /// The share of games counted at it, with Wilson's interval.
    ShareOfGames,
    /// The same of the games counted at it or at a later point.
    ShareFromHereOn,
    /// The mean value of the games counted at it, with the band that holds the middle 80% of them.
    Spread,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    /// Its places among the histogram's `series` and `xs`.
    pub series: usize,
    pub point: usize,
    pub times: u64,
    /// For [`Statistic::Spread`]: what those games had.
    pub value: u64,
    /// For [`Statistic::Spread`]: the games are over, and have that value at every later point too.
    pub is_final: bool,
}

impl Count {
    pub fn new(series: usize, point: usize, times: u64) -> Self {
        Self {
            series,
            point,
            times,
            ..Self::default()
        }
    }
}
