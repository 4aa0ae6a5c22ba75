//! An author's house rules under each command.

use crate::support::Desk;
use serde_json::{Value, json};

const RULES: &str = r#"extends = "sittang"

[counters]
luck = 0

[events.fate]
moment = "start"
chance = "4+"
roll = "2d6"

[events.fate.rows]
# The bad row.
"2-4" = { text = "Ruin", set.luck = 1 }  # a note
"5-9" = "Nothing"
"10+" = {}

[modifiers.rain]
when = "day > 3"
add = { "hazards.*.air" = -20 }
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("mine.toml", RULES);
    desk
}

fn swept(desk: &Desk, vary: &str) -> Vec<Value> {
    let points = desk.json(&format!("sweep mine.toml --vary '{vary}' --games 10"))["points"].take();
    points
        .as_array()
        .unwrap()
        .iter()
        .map(|point| {
            point["set"]
                .as_object()
                .unwrap()
                .values()
                .next()
                .unwrap()
                .clone()
        })
        .collect()
}

#[test]
fn a_sweep_moves_a_chance_by_pips_unless_it_is_given_percentages() {
    let desk = desk();
    for (vary, values) in [
        ("events.fate.chance", json!(["5+", "4+", "3+"])),
        ("events.fate.chance=2+..4+", json!(["4+", "3+", "2+"])),
        ("events.fate.chance=17..50", json!(["6+", "5+", "4+"])),
        ("events.fate.chance=10..30:10", json!([10, 20, 30])),
        ("hazards.road.patrol=1 in 6,25", json!(["1 in 6", 25])),
        ("events.fate.rows.5-9.from=3..5", json!([3, 4, 5])),
        (
            "modifiers.rain.add.hazards.*.air=-20..-10",
            json!([-20, -15, -10]),
        ),
    ] {
        assert_eq!(json!(swept(&desk, vary)), values, "{vary}");
    }
    desk.refuses(
        "sweep mine.toml --vary events.fate.chance=4-6,20",
        &["on d6", "04-06"],
    );
}

#[test]
fn tune_moves_the_edge_of_a_row_and_relabels_the_authors_file() {
    let desk = desk();
    // Half of 15 in 36.
    let tuned = desk.json("tune mine.toml --target luck=0.208 --tolerance 0.02 --vary 'events.fate.rows.*' --effort 100k --games 20k --out o");
    assert_eq!(tuned["set"], json!({"events.fate.rows.5-9.from": 7}));
    let file = desk.read("o/tuned.toml");
    assert!(
        file.contains(
            "# The bad row.\n\"2-6\" = { text = \"Ruin\", set.luck = 1 }  # a note\n\"7-9\" = \"Nothing\""
        ),
        "{file}"
    );
    let set = "run mine.toml --set events.fate.rows.5-9.from=7 --set 'modifiers.rain.add.\"hazards.*.air\"=-20' --games 300";
    assert_eq!(
        desk.json("run o/tuned.toml --games 300")["metrics"],
        desk.json(set)["metrics"]
    );
}

#[test]
fn tune_offers_only_what_the_dice_can_roll() {
    for (dice, chance) in [
        ("d6", "5+ on d6"),
        ("2d6", "9+ on 2d6"),
        ("d10", "8+ on d10"),
        ("d20", "15+ on d20"),
    ] {
        let rules = "--set counters.n=0 --set 'events.e={moment=\"start\",chance=80,add.n=1}'";
        let tolerance = if dice == "d20" { 0.02 } else { 0.045 };
        let ask = format!(
            "tune sittang {rules} --target n=0.3 --tolerance {tolerance} --vary events.e.chance --dice {dice} --effort 100k --games 5k"
        );
        assert_eq!(
            Desk::new().json(&ask)["set"],
            json!({"events.e.chance": chance})
        );
    }
    Desk::new().refuses(
        "tune sittang --target win=50% --vary energy.start --dice d6",
        &["is a chance"],
    );
}

#[test]
fn the_resolved_file_and_a_copy_play_the_same() {
    let desk = desk();
    for (nth, scenario) in [
        "mine.toml --set events.fate.rows.10+.from=8",
        "village-guide",
        "guru-points --set forces.tibetan.horse=1",
        "karo-dusk",
    ]
    .iter()
    .enumerate()
    {
        let first = desk.json(&format!(
            "run {scenario} --games 100 --rows csv --width 60 --out o{nth}"
        ));
        assert_eq!(
            desk.json(&format!("run o{nth}/scenario.toml --games 100"))["metrics"],
            first["metrics"],
            "{scenario}"
        );
    }
    assert!(
        desk.read("o0/games.csv")
            .lines()
            .next()
            .unwrap()
            .contains(",luck,")
    );
    desk.ok("init mine.toml copy");
    assert_eq!(
        desk.json("run copy --games 100")["metrics"],
        desk.json("run mine.toml --games 100")["metrics"]
    );
}

#[test]
fn a_search_and_an_audit_weigh_the_authors_choice() {
    let desk = Desk::new();
    let gift = "--set 'events.gift={moment=\"start\",choice=\"Take the medal\",gain_face=20}'";
    let found = desk.json(&format!(
        "optimise sittang {gift} --maximise face --effort 300k --games 2k"
    ));
    assert!(
        found["set"]["policy.when.gift"].is_string()
            && found.to_string().contains("Take the medal"),
        "{found}"
    );
    assert!(
        desk.ok(&format!("audit sittang {gift} --games 600"))
            .contains("Take the medal")
    );
}

#[test]
fn a_mistake_names_its_line() {
    let desk = desk();
    desk.write("gap.toml", RULES.replace("5-9", "6-9"));
    desk.refuses("run gap.toml", &["gap.toml:14", "can roll 5"]);
    desk.write("key.toml", RULES.replace("*.air", "*.aer"));
    desk.refuses("run key.toml", &["key.toml:19", "hazards.*.aer"]);
}
