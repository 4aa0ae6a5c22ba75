use crate::support::Desk;

#[test]
fn both_sides_files_play_the_games_that_were_reported() {
    let desk = Desk::new();
    let line = "optimise guru --side both --effort 4k --games 1k";
    let found = desk.json(&format!("{line} --out best"));
    assert_eq!(found["settled"], false);
    for side in ["british", "tibetan"] {
        let [low, mean, high] =
            ["low", "mean", "high"].map(|end| found["gain"][side][end].as_f64().unwrap());
        assert!(
            low <= mean && mean <= high && low < high,
            "{side}: {low} {mean} {high}"
        );
        let shares = found["mix"][side]
            .as_object()
            .unwrap()
            .values()
            .map(|share| share.as_f64().unwrap());
        assert!((shares.sum::<f64>() - 1.0).abs() < 1e-9);
    }
    let seed = &found["fresh_seed"];
    let again = format!(
        "run guru --british best/british.toml --tibetan best/tibetan.toml --games 1k --seed {seed}"
    );
    assert_eq!(desk.json(&again)["metrics"], found["metrics"]);
    assert_eq!(desk.ends(0, &format!("{again} --json --quiet")).1, "");
    assert!(desk.read("best/orders.csv").contains("Tibetan,best,"));
    let tips = found["how_to_win"]["tibetan"].as_array().unwrap();
    let charging = tips.iter().find(|tip| tip["habit"] == "charging").unwrap();
    assert!(
        charging["words"]
            .as_str()
            .unwrap()
            .starts_with("Charge with the ")
    );
    assert!(charging["worth"]["low"].as_f64().unwrap() > 0.0);
    let on_one_thread = desk.json(&format!("{line} --threads 1"));
    assert_eq!(on_one_thread["metrics"], found["metrics"]);
    desk.refuses("optimise sittang --side both", &["two sides"]);
}

#[test]
fn a_mix_has_charts_a_replay_that_names_its_plan_and_a_scenario_that_reproduces_it() {
    let desk = Desk::new();
    // The plans field different numbers of men.
    desk.write(
        "mix.toml",
        "[mix]\nrush = 60\n[mix.guns_up]\nextends = 'ambush'\nknobs.sangar_jingals = 2",
    );
    let first = desk.json("run karo-pass --tibetan mix.toml --games 500 --out first");
    assert!(desk.files("first").contains_key("strength.csv"));
    assert_eq!(
        desk.json("run first/scenario.toml --games 500")["metrics"],
        first["metrics"]
    );
    assert!(
        desk.ok("replay karo-pass --tibetan mix.toml")
            .contains("Tibetan plan drawn by lot: ")
    );
    desk.write("mix.toml", "[mix]\nrush = 60\nambush = 60");
    desk.refuses("run guru --tibetan mix.toml", &["120%", "mix.toml:3"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_claims_nothing() {
    let told = Desk::new().interrupt("optimise guru --side both --effort 1e9");
    assert!(
        told.contains("Interrupted") && told.contains("has not settled"),
        "{told}"
    );
}

#[test]
fn sittangs_policies_can_be_mixed_too() {
    let desk = Desk::new();
    desk.write(
        "mix.toml",
        "[mix]\nselfless = 25\n[mix.mean]\nextends = 'ruthless'\nshare = 'hoard'",
    );
    let first = desk.json("run sittang --policy mix.toml --games 300 --out first --width 60");
    assert_eq!(
        desk.json("run first/scenario.toml --games 300")["metrics"],
        first["metrics"]
    );
}

#[test]
fn an_authors_own_expert_is_played_in_place_of_the_built_in_one() {
    let desk = Desk::new();
    let played = |name: &str| {
        desk.json(&format!("run sittang --policy {name} --games 300"))["metrics"].clone()
    };
    let built_in = played("expert");
    desk.write("expert.toml", "extends = 'careless'");
    assert_eq!(played("expert"), played("careless"));
    desk.write("expert.toml", "extends = 'expert'");
    assert_eq!(played("expert"), built_in);
}
