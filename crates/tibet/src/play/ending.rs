//! Who has won a battle, and how.

use crate::rules::Side;

engine::kinds! { pub enum Ending {
    FirstByGoal,
    FirstOnTime,
    SecondOnTime,
    SecondByRout,
    FirstOnPoints,
    SecondOnPoints,
    FirstByRout,
    SecondByGoal,
} }

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WonBy {
    Goal,
    /// The enemy has no foot or horse left to fight.
    Rout,
    /// How things stood after the last turn.
    Time,
    /// Victory points overturn how the fighting ended.
    Points,
}

impl Ending {
    pub(crate) fn new(winner: Side, by: WonBy) -> Self {
        let is_it = |ending: &Self| ending.winner() == winner && ending.won_by() == by;
        let ending = Self::ALL.into_iter().find(is_it);
        ending.expect("either side can win in every way")
    }

    pub fn winner(self) -> Side {
        match self {
            Self::FirstByGoal | Self::FirstByRout | Self::FirstOnTime | Self::FirstOnPoints => {
                Side::First
            }
            _ => Side::Second,
        }
    }

    pub(crate) fn won_by(self) -> WonBy {
        match self {
            Self::FirstByGoal | Self::SecondByGoal => WonBy::Goal,
            Self::FirstByRout | Self::SecondByRout => WonBy::Rout,
            Self::FirstOnTime | Self::SecondOnTime => WonBy::Time,
            Self::FirstOnPoints | Self::SecondOnPoints => WonBy::Points,
        }
    }
}
