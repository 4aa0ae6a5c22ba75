use crate::support::Desk;
use serde_json::json;

#[test]
fn each_point_is_the_run_with_that_setting() {
    let desk = Desk::new();
    desk.write("mine.toml", "extends = 'sittang'\nforce.men = 20");
    let swept =
        desk.json("sweep mine.toml --vary hazards.paddy_night.artillery=40..90:25 --games 1k");
    let points = swept["points"].as_array().unwrap();
    assert_eq!(points.len(), 3);
    for (point, air) in points.iter().zip([40, 65, 90]) {
        assert_eq!(
            point["set"],
            json!({ "hazards.paddy_night.artillery": air })
        );
        let run = desk.json(&format!(
            "run mine.toml --set hazards.paddy_night.artillery={air} --games 1k"
        ));
        assert_eq!(point["metrics"], run["metrics"]);
    }
}

#[test]
fn one_command_draws_survival_face_and_drowning_against_the_start_date() {
    let desk = Desk::new();
    desk.ok("sweep sittang --vary calendar.start --policy selfless --policy ruthless --games 200 --width 89 --out o");
    for metric in ["survival", "face", "drowned"] {
        let chart = desk.read(&format!("o/sweep-{metric}.svg"));
        assert!(
            ["selfless", "ruthless", "Jul"]
                .iter()
                .all(|word| chart.contains(word)),
            "{metric}"
        );
    }
    assert!(
        desk.read("o/sweep.csv")
            .starts_with("calendar.start,policy,games,survival")
    );
}

#[test]
fn two_keys_give_a_map_with_the_target_s_contour() {
    let desk = Desk::new();
    let keys = "--vary energy.start=14,17,20 --vary combat.lethality=50,200";
    desk.ok(&format!(
        "sweep sittang {keys} --target survival=40% --games 300 --width 89 --out o"
    ));
    assert!(desk.read("o/sweep-survival.svg").contains("Target 40%"));
    assert_eq!(desk.read("o/sweep.csv").lines().count(), 1 + 3 * 2);
}

#[test]
fn bad_input_is_refused_before_play() {
    let desk = Desk::new();
    for (flags, cause) in [
        ("--vary energy.start=20..10", "backwards"),
        ("--vary energy.start=10..10", "empty"),
        ("--vary energy.start=10..20:0", "step"),
        ("--vary energy.strat=10..20", "did you mean `energy.start`"),
        ("--vary 'hazzards.*'", "matches no parameter"),
        ("--vary 'hazards.*'", "one key or two"),
        ("--vary force.men=30..70", "cannot be `70`"),
        ("--vary energy.start --metric luck", "no metric `luck`"),
        ("--vary energy.start --target survival=48", "48%"),
    ] {
        // So many games that a refusal after play would never come.
        desk.refuses(
            &format!("sweep sittang {flags} --games 1e9 --out o"),
            &[cause],
        );
    }
    assert!(desk.files("").is_empty());
}

#[test]
fn a_setting_that_drops_or_reorders_metrics_leaves_each_under_its_own_name() {
    let desk = Desk::new();
    let event = "moment = 'evening', how_many = 1, lose_energy = 1, straggle = true";
    let events =
        format!("events.a = {{ chance = 20, {event} }}\nevents.b = {{ chance = 50, {event} }}");
    desk.write("two.toml", format!("extends = 'bring-them-home'\n{events}"));
    let run = |setting: &str, metric: &str| {
        desk.json(&format!("run two.toml --set {setting} --games 500"))["metrics"][metric].clone()
    };
    let points =
        |flags: &str| desk.json(&format!("sweep two.toml {flags} --games 500"))["points"].clone();

    let levels = points("--vary scoring.levels.legend=5,30");
    assert_eq!(
        levels[0]["metrics"]["level_legend"],
        run("scoring.levels.legend=5", "level_legend")
    );
    let losses = points("--vary events.a.straggle=false,true --metric lost_to_a");
    assert_eq!(
        losses[0]["metrics"]["lost_to_b"],
        run("events.a.straggle=false", "lost_to_b")
    );
    assert_eq!(losses[0]["metrics"]["lost_to_a"]["high"], 0.0);
    assert_eq!(
        losses[1]["difference"]["lost_to_a"],
        run("events.a.straggle=true", "lost_to_a")
    );

    let moved =
        desk.json("sensitivity two.toml --vary events.a.straggle --metric lost_to_a --games 500");
    assert_eq!(moved["params"][0]["swing"], moved["base"]["mean"]);
    let tuned =
        desk.json("tune two.toml --vary events.a.straggle --target 'lost_to_a<=1' --games 500");
    assert_eq!(tuned["set"], json!({ "events.a.straggle": false }));
}
