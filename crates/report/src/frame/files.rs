//! Frames as CSV and Parquet.

use engine::words::{numbered, printable};
use polars::prelude::*;
use polars_parquet::write::schema_to_metadata_key;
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
        let text = printable(text);
        let formula =
            text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
        if formula && self == Self::Spreadsheet {
            format!("'{text}")
        } else {
            text
        }
    }

    /// Column names that are safe, never empty and all different.
    pub(crate) fn headings<'a>(self, names: impl Iterator<Item = &'a str>) -> Vec<PlSmallStr> {
        let safe = names.map(|name| self.text(if name.is_empty() { "column" } else { name }));
        numbered(safe, |name, count| format!("{name}_{count}"))
            .into_iter()
            .map(Into::into)
            .collect()
    }
}

/// The byte-order mark is how Excel knows to show accents.
pub(crate) fn csv_writer<W: Write>(to: W) -> CsvWriter<W> {
    CsvWriter::new(to).include_bom(true)
}

/// Polars labels text as `string_view`, which pyarrow 14 and its like cannot open.
pub(super) fn plain_schema(schema: &Schema) -> ArrowSchema {
    schema.to_arrow(CompatLevel::oldest())
}

pub(crate) fn csv(mut frame: DataFrame) -> PolarsResult<Vec<u8>> {
    let mut bytes = Vec::new();
    csv_writer(&mut bytes).finish(&mut frame).map(|()| bytes)
}

pub(crate) fn parquet(mut frame: DataFrame) -> PolarsResult<Vec<u8>> {
    let (mut bytes, labels) = (
        Vec::new(),
        schema_to_metadata_key(&plain_schema(frame.schema())),
    );
    // Statistics would only help a database skip rows.
    let writer = ParquetWriter::new(&mut bytes).with_statistics(StatisticsOptions::empty());
    writer
        .with_key_value_metadata(Some(KeyValueMetadata::Static(vec![labels])))
        .finish(&mut frame)
        .map(|_| bytes)
}

/// Whole numbers lose their ".0".
pub(crate) fn whole_if_it_is(column: &Column) -> PolarsResult<Column> {
    let whole = |number: f64| number.fract() == 0.0 && number.abs() < 1e18;
    let are_whole = column
        .f64()
        .is_ok_and(|numbers| numbers.iter().flatten().all(whole));
    if are_whole {
        column.cast(&DataType::Int64)
    } else {
        Ok(column.clone())
    }
}
