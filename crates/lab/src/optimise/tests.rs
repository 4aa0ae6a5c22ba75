use super::*;
use crate::toy::{duel, raid};
use serde_json::{Value, json};

fn options(metric: &str) -> OptimiseOptions {
    OptimiseOptions {
        metric: Some(metric.into()),
        games: 40_000,
        effort: 2_000_000,
        ..OptimiseOptions::default()
    }
}

fn best(scenario: &Scenario, options: &OptimiseOptions) -> Value {
    Optimise::new(scenario, options).unwrap().answer(&Lab { seed: 1, watch: &() }).json
}

fn mean(found: &Value, metric: &str) -> f64 {
    found["metrics"][metric]["mean"].as_f64().unwrap()
}

#[test]
fn a_planted_optimum_is_found() {
    // No shipped policy has a pace of 4. With that, looting always gives 10 × 0.56 × 0.9 + 3.
    let found = best(&raid(&[]), &options("face"));
    assert_eq!(found["set"]["policy.knobs.pace"], 4);
    assert!((mean(&found, "face") - 8.04).abs() < 0.03, "{found}");
}

#[test]
fn a_requirement_stops_the_climb_at_its_edge() {
    // Looting on 1 or 2 leaves 54.1% alive, and on 1 to 3 only 53.2%.
    let found =
        best(&raid(&[]), &OptimiseOptions { require: vec!["survival>=53.7%".into()], ..options("face") });
    assert_eq!(found["set"], json!({"policy.knobs.pace": 4, "policy.knobs.greed": 2}));
    assert_eq!(found["meets_requirements"], true);
}

#[test]
fn an_impossible_requirement_gives_the_nearest() {
    let found =
        best(&raid(&[]), &OptimiseOptions { require: vec!["survival>=90%".into()], ..options("face") });
    assert_eq!(found["meets_requirements"], false);
    assert!((mean(&found, "survival") - 0.56).abs() < 0.003);
}

#[test]
fn a_shipped_policy_that_cannot_be_beaten_is_matched_exactly() {
    let found = best(&raid(&[]), &options("survival"));
    assert_eq!(found["set"], json!({"policy.knobs.greed": 0}));
    assert_eq!(found["rivals"][0]["metrics"], found["metrics"]);
}

#[test]
fn settings_are_held_and_only_named_keys_move() {
    let held = best(&raid(&["policy.knobs.pace=1"]), &options("face"));
    assert!((mean(&held, "face") - 5.04).abs() < 0.03);
    let named =
        best(&raid(&[]), &OptimiseOptions { vary: vec!["policy.knobs.pace=0..3".into()], ..options("face") });
    assert_eq!(named["set"], json!({"policy.knobs.pace": 3}));
}

#[test]
fn each_side_finds_its_best_reply() {
    let red = best(&duel(&["blue.plan=rush"]), &options("red_win"));
    assert_eq!((&red["side"], &red["set"]), (&json!("red"), &json!({"red.plan": "rush"})));
    let blue = best(&duel(&[]), &OptimiseOptions { minimise: true, ..options("red_win") });
    assert_eq!((&blue["side"], &blue["set"]), (&json!("blue"), &json!({"blue.plan": "rush"})));
}

#[test]
fn bad_input_is_refused_before_play() {
    let requiring = |texts: &[&str]| OptimiseOptions {
        require: texts.iter().map(|text| (*text).into()).collect(),
        ..options("face")
    };
    for (scenario, options, cause) in [
        (raid(&[]), options("fame"), "did you mean `face`"),
        (raid(&[]), requiring(&["survival=50%"]), "survival>=50%"),
        (raid(&[]), requiring(&["survival>=50%", "survival<=40%"]), "contradict"),
        (raid(&[]), OptimiseOptions { vary: vec!["hazards.*".into()], ..options("face") }, "playtest tune"),
        (duel(&["red.plan=hold", "red.nerve=2"]), options("red_win"), "free to move"),
        (duel(&[]), options("turns"), "--side red"),
    ] {
        let told = Optimise::new(&scenario, &options).err().unwrap().to_string();
        assert!(told.contains(cause), "{told}");
    }
}
