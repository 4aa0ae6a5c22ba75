use crate::support::Desk;
use serde_json::{Value, json};

fn names(document: &Value) -> Vec<&str> {
    document["arms"]
        .as_array()
        .unwrap()
        .iter()
        .map(|arm| arm["name"].as_str().unwrap())
        .collect()
}

#[test]
fn each_arm_is_the_run_of_its_policy_and_is_set_against_the_first() {
    let desk = Desk::new();
    let both = desk.json("compare sittang --policy selfless --policy ruthless --games 2k --seed 5");
    assert_eq!(names(&both), ["selfless", "ruthless"]);
    let runs = ["selfless", "ruthless"].map(|policy| {
        desk.json(&format!(
            "run sittang --policy {policy} --games 2k --seed 5"
        ))["metrics"]
            .take()
    });
    assert_eq!(
        [&both["arms"][0]["metrics"], &both["arms"][1]["metrics"]],
        runs.each_ref()
    );
    for (metric, by) in both["arms"][1]["difference"].as_object().unwrap() {
        let [old, new, by] =
            [&runs[0][metric], &runs[1][metric], by].map(|it| it["mean"].as_f64().unwrap());
        assert!((new - old - by).abs() < 1e-9, "{metric}");
    }
    assert!(desk.files("").is_empty());
}

#[test]
fn a_file_that_changes_nothing_differs_by_exactly_nothing() {
    let desk = Desk::new();
    for (base, policies) in [
        ("sittang", ""),
        ("karo-pass", "--british historical --tibetan historical"),
    ] {
        desk.write("same.toml", format!("extends = '{base}'"));
        let line = format!("compare {base} same.toml {policies} --games 500");
        for by in desk.json(&line)["arms"][1]["difference"]
            .as_object()
            .unwrap()
            .values()
        {
            assert_eq!(by, &json!({"mean": 0.0, "low": 0.0, "high": 0.0}));
        }
        assert!(
            desk.ok(&line)
                .lines()
                .next()
                .unwrap()
                .contains("exactly the same")
        );
    }
}

#[test]
fn a_small_edit_is_measured_more_closely_than_either_version() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        "extends = 'sittang'\nhazards.paddy_night.artillery = 30",
    );
    let mine = &desk.json("compare sittang mine.toml --games 5k")["arms"][1];
    let end = |part: &str, end: &str| mine[part]["survival"][end].as_f64().unwrap();
    let width = |part| end(part, "high") - end(part, "low");
    assert!(
        end("difference", "high") < 0.0 && width("difference") < width("metrics"),
        "{mine}"
    );
}

#[test]
fn the_built_in_policies_are_ranked_and_drawn_alike_on_one_thread_or_three() {
    let desk = Desk::new();
    let compare = |n| {
        desk.ok(&format!(
            "compare sittang --games 600 --width 89 --threads {n} --out {n}"
        ))
    };
    let told = compare(1);
    assert_eq!(told, compare(3));
    let files = desk.files("1");
    assert!(files == desk.files("3"));
    for name in [
        "compare.parquet",
        "trade-off.pdf",
        "survival.svg",
        "face.png",
        "drowning.csv",
    ] {
        assert!(files.contains_key(name), "{name}");
    }
    for policy in ["historical", "selfless", "ruthless", "fighter"] {
        assert!(
            told.contains(policy) && desk.read("1/survival.csv").contains(policy),
            "{policy}"
        );
    }
}

#[test]
fn best_play_lies_between_what_each_side_can_be_sure_of() {
    let document = Desk::new().json("compare karo-pass --games 500");
    let grid = &document["grids"][0];
    let arms = document["arms"].as_array().unwrap();
    let wins: Vec<_> = arms
        .iter()
        .map(|arm| arm["metrics"]["british_win"]["mean"].as_f64().unwrap())
        .collect();
    let [rows, columns] =
        ["british", "tibetan"].map(|side| grid["best"][side].as_object().unwrap().len());
    assert_eq!(wins.len(), rows * columns);
    let worst_of_row = |row: &[f64]| row.iter().copied().fold(1.0, f64::min);
    let best_of_column = |column| {
        wins.iter()
            .copied()
            .skip(column)
            .step_by(columns)
            .fold(0.0, f64::max)
    };
    let floor = wins.chunks(columns).map(worst_of_row).fold(0.0, f64::max);
    let ceiling = (0..columns).map(best_of_column).fold(1.0, f64::min);
    // Best play has fresh dice: allow three standard errors of the difference.
    assert!(
        (floor - 0.1..=ceiling + 0.1).contains(&grid["value"]["mean"].as_f64().unwrap()),
        "{grid}"
    );
}

#[test]
fn bad_input_is_refused() {
    let desk = Desk::new();
    desk.refuses("compare sittang guru", &["different games"]);
    desk.refuses(
        "compare sittang --metric survivl",
        &["did you mean `survival`"],
    );
    desk.refuses("compare sittang --policy selfles", &["selfless"]);
    desk.refuses("compare sittang --policy historical", &["only one thing"]);
    desk.refuses("compare guru --policy selfless", &["--plan british=NAME"]);
    desk.refuses("compare sittang --games 1e11", &["limit"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_games_finished() {
    let told = Desk::new().interrupt("compare sittang --games 1e9 --json");
    let document: Value = serde_json::from_str(&told).unwrap();
    assert!(document["partial"] == true && document["games"].as_u64().unwrap() < 1_000_000_000);
}

#[test]
fn a_warning_that_holds_for_some_policies_names_them() {
    let line = "compare sittang --set food.ration=2 --policy historical --policy forager --games 9";
    let told = Desk::new().ends(0, line).1;
    assert!(
        told.contains("with historical alone, `food.ration` changes nothing"),
        "{told}"
    );
}
