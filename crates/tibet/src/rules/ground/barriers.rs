//! What a side cannot cross, kept so that eight lines or eight barriers are tested at once.

use super::wall::Wall;
use crate::geometry::{Point, lesser, point};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

pub(super) type Eight = [f32; 8];

#[derive(Default)]
pub(super) struct Barriers {
    pub(super) each: Vec<Wall>,
    /// The same again. Those that fill up the last eight have no length.
    eights: Vec<Measures<Eight>>,
}

/// Those of a [`Wall`].
#[derive(Clone, Copy)]
struct Measures<L> {
    along: Point<L>,
    start: L,
    end: L,
    line: L,
}

/// What `measure` gives for each of up to eight things, and `otherwise` for the rest.
pub(super) fn eight_of<T>(things: &[T], otherwise: f32, measure: impl Fn(&T) -> f32) -> Eight {
    std::array::from_fn(|nth| things.get(nth).map_or(otherwise, &measure))
}

#[inline(always)]
pub(super) fn loaded<S: Simd>(simd: S, eight: &Eight) -> f32x8<S> {
    f32x8::from_slice(simd, eight)
}

#[inline(always)]
pub(super) fn spread<S: Simd>(simd: S, place: Point) -> Point<f32x8<S>> {
    point(f32x8::splat(simd, place.x), f32x8::splat(simd, place.y))
}

impl<S: Simd> Measures<f32x8<S>> {
    /// As [`Wall::crossing`], and with the same arithmetic.
    #[inline(always)]
    fn cross(&self, from: Point<f32x8<S>>, to: Point<f32x8<S>>) -> mask32x8<S> {
        let normal = self.along.right();
        let from = point(from.dot(self.along), from.dot(normal));
        let to = point(to.dot(self.along), to.dot(normal));
        let are_parted = from.y.simd_lt(self.line) ^ to.y.simd_lt(self.line);
        let share = (self.line - from.y) / (to.y - from.y);
        let along = from.x + (to.x - from.x) * share;
        are_parted & self.start.simd_lt(along) & along.simd_lt(self.end)
    }
}

impl Barriers {
    pub(super) fn new(each: Vec<Wall>) -> Self {
        let measured = |walls: &[Wall]| Measures {
            along: point(
                eight_of(walls, 1.0, |it| it.direction().x),
                eight_of(walls, 0.0, |it| it.direction().y),
            ),
            start: eight_of(walls, 0.0, |it| it.start),
            end: eight_of(walls, 0.0, |it| it.end),
            line: eight_of(walls, 0.0, |it| it.line),
        };
        Self {
            eights: each.chunks(8).map(measured).collect(),
            each,
        }
    }

    /// Whether any lies on the straight line between two places.
    #[inline(always)]
    pub(super) fn bar<S: Simd>(&self, simd: S, from: Point, to: Point) -> bool {
        let from = spread(simd, from);
        let to = spread(simd, to);
        let mut crossed = 0;
        for eight in &self.eights {
            let walls = Measures {
                along: point(loaded(simd, &eight.along.x), loaded(simd, &eight.along.y)),
                start: loaded(simd, &eight.start),
                end: loaded(simd, &eight.end),
                line: loaded(simd, &eight.line),
            };
            crossed |= walls.cross(from, to).to_bitmask();
        }
        crossed != 0
    }

    /// The same for each of eight places to go `to`.
    #[inline(always)]
    pub(super) fn bar_each<S: Simd>(
        &self,
        simd: S,
        from: Point,
        to: Point<f32x8<S>>,
    ) -> mask32x8<S> {
        let from = spread(simd, from);
        let mut crossed = mask32x8::from_bitmask(simd, 0);
        for wall in &self.each {
            let wall = Measures {
                along: spread(simd, wall.direction()),
                start: f32x8::splat(simd, wall.start),
                end: f32x8::splat(simd, wall.end),
                line: f32x8::splat(simd, wall.line),
            };
            crossed |= wall.cross(from, to);
        }
        crossed
    }

    /// How far along the line between two places the first stands, from 0 to 1.
    #[inline(always)]
    pub(super) fn first_between(&self, from: Point, to: Point) -> Option<f32> {
        let crossings = self.each.iter().filter_map(|it| it.crossing(from, to));
        crossings.reduce(lesser)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fearless_simd::Fallback;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

    #[test]
    fn eight_at_once_agree_with_one_at_a_time() {
        let place = || (0.0..48.0_f32, 0.0..48.0_f32).prop_map(|(x, y)| point(x, y));
        let walls = prop::collection::vec((place(), place()), 0..20);
        let cases = (walls, place(), prop::array::uniform8(place()));
        let seeded = TestRng::deterministic_rng(RngAlgorithm::default());
        let mut runner = TestRunner::new_with_rng(Config::default(), seeded);
        let agree = |(walls, from, ends): (Vec<(Point, Point)>, Point, [Point; 8])| {
            let barriers = Barriers::new(
                walls
                    .iter()
                    .map(|&(from, to)| Wall::new(from, to))
                    .collect(),
            );
            let simd = Fallback::new();
            let eight = point(
                loaded(simd, &ends.map(|it| it.x)),
                loaded(simd, &ends.map(|it| it.y)),
            );
            let barred = barriers.bar_each(simd, from, eight).to_bitmask();
            for (nth, to) in ends.into_iter().enumerate() {
                let is_barred = barriers.first_between(from, to).is_some();
                prop_assert_eq!(barriers.bar(simd, from, to), is_barred);
                prop_assert_eq!(barred >> nth & 1 == 1, is_barred);
            }
            Ok(())
        };
        runner.run(&cases, agree).unwrap();
    }
}
