//! `master`: a player of any game, who tries each order on imagined dice before he gives one.
//!
//! He has a guide, a quicker player who plays out the imagined games. The other orders race against
//! the guide's by successive halving, and the winner must then beat it clearly on fresh dice.

use crate::dice::{Dice, fresh_seed};

/// The built-in players who think for themselves. The rest are written plans.
pub const THINKERS: [&str; 2] = ["veteran", "master"];
/// The key, in a side's table, of the games that are imagined at each decision.
pub const LOOK_AHEAD: &str = "look_ahead";
/// The key of those that are imagined before play, for each change to the side's plan.
pub const REHEARSALS: &str = "rehearsals";
/// The budget of a master who has no file to give him one.
pub const USUAL_BUDGET: u32 = 1_000;

/// Orders after so many are not tried.
pub const MOST_ORDERS: usize = 64;

/// How many standard errors an order must lead by. One that is no better does so once in 40 times.
const EVIDENCE: f64 = 2.0;
/// The final is looked at so many times, and given up as soon as the rival is not ahead.
const LOOKS: u32 = 4;
/// The purpose for which [`fresh_seed`] makes the seed of imagined dice.
const IMAGINING: u64 = u64::from_be_bytes(*b"imagined");

/// One decision, as a game puts it to [`Master`].
pub trait Dilemma {
    type Order: Copy;

    /// The orders worth trying, of which there is one at least. The first is the guide's. Ties go to the earlier.
    fn orders(&self) -> &[Self::Order];

    /// What it is worth to the deciding side, from 0 to 1 or near, to give `order` and play on with `dice`.
    /// The dice must settle all that the side does not know: rolls, cards, secrets and the enemy's plan.
    fn worth(&self, order: Self::Order, dice: Dice) -> f64;
}

/// Any number of sets of dice for each moment of one game. None is related to that game's own dice.
#[derive(Clone, Copy, Debug)]
pub struct Imagination(u64);

impl Imagination {
    pub fn new(seed: u64, game: u64) -> Self {
        Self(fresh_seed(fresh_seed(seed, IMAGINING), game))
    }

    /// Other dice again, for one decision, one day or one side.
    pub fn at(self, moment: u64) -> Self {
        Self(fresh_seed(self.0, moment))
    }

    pub fn dice(self, nth: u32) -> Dice {
        Dice::new(self.0, nth.into())
    }
}

/// The player of one side in one game. He allocates nothing.
#[derive(Clone, Debug)]
pub struct Master {
    budget: u32,
    imagination: Imagination,
    decisions_made: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice<O> {
    pub order: O,
    /// How much more it proved to be worth than the guide's order. `None` if it is the guide's.
    pub gain: Option<f64>,
}

impl Master {
    /// He imagines at most `budget` games for each decision.
    pub fn new(budget: u32, imagination: Imagination) -> Self {
        Self {
            budget,
            imagination,
            decisions_made: 0,
        }
    }

    pub fn choose<D: Dilemma>(&mut self, dilemma: &D) -> Choice<D::Order> {
        let mut race = Race {
            dilemma,
            imagination: self.imagination.at(self.decisions_made),
            dice_used: 0,
            games_left: self.budget,
        };
        self.decisions_made += 1;
        let orders = dilemma.orders();
        let winner = race.heats().and_then(|rival| race.final_of(rival));
        Choice {
            order: orders[winner.map_or(0, |rival| rival.order)],
            gain: winner.map(|rival| rival.lead / f64::from(rival.games)),
        }
    }
}

/// An order other than the guide's, and how it has done against that on the same dice.
#[derive(Clone, Copy, Default)]
struct Rival {
    /// Its place among the dilemma's orders.
    order: usize,
    games: u32,
    /// The sum of each game's difference in worth.
    lead: f64,
    /// The sum of their squares, which is the variance of the lead if the orders are as good as each other.
    squares: f64,
}

impl Rival {
    fn new(order: usize) -> Self {
        Self {
            order,
            ..Self::default()
        }
    }

    fn is_not_ahead(&self) -> bool {
        self.games > 0 && self.lead <= 0.0
    }

    fn is_clearly_ahead(&self) -> bool {
        self.lead > EVIDENCE * self.squares.sqrt()
    }
}

struct Race<'d, D> {
    dilemma: &'d D,
    imagination: Imagination,
    dice_used: u32,
    games_left: u32,
}

impl<D: Dilemma> Race<'_, D> {
    /// Spends up to half the budget on finding the best rival. `None` if even that is not ahead of the guide.
    fn heats(&mut self) -> Option<Rival> {
        let mut field: [Rival; MOST_ORDERS] = std::array::from_fn(Rival::new);
        let orders = self.dilemma.orders().len().min(MOST_ORDERS);
        let mut rivals = &mut field[1..orders];
        let heats = rivals.len().next_power_of_two().ilog2();
        let games_a_heat = self.games_left / 2 / heats.max(1);
        while rivals.len() > 1 {
            self.run(rivals, games_a_heat);
            rivals.sort_unstable_by(|a, b| b.lead.total_cmp(&a.lead).then(a.order.cmp(&b.order)));
            let places = rivals.len().div_ceil(2);
            rivals = &mut rivals[..places];
        }
        let best = rivals.first().copied();
        best.filter(|rival| !rival.is_not_ahead())
    }

    /// The winner of the heats was partly lucky in them, so only games on fresh dice count as evidence.
    fn final_of(&mut self, rival: Rival) -> Option<Rival> {
        let mut finalist = [Rival::new(rival.order)];
        for looks_left in (1..=LOOKS).rev() {
            self.run(&mut finalist, self.games_left / looks_left);
            if finalist[0].is_not_ahead() {
                return None;
            }
        }
        finalist.into_iter().find(Rival::is_clearly_ahead)
    }

    /// Shares up to so many `games` equally among the guide's order and the `rivals`, on common dice.
    fn run(&mut self, rivals: &mut [Rival], games: u32) {
        let orders = self.dilemma.orders();
        let runners = rivals.len() as u32 + 1;
        for _ in 0..games / runners {
            let dice = self.imagination.dice(self.dice_used);
            self.dice_used += 1;
            self.games_left -= runners;
            let guides_worth = self.dilemma.worth(orders[0], dice);
            for rival in rivals.iter_mut() {
                let difference = self.dilemma.worth(orders[rival.order], dice) - guides_worth;
                rival.games += 1;
                rival.lead += difference;
                rival.squares += difference * difference;
            }
        }
    }
}
