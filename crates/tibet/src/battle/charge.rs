//! Charges: the rush in the move phase, and the two tests that come before the fight.

use super::view::View;
use super::{Battle, Event, Gait, Observer, Purpose, Units};
use crate::geometry::{Body, point};
use crate::lanes::{Lanes, apart};
use crate::setup::charts::Test;

impl<O: Observer, L: Lanes> Battle<'_, O, L> {
    /// Returns false, having done nothing, if the enemy is himself charging or a unit is in the way.
    #[inline(always)]
    pub(super) fn charge(&mut self, view: &View) -> bool {
        apart!(L, {
            let open_to_it = |&foe: &usize| {
                !self.field.charging.has(foe) && self.field.units[foe].body.at.y <= self.setup.ground.size.y
            };
            let Some(target) = view.foe.filter(open_to_it) else { return false };
            let id = view.id;
            let (unit, aim) = (self.field.units[id], self.field.units[target].body);
            let (open, _) = self.posture(view, true, true);
            let half = self.setup.rules.footprint(unit.figures.total(), open);
            let (from, contact) = (unit.body.at, aim.nearest(unit.body.at));
            let (heading, to_contact) = (contact - from).heading(unit.body.facing);
            let others = self.obstacles(id) - Units::one(target) - self.field.chargers(target);
            if self.field.survey.across::<L>(from, contact, others).any() {
                return false;
            }
            if self.hesitates(id) {
                return true;
            }
            let (distance, flank) = ((to_contact - half.y).max(0.0), self.outflanks(id, target));
            let dice = self.setup.units[id].move_dice[usize::from(open)] + self.setup.rules.moving.charge;
            let rolled = self.roll_pace(Purpose::Move, id, dice);
            let pace = self.over_ground(id, rolled, heading, distance);
            let reached = pace.inches >= distance;
            let (pace, body) = match reached {
                true => (pace, Body { at: from + heading * distance, facing: heading, half }),
                false => {
                    self.find_way(view, &rolled, heading, pace.inches, open).unwrap_or((pace, unit.body))
                }
            };
            self.field.open.set(id, open);
            self.field.prone.set(id, false);
            self.field.rushed.set(id, true);
            self.set_off(view, dice);
            if reached {
                self.field.units[id].target = target as u8;
                self.field.charging.set(id, true);
                self.field.flanking.set(id, flank);
                self.field.charged.set(target, true);
            }
            self.tell(Event::Charged { target, reached, flank });
            self.arrive(id, Gait::Charge, &pace, body);
            true
        })
    }

    pub(super) fn close_combat(&mut self) {
        for defender in self.field.charged & self.field.present {
            let mut attackers = self.field.chargers(defender);
            for id in attackers {
                if !self.passes(id, Test::Charge, 0) {
                    attackers.set(id, false);
                    self.recoil(id);
                }
            }
            if !attackers.any() {
                continue;
            }
            let flank = (attackers & self.field.flanking).any();
            let penalty = if flank { self.setup.rules.charging.flank_penalty } else { 0 };
            let held = self.field.units[defender].body;
            if self.passes(defender, Test::Stand, penalty) && !self.melee(attackers, defender, flank) {
                (attackers & self.field.present).for_each(|id| self.break_off(id));
                continue;
            }
            if self.field.present.has(defender) {
                self.break_off(defender);
            }
            if let Some(id) = (attackers & self.field.present).next() {
                self.take_ground(id, &held);
            }
        }
    }

    /// A charge that is not pressed home falls back, and is pinned.
    fn recoil(&mut self, id: usize) {
        let now = self.field.units[id].body;
        let place = |fronts: f32| {
            let at = now.spot(fronts * (2.0 * now.half.x + 0.25), -self.setup.rules.charging.fall_back);
            let mut body = Body { at, ..now };
            self.settle(&mut body, now.at);
            body
        };
        // Straight back if there is room, and otherwise beside whoever is there.
        let free = [0.0, 0.5, -0.5, 1.0, -1.0].into_iter().map(place).find(|body| !self.is_crowded(id, body));
        self.place(id, free.unwrap_or_else(|| place(0.0)));
        self.field.pinned.set(id, true);
        self.field.prone.set(id, true);
        self.field.upset.set(id, true);
    }

    fn break_off(&mut self, id: usize) {
        self.field.shaken.set(id, true);
        self.field.upset.set(id, true);
        self.run(id);
    }

    /// The winner of a charge steps into the loser's place, if there is room.
    fn take_ground(&mut self, id: usize, held: &Body) {
        let now = self.field.units[id].body;
        let mut body = Body { at: now.spot(0.0, now.half.y + held.half.y), ..now };
        if self.setup.ground.wall_between(now.at, held.at).is_some() {
            body.facing = point(0.0, (held.at.y - now.at.y).signum());
            body.at.y = held.at.y;
        }
        self.settle(&mut body, now.at);
        if !self.is_crowded(id, &body) {
            self.place(id, body);
        }
    }
}
