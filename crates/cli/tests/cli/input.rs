//! Files as people save them, and input that must be refused.

use crate::support::Desk;

const SCENARIO: &str = "extends = \"sittang\"\n\n[hazards.chaung]\nair = 75\n";

#[test]
fn a_file_from_notepad_plays_like_a_clean_one() {
    let desk = Desk::new();
    let metrics = |rules: &str| desk.json(&format!("run {rules} --games 500"))["metrics"].clone();
    let expected = metrics("sittang --set hazards.chaung.air=75");
    assert_ne!(expected, metrics("sittang"));
    let notepad = format!(
        "\u{feff}{}",
        SCENARIO.replace('\n', "\r\n").replace("75", "\"75 %\"")
    );
    desk.write("mes règles/à l’essai.toml", notepad);
    desk.write("mes règles/fille.toml", "extends = \"à l’essai.toml\"");
    assert_eq!(metrics("'mes règles/à l’essai.toml'"), expected);
    assert_eq!(metrics("'mes règles/fille'"), expected);
}

#[test]
fn a_slip_in_a_file_is_named() {
    let desk = Desk::new();
    let utf16 = format!("\u{feff}{SCENARIO}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let cases: [(Vec<u8>, &[&str]); 8] = [
        (utf16, &["UTF-16", "UTF-8"]),
        (b"title = \"Caf\xe9\"".to_vec(), &["ANSI"]),
        (
            SCENARIO.replace("\"sittang\"", "“sittang”").into(),
            &["curly quotes", "my.toml:1"],
        ),
        (
            SCENARIO.replace("75", "7,5").into(),
            &["decimal comma", "my.toml:4"],
        ),
        (SCENARIO.replace("75", "130").into(), &["130", "my.toml:4"]),
        (
            SCENARIO.replace("air", "aire").into(),
            &["my.toml:4", "hazards.chaung.air`"],
        ),
        (b"extends = \"my.toml\"".to_vec(), &["cycle"]),
        (vec![b'#'; 1_000_001], &["1 MB"]),
    ];
    for (contents, words) in cases {
        desk.write("my.toml", contents);
        desk.refuses("run my.toml", words);
    }
    desk.write("my.toml", SCENARIO.replace('\n', "\r"));
    desk.refuses("run my.toml", &["line endings"]);
    desk.write("my.toml", "");
    desk.refuses("run sittang --policy my.toml", &["is empty"]);
    assert!(!desk.path("playtest-out").exists());
}

#[test]
fn bad_flags_are_refused_before_play() {
    let desk = Desk::new();
    desk.write("file", "");
    for (line, word) in [
        ("run sitang", "`sittang`"),
        ("run sittang --games 0", "least is 1"),
        ("run sittang --games -5", "whole number"),
        ("run sittang --games 1e12", "100,000,000,000"),
        ("run sittang --threads 9999", "256"),
        ("run sittang --width 5", "60 to 400"),
        ("run sittang --british historical", "takes --policy"),
        (
            "run sittang --policy selfless --policy ruthless",
            "only one --policy",
        ),
        ("run sittang --policy selfles", "`selfless`"),
        ("run sittang --set survival", "key=value"),
        ("run sittang --json --theme grey", "--out"),
        ("run sittang --json --rows", "--out"),
        ("run sittang --precision survivl=1%", "`survival`"),
        ("run sittang --precision survival=0%", "margin of 0"),
        (
            "run sittang --games 1e11 --out file/inside",
            "cannot write file/inside",
        ),
        ("replay sittang --game 0", "least is 1"),
        ("replay sittang --game 11 --games 10", "no game 11"),
        ("params sittang --games 10", "--games"),
        ("params sittang 'nothing.*'", "no parameter matches"),
    ] {
        desk.refuses(line, &[word]);
    }
    #[cfg(unix)]
    desk.refuses("run /dev/zero", &["device"]);
}

#[test]
fn the_slips_of_windows_are_named() {
    let desk = Desk::new();
    desk.write("rules/new.toml", SCENARIO);
    for text in [
        r#"extends = "rules\new.toml""#,
        r#"extends = "C:\Users\me\new.toml""#,
    ] {
        desk.write("my.toml", text);
        desk.refuses(
            "run my.toml",
            &["my.toml:1", "backslash", "write / between folders"],
        );
    }
    for [scenario, ask] in [
        ["sittang", r"run rules\new.toml"],
        [r"rules\new.toml", "list"],
    ] {
        desk.write(
            "study.toml",
            format!("scenarios = [\"{scenario}\"]\nquestions.a.ask = \"{ask}\""),
        );
        desk.refuses(
            "report study.toml",
            &["study.toml:", "write / between folders"],
        );
    }
    desk.refuses(r#"params sittang "'hazards.*'""#, &["cmd.exe"]);
    desk.refuses(r#"init sittang "'my" "rules'""#, &["cmd.exe"]);

    desk.write("draft.toml.txt", SCENARIO);
    desk.write("games.csv.txt", "survival\n50%\n");
    for line in [
        "run draft",
        "run draft.toml",
        "run sittang --policy draft",
        "report draft.toml",
        "open draft",
    ] {
        desk.refuses(line, &["draft.toml.txt", "Notepad"]);
    }
    desk.refuses("check sittang games.csv", &["games.csv.txt"]);
    desk.write("draft.toml", SCENARIO);
    let told = desk.ends(0, "params draft").1;
    assert!(
        told.contains("draft.toml is the file played, but there is a draft.toml.txt"),
        "{told}"
    );
}
