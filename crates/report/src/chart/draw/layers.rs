//! Series that stand on one another, as bars or as areas.

use super::geometry::{Point, Rect};
use super::graph::Graph;
use super::ink::{BLACK, Paint, Pen, RULE};
use super::notes::Spread;
use super::ruler::Ruler;
use super::sheet::Sheet;
use super::text::{BODY, Block};
use crate::Theme;
use engine::figure::{Curves, Style};

/// Bars narrower than this are joined into one stepped shape.
const NARROW: f64 = 3.5;

/// A layer's number, its name, and where that stands.
type Label = (usize, Block, Rect);

pub(super) struct Layers {
    /// Every x of any series, in order.
    xs: Vec<f64>,
    /// For each series, its foot and its head at every x.
    layers: Vec<Vec<(f64, f64)>>,
    /// The distance between bars, if these are bars.
    pitch: Option<f64>,
}

impl Layers {
    pub(super) fn new(curves: &Curves) -> Self {
        let mut xs: Vec<_> = curves
            .series
            .iter()
            .flat_map(|series| &series.points)
            .map(|(x, _)| *x)
            .collect();
        xs.sort_by(f64::total_cmp);
        xs.dedup();
        // Values above zero and values below it each have their own pile.
        let mut piles = vec![[0.0; 2]; xs.len()];
        let mut layers = Vec::new();
        for series in &curves.series {
            let mut layer: Vec<_> = piles.iter().map(|pile| (pile[0], pile[0])).collect();
            for (x, value) in &series.points {
                let column = xs.partition_point(|other| other < x);
                let pile = &mut piles[column][usize::from(value.mean < 0.0)];
                layer[column] = (*pile, *pile + value.mean);
                *pile += value.mean;
            }
            layers.push(layer);
        }
        let pitch = xs
            .array_windows()
            .map(|[a, b]| b - a)
            .reduce(f64::min)
            .unwrap_or(1.0);
        Self {
            pitch: (curves.style == Style::Bars || xs.len() == 1).then_some(pitch),
            xs,
            layers,
        }
    }

    /// The outer edges of the first and last bars.
    pub(super) fn ends(&self) -> impl Iterator<Item = f64> {
        let half = self.pitch.unwrap_or(0.0) / 2.0;
        self.xs
            .first()
            .map(|x| x - half)
            .into_iter()
            .chain(self.xs.last().map(|x| x + half))
    }

    pub(super) fn heights(&self) -> impl Iterator<Item = f64> {
        self.layers
            .iter()
            .flatten()
            .map(|&(_, head)| head)
            .chain([0.0])
    }

    /// Only bars that start from zero can show their own intervals.
    pub(super) fn shows_intervals(&self) -> bool {
        self.pitch.is_some()
            && self
                .layers
                .iter()
                .flatten()
                .all(|&(foot, head)| foot == 0.0 || foot == head)
    }

    /// Returns the upper edge of each layer on the page.
    pub(super) fn draw(
        &self,
        sheet: &mut Sheet,
        graph: &mut Graph,
        curves: &Curves,
    ) -> Vec<Vec<Point>> {
        let per_point = (graph.x.span.1 - graph.x.span.0) / graph.x.length();
        let apart = self.pitch.filter(|pitch| pitch / per_point >= NARROW);
        let mut edges = Vec::new();
        for (nth, layer) in self.layers.iter().enumerate() {
            let alone = self.layers.len() == 1 && sheet.theme == Theme::Grey;
            let paint = if alone {
                Paint::flat(sheet.chosen(0).unwrap_or(RULE))
            } else {
                sheet.paint(nth)
            };
            let edge = self.steps(self.xs.iter().copied().zip(layer.iter().copied()));
            let heads = edge.iter().map(|&(x, (_, head))| (x, head));
            if let Some(half) = apart.map(|pitch| (pitch * 0.41).min(20.0 * per_point)) {
                for (&x, &(foot, head)) in self
                    .xs
                    .iter()
                    .zip(layer)
                    .filter(|(_, pair)| pair.0 != pair.1)
                {
                    graph.bar(sheet, [(x - half, foot), (x + half, head)], paint);
                }
            } else if layer.iter().any(|(foot, head)| foot != head) {
                let feet = edge.iter().rev().map(|&(x, (foot, _))| (x, foot));
                graph.area(sheet, heads.clone().chain(feet).collect(), paint);
            }
            edges.push(heads.map(|head| graph.page(head)).collect());
        }

        // An interval with no bar under it would be read as a bar.
        let points = curves
            .series
            .iter()
            .flat_map(|series| &series.points)
            .filter(|(_, y)| y.mean != 0.0);
        let mut points: Vec<_> = points.copied().collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (spread, ends) = if !self.shows_intervals() {
            (
                Spread::Stacked,
                points
                    .iter()
                    .map(|&(x, y)| [(x, y.low), (x, y.high)])
                    .collect(),
            )
        } else if apart.is_some() {
            let whiskers = points
                .iter()
                .map(|&(x, y)| graph.upright_whisker(x, y, Pen::thin(BLACK)));
            (Spread::Whiskers, whiskers.collect())
        } else {
            (Spread::Bands, graph.band(&self.steps(points), BLACK, 0.25))
        };
        sheet.notes.spread(spread, &curves.band, ends);
        edges
    }

    /// For bars, each point becomes a step, and they drop to zero wherever a bar is missing.
    fn steps<T: Copy + Default>(
        &self,
        points: impl IntoIterator<Item = (f64, T)>,
    ) -> Vec<(f64, T)> {
        let Some(half) = self.pitch.map(|pitch| pitch / 2.0) else {
            return points.into_iter().collect();
        };
        let mut steps: Vec<(f64, T)> = Vec::new();
        for (middle, height) in points {
            if let Some(&(end, _)) = steps.last().filter(|last| middle - half - last.0 > half) {
                steps.extend([(end, T::default()), (middle - half, T::default())]);
            }
            steps.extend([(middle - half, height), (middle + half, height)]);
        }
        steps
    }

    /// A place inside each area for its name, if every area that shows has room.
    pub(super) fn labels(
        &self,
        sheet: &Sheet,
        curves: &Curves,
        x: &Ruler,
        y: &Ruler,
    ) -> Option<Vec<Label>> {
        if self.pitch.is_some() || self.layers.len() < 2 {
            return None;
        }
        let columns: Vec<_> = self.xs.iter().map(|&at| x.at(at)).collect();
        let label = |(nth, layer): (usize, &Vec<(f64, f64)>)| {
            let label = sheet.measure(BODY, &curves.series[nth].name);
            // The opening that the layer leaves from each column to the first a label's width further on.
            let openings = columns.iter().enumerate().filter_map(|(first, left)| {
                let last = first
                    + columns[first..]
                        .iter()
                        .position(|right| right - left > label.width + 8.0)?;
                let top = layer[first..=last]
                    .iter()
                    .map(|pair| y.at(pair.1))
                    .fold(f64::MIN, f64::max);
                let bottom = layer[first..=last]
                    .iter()
                    .map(|pair| y.at(pair.0))
                    .fold(f64::MAX, f64::min);
                Some((
                    bottom - top,
                    (left.midpoint(columns[last]), top.midpoint(bottom)),
                ))
            });
            let (depth, middle) = openings.max_by(|a, b| a.0.total_cmp(&b.0))?;
            let place = Rect::around(middle, label.width, label.height);
            (depth >= label.height + 1.0).then_some((nth, label, place))
        };
        let shown = self
            .layers
            .iter()
            .enumerate()
            .filter(|(_, layer)| layer.iter().any(|(a, b)| a != b));
        shown.map(label).collect()
    }

    pub(super) fn label(&self, sheet: &mut Sheet, curves: &Curves, x: &Ruler, y: &Ruler) {
        for (nth, label, place) in self.labels(sheet, curves, x, y).unwrap_or_default() {
            let ground = sheet.paint(nth).colour;
            sheet.patch(&label, place, ground.contrast(), ground);
        }
    }
}
