//! Whole questions at the sizes that the commands use by default, from loading the rules to the answer.

use configs::Budget;
use lab::{
    Answer, Audit, Compare, Games, Lab, Optimise, OptimiseOptions, Question, Sensitivity, Tune, TuneOptions,
};
use playtest_benches::scenario;

const SCENARIOS: [&str; 3] = ["sittang", "guru", "karo-pass"];

fn main() {
    divan::main();
}

fn usual(name: &str) -> Budget {
    Budget::of(scenario(name).ruleset())
}

fn ask(question: engine::Result<impl Question>) -> Answer {
    question.unwrap().answer(&Lab { seed: 1, watch: &() })
}

/// Every built-in policy, or every plan against every plan. The aim is 5 s on two cores.
#[divan::bench(args = SCENARIOS, sample_count = 1, sample_size = 1)]
fn compare(name: &str) -> Answer {
    ask(Compare::new(&[scenario(name).into()], &[], Games::InAll(usual(name).compare)))
}

/// Every parameter and ruling. The aim is 30 s on two cores.
#[divan::bench(args = SCENARIOS, sample_count = 1, sample_size = 1)]
fn sensitivity(name: &str) -> Answer {
    ask(Sensitivity::new(scenario(name).build().unwrap(), &[], None, usual(name).sensitivity))
}

/// Every hazard to reach history's survival, or every force to even a battle. The aim is 30 s on two cores.
#[divan::bench(args = SCENARIOS, sample_count = 1, sample_size = 1)]
fn tune(name: &str) -> Answer {
    let (target, vary) =
        if name == "sittang" { ("survival=48%", "hazards.*") } else { ("british_win=50%", "forces.*") };
    let Budget { confirm_rules: games, tune: effort, .. } = usual(name);
    let (targets, vary) = (vec![target.into()], vec![vary.into()]);
    ask(Tune::new(&scenario(name), &TuneOptions { targets, vary, games, effort, ..TuneOptions::default() }))
}

/// The first side's best policy for the score. The aim is 30 s on two cores.
#[divan::bench(args = SCENARIOS, sample_count = 1, sample_size = 1)]
fn optimise(name: &str) -> Answer {
    let Budget { confirm_policy: games, optimise: effort, .. } = usual(name);
    ask(Optimise::new(&scenario(name), &OptimiseOptions { games, effort, ..OptimiseOptions::default() }))
}

#[divan::bench(args = SCENARIOS, sample_count = 1, sample_size = 1)]
fn audit(name: &str) -> Answer {
    ask(Audit::new(&scenario(name), usual(name).audit))
}
