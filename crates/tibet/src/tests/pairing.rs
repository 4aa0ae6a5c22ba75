//! A plan that is compiled apart plays just as it does in a full build.

use super::{BATTLES, EVENTFUL, EXAMPLES, built, scenario};
use crate::RULESET;
use engine::params::Reader;
use engine::scenario::{Library, Ruleset, Scenario};
use engine::testing::rows;

/// The scenario with each of one side's built-in plans that is no mix.
fn under_written_plans(scenario: &Scenario, side: usize) -> Vec<Scenario> {
    let mut plans = scenario.built_in_policies(side).unwrap();
    plans.retain(|plan| plan.name != "expert");
    plans
        .iter()
        .map(|plan| scenario.with_policy(side, plan))
        .collect()
}

#[test]
fn any_two_plans_pair_as_a_full_build_does() {
    let plain = BATTLES.iter().chain(&EXAMPLES);
    let plain = plain.map(|name| scenario(name, &[""; 0]));
    for scenario in plain.chain([scenario("karo-pass", &EVENTFUL)]) {
        let scenario = scenario.unwrap();
        let rules = scenario.build().unwrap().game;
        for british in under_written_plans(&scenario, 0) {
            let with_british = rules.with_plan(0, &british.build().unwrap().game.plan(0));
            for both in under_written_plans(&british, 1) {
                let whole = both.build().unwrap().game;
                let paired = with_british.with_plan(1, &whole.plan(1));
                assert_eq!(rows(&*paired, 1, 30), rows(&*whole, 1, 30));
            }
        }
    }
}

#[test]
fn a_plan_that_changes_the_army_is_still_named_rightly_by_house_rules() {
    const ROCKS: &str = "events.rocks={ moment = 'turn_end', who = 'jingal', hits = 1 }";
    let rules = built("karo-pass", &[ROCKS]).game;
    let whole = built("karo-pass", &[ROCKS, "tibetan.knobs.sangar_jingals=2"]).game;
    let paired = rules.with_plan(1, &whole.plan(1));
    assert_eq!(rows(&*paired, 1, 30), rows(&*whole, 1, 30));
    assert_ne!(rows(&*paired, 1, 30), rows(&*rules, 1, 30));
}

#[test]
fn a_plan_can_be_read_against_rules_already_compiled() {
    let build = |reader: &Reader| {
        let whole = (RULESET.build)(reader)?;
        let mut paired = built("karo-pass", &[]).game;
        for side in [0, 1] {
            paired = paired.with_plan(side, &paired.read_plan(side, reader)?);
        }
        assert_eq!(rows(&*paired, 1, 30), rows(&*whole, 1, 30));
        Ok(whole)
    };
    let library = Library::new(vec![Ruleset { build, ..RULESET }], configs::files());
    for british in under_written_plans(&library.scenario("karo-pass").unwrap(), 0) {
        for both in under_written_plans(&british, 1) {
            both.build().unwrap();
        }
    }
}
