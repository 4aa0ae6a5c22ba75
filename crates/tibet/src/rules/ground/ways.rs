//! The shortest ways round what one side cannot cross: a visibility graph of turning places.

use super::barriers::{Barriers, Eight, eight_of, loaded, spread};
use super::wall::Wall;
use crate::geometry::{Point, TOUCHING, lesser, point};
use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{Fallback, f32x8};

/// A way turns this far beyond the end of a barrier, and this far to one side of its line.
const BEYOND_THE_END: f32 = 0.75;
const TO_ONE_SIDE: f32 = 1.5;
/// No way turns nearer than this to a barrier, or to another turning place.
const LEAST_ROOM: f32 = 0.5;
/// Only the nearest so many turning places that are in sight are tried.
const MOST_IN_SIGHT: usize = 128;
const NO_WAY: f32 = f32::INFINITY;

#[derive(Default)]
pub(crate) struct Ways {
    barriers: Barriers,
    turns: Vec<Point>,
    /// The same, eight at a time.
    eights: Vec<Point<Eight>>,
    /// The inches from each turning place to each other, a row of eights for each.
    inches: Vec<Eight>,
}

/// The shortest way to somewhere.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    /// Where it first turns, or else its end.
    pub(crate) next: Point,
    pub(crate) end: Point,
    pub(crate) inches: f32,
}

/// For each turning place, the shortest way on from there to one goal.
#[derive(Clone, Default)]
pub(crate) struct Signposts {
    inches: Vec<Eight>,
    ends: Vec<Point>,
}

/// The straight line between a place and the turning place of this number.
struct Leg {
    turn: usize,
    inches: f32,
}

impl Way {
    pub(crate) fn is_straight(&self) -> bool {
        self.next == self.end
    }
}

impl Ways {
    /// `can_stand` says whether a place is on the table and can be stood on.
    pub(super) fn round(barriers: Vec<Wall>, can_stand: impl Fn(Point) -> bool) -> Self {
        // They overlap a little, so that no way slips between two that meet.
        let overlapping = barriers.iter().map(|it| it.lengthened(5.0 * TOUCHING));
        let mut ways = Self {
            barriers: Barriers::new(overlapping.collect()),
            ..Self::default()
        };
        for barrier in &barriers {
            for end in barrier.lengthened(BEYOND_THE_END).ends() {
                for inches in [TO_ONE_SIDE, -TO_ONE_SIDE] {
                    let place = end + barrier.normal * inches;
                    if can_stand(place) && ways.has_room_to_turn(place) {
                        ways.turns.push(place);
                    }
                }
            }
        }
        let eight = |turns| {
            point(
                eight_of(turns, 0.0, |it: &Point| it.x),
                eight_of(turns, 0.0, |it| it.y),
            )
        };
        ways.eights = ways.turns.chunks(8).map(eight).collect();
        ways.measure();
        ways
    }

    fn has_room_to_turn(&self, place: Point) -> bool {
        let barriers = self.barriers.each.iter().map(|it| it.nearest(place));
        let mut others = barriers.chain(self.turns.iter().copied());
        others.all(|other| (other - place).length() >= LEAST_ROOM)
    }

    /// Floyd and Warshall's method.
    fn measure(&mut self) {
        let mut inches = Vec::new();
        for &from in &self.turns {
            let straight = |&to: &Point| match self.bars(Fallback::new(), from, to) {
                true => NO_WAY,
                false => (to - from).length(),
            };
            let eights = self.turns.chunks(8);
            inches.extend(eights.map(|turns| eight_of(turns, NO_WAY, straight)));
        }
        let width = 8 * self.eights.len();
        let cells = inches.as_flattened_mut();
        for via in 0..self.turns.len() {
            let onward = cells[via * width..][..width].to_vec();
            for row in cells.chunks_mut(width) {
                let so_far = row[via];
                for (whole, &rest) in row.iter_mut().zip(&onward) {
                    *whole = lesser(*whole, so_far + rest);
                }
            }
        }
        self.inches = inches;
    }

    #[inline(always)]
    pub(crate) fn has_barriers(&self) -> bool {
        !self.barriers.each.is_empty()
    }

    /// Whether anything that cannot be crossed lies on the straight line between two places.
    #[inline(always)]
    pub(crate) fn bars<S: Simd>(&self, simd: S, from: Point, to: Point) -> bool {
        self.has_barriers() && self.is_any_between(simd, from, to)
    }

    #[inline(never)]
    fn is_any_between<S: Simd>(&self, simd: S, from: Point, to: Point) -> bool {
        simd.vectorize(
            #[inline(always)]
            move || self.barriers.bar(simd, from, to),
        )
    }

    /// `to`, or a place `room` short of the first barrier on the straight line to it.
    pub(crate) fn short_of_barriers(&self, from: Point, to: Point, room: f32) -> Point {
        let Some(share) = self.barriers.first_between(from, to) else {
            return to;
        };
        let (heading, inches) = (to - from).heading(Point::default());
        from + heading * (inches * share - room).max(0.0)
    }

    #[inline(always)]
    pub(crate) fn straight<S: Simd>(&self, simd: S, from: Point, end: Point) -> Option<Way> {
        (!self.bars(simd, from, end)).then(|| Way {
            next: end,
            end,
            inches: (end - from).length(),
        })
    }

    #[inline(never)]
    pub(crate) fn to_place<S: Simd>(&self, simd: S, from: Point, to: Point) -> Option<Way> {
        if let Some(way) = self.straight(simd, from, to) {
            return Some(way);
        }
        let first = simd.vectorize(
            #[inline(always)]
            move || {
                let mut last_legs = ArrayVec::new();
                self.list_legs(simd, to, &mut last_legs);
                self.best_first_turn(
                    simd,
                    from,
                    #[inline(always)]
                    |eight| self.onward(simd, eight, &last_legs),
                )
            },
        )?;
        Some(Way {
            next: self.turns[first.turn],
            end: to,
            inches: first.inches,
        })
    }

    /// `straight` gives the way from a place to the goal, if it needs no turn.
    pub(crate) fn signposts(&self, straight: impl Fn(Point) -> Option<Way>) -> Signposts {
        let last_legs = Vec::from_iter(self.turns.iter().map(|&turn| straight(turn)));
        let mut inches = vec![[NO_WAY; 8]; self.eights.len()];
        let mut ends = self.turns.clone();
        for (last, way) in last_legs.iter().enumerate() {
            let Some(way) = way else { continue };
            let to_last = self.inches[last * self.eights.len()..].as_flattened();
            for (turn, end) in ends.iter_mut().enumerate() {
                // A unit that can go straight does, even where a turn would bring it to a nearer part.
                let is_an_option = turn == last || last_legs[turn].is_none();
                let least = &mut inches[turn / 8][turn % 8];
                if is_an_option && to_last[turn] + way.inches < *least {
                    *least = to_last[turn] + way.inches;
                    *end = way.end;
                }
            }
        }
        Signposts { inches, ends }
    }

    /// The shortest way that begins by going to a turning place.
    #[inline(never)]
    pub(crate) fn by_signposts<S: Simd>(
        &self,
        simd: S,
        from: Point,
        signposts: &Signposts,
    ) -> Option<Way> {
        let first = simd.vectorize(
            #[inline(always)]
            move || {
                self.best_first_turn(
                    simd,
                    from,
                    #[inline(always)]
                    |eight| loaded(simd, &signposts.inches[eight]),
                )
            },
        )?;
        Some(Way {
            next: self.turns[first.turn],
            end: signposts.ends[first.turn],
            inches: first.inches,
        })
    }

    /// The first turn of the shortest way, with the inches of all that way. `onward` gives those from each of eight turns.
    #[inline(always)]
    fn best_first_turn<S: Simd>(
        &self,
        simd: S,
        from: Point,
        onward: impl Fn(usize) -> f32x8<S>,
    ) -> Option<Leg> {
        let mut best = None;
        let mut least = NO_WAY;
        for eight in 0..self.eights.len() {
            let onward = onward(eight);
            let at_best = (self.places(simd, eight) - spread(simd, from)).length() + onward;
            if at_best.simd_lt(least).to_bitmask() == 0 {
                continue;
            }
            let whole = self.legs(simd, from, eight) + onward;
            let inches = whole.reduce_min();
            if inches < least {
                let lane = whole.simd_eq(inches).to_bitmask().trailing_zeros();
                let turn = 8 * eight + lane as usize;
                least = inches;
                best = Some(Leg { turn, inches });
            }
        }
        best
    }

    /// The inches from each of `eight` turns to a place, by the best of its `last_legs`.
    #[inline(always)]
    fn onward<S: Simd>(&self, simd: S, eight: usize, last_legs: &[Leg]) -> f32x8<S> {
        let mut least = f32x8::splat(simd, NO_WAY);
        for last in last_legs {
            let to_last = &self.inches[last.turn * self.eights.len() + eight];
            least = least.min(loaded(simd, to_last) + last.inches);
        }
        least
    }

    #[inline(always)]
    fn places<S: Simd>(&self, simd: S, eight: usize) -> Point<f32x8<S>> {
        let turns = &self.eights[eight];
        point(loaded(simd, &turns.x), loaded(simd, &turns.y))
    }

    /// The inches to each of `eight` turns that is in sight. One that `from` stands on is not, since the way from there goes on to another.
    #[inline(always)]
    fn legs<S: Simd>(&self, simd: S, from: Point, eight: usize) -> f32x8<S> {
        let turns = self.places(simd, eight);
        let inches = (turns - spread(simd, from)).length();
        let is_useless = self.barriers.bar_each(simd, from, turns) | inches.simd_lt(TOUCHING);
        is_useless.select(f32x8::splat(simd, NO_WAY), inches)
    }

    #[inline(always)]
    fn list_legs<S: Simd>(&self, simd: S, from: Point, legs: &mut ArrayVec<Leg, MOST_IN_SIGHT>) {
        for eight in 0..self.eights.len() {
            let all = self.legs(simd, from, eight);
            let mut in_sight = all.simd_lt(NO_WAY).to_bitmask();
            in_sight &= (1 << (self.turns.len() - 8 * eight).min(8)) - 1;
            let all = Eight::from(all);
            while in_sight != 0 {
                let lane = in_sight.trailing_zeros() as usize % 8;
                in_sight &= in_sight - 1;
                let leg = Leg {
                    turn: 8 * eight + lane,
                    inches: all[lane],
                };
                if let Err(full) = legs.try_push(leg) {
                    replace_longest(legs, full.element());
                }
            }
        }
    }
}

#[cold]
fn replace_longest(legs: &mut [Leg], leg: Leg) {
    let longest = legs.iter_mut().max_by(|a, b| a.inches.total_cmp(&b.inches));
    if let Some(longest) = longest.filter(|it| it.inches > leg.inches) {
        *longest = leg;
    }
}
