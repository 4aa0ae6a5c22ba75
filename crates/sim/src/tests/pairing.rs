//! A plan that is paired with rules compiled earlier plays as it does when all is built together.

use super::*;
use engine::game::Pair;
use engine::params::Reader;
use engine::scenario::Ruleset;
use engine::testing::rows;
use std::cell::RefCell;

thread_local! {
    /// The game whose rules [`paired`] uses.
    static HOST: RefCell<Option<Sittang>> = const { RefCell::new(None) };
}

/// Builds the scenario in full, so that every key is read, and then gives its policy to the [`HOST`].
fn paired(reader: &Reader) -> engine::Result<Box<dyn Game>> {
    let whole = Sittang::build(reader)?;
    let host = HOST.with_borrow(Clone::clone).unwrap();
    let plan = host.read_plan(0, reader)?.typed();
    Ok(Box::new(Sittang { plan, ..whole }))
}

#[test]
fn a_plan_from_one_build_plays_the_same_on_the_rules_of_another() {
    let pairing = Library::new(
        vec![Ruleset {
            build: paired,
            ..RULESET
        }],
        configs::files(),
    );
    for name in ["sittang"].into_iter().chain(EXAMPLES) {
        let scenario = library().scenario(name).unwrap();
        let mut policies = scenario.built_in_policies(0).unwrap();
        policies.push(scenario.policy(0).clone());
        let host = built(&edited(
            &scenario,
            "policy.route=random; policy.share=gunner",
        ));
        HOST.set(Some(host.clone()));
        for policy in policies {
            let whole = scenario.with_policy(0, &policy).build().unwrap().game;
            let expected = rows(&*whole, 1, 100);
            let called = format!("{name}, {}", policy.name);
            assert_ne!(rows(&host, 1, 100), expected, "{called}");

            let lent = host.with_plan(0, &whole.plan(0));
            assert_eq!(rows(&*lent, 1, 100), expected, "{called}");

            let again = pairing.scenario(name).unwrap().with_policy(0, &policy);
            let read = host.with_plan(0, &again.build().unwrap().game.plan(0));
            assert_eq!(rows(&*read, 1, 100), expected, "{called}");
        }
    }
}
