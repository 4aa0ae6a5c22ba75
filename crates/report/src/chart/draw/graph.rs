//! A plotters chart on a sheet. What is drawn on it is given in the values of its axes.

use super::geometry::{Point, Rect, distance};
use super::ink::{BLACK, Colour, GRID, MUTED, Paint, Pen};
use super::notes::VISIBLE;
use super::place::Placer;
use super::ruler::Ruler;
use super::sheet::{Align, Sheet, recorded, spot};
use super::text::{BODY, style};
use crate::print::{Recorder, fine};
use engine::estimate::Estimate;
use engine::figure::Axis;
use plotters::chart::{ChartBuilder, ChartContext, MeshStyle};
use plotters::prelude::{
    Cartesian2d, Color, DashedLineSeries, ErrorBar, LineSeries, Polygon, Rectangle, TRANSPARENT,
};

/// Space to the right of a plot for half of its last tick label.
pub(super) const OVERHANG: f64 = 10.0;
/// plotters sets a label twice the length of its tick from the axis.
const TICK: f64 = 2.6;

/// The height of a plot that has the page to itself.
pub(super) fn plot_height(sheet: &Sheet) -> f64 {
    (62.0 + sheet.room() * 0.26) * sheet.stretch
}

pub(super) struct Graph {
    chart: ChartContext<'static, Recorder, Cartesian2d<Ruler, Ruler>>,
    pub(super) x: Ruler,
    pub(super) y: Ruler,
    pub(super) plot: Rect,
}

impl Graph {
    pub(super) fn new(sheet: &Sheet, x: Ruler, y: Ruler) -> Self {
        let plot = Rect::between((x.ends.0, y.ends.1), (x.ends.1, y.ends.0));
        let (left, top) = spot((plot.left, plot.top));
        let (right, bottom) = spot((plot.right, plot.bottom));
        let below = fine(2.0 * TICK);
        // plotters leaves out the last unit of a range.
        let area = sheet
            .page
            .clone()
            .shrink((0, top), (right + 1, bottom - top + 1 + below));
        let chart = ChartBuilder::on(&area)
            .y_label_area_size(left)
            .x_label_area_size(below)
            .build_cartesian_2d(x.clone(), y.clone());
        Self {
            chart: recorded(chart),
            x,
            y,
            plot,
        }
    }

    /// For rows placed by hand: a value of y is its own place on the page.
    pub(super) fn strip(sheet: &Sheet, x: Ruler, top: f64, bottom: f64) -> Self {
        Self::new(sheet, x, Ruler::bare((bottom, top), (bottom, top)))
    }

    pub(super) fn page(&self, (x, y): Point) -> Point {
        (self.x.at(x), self.y.at(y))
    }

    /// What the axes span, with a hair to spare.
    fn values(&self) -> Rect {
        let (left, right) = self.x.span;
        let (bottom, top) = self.y.span;
        Rect::between((left, bottom), (right, top))
            .grown((right - left) * 1e-9, (top - bottom).abs() * 1e-9)
    }

    pub(super) fn shows(&self, point: Point) -> bool {
        self.values().contains(point)
    }

    /// Writes those of the author's notes for `panel` that lie on the plot. `value` says where one stands.
    pub(super) fn annotate(
        &self,
        sheet: &mut Sheet,
        panel: usize,
        paths: Vec<Vec<Point>>,
        value: impl Fn(Point) -> Option<Point>,
    ) {
        let mut placer = Placer {
            within: self.plot,
            points: Vec::new(),
            paths,
        };
        placer.annotate(sheet, panel, |at| {
            value(at)
                .filter(|&at| self.shows(at))
                .map(|at| self.page(at))
        });
    }

    fn mesh(&mut self, choose: impl FnOnce(&mut MeshStyle<'static, '_, Ruler, Ruler, Recorder>)) {
        let mut mesh = self.chart.configure_mesh();
        mesh.bold_line_style(Pen::thin(GRID))
            .label_style(style(BODY, MUTED))
            .axis_style(TRANSPARENT);
        choose(mesh.set_all_tick_mark_size(fine(2.0)));
        recorded(mesh.draw());
    }

    /// The labels of the y axis, which has no line of its own.
    pub(super) fn y_labels(&mut self) {
        self.mesh(|mesh| _ = mesh.disable_mesh().disable_x_axis());
    }

    /// The labels of the y axis and a light grid, darker at zero.
    pub(super) fn y_grid(&mut self) {
        self.mesh(|mesh| _ = mesh.disable_x_mesh().disable_x_axis());
        if self.y.ticks.iter().any(|(at, _)| *at == 0.0) {
            self.line(
                vec![(self.x.span.0, 0.0), (self.x.span.1, 0.0)],
                Pen::thin(MUTED),
            );
        }
    }

    pub(super) fn x_grid(&mut self) {
        self.mesh(|mesh| _ = mesh.disable_y_mesh().disable_axes());
    }

    /// The x axis with `title` under it. Leaves the sheet below them.
    pub(super) fn x_axis(&mut self, sheet: &mut Sheet, title: Option<&Axis>) {
        self.mesh(|mesh| {
            mesh.disable_mesh().disable_y_axis();
            mesh.axis_style(Pen::thin(MUTED))
                .set_all_tick_mark_size(fine(TICK));
        });
        let labels = self
            .x
            .ticks
            .iter()
            .map(|(_, label)| label.height)
            .fold(0.0, f64::max);
        sheet.y = self.plot.bottom + 2.0 * TICK + labels;
        if let Some(axis) = title {
            let title = sheet.wrap(BODY, &axis.label, sheet.room());
            sheet.text(
                &title,
                (self.plot.centre().0, sheet.y + 1.5),
                Align::Center,
                BLACK,
            );
            sheet.y += title.height + 1.5;
        }
    }

    /// Returns its path on the page.
    pub(super) fn line(&mut self, points: Vec<Point>, pen: Pen) -> Vec<Point> {
        let path = points.iter().map(|&point| self.page(point)).collect();
        // Beyond the author's range a line stops, and does not run along the edge.
        let values = self.values();
        let is_cut = self.y.is_chosen;
        for part in values
            .split(&points)
            .split(|&point| is_cut && !values.grown(0.0, 1e-12).contains(point))
        {
            let points = if is_cut { part } else { &points }.to_vec();
            recorded(match pen.dash {
                Some((on, off)) => self.chart.draw_series(DashedLineSeries::new(
                    points,
                    fine(on),
                    fine(off),
                    pen.into(),
                )),
                None => self.chart.draw_series(LineSeries::new(points, pen)),
            });
        }
        path
    }

    pub(super) fn bar(&mut self, sheet: &mut Sheet, [a, b]: [Point; 2], paint: Paint) {
        recorded(
            self.chart
                .draw_series([Rectangle::new([a, b], paint.colour.filled())]),
        );
        sheet.trim(&Rect::between(self.page(a), self.page(b)).corners(), paint);
    }

    pub(super) fn area(&mut self, sheet: &mut Sheet, corners: Vec<Point>, paint: Paint) {
        let corners = self.values().split(&corners);
        let outline: Vec<_> = corners.iter().map(|&corner| self.page(corner)).collect();
        recorded(
            self.chart
                .draw_series([Polygon::new(corners, paint.colour)]),
        );
        sheet.trim(&outline, paint);
    }

    /// Tints the intervals of `points`, if they are wide enough to see. Returns their ends on the page.
    pub(super) fn band(
        &mut self,
        points: &[(f64, Estimate)],
        colour: Colour,
        tint: f64,
    ) -> Vec<[Point; 2]> {
        let ends = points.iter().map(|&(x, y)| [(x, y.low), (x, y.high)]);
        let on_page: Vec<_> = ends
            .clone()
            .map(|ends| ends.map(|end| self.page(end)))
            .collect();
        if on_page.iter().any(|&[a, b]| distance(a, b) > VISIBLE) {
            let outline = ends
                .clone()
                .map(|[_, high]| high)
                .chain(ends.rev().map(|[low, _]| low));
            let outline = self.values().split(&Vec::from_iter(outline));
            recorded(
                self.chart
                    .draw_series([Polygon::new(outline, colour.mix(tint))]),
            );
        }
        on_page
    }

    /// Draws the interval of `y` at `x` if it is long enough to see. Returns its ends on the page.
    pub(super) fn upright_whisker(&mut self, x: f64, y: Estimate, pen: Pen) -> [Point; 2] {
        let [a, b] = [y.low, y.high].map(|end| self.page((x, end)));
        let whisker = (distance(a, b) > VISIBLE)
            .then(|| ErrorBar::new_vertical(x, y.low, y.mean, y.high, pen, 0));
        recorded(self.chart.draw_series(whisker));
        [a, b]
    }

    pub(super) fn level_whisker(&mut self, x: Estimate, y: f64, pen: Pen) -> [Point; 2] {
        let [a, b] = [x.low, x.high].map(|end| self.page((end, y)));
        let whisker = (distance(a, b) > VISIBLE)
            .then(|| ErrorBar::new_horizontal(y, x.low, x.mean, x.high, pen, 0));
        recorded(self.chart.draw_series(whisker));
        [a, b]
    }
}
