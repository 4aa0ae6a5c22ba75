//! The umpire's eye for what cannot be crossed, for breaches, for darkness and for sleepers.

use super::{Umpire, legs};
use crate::play::{Event, Field, Gait};
use crate::rules::Side;
use crate::rules::ground::{Height, Kind};
use crate::tests::tape::{self, Spot, apart, inches, middle};

/// A way may graze a bank by so many inches.
const GRAZE: f64 = 0.02;

impl Umpire<'_> {
    fn is_out_of_its_depth(&self, (x, y): Spot) -> bool {
        let is_in = |kinds: [Kind; 2], place| {
            let mut areas = self.ground.areas.iter();
            areas.any(|it| kinds.contains(&it.kind) && tape::encloses(&it.shape.corners, place))
        };
        let round = [
            (x - GRAZE, y),
            (x + GRAZE, y),
            (x, y - GRAZE),
            (x, y + GRAZE),
        ];
        round.into_iter().all(|place| {
            is_in([Kind::Water, Kind::Cliff], place) && !is_in([Kind::Road, Kind::Ford], place)
        })
    }

    fn inspect_leg(&mut self, id: usize, leg @ [from, to]: [Spot; 2]) {
        let barring = [Height::High, Height::Gate(self.profiles[id].side.enemy())];
        let mut walls = self.ground.walls.iter();
        let is_over = walls.any(|it| barring.contains(&it.height) && tape::goes_over(it, leg));
        self.forbid(is_over, "over a high wall", id);
        let steps = (4.0 * inches(from, to)).ceil().max(1.0);
        let mut places = (0..=steps as u32).map(|step| {
            let share = f64::from(step) / steps;
            (
                from.0 + (to.0 - from.0) * share,
                from.1 + (to.1 - from.1) * share,
            )
        });
        // Whoever is on a bridge when it goes may scramble out.
        let wades =
            !self.is_out_of_its_depth(from) && places.any(|it| self.is_out_of_its_depth(it));
        self.forbid(wades, "through water or a cliff", id);
    }

    fn inspect_set_up(&mut self, field: &Field) {
        for side in Side::BOTH {
            let Some(zone) = &self.setup.briefs[side].zone else {
                continue;
            };
            for id in field.of(side) {
                let corners = tape::corners(&field.units[id].body);
                let is_inside = corners
                    .iter()
                    .all(|&it| tape::encloses(&zone.shape.corners, it));
                let is_in_works = !self.profiles[id].is_foot_or_horse();
                self.forbid(!is_inside && !is_in_works, "set up outside its area", id);
            }
        }
    }

    pub(super) fn inspect_ground(&mut self, event: &Event, field: &Field) {
        let sight = f64::from(self.setup.under(field.memory.modifiers.into()).rules.sight);
        // A range is measured from a unit's front, but a corner may be as much nearer as this allows.
        let is_unseen = |field: &Field, one: usize, other: usize| {
            let [one, other] = [one, other].map(|id| &field.units[id].body);
            apart(one, other) > sight + f64::from(one.half.y.max(other.half.y))
        };
        match *event {
            Event::Begun => self.inspect_set_up(field),
            Event::Moved {
                unit, gait, turns, ..
            } => {
                for leg in legs(self.places[unit], turns, middle(&field.units[unit].body)) {
                    self.inspect_leg(unit, leg);
                }
                self.forbid(
                    gait != Gait::Run && field.asleep.has(unit),
                    "moved in its sleep",
                    unit,
                );
                if let Gait::Charge(charge) = gait {
                    let is_blind = is_unseen(&self.before, unit, charge.target.into());
                    self.forbid(is_blind, "charged what it could not see", unit);
                }
            }
            Event::Displaced { unit, .. } | Event::Formed { unit } => {
                self.inspect_leg(unit, [self.places[unit], middle(&field.units[unit].body)]);
            }
            Event::Volley(volley) => {
                let is_blind = is_unseen(field, volley.unit, volley.target);
                self.forbid(is_blind, "fired at what it could not see", volley.unit);
                self.forbid(
                    field.asleep.has(volley.unit),
                    "fired in its sleep",
                    volley.unit,
                );
            }
            Event::Battered(shot) => {
                let terrain = &self.ground.terrain;
                let strength = terrain.pieces[terrain.changes[shot.change].piece].strength;
                let hits = self.battered.entry(shot.change).or_default();
                *hits += shot.hits;
                let left = u32::from(strength.unwrap()).saturating_sub(*hits);
                self.forbid(
                    left != shot.strength_left.into(),
                    "miscounted a wall's hits",
                    shot.unit,
                );
                self.forbid(
                    f64::from(shot.range) > sight,
                    "fired at what it could not see",
                    shot.unit,
                );
            }
            Event::TurnOver => {
                for id in field.present - field.waiting {
                    let is_in = self.is_out_of_its_depth(middle(&field.units[id].body));
                    self.forbid(is_in, "standing in water or a cliff", id);
                }
            }
            _ => {}
        }
        self.ground = self.setup.ground.after(field.changes);
        self.places = field.units.map(|unit| middle(&unit.body));
    }
}
