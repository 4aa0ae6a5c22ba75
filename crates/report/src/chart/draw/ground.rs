//! A strip of ground under an x axis, in the symbols of the map.

use super::geometry::Rect;
use super::ink::BLACK;
use super::legend::{self, Sample};
use super::ruler::Ruler;
use super::sheet::{Align, Sheet};
use super::signs;
use super::text::BODY;
use engine::figure::Stretch;

const DEPTH: f64 = 12.0;

/// Draws the strip, the title of the axis under it, and its key.
pub(super) fn draw(sheet: &mut Sheet, x: &Ruler, ground: &[Stretch], title: &str) {
    if ground.is_empty() {
        return;
    }
    let top = sheet.y + 2.0;
    let mut key = Vec::new();
    for Stretch {
        from,
        to,
        label,
        tone,
        sign,
    } in ground
    {
        let place = Rect::between((x.at(*from), top), (x.at(*to), top + DEPTH));
        if place.width() < 0.5 {
            continue;
        }
        let paint = signs::paint(sheet.theme, *tone);
        sheet.area(place.corners(), paint);
        let count = (place.width() / 14.0).floor().max(1.0);
        for nth in 0..count as u32 {
            let at = (
                place.left + place.width() * (f64::from(nth) + 0.5) / count,
                place.centre().1,
            );
            signs::draw(
                sheet,
                *sign,
                at,
                (place.width() - 1.5).min(9.0),
                paint.colour,
            );
        }
        let entry = (Sample::Ground(paint, *sign), label.clone());
        key.extend((!key.contains(&entry)).then_some(entry));
    }
    let title = sheet.wrap(BODY, title, sheet.room());
    sheet.text(
        &title,
        (x.ends.0.midpoint(x.ends.1), top + DEPTH + 2.0),
        Align::Center,
        BLACK,
    );
    sheet.y = top + DEPTH + title.height + 6.0;
    legend::draw(sheet, &key);
}
