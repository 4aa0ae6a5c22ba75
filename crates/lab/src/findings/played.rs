//! The findings of the questions that play what they are given: `run`, `compare`, `sweep` and `sensitivity`.

use super::{Measured, Subject, Target};
use engine::estimate::Estimate;
use engine::figure::Figure;
use engine::game::Description;
use engine::params::{Param, Value};
use engine::table::Table;

super::data! {
    pub struct Run {
        pub games: u64,
        pub metrics: Vec<Estimate>,
        pub margins: Vec<Margin>,
        /// The game's own account, with its further charts only if they were asked for.
        pub account: Description,
        /// The printed tables and the board, if they were asked for.
        pub extras: Option<(Vec<Table>, Figure)>,
        #[serde(default)]
        pub players_map: Option<Figure>,
        /// Every rule, as a scenario file.
        pub rules: String,
    }

    /// How far a metric's interval was allowed to reach either way.
    pub struct Margin {
        pub metric: usize,
        pub wanted: f64,
        pub verdict: Precision,
    }

    #[derive(Copy, PartialEq)]
    pub enum Precision {
        Reached,
        /// About so many games.
        Needs(f64),
        /// Every game came out the same, which says nothing of how the next might differ.
        NeverVaried,
    }

    pub struct Compare {
        pub arms: Vec<Arm>,
        /// The metrics to speak of, by name, since arms need not keep them in the same place.
        pub headlines: Vec<String>,
        /// The side whose choice this is, and so whose idea of better counts.
        pub side: usize,
        /// For each headline, unless there are grids: the paired difference from the best arm to the next.
        /// A stop leaves it unknown.
        pub leads: Vec<Option<Estimate>>,
        /// One for each scenario, if two sides both have a choice of plans.
        pub grids: Vec<Grid>,
    }

    pub struct Arm {
        pub name: String,
        pub subject: Subject,
        pub played: Measured,
        /// The game's own charts.
        pub figures: Vec<Figure>,
    }

    /// Every plan against every plan.
    pub struct Grid {
        pub name: String,
        /// Where its arms start. They run row by row, a row for each of the first side's plans.
        pub start: usize,
        pub plans: [Vec<Plan>; 2],
        /// Both sides rolling for their plans, on fresh dice; `None` after a stop.
        pub best: Option<Measured>,
    }

    pub struct Plan {
        pub name: String,
        /// How often its side should choose it.
        pub share: f64,
        /// It is unused, but against the enemy's mix too close to call with those that are.
        pub is_close: bool,
    }

    pub struct Sweep {
        /// One or two, each with its values. Points run through the last fastest.
        pub keys: Vec<(Param, Vec<Value>)>,
        pub metrics: Vec<usize>,
        pub targets: Vec<Target>,
        /// The first has at least one point. After a stop the last lines and points are missing.
        pub lines: Vec<Line>,
    }

    pub struct Line {
        /// Its policies.
        pub name: String,
        /// Where the first key stands under them.
        pub now: Option<f64>,
        pub points: Vec<Measured>,
    }

    pub struct Sensitivity {
        pub metric: usize,
        /// The largest first, within each look, and the closest look first.
        pub effects: Vec<Effect>,
        /// The keys that could not go to the ends of their ranges, and those that could not move at all.
        pub stepped_in: Vec<String>,
        pub stuck: Vec<String>,
    }

    /// What moving one parameter did, at the last look that it had.
    pub struct Effect {
        pub param: Param,
        pub look: usize,
        pub games: u64,
        /// The metric with nothing moved, on the same dice.
        pub base: Estimate,
        pub ends: Vec<End>,
    }

    pub struct End {
        pub value: Value,
        pub result: Estimate,
        /// The result less the base, game by game.
        pub difference: Estimate,
    }

    pub struct Assumed {
        pub arms: Vec<String>,
        pub metrics: Vec<usize>,
        pub varied: Vec<Param>,
        /// For each arm under each set of guesses.
        pub games: u64,
        /// Each arm with the guesses that we made, and then under each set that was finished.
        pub stand: Vec<Measured>,
        pub draws: Vec<Vec<Measured>>,
        /// The sets that lost a guess to a clash with another rule.
        pub clashes: usize,
        pub conclusions: Vec<Conclusion>,
    }

    pub struct Conclusion {
        pub claim: Claim,
        pub as_it_stands: Verdict,
        /// The sets with each verdict, in its order.
        pub sets: [u64; 3],
    }

    pub enum Claim {
        Meets { arm: usize, target: Target },
        /// The first side wins more often than not.
        Favoured { arm: usize, metric: usize },
        /// The arm is better than the other, where `way` is the sign of better.
        Beats { arm: usize, metric: usize, way: f64 },
    }

    #[derive(Copy, PartialEq)]
    pub enum Verdict {
        Holds,
        Fails,
        TooClose,
    }
}

impl Compare {
    /// For a metric that every arm has.
    pub fn place(&self, arm: usize, metric: &str) -> usize {
        self.arms[arm]
            .subject
            .metric(metric)
            .expect("every arm has the headline metrics")
    }

    pub fn estimate(&self, arm: usize, metric: &str) -> Estimate {
        self.arms[arm].played.metrics[self.place(arm, metric)]
    }

    /// Against the first arm.
    pub fn difference(&self, arm: usize, metric: &str) -> Estimate {
        self.arms[arm].played.difference(self.place(arm, metric))
    }

    /// The arms, the best first.
    pub fn order(&self, metric: &str) -> Vec<usize> {
        let way = self.arms[0].subject.metrics[self.place(0, metric)].direction(self.side);
        let mut order: Vec<usize> = (0..self.arms.len()).collect();
        order.sort_by(|&a, &b| {
            (way * self.estimate(b, metric).mean).total_cmp(&(way * self.estimate(a, metric).mean))
        });
        order
    }
}

impl Sweep {
    /// How many points a whole line has.
    pub fn points(&self) -> usize {
        self.keys.iter().map(|(_, values)| values.len()).product()
    }

    /// What each key is at `point`.
    pub fn set(&self, point: usize) -> impl Iterator<Item = (&Param, &Value)> {
        let mut stride = self.points();
        self.keys.iter().map(move |(param, values)| {
            stride /= values.len();
            (param, &values[point / stride % values.len()])
        })
    }
}

impl Sensitivity {
    /// How many parameters get the closest look.
    pub const CLOSEST: usize = 20;
}

impl Assumed {
    /// Over the sets of guesses: an arm's lowest mean, its first decile, median and last decile, and its highest.
    pub fn spread(&self, arm: usize, metric: usize) -> [f64; 5] {
        let mut means: Vec<_> = self
            .draws
            .iter()
            .map(|arms| arms[arm].metrics[metric].mean)
            .collect();
        means.sort_by(f64::total_cmp);
        [0, 1, 5, 9, 10].map(|tenths| means[((means.len() - 1) * tenths + 5) / 10])
    }
}

impl Effect {
    /// From the lowest result to the highest, the rule as it stands among them.
    pub fn swing(&self) -> f64 {
        let means = self.ends.iter().map(|end| end.difference.mean);
        means.clone().fold(0.0, f64::max) - means.fold(0.0, f64::min)
    }

    pub fn is_nothing(&self) -> bool {
        self.ends.iter().all(|end| end.difference.is_nothing())
    }

    pub fn is_clear(&self) -> bool {
        self.ends.iter().any(|end| end.difference.excludes_zero())
    }
}
