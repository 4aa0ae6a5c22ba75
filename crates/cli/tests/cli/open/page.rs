//! The page knows no game: it has none of the games' words, and none of the keys of their rules.

use super::serving_mine;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs;

/// Words that a game happens to use, and that the page needs as plain English or as JavaScript.
const ORDINARY: &str = "\
    add all alone cards carry chance choice clear close closed corners cost count date dice die end \
    figures fit from goal grid help hexes holds home keep kind least legend length letter levels \
    line long lost map margin max moment move moves moving name normal odds off open options pass \
    points policy post quiet range rest role roll round route rows run set sides slow start table \
    take target text them times title type units when who width";
/// Names in CSS that hold such a word.
const IN_STYLES: [&str; 2] = ["pointer-events", "font-face"];

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words
        .filter(|word| word.len() > 2 && word.starts_with(char::is_alphabetic))
        .map(str::to_lowercase)
}

fn texts<'v>(list: &'v Value, field: &'v str) -> impl Iterator<Item = &'v str> {
    let items = list.as_array().unwrap().iter();
    items.map(move |item| item[field].as_str().unwrap())
}

/// Every key, and the name of every scenario, column and fact.
fn names_in_the_games() -> BTreeSet<String> {
    let (_desk, server) = serving_mine();
    let contents = server.reply(json!({ "call": "contents" }));
    let mut all = BTreeSet::new();
    for name in texts(&contents["games"], "name").chain(texts(&contents["examples"], "name")) {
        let view = server.edit(json!([{ "text": format!("extends = '{name}'") }]));
        let rules = &view["rules"];
        let facts = rules["factLists"].as_array().unwrap().iter();
        let names = texts(&rules["params"], "key")
            .chain(texts(&rules["metrics"], "name"))
            .chain(texts(&rules["details"], "value"))
            .chain(facts.flat_map(|list| texts(list, "name")))
            .chain(["game", "games"].map(|field| rules[field].as_str().unwrap()));
        all.extend(names.chain([name]).map(str::to_owned));
    }
    all
}

#[test]
fn the_page_has_no_word_of_any_game() {
    let names = names_in_the_games();
    let keys: Vec<_> = names.iter().filter(|name| name.contains('.')).collect();
    let mut forbidden: BTreeSet<_> = names.iter().flat_map(|name| words(name)).collect();
    for word in ["sittang", "british", "hazards", "modifiers", "mean_energy"] {
        assert!(forbidden.contains(word), "{word}");
    }
    for word in ORDINARY.split_whitespace() {
        forbidden.remove(word);
    }
    let mut found = Vec::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../workbench/page")).unwrap() {
        let file = file.unwrap();
        let mut text = fs::read_to_string(file.path()).unwrap();
        for name in IN_STYLES {
            text = text.replace(name, "");
        }
        let used: BTreeSet<_> = words(&text).collect();
        let whole_keys = keys.iter().copied().filter(|key| text.contains(*key));
        for word in used.intersection(&forbidden).chain(whole_keys) {
            found.push(format!("{word} in {}", file.file_name().display()));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}
