//! Named places, the author's own crossings, and what a morning event sees of the next hex.

use super::*;
use engine::figure::{Plot, Shape};

const FERRY: &str = "places.ferry={ title = 'Shwegyin ferry', hexes = 'M5 M6' }";

fn route(settings: &str) -> String {
    let game = built(&printed(settings));
    let map = &game.setup.rules.map;
    map.names(&game.plan.routes.all[0].hexes(map))
}

#[test]
fn an_event_at_a_place_happens_nowhere_else_on_the_river() {
    let boats = "counters.n=0; events.e={ moment = 'at_bank', when = 'at_ferry', set.n = 1 }";
    for (row, n) in [(4, 0), (5, 1), (6, 1), (7, 0)] {
        let game = built(&printed(&format!(
            "{FERRY}; {boats}; policy.route=row {row}"
        )));
        assert_eq!(
            column(&game, "n", 20).into_iter().max(),
            Some(n),
            "row {row}"
        );
    }
}

#[test]
fn a_route_may_name_places() {
    let places = format!("{FERRY}; places.dump.hexes=C9; places.north.hexes=O1");
    let to_ferry = route(&format!("{places}; policy.route=ferry"));
    assert_eq!(to_ferry.split(' ').count(), 13);
    assert!(to_ferry.ends_with(" M5") || to_ferry.ends_with(" M6"));
    let by_the_dump = route(&format!("{places}; policy.route=dump"));
    assert!(by_the_dump.contains(" C9 ") && by_the_dump.split(' ').count() == 13);
    let mixed = route(&format!("{places}; policy.route=A9 dump D9 north"));
    assert!(
        mixed.starts_with("A9 ") && mixed.contains(" C9 D9 ") && mixed.ends_with(" O1"),
        "{mixed}"
    );
}

#[test]
fn a_switch_makes_for_its_place_from_wherever_the_platoon_is() {
    let settings = "places.south.hexes=N9; policy.route=row 1; policy.switch.s={ when = 'day > 6', route = 'south' }; \
                    counters.n=0; events.e={ moment = 'at_bank', set.n = 'if(at_south, 1, 2)' }; energy.start=100";
    let crossings = column(&built(&printed(settings)), "n", 50);
    assert!(crossings.contains(&1) && !crossings.contains(&2));
}

#[test]
fn an_authors_terrain_may_be_the_crossing() {
    let ford = "terrain.ford={ letter = 'F', crossing = true }";
    let by_the_river = built(&quiet("Y Y Y Y P P P P P R P P S", ""));
    let by_the_ford = quiet("Y Y Y Y P P P P P R P P F", ford);
    assert_eq!(
        engine::testing::rows(&built(&by_the_ford), 1, 300),
        engine::testing::rows(&by_the_river, 1, 300)
    );
    let wading = "events.e={ moment = 'at_bank', when = 'in_ford', gain_poles = 1 }";
    assert_means(&edited(&by_the_ford, wading), &[("drowned", 0.0, 0.0)]);
    assert!(all_in_print(&by_the_ford).contains("Ford is a part of the Sittang"));
}

#[test]
fn a_morning_event_sees_the_next_hex() {
    let seen = "places.hut.hexes=D1; counters.n=0; \
                events.e={ moment = 'morning', add.n = 'day * (next_scrub + 10 * next_hut)' }";
    assert_means(&quiet("Y T Y Y S", seen), &[("n", 42.0, 0.0)]);
    let asked = "counters.n=0; events.e={ moment = 'morning', choice = 'Look', add.n = 'day' }; policy.when.e=next_scrub";
    assert_means(&quiet("Y Y T Y S", asked), &[("n", 3.0, 0.0)]);
}

#[test]
fn the_hex_that_it_sees_is_the_one_entered_whatever_the_route() {
    let counted = "counters.n={ start = 100 }; policy.route=random; \
        policy.switch.s={ when = 'n > 100 or day == 7', route = 'villages' }; \
        events.ahead={ moment = 'morning', when = 'next_paddy', add.n = 1 }; \
        events.there={ moment = 'evening', when = 'in_paddy', add.n = -1 }";
    let game = built(&printed(counted));
    let arrivals = column(&game, "arrived", 300).into_iter();
    let counts = arrivals.zip(column(&game, "n", 300));
    let of_whole_games: Vec<_> = counts.filter(|&(arrived, _)| arrived > 0).collect();
    assert!(of_whole_games.len() > 100 && of_whole_games.iter().all(|&(_, n)| n == 100));
}

#[test]
fn a_place_is_on_the_map_and_in_print() {
    let scenario = printed(FERRY);
    let Plot::Drawing(map) = built(&scenario).board().plot else {
        panic!("the map is no drawing")
    };
    let is_its_title =
        |shape: &Shape| matches!(shape, Shape::Callout { text, .. } if text == "Shwegyin ferry");
    assert!(map.shapes.iter().any(is_its_title));
    assert!(all_in_print(&scenario).contains("Shwegyin ferry | M5 M6"));
}

#[test]
fn mistakes_with_a_place_are_refused() {
    let many: Vec<_> = (0..17)
        .map(|nth| format!("places.p_{nth}.hexes=A1"))
        .collect();
    assert_refusals(&[
        ("places.ferry.hexes=M5 Z9", "`Z9`, in the place `ferry`"),
        (
            "places.ferry.title=Ferry",
            "`places.ferry.hexes` is missing",
        ),
        ("places.ferry.hexes=''", "has no hex"),
        ("places.village.hexes=G5", "`next_village`"),
        ("places.cover.hexes=G5", "in a route"),
        (
            &format!("{FERRY}; policy.route=fery"),
            "did you mean `ferry`",
        ),
        (
            &format!("{FERRY}; places.dump.hexes=C9; policy.route=ferry dump"),
            "cannot reach `dump`",
        ),
        (
            "events.e={ moment = 'start', when = 'next_paddy', gain_face = 1 }",
            "not known at this moment",
        ),
        (&many.join(";"), "at most 16 places"),
    ]);
}
