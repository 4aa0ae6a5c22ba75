//! Frames as CSV and Parquet.

use engine::words::{numbered, printable};
use polars::prelude::*;
use polars_parquet::write::{
    CompressionOptions, Encoding, FileWriter, Version, WriteOptions, ZstdLevel, row_group_iter,
};
use std::io::Write;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OpenedBy {
    /// It takes text that starts with `=` or the like for a formula, unless an apostrophe comes first.
    Spreadsheet,
    Program,
}

impl OpenedBy {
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

    /// Makes the names of the `columns` safe, never empty and all different.
    pub(crate) fn give_headings(self, columns: &mut [Column]) {
        let safe = columns.iter().map(|column| match column.name().as_str() {
            "" => "column".to_owned(),
            name => self.text(name),
        });
        let headings = numbered(safe, |name, count| format!("{name}_{count}"));
        for (column, heading) in columns.iter_mut().zip(headings) {
            column.rename(heading.into());
        }
    }
}

/// The byte-order mark is how Excel knows to show accents.
pub(super) fn csv_writer<W: Write>(to: W) -> CsvWriter<W> {
    CsvWriter::new(to).include_bom(true)
}

pub(crate) fn csv(mut frame: DataFrame) -> PolarsResult<Vec<u8>> {
    let mut bytes = Vec::new();
    csv_writer(&mut bytes).finish(&mut frame).map(|()| bytes)
}

pub(crate) fn parquet(frame: DataFrame) -> PolarsResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut file = ParquetFile::new(&mut bytes, frame.schema())?;
    file.add(&frame)?;
    file.finish()?;
    Ok(bytes)
}

/// The writer that lies under Polars's `ParquetWriter`, which gives no say in labels or encodings.
pub(super) struct ParquetFile<W: Write>(FileWriter<W>);

impl<W: Write> ParquetFile<W> {
    pub(super) fn new(to: W, schema: &Schema) -> PolarsResult<Self> {
        let options = WriteOptions {
            // Statistics would only help a database skip rows.
            statistics: StatisticsOptions::empty(),
            version: Version::V1,
            compression: CompressionOptions::Zstd(Some(ZstdLevel::try_new(1)?)),
            data_page_size: None,
        };
        // The newest label for text is `string_view`, which pyarrow 14 and its like cannot open.
        let labels = schema.to_arrow(CompatLevel::oldest());
        FileWriter::try_new(to, labels, options).map(Self)
    }

    pub(super) fn add(&mut self, frame: &DataFrame) -> PolarsResult<()> {
        // Polars finds the dictionary of any other type by hashing, which takes longer than playing the games.
        let encoding = |column: &Column| match column.dtype() {
            DataType::Int64 => vec![Encoding::RleDictionary],
            _ => vec![Encoding::Plain],
        };
        let batches = frame.iter_chunks(CompatLevel::newest(), false);
        for batch in batches.filter(|batch| !batch.is_empty()) {
            let rows = batch.len() as u64;
            let encodings = frame.columns().iter().map(encoding).collect();
            let fields = self.0.parquet_schema().fields().to_vec();
            let group = row_group_iter(batch, encodings, fields, self.0.options());
            self.0.write(rows, group)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> PolarsResult<()> {
        self.0.end(None).map(drop)
    }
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
