//! The Tibet battles as the rest of the program sees them.

mod allocation;
mod bad_input;
mod charts;
mod directions;
mod every_parameter;
mod properties;
mod records;
mod warnings;

use engine::Result;
use engine::game::Totals;
use engine::scenario::{Built, Library, Scenario};
use std::sync::Arc;

const BATTLES: [&str; 3] = ["guru", "karo-pass", "red-idol-gorge"];

fn scenario<S: AsRef<str>>(name: &str, settings: &[S]) -> Result<Scenario> {
    let library =
        Arc::new(Library { rulesets: vec![tibet::RULESET], files: configs::files(), read: |_| Ok(None) });
    settings
        .iter()
        .try_fold(library.scenario(name)?, |scenario, setting| scenario.with_setting(setting.as_ref()))
}

fn built(name: &str, settings: &[&str]) -> Built {
    scenario(name, settings)
        .and_then(|scenario| scenario.build())
        .unwrap_or_else(|problem| panic!("{problem}"))
}

fn totals(built: &Built, games: usize) -> Totals {
    let layout = built.game.layout();
    let (mut totals, mut rows) = (Totals::new(layout), vec![0; games * layout.width()]);
    built.game.play(1, 0, &mut rows, Some(&mut totals.counts));
    totals.add(&rows, layout.width());
    totals
}

/// The scenario under each pair of its built-in plans.
fn under_every_plan(scenario: &Scenario) -> Vec<Scenario> {
    let [british, tibetan] = [0, 1].map(|side| scenario.built_in_policies(side).unwrap());
    let against =
        |ours| tibetan.iter().map(move |theirs| scenario.with_policy(0, ours).with_policy(1, theirs));
    british.iter().flat_map(against).collect()
}
