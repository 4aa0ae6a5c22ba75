//! Where a unit may stand: wholly on the table, on no other unit and, unless it charges,
//! off the walls and an inch from the enemy.

use super::{Board, Units};
use crate::geometry::{Body, TOUCHING, point};
use crate::lanes::apart;
use fearless_simd::Simd;

/// Only a charge brings a unit nearer than this to an enemy.
pub(crate) const STAND_OFF: f32 = 1.0;
/// Nobody picks up a unit to move it less than this.
pub(crate) const NUDGE: f32 = 0.5;
/// A unit may shift this far to make room for a turn or a change of formation.
pub(crate) const ROOM_TO_TURN: f32 = 3.0;

/// A way to shift a unit without turning it.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    right: f32,
    ahead: f32,
}

impl Slide {
    pub(super) const RIGHT: Self = Self {
        right: 1.0,
        ahead: 0.0,
    };
    pub(super) const LEFT: Self = Self {
        right: -1.0,
        ahead: 0.0,
    };
    pub(super) const BACK: Self = Self {
        right: 0.0,
        ahead: -1.0,
    };
    const AHEAD: Self = Self {
        right: 0.0,
        ahead: 1.0,
    };
}

impl<S: Simd> Board<'_, S> {
    #[inline(always)]
    pub(crate) fn enemies(&self, id: usize) -> Units {
        self.field.of(self.profile(id).side.enemy()) - self.field.waiting
    }

    /// Those that nobody may pass through: running men get out of the way.
    #[inline(always)]
    pub(crate) fn obstacles(&self, id: usize) -> Units {
        self.field.present - self.field.waiting - self.field.running() - Units::one(id)
    }

    /// The units that `body` would be on, and those of `shunned` that it would be too near.
    #[inline(always)]
    pub(crate) fn crowding(&self, id: usize, body: &Body, shunned: Units) -> Units {
        let others = self.field.present - self.field.waiting - Units::one(id);
        self.survey.crowding(body, others, STAND_OFF, shunned)
    }

    #[inline(always)]
    pub(crate) fn has_room(&self, id: usize, body: &Body) -> bool {
        apart!(
            self,
            self.rulebook.ground.holds(body)
                && self.rulebook.ground.wall_under(body).is_none()
                && !self.crowding(id, body, self.enemies(id)).any()
        )
    }

    /// Whether a unit that is not running stands where `body` is.
    #[inline(always)]
    pub(crate) fn is_taken(&self, id: usize, body: &Body) -> bool {
        apart!(
            self,
            (self.crowding(id, body, Units::default()) & self.obstacles(id)).any()
        )
    }

    /// `body`, moved off the top of any wall and wholly on to the table.
    #[inline(always)]
    pub(crate) fn settled(&self, mut body: Body) -> Body {
        let ground = &self.rulebook.ground;
        body = ground.brought_on(body);
        if let Some(wall) = ground.wall_under(&body) {
            let way = point(0.0, if body.at.y < wall.at.y { -1.0 } else { 1.0 });
            body.at = body.at + way * body.way_past(&wall, way, 0.0);
        }
        body
    }

    /// The first place with room as `body` slides that `way`, if that is on the table.
    #[inline(always)]
    pub(super) fn slid(
        &self,
        id: usize,
        mut body: Body,
        way: Slide,
        charging: bool,
    ) -> Option<Body> {
        apart!(self, {
            let ground = &self.rulebook.ground;
            let shunned = self.enemies(id).only_if(!charging);
            let way = body.facing.right() * way.right + body.facing * way.ahead;
            while ground.holds(&body) {
                let (other, room) = match self.crowding(id, &body, shunned).next() {
                    Some(other) => (
                        self.field.units[other].body,
                        STAND_OFF * f32::from(shunned.has(other)),
                    ),
                    None => match ground.wall_under(&body).filter(|_| !charging) {
                        Some(wall) => (wall, 0.0),
                        None => return Some(body),
                    },
                };
                body.at = body.at + way * body.way_past(&other, way, room).max(TOUCHING);
            }
            None
        })
    }

    /// `wanted` if there is room there, or else the nearest `allowed` place to a side of it, behind or ahead.
    pub(crate) fn room_near(
        &self,
        id: usize,
        wanted: Body,
        allowed: impl Fn(&Body) -> bool,
    ) -> Option<Body> {
        if self.has_room(id, &wanted) {
            return Some(wanted);
        }
        let ways = [Slide::RIGHT, Slide::LEFT, Slide::BACK, Slide::AHEAD];
        let places = ways
            .into_iter()
            .filter_map(|way| self.slid(id, wanted, way, false));
        Body::nearest_of(places.filter(allowed), wanted.at)
    }

    /// The same for a unit that must go somewhere: if it is hemmed in it squares up, and the whole table is searched.
    pub(crate) fn any_room_near(
        &self,
        id: usize,
        wanted: Body,
        allowed: impl Fn(&Body) -> bool,
    ) -> Option<Body> {
        self.room_near(id, wanted, allowed).or_else(|| {
            let wanted = wanted.squared_up();
            let size = self.rulebook.ground.size;
            let steps = |most: f32| (0..=most as u16).map(f32::from);
            let places =
                steps(size.x).flat_map(|x| steps(size.y).map(move |y| wanted.half + point(x, y)));
            let bodies = places.map(|at| Body { at, ..wanted });
            Body::nearest_of(bodies.filter(|body| self.has_room(id, body)), wanted.at)
        })
    }
}
