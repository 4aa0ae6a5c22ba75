//! Secrets: no player sees one, and one that is dealt again follows Bayes's rule.

use super::*;
use crate::{Order, Player, Position, View};
use engine::dice::Dice;
use engine::game::Advise;

const TRAITOR: &str = "counters.traitor={ start = 0, secret = true }";
const DEAL: &str = "events.deal={ moment = 'start', chance = 25, set.traitor = 1 }";
const GUESSES: u64 = 3000;

fn with_traitor(settings: &str) -> Scenario {
    quiet("Y Y Y Y Y Y S", &format!("{TRAITOR}; {settings}"))
}

/// Game `number`, after so many days.
fn after(game: &Sittang, number: u64, days: u32) -> Position<'_> {
    let mut position = game.start();
    for _ in 0..days {
        position
            .play_day(Dice::new(1, number), &mut game.policy())
            .unwrap();
    }
    position
}

fn cell(game: &Sittang, row: &[i64], metric: &str) -> i64 {
    row[game.layout().metric(metric).unwrap()]
}

/// The rows of copies of a `position` that are dealt again and played out.
fn guesses(game: &Sittang, position: &Position, count: u64) -> Vec<Vec<i64>> {
    let guess = |nth| {
        let dice = Dice::new(2, nth);
        let mut copy = position.clone();
        copy.deal_secrets_again(dice);
        copy.play_out(dice, &mut game.policy()).unwrap()
    };
    (0..count).map(guess).collect()
}

/// In the first game that ends with these `metrics`, the chance that a player would give a traitor after so many days.
#[track_caller]
fn assert_belief(settings: &str, days: u32, metrics: &[(&str, i64)], chance: f64) {
    let game = built(&with_traitor(settings));
    let rows = engine::testing::rows(&game, 1, 500);
    let is_meant = |row: &Vec<i64>| {
        metrics
            .iter()
            .all(|&(name, it)| cell(&game, row, name) == it)
    };
    let number = rows.iter().position(is_meant).unwrap() as u64;
    let guesses = guesses(&game, &after(&game, number, days), GUESSES);
    assert_share(
        guesses.iter().map(|row| cell(&game, row, "traitor") == 1),
        chance,
    );
}

#[test]
fn a_secret_that_was_rolled_is_rolled_again_with_the_facts_of_its_day() {
    let late = "events.deal={ moment = 'morning', when = 'day == 2', chance = '20 * day', set.traitor = 1 }";
    for truth in [0, 1] {
        assert_belief(DEAL, 3, &[("traitor", truth)], 0.25);
        assert_belief(late, 4, &[("traitor", truth)], 0.4);
    }
}

#[test]
fn what_has_been_seen_is_evidence() {
    let noise = format!(
        "{DEAL}; counters.noise=0; \
         events.noise={{ moment = 'evening', when = 'day == 1', chance = '20 + 40 * traitor', set.noise = 1 }}"
    );
    assert_belief(
        &noise,
        2,
        &[("noise", 1)],
        0.25 * 0.6 / (0.25 * 0.6 + 0.75 * 0.2),
    );
    assert_belief(
        &noise,
        2,
        &[("noise", 0)],
        0.25 * 0.4 / (0.25 * 0.4 + 0.75 * 0.8),
    );

    let clue = format!(
        "{DEAL}; counters.clue=0; events.clue={{ moment = 'evening', when = 'day == 1', set.clue = 'traitor + d2' }}"
    );
    for (seen, chance) in [(1, 0.0), (2, 0.25), (3, 1.0)] {
        assert_belief(&clue, 2, &[("clue", seen)], chance);
    }
}

#[test]
fn a_secret_that_has_been_revealed_stays_as_it_is() {
    let told = format!(
        "{DEAL}; events.tell={{ moment = 'evening', when = 'day == 2', reveal = 'traitor' }}"
    );
    assert_belief(&told, 1, &[("traitor", 1)], 0.25);
    assert_belief(&told, 2, &[("traitor", 1)], 1.0);
    assert_belief(&told, 2, &[("traitor", 0)], 0.0);
}

const STRANGERS: &str = "counters.met=0; events.deck={ moment = 'morning', when = 'day <= 2', cards = { \
     quiet = { copies = 3 }, friend = { copies = 2, add.met = 1 }, spy = { add.met = 1, set.traitor = 1 } } }";

#[test]
fn a_card_that_was_face_down_may_be_any_that_looks_like_it() {
    assert_belief(STRANGERS, 2, &[("met", 0)], 0.0);
    for truth in [0, 1] {
        assert_belief(STRANGERS, 2, &[("met", 1), ("traitor", truth)], 1.0 / 3.0);
        assert_belief(STRANGERS, 2, &[("met", 2), ("traitor", truth)], 2.0 / 3.0);
    }
}

#[test]
fn games_that_look_alike_are_imagined_alike() {
    // The truth could leak by the secret, by `times`, by the cards that have gone, or by a modifier.
    let settings = "counters.other={ secret = true }; \
        events.turn={ moment = 'morning', when = 'times == 0', chance = 30, add.other = 'd6' }; \
        events.deck={ moment = 'morning', cards = { loyal = { copies = 4 }, spy = { copies = 2, add.traitor = 1 } } }; \
        modifiers.m={ when = 'traitor > 0 and day > 2', set.link_up.first_roll = 2 }";
    let game = built(&with_traitor(settings));
    let imagined = |number| {
        let mut rows = guesses(&game, &after(&game, number, 2), 20);
        // The umpire's count of the rolls made so far is no fact, and no player sees it.
        let rolls = game.layout().rolls.unwrap();
        rows.iter_mut().for_each(|row| row[rolls] = 0);
        rows
    };
    let first = imagined(0);
    assert!((1..30).all(|number| imagined(number) == first));
    assert!(first.iter().any(|row| *row != first[0]));
}

#[test]
fn a_policy_knows_a_secret_only_once_it_is_revealed() {
    let scenario = |day: u32| {
        with_traitor(&format!(
            "{DEAL}; counters.shot=0; \
             events.tell={{ moment = 'evening', when = 'day == {day}', reveal = 'traitor' }}; \
             events.shoot={{ moment = 'morning', when = 'day == 3', choice = 'Shoot him', set.shot = 1 }}; \
             policy.when.shoot=traitor_revealed and known_traitor == 1"
        ))
    };
    assert_means(&scenario(2), &[("shot", 0.25, 0.0)]);
    assert_means(&scenario(3), &[("shot", 0.0, 0.0), ("traitor", 0.25, 0.0)]);
}

#[test]
fn no_player_or_search_is_shown_a_secret() {
    struct Spy<P>(P);
    impl<P: Player> Player for Spy<P> {
        fn order(&mut self, view: &View) -> Order {
            assert_eq!(view.counter("traitor"), None);
            assert_eq!(view.counter("deck_spy_left"), None);
            assert_eq!(view.counter("known_traitor"), Some(0));
            assert!(view.counter("deck_quiet_left").is_some());
            self.0.order(view)
        }
    }
    let hint = "events.e={ moment = 'evening', when = 'traitor == 1 and deck_spy_left == 0', gain_face = 1 }";
    let scenario = with_traitor(&format!("{STRANGERS}; {hint}"));
    let game = built(&scenario);
    game.start()
        .play_out(Dice::new(1, 0), &mut Spy(game.policy()))
        .unwrap();

    let decisions = game.decisions(0, &scenario.build().unwrap().params);
    let tests = decisions.iter().flat_map(|decision| &decision.tests);
    let words: Vec<_> = tests.flat_map(|test| test.split([' ', '(', ')'])).collect();
    assert!(words.contains(&"known_traitor") && words.contains(&"deck_quiet_left"));
    for secret in ["traitor", "deck_spy_left", "deck_friend_left"] {
        assert!(!words.contains(&secret), "{secret}");
    }
}

#[test]
fn mistakes_with_a_secret_are_refused() {
    let with = |settings: &str| format!("{TRAITOR}; {STRANGERS}; {settings}");
    let reveal = |name: &str| {
        with(&format!(
            "events.e={{ moment = 'start', reveal = '{name}' }}"
        ))
    };
    let nine: Vec<_> = (0..9)
        .map(|nth| format!("counters.s{nth}.secret=true"))
        .collect();
    assert_refusals(&[
        (
            &with("policy.when.rest=traitor == 1"),
            "ask `known_traitor`",
        ),
        (
            &with("policy.switch.s={ when = 'traitor > 0', share = 'hoard' }"),
            "is a secret",
        ),
        (&with("policy.when.rest=deck_friend_left == 1"), "face down"),
        (
            &with("events.e={ moment = 'start', set.known_traitor = 1 }"),
            "no counter `known_traitor`",
        ),
        (&reveal("traiter"), "did you mean `traitor`"),
        (&reveal("met"), "secret = true"),
        (&reveal(""), "names no secret"),
        (&nine.join(";"), "at most 8 secrets"),
    ]);
}
