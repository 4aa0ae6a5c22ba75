use crate::findings::{Both, Found};
use crate::toy::{ask, refused, stopped};
use std::collections::BTreeMap;

fn both(flags: &str) -> Both {
    let Found::Both(found) = ask(&format!("optimise {flags} --side both")) else {
        panic!()
    };
    *found
}

/// How often a mix's file gives each value of `key`.
fn chances(file: &str, key: &str) -> BTreeMap<String, f64> {
    let mut all = BTreeMap::new();
    let mut share = 1.0;
    for (name, rest) in file.lines().filter_map(|line| line.split_once(" = ")) {
        let value = rest.split(' ').next().unwrap().trim_matches('"');
        match name {
            "chance" => share = value.parse::<f64>().unwrap() / 100.0,
            _ if name == key => *all.entry(value.to_owned()).or_default() += share,
            _ => {}
        }
    }
    all
}

fn assert_solved(found: &Both, value: f64, key: &str, mixes: [&[(&str, f64)]; 2]) {
    assert!(
        found.is_settled && (found.played.metrics[0].mean - value).abs() < 0.01,
        "{found:#?}"
    );
    for (mix, paper) in found.mixes.iter().zip(mixes) {
        let chances = chances(&mix.file, key);
        let is_near = |(name, share): &(&str, f64)| (chances[*name] - share).abs() < 0.03;
        assert!(
            chances.len() == paper.len() && paper.iter().all(is_near),
            "{}",
            mix.file
        );
    }
}

#[test]
fn a_mix_of_ready_made_plans_is_the_one_on_paper() {
    let paper: [&[_]; 2] = [
        &[("hold", 0.625), ("rush", 0.375)],
        &[("hold", 0.75), ("rush", 0.25)],
    ];
    assert_solved(&both("duel --effort 10M"), 0.425, "plan", paper);
}

#[test]
fn a_mix_of_plans_that_nobody_wrote_is_the_one_on_paper() {
    let paper = [
        ("north", 1.0 / 6.0),
        ("east", 1.0 / 3.0),
        ("south", 1.0 / 3.0),
        ("west", 1.0 / 6.0),
    ];
    assert_solved(&both("gates --effort 10M"), 5.0 / 6.0, "gate", [&paper; 2]);
}

#[test]
fn where_one_plan_is_best_there_is_no_lot() {
    let found = both("duel --effort 10M --set odds.hold.rush=60");
    assert_solved(&found, 0.5, "plan", [&[("hold", 1.0)]; 2]);
    assert!(!found.mixes[0].file.contains("mix"));
}

#[test]
fn a_key_that_is_set_is_held_in_every_plan() {
    let found = both("duel --effort 10M --set blue.plan=rush");
    assert_solved(&found, 0.8, "plan", [&[("rush", 1.0)]; 2]);
}

#[test]
fn a_search_that_runs_out_gives_a_range_that_holds_the_truth() {
    let found = both("gates --effort 300");
    let (low, high) = found.range(0).unwrap();
    assert!(
        !found.is_settled && low < 5.0 / 6.0 && 5.0 / 6.0 < high,
        "{found:#?}"
    );
}

#[test]
fn a_last_plan_that_gains_is_kept_in_the_file_but_never_drawn() {
    let found = both("gates --effort 300");
    let gains = found
        .replies
        .as_ref()
        .unwrap()
        .each_ref()
        .map(|reply| reply.gain.mean > 0.02);
    assert!(gains.contains(&true), "{found:#?}");
    for (mix, gains) in found.mixes.iter().zip(gains) {
        assert_eq!(
            mix.file.contains("[mix.last_search]\nchance = 0 "),
            gains,
            "{}",
            mix.file
        );
    }
}

#[test]
fn a_search_too_short_to_find_anything_settles_nothing() {
    let found = both("duel --effort 100k --set odds.hold.rush=60");
    assert!(
        !found.is_settled
            && found
                .replies
                .unwrap()
                .iter()
                .all(|reply| reply.gain.mean <= 0.0)
    );
}

#[test]
fn a_stop_leaves_mixes_but_no_verdict() {
    for after in [1, 50_000] {
        let Found::Both(found) = stopped("optimise gates --side both --effort 10M", after) else {
            panic!()
        };
        assert!(!found.is_settled && found.replies.is_none());
        assert!((chances(&found.mixes[0].file, "gate").values().sum::<f64>() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn it_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        serde_json::to_string(&pool.install(|| both("gates --effort 1M"))).unwrap()
    });
    assert_eq!(one, three);
}

#[test]
fn bad_input_is_refused_before_play() {
    refused(&[
        ("optimise raid --side both", "not a game for two sides"),
        (
            "optimise duel --side both --maximise turns",
            "cannot be used with --maximise",
        ),
        (
            "optimise duel --side both --require turns<=3",
            "cannot be used with --require",
        ),
        (
            "optimise duel --side both --vary red.nerve",
            "cannot be used with --vary",
        ),
    ]);
}
