//! What each question finds: numbers, keys and verdicts, as data that can be saved and told again.
//! The only sentences here are those that a game gives of itself. A metric is known by its place in the [`Subject`].

mod asked;
pub mod audit;
mod both;
mod column;
pub mod interest;
pub mod playable;
mod played;
mod searched;
mod shown;
mod target;

pub use asked::*;
pub use audit::Audit;
pub use both::*;
pub use column::{Column, ColumnKind};
pub use played::*;
pub use searched::*;
pub use shown::*;
pub use target::{Target, shown};

use crate::game_defaults::GameDefaults;
use engine::estimate::{Estimate, Unit};
use engine::figure::Mark;
use engine::game::{Detail, Metric};
use engine::learning::JUDGEMENT;
use engine::nouns::Nouns;
use engine::params::{Source, Value};
use engine::scenario::{Built, Scenario};
use std::collections::BTreeMap;

macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        $item
    )*};
}
use data;

/// A key and the value that it is given.
pub type Setting = (String, Value);

data! {
    pub struct Finding {
        pub subject: Subject,
        pub seed: u64,
        /// Play was stopped, and this covers only the games finished.
        pub partial: bool,
        pub warnings: Vec<String>,
        pub found: Found,
    }

    #[serde(rename_all = "lowercase")]
    pub enum Found {
        Run(Box<Run>),
        Compare(Compare),
        Sweep(Sweep),
        Sensitivity(Sensitivity),
        Assumed(Assumed),
        Tune(Box<Tune>),
        Optimise(Optimise),
        Both(Box<Both>),
        Audit(Box<Audit>),
        Levels(Levels),
        Breakdown(Breakdown),
        Check(Check),
        Template(Template),
        Params(Vec<ListedParam>),
        Replay(Box<Replay>),
        List(Vec<Listed>),
        Portrait(Box<Portrait>),
    }

    /// The scenario that was asked about, and the shape of its results.
    #[derive(Default)]
    pub struct Subject {
        pub name: String,
        pub title: String,
        /// Each side, and the policy that it is set to play.
        pub sides: Vec<(String, String)>,
        pub metrics: Vec<Metric>,
        pub details: Vec<Detail>,
        /// The metric that says how things turned out, whatever the score.
        pub outcome: usize,
        pub score: usize,
        pub rank: usize,
        /// The metric that counts the games decided by the turn limit.
        pub on_time: Option<usize>,
        pub history: Option<Mark>,
        /// One playing and several: "breakout", "breakouts".
        pub one: String,
        pub many: String,
        pub year: i32,
        /// How many of its numbers are assumed, and how many are readings of unclear rules.
        pub assumed: usize,
        pub rulings: usize,
        #[serde(default)]
        pub nouns: Nouns,
        /// For each policy that was named, whether it is a player who thinks for himself.
        #[serde(default)]
        pub thinks: BTreeMap<String, bool>,
    }

    /// How one version of the rules and players fared, among others on the same dice.
    pub struct Measured {
        pub games: u64,
        pub metrics: Vec<Estimate>,
        /// This version less the first, game by game; `None` for a metric that the first lacks.
        pub differences: Vec<Option<Estimate>>,
    }
}

/// The name of each side's policy, and whether it has a judgement of its own.
pub(crate) fn thinkers(scenario: &Scenario) -> impl Iterator<Item = (String, bool)> {
    let policies = (0..scenario.sides().len()).map(|side| scenario.policy(side));
    policies.map(|policy| (policy.name.clone(), policy.gives(JUDGEMENT)))
}

impl From<&Built> for Subject {
    fn from(
        Built {
            game,
            params,
            scenario,
            ..
        }: &Built,
    ) -> Self {
        let layout = game.layout();
        let sides = scenario.sides().iter().enumerate();
        let count = |source| params.iter().filter(|param| param.source == source).count();
        let mut nouns = GameDefaults::of(scenario)
            .map(|it| it.nouns)
            .unwrap_or_default();
        for side in scenario.sides().iter().filter(|_| sides.len() > 1) {
            nouns.add_proper(engine::words::label(side));
        }
        let with_noun = |metric: &Metric| Metric {
            noun: Some(nouns.of_result(&metric.label)),
            ..metric.clone()
        };
        Self {
            name: scenario.name.clone(),
            title: scenario.title.clone(),
            sides: sides
                .map(|(at, side)| (side.clone(), scenario.policy(at).name.clone()))
                .collect(),
            metrics: layout.metrics.iter().map(with_noun).collect(),
            details: layout.details.clone(),
            outcome: layout.outcome,
            score: layout.score,
            rank: layout.rank,
            on_time: game.layout().on_time,
            history: layout.history.clone(),
            one: layout.noun.0.to_owned(),
            many: layout.noun.1.to_owned(),
            year: layout.year,
            assumed: count(Source::Assumed),
            rulings: count(Source::Ruling),
            nouns,
            thinks: thinkers(scenario).collect(),
        }
    }
}

impl Subject {
    pub fn metric(&self, name: &str) -> Option<usize> {
        self.metrics.iter().position(|metric| metric.name == name)
    }

    /// The outcome, and the score if that is another metric.
    pub fn headline(&self) -> Vec<usize> {
        let mut metrics = vec![self.outcome, self.score];
        metrics.dedup();
        metrics
    }

    /// Whether the score is the chance that the first of two sides wins.
    pub fn is_contest(&self) -> bool {
        self.sides.len() == 2 && self.metrics[self.score].unit == Unit::Share
    }
}

impl Measured {
    /// For a metric that the first version has too.
    pub fn difference(&self, metric: usize) -> Estimate {
        self.differences[metric].expect("versions of one scenario have the same metrics")
    }
}
