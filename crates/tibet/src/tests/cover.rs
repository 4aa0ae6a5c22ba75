//! The geometry of cover, lines of fire and flanks.

use super::{GURKHAS, MAXIM, RIFLES, SIKHS, SWORDS, arranged, setup};
use crate::geometry::{Body, Point, point};
use crate::plan::Setup;

/// As the chart numbers them, from 1.
fn class(setup: &Setup, (x, y): (f32, f32), target: (usize, f32, f32)) -> usize {
    arranged(setup, 0, &[(GURKHAS, x, y), target])
        .board
        .class(GURKHAS, target.0)
        + 1
}

#[test]
fn a_wall_covers_only_those_close_behind_it_from_fire_that_crosses_it() {
    let guru = setup("guru", &[]);
    assert_eq!(class(&guru, (36.0, 30.0), (RIFLES, 36.0, 11.0)), 4);
    assert_eq!(class(&guru, (36.0, 30.0), (RIFLES, 36.0, 10.0)), 4);
    assert_eq!(
        class(&guru, (36.0, 30.0), (RIFLES, 36.0, 9.5)),
        1,
        "too far back"
    );
    assert_eq!(
        class(&guru, (36.0, 30.0), (RIFLES, 36.0, 13.0)),
        1,
        "in front of it"
    );
    assert_eq!(
        class(&guru, (60.0, 30.0), (RIFLES, 60.0, 11.0)),
        1,
        "beyond its end"
    );
    assert_eq!(
        class(&guru, (60.0, 8.0), (RIFLES, 46.0, 11.0)),
        1,
        "from behind"
    );
    assert_eq!(
        class(&guru, (60.0, 12.5), (RIFLES, 46.0, 11.0)),
        1,
        "along it"
    );
    assert_eq!(
        class(&guru, (60.0, 20.0), (RIFLES, 46.0, 11.0)),
        4,
        "from level ground beyond its end"
    );
    assert_eq!(
        class(&guru, (36.0, 30.0), (RIFLES, 14.0, 20.0)),
        3,
        "in the rough"
    );
}

#[test]
fn men_on_a_hill_see_behind_the_wall_but_not_into_a_sangar() {
    let karo = setup("karo-pass", &["tibetan.knobs.sangar_jingals=2"]);
    let rifles = RIFLES + 1;
    let jingal = karo.units().count() - 1;
    assert_eq!(class(&karo, (60.0, 20.0), (rifles, 46.0, 11.0)), 1);
    assert_eq!(
        class(&karo, (60.0, 26.0), (rifles, 46.0, 11.0)),
        4,
        "too far down the hill"
    );
    assert_eq!(class(&karo, (60.0, 20.0), (jingal, 63.0, 15.0)), 4);
    assert_eq!(
        class(&karo, (60.0, 30.0), (rifles, 63.0, 15.0)),
        3,
        "a whole unit does not fit a sangar"
    );
    assert_eq!(
        class(&karo, (36.0, 40.0), (jingal, 36.0, 25.0)),
        2,
        "a crew in the open"
    );
}

#[test]
fn formation_sets_the_class_in_the_open() {
    let guru = setup("guru", &[]);
    let mut battle = arranged(&guru, 0, &[(SIKHS, 36.0, 30.0), (RIFLES, 36.0, 11.0)]);
    battle.board.field.open.set(SIKHS, true);
    assert_eq!(battle.board.class(RIFLES, SIKHS), 1);
    battle.board.field.prone.set(SIKHS, true);
    assert_eq!(battle.board.class(RIFLES, SIKHS), 2);
}

#[test]
fn friends_nearer_enemies_and_hills_block_the_line_of_fire() {
    let wings = |settings: &[&str], other: (usize, f32, f32)| {
        let guru = setup("guru", settings);
        let battle = arranged(
            &guru,
            0,
            &[(GURKHAS, 36.0, 34.0), (RIFLES, 36.0, 11.0), other],
        );
        battle
            .board
            .clear_wings(GURKHAS, &battle.board.field.units[GURKHAS].body, RIFLES, 2)
    };
    assert_eq!(wings(&[], (SIKHS, 36.0, 25.0)), 0);
    assert_eq!(wings(&[], (SIKHS, 42.0, 25.0)), 1);
    assert_eq!(wings(&[], (SIKHS, 46.0, 25.0)), 2);
    assert_eq!(wings(&[], (SIKHS, 36.0, 37.0)), 2, "behind the firer");
    assert_eq!(
        wings(&["rulings.friends_block=false"], (SIKHS, 36.0, 25.0)),
        2
    );
    assert_eq!(wings(&[], (SWORDS, 36.0, 20.0)), 0);
    assert_eq!(wings(&[], (SWORDS, 36.0, 8.0)), 2, "behind the target");
    let hill = |south| {
        format!(
            "terrain.knoll={{ kind = 'hill', west = 30, east = 42, north = 20, south = {south} }}"
        )
    };
    assert_eq!(wings(&[&hill(28)], (MAXIM, 60.0, 40.0)), 0);
    assert_eq!(
        wings(&[&hill(36)], (MAXIM, 60.0, 40.0)),
        2,
        "from on top of it"
    );
}

#[test]
fn the_front_reaches_forty_five_degrees_from_each_end() {
    let guru = setup("guru", &[]);
    let flank = |x, y| {
        arranged(&guru, 0, &[(SIKHS, 36.0, 30.0), (SWORDS, x, y)])
            .board
            .outflanks(SWORDS, SIKHS)
    };
    assert_eq!(
        [flank(36.0, 20.0), flank(50.9, 20.0), flank(21.1, 20.0)],
        [false; 3]
    );
    assert_eq!(
        [
            flank(51.1, 20.0),
            flank(20.9, 20.0),
            flank(50.0, 30.0),
            flank(36.0, 40.0)
        ],
        [true; 4]
    );
    for degrees in [5.0, 30.0, 45.0, 90.0f64] {
        let found = Point::angle(degrees);
        let (sine, cosine) = degrees.to_radians().sin_cos();
        assert!((found - point(cosine as f32, sine as f32)).length() < 1e-6);
    }
}

#[test]
fn lines_and_overlaps_agree_with_trying_many_points() {
    let oblong = |nth: u32| {
        let number =
            |salt: u32| (engine::dice::fresh_seed(nth.into(), salt.into()) % 1000) as f32 / 1000.0;
        let facing = point(number(0) - 0.5, number(1) - 0.5)
            .heading(point(0.0, 1.0))
            .0;
        Body {
            at: point(number(2), number(3)) * 16.0,
            facing,
            half: point(1.0 + number(4) * 5.0, 1.0),
        }
    };
    let steps = || (-40..=40).map(|step| step as f32 / 40.0);
    for nth in 0..300 {
        let a = oblong(nth);
        let b = oblong(nth + 1000);
        let to = oblong(nth + 2000).at;
        // A grid can miss a graze, so each answer must lie between those for a smaller and a larger oblong.
        let sized = |by: f32| Body {
            half: a.half + point(by, by),
            ..a
        };
        let on_line =
            |body: Body| steps().any(|step| body.holds(b.at + (to - b.at) * ((step + 1.0) / 2.0)));
        let shared = |body: Body| {
            steps().any(|x| steps().any(|y| body.holds(b.spot(x * b.half.x, y * b.half.y))))
        };
        assert!(
            (on_line(sized(-0.05))..=on_line(sized(0.3))).contains(&a.cuts(b.at, to)),
            "{a:?} {b:?}"
        );
        assert!(
            (shared(sized(-0.05))..=shared(sized(0.3))).contains(&a.overlaps(&b)),
            "{a:?} {b:?}"
        );
    }
}
