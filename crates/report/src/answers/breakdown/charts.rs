//! The share of games in each group, and each metric by group: bars for one column, and a grid for two.

use super::{Grouped, band};
use crate::chart::Chart;
use crate::frame::Frame;
use crate::values;
use engine::estimate::{Estimate, Unit};
use engine::figure::{Axis, Scale};
use lab::findings::{Band, Group};

/// Where a band comes among those of its column.
fn order(band: Band) -> f64 {
    match band {
        Band::Exactly(from)
        | Band::Between {
            from: Some(from), ..
        } => from,
        Band::Between { from: None, .. } => f64::MIN,
        Band::Empty => f64::MAX,
    }
}

impl Grouped<'_> {
    pub(super) fn charts(&self) -> Vec<Chart> {
        let found = self.found;
        let many = &self.finding.subject.many;
        let by = self.by();
        let caption = |title: &str| format!("{title}. {}.", self.sample);
        let axis = Axis::new(format!("Share of {many}"), Scale::Share);
        let title = format!("{} by {by}", axis.label);
        let shares = self.chart(&self.frame, "share", axis, |group| Some(group.share));
        let mut charts = vec![shares.titled("breakdown", &title, caption(&title))];
        let trusted = self.frame.only("is_small", false);
        for &at in found.shown.iter().filter(|_| trusted.height() > 0) {
            let column = &self.columns[at];
            let title = format!("{} by {by}", column.label);
            let mut caption = caption(&title);
            if trusted.height() < self.frame.height() {
                caption += &format!(
                    " Groups of fewer than {} {many} are not drawn.",
                    Group::ENOUGH
                );
            }
            let mean = |group: &Group| group.means[at].filter(|_| !group.is_small());
            let chart = self.chart(
                &trusted,
                &at.to_string(),
                Axis::new(&column.label, column.unit().into()),
                mean,
            );
            charts.push(chart.titled(format!("breakdown-{}", column.name), title, caption));
        }
        charts
    }

    fn chart(
        &self,
        frame: &Frame,
        field: &str,
        axis: Axis,
        value: impl Fn(&Group) -> Option<Estimate>,
    ) -> Chart {
        let &[one, other] = &self.found.by[..] else {
            return Chart::ranking(
                frame.plotted(&[("first", "name"), (field, "mean")]),
                axis,
                Vec::new(),
            );
        };
        let cells: Vec<_> = self
            .found
            .groups
            .iter()
            .filter_map(|group| Some((group, value(group)?)))
            .collect();
        let [(y, rows), (x, columns)] = [(0, one), (1, other)].map(|(nth, at)| {
            let mut bands: Vec<_> = cells.iter().map(|(group, _)| group.bands[nth]).collect();
            bands.sort_by(|&a, &b| order(a).total_cmp(&order(b)));
            bands.dedup();
            let names = bands
                .iter()
                .map(|&of| band(&self.columns[at], of))
                .collect();
            (
                Axis::new(&self.columns[at].label, Scale::Names(names)),
                bands,
            )
        });
        let place = |bands: &[Band], of: Band| bands.iter().position(|&it| it == of);
        let cell = |&(group, mean): &(&Group, Estimate)| {
            values![
                place(&columns, group.bands[1]),
                place(&rows, group.bands[0]),
                (mean, Unit::Plain)
            ]
        };
        Chart::heat(
            Frame::for_chart(&["x", "y", "mean"], cells.iter().map(cell)),
            [x, y, axis],
            None,
        )
    }
}
