//! The search against policies that were written knowing each scenario's trick. Each file's first
//! line names the metric and the trick, and its `[policy]` is the one written for it, which the search never sees.
//! For the whole table: `cargo test --release -p playtest-lab --test tricks -- --ignored --nocapture`

use engine::estimate::{Estimate, Unit};
use engine::scenario::Library;
use lab::{Found, Prepared};
use request::Request;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The written policy's result, and the search's on the same dice.
fn written_and_found(trick: &str, flags: &str) -> [Estimate; 2] {
    let text = std::fs::read_to_string(format!("tests/tricks/{trick}.toml")).unwrap();
    let metric = text["# ".len()..].split_once(':').unwrap().0.to_owned();
    let files = BTreeMap::from([("trick".to_owned(), text)]);
    let library = Library::new(vec![sim::RULESET], configs::files()).reading(Arc::new(files));
    let ask = |line: String| {
        Prepared::new(&Request::parse(&line, &["policy"]).unwrap(), &library)
            .unwrap()
            .answer(&())
            .found
    };
    let Found::Optimise(found) = ask(format!(
        "optimise trick --policy historical --maximise {metric} {flags}"
    )) else {
        panic!()
    };
    let Found::Run(written) = ask(format!(
        "run trick --games {} --seed {}",
        found.played.games, found.fresh_seed
    )) else {
        panic!()
    };
    let both = [&written.metrics, &found.played.metrics].map(|metrics| metrics[found.goal.metric]);
    let [written, searched] = both.map(|it| it.show_mean(Unit::Share));
    println!(
        "| {trick} | {metric} | {written} | {searched} | {} |",
        found.name
    );
    found
        .changes
        .iter()
        .for_each(|(param, _)| eprintln!("    {} = {}", param.key, param.value.to_toml()));
    both
}

#[test]
fn the_search_writes_the_condition_that_the_moon_calls_for() {
    let [written, found] = written_and_found("moon", "--effort 300k --games 10k");
    assert!(written.mean > 0.74 && found.mean > 0.74, "{found:?}");
}

#[test]
#[ignore = "plays about 200 million games"]
fn the_search_comes_within_a_point_of_every_written_policy() {
    let only = std::env::var("TRICK").unwrap_or_default();
    let files = std::fs::read_dir("tests/tricks")
        .unwrap()
        .map(|file| file.unwrap().file_name());
    let mut tricks: Vec<_> = files
        .filter_map(|name| Some(name.to_str()?.strip_suffix(".toml")?.to_owned()))
        .collect();
    tricks.sort();
    tricks.retain(|trick| {
        trick.contains(&only)
            && matches!(written_and_found(trick, ""), [written, found] if found.mean < written.mean - 0.01)
    });
    assert_eq!(tricks, [""; 0]);
}
