//! The raid keeps the promises of a game, and its stated odds.

use engine::scenario::{Library, Scenario};
use engine::testing::{conforms, rows};

fn raid() -> Scenario {
    Library::new(vec![toy::RULESET], toy::FILES.into())
        .scenario("raid")
        .unwrap()
}

#[test]
fn every_policy_conforms_and_keeps_its_stated_odds() {
    const GAMES: u64 = 20_000;
    for (policy, caught) in [("careful", 0.0), ("historical", 0.05), ("greedy", 0.1)] {
        let game = raid()
            .with_policy(0, &raid().find_policy(0, policy).unwrap())
            .build()
            .unwrap()
            .game;
        conforms(&*game, 50);
        let arrived: i64 = rows(&*game, 1, GAMES).iter().map(|row| row[0]).sum();
        let survival = arrived as f64 / (10 * GAMES) as f64;
        let stated = 0.7 * 0.8 * (1.0 - caught);
        // Four standard errors.
        assert!(
            (survival - stated).abs() < 0.0045,
            "{policy}: {survival} for {stated}"
        );
    }
}
