//! The forms name keys that the engine and the games define, so all that they offer is tried here.

use super::{Server, serving_mine};
use serde_json::{Value, json};

/// Every action anywhere in `forms`.
fn actions(forms: &Value) -> Vec<&Value> {
    match forms {
        Value::Object(fields) if fields.contains_key("effect") => vec![forms],
        Value::Object(fields) => fields.values().flat_map(actions).collect(),
        Value::Array(items) => items.iter().flat_map(actions).collect(),
        _ => Vec::new(),
    }
}

/// The edits of an action: once for each variant in its dialog, and with the first of every other list.
fn ways(server: &Server, action: &Value) -> Vec<Value> {
    let Some(addition) = action["effect"].get("dialog") else {
        return vec![action["effect"]["edits"].clone()];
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

/// Does each action on the scenario `text` in turn. Gives the labels of those that were refused or left a mistake.
fn faults(text: &str, least_tried: usize) -> Vec<String> {
    let (_desk, server) = serving_mine();
    let view = server.edit(json!([{ "text": text }]));
    assert_eq!(view["mistake"], Value::Null);
    let mut faults = Vec::new();
    let mut tried = 0;
    for action in actions(&view["forms"]) {
        for edits in ways(&server, action) {
            tried += 1;
            let line = server.change(json!({ "edit": { "edits": edits } }));
            let after = &line["done"]["reply"];
            if after.is_null() {
                faults.push(format!(
                    "{}: {}",
                    action["label"], line["refused"][0]["message"]
                ));
                continue;
            }
            assert_ne!(after["text"], text, "{edits}");
            // A new number is a mistake until the author has named it in a condition.
            let mistake = after["mistake"]["message"].as_str();
            if mistake
                .is_some_and(|it| !(it.starts_with("nothing uses") && it.ends_with(".bad_luck`")))
            {
                faults.push(format!(
                    "{}: {}",
                    action["label"], after["mistake"]["message"]
                ));
            }
            server.change(json!("undo"));
        }
    }
    assert!(tried >= least_tried, "only {tried} were tried");
    faults
}

#[test]
fn what_sittangs_forms_offer_can_be_played() {
    let text = "extends = 'sittang'\ncounters.tins = 3\n[events.rice]\nmoment = 'morning'\ngain_energy = 1\n";
    assert_eq!(faults(text, 20), [""; 0]);
}

#[test]
fn what_a_battles_forms_offer_can_be_played() {
    let text = "extends = 'guru'\nbritish.extends = 'nothing'\ntibetan.extends = 'nothing'\n\
                [events.snow]\nmoment = 'turn_start'\nhits = 1\n";
    assert_eq!(faults(text, 40), [""; 0]);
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
    assert_eq!(faults(text, 20), [""; 0]);

    let (desk, server) = serving_mine();
    let forms = server.edit(json!([{ "text": text }]))["forms"].to_string();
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
