//! A sweep's points, for the reader and for a spreadsheet.

use super::{Sweep, Swept};
use crate::gap::{described, printed};
use crate::lineup::Arm;
use crate::variants::Measured;
use engine::params::{Param, Value};
use engine::table::{Cell, Table};

/// The largest table that is printed. A larger one is left to the files.
const MOST_ROWS: usize = 60;
const MOST_ACROSS: usize = 13;
const MOST_METRICS: usize = 4;

impl Swept<'_> {
    pub(super) fn frame(&self) -> Table {
        let metrics = &self.sweep.layout().metrics;
        let row = |(line, at, point): (&Arm, usize, &Measured)| {
            let set = self.sweep.set(at).map(|(param, value)| setting(param, value));
            let played = [Cell::text(&line.name), Cell::number(point.games as f64, point.games.to_string())];
            let estimates =
                point.metrics.iter().zip(metrics).map(|(it, metric)| Cell::estimate(*it, metric.unit));
            set.chain(played).chain(estimates).collect()
        };
        let keys = self.sweep.keys.iter().map(|key| key.param.key.clone());
        let names = metrics.iter().map(|metric| metric.name.clone());
        Table {
            columns: crate::lineup::distinct(keys.chain(["policy".into(), "games".into()]).chain(names)),
            rows: self.points().map(row).collect(),
            ..Table::new("sweep", "Every metric at every point", &[])
        }
    }

    pub(super) fn tables(&self) -> Vec<Table> {
        let Sweep { keys, metrics, .. } = self.sweep;
        let all = &self.sweep.layout().metrics;
        let (down, first) = (&keys[0], &all[metrics[0]]);
        let table = |number: usize, title: String, columns: Vec<String>, rows: Vec<Vec<Cell>>| Table {
            columns: crate::lineup::distinct([described(&down.param)].into_iter().chain(columns)),
            rows: down
                .values
                .iter()
                .zip(rows)
                .map(|(at, row)| [vec![setting(&down.param, at)], row].concat())
                .collect(),
            ..Table::new(&format!("points-{}", number + 1), &title, &[])
        };
        let of_line = |(number, (line, points)): (usize, &(&Arm, Vec<Measured>))| match keys.get(1) {
            None => {
                let shown = &metrics[..metrics.len().min(MOST_METRICS)];
                let row = |point: &Measured| {
                    shown.iter().map(|&at| Cell::estimate(point.metrics[at], all[at].unit)).collect()
                };
                let columns = shown.iter().map(|&at| all[at].label.clone()).collect();
                table(
                    number,
                    format!("At each point{}", self.with(line)),
                    columns,
                    points.iter().map(row).collect(),
                )
            }
            Some(across) => {
                let estimates = points.iter().map(|point| &point.metrics[metrics[0]]);
                // One number of places for the whole grid, so that its columns line up.
                let places = estimates.clone().map(|it| it.decimals(first.unit)).min().unwrap_or(0);
                let cell = |it: &Measured| {
                    let mean = it.metrics[metrics[0]].mean;
                    Cell::number(mean, first.unit.show(mean, places))
                };
                let rows = points.chunks_exact(across.values.len()).map(|row| row.iter().map(cell).collect());
                let columns = across.values.iter().map(|value| printed(&across.param, value)).collect();
                let title = format!("{}{}", first.label, self.with(line));
                let note = format!(
                    "Across: {}. The {}.",
                    described(&across.param),
                    crate::gap::margin(estimates, first.unit)
                );
                Table { notes: vec![note], ..table(number, title, columns, rows.collect()) }
            }
        };
        let fits = down.values.len() <= MOST_ROWS
            && keys.get(1).is_none_or(|across| across.values.len() <= MOST_ACROSS);
        self.lines.iter().enumerate().filter(|_| fits).map(of_line).collect()
    }
}

fn setting(param: &Param, value: &Value) -> Cell {
    match value {
        Value::Number(number) => Cell::number(*number, param.show(value)),
        _ => Cell::text(printed(param, value)),
    }
}
