//! Writes the name of a piece of ground on it or beside it, wherever it hides least.

use super::geometry::{Point, Rect, along, closed, distance, encloses};
use super::ink::{BLACK, Paint, WHITE};
use super::place::Placer;
use super::sheet::Sheet;
use super::text::{Block, SMALL};
use crate::print::Font;

pub(super) const FONT: Font = Font {
    bold: true,
    ..SMALL
};
/// A name is tried at so many places across its ground, and so many down.
const TRIES: u32 = 12;
/// Between a name and an outline that it stands beside.
const BESIDE: f64 = 5.5;

pub(super) struct Name<'n> {
    pub(super) text: &'n str,
    pub(super) outline: Vec<Point>,
    pub(super) is_area: bool,
}

/// What is on the map already.
pub(super) struct Painted<'p> {
    pub(super) grounds: &'p [(Vec<Point>, Paint)],
    pub(super) names: &'p [Name<'p>],
    pub(super) placer: &'p Placer,
}

impl Name<'_> {
    fn path(&self) -> Vec<Point> {
        match self.is_area {
            true => closed(&self.outline),
            false => self.outline.clone(),
        }
    }

    /// Smaller things have fewer places for a name, and so choose first.
    pub(super) fn size(&self) -> f64 {
        let bounds = Rect::enclosing(&self.outline);
        bounds.width().max(bounds.height()) * f64::from(1 + u8::from(self.is_area))
    }

    /// Where `label` might stand, each with what a reader would lose by it.
    fn places(&self, label: &Block) -> Vec<(Rect, f64)> {
        let bounds = Rect::enclosing(&self.outline);
        let around = |at| Rect::around(at, label.width, label.height);
        let off_centre = |at| 20.0 * distance(at, bounds.centre()) / self.size().max(1.0);
        let mut places = Vec::new();
        let shares = || (1..TRIES).map(|nth| f64::from(nth) / f64::from(TRIES));
        for (across, down) in shares().flat_map(|x| shares().map(move |y| (x, y))) {
            let at = (
                bounds.left + bounds.width() * across,
                bounds.top + bounds.height() * down,
            );
            if self.is_area && encloses(&self.outline, at) {
                places.push((around(at), off_centre(at)));
            }
        }
        for &[from, to] in self.path().array_windows() {
            let length = distance(from, to).max(0.01);
            let (across, down) = ((from.1 - to.1) / length, (to.0 - from.0) / length);
            let reach = BESIDE + (across.abs() * label.width + down.abs() * label.height) / 2.0;
            for (share, side) in shares().flat_map(|it| [(it, reach), (it, -reach)]) {
                let (x, y) = along(from, to, share);
                let at = (x + across * side, y + down * side);
                places.push((around(at), 18.0 + 8.0 * (share - 0.5).abs()));
            }
        }
        places
    }

    /// What else `place` would hide, or be taken to name.
    fn confusion(&self, place: &Rect, painted: &Painted) -> f64 {
        let mut cost = 30.0 * painted.placer.crossings(place) as f64;
        for other in painted.names {
            let is_smaller = other.is_area && other.size() < self.size();
            if is_smaller && encloses(&other.outline, place.centre()) {
                cost += 40.0;
            }
            if place.grown(1.5, 0.5).crossed_by(&other.path()) {
                cost += 22.0;
            }
        }
        cost
    }

    /// Gives whether it found a place that was clear enough.
    pub(super) fn write(&self, sheet: &mut Sheet, painted: &Painted) -> bool {
        const WORST: f64 = 75.0;
        let one_line = sheet.wrap(FONT, self.text, 150.0);
        let stacked = sheet.wrap(FONT, self.text, one_line.width * 0.75);
        let labels = [one_line, stacked];
        let mut best: Option<(f64, &Block, Rect)> = None;
        for label in labels.iter().filter(|label| !label.broken) {
            for (place, cost) in self.places(label) {
                let cost = cost + 6.0 * (label.lines.len() as f64 - 1.0);
                let to_beat = best.map_or(WORST, |(least, ..)| least);
                if cost >= to_beat || !painted.placer.allows(sheet, &place) {
                    continue;
                }
                let cost = cost + self.confusion(&place, painted);
                if cost < to_beat {
                    best = Some((cost, label, place));
                }
            }
        }
        let Some((_, label, place)) = best else {
            return false;
        };
        let mut grounds = painted.grounds.iter();
        let below = grounds.rfind(|(corners, _)| encloses(corners, place.centre()));
        let ground = below.map_or(WHITE, |(_, paint)| paint.colour);
        let ground = if ground.contrast() == BLACK {
            ground
        } else {
            WHITE
        };
        sheet.patch(label, place, BLACK, ground);
        true
    }

    /// A place on it, for a name that must stand further off.
    pub(super) fn anchor(&self) -> Point {
        let middle = Rect::enclosing(&self.outline).centre();
        match &self.outline[..] {
            all if self.is_area && encloses(all, middle) => middle,
            [from, to, ..] => along(*from, *to, 0.5),
            _ => middle,
        }
    }
}
