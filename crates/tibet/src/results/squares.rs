//! The table as a grid of squares, in which losses are counted.

use crate::geometry::{Point, point};

/// The most squares along the table's longer side.
const MOST_ALONG: f32 = 24.0;

#[derive(Clone, Copy)]
pub(super) struct Squares {
    /// The side of each, which is a whole number of inches.
    pub(super) inches: f32,
    columns: usize,
    rows: usize,
    size: Point,
}

impl Squares {
    pub(super) fn new(size: Point) -> Self {
        let inches = (size.x.max(size.y) / MOST_ALONG).ceil();
        Self {
            columns: (size.x / inches).ceil() as usize,
            rows: (size.y / inches).ceil() as usize,
            inches,
            size,
        }
    }

    pub(super) fn count(self) -> usize {
        self.columns * self.rows
    }

    /// A place beyond the table is in the nearest square.
    #[inline(always)]
    pub(super) fn under(self, place: Point) -> usize {
        let column = ((place.x / self.inches) as u16 as usize).min(self.columns - 1);
        let row = ((place.y / self.inches) as u16 as usize).min(self.rows - 1);
        row * self.columns + column
    }

    /// The middle of as much of it as is on the table.
    pub(super) fn middle(self, square: usize) -> Point {
        let middle = |nth: usize, most: f32| {
            let start = nth as f32 * self.inches;
            start.midpoint((start + self.inches).min(most))
        };
        point(
            middle(square % self.columns, self.size.x),
            middle(square / self.columns, self.size.y),
        )
    }
}
