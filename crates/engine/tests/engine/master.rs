//! `master` in small games whose best play is known.

use engine::dice::{Chance, Dice, Draw, Streams};
use engine::master::{Dilemma, Imagination, MOST_ORDERS, Master};
use std::cell::Cell;

const SEED: u64 = 1;

fn master(budget: u32, game: u64) -> Master {
    Master::new(budget, Imagination::new(SEED, game))
}

/// Doors that each have their own roll, and their own percentage chance of a win.
struct Doors {
    chances: Vec<f64>,
    numbers: Vec<usize>,
    imagined: Cell<u32>,
}

impl Doors {
    fn new(chances: &[f64]) -> Self {
        Self {
            chances: chances.into(),
            numbers: (0..chances.len()).collect(),
            imagined: Cell::new(0),
        }
    }

    fn wins(&self, door: usize, dice: Dice) -> bool {
        let chance = Chance::percent(self.chances[door]);
        dice.stream(0, door as u32).happens(chance)
    }

    /// The share of 1,000 games in which master picks `door`.
    fn picks(&self, door: usize, budget: u32) -> f64 {
        let picks_it = |&game: &u64| master(budget, game).choose(self).order == door;
        (0..1_000).filter(picks_it).count() as f64 / 1_000.0
    }
}

impl Dilemma for Doors {
    type Order = usize;

    fn orders(&self) -> &[usize] {
        &self.numbers
    }

    fn worth(&self, door: usize, dice: Dice) -> f64 {
        self.imagined.set(self.imagined.get() + 1);
        self.wins(door, dice).into()
    }
}

#[test]
fn master_finds_the_best_of_nine_orders_and_measures_its_gain() {
    let doors = Doors::new(&[40.0, 30.0, 45.0, 10.0, 40.0, 35.0, 70.0, 20.0, 45.0]);
    assert!(doors.picks(6, 1_000) > 0.97);
    let gains: Vec<f64> = (0..500)
        .filter_map(|game| master(1_000, game).choose(&doors).gain)
        .collect();
    let mean = gains.iter().sum::<f64>() / gains.len() as f64;
    assert!((mean - 0.3).abs() < 0.01, "{mean}");
}

#[test]
fn master_seldom_leaves_a_guide_who_is_right_however_many_the_orders_and_small_the_budget() {
    for budget in [10, 100, 1_000] {
        for rivals in [1, 4, 30] {
            let all_equal = vec![50.0; rivals + 1];
            assert!(Doors::new(&all_equal).picks(0, budget) > 0.96);
            let guide_is_better = [&[60.0], &all_equal[1..]].concat();
            assert!(Doors::new(&guide_is_better).picks(0, budget) > 0.985);
        }
    }
}

#[test]
fn a_gamble_of_30_in_100_is_won_30_times_in_100() {
    const GAMES: u64 = 20_000;
    // The guide never gambles. Whoever saw the dice would find a winning door in 76% of games.
    let doors = Doors::new(&[0.0, 30.0, 30.0, 30.0, 30.0]);
    // With a small budget, one leaked set of dice would sway the choice most.
    for budget in [40, 200] {
        let mut gambles = 0.0;
        let mut wins = 0.0;
        for game in 0..GAMES {
            let door = master(budget, game).choose(&doors).order;
            gambles += f64::from(door != 0);
            wins += f64::from(doors.wins(door, Dice::new(SEED, game)));
        }
        assert!(gambles > 1_000.0, "{gambles}");
        let standard_error = (0.3 * 0.7 / gambles).sqrt();
        assert!((wins / gambles - 0.3).abs() < 3.0 * standard_error);
    }
}

#[test]
fn no_imagined_dice_are_those_of_a_real_game_or_of_another_moment() {
    let first_rolls = |dice: Dice| dice.stream(0, 0).draws::<2>();
    let mut seen = std::collections::HashSet::new();
    for game in 0..30 {
        assert!(seen.insert(first_rolls(Dice::new(SEED, game))));
        for moment in 0..30 {
            let imagination = Imagination::new(SEED, game).at(moment);
            assert!((0..30).all(|nth| seen.insert(first_rolls(imagination.dice(nth)))));
        }
    }
}

#[test]
fn master_keeps_to_his_budget_and_spends_none_of_it_on_a_forced_order() {
    for orders in [1, 2, 3, 7, MOST_ORDERS, MOST_ORDERS + 9] {
        for budget in [0, 1, 5, 64, 999] {
            let chances: Vec<f64> = (0..orders).map(|door| door.min(1) as f64 * 90.0).collect();
            let doors = Doors::new(&chances);
            let choice = master(budget, 0).choose(&doors);
            assert!(doors.imagined.get() <= if orders == 1 { 0 } else { budget });
            assert_eq!(choice.gain.is_some(), orders > 1 && budget >= 64);
        }
    }
}

/// A die may be thrown up to three times, and the last throw is the score. The guide keeps any throw.
struct Rethrow {
    showing: u32,
    throws_left: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Call {
    Keep,
    Throw,
}

impl Dilemma for Rethrow {
    type Order = Call;

    fn orders(&self) -> &[Call] {
        &[Call::Keep, Call::Throw]
    }

    fn worth(&self, call: Call, dice: Dice) -> f64 {
        let score = match call {
            Call::Keep => self.showing,
            Call::Throw => dice.stream(0, self.throws_left).die(6),
        };
        f64::from(score) / 6.0
    }
}

#[test]
fn master_improves_on_his_guide_at_every_decision_of_a_game() {
    const GAMES: u64 = 4_000;
    let score = |game| {
        let mut master = master(600, game);
        let mut rolls = Dice::new(SEED, game).stream(0, 0);
        let mut showing = rolls.die(6);
        for throws_left in [2, 1] {
            let dilemma = Rethrow {
                showing,
                throws_left,
            };
            if master.choose(&dilemma).order == Call::Keep {
                break;
            }
            showing = rolls.die(6);
        }
        f64::from(showing)
    };
    // The guide scores 3.5. Throwing again on 1 to 3 scores (5 + (5 + 3.5) / 2) / 2, and perfect play 4.67.
    let mean = (0..GAMES).map(score).sum::<f64>() / GAMES as f64;
    assert!((mean - 4.625).abs() < 0.06, "{mean}");
}
