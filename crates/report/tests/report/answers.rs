//! Words, tables, JSON and charts of findings that are written out by hand.

use engine::estimate::Estimate;
use engine::game::{Description, Metric};
use engine::params::{Param, Value};
use lab::findings::audit::Score;
use lab::findings::*;
use report::Answer;
use report::frame::Table;
use serde_json::json;

fn about(mean: f64, half: f64) -> Estimate {
    Estimate {
        mean,
        low: mean - half,
        high: mean + half,
    }
}

fn subject(sides: &[&str]) -> Subject {
    Subject {
        title: "The raid".into(),
        sides: sides
            .iter()
            .map(|side| (side.to_string(), "historical".into()))
            .collect(),
        metrics: vec![
            Metric {
                noun: Some("the share of men home".into()),
                ..Metric::share("home", "Men home", 10).main()
            },
            Metric::count("loot", "Loot", 99).main(),
        ],
        score: 1,
        one: "raid".into(),
        many: "raids".into(),
        ..Subject::default()
    }
}

fn finding(found: Found) -> Finding {
    Finding {
        subject: subject(&["policy"]),
        seed: 7,
        partial: false,
        warnings: Vec::new(),
        found,
    }
}

/// “Men home” and `loot`, and how each differs from the first version's.
fn played(means: [f64; 2], by: [f64; 2]) -> Measured {
    let differences = by.map(|by| Some(about(by, if by == 0.0 { 0.0 } else { 0.002 })));
    Measured {
        games: 1000,
        metrics: means.map(|mean| about(mean, 0.02)).into(),
        differences: differences.into(),
    }
}

fn param(key: &str, value: f64) -> Param {
    let kind = json!({ "Number": { "form": "Whole", "least": 0, "most": 99, "step": 1 } });
    let param = json!({
        "key": key, "value": value, "printed": value, "source": "Assumed", "description": format!("The {key}"),
        "kind": kind, "idle": false, "signed": false,
    });
    serde_json::from_value(param).unwrap()
}

fn lines(table: &Table) -> Vec<String> {
    table
        .rows()
        .iter()
        .map(|row| {
            row.iter()
                .map(|cell| cell.text.as_str())
                .collect::<Vec<_>>()
                .join(" | ")
        })
        .collect()
}

fn data(answer: &Answer, chart: &str) -> Vec<String> {
    let csv = answer
        .charts
        .iter()
        .find(|it| it.name == chart)
        .unwrap()
        .csv()
        .unwrap();
    String::from_utf8(csv)
        .unwrap()
        .lines()
        .skip(1)
        .map(|line| line.rsplitn(3, ',').last().unwrap().to_owned())
        .collect()
}

fn run(verdict: Precision) -> Finding {
    finding(Found::Run(Box::new(Run {
        players_map: None,
        games: 1000,
        metrics: vec![about(0.5, 0.02), about(3.0, 0.25)],
        margins: vec![Margin {
            metric: 0,
            wanted: 0.001,
            verdict,
        }],
        account: Description {
            sentences: vec!["Half come home.".into()],
            ..Description::default()
        },
        extras: None,
        rules: String::new(),
    })))
}

#[test]
fn a_run_claims_a_precision_only_if_it_was_reached() {
    for (verdict, words) in [
        (
            Precision::Reached,
            "After 1,000 raids, the share of men home is known to within 0.1% either way.",
        ),
        (
            Precision::Needs(400_000.0),
            "was not reached in 1,000 raids: try --games 420,000.",
        ),
        (
            Precision::NeverVaried,
            "was not reached in 1,000 raids: it was the same in every one",
        ),
    ] {
        let answer = Answer::from(&run(verdict));
        assert!(
            answer.sentences[1].contains(words),
            "{:?}",
            answer.sentences
        );
        assert_eq!(
            lines(&answer.tables[0]),
            ["Men home | 50% | home", "Loot | 3.0 | loot"]
        );
        assert_eq!(
            report::json(&run(verdict))["precision"][0]["reached"],
            verdict == Precision::Reached
        );
    }
}

#[test]
fn a_saved_finding_is_told_the_same_and_a_partial_one_says_so() {
    let whole = run(Precision::Reached);
    let saved: Finding = serde_json::from_str(&json!(whole).to_string()).unwrap();
    assert!(
        Answer::from(&saved) == Answer::from(&whole)
            && report::json(&saved) == report::json(&whole)
    );
    let partial = Finding {
        partial: true,
        ..saved
    };
    assert!(Answer::from(&partial).sentences[0].starts_with("Interrupted"));
    assert_eq!(
        (
            &report::json(&partial)["partial"],
            &report::json(&whole)["partial"]
        ),
        (&json!(true), &json!(null))
    );
}

fn arm(name: &str, subject: &Subject, played: Measured) -> Arm {
    Arm {
        name: name.into(),
        subject: subject.clone(),
        played,
        figures: Vec::new(),
    }
}

#[test]
fn a_ranking_s_sentence_table_and_chart_agree_on_the_order() {
    let one = subject(&["policy"]);
    let arms = [
        ("old", 0.5, 0.0),
        ("bold", 0.75, 0.25),
        ("shy", 0.25, -0.25),
    ];
    let arms = arms
        .map(|(name, home, by)| arm(name, &one, played([home, 1.0], [by, 0.0])))
        .into();
    let headlines = vec!["home".into(), "loot".into()];
    let leads = vec![Some(about(-0.25, 0.002)), None];
    let answer = Answer::from(&finding(Found::Compare(Compare {
        arms,
        headlines,
        side: 0,
        leads,
        grids: Vec::new(),
    })));
    assert_eq!(
        answer.sentences,
        [
            "The share of men home is highest with bold, at 75%, which is 25 points ahead of old; it is lowest with shy, at 25%.",
            "Loot is exactly the same with all 3 in every game played, at 1."
        ]
    );
    assert_eq!(
        lines(&answer.tables[0]),
        [
            "bold | 75% | 25.0 | higher",
            "old | 50% |  | ",
            "shy | 25% | -25.0 | lower"
        ]
    );
    assert_eq!(
        data(&answer, "ranking-home"),
        [
            "bold,Men home,0.75",
            "old,Men home,0.5",
            "shy,Men home,0.25"
        ]
    );
}

#[test]
fn pairs_of_plans_that_often_run_out_of_time_are_flagged() {
    let metrics = vec![
        Metric::share("wins", "Red wins", 1),
        Metric::share("late", "Out of time", 1),
    ];
    let duel = Subject {
        metrics,
        score: 0,
        on_time: Some(1),
        ..subject(&["red", "blue"])
    };
    let arms = [(0.7, 0.0), (0.3, 0.09), (0.4, 0.35), (0.6, 0.0)]
        .map(|(wins, late)| arm("", &duel, played([wins, late], [0.0; 2])));
    let plans = |names: [&str; 2]| {
        names
            .map(|name| Plan {
                name: name.into(),
                share: 0.5,
                is_close: false,
            })
            .into()
    };
    let grid = Grid {
        name: "duel".into(),
        start: 0,
        plans: [plans(["go", "wait"]), plans(["hold", "rush"])],
        best: None,
    };
    let compare = Compare {
        arms: arms.into(),
        headlines: vec!["wins".into()],
        side: 0,
        leads: Vec::new(),
        grids: vec![grid],
    };
    let answer = Answer::from(&finding(Found::Compare(compare)));
    assert_eq!(answer.tables[0].headings, ["Red plan", "hold", "rush"]);
    assert_eq!(
        lines(&answer.tables[0]),
        ["go | 70% | 30%", "wait | 40%‡ | 60%"]
    );
    let flag = "The turn limit, and not the fighting, often decides wait v hold (35%).";
    assert!(answer.tables[0].notes[1].ends_with(flag) && answer.charts[0].caption.ends_with(flag));
    assert_eq!(data(&answer, "grid-wins")[2], "hold,wait,Red wins,0.4");
}

fn sweep(keys: &[(&str, &[i32])], homes: &[f64], targets: Vec<Target>) -> Answer {
    let keys = keys.iter().map(|(key, values)| {
        (
            param(key, 2.0),
            values.iter().map(|&it| Value::from(it)).collect(),
        )
    });
    let points = homes
        .iter()
        .map(|home| played([*home, 0.0], [home - homes[0], 0.0]))
        .collect();
    let lines = vec![Line {
        name: "historical".into(),
        now: Some(2.0),
        points,
    }];
    Answer::from(&finding(Found::Sweep(Sweep {
        keys: keys.collect(),
        metrics: vec![0],
        targets,
        lines,
    })))
}

#[test]
fn a_sweep_tells_its_shape_and_where_it_crosses_the_target() {
    let answer = sweep(
        &[("food", &[1, 2, 3])],
        &[0.25, 0.875, 0.75],
        vec![Target {
            metric: 0,
            low: Some(0.4),
            high: Some(0.4),
        }],
    );
    assert_eq!(
        answer.sentences,
        [
            "The share of men home rises from 25% to 75%, by way of a peak of 88% at 2, as the food† goes from 1 to 3. \
          The target of 40% is crossed between 1 and 2; the nearest is 25% at 1."
        ]
    );
}

#[test]
fn a_grid_that_was_cut_short_shows_only_whole_rows() {
    let answer = sweep(
        &[("food", &[1, 2, 3]), ("guns", &[5, 6])],
        &[0.125, 0.25, 0.5, 0.75, 0.875],
        Vec::new(),
    );
    assert_eq!(lines(&answer.tables[0]), ["1 | 12% | 25%", "2 | 50% | 75%"]);
    assert_eq!(
        data(&answer, "sweep-home"),
        [
            "5,1,Men home,0.125",
            "6,1,Men home,0.25",
            "5,2,Men home,0.5",
            "6,2,Men home,0.75"
        ]
    );
    assert!(
        answer.data[0].height() == 5 && answer.notes[1] == "Only 5 of the 6 points were finished."
    );
}

#[test]
fn a_tornado_shows_each_change_about_the_base() {
    let end = |value: i32, by: f64| End {
        value: value.into(),
        result: about(0.5 + by, 0.02),
        difference: about(by, 0.01),
    };
    let effect = |key, ends| Effect {
        param: param(key, 2.0),
        look: 0,
        games: 1000,
        base: about(0.5, 0.02),
        ends,
    };
    let effects = vec![
        effect("food", vec![end(1, -0.25), end(3, 0.125)]),
        effect("guns", vec![end(3, 0.0078125)]),
    ];
    let found = Sensitivity {
        metric: 0,
        effects,
        stepped_in: Vec::new(),
        stuck: Vec::new(),
    };
    let answer = Answer::from(&finding(Found::Sensitivity(found)));
    assert!(
        answer.sentences[0]
            .ends_with("moves most with the food†, which gives 25% at 1 and 62% at 3.")
    );
    assert_eq!(
        lines(&answer.tables[0]),
        [
            "The food† | food | assumed | 2† | 1 | -25 | 3 | 12",
            "The guns† | guns (?) | assumed | 2† | 3 | 1 |  | "
        ]
    );
    assert_eq!(
        answer.charts[0].frame["mean"].f64().unwrap().to_vec(),
        [0.25, 0.625, 0.5078125].map(Some)
    );
}

#[test]
fn the_parts_of_a_score_add_up_to_the_whole() {
    let parts = vec![
        (param("burn", 2.0), Some(about(6.0, 0.2))),
        (param("deed", 1.0), Some(about(1.0, 0.2))),
    ];
    let score = Score {
        setup: "bold".into(),
        whole: about(34.5, 0.2),
        parts,
        unpriced: Some(about(28.5, 0.2)),
        left_over: -1.0,
        dominant: None,
    };
    let audit = Audit {
        setups: vec!["bold".into()],
        slight: vec![0.01, 0.5],
        scores: vec![score],
        ..Audit::default()
    };
    let answer = Answer::from(&finding(Found::Audit(audit.into())));
    let values: Vec<f64> = answer.tables[0]
        .rows()
        .iter()
        .map(|row| row[2].text.parse().unwrap())
        .collect();
    assert_eq!(values, [6.0, 1.0, 28.5, -1.0, 34.5]);
    assert_eq!(
        answer.charts[0].frame["mean"].f64().unwrap().to_vec(),
        [28.5, 6.0, 1.0, -1.0].map(Some)
    );
}

#[test]
fn levels_name_their_edges_and_the_lump_that_kept_them_from_the_shares() {
    let level = |name: &str, from, below, share| Level {
        name: name.into(),
        wanted: 0.5,
        from,
        below,
        share: about(share, 0.02),
    };
    let found = Levels {
        metric: 1,
        levels: vec![
            level("poor", None, Some(3.0), 0.2),
            level("rich", Some(3.0), None, 0.8),
        ],
        step: 1.0,
        bars: Vec::new(),
        lump: Some((3.0, 0.7)),
        file: Err(NoFile::NotTheScore),
        games: 1000,
        fresh_seed: 9,
    };
    let answer = Answer::from(&finding(Found::Levels(found)));
    assert_eq!(
        lines(&answer.tables[0]),
        ["poor | under 3 | 50% | 20%", "rich | 3 or more | 50% | 80%"]
    );
    assert!(
        answer.sentences[2].ends_with("70% of raids fall in the one step from 3 to under 4.")
            && answer.files.is_empty()
    );
}

#[test]
fn an_edit_whose_best_play_was_beaten_is_put_in_doubt() {
    let told = |gain: f64| {
        let offer = |home: f64, gains| Offer {
            edit: vec![(param("air", 20.0), Value::from(40))],
            plays: vec![Play {
                played: played([home, 3.0], [0.0; 2]),
                against: vec![],
                files: vec![],
                gains,
            }],
            reached: home == 0.5,
            limits: Vec::new(),
            file: None,
            kind: OfferKind::Gentlest,
            harms: Vec::new(),
            shifts: None,
        };
        let target = Target {
            metric: 0,
            low: Some(0.5),
            high: Some(0.5),
        };
        let tune = Tune {
            aims: vec![Aim {
                player: 0,
                target,
                tolerance: 0.01,
                scale: 0.01,
            }],
            players: vec![Player::Best(0)],
            before: offer(0.8, Vec::new()),
            offers: vec![offer(0.5, vec![about(gain, 0.005)])],
            other_numbers: None,
            ranked_by: 0,
            has_routes: false,
            is_hopeless: false,
            fresh_seed: 1,
        };
        Answer::from(&finding(Found::Tune(Box::new(tune))))
            .sentences
            .join(" ")
    };
    assert!(
        told(0.2).contains("may not hold") && !told(0.02).contains("may not hold"),
        "{}",
        told(0.02)
    );
}

#[test]
fn a_target_is_unreachable_or_too_close_to_call_by_the_whole_interval_and_never_both() {
    let told = |home: f64, half: f64| {
        let aim = Aim {
            player: 0,
            target: Target {
                metric: 0,
                low: Some(0.5),
                high: Some(0.5),
            },
            tolerance: 0.01,
            scale: 0.01,
        };
        let mut played = played([home, 3.0], [0.0; 2]);
        played.metrics[0] = about(home, half);
        let before = Offer {
            edit: Vec::new(),
            plays: vec![Play {
                played,
                against: vec![],
                files: vec![],
                gains: vec![],
            }],
            reached: aim.is_met(home),
            limits: Vec::new(),
            file: None,
            kind: OfferKind::Gentlest,
            harms: Vec::new(),
            shifts: None,
        };
        let aims = vec![aim];
        let players = vec![Player::AsSet];
        let tune = Tune {
            aims,
            players,
            before,
            offers: vec![],
            other_numbers: None,
            ranked_by: 0,
            has_routes: false,
            is_hopeless: true,
            fresh_seed: 1,
        };
        let answer = Answer::from(&finding(Found::Tune(Box::new(tune))));
        (
            answer.sentences[0].starts_with("Unreachable"),
            answer.notes.concat().contains("too close to call"),
        )
    };
    assert_eq!(
        [told(0.8, 0.05), told(0.2, 0.05), told(0.52, 0.005)],
        [(true, false); 3]
    );
    assert_eq!(
        [told(0.52, 0.015), told(0.47, 0.1), told(0.5, 0.03)],
        [(false, true); 3]
    );
    assert_eq!(told(0.502, 0.005), (false, false));
}
