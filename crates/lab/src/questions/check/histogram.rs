//! Values as bars.

use crate::bands::round_step;
use crate::findings::{Column, ColumnKind};
use engine::estimate::Estimate;

const MOST_BARS: f64 = 40.0;
/// The bars leave out about this share at each end, unless a real game lies there.
const TAIL: f64 = 0.002;

type Bars = Vec<(f64, Estimate)>;

/// The share of `values` in each bar, and the middle of the bar that each of `real` falls in.
pub(super) fn of_games(column: &Column, values: &[i64], real: &[f64]) -> (Bars, Vec<f64>) {
    let mut values = values.to_vec();
    let scale = column.denominator as f64;
    values.sort_unstable();
    let real: Vec<_> = real
        .iter()
        .map(|value| (value * scale).round() as i64)
        .collect();
    let spare = (values.len() as f64 * TAIL) as usize;
    let ends = || {
        values
            .get(spare)
            .into_iter()
            .chain(values.iter().rev().nth(spare))
            .chain(&real)
            .copied()
    };
    let (least, most) = match column.kind {
        ColumnKind::YesOrNo => (0, 1),
        _ => (ends().min().unwrap_or(0), ends().max().unwrap_or(0)),
    };
    // A score that is kept in hundredths may go up only by ones.
    let is_whole = values.iter().all(|value| value % column.denominator == 0);
    let grain = if is_whole && column.kind != ColumnKind::Share {
        column.denominator
    } else {
        1
    };
    let width = grain
        * round_step(((most - least) as f64 / MOST_BARS / grain as f64).max(1.0)).round() as i64;
    let middle = |bar: i64| ((bar * width) as f64 + (width - grain) as f64 / 2.0) / scale;
    let under = |bar: i64| values.partition_point(|&value| value < bar * width) as u64;
    let bar = |bar| {
        (
            middle(bar),
            Estimate::wilson(under(bar + 1) - under(bar), values.len() as u64),
        )
    };
    let bars = (least.div_euclid(width)..=most.div_euclid(width))
        .map(bar)
        .collect();
    (
        bars,
        real.iter()
            .map(|value| middle(value.div_euclid(width)))
            .collect(),
    )
}

/// The share of `picks` in each bar, where each is a place among `positions`.
pub(super) fn of_picks(positions: &[f64], picks: &[usize]) -> Bars {
    let each = positions.len().div_ceil(MOST_BARS as usize / 2);
    let bar = |(nth, held): (usize, &[f64])| {
        let inside = picks.iter().filter(|&&pick| pick / each == nth).count();
        // A last bar that holds fewer values stands where a whole one would, and as tall.
        let step = (positions[positions.len() - 1] - positions[0]) / (positions.len() - 1) as f64;
        let middle = held[0] + step * (each - 1) as f64 / 2.0;
        (
            middle,
            Estimate::wilson(inside as u64, picks.len() as u64)
                .times(each as f64 / held.len() as f64)
                .within(0.0, 1.0),
        )
    };
    positions.chunks(each).enumerate().map(bar).collect()
}
