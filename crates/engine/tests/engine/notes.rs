//! The comment beside a number, and the names that are suggested for a wrong one.

use crate::scenarios::own;
use engine::params::{Param, Source};
use engine::suggest;

/// A knob of 3 with `comment`, and the warnings.
fn noted(comment: &str) -> (Param, String) {
    let built = own(&format!("knobs.k = 3  # {comment}\nuses = 'k'")).unwrap();
    (
        built.params.get("knobs.k").unwrap().clone(),
        built.warnings.join("\n"),
    )
}

#[test]
fn a_note_is_read_as_people_write_it() {
    for (comment, range, warning) in [
        ("assumed, plausible 1..6: Mud", (1.0, 6.0), ""),
        ("assumed, plausible 1-6", (1.0, 6.0), ""),
        ("Assumed; Plausible 1 to 6, Step 1", (1.0, 6.0), ""),
        ("ASSUMED (plausible 1–6)", (1.0, 6.0), ""),
        ("assumed plausible 1% - 6% step 1", (1.0, 6.0), ""),
        ("assumed, plausible: from 1 to 6 men: Mud", (1.0, 6.0), ""),
        ("assumed, plausible -5-6", (-5.0, 6.0), ""),
        ("assumed, plausible −1.5...6", (-1.5, 6.0), ""),
        ("assumed, plausible -5 - -1", (-5.0, 3.0), ""),
        ("Mud on the boots, assumed, plausible 1-6", (1.0, 6.0), ""),
        ("assumed - only a guess", (2.0, 4.0), ""),
        (
            "asumed, plausible 1-6",
            (1.0, 6.0),
            "my.toml:2: `asumed` in this note is read as `assumed`",
        ),
        ("asumed", (2.0, 4.0), "`asumed`"),
        ("assumed, plausable 1-6", (1.0, 6.0), "`plausable`"),
        ("assumed, stpe 1", (2.0, 4.0), "`stpe`"),
    ] {
        let (knob, warnings) = noted(comment);
        assert_eq!(
            (knob.source, knob.plausible()),
            (Source::Assumed, Some(range)),
            "{comment}"
        );
        assert!(
            warnings.contains(warning) && warnings.is_empty() == warning.is_empty(),
            "{comment}: {warnings}"
        );
    }
    for comment in [
        "assumed, plausible 6..1",
        "assumed, plausible 0,5..1,5",
        "assumed, step 0",
    ] {
        let refusal = own(&format!("knobs.k = 3  # {comment}\nuses = 'k'"))
            .err()
            .unwrap()
            .to_string();
        assert!(
            refusal.contains("cannot be read") && refusal.contains("my.toml:2"),
            "{refusal}"
        );
    }
    for (comment, source) in [
        ("artcle", Source::Article),
        ("base gam", Source::BaseGame),
        ("rulng: X", Source::Ruling),
    ] {
        let (knob, warnings) = noted(comment);
        assert!(
            knob.source == source && warnings.contains(source.name()),
            "{comment}: {warnings}"
        );
    }
}

#[test]
fn an_ordinary_comment_is_only_a_description() {
    let comments = [
        "Police",
        "Rulings",
        "resumed",
        "stop 3",
        "Step 1 of 3",
        "plausible enough",
        "Article says 4",
    ];
    for comment in comments
        .into_iter()
        .chain(["Mud: thick, black", "1-6", "Each step 2", "é – ü"])
    {
        let (knob, warnings) = noted(comment);
        assert_eq!(
            (knob.source, &*knob.description, &*warnings),
            (Source::Author, comment, "")
        );
    }
    let switched_off =
        own("# knobs.k = 2  # assumed, plausible 1..9\nknobs.k = 3\nuses = 'k'").unwrap();
    assert_eq!(
        switched_off.params.get("knobs.k").unwrap().source,
        Source::Author
    );
}

#[test]
fn a_range_of_dates_is_read_as_dates() {
    for range in ["18-22 July", "18 July to 22 July", "18..22"] {
        let built = own(&format!(
            "knobs.k = '19 July'  # plausible {range}\nuses = 'k - 1 July'"
        ))
        .unwrap();
        assert_eq!(
            built.params.get("knobs.k").unwrap().plausible(),
            Some((199.0, 203.0)),
            "{range}"
        );
    }
}

#[test]
fn a_knob_stays_a_percentage_when_it_is_turned_and_written_out() {
    let built = own("knobs.k = '50%'\nuses = 'k * 2'").unwrap();
    let turned = built
        .scenario
        .with_values([("knobs.k", 60.into())])
        .build()
        .unwrap();
    assert!(turned.resolved_toml().contains("k = \"60%\""));
}

#[test]
fn a_far_fetched_name_is_never_suggested() {
    let keys = [
        "force.men",
        "pool.safe_score",
        "hazards.paddy_day.air",
        "hazards.road.air",
        "deeds",
        "mean_energy",
    ];
    for (typed, meant) in [
        ("men", "force.men"),
        ("force_men", "force.men"),
        ("river.safe_score", "pool.safe_score"),
        ("hazard.paddy.air", "hazards.paddy_day.air"),
        ("hazards.raod.air", "hazards.road.air"),
        ("Deed", "deeds"),
        ("energy", "mean_energy"),
    ] {
        assert_eq!(suggest(typed, keys), format!("did you mean `{meant}`?"));
    }
    let many = || {
        (0..90)
            .map(|number| format!("name{number}"))
            .chain(keys.map(str::to_owned))
    };
    for typed in [
        "yes",
        "hazards.paddy_day.snakes",
        "hazards.jungle.air",
        "force.zzz",
        "ｍｅｎ",
        "",
    ] {
        assert!(
            !suggest(typed, many()).contains("mean `"),
            "{typed}: {}",
            suggest(typed, many())
        );
    }
    assert_eq!(
        suggest("hazards.jungle.air", many()),
        "under `hazards`, choose from: paddy_day, road"
    );
}
