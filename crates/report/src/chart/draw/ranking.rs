//! A bar from zero for each named result, with its value.

use super::axis::Level;
use super::flags;
use super::font::{BODY, widest};
use super::geometry::Rect;
use super::ink::{BLACK, Colour, MUTED, Paint, Pen, WHITE};
use super::listing::Listing;
use super::scale::{self, Ruler, bounds, drawable};
use super::sheet::Sheet;
use crate::Theme;
use crate::chart::columns::Columns;
use engine::figure::{Axis, Mark};
use polars::prelude::{DataFrame, PolarsResult};

const BAR: f64 = 10.0;

pub(super) fn draw(sheet: &mut Sheet, frame: &DataFrame, x_axis: &Axis, marks: &[Mark]) -> PolarsResult<()> {
    if frame.height() == 0 {
        sheet.note_nothing();
        return Ok(());
    }
    let scale = &x_axis.scale;
    let values: Vec<_> = frame.estimates("")?.iter().map(drawable).collect();
    let places = scale::fair_decimals(scale, values.iter().flatten());
    let shown =
        values.iter().map(|value| value.map_or("–".into(), |value| scale::show(scale, value.mean, places)));
    let shown: Vec<_> = shown.map(|text| BODY.line(&text)).collect();
    let marks: Vec<_> = marks.iter().filter(|mark| mark.at.is_finite()).cloned().collect();

    let listing = Listing::new(sheet, frame.texts("name")?.iter(), 0.34);
    let reach = values.iter().flatten().flat_map(bounds).chain(marks.iter().map(|mark| mark.at)).chain([0.0]);
    let x =
        Ruler { span: scale::span(scale, reach), ends: (listing.left, sheet.right - widest(&shown) - 4.0) };
    let axis = Level::new(sheet, scale, x);
    flags::draw(sheet, x, &marks, &[]);
    let top = sheet.y;
    let tops = listing.draw(sheet, &axis, &vec![BAR; values.len()]);

    // Light enough for a black whisker to show on it.
    let paint =
        Paint::flat(if sheet.theme == Theme::Grey { Colour::grey(0xa0) } else { Colour::hex(0x4a9ccb) });
    let bars = values.iter().zip(&tops).filter_map(|(value, &top)| Some(((*value)?, top)));
    for (value, top) in bars.clone() {
        sheet.area(Rect::between((x.at(0.0), top), (x.at(value.mean), top + BAR)).corners(), paint);
    }
    let whiskers = bars.map(|(value, top)| [value.low, value.high].map(|end| (x.at(end), top + BAR / 2.0)));
    sheet.whiskers(whiskers, Pen::thin(BLACK), "95% interval");
    sheet.line_behind_text(x.at(0.0), (top, sheet.y), Pen::thin(MUTED));

    for ((value, label), top) in values.iter().zip(&shown).zip(tops) {
        let left = x.at(value.map_or(0.0, |value| value.high.max(0.0))) + 3.0;
        sheet.patch(label, Rect::new(left, top, label.width, label.height), BLACK, WHITE);
    }
    for mark in &marks {
        sheet.line_behind_text(x.at(mark.at), (top, sheet.y), flags::MARK);
    }
    axis.draw(sheet, Some(x_axis));
    Ok(())
}
