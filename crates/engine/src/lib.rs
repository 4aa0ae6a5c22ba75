//! What every game is built from: dice, parameters, conditions, and plain forms for results.
//! Knows no game, and has no files, threads or clock.

pub mod calendar;
pub mod estimate;
pub mod figure;
pub mod table;
