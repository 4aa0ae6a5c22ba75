//! The umpire judges each turn again, in a battle where just one side has a goal.

use super::Umpire;
use crate::play::{Ending, Field, Units, WonBy};
use crate::rules::Side;
use crate::rules::brief::{Goal, Region};
use crate::tests::tape::{self, middle};

const LEAST_FIGURES: u32 = 5;

impl Umpire<'_> {
    pub(super) fn inspect_verdict(&mut self, field: &Field) {
        let goal = |side: Side| Some((side, self.setup.briefs[side].goal.as_ref()?));
        let (attackers, goal) = Side::BOTH.into_iter().find_map(goal).unwrap();
        let defenders = attackers.enemy();
        let figures = |id: usize| field.units[id].figures.total();
        let is_infantry =
            |id: usize| !self.profiles[id].is_gun() && !self.profiles[id].is_garrison();
        let unbroken = |side| field.of(side) - field.routed - field.withdrawing;
        let steady = |side| unbroken(side) - field.shaken;
        let counting =
            |side| steady(side).that(|id| is_infantry(id) && figures(id) >= LEAST_FIGURES);
        let is_beaten = |side| !unbroken(side).any_of(is_infantry);
        let inside = |region: &Region, units: Units| {
            units.that(|id| {
                let at = field.units[id].body.at;
                match region.strip {
                    Some(strip) => strip.edge.depth(at, self.ground.size) < strip.depth,
                    None => tape::encloses(&region.shape.corners, middle(&field.units[id].body)),
                }
            })
        };

        let mut passed = self.passed;
        let mut wins_on_time = false;
        let is_met = match goal {
            Goal::Take(region) => {
                inside(region, counting(attackers)).any()
                    && !inside(region, counting(defenders)).any()
            }
            Goal::Exit { share, .. } => {
                let away: u32 = (field.marched_off & field.sides[attackers])
                    .map(figures)
                    .sum();
                100.0 * away as f32 >= share * field.tolls[attackers].began_with as f32
            }
            Goal::Clear { zone, line } => {
                let beyond = match line {
                    Some(line) => steady(attackers)
                        .that(|id| field.units[id].body.at.dot(line.back) < line.inches),
                    None => inside(zone, steady(attackers)),
                };
                beyond.for_each(|id| passed[id] = true);
                let crossed = counting(attackers).any_of(|id| passed[id]);
                let holds = |id: usize| 2 * figures(id) >= field.units[id].began_with.into();
                wins_on_time = crossed && !inside(zone, counting(defenders)).any_of(holds);
                crossed && !counting(defenders).any()
            }
        };
        let verdict = if is_met {
            Some(Ending::new(attackers, WonBy::Goal))
        } else if is_beaten(attackers) {
            Some(Ending::new(defenders, WonBy::Rout))
        } else if is_beaten(defenders) && !matches!(goal, Goal::Clear { .. }) {
            Some(Ending::new(attackers, WonBy::Rout))
        } else if field.turn < self.setup.rules.turns {
            None
        } else {
            let winners = if wins_on_time { attackers } else { defenders };
            Some(Ending::new(winners, WonBy::Time))
        };
        self.passed = passed;
        self.forbid(field.ending != verdict, "the wrong verdict", 0);
    }
}
