//! Plays batches of games and answers questions about them.
//! Knows no particular game, and reads and writes no file.

mod answer;

pub use answer::{Answer, Quote};
