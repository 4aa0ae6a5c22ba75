//! Where a unit may stand: wholly on the table, on no other unit and, unless it charges,
//! off the walls and an inch from the enemy.

use super::{Board, Units};
use crate::geometry::{Body, Point, TOUCHING, point};
use crate::lanes::apart;
use fearless_simd::Simd;

/// Only a charge brings a unit nearer than this to an enemy.
pub(crate) const STAND_OFF: f32 = 1.0;
/// Nobody picks up a unit to move it less than this.
pub(crate) const NUDGE: f32 = 0.5;
/// A unit may shift this far to make room for a turn or a change of formation.
pub(crate) const ROOM_TO_TURN: f32 = 3.0;

/// A unit is moved off no more walls than this, one after another.
const WALLS_IN_A_CORNER: usize = 2;
/// A search of the whole table begins within this many inches.
const NEARBY: f32 = 10.0;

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
            self.ground.can_bear(body) && !self.crowding(id, body, self.enemies(id)).any()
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

    /// Whether something that the unit cannot cross lies on the straight line between two places.
    #[inline(always)]
    pub(crate) fn is_barred(&self, id: usize, from: Point, to: Point) -> bool {
        self.ground.ways[self.profile(id).side].bars(self.simd(), from, to)
    }

    /// `body`, moved wholly on to the table, off the top of any wall, and back from any brink.
    #[inline(always)]
    pub(crate) fn settled(&self, mut body: Body) -> Body {
        let ground = self.ground;
        body = ground.brought_on(body);
        for _ in 0..WALLS_IN_A_CORNER {
            let Some(wall) = ground.wall_under(&body) else {
                break;
            };
            let way = wall.faced_from(body.at).reversed();
            body.at = body.at + way * body.way_past(&wall.body(), way, 0.0);
        }
        body.at = ground.back_from_the_brink(body.at);
        body
    }

    /// `body`, turned square to the wall that it would be on, or else to its home edge.
    pub(super) fn squared_up(&self, id: usize, body: Body) -> Body {
        let wall = self.ground.wall_under(&body);
        body.squared_to(wall.map_or(self.field.units[id].home.inward(), |wall| wall.normal))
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
            let ground = self.ground;
            let shunned = self.enemies(id).only_if(!charging);
            let way = body.facing.right() * way.right + body.facing * way.ahead;
            while ground.holds(&body) {
                let (other, room) = match self.crowding(id, &body, shunned).next() {
                    Some(other) => (
                        self.field.units[other].body,
                        STAND_OFF * f32::from(shunned.has(other)),
                    ),
                    None => match ground.wall_under(&body).filter(|_| !charging) {
                        Some(wall) => (wall.body(), 0.0),
                        None => return ground.has_footing(body.at).then_some(body),
                    },
                };
                body.at = body.at + way * body.way_past(&other, way, room).max(TOUCHING);
            }
            None
        })
    }

    /// `wanted` if there is room there, or else the nearest `allowed` place to a side of it, behind or ahead.
    /// Nothing that the unit cannot cross lies between it and the place that it comes `from`.
    pub(crate) fn room_near(
        &self,
        id: usize,
        wanted: Body,
        from: Option<Point>,
        allowed: impl Fn(&Body) -> bool,
    ) -> Option<Body> {
        let can_reach = |body: &Body| from.is_none_or(|from| !self.is_barred(id, from, body.at));
        if self.has_room(id, &wanted) && can_reach(&wanted) {
            return Some(wanted);
        }
        let ways = [Slide::RIGHT, Slide::LEFT, Slide::BACK, Slide::AHEAD];
        let places = ways
            .into_iter()
            .filter_map(|way| self.slid(id, wanted, way, false));
        Body::nearest_of(places.filter(allowed).filter(can_reach), wanted.at)
    }

    /// The same for a unit that must go somewhere: if it is hemmed in it squares up, and the whole table is searched.
    pub(crate) fn any_room_near(
        &self,
        id: usize,
        wanted: Body,
        from: Option<Point>,
        allowed: impl Fn(&Body) -> bool,
    ) -> Option<Body> {
        let search = |inches| self.room_within(id, self.squared_up(id, wanted), from, inches);
        self.room_near(id, wanted, from, allowed)
            .or_else(|| search(NEARBY))
            .or_else(|| search(self.ground.size.length()))
    }

    /// The nearest free place within so many `inches`, on a grid of inches.
    fn room_within(
        &self,
        id: usize,
        wanted: Body,
        from: Option<Point>,
        inches: f32,
    ) -> Option<Body> {
        let corner = wanted.extent();
        let steps = |middle: f32, most: f32| {
            let last = (middle + inches).min(most) as u16;
            ((middle - inches) as u16..=last).map(f32::from)
        };
        let middle = wanted.at - corner;
        let size = self.ground.size;
        let mut nearest = None;
        let mut least = inches;
        for x in steps(middle.x, size.x) {
            for y in steps(middle.y, size.y) {
                let at = corner + point(x, y);
                let distance = (at - wanted.at).length();
                let body = Body { at, ..wanted };
                if distance < least
                    && self.has_room(id, &body)
                    && from.is_none_or(|from| !self.is_barred(id, from, at))
                {
                    least = distance;
                    nearest = Some(body);
                }
            }
        }
        nearest
    }
}
