//! The threads that play, and the bar that shows them.

use crate::{signals, terminal};
use engine::estimate::grouped;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use session::{Failure, Outcome};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A job that takes as long as more than so many games between written plans is announced.
const LONG_JOB: u64 = 5_000_000;
/// The bar is told of games in lots of this size, so that threads seldom meet at its lock.
const LOT: u64 = 1 << 14;
/// A stage of few games has slow ones, so its lots are smaller: there are this many at least.
const FEWEST_LOTS: u64 = 1_000;

/// Sets up the threads, and the ways of stopping them.
pub(crate) fn start(threads: Option<u16>) -> Outcome {
    let cannot =
        |cause: &dyn std::error::Error| Failure::Other(format!("cannot start playing: {cause}"));
    let threads = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    threads.build_global().map_err(|cause| cannot(&cause))?;
    signals::listen().map_err(|cause| cannot(&cause))
}

/// A bar on standard error, if that is a terminal. It clears itself when dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    played: AtomicU64,
    lot: AtomicU64,
    quiet: bool,
}

impl Progress {
    pub(crate) fn new(games: u64, slowness: u64, quiet: bool) -> Self {
        if games.saturating_mul(slowness) > LONG_JOB {
            terminal::say(
                quiet,
                &format!(
                    "This needs up to {} games. Ctrl-C stops it early.",
                    grouped(games)
                ),
            );
        }
        let target = if quiet {
            ProgressDrawTarget::hidden()
        } else {
            ProgressDrawTarget::stderr()
        };
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {human_pos} of {human_len}, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(games), target)
            .with_style(style.expect("the template is fixed"))
            .with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            played: AtomicU64::new(0),
            lot: AtomicU64::new(LOT),
            quiet,
        }
    }

    /// Chatter that the bar does not write over.
    pub(crate) fn say(&self, text: &str) {
        self.bar.suspend(|| terminal::say(self.quiet, text));
    }
}

impl lab::Watch for Progress {
    fn expect(&self, doing: &str, games: u64) {
        self.played.store(0, Relaxed);
        self.lot.store((games / FEWEST_LOTS).clamp(1, LOT), Relaxed);
        self.bar.reset();
        self.bar.set_length(games);
        self.bar.set_message(engine::words::one_line(doing));
    }

    fn played(&self, games: u64) {
        let before = self.played.fetch_add(games, Relaxed);
        let lot = self.lot.load(Relaxed);
        if before / lot != (before + games) / lot {
            self.bar.set_position(before + games);
        }
    }

    fn stopped(&self) -> bool {
        signals::interrupted()
    }
}
