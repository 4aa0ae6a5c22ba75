//! Shapes on the table, in inches: x runs east from the west edge, y south from the north edge.
//! Only `+ - * /` and square roots are used, which every machine rounds alike.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, scale: f32) -> Self {
        point(self.x * scale, self.y * scale)
    }
}

impl Point {
    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// A quarter turn to the right.
    pub(crate) fn right(self) -> Self {
        point(-self.y, self.x)
    }

    /// Turned to the right by the angle whose cosine and sine are `by`.
    pub(crate) fn turned(self, by: Self) -> Self {
        self * by.x + self.right() * by.y
    }

    /// Its direction, or `otherwise` if it has none, and its length.
    pub(crate) fn heading(self, otherwise: Self) -> (Self, f32) {
        let length = self.length();
        (if length > 1e-3 { self * (1.0 / length) } else { otherwise }, length)
    }

    /// The cosine and sine of up to 90 degrees, by their series: a library's may differ by machine.
    pub(crate) fn angle(degrees: f64) -> Self {
        let radians = degrees * std::f64::consts::PI / 180.0;
        let (mut cosine, mut sine, mut term) = (0.0, 0.0, 1.0);
        for n in (0..24).step_by(2).map(f64::from) {
            cosine += term;
            sine += term * radians / (n + 1.0);
            term *= -radians * radians / ((n + 1.0) * (n + 2.0));
        }
        point(cosine as f32, sine as f32)
    }
}

/// `value` kept between two bounds; `most` wins if they cross. Quicker than `clamp`, and never panics.
pub(crate) fn between(value: f32, least: f32, most: f32) -> f32 {
    lesser(greater(value, least), most)
}

/// One instruction, where `f32::min` spends three on values that cannot arise here.
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The oblong that a unit or a piece of terrain covers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Body {
    pub(crate) at: Point,
    pub(crate) facing: Point,
    /// Half its frontage and half its depth.
    pub(crate) half: Point,
}

impl Body {
    /// Oblongs that overlap by no more than this only touch.
    const TOUCHING: f32 = 0.01;

    pub(crate) fn upright(at: Point, half: Point) -> Self {
        Self { at, facing: point(0.0, -1.0), half }
    }

    /// A displacement as so far to its right and so far ahead.
    fn own(&self, offset: Point) -> Point {
        point(offset.dot(self.facing.right()), offset.dot(self.facing))
    }

    /// The place so far to the right of its middle and so far ahead.
    pub(crate) fn spot(&self, right: f32, ahead: f32) -> Point {
        self.at + self.facing.right() * right + self.facing * ahead
    }

    pub(crate) fn nearest(&self, to: Point) -> Point {
        let own = self.own(to - self.at);
        self.spot(between(own.x, -self.half.x, self.half.x), between(own.y, -self.half.y, self.half.y))
    }

    fn distance(&self, to: Point) -> f32 {
        let own = self.own(to - self.at);
        point(greater(own.x.abs() - self.half.x, 0.0), greater(own.y.abs() - self.half.y, 0.0)).length()
    }

    /// From the middle of either's front rank to the nearest part of the other, whichever is less.
    pub(crate) fn gap(&self, other: &Self) -> f32 {
        greater(lesser(other.distance(self.at) - self.half.y, self.distance(other.at) - other.half.y), 0.0)
    }

    /// Whether `target` is ahead, or within `arc` (a cosine and sine) of that from either end.
    pub(crate) fn faces(&self, target: Point, arc: Point) -> bool {
        let own = self.own(target - self.at);
        own.y * arc.y >= greater(own.x.abs() - self.half.x, 0.0) * arc.x
    }

    /// How far it reaches east and west of its middle.
    pub(crate) fn breadth(&self) -> f32 {
        self.facing.y.abs() * self.half.x + self.facing.x.abs() * self.half.y
    }

    /// Two oblongs are apart just when one of their four sides has all of the other beyond it.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let turn = self.own(other.facing);
        let (sine, cosine) = (turn.x.abs(), turn.y.abs());
        let meets = |a: &Self, b: &Self| {
            let own = a.own(b.at - a.at);
            (own.x.abs() + Self::TOUCHING < a.half.x + b.half.x * cosine + b.half.y * sine)
                & (own.y.abs() + Self::TOUCHING < a.half.y + b.half.x * sine + b.half.y * cosine)
        };
        meets(self, other) & meets(other, self)
    }

    /// Whether the straight line between two places passes through it.
    pub(crate) fn cuts(&self, from: Point, to: Point) -> bool {
        let run = self.own((to - from) * 0.5);
        let middle = self.own(from - self.at) + run;
        (middle.x.abs() < self.half.x + run.x.abs())
            & (middle.y.abs() < self.half.y + run.y.abs())
            & (middle.dot(run.right()).abs() <= self.half.x * run.y.abs() + self.half.y * run.x.abs())
    }

    pub(crate) fn holds(&self, place: Point) -> bool {
        let own = self.own(place - self.at);
        (own.x.abs() <= self.half.x) & (own.y.abs() <= self.half.y)
    }
}
