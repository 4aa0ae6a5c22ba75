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

/// The mean of each figure behind the first finding of this `kind`.
fn evidence(audit: &Value, kind: &str) -> Vec<f64> {
    let mut findings = audit["findings"].as_array().unwrap().iter();
    let finding = findings.find(|finding| finding["kind"] == kind).unwrap();
    let figures = finding["evidence"].as_array().unwrap().iter();
    figures
        .map(|figure| figure["value"]["mean"].as_f64().unwrap())
        .collect()
}

#[test]
fn the_rewrite_passes_the_audit_that_the_printed_game_fails() {
    let desk = Desk::new();
    let studies = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../configs/studies");
    desk.copy(&studies, ".");
    let printed = desk.json("audit sittang --games 1k");
    assert_eq!(
        found(&printed, "cannot_be_rolled")
            .as_array()
            .unwrap()
            .len(),
        4
    );
    assert!(evidence(&printed, "rolls")[0] > 400.0);

    let rewrite = desk.json("audit sittang-rewritten.toml --games 4k");
    for kind in ["cannot_be_rolled", "levels_disagree", "free_score"] {
        assert_eq!(found(&rewrite, kind), json!([]), "{kind}");
    }
    let rolls = evidence(&rewrite, "rolls");
    let (in_all, by_rule) = rolls.split_first().unwrap();
    assert!(*in_all < 400.0 && (by_rule.iter().sum::<f64>() - in_all).abs() < 1e-6);
}

#[test]
fn levels_that_contradict_the_win_are_found_with_the_share_of_games_between() {
    let desk = Desk::new();
    desk.write(
        "dice.toml",
        "extends = 'sittang'\n[scoring]\nface = 'd10'\nwin = 'face >= 6'\n\
         levels = { poor = 'lowest', fair = 4, grand = 10 }",
    );
    let audit = desk.json("audit dice.toml --games 8k --out o");
    // Fair or better is 4 to 10 on the die, and of those 4 and 5 lose.
    let shares = evidence(&audit, "levels_disagree");
    for (share, exact) in shares.iter().zip([0.7, 0.2, 0.0]) {
        assert!((share - exact).abs() < 0.04, "{shares:?}");
    }
    assert!(desk.path("o/levels.pdf").exists() && desk.path("o/rolls.pdf").exists());
}

#[test]
fn a_battle_has_its_rolls_counted_and_its_house_rules_examined() {
    let desk = Desk::new();
    desk.write(
        "snow.toml",
        "extends = 'guru-points'\nscoring.levels.success = 10\n\
         events.snow = { moment = 'start', who = 'sikhs', chance = '2.4%', hits = 1 }",
    );
    let audit = desk.json("audit snow.toml --games 400");
    assert_eq!(
        found(&audit, "cannot_be_rolled"),
        json!([["events.snow.chance"]])
    );
    assert_eq!(
        found(&audit, "levels_disagree").as_array().unwrap().len(),
        1
    );
    // The lamas and the snow are each rolled for once in a battle.
    let once = evidence(&audit, "rolls")
        .into_iter()
        .filter(|&rolls| rolls == 1.0);
    assert_eq!(once.count(), 2);
}
