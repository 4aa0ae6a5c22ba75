//! Shapes on the table, in inches: x runs east from the west edge, y south from the north edge.
//! Only `+ - * /` and square roots are used, which every machine rounds alike.

use crate::lanes::Lanes;
use std::ops::{Add, Mul, Sub};

/// Oblongs that overlap by no more than this only touch.
pub(crate) const TOUCHING: f32 = 0.01;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point<L = f32> {
    pub x: L,
    pub y: L,
}

#[inline(always)]
pub(crate) const fn point<L>(x: L, y: L) -> Point<L> {
    Point { x, y }
}

impl<L: Lanes> Add for Point<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl<L: Lanes> Sub for Point<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl<L: Lanes> Mul<L> for Point<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: L) -> Self {
        point(self.x * scale, self.y * scale)
    }
}

#[expect(private_bounds, reason = "so are the methods")]
impl<L: Lanes> Point<L> {
    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> L {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub(crate) fn length(self) -> L {
        self.dot(self).sqrt()
    }

    /// A quarter turn to the right.
    #[inline(always)]
    pub(crate) fn right(self) -> Self {
        point(-self.y, self.x)
    }
}

impl Point {
    /// Turned to the right by the angle whose cosine and sine are `by`.
    pub(crate) fn turned(self, by: Self) -> Self {
        self * by.x + self.right() * by.y
    }

    /// The other way. Subtracting from nothing leaves no negative zero.
    #[inline(always)]
    pub(crate) fn reversed(self) -> Self {
        Self::default() - self
    }

    /// Without negative zeros, whose sign would tell in a measure.
    pub(crate) fn tidied(self) -> Self {
        self + Self::default()
    }

    pub(crate) fn nearest_of(self, places: impl Iterator<Item = Self>) -> Option<Self> {
        let distance = |place: &Self| (*place - self).length();
        places.min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }

    /// Its direction, or `otherwise` if it has none, and its length.
    pub(crate) fn heading(self, otherwise: Self) -> (Self, f32) {
        let length = self.length();
        // Dividing, so that due north is exactly north.
        (
            if length > 1e-3 {
                point(self.x / length, self.y / length)
            } else {
                otherwise
            },
            length,
        )
    }

    /// The cosine and sine. `libm` gives the same on every machine, as the system's library may not.
    pub(crate) fn angle(degrees: f64) -> Self {
        let (sine, cosine) = libm::sincos(degrees.to_radians());
        point(cosine as f32, sine as f32)
    }
}

/// `value` kept between two bounds; `most` wins if they cross. Quicker than `clamp`, and never panics.
pub(crate) fn between(value: f32, least: f32, most: f32) -> f32 {
    lesser(greater(value, least), most)
}

pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    a.lesser(b)
}

pub(crate) fn greater(a: f32, b: f32) -> f32 {
    a.greater(b)
}

/// The oblong that a unit or a piece of terrain covers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Body<L = f32> {
    pub(crate) at: Point<L>,
    pub(crate) facing: Point<L>,
    /// Half its frontage and half its depth.
    pub(crate) half: Point<L>,
}

impl Body {
    pub(crate) fn upright(at: Point, half: Point) -> Self {
        Self {
            at,
            facing: point(0.0, -1.0),
            half,
        }
    }

    /// Facing along `axis` or against it, whichever is the lesser turn.
    pub(crate) fn squared_to(self, axis: Point) -> Self {
        let toward = self.facing.dot(axis);
        // A turn that is the same either way must not depend on which way the axis was given.
        let is_against = toward < 0.0 || (toward == 0.0 && axis.x + axis.y < 0.0);
        let facing = if is_against { axis.reversed() } else { axis };
        Self { facing, ..self }
    }

    /// In order round it.
    pub(crate) fn corners(&self) -> [Point; 4] {
        let Point { x, y } = self.half;
        [(-x, y), (x, y), (x, -y), (-x, -y)].map(|(right, ahead)| self.spot(right, ahead))
    }

    /// The place so far to the right of its middle and so far ahead.
    pub(crate) fn spot(&self, right: f32, ahead: f32) -> Point {
        self.at + self.facing.right() * right + self.facing * ahead
    }

    pub(crate) fn nearest(&self, to: Point) -> Point {
        let own = self.own(to - self.at);
        self.spot(
            between(own.x, -self.half.x, self.half.x),
            between(own.y, -self.half.y, self.half.y),
        )
    }

    /// Whether `target` is ahead, or within `arc` (a cosine and sine) of that from either end.
    pub(crate) fn faces(&self, target: Point, arc: Point) -> bool {
        let own = self.own(target - self.at);
        own.y * arc.y >= greater(own.x.abs() - self.half.x, 0.0) * arc.x
    }

    /// Whether `target` is within `arc` of both its ends.
    pub(crate) fn all_face(&self, target: Point, arc: Point) -> bool {
        let own = self.own(target - self.at);
        own.y * arc.y >= (own.x.abs() + self.half.x) * arc.x
    }

    /// The stretch of its front, in inches right of its middle, that has some of `target` within `arc`.
    #[inline(always)]
    pub(crate) fn bearing_on(&self, target: &Self, arc: Point) -> Stretch {
        let offset = target.at - self.at;
        let across = self.facing.right() * arc.x;
        let ahead = self.facing * arc.y;
        let furthest = |way: Point| offset.dot(way) + target.reach(way);
        Stretch::of(self)
            .wherever(furthest(self.facing), 0.0)
            .wherever(furthest(ahead + across), -arc.x)
            .wherever(furthest(ahead - across), arc.x)
    }

    /// Whether one of the sides of `target` has all of that stretch of its `front`, and all of their `arc`, beyond it.
    pub(crate) fn faces_away_from(&self, target: &Self, front: Stretch, arc: Point) -> bool {
        let edges = [arc, point(arc.x, -arc.y)].map(|turn| self.facing.turned(turn));
        let ends = [front.left, front.right].map(|right| self.spot(right, 0.0) - target.at);
        let is_beyond = |outward: Point, side: f32| {
            edges.iter().all(|edge| edge.dot(outward) >= 0.0)
                && ends.iter().all(|end| end.dot(outward) > side)
        };
        [1.0, -1.0].into_iter().any(|sign| {
            is_beyond(target.facing * sign, target.half.y)
                || is_beyond(target.facing.right() * sign, target.half.x)
        })
    }

    /// How far it reaches from its middle along `way`.
    fn reach(&self, way: Point) -> f32 {
        let own = self.own(way);
        own.x.abs() * self.half.x + own.y.abs() * self.half.y
    }

    /// How far it reaches east and west of its middle, and north and south.
    pub(crate) fn extent(&self) -> Point {
        let sine = self.facing.x.abs();
        let cosine = self.facing.y.abs();
        point(
            cosine * self.half.x + sine * self.half.y,
            sine * self.half.x + cosine * self.half.y,
        )
    }

    /// How far it must go along `way` to be `room` clear of `other`.
    #[inline(always)]
    pub(crate) fn way_past(&self, other: &Self, way: Point, room: f32) -> f32 {
        let turn = self.own(other.facing);
        let mut least = f32::INFINITY;
        for (one, another) in [(self, other), (other, self)] {
            let span = one.span(another, turn);
            let begun = one.own(self.at - other.at);
            let speed = one.own(way);
            least = lesser(
                (span.x + room - begun.x * speed.x.signum()) / speed.x.abs(),
                least,
            );
            least = lesser(
                (span.y + room - begun.y * speed.y.signum()) / speed.y.abs(),
                least,
            );
        }
        least
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.clearance(other) < -TOUCHING
    }

    pub(crate) fn nearest_of(bodies: impl Iterator<Item = Self>, to: Point) -> Option<Self> {
        let mut nearest = None;
        let mut least = f32::INFINITY;
        for body in bodies {
            let distance = (body.at - to).length();
            if distance < least {
                least = distance;
                nearest = Some(body);
            }
        }
        nearest
    }
}

/// Part of a unit's front, in inches to the right of its middle.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub(crate) left: f32,
    pub(crate) right: f32,
}

impl Stretch {
    pub(crate) fn of(body: &Body) -> Self {
        Self {
            left: -body.half.x,
            right: body.half.x,
        }
    }

    /// The part where a measure is not negative, given its value at the middle and its gain for each inch.
    #[inline(always)]
    pub(crate) fn wherever(self, middle: f32, gain: f32) -> Self {
        if gain > 0.0 {
            Self {
                left: greater(self.left, -middle / gain),
                ..self
            }
        } else if gain < 0.0 {
            Self {
                right: lesser(self.right, -middle / gain),
                ..self
            }
        } else {
            Self {
                right: if middle < 0.0 { self.left } else { self.right },
                ..self
            }
        }
    }

    pub(crate) fn inches(self) -> f32 {
        greater(self.right - self.left, 0.0)
    }
}

impl<L: Lanes> Body<L> {
    /// A displacement as so far to its right and so far ahead.
    #[inline(always)]
    fn own(&self, offset: Point<L>) -> Point<L> {
        point(offset.dot(self.facing.right()), offset.dot(self.facing))
    }

    #[inline(always)]
    fn distance(&self, to: Point<L>) -> L {
        let own = self.own(to - self.at);
        let none = to.x.all(0.0);
        point(
            (own.x.abs() - self.half.x).greater(none),
            (own.y.abs() - self.half.y).greater(none),
        )
        .length()
    }

    /// From the middle of either's front rank to the nearest part of the other, whichever is less.
    #[inline(always)]
    pub(crate) fn gap(&self, other: &Self) -> L {
        let ours = other.distance(self.at) - self.half.y;
        let theirs = self.distance(other.at) - other.half.y;
        ours.lesser(theirs).greater(ours.all(0.0))
    }

    /// The widest strip between two oblongs that runs along one of their sides; negative if they overlap.
    #[inline(always)]
    pub(crate) fn clearance(&self, other: &Self) -> L {
        let turn = self.own(other.facing);
        self.beyond(other, turn).greater(other.beyond(self, turn))
    }

    #[inline(always)]
    fn beyond(&self, other: &Self, turn: Point<L>) -> L {
        let own = self.own(other.at - self.at);
        let span = self.span(other, turn);
        (own.x.abs() - span.x).greater(own.y.abs() - span.y)
    }

    /// How far to its side, and how far ahead, the middle of `other` must be to clear it, given the `turn` between them.
    #[inline(always)]
    fn span(&self, other: &Self, turn: Point<L>) -> Point<L> {
        let sine = turn.x.abs();
        let cosine = turn.y.abs();
        let Point { x, y } = other.half;
        self.half + point(x * cosine + y * sine, x * sine + y * cosine)
    }

    /// Whether the straight line between two places passes through it.
    #[inline(always)]
    pub(crate) fn cuts(&self, from: Point<L>, to: Point<L>) -> L::Truth {
        let run = self.own((to - from) * to.x.all(0.5));
        let middle = self.own(from - self.at) + run;
        middle.x.abs().below(self.half.x + run.x.abs())
            & middle.y.abs().below(self.half.y + run.y.abs())
            & middle
                .dot(run.right())
                .abs()
                .at_most(self.half.x * run.y.abs() + self.half.y * run.x.abs())
    }

    #[inline(always)]
    pub(crate) fn holds(&self, place: Point<L>) -> L::Truth {
        let own = self.own(place - self.at);
        own.x.abs().at_most(self.half.x) & own.y.abs().at_most(self.half.y)
    }
}
