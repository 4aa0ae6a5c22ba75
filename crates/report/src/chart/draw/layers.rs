//! Series that stand on one another, as bars or as areas.

use super::font::{BODY, Block};
use super::geometry::{Point, Rect};
use super::ink::{BLACK, Paint, Pen, RULE};
use super::scale::Ruler;
use super::sheet::Sheet;
use crate::Theme;
use engine::figure::{Curves, Style};

/// Bars narrower than this are joined into one stepped shape.
const NARROW: f64 = 3.5;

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
        let mut xs: Vec<_> =
            curves.series.iter().flat_map(|series| &series.points).map(|(x, _)| *x).collect();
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
        let pitch = xs.array_windows().map(|[a, b]| b - a).reduce(f64::min).unwrap_or(1.0);
        Self { pitch: (curves.style == Style::Bars || xs.len() == 1).then_some(pitch), xs, layers }
    }

    /// The outer edges of the first and last bars.
    pub(super) fn ends(&self) -> impl Iterator<Item = f64> {
        let half = self.pitch.unwrap_or(0.0) / 2.0;
        self.xs.first().map(|x| x - half).into_iter().chain(self.xs.last().map(|x| x + half))
    }

    pub(super) fn heights(&self) -> impl Iterator<Item = f64> {
        self.layers.iter().flatten().map(|&(_, head)| head).chain([0.0])
    }

    /// Only bars that start from zero can show their own intervals.
    pub(super) fn has_whiskers(&self) -> bool {
        self.pitch.is_some() && self.layers.iter().flatten().all(|&(foot, head)| foot == 0.0 || foot == head)
    }

    /// Returns the upper edge of each layer.
    pub(super) fn draw(&self, sheet: &mut Sheet, curves: &Curves, x: Ruler, y: Ruler) -> Vec<Vec<Point>> {
        let slot = self.pitch.map(|pitch| pitch / (x.span.1 - x.span.0) * x.length());
        let mut edges = Vec::new();
        for (nth, layer) in self.layers.iter().enumerate() {
            let alone = self.layers.len() == 1 && sheet.theme == Theme::Grey;
            let paint = if alone { Paint::flat(RULE) } else { sheet.theme.paint(nth) };
            let heads = self.edge(layer.iter().map(|pair| y.at(pair.1)), x, y.at(0.0), slot);
            if let Some(slot) = slot.filter(|&slot| slot >= NARROW) {
                let half = (slot * 0.41).min(20.0);
                for (&at, &(foot, head)) in self.xs.iter().zip(layer).filter(|(_, pair)| pair.0 != pair.1) {
                    let bar = Rect::between((x.at(at) - half, y.at(foot)), (x.at(at) + half, y.at(head)));
                    sheet.area(bar.corners(), paint);
                }
            } else if layer.iter().any(|(foot, head)| foot != head) {
                let feet = self.edge(layer.iter().map(|pair| y.at(pair.0)), x, y.at(0.0), slot);
                sheet.area(heads.iter().copied().chain(feet.into_iter().rev()).collect(), paint);
            }
            edges.push(heads);
        }
        if self.has_whiskers() && slot.is_some_and(|slot| slot >= NARROW) {
            // A whisker with no bar under it would be read as a bar.
            let points =
                curves.series.iter().flat_map(|series| &series.points).filter(|(_, y)| y.mean != 0.0);
            let whiskers =
                points.map(|(at, value)| [value.low, value.high].map(|end| (x.at(*at), y.at(end))));
            sheet.whiskers(whiskers, Pen::thin(BLACK), &curves.band);
        }
        edges
    }

    /// A line through `heights`; for bars, steps that drop to `zero` wherever a bar is missing.
    fn edge(&self, heights: impl Iterator<Item = f64>, x: Ruler, zero: f64, slot: Option<f64>) -> Vec<Point> {
        let points = self.xs.iter().map(|&at| x.at(at)).zip(heights);
        let Some(slot) = slot else { return points.collect() };
        let mut steps: Vec<Point> = Vec::new();
        for (middle, height) in points {
            let (left, right) = (middle - slot / 2.0, middle + slot / 2.0);
            if let Some(&(end, _)) = steps.last().filter(|last| left - last.0 > slot / 2.0) {
                steps.extend([(end, zero), (left, zero)]);
            }
            steps.extend([(left, height), (right, height)]);
        }
        steps
    }

    /// A place inside each area for its name, if every area that shows has room.
    pub(super) fn labels(&self, curves: &Curves, x: Ruler, y: Ruler) -> Option<Vec<(usize, Block, Rect)>> {
        if self.pitch.is_some() || self.layers.len() < 2 {
            return None;
        }
        let columns: Vec<_> = self.xs.iter().map(|&at| x.at(at)).collect();
        let label = |(nth, layer): (usize, &Vec<(f64, f64)>)| {
            let label = BODY.line(&curves.series[nth].name);
            // The opening that the layer leaves from each column to the first a label's width further on.
            let openings = columns.iter().enumerate().filter_map(|(first, left)| {
                let last =
                    first + columns[first..].iter().position(|right| right - left > label.width + 8.0)?;
                let top = layer[first..=last].iter().map(|pair| y.at(pair.1)).fold(f64::MIN, f64::max);
                let bottom = layer[first..=last].iter().map(|pair| y.at(pair.0)).fold(f64::MAX, f64::min);
                Some((bottom - top, (left.midpoint(columns[last]), top.midpoint(bottom))))
            });
            let (depth, middle) = openings.max_by(|a, b| a.0.total_cmp(&b.0))?;
            let place = Rect::around(middle, label.width, label.height);
            (depth >= label.height + 1.0).then_some((nth, label, place))
        };
        let shown = self.layers.iter().enumerate().filter(|(_, layer)| layer.iter().any(|(a, b)| a != b));
        shown.map(label).collect()
    }

    pub(super) fn label(&self, sheet: &mut Sheet, curves: &Curves, x: Ruler, y: Ruler) {
        for (nth, label, place) in self.labels(curves, x, y).unwrap_or_default() {
            let ground = sheet.theme.paint(nth).colour;
            sheet.patch(&label, place, ground.contrast(), ground);
        }
    }
}
