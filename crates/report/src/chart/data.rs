//! A chart's data file: its frame, under the headings of its axes.

use super::columns::{Columns, PARTS};
use super::{Chart, Plot};
use crate::frame::files::{self, Reader};
use engine::calendar;
use engine::figure::{Axis, Curves, Scale};
use polars::prelude::*;

impl Chart {
    pub(super) fn data_file(&self, year: Option<i32>) -> PolarsResult<Vec<u8>> {
        let mut columns = self.columns()?;
        if let Some(year) = year {
            columns.extend(self.full_dates(year)?);
        }
        // A map's frame was made from a table, and is fit for a spreadsheet already.
        if !matches!(self.plot, Plot::Drawing { .. }) {
            let headings =
                Reader::Spreadsheet.headings(columns.iter().map(|column| column.name().as_str()));
            for (column, heading) in columns.iter_mut().zip(headings) {
                *column = plain(column)?.with_name(heading);
            }
        }
        files::csv(DataFrame::new_infer_height(columns)?)
    }

    /// A spreadsheet takes "15 July" for this year's. These come last, so that no other column moves.
    fn full_dates(&self, year: i32) -> PolarsResult<Vec<Column>> {
        let is_date = |axis: &Axis| axis.scale == Scale::Date;
        let mut columns: Vec<Vec<Option<f64>>> = Vec::new();
        match &self.plot {
            Plot::Curves(panels) if panels.iter().any(|panel| is_date(&panel.x)) => {
                let frame = drawn(&self.frame)?;
                let days = frame.panels()?.into_iter().zip(frame.numbers("x")?);
                columns.push(
                    days.map(|(panel, day)| is_date(&panels[panel].x).then_some(day))
                        .collect(),
                );
            }
            Plot::Heat { x, y, .. } => {
                for (name, _) in [("x", x), ("y", y)]
                    .into_iter()
                    .filter(|(_, axis)| is_date(axis))
                {
                    columns.push(self.frame.numbers(name)?.into_iter().map(Some).collect());
                }
            }
            _ => {}
        }
        let full = |day: Option<f64>| Some(calendar::iso(year, i64::from(day?.round() as i32)));
        let column = |days: Vec<_>| {
            Column::new(
                "full_date".into(),
                Vec::from_iter(days.into_iter().map(full)),
            )
        };
        Ok(columns.into_iter().map(column).collect())
    }

    /// An axis may be called anything, so these names need not differ.
    fn columns(&self) -> PolarsResult<Vec<Column>> {
        let frame = &self.frame;
        match &self.plot {
            Plot::Curves(panels) => curves(frame, panels),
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
                    *column = positions(&axis.label, places);
                }
                Ok(columns)
            }
            Plot::Drawing { .. } => Ok(frame.columns().to_vec()),
        }
    }
}

/// Without the rows that only name a series.
fn drawn(frame: &DataFrame) -> PolarsResult<DataFrame> {
    frame.filter(&frame.column("x")?.is_not_null())
}

fn curves(frame: &DataFrame, panels: &[Curves]) -> PolarsResult<Vec<Column>> {
    let mut frame = drawn(frame)?;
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
    let mut columns = layout(&frame, &["series", "x"])?;
    columns.insert(6, says("low_to_high", |panel| &panel.band));
    // Panels that differ in x each fill a column of their own.
    let (labels, xs): (PlIndexSet<_>, _) = (
        panels.iter().map(|panel| &panel.x.label).collect(),
        frame.numbers("x")?,
    );
    let column = |label: &String| {
        let own = owners
            .iter()
            .zip(&xs)
            .map(|(panel, &at)| (panel.x.label == *label).then_some((&panel.x, at)));
        positions(label, own)
    };
    columns.splice(1..2, labels.into_iter().map(column));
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

/// Dates and names are written out.
fn positions<'a>(heading: &str, places: impl Iterator<Item = Option<(&'a Axis, f64)>>) -> Column {
    let places: Vec<_> = places.collect();
    let word = |(axis, at): (&Axis, f64)| match &axis.scale {
        Scale::Date => Some(calendar::long(i64::from(at.round() as i32))),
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
        .map(|text| Some(Reader::Spreadsheet.text(text?)))
        .collect();
    Ok(Column::new("".into(), texts))
}
