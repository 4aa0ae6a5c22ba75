//! Plays batches of games and answers questions about them.
//! Knows no particular game, and reads and writes no file.

mod answer;
mod audit;
mod batch;
mod compare;
mod gap;
mod levels;
mod lineup;
mod optimise;
mod range;
mod run;
mod search;
mod sensitivity;
mod sweep;
mod target;
#[cfg(test)]
mod toy;
mod tune;
mod variants;
mod wording;

pub use answer::{Answer, Quote};
pub use audit::Audit;
pub use batch::{Lab, Watch};
pub use compare::Compare;
pub use levels::Levels;
pub use lineup::Lineup;
pub use optimise::{Optimise, OptimiseOptions};
pub use run::{Pick, Portrait, Run};
pub use sensitivity::{Assumed, Guesswork, Sensitivity};
pub use sweep::Sweep;
pub use tune::{Tune, TuneOptions};
pub use variants::Games;

/// A question whose input has all been checked, so that answering it cannot fail.
pub trait Question: Send + Sync {
    /// About how many games it will play, at most.
    fn games(&self) -> u64;

    fn answer(&self, lab: &Lab) -> Answer;

    /// Nobody will read the answer's JSON, so a bulky part of it may be left out.
    fn forgo_json(&mut self) {}

    /// The names that its figures can have, if these are known without playing.
    fn figures(&self) -> Option<Vec<String>> {
        None
    }
}

/// The most games that one question may need: about a day's play on two cores.
pub const MOST_GAMES: u64 = 100_000_000_000;
