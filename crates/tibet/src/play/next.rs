//! Where a battle has got to: what comes next, and what waits on a decision.

use super::{Decision, Ending, Gait, MoveRoll, Question};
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
