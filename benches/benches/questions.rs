//! Whole questions at the sizes that the commands use by default, from loading the rules to the answer.

use lab::{Answer, Compare, Games, Lab, Question, Sensitivity};
use playtest_benches::scenario;

const SCENARIOS: [&str; 3] = ["sittang", "guru", "karo-pass"];

fn main() {
    divan::main();
}

/// The number of games that the commands scale their defaults by.
fn usual_games(name: &str) -> u64 {
    if name == "sittang" { 50_000 } else { 5_000 }
}

fn ask(question: engine::Result<impl Question>) -> Answer {
    question.unwrap().answer(&Lab { seed: 1, watch: &() })
}

/// Every built-in policy, or every plan against every plan. The aim is 5 s on two cores.
#[divan::bench(args = SCENARIOS, sample_count = 1, sample_size = 1)]
fn compare(name: &str) -> Answer {
    ask(Compare::new(&[scenario(name).into()], &[], Games::InAll(35 * usual_games(name))))
}

/// Every parameter and ruling. The aim is 30 s on two cores.
#[divan::bench(args = SCENARIOS, sample_count = 1, sample_size = 1)]
fn sensitivity(name: &str) -> Answer {
    ask(Sensitivity::new(scenario(name).build().unwrap(), &[], None, usual_games(name)))
}
