//! A battle of the author's own, through every command, in its own names.

use crate::support::Desk;

const PLANS: &str = "--plan attackers=attack --plan defenders=defend";

#[test]
fn a_blank_battle_plays_and_no_answer_names_the_articles_sides() {
    let desk = Desk::new();
    desk.ok("init tibet mine");
    for command in [
        "run mine --games 200 --extras --out out",
        "replay mine --game 1",
        "compare mine --games 100",
        "sweep mine --vary terrain.wall.from_x=24,28 --games 100",
        "tune mine --target attackers_win=50% --vary forces.* --games 200 --effort 2k",
        "optimise mine --side defenders --games 200 --effort 2k",
        "breakdown mine --games 200",
    ] {
        let (answer, warnings) = desk.ends(0, &format!("{command} {PLANS} --quiet"));
        assert!(answer.to_lowercase().contains("attackers"), "{answer}");
        // The printed charts name types of troops, which either side may field.
        let answer = answer.split("Firing chart").next().unwrap();
        for word in ["British", "british_", "Tibetans", "tibetan_"] {
            assert!(!answer.contains(word), "{command}: {answer}");
        }
        assert_eq!(warnings, "", "{command}");
    }
    let metrics = |scenario: &str| {
        let (json, _) = desk.ends(0, &format!("run {scenario} --games 200 --json"));
        serde_json::from_str::<serde_json::Value>(&json).unwrap()["metrics"].take()
    };
    assert_eq!(
        metrics("out/scenario.toml"),
        metrics(&format!("mine {PLANS}"))
    );
}

#[test]
fn a_plan_for_a_side_that_is_not_there_is_refused_with_those_that_are() {
    let (_, told) = Desk::new().ends(2, "run chamdo --british attack");
    assert!(
        told.contains("--plan tibetan=NAME and --plan chinese=NAME"),
        "{told}"
    );
}
