//! `list`, `params` and `init`.

use crate::support::Desk;

#[test]
fn an_unedited_copy_of_any_scenario_plays_like_the_original() {
    let desk = Desk::new();
    let listed = desk.json("list");
    assert!(
        listed["scenarios"]
            .as_array()
            .unwrap()
            .iter()
            .any(|scenario| scenario["name"] == "sittang")
    );
    for scenario in listed["scenarios"].as_array().unwrap() {
        let name = scenario["name"].as_str().unwrap();
        let metrics =
            |rules: String| desk.json(&format!("run {rules} --games 200"))["metrics"].clone();
        desk.ok(&format!("init {name} 'my {name}'"));
        assert_eq!(
            metrics(format!("'my {name}'")),
            metrics(name.to_owned()),
            "{name}"
        );
        for (side, policies) in scenario["policies"].as_object().unwrap() {
            let names = policies.as_array().unwrap().iter();
            let mut names = names.map(|policy| policy["name"].as_str().unwrap());
            // The players who think have nothing written to copy.
            let policy = names
                .rfind(|it| !["veteran", "master"].contains(it))
                .unwrap();
            let (flag, folder) = match side.as_str() {
                "policy" => ("--policy=".to_owned(), "policies"),
                side => (format!("--plan {side}="), side),
            };
            assert_eq!(
                metrics(format!("{name} {flag}'my {name}/{folder}/{policy}.toml'")),
                metrics(format!("{name} {flag}{policy}")),
                "{name} {policy}"
            );
        }
    }
}

#[test]
fn the_authors_files_are_never_overwritten() {
    let desk = Desk::new();
    desk.ok("init sittang mine");
    desk.ok("init sittang mine.toml");
    desk.write("mine.toml", "extends = 'sittang' # mine");
    let before = desk.files(".");
    desk.refuses("init sittang mine", &["already exists"]);
    desk.refuses("init sittang mine.toml", &["already exists"]);
    desk.refuses(
        "run mine --out mine",
        &["scenario.toml", "would be replaced"],
    );
    assert!(desk.files(".") == before);
}

#[test]
fn a_copy_named_like_a_built_in_is_run_by_its_path() {
    let advice = format!("playtest run .{}sittang\n", std::path::MAIN_SEPARATOR);
    assert!(Desk::new().ok("init sittang sittang").contains(&advice));
}

#[test]
fn params_say_who_chose_each_number() {
    let desk = Desk::new();
    let air = |flags: &str| {
        desk.json(&format!("params sittang '*.paddy_day.air' {flags}"))["params"].clone()
    };
    assert_eq!(air("")[0]["source"], "article");
    let edited = air("--set hazards.paddy_day.air=75%");
    assert_eq!(edited.as_array().unwrap().len(), 1);
    assert!(edited[0]["value"] == 75 && edited[0]["source"] == "edited");

    let assumed = desk.json("params sittang --assumed --out numbers")["params"]
        .as_array()
        .unwrap()
        .clone();
    assert!(!assumed.is_empty() && assumed.iter().all(|param| param["source"] == "assumed"));
    // One for each row, and one in the legend.
    assert_eq!(
        desk.ok("params sittang --assumed").matches('†').count(),
        assumed.len() + 1
    );
    assert!(
        desk.read("numbers/params.csv")
            .contains(assumed[0]["key"].as_str().unwrap())
    );
}
