//! Panels of lines, bars or stacked areas, one above another with their x axes in line.

use super::flags;
use super::geometry::{Rect, extent};
use super::graph::{Graph, OVERHANG, plot_height};
use super::ground;
use super::ink::{BLACK, Colour, GRID, Paint, Pen, SHADE, WHITE};
use super::layers::Layers;
use super::legend::{self, Sample};
use super::lines::{self, EndLabels};
use super::numbers::{self, Span, bounds, drawable};
use super::place::Placer;
use super::ruler::Ruler;
use super::sheet::Sheet;
use super::text::SMALL;
use crate::chart::columns::Columns;
use engine::estimate::Estimate;
use engine::figure::{Curves, Mark, Scale, Series, Style};
use polars::prelude::{DataFrame, PolarsResult};

/// The share at each end of a histogram that may be left off.
const TAIL: f64 = 0.002;

/// A panel, measured before any is drawn so that all can share their margins.
struct Panel {
    /// Its place among all, those that are empty included.
    number: usize,
    curves: Curves,
    layers: Option<Layers>,
    /// Drawn over the bars.
    dots: Option<Series>,
    y: Ruler,
    end_labels: Option<EndLabels>,
}

pub(super) fn draw(sheet: &mut Sheet, frame: &DataFrame, panels: &[Curves]) -> PolarsResult<()> {
    let panels = read(frame, panels)?;
    let height = plot_height(sheet) * if panels.len() > 1 { 0.68 } else { 1.0 };
    let panels = panels
        .into_iter()
        .enumerate()
        .map(|(number, curves)| Panel::new(sheet, number, curves, height));
    // A panel with no points is left out, since its axes would have to be invented.
    let (panels, empty): (Vec<_>, Vec<_>) =
        panels.partition(|panel| panel.points().next().is_some());
    if panels.is_empty() {
        sheet.notes.nothing();
        return Ok(());
    }
    for Panel { curves, .. } in empty {
        sheet
            .notes
            .add(format!("Nothing to show for “{}”.", curves.y.label));
    }
    let left = sheet.left
        + panels
            .iter()
            .map(|panel| panel.y.gutter())
            .fold(0.0, f64::max);
    let margins = panels
        .iter()
        .filter_map(|panel| panel.end_labels.as_ref().map(EndLabels::width));
    let right = sheet.right - margins.fold(OVERHANG, f64::max);

    let mut last_key = Vec::new();
    for (nth, panel) in panels.iter().enumerate() {
        let Curves {
            x: axis,
            marks,
            zones,
            ..
        } = &panel.curves;
        let alike = panels.iter().filter(|other| other.curves.x == *axis);
        let span = numbers::span(&axis.scale, alike.flat_map(Panel::xs));
        let span = sheet.adjustments.range(false, panel.number).unwrap_or(span);
        let x = Ruler::level(sheet, &axis.scale, span, (left, right));
        sheet.series = panel
            .curves
            .series
            .iter()
            .map(|series| series.name.clone())
            .collect();
        let key = panel.key(sheet, &x);
        sheet.heading(&panel.curves.y.label);
        if key != last_key {
            legend::draw(sheet, &key);
            last_key = key;
        }
        let above = nth.checked_sub(1).map(|above| &panels[above].curves);
        let bare = sheet.y + 4.0;
        if !above
            .is_some_and(|above| (&above.x, &above.marks, &above.zones) == (axis, marks, zones))
        {
            flags::draw(sheet, &x, marks, zones);
        }
        let mut graph = Graph::new(sheet, x, panel.y.under(sheet.y.max(bare)));
        panel.draw(sheet, &mut graph);
        let below = panels.get(nth + 1);
        let titled = below.is_none_or(|below| below.curves.x != *axis);
        graph.x_axis(
            sheet,
            (titled && panel.curves.ground.is_empty()).then_some(axis),
        );
        ground::draw(sheet, &graph.x, &panel.curves.ground, &axis.label);
        if below.is_some() {
            sheet.y += 8.0;
        }
    }
    Ok(())
}

/// Each panel with those of its points that can be drawn.
fn read(frame: &DataFrame, panels: &[Curves]) -> PolarsResult<Vec<Curves>> {
    let mut panels = panels.to_vec();
    for (name, rows) in frame.groups("series")? {
        let points = rows
            .numbers("x")?
            .into_iter()
            .zip(rows.estimates("")?)
            .filter(|(x, _)| x.is_finite());
        let points = points
            .filter_map(|(x, y)| Some((x, drawable(&y)?)))
            .collect();
        if let Some(panel) = panels.get_mut(rows.panels()?[0]) {
            panel.series.push(Series { name, points });
        }
    }
    Ok(panels)
}

impl Panel {
    fn new(sheet: &mut Sheet, number: usize, mut curves: Curves, height: f64) -> Self {
        let is_dotted = curves.style == Style::Dotted;
        curves.style = if is_dotted { Style::Bars } else { curves.style };
        match sheet.adjustments.range(false, number) {
            Some(range) => crop(&mut curves, range),
            None => crop_tails(sheet, &mut curves),
        }
        // Dots are known by having no interval, since the author may drop or reorder the series.
        let are_dots =
            |series: &Series| is_dotted && series.points.iter().all(|(_, y)| y.low == y.high);
        let dots = curves
            .series
            .iter()
            .rposition(are_dots)
            .map(|nth| curves.series.remove(nth));
        curves.marks.retain(|mark| mark.at.is_finite());
        curves.levels.retain(|level| level.at.is_finite());
        let layers = (curves.style != Style::Lines).then(|| Layers::new(&curves));
        let y = Ruler::of_panel(
            sheet,
            number,
            &curves.y.scale,
            y_span(&curves, layers.as_ref(), dots.as_ref()),
            height,
        );
        if y.is_chosen {
            curves
                .levels
                .retain(|level| (y.span.0..=y.span.1).contains(&level.at));
            let means = curves
                .series
                .iter()
                .flat_map(|series| &series.points)
                .map(|(_, y)| y.mean);
            let heights = layers
                .as_ref()
                .map_or(means.collect(), |layers| Vec::from_iter(layers.heights()));
            sheet.notes.beyond(Some(y.span), heights.into_iter());
        }
        let end_labels = layers
            .is_none()
            .then(|| EndLabels::new(sheet, &curves, height))
            .flatten();
        Self {
            number,
            curves,
            layers,
            dots,
            y,
            end_labels,
        }
    }

    fn points(&self) -> impl Iterator<Item = &(f64, Estimate)> {
        self.curves
            .series
            .iter()
            .chain(&self.dots)
            .flat_map(|series| &series.points)
    }

    /// Every x that must show.
    fn xs(&self) -> impl Iterator<Item = f64> {
        let points = self.points().map(|(x, _)| *x);
        let bars = self.layers.iter().flat_map(Layers::ends);
        points
            .chain(bars)
            .chain(self.curves.marks.iter().map(|mark| mark.at))
    }

    /// The legend, which is empty where the series can be labelled directly.
    fn key(&self, sheet: &Sheet, x: &Ruler) -> Vec<(Sample, String)> {
        let Self {
            curves,
            layers,
            y,
            end_labels,
            ..
        } = self;
        let inside = layers
            .as_ref()
            .is_some_and(|layers| layers.labels(sheet, curves, x, y).is_some());
        if curves.series.iter().chain(&self.dots).count() < 2 || end_labels.is_some() || inside {
            return Vec::new();
        }
        let sample = |nth| match layers {
            Some(_) => Sample::Area(sheet.paint(nth)),
            None => lines::sample(sheet, nth),
        };
        let dots = self
            .dots
            .iter()
            .map(|dots| (Sample::Disc(dot_colour(sheet, dots)), dots.name.clone()));
        curves
            .series
            .iter()
            .enumerate()
            .map(|(nth, series)| (sample(nth), series.name.clone()))
            .chain(dots)
            .collect()
    }

    fn draw(&self, sheet: &mut Sheet, graph: &mut Graph) {
        let curves = &self.curves;
        let plot = graph.plot;
        let (left, right) = graph.x.span;
        let (bottom, top) = graph.y.span;
        for zone in curves.zones.iter().filter(|zone| zone.shaded) {
            let corners = [
                (zone.from.unwrap_or(left), bottom),
                (zone.to.unwrap_or(right), top),
            ];
            graph.bar(sheet, corners, Paint::flat(SHADE));
        }
        graph.y_grid();
        for edge in curves
            .zones
            .iter()
            .flat_map(|zone| [zone.from, zone.to])
            .flatten()
        {
            if left < edge && edge < right {
                graph.line(vec![(edge, top), (edge, bottom)], Pen::thin(GRID));
            }
        }
        let mut paths = match &self.layers {
            Some(layers) => layers.draw(sheet, graph, curves),
            None => lines::draw(sheet, graph, curves),
        };
        if let Some(dots) = &self.dots {
            // Many dots must be small, and then have no room for a rim.
            let step = dots
                .points
                .iter()
                .map(|(_, y)| graph.y.at(0.0) - graph.y.at(y.mean))
                .fold(f64::MAX, f64::min);
            let radius = (step / 2.0).clamp(1.0, 3.0);
            let colour = dot_colour(sheet, dots);
            for at in dots
                .points
                .iter()
                .map(|(x, y)| (*x, y.mean))
                .filter(|&at| graph.shows(at))
            {
                sheet.disc(
                    graph.page(at),
                    radius,
                    colour,
                    (radius > 1.5).then_some(WHITE),
                );
            }
        }
        let uprights = curves
            .marks
            .iter()
            .map(|mark| vec![(mark.at, top), (mark.at, bottom)]);
        let levels = curves
            .levels
            .iter()
            .map(|level| vec![(left, level.at), (right, level.at)]);
        for line in uprights.chain(levels) {
            if self.layers.is_some() {
                graph.line(line.clone(), Pen::thin(WHITE));
            }
            paths.push(graph.line(line, flags::MARK));
        }
        if let Some(layers) = &self.layers {
            layers.label(sheet, curves, &graph.x, &graph.y);
        }
        if let Some(labels) = &self.end_labels {
            labels.draw(sheet, graph);
        }
        let placer = Placer {
            within: plot.grown(0.0, 0.1),
            points: Vec::new(),
            paths,
        };
        curves
            .levels
            .iter()
            .for_each(|level| self.label_level(sheet, &placer, level, graph.y.at(level.at)));
        graph.annotate(sheet, self.number, placer.paths, Some);

        let empty = curves
            .series
            .iter()
            .filter(|series| series.points.is_empty());
        let empty: Vec<_> = empty.map(|series| series.name.as_str()).collect();
        if self.points().all(|(_, y)| y.mean == 0.0) {
            sheet
                .notes
                .add(format!("“{}” is zero throughout.", curves.y.label));
        }
        if !empty.is_empty() {
            sheet
                .notes
                .add(format!("Nothing to show for {}.", empty.join(", ")));
        }
    }

    /// Sets the label along its line where it crosses no series, or else in the notes.
    fn label_level(&self, sheet: &mut Sheet, placer: &Placer, level: &Mark, y: f64) {
        let plot = placer.within;
        let labels = [0.6, 0.3].map(|share| sheet.wrap(SMALL, &level.label, plot.width() * share));
        let mut places = labels
            .iter()
            .filter(|label| !label.broken)
            .flat_map(|label| {
                let spare = plot.width() - label.width - 6.0;
                let lefts =
                    (0..=20).map(move |step| plot.left + 3.0 + spare * f64::from(step) / 20.0);
                let corners =
                    lefts.flat_map(|left| [(left, y - 1.0 - label.height), (left, y + 1.0)]);
                corners.map(move |(left, top)| {
                    (label, Rect::new(left, top, label.width, label.height))
                })
            });
        match places.find(|(_, place)| placer.allows(sheet, place) && placer.crossings(place) == 0)
        {
            Some((label, place)) => sheet.patch(label, place, BLACK, WHITE),
            None => {
                let scale = &self.curves.y.scale;
                let at = numbers::show(scale, level.at, numbers::decimals(scale, [level.at]));
                sheet
                    .notes
                    .add(format!("Dashed line at {at} = {}.", level.label));
            }
        }
    }
}

fn dot_colour(sheet: &Sheet, dots: &Series) -> Colour {
    sheet.colour_of(&dots.name).unwrap_or(BLACK)
}

/// Keeps to the author's range. A line runs on to its ends.
fn crop(curves: &mut Curves, (low, high): Span) {
    let inside = |at: f64| (low..=high).contains(&at);
    curves.marks.retain(|mark| inside(mark.at));
    for Series { points, .. } in &mut curves.series {
        for end in [low, high]
            .into_iter()
            .filter(|_| curves.style != Style::Bars)
        {
            let Some(before) = points
                .array_windows()
                .position(|[a, b]| a.0 < end && end < b.0)
            else {
                continue;
            };
            let (from, a) = points[before];
            let (to, b) = points[before + 1];
            let between = |a: f64, b: f64| a + (b - a) * (end - from) / (to - from);
            let [mean, low, high] = [
                between(a.mean, b.mean),
                between(a.low, b.low),
                between(a.high, b.high),
            ];
            points.insert(before + 1, (end, Estimate { mean, low, high }));
        }
        points.retain(|(x, _)| inside(*x));
    }
}

/// Keeps a few freak games from squeezing a histogram into a corner. Its data file still has them.
fn crop_tails(sheet: &mut Sheet, curves: &mut Curves) {
    let ([series], Style::Bars, Scale::Share, Scale::Number | Scale::Whole) = (
        &mut curves.series[..],
        curves.style,
        &curves.y.scale,
        &curves.x.scale,
    ) else {
        return;
    };
    let shares: Vec<_> = series.points.iter().map(|(_, share)| share.mean).collect();
    let add = |sum: &mut f64, share: &f64| {
        *sum += share;
        (*sum <= TAIL).then_some(())
    };
    let kept = shares.iter().scan(0.0, add).count()
        ..shares.len() - shares.iter().rev().scan(0.0, add).count();
    let is_partial = (shares.iter().sum::<f64>() - 1.0).abs() > TAIL;
    if kept.is_empty() || is_partial || kept.len() * 3 > shares.len() * 2 {
        return;
    }
    let hidden = 1.0 - shares[kept.clone()].iter().sum::<f64>() - 1e-12;
    if hidden > 0.0 {
        series.points = series.points[kept].to_vec();
        let percent = (hidden * 1000.0).ceil() / 10.0;
        sheet.notes.add(format!(
            "The rarest {percent:.1}% or less lie beyond the ends of the axis."
        ));
    }
}

fn y_span(curves: &Curves, layers: Option<&Layers>, dots: Option<&Series>) -> Span {
    let mut values: Vec<_> = curves.levels.iter().map(|level| level.at).collect();
    values.extend(layers.iter().flat_map(|layers| layers.heights()));
    values.extend(
        dots.iter()
            .flat_map(|dots| &dots.points)
            .map(|(_, y)| y.mean * 1.03),
    );
    if layers.is_none_or(Layers::shows_intervals) {
        let points = curves.series.iter().flat_map(|series| &series.points);
        values.extend(
            points
                .filter(|(_, y)| layers.is_none() || y.mean != 0.0)
                .flat_map(|(_, y)| bounds(y)),
        );
    }
    // Lines start from zero too, unless that would flatten them.
    let dated = curves.y.scale == Scale::Date;
    if !dated
        && extent(values.iter().copied()).is_some_and(|(low, high)| low < high * 0.5 || low == high)
    {
        values.push(0.0);
    }
    // A level at the very foot would be lost in the axis.
    if let Some((low, high)) = extent(values.iter().copied())
        && low != 0.0
        && curves.levels.iter().any(|level| level.at == low)
    {
        values.push(low - (high - low) / 10.0);
    }
    numbers::span(&curves.y.scale, values)
}
