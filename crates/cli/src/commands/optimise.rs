//! `playtest optimise`: how well can a clever player do?

use crate::count;
use crate::driver::Analysis;
use crate::flags::Shared;
use crate::games;
use clap::Args;
use engine::Result;
use engine::scenario::Library;
use lab::{OptimiseOptions, Question};
use std::sync::Arc;

pub(super) const EXAMPLES: &str = "\
Searches a policy's knobs, switches and route, and confirms the best on 50,000 fresh games (Tibet: 15,000)
unless told otherwise. Writes policy.toml to playtest-out/SCENARIO-optimise. A key given with --set is held.

Examples:
  playtest optimise sittang --maximise face
  playtest optimise sittang --maximise survival --require 'officer_survives>=60%'
  playtest optimise sittang --minimise drowned --set policy.route=shortest
  playtest optimise guru --side tibetan";

#[derive(Args)]
pub(crate) struct Optimise {
    /// A built-in scenario (see `playtest list`), or your own file or folder
    scenario: String,
    /// The metric to raise [default: the side's score]
    #[arg(long, alias = "maximize", value_name = "METRIC")]
    maximise: Option<String>,
    /// The metric to lower
    #[arg(long, alias = "minimize", value_name = "METRIC", conflicts_with = "maximise")]
    minimise: Option<String>,
    /// A limit that an average must keep, in quotes: 'officer_survives>=60%'; may be repeated
    #[arg(long, value_name = "LIMIT")]
    require: Vec<String>,
    /// Search only these of the policy's keys, with a range or list if you like; may be repeated
    #[arg(long, value_name = "KEY[=RANGE]")]
    vary: Vec<String>,
    /// Whose plan to search, against the other side's plan as set [default: the side that wants the result]
    #[arg(long, value_name = "SIDE")]
    side: Option<String>,
    /// About how many games the search may play [default: 5M for Sittang, 600k for Tibet]
    #[arg(long, value_name = "N", value_parser = count::games)]
    effort: Option<u64>,
}

impl Analysis for Optimise {
    fn prepare(&self, shared: &Shared, library: &Arc<Library>) -> Result<Box<dyn Question>> {
        let scenario = shared.rules.built(library, &self.scenario)?.scenario;
        let usual = games::budget(&scenario);
        let options = OptimiseOptions {
            metric: self.maximise.clone().or(self.minimise.clone()),
            minimise: self.minimise.is_some(),
            require: self.require.clone(),
            vary: self.vary.clone(),
            side: self.side.clone(),
            games: shared.play.games.unwrap_or(usual.confirm_policy),
            effort: self.effort.unwrap_or(usual.optimise),
        };
        Ok(Box::new(lab::Optimise::new(&scenario, &options)?))
    }

    fn delivers(&self) -> Option<(&str, &'static str)> {
        Some((&self.scenario, "optimise"))
    }
}
