//! Series as lines with bands, and their names at the right-hand end.

use super::geometry::{Point, extent};
use super::graph::Graph;
use super::ink::{BLACK, Pen, RULE};
use super::legend::Sample;
use super::notes::Spread;
use super::sheet::{Align, Sheet};
use super::text::{BODY, Block, widest};
use crate::Theme;
use engine::figure::{Curves, Series};

/// Markers on one line stand about this far apart.
const MARKER_GAP: f64 = 44.0;
/// Room for a leader between the end of a line and its name.
const LEADER: f64 = 11.0;

pub(super) fn sample(sheet: &Sheet, nth: usize) -> Sample {
    Sample::Line(sheet.pen(nth), (sheet.theme == Theme::Grey).then_some(nth))
}

/// Returns each line's path.
pub(super) fn draw(sheet: &mut Sheet, graph: &mut Graph, curves: &Curves) -> Vec<Vec<Point>> {
    let count = curves.series.len();
    for (nth, Series { points, .. }) in curves.series.iter().enumerate() {
        let colour = sheet.pen(nth).colour;
        if let [(x, y)] = points[..] {
            let whisker = graph.upright_whisker(x, y, Pen::thin(colour));
            sheet
                .notes
                .spread(Spread::Whiskers, &curves.band, vec![whisker]);
        } else {
            let among_few = if colour == BLACK { 0.13 } else { 0.2 };
            let band = graph.band(points, colour, if count > 3 { 0.08 } else { among_few });
            sheet.notes.spread(Spread::Bands, &curves.band, band);
        }
    }
    // The first series matters most, so it is drawn last.
    let line = |(nth, series): (usize, &Series)| {
        graph.line(
            series.points.iter().map(|(x, y)| (*x, y.mean)).collect(),
            sheet.pen(nth),
        )
    };
    let mut paths: Vec<_> = curves.series.iter().enumerate().rev().map(line).collect();
    paths.reverse();
    for (nth, path) in paths.iter().enumerate().rev() {
        let grey = sheet.theme == Theme::Grey;
        // Each series starts its markers at a different place, so that those of close lines do not pile up.
        let mut next = graph.plot.left + MARKER_GAP * nth as f64 / count as f64;
        for (index, &point) in path.iter().enumerate() {
            let last = index + 1 == path.len();
            let (x, y) = curves.series[nth].points[index];
            if graph.y.is_chosen && !graph.shows((x, y.mean)) {
                continue;
            }
            if path.len() == 1 || (grey && count > 1 && (point.0 >= next || last)) {
                sheet.marker(point, if grey { nth } else { 0 }, sheet.pen(nth).colour);
                next += MARKER_GAP * ((point.0 - next) / MARKER_GAP + 1.0).floor();
            }
        }
    }
    paths
}

/// Names in the right margin, each beside the end of its line.
pub(super) struct EndLabels {
    /// Each with its series and that series' last point.
    labels: Vec<(usize, Point, Block)>,
    /// In grey a marker stands before each name, since colour cannot tie it to its line.
    indent: f64,
}

impl EndLabels {
    /// Nothing if the names are too long or too many, or if some line stops short of the margin.
    pub(super) fn new(sheet: &Sheet, curves: &Curves, height: f64) -> Option<Self> {
        let (first, last) = extent(
            curves
                .series
                .iter()
                .flat_map(|series| &series.points)
                .map(|(x, _)| *x),
        )?;
        let mut labels = Vec::new();
        for (nth, series) in curves.series.iter().enumerate() {
            let Some(&(x, y)) = series.points.last() else {
                continue;
            };
            let label = sheet.wrap(BODY, &series.name, sheet.room() * 0.21);
            if label.broken || label.lines.len() > 2 || x < last || first == last {
                return None;
            }
            labels.push((nth, (x, y.mean), label));
        }
        labels.sort_by(|a, b| b.1.1.total_cmp(&a.1.1));
        let fits = labels.iter().map(|(.., label)| label.height).sum::<f64>() <= height;
        let beyond = curves.marks.iter().any(|mark| mark.at > last);
        let indent = if sheet.theme == Theme::Grey { 7.0 } else { 0.0 };
        (curves.series.len() > 1 && fits && !beyond).then_some(Self { labels, indent })
    }

    pub(super) fn width(&self) -> f64 {
        LEADER + self.indent + widest(self.labels.iter().map(|(.., label)| label))
    }

    pub(super) fn draw(&self, sheet: &mut Sheet, Graph { plot, x, y, .. }: &Graph) {
        let adjustments: Vec<_> = self
            .labels
            .iter()
            .map(|(_, end, label)| (y.at(end.1), label.height))
            .collect();
        let tops = spread(&adjustments, plot.top, plot.bottom + 4.0);
        for ((nth, end, label), top) in self.labels.iter().zip(tops) {
            let colour = sheet.pen(*nth).colour;
            let end = (x.at(end.0), y.at(end.1));
            let middle = top + label.height / 2.0;
            let start = plot.right + LEADER;
            let leader = [(end.0 + 3.0, end.1), (start - 2.0, middle)];
            if self.indent > 0.0 {
                sheet.line(leader, Pen::thin(RULE));
                sheet.marker((start + 2.0, middle), *nth, colour);
                sheet.text(label, (start + self.indent, top), Align::Left, BLACK);
            } else {
                sheet.line(leader, Pen::thin(colour));
                sheet.text(label, (start, top), Align::Left, colour.for_text());
            }
        }
    }
}

/// Tops for labels, given each one's wished-for middle and its height. Crowded ones move apart evenly.
fn spread(adjustments: &[(f64, f64)], top: f64, bottom: f64) -> Vec<f64> {
    // Runs of touching labels: how many, their height, and the sum of the tops each would give the run.
    let mut runs: Vec<(f64, f64, f64)> = Vec::new();
    let start =
        |&(count, height, sum): &(f64, f64, f64)| (sum / count).min(bottom - height).max(top);
    for &(middle, height) in adjustments {
        let mut run = (1.0, height, middle - height / 2.0);
        while let Some(above) = runs.pop_if(|above| start(above) + above.1 > start(&run)) {
            run = (
                above.0 + run.0,
                above.1 + run.1,
                above.2 + run.2 - above.1 * run.0,
            );
        }
        runs.push(run);
    }
    let mut tops = Vec::new();
    let mut heights = adjustments.iter().map(|wish| wish.1);
    for run in &runs {
        let mut next = start(run);
        for height in heights.by_ref().take(run.0 as usize) {
            tops.push(next);
            next += height;
        }
    }
    tops
}
