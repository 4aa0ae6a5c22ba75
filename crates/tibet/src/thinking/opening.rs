//! How a veteran chooses among his set-ups: by what each unit would see from its place.

use super::commander::Veteran;
use super::drill::MOST_SET_UPS;
use super::notebook::{OF_SET_UP, chances};
use crate::network::Thought;
use crate::play::{Board, Position};
use crate::rules::army::Army;
use crate::rules::{BySide, Rulebook, Side};
use engine::dice::Dice;
use fearless_simd::Simd;

/// A set-up that he thinks this much worse than the best is chosen about a third as often.
const INDIFFERENCE: f32 = 0.012;

/// The table with `own` army on it, and the `enemy`'s.
pub(super) fn table<'r, S: Simd>(
    rulebook: &'r Rulebook,
    own: &Army,
    enemy: &Army,
    simd: S,
) -> Board<'r, S> {
    let armies = BySide::new(|side| if side == own.side { own } else { enemy });
    Position::between(rulebook, armies, simd, Dice::new(0, 0), ()).board
}

pub(super) fn thoughts<S: Simd>(
    veteran: &Veteran,
    board: &Board<S>,
    side: Side,
) -> impl Iterator<Item = Thought> {
    board.steady(side).map(|unit| veteran.think(board, unit).1)
}

pub(super) fn opinion<S: Simd>(veteran: &Veteran, board: &Board<S>, side: Side) -> f32 {
    let opinions = thoughts(veteran, board, side).map(|thought| thought.opinions[OF_SET_UP]);
    opinions.sum::<f32>() / board.steady(side).size() as f32
}

/// The chance that he takes each of the set-ups of which he has those `opinions`.
pub(super) fn leanings(opinions: impl Iterator<Item = f32>) -> Vec<f32> {
    let sharpened = Vec::from_iter(opinions.map(|opinion| opinion / INDIFFERENCE));
    let chances: [f32; MOST_SET_UPS] = chances(&sharpened, u32::MAX);
    chances[..sharpened.len()].to_vec()
}
