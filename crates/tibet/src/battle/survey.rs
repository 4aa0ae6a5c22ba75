//! Where the units stand and how far apart, kept by rows so that many are measured at once.

use super::units::{MOST_UNITS, Units};
use crate::geometry::{Body, Point, TOUCHING, point};
use crate::lanes::{Lanes, Row};

#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    at: Point<Row>,
    facing: Point<Row>,
    half: Point<Row>,
    /// The range between each pair of enemies, kept up as they move.
    gaps: [Row; MOST_UNITS],
}

/// Those of `$among` whose bodies pass a test.
macro_rules! bodies_that {
    ($survey:ident, $among:expr, |$body:ident| $test:expr) => {
        $survey.that::<L>(
            $among,
            #[inline(always)]
            |first| {
                let $body = $survey.bodies::<L>(first);
                $test
            },
        )
    };
}

impl Survey {
    #[inline(always)]
    fn bodies<L: Lanes>(&self, first: usize) -> Body<L> {
        let Self { at, facing, half, .. } = self;
        Body { at: at.load(first), facing: facing.load(first), half: half.load(first) }
    }

    #[inline(always)]
    fn that<L: Lanes>(&self, among: Units, test: impl Fn(usize) -> L::Truth) -> Units {
        let mut passed = 0;
        L::groups(
            among.0,
            #[inline(always)]
            |first| passed |= L::bits(test(first)) << first,
        );
        among & Units(passed)
    }

    /// Measures from `body`, where unit `id` now stands, to the `others`.
    #[inline(always)]
    pub(super) fn place<L: Lanes>(&mut self, id: usize, body: &Body, others: Units) {
        let (id, placed) = (id % MOST_UNITS, body.spread::<L>());
        L::groups(
            others.0,
            #[inline(always)]
            |first| {
                placed.gap(&self.bodies(first)).store(&mut self.gaps[id], first);
                for other in first..first + L::WIDTH {
                    self.gaps[other].0[id] = self.gaps[id].0[other];
                }
            },
        );
        for (rows, pair) in
            [(&mut self.at, body.at), (&mut self.facing, body.facing), (&mut self.half, body.half)]
        {
            (rows.x.0[id], rows.y.0[id]) = (pair.x, pair.y);
        }
    }

    #[inline(always)]
    pub(super) fn gap(&self, id: usize, other: usize) -> f32 {
        self.gaps[id % MOST_UNITS].0[other % MOST_UNITS]
    }

    /// The range to the nearest of them; infinite if there is none.
    #[inline(always)]
    pub(super) fn range<L: Lanes>(&self, id: usize, among: Units) -> f32 {
        let mut least = L::all(f32::INFINITY);
        L::groups(
            among.0,
            #[inline(always)]
            |first| least = least.lesser(L::load(&self.gaps[id % MOST_UNITS], first).only(among.0 >> first)),
        );
        least.least()
    }

    #[inline(always)]
    pub(super) fn within<L: Lanes>(&self, id: usize, range: f32, among: Units) -> Units {
        self.that::<L>(
            among,
            #[inline(always)]
            |first| L::load(&self.gaps[id % MOST_UNITS], first).at_most(L::all(range)),
        )
    }

    #[inline(always)]
    pub(super) fn north_of<L: Lanes>(&self, y: f32, among: Units) -> Units {
        bodies_that!(self, among, |body| body.at.y.below(L::all(y)))
    }

    /// Those that the straight line between two places passes through.
    #[inline(always)]
    pub(super) fn across<L: Lanes>(&self, from: Point, to: Point, among: Units) -> Units {
        bodies_that!(self, among, |body| body.cuts(from.spread(), to.spread()))
    }

    /// Those that `body` overlaps, and those of them that are `shunned` and not `room` clear of it.
    #[inline(always)]
    pub(super) fn crowding<L: Lanes>(&self, body: &Body, among: Units, room: f32, shunned: Units) -> Units {
        let (body, mut under, mut near) = (body.spread::<L>(), 0, 0);
        L::groups(
            among.0,
            #[inline(always)]
            |first| {
                let clearance = body.clearance(&self.bodies(first));
                under |= L::bits(clearance.below(L::all(-TOUCHING))) << first;
                near |= L::bits(clearance.below(L::all(room - TOUCHING))) << first;
            },
        );
        among & (Units(under) | Units(near) & shunned)
    }

    #[inline(always)]
    pub(super) fn holding<L: Lanes>(&self, place: Point, among: Units) -> Units {
        bodies_that!(self, among, |body| body.holds(place.spread()))
    }
}

impl Point<Row> {
    #[inline(always)]
    fn load<L: Lanes>(&self, first: usize) -> Point<L> {
        point(L::load(&self.x, first), L::load(&self.y, first))
    }
}
