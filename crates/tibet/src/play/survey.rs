//! Where the units stand and how far apart, kept by rows so that eight are measured at once.

use super::units::{MOST_UNITS, Units};
use crate::geometry::{Body, Point, TOUCHING, point};
use crate::rules::brief::Line;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

/// One measure for each unit, by its number.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Row([f32; MOST_UNITS]);

#[derive(Clone)]
pub(crate) struct Survey<S> {
    pub(super) simd: S,
    bodies: Body<Row>,
    /// The range between each pair of enemies, kept up as they move.
    gaps: [Row; MOST_UNITS],
}

/// Does `$work` for each eight units, from `$first`, that might hold any of `$among`.
macro_rules! by_eights {
    ($among:expr, |$first:ident| $work:expr) => {{
        let wanted = $among.0;
        by_eights!(@ $first = 0, $work);
        if wanted >> 8 != 0 {
            by_eights!(@ $first = 8, $work);
            if wanted >> 16 != 0 {
                std::hint::cold_path();
                for $first in [16, 24] { $work }
            }
        }
    }};
    (@ $first:ident = $number:literal, $work:expr) => {{ let $first = $number; $work }};
}

/// Those of `$among` that pass a test.
macro_rules! those {
    ($among:expr, |$first:ident| $test:expr) => {{
        let mut passed = 0;
        by_eights!($among, |$first| passed |=
            ($test.to_bitmask() as u32) << $first);
        $among & Units(passed)
    }};
}

impl<S: Simd> Survey<S> {
    pub(crate) fn new(simd: S) -> Self {
        Self {
            simd,
            bodies: Body::default(),
            gaps: Default::default(),
        }
    }

    pub(super) fn measured_with<T>(&self, simd: T) -> Survey<T> {
        Survey {
            simd,
            bodies: self.bodies,
            gaps: self.gaps,
        }
    }

    pub(super) fn copy_from(&mut self, other: &Self, units: usize) {
        self.bodies = other.bodies;
        self.gaps[..units].copy_from_slice(&other.gaps[..units]);
    }

    #[inline(always)]
    fn load(&self, row: &Row, first: usize) -> f32x8<S> {
        f32x8::from_slice(self.simd, &row.0[first..first + 8])
    }

    #[inline(always)]
    fn bodies(&self, first: usize) -> Body<f32x8<S>> {
        let Body { at, facing, half } = &self.bodies;
        Body {
            at: point(self.load(&at.x, first), self.load(&at.y, first)),
            facing: point(self.load(&facing.x, first), self.load(&facing.y, first)),
            half: point(self.load(&half.x, first), self.load(&half.y, first)),
        }
    }

    #[inline(always)]
    fn spread(&self, pair: Point) -> Point<f32x8<S>> {
        point(
            f32x8::splat(self.simd, pair.x),
            f32x8::splat(self.simd, pair.y),
        )
    }

    #[inline(always)]
    fn spread_body(&self, body: &Body) -> Body<f32x8<S>> {
        Body {
            at: self.spread(body.at),
            facing: self.spread(body.facing),
            half: self.spread(body.half),
        }
    }

    /// Measures from `body`, where unit `id` now stands, to the `others`.
    #[inline(always)]
    pub(crate) fn place(&mut self, id: usize, body: &Body, others: Units) {
        let id = id % MOST_UNITS;
        let placed = self.spread_body(body);
        by_eights!(others, |first| {
            placed
                .gap(&self.bodies(first))
                .store_slice(&mut self.gaps[id].0[first..first + 8]);
            for other in first..first + 8 {
                self.gaps[other].0[id] = self.gaps[id].0[other];
            }
        });
        let Body { at, facing, half } = &mut self.bodies;
        for (rows, pair) in [(at, body.at), (facing, body.facing), (half, body.half)] {
            rows.x.0[id] = pair.x;
            rows.y.0[id] = pair.y;
        }
    }

    #[inline(always)]
    pub(crate) fn gap(&self, id: usize, other: usize) -> f32 {
        self.gaps[id % MOST_UNITS].0[other % MOST_UNITS]
    }

    /// The range to the nearest of them; infinite if there is none.
    #[inline(always)]
    pub(crate) fn range(&self, id: usize, among: Units) -> f32 {
        let gaps = &self.gaps[id % MOST_UNITS];
        let mut least = f32x8::splat(self.simd, f32::INFINITY);
        by_eights!(among, |first| {
            let wanted = mask32x8::from_bitmask(self.simd, (among.0 >> first).into());
            least = wanted.select(least.min(self.load(gaps, first)), least);
        });
        least.reduce_min()
    }

    #[inline(always)]
    pub(crate) fn within(&self, id: usize, range: f32, among: Units) -> Units {
        those!(among, |first| self
            .load(&self.gaps[id % MOST_UNITS], first)
            .simd_le(range))
    }

    #[inline(always)]
    pub(crate) fn beyond(&self, line: &Line, among: Units) -> Units {
        let back = self.spread(line.back);
        those!(among, |first| self
            .bodies(first)
            .at
            .dot(back)
            .simd_lt(line.inches))
    }

    /// Those that the straight line between two places passes through.
    #[inline(always)]
    pub(crate) fn across(&self, from: Point, to: Point, among: Units) -> Units {
        those!(among, |first| self
            .bodies(first)
            .cuts(self.spread(from), self.spread(to)))
    }

    /// Those that `body` overlaps, and those of them that are `shunned` and not `room` clear of it.
    #[inline(always)]
    pub(crate) fn crowding(&self, body: &Body, among: Units, room: f32, shunned: Units) -> Units {
        those!(among, |first| {
            let shunned = mask32x8::from_bitmask(self.simd, (shunned.0 >> first).into());
            let wide = f32x8::splat(self.simd, room - TOUCHING);
            let close = f32x8::splat(self.simd, -TOUCHING);
            self.spread_body(body)
                .clearance(&self.bodies(first))
                .simd_lt(shunned.select(wide, close))
        })
    }

    #[inline(always)]
    pub(crate) fn holding(&self, place: Point, among: Units) -> Units {
        those!(among, |first| self.bodies(first).holds(self.spread(place)))
    }
}
