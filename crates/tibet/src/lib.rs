//! Guru and Karo Pass: Chuck Turnitsa's *The Sword in Tibet*, a variant of Larry Brom's
//! *The Sword and the Flame*, played on a table in inches.
//! Knows no files, threads or chart drawing, and no particular battle: those are data.
//!
//! Each module uses only those before it: `lanes`, `geometry` and `figures`, `rules`, `plan`, `play`, `results`, `replay`, `search`, `game`.

#![forbid(unsafe_code)]

mod figures;
mod game;
mod geometry;
mod lanes;
mod plan;
mod play;
mod replay;
mod results;
mod rules;
mod search;
#[cfg(test)]
mod tests;

pub use game::RULESET;
pub use geometry::Point;
pub use rules::army::{SetUp, SetUpOrder};
pub use rules::{BySide, Illegal, Rulebook, Side};
