//! The outline of an area or a piece of terrain: an oblong that is square to the table, or any polygon.

use super::wall::Wall;
use crate::geometry::{Body, Point, TOUCHING, greater, lesser, point};

/// How far inside an area a unit aims to be.
const WELL_INSIDE: f32 = 3.0;
/// A polygon's middle is sought on a grid of so many steps to each side of its bounds' own.
const STEPS_TO_A_MIDDLE: i16 = 8;

#[derive(Clone)]
pub(crate) struct Shape {
    pub(crate) bounds: Body,
    pub(crate) corners: Vec<Point>,
    pub(crate) sides: Vec<Wall>,
    /// A place as deep inside as any.
    pub(crate) middle: Point,
    pub(super) is_oblong: bool,
}

impl Shape {
    pub(crate) fn oblong(bounds: Body) -> Self {
        let corners = bounds.corners().to_vec();
        Self {
            sides: Wall::round(&corners),
            middle: bounds.at,
            is_oblong: true,
            bounds,
            corners,
        }
    }

    /// The oblong with these opposite corners.
    pub(crate) fn between(one: Point, other: Point) -> Self {
        let half = (other - one) * 0.5;
        let half = point(half.x.abs(), half.y.abs());
        Self::oblong(Body::upright((one + other) * 0.5, half))
    }

    /// `None` if its sides cross, or enclose nothing.
    pub(super) fn polygon(corners: Vec<Point>) -> Option<Self> {
        let furthest = |pick: fn(f32, f32) -> f32| {
            let further = |one: Point, it: Point| point(pick(one.x, it.x), pick(one.y, it.y));
            corners.iter().copied().reduce(further)
        };
        let sides = Wall::round(&corners);
        // As an oblong it holds all of its outline, whichever way the table is turned.
        let is_square = |side: &Wall| side.normal.x * side.normal.y == 0.0;
        let mut shape = Self {
            is_oblong: sides.len() == 4 && sides.iter().all(is_square),
            sides,
            ..Self::between(furthest(lesser)?, furthest(greater)?)
        };
        shape.corners = corners;
        shape.middle = shape.deepest_place()?;
        (!shape.crosses_itself()).then_some(shape)
    }

    fn crosses_itself(&self) -> bool {
        let cross = |one: &Wall, other: &Wall| {
            let [from, to] = other.lengthened(-TOUCHING).ends();
            one.lengthened(-TOUCHING).crossing(from, to).is_some() && !one.is_in_line_with(other)
        };
        let sides = &self.sides;
        (0..sides.len()).any(|nth| sides[..nth].iter().any(|other| cross(&sides[nth], other)))
    }

    /// Of places that are about as deep, it is the one nearest the middle of the bounds.
    fn deepest_place(&self) -> Option<Point> {
        let Body { at, half, .. } = self.bounds;
        let steps = || (-STEPS_TO_A_MIDDLE..=STEPS_TO_A_MIDDLE).map(f32::from);
        let step = half * (1.0 / f32::from(STEPS_TO_A_MIDDLE));
        let grid = steps().flat_map(|x| steps().map(move |y| at + point(x * step.x, y * step.y)));
        let inside_sides = self
            .sides
            .iter()
            .flat_map(|side| [0.25, -0.25].map(|inches| side.middle() + side.normal * inches));
        let depth = |place: Point| (self.on_outline(place) - place).length();
        let merit = |place: &Point| depth(*place) - 0.05 * (*place - at).length();
        let inside = grid.chain(inside_sides);
        let inside = inside.filter(|&place| self.holds(place) && depth(place) > TOUCHING);
        inside.max_by(|one, other| merit(one).total_cmp(&merit(other)))
    }

    #[inline(always)]
    pub(crate) fn holds(&self, place: Point) -> bool {
        let offset = place - self.bounds.at;
        let half = self.bounds.half;
        let is_in_bounds = (offset.x.abs() <= half.x) & (offset.y.abs() <= half.y);
        is_in_bounds && (self.is_oblong || self.encloses(place))
    }

    /// A line from a place inside crosses the outline an odd number of times.
    #[inline(never)]
    fn encloses(&self, place: Point) -> bool {
        let mut is_inside = false;
        let mut last = self.corners[self.corners.len() - 1];
        for &corner in &self.corners {
            if (corner.y < place.y) != (last.y < place.y) {
                let share = (place.y - corner.y) / (last.y - corner.y);
                is_inside ^= place.x < corner.x + (last.x - corner.x) * share;
            }
            last = corner;
        }
        is_inside
    }

    /// Whether all of `body` is inside.
    pub(crate) fn holds_all_of(&self, body: &Body) -> bool {
        self.holds(body.at) && !self.sides.iter().any(|side| side.is_under(body))
    }

    /// How far along the line between two places it begins, from 0 to 1, if the line passes through it.
    #[inline(always)]
    pub(crate) fn entry(&self, from: Point, to: Point) -> Option<f32> {
        if !self.bounds.cuts(from, to) {
            return None;
        }
        if !self.is_oblong {
            return self.entry_by_a_side(from, to);
        }
        let Body { at, half, .. } = self.bounds;
        let run = to - from;
        let offset = at - from;
        let share = |offset: f32, half: f32, run: f32| match offset.abs() > half {
            true => (offset.abs() - half) / run.abs(),
            false => 0.0,
        };
        let across = share(offset.x, half.x, run.x);
        Some(greater(across, share(offset.y, half.y, run.y)))
    }

    #[inline(never)]
    fn entry_by_a_side(&self, from: Point, to: Point) -> Option<f32> {
        if self.holds(from) {
            return Some(0.0);
        }
        let crossings = self.sides.iter().filter_map(|side| side.crossing(from, to));
        crossings.reduce(lesser)
    }

    fn on_outline(&self, to: Point) -> Point {
        let mut nearest = self.bounds.at;
        let mut least = f32::INFINITY;
        for side in &self.sides {
            let place = side.nearest(to);
            let squared = (place - to).dot(place - to);
            nearest = std::hint::select_unpredictable(squared < least, place, nearest);
            least = lesser(squared, least);
        }
        nearest
    }

    /// The inches from `place` to it, which is none from inside.
    pub(crate) fn distance(&self, place: Point) -> f32 {
        match self.holds(place) {
            true => 0.0,
            false => (self.on_outline(place) - place).length(),
        }
    }

    /// `from` if that is inside, and otherwise a place a few steps inside the nearest side.
    pub(crate) fn way_in(&self, from: Point) -> Point {
        if self.holds(from) {
            return from;
        }
        let edge = self.on_outline(from);
        let (onward, _) = (edge - from).heading(point(0.0, 0.0));
        let (inward, inches) = (self.middle - edge).heading(onward);
        let places = [
            edge + onward * lesser(WELL_INSIDE, inches),
            edge + inward * lesser(WELL_INSIDE, inches),
        ];
        let is_clear_of_the_outline =
            |&place: &Point| self.holds(place) && (self.on_outline(place) - place).length() >= 1.0;
        let inside = places.into_iter().find(is_clear_of_the_outline);
        inside.unwrap_or(self.middle)
    }

    /// The least inches between the two; none if they overlap.
    pub(crate) fn gap(&self, other: &Self) -> f32 {
        let is_crossed = |side: &Wall| {
            let [from, to] = side.ends();
            other.entry(from, to).is_some()
        };
        if self.sides.iter().any(is_crossed) {
            return 0.0;
        }
        let ours = self.corners.iter().map(|&corner| other.distance(corner));
        let theirs = other.corners.iter().map(|&corner| self.distance(corner));
        ours.chain(theirs).fold(f32::INFINITY, lesser)
    }
}
