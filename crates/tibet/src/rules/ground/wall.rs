//! One straight stretch of wall, at any angle. The side of an area and the bank of a river are measured as one too.

use crate::geometry::{Body, Point, Stretch, TOUCHING, between, point};
use crate::rules::Side;

/// Two stretches that are nowhere further than this from one line lie along it.
const IN_LINE: f32 = 0.5;

#[derive(Clone, Copy)]
pub(crate) struct Wall {
    /// The way that it runs, and a quarter turn to the right of that.
    along: Point,
    pub(crate) normal: Point,
    /// Its ends as inches `along`, and its line as inches towards `normal`, from the table's corner.
    pub(super) start: f32,
    pub(super) end: f32,
    pub(super) line: f32,
    pub(crate) height: Height,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Height {
    Low,
    /// A high wall or a gate that has been broken down, which is as a low wall.
    Breach,
    High,
    /// As a high wall to all but this side, who pass freely.
    Gate(Side),
}

impl Wall {
    /// A low one.
    pub(crate) fn new(from: Point, to: Point) -> Self {
        let (along, _) = (to - from).heading(point(1.0, 0.0));
        let normal = along.right().tidied();
        Self {
            along,
            normal,
            start: from.dot(along),
            end: to.dot(along),
            line: from.dot(normal),
            height: Height::Low,
        }
    }

    /// One from each of the `corners` to the next.
    pub(super) fn through(corners: &[Point]) -> Vec<Self> {
        let stretches = corners.windows(2).map(|ends| Self::new(ends[0], ends[1]));
        stretches.filter(|it| it.length() > TOUCHING).collect()
    }

    /// The same, and back to the first.
    pub(super) fn round(corners: &[Point]) -> Vec<Self> {
        Self::through(&[corners, &corners[..1]].concat())
    }

    pub(crate) fn length(&self) -> f32 {
        self.end - self.start
    }

    /// The place on its line so many `inches` from its start.
    pub(crate) fn spot(&self, inches: f32) -> Point {
        self.along * (self.start + inches) + self.normal * self.line
    }

    pub(crate) fn ends(&self) -> [Point; 2] {
        [self.start, self.end].map(|inches| self.along * inches + self.normal * self.line)
    }

    pub(crate) fn middle(&self) -> Point {
        self.along * ((self.start + self.end) / 2.0) + self.normal * self.line
    }

    pub(crate) fn direction(&self) -> Point {
        self.along
    }

    /// With so many more `inches` at each end.
    pub(super) fn lengthened(&self, inches: f32) -> Self {
        Self {
            start: self.start - inches,
            end: self.end + inches,
            ..*self
        }
    }

    pub(super) fn is_in_line_with(&self, other: &Self) -> bool {
        let is_on_line = |end: Point| self.offset(end).abs() <= IN_LINE;
        other.ends().into_iter().all(is_on_line)
    }

    /// What is left of it once `other` is set into it.
    pub(super) fn without(&self, other: &Self) -> Vec<Self> {
        if !self.is_in_line_with(other) || other.length() <= 2.0 * IN_LINE {
            return vec![*self];
        }
        let [one, another] = other.ends().map(|end| end.dot(self.along));
        let before = Self {
            end: one.min(another).min(self.end),
            ..*self
        };
        let after = Self {
            start: one.max(another).max(self.start),
            ..*self
        };
        let parts = [before, after].into_iter();
        parts.filter(|part| part.length() > TOUCHING).collect()
    }

    /// `other`, which is in line with it, moved exactly on to its line.
    pub(super) fn trued(&self, other: &Self) -> Self {
        let [one, another] = other.ends().map(|end| end.dot(self.along));
        Self {
            start: one.min(another),
            end: one.max(another),
            height: other.height,
            ..*self
        }
    }

    pub(crate) fn bars(&self, side: Side) -> bool {
        self.height == Height::High || self.height == Height::Gate(side.enemy())
    }

    /// A place or a direction as so far along it and so far to its right.
    #[inline(always)]
    fn own(&self, place: Point) -> Point {
        point(place.dot(self.along), place.dot(self.normal))
    }

    /// The inches from its line to `place`, negative to its left.
    #[inline(always)]
    pub(crate) fn offset(&self, place: Point) -> f32 {
        place.dot(self.normal) - self.line
    }

    #[inline(always)]
    fn spans(&self, along: f32) -> bool {
        (self.start < along) & (along < self.end)
    }

    /// Whether `place` is between its ends, however far from its line.
    #[inline(always)]
    pub(crate) fn is_level_with(&self, place: Point) -> bool {
        self.spans(place.dot(self.along))
    }

    pub(crate) fn nearest(&self, to: Point) -> Point {
        self.along * between(to.dot(self.along), self.start, self.end) + self.normal * self.line
    }

    pub(crate) fn body(&self) -> Body {
        Body {
            at: self.middle(),
            facing: self.normal.reversed(),
            half: point(self.length() / 2.0, 0.0),
        }
    }

    /// The facing of those at `place` who stand square to it.
    #[inline(always)]
    pub(crate) fn faced_from(&self, place: Point) -> Point {
        match self.offset(place) < 0.0 {
            true => self.normal,
            false => self.normal.reversed(),
        }
    }

    /// Whether two places are on opposite sides of its line.
    #[inline(always)]
    pub(crate) fn parts(&self, one: Point, other: Point) -> bool {
        (self.offset(one) < 0.0) != (self.offset(other) < 0.0)
    }

    /// How far along the line between two places it stands, from 0 to 1, if it is in the way.
    #[inline(always)]
    pub(crate) fn crossing(&self, from: Point, to: Point) -> Option<f32> {
        if !self.parts(from, to) {
            return None;
        }
        let from = self.own(from);
        let to = self.own(to);
        let share = (self.line - from.y) / (to.y - from.y);
        self.spans(from.x + (to.x - from.x) * share)
            .then_some(share)
    }

    /// Whether `body` stands astride it.
    #[inline(always)]
    pub(crate) fn is_under(&self, body: &Body) -> bool {
        let offset = self.offset(body.at).abs();
        if offset >= body.half.x + body.half.y {
            return false;
        }
        let turned = Body {
            facing: self.own(body.facing),
            ..*body
        };
        let extent = turned.extent();
        let along = body.at.dot(self.along);
        // There is no more to measure if the wall runs right across the unit.
        let runs_across = self.spans(along - extent.x) & self.spans(along + extent.x);
        offset < extent.y - TOUCHING && (runs_across || self.body().overlaps(body))
    }

    /// Whether some of the front of `body` is within `cover` inches of its line.
    #[inline(always)]
    pub(super) fn is_near(&self, body: &Body, cover: f32) -> bool {
        let slant = body.facing.dot(self.along).abs() * body.half.x;
        self.offset(body.at).abs() <= cover + slant
    }

    /// How many inches of the front of `target` are within `cover` inches behind it, as seen from `from`.
    #[inline(always)]
    pub(super) fn covered(&self, from: Point, target: &Body, cover: f32) -> f32 {
        let at = self.own(target.at);
        let along = self.own(target.facing.right());
        let from = self.own(from);
        let onward = if from.y < self.line { 1.0 } else { -1.0 };
        // Its middle is so far behind the wall, and each inch to its right so much deeper.
        let behind = (at.y - self.line) * onward;
        let deeper = along.y * onward;
        let slant = deeper.abs() * target.half.x;
        if behind > cover + slant || behind <= -slant || from.y == self.line {
            return 0.0;
        }
        let mut front = Stretch::of(target);
        if deeper != 0.0 {
            front = front
                .wherever(behind, deeper)
                .wherever(cover - behind, -deeper);
        }
        if !(self.spans(at.x - target.half.x) & self.spans(at.x + target.half.x)) {
            front = front
                .wherever(at.x - self.start, along.x)
                .wherever(self.end - at.x, -along.x);
        }
        if !self.spans(from.x) {
            // Those whom he sees round its nearer end.
            let (end, inward) = if from.x <= self.start {
                (self.start, 1.0)
            } else {
                (self.end, -1.0)
            };
            let short = (self.line - from.y) * onward;
            let wide = (end - from.x) * inward;
            let inside = (at.x - end) * inward;
            let further = along.x * inward;
            front = front.wherever(
                inside * short - behind * wide,
                further * short - deeper * wide,
            );
        }
        front.inches()
    }

    /// The two as one, if `other` carries straight on from either end of it.
    pub(super) fn joined(&self, other: &Self) -> Option<Self> {
        let is_on_line = |end: Point| self.offset(end).abs() <= TOUCHING;
        let other = other
            .ends()
            .into_iter()
            .all(is_on_line)
            .then(|| self.trued(other))?;
        let meets = other.start <= self.end + TOUCHING && self.start <= other.end + TOUCHING;
        meets.then_some(Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
            ..*self
        })
    }
}
