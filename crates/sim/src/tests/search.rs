//! What the game offers to a search.

use engine::expr::Clause;
use engine::moves::Move;
use engine::scenario::{Built, Library};

fn built(scenario: &str, policy: &str) -> Built {
    let scenario = Library::new(vec![crate::RULESET], configs::files())
        .scenario(scenario)
        .unwrap();
    scenario
        .with_policy(0, &scenario.find_policy(0, policy).unwrap())
        .build()
        .unwrap()
}

fn changed(built: &Built, change: &Move) -> Built {
    let scenario = built
        .scenario
        .with_policy(0, &built.scenario.policy(0).changed(change));
    scenario
        .build()
        .unwrap_or_else(|problem| panic!("{change:?}: {problem}"))
}

#[test]
fn every_move_is_legal_and_every_test_can_be_put_into_words() {
    let start = built("supply-dump", "night-owl");
    start
        .game
        .moves(0, &start.params)
        .iter()
        .for_each(|change| _ = changed(&start, change));
    for decision in start.game.decisions(0, &start.params) {
        for tests in decision.tests.chunks(20) {
            let all = Clause::joined(false, tests.iter().map(|test| Clause::parse(test)));
            let mut change = Move::set(&decision.key, all.to_string());
            change.set.extend(decision.with.clone());
            let found = changed(&start, &change);
            assert!(
                found
                    .game
                    .advice(&decision.key, &found.params)
                    .unwrap()
                    .words
                    .to_lowercase()
                    .contains("when ")
            );
        }
    }
}

#[test]
fn a_pinned_route_plays_the_same_games() {
    let safest = built("sittang", "ruthless");
    let pinned = changed(&safest, &safest.game.pinned(0));
    assert_ne!(pinned.choices(0), safest.choices(0));
    assert!((0..50).all(|game| pinned.game.replay(1, game).row == safest.game.replay(1, game).row));
}

#[test]
fn advice_is_in_the_words_of_the_game() {
    let historical = built("sittang", "historical");
    let words = |key| {
        historical
            .game
            .advice(key, &historical.params)
            .unwrap()
            .words
    };
    assert_eq!(
        words("policy.when.break_off"),
        "Fight every fight to the end"
    );
    assert_eq!(
        words("policy.when.burn"),
        "Burn the officer's energy only when the officer's energy is at least the cost of reaching the river plus 5"
    );
    let gains = [0.07, -0.011, 0.003].map(|by| historical.game.gain(0, by).unwrap());
    assert_eq!(
        gains,
        [
            "7 more men in 100 arrive",
            "1 fewer man in 100 arrives",
            "3 more men in 1,000 arrive"
        ]
    );
}
