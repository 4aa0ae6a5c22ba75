//! The rules in print: the author's own words, copy for readers, and the sheets.

use crate::support::Desk;
use docx_rs::{DocumentChild, TableCellContent, TableChild, TableRowChild};

const OWN_WORDS: &str = r#"extends = "sittang"
[print]
credits = "Rewritten by A. N. Author."
introduction = """You have {force.men} men.

Braces: {{so}}."""
briefing = "Get them home."
wording.armour = "A column of {armour.vehicles} comes."
[events.sick]
moment = "morning"
when = "day > first_day"
knobs.first_day = 3
chance = "5+"
lose_energy = 2
rule = "After day {first_day}, all lose {lose_energy} on {chance}."
"#;

/// A line for each paragraph and each row of a table in `rules.docx`.
fn rules(desk: &Desk, scenario: &str, flags: &str) -> String {
    let study = format!(
        "scenarios = ['{scenario}']\ngames = 4\nformats = []\nquestions.play.ask = 'run {scenario}'"
    );
    desk.write("study.toml", study);
    desk.ok(&format!("report study.toml --out pack {flags}"));
    let name = format!("{}/rules.docx", scenario.trim_end_matches(".toml"));
    let document = docx_rs::read_docx(&desk.files("pack")[&name])
        .unwrap()
        .document;
    let cell = |TableRowChild::TableCell(cell): &TableRowChild| match &cell.children[0] {
        TableCellContent::Paragraph(paragraph) => paragraph.raw_text(),
        _ => String::new(),
    };
    let row = |TableChild::TableRow(row): &TableChild| {
        Vec::from_iter(row.cells.iter().map(cell)).join(" | ")
    };
    let lines = document.children.iter().flat_map(|child| match child {
        DocumentChild::Paragraph(paragraph) => vec![paragraph.raw_text()],
        DocumentChild::Table(table) => table.rows.iter().map(row).collect(),
        _ => Vec::new(),
    });
    Vec::from_iter(lines).join("\n")
}

fn assert_has(text: &str, all: &[&str], none: &[&str]) {
    for words in all {
        assert!(text.contains(words), "{words} is not in\n{text}");
    }
    for words in none {
        assert!(!text.contains(words), "{words} is in\n{text}");
    }
}

fn sides(desk: &Desk, name: &str) -> usize {
    let pdf = String::from_utf8_lossy(&desk.files("pack")[name]).into_owned();
    pdf.matches("/MediaBox").count()
}

#[test]
fn the_authors_words_are_printed_with_the_numbers_as_they_stand() {
    let desk = Desk::new();
    desk.write("mine.toml", OWN_WORDS);
    assert_eq!(desk.ends(0, "params mine.toml").1, "");
    let text = rules(
        &desk,
        "mine.toml",
        "--set events.sick.knobs.first_day=7 --set force.men=20",
    );
    let own = [
        "Jim Webster.\nRewritten by A. N. Author.",
        "Introduction\nYou have 20 men.\nBraces: {so}.\nYour briefing\nGet them home.",
        "Sick. After day 7, all lose 2 on 5+.",
        "A column of 1 comes.",
        "Sick |  | a new event",
    ];
    assert_has(&text, &own, &["Each morning after day", "Armour comes as"]);
}

#[test]
fn a_sentence_that_leaves_out_a_number_is_pointed_out_and_a_wrong_name_is_refused() {
    let desk = Desk::new();
    for (was, now, missing) in [
        (
            "{lose_energy}",
            "2",
            "`events.sick.rule` leaves out {lose_energy} (now 2)",
        ),
        (
            "{armour.vehicles}",
            "one",
            "`print.wording.armour` leaves out {armour.vehicles} (now 1)",
        ),
    ] {
        desk.write("mine.toml", OWN_WORDS.replace(was, now));
        assert_has(
            &desk.ends(0, "params mine.toml").1,
            &["mine.toml:", missing],
            &[],
        );
    }
    for (was, now, words) in [
        ("{chance}", "{chanse}", ["mine.toml:15", "`chance`"]),
        ("{chance}", "{chance", ["mine.toml:15", "no partner"]),
        (
            "wording.armour",
            "wording.armor",
            ["mine.toml:8", "wording.armour"],
        ),
    ] {
        desk.write("mine.toml", OWN_WORDS.replace(was, now));
        desk.refuses("params mine.toml", &words);
    }
}

#[test]
fn clean_rules_have_credits_and_no_marks_and_a_deck_has_its_cards() {
    let desk = Desk::new();
    let marks = ["†", "‡", "article", "assum"];
    assert_has(&rules(&desk, "jungle", ""), &marks, &[]);
    let clean = rules(&desk, "jungle", "--clean");
    assert_has(&clean, &["Jim Webster", "An example of play"], &marks);
    assert_eq!(
        sides(&desk, "jungle/cards.pdf"),
        2,
        "ten cards, and nine to a side"
    );
}

#[test]
fn a_battle_s_rules_have_its_names_and_only_its_troops() {
    let desk = Desk::new();
    let absent = ["Khampo", "ingal", "angar", "Horse", "Mounted", "†"];
    let guru = rules(&desk, "guru", "--clean");
    assert_has(
        &guru,
        &["Chuck Turnitsa", "Larry Brom", "An example of play"],
        &absent,
    );
    desk.write(
        "mine.toml",
        "extends = 'karo-pass'\nterrain.west_hill.name = 'Long Ridge'\nunits.captain.name = 'Captain Bethune'\n\
         terrain.copse = { kind = 'wood', west = 20, east = 26, north = 30, south = 36 }\n\
         print.briefing.tibetan = 'Hold for {victory.turns} turns.'",
    );
    let wanted = [
        "Long Ridge",
        "Captain Bethune",
        "Briefing for the Tibetans\nHold for 20† turns.",
        "Copse |  | new terrain",
        "A jingal is",
    ];
    assert_has(
        &rules(&desk, "mine.toml", ""),
        &wanted,
        &["West hill", "Khampo"],
    );
}

#[test]
fn the_sheet_takes_another_side_for_what_does_not_fit() {
    let desk = Desk::new();
    let event = |nth| {
        format!("events.e{nth} = {{ moment = 'evening', chance = {nth}, lose_energy = 0.5 }}\n")
    };
    desk.write(
        "mine.toml",
        format!(
            "extends = 'sittang'\n{}",
            String::from_iter((1..=20).map(event))
        ),
    );
    rules(&desk, "mine.toml", "");
    assert_eq!(sides(&desk, "mine/player-sheet.pdf"), 2);
}

#[test]
fn the_manual_names_every_rule_that_can_be_reworded() {
    for (template, manual) in [
        (
            include_str!("../../../sim/src/results/book.txt"),
            include_str!("../../../../docs/house-rules-sittang.md"),
        ),
        (
            include_str!("../../../tibet/src/results/book.txt"),
            include_str!("../../../../docs/house-rules-tibet.md"),
        ),
    ] {
        let (_, listed) = manual.split_once("## Names of the rules").unwrap();
        for name in engine::book::rule_names(template) {
            assert!(listed.contains(&format!("`{name}`")), "{name}");
        }
    }
}
