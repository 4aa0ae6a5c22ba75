//! What a game can tell of one playing by playing on from its positions with imagined dice.

use crate::dice::Dice;
use crate::master::{Dilemma, Imagination};
use serde::{Deserialize, Serialize};

/// A decision's playouts come in so many lots. The best order is picked in so many heats of a lot each,
/// and may then have up to so many lots to show that it is a real choice.
const LOTS: u32 = 4;
const HEATS: u32 = 3;
const MOST_LOTS: u32 = 12;

/// For audits and replays. Each method follows the same game as [`super::Play::play`], and judges a
/// position by playing on from it about `playouts` times.
pub trait Foresee {
    /// How the first side's chance of winning rose and fell.
    fn course(&self, _seed: u64, _game: u64, _playouts: Playouts) -> Option<Course> {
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
    /// From the start of each period.
    pub wins: Vec<Wins>,
    pub is_won: bool,
}

/// How many of some imagined games the first side won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wins {
    pub won: u32,
    pub played: u32,
}

/// How often a position is played on from.
#[derive(Clone, Copy)]
pub struct Playouts {
    /// The number of the first imagined game, so that they can be played in lots.
    pub first: u32,
    pub most: u32,
    /// Whether the games so far have told all that is wanted.
    pub are_enough: fn(Wins) -> bool,
}

impl Wins {
    pub fn share(self) -> f64 {
        f64::from(self.won) / f64::from(self.played)
    }
}

impl Playouts {
    pub fn exactly(games: u32) -> Self {
        Self {
            first: 0,
            most: games,
            are_enough: |_| false,
        }
    }

    /// `is_won` plays the imagined game of that number.
    pub fn wins(self, is_won: impl Fn(u32) -> bool) -> Wins {
        let mut wins = Wins::default();
        while wins.played < self.most && !(self.are_enough)(wins) {
            wins.won += u32::from(is_won(self.first + wins.played));
            wins.played += 1;
        }
        wins
    }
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
    /// Adds `other` playouts of the same game.
    pub fn merged(mut self, other: Self) -> Self {
        for (wins, more) in self.wins.iter_mut().zip(other.wins) {
            wins.won += more.won;
            wins.played += more.played;
        }
        self
    }

    pub fn periods(&self) -> usize {
        self.wins.len()
    }

    /// The first side's chance after so many periods. Once the game is over it is 0 or 1.
    pub fn chance_after(&self, periods: usize) -> f64 {
        match self.wins.get(periods) {
            Some(wins) => wins.share(),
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

    /// Picks the best order, and measures it on other dice. Each step ends early if its answer is plain,
    /// and the gain that is reported is from a number of games that is fixed beforehand.
    pub fn of<D: Dilemma>(dilemma: &D, imagination: Imagination, playouts: u32) -> Self {
        let lot = playouts.div_ceil(LOTS);
        let mut dice = (0..).map(|nth| imagination.dice(nth));
        let Some(best) = best_order(dilemma, &mut dice, lot) else {
            return Self::default();
        };
        let orders = dilemma.orders();
        let mut gains = dice.map(|dice| {
            let worth = |&order: &D::Order| dilemma.worth(order, dice);
            let others = orders[..best].iter().chain(&orders[best + 1..]);
            worth(&orders[best]) - others.map(worth).sum::<f64>() / (orders.len() - 1) as f64
        });
        let mut look = Look::default();
        look.add(gains.by_ref().take(2 * lot as usize));
        let gain = look.mean();
        // Most decisions are idle, so even a few lucky ones would swell the count of real choices.
        while look.mean() >= Self::REAL / 2.0
            && look.games < MOST_LOTS * lot
            && look.is_near(Self::REAL)
        {
            look.add(gains.by_ref().take(lot as usize));
        }
        Self {
            gain,
            is_real: look.mean() >= Self::REAL,
        }
    }
}

/// Successive halving, with so many games a `lot`. `None` if the orders come to the same in every game of the first.
fn best_order<D: Dilemma>(
    dilemma: &D,
    dice: &mut impl Iterator<Item = Dice>,
    lot: u32,
) -> Option<usize> {
    struct Runner {
        place: usize,
        worth: f64,
    }
    let orders = dilemma.orders();
    let mut field = Vec::from_iter((0..orders.len()).map(|place| Runner { place, worth: 0.0 }));
    let mut is_idle = true;
    for _ in 0..HEATS {
        for dice in dice.by_ref().take(lot as usize) {
            for runner in &mut field {
                runner.worth += dilemma.worth(orders[runner.place], dice);
            }
            is_idle &= field.iter().all(|it| it.worth == field[0].worth);
        }
        if is_idle {
            return None;
        }
        field.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        field.truncate(field.len().div_ceil(2).max(2));
    }
    Some(field[0].place)
}

/// The gains of some games.
#[derive(Default)]
struct Look {
    games: u32,
    sum: f64,
    squares: f64,
}

impl Look {
    fn add(&mut self, gains: impl Iterator<Item = f64>) {
        for gain in gains {
            self.games += 1;
            self.sum += gain;
            self.squares += gain * gain;
        }
    }

    fn mean(&self) -> f64 {
        self.sum / f64::from(self.games)
    }

    /// Whether the mean is less than two standard errors from `mark`.
    fn is_near(&self, mark: f64) -> bool {
        let games = f64::from(self.games);
        let variance = self.squares / games - self.mean() * self.mean();
        (self.mean() - mark).abs() < 2.0 * (variance.max(0.0) / games).sqrt()
    }
}
