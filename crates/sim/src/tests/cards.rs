//! Decks against the hypergeometric distribution, and rules that are not printed.

use super::*;

const GAMES: u64 = 20_000;
const TEN_CARDS: &str = "quiet = { copies = 7 }, rice = { copies = 3, gain_rations = 1 }";

/// A card on each of so many `days`, in a game that goes nowhere.
fn deck(cards: &str, days: u32, settings: &str) -> Scenario {
    let event = format!("events.jungle={{ moment = 'morning', cards = {{ {cards} }} }}");
    let end = engine::calendar::long(built(&printed("")).setup.rules.calendar.date(days));
    quiet(
        "Y Y S",
        &format!("{event}; policy.when.rest=always; calendar.end={end}; {settings}"),
    )
}

fn choose(n: i64, k: i64) -> f64 {
    (0..k).map(|i| (n - i) as f64 / (i + 1) as f64).product()
}

/// The chance of just `hits` of the `marked` cards in so many `draws` from a `pack`.
fn hypergeometric(pack: i64, marked: i64, draws: i64, hits: i64) -> f64 {
    choose(marked, hits) * choose(pack - marked, draws - hits) / choose(pack, draws)
}

#[test]
fn cards_are_not_put_back_until_none_is_left() {
    for (days, whole_decks) in [(4, 0), (14, 1)] {
        let rice = column(
            &built(&deck(TEN_CARDS, days, "")),
            "jungle_rice_drawn",
            GAMES,
        );
        for hits in 0..=3 {
            let is_so = rice.iter().map(|&drawn| drawn == 3 * whole_decks + hits);
            assert_share(is_so, hypergeometric(10, 3, 4, hits));
        }
    }
}

#[test]
fn a_real_pack_fits() {
    let suits = ["S", "H", "D", "C"].iter();
    let cards = suits.flat_map(|suit| {
        (1..=13).map(move |rank| format!("{rank}{suit} = {{ add.aces = {} }}", u8::from(rank == 1)))
    });
    let jokers = ["red_joker = {}", "black_joker = 'A joker'"].map(String::from);
    let pack: Vec<_> = cards.chain(jokers).collect();
    let game = built(&deck(&pack.join(", "), 13, "counters.aces=0"));
    let aces = column(&game, "aces", 5000);
    for hits in 0..=4 {
        assert_share(
            aces.iter().map(|&it| it == hits),
            hypergeometric(54, 4, 13, hits),
        );
    }
    engine::testing::conforms(&game, 50);
}

#[test]
fn a_joker_puts_every_card_back() {
    // The ace comes twice in three draws only as ace, joker, ace.
    let game = built(&deck(
        "ace = { gain_face = 1 }, two = {}, joker = { reshuffle = true }",
        3,
        "",
    ));
    let aces = column(&game, "jungle_ace_drawn", GAMES);
    assert_share(
        aces.iter().map(|&it| it == 2),
        1.0 / 3.0 * 1.0 / 2.0 * 1.0 / 3.0,
    );
}

#[test]
fn each_man_may_draw_his_own_card() {
    let cards = "safe = { copies = 30 }, hit = { copies = 4, wound = 'killed' }";
    let scenario = deck(cards, 1, "events.jungle.for_each_man=true");
    assert_means(&scenario, &[("killed", 4.0, 0.0)]);
}

#[test]
fn rules_and_players_may_count_what_is_left() {
    let count = "counters.n=0; events.count={ moment = 'evening', set.n = '10 * jungle_left + jungle_rice_left', \
                 choice = 'Count' }; policy.when.count=jungle_left == 6";
    let game = built(&deck(TEN_CARDS, 4, count));
    let drawn = column(&game, "jungle_rice_drawn", 200);
    let expected: Vec<_> = drawn.iter().map(|rice| 60 + 3 - rice).collect();
    assert_eq!(column(&game, "n", 200), expected);
}

#[test]
fn versions_of_a_deck_stay_in_step() {
    let rice =
        |cards: &str, days| column(&built(&deck(cards, days, "")), "jungle_rice_drawn", GAMES);
    let reordered =
        "rice = { copies = 3, gain_rations = 1 }, none = { copies = 0 }, quiet = { copies = 7 }";
    assert_eq!(rice(TEN_CARDS, 14), rice(reordered, 14));
    // The first draw is changed only if it is the new card, in place of rice.
    let with_one_more = rice(&format!("new = {{}}, {TEN_CARDS}"), 1);
    let pairs = rice(TEN_CARDS, 1).into_iter().zip(with_one_more);
    assert_share(pairs.map(|(old, new)| old != new), 0.3 / 11.0);
}

#[test]
fn a_deck_moves_no_other_roll() {
    let idle = "counters.n=0; events.jungle={ moment = 'morning', cards = { a = { add.n = 'd6' }, b = {} } }";
    for name in ["arrived", "face", "days"] {
        assert_eq!(
            column(&built(&printed(idle)), name, 500),
            column(&built(&printed("")), name, 500)
        );
    }
}

#[test]
fn a_deck_is_printed_and_replayed() {
    let scenario = deck(
        "rice = { copies = 2, text = 'A sack', gain_rations = 1 }",
        2,
        "",
    );
    let print = all_in_print(&scenario);
    assert!(
        print.contains(", draw a card from the deck “Jungle”."),
        "{print}"
    );
    assert!(
        print.contains("Rice | 2 | A sack | You gain 1 ration."),
        "{print}"
    );
    let replay = replayed(&scenario, 0);
    assert!(
        replay.contains("Jungle: one card of 2 is “Rice” (A sack).\n"),
        "{replay}"
    );
    assert!(replay.contains("the last card is “Rice” (A sack). The deck is shuffled."));
}

#[test]
fn book_keeping_is_played_but_not_printed() {
    let scenario = quiet(
        "S",
        "counters.tally={ start = 0, printed = false }; counters.shown=0; \
         events.notch={ moment = 'start', add.tally = 3 }; \
         events.hush={ moment = 'start', printed = false, set.shown = 'tally', when = 'men > 1', \
                       cards = { blow = { wound = 'killed', how_many = 1 } } }; \
         events.loud={ moment = 'evening', add.tally = 1, roll = '1', rows.1.gain_face = 1 }",
    );
    assert_means(&scenario, &[("shown", 3.0, 0.0), ("killed", 1.0, 0.0)]);
    let game = built(&scenario);
    let account = game.describe(&totals(&game, 10), &[]);
    let print = all_in_print(&scenario);
    let all = format!("{print} {:?} {account:?}", game.layout()).to_lowercase();
    for word in ["tally", "notch", "hush", "blow"] {
        assert!(!all.contains(word), "{word}");
    }
    assert!(
        print.contains("Loud. Each evening, roll 1 on the table “Loud”."),
        "{print}"
    );
}

#[test]
fn mistakes_in_a_deck_are_refused() {
    let event = |parts: &str| format!("events.e={{ moment = 'start', {parts} }}");
    let many: Vec<_> = (0..121).map(|nth| format!("c{nth} = {{}}")).collect();
    let decks: Vec<_> = (0..9)
        .map(|nth| format!("events.e{nth}.cards.a.text=A"))
        .collect();
    let modified = "; modifiers.m.add.events.e.cards.a.copies=1";
    assert_refusals(&[
        (&event("cards.a.copys = 2"), "did you mean `copies`"),
        (&event("cards.a = 6"), "a = { copies = 6 }"),
        (&event("cards.a.copies = 101"), "from 0 to 100"),
        (&event("cards.a.copies = 0"), "has any copies"),
        (
            &event("cards = { a.copies = 100, b.copies = 100, c.copies = 51 }"),
            "at most 250 cards",
        ),
        (&event("cards = 54"), "has no cards"),
        (
            &event("cards.a = {}, roll = 'd6'"),
            "both cards and a table",
        ),
        (&event("cards.Ace = {}, cards.ace = {}"), "`e_ace_left`"),
        (
            &event(&format!("cards = {{ {} }}", many.join(", "))),
            "at most 120 different cards",
        ),
        (&decks.join(";"), "at most 8 decks"),
        (
            &(event("cards.a.gain_face = 1") + modified),
            "cannot change during a game",
        ),
    ]);
}
