//! Whole questions at the sizes that the commands use by default, from loading the rules to the finding.

use lab::{Finding, Prepared};
use playtest_benches::library;
use request::Request;

const SCENARIOS: [&str; 3] = ["sittang", "guru", "karo-pass"];

fn main() {
    divan::main();
}

fn ask(line: &str) -> Finding {
    Prepared::new(&Request::parse(line, &[]).unwrap(), &library())
        .unwrap()
        .answer(&())
}

/// Every built-in policy, or every plan against every plan.
#[divan::bench(args = SCENARIOS, sample_count = 1, sample_size = 1)]
fn compare(name: &str) -> Finding {
    ask(&format!("compare {name}"))
}

/// Every parameter and ruling.
#[divan::bench(args = SCENARIOS, sample_count = 1, sample_size = 1)]
fn sensitivity(name: &str) -> Finding {
    ask(&format!("sensitivity {name}"))
}

/// Every hazard to reach history's survival, or every force to even a battle.
#[divan::bench(args = SCENARIOS, sample_count = 1, sample_size = 1)]
fn tune(name: &str) -> Finding {
    let aim = if name == "sittang" {
        "survival=48% --vary hazards.*"
    } else {
        "british_win=50% --vary forces.*"
    };
    ask(&format!("tune {name} --target {aim}"))
}

/// The first side's best policy for the score.
#[divan::bench(args = SCENARIOS, sample_count = 1, sample_size = 1)]
fn optimise(name: &str) -> Finding {
    ask(&format!("optimise {name}"))
}

#[divan::bench(args = SCENARIOS, sample_count = 1, sample_size = 1)]
fn audit(name: &str) -> Finding {
    ask(&format!("audit {name}"))
}
