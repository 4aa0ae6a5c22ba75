//! One row a game, streamed to disk in memory that does not grow.

use crate::folder::Draft;
use crate::frame::{Reader, csv_writer, parquet_writer};
use crate::{Error, Folder};
use chrono::NaiveDate;
use polars::io::{csv, parquet};
use polars::prelude::*;
use std::collections::HashMap;
use std::fs::File;
use std::path::PathBuf;

/// Rows are regrouped into batches of this size, so the bytes do not depend on how they arrived.
const BATCH: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    Parquet,
    Csv,
}

/// What the whole numbers of a column stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Whole,
    /// The number divided by this denominator.
    Fraction(i64),
    /// Written as 1 or 0, so that a column's average is a share.
    YesNo,
    /// A day number of [`engine::calendar`], written as `1945-07-15`.
    Date {
        year: i32,
    },
}

/// `games.parquet` or `games.csv`. The folder commits it only after [`finish`](Self::finish).
pub struct Rows {
    draft: Draft,
    writer: Writer,
    columns: Vec<Pending>,
}

enum Writer {
    Parquet(Box<parquet::write::BatchedWriter<File>>),
    Csv(Box<csv::write::BatchedWriter<File>>),
}

/// A column's values that are not yet on disk.
struct Pending {
    name: PlSmallStr,
    kind: Kind,
    values: Vec<i64>,
}

impl Rows {
    /// A value that a game does not have, such as the date of a crossing never made.
    pub const NULL: i64 = i64::MIN;

    /// Begins a file with a column `game` and then `columns`.
    pub fn create(
        folder: &mut Folder,
        format: RowFormat,
        columns: &[(impl AsRef<str>, Kind)],
    ) -> Result<Self, Error> {
        let (ending, reader) = match format {
            RowFormat::Parquet => ("parquet", Reader::Program),
            RowFormat::Csv => ("csv", Reader::Spreadsheet),
        };
        let names =
            reader.headings(["game"].into_iter().chain(columns.iter().map(|(name, _)| name.as_ref())));
        let kinds = [Kind::Whole].into_iter().chain(columns.iter().map(|&(_, kind)| kind));
        let columns: Vec<_> = names
            .into_iter()
            .zip(kinds)
            .map(|(name, kind)| Pending { name, kind, values: Vec::new() })
            .collect();
        let [target] = folder.claim("games", [ending]);
        let draft = folder.begin(target)?;
        let writer = Writer::new(&draft.file, format, &columns).map_err(Error::writing(&draft.target))?;
        Ok(Self { draft, writer, columns })
    }

    /// Adds whole rows, laid end to end, of which the first is game `first_game` (the very first is 1).
    pub fn push(&mut self, first_game: u64, block: &[i64]) -> Result<(), Error> {
        let breadth = self.columns.len() - 1;
        if breadth == 0 || !block.len().is_multiple_of(breadth) {
            let cause = format!("{} values do not make rows of {breadth}", block.len());
            return Err(Error::writing(&self.draft.target)(cause));
        }
        for (game, row) in (first_game as i64..).zip(block.chunks(breadth)) {
            self.columns[0].values.push(game);
            for (column, &value) in self.columns[1..].iter_mut().zip(row) {
                column.values.push(value);
            }
            if self.columns[0].values.len() == BATCH {
                self.flush()?;
            }
        }
        Ok(())
    }

    /// Completes the file and stages it in the folder it was created in.
    pub fn finish(mut self, folder: &mut Folder) -> Result<PathBuf, Error> {
        self.flush()?;
        let finished = match self.writer {
            Writer::Parquet(writer) => writer.finish().map(drop),
            Writer::Csv(mut writer) => writer.finish(),
        };
        finished.map_err(Error::writing(&self.draft.target))?;
        folder.keep(self.draft)
    }

    fn flush(&mut self) -> Result<(), Error> {
        let written = batch(&self.columns).and_then(|batch| match &mut self.writer {
            Writer::Parquet(writer) => writer.write_batch(&batch),
            Writer::Csv(writer) => writer.write_batch(&batch),
        });
        self.columns.iter_mut().for_each(|column| column.values.clear());
        written.map_err(Error::writing(&self.draft.target))
    }
}

impl Writer {
    fn new(file: &File, format: RowFormat, columns: &[Pending]) -> PolarsResult<Self> {
        let (file, empty) = (file.try_clone()?, batch(columns)?);
        Ok(match format {
            RowFormat::Parquet => Self::Parquet(Box::new(parquet_writer(file).batched(empty.schema())?)),
            RowFormat::Csv => Self::Csv(Box::new(csv_writer(file).batched(empty.schema())?)),
        })
    }
}

fn batch(columns: &[Pending]) -> PolarsResult<DataFrame> {
    DataFrame::new_infer_height(columns.iter().map(Pending::column).collect())
}

impl Pending {
    fn column(&self) -> Column {
        match self.kind {
            Kind::Whole => self.numbers::<Int64Type>(|value| value),
            Kind::Fraction(denominator) => {
                self.numbers::<Float64Type>(|value| value as f64 / denominator as f64)
            }
            Kind::YesNo => self.numbers::<Int32Type>(|value| i32::from(value != 0)),
            Kind::Date { year } => {
                let mut dates = HashMap::new();
                for &day in &self.values {
                    dates.entry(day).or_insert_with(|| (day != Rows::NULL).then(|| iso_date(year, day)));
                }
                let texts = self.values.iter().map(|day| dates[day].as_deref());
                StringChunked::from_iter_options(self.name.clone(), texts).into_column()
            }
        }
    }

    fn numbers<T: PolarsNumericType>(&self, convert: impl Fn(i64) -> T::Native) -> Column {
        let numbers = self.values.iter().map(|&value| convert(value)).collect();
        let present = self.values.iter().map(|&value| value != Rows::NULL);
        let validity = self.values.contains(&Rows::NULL).then(|| present.collect());
        ChunkedArray::<T>::from_vec_validity(self.name.clone(), numbers, validity).into_column()
    }
}

/// The engine's calendar has no leap day, so month and day come from a common year.
fn iso_date(year: i32, day: i64) -> String {
    let (years, ordinal) = ((day - 1).div_euclid(365), (day - 1).rem_euclid(365) as u32 + 1);
    let date = NaiveDate::from_yo_opt(1945, ordinal).unwrap_or_default();
    format!("{:04}-{}", i64::from(year) + years, date.format("%m-%d"))
}
