//! What `report` writes, and what it does to a folder that already holds a pack.

use crate::support::Desk;
use serde_json::Value;

const STUDY: &str = r#"
format = 1
title = "The long way home"
scenarios = ["mine.toml"]
games = 300
formats = ["svg"]

[questions.play]
ask = "run mine.toml --policy leaders/bold.toml"

[questions.printed]
ask = "run sittang"

[figures]
play.survival = { title = "Who is left", width = 89 }
printed.face = false
"#;

/// A desk with the study in `article/`, and its pack in `pack/`.
fn built() -> Desk {
    let desk = Desk::new();
    desk.write("article/study.toml", STUDY);
    desk.write(
        "article/mine.toml",
        "extends = 'sittang'\nhazards.paddy_day.air = 75",
    );
    desk.write("article/leaders/bold.toml", "extends = 'fighter'");
    assert_eq!(rebuild(&desk, "")["played"], true);
    desk
}

fn rebuild(desk: &Desk, flags: &str) -> Value {
    desk.json(&format!("report article/study.toml --out pack {flags}"))
}

fn edit(desk: &Desk, file: &str, from: &str, to: &str) {
    assert!(desk.read(file).contains(from));
    desk.write(file, desk.read(file).replace(from, to));
}

#[test]
fn the_standard_pack_of_each_game_has_all_its_parts() {
    let desk = Desk::new();
    for (scenario, credit) in [("sittang", "Jim Webster"), ("guru", "Chuck Turnitsa")] {
        let told = desk.json(&format!(
            "report {scenario} --games 8 --width 60 --out {scenario}"
        ));
        let files = desk.files(scenario);
        let page = desk.read(&format!("{scenario}/report.html"));
        for part in ["run", "compare", "sweep", "sensitivity", scenario] {
            for ending in [".pdf", ".svg", ".png", ".csv", ".txt", ".md"] {
                assert!(
                    files
                        .keys()
                        .any(|name| name.starts_with(part) && name.ends_with(ending)),
                    "{part} {ending}"
                );
            }
        }
        let pictures = files.keys().filter(|name| name.ends_with(".svg")).count();
        assert_eq!(page.matches("<svg").count(), pictures);
        assert!(
            told["questions"]
                .as_array()
                .unwrap()
                .iter()
                .any(|question| question["name"] == "audit")
        );
        assert!(
            page.contains(credit) && page.contains("Assumed numbers") && !page.contains("<script")
        );
    }
}

#[test]
fn a_question_gives_what_its_command_gives() {
    let desk = built();
    let question = &rebuild(&desk, "--games 200 --seed 7")["questions"][0];
    let command = "run article/mine.toml --policy article/leaders/bold.toml --games 200 --seed 7";
    assert_eq!(question["answer"], desk.json(command));
    assert_eq!(
        question["command"],
        format!("playtest {}", command.replace("article/", ""))
    );
    assert!(
        desk.read("pack/play/survival.txt")
            .starts_with("Who is left\n")
    );
    assert!(
        desk.read("pack/play/survival.svg")
            .contains("width=\"89mm\"")
    );
    assert!(
        !desk.path("pack/printed/face.svg").exists() && !desk.path("pack/play/face.png").exists()
    );
    let printed = desk
        .files("pack/mine")
        .into_iter()
        .filter(|(name, _)| name.ends_with(".md"));
    let printed: String = printed
        .map(|(_, bytes)| String::from_utf8(bytes).unwrap())
        .collect();
    assert!(printed.contains("**75%**"), "{printed}");
}

#[test]
fn the_manifest_alone_makes_the_same_bytes() {
    let desk = built();
    rebuild(&desk, "--theme grey --set energy.start=18 --threads 3");
    let elsewhere = Desk::new();
    elsewhere.write("kept.json", desk.read("pack/manifest.json"));
    elsewhere.ok("report kept.json --out again --threads 1");
    assert!(elsewhere.files("again") == desk.files("pack"));
    let manifest: Value = serde_json::from_str(&desk.read("pack/manifest.json")).unwrap();
    assert_eq!(manifest["rules"]["mine"]["energy.start"], 18);
}

#[test]
fn a_new_title_theme_or_width_plays_nothing_and_gives_what_playing_would() {
    let desk = built();
    edit(&desk, "article/study.toml", "Who is left", "Still marching");
    assert_eq!(rebuild(&desk, "--theme grey --width 70")["played"], false);
    let redrawn = desk.files("pack");
    assert!(
        desk.read("pack/play/survival.svg")
            .contains("Still marching")
    );
    assert_eq!(
        rebuild(&desk, "--theme grey --width 70 --fresh")["played"],
        true
    );
    assert!(desk.files("pack") == redrawn);

    desk.write("pack/answers.saved", "spoilt");
    assert_eq!(rebuild(&desk, "")["played"], true);
    edit(&desk, "article/leaders/bold.toml", "fighter", "careless");
    assert_eq!(rebuild(&desk, "")["played"], true);
}

#[test]
fn a_picture_is_kept_only_while_it_is_what_drawing_afresh_would_give() {
    let desk = built();
    edit(
        &desk,
        "article/study.toml",
        r#"["svg"]"#,
        r#"["svg", "png", "pdf"]"#,
    );
    rebuild(&desk, "");
    let first = desk.files("pack");
    rebuild(&desk, "");
    assert!(desk.files("pack") == first);

    edit(&desk, "article/study.toml", "Who is left", "Still marching");
    rebuild(&desk, "");
    desk.json("report article/study.toml --out afresh");
    assert!(desk.files("pack") != first);
    assert!(desk.files("pack") == desk.files("afresh"));
}

#[test]
fn after_an_edit_the_numbers_that_moved_are_listed() {
    let desk = built();
    let survival = |told: &Value| {
        told["questions"][0]["answer"]["metrics"]["survival"]["mean"]
            .as_f64()
            .unwrap()
    };
    let before = rebuild(&desk, "");
    assert_eq!(before["moved"], serde_json::json!([]));
    edit(
        &desk,
        "article/mine.toml",
        "= 75",
        "= 75\nenergy.start = 12",
    );
    let after = rebuild(&desk, "");
    let moved = after["moved"].as_array().unwrap();
    assert!(moved.iter().all(|moved| moved["question"] == "play"));
    assert!(
        moved
            .iter()
            .any(|moved| moved["change"] == survival(&after) - survival(&before))
    );
    assert_eq!(
        after["edits"],
        serde_json::json!([{ "scenario": "mine", "key": "energy.start", "before": 20, "after": 12 }])
    );
}

#[test]
fn only_its_own_unedited_files_are_ever_removed() {
    let desk = built();
    desk.write("pack/play/notes.txt", "mine");
    desk.write("pack/play/face.svg", "retouched");
    desk.write("outside.txt", "mine");
    // The checksum of "mine", as if the pack had written a file outside its folder.
    edit(
        &desk,
        "pack/manifest.json",
        "\"files\": {",
        "\"files\": { \"../outside.txt\": \"69a8d393\",",
    );
    edit(&desk, "article/study.toml", "play", "game");
    rebuild(&desk, "");
    assert_eq!(
        desk.files("pack/play").into_keys().collect::<Vec<_>>(),
        ["notes.txt"]
    );
    assert_eq!(desk.read("pack/set-aside-1/play/face.svg"), "retouched");
    assert!(desk.path("outside.txt").exists() && desk.path("pack/game/face.svg").exists());

    desk.write("pack/play/face.svg", "mine");
    let before = desk.files("pack");
    desk.refuses(
        "report article/study.toml --out pack --set nothing=1",
        &["nothing"],
    );
    edit(&desk, "article/study.toml", "game]\nask", "play]\nask");
    edit(&desk, "article/study.toml", "game.", "play.");
    desk.refuses(
        "report article/study.toml --out pack",
        &["face.svg", "would be replaced"],
    );
    assert!(desk.files("pack") == before);
    desk.write("site/report.html", "mine");
    desk.refuses(
        "report article/study.toml --out site --games 1e10",
        &["report.html", "would be replaced"],
    );
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_the_earlier_pack_whole() {
    let desk = built();
    let before = desk.files("pack");
    assert!(
        desk.interrupt("report article/study.toml --out pack --games 1e10")
            .contains("partial")
    );
    assert!(desk.files("pack") == before);
}

#[test]
fn hostile_names_stay_text_and_stay_inside() {
    let desk = Desk::new();
    desk.write("a.toml", "name = '=1+1'\nextends = 'selfless'");
    desk.write("b.toml", "name = '<i>&\"x\"'\nextends = 'ruthless'");
    let study = r#"
        title = '<i>&"x"'
        description = '</p><script>'
        scenarios = ["sittang"]
        policies = ["a.toml", "b.toml"]
        questions."../../<i>" = { ask = "compare sittang", title = "<i>" }
        figures."../../<i>".survival.title = "</svg><i>"
    "#;
    desk.write("study.toml", study);
    desk.ok("report study.toml --games 20 --width 60 --out deep/down/pack");
    assert!(
        desk.files(".")
            .keys()
            .all(|name| name.starts_with("deep/down/pack/") || !name.contains('/'))
    );
    let files = desk.files("deep/down/pack");
    let of_kind = |ending: &str| -> String {
        let files = files.iter().filter(|(name, _)| name.ends_with(ending));
        files
            .map(|(_, bytes)| String::from_utf8_lossy(bytes))
            .collect()
    };
    for markup in [".html", ".svg", ".md"].map(of_kind) {
        assert!(
            markup.contains("&lt;i&gt;&amp;")
                && !markup.contains("<i>")
                && !markup.contains("<script")
        );
    }
    let data = of_kind(".csv");
    assert!(data.contains("'=1+1") && !data.contains("\n=1+1") && !data.contains(",=1+1"));
}
