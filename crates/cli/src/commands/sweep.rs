//! `playtest sweep`: what if this number moves?

use crate::driver::Analysis;
use crate::flags::Shared;
use crate::games;
use clap::Args;
use engine::Result;
use engine::scenario::Library;
use lab::Question;
use std::sync::Arc;

pub(super) const EXAMPLES: &str = "\
One key gives curves, with a line for each policy named; two keys give a heat map. --games is for each point.

Examples:
  playtest sweep sittang --vary energy.start=15..22 --target survival=48%
  playtest sweep sittang --vary calendar.start --policy selfless --policy ruthless --out start-date
  playtest sweep sittang --vary energy.start=16,18,20 --vary combat.lethality=50..200:25 --out map";

#[derive(Args)]
pub(crate) struct Sweep {
    /// A built-in scenario (see `playtest list`), or your own file or folder
    scenario: String,
    /// What moves: KEY=FROM..TO, KEY=FROM..TO:STEP, KEY=A,B,C, or KEY alone for its plausible range; once or twice
    #[arg(long, required = true, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// A measure to show; may be repeated [default: the game's main ones]
    #[arg(long, value_name = "METRIC")]
    metric: Vec<String>,
    /// A level to find and mark, such as survival=48% or face=8..12; may be repeated
    #[arg(long, value_name = "METRIC=VALUE")]
    target: Vec<String>,
}

impl Analysis for Sweep {
    fn prepare(&self, shared: &Shared, library: &Arc<Library>) -> Result<Box<dyn Question>> {
        let lineup = shared.rules.lineup(library, &self.scenario)?;
        let games = shared.play.games_for(games::budget(&lineup.scenario).sweep);
        Ok(Box::new(lab::Sweep::new(&lineup, &self.vary, &self.metric, &self.target, games)?))
    }
}
