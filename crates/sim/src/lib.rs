//! Sittang 1945, by Jim Webster: a starving platoon marches from the Pegu Yomas to the Sittang.
//! Knows no files, threads or statistics beyond its own tallies.

mod energy;
mod facts;
mod game;
mod lanes;
mod map;
mod men;
mod note;
mod platoon;
mod play;
mod policy;
mod replay;
mod results;
mod route;
mod rules;
#[cfg(test)]
mod tests;

use engine::scenario::Ruleset;

/// The game's entry in a library of scenarios.
pub const RULESET: Ruleset = Ruleset {
    name: "sittang",
    sides: &["policy"],
    build: |reader| Ok(Box::new(game::Sittang::read(reader)?)),
};
