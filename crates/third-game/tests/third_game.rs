//! The game is as it was released, and still plays. How it is registered is no part of the promise.

use engine::scenario::{Library, Scenario};
use engine::testing::{conforms, rows};

fn raid() -> Scenario {
    Library::new(vec![third_game::RULESET], third_game::FILES.into()).scenario("raid").unwrap()
}

#[test]
fn the_source_is_the_released_one() {
    // FNV-1a, of the lines since a checkout on Windows may end them otherwise.
    let bytes = include_str!("../src/raid.rs").lines().flat_map(|line| line.bytes().chain([b'\n']));
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    assert_eq!(hash, 0xf878_dc4d_63cc_7943, "put raid.rs back, and mend `engine` instead");
}

#[test]
fn every_policy_conforms_and_keeps_its_stated_odds() {
    const GAMES: u64 = 20_000;
    for (policy, caught) in [("careful", 0.0), ("historical", 0.05), ("greedy", 0.1)] {
        let game = raid().with_policy(0, &raid().find_policy(0, policy).unwrap()).build().unwrap().game;
        conforms(&*game, 50);
        let arrived: i64 = rows(&*game, 1, GAMES).iter().map(|row| row[0]).sum();
        let (survival, stated) = (arrived as f64 / (10 * GAMES) as f64, 0.7 * 0.8 * (1.0 - caught));
        // Four standard errors.
        assert!((survival - stated).abs() < 0.0045, "{policy}: {survival} for {stated}");
    }
}
