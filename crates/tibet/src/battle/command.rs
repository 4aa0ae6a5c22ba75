//! What a unit does on its move card: its plan's orders, carried out with common sense.

use super::view::View;
use super::{Battle, Event, Gait, Observer};
use crate::geometry::{Body, Point, point};
use crate::lanes::{Lanes, apart};
use crate::setup::Side;
use crate::setup::forces::Role;
use crate::setup::plan::When;

/// A unit turns to meet an enemy this near, even if it cannot shoot so far.
const THREAT: f32 = 14.0;
/// A waypoint or a post this near has been reached.
const NEAR_ENOUGH: f32 = 5.0;
const LAST_TURNS: u32 = 3;
/// Nobody picks up a unit to move it less than this.
const NUDGE: f32 = 0.5;
/// Foot and horse that have a shot do not give up their place to gain so little.
const SHUFFLE: f32 = 3.0;
/// How far a masked unit looks to either side for a line of fire.
const SIDESTEPS: [f32; 6] = [4.0, -4.0, 8.0, -8.0, 14.0, -14.0];

impl<O: Observer, L: Lanes> Battle<'_, O, L> {
    #[inline(always)]
    pub(super) fn command(&mut self, id: usize) {
        apart!(L, {
            if self.field.running().has(id) {
                return self.run(id);
            }
            if self.field.charged.has(id) {
                return;
            }
            let view = self.view(id);
            let free = !self.field.pinned.has(id);
            if free && view.range <= view.profile.charge_reach && self.ordered(&view, When::Charge) {
                if self.charge(&view) {
                    return;
                }
                view.intend(false, false);
            }
            let order = if free { self.destination(&view) } else { None };
            let marched = match order {
                Some((gait, goal)) => self.march(&view, gait, goal),
                None => false,
            };
            if !marched {
                self.stand(&view);
            }
            if let Some((Gait::March, goal)) = order {
                let body = self.field.units[id].body;
                let nearing = (self.field.past_via - self.field.arrived).has(id)
                    && (goal - body.at).length() < 3.0 * NEAR_ENOUGH;
                // With others on its post, this is as near as it will get.
                if nearing && self.is_crowded(id, &Body { at: goal, ..body }) {
                    self.field.arrived.set(id, true);
                }
            }
        })
    }

    #[inline(always)]
    fn destination(&mut self, view: &View) -> Option<(Gait, Point)> {
        loop {
            let (id, ground) = (view.id, &self.setup.ground);
            let (profile, body) = (view.profile, self.field.units[id].body);
            let orders = &profile.orders;
            if profile.side == Side::British && !self.field.crossed && self.makes_for_the_line(id) {
                return Some((Gait::Advance, point(body.at.x, (ground.line - NEAR_ENOUGH).max(0.0))));
            }
            if let Some(foe) = view.foe {
                let towards = |field: &super::Field| {
                    (field.units[foe].body.nearest(body.at) - body.at).heading(body.facing).0
                };
                if self.ordered(view, When::FallBack) {
                    let back = (orders.keep - view.range).max(NEAR_ENOUGH);
                    return Some((Gait::FallBack, body.at - towards(&self.field) * back));
                }
                if self.ordered(view, When::Halt) && body.at.y <= ground.size.y {
                    return None;
                }
                if self.ordered(view, When::Advance) {
                    return match view.range - orders.keep {
                        inches
                            if inches > SHUFFLE
                                || (inches > NUDGE && (profile.is_gun() || !self.has_shot(id))) =>
                        {
                            Some((Gait::Advance, body.at + towards(&self.field) * inches))
                        }
                        _ => self.sidestep(id, foe).map(|goal| (Gait::Sidestep, goal)),
                    };
                }
            }
            if let Some(via) = orders.via.filter(|_| !self.field.past_via.has(id)) {
                let (onward, still) = ((orders.post - via).heading(body.facing).0, via - body.at);
                if still.length() > NEAR_ENOUGH
                    && (still.dot(onward) > 0.0 || still.dot(via - profile.start.at) > 0.0)
                {
                    return Some((Gait::March, via + onward * (NEAR_ENOUGH / 2.0)));
                }
                self.field.past_via.set(id, true);
            }
            let way = orders.post - body.at;
            if way.dot(way) <= NEAR_ENOUGH * NEAR_ENOUGH && !self.field.arrived.has(id) {
                self.field.arrived.set(id, true);
                self.look_again(view);
                continue;
            }
            return (way.dot(way) > NUDGE * NUDGE).then_some((Gait::March, orders.post));
        }
    }

    /// The British cannot win without passing it, so they go once the way is clear or time is nearly up.
    #[inline(always)]
    fn makes_for_the_line(&self, id: usize) -> bool {
        let field = &self.field;
        (field.turn + LAST_TURNS > self.setup.rules.turns && !self.setup.units[id].is_gun())
            || !field.survey.north_of::<L>(self.setup.rules.zone, field.steady(Side::Tibetan)).any()
    }

    /// Where a unit that is in range but masked could get a shot at `foe`.
    fn sidestep(&self, id: usize, foe: usize) -> Option<Point> {
        if self.field.gap(id, foe) > self.setup.units[id].range || self.has_shot(id) {
            return None;
        }
        let body = self.field.units[id].body;
        let places = SIDESTEPS.into_iter().map(|right| body.spot(right, 0.0));
        places
            .filter(|&at| self.setup.ground.holds(at))
            .find(|&at| self.clear_wings(id, &Body { at, ..body }, foe) > 0)
    }

    /// The unit stays where it is, but may turn, change formation or lie down.
    #[inline(always)]
    fn stand(&mut self, view: &View) {
        let (id, now) = (view.id, self.field.units[view.id].body);
        let (was_open, was_prone) = (self.field.open.has(id), self.field.prone.has(id));
        let (mut open, prone) = self.posture(view, false, false);
        let mut body = self.formed(view, now.at, open);
        if open && !was_open && self.is_crowded(id, &body) {
            (open, body) = (false, self.formed(view, now.at, false));
        }
        self.field.open.set(id, open);
        self.field.prone.set(id, prone);
        if body != now {
            self.place(id, body);
        }
        if (open, prone, body.facing) != (was_open, was_prone, now.facing) {
            self.tell(Event::Formed { unit: id });
        }
    }

    /// Whether the unit should be in open order, and whether prone.
    #[inline(always)]
    pub(super) fn posture(&self, view: &View, moving: bool, charging: bool) -> (bool, bool) {
        let profile = view.profile;
        view.intend(moving, charging);
        let lies = !charging && profile.role != Role::Horse && self.ordered(view, When::LieDown);
        (!profile.is_gun() && self.ordered(view, When::OpenOrder), lies || self.field.pinned.has(view.id))
    }

    /// The unit as it would stand at `at`: it keeps its front unless an enemy is working round it.
    #[inline(always)]
    pub(super) fn formed(&self, view: &View, at: Point, open: bool) -> Body {
        let (unit, rules) = (&self.field.units[view.id], &self.setup.rules);
        let mut body =
            Body { at, facing: unit.body.facing, half: rules.footprint(unit.figures.total(), open) };
        let heeded = view.range <= view.profile.range.max(THREAT) || at != unit.body.at;
        let Some(foe) = view.foe.filter(|_| heeded).map(|foe| self.field.units[foe].body.at) else {
            return body;
        };
        if !body.faces(foe, rules.arc) {
            body.facing = (foe - at).heading(body.facing).0;
        }
        // At a wall it stands square, for the cover, whenever it can still shoot from there.
        if body.facing.x != 0.0 && self.setup.ground.is_at_wall(at) {
            let square = Body { facing: point(0.0, 1f32.copysign(foe.y - at.y)), ..body };
            body = if square.faces(foe, rules.arc) { square } else { body };
        }
        body
    }
}
