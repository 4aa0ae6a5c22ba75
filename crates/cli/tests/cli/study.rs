//! Study files as people write them, and their mistakes.

use crate::support::Desk;

/// Far too many games to play, so a mistake found late would hang the test.
const STUDY: &str = r#"format = 1
scenarios = ["sittang"]
games = "1e10"

[questions.play]
ask = "run sittang"

[questions.air]
ask = "sweep sittang --vary hazards.paddy_day.air=40,90"

[figures]
play.face = { width = 89, formats = ["pdf"] }
"#;

#[test]
fn each_mistake_is_refused_with_its_place_before_play() {
    let desk = Desk::new();
    let cases: [(&str, &str, &[&str]); 17] = [
        ("format = 1", "format = 2", &["s.toml:1", "format 1"]),
        ("[\"sittang\"]", "[\"sitang\"]", &["s.toml:2", "`sittang`"]),
        ("[\"sittang\"]", "[]", &["which scenarios"]),
        ("games =", "game =", &["s.toml:3", "`games`"]),
        ("\"1e10\"", "0", &["s.toml:3", "least is 1"]),
        ("\"1e10\"", "\"1e11\"", &["s.toml:9", "the limit"]),
        ("ask = \"run", "asks = \"run", &["s.toml:6", "`ask`"]),
        (
            "\"run sittang\"",
            "\"run sittang\"\nseed = 2",
            &["s.toml:7", "top of the file"],
        ),
        ("run sittang", "rum sittang", &["s.toml:6", "`run`"]),
        ("run sittang", "run sittang --out x", &["s.toml:6", "--out"]),
        (
            "run sittang",
            "run sittang --polcy x",
            &["s.toml:6", "--policy"],
        ),
        (
            "run sittang",
            "run sittang --policy ‘a b’",
            &["s.toml:6", "curly quotes"],
        ),
        ("40,90", "40,130", &["s.toml, line 9", "130"]),
        ("play.face", "play.fase", &["s.toml:12", "`face`"]),
        ("play.face", "pley.face", &["s.toml:12", "`play`"]),
        ("89", "8", &["s.toml:12", "60 to 400"]),
        ("\"pdf\"", "\"jpg\"", &["s.toml:12", "png"]),
    ];
    for (from, to, words) in cases {
        desk.write("s.toml", STUDY.replace(from, to));
        desk.refuses("report s.toml", words);
    }
    desk.write("s.toml", STUDY.replace(" sittang", " nowhere"));
    desk.refuses("report s.toml", &["s.toml:6", "s.toml:9"]);
    assert!(!desk.path("playtest-out").exists());
}

#[test]
fn a_study_from_notepad_asks_the_same() {
    let desk = Desk::new();
    desk.write("clean.toml", STUDY);
    desk.write("mon étude/règles/à moi.toml", "extends = 'sittang'");
    let typed = STUDY
        .replace("\"run sittang\"", r#"'playtest run "règles\à moi.toml"'"#)
        .replace("89", "'89 mm'");
    desk.write(
        "mon étude/une étude.toml",
        format!("\u{feff}{}", typed.replace('\n', "\r\n")),
    );
    let metrics = |study: &str| {
        desk.json(&format!("report {study} --games 100"))["questions"][0]["answer"]["metrics"]
            .clone()
    };
    assert!(metrics("clean.toml").is_object());
    assert_eq!(metrics("'mon étude/une étude'"), metrics("clean.toml"));
}

#[test]
fn the_studys_policies_go_to_questions_that_name_none() {
    let desk = Desk::new();
    let study = r#"
        scenarios = "sittang"
        policies = ["selfless", "ruthless"]
        games = 50
        set = "energy.start=19"
        questions.all.ask = "compare sittang"
        questions.first.ask = "run sittang --games=20"
        questions.own.ask = "run sittang --policy careless --seed 3 --set energy.start=21"
    "#;
    desk.write("s.toml", study);
    let told = desk.json("report s.toml");
    let commands: Vec<_> = told["questions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|asked| &asked["command"])
        .collect();
    let expected = [
        "playtest compare sittang --policy selfless --policy ruthless --set energy.start=19 --games 50 --seed 1",
        "playtest run sittang --policy selfless --set energy.start=19 --games 20 --seed 1",
        "playtest run sittang --policy careless --set energy.start=21 --games 50 --seed 3",
    ];
    assert_eq!(commands, expected);
}

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../configs/studies");

#[test]
#[cfg(unix)]
fn the_shipped_studies_pass_their_checks() {
    // A long job is announced only once all of its input has been checked.
    for study in ["sittang", "guru", "karo-pass"] {
        Desk::new().interrupt(&format!("report '{SHIPPED}/{study}.toml' --games 1M"));
    }
}

#[test]
fn the_edited_battles_give_what_their_files_claim() {
    // Each file gives its figure to the nearest point.
    for (battle, claimed) in [("guru", 0.49), ("karo-pass", 0.52)] {
        let answer = Desk::new().json(&format!("run '{SHIPPED}/{battle}-even.toml' --games 20k"));
        let wins = answer["metrics"]["british_win"]["mean"].as_f64().unwrap();
        assert!(
            (wins - claimed).abs() < 0.015,
            "{battle}-even.toml gives {wins}, and claims {claimed}"
        );
    }
}

#[test]
fn a_pack_without_data_has_only_what_a_reader_opens() {
    let desk = Desk::new();
    let study = "scenarios = ['guru']\ngames = 20\ndata = false\nformats = []
        questions.play.ask = 'run guru --extras'\nfigures.guru.map.formats = ['pdf']";
    desk.write("s.toml", study);
    desk.ok("report s.toml --out pack");
    let files = desk.files("pack");
    let in_folders = Vec::from_iter(files.keys().filter(|name| name.contains('/')));
    let expected = [
        "account.txt",
        "map.pdf",
        "player-sheet.pdf",
        "rules.docx",
        "scenario.toml",
    ];
    assert_eq!(
        in_folders,
        expected.map(|name| format!("guru/{name}")).each_ref()
    );
    let page = desk.read("pack/report.html");
    for words in [
        "The ground",
        "Where the men fall",
        "1. The set-up",
        "Lost to",
    ] {
        assert!(page.contains(words), "{words}");
    }
    for link in page
        .split("href=\"")
        .skip(1)
        .filter(|it| !it.starts_with('#'))
    {
        assert!(
            files.contains_key(&link.split('"').next().unwrap().replace("&#x2f;", "/")),
            "{link:.40}"
        );
    }
}
