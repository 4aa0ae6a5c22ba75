//! What a unit does on its move card: its plan's orders, carried out with common sense.

use super::movement::WORTH_A_DETOUR;
use super::room::{NUDGE, ROOM_TO_TURN};
use super::view::View;
use super::{Battle, Event, Gait, Observer, Units};
use crate::geometry::{Body, Point, greater, point};
use crate::lanes::apart;
use crate::plan::orders::When;
use crate::rules::Role;
use crate::rules::Side;
use fearless_simd::Simd;

/// A unit turns to meet an enemy this near, even if it cannot shoot so far.
const THREAT: f32 = 14.0;
/// A waypoint or a post this near has been reached.
const NEAR_ENOUGH: f32 = 5.0;
const LAST_TURNS: u32 = 3;
/// Foot and horse that have a shot do not give up their place to gain so little.
const SHUFFLE: f32 = 3.0;
/// How far a masked unit looks to either side for a line of fire.
const SIDESTEPS: [f32; 6] = [4.0, -4.0, 8.0, -8.0, 14.0, -14.0];

impl<O: Observer, S: Simd> Battle<'_, O, S> {
    #[inline(always)]
    pub(crate) fn command(&mut self, id: usize) {
        apart!(self, {
            if self.field.running().has(id) {
                return self.run(id);
            }
            if self.field.charged.has(id) {
                return;
            }
            let view = self.view(id);
            let free = !self.field.pinned.has(id);
            if free && view.range <= view.profile.charge_reach && self.ordered(&view, When::Charge)
            {
                if self.charge(&view) {
                    return;
                }
                self.intend(false, false);
            }
            let order = if free { self.destination(&view) } else { None };
            let marched = match order {
                Some((gait, goal)) => self.march(&view, gait, goal),
                None => false,
            };
            if self.field.waiting.has(id) {
                self.march_on(&view);
            } else if !marched {
                self.stand(&view);
            }
            if let Some((Gait::March, goal)) = order {
                let body = self.field.units[id].body;
                let nearing = (self.field.past_via - self.field.arrived).has(id)
                    && (goal - body.at).length() < 3.0 * NEAR_ENOUGH;
                // With others on its post, this is as near as it will get.
                if nearing && self.is_taken(id, &Body { at: goal, ..body }) {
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
            let orders = &self.planned(id).orders;
            let to_the_line = (
                Gait::Advance,
                point(body.at.x, (ground.line - NEAR_ENOUGH).max(0.0)),
            );
            let towards = |foe: usize| {
                (self.field.units[foe].body.nearest(body.at) - body.at)
                    .heading(body.facing)
                    .0
            };
            if self.ordered(view, When::FallBack) {
                let back = (orders.keep - view.range).max(NEAR_ENOUGH);
                return view
                    .foe
                    .map(|foe| (Gait::FallBack, body.at - towards(foe) * back));
            }
            if self.ordered(view, When::Halt) && !self.field.waiting.has(id) {
                return None;
            }
            if self.ordered(view, When::Advance) {
                if view.foe.is_none() && self.could_take_the_line(id) {
                    return Some(to_the_line);
                }
                if let Some(foe) = view.foe {
                    let inches = view.range - orders.keep;
                    let no_shot = inches < WORTH_A_DETOUR && !self.has_shot(id);
                    if no_shot && let Some(goal) = self.sidestep(id, foe) {
                        return Some((Gait::Sidestep, goal));
                    }
                    let least = if no_shot || profile.is_gun() {
                        NUDGE
                    } else {
                        SHUFFLE
                    };
                    return (inches > least)
                        .then(|| (Gait::Advance, body.at + towards(foe) * inches));
                }
            }
            if let Some(via) = orders.via.filter(|_| !self.field.past_via.has(id)) {
                let (onward, still) = ((orders.post - via).heading(body.facing).0, via - body.at);
                if still.length() > NEAR_ENOUGH
                    && (still.dot(onward) > 0.0 || still.dot(via - self.planned(id).start.at) > 0.0)
                {
                    return Some((Gait::March, via + onward * (NEAR_ENOUGH / 2.0)));
                }
                self.field.past_via.set(id, true);
            }
            // Only a unit that has been sent nowhere uses its own judgment.
            if orders.ordered_post.is_none()
                && self.could_take_the_line(id)
                && self.is_time_to_cross()
            {
                return Some(to_the_line);
            }
            let way = orders.post - body.at;
            if way.dot(way) <= NEAR_ENOUGH * NEAR_ENOUGH && !self.field.arrived.has(id) {
                self.field.arrived.set(id, true);
                self.look_again(view);
                continue;
            }
            // Having wheeled off the wall to meet an enemy behind it, it does not turn its flank to him again.
            let outflanked = || {
                let (wall, foe) = (
                    ground.wall_at(orders.post),
                    view.foe.map(|foe| self.field.units[foe].body.at),
                );
                body.facing.x != 0.0
                    && way.length() <= body.half.x + NUDGE
                    && wall.zip(foe).is_some_and(|(wall, foe)| {
                        !wall.parts(orders.post, foe) && !wall.parts(orders.post, body.at)
                    })
            };
            return (way.dot(way) > NUDGE * NUDGE && !outflanked())
                .then_some((Gait::March, orders.post));
        }
    }

    /// Whether the British have still to pass the line, and would have done so if this unit did.
    #[inline(always)]
    fn could_take_the_line(&self, id: usize) -> bool {
        self.profile(id).side == Side::British
            && !self.field.crossed
            && self.counting(Side::British).has(id)
    }

    /// Time is nearly up, or the Tibetans have only guns, garrisons and remnants left in the fight.
    #[inline(always)]
    fn is_time_to_cross(&self) -> bool {
        self.field.turn + LAST_TURNS > self.setup.rules.turns || !self.counting(Side::Tibetan).any()
    }

    /// Where a unit that is in range but masked could get a shot at `foe`.
    fn sidestep(&self, id: usize, foe: usize) -> Option<Point> {
        if self.survey.gap(id, foe) > self.profile(id).range {
            return None;
        }
        let body = self.field.units[id].body;
        let mut places = SIDESTEPS.into_iter().map(|right| Body {
            at: body.spot(right, 0.0),
            ..body
        });
        places
            .find(|place| self.has_room(id, place) && self.clear_wings(id, place, foe, 1) > 0)
            .map(|place| place.at)
    }

    /// The unit stays where it is, but may turn, change formation or lie down.
    #[inline(always)]
    fn stand(&mut self, view: &View) {
        let (id, now) = (view.id, self.field.units[view.id].body);
        let (was_open, was_prone) = (self.field.open.has(id), self.field.prone.has(id));
        let (open, prone) = self.posture(view, false, false);
        let wanted = Body {
            half: self.footprint(id, open),
            ..now
        };
        let facing = self.facing(view, &wanted, false);
        let (open, body) = match facing == now.facing && (was_open || !open) {
            true => (open, wanted),
            false => self.wheeled(id, facing, open),
        };
        self.field.open.set(id, open);
        self.field.prone.set(id, prone);
        if body != now {
            self.place(id, body);
        }
        if (open, prone, body.facing) != (was_open, was_prone, now.facing) {
            self.tell(Event::Formed { unit: id });
        }
    }

    /// As much of a turn to `facing`, and of opening out, as there is room for. There is always room to face about.
    #[inline(never)]
    fn wheeled(&self, id: usize, facing: Point, open: bool) -> (bool, Body) {
        let now = self.field.units[id].body;
        let about = now.facing * now.facing.dot(facing).signum();
        // To clear a wall or the table's edge, it may wheel on its end.
        let leeway = if self.field.pinned.has(id) {
            0.0
        } else {
            greater(now.half.x, ROOM_TO_TURN)
        };
        let within = open && self.field.open.has(id);
        let lines = |body: &Body| self.setup.ground.wall_lined_by(body).is_some();
        let turns = [facing, (about + facing).heading(about).0, about];
        for &facing in &turns[if facing == about { 2 } else { 0 }..] {
            for &open in &[open, within][..1 + usize::from(open != within)] {
                let body = Body {
                    facing,
                    half: self.footprint(id, open),
                    ..now
                };
                if (facing, open) == (about, within) {
                    break;
                }
                let body = self.settled(body);
                let leaves_wall = facing == now.facing && lines(&now) && !lines(&body);
                if (body.at - now.at).length() <= leeway && !leaves_wall && self.has_room(id, &body)
                {
                    return (open, body);
                }
            }
        }
        (
            within,
            Body {
                facing: about,
                half: self.footprint(id, within),
                ..now
            },
        )
    }

    /// Whether a unit that is not running stands there.
    #[inline(always)]
    fn is_taken(&self, id: usize, body: &Body) -> bool {
        apart!(
            self,
            (self.crowding(id, body, Units::default()) & self.obstacles(id)).any()
        )
    }

    /// Whether the unit should be in open order, and whether prone.
    #[inline(always)]
    pub(crate) fn posture(&self, view: &View, moving: bool, charging: bool) -> (bool, bool) {
        let profile = view.profile;
        self.intend(moving, charging);
        let lies = !charging && profile.role != Role::Horse && self.ordered(view, When::LieDown);
        (
            !profile.is_gun() && self.ordered(view, When::OpenOrder),
            lies || self.field.pinned.has(view.id),
        )
    }

    /// The way that the unit would face as `body`: it keeps its front unless an enemy is working round it.
    #[inline(always)]
    pub(crate) fn facing(&self, view: &View, body: &Body, moving: bool) -> Point {
        let Some(foe) = view.foe.map(|foe| self.field.units[foe].body.at) else {
            return body.facing;
        };
        let arc = self.setup.rules.arc;
        if body.facing.x == 0.0 && body.faces(foe, arc) {
            return body.facing;
        }
        // With the enemy across a wall it goes on lining it, and takes it up at its post or if it can shoot from there.
        if let Some(wall) = self
            .setup
            .ground
            .wall_at(body.at)
            .filter(|wall| wall.parts(body.at, foe))
        {
            let square = Body {
                facing: wall.faced_from(body.at),
                ..*body
            };
            if (!moving && body.facing == square.facing)
                || square.faces(foe, arc)
                || (self.planned(view.id).orders.post - body.at).length() <= NEAR_ENOUGH
            {
                return square.facing;
            }
        }
        let heeded = moving || view.range <= greater(view.profile.range, THREAT);
        if heeded && !body.faces(foe, arc) {
            (foe - body.at).heading(body.facing).0
        } else {
            body.facing
        }
    }
}
