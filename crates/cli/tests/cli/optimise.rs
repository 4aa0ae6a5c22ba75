use crate::support::Desk;
use serde_json::Value;

fn mean(answer: &Value, metric: &str) -> f64 {
    answer["metrics"][metric]["mean"].as_f64().unwrap()
}

#[test]
fn the_policy_found_beats_every_shipped_one_and_its_file_and_settings_play_the_same_games() {
    let desk = Desk::new();
    let found =
        desk.json("optimise sittang --maximise survival --games 5k --effort 200k --out best");
    let shipped = desk.json("compare sittang --games 5k --seed 99");
    let ours = desk.json("run sittang --policy best/policy.toml --games 5k --seed 99");
    for arm in shipped["arms"].as_array().unwrap() {
        assert!(
            mean(&ours, "survival") > mean(arm, "survival"),
            "{}",
            arm["name"]
        );
    }
    let same = format!("run sittang --games 5k --seed {}", found["fresh_seed"]);
    assert_eq!(
        desk.json(&format!("{same} --policy best/policy.toml"))["metrics"],
        found["metrics"]
    );
    let settings = found["set"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, value)| format!(" --set '{key}={value}'"));
    let line = format!(
        "{same} --policy {}{}",
        found["from"],
        settings.collect::<String>()
    );
    assert_eq!(desk.json(&line)["metrics"], found["metrics"]);
}

#[test]
fn the_find_is_named_and_each_piece_of_advice_is_worth_what_its_absence_costs() {
    let desk = Desk::new();
    let found = desk.json("optimise sittang --maximise survival --vary policy.when.break_off --games 2k --effort 80k --out best");
    let advice = &found["advice"][0];
    assert_eq!(
        (&found["name"], &advice["key"]),
        (&"Breaking off".into(), &"policy.when.break_off".into())
    );
    let without = desk.json(&format!(
        "run sittang --games 2k --seed {}",
        found["fresh_seed"]
    ));
    let worth = mean(&found, "survival") - mean(&without, "survival");
    assert!(
        (advice["worth"]["mean"].as_f64().unwrap() - worth).abs() < 1e-9,
        "{advice}"
    );
    let line = format!(
        "1. Break off every fight: {:.0} more men in 100 arrive.",
        100.0 * worth
    );
    assert!(desk.read("best/advice.txt").contains(&line), "{advice}");
}

#[test]
fn a_requirement_holds_on_fresh_dice_with_a_users_own_knob() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        "extends = 'ruthless'\nknobs.spare = 19\nwhen.burn = 'officer_energy > spare'",
    );
    let found = desk.json("optimise sittang --policy mine.toml --maximise face --require 'officer_survives>=70%' --games 5k --effort 200k");
    assert!(
        mean(&found, "officer_survives") >= 0.7 && found["meets_requirements"] == true,
        "{found}"
    );
    let allowed = found["rivals"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|rival| mean(rival, "officer_survives") >= 0.7);
    assert!(
        mean(&found, "face")
            > allowed
                .map(|rival| mean(rival, "face"))
                .reduce(f64::max)
                .unwrap()
    );
}

#[test]
fn a_high_score_from_lost_games_is_said_to_be_so_and_the_advice_mends_it() {
    let desk = Desk::new();
    let line = "optimise sittang --maximise face --vary 'policy.when.*' --games 2k --effort 100k";
    let told = desk.ok(line);
    assert!(
        told.contains("But it lost every game") && told.contains("--require \"win>=50%\""),
        "{told}"
    );
    let line = format!("{line} --require 'win>=50%'");
    assert!(!desk.ok(&line).contains("But it"));
    assert!(mean(&desk.json(&line), "survival") > 0.5);
}

#[test]
fn the_tibetans_find_a_reply_to_a_british_plan() {
    let desk = Desk::new();
    let found = desk.json(
        "optimise guru --british flank --minimise british_win --games 4k --effort 100k --out reply",
    );
    assert_eq!(found["side"], "tibetan");
    let line = format!(
        "run guru --british flank --tibetan reply/policy.toml --games 4k --seed {}",
        found["fresh_seed"]
    );
    assert_eq!(desk.json(&line)["metrics"], found["metrics"]);
    assert!(mean(&found, "british_win") < mean(&found["rivals"][0], "british_win"));
}

#[test]
fn bad_input_is_refused_before_play() {
    for (line, word) in [
        ("sittang --maximise fame", "did you mean `face`"),
        ("sittang --require officer_survives", "quotes"),
        ("sittang --vary 'hazards.*'", "playtest tune"),
        ("guru --side tibet", "did you mean `tibetan`"),
        ("guru --maximise turns", "--side"),
    ] {
        Desk::new().refuses(&format!("optimise {line}"), &[word]);
    }
}
