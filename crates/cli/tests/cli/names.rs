//! The author's names win over those of the real games, and move no figure of theirs.

use crate::support::Desk;

#[test]
fn counters_with_the_names_of_facts_and_columns_change_no_game() {
    let sittang = "rations mean_energy officer_energy cost_to_river in_paddy burned left_behind killed fights";
    let guru =
        "range turn swords_range strength odds crossed lamas british_killed wounded_abandoned";
    for (base, players, names, column) in [
        ("sittang", "--policy expert", sittang, "killed"),
        (
            "guru",
            "--british expert --tibetan expert",
            guru,
            "wounded_abandoned",
        ),
    ] {
        let desk = Desk::new();
        let counters: String = names.split(' ').map(|it| format!("{it} = 7\n")).collect();
        desk.write(
            "my.toml",
            format!("extends = '{base}'\n[counters]\n{counters}"),
        );
        let metrics = |line: &str| desk.json(&format!("run {line} --games 40"))["metrics"].clone();
        let printed = metrics(&format!("{base} {players}"));
        let own = metrics(&format!("my.toml {players} --out result"));
        for (name, estimate) in printed.as_object().unwrap() {
            let renamed = own.get(format!("built_in_{name}"));
            assert_eq!(renamed.unwrap_or(&own[name]), estimate, "{name}");
        }
        assert_eq!(own[column]["mean"], 7.0);
        assert_eq!(metrics("result"), own);
    }
}

#[test]
fn no_built_in_file_hides_a_fact() {
    let desk = Desk::new();
    for scenario in desk.json("list")["scenarios"].as_array().unwrap() {
        let name = scenario["name"].as_str().unwrap();
        let mut lines = vec![format!("params {name}")];
        if ["sittang", "guru", "karo-pass"].contains(&name) {
            for (flag, policies) in scenario["policies"].as_object().unwrap() {
                let policies = policies.as_array().unwrap().iter();
                lines.extend(policies.map(|it| format!("params {name} --{flag} {}", it["name"])));
            }
        }
        for line in lines {
            assert!(
                !desk.json(&line).to_string().contains("built_in_"),
                "{line}"
            );
        }
    }
}

#[test]
fn a_result_is_not_taken_for_the_example_that_it_is_named_after() {
    let desk = Desk::new();
    let metrics =
        |flags: &str| desk.json(&format!("run dysentery --games 40 {flags}"))["metrics"].clone();
    let printed = metrics("");
    assert_ne!(metrics("--set energy.start=9 --out dysentery"), printed);
    assert_eq!(metrics(""), printed);
}
