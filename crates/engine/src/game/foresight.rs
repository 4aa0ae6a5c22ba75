//! What a game can tell of one playing by playing on from its positions with imagined dice.

use crate::master::{Dilemma, Imagination};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// For audits and replays. Each method follows the same game as [`super::Play::play`], and judges a
/// position by playing on from it about `playouts` times.
pub trait Foresee {
    /// How the first side's chance of winning rose and fell.
    fn course(&self, _seed: u64, _game: u64, _playouts: u32) -> Option<Course> {
        None
    }

    /// What hung on each decision that had more than one answer.
    fn stakes(&self, _seed: u64, _game: u64, _playouts: u32) -> Vec<Stake> {
        Vec::new()
    }

    /// Plays the game with `master` for the first side, guided by its plan, and tells where he left
    /// that. The gains add up, on average, to his lead over the plan.
    fn overrulings(&self, _seed: u64, _game: u64, _playouts: u32) -> Option<Vec<Overruling>> {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// What the game counts its time in: "day" or "turn". Periods count from 1.
    pub period: String,
    pub playouts: u32,
    /// How many of those the first side won, from the start of each period.
    pub wins: Vec<u32>,
    pub is_won: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stake {
    pub side: usize,
    /// In the reader's words: "whether to rest".
    pub kind: String,
    pub period: u32,
    /// To save time, a game may weigh only one decision in so many. The rest have no `edge`.
    pub one_in: u32,
    pub edge: Option<Edge>,
}

/// How much likelier the best order is to win than the average of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edge {
    /// It is measured on other dice than those that picked the order, so luck may make it negative.
    pub gain: f64,
    /// Whether a longer look found it to be [`Edge::REAL`] or more.
    pub is_real: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Overruling {
    /// What he did, as an order: "rest for the day".
    pub order: String,
    /// In his chance of winning, measured on dice that played no part in his choice.
    pub gain: f64,
}

impl Course {
    pub fn periods(&self) -> usize {
        self.wins.len()
    }

    /// The first side's chance after so many periods. Once the game is over it is 0 or 1.
    pub fn chance_after(&self, periods: usize) -> f64 {
        match self.wins.get(periods) {
            Some(&wins) => f64::from(wins) / f64::from(self.playouts),
            None => self.is_won.into(),
        }
    }

    /// The period that moved the chance furthest towards the result. `None` if none moved it that way.
    pub fn turning_point(&self) -> Option<usize> {
        let way = if self.is_won { 1.0 } else { -1.0 };
        let swing =
            |period: usize| way * (self.chance_after(period) - self.chance_after(period - 1));
        let swinging = (1..=self.periods()).filter(|&period| swing(period) > 0.0);
        swinging.max_by(|&a, &b| swing(a).total_cmp(&swing(b)))
    }
}

impl Stake {
    /// Whether the `nth` decision of a `game` is among the `one_in` so many that are weighed.
    /// Each game starts the count elsewhere, so every decision has the same chance.
    pub fn is_weighed(game: u64, nth: usize, one_in: u32) -> bool {
        game.wrapping_add(nth as u64).is_multiple_of(one_in.into())
    }
}

impl Edge {
    /// A choice is a real one if this much of the chance of winning hangs on it.
    pub const REAL: f64 = 0.05;

    /// Picks the best order on `playouts` sets of dice, and measures it on as many more.
    pub fn of<D: Dilemma>(dilemma: &D, imagination: Imagination, playouts: u32) -> Self {
        let worths = |sets: Range<u32>| -> Vec<f64> {
            let mean = |&order: &D::Order| {
                let worths = sets
                    .clone()
                    .map(|nth| dilemma.worth(order, imagination.dice(nth)));
                worths.sum::<f64>() / sets.len() as f64
            };
            dilemma.orders().iter().map(mean).collect()
        };
        let picking = worths(0..playouts);
        if picking.iter().all(|&worth| worth == picking[0]) {
            return Self::default();
        }
        let places = (0..picking.len()).rev();
        let best = places.max_by(|&a, &b| picking[a].total_cmp(&picking[b]));
        let best = best.expect("a dilemma has an order");
        let gain_on = |sets| {
            let worths = worths(sets);
            let others = worths.iter().sum::<f64>() - worths[best];
            worths[best] - others / (worths.len() - 1) as f64
        };
        let gain = gain_on(playouts..2 * playouts);
        // Most decisions are idle, so even a few lucky ones would swell the count of real choices.
        let is_real = gain >= Self::REAL / 2.0 && gain_on(2 * playouts..5 * playouts) >= Self::REAL;
        Self { gain, is_real }
    }
}
