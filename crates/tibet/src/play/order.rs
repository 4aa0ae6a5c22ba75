//! What a player is asked, and the orders that he can give.
//!
//! A `unit` is its number among all those in the battle, the first side's first.

use super::Units;
use crate::geometry::Point;
use crate::rules::Side;
use crate::rules::army::{SetUp, SetUpOrder};

/// Who must decide what.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    pub side: Side,
    pub question: Question,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    SetUp(SetUp),
    /// Which of the units that have yet to act takes the card. One that has been destroyed
    /// since the phase began still takes one, and does nothing.
    Card {
        phase: Phase,
        among: Units,
    },
    Move {
        unit: usize,
        allowed: Allowed,
    },
    /// Whether a unit that is moving off leaves its wounded.
    Wounded {
        unit: usize,
    },
    Fire {
        unit: usize,
    },
    /// Whether to take the choice that the author's event of this number offers.
    Choice {
        event: usize,
    },
}

/// An answer to the [`Question`] of the same name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    SetUp(SetUpOrder),
    Card {
        unit: usize,
    },
    Move(Move),
    Wounded {
        leave: bool,
    },
    /// `None` holds fire.
    Fire {
        target: Option<usize>,
    },
    /// Also an answer to [`Question::Fire`]: one of [`super::Board::walls_to_batter`].
    Batter {
        wall: usize,
    },
    Choice {
        take: bool,
    },
}

/// The phases that are played by cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Move,
    Fire,
}

/// What is still open to a unit on its move card. If a charge or a march comes to nothing, its
/// player is asked again, with less allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowed {
    Anything,
    NoCharge,
    /// Only [`Move::Hold`], or [`Move::MarchOn`] if it is off the table.
    NoMarch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// It stays where it is, and turns to `facing`, of length 1, as far as there is room.
    Hold {
        posture: Posture,
        facing: Point,
    },
    /// It comes on to the table at the nearest free place on its edge, with no dice.
    MarchOn {
        posture: Posture,
    },
    March(March),
    /// `facing` is for a charge that falls short.
    Charge {
        target: usize,
        open: bool,
        facing: Facing,
    },
}

/// A unit goes as far towards `goal` as its dice allow, round whatever is in the way. It leaves the
/// table if its middle passes an edge by which its side must exit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct March {
    pub goal: Point,
    pub posture: Posture,
    pub facing: Facing,
    /// A gun that hurries rolls more dice, and does not fire.
    pub hurry: bool,
    pub intent: Intent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Posture {
    /// In open order, and not in close order or mass.
    pub open: bool,
    pub prone: bool,
}

/// Which way a unit faces wherever its move ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    /// The way that it went.
    Ahead,
    /// A direction, of length 1.
    Along(Point),
    /// So as to have this `enemy` in its arc. With a wall between them it lines that instead, if
    /// it can shoot from there or is at its `post`.
    Enemy { enemy: usize, post: Point },
}

/// What a march is for. It changes only the words of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    TakePost,
    Advance,
    FallBack,
    Sidestep,
}
