//! Named points with an interval each way.

use super::axis::{Level, OVERHANG, Upright, plot_height};
use super::font::BODY;
use super::geometry::Rect;
use super::ink::{Pen, RULE, WHITE};
use super::place::Placer;
use super::scale::{self, Ruler, Span, bounds, drawable};
use super::sheet::Sheet;
use crate::chart::columns::Columns;
use engine::figure::{Axis, Scale};
use polars::prelude::{DataFrame, PolarsResult};

pub(super) fn draw(sheet: &mut Sheet, frame: &DataFrame, x_axis: &Axis, y_axis: &Axis) -> PolarsResult<()> {
    let rows = frame.texts("name")?.into_iter().zip(frame.estimates("x_")?).zip(frame.estimates("y_")?);
    let points = rows.filter_map(|((name, x), y)| Some((name, drawable(&x)?, drawable(&y)?)));
    let points: Vec<_> = points.collect();
    if points.is_empty() {
        sheet.note_nothing();
        return Ok(());
    }
    let height = plot_height(sheet) * 1.2;
    let y_span = padded(&y_axis.scale, points.iter().flat_map(|(.., y)| bounds(y)));
    let upright = Upright::new(sheet, &y_axis.scale, y_span, height);
    sheet.heading(&y_axis.label);
    let corner = (sheet.left + upright.gutter(), sheet.y + 4.0);
    let plot = Rect::between(corner, (sheet.right - OVERHANG, corner.1 + height));
    let x_span = padded(&x_axis.scale, points.iter().flat_map(|(_, x, _)| bounds(x)));
    let (x, y) = (Ruler { span: x_span, ends: (plot.left, plot.right) }, upright.ruler(&plot));
    upright.draw(sheet, &plot);
    sheet.y = plot.bottom;
    Level::new(sheet, &x_axis.scale, x).draw(sheet, Some(x_axis));

    let whiskers = points.iter().flat_map(|(_, across, up)| {
        let level = [across.low, across.high].map(|end| (x.at(end), y.at(up.mean)));
        [level, [up.low, up.high].map(|end| (x.at(across.mean), y.at(end)))]
    });
    sheet.whiskers(whiskers.clone(), Pen::thin(RULE), "95% interval");
    let names = points.iter().map(|(name, across, up)| ((x.at(across.mean), y.at(up.mean)), name.as_str()));
    let names: Vec<_> = names.collect();
    let mut placer = Placer {
        within: Rect { right: sheet.right, bottom: plot.bottom - 1.0, ..plot },
        points: names.iter().map(|&(at, _)| at).collect(),
        paths: whiskers.map(Vec::from).collect(),
    };
    placer.name_all(sheet, &names, BODY);
    for (at, _) in names {
        sheet.disc(at, 3.0, sheet.theme.pen(0).colour, Some(WHITE));
    }
    Ok(())
}

/// Leaves a margin round the points, but does not take a share past 0 or 100% to do so.
fn padded(scale: &Scale, values: impl Iterator<Item = f64>) -> Span {
    let (low, high) = scale::span(scale, values);
    let pad = (high - low) * 0.08;
    match scale {
        Scale::Names(_) => (low, high),
        Scale::Share if low >= 0.0 && high <= 1.0 => ((low - pad).max(0.0), (high + pad).min(1.0)),
        _ => (low - pad, high + pad),
    }
}
