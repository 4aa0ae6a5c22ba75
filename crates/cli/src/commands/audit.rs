//! `playtest audit`: what is broken in my rules?

use crate::driver::Analysis;
use crate::flags::Shared;
use crate::games;
use clap::Args;
use engine::Result;
use engine::scenario::Library;
use lab::Question;
use std::sync::Arc;

pub(super) const EXAMPLES: &str = "\
Changes each decision, price and number in turn, and replays the same dice under the built-in policies and
any that you name. --games is the size of each experiment: 50,000 (Tibet: 10,000) unless told otherwise.

Examples:
  playtest audit sittang
  playtest audit sittang --set scoring.points.launcher=0
  playtest audit my-rewrite.toml --games 200k --out audit";

#[derive(Args)]
pub(crate) struct Audit {
    /// A built-in scenario (see `playtest list`), or your own file or folder
    scenario: String,
}

impl Analysis for Audit {
    fn prepare(&self, shared: &Shared, library: &Arc<Library>) -> Result<Box<dyn Question>> {
        let scenario = shared.rules.built(library, &self.scenario)?.scenario;
        let games = shared.play.games.unwrap_or(games::budget(&scenario).audit);
        Ok(Box::new(lab::Audit::new(&scenario, games)?))
    }
}
