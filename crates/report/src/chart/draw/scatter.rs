//! Named points with an interval each way.

use super::geometry::Rect;
use super::graph::{Graph, OVERHANG, plot_height};
use super::ink::{Pen, RULE, WHITE};
use super::notes::Spread;
use super::numbers::{self, Span, bounds, drawable, within};
use super::place::Placer;
use super::ruler::Ruler;
use super::sheet::Sheet;
use super::text::BODY;
use crate::chart::columns::Columns;
use engine::figure::{Axis, Scale};
use polars::prelude::{DataFrame, PolarsResult};

pub(super) fn draw(
    sheet: &mut Sheet,
    frame: &DataFrame,
    x_axis: &Axis,
    y_axis: &Axis,
) -> PolarsResult<()> {
    let rows = frame
        .texts("name")?
        .into_iter()
        .zip(frame.estimates("x_")?)
        .zip(frame.estimates("y_")?);
    let points = rows.filter_map(|((name, x), y)| Some((name, drawable(&x)?, drawable(&y)?)));
    let mut points: Vec<_> = points.collect();
    let [x_range, y_range] = [false, true].map(|upright| sheet.adjustments.range(upright, 0));
    sheet
        .notes
        .beyond(x_range, points.iter().map(|(_, x, _)| x.mean));
    sheet
        .notes
        .beyond(y_range, points.iter().map(|(.., y)| y.mean));
    points.retain(|(_, x, y)| within(x_range, x.mean) && within(y_range, y.mean));
    if points.is_empty() {
        sheet.notes.nothing();
        return Ok(());
    }
    let height = plot_height(sheet) * 1.2;
    let y_span = padded(&y_axis.scale, points.iter().flat_map(|(.., y)| bounds(y)));
    let y = Ruler::of_panel(sheet, 0, &y_axis.scale, y_span, height);
    sheet.heading(&y_axis.label);
    let x_span = x_range.unwrap_or(padded(
        &x_axis.scale,
        points.iter().flat_map(|(_, x, _)| bounds(x)),
    ));
    let x = Ruler::level(
        sheet,
        &x_axis.scale,
        x_span,
        (sheet.left + y.gutter(), sheet.right - OVERHANG),
    );
    let mut graph = Graph::new(sheet, x, y.under(sheet.y + 4.0));
    graph.y_grid();
    graph.x_axis(sheet, Some(x_axis));

    let pen = Pen::thin(RULE);
    let whiskers = points.iter().flat_map(|&(_, x, y)| {
        [
            graph.level_whisker(x, y.mean, pen),
            graph.upright_whisker(x.mean, y, pen),
        ]
    });
    let whiskers: Vec<_> = whiskers.collect();
    sheet
        .notes
        .spread(Spread::Whiskers, "95% interval", whiskers.clone());
    let names = points
        .iter()
        .map(|(name, x, y)| (graph.page((x.mean, y.mean)), name.as_str()));
    let names: Vec<_> = names.collect();
    let mut placer = Placer {
        within: Rect {
            right: sheet.right,
            bottom: graph.plot.bottom - 1.0,
            ..graph.plot
        },
        points: names.iter().map(|&(at, _)| at).collect(),
        paths: whiskers.into_iter().map(Vec::from).collect(),
    };
    placer.name_all(sheet, &names, BODY);
    for (at, name) in names {
        sheet.disc(
            at,
            3.0,
            sheet.colour_of(name).unwrap_or(sheet.pen(0).colour),
            Some(WHITE),
        );
    }
    placer.annotate(sheet, 0, |at| graph.shows(at).then(|| graph.page(at)));
    Ok(())
}

/// Leaves a margin round the points, but does not take a share past 0 or 100% to do so.
fn padded(scale: &Scale, values: impl Iterator<Item = f64>) -> Span {
    let (low, high) = numbers::span(scale, values);
    let pad = (high - low) * 0.08;
    match scale {
        Scale::Names(_) => (low, high),
        Scale::Share if low >= 0.0 && high <= 1.0 => ((low - pad).max(0.0), (high + pad).min(1.0)),
        _ => (low - pad, high + pad),
    }
}
