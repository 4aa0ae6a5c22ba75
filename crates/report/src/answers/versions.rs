//! The frame that most answers start from: a row for each metric of each version of the rules and players.

use super::gap::Gap;
use super::words::axis;
use crate::chart::Chart;
use crate::frame::Frame;
use crate::row;
use engine::figure::Mark;
use engine::game::Metric;
use engine::table::Cell;
use lab::findings::{Measured, Subject};

/// `place` counts the versions from 0. `mean` is `value` without its interval, and `points` is `difference` as printed.
pub(super) fn frame<'v>(
    versions: impl IntoIterator<Item = (impl AsRef<str>, &'v Subject, &'v Measured)>,
) -> Frame {
    let mut rows = Vec::new();
    for (place, (name, subject, played)) in versions.into_iter().enumerate() {
        for (at, (metric, &value)) in subject.metrics.iter().zip(&played.metrics).enumerate() {
            let (unit, by) = (metric.unit, played.differences.get(at).copied().flatten());
            let gap = by.filter(|_| place > 0).map(|by| Gap { by, unit });
            let names = row![
                place,
                name.as_ref(),
                &subject.name,
                &metric.name,
                &metric.label,
                played.games
            ];
            let mean = Cell::number(value.mean, value.show_mean(unit));
            let gaps = row![
                by.map(|by| (by, unit)),
                gap.map(|gap| gap.printed()),
                gap.map(|gap| gap.verdict())
            ];
            rows.push([names, row![(value, unit), mean], gaps].concat());
        }
    }
    let names = ["place", "name", "scenario", "metric", "label", "games"];
    Frame::new(
        names
            .into_iter()
            .chain(["value", "mean", "difference", "points", "verdict"]),
        rows,
    )
}

/// A bar for each row.
pub(super) fn ranking(rows: &Frame, metric: &Metric, marks: Vec<Mark>) -> Chart {
    Chart::ranking(
        rows.plotted(&[("name", "name"), ("value", "mean")]),
        axis(metric),
        marks,
    )
}
