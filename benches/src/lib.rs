//! What the benchmarks share. Knows no files: it plays only the built-in scenarios.

use engine::scenario::{Library, Scenario};
use std::sync::Arc;

pub fn library() -> Arc<Library> {
    Library::new(vec![sim::RULESET, tibet::RULESET], configs::files())
}

pub fn scenario(name: &str) -> Scenario {
    library().scenario(name).unwrap()
}
