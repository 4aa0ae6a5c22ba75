//! The author's name wins over a built-in one, and what we wrote keeps its meaning.

use crate::{Build, Unplayed};
use engine::expr::{Fact, Scope};
use engine::house::Counter;
use engine::scenario::{Built, Library, Ruleset};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

const BUILT_IN: [(&str, &str); 5] = [
    ("scenarios/duel.toml", "hit = 30\nscore = '2 * wind'"),
    ("examples/gale.toml", "extends = 'duel'\nhit = 10"),
    ("policies/duel/historical.toml", "nerve = 1\naim = 'wind'"),
    ("policies/duel/bold.toml", "nerve = 9\naim = 'wind + 1'"),
    (
        "ready-made/duel.toml",
        "[arms.sabre]\nkind = 'blade'\nweight = 3",
    ),
];
/// The game's one fact is always this, and any counter is [`COUNTED`].
const WIND: f64 = 5.0;
const COUNTED: f64 = 100.0;

thread_local! {
    /// What `score` and `policy.aim` came to in the last game built.
    static FORMULAS: Cell<[f64; 2]> = const { Cell::new([0.0; 2]) };
}

pub(crate) fn open(
    files: &[(&str, &str)],
    scenario: &str,
    policy: Option<&str>,
) -> Result<Built, String> {
    let build: Build = |reader| {
        reader.at("hit").chance()?;
        reader.at("policy.nerve").whole(0..=9)?;
        for key in reader.keys("arms") {
            reader.at(format!("arms.{key}")).any()?;
        }
        let mut facts = vec![Fact::whole("wind", 0, 9, "")];
        let counters = Counter::read_all(reader)?;
        facts.extend(counters.iter().map(Counter::fact));
        let value = |key: &str, knobs: &str| -> engine::Result<f64> {
            let scope = Scope {
                facts: &facts,
                knobs: &reader.knobs(knobs)?,
                moment: 1,
            };
            let formula = reader.at(key).formula(&scope, 1e9)?;
            Ok(formula.value(|fact| if fact == 0 { WIND } else { COUNTED }))
        };
        FORMULAS.set([
            value("score", "knobs")?,
            value("policy.aim", "policy.knobs")?,
        ]);
        Ok(Box::new(Unplayed))
    };
    let ruleset = Ruleset {
        name: "duel",
        sides: &["policy"],
        build,
    };
    let own: BTreeMap<_, _> = files
        .iter()
        .map(|(path, text)| (path.to_string(), text.to_string()))
        .collect();
    let library = Library::new(vec![ruleset], BUILT_IN.into()).reading(Arc::new(own));
    let open = || {
        let mut scenario = library.scenario(scenario)?;
        if let Some(policy) = policy {
            scenario = scenario.with_policy(0, &scenario.find_policy(0, policy)?);
        }
        scenario.build()
    };
    open().map_err(|problem| problem.to_string())
}

fn number(built: &Built, key: &str) -> f64 {
    built.params.get(key).unwrap().number().unwrap()
}

/// The chance to hit in the scenario `name`, and the warnings.
fn hit(files: &[(&str, &str)], name: &str) -> (f64, String) {
    let built = open(files, name, None).unwrap();
    (number(&built, "hit"), built.warnings.join("\n"))
}

fn nerve(files: &[(&str, &str)], policy: &str) -> f64 {
    number(&open(files, "duel", Some(policy)).unwrap(), "policy.nerve")
}

fn formulas(text: &str) -> Result<[f64; 2], String> {
    open(&[("my.toml", text)], "my", None).map(|_| FORMULAS.get())
}

#[test]
fn a_file_that_could_be_older_than_a_built_in_keeps_its_name() {
    for path in ["gale.toml", "gale/scenario.toml"] {
        let files = [
            (path, "extends = 'duel'\nhit = 77"),
            ("night.toml", "extends = 'gale'"),
        ];
        let (chance, warnings) = hit(&files, "gale");
        assert!(
            chance == 77.0 && warnings.contains("built_in_gale"),
            "{warnings}"
        );
        assert_eq!(hit(&files, "night").0, 77.0);
        assert_eq!(hit(&files, path), (77.0, String::new()));
        assert_eq!(hit(&files, "built_in_gale"), (10.0, String::new()));
    }
    for text in ["nerve = 4\naim = 0", "extends = 'historical'\nnerve = 4"] {
        assert_eq!(nerve(&[("bold.toml", text)], "bold"), 4.0);
        assert_eq!(nerve(&[("bold.toml", text)], "built_in_bold"), 9.0);
    }
}

#[test]
fn a_file_made_from_a_built_in_leaves_it_the_name() {
    for base in ["duel", "gale", "built_in_duel", "draft.toml"] {
        let own = format!("extends = '{base}'\nhit = 77");
        let files = [
            ("duel.toml", &*own),
            ("draft.toml", "extends = 'duel'"),
            ("tuned.toml", "extends = 'duel'"),
        ];
        assert_eq!(hit(&files, "./duel").0, 77.0, "{base}");
        for name in ["duel", "tuned"] {
            let (chance, warnings) = hit(&files, name);
            assert!(
                chance == 30.0 && warnings.contains("./duel"),
                "{base}: {warnings}"
            );
        }
    }
    let files = [("bold.toml", "extends = 'bold'\nnerve = 4")];
    assert_eq!([nerve(&files, "bold"), nerve(&files, "./bold")], [9.0, 4.0]);
}

#[test]
fn another_kind_of_file_takes_no_name() {
    let result = format!("{}\nextends = 'duel'\nhit = 77", Library::RUN_HEADING);
    for file in [
        ("gale.toml", "scenarios = ['gale']"),
        ("gale/scenario.toml", &result),
    ] {
        assert_eq!(hit(&[file], "gale"), (10.0, String::new()));
    }
    let (chance, warnings) = hit(&[("gale.toml", "extends = 'bold'")], "gale");
    assert!(
        chance == 10.0 && warnings.contains("is not used"),
        "{warnings}"
    );
    assert_eq!(nerve(&[("bold.toml", "extends = 'duel'")], "bold"), 9.0);
}

#[test]
fn a_mistake_in_the_authors_file_is_shown_and_not_played_round() {
    for text in ["extends = 'duel'\nhit = 7,5", "extends = 'dual'"] {
        let message = open(&[("gale.toml", text)], "gale", None).err().unwrap();
        assert!(message.contains("gale.toml:"), "{message}");
    }
}

#[test]
fn a_counter_or_a_knob_takes_a_facts_name_only_in_the_authors_words() {
    let counter = "extends = 'duel'\ncounters.wind = 0\n";
    assert_eq!(formulas(counter), Ok([2.0 * WIND, WIND]));
    let both = format!("{counter}score = 'wind + built_in_wind'");
    assert_eq!(formulas(&both), Ok([COUNTED + WIND, WIND]));
    let knob = "extends = 'duel'\nknobs.wind = 7\nscore = '3 * wind'";
    assert_eq!(formulas(knob), Ok([21.0, WIND]));
    let warnings = open(&[("my.toml", knob)], "my", None).unwrap().warnings;
    assert!(
        warnings.concat().contains("`built_in_wind`"),
        "{warnings:?}"
    );
}

#[test]
fn our_words_keep_their_meaning_when_they_are_written_out() {
    let files = [("my.toml", "extends = 'duel'\ncounters.wind = 0")];
    let built = open(&files, "my", Some("bold")).unwrap();
    for text in [
        built.resolved_toml(),
        built.editable_toml(""),
        built.changes_toml(""),
    ] {
        assert_eq!(formulas(&text), Ok([2.0 * WIND, WIND + 1.0]), "{text}");
    }
    let invented = built.params.in_our_words("wind > 3", "policy.aim");
    assert_eq!(invented, "built_in_wind > 3");
}

#[test]
fn a_copy_of_our_words_is_refused_once_the_author_takes_a_name_in_it() {
    let copied_policy = "policy = { extends = 'nothing', nerve = 1, aim = 'wind' }";
    for copy in ["score = '2 * wind'", copied_policy] {
        let text = format!("extends = 'duel'\n{copy}\n");
        assert_eq!(formulas(&text), Ok([2.0 * WIND, WIND]));
        let message = formulas(&(text + "counters.wind = 0")).unwrap_err();
        assert!(message.contains("write `built_in_wind`"), "{message}");
    }
}

#[test]
fn a_ready_made_table_is_edited_unless_its_first_key_is_given() {
    let weight = |text: &str| {
        let text = format!("extends = 'duel'\n{text}");
        let built = open(&[("my.toml", &text)], "my", None).unwrap();
        let weight = built.params.get("arms.sabre.weight");
        weight.and_then(|weight| weight.value.number())
    };
    assert_eq!(weight(""), Some(3.0));
    assert_eq!(weight("arms.sabre.weight = 4"), Some(4.0));
    assert_eq!(weight("arms.sabre.kind = 'club'"), None);
}
