//! Sittang 1945, by Jim Webster: a starving platoon marches from the Pegu Yomas to the Sittang.
//! Knows no files, threads or statistics beyond its own tallies.
//!
//! The rules are compiled once. A [`Position`] is a game at dawn, and a [`Player`] answers the day's
//! questions with [`Order`]s. A written policy is one such player.
//!
//! Each module uses only those before it: `energy` and `men`, `rules`, `play`, `policy`, `warnings`,
//! `results`, `position`, `thinking`, `replay`, `search`, `game`.

#![forbid(unsafe_code)]

mod energy;
mod game;
mod men;
mod play;
mod policy;
mod position;
mod replay;
mod results;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod thinking;
mod warnings;

pub use game::{RULESET, Sittang};
pub use play::facts::Known;
pub use play::player::{Hex, Order, Player, Question, View};
pub use position::{IllegalOrder, Position};
pub use rules::decisions::{Decision, Share};
