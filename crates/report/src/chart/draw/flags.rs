//! Labels above a plot for upright marks and for zones, stacked where they would collide.

use super::geometry::Rect;
use super::ink::{BLACK, MUTED, Pen, RULE, WHITE};
use super::ruler::Ruler;
use super::sheet::{Align, Sheet};
use super::text::{Block, SMALL};
use engine::figure::{Mark, Zone};

pub(super) const MARK: Pen = Pen {
    dash: Some((3.0, 2.0)),
    ..Pen::thin(MUTED)
};

/// A label and the stem that ties it to `x`. Heights count up from the top of the plot, which is 0.
struct Flag {
    label: Block,
    place: Rect,
    stem: Option<(f64, Pen)>,
}

impl Flag {
    fn hides_stem_of(&self, other: &Self) -> bool {
        let beside = |x| x < self.place.left - 1.5 || x > self.place.right + 1.5;
        other
            .stem
            .is_some_and(|(x, _)| !beside(x) && other.place.top < self.place.bottom)
    }
}

/// The left and right edges of a zone on the page, if any of it shows.
pub(super) fn edges(zone: &Zone, x: &Ruler) -> Option<(f64, f64)> {
    let left = zone.from.map_or(x.ends.0, |at| x.at(at));
    let right = zone.to.map_or(x.ends.1, |at| x.at(at));
    (right - left > 0.5).then_some((left, right))
}

/// Draws the labels, and leaves the sheet at the top of the plot.
pub(super) fn draw(sheet: &mut Sheet, x: &Ruler, marks: &[Mark], zones: &[Zone]) {
    let zones: Vec<_> = zones
        .iter()
        .filter_map(|zone| Some((zone, edges(zone, x)?)))
        .collect();
    let floor = if zones.is_empty() { 0.0 } else { -3.5 };
    let mut flags: Vec<Flag> = Vec::new();
    let mut stemmed = Vec::new();
    for &(zone, (left, right)) in &zones {
        // The label keeps to the widest stretch of the zone that no mark passes through.
        let mut cuts: Vec<_> = marks
            .iter()
            .map(|mark| x.at(mark.at).clamp(left, right))
            .chain([left, right])
            .collect();
        cuts.sort_by(f64::total_cmp);
        let stretches = cuts
            .array_windows()
            .map(|&[from, to]| (to - from, from.midpoint(to)));
        let (room, middle) = stretches
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap_or_default();
        let label = sheet.wrap(SMALL, &zone.label, room - 4.0);
        let place = Rect::around(
            (middle, floor - label.height / 2.0),
            label.width,
            label.height,
        );
        if label.broken
            || label.lines.len() > 3
            || flags.iter().any(|flag| flag.place.overlaps(&place))
        {
            stemmed.push((middle, &zone.label, Pen::thin(RULE)));
        } else {
            flags.push(Flag {
                label,
                place,
                stem: None,
            });
        }
    }
    let floor = flags
        .iter()
        .map(|flag| flag.place.top)
        .fold(floor, f64::min);
    stemmed.extend(marks.iter().map(|mark| (x.at(mark.at), &mark.label, MARK)));
    stemmed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let stems: Vec<_> = stemmed.iter().map(|&(at, ..)| at).collect();
    for &(at, text, pen) in &stemmed {
        let label = sheet.wrap(SMALL, text, (sheet.room() * 0.45).min(150.0));
        let flag = hoist(sheet, &flags, &stems, label, (at, pen), floor);
        flags.push(flag);
    }

    sheet.y -= flags
        .iter()
        .map(|flag| flag.place.top)
        .fold(floor, f64::min);
    let top = sheet.y;
    for (_, (left, right)) in zones {
        let left = left + 0.2;
        let right = right - 0.2;
        sheet.line(
            [
                (left, top),
                (left, top - 2.5),
                (right, top - 2.5),
                (right, top),
            ],
            Pen::thin(RULE),
        );
    }
    for flag in &flags {
        if let Some((at, pen)) = flag.stem {
            sheet.line([(at, top), (at, top + flag.place.top + 1.5)], pen);
        }
    }
    for Flag { label, place, stem } in &flags {
        let place = Rect::new(place.left, top + place.top, label.width, label.height);
        let colour = if stem.is_some_and(|(_, pen)| pen == MARK) {
            BLACK
        } else {
            MUTED
        };
        let (x, align) = match *stem {
            Some((at, _)) if at < place.left => (place.left, Align::Left),
            Some(_) => (place.right, Align::Right),
            None => (place.centre().0, Align::Center),
        };
        sheet.clear(place, WHITE);
        sheet.text(label, (x, place.top), align, colour);
    }
}

/// The lowest place to either side of the stem that touches no label and hides the fewest other stems.
fn hoist(
    sheet: &Sheet,
    flags: &[Flag],
    stems: &[f64],
    label: Block,
    stem: (f64, Pen),
    floor: f64,
) -> Flag {
    let sides = [stem.0 + 2.5, stem.0 - 2.5 - label.width];
    let sides = sides.map(|left| left.min(sheet.right - label.width).max(sheet.left));
    let floors = flags
        .iter()
        .map(|flag| flag.place.top - 0.5)
        .filter(|&top| top < floor)
        .chain([floor]);
    let choices = floors.flat_map(|floor| {
        sides.map(|left| Rect::new(left, floor - label.height, label.width, label.height))
    });
    let flag = |place| Flag {
        label: label.clone(),
        place,
        stem: Some(stem),
    };
    let cost = |new: &Flag| {
        let hidden = flags
            .iter()
            .filter(|old| old.hides_stem_of(new) || new.hides_stem_of(old))
            .count();
        // Stems still to come stand to the left, and would have to pass behind this label.
        let coming = stems
            .iter()
            .filter(|&&at| at <= stem.0 && new.place.left - 1.5 < at)
            .count();
        (hidden + coming) as f64 * 100.0 - new.place.bottom
    };
    let clear = choices.filter(|place| {
        !flags
            .iter()
            .any(|old| old.place.overlaps(&place.grown(3.0, 0.0)))
    });
    let best = clear.map(flag).min_by(|a, b| cost(a).total_cmp(&cost(b)));
    best.expect("there is always room above every label")
}
