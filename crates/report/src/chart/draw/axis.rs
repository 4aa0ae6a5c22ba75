//! The two axes of a plot: which ticks fit, and drawing them.

use super::font::{BODY, Block, SMALL, widest};
use super::geometry::Rect;
use super::ink::{BLACK, GRID, MUTED, Pen};
use super::scale::{self, Ruler, Span};
use super::sheet::{Align, Sheet};
use engine::figure::{Axis, Scale};

/// Space to the right of a plot for half of its last tick label.
pub(super) const OVERHANG: f64 = 10.0;

/// The height of a plot that has the page to itself.
pub(super) fn plot_height(sheet: &Sheet) -> f64 {
    62.0 + sheet.room() * 0.26
}

/// A y axis: labels at the left and a light grid, with no line of its own.
pub(super) struct Upright {
    span: Span,
    ticks: Vec<(f64, Block)>,
}

impl Upright {
    pub(super) fn new(sheet: &Sheet, scale: &Scale, (low, high): Span, height: f64) -> Self {
        let named = matches!(scale, Scale::Names(_));
        let step =
            scale::steps(scale, (low, high), if named { height / 10.0 } else { (height / 21.0).min(8.0) })[0];
        // Run on to the next tick, unless that would leave most of a step empty.
        let outward = |end: f64, tick: f64| if named || (end - tick).abs() > 0.7 * step { end } else { tick };
        let (below, above) = ((low / step + 1e-9).floor() * step, (high / step - 1e-9).ceil() * step);
        let mut span = (outward(low, below), outward(high, above));
        if scale::ticks(scale, span, step).len() < 2 && !named {
            span = (below, above);
        }
        let ticks = scale::ticks(scale, span, step).into_iter();
        Self { span, ticks: ticks.map(|(at, text)| (at, BODY.wrap(&text, sheet.room() * 0.3))).collect() }
    }

    /// The width that its labels take.
    pub(super) fn gutter(&self) -> f64 {
        widest(self.ticks.iter().map(|(_, label)| label)) + 4.0
    }

    pub(super) fn ruler(&self, plot: &Rect) -> Ruler {
        Ruler { span: self.span, ends: (plot.bottom, plot.top) }
    }

    pub(super) fn draw(&self, sheet: &mut Sheet, plot: &Rect) {
        for (at, label) in &self.ticks {
            let y = self.ruler(plot).at(*at);
            sheet.line([(plot.left, y), (plot.right, y)], Pen::thin(if *at == 0.0 { MUTED } else { GRID }));
            let place = Rect::around((plot.left - 4.0 - label.width / 2.0, y), label.width, label.height);
            if sheet.is_free(&place) {
                sheet.text(label, (place.right, place.top), Align::Right, MUTED);
            }
        }
    }
}

/// An x axis: a line, ticks, and as many labels as fit.
pub(super) struct Level {
    ends: (f64, f64),
    /// Each at its place on the page.
    ticks: Vec<(f64, Block)>,
}

impl Level {
    pub(super) fn new(sheet: &mut Sheet, scale: &Scale, ruler: Ruler) -> Self {
        if let Scale::Names(names) = scale {
            return Self::slots(sheet, names, true, ruler.ends);
        }
        let mut level = Self { ends: ruler.ends, ticks: Vec::new() };
        for step in scale::steps(scale, ruler.span, (ruler.length() / 22.0).min(10.0)) {
            let ticks = scale::ticks(scale, ruler.span, step).into_iter();
            level.ticks = ticks.map(|(at, text)| (ruler.at(at), BODY.line(&text))).collect();
            if level.fits(sheet, 8.0) {
                break;
            }
        }
        level
    }

    /// Equal slots with a label each. Numbers that crowd are thinned; names are numbered and listed below.
    pub(super) fn slots(sheet: &mut Sheet, labels: &[String], named: bool, ends: (f64, f64)) -> Self {
        let slot = (ends.1 - ends.0) / labels.len().max(1) as f64;
        let every = |stride: usize, label: &dyn Fn(&str) -> Block| {
            let ticks = labels.iter().enumerate().step_by(stride);
            Self {
                ends,
                ticks: ticks.map(|(nth, text)| (ends.0 + slot * (nth as f64 + 0.5), label(text))).collect(),
            }
        };
        if !named {
            let mut choices = (1..=labels.len()).map(|stride| every(stride, &|text| BODY.line(text)));
            return choices.find(|level| level.fits(sheet, 5.0)).unwrap_or(Self { ends, ticks: Vec::new() });
        }
        let mut choices = [BODY, SMALL].into_iter().map(|font| every(1, &|text| font.wrap(text, slot - 3.0)));
        choices.find(|level| level.ticks.iter().all(|(_, l)| !l.broken && l.lines.len() <= 4)).unwrap_or_else(
            || {
                let key: Vec<_> =
                    (1..).zip(labels).map(|(number, name)| format!("{number}: {name}")).collect();
                sheet.note(key.join("; ") + ".");
                let numbers: Vec<_> = (1..=labels.len()).map(|number| number.to_string()).collect();
                Self::slots(sheet, &numbers, false, ends)
            },
        )
    }

    fn fits(&self, sheet: &Sheet, gap: f64) -> bool {
        self.ticks.array_windows().all(|[(x, label), (next_x, next)]| {
            sheet.centred(*x, label) + label.width + gap <= sheet.centred(*next_x, next)
        })
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = f64> {
        self.ticks.iter().map(|(x, _)| *x)
    }

    /// Draws the axis at the foot of what is on the sheet, with `title` under it.
    pub(super) fn draw(&self, sheet: &mut Sheet, title: Option<&Axis>) {
        let y = sheet.y;
        sheet.line([(self.ends.0, y), (self.ends.1, y)], Pen::thin(MUTED));
        self.positions().for_each(|x| sheet.line([(x, y), (x, y + 3.0)], Pen::thin(MUTED)));
        sheet.y += 5.2;
        self.label(sheet, title);
    }

    pub(super) fn label(&self, sheet: &mut Sheet, title: Option<&Axis>) {
        let top = sheet.y;
        for (x, label) in &self.ticks {
            sheet.text(label, (sheet.centred(*x, label) + label.width / 2.0, top), Align::Centre, MUTED);
            sheet.y = sheet.y.max(top + label.height);
        }
        if let Some(axis) = title {
            let title = BODY.wrap(&axis.label, sheet.room());
            let middle = sheet.centred(self.ends.0.midpoint(self.ends.1), &title) + title.width / 2.0;
            sheet.text(&title, (middle, sheet.y + 1.5), Align::Centre, BLACK);
            sheet.y += title.height + 1.5;
        }
    }
}
