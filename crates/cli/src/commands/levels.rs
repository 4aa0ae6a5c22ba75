//! `playtest levels`: where should the victory levels begin?

use crate::driver::Analysis;
use crate::flags::Shared;
use crate::games;
use clap::Args;
use engine::Result;
use engine::scenario::Library;
use lab::Question;
use std::sync::Arc;

pub(super) const EXAMPLES: &str = "\
Finds the edges on 100,000 games (Tibet: 30,000) unless told otherwise, and confirms the shares on as many
fresh ones. For face it writes levels.toml, which `playtest run` accepts, to playtest-out/SCENARIO-levels.

Examples:
  playtest levels sittang --share disgrace=20% --share honourable=70% --share legend=10%
  playtest levels bring-them-home --policy selfless --step 5
  playtest levels guru --metric british_losses --share cheap=25%,fair=50%,dear=25%";

#[derive(Args)]
pub(crate) struct Levels {
    /// A built-in scenario (see `playtest list`), or your own file or folder
    scenario: String,
    /// A level and the share of games that should earn it; one for each level, from the lowest score up
    /// [default: the scenario's own levels, sharing alike]
    #[arg(long, value_name = "NAME=SHARE", value_delimiter = ',')]
    share: Vec<String>,
    /// The metric to cut into levels [default: the game's score]
    #[arg(long)]
    metric: Option<String>,
    /// Edges are multiples of this; for a share it is in per cent
    #[arg(long, value_name = "N", default_value_t = 1.0, allow_negative_numbers = true)]
    step: f64,
}

impl Analysis for Levels {
    fn prepare(&self, shared: &Shared, library: &Arc<Library>) -> Result<Box<dyn Question>> {
        let scenario = shared.rules.built(library, &self.scenario)?.scenario;
        let games = shared.play.games.unwrap_or(games::budget(&scenario).confirm_rules);
        Ok(Box::new(lab::Levels::new(&scenario, self.metric.as_deref(), &self.share, self.step, games)?))
    }

    fn delivers(&self) -> Option<(&str, &'static str)> {
        Some((&self.scenario, "levels"))
    }
}
