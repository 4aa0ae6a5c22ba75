//! The bins in which faces are counted. Far from 0 they widen, so that a score which could be huge,
//! and never is, is still charted point by point.

use engine::house::POINT;
use std::ops::RangeInclusive;

/// A range is cut finer than whole points if that takes no more bins than this.
const FEW: i64 = 16_384;
/// So many bins either side of 0 are of the narrowest width. At ten times as far they are ten times as wide.
const SPAN: i64 = 20_000;
/// The bins that each further width adds to a side.
const MORE: i64 = SPAN - SPAN / 10;

/// All faces here are in hundredths.
#[derive(Clone, Copy)]
pub(super) struct FaceBins {
    narrowest: i64,
    /// The first bin's distance from that of 0.
    first: i64,
    pub(super) count: usize,
}

impl FaceBins {
    pub(super) fn new(range: &RangeInclusive<i64>) -> Self {
        let mut narrowest = 1;
        while (range.end() - range.start()) / narrowest > FEW && narrowest < POINT {
            narrowest *= 10;
        }
        let from_zero = Self {
            narrowest,
            first: 0,
            count: 0,
        };
        let first = from_zero.distance_from_zero(*range.start());
        Self {
            narrowest,
            first,
            count: (from_zero.distance_from_zero(*range.end()) - first + 1) as usize,
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, face: i64) -> usize {
        (self.distance_from_zero(face) - self.first) as usize
    }

    /// The lowest face in a bin.
    pub(super) fn lowest(&self, bin: usize) -> i64 {
        let mut bins = bin as i64 + self.first;
        let mut width = self.narrowest;
        while !(-SPAN..SPAN).contains(&bins) {
            bins -= bins.signum() * MORE;
            width *= 10;
        }
        bins * width
    }

    /// The width of the bin that holds `face`.
    #[inline(always)]
    pub(super) fn width(&self, face: i64) -> i64 {
        let mut width = self.narrowest;
        while !(-SPAN * width..SPAN * width).contains(&face) {
            width *= 10;
        }
        width
    }

    #[inline(always)]
    fn distance_from_zero(&self, face: i64) -> i64 {
        let width = self.width(face);
        let widenings = if width == self.narrowest {
            0
        } else {
            (width / self.narrowest).ilog10()
        };
        face.div_euclid(width) + face.signum() * i64::from(widenings) * MORE
    }
}

#[test]
fn the_bins_tile_the_widest_range_and_are_a_point_wide_near_zero() {
    let bins = FaceBins::new(&(-900_000_000..=900_000_000));
    assert_eq!((bins.width(-150_000), bins.width(150_000)), (POINT, POINT));
    for bin in 0..bins.count {
        let lowest = bins.lowest(bin);
        let next = lowest + bins.width(lowest);
        assert_eq!(
            (bins.of(lowest), bins.of(next - 1), bins.lowest(bin + 1)),
            (bin, bin, next)
        );
    }
    assert_eq!(bins.of(900_000_000), bins.count - 1);
}
