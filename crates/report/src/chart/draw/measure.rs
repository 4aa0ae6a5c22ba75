//! The measured edge of a wargames table, and the squares by which it is laid out.

use super::geometry::{Point, Rect, closed};
use super::ink::{BLACK, GRID, MUTED, Paint, Pen, WHITE};
use super::sheet::{Align, Sheet};
use super::signs;
use super::text::SMALL;

/// The thickness of the chequered border.
const BORDER: f64 = 2.6;
/// The room that the border and its numbers take beside a map, and above or below it.
pub(super) const GUTTERS: Point = (19.0, 13.0);
/// The inches in a chequer, and in a square.
const CHEQUER: f64 = 6.0;
const SQUARE: f64 = 12.0;

pub(super) const NOTE: &str =
    "North is at the top. The edge is marked in inches, and each square is a foot across.";

/// A table on the page.
#[derive(Clone, Copy)]
pub(super) struct Measured {
    pub(super) table: Rect,
    /// The points to an inch.
    pub(super) zoom: f64,
}

impl Measured {
    /// Each multiple of `step` inches along so many `points`, as inches and as points.
    fn marks(self, step: f64, points: f64) -> impl Iterator<Item = (f64, f64)> {
        let count = (points / self.zoom / step + 1e-6).floor() as u32;
        let inches = (0..=count).map(move |nth| f64::from(nth) * step);
        inches.map(move |inches| (inches, inches * self.zoom))
    }

    pub(super) fn squares(self, sheet: &mut Sheet) {
        let table = self.table;
        let pen = Pen::thin(GRID.towards(MUTED, 0.1));
        for (_, across) in self.marks(SQUARE, table.width()).skip(1) {
            let x = table.left + across;
            sheet.line([(x, table.top), (x, table.bottom)], pen);
        }
        for (_, down) in self.marks(SQUARE, table.height()).skip(1) {
            let y = table.top + down;
            sheet.line([(table.left, y), (table.right, y)], pen);
        }
    }

    pub(super) fn border(self, sheet: &mut Sheet) {
        let table = self.table;
        let outer = table.grown(BORDER, BORDER);
        let chequer = CHEQUER * self.zoom;
        let paint = |inches: f64| {
            let is_dark = inches % (2.0 * CHEQUER) == 0.0;
            Paint::flat(if is_dark { BLACK } else { WHITE })
        };
        for (inches, across) in self.marks(CHEQUER, table.width()) {
            let width = chequer.min(table.width() - across);
            for top in [outer.top, table.bottom] {
                let bar = Rect::new(table.left + across, top, width, BORDER);
                sheet.area(bar.corners(), paint(inches));
            }
        }
        for (inches, down) in self.marks(CHEQUER, table.height()) {
            let height = chequer.min(table.height() - down);
            for left in [outer.left, table.right] {
                let bar = Rect::new(left, table.top + down, BORDER, height);
                sheet.area(bar.corners(), paint(inches));
            }
        }
        for edge in [table, outer] {
            sheet.line(closed(&edge.corners()), Pen::thin(BLACK));
        }
    }

    /// They stand outside the `frame`, on a side where no troops wait if there is one.
    pub(super) fn numbers(self, sheet: &mut Sheet, frame: Rect) {
        let table = self.table;
        let is_roomy = |step: &f64| step * self.zoom >= 24.0;
        let steps = [CHEQUER, SQUARE, 2.0 * SQUARE];
        let step = steps.into_iter().find(is_roomy).unwrap_or(4.0 * SQUARE);
        for (inches, across) in self.marks(step, table.width()) {
            let label = sheet.measure(SMALL, &inches.to_string());
            let top = match self.is_numbered_below(frame) {
                true => frame.bottom + BORDER + 0.5,
                false => frame.top - BORDER - 0.5 - label.height,
            };
            sheet.text(&label, (table.left + across, top), Align::Center, BLACK);
        }
        let (x, align) = match self.is_numbered_on_the_right(frame) {
            true => (frame.right + BORDER + 2.0, Align::Left),
            false => (frame.left - BORDER - 2.0, Align::Right),
        };
        for (inches, down) in self.marks(step, table.height()) {
            let label = sheet.measure(SMALL, &inches.to_string());
            let top = table.top + down - label.height / 2.0;
            let top = top.clamp(table.top - 2.0, table.bottom - label.height + 2.0);
            sheet.text(&label, (x, top), align, BLACK);
        }
    }

    pub(super) fn is_numbered_below(self, frame: Rect) -> bool {
        frame.top < self.table.top - 1.0 && frame.bottom < self.table.bottom + 1.0
    }

    pub(super) fn is_numbered_on_the_right(self, frame: Rect) -> bool {
        frame.left < self.table.left - 1.0 && frame.right < self.table.right + 1.0
    }

    /// In the gutter that has no numbers.
    pub(super) fn north(self, sheet: &mut Sheet, frame: Rect) {
        let table = self.table;
        let x = match self.is_numbered_on_the_right(frame) {
            true => frame.left - GUTTERS.0 / 2.0,
            false => frame.right + BORDER + GUTTERS.0 / 2.0 - 1.0,
        };
        let label = sheet.measure(SMALL, "N");
        sheet.text(&label, (x, table.top - 2.0), Align::Center, BLACK);
        let tip = table.top + label.height;
        signs::arrow(sheet, &[(x, tip + 20.0), (x, tip)], Pen::thin(BLACK));
    }
}
