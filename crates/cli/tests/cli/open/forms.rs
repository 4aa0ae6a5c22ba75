//! The forms name keys that the engine and the games define, so all that they offer is tried here.

use super::{Server, serving_mine};
use serde_json::{Value, json};

/// Every action anywhere in `forms`, those within a menu included.
fn actions(forms: &Value) -> Vec<&Value> {
    match forms {
        Value::Object(fields) => match fields.get("effect") {
            Some(effect) if effect["menu"].is_array() => actions(&effect["menu"]),
            Some(_) => vec![forms],
            None => fields.values().flat_map(actions).collect(),
        },
        Value::Array(items) => items.iter().flat_map(actions).collect(),
        _ => Vec::new(),
    }
}

/// The edits of an action: once for each variant in its dialog, and with the first of every other list.
fn ways(server: &Server, action: &Value) -> Vec<Value> {
    let effect = &action["effect"];
    if let Some(keys) = effect.get("removal") {
        return vec![json!([{ "delete": { "keys": keys } }])];
    }
    let Some(addition) = effect.get("dialog") else {
        return Vec::from_iter(effect.get("edits").cloned());
    };
    let dialog =
        server.reply(json!({ "call": "dialog", "draft": "mine.toml", "addition": addition }));
    let mut answers = json!({});
    let mut variants = Vec::new();
    for input in dialog["inputs"].as_array().unwrap() {
        let slot = input["slot"].as_str().unwrap();
        answers[slot] = match input["kind"].as_str() {
            Some("name") => json!("Bad luck!"),
            Some(_) => json!("4"),
            None => input["kind"]["list"][0]["value"].clone(),
        };
        if slot == "variant" {
            variants.clone_from(input["kind"]["list"].as_array().unwrap());
        }
    }
    let edits = |answers: &Value| json!([{ "add": { "addition": addition, "answers": answers } }]);
    if variants.is_empty() {
        return vec![edits(&answers)];
    }
    let with_variant = |variant: &Value| {
        answers["variant"] = variant["value"].clone();
        edits(&answers)
    };
    variants.iter().map(with_variant).collect()
}

/// Tries each action of the forms and the board on the scenario `text`. Gives the labels of those that could never be done.
fn faults(text: &str, least_tried: usize) -> Vec<String> {
    let (_desk, server) = serving_mine();
    let view = server.edit(json!([{ "text": text }]));
    assert_eq!(view["mistake"], Value::Null);
    let board = server.reply(json!({ "call": "board", "draft": "mine.toml" }));
    let mut faults = Vec::new();
    let mut tried = 0;
    for action in actions(&json!([view["forms"], board["tools"]])) {
        let tries = ways(&server, action);
        tried += tries.len();
        let objections =
            server.reply(json!({ "call": "objections", "draft": "mine.toml", "tries": tries }));
        let objections = objections
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| !it.is_null());
        faults.extend(objections.map(|objection| format!("{}: {objection}", action["label"])));
    }
    assert!(tried >= least_tried, "only {tried} were tried");
    faults
}

#[test]
fn what_sittangs_forms_offer_can_be_played() {
    let text = "extends = 'sittang'\ncounters.tins = 3\n[events.rice]\nmoment = 'morning'\ngain_energy = 1\n";
    assert_eq!(faults(text, 40), [""; 0]);
}

#[test]
fn what_a_battles_forms_offer_can_be_played() {
    let text = "extends = 'guru'\nbritish.extends = 'nothing'\ntibetan.extends = 'nothing'\n\
                [events.snow]\nmoment = 'turn_start'\nhits = 1\n";
    assert_eq!(faults(text, 60), [""; 0]);
}

#[test]
fn a_modifier_is_offered_only_what_it_can_change() {
    let (_desk, server) = serving_mine();
    server.edit(json!([{ "text": "extends = 'guru'" }]));
    let dialog =
        server.reply(json!({ "call": "dialog", "draft": "mine.toml", "addition": "modifier" }));
    let targets = dialog["inputs"][1]["kind"]["list"].as_array().unwrap();
    let offers = |key: &str| targets.iter().any(|target| target["value"] == key);
    assert!(offers("weapons.maxim.range"));
    assert!(!offers("table.width") && !offers("forces.british.sikhs"));
}

#[test]
fn a_side_that_plays_a_mix_has_the_games_own_forms() {
    let (_desk, server) = serving_mine();
    let text = "extends = 'guru'\ntibetan.mix = { rush = 50, reserve = 50 }\n";
    let view = server.edit(json!([{ "text": text }]));
    assert_eq!(view["mistake"], Value::Null);
    let labels: Vec<_> = actions(&view["forms"])
        .iter()
        .map(|it| &it["label"])
        .collect();
    assert!(labels.contains(&&json!("Add an arrival")), "{labels:?}");
}

#[test]
fn painting_changes_only_the_hexes_named() {
    let (_desk, server) = serving_mine();
    let board = || server.reply(json!({ "call": "board", "draft": "mine.toml" }))["grid"].take();
    let before = board();
    let brush = &before["brushes"][0];
    server.edit(json!([{ "paint": { "brush": brush["letter"], "hexes": ["F3", "G4"] } }]));
    let after = board();
    let hexes = after["hexes"].as_array().unwrap().iter();
    let changed: Vec<_> = hexes
        .zip(before["hexes"].as_array().unwrap())
        .filter(|(now, then)| now["about"] != then["about"])
        .map(|(now, _)| json!([now["name"], now["about"]]))
        .collect();
    assert_eq!(
        json!(changed),
        json!([["F3", brush["label"]], ["G4", brush["label"]]])
    );
}

#[test]
fn cards_secrets_characters_and_places_are_shown_edited_and_saved() {
    let text = "extends = 'sittang'\n\
        counters.traitor = { start = 0, secret = true }\n\
        characters.mori = {}\n\
        places.ferry = { hexes = 'M5 M6' }\n\
        [events.jungle]\nmoment = 'morning'\n\
        [events.jungle.cards]\nquiet = 'Nothing'\nspy = { copies = 2, gain_face = 1 }\n";
    let (desk, server) = serving_mine();
    let view = server.edit(json!([{ "text": text }]));
    let board = server.reply(json!({ "call": "board", "draft": "mine.toml" }));
    let forms = json!([view["forms"], board["cards"]]).to_string();
    for key in [
        "events.jungle.cards.quiet.copies",
        "counters.traitor.secret",
        "characters.mori.title",
        "places.ferry.hexes",
    ] {
        assert!(forms.contains(key), "{key}");
    }
    server.set("events.jungle.cards.quiet.copies", 5);
    server.set("events.jungle.cards.spy.copies", 3);
    assert_eq!(server.view()["mistake"], Value::Null);
    server.change(json!({ "save": {} }));
    let saved = desk.read("work/mine.toml");
    for line in [
        "quiet = { text = 'Nothing', copies = 5 }",
        "spy = { copies = 3, gain_face = 1 }",
    ] {
        assert!(saved.contains(line), "{saved}");
    }
}
