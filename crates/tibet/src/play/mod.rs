//! One battle, from setting up to the verdict. It allocates nothing.
//!
//! A [`Position`] says who must decide, and carries out the [`Order`] that his [`Player`] gives.
//! Start at `turn.rs`, which has the sequence of play.

mod battery;
mod board;
mod cards;
mod casualties;
mod charge;
mod combat;
mod ending;
mod event;
mod field;
mod fire;
mod goal;
mod house;
mod legal;
mod melee;
mod morale;
mod move_dice;
mod movement;
mod next;
mod order;
mod player;
mod position;
mod rolls;
mod room;
mod round;
mod sight;
pub(crate) mod situation;
mod sleep;
mod survey;
mod turn;
mod units;
mod victory;
mod way;

pub use board::Board;
pub use ending::Ending;
pub(crate) use ending::WonBy;
pub(crate) use event::{Battering, Blow, Event, Fate, Gait, MoveRoll, Observer, Shelter, Volley};
pub(crate) use field::Field;
pub use order::{Allowed, Decision, Facing, Intent, March, Move, Order, Phase, Posture, Question};
pub use player::Player;
pub use position::Position;
pub(crate) use rolls::Rolling;
pub(crate) use room::NUDGE;
pub use sight::Aim;
pub(crate) use units::MOST_UNITS;
pub use units::Units;
pub(crate) use way::{NEAR_ENOUGH, WORTH_A_DETOUR};
#[cfg(test)]
pub(crate) use {cards::Cards, next::Next, way::Route};

/// Each has its own dice, so that a longer fight in one place changes no roll in another.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Lamas,
    MoveCards,
    FireCards,
    Leaderless,
    Move,
    Run,
    Stragglers,
    Melee,
    /// Dice for an event whose offer was made under other dice.
    Offer,
    /// For a battle that ends exactly level.
    Toss,
    /// This and all that follow take one number for each of a unit's arms, or for each test.
    Malfunction = 10,
    Clearing = 13,
    Fire = 20,
    Casualties = 30,
    Morale = 40,
}
pub(crate) use sight::COVERED;
