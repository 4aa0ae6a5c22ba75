//! The numbers behind a figure, one row a point.

use engine::calendar;
use engine::estimate::Estimate;
use engine::figure::{Axis, Curves, Heat, Plot, Scale, Tornado};
use engine::table::{Cell, Table};

pub(crate) fn table(plot: &Plot) -> Table {
    match plot {
        Plot::Curves(panels) => curves(panels),
        Plot::Scatter(scatter) => {
            let rows = scatter.points.iter().flat_map(|(name, x, y)| {
                [(&scatter.x, x), (&scatter.y, y)].map(|(axis, value)| row([Cell::text(name)], axis, value))
            });
            long(&["name"], rows)
        }
        Plot::Ranking(ranking) => {
            long(&["name"], ranking.rows.iter().map(|(name, x)| row([Cell::text(name)], &ranking.x, x)))
        }
        Plot::Tornado(tornado) => swings(tornado),
        Plot::Heat(heat) => cells(heat),
        Plot::Drawing(drawing) => drawing.data.clone(),
    }
}

fn curves(panels: &[Curves]) -> Table {
    let mut labels: Vec<&str> = Vec::new();
    for panel in panels {
        if !labels.contains(&panel.x.label.as_str()) {
            labels.push(&panel.x.label);
        }
    }
    let mut rows = Vec::new();
    for panel in panels {
        for series in &panel.series {
            for (x, y) in &series.points {
                // Panels that differ in x each fill a column of their own.
                let xs = labels.iter().map(|&label| {
                    if label == panel.x.label { position(&panel.x, *x) } else { Cell::default() }
                });
                let mut cells = row([Cell::text(&series.name)].into_iter().chain(xs), &panel.y, y);
                cells.push(Cell::text(&panel.band));
                rows.push(cells);
            }
        }
    }
    labels.insert(0, "series");
    let mut table = long(&labels, rows.into_iter());
    table.columns.push("low_to_high".to_owned());
    table
}

fn swings(tornado: &Tornado) -> Table {
    let unchanged = [Cell::text("nothing changed"), Cell::default(), Cell::default()];
    let mut base = row(unchanged, &tornado.x, &Estimate::exact(tornado.base));
    // The figure does not hold the interval of its base.
    base.truncate(base.len() - 2);
    let ends = tornado.swings.iter().flat_map(|swing| {
        swing.ends.iter().map(|(setting, value)| {
            row([&swing.label, &swing.source, setting].map(Cell::text), &tornado.x, value)
        })
    });
    long(&["parameter", "source", "setting"], [base].into_iter().chain(ends))
}

fn cells(heat: &Heat) -> Table {
    let rows = heat.ys.iter().zip(&heat.cells).flat_map(|(&y, cells)| {
        let cells = heat.xs.iter().zip(cells);
        cells.map(move |(&x, value)| row([position(&heat.x, x), position(&heat.y, y)], &heat.value, value))
    });
    long(&[&heat.x.label, &heat.y.label], rows)
}

fn long(keys: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Table {
    Table {
        rows: rows.collect(),
        ..Table::new("", "", &[keys, &["measure", "mean", "low", "high"]].concat())
    }
}

fn row(keys: impl IntoIterator<Item = Cell>, measure: &Axis, value: &Estimate) -> Vec<Cell> {
    let numbers = [value.mean, value.low, value.high].map(|number| Cell::number(number, ""));
    keys.into_iter().chain([Cell::text(&measure.label)]).chain(numbers).collect()
}

fn position(axis: &Axis, at: f64) -> Cell {
    match &axis.scale {
        Scale::Date => Cell::text(calendar::long(i64::from(at.round() as i32))),
        Scale::Names(names) => names.get(at.round() as usize).map(Cell::text).unwrap_or_default(),
        _ => Cell::number(at, ""),
    }
}
