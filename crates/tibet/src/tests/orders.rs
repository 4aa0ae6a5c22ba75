//! An order that the author gave wins over anything that a unit would do of its own accord.

use super::{GURKHAS, MUSKETS, SIKHS, arranged, setup_with, watch};
use crate::geometry::point;
use crate::plan::Setup;
use crate::play::{Event, Field, Observer};
use crate::rules::Role;
use crate::rules::Side;
use engine::dice::Dice;

/// Guru, where only these orders, which are for `whom`, send a platoon anywhere.
fn ordered(whom: &str, orders: &[&str]) -> Setup {
    let orders: Vec<_> = orders
        .iter()
        .map(|order| format!("british.orders.{whom}.{order}"))
        .collect();
    let mut settings = vec!["british.orders.all.advance=never"];
    settings.extend(orders.iter().map(String::as_str));
    setup_with("guru", ["frontal", "rush"], &settings)
}

/// How far north the Sikhs go from 40 inches down the table, with so many muskets left 18 inches ahead.
fn ground_gained(orders: &[&str], turn: u32, muskets: u8) -> f32 {
    let guru = ordered("sikhs", orders);
    let mut battle = arranged(&guru, 0, &[(SIKHS, 60.0, 40.0), (MUSKETS, 60.0, 20.0)]);
    battle.board.field.turn = turn;
    battle.board.field.present.set(MUSKETS, muskets > 0);
    battle.board.field.units[MUSKETS].figures[crate::figures::Rank::Man] =
        muskets.saturating_sub(1);
    battle.ask_to_move(&guru, SIKHS);
    40.0 - battle.board.field.units[SIKHS].body.at.y
}

#[test]
fn only_a_unit_with_no_other_order_dashes_for_the_line() {
    // In the last turns, with the enemy beaten, and with no enemy at all.
    for (turn, muskets) in [(19, 20), (5, 3), (5, 0)] {
        assert!(ground_gained(&[], turn, muskets) > 0.0);
        for order in ["halt=always", "fall_back=always", "post={ x = 60, y = 40 }"] {
            assert!(
                ground_gained(&[order], turn, muskets) <= 0.0,
                "{order} in turn {turn} against {muskets}"
            );
        }
    }
    assert!(ground_gained(&[], 5, 20) <= 0.0);
}

#[test]
fn an_advance_keeps_its_distance_to_the_last_and_goes_on_once_the_enemy_is_gone() {
    let advance = ["advance=always", "keep=20"];
    assert_eq!(ground_gained(&advance, 19, 20), 0.0);
    assert_eq!(ground_gained(&advance, 5, 3), 0.0);
    assert!(ground_gained(&advance, 5, 0) > 0.0);
}

#[test]
fn platoons_ordered_to_halt_never_pass_the_line() {
    struct Crossings(u32);
    impl Observer for Crossings {
        fn see(&mut self, event: Event, field: &Field) {
            if let Event::Over(ending) = event {
                self.0 += u32::from(
                    ending.winner() == Side::First
                        || field.passed.has(GURKHAS)
                        || field.passed.has(SIKHS),
                );
            }
        }
    }
    let guru = ordered("platoons", &["halt=always"]);
    let mut crossings = Crossings(0);
    (0..200).for_each(|game| watch(&guru, Dice::new(4, game), &mut crossings));
    assert_eq!(crossings.0, 0);
}

#[test]
fn a_unit_sets_up_in_front_of_a_sangar_if_it_is_told_to() {
    let settings = [
        "terrain.west_sangar.y=6",
        "tibetan.orders.rifles.start={ x = 9, y = 14 }",
    ];
    let karo = setup_with("karo-pass", ["historical"; 2], &settings);
    let rifles = karo
        .units()
        .find(|unit| unit.profile.role == Role::Rifles)
        .unwrap();
    assert_eq!(rifles.start.at, point(9.0, 14.0));
}
