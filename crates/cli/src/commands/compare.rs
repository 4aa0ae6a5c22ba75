//! `playtest compare`: which policy is best, and did my edit help?

use crate::driver::Analysis;
use crate::flags::Shared;
use crate::games;
use clap::Args;
use engine::Result;
use engine::scenario::Library;
use lab::Question;
use std::sync::Arc;

pub(super) const EXAMPLES: &str = "\
Everything compared plays the same dice, and is set against the first. With one scenario and no policy named, all
the built-in policies are ranked; in Tibet every British plan meets every Tibetan plan. --games is for each of them.

Examples:
  playtest compare sittang --out policies
  playtest compare sittang --policy selfless --policy ruthless
  playtest compare sittang my-rewrite.toml --metric drowned
  playtest compare guru";

#[derive(Args)]
pub(crate) struct Compare {
    /// Built-in scenarios (see `playtest list`), or your own files or folders; all versions of one game
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<String>,
    /// The measure to rank by; may be repeated [default: survival and face, or british_win]
    #[arg(long, value_name = "METRIC")]
    metric: Vec<String>,
}

impl Analysis for Compare {
    fn prepare(&self, shared: &Shared, library: &Arc<Library>) -> Result<Box<dyn Question>> {
        let lineups = self.scenarios.iter().map(|name| shared.rules.lineup(library, name));
        let lineups: Vec<_> = lineups.collect::<Result<_>>()?;
        let games = shared.play.games_for(games::budget(&lineups[0].scenario).compare);
        Ok(Box::new(lab::Compare::new(&lineups, &self.metric, games)?))
    }
}
