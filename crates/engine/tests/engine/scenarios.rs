use crate::{Build, Unplayed, seeded};
use engine::expr::Scope;
use engine::params::Source;
use engine::scenario::{Built, Library, Ruleset};
use proptest::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

const RULES: &str =
    "[odds]  # article\nhit = 30  # plausible 10..40: A hit\nmiss = 20  # assumed: A miss\n";

/// Opens the first of `files`.
fn open(files: &[(&str, &str)], policy: Option<&str>, settings: &[&str]) -> Result<Built, String> {
    let build: Build = |reader| {
        reader.at("odds.hit").chance()?;
        reader.at("odds.miss").chance()?;
        if reader.has("uses") {
            let scope = Scope {
                facts: &[],
                knobs: &reader.knobs("knobs")?,
                moment: 1,
            };
            reader.at("uses").formula(&scope, 1e9)?;
        }
        reader.at("policy.nerve").whole(0..=9)?;
        Ok(Box::new(Unplayed))
    };
    let built_in = vec![
        ("scenarios/duel.toml", RULES),
        ("policies/duel/historical.toml", "nerve = 1"),
        ("policies/duel/bold.toml", "nerve = 9"),
    ];
    let own: BTreeMap<_, _> = files
        .iter()
        .map(|(path, text)| (path.to_string(), text.to_string()))
        .collect();
    let library = Library::new(
        vec![Ruleset {
            name: "duel",
            sides: &["policy"],
            build,
        }],
        built_in,
    )
    .reading(Arc::new(own));
    let open = || {
        let mut scenario = library.scenario(files[0].0)?;
        if let Some(policy) = policy {
            scenario = scenario.with_policy(0, &scenario.find_policy(0, policy)?);
        }
        settings
            .iter()
            .try_fold(scenario, |scenario, setting| scenario.with_setting(setting))?
            .build()
    };
    open().map_err(|problem| problem.to_string())
}

fn numbers(built: &Built) -> Vec<f64> {
    built
        .params
        .iter()
        .filter_map(|param| param.number())
        .collect()
}

pub(crate) fn own(text: &str) -> Result<Built, String> {
    open(
        &[("my.toml", &format!("extends = \"duel\"\n{text}"))],
        None,
        &[],
    )
}

#[test]
fn the_order_is_built_in_then_files_then_policy_then_settings() {
    let files = [
        ("a/top.toml", "extends = 'base.toml'\nodds.hit = 50"),
        (
            "a/base.toml",
            "extends = 'duel'\nodds = { hit = 40, miss = 5 }\npolicy.nerve = 3",
        ),
    ];
    assert_eq!(numbers(&open(&files, None, &[]).unwrap()), [50.0, 5.0, 3.0]);
    assert_eq!(
        numbers(&open(&files, Some("bold"), &["odds.hit=60%"]).unwrap()),
        [60.0, 5.0, 9.0]
    );
    assert_eq!(
        numbers(&open(&files, Some("bold"), &["policy.nerve=4"]).unwrap()),
        [50.0, 5.0, 4.0]
    );
}

#[test]
fn a_number_keeps_its_source_until_it_is_changed() {
    let built = own("[odds]\nhit = 35\nmiss = \"20 %\"").unwrap();
    let sources: Vec<_> = built.params.iter().map(|param| param.source).collect();
    assert_eq!(sources, [Source::Edited, Source::Assumed, Source::Policy]);
    assert_eq!(
        built.params.get("odds.hit").unwrap().plausible(),
        Some((10.0, 40.0))
    );
}

#[test]
fn written_rules_read_back_the_same() {
    let built = open(
        &[(
            "my.toml",
            "extends = 'duel'\ntitle = '<b>&\"x\"'\nodds.hit = '0.5%'",
        )],
        Some("bold"),
        &[],
    )
    .unwrap();
    for text in [
        built.resolved_toml(),
        built.editable_toml(&built.scenario.title),
        built.changes_toml(&built.scenario.title),
    ] {
        let again = open(&[("again.toml", &text)], None, &[]).unwrap();
        assert_eq!(
            (numbers(&again), again.warnings, again.scenario.title),
            (numbers(&built), vec![], built.scenario.title.clone())
        );
    }
}

#[test]
fn a_chance_under_one_is_refused_with_both_spellings() {
    assert!(
        own("odds.hit = 0.3")
            .err()
            .unwrap()
            .contains("write \"30%\" or \"0.3%\"")
    );
}

#[test]
fn a_wrong_value_is_never_offered_as_the_built_in_one() {
    let refusal = |policy: &str, settings: &[&str]| {
        open(
            &[("my.toml", "extends = 'duel'"), ("mine.toml", policy)],
            Some("mine.toml"),
            settings,
        )
        .err()
        .unwrap()
    };
    assert!(!refusal("nerve = 'steel'", &[]).contains("value is"));
    assert!(refusal("nerve = 4", &["policy.nerve=steel"]).contains("the policy's own value is 4"));
    assert!(refusal("nerve = 4", &["odds.hit=often"]).contains("the built-in value is 30"));
}

#[test]
fn each_mistake_has_its_file_line_and_cause() {
    for (text, words) in [
        ("odds.hitt = 5", "`odds.hit`"),
        ("odds.hit = 130", "0 to 100"),
        ("odds.hit = 2,5", "decimal comma"),
        ("odds.hit = “30”", "curly"),
        ("odds.hit = 30%", "quotes"),
        ("odds.hit = nan", "percentage"),
        ("policy.nerve = 1.5", "whole"),
        ("format = 2", "newer"),
    ] {
        let message = own(text).err().unwrap();
        assert!(
            message.contains(words) && message.contains("my.toml:2"),
            "{text}: {message}"
        );
    }
    assert!(
        open(
            &[("a.toml", "extends = 'b'"), ("b.toml", "extends = 'a'")],
            None,
            &[]
        )
        .err()
        .unwrap()
        .contains("cycle")
    );
    assert!(
        open(&[("a.toml", "odds.hit = 5")], None, &[])
            .err()
            .unwrap()
            .contains("extends")
    );
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_file_is_read_within_its_limits_or_refused_with_an_error(
        lines in prop::collection::vec("(odds|odds\\.hit|policy|policy\\.nerve|\\[odds\\]|title)( = ([0-9é\"'%,.{}\\[\\]-]{0,5}))?( # [a-z:,. 0-9]{0,12})?\r?", 0..4),
    ) {
        match own(&lines.join("\n")) {
            Ok(built) => prop_assert!(numbers(&built).iter().all(|number| (0.0..=100.0).contains(number))),
            Err(message) => prop_assert!(message.starts_with("error")),
        }
    }
}
