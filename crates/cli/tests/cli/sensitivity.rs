use crate::support::Desk;
use serde_json::Value;

fn keys(document: &Value, wanted: impl Fn(&Value) -> bool) -> Vec<&str> {
    let params = document["params"].as_array().unwrap().iter();
    params
        .filter(|param| wanted(param))
        .map(|param| param["key"].as_str().unwrap())
        .collect()
}

#[test]
fn every_ruling_is_tried_and_every_number_keeps_its_source() {
    let desk = Desk::new();
    for scenario in ["sittang", "guru", "karo-pass"] {
        let listed = desk.json(&format!("params {scenario}"));
        let moved = desk.json(&format!("sensitivity {scenario} --games 8"));
        for source in ["article", "assumed", "ruling"] {
            let [listed, moved] =
                [&listed, &moved].map(|it| keys(it, |param| param["source"] == source));
            assert!(
                !moved.is_empty() && moved.iter().all(|key| listed.contains(key)),
                "{scenario} {source}"
            );
            assert!(
                listed
                    .iter()
                    .all(|key| !key.starts_with("rulings.") || moved.contains(key)),
                "{moved:?}"
            );
            assert!(
                !moved
                    .iter()
                    .any(|key| key.ends_with(".weapon") || key.ends_with(".type")),
                "{moved:?}"
            );
        }
    }
}

#[test]
fn each_end_is_the_run_with_that_setting() {
    let desk = Desk::new();
    let moved = desk
        .json("sensitivity sittang --vary energy.start=10..25 --metric face --games 1k --out o");
    for (end, energy) in [10, 25].into_iter().enumerate() {
        let run = desk.json(&format!(
            "run sittang --set energy.start={energy} --games 1k"
        ));
        assert_eq!(
            moved["params"][0]["ends"][end]["result"],
            run["metrics"]["face"]
        );
    }
    assert!(
        ["tornado.pdf", "sensitivity.parquet"]
            .iter()
            .all(|name| desk.files("o").contains_key(*name))
    );
}

#[test]
fn only_our_guesses_are_drawn_and_a_number_that_the_author_set_is_not() {
    let desk = Desk::new();
    let line = "sensitivity sittang --assumed --claim 'survival>=1%' --claim 'survival>=99%' --draws 8 --games 200";
    let drawn = desk.json(line);
    let listed = desk.json("params sittang");
    let assumed = keys(&listed, |param| param["source"] == "assumed");
    let varied = drawn["varied"].as_array().unwrap();
    assert!(
        varied
            .iter()
            .all(|key| assumed.contains(&key.as_str().unwrap()))
    );
    assert_eq!(
        [
            &drawn["conclusions"][0]["holds"],
            &drawn["conclusions"][1]["fails"]
        ],
        [8, 8]
    );

    let lethality = Value::from("combat.lethality");
    let held = desk.json(&format!("{line} --set combat.lethality=120"));
    assert!(
        varied.contains(&lethality) && !held["varied"].as_array().unwrap().contains(&lethality)
    );
}

#[test]
fn tibet_is_asked_whether_the_british_are_favoured() {
    let told = Desk::new().ok("sensitivity guru --assumed --draws 4 --games 50");
    assert!(
        told.starts_with("The finding that the British side is favoured holds in"),
        "{told}"
    );
}

#[test]
fn bad_input_is_refused() {
    let desk = Desk::new();
    for (flags, cause) in [
        ("--vary 'nothing.*'", "matches no parameter"),
        ("--metric luck", "no metric `luck`"),
        ("--metric face --metric survival", "one --metric"),
        ("--claim 'survival>=50%'", "--assumed"),
        ("--assumed --claim survival=48%", "claim a range"),
        ("--assumed --draws 1", "from 2 to 10,000"),
        ("--assumed --vary energy.start", "--vary"),
        ("--policy selfless --policy ruthless", "only one --policy"),
    ] {
        desk.refuses(&format!("sensitivity sittang {flags}"), &[cause]);
    }
}
