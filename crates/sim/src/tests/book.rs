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
        "if you have at least 1 ration and Guide is 0, you have a choice: “Hire a guide for a ration”. \
         If you take it, you lose 1† ration, and set Guide to 1.",
        "roll on the table “Village” with 2d6 plus 2† times Guide.",
        "Dacoits | Pick 1d3† of the men at random, and each is hit by a bullet.",
        "Everyone gains 1† energy, and you gain 1d3† rations.",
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
    let leeches = place(
        "After the hazards in a chaung, if the men's average energy is under 10, roll a d100: \
         on 01–20, every man loses 1d3 energy.",
    );
    assert!(
        place("Roll a d100 for each hazard") < leeches && leeches < place("*Every walker rolls.")
    );
    assert!(place("*Each man who was left* | −3") > leeches && !text.contains("Each deed"));
}

#[test]
fn an_event_reads_as_english() {
    for (event, sentence) in [
        (
            "moment = 'evening', when = 'has_launcher and marching and in_paddy', who = 'walkers', lose_energy = 0.25",
            "Each evening after a march through paddy with the launcher, every walker loses a quarter of a point.",
        ),
        (
            "moment = 'morning', when = 'not (day <= 3 or rations > 0)', chance = '5+', how_many = 1, wound = 'light'",
            "Each morning after day 3, if you have no rations, roll a d6: on 5+, one of the men, picked at random, \
             is lightly wounded.",
        ),
        (
            "moment = 'evening', when = 'in_paddy or in_chaung', for_each_man = true, \
             chance = '2 + 20 * man_wounded', straggle = true",
            "Each evening, if you are in paddy or in a chaung, roll a d100 for every man: if it is no more than \
             2 (plus 20 if he is wounded), he drops out.",
        ),
        (
            "moment = 'at_bank', when = '10 > fit_men and times == 0', who = 'officer', lose_energy = '4d6kh3'",
            "On reaching the Sittang, if you have fewer than 10 fit men and this has not happened before, \
             the officer loses energy equal to the highest 3 of 4d6.",
        ),
    ] {
        let built = printed(&format!("events.e={{ {event} }}")).build().unwrap();
        assert_eq!(
            built.game.house_rules(&built.params)[0].sentence(),
            sentence
        );
    }
}

#[test]
fn the_table_of_points_adds_up_to_the_face_that_is_played() {
    let scenario = printed(
        "scoring.face=3 * (arrived - 2 * drowned) - (1 - days) + if(officer_survives, 5, -killed)",
    );
    let rules = scenario.build().unwrap();
    let scoring = rules.game.house_rules(&rules.params).remove(0);
    let game = built(&scenario);
    let names = [
        "arrived",
        "drowned",
        "days",
        "officer_survives",
        "killed",
        "face",
    ];
    let [arrived, drowned, days, survives, killed, face] =
        names.map(|name| column(&game, name, 50));
    for nth in 0..50 {
        let earned = |row: &Vec<engine::table::Cell>| {
            let times = match &*row[0].show() {
                "Each man who arrived" => arrived[nth],
                "Each man who drowned" => drowned[nth],
                "Each day played" => days[nth],
                "In every game" => 1,
                "If the officer arrived" => survives[nth],
                "Each man who was killed, if the officer did not arrive" => {
                    killed[nth] * (1 - survives[nth])
                }
                other => panic!("{other}"),
            };
            times * row[1].show().replace('−', "-").parse::<i64>().unwrap()
        };
        let total: i64 = scoring
            .tables()
            .flat_map(|table| &table.rows)
            .map(earned)
            .sum();
        assert_eq!(100 * total, face[nth]);
    }
}

#[test]
fn every_fact_has_a_phrase_of_its_own_and_of_its_kind() {
    use engine::expr::{Phrase, TermKind};
    use engine::wording::Lexicon;
    let game = built(&printed("characters.mori.title=Mori; places.hut.hexes=D1"));
    let facts = &game.setup.facts;
    for (key, facts) in [
        ("events.e.when", facts.all.clone()),
        ("scoring.win", facts.totals(0.0, 0.0)),
    ] {
        let terms = game.setup.terms(key);
        let mut seen = std::collections::HashSet::new();
        assert_eq!(terms.len(), facts.len());
        for (term, fact) in terms.iter().zip(facts) {
            let is_a_truth = matches!(term.phrase, Phrase::Truth { .. });
            assert_eq!(is_a_truth, term.kind == TermKind::YesOrNo, "{term:?}");
            assert!(seen.insert(format!("{:?}", term.phrase)), "{term:?}");
            // A fact that has been given no phrase falls back on its description.
            let is_a_fallback = key == "scoring.win" && term.phrase == Phrase::number(fact.about);
            assert!(!is_a_fallback, "{term:?}");
        }
    }
}
