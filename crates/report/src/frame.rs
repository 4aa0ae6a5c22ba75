//! Tables as Polars frames, and frames as CSV and Parquet.

use engine::table::{Cell, Content, Table};
use polars::prelude::*;
use std::collections::HashSet;
use std::io::Write;

/// Who will open the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    /// Takes text that starts with `=` or the like for a formula, unless an apostrophe comes first.
    Spreadsheet,
    Program,
}

impl Reader {
    pub(crate) fn text(self, text: &str) -> String {
        let formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
        if formula && self == Self::Spreadsheet { format!("'{text}") } else { text.to_owned() }
    }

    /// Column names that are safe, never empty and all different.
    pub(crate) fn headings<'a>(self, names: impl Iterator<Item = &'a str>) -> Vec<PlSmallStr> {
        let mut used = HashSet::new();
        let heading = |name: &str| {
            let name = self.text(if name.is_empty() { "column" } else { name });
            let (mut numbered, mut number) = (name.clone(), 1);
            while !used.insert(numbered.clone()) {
                number += 1;
                numbered = format!("{name}_{number}");
            }
            numbered.into()
        };
        names.map(heading).collect()
    }
}

/// The byte-order mark is how Excel knows to show accents.
pub(crate) fn csv_writer<W: Write>(to: W) -> CsvWriter<W> {
    CsvWriter::new(to).include_bom(true)
}

/// Statistics would only help a database skip rows, and are slow to gather.
pub(crate) fn parquet_writer<W: Write>(to: W) -> ParquetWriter<W> {
    ParquetWriter::new(to).with_statistics(StatisticsOptions::empty())
}

pub(crate) fn csv(table: &Table) -> PolarsResult<Vec<u8>> {
    let mut bytes = Vec::new();
    csv_writer(&mut bytes).finish(&mut frame(table, Reader::Spreadsheet)?)?;
    Ok(bytes)
}

pub(crate) fn parquet(table: &Table) -> PolarsResult<Vec<u8>> {
    let mut bytes = Vec::new();
    parquet_writer(&mut bytes).finish(&mut frame(table, Reader::Program)?)?;
    Ok(bytes)
}

/// Enough columns for the headings and for the longest row.
pub(crate) fn breadth(table: &Table) -> usize {
    table.rows.iter().map(Vec::len).fold(table.columns.len().max(1), usize::max)
}

pub(crate) fn frame(table: &Table, reader: Reader) -> PolarsResult<DataFrame> {
    let blank = Cell::default();
    let mut columns = Vec::new();
    for index in 0..breadth(table) {
        let cells: Vec<_> = table.rows.iter().map(|row| row.get(index).unwrap_or(&blank)).collect();
        columns.extend(spread(table.columns.get(index).map_or("", String::as_str), &cells, reader));
    }
    let headings = reader.headings(columns.iter().map(|column| column.name().as_str()));
    let columns = columns.into_iter().zip(headings).map(|(column, heading)| column.with_name(heading));
    DataFrame::new(table.rows.len(), columns.collect())
}

/// One printed column as data: its values, then any interval, then any marks.
fn spread(name: &str, cells: &[&Cell], reader: Reader) -> Vec<Column> {
    let part =
        |part: &str| PlSmallStr::from(if name.is_empty() { part.into() } else { format!("{name}_{part}") });
    let estimates = each(cells, |cell| match cell.content {
        Content::Estimate(estimate, _) => Some(estimate),
        _ => None,
    });
    let mut columns = Vec::new();
    if estimates.iter().any(Option::is_some) {
        columns.push(values(part("mean"), cells, reader, false));
        columns.push(Column::new(part("low"), each(&estimates, |estimate| estimate.map(|e| e.low))));
        columns.push(Column::new(part("high"), each(&estimates, |estimate| estimate.map(|e| e.high))));
    } else {
        columns.push(values(name.into(), cells, reader, true));
    }
    let marks = each(cells, |cell| match (cell.assumed, cell.changed) {
        (true, true) => Some("assumed and changed"),
        (true, false) => Some("assumed"),
        (false, true) => Some("changed"),
        (false, false) => None,
    });
    if marks.iter().any(Option::is_some) {
        columns.push(Column::new(part("mark"), marks));
    }
    columns
}

fn values(name: PlSmallStr, cells: &[&Cell], reader: Reader, may_be_whole: bool) -> Column {
    let number = |cell: &&Cell| match cell.content {
        Content::Number(value, _) => Some(value),
        Content::Estimate(estimate, _) => Some(estimate.mean),
        Content::Blank | Content::Text(_) => None,
    };
    if cells.iter().any(|cell| matches!(cell.content, Content::Text(_))) {
        // Numbers among words are written bare, so a spreadsheet still reads them as numbers.
        let texts = each(cells, |cell| match &cell.content {
            Content::Text(text) => Some(reader.text(text)),
            _ => number(cell).map(|value| value.to_string()),
        });
        return Column::new(name, texts);
    }
    let numbers = each(cells, number);
    if may_be_whole && numbers.iter().flatten().all(|value| value.fract() == 0.0 && value.abs() < 1e18) {
        return Column::new(name, each(&numbers, |value| value.map(|value| value as i64)));
    }
    Column::new(name, numbers)
}

fn each<T, U>(items: &[T], read: impl Fn(&T) -> Option<U>) -> Vec<Option<U>> {
    items.iter().map(read).collect()
}
