//! What every game is built from: dice, parameters, conditions, and plain forms for results.
//! Knows no game, and has no files, threads or clock.

pub mod book;
pub mod calendar;
pub mod counters;
pub mod dice;
pub mod estimate;
pub mod expr;
pub mod figure;
pub mod game;
pub mod mix;
pub mod moves;
pub mod params;
mod problem;
pub mod scenario;
pub mod table;
pub mod testing;
pub mod words;

pub use problem::{Place, Problem, Result, suggest};
