//! Who has won, and what leaving the wounded costs.

use super::{GURKHAS, MAXIM, MUSKETS, SIKHS, arranged, arranged_before, setup, setup_with};
use crate::figures::Rank;
use crate::play::{Ending, Event, Field, Observer};
use crate::rules::Side;
use crate::rules::charts::Test;

/// Guru's line is 12 inches from the north edge, and its zone 24 deep.
#[test]
fn the_field_is_won_by_units_that_count() {
    let guru = setup("guru", &[]);
    let judged = |turn, (sikhs_y, sikhs): (f32, u8), (muskets_y, muskets): (f32, u8)| {
        let places = [
            (SIKHS, 60.0, sikhs_y),
            (MAXIM, 50.0, 5.0),
            (MUSKETS, 30.0, muskets_y),
        ];
        let mut battle = arranged(&guru, 0, &places);
        battle.board.field.units[SIKHS].figures[Rank::Man] -= 20 - sikhs;
        battle.board.field.units[MUSKETS].figures[Rank::Man] -= 20 - muskets;
        battle.board.field.turn = turn;
        battle.board.judge(|| Side::First)
    };
    // Slipping past an unbeaten army is no win, wherever it is; and four men hold nothing.
    assert_eq!(judged(5, (11.0, 20), (40.0, 5)), None);
    assert_eq!(judged(5, (11.0, 20), (5.0, 4)), Some(Ending::FirstByGoal));
    // Neither the Maxim nor four Sikhs can take the line.
    assert_eq!(judged(5, (13.0, 20), (5.0, 4)), None);
    assert_eq!(judged(5, (11.0, 4), (5.0, 4)), None);
    assert_eq!(judged(5, (11.0, 5), (5.0, 4)), Some(Ending::FirstByGoal));

    assert_eq!(judged(19, (11.0, 20), (23.0, 9)), None);
    assert_eq!(
        judged(20, (11.0, 20), (23.0, 10)),
        Some(Ending::SecondOnTime)
    );
    assert_eq!(judged(20, (11.0, 20), (23.0, 9)), Some(Ending::FirstOnTime));
    assert_eq!(
        judged(20, (11.0, 20), (25.0, 20)),
        Some(Ending::FirstOnTime)
    );
    assert_eq!(
        judged(20, (13.0, 20), (25.0, 4)),
        Some(Ending::SecondOnTime)
    );
}

#[test]
fn a_unit_that_has_passed_the_line_may_go_back_but_must_still_count() {
    let guru = setup("guru", &[]);
    let mut battle = arranged(
        &guru,
        0,
        &[
            (GURKHAS, 10.0, 40.0),
            (SIKHS, 60.0, 11.0),
            (MUSKETS, 30.0, 5.0),
        ],
    );
    assert_eq!(battle.board.judge(|| Side::First), None);
    battle.put(SIKHS, 60.0, 30.0);
    battle.board.field.shaken.set(MUSKETS, true);
    battle.board.field.shaken.set(SIKHS, true);
    assert_eq!(battle.board.judge(|| Side::First), None);
    battle.board.field.shaken.set(SIKHS, false);
    assert_eq!(
        battle.board.judge(|| Side::First),
        Some(Ending::FirstByGoal)
    );
}

#[test]
fn the_british_are_beaten_when_routed_and_not_when_shaken() {
    let guru = setup("guru", &[]);
    let mut battle = arranged(
        &guru,
        0,
        &[
            (SIKHS, 60.0, 30.0),
            (MAXIM, 60.0, 40.0),
            (MUSKETS, 30.0, 5.0),
        ],
    );
    battle.board.field.shaken.set(SIKHS, true);
    assert_eq!(battle.board.judge(|| Side::First), None);
    battle.board.field.routed.set(SIKHS, true);
    assert_eq!(
        battle.board.judge(|| Side::First),
        Some(Ending::SecondByRout)
    );
}

#[test]
fn the_garrison_of_a_sangar_does_not_hold_the_pass() {
    let karo = setup_with("karo-pass", ["historical"; 2], &[]);
    let garrison = karo
        .units()
        .position(|unit| unit.profile.is_garrison())
        .unwrap();
    let mut battle = arranged(&karo, 0, &[(SIKHS, 36.0, 5.0), (garrison, 9.0, 15.0)]);
    assert_eq!(battle.board.field.units[garrison].figures.total(), 5);
    assert_eq!(
        battle.board.judge(|| Side::First),
        Some(Ending::FirstByGoal)
    );
}

#[test]
fn wounded_left_by_choice_lower_every_later_test() {
    struct Needs(Vec<i32>);
    impl Observer for Needs {
        fn see(&mut self, event: Event, _: &Field) {
            if let Event::Tested { need, .. } = event {
                self.0.push(need);
            }
        }
    }
    let needs = |order: &str, men: u8, wounded: u8| {
        let guru = setup(
            "guru",
            &[&format!("british.orders.sikhs.leave_wounded={order}")],
        );
        let mut battle = arranged_before(
            Needs(Vec::new()),
            &guru,
            0,
            &[(SIKHS, 36.0, 44.0), (MUSKETS, 30.0, 5.0)],
        );
        battle.board.field.units[SIKHS].figures[Rank::Man] = men;
        battle.board.field.units[SIKHS].wounded = wounded;
        battle.ask_to_move(&guru, SIKHS);
        battle.board.field.begin_turn();
        for test in Test::COLUMNS {
            battle.passes(SIKHS, test, 0);
        }
        (
            battle.board.field.tolls[Side::First].abandoned,
            battle.observer.0,
        )
    };
    let printed = vec![9, 10, 5, 5, 5];
    let lowered = vec![8, 9, 4, 4, 4];
    assert_eq!(needs("always", 15, 3), (3, lowered));
    assert_eq!(needs("always", 18, 0), (0, printed.clone()));
    assert_eq!(needs("never", 15, 3), (0, printed.clone()));
    // Those whom nobody is left to carry are not left by choice.
    assert_eq!(needs("never", 6, 10), (4, printed.clone()));
    assert_eq!(needs("always", 0, 10), (10, printed));
}
