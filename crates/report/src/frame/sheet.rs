//! A table as data: each column's values, then any interval, then any marks.

use super::files::{OpenedBy, whole_if_it_is};
use super::{Datum, Table, Value};
use polars::prelude::*;

impl Table {
    pub(crate) fn data(&self, opened_by: OpenedBy) -> PolarsResult<DataFrame> {
        let mut columns = Vec::new();
        for (heading, cells) in self.headings.iter().zip(&self.columns) {
            columns.extend(data_columns(heading, cells, opened_by)?);
        }
        opened_by.give_headings(&mut columns);
        DataFrame::new(self.height(), columns)
    }
}

fn data_columns(heading: &str, cells: &[Datum], opened_by: OpenedBy) -> PolarsResult<Vec<Column>> {
    let part = |part: &str| match heading {
        "" => PlSmallStr::from(part),
        _ => format!("{heading}_{part}").into(),
    };
    let estimates = || cells.iter().map(|cell| Some(cell.value.estimate()?.0));
    let has_estimates = estimates().any(|estimate| estimate.is_some());
    let name = if has_estimates {
        part("mean")
    } else {
        heading.into()
    };

    let values = cells.iter().map(|cell| &cell.value);
    let own = if cells.iter().any(Datum::is_words) {
        Column::new(name, Vec::from_iter(values.map(|it| text(it, opened_by))))
    } else {
        Column::new(name, Vec::from_iter(values.map(number)))
    };
    let mut columns = if has_estimates {
        let lows: Vec<_> = estimates().map(|it| Some(it?.low)).collect();
        let highs: Vec<_> = estimates().map(|it| Some(it?.high)).collect();
        vec![
            own,
            Column::new(part("low"), lows),
            Column::new(part("high"), highs),
        ]
    } else {
        vec![whole_if_it_is(&own)?]
    };
    let marks: Vec<_> = cells.iter().map(Datum::marks).collect();
    if marks.iter().any(Option::is_some) {
        columns.push(Column::new(part("mark"), marks));
    }
    Ok(columns)
}

fn number(value: &Value) -> Option<f64> {
    value.scalar().extract()
}

/// A number among words is written bare, so that a spreadsheet still reads it as a number.
fn text(value: &Value, opened_by: OpenedBy) -> Option<String> {
    match value {
        Value::Text(text) => Some(opened_by.text(text)),
        Value::Flag(holds) => Some(holds.to_string()),
        _ => number(value).map(|number| number.to_string()),
    }
}
