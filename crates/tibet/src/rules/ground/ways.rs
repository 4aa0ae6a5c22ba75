//! What one side cannot cross, and the shortest ways round it: a visibility graph of turning places.

use super::wall::Wall;
use crate::geometry::{Point, TOUCHING, lesser};
use arrayvec::ArrayVec;

/// A way turns this far beyond the end of a barrier, and this far to one side of its line.
const BEYOND_THE_END: f32 = 0.75;
const TO_ONE_SIDE: f32 = 1.5;
/// No way turns nearer than this to a barrier, or to another turning place.
const LEAST_ROOM: f32 = 0.5;
/// Only the nearest so many turning places that are in sight are tried.
const MOST_IN_SIGHT: usize = 128;

#[derive(Default)]
pub(crate) struct Ways {
    barriers: Vec<Wall>,
    turns: Vec<Point>,
    /// The inches from each turning place to each other, a row for each.
    inches: Vec<f32>,
}

/// The shortest way to somewhere.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    /// Where it first turns, or else its end.
    pub(crate) next: Point,
    pub(crate) end: Point,
    pub(crate) inches: f32,
}

/// A turning place, and the shortest way on from there to a goal.
#[derive(Clone, Copy)]
pub(crate) struct Signpost {
    at: Point,
    way: Way,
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
            barriers: overlapping.collect(),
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
        ways.measure();
        ways
    }

    fn has_room_to_turn(&self, place: Point) -> bool {
        let barriers = self.barriers.iter().map(|barrier| barrier.nearest(place));
        let mut others = barriers.chain(self.turns.iter().copied());
        others.all(|other| (other - place).length() >= LEAST_ROOM)
    }

    /// Floyd and Warshall's method.
    fn measure(&mut self) {
        let count = self.turns.len();
        let straight = |from: Point, to: Point| match self.bars(from, to) {
            true => f32::INFINITY,
            false => (to - from).length(),
        };
        let row = |&from| self.turns.iter().map(move |&to| straight(from, to));
        let mut inches: Vec<f32> = self.turns.iter().flat_map(row).collect();
        for via in 0..count {
            let onward = inches[via * count..][..count].to_vec();
            for row in inches.chunks_mut(count) {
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
        !self.barriers.is_empty()
    }

    /// Whether anything that cannot be crossed lies on the straight line between two places.
    #[inline(always)]
    pub(crate) fn bars(&self, from: Point, to: Point) -> bool {
        let is_in_the_way = |barrier: &Wall| barrier.crossing(from, to).is_some();
        self.barriers.iter().any(is_in_the_way)
    }

    /// `to`, or a place `room` short of the first barrier on the straight line to it.
    pub(crate) fn short_of_barriers(&self, from: Point, to: Point, room: f32) -> Point {
        let crossings = self.barriers.iter().filter_map(|it| it.crossing(from, to));
        let Some(share) = crossings.reduce(lesser) else {
            return to;
        };
        let (heading, inches) = (to - from).heading(Point::default());
        from + heading * (inches * share - room).max(0.0)
    }

    pub(crate) fn to_place(&self, from: Point, to: Point) -> Option<Way> {
        self.straight(from, &[to]).or_else(|| {
            let first_legs = self.turns_in_sight(from);
            let mut best: Option<Way> = None;
            for (last, &turn) in self.turns.iter().enumerate() {
                let last_leg = (to - turn).length();
                let least = best.map_or(f32::INFINITY, |way| way.inches);
                if (turn - from).length() + last_leg >= least || self.bars(turn, to) {
                    continue;
                }
                let (next, inches) = self.to_turn(&first_legs, last);
                if inches + last_leg < least {
                    best = Some(Way {
                        next,
                        end: to,
                        inches: inches + last_leg,
                    });
                }
            }
            best
        })
    }

    /// The first turning place on the shortest way to the `last`, and the inches of that way.
    fn to_turn(&self, first_legs: &[FirstLeg], last: usize) -> (Point, f32) {
        let onward = &self.inches[last * self.turns.len()..];
        let mut inches = f32::INFINITY;
        let mut next = self.turns[last];
        for first in first_legs {
            if first.inches + onward[first.turn] < inches {
                inches = first.inches + onward[first.turn];
                next = self.turns[first.turn];
            }
        }
        (next, inches)
    }

    /// The shortest way to somewhere large. `ends` gives the places in it that are worth making for from a place, the best first.
    pub(crate) fn to<const ENDS: usize>(
        &self,
        from: Point,
        ends: impl Fn(Point) -> [Point; ENDS],
    ) -> Option<Way> {
        let last_leg = |from: Point| self.straight(from, &ends(from));
        last_leg(from).or_else(|| self.by_turns(from, last_leg))
    }

    /// To the first of the `ends` that nothing bars.
    pub(crate) fn straight(&self, from: Point, ends: &[Point]) -> Option<Way> {
        let &end = ends.iter().find(|&&end| !self.bars(from, end))?;
        Some(Way {
            next: end,
            end,
            inches: (end - from).length(),
        })
    }

    /// The shortest way on from each turning place, given the shortest `way_from` any place. Those with none are left out.
    pub(crate) fn signposts(&self, way_from: impl Fn(Point) -> Option<Way>) -> Vec<Signpost> {
        let signpost = |&at: &Point| {
            Some(Signpost {
                at,
                way: way_from(at)?,
            })
        };
        self.turns.iter().filter_map(signpost).collect()
    }

    /// The shortest way that begins by going to one of the `signposts`, other than one that `from` stands on.
    pub(crate) fn by_signposts(&self, from: Point, signposts: &[Signpost]) -> Option<Way> {
        let mut best = None;
        let mut least = f32::INFINITY;
        for &Signpost { at, way } in signposts {
            let first_leg = (at - from).length();
            let inches = first_leg + way.inches;
            if inches < least && first_leg >= TOUCHING && !self.bars(from, at) {
                least = inches;
                best = Some(Way {
                    next: at,
                    end: way.end,
                    inches,
                });
            }
        }
        best
    }

    fn by_turns(&self, from: Point, last_leg: impl Fn(Point) -> Option<Way>) -> Option<Way> {
        let first_turns = self.turns_in_sight(from);
        let mut best: Option<Way> = None;
        for (last, &turn) in self.turns.iter().enumerate() {
            let (next, inches) = self.to_turn(&first_turns, last);
            let least = best.map_or(f32::INFINITY, |way| way.inches);
            if inches < least
                && let Some(rest) = last_leg(turn)
                && inches + rest.inches < least
            {
                best = Some(Way {
                    next,
                    end: rest.end,
                    inches: inches + rest.inches,
                });
            }
        }
        best
    }

    /// All but one that `from` stands on, since the way from there goes on to another.
    fn turns_in_sight(&self, from: Point) -> ArrayVec<FirstLeg, MOST_IN_SIGHT> {
        let mut legs = ArrayVec::<FirstLeg, MOST_IN_SIGHT>::new();
        for (turn, &place) in self.turns.iter().enumerate() {
            let inches = (place - from).length();
            if inches < TOUCHING || self.bars(from, place) {
                continue;
            }
            if let Err(full) = legs.try_push(FirstLeg { turn, inches }) {
                let longer = |one: &&mut FirstLeg, other: &&mut FirstLeg| {
                    one.inches.total_cmp(&other.inches)
                };
                let longest = legs.iter_mut().max_by(longer);
                if let Some(longest) = longest.filter(|leg| leg.inches > inches) {
                    *longest = full.element();
                }
            }
        }
        legs
    }
}

struct FirstLeg {
    turn: usize,
    inches: f32,
}
