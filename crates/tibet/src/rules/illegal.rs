//! Why the rules refuse an order.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    NotAsked,
    NoJingal,
    JingalLeftOver,
    TooManyUnits,
    Host,
    Place,
    Posture,
    Unit,
    Move,
    Direction,
    LeavesWall,
    Target,
    HoldsFire,
}

impl fmt::Display for Illegal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::NotAsked => "that does not answer what is being asked",
            Self::NoJingal => "there is no jingal left for the sangar",
            Self::JingalLeftOver => "that would leave a jingal with nowhere to go",
            Self::TooManyUnits => "the side has as many units as it may",
            Self::Host => "that unit cannot be joined",
            Self::Place => "the unit may not be set up there",
            Self::Posture => "the unit cannot take that formation or posture",
            Self::Unit => "that unit cannot act now",
            Self::Move => "the unit cannot make that kind of move now",
            Self::Direction => "that is no direction or place to go",
            Self::LeavesWall => "a unit lines its wall until an enemy is behind it",
            Self::Target => "the unit cannot charge, shoot at or face that unit",
            Self::HoldsFire => "a unit that is charged in front must fire",
        })
    }
}

impl std::error::Error for Illegal {}
