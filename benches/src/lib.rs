//! What the benchmarks share. Knows no files: it plays only the built-in scenarios.

use engine::scenario::{Library, Scenario};
use std::sync::Arc;

pub fn scenario(name: &str) -> Scenario {
    let rulesets = vec![sim::RULESET, tibet::RULESET];
    Arc::new(Library { rulesets, files: configs::files(), read: |_| Ok(None) }).scenario(name).unwrap()
}
