//! What the searches share: edits, the dice that confirm a find, and how a find is qualified.

use crate::{Answer, Lab, MOST_GAMES, wording};
use engine::estimate::{Estimate, Moments, grouped};
use engine::game::{Layout, Metric};
use engine::params::Value;
use engine::scenario::{Built, Policy, Scenario};
use engine::table::{Cell, Table};
use engine::{Problem, Result};

pub(crate) type Setting = (String, Value);

pub(crate) fn edited(scenario: &Scenario, settings: &[Setting]) -> Scenario {
    scenario.with_values(settings.iter().map(|(key, value)| (key.as_str(), value.clone()))).with_spare_knobs()
}

/// The `set` object of a JSON document.
pub(crate) fn set_json(settings: &[Setting]) -> serde_json::Value {
    settings.iter().map(|(key, value)| (key.clone(), serde_json::json!(value))).collect()
}

/// The side's built-in policies, less any that these rules and settings refuse.
pub(crate) fn shipped(scenario: &Scenario, side: usize) -> Result<Vec<Policy>> {
    let mut policies = scenario.built_in_policies(side)?;
    policies.retain(|policy| scenario.with_policy(side, policy).build().is_ok());
    if policies.is_empty() {
        return Err(Problem::new("none of the built-in policies can play under these rules and settings")
            .help("leave out any --set of a policy's keys"));
    }
    Ok(policies)
}

/// The side's policy as set, then each built-in one that differs from it and can play.
pub(crate) fn contenders(scenario: &Scenario, side: usize) -> Result<Vec<(Policy, Built)>> {
    let mut all = vec![(scenario.policy(side).clone(), scenario.build()?)];
    for policy in scenario.built_in_policies(side)? {
        let Ok(built) = scenario.with_policy(side, &policy).with_spare_knobs().build() else { continue };
        if policy.name != all[0].0.name {
            all.push((policy, built));
        } else if built.policy_toml(side, "") != all[0].1.policy_toml(side, "") {
            all[0].0.name += " (yours)";
            all.push((policy, built));
        }
    }
    Ok(all)
}

/// Refuses a job of no games, or of more than could ever be waited for.
pub(crate) fn within_limit(games: u64, in_all: u64) -> Result<()> {
    if games == 0 || in_all > MOST_GAMES {
        let cause = format!("a job must play from 1 to {} games in all", grouped(MOST_GAMES));
        return Err(Problem::new(cause).help("ask for fewer games"));
    }
    Ok(())
}

impl Lab<'_> {
    /// The dice of one stage of a search.
    pub(crate) fn searching(&self, stage: u64) -> Self {
        self.fresh(1 + stage)
    }

    /// Dice that no search sees, with a seed short enough to type.
    pub(crate) fn confirming(&self) -> Self {
        Self { seed: self.fresh(0).seed % 1_000_000_000, ..*self }
    }
}

pub(crate) fn mean(metric: &Metric, moments: &Moments) -> f64 {
    moments.mean() / metric.denominator as f64
}

/// A metric's label as it stands inside a sentence.
pub(crate) fn named(metric: &Metric) -> String {
    format!("“{}”", metric.label)
}

/// A row for each main metric and each of `also`, and a column for each named set of estimates.
pub(crate) fn metrics_table(layout: &Layout, also: &[usize], columns: &[(&str, &[Estimate])]) -> Table {
    let mut table = Table::new("metrics", "Before and after, on fresh dice", &["Measure"]);
    table.columns.extend(columns.iter().map(|(name, _)| (*name).to_owned()));
    for (index, metric) in layout.metrics.iter().enumerate() {
        if metric.main || also.contains(&index) {
            let cells = columns.iter().map(|(_, estimates)| Cell::estimate(estimates[index], metric.unit));
            table.rows.push([Cell::text(&metric.label)].into_iter().chain(cells).collect());
        }
    }
    table
}

/// How the figures of a confirmation were come by, for a caption or a note.
pub(crate) fn confirmed_on(games: u64, layout: &Layout, lab: &Lab) -> String {
    format!(
        "Each figure is from {} on dice that the search never saw (seed {}, drawn from seed {}), with its 95% interval.",
        wording::games(games, layout),
        lab.confirming().seed,
        lab.seed
    )
}

/// Adds what every search's answer ends with.
pub(crate) fn qualified(mut answer: Answer, built: &Built, lab: &Lab) -> Answer {
    answer.partial = lab.watch.stopped();
    answer.notes.push(wording::rests_on_assumptions(&built.params));
    answer.json["seed"] = lab.seed.into();
    answer.json["partial"] = answer.partial.into();
    answer
}
