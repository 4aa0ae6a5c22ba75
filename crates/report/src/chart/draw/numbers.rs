//! The span of an axis, and how each kind of number is written.

use super::geometry::extent;
use engine::calendar;
use engine::estimate::{Estimate, Unit, grouped};
use engine::figure::Scale;

/// The least and the greatest value on an axis. They always differ.
pub(super) type Span = (f64, f64);

pub(super) fn bounds(estimate: &Estimate) -> [f64; 3] {
    [estimate.low, estimate.mean, estimate.high]
}

/// The estimate if it has a mean, with no width where its interval is not a number.
pub(super) fn drawable(estimate: &Estimate) -> Option<Estimate> {
    let whole = bounds(estimate).iter().all(|value| value.is_finite());
    estimate.mean.is_finite().then(|| {
        if whole {
            *estimate
        } else {
            Estimate::exact(estimate.mean)
        }
    })
}

/// A span that holds `values`, even if there are none or they are all the same.
pub(super) fn span(scale: &Scale, values: impl IntoIterator<Item = f64>) -> Span {
    let (low, high) =
        extent(values.into_iter().map(|value| value.clamp(-1e30, 1e30))).unwrap_or_default();
    let size = low.abs().max(high.abs());
    if let Scale::Names(names) = scale {
        return (-0.5, names.len().max(1) as f64 - 0.5);
    }
    if high - low > size * 1e-9 + 1e-30 {
        let tickless = is_whole(scale) && low.ceil() > high.floor();
        return if tickless {
            (low.floor(), high.ceil())
        } else {
            (low, high)
        };
    }
    match scale {
        Scale::Share if (0.0..=1.0).contains(&low) => (0.0, 1.0),
        Scale::Percent if (0.0..=100.0).contains(&low) => (0.0, 100.0),
        _ if low == 0.0 => (0.0, 1.0),
        _ => (low - (size * 1e-3).max(1.0), high + (size * 1e-3).max(1.0)),
    }
}

/// Whether `value` lies in the author's range, if there is one.
pub(super) fn within(range: Option<Span>, value: f64) -> bool {
    range.is_none_or(|(low, high)| (low..=high).contains(&value))
}

pub(super) fn is_whole(scale: &Scale) -> bool {
    matches!(scale, Scale::Whole | Scale::Date | Scale::Names(_))
}

fn unit(scale: &Scale) -> Unit {
    if *scale == Scale::Share {
        Unit::Share
    } else {
        Unit::Plain
    }
}

/// The fewest decimal places that write all of `values` to four figures.
pub(super) fn decimals(scale: &Scale, values: impl IntoIterator<Item = f64>) -> usize {
    let places = |value: f64| {
        let shifted = |places| (value * unit(scale).factor() * 10f64.powi(places)).abs();
        let exact = |digits: f64| (digits - digits.round()).abs() <= digits * 5e-4;
        (0..12).find(|&places| exact(shifted(places))).unwrap_or(0) as usize
    };
    values.into_iter().map(places).max().unwrap_or(0)
}

/// Decimal places for a set of results: no more than the widest interval supports, nor than three figures.
pub(super) fn fair_decimals<'a>(
    scale: &Scale,
    results: impl Iterator<Item = &'a Estimate> + Clone,
) -> usize {
    let unit = unit(scale);
    let largest = results
        .clone()
        .map(|result| result.mean.abs() * unit.factor())
        .fold(0.0, f64::max);
    let supported = results
        .clone()
        .filter(|result| result.low < result.high)
        .map(|r| r.decimals(unit))
        .min();
    let supported = supported.or_else(|| results.map(|result| result.decimals(unit)).max());
    supported
        .unwrap_or(0)
        .min((2.0 - largest.min(99.0).log10().floor()) as usize)
}

pub(super) fn show(scale: &Scale, value: f64, places: usize) -> String {
    let number = match scale {
        Scale::Date => return calendar::short(i64::from(value.round() as i32)),
        Scale::Names(names) => {
            return names
                .get(value.round() as usize)
                .cloned()
                .unwrap_or_default();
        }
        Scale::Share => Unit::Share.show(value, places),
        _ if value.abs() >= 1e12 => format!("{value:.2e}"),
        Scale::Percent => Unit::Plain.show(value, places) + "%",
        _ if places == 0 && value >= 1000.0 => grouped(value.round() as u64),
        _ if places == 0 && value <= -1000.0 => format!("-{}", grouped(-value.round() as u64)),
        Scale::Number | Scale::Whole => Unit::Plain.show(value, places),
    };
    number.replace('-', "−")
}
