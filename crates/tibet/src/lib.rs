//! Guru, Karo Pass and any other battle of Chuck Turnitsa's *The Sword in Tibet*, a variant of Larry Brom's
//! *The Sword and the Flame*, played on a table in inches.
//! Knows no files, threads or chart drawing, and no particular battle: those are data.
//!
//! A [`Rulebook`] is compiled once. A [`Position`] is one battle under it, and asks a [`Player`] for
//! each [`Order`]. A [`WrittenPlan`] is one such player.
//!
//! Each module uses only those before it: `lanes`, `geometry` and `figures`, `network`, `rules`, `play`, `plan`, `foresight`, `results`, `thinking`, `replay`, `search`, `game`.

#![forbid(unsafe_code)]

mod figures;
mod foresight;
mod game;
mod geometry;
mod lanes;
mod network;
mod plan;
mod play;
mod replay;
mod results;
mod rivals;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod thinking;

pub use game::RULESET;
pub use geometry::Point;
pub use plan::{PlanPlayer, WrittenPlan};
pub use play::{
    Aim, Allowed, Board, Decision, Ending, Facing, Intent, March, Move, Order, Phase, Player,
    Position, Posture, Question, Units,
};
pub use rules::army::{SetUp, SetUpOrder};
pub use rules::{BySide, Illegal, Rulebook, Side};
pub use thinking::untaught;
