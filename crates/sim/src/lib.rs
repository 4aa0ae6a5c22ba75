//! Sittang 1945, by Jim Webster: a starving platoon marches from the Pegu Yomas to the Sittang.
//! Knows no files, threads or statistics beyond its own tallies.
//!
//! Each module uses only those before it: `energy` and `men`, `rules`, `play`, `results`, `replay`, `game`.

#![forbid(unsafe_code)]

mod energy;
mod game;
mod men;
mod play;
mod replay;
mod results;
mod rules;
mod search;
#[cfg(test)]
mod tests;

pub use game::RULESET;
