//! Whoever commands a side.

use super::{Aim, Allowed, Board, Move, Phase, Units};
use crate::rules::army::{SetUp, SetUpOrder};
use fearless_simd::Simd;

/// A method for each [`Question`](super::Question). A player sees only the [`Board`], which has
/// neither dice nor plans, and the rules check whatever he answers.
pub trait Player {
    fn set_up<S: Simd>(&mut self, board: &Board<S>, question: SetUp) -> SetUpOrder;

    /// The unit that takes the card.
    fn card<S: Simd>(&mut self, board: &Board<S>, phase: Phase, among: Units) -> usize;

    fn movement<S: Simd>(&mut self, board: &Board<S>, unit: usize, allowed: Allowed) -> Move;

    fn leaves_wounded<S: Simd>(&mut self, board: &Board<S>, unit: usize) -> bool;

    /// One of [`Board::aim`]'s or [`Board::aim_at_wall`]'s answers for `unit`, or `None` to hold fire.
    fn fire<'b, S: Simd>(&mut self, board: &'b Board<S>, unit: usize) -> Option<Aim<'b>>;

    fn takes_choice<S: Simd>(&mut self, board: &Board<S>, event: usize) -> bool;

    /// Shows him where `unit` has ended the move that he ordered.
    fn see_move<S: Simd>(&mut self, _board: &Board<S>, _unit: usize) {}
}
