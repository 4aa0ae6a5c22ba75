//! Attackers get on with it: few battles end with one stuck or wandering.

use super::any_battle::{Guise, written};
use super::tape::{inches, middle};
use super::{OWN_BATTLES, setup_of, setup_with, watch};
use crate::plan::Setup;
use crate::play::{Event, Field, MOST_UNITS, Observer, Units};
use crate::rules::Side;
use engine::dice::Dice;

/// A unit is stuck or wandering once it has done nothing of use for so many turns.
const IDLE_TURNS: u32 = 3;
const BATTLES: u64 = 400;

struct Onlooker<'o> {
    setup: &'o Setup,
    /// Those that have fired or been in a charge this turn.
    busy: Units,
    /// Each unit's shortest way to the goal so far, and the turns since it did anything of use.
    nearest: [f64; MOST_UNITS],
    idle: [u32; MOST_UNITS],
}

impl Onlooker<'_> {
    /// The inches to the goal or, for a unit that is there, to the nearest enemy. `None` while there is no way.
    fn to_go(&self, id: usize, field: &Field) -> Option<f64> {
        let ground = self.setup.ground.after(field.changes);
        let brief = &self.setup.briefs[Side::First];
        let body = &field.units[id].body;
        let way =
            brief.way_to_goal(fearless_simd::Fallback::new(), body.at, Side::First, ground)?;
        let enemies = field.steady(Side::Second);
        let ranges = enemies.map(|enemy| inches(middle(body), middle(&field.units[enemy].body)));
        // Anywhere at the goal counts as nearer than anywhere short of it.
        Some(match way.inches > 0.0 {
            true => way.inches.into(),
            false => ranges.fold(100.0, f64::min) - 100.0,
        })
    }

    fn close_turn(&mut self, field: &Field) {
        let fit = field.steady(Side::First) & field.foot_and_horse;
        let excused =
            std::mem::take(&mut self.busy) | field.pinned | field.charging | field.charged;
        for id in field.sides[Side::First] {
            let to_go = self.to_go(id, field).filter(|_| fit.has(id));
            let is_idle = to_go.is_some_and(|inches| inches > self.nearest[id] - 1.0);
            if is_idle && !excused.has(id) {
                self.idle[id] += 1;
            } else {
                self.idle[id] = 0;
                self.nearest[id] = to_go.unwrap_or(f64::INFINITY);
            }
        }
    }
}

impl Observer for Onlooker<'_> {
    fn see(&mut self, event: Event, field: &Field) {
        match event {
            Event::Volley(volley) => self.busy.set(volley.unit, true),
            Event::TurnOver => self.close_turn(field),
            _ => {}
        }
    }
}

/// The numbers of the battles that end with an attacker stuck or wandering.
fn stuck(setup: &Setup, battles: u64) -> Vec<u64> {
    let ends_stuck = |&game: &u64| {
        let mut onlooker = Onlooker {
            setup,
            busy: Units::default(),
            nearest: [f64::INFINITY; MOST_UNITS],
            idle: [0; MOST_UNITS],
        };
        watch(setup, Dice::new(1, game), &mut onlooker);
        onlooker.idle.iter().any(|&turns| turns >= IDLE_TURNS)
    };
    (0..battles).filter(ends_stuck).collect()
}

#[test]
fn under_one_battle_in_twenty_ends_with_an_attacker_stuck_or_wandering() {
    let of_example = |name| stuck(&setup_with(name, ["attack", "defend"], &[]), BATTLES);
    let found = OWN_BATTLES.map(of_example);
    println!("{:?}", found.each_ref().map(Vec::len));
    assert!(
        found.iter().all(|it| 20 * it.len() < BATTLES as usize),
        "{found:?}"
    );
}

#[test]
fn attackers_seldom_stick_on_random_ground() {
    let of_table = |nth| {
        stuck(
            &setup_of(&written(nth, Guise::default()), ["attack", "defend"]),
            25,
        )
    };
    let found: Vec<_> = (0..40).map(of_table).collect();
    println!("{}", found.concat().len());
    assert!(found.concat().len() < 50, "{found:?}");
}

#[test]
fn attackers_who_are_told_to_stand_still_are_seen_to_be_stuck() {
    let halted = ["tibetan.orders.all.halt=always"];
    let setup = setup_with("chamdo", ["attack", "defend"], &halted);
    assert_eq!(stuck(&setup, 10).len(), 10);
}
