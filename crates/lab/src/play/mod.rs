//! Playing: games on every core, candidates on common dice, and races between them.
//!
//! An *arm* is one of the games in a comparison. Every arm is compared with the first.

mod batch;
mod candidates;
mod difference;
mod luck;
mod paired;
mod race;
mod sequential;
pub(crate) mod zero_sum;

pub(crate) use batch::no_totals;
pub(crate) use candidates::{Playable, contenders, edited, playable, plays};
pub(crate) use race::{Entrant, Heat, Next, Runner};
pub(crate) use sequential::{EARLY_WIDENING, Sequential, Stopping, looks};

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

const VERY_SLOW: u64 = 20;
const CONFIRMING_PURPOSE: u64 = 0;
const FIRST_SEARCHING_PURPOSE: u64 = 1;

/// Told how a job is going, and asked whether to go on.
pub trait Watch: Sync {
    /// A stage of about `games` games begins.
    fn expect(&self, _doing: &str, _games: u64) {}

    fn played(&self, _games: u64) {}

    /// Once true, no more games are started, and the finding is marked as partial.
    fn stopped(&self) -> bool {
        false
    }
}

/// Watches nothing, and never stops.
impl Watch for () {}

/// Stops once it is set.
impl Watch for AtomicBool {
    fn stopped(&self) -> bool {
        self.load(Relaxed)
    }
}

/// The dice, the watcher and the count of games of a job.
#[derive(Clone, Copy)]
pub(crate) struct Lab<'w> {
    pub(crate) seed: u64,
    pub(crate) watch: &'w dyn Watch,
    pub(crate) played: &'w AtomicU64,
    pub(crate) intervals: Intervals,
    /// That of the job's slowest game.
    pub(crate) slowness: u64,
    /// With none, every arm of a comparison plays all its games.
    pub(crate) stopping: Option<Stopping<'w>>,
}

/// What the intervals of a comparison are for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Intervals {
    /// They allow for what the games may have missed.
    Printing,
    /// The same, and where a few games agree on a metric, more are played before it is said to be unchanged.
    Checking,
    /// They are Student's alone, since a search judges by the spread that it saw and measures its find again.
    Steering,
    /// The same, and each arm's averages have its games' luck taken out. That steadies an average, but not a difference.
    Steadied,
}

impl Intervals {
    fn only_steer(self) -> bool {
        matches!(self, Self::Steering | Self::Steadied)
    }
}

impl<'w> Lab<'w> {
    pub(crate) fn new(seed: u64, watch: &'w dyn Watch, played: &'w AtomicU64) -> Self {
        Self {
            seed,
            watch,
            played,
            intervals: Intervals::Printing,
            slowness: 1,
            stopping: None,
        }
    }

    /// The same job, for a comparison of so few versions that each can be given a second look.
    pub(crate) fn checking(&self) -> Self {
        Self {
            intervals: Intervals::Checking,
            ..*self
        }
    }

    /// The same job, for comparisons that only steer a search and are never printed.
    pub(crate) fn steering(&self) -> Self {
        Self {
            intervals: Intervals::Steering,
            ..*self
        }
    }

    /// The same, for a search that goes by each arm's own averages.
    pub(crate) fn steadied(&self) -> Self {
        Self {
            intervals: Intervals::Steadied,
            ..*self
        }
    }

    /// The same job, for comparisons that may end early.
    pub(crate) fn stopping(&self, stopping: Stopping<'w>) -> Self {
        Self {
            stopping: Some(stopping),
            ..*self
        }
    }

    /// The same job with dice that no other `purpose`, and no run of this seed, ever sees.
    pub(crate) fn fresh(&self, purpose: u64) -> Self {
        Self {
            seed: engine::dice::fresh_seed(self.seed, purpose),
            ..*self
        }
    }

    /// The dice of one stage of a search.
    pub(crate) fn searching(&self, stage: u64) -> Self {
        self.fresh(FIRST_SEARCHING_PURPOSE + stage)
    }

    /// Dice that no search sees, with a seed short enough to type.
    pub(crate) fn confirming(&self) -> Self {
        Self {
            seed: self.fresh(CONFIRMING_PURPOSE).seed % 1_000_000_000,
            ..*self
        }
    }

    /// As a game is in which somebody looks ahead.
    pub(crate) fn is_very_slow(&self) -> bool {
        self.slowness > VERY_SLOW
    }

    /// The games that the whole job has played.
    pub(crate) fn spent(&self) -> u64 {
        self.played.load(Relaxed)
    }
}
