//! A game knows no frames, and hands over its figures as plain lists of points or of counts.

use super::{Chart, Plot, from_histogram};
use crate::frame::files::OpenedBy;
use crate::frame::{SOUND, Table};
use engine::estimate::Estimate;
use engine::figure::{self, Curves, Drawing, Figure};
use polars::prelude::*;

/// One series of a panel.
pub(crate) struct Line {
    pub(crate) name: String,
    /// It has the columns `x`, `mean`, `low` and `high`.
    pub(crate) points: DataFrame,
}

/// A panel whose series have become frames.
pub(crate) struct Panel {
    /// Its own `series` are empty.
    pub(crate) curves: Curves,
    pub(crate) lines: Vec<Line>,
}

impl Line {
    pub(crate) fn new(name: &str, points: &[(f64, Estimate)]) -> Self {
        let column = |name: &str, part: fn(&(f64, Estimate)) -> f64| {
            Float64Chunked::from_vec(name.into(), points.iter().map(part).collect()).into_column()
        };
        let columns = vec![
            column("x", |(x, _)| *x),
            column("mean", |(_, y)| y.mean),
            column("low", |(_, y)| y.low),
            column("high", |(_, y)| y.high),
        ];
        Self {
            name: name.to_owned(),
            points: DataFrame::new(points.len(), columns).expect(SOUND),
        }
    }

    /// Its rows in the frame of a chart. With no points it has one all the same, which names it.
    fn rows(&self, panel: usize, key: usize) -> PolarsResult<DataFrame> {
        let points = match self.points.height() {
            0 => &DataFrame::full_null(self.points.schema(), 1),
            _ => &self.points,
        };
        let height = points.height();
        points.hstack(&[
            Column::new("panel".into(), vec![panel as f64; height]),
            Column::new("key".into(), vec![key as f64; height]),
            Column::new("series".into(), vec![self.name.as_str(); height]),
        ])
    }
}

impl From<&Curves> for Panel {
    fn from(curves: &Curves) -> Self {
        let mut curves = curves.clone();
        if let Some(histogram) = curves.histogram.take() {
            curves
                .series
                .extend(from_histogram::series(&histogram).expect(SOUND));
        }
        let series = curves.series.drain(..);
        let lines = series.map(|it| Line::new(&it.name, &it.points)).collect();
        Self { curves, lines }
    }
}

impl Chart {
    pub(crate) fn of_panels(panels: Vec<Panel>) -> Self {
        let mut frame = Line::new("", &[]).rows(0, 0).expect(SOUND).clear();
        for (number, panel) in panels.iter().enumerate() {
            for (key, line) in panel.lines.iter().enumerate() {
                let rows = line.rows(number, key).expect(SOUND);
                frame.vstack_mut(&rows).expect(SOUND);
            }
        }
        frame.rechunk_mut();
        let curves = panels.into_iter().map(|panel| panel.curves);
        Self::new(frame, Plot::Curves(curves.collect()))
    }

    fn of_drawing(drawing: &Drawing) -> Self {
        let frame = Table::from(&drawing.data).data(OpenedBy::Spreadsheet);
        let plot = Plot::Drawing {
            width: drawing.width,
            height: drawing.height,
            shapes: drawing.shapes.clone(),
            legend: drawing.legend.clone(),
        };
        Self::new(frame.expect(SOUND), plot)
    }
}

impl From<&Figure> for Chart {
    fn from(figure: &Figure) -> Self {
        let chart = match &figure.plot {
            figure::Plot::Drawing(drawing) => Self::of_drawing(drawing),
            curves => Self::of_panels(curves.panels().iter().map(Panel::from).collect()),
        };
        chart.titled(&figure.name, &figure.title, &figure.caption)
    }
}
