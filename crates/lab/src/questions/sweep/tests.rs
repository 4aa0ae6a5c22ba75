use crate::findings::Found;
use crate::toy::{ask, refused, stopped};

#[test]
fn every_point_of_two_keys_has_its_exact_value() {
    // More points than are built at once.
    let line = "sweep raid --vary hazards.air=0..60:10 --vary river.drown=0..50:10 --games 10k";
    let Found::Sweep(found) = ask(line) else {
        panic!()
    };
    assert_eq!(found.lines[0].points.len(), 42);
    let exact = |air: f64, drown: f64| (0.9 - air / 100.0) * (1.0 - drown / 100.0) * 0.95;
    for (at, point) in found.lines[0].points.iter().enumerate() {
        let set: Vec<_> = found
            .set(at)
            .map(|(_, value)| value.number().unwrap())
            .collect();
        assert!(
            (point.metrics[0].mean - exact(set[0], set[1])).abs() < 0.006,
            "{set:?}"
        );
        assert!(
            (point.difference(0).mean - exact(set[0], set[1]) + exact(0.0, 0.0)).abs() < 0.006,
            "{set:?}"
        );
    }
}

#[test]
fn each_policy_has_a_line_with_its_dates_in_order() {
    let line = "sweep raid --vary 'start=20 July,10 July,15 July' --policy greedy --policy careful --games 10k";
    let Found::Sweep(found) = ask(line) else {
        panic!()
    };
    assert_eq!(
        (&found.metrics[..], found.lines[1].now),
        (&[0, 1, 2][..], Some(196.0))
    );
    assert_eq!(found.keys[0].1[0].to_string(), "10 July");
    assert!((found.lines[1].points[0].metrics[0].mean - 0.7 * 0.85).abs() < 0.006);
}

#[test]
fn bad_input_is_refused_before_play() {
    refused(&[
        (
            "sweep raid --vary hazards.air=0..100:5",
            "at hazards.air = 95: the hazards come to 105%",
        ),
        (
            "sweep raid --vary hazards.air=0..90:0.1 --vary river.drown=0..100:1",
            "limit is 10,000",
        ),
        ("sweep raid --vary men --vary men=1,2", "twice"),
        ("sweep raid --vary hazards.* --vary men", "one key or two"),
        (
            "sweep raid --vary rulings.river=low,hihg",
            "did you mean `high`",
        ),
        (
            "sweep raid --vary men --target face=1 --target face=2",
            "two targets",
        ),
    ]);
}

#[test]
fn a_stop_keeps_only_points_that_were_played_alike() {
    for (after, whole) in [(1_000, false), (400_000, true)] {
        let line = "sweep raid --vary hazards.air=0..9:1 --vary river.drown=0..9:1 --games 10k";
        let Found::Sweep(found) = stopped(line, after) else {
            panic!()
        };
        let points = &found.lines[0].points;
        assert!(points.len() == 33 && points.iter().all(|point| point.games == points[0].games));
        assert_eq!(points[0].games == 10_000, whole);
    }
}
