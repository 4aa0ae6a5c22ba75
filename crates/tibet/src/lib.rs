//! Guru and Karo Pass: Chuck Turnitsa's *The Sword in Tibet*, a variant of Larry Brom's
//! *The Sword and the Flame*, played on a table in inches.
//! Knows no files, threads or chart drawing, and no particular battle: those are data.

mod battle;
mod geometry;
mod lanes;
mod output;
mod setup;

use engine::scenario::Ruleset;

pub const RULESET: Ruleset = Ruleset { name: "tibet", sides: &setup::Side::KEYS, build: output::build };
