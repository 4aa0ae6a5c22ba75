//! Where a battle has got to: what comes next, and what waits on a decision.

use super::{Allowed, Decision, Ending, Gait, MoveRoll, Question};
use crate::geometry::Body;
use crate::rules::Side;
use crate::rules::house::Moment;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Next {
    Play(Step),
    Decide(Decision),
    Over(Ending),
}

/// What the rules do with nobody deciding anything.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Lamas,
    BeginTurn,
    MovePhase,
    /// In the move phase or the fire phase.
    NextCard,
    FirePhase,
    CombatAndMorale,
    EndTurn,
}

impl Next {
    #[inline(always)]
    pub(super) fn ask(side: Side, question: Question) -> Self {
        Self::Decide(Decision { side, question })
    }
}

/// What is left of a unit's card once an order has been carried out. It is small enough for a
/// register, where a whole [`Next`] for every card would cost a battle a seventh of its speed.
#[derive(Clone, Copy)]
pub(super) enum Rest {
    Nothing,
    /// The order came to nothing, and another is wanted.
    Move(Allowed),
    Wounded,
}

/// A move that has been rolled and measured, and is about to be made.
#[derive(Clone, Copy, Default)]
pub(super) struct Leg {
    pub(super) gait: Gait,
    pub(super) roll: MoveRoll,
    pub(super) end: Body,
}

/// An event, by its place among those of its moment.
#[derive(Clone, Copy, Default)]
pub(super) struct EventPlace {
    pub(super) moment: Moment,
    pub(super) nth: usize,
}
