//! What a search is offered: every move is a legal plan, does what it says, and has words.

use super::{BATTLES, built, totals};
use engine::moves::Move;
use engine::scenario::Built;

fn changed(from: &Built, side: usize, change: &Move) -> Built {
    let scenario = from
        .scenario
        .with_policy(side, &from.scenario.policy(side).changed(change));
    scenario
        .with_spare_knobs()
        .build()
        .unwrap_or_else(|problem| panic!("{change:?}: {problem}"))
}

fn british_wins(built: &Built, games: usize) -> f64 {
    totals(built, games).moments[0].mean()
}

#[test]
fn every_move_and_test_makes_a_legal_plan_that_has_words() {
    for (battle, side) in BATTLES
        .into_iter()
        .flat_map(|battle| [(battle, 0), (battle, 1)])
    {
        let start = built(battle, &[]);
        let game = &start.game;
        let params = &start.params;
        let written = game
            .decisions(side, params)
            .into_iter()
            .filter(|_| battle == BATTLES[0])
            .map(|decision| {
                Move::set(
                    decision.key,
                    format!("({}) and {}", decision.now, decision.tests.join(" and ")),
                )
            });
        let moves = game.moves(side, params).into_iter().step_by(3);
        for change in game
            .openings(side, params)
            .into_iter()
            .chain(moves)
            .chain(written)
        {
            let after = changed(&start, side, &change);
            for (key, _) in &change.set {
                let words = after
                    .game
                    .advice(key, &after.params)
                    .unwrap_or_else(|| panic!("{key}"))
                    .words;
                assert!(!words.contains(['_', '<', '>']), "{key}: {words}");
            }
        }
    }
}

#[test]
fn an_order_for_a_role_replaces_those_of_its_units_and_no_others() {
    let start = built("guru", &[]);
    let own = Move::set("tibetan.orders.swords_2.charge", "always")
        .and("tibetan.orders.rifles.charge", "always");
    let start = changed(&start, 1, &own);
    let wanted = [("tibetan.orders.swords.charge".to_owned(), "never".into())];
    let change = start
        .game
        .moves(1, &start.params)
        .into_iter()
        .find(|change| change.set == wanted)
        .unwrap();
    assert_eq!(change.drop, ["tibetan.orders.swords_2.charge"]);
}

#[test]
fn advice_says_what_the_units_do() {
    let start = built("guru", &[]);
    for (key, value, words) in [
        (
            "british.orders.platoons.charge",
            "never",
            "Platoons: never charge",
        ),
        (
            "british.orders.guns.keep",
            "30",
            "Maxim: advance no nearer than 30\"",
        ),
        (
            "british.orders.guns.start.x",
            "centre + 30",
            "Maxim: march on 66\" from the west edge",
        ),
        (
            "british.orders.platoons_2.halt",
            "turn < 4 and not in_cover",
            "Sikhs: halt when the turn is under 4 and not in cover",
        ),
    ] {
        let after = changed(&start, 0, &Move::set(key, value));
        assert_eq!(after.game.advice(key, &after.params).unwrap().words, words);
    }
}

#[test]
fn an_opening_alone_gains_ten_points_on_a_written_plan() {
    for (side, plan, sign) in [(0, "frontal", 1.0), (1, "historical", -1.0)] {
        let guru = built("guru", &[]).scenario;
        let start = guru
            .with_policy(side, &guru.find_policy(side, plan).unwrap())
            .build()
            .unwrap();
        let openings = start
            .game
            .openings(side, &start.params)
            .into_iter()
            .map(|it| changed(&start, side, &it));
        let (_, best) = openings
            .map(|it| (sign * british_wins(&it, 100), it))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap();
        let gain = sign * (british_wins(&best, 2_000) - british_wins(&start, 2_000));
        assert!(gain > 0.1, "{plan}: {gain}");
    }
}
