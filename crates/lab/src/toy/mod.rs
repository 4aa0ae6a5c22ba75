//! Tiny games whose answers are known exactly, for testing the analyses.

mod duel;
pub(crate) mod ford;
mod gates;
mod mixes;

use crate::{Found, Prepared};
use ::toy::{Rules, Toy};
use engine::scenario::{Files, Library, Ruleset, Scenario};
use request::Request;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

const DEFAULTS: &str = "credit = ''
games = { compare = 60000, sweep = 400000, assumed = 400000, sensitivity = 20000, audit = 24000, \
confirm_rules = 40000, confirm_policy = 40000, tune = 1000000, optimise = 2000000, \
breakdown = 100000, check = 100000, fit = 100000 }";

/// The file `raid+men=3+idle=1` extends `raid` with those two lines.
struct Edits;

impl Files for Edits {
    fn read(&self, path: &Path) -> engine::Result<Option<String>> {
        let edits = path.to_str().and_then(|path| path.split_once('+'));
        Ok(edits.map(|(base, lines)| format!("extends = '{base}'\n{}", lines.replace('+', "\n"))))
    }

    fn open(&self, _: &Path) -> engine::Result<Option<Box<dyn engine::scenario::files::Stream>>> {
        Ok(None)
    }
}

pub(crate) fn library() -> Arc<Library> {
    let rulesets = vec![
        ::toy::RULESET,
        Ruleset {
            name: "ford",
            sides: &["policy"],
            build: ford::build,
        },
        Ruleset {
            name: "duel",
            sides: &["red", "blue"],
            build: duel::build,
        },
        Ruleset {
            name: "gates",
            sides: &["red", "blue"],
            build: gates::build,
        },
    ];
    let defaults = [
        ("games/raid.toml", DEFAULTS),
        ("games/duel.toml", DEFAULTS),
        ("games/ford.toml", DEFAULTS),
        ("games/gates.toml", DEFAULTS),
    ];
    Library::new(
        rulesets,
        [
            ::toy::FILES,
            duel::FILES,
            ford::FILES,
            gates::FILES,
            &defaults,
        ]
        .concat(),
    )
    .reading(Arc::new(Edits))
}

/// The one-sided game, after `settings` as typed for `--set`.
pub(crate) fn raid(settings: &[&str]) -> Scenario {
    let scenario = library().scenario("raid").unwrap();
    settings.iter().fold(scenario, |scenario, setting| {
        scenario.with_setting(setting).unwrap()
    })
}

/// The real game, for the questions that need the columns of a real row.
pub(crate) fn sittang(settings: &[&str]) -> engine::scenario::Built {
    let scenario = Library::new(vec![sim::RULESET], configs::files())
        .scenario("sittang")
        .unwrap();
    settings
        .iter()
        .fold(scenario, |it, setting| it.with_setting(setting).unwrap())
        .build()
        .unwrap()
}

pub(crate) fn prepared(line: &str) -> engine::Result<Prepared> {
    Prepared::new(
        &Request::parse(line, &["policy", "red", "blue"])?,
        &library(),
    )
}

pub(crate) fn ask(line: &str) -> Found {
    prepared(line).unwrap().answer(&()).found
}

/// What is found if play stops after about so many games.
pub(crate) fn stopped(line: &str, after: i64) -> Found {
    let finding = prepared(line).unwrap().answer(&StopAfter(after.into()));
    assert!(finding.partial, "{line}");
    finding.found
}

/// Checks that each line is refused before play, in words that hold its cause.
pub(crate) fn refused(cases: &[(&str, &str)]) {
    for (line, cause) in cases {
        let told = prepared(line)
            .err()
            .unwrap_or_else(|| panic!("{line} is accepted"))
            .to_string();
        assert!(told.contains(cause), "{line}: {told}");
    }
}

struct StopAfter(AtomicI64);

impl crate::Watch for StopAfter {
    fn played(&self, games: u64) {
        self.0.fetch_sub(games as i64, Relaxed);
    }

    fn stopped(&self) -> bool {
        self.0.load(Relaxed) <= 0
    }
}

#[test]
fn the_toys_keep_the_promises_of_a_game_and_their_stated_odds() {
    for (players, outcome) in [
        ("raid", 0.56 * 0.95),
        ("raid --policy greedy", 0.56 * 0.9),
        ("duel", 0.5),
    ] {
        engine::testing::conforms(
            &*library()
                .scenario(&players[..4])
                .unwrap()
                .build()
                .unwrap()
                .game,
            50,
        );
        let Found::Run(run) = ask(&format!("run {players} --games 200k")) else {
            panic!()
        };
        assert!(
            (run.metrics[0].mean - outcome).abs() < 2.0 * run.metrics[0].half_width(),
            "{run:?}"
        );
    }
}
