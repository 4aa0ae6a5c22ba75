//! The pack's list of questions.

use super::{Server, reply_in, serving_mine};
use serde_json::{Value, json};

fn entries(server: &Server) -> Vec<Value> {
    let entries = server.reply(json!({ "call": "packEntries", "draft": "mine.toml" }));
    entries.as_array().unwrap().clone()
}

fn ask(server: &Server, question: &Value, games: u64) -> Value {
    reply_in(server.work(json!({ "call": "ask", "question": question, "games": games })))
}

fn sweep(key: &str) -> Value {
    json!({ "ask": "sweep", "metric": "", "vary": [{ "key": key, "from": "", "to": "", "step": "" }] })
}

#[test]
fn a_proof_asks_the_list_in_its_order_and_has_a_folder_of_its_own() {
    let (desk, server) = serving_mine();
    let names: Vec<_> = entries(&server)
        .iter()
        .map(|it| it["name"].clone())
        .collect();
    for name in names
        .iter()
        .filter(|name| *name != "run" && *name != "edit")
    {
        server.edit(json!([{ "study": { "cut": name } }]));
    }
    server.edit(json!([{ "study": { "arrange": ["edit", "run"] } }]));
    let pack = reply_in(server.work(json!({ "call": "pack", "games": 20 })));
    let findings = pack["findings"].as_array().unwrap().iter();
    let titles: Vec<_> = findings
        .map(|it| it.as_str().unwrap().lines().next().unwrap())
        .collect();
    assert_eq!(titles, ["What did the edit change?", "How does it play?"]);
    assert!(
        desk.path("work/playtest-out/mine-proof/report.html")
            .exists()
    );
    assert!(!desk.path("work/playtest-out/mine-report").exists());
}

#[test]
fn a_question_is_the_same_with_more_games_and_can_be_cut_once_its_rule_has_gone() {
    let (_desk, server) = serving_mine();
    server.edit(json!([{ "text": "extends = 'sittang'\nevents.rice = { moment = 'morning', chance = 30, gain_energy = 1 }" }]));
    let [few, more] =
        [10, 20].map(|games| ask(&server, &sweep("events.rice.chance"), games)["question"].take());
    assert_eq!(few["name"], more["name"]);
    server.edit(json!([{ "study": { "add": more } }]));
    server.edit(json!([{ "delete": { "keys": ["events.rice"] } }]));
    let faulty = || {
        Vec::from_iter(
            entries(&server)
                .into_iter()
                .filter(|it| it["fault"].is_string()),
        )
    };
    assert_eq!(faulty()[0]["name"], few["name"]);
    server.edit(json!([{ "study": { "cut": few["name"] } }]));
    assert!(faulty().is_empty());
}

#[test]
fn a_tuning_in_the_pack_is_of_the_rules_before_its_edit() {
    let (desk, server) = serving_mine();
    let question = json!({
        "ask": "tune", "metric": "survival", "aim": "about", "target": "60%", "tolerance": "5%", "dice": "",
        "vary": [{ "key": "energy.start", "from": "14", "to": "20", "step": "1" }],
        "againstBest": false, "fewest": false, "effort": 2000,
    });
    let before = server.view()["text"].take();
    let answer = ask(&server, &question, 200);
    server.edit(answer["offers"][0]["edits"].clone());
    server.edit(json!([{ "study": { "add": answer["question"] } }]));
    server.change(json!({ "save": {} }));
    assert!(
        desk.read("work/mine-figures.toml")
            .contains("playtest tune mine-before-tuning.toml")
    );
    assert_eq!(desk.read("work/mine-before-tuning.toml"), before);
    assert_ne!(desk.read("work/mine.toml"), before);
}
