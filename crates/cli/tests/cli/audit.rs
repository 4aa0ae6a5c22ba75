use crate::support::Desk;
use serde_json::{Value, json};

/// The keys of each finding of this `kind`.
fn found(audit: &Value, kind: &str) -> Value {
    let findings = audit["findings"].as_array().unwrap().iter();
    findings
        .filter(|finding| finding["kind"] == kind)
        .map(|finding| finding["keys"].clone())
        .collect()
}

#[test]
fn as_printed_the_launcher_is_free_face_and_burning_dominates() {
    let desk = Desk::new();
    let audit = desk.json("audit sittang --games 5k --out audit");
    assert_eq!(
        found(&audit, "free_score"),
        json!([["policy.when.take_launcher", "scoring.points.launcher"]])
    );
    assert_eq!(
        found(&audit, "dominates_score"),
        json!([["scoring.points.burn"]])
    );
    assert_eq!(
        [found(&audit, "best_play"), found(&audit, "one_way_to_play")],
        [json!([["policy"]]), json!([["policy"]])]
    );
    assert!(
        [
            "score.pdf",
            "decisions.png",
            "findings.parquet",
            "best-policy.toml"
        ]
        .iter()
        .all(|file| desk.path("audit").join(file).exists())
    );
}

#[test]
fn each_finding_goes_when_an_edit_fixes_it_and_the_other_stays() {
    let desk = Desk::new();
    desk.write(
        "heavy.toml",
        "extends = 'sittang'\nenergy.launcher_extra = 50",
    );
    for (scenario, free, dominant) in [
        ("heavy.toml", 0, 1),
        ("sittang --set scoring.points.burn=0.25", 1, 0),
    ] {
        let audit = desk.json(&format!("audit {scenario} --games 5k"));
        let counts = ["free_score", "dominates_score"]
            .map(|kind| found(&audit, kind).as_array().unwrap().len());
        assert_eq!(counts, [free, dominant], "{scenario}");
    }
}

#[test]
fn face_for_the_men_that_a_decision_saves_is_not_free() {
    let desk = Desk::new();
    desk.write(
        "men.toml",
        "extends = 'sittang'\nscoring = { face = 'each * arrived', points.each = 1 }",
    );
    let audit = desk.json("audit men.toml --games 5k");
    assert_eq!(found(&audit, "free_score"), json!([]));
    assert!(
        found(&audit, "one_right_answer")
            .as_array()
            .unwrap()
            .contains(&json!(["policy.when.break_off"]))
    );
}

#[test]
fn the_parts_of_any_formula_add_up_to_the_whole() {
    let desk = Desk::new();
    for formula in [
        "arrived + burn * min(burned, 3)",
        "burn * arrival * burned - man_left",
    ] {
        desk.write(
            "f.toml",
            format!("extends = 'sittang'\nscoring.face = '{formula}'"),
        );
        desk.ok("audit f.toml --games 200 --width 60 --out f");
        let table = desk.read("f/score-table.csv");
        // Names may hold commas, and each row ends in a mean, a low and a high.
        let means: Vec<f64> = table
            .lines()
            .skip(1)
            .map(|row| row.rsplit(',').nth(2).unwrap().parse().unwrap())
            .collect();
        let (whole, parts) = means.split_last().unwrap();
        assert!(
            (parts.iter().sum::<f64>() - whole).abs() < 1e-6 && *whole > 1.0,
            "{table}"
        );
    }
}

#[test]
fn a_hopeless_battle_is_lopsided_and_absent_troops_are_idle() {
    let audit = Desk::new().json("audit guru --set forces.tibetan.swords=0 --games 400");
    assert_eq!(found(&audit, "lopsided").as_array().unwrap().len(), 1);
    assert!(
        found(&audit, "idle_number")[0]
            .as_array()
            .unwrap()
            .contains(&json!("moving.horse"))
    );
}

#[test]
fn what_did_not_happen_is_said_with_its_number_of_games() {
    let audit = Desk::new().json("audit sittang --games 200");
    let texts = || {
        audit["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["text"].as_str().unwrap())
    };
    // Of things that happen once in 23 games, 19 in 20 would have shown in 70.
    let unseen = texts()
        .find(|text| text.contains("did not come into play"))
        .unwrap();
    assert!(
        unseen.contains("in 70 breakouts") && unseen.contains("1 breakout in 23"),
        "{unseen}"
    );
    assert!(!texts().any(|text| text.contains("however")));
}
