//! The library as a program other than the command line uses it.

use lab::{Found, Watch};
use report::Answer;
use request::Request;
use serde_json::{Value, json};
use session::{MadePack, Output, PackOptions, Session};
use std::fs;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const QUESTIONS: [&str; 12] = [
    "run mine --games 300",
    "compare sittang mine --games 100",
    "sweep mine --vary hazards.chaung.air=40,90 --games 100",
    "sensitivity mine --vary energy.* --games 50",
    "sensitivity mine --assumed --draws 3 --games 20",
    "tune mine --target survival=50% --vary energy.start --effort 2k --games 200",
    "optimise mine --effort 2k --games 100",
    "audit mine --games 8",
    "levels mine --share low=50% --share high=50% --games 200",
    "params mine energy",
    "replay mine --game best --games 50",
    "list",
];

fn text(energy: u32) -> String {
    format!("extends = 'sittang'\nenergy.start = {energy}\n")
}

fn in_memory(energy: u32) -> Session {
    Session::in_memory([("mine.toml".to_owned(), text(energy))].into())
}

fn ask(session: &Session, line: &str) -> Value {
    report::json(
        &session
            .ask(&Request::parse(line, &session.sides()).unwrap(), &())
            .unwrap(),
    )
}

#[test]
fn every_question_is_answered_alike_from_disk_and_memory_and_survives_saving() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.toml"), text(18)).unwrap();
    for line in QUESTIONS {
        let request = json!(Request::parse(line, &[]).unwrap());
        let finding = in_memory(18)
            .ask(&serde_json::from_value(request).unwrap(), &())
            .unwrap();
        assert_eq!(
            report::json(&finding),
            ask(&Session::in_folder(folder.path()), line),
            "{line}"
        );
        let saved = serde_json::from_str(&json!(finding).to_string()).unwrap();
        assert!(Answer::from(&saved) == Answer::from(&finding), "{line}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn threads_that_ask_at_once_each_get_the_answer_for_their_own_files() {
    let run = |energy| ask(&in_memory(energy), "run mine --games 2000");
    let alone = [14, 16, 18, 20].map(run);
    let together = std::thread::scope(|scope| {
        [14, 16, 18, 20]
            .map(|it| scope.spawn(move || run(it)))
            .map(|it| it.join().unwrap())
    });
    assert_eq!(together, alone);
    assert!(alone.windows(2).all(|pair| pair[0] != pair[1]));
}

/// Stops after so many games.
struct Impatient(u64, AtomicU64);

impl Watch for Impatient {
    fn played(&self, games: u64) {
        self.1.fetch_add(games, Relaxed);
    }

    fn stopped(&self) -> bool {
        self.1.load(Relaxed) >= self.0
    }
}

#[test]
fn a_stop_ends_one_request_and_no_other() {
    let session = in_memory(20);
    let watch = Impatient(5000, AtomicU64::new(0));
    let finding = session
        .ask(
            &Request::parse("run mine --games 1e10", &[]).unwrap(),
            &watch,
        )
        .unwrap();
    let Found::Run(run) = &finding.found else {
        panic!()
    };
    assert!(finding.partial && run.games == watch.1.load(Relaxed));
    assert_eq!(
        ask(&session, &format!("run mine --games {}", run.games))["metrics"],
        report::json(&finding)["metrics"]
    );
}

#[test]
fn every_question_can_be_told_wherever_it_was_stopped() {
    for (line, games) in QUESTIONS
        .iter()
        .flat_map(|line| [0, 150, 1500].map(|games| (line, games)))
    {
        let watch = Impatient(games, AtomicU64::new(0));
        let finding = in_memory(18)
            .ask(&Request::parse(line, &[]).unwrap(), &watch)
            .unwrap();
        assert_eq!(
            report::json(&finding)["partial"] == true,
            watch.stopped(),
            "{line}"
        );
        let is_marked = Answer::from(&finding)
            .sentences
            .first()
            .is_some_and(|first| first.starts_with("Interrupted"));
        assert_eq!(is_marked, watch.stopped(), "{line}");
    }
}

#[test]
fn a_pack_is_played_again_by_any_other_program() {
    let folder = tempfile::tempdir().unwrap();
    let study =
        "scenarios = 'sittang'\ngames = 20\nformats = []\nquestions.play.ask = 'run sittang'";
    let session = Session::in_memory([("study.toml".to_owned(), study.to_owned())].into());
    let played = || {
        let order = PackOptions {
            source: "study".into(),
            ..PackOptions::default()
        };
        let output = Output {
            folder: Some(folder.path().into()),
            ..Output::default()
        };
        session
            .prepare_pack(&order, &output, false)
            .unwrap()
            .make(&(), |_| ())
            .unwrap()
            .json["played"]
            == true
    };
    assert_eq!([played(), played()], [true, false]);
    let path = folder.path().join("manifest.json");
    let mut manifest: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    assert_eq!(
        manifest["program"],
        report::checksum(&std::env::current_exe().unwrap()).unwrap()
    );
    manifest["program"] = "00000000".into();
    fs::write(&path, manifest.to_string()).unwrap();
    assert_eq!([played(), played()], [true, false]);
}

#[test]
fn a_third_game_needs_only_its_crate_and_its_configs() {
    let defaults = "credit = 'The raid is a toy.'\npack = { metrics = ['face'], sweeps.men = 'More men?' }\n[games]\n\
        compare = 1\nsweep = 1\nassumed = 1\nsensitivity = 50\naudit = 50\nconfirm_rules = 1\nconfirm_policy = 1\ntune = 1\noptimise = 500\n\
        breakdown = 1\ncheck = 1\nfit = 1";
    let configs = [toy::FILES, &[("games/raid.toml", defaults)]].concat();
    let session = Session::from(engine::scenario::Library::new(vec![toy::RULESET], configs));
    let folder = tempfile::tempdir().unwrap();
    let order = PackOptions {
        source: "raid".into(),
        width: Some(60.0),
        ..PackOptions::default()
    };
    let output = Output {
        folder: Some(folder.path().into()),
        ..Output::default()
    };
    let MadePack { json, .. } = session
        .prepare_pack(&order, &output, false)
        .unwrap()
        .make(&(), |_| ())
        .unwrap();
    let names: Vec<_> = json["questions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|question| &question["name"])
        .collect();
    assert_eq!(
        names,
        ["run", "compare", "sweep-men", "sensitivity", "audit"]
    );
    assert_eq!(json["questions"][0]["answer"]["games"], 1000);
    assert!(
        fs::read_to_string(folder.path().join("report.html"))
            .unwrap()
            .contains("The raid is a toy.")
    );
}
