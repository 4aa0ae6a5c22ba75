//! A grid of shaded cells with their values, a key and a contour.

use super::contour;
use super::geometry::{Point, Rect};
use super::graph::{Graph, plot_height};
use super::ink::{BLACK, Paint, Pen, WHITE};
use super::legend::{self, Sample};
use super::numbers;
use super::ruler::Ruler;
use super::sheet::Sheet;
use super::text::{BODY, Block, SMALL, widest};
use crate::chart::columns::Columns;
use engine::estimate::Estimate;
use engine::figure::{Axis, Mark, Scale};
use polars::prelude::{DataFrame, PlIndexSet, PolarsResult};

const CONTOUR: Pen = Pen {
    colour: BLACK,
    width: 1.4,
    dash: None,
};
/// Steps from the lightest shade to the darkest: few enough to keep a PNG's palette exact.
const SHADES: f64 = 48.0;

pub(super) fn draw(
    sheet: &mut Sheet,
    frame: &DataFrame,
    [x_axis, y_axis, value]: [&Axis; 3],
    contour: Option<&Mark>,
) -> PolarsResult<()> {
    let mut frame = frame.clone();
    for (column, upright) in [("x", false), ("y", true)] {
        let shown = |at: f64| numbers::within(sheet.adjustments.range(upright, 0), at);
        frame = frame.filter(&frame.numbers(column)?.into_iter().map(shown).collect())?;
    }
    if frame.height() == 0 {
        sheet.notes.nothing();
        return Ok(());
    }
    let frame = &frame;
    let (xs, columns) = slots(frame, "x")?;
    let (mut ys, mut rows) = slots(frame, "y")?;
    // Numbers run up the page, as on any graph; names run down it, as in any table.
    if is_named(y_axis) {
        ys.reverse();
        rows.iter_mut().for_each(|row| *row = ys.len() - 1 - *row);
    }
    let results = frame.estimates("")?;
    let mut grid = vec![vec![f64::NAN; xs.len()]; ys.len()];
    for ((row, column), result) in rows.into_iter().zip(columns).zip(&results) {
        grid[row][column] = result.mean;
    }
    let span = numbers::span(&value.scale, grid.iter().flatten().copied());
    let theme = sheet.theme;
    let steps = Ruler::bare(span, (0.0, SHADES));
    let shade = |value: f64| theme.ramp(steps.at(value).round() / SHADES);

    draw_key(sheet, value, span);
    let stepped = is_named(x_axis) || is_named(y_axis);
    let strokes = contour
        .map(|mark| trace(sheet, stepped, &grid, mark))
        .unwrap_or_default();
    sheet.heading(&y_axis.label);
    let names: Vec<_> = labels(y_axis, &ys)
        .iter()
        .map(|name| sheet.wrap(BODY, name, sheet.room() * 0.28))
        .collect();
    let left = sheet.left + widest(&names) + 4.0;
    let width = (sheet.right - left) / xs.len() as f64;
    let mut height = (plot_height(sheet) * 1.3 / ys.len() as f64).min(26.0 * sheet.stretch);
    if is_named(y_axis) || ys.len() <= 16 {
        height = names
            .iter()
            .map(|name| name.height + 3.0)
            .fold(height, f64::max);
    }
    let x = Ruler::columns(
        sheet,
        &labels(x_axis, &xs),
        is_named(x_axis),
        (left, sheet.right),
    );
    let y = Ruler::rows(names, height * ys.len() as f64)
        .under(sheet.y + ((BODY.leading() - height) / 2.0).max(0.0));
    let mut graph = Graph::new(sheet, x, y);

    // Small cells overlap by a hair, so that no seam shows between them.
    let gap = if width.min(height) > 10.0 { 0.8 } else { -0.2 };
    let across = 0.5 - gap / width / 2.0;
    let up = 0.5 - gap / height / 2.0;
    let mut cells = Vec::new();
    for (y, values) in (0..).map(f64::from).zip(&grid) {
        for (x, &value) in (0..)
            .map(f64::from)
            .zip(values)
            .filter(|(_, value)| value.is_finite())
        {
            graph.bar(
                sheet,
                [(x - across, y - up), (x + across, y + up)],
                Paint::flat(shade(value)),
            );
            cells.push((graph.page((x, y)), value));
        }
    }
    for pen in [
        Pen {
            colour: WHITE,
            width: 2.8,
            ..CONTOUR
        },
        CONTOUR,
    ] {
        contour::join(&strokes)
            .into_iter()
            .for_each(|path| _ = graph.line(path, pen));
    }
    let labels = values(sheet, &value.scale, &results, &cells, (width, height));
    for (label, (middle, value)) in labels.iter().zip(cells) {
        let ground = shade(value);
        sheet.patch(
            label,
            Rect::around(middle, label.width, label.height),
            ground.contrast(),
            ground,
        );
    }
    // A note stands in the corner of its cell, clear of the value.
    let slot = |all: &[f64], at: f64| {
        all.iter()
            .position(|it| (it - at).abs() < 1e-9)
            .map(|it| it as f64 + 0.35)
    };
    graph.annotate(sheet, 0, Vec::new(), |(x, y)| {
        slot(&xs, x).zip(slot(&ys, y))
    });
    graph.y_labels();
    graph.x_axis(sheet, Some(x_axis));
    Ok(())
}

/// The different values in a column as they first appear, and which of them each row has.
fn slots(frame: &DataFrame, column: &str) -> PolarsResult<(Vec<f64>, Vec<usize>)> {
    let mut seen = PlIndexSet::default();
    let places = frame
        .numbers(column)?
        .iter()
        .map(|value| seen.insert_full(value.to_bits()).0)
        .collect();
    Ok((seen.into_iter().map(f64::from_bits).collect(), places))
}

fn is_named(axis: &Axis) -> bool {
    matches!(axis.scale, Scale::Names(_))
}

fn labels(axis: &Axis, values: &[f64]) -> Vec<String> {
    let places = numbers::decimals(&axis.scale, values.iter().copied());
    values
        .iter()
        .map(|&value| numbers::show(&axis.scale, value, places))
        .collect()
}

fn draw_key(sheet: &mut Sheet, axis: &Axis, (low, high): numbers::Span) {
    sheet.heading(&axis.label);
    let top = sheet.y;
    let bottom = sheet.y + 6.0;
    let x = Ruler::level(
        sheet,
        &axis.scale,
        (low, high),
        (sheet.left, sheet.left + sheet.room().min(170.0)),
    );
    let mut graph = Graph::strip(sheet, x, top, bottom);
    for step in (0..=SHADES as u32).map(f64::from) {
        // Each shade runs to the end and is covered by the next, which leaves no seams.
        let from = low + (high - low) * (step - 0.5) / SHADES;
        graph.bar(
            sheet,
            [(from, top), (high, bottom)],
            Paint::flat(sheet.theme.ramp(step / SHADES)),
        );
    }
    graph.x_axis(sheet, None);
    sheet.y += 4.0;
}

/// Finds the contour, and says what it is or that there is none.
fn trace(sheet: &mut Sheet, stepped: bool, grid: &[Vec<f64>], mark: &Mark) -> Vec<[Point; 2]> {
    let strokes = if stepped {
        contour::stepped(grid, mark.at)
    } else {
        contour::smooth(grid, mark.at)
    };
    if strokes.is_empty() {
        sheet.notes.add(format!(
            "Not crossed anywhere in this grid: {}.",
            mark.label
        ));
    } else {
        legend::draw(sheet, &[(Sample::Line(CONTOUR, None), mark.label.clone())]);
    }
    strokes
}

/// Every cell's value in the fullest form that all have room for, or none.
fn values(
    sheet: &Sheet,
    scale: &Scale,
    all: &[Estimate],
    cells: &[(Point, f64)],
    room: Point,
) -> Vec<Block> {
    let places = numbers::fair_decimals(scale, all.iter());
    let percent = matches!(scale, Scale::Share | Scale::Percent);
    let fewer = places.saturating_sub(1);
    let forms = [
        (BODY, places, false),
        (SMALL, places, false),
        (SMALL, fewer, false),
        (SMALL, fewer, percent),
    ];
    let written = |(font, places, bare)| -> Vec<Block> {
        let shown = cells
            .iter()
            .map(|&(_, value)| short_of_certain(scale, value, places));
        shown
            .map(|shown| sheet.measure(font, shown.trim_end_matches(|c| bare && c == '%')))
            .collect()
    };
    let mut forms = forms
        .into_iter()
        .filter(|(font, ..)| font.leading() <= room.1)
        .map(written);
    forms
        .find(|labels| widest(labels) + 4.0 <= room.0)
        .unwrap_or_default()
}

/// A share that only rounds to all or none is written ">99%" or "<1%".
fn short_of_certain(scale: &Scale, value: f64, places: usize) -> String {
    let show = |value| numbers::show(scale, value, places);
    let last_digit = 10f64.powi(-2 - places as i32);
    match show(value) {
        shown if *scale != Scale::Share || value <= 0.0 || value >= 1.0 => shown,
        shown if shown == show(1.0) => format!(">{}", show(1.0 - last_digit)),
        shown if shown == show(0.0) => format!("<{}", show(last_digit)),
        shown => shown,
    }
}

#[test]
fn only_a_certainty_is_written_as_one() {
    let shown =
        [0.0, 0.004, 0.5, 0.997, 1.0].map(|share| short_of_certain(&Scale::Share, share, 0));
    assert_eq!(shown, ["0%", "<1%", "50%", ">99%", "100%"]);
}
