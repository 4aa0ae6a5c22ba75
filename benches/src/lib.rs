//! What the benchmarks share. Knows no files: it plays only the built-in scenarios.

use engine::scenario::{Library, Scenario};

pub fn scenario(name: &str) -> Scenario {
    let rulesets = vec![sim::RULESET, tibet::RULESET];
    Library::new(rulesets, configs::files()).scenario(name).unwrap()
}
