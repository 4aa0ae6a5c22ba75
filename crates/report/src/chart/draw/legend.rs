//! A key that flows across the page and wraps.

use super::geometry::{Point, Rect};
use super::ink::{BLACK, Colour, Paint, Pen};
use super::sheet::{Align, Sheet};
use super::signs;
use super::text::{BODY, widest};
use super::{land, walls};
use engine::figure::{Land, Masonry, Sign};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sample {
    Area(Paint),
    /// With the marker of the nth series, if any.
    Line(Pen, Option<usize>),
    Disc(Colour),
    Ground(Paint, Sign),
    Arrow(Pen),
    Land(Land, Colour),
    /// With the author's colour, if any.
    Wall(Masonry, Option<Colour>),
}

impl Sample {
    pub(super) fn width(&self) -> f64 {
        match self {
            // Long enough for a dash pattern to show on both sides of the marker.
            Self::Line(_, Some(_)) => 27.0,
            Self::Line(pen, None) if pen.dash.is_some() => 20.0,
            Self::Line(..) | Self::Area(_) => 12.0,
            Self::Disc(_) => 7.0,
            Self::Ground(..) => 14.0,
            Self::Arrow(_) | Self::Land(..) | Self::Wall(..) => 20.0,
        }
    }

    /// Draws it rightwards from `(x, y)`.
    pub(super) fn draw(&self, sheet: &mut Sheet, (x, y): Point) {
        let middle = (x + self.width() / 2.0, y);
        match *self {
            Self::Area(paint) => {
                sheet.area(Rect::around(middle, self.width(), 7.5).corners(), paint)
            }
            Self::Disc(colour) => sheet.disc(middle, 3.2, colour, None),
            Self::Ground(paint, sign) => {
                sheet.area(Rect::around(middle, self.width(), 9.0).corners(), paint);
                signs::draw(sheet, sign, middle, 9.0, paint.colour);
            }
            Self::Land(land, fill) => {
                let patch = land::Patch {
                    corners: &Rect::around(middle, self.width() - 2.0, 8.0).corners(),
                    table: None,
                    scale: 0.55,
                    land,
                    fill,
                };
                patch.draw(sheet);
            }
            Self::Wall(masonry, own) => {
                let ends = [(x + 2.0, y), (x + self.width() - 2.0, y)];
                walls::draw(sheet, masonry, ends, 0.85, own);
            }
            Self::Arrow(pen) => signs::arrow(sheet, &[(x, y), (x + self.width(), y)], pen),
            Self::Line(pen, marker) => {
                sheet.line([(x, y), (x + self.width(), y)], pen);
                if let Some(nth) = marker {
                    sheet.marker((x + self.width() - 2.5, y), nth, pen.colour);
                }
            }
        }
    }
}

const GAP: f64 = 10.0;
/// Between a sample and its name.
const SPACE: f64 = 3.5;

/// One line if the entries fit on one; otherwise aligned columns, unless they would take more lines.
pub(super) fn draw(sheet: &mut Sheet, entries: &[(Sample, String)]) {
    let sample = entries
        .iter()
        .map(|(sample, _)| sample.width() + SPACE)
        .fold(0.0, f64::max);
    let labels: Vec<_> = entries
        .iter()
        .map(|(_, name)| sheet.wrap(BODY, name, sheet.room() - sample))
        .collect();
    let own: Vec<_> = entries
        .iter()
        .zip(&labels)
        .map(|((s, _), label)| s.width() + SPACE + label.width)
        .collect();
    let flowed = flow(&own, sheet.room());
    let aligned = flow(&vec![sample + widest(&labels); labels.len()], sheet.room());
    let lines = |starts: &[f64]| starts.iter().filter(|&&x| x == 0.0).count();
    let columns = lines(&flowed) > 1 && lines(&aligned) <= lines(&flowed) + 1;
    let (starts, indent) = if columns {
        (aligned, sample)
    } else {
        (flowed, 0.0)
    };

    let mut top = sheet.y;
    for (((sample, _), label), start) in entries.iter().zip(&labels).zip(starts) {
        if start == 0.0 {
            top = sheet.y;
        }
        let x = sheet.left + start;
        sample.draw(sheet, (x, top + BODY.leading() / 2.0));
        sheet.text(
            label,
            (x + indent.max(sample.width() + SPACE), top),
            Align::Left,
            BLACK,
        );
        sheet.y = sheet.y.max(top + label.height.max(BODY.leading()) + 0.5);
    }
    if !entries.is_empty() {
        sheet.y += 4.0;
    }
}

/// How far from the left margin each entry starts.
fn flow(widths: &[f64], room: f64) -> Vec<f64> {
    let mut next = 0.0;
    let start = |width: &f64| {
        let start = if next + width > room { 0.0 } else { next };
        next = start + width + GAP;
        start
    };
    widths.iter().map(start).collect()
}
