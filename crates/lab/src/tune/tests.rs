use super::*;
use crate::toy::{duel, raid};
use serde_json::{Value, json};

fn options(targets: &[&str], vary: &[&str]) -> TuneOptions {
    let owned = |texts: &[&str]| texts.iter().map(|text| (*text).to_owned()).collect();
    TuneOptions {
        targets: owned(targets),
        vary: owned(vary),
        games: 40_000,
        effort: 1_000_000,
        ..TuneOptions::default()
    }
}

fn tuned(scenario: &Scenario, options: &TuneOptions) -> Value {
    Tune::new(scenario, options).unwrap().answer(&Lab { seed: 1, watch: &() }).json
}

#[test]
fn a_planted_edit_is_recovered_and_a_different_one_offered() {
    // 0.45 × 0.8 × 0.95 by the hazards in 5 steps, or 0.7 × 0.5 × 0.95 = 33.25% by the river in 6.
    let found = tuned(&raid(&[]), &options(&["survival=33.8%"], &["hazards.air", "river.drown", "idle"]));
    assert_eq!((&found["reached"], &found["set"]), (&json!(true), &json!({"hazards.air": 45})));
    assert_eq!(found["alternatives"][0]["set"], json!({"river.drown": 50}));
}

#[test]
fn a_harsh_edit_is_also_offered_spread_over_more_cells() {
    // Hazards of 70% leave 22.8%: 8 steps on one cell, or 4 on each of two.
    let found = tuned(&raid(&[]), &options(&["survival=22.8%"], &["hazards.*"]));
    assert_eq!(found["set"].as_object().unwrap().len(), 1);
    assert_eq!(found["alternatives"][1]["set"], json!({"hazards.air": 40, "hazards.patrol": 30}));
}

#[test]
fn two_targets_fix_two_cells() {
    // Hazards of 50% and a river of 40%: 2 men drown, and 0.5 × 0.6 × 0.95 arrive.
    let found =
        tuned(&raid(&[]), &options(&["survival=28.5%", "drowned=2"], &["hazards.air", "river.drown"]));
    assert_eq!(found["set"], json!({"hazards.air": 40, "river.drown": 40}));
}

#[test]
fn bands_never_pass_a_hundred_and_blank_cells_stay_blank() {
    let found = tuned(&raid(&[]), &options(&["survival=0%"], &["hazards.*=0..60"]));
    let set = found["set"].as_object().unwrap();
    assert_eq!(set.values().filter_map(Value::as_i64).sum::<i64>(), 100);
    assert!(!set.contains_key("hazards.tank"));
}

#[test]
fn a_target_out_of_reach_gives_the_nearest_and_one_already_met_no_edit() {
    let found = tuned(&raid(&[]), &options(&["survival=95%"], &["hazards.*", "idle"]));
    assert_eq!(
        (&found["reached"], &found["set"]),
        (&json!(false), &json!({"hazards.air": 0, "hazards.patrol": 0}))
    );
    let found = tuned(&raid(&[]), &options(&["survival=53%", "face=4..6"], &["hazards.*"]));
    assert_eq!((&found["reached"], &found["set"]), (&json!(true), &json!({})));
}

#[test]
fn a_plateau_is_crossed() {
    // Nobody arrives until both the hazards and the river are eased.
    let hopeless = raid(&["hazards.air=90", "river.drown=100"]);
    let found = tuned(&hopeless, &options(&["survival=38%"], &["hazards.air", "river.drown", "idle"]));
    assert_eq!(found["reached"], true);
    assert_eq!(found["set"].as_object().unwrap().len(), 2);
}

#[test]
fn the_best_policy_is_the_one_held_to_the_target() {
    // Never looting gives 0.5 × 0.8; the default policy would have stopped a step sooner, at 41.8%.
    let options = TuneOptions { against_best: true, ..options(&["survival=40.5%"], &["hazards.air"]) };
    let found = tuned(&raid(&[]), &options);
    assert_eq!(
        (&found["set"], &found["against"]),
        (&json!({"hazards.air": 40}), &json!({"policy": {"careful": 1.0}}))
    );
}

#[test]
fn two_sides_are_balanced_at_their_best_mixes() {
    // On paper the duel is worth 42.5% and luck adds to every cell, though as set it is already even.
    let options = TuneOptions {
        against_best: true,
        games: 200_000,
        ..options(&["red_win=49.5%"], &["luck=-1,3,7,11"])
    };
    let found = tuned(&duel(&[]), &options);
    assert_eq!((&found["reached"], &found["set"]), (&json!(true), &json!({"luck": 7})));
    assert!((found["against"]["red"]["historical"].as_f64().unwrap() - 0.625).abs() < 0.03);
}

#[test]
fn new_values_are_multiples_of_the_step_even_from_an_odd_start() {
    let found = tuned(&raid(&["hazards.air=22"]), &options(&["survival=38%"], &["hazards.air=23..71"]));
    assert_eq!(found["set"], json!({"hazards.air": 40}));
}

#[test]
fn a_ruling_is_changed_from_no_to_yes() {
    // Cover halves the hazards: 0.85 × 0.8 × 0.95.
    let tune = Tune::new(&raid(&[]), &options(&["survival=64.6%"], &["rulings.*"])).unwrap();
    let told = tune.answer(&Lab { seed: 1, watch: &() }).sentences;
    assert_eq!(told[0], "Change “Cover halves the hazards” from no to yes.");
}

#[test]
fn bad_input_is_refused_before_play() {
    let tolerant = |target, tolerance: &str| TuneOptions {
        tolerances: vec![tolerance.into()],
        ..options(&[target], &["men"])
    };
    for (options, cause) in [
        (options(&["survival=40%", "survival=50%"], &["men"]), "two targets"),
        (options(&["survival=40%"], &["hazards.air=41..44"]), "steps of 5"),
        (tolerant("survival=40%", "1"), "ambiguous"),
        (tolerant("survival=40%", "0%"), "more than 0"),
        (tolerant("face=3..4", "0.5"), "no target with a single value"),
        (
            TuneOptions { against_best: true, ..options(&["face=3"], &["policy.knobs.pace"]) },
            "player's choice",
        ),
    ] {
        let told = Tune::new(&raid(&[]), &options).err().unwrap().to_string();
        assert!(told.contains(cause), "{told}");
    }
}
