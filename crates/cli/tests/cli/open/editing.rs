//! What goes with something that is deleted, and where a piece stands once it is put down.

use super::{Server, serving_mine};
use crate::support::Desk;
use serde_json::{Value, json};

fn serving(text: &str) -> (Desk, Server) {
    let (desk, server) = serving_mine();
    assert_eq!(
        server.edit(json!([{ "text": text }]))["mistake"],
        Value::Null
    );
    (desk, server)
}

/// The file's text afterwards, which must be sound.
fn deleting(server: &Server, key: &str) -> String {
    let view = server.edit(json!([{ "delete": { "keys": [key] } }]));
    assert_eq!(view["mistake"], Value::Null);
    view["text"].as_str().unwrap().to_owned()
}

fn value_of(server: &Server, key: &str) -> Option<Value> {
    let view = server.view();
    let mut params = view["rules"]["params"].as_array().unwrap().iter();
    Some(params.find(|param| param["key"] == key)?["value"].clone())
}

#[test]
fn a_counter_takes_with_it_only_what_cannot_do_without_it() {
    let (_desk, server) = serving(
        "extends = 'sittang'\ncounters.tins = 3\n\
         [events.find]\nmoment = 'morning'\nadd.tins = 1\n\
         [events.eat]\nmoment = 'evening'\nadd.tins = -1\ngain_energy = 1\n",
    );
    let dependents = server
        .reply(json!({ "call": "dependents", "draft": "mine.toml", "keys": ["counters.tins"] }));
    assert_eq!(dependents.as_array().unwrap().len(), 2, "{dependents}");
    assert!(dependents.to_string().contains("The whole event “Find”"));
    assert_eq!(
        deleting(&server, "counters.tins"),
        "extends = 'sittang'\n[events.eat]\nmoment = 'evening'\ngain_energy = 1\n"
    );
}

#[test]
fn a_choice_takes_its_answer_and_an_event_leaves_a_decision_of_its_name() {
    let (_desk, server) = serving(
        "extends = 'sittang'\n\
         events.rest = { moment = 'evening', gain_energy = 1 }\n\
         events.raid = { moment = 'evening', gain_energy = 1, choice = 'Raid' }\n\
         policy.when = { rest = 'day == 4', raid = 'always' }\n",
    );
    assert!(!deleting(&server, "events.raid.choice").contains("always"));
    assert!(deleting(&server, "events.rest").contains("rest = 'day == 4'"));
}

#[test]
fn an_inherited_order_can_be_removed_and_the_others_stay() {
    let (_desk, server) = serving("extends = 'karo-pass'");
    let [gone, kept] = ["halt", "charge"].map(|it| format!("british.orders.platoons_3.{it}"));
    let before = value_of(&server, &kept);
    assert!(before.is_some() && value_of(&server, &gone).is_some());
    deleting(&server, &gone);
    assert_eq!(
        [value_of(&server, &gone), value_of(&server, &kept)],
        [None, before]
    );
}

#[test]
fn an_area_that_a_side_needs_is_not_deleted() {
    let (_desk, server) = serving(include_str!("../../../../../configs/blank/tibet.toml"));
    let line = server
        .change(json!({ "edit": { "edits": [{ "delete": { "keys": ["areas.village"] } }] } }));
    assert!(
        line["refused"][0]["plain"]
            .as_str()
            .unwrap()
            .starts_with("It is needed by"),
        "{line}"
    );
}

#[test]
fn every_bad_cell_is_marked() {
    let (_desk, server) = serving("extends = 'sittang'");
    server.set("hazards.chaung.air", 140);
    server.set("hazards.scrub.air", 150);
    let view = server.view();
    let mut keys = [&view["mistake"], &view["moreMistakes"][0]].map(|it| it["key"].as_str());
    keys.sort();
    assert_eq!(
        keys,
        [Some("hazards.chaung.air"), Some("hazards.scrub.air")]
    );
}

#[test]
fn a_unit_stands_where_the_file_says_or_is_not_moved() {
    let (_desk, server) = serving("extends = 'karo-pass'");
    let measure = || {
        let board = server.reply(json!({ "call": "board", "draft": "mine.toml" }));
        let mut pieces = board["pieces"].as_array().unwrap().iter();
        let piece = pieces.find(|piece| piece["name"] == "Sikhs 1").unwrap();
        (piece["id"].clone(), piece["across"]["measures"][0].clone())
    };
    let (piece, first) = measure();
    let key = first["key"].as_str().unwrap();
    let mut made = 0;
    for inches in [10, 30, 44, 58] {
        let edit = json!({ "move": { "piece": piece, "to": { key: inches } } });
        if server.change(json!({ "edit": { "edits": [edit] } }))["done"].is_null() {
            assert_eq!(measure().1, first);
            continue;
        }
        made += 1;
        let written = value_of(&server, key).unwrap();
        let written: f64 = written.to_string().trim_matches('"').parse().unwrap();
        assert_eq!(measure().1["value"].as_f64(), Some(written));
        server.change(json!("undo"));
    }
    assert!((1..4).contains(&made), "{made} were made");
}

#[test]
fn resetting_all_takes_out_what_a_drag_added() {
    let (_desk, server) = serving("extends = 'guru'\n");
    let to = json!({ "terrain.rough_ground.north": 5, "terrain.rough_ground.south": 35 });
    let view = server.edit(json!([{ "move": { "piece": "terrain.rough_ground", "to": to } }]));
    let view = server.edit(view["forms"]["resetAll"]["effect"]["edits"].clone());
    assert_eq!(view["text"], "extends = 'guru'\n");
}

#[test]
fn no_scenario_vanishes_from_the_first_screen() {
    let (desk, server) = serving_mine();
    desk.write("work/slip.toml", "extends = 'sitang'");
    desk.write("work/a-policy.toml", "extends = 'selfless'\nroute = 'road'");
    desk.write("work/.playtest-drafts/mine.toml.json", "{");
    let listed = || {
        let own = server.reply(json!({ "call": "contents" }))["own"].take();
        let files = own.as_array().unwrap().iter();
        json!(Vec::from_iter(
            files.map(|it| json!([it["name"], it["trouble"].is_string()]))
        ))
    };
    assert_eq!(listed(), json!([["mine.toml", true], ["slip.toml", true]]));
    server.reply(json!({ "call": "discard", "draft": "mine.toml" }));
    assert_eq!(listed(), json!([["mine.toml", false], ["slip.toml", true]]));
    assert_eq!(desk.read("work/.playtest-drafts/discarded/mine.txt"), "{");
}
