//! No edge, hand, name or place in the file is worth anything to a side.

use super::any_battle::{Guise, written};
use super::{opening, setup_of};
use crate::rules::Side;
use engine::dice::Dice;

const TABLES: u64 = 16;
const BATTLES: u64 = 300;

/// Each battle's attackers' win, its turns, and the attackers' losses.
fn results(nth: u64, guise: Guise, seed: u64) -> [Vec<f64>; 3] {
    let (attackers, plans) = match guise.is_swapped {
        false => (Side::First, ["attack", "defend"]),
        true => (Side::Second, ["defend", "attack"]),
    };
    let setup = setup_of(&written(nth, guise), plans);
    let [mut wins, mut turns, mut losses] = [(); 3].map(|()| Vec::new());
    for game in 0..BATTLES {
        let mut battle = opening(&setup, Dice::new(seed, game), ());
        let ending = battle.play_on(&mut setup.players()).unwrap();
        wins.push((ending.winner() == attackers).into());
        turns.push(battle.board.field.turn.into());
        losses.push(battle.board.field.tolls[attackers].lost.into());
    }
    [wins, turns, losses]
}

/// The difference of two means, in standard errors.
fn z_score(one: &[f64], other: &[f64]) -> f64 {
    let mean = |all: &[f64]| all.iter().sum::<f64>() / all.len() as f64;
    let error = |all: &[f64]| {
        let middle = mean(all);
        let squares = all.iter().map(|it| (it - middle).powi(2));
        squares.sum::<f64>() / (all.len() * (all.len() - 1)) as f64
    };
    (mean(one) - mean(other)) / (error(one) + error(other)).sqrt().max(1e-9)
}

/// No table's results move by more than luck, and nor do they all lean one way.
fn changes_nothing(guise: impl Fn(u64) -> Guise) {
    let mut moved = Vec::new();
    let mut leanings = [0.0; 3];
    for nth in 0..TABLES {
        let plain = results(nth, Guise::default(), 1);
        let other = results(nth, guise(nth), 2);
        for (measure, name) in ["wins", "turns", "losses"].into_iter().enumerate() {
            let z = z_score(&plain[measure], &other[measure]);
            leanings[measure] += z / (TABLES as f64).sqrt();
            moved.extend((z.abs() > 3.8).then(|| format!("table {nth}, {name}: {z:.1}")));
        }
    }
    assert!(moved.is_empty(), "{moved:#?}");
    assert!(leanings.iter().all(|z| z.abs() < 3.3), "{leanings:?}");
}

#[test]
fn turning_the_table_changes_nothing() {
    changes_nothing(|nth| Guise {
        quarter_turns: 1 + nth as usize % 3,
        ..Guise::default()
    });
}

#[test]
fn mirroring_the_table_changes_nothing() {
    changes_nothing(|_| Guise {
        is_mirrored: true,
        ..Guise::default()
    });
}

#[test]
fn swapping_and_renaming_the_sides_changes_nothing() {
    changes_nothing(|_| Guise {
        is_swapped: true,
        ..Guise::default()
    });
}
