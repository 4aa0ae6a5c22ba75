//! `playtest sensitivity`: which numbers matter at all?

use crate::driver::Analysis;
use crate::flags::Shared;
use crate::games;
use clap::Args;
use engine::scenario::Library;
use engine::{Problem, Result};
use lab::{Assumed, Guesswork, Question};
use std::sync::Arc;

pub(super) const EXAMPLES: &str = "\
Moves each number alone to both ends of its plausible range, and each ruling to its other readings. --games is for
each setting of the twenty that matter most; the rest get fewer. With --assumed it is for each set of guesses.

Examples:
  playtest sensitivity sittang --out tornado
  playtest sensitivity sittang --metric face --vary 'hazards.*'
  playtest sensitivity sittang --assumed --policy selfless --policy ruthless
  playtest sensitivity guru --assumed --claim 'british_win>=60%'";

#[derive(Args)]
pub(crate) struct Sensitivity {
    /// A built-in scenario (see `playtest list`), or your own file or folder
    scenario: String,
    /// The measure to watch; with --assumed it may be repeated [default: survival, or british_win]
    #[arg(long, value_name = "METRIC")]
    metric: Vec<String>,
    /// Move only these: a key or a glob, with a range of your own if you like; may be repeated
    #[arg(long, value_name = "KEY[=VALUES]", conflicts_with = "assumed")]
    vary: Vec<String>,
    /// Vary all the assumed numbers together, and say how often each conclusion holds
    #[arg(long)]
    assumed: bool,
    /// With --assumed: a conclusion to test, such as 'survival>=50%' or face=8..12; may be repeated
    #[arg(long, value_name = "CLAIM", requires = "assumed")]
    claim: Vec<String>,
    /// With --assumed: vary the readings of unclear rules too
    #[arg(long, requires = "assumed")]
    rulings: bool,
    /// With --assumed: how many sets of guesses to try, from 2 to 10,000 [default: 200]
    #[arg(long, value_name = "N", requires = "assumed", value_parser = crate::count::games)]
    draws: Option<u64>,
}

impl Analysis for Sensitivity {
    fn prepare(&self, shared: &Shared, library: &Arc<Library>) -> Result<Box<dyn Question>> {
        if self.assumed {
            let (metrics, claims) = (self.metric.clone(), self.claim.clone());
            let asked = Guesswork { metrics, claims, rulings: self.rulings, draws: self.draws };
            let lineup = shared.rules.lineup(library, &self.scenario)?;
            let games = shared.play.games_for(games::budget(&lineup.scenario).assumed);
            return Ok(Box::new(Assumed::new(&lineup, &asked, games)?));
        }
        if self.metric.len() > 1 {
            return Err(Problem::new("a tornado chart shows one --metric").help("run it once for each"));
        }
        let (built, metric) = (shared.rules.built(library, &self.scenario)?, self.metric.first());
        let games = shared.play.games.unwrap_or(games::budget(&built.scenario).sensitivity);
        Ok(Box::new(lab::Sensitivity::new(built, &self.vary, metric.map(String::as_str), games)?))
    }
}
