//! The findings of the searches: `tune`, `optimise` and `levels`. Every figure is from dice that the search never saw.

use super::{Measured, Setting, Target};
use engine::estimate::Estimate;
use engine::params::{Param, Value};

super::data! {
    pub struct Tune {
        pub aims: Vec<Aim>,
        /// The metric by which a lone player's best policy was chosen, with `--against best`.
        pub best_at: Option<usize>,
        pub before: Offer,
        /// The smallest first. If none reaches the targets, only the nearest.
        pub offers: Vec<Offer>,
        /// The search ended for want of any way nearer, and not for want of games.
        pub is_hopeless: bool,
        pub fresh_seed: u64,
    }

    /// A target, and how near counts as on it.
    pub struct Aim {
        pub target: Target,
        /// How far from a single value will do. A range or a limit says that itself, and has 0.
        pub tolerance: f64,
        /// The miss that counts as one, so that misses of different metrics can be added.
        pub scale: f64,
    }

    pub struct Offer {
        /// Each parameter as it stands, and what to print instead.
        pub edit: Vec<(Param, Value)>,
        /// With `--against best`: each side's policies, and the share of games in which it plays each.
        pub against: Vec<Vec<(String, f64)>>,
        pub played: Measured,
        pub reached: bool,
        /// The edited scenario, as a file.
        pub file: Option<String>,
    }

    pub struct Optimise {
        pub goal: Goal,
        pub side: usize,
        /// The ready-made policy that it was grown from.
        pub from: String,
        /// How it differs: each parameter as found, and as it was if it was there.
        pub changes: Vec<(Param, Option<Param>)>,
        pub played: Measured,
        /// The policies that it had to beat, the best first; their differences are from the one found.
        pub rivals: Vec<(String, Measured)>,
        /// The policy, as a file.
        pub file: String,
        pub fresh_seed: u64,
    }

    /// What a policy is judged on: a metric to raise or lower, within limits on others.
    pub struct Goal {
        pub metric: usize,
        /// 1 to raise it, -1 to lower it.
        pub sign: f64,
        pub limits: Vec<Target>,
    }

    pub struct Levels {
        pub metric: usize,
        /// From the lowest up.
        pub levels: Vec<Level>,
        /// What edges are multiples of.
        pub step: f64,
        /// Each bar of the spread of results, less its rarest ends: where its middle is, and its share of games.
        pub bars: Vec<(f64, Estimate)>,
        /// If the shares were missed: the step that holds too many games to be cut, and its share of them.
        pub lump: Option<(f64, f64)>,
        /// The settings and the scenario that has them, as a file.
        pub file: Result<(Vec<Setting>, String), NoFile>,
        pub games: u64,
        pub fresh_seed: u64,
    }

    pub struct Level {
        pub name: String,
        pub wanted: f64,
        pub from: Option<f64>,
        pub below: Option<f64>,
        pub share: Estimate,
    }

    pub enum NoFile {
        NotTheScore,
        /// The scenario has this level too.
        OtherLevel(String),
        /// The game's reason.
        Refused(String),
    }
}

impl Tune {
    /// The first offer, or else the rules as they stand.
    pub fn best(&self) -> &Offer {
        self.offers.first().unwrap_or(&self.before)
    }

    /// The fewest that any figure rests on.
    pub fn games(&self) -> u64 {
        self.offers.iter().fold(self.before.played.games, |games, offer| games.min(offer.played.games))
    }
}

impl Aim {
    pub fn is_met(&self, mean: f64) -> bool {
        self.target.miss(mean).abs() <= self.tolerance + 1e-9
    }
}

impl Goal {
    pub fn allows(&self, metrics: &[Estimate]) -> bool {
        self.limits.iter().all(|limit| limit.miss(metrics[limit.metric].mean).abs() < 1e-12)
    }

    /// Whether `by`, a difference in the metric, is a gain of more than so many half-widths.
    pub fn gains(&self, by: Estimate, half_widths: f64) -> bool {
        self.sign * by.mean > half_widths * by.half_width()
    }
}
