use crate::support::Desk;
use serde_json::json;

#[test]
fn a_planted_edit_is_recovered_and_its_file_plays_the_same_games() {
    let desk = Desk::new();
    let planted = desk.json("run sittang --set hazards.chaung.patrol=85 --games 60k --seed 7");
    let survival = &planted["metrics"]["survival"]["mean"];
    let found = desk.json(&format!(
        "tune sittang --target survival={survival} --tolerance 0.4% --games 40k --fewest --out tuned \
         --vary hazards.chaung.patrol --vary hazards.paddy_day.air"
    ));
    assert_eq!(
        (&found["reached"], &found["set"]),
        (&json!(true), &json!({"hazards.chaung.patrol": 85}))
    );
    let again = desk.json(&format!(
        "run tuned/tuned.toml --games 40k --seed {}",
        found["fresh_seed"]
    ));
    assert_eq!(again["metrics"], found["metrics"]);
    assert_ne!(found["fresh_seed"], found["seed"]);
    assert!(
        ["tune.pdf", "tune.csv", "edit.parquet"]
            .iter()
            .all(|file| desk.path("tuned").join(file).exists())
    );
}

#[test]
fn the_gentlest_edit_of_the_hazard_table_keeps_its_order_and_proportions() {
    let desk = Desk::new();
    let found =
        desk.json("tune sittang --target survival=65% --vary 'hazards.*' --games 20k --effort 1M");
    assert_eq!(
        (&found["kind"], &found["reached"], &found["drastic"]),
        (&json!("gentlest"), &json!(true), &json!([]))
    );
    let params = desk.json("params sittang");
    let mut cells = Vec::new();
    for param in params["params"].as_array().unwrap() {
        if let Some(after) = found["set"][param["key"].as_str().unwrap()].as_u64() {
            cells.push((param["value"].as_u64().unwrap(), after));
        }
    }
    cells.sort_unstable();
    assert_eq!(cells.len(), 18);
    assert!(cells.is_sorted_by_key(|&(_, after)| after), "{cells:?}");
    for (before, after) in cells {
        let is_about_doubled = after.abs_diff(2 * before) <= 10 || before == 70;
        assert!(
            is_about_doubled && after < 100 && after % 5 == 0,
            "{before} to {after}"
        );
    }
    assert_eq!(found["alternatives"][0]["kind"], "fewest");
}

#[test]
fn a_target_that_would_wreck_the_table_is_said_to_first_and_other_numbers_are_named() {
    let desk = Desk::new();
    let told = desk.ok(
        "tune sittang --target survival=48% --vary 'hazards.*' --games 20k --effort 1M --out o",
    );
    let mut lines = told.lines();
    assert!(lines.next().unwrap().contains("only by wrecking"), "{told}");
    assert!(
        lines.next().unwrap().contains("the energy at the start"),
        "{told}"
    );
    let run = desk.json("run o/other-numbers.toml --games 50k --seed 5");
    let survival = run["metrics"]["survival"]["mean"].as_f64().unwrap();
    assert!((survival - 0.48).abs() < 0.015, "{survival}");
}

#[test]
fn no_offer_removes_what_a_rule_names() {
    let desk = Desk::new();
    desk.write(
        "third.toml",
        "extends = 'guru'\nevents.panic = { moment = 'turn_start', who = 'swords_3', chance = 5, hits = 1 }",
    );
    let set =
        |line: &str| desk.json(&format!("tune {line} --games 500 --effort 5k"))["set"].clone();
    let fewer_swords = "--target 'british_win>=99%' --vary forces.tibetan.swords";
    assert_eq!(
        set(&format!("guru {fewer_swords}")),
        json!({"forces.tibetan.swords": 1})
    );
    assert_eq!(set(&format!("third.toml {fewer_swords}")), json!({}));
    assert_eq!(
        set("sittang --target survival=99% --vary hazards.road.armour"),
        json!({"hazards.road.armour": 5})
    );
}

#[test]
fn a_target_can_limit_the_rolls() {
    let found = Desk::new()
        .json("tune sittang --target 'rolls<=400' --vary rulings.roll_each_shot --games 2k");
    assert_eq!(found["set"], json!({"rulings.roll_each_shot": false}));
}

#[test]
fn a_glob_keeps_to_printable_steps_and_leaves_blank_cells_and_the_users_edits() {
    let desk = Desk::new();
    desk.write("mine.toml", "extends = 'sittang'\nenergy.start = 18");
    let line = "tune mine.toml --target survival=50% --vary 'hazards.scrub.*' --vary 'hazards.yomas.*' --games 10k --effort 100k";
    let found = desk.json(&format!("{line} --threads 1"));
    assert_eq!(found["reached"], true);
    for (key, value) in found["set"].as_object().unwrap() {
        assert!(
            value.as_i64().unwrap() % 5 == 0 && !key.ends_with("armour"),
            "{key} = {value}"
        );
    }
    assert_eq!(desk.json(&format!("{line} --threads 3")), found);
    desk.ok(line);
    assert!(
        desk.read("playtest-out/mine-tune/tuned.toml")
            .contains("start = 18")
    );
}

#[test]
fn a_glob_over_house_rules_leaves_their_choices_and_certainties() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        "extends = 'sittang'\nevents.heat = { moment = 'morning', lose_energy = 1 }",
    );
    let line = "tune mine.toml --target survival=50% --games 1k --effort 20k";
    let found = desk.json(&format!("{line} --vary 'events.*'"));
    let offers = found["alternatives"]
        .as_array()
        .unwrap()
        .iter()
        .chain([&found]);
    let keys: Vec<_> = offers
        .flat_map(|offer| offer["set"].as_object().unwrap().keys())
        .collect();
    assert_eq!(keys, ["events.heat.lose_energy"]);
    assert!(
        desk.json(&format!("{line} --vary events.heat.chance"))["set"]["events.heat.chance"]
            .is_u64()
    );
}

#[test]
fn a_reward_becomes_a_penalty_only_within_a_range_that_says_so() {
    let line = "tune sittang --target 'face<=0' --games 1k --vary scoring.points.arrival";
    let price = |range: &str| {
        Desk::new().json(&format!("{line}{range}"))["set"]["scoring.points.arrival"].as_i64()
    };
    assert_eq!(price(""), Some(0));
    assert!(price("=-20..3").unwrap() < 0);
}

#[test]
fn an_unreachable_target_is_an_answer_and_not_a_failure() {
    let line = "tune sittang --target survival=5% --vary hazards.chaung.air --games 5k";
    let found = Desk::new().json(line);
    assert_eq!(
        (&found["reached"], &found["set"]),
        (&json!(false), &json!({"hazards.chaung.air": 100}))
    );
    let told = Desk::new()
        .ok(line)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert!(
        told.starts_with("Unreachable") && told.contains("at 100% (as far as the rules allow)"),
        "{told}"
    );
}

#[test]
fn a_value_is_implausible_only_against_a_range_that_somebody_stated() {
    let desk = Desk::new();
    let line = "tune mine.toml --target survival=5% --vary hazards.chaung.air --games 2k";
    for (note, implausible) in [
        ("", json!([])),
        ("# plausible 30..50", json!(["hazards.chaung.air"])),
    ] {
        desk.write(
            "mine.toml",
            format!("extends = 'sittang'\nhazards.chaung.air = 45 {note}\n"),
        );
        assert_eq!(desk.json(line)["implausible"], implausible);
        assert_eq!(desk.ok(line).contains("plausible"), !note.is_empty());
    }
}

#[test]
fn each_target_is_held_against_its_own_player_and_the_best_play_comes_with_the_edit() {
    let desk = Desk::new();
    desk.write("players/mine.toml", "extends = 'ruthless'");
    let found = desk.json(
        "tune sittang --target 'best:survival<=87%' --target 'players/mine.toml:survival>=30%' \
         --vary hazards.river.guerrillas --vary combat.lethality --games 3k --effort 60k --out tuned",
    );
    assert_eq!(
        (&found["reached"], &found["players"][0]["best_at"]),
        (&json!(true), &json!("survival"))
    );
    let again = format!(
        "run tuned/tuned.toml --games 3k --seed {}",
        found["fresh_seed"]
    );
    for (player, flag) in [
        (0, ""),
        (0, "--policy tuned/best-policy.toml"),
        (1, "--policy players/mine.toml"),
    ] {
        assert_eq!(
            desk.json(&format!("{again} {flag}"))["metrics"],
            found["players"][player]["metrics"]
        );
    }
}

#[test]
fn a_battle_is_balanced_in_whole_units() {
    let found = Desk::new()
        .json("tune guru --target 'british_win<=40%' --vary forces.tibetan.swords --games 2k --effort 20k");
    assert!(
        found["set"]["forces.tibetan.swords"].as_u64().unwrap() > 3,
        "{found}"
    );
    assert!(found["metrics"]["british_win"]["low"].as_f64().unwrap() <= 0.4);
}

#[test]
fn bad_input_is_refused_before_play() {
    for (flags, word) in [
        (
            "--target survivl=48% --vary 'hazards.*'",
            "did you mean `survival`",
        ),
        (
            "--target historicl:win=40% --vary 'hazards.*'",
            "did you mean `historical`",
        ),
        ("--target survival=48 --vary 'hazards.*'", "48%"),
        (
            "--target survival=48% --vary 'hazard.*'",
            "matches no parameter",
        ),
        (
            "--target survival=48% --vary energy.start=24..12",
            "backwards",
        ),
        ("--target survival=48% --vary energy.start=12..12", "empty"),
        (
            "--target survival=48% --vary energy.start --against best --policy selfless",
            "--policy",
        ),
        (
            "--target survival=48% --vary energy.start --games 100,000,000,000",
            "games",
        ),
    ] {
        Desk::new().refuses(&format!("tune sittang {flags}"), &[word]);
    }
}

#[cfg(unix)]
#[test]
fn each_search_stops_when_interrupted() {
    for line in [
        "tune sittang --target survival=48% --vary 'hazards.*'",
        "optimise sittang",
        "audit sittang",
        "levels bring-them-home",
    ] {
        assert!(
            Desk::new()
                .interrupt(&format!("{line} --games 100M"))
                .contains("partial"),
            "{line}"
        );
    }
}
