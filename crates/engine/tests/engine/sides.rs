//! The sides that a file names, and the plans that they are given.

use super::Unplayed;
use engine::scenario::{Library, Ruleset, Scenario};
use std::collections::BTreeMap;
use std::sync::Arc;

const BUILT_IN: [(&str, &str); 9] = [
    ("rules/duel.toml", "table.width = 72"),
    (
        "scenarios/ford.toml",
        "extends = 'duel'\nsides.red.edge = 1\nsides.blue.edge = 2\nforces.red.men = 3\nforces.blue.men = 4",
    ),
    ("policies/duel/attack.toml", "pace = 1"),
    ("policies/duel/defend.toml", "pace = 0"),
    ("policies/duel/red/historical.toml", "pace = 2"),
    ("policies/duel/red/rush.toml", "pace = 3"),
    ("policies/duel/blue/historical.toml", "pace = 4"),
    ("policies/ford/blue/historical.toml", "pace = 5"),
    ("policies/duel/veteran.toml", "pace = 6"),
];

fn open(text: &str, built_in: &[(&'static str, &'static str)]) -> engine::Result<Scenario> {
    let duel = Ruleset {
        name: "duel",
        sides: &["red", "blue"],
        build: |_| Ok(Box::new(Unplayed)),
    };
    let files = BTreeMap::from([("mine.toml".to_owned(), text.to_owned())]);
    let library = Library::new(vec![duel], built_in.to_vec());
    library.reading(Arc::new(files)).scenario("mine")
}

fn plans(scenario: &Scenario, side: usize) -> Vec<String> {
    let all = scenario.built_in_players(side).unwrap();
    all.into_iter().map(|plan| plan.name).collect()
}

#[test]
fn a_file_that_repeats_its_bases_sides_keeps_them_in_their_order() {
    let text = "extends = 'ford'\nsides.blue.edge = 3\nsides.red.edge = 4";
    let scenario = open(text, &BUILT_IN).unwrap();
    assert_eq!(scenario.sides(), ["red", "blue"]);
    assert_eq!(scenario.outline().values["blue.pace"].number(), Some(5.0));
    assert_eq!(
        plans(&scenario, 0),
        ["historical", "attack", "defend", "rush", "veteran"]
    );
}

#[test]
fn two_other_sides_replace_the_bases() {
    let text = "extends = 'ford'\nsides.green.home = 1\nsides.red.home = 2";
    let scenario = open(text, &BUILT_IN).unwrap();
    assert_eq!(scenario.sides(), ["green", "red"]);
    let keys = Vec::from_iter(scenario.outline().values.into_keys());
    let kept = [
        "table.width",
        "forces.red.men",
        "sides.green.home",
        "sides.red.home",
        "green.pace",
        "red.pace",
    ];
    assert_eq!(keys, kept);
    assert_eq!(plans(&scenario, 1), ["veteran", "attack", "defend"]);
    assert!(scenario.find_policy(1, "rush").is_ok());
}

#[test]
fn sides_brought_to_bare_rules_attack_and_defend_where_there_is_no_veteran() {
    let text = "extends = 'duel'\nsides.blue.home = 1\nsides.red.home = 2";
    let scenario = open(text, &BUILT_IN[..8]).unwrap();
    assert_eq!(scenario.sides(), ["blue", "red"]);
    assert_eq!(scenario.policy(0).name, "attack");
    assert_eq!(scenario.policy(1).name, "defend");
}

#[test]
fn a_side_cannot_take_the_key_of_a_table_of_rules() {
    let text = "extends = 'duel'\nsides.green.home = 1\nsides.table.home = 2";
    let told = open(text, &BUILT_IN).unwrap_err().to_string();
    assert!(told.contains("cannot have the key `table`"), "{told}");
}
