//! A game knows no frames, and hands over its figures as plain lists.

use super::columns::PARTS;
use super::{Chart, Panel, Plot};
use crate::frame::{Table, files::Reader};
use engine::estimate::Estimate;
use engine::figure::{self, Curves, Drawing, Figure, Heat, Ranking, Scatter, Tornado};
use polars::prelude::*;

impl From<&Figure> for Chart {
    fn from(figure: &Figure) -> Self {
        let chart = chart(figure.plot.clone()).expect("columns made from the same rows are of one length");
        chart.titled(&figure.name, &figure.title, &figure.caption)
    }
}

fn chart(plot: figure::Plot) -> PolarsResult<Chart> {
    Ok(match plot {
        figure::Plot::Curves(panels) => curves(panels)?,
        figure::Plot::Scatter(Scatter { x, y, points }) => {
            let names = df!("name" => each(&points, |point| point.0.as_str()))?;
            let frame = with_estimates(names, "x_", each(&points, |point| point.1))?;
            Chart::scatter(with_estimates(frame, "y_", each(&points, |point| point.2))?, x, y)
        }
        figure::Plot::Ranking(Ranking { x, rows, marks }) => {
            let names = df!("name" => each(&rows, |row| row.0.as_str()))?;
            Chart::ranking(with_estimates(names, "", each(&rows, |row| row.1))?, x, marks)
        }
        figure::Plot::Tornado(Tornado { x, base, swings }) => {
            let rows = (0_u32..).zip(&swings);
            let rows: Vec<_> =
                rows.flat_map(|(key, swing)| swing.ends.iter().map(move |end| (key, swing, end))).collect();
            let names = df!(
                "key" => each(&rows, |row| row.0),
                "parameter" => each(&rows, |row| row.1.label.as_str()),
                "source" => each(&rows, |row| row.1.source.as_str()),
                "setting" => each(&rows, |row| row.2.0.as_str()),
            )?;
            Chart::tornado(with_estimates(names, "", each(&rows, |row| row.2.1))?, x, base)
        }
        figure::Plot::Heat(Heat { x, y, value, xs, ys, cells, contour }) => {
            let rows = ys.iter().zip(&cells);
            let rows: Vec<_> = rows
                .flat_map(|(&y, cells)| xs.iter().zip(cells).map(move |(&x, &cell)| (x, y, cell)))
                .collect();
            let places = df!("x" => each(&rows, |row| row.0), "y" => each(&rows, |row| row.1))?;
            Chart::heat(with_estimates(places, "", each(&rows, |row| row.2))?, [x, y, value], contour)
        }
        figure::Plot::Drawing(Drawing { width, height, shapes, legend, data }) => Chart::new(
            Table::from(&data).data(Reader::Spreadsheet)?,
            Plot::Drawing { width, height, shapes, legend },
        ),
    })
}

fn curves(panels: Vec<Curves>) -> PolarsResult<Chart> {
    let mut rows = Vec::new();
    for (panel, curves) in (0_u32..).zip(&panels) {
        for (key, series) in (0_u32..).zip(&curves.series) {
            let row = |x, y| (panel, key, series.name.as_str(), x, y);
            rows.extend(series.points.iter().map(|&(x, y)| row(Some(x), y)));
            rows.extend(series.points.is_empty().then(|| row(None, Estimate::default())));
        }
    }
    let places = df!(
        "panel" => each(&rows, |row| row.0),
        "key" => each(&rows, |row| row.1),
        "series" => each(&rows, |row| row.2),
        "x" => each(&rows, |row| row.3),
    )?;
    let frame = with_estimates(places, "", each(&rows, |row| row.4))?;
    let panel = |Curves { style, x, y, band, marks, levels, zones, .. }| Panel {
        style,
        x,
        y,
        band,
        marks,
        levels,
        zones,
    };
    Ok(Chart::new(frame, Plot::Curves(panels.into_iter().map(panel).collect())))
}

fn with_estimates(frame: DataFrame, prefix: &str, all: Vec<Estimate>) -> PolarsResult<DataFrame> {
    let column = |nth: usize| each(&all, |one| [one.mean, one.low, one.high][nth]);
    frame.hstack(&[0, 1, 2].map(|nth| Column::new(format!("{prefix}{}", PARTS[nth]).into(), column(nth))))
}

fn each<'a, T, U>(rows: &'a [T], read: impl Fn(&'a T) -> U) -> Vec<U> {
    rows.iter().map(read).collect()
}
