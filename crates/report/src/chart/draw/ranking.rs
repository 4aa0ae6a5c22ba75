//! A bar from zero for each named result, with its value.

use super::flags;
use super::geometry::Rect;
use super::ink::{BLACK, Colour, MUTED, Paint, Pen, WHITE};
use super::listing::Listing;
use super::notes::Spread;
use super::numbers::{self, bounds, drawable};
use super::ruler::Ruler;
use super::sheet::Sheet;
use super::text::{BODY, widest};
use crate::Theme;
use crate::chart::columns::Columns;
use engine::estimate::Estimate;
use engine::figure::{Axis, Mark};
use polars::prelude::{DataFrame, PolarsResult};

const BAR: f64 = 10.0;

pub(super) fn draw(
    sheet: &mut Sheet,
    frame: &DataFrame,
    x_axis: &Axis,
    marks: &[Mark],
) -> PolarsResult<()> {
    let scale = &x_axis.scale;
    let values: Vec<_> = frame.estimates("")?.iter().map(drawable).collect();
    let places = numbers::fair_decimals(scale, values.iter().flatten());
    let show = |value: Estimate| numbers::show(scale, value.mean, places);
    let shown: Vec<_> = values
        .iter()
        .map(|value| sheet.measure(BODY, &value.map_or("–".into(), show)))
        .collect();
    let names = frame.texts("name")?;
    let range = sheet.adjustments.range(false, 0);
    let is_shown = |at: f64| at.is_finite() && numbers::within(range, at);
    let marks: Vec<_> = marks
        .iter()
        .filter(|mark| is_shown(mark.at))
        .cloned()
        .collect();
    sheet
        .notes
        .beyond(range, values.iter().flatten().map(|value| value.mean));

    let listing = Listing::new(sheet, &names, 0.34);
    let reach = values
        .iter()
        .flatten()
        .flat_map(bounds)
        .chain(marks.iter().map(|mark| mark.at))
        .chain([0.0]);
    let ends = (listing.left, sheet.right - widest(&shown) - 4.0);
    let x = Ruler::level(
        sheet,
        scale,
        range.unwrap_or(numbers::span(scale, reach)),
        ends,
    );
    flags::draw(sheet, &x, &marks, &[]);
    let (mut graph, tops) = listing.draw(sheet, x.clone(), &vec![BAR; values.len()]);
    let rows = (graph.plot.top, graph.plot.bottom);

    // Light enough for a black whisker to show on it.
    let usual = if sheet.theme == Theme::Grey {
        Colour::grey(0xa0)
    } else {
        Colour::hex(0x4a9ccb)
    };
    let bars = values
        .iter()
        .zip(&tops)
        .filter_map(|(value, &top)| Some(((*value)?, top)));
    for ((value, &top), name) in values.iter().zip(&tops).zip(&names) {
        let paint = Paint::flat(sheet.colour_of(name).or(sheet.chosen(0)).unwrap_or(usual));
        value.inspect(|value| graph.bar(sheet, [(0.0, top), (value.mean, top + BAR)], paint));
    }
    let whiskers =
        bars.map(|(value, top)| graph.level_whisker(value, top + BAR / 2.0, Pen::thin(BLACK)));
    sheet
        .notes
        .spread(Spread::Whiskers, "95% interval", whiskers.collect());
    sheet.line_behind_text(x.at(0.0), rows, Pen::thin(MUTED));

    for ((value, label), top) in values.iter().zip(&shown).zip(tops.iter().copied()) {
        let left = x.at(value.map_or(0.0, |value| value.high.max(0.0))) + 3.0;
        sheet.patch(
            label,
            Rect::new(left, top, label.width, label.height),
            BLACK,
            WHITE,
        );
    }
    for mark in &marks {
        sheet.line_behind_text(x.at(mark.at), rows, flags::MARK);
    }
    graph.annotate(sheet, 0, Vec::new(), |(x, row)| {
        Some((x, tops.get(row as usize)? + BAR / 2.0))
    });
    graph.x_axis(sheet, Some(x_axis));
    Ok(())
}
