//! `playtest tune`: what do I print to get this result?

use crate::count;
use crate::driver::Analysis;
use crate::flags::Shared;
use crate::games;
use clap::{Args, ValueEnum};
use engine::Result;
use engine::scenario::Library;
use lab::{Question, TuneOptions};
use std::sync::Arc;

pub(super) const EXAMPLES: &str = "\
Looks for the edit of fewest cells, then smallest steps, and confirms it on 100,000 fresh games (Tibet: 30,000)
unless told otherwise. Writes tuned.toml, which `playtest run` accepts, to playtest-out/SCENARIO-tune.

Examples:
  playtest tune sittang --target survival=48% --vary 'hazards.*'
  playtest tune sittang --target survival=48% --target face=8..12 --vary 'hazards.*' --vary energy.start=12..24
  playtest tune sittang --target survival=60% --vary 'energy.*' --against best
  playtest tune guru --target british_win=50% --vary 'forces.*' --tolerance 2%";

#[derive(Args)]
pub(crate) struct Tune {
    /// A built-in scenario (see `playtest list`), or your own file or folder
    scenario: String,
    /// What an average should come to: survival=48%, face=8..12 or 'drowned<=2'; may be repeated
    #[arg(long, value_name = "METRIC=VALUE", required = true)]
    target: Vec<String>,
    /// What may move: a key or a 'glob.*', with a range or list if you like (KEY=40..90); may be repeated.
    /// A glob moves only numbers, or rulings, and leaves blank cells blank
    #[arg(long, value_name = "KEY[=RANGE]", required = true)]
    vary: Vec<String>,
    /// How near a single value will do: 2%, or face=0.5 [default: 1% for a share, else 2% of the value]
    #[arg(long, value_name = "[METRIC=]MARGIN")]
    tolerance: Vec<String>,
    /// Hold the target against the built-in policy, or plans, that do best under the edited rules
    #[arg(long, value_name = "WHOM", ignore_case = true, conflicts_with_all = ["policy", "british", "tibetan"])]
    against: Option<Against>,
    /// About how many games the search may play [default: 5M for Sittang, 1M for Tibet]
    #[arg(long, value_name = "N", value_parser = count::games)]
    effort: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Against {
    Best,
}

impl Analysis for Tune {
    fn prepare(&self, shared: &Shared, library: &Arc<Library>) -> Result<Box<dyn Question>> {
        let scenario = shared.rules.built(library, &self.scenario)?.scenario;
        let usual = games::budget(&scenario);
        let options = TuneOptions {
            targets: self.target.clone(),
            vary: self.vary.clone(),
            tolerances: self.tolerance.clone(),
            against_best: self.against.is_some(),
            games: shared.play.games.unwrap_or(usual.confirm_rules),
            effort: self.effort.unwrap_or(usual.tune),
        };
        Ok(Box::new(lab::Tune::new(&scenario, &options)?))
    }

    fn delivers(&self) -> Option<(&str, &'static str)> {
        Some((&self.scenario, "tune"))
    }
}
