//! An axis as plotters sees it: a range, and those of its key points whose labels fit.

use super::numbers::{self, Span};
use super::sheet::Sheet;
use super::text::{BODY, Block, SMALL, widest};
use crate::print::{FINE, fine};
use engine::figure::Scale;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::{RangedCoordf64, RangedCoordi64};
use std::ops::Range;

#[derive(Clone)]
pub(super) struct Ruler {
    pub(super) span: Span,
    /// Where the two ends of the span fall on the page: left and right, or bottom and top.
    pub(super) ends: (f64, f64),
    pub(super) ticks: Vec<(f64, Block)>,
    /// The author chose its span, which may then cut off what is drawn.
    pub(super) is_chosen: bool,
}

impl Ranged for Ruler {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    /// Values beyond the span stop at its end.
    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        let (a, b) = self.span;
        RangedCoordf64::from(a..b).map(&value.max(a.min(b)).min(a.max(b)), limit)
    }

    /// A mesh of light lines is too busy for print.
    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.ticks
            .iter()
            .map(|(at, _)| *at)
            .filter(|_| !hint.weight().allow_light_points())
            .collect()
    }

    fn range(&self) -> Range<f64> {
        self.span.0..self.span.1
    }
}

impl ValueFormatter<f64> for Ruler {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|(at, _)| at == value);
        tick.map(|(_, label)| label.lines.join("\n"))
            .unwrap_or_default()
    }
}

impl Ruler {
    pub(super) fn bare(span: Span, ends: (f64, f64)) -> Self {
        Self {
            span,
            ends,
            ticks: Vec::new(),
            is_chosen: false,
        }
    }

    /// An x axis with as many labels as fit.
    pub(super) fn level(sheet: &mut Sheet, scale: &Scale, span: Span, ends: (f64, f64)) -> Self {
        if let Scale::Names(names) = scale {
            return Self::columns(sheet, names, true, ends);
        }
        let most = ((ends.1 - ends.0) / 22.0).clamp(1.0, 10.0).round() as usize;
        let ticks = |gaps| labelled(sheet, scale, round_numbers(scale, span, gaps));
        let mut choices = (1..=most).rev().map(|gaps| Self {
            ticks: ticks(gaps),
            ..Self::bare(span, ends)
        });
        choices
            .find(|ruler| ruler.fits(sheet, 8.0))
            .unwrap_or(Self::bare(span, ends))
    }

    /// Equal columns with a label each. Numbers that crowd are thinned; names are numbered and listed below.
    pub(super) fn columns(
        sheet: &mut Sheet,
        labels: &[String],
        named: bool,
        ends: (f64, f64),
    ) -> Self {
        let count = labels.len().max(1) as f64;
        let every = |stride, font, room| {
            let ticks = (0..).map(f64::from).zip(labels).step_by(stride);
            let ticks = ticks
                .map(|(at, text)| (at, sheet.wrap(font, text, room)))
                .collect();
            Self {
                ticks,
                ..Self::bare((-0.5, count - 0.5), ends)
            }
        };
        if !named {
            let mut choices = (1..).map(|stride| every(stride, BODY, f64::INFINITY));
            return choices
                .find(|ruler| ruler.fits(sheet, 5.0))
                .expect("a lone label fits");
        }
        let choices = [BODY, SMALL].map(|font| every(1, font, (ends.1 - ends.0) / count - 3.0));
        let whole = |ruler: &Self| {
            ruler
                .ticks
                .iter()
                .all(|(_, label)| !label.broken && label.lines.len() <= 4)
        };
        choices.into_iter().find(whole).unwrap_or_else(|| {
            let key: Vec<_> = (1..)
                .zip(labels)
                .map(|(number, name)| format!("{number}: {name}"))
                .collect();
            sheet.notes.add(key.join("; ") + ".");
            let numbers: Vec<_> = (1..=labels.len())
                .map(|number| number.to_string())
                .collect();
            Self::columns(sheet, &numbers, false, ends)
        })
    }

    /// A y axis `height` tall, to be given its place by [`Ruler::under`].
    pub(super) fn upright(sheet: &Sheet, scale: &Scale, (low, high): Span, height: f64) -> Self {
        if let Scale::Names(names) = scale {
            let labels = names
                .iter()
                .map(|name| sheet.wrap(BODY, name, sheet.room() * 0.3));
            return Self::rows(labels.collect(), height);
        }
        let most = (height / 21.0).clamp(1.0, 8.0).round() as usize;
        let mut choices = (most..most + 8).map(|gaps| round_numbers(scale, (low, high), gaps));
        let mut ticks = choices
            .find(|ticks| ticks.len() > 1)
            .unwrap_or(vec![low.floor(), high.ceil()]);
        // Run on to the next tick, unless that would leave most of a step empty.
        let first = ticks[0];
        let last = ticks[ticks.len() - 1];
        let step = ticks[1] - ticks[0];
        if first - low >= 0.3 * step {
            ticks.insert(0, first - step);
        }
        if high - last >= 0.3 * step {
            ticks.push(last + step);
        }
        let span = (low.min(ticks[0]), high.max(ticks[ticks.len() - 1]));
        Self {
            ticks: labelled(sheet, scale, ticks),
            ..Self::bare(span, (height, 0.0))
        }
    }

    /// The y axis of `panel`, over the author's range or else `span`.
    pub(super) fn of_panel(
        sheet: &Sheet,
        panel: usize,
        scale: &Scale,
        span: Span,
        height: f64,
    ) -> Self {
        let Some(span @ (low, high)) = sheet.adjustments.range(true, panel) else {
            return Self::upright(sheet, scale, span, height);
        };
        let mut ruler = Self::upright(sheet, scale, span, height);
        let hair = (high - low) * 1e-9;
        ruler
            .ticks
            .retain(|(at, _)| (low - hair..=high + hair).contains(at));
        Self {
            span,
            is_chosen: true,
            ..ruler
        }
    }

    /// Equal rows from the bottom up, with those of their labels that have room.
    pub(super) fn rows(labels: Vec<Block>, height: f64) -> Self {
        let count = labels.len().max(1) as f64;
        let stride =
            (labels.iter().map(|label| label.height).fold(1.0, f64::max) * count / height).ceil();
        let mut ticks: Vec<_> = (0..)
            .map(f64::from)
            .zip(labels)
            .step_by(stride as usize)
            .collect();
        ticks.retain(|(at, label)| {
            label.height / 2.0 <= (at + 0.5).min(count - 0.5 - at) * height / count + 5.0
        });
        Self {
            ticks,
            ..Self::bare((-0.5, count - 0.5), (height, 0.0))
        }
    }

    pub(super) fn under(&self, top: f64) -> Self {
        Self {
            ends: (top + self.length(), top),
            ..self.clone()
        }
    }

    /// The place of `value` on the page.
    pub(super) fn at(&self, value: f64) -> f64 {
        f64::from(self.map(&value, (fine(self.ends.0), fine(self.ends.1)))) / FINE
    }

    pub(super) fn length(&self) -> f64 {
        (self.ends.1 - self.ends.0).abs()
    }

    /// The width that the labels of a y axis take.
    pub(super) fn gutter(&self) -> f64 {
        widest(self.ticks.iter().map(|(_, label)| label)) + 4.0
    }

    fn fits(&self, sheet: &Sheet, gap: f64) -> bool {
        let left = |(at, label): &(f64, Block)| sheet.centred(self.at(*at), label);
        self.ticks
            .array_windows()
            .all(|[tick, next]| left(tick) + tick.1.width + gap <= left(next))
    }
}

/// plotters' key points, about `gaps` to the span. They are found among whole numbers of a small unit, so that
/// rounding loses none at either end. Dates count from the first day shown.
fn round_numbers(scale: &Scale, (low, high): Span, gaps: usize) -> Vec<f64> {
    let unit = 10f64
        .powf((high - low).log10().floor() - 3.0)
        .max(if numbers::is_whole(scale) { 1.0 } else { 0.0 });
    let origin = if *scale == Scale::Date {
        low.ceil()
    } else {
        0.0
    };
    let first = ((low - origin) / unit - 1e-6).ceil() as i64;
    let last = ((high - origin) / unit + 1e-6).floor() as i64;
    let points = RangedCoordi64::from(first..last)
        .key_points(gaps + 1)
        .into_iter();
    points
        .filter(|point| (first..=last).contains(point))
        .map(|point| origin + point as f64 * unit)
        .collect()
}

fn labelled(sheet: &Sheet, scale: &Scale, ticks: Vec<f64>) -> Vec<(f64, Block)> {
    let step = ticks
        .get(1)
        .map(|second| second - ticks[0])
        .or(ticks.first().copied());
    let places = numbers::decimals(scale, step);
    ticks
        .into_iter()
        .map(|at| (at, sheet.measure(BODY, &numbers::show(scale, at, places))))
        .collect()
}
