//! A chart's data file: its frame, under the headings of its axes.

use super::columns::{Columns, PARTS};
use super::{Chart, Plot};
use crate::frame::files::{self, OpenedBy};
use engine::calendar;
use engine::figure::{Axis, Curves, Scale};
use polars::prelude::*;

impl Chart {
    pub(super) fn data_file(&self) -> PolarsResult<Vec<u8>> {
        let mut columns = self.columns()?;
        // A map's frame was made from a table, and is fit for a spreadsheet already.
        if !matches!(self.plot, Plot::Drawing { .. }) {
            columns = columns.iter().map(plain).collect::<PolarsResult<_>>()?;
            OpenedBy::Spreadsheet.give_headings(&mut columns);
        }
        files::csv(DataFrame::new_infer_height(columns)?)
    }

    /// An axis may be called anything, so these names need not differ.
    fn columns(&self) -> PolarsResult<Vec<Column>> {
        let frame = &self.frame;
        match &self.plot {
            Plot::Curves(panels) => curves(frame, panels, self.year),
            Plot::Ranking { x, .. } => layout(&measured(frame.clone(), x)?, &["name"]),
            Plot::Scatter { x, y } => {
                let way = |axis, prefix: &str, other: &str| {
                    let mut rows = frame.drop_many(PARTS.map(|part| format!("{other}{part}")));
                    for part in PARTS {
                        let numbers = rows.drop_in_place(&format!("{prefix}{part}"))?;
                        rows.with_column(numbers.cast(&DataType::Float64)?.with_name(part.into()))?;
                    }
                    measured(rows, axis)
                };
                let count = frame.height() as IdxSize;
                let by_turns = IdxCa::from_vec(
                    "".into(),
                    (0..count).flat_map(|row| [row, count + row]).collect(),
                );
                layout(
                    &way(x, "x_", "y_")?
                        .vstack(&way(y, "y_", "x_")?)?
                        .take(&by_turns)?,
                    &["name"],
                )
            }
            Plot::Tornado { x, base } => {
                let mut frame = frame.clone();
                frame.with_column(frame.column("mean")?.cast(&DataType::Float64)?)?;
                let meaning =
                    vec!["95% interval of the change, laid about the result"; frame.height()];
                frame.with_column(Column::new("low_to_high".into(), meaning))?;
                for (name, part) in ["change", "change_low", "change_high"]
                    .into_iter()
                    .zip(PARTS)
                {
                    let change = frame.column(part)?.cast(&DataType::Float64)? - *base;
                    frame.with_column(change.with_name(name.into()))?;
                }
                let mut unchanged = DataFrame::full_null(frame.schema(), 1);
                unchanged.with_column(Column::new("parameter".into(), ["nothing changed"]))?;
                unchanged.with_column(Column::new("mean".into(), [*base]))?;
                layout(
                    &measured(unchanged.vstack(&frame)?, x)?,
                    &["parameter", "source", "setting"],
                )
            }
            Plot::Heat { x, y, value, .. } => {
                let mut columns = layout(&measured(frame.clone(), value)?, &["x", "y"])?;
                for (column, (name, axis)) in columns.iter_mut().zip([("x", x), ("y", y)]) {
                    let places = frame.numbers(name)?.into_iter().map(|at| Some((axis, at)));
                    *column = positions(&axis.label, places, self.year);
                }
                Ok(columns)
            }
            Plot::Drawing { .. } => Ok(frame.columns().to_vec()),
        }
    }
}

fn curves(frame: &DataFrame, panels: &[Curves], year: Option<i32>) -> PolarsResult<Vec<Column>> {
    // A row with no `x` only names a series.
    let mut frame = frame.filter(&frame.column("x")?.is_not_null())?;
    let owner = |nth: usize| {
        panels
            .get(nth)
            .ok_or_else(|| polars_err!(OutOfBounds: "there is no panel {nth}"))
    };
    let owners = frame
        .panels()?
        .into_iter()
        .map(owner)
        .collect::<PolarsResult<Vec<_>>>()?;
    let says = |name: &str, words: fn(&Curves) -> &str| {
        Column::new(
            name.into(),
            owners.iter().map(|panel| words(panel)).collect::<Vec<_>>(),
        )
    };
    frame.with_column(says("measure", |panel| &panel.y.label))?;
    let band = says("low_to_high", |panel| &panel.band);
    // Panels that differ in x each fill a column of their own.
    let labels: PlIndexSet<_> = panels.iter().map(|panel| &panel.x.label).collect();
    let xs = frame.numbers("x")?;
    let column = |label: &String| {
        let own = owners
            .iter()
            .zip(&xs)
            .map(|(panel, &at)| (panel.x.label == *label).then_some((&panel.x, at)));
        positions(label, own, year)
    };
    let measured = ["measure", "mean", "low", "high"];
    let placed = ["series", "x", "panel", "key"];
    let mut columns = vec![frame.column("series")?.clone()];
    columns.extend(labels.into_iter().map(column));
    columns.extend(frame.select(measured)?.into_columns());
    columns.push(band);
    columns.extend(frame.drop_many([measured, placed].concat()).into_columns());
    Ok(columns)
}

fn measured(mut frame: DataFrame, axis: &Axis) -> PolarsResult<DataFrame> {
    frame.with_column(Column::new(
        "measure".into(),
        vec![axis.label.as_str(); frame.height()],
    ))?;
    Ok(frame)
}

/// What names the point, what was measured, its estimate, and then whatever else the frame holds.
fn layout(frame: &DataFrame, names: &[&str]) -> PolarsResult<Vec<Column>> {
    let first = [names, &["measure"], &PARTS].concat();
    let rest = frame.drop_many(first.iter().copied().chain(["panel", "key"]));
    Ok([frame.select(first)?.columns(), rest.columns()].concat())
}

/// Dates and names are written out. A spreadsheet would take a date with no year for this year's.
fn positions<'a>(
    heading: &str,
    places: impl Iterator<Item = Option<(&'a Axis, f64)>>,
    year: Option<i32>,
) -> Column {
    let places: Vec<_> = places.collect();
    let word = |(axis, at): (&Axis, f64)| match &axis.scale {
        Scale::Date => {
            let day = i64::from(at.round() as i32);
            Some(year.map_or_else(|| calendar::long(day), |year| calendar::iso(year, day)))
        }
        Scale::Names(names) => names.get(at.round() as usize).cloned(),
        _ => Some(at.to_string()),
    };
    if places
        .iter()
        .flatten()
        .any(|(axis, _)| matches!(axis.scale, Scale::Date | Scale::Names(_)))
    {
        return Column::new(
            heading.into(),
            places
                .into_iter()
                .map(|place| word(place?))
                .collect::<Vec<_>>(),
        );
    }
    Column::new(
        heading.into(),
        places
            .into_iter()
            .map(|place| Some(place?.1))
            .collect::<Vec<_>>(),
    )
}

/// No text can be taken for a formula.
fn plain(column: &Column) -> PolarsResult<Column> {
    let Ok(texts) = column.str() else {
        return files::whole_if_it_is(column);
    };
    let texts: Vec<_> = texts
        .iter()
        .map(|text| Some(OpenedBy::Spreadsheet.text(text?)))
        .collect();
    Ok(Column::new(column.name().clone(), texts))
}
