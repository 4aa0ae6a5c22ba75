//! What every game is built from: dice, parameters, conditions, and plain forms for results.
//! Knows no game, and has no files, threads or clock.

pub mod band;
pub mod book;
pub mod calendar;
pub mod counters;
pub mod dice;
pub mod estimate;
pub mod expr;
pub mod figure;
pub mod forms;
pub mod game;
pub mod histogram;
pub mod house;
pub mod learning;
pub mod master;
pub mod mix;
pub mod moves;
pub mod names;
pub mod nouns;
pub mod params;
pub mod pips;
mod problem;
pub mod scenario;
pub mod simd;
pub mod table;
pub mod tabletop;
pub mod testing;
mod throw;
pub mod wording;
pub mod words;

pub use problem::{Place, Problem, Result, suggest};
pub use throw::Roll;
