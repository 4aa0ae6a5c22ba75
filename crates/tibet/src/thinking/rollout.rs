//! What a position is worth, found by playing on from it.

use super::commander::Commander;
use crate::lanes;
use crate::play::{Ending, Field, Observer, Position};
use crate::rules::{BySide, Side};
use engine::dice::Dice;
use fearless_simd::{Fallback, Simd};

/// The part of a battle's worth that lies in the margin of losses, which steadies his choice where the result is not in doubt.
const MARGIN: f32 = 0.1;

/// What a finished battle is worth to `side`, from 0 to 1.
pub(super) fn worth(field: &Field, ending: Ending, side: Side) -> f32 {
    let margin = (field.tolls[side.enemy()].gone() - field.tolls[side].gone()) / 100.0;
    (1.0 - MARGIN) * f32::from(ending.winner() == side) + MARGIN * (0.5 + margin / 2.0)
}

/// The chance of winning that gives a battle that `worth`, if its losses are about level.
pub(crate) fn as_a_chance(worth: f64) -> f64 {
    let margin = f64::from(MARGIN);
    (worth - margin / 2.0) / (1.0 - margin)
}

/// What it is worth to `side` to play on from `position` with other `dice`: to the end, or until a `turn` begins.
pub(crate) fn play_out<'c, O: Observer>(
    position: &Position<'c, O>,
    commanders: BySide<Commander<'c>>,
    dice: Dice,
    side: Side,
    turn: Option<u32>,
) -> f64 {
    let worth = match lanes::fastest() {
        Some(simd) => judged(position.imagined(dice, simd, ()), commanders, side, turn),
        None => {
            let unseen: &mut dyn Observer = &mut ();
            judged(
                position.imagined(dice, Fallback::new(), unseen),
                commanders,
                side,
                turn,
            )
        }
    };
    worth.into()
}

fn judged<O: Observer, S: Simd>(
    mut position: Position<O, S>,
    mut commanders: BySide<Commander>,
    side: Side,
    mut turn: Option<u32>,
) -> f32 {
    loop {
        let ending = position.play_until(&mut commanders, turn.take().unwrap_or(u32::MAX));
        if let Some(ending) = ending.expect("a commander gives only legal orders") {
            return worth(&position.board.field, ending, side);
        }
        let opinion = |side| commanders[side].veteran?.worth(&position.board, side);
        if let (Some(ours), Some(theirs)) = (opinion(side), opinion(side.enemy())) {
            return (ours + 1.0 - theirs) / 2.0;
        }
    }
}
