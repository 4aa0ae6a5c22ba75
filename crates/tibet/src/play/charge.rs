//! Charges: the rush in the move phase, and the two tests that come before the fight.

use super::room::{NUDGE, STAND_OFF};
use super::view::View;
use super::{Battle, Event, Gait, Observer, Pace, Purpose, Units};
use crate::geometry::{Body, TOUCHING, point};
use crate::lanes::apart;
use crate::rules::charts::Test;
use fearless_simd::Simd;

impl<O: Observer, S: Simd> Battle<'_, O, S> {
    /// Returns false, having done nothing, if the enemy is himself charging or there is no way to him.
    #[inline(always)]
    pub(crate) fn charge(&mut self, view: &View) -> bool {
        apart!(self, {
            let barred = self.field.charging | self.field.waiting;
            let Some(target) = view.foe.filter(|&foe| !barred.has(foe)) else {
                return false;
            };
            let (id, now) = (view.id, self.field.units[view.id].body);
            let (from, contact) = (now.at, self.field.units[target].body.nearest(now.at));
            let fellows = self.field.chargers(target);
            let others = self.obstacles(id) - Units::one(target) - fellows;
            if self.survey.across(from, contact, others).any() {
                return false;
            }
            // It is measured to its place against the enemy or, if others are there first, to the enemy.
            let facing = (contact - from).heading(now.facing).0;
            let goal = |open: bool| {
                let half = self.footprint(id, open);
                let direct = Body {
                    at: contact - facing * half.y,
                    facing,
                    half,
                };
                let goal = if fellows.any() {
                    direct
                } else {
                    self.in_contact(id, target, direct)?
                };
                ((goal.at - from).dot(facing) > NUDGE).then_some((open, goal))
            };
            let (open, _) = self.posture(view, true, true);
            let Some((open, goal)) = goal(open).or_else(|| goal(false)) else {
                return false;
            };
            if self.hesitates(id) {
                return true;
            }
            let ((heading, distance), flank) =
                ((goal.at - from).heading(facing), self.outflanks(id, target));
            let dice =
                self.profile(id).move_dice[usize::from(open)] + self.setup.rules.moving.charge;
            let rolled = self.roll_pace(Purpose::Move, id, dice);
            let pace = self.over_ground(id, rolled, heading, distance);
            let home = match pace.inches >= distance {
                true if fellows.any() => self.among_fellows(id, target, goal, &pace),
                far_enough => far_enough.then_some(goal),
            };
            let short = || {
                self.find_way(
                    view,
                    &rolled,
                    heading,
                    pace.inches.min(distance - STAND_OFF).max(0.0),
                    open,
                )
            };
            let Some((pace, body)) = home.map(|body| (pace, body)).or_else(short) else {
                return false;
            };
            let reached = home.is_some();
            self.field.open.set(id, open);
            self.field.prone.set(id, false);
            self.field.rushed.set(id, true);
            self.set_off(view, dice);
            if reached {
                self.field.units[id].target = target as u8;
                self.field.units[id].charged_from = from;
                self.field.charging.set(id, true);
                self.field.flanking.set(id, flank);
                self.field.charged.set(target, true);
            }
            self.tell(Event::Charged {
                target,
                reached,
                flank,
            });
            self.arrive(id, Gait::Charge, &pace, body);
            true
        })
    }

    /// `direct` if there is room there; or else the nearest place against `target`, to one side or squared up to him.
    fn in_contact(&self, id: usize, target: usize, direct: Body) -> Option<Body> {
        if self.setup.ground.holds(&direct)
            && !apart!(self, self.crowding(id, &direct, Units::default())).any()
        {
            return Some(direct);
        }
        let (aim, contact) = (
            &self.field.units[target].body,
            direct.spot(0.0, direct.half.y),
        );
        let sides =
            [aim.facing, aim.facing.right()].map(|side| side * side.dot(direct.facing).signum());
        let facings = sides
            .into_iter()
            .filter(|side| side.dot(direct.facing) > 0.1)
            .chain([direct.facing]);
        let places = facings.flat_map(|facing| {
            let body = self.setup.ground.brought_on(Body {
                at: contact - facing * direct.half.y,
                facing,
                ..direct
            });
            [1.0, -1.0]
                .into_iter()
                .filter_map(move |right| self.slid(id, body, (right, 0.0), true))
        });
        Body::nearest_of(
            places.filter(|body| touches(body, aim)),
            self.field.units[id].body.at,
        )
    }

    /// Beside those who have charged `target` already if its dice allow, and otherwise close behind them.
    fn among_fellows(&self, id: usize, target: usize, direct: Body, pace: &Pace) -> Option<Body> {
        let (from, ground) = (self.field.units[id].body.at, &self.setup.ground);
        let in_reach = |body: &Body| {
            (body.at - from).dot(direct.facing) > NUDGE
                && (body.at - from).length() <= pace.inches + TOUCHING
                && (pace.wall || ground.wall_between(from, body.at).is_none())
        };
        self.in_contact(id, target, direct)
            .filter(in_reach)
            .or_else(|| {
                let behind = self
                    .slid(id, ground.brought_on(direct), (0.0, -1.0), true)
                    .filter(in_reach)?;
                self.field
                    .chargers(target)
                    .any_of(|fellow| touches(&behind, &self.field.units[fellow].body))
                    .then_some(behind)
            })
    }

    pub(crate) fn close_combat(&mut self) {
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
            let penalty = if flank {
                self.setup.rules.charging.flank_penalty
            } else {
                0
            };
            let held = self.field.units[defender].body;
            if self.passes(defender, Test::Stand, penalty)
                && !self.melee(attackers, defender, flank)
            {
                (attackers & self.field.present).for_each(|id| self.break_off(id));
                continue;
            }
            let foremost =
                (attackers & self.field.present).least(|id| self.survey.gap(id, defender));
            if self.field.present.has(defender) {
                self.break_off(defender);
            }
            if let Some(id) = foremost {
                self.take_ground(id, &held);
            }
        }
        // Chargers who are left against some other enemy, or astride a wall, draw off.
        for id in (self.field.charging & self.field.present) - self.field.running() {
            let now = self.field.units[id].body;
            self.displace(id, self.any_room_near(id, now, |_| true), false);
        }
    }

    fn displace(&mut self, id: usize, to: Option<Body>, took_ground: bool) {
        if let Some(body) = to.filter(|body| *body != self.field.units[id].body) {
            self.place(id, body);
            self.tell(Event::Displaced {
                unit: id,
                took_ground,
            });
        }
    }

    /// A charge that is not pressed home falls back, and is pinned.
    fn recoil(&mut self, id: usize) {
        let now = self.field.units[id].body;
        let wanted = self.settled(Body {
            at: now.spot(0.0, -self.setup.rules.charging.fall_back),
            ..now
        });
        let no_nearer = |body: &Body| (body.at - wanted.at).dot(now.facing) < TOUCHING;
        self.displace(id, self.any_room_near(id, wanted, no_nearer), false);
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
        let mut body = Body {
            at: now.spot(0.0, now.half.y + held.half.y),
            ..now
        };
        if self.setup.ground.wall_between(now.at, held.at).is_some() {
            body.facing = point(0.0, (held.at.y - now.at.y).signum());
            body.at.y = held.at.y;
        }
        let body = self.settled(body);
        self.displace(id, self.has_room(id, &body).then_some(body), true);
    }
}

/// Whether a charger is against `other` with more than a corner.
fn touches(charger: &Body, other: &Body) -> bool {
    Body {
        half: point(charger.half.x * 0.9, charger.half.y),
        ..*charger
    }
    .clearance(other)
        < 2.0 * TOUCHING
}
