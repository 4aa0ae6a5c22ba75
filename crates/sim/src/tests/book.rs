//! The rules in print, against the scenario that they were written from.

use super::*;
use engine::book::{Book, Passage};
use engine::params::{Kind, Source};

fn book(scenario: &Scenario) -> Book {
    let built = scenario.build().unwrap();
    built.game.book(&built.params).unwrap()
}

/// A line for each rule and row, with changes between stars.
fn text(book: &Book) -> String {
    let marked = |text: String, changed| if changed { format!("*{text}*") } else { text };
    let passage = |passage: &Passage| match passage {
        Passage::Rule(words) => words
            .iter()
            .map(|it| marked(it.text.clone(), it.changed))
            .collect(),
        Passage::Prose(text) => text.clone(),
        Passage::Table(table) => {
            let row = |row: &Vec<_>| {
                Vec::from_iter(
                    row.iter()
                        .map(|it: &engine::table::Cell| marked(it.show(), it.changed)),
                )
            };
            table
                .rows
                .iter()
                .map(|cells| row(cells).join(" | "))
                .collect::<Vec<_>>()
                .join("\n")
        }
    };
    book.sections
        .iter()
        .flat_map(|section| &section.passages)
        .map(passage)
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn the_printed_game_is_told_whole_and_unmarked() {
    let book = book(&printed(""));
    let text = text(&book);
    assert!(
        book.sections
            .iter()
            .all(|section| section.heading != "Further rules"),
        "{text}"
    );
    assert!(!text.contains(['*', '{', '}', '[', ']', '_']), "{text}");
    // The article's own bands.
    for line in [
        "01–10 | It is ahead of you",
        "11–50 | It catches you crossing",
        "61–100 | They ambush you",
    ] {
        assert!(text.contains(line), "{line}");
    }
    assert!(
        text.contains("Chaung | 01–40 | 01–40 | – | 01–40 | 01–40 | –")
            && text.contains("hit on 01–10† in the open")
    );
}

#[test]
fn every_number_and_switch_that_is_changed_shows_as_changed() {
    let only_for_policies = ["pool.least", "pool.portion", "pool.safe_score"];
    let mut tried = 0;
    for param in printed("")
        .build()
        .unwrap()
        .params
        .iter()
        .filter(|param| param.source != Source::Policy)
    {
        let value = match (&param.kind, param.plausible()) {
            (Kind::Switch, _) => (param.value != true.into()).into(),
            (_, Some((low, high))) => param.value_at(if param.number() == Some(high) {
                low
            } else {
                high
            }),
            _ => continue,
        };
        let partner = if param.key == "river.chaung_bonus" {
            "; rulings.chaungs_need_no_roll=false"
        } else {
            ""
        };
        let scenario = printed(&format!("{}={value}{partner}", param.key));
        if value != param.value
            && !only_for_policies.contains(&&*param.key)
            && scenario.build().is_ok()
        {
            assert!(
                text(&book(&scenario)).contains('*'),
                "{} = {value}",
                param.key
            );
            tried += 1;
        }
    }
    assert!(tried > 120, "{tried}");
}

#[test]
fn a_choice_and_a_table_of_the_author_s_can_be_played_from() {
    let text = text(&book(&library().scenario("village-guide").unwrap()));
    for words in [
        "guide is 0: there is a choice: “Hire a guide for a ration”. If it is taken, lose 1† ration; guide becomes 1.",
        "roll 2d6 + 2† × guide on the table below.",
        "Dacoits | They are hit by a bullet",
        "gain 1d3† rations (everyone",
    ] {
        assert!(text.contains(words), "{words}\n{text}");
    }
}

#[test]
fn house_rules_and_scoring_stand_where_they_are_played() {
    let rules = "events.leeches.moment=after_hazards; events.leeches.when=in_chaung and mean_energy < weak; \
        events.leeches.knobs.weak=10; events.leeches.chance=20; events.leeches.lose_energy=1d3; \
        scoring.face=2 * arrived - man_left * left_behind; rulings.wounded_cross_free=false";
    let text = text(&book(&printed(rules)));
    let place = |words: &str| {
        text.find(words)
            .unwrap_or_else(|| panic!("{words}\n{text}"))
    };
    let leeches =
        place("If in chaung and mean energy is under 10, for the men, on 01–20: lose 1d3 energy.");
    assert!(place("Roll for each hazard") < leeches && leeches < place("*Every walker rolls."));
    assert!(place("2 × arrived − 3 × left behind") > leeches && !text.contains("Each deed"));
    assert!(text.contains("Left behind | The men left alive while the officer was there"));
}
