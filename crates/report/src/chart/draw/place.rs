//! Finds room inside a plot for a label, clear of other text and of what is drawn.

use super::geometry::{Point, Rect, along, distance};
use super::ink::{BLACK, Pen, RULE, WHITE};
use super::sheet::Sheet;
use super::text::{BODY, Block};
use crate::print::Font;

/// The directions tried from a point, best first.
#[rustfmt::skip]
const BEARINGS: [Point; 16] = [
    (1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0), (0.7, -0.7), (-0.7, -0.7), (0.7, 0.7), (-0.7, 0.7),
    (0.9, -0.4), (0.9, 0.4), (-0.9, -0.4), (-0.9, 0.4), (0.4, -0.9), (-0.4, -0.9), (0.4, 0.9), (-0.4, 0.9),
];
/// A label this near to its point needs no leader.
const NEAR: f64 = 5.0;

pub(super) struct Placer {
    pub(super) within: Rect,
    /// Markers, which no label may cover.
    pub(super) points: Vec<Point>,
    /// Lines that a label avoids if it can.
    pub(super) paths: Vec<Vec<Point>>,
}

impl Placer {
    /// Whether a label may stand at `place` at all.
    pub(super) fn allows(&self, sheet: &Sheet, place: &Rect) -> bool {
        let covers = |&point: &Point| distance(place.nearest(point), point) < NEAR - 1.0;
        self.within.holds(place) && !self.points.iter().any(covers) && sheet.is_free(place)
    }

    pub(super) fn crossings(&self, place: &Rect) -> usize {
        let place = place.grown(1.0, 0.5);
        self.paths
            .iter()
            .filter(|path| place.crossed_by(path))
            .count()
    }

    /// Writes the author's notes for `panel`, each at a dot, and takes them off the sheet's list.
    /// One that `page` finds no place for stays there.
    pub(super) fn annotate(
        &mut self,
        sheet: &mut Sheet,
        panel: usize,
        page: impl Fn(Point) -> Option<Point>,
    ) {
        let own = sheet
            .adjustments
            .notes
            .extract_if(.., |(own, at, _)| *own == panel && page(*at).is_some());
        let notes: Vec<_> = own
            .filter_map(|(_, at, text)| Some((page(at)?, text)))
            .collect();
        self.points.extend(notes.iter().map(|(at, _)| *at));
        for (at, text) in &notes {
            self.name_all(sheet, &[(*at, text)], BODY);
            sheet.disc(*at, 2.0, BLACK, Some(WHITE));
        }
    }

    /// Names each point. A name that finds no room becomes a number, explained in the notes.
    pub(super) fn name_all(&mut self, sheet: &mut Sheet, names: &[(Point, &str)], font: Font) {
        for &(at, name) in names {
            let widths = [
                (self.within.width() * 0.6).min(140.0),
                (self.within.width() * 0.35).min(80.0),
            ];
            let shapes = widths.map(|width| sheet.wrap(font, name, width));
            if name.trim().is_empty() || self.name(sheet, at, &shapes) {
                continue;
            }
            if self.name(
                sheet,
                at,
                &[sheet.measure(font, &(sheet.notes.numbered + 1).to_string())],
            ) {
                sheet.notes.numbered += 1;
                sheet
                    .notes
                    .add(format!("{} = {name}.", sheet.notes.numbered));
            } else {
                sheet.notes.add(format!("No room to label {name}."));
            }
        }
    }

    fn name(&mut self, sheet: &mut Sheet, at: Point, shapes: &[Block]) -> bool {
        let mut best: Option<(f64, &Block, Rect)> = None;
        for reach in [NEAR, 11.0, 17.0, 24.0, 32.0, 42.0, 54.0, 70.0] {
            for (label, (across, down)) in shapes
                .iter()
                .flat_map(|label| BEARINGS.map(|to| (label, to)))
            {
                let side = |bearing: f64| {
                    if bearing == 0.0 {
                        0.0
                    } else {
                        bearing.signum() / 2.0
                    }
                };
                let x = at.0 + across * reach + side(across) * label.width;
                let y = at.1 + down * reach + side(down) * label.height;
                let place = Rect::around((x, y), label.width, label.height);
                if best.is_some_and(|(least, ..)| least <= reach) || !self.allows(sheet, &place) {
                    continue;
                }
                let cost = reach + self.confusion(sheet, at, &place) + label.lines.len() as f64;
                if best.is_none_or(|(least, ..)| cost < least) {
                    best = Some((cost, label, place));
                }
            }
        }
        let Some((_, label, place)) = best else {
            return false;
        };
        if let Some(leader) = leader(at, &place) {
            sheet.line(leader, Pen::thin(RULE));
            self.paths.push(leader.to_vec());
        }
        sheet.patch(label, place, BLACK, WHITE);
        true
    }

    /// What a reader would lose by this place, in points of extra distance.
    fn confusion(&self, sheet: &Sheet, at: Point, place: &Rect) -> f64 {
        let others = self
            .points
            .iter()
            .filter(|&&point| distance(point, at) > 1.0);
        let muddled = match leader(at, place) {
            Some(leader) => {
                let struck = others
                    .filter(|&&point| Rect::around(point, 5.0, 5.0).crossed_by(&leader))
                    .count();
                struck + 4 * usize::from(sheet.strikes_text(&leader))
            }
            // With no leader, a label is read as belonging to the nearest point.
            None => others
                .filter(|&&point| distance(place.nearest(point), point) < NEAR + 4.0)
                .count(),
        };
        20.0 * muddled as f64 + 14.0 * self.crossings(place) as f64
    }
}

fn leader(at: Point, place: &Rect) -> Option<[Point; 2]> {
    let end = place.grown(1.0, 0.0).nearest(at);
    let length = distance(at, end);
    (length > NEAR + 1.0).then(|| [along(at, end, 3.0 / length), end])
}
