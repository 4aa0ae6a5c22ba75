//! The frame that most answers start from: a row for each metric of each version of the rules and players.

use super::words::axis;
use crate::chart::Chart;
use crate::frame::Frame;
use crate::values;
use engine::figure::Mark;
use engine::game::Metric;
use lab::findings::{Measured, Subject};

/// `version` counts them from 0, and `difference` is from the first.
const FIELDS: [&str; 8] = [
    "version",
    "name",
    "scenario",
    "metric",
    "label",
    "games",
    "value",
    "difference",
];

pub(super) fn frame<'v>(
    versions: impl IntoIterator<Item = (impl AsRef<str>, &'v Subject, &'v Measured)>,
) -> Frame {
    let mut rows = Vec::new();
    for (version, (name, subject, played)) in versions.into_iter().enumerate() {
        for (at, (metric, &value)) in subject.metrics.iter().zip(&played.metrics).enumerate() {
            let difference = played.differences.get(at).copied().flatten();
            rows.push(values![
                version,
                name.as_ref(),
                &subject.name,
                &metric.name,
                &metric.label,
                played.games,
                (value, metric.unit),
                difference.map(|by| (by, metric.unit))
            ]);
        }
    }
    Frame::new(FIELDS, rows)
}

/// A bar for each row.
pub(super) fn ranking(rows: &Frame, metric: &Metric, marks: Vec<Mark>) -> Chart {
    Chart::ranking(
        rows.plotted(&[("name", "name"), ("value", "mean")]),
        axis(metric),
        marks,
    )
}
