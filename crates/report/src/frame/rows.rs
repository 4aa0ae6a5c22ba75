//! One row a game, streamed to disk in memory that does not grow.

use super::files::{Reader, csv_writer};
use super::pages::{GROUP, Pages};
use crate::folder::Draft;
use crate::{Error, Folder};
use engine::calendar::iso;
use engine::game::{DetailForm, NOTHING};
use lab::findings::Subject;
use polars::io::csv;
use polars::prelude::*;
use std::collections::HashMap;
use std::fs::File;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    Parquet,
    Csv,
}

/// `games.parquet` or `games.csv`. The folder commits it only after [`finish`](Self::finish).
pub struct Rows {
    draft: Draft,
    writer: Writer,
    columns: Vec<Pending>,
}

enum Writer {
    Parquet(Box<Pages>),
    Csv(Box<csv::write::BatchedWriter<File>>),
}

/// A column's values that are not yet on disk.
struct Pending {
    name: PlSmallStr,
    form: DetailForm,
    year: i32,
    values: Vec<i64>,
}

impl Rows {
    /// Begins a file with a column `game`, and then one for each metric and detail.
    pub fn create(
        folder: &mut Folder,
        format: RowFormat,
        subject: &Subject,
    ) -> Result<Self, Error> {
        let (ending, reader) = match format {
            RowFormat::Parquet => ("parquet", Reader::Program),
            RowFormat::Csv => ("csv", Reader::Spreadsheet),
        };
        let metrics = subject
            .metrics
            .iter()
            .map(|it| (it.name.as_str(), DetailForm::Fraction(it.denominator)));
        let details = subject
            .details
            .iter()
            .map(|detail| (detail.name.as_str(), detail.form));
        let (names, forms): (Vec<_>, Vec<_>) = [("game", DetailForm::Whole)]
            .into_iter()
            .chain(metrics)
            .chain(details)
            .unzip();
        let pending = |(name, form)| Pending {
            name,
            form,
            year: subject.year,
            values: Vec::new(),
        };
        let columns: Vec<_> = reader
            .headings(names.into_iter())
            .into_iter()
            .zip(forms)
            .map(pending)
            .collect();
        let [target] = folder.claim("games", [ending]);
        let draft = folder.begin(target)?;
        let writer =
            Writer::new(&draft.file, format, &columns).map_err(Error::writing(&draft.target))?;
        Ok(Self {
            draft,
            writer,
            columns,
        })
    }

    /// Adds whole rows, laid end to end, of which the first is game `first_game` (the very first is 1).
    pub fn push(&mut self, first_game: u64, block: &[i64]) -> Result<(), Error> {
        let (width, mut games, mut rest) = (self.columns.len() - 1, first_game as i64.., block);
        // Rows are regrouped, so that the bytes do not depend on how they arrived.
        while let Some(rows @ [_, ..]) = rest.split_off(..rest.len().min(self.room() * width)) {
            self.columns[0]
                .values
                .extend(games.by_ref().take(rows.len() / width));
            for (at, column) in self.columns[1..].iter_mut().enumerate() {
                column
                    .values
                    .extend(rows.chunks_exact(width).map(|row| row[at]));
            }
            if self.room() == 0 {
                self.flush()?;
            }
        }
        Ok(())
    }

    /// Completes the file and stages it in the folder it was created in.
    pub fn finish(mut self, folder: &mut Folder) -> Result<PathBuf, Error> {
        self.flush()?;
        let finished = match self.writer {
            Writer::Parquet(writer) => writer.finish(),
            Writer::Csv(mut writer) => writer.finish(),
        };
        finished.map_err(Error::writing(&self.draft.target))?;
        folder.keep(self.draft)
    }

    fn room(&self) -> usize {
        GROUP - self.columns[0].values.len()
    }

    fn flush(&mut self) -> Result<(), Error> {
        let written = match &mut self.writer {
            Writer::Parquet(_) if self.columns[0].values.is_empty() => Ok(()),
            Writer::Parquet(pages) => pages.add(self.columns.iter().map(|column| {
                (&column.values[..], |value, bytes: &mut Vec<u8>| {
                    column.in_parquet(value, bytes)
                })
            })),
            Writer::Csv(writer) => {
                batch(&self.columns).and_then(|batch| writer.write_batch(&batch))
            }
        };
        self.columns
            .iter_mut()
            .for_each(|column| column.values.clear());
        written.map_err(Error::writing(&self.draft.target))
    }
}

impl Writer {
    fn new(file: &File, format: RowFormat, columns: &[Pending]) -> PolarsResult<Self> {
        let (file, empty) = (file.try_clone()?, batch(columns)?);
        Ok(match format {
            RowFormat::Parquet => Self::Parquet(Box::new(Pages::new(file, empty.schema())?)),
            RowFormat::Csv => Self::Csv(Box::new(csv_writer(file).batched(empty.schema())?)),
        })
    }
}

fn batch(columns: &[Pending]) -> PolarsResult<DataFrame> {
    DataFrame::new_infer_height(columns.iter().map(Pending::column).collect())
}

impl Pending {
    fn in_parquet(&self, value: i64, bytes: &mut Vec<u8>) {
        match self.form {
            DetailForm::Whole | DetailForm::Fraction(1) => bytes.extend(value.to_le_bytes()),
            DetailForm::Fraction(whole) => {
                bytes.extend((value as f64 / whole as f64).to_le_bytes())
            }
            DetailForm::Date => {
                let date = iso(self.year, value);
                bytes.extend(
                    (date.len() as u32)
                        .to_le_bytes()
                        .into_iter()
                        .chain(date.bytes()),
                );
            }
        }
    }

    fn column(&self) -> Column {
        match self.form {
            DetailForm::Whole | DetailForm::Fraction(1) => self.numbers::<Int64Type>(|value| value),
            DetailForm::Fraction(whole) => {
                self.numbers::<Float64Type>(|value| value as f64 / whole as f64)
            }
            DetailForm::Date => {
                let mut dates = HashMap::new();
                for &day in &self.values {
                    dates
                        .entry(day)
                        .or_insert_with(|| (day != NOTHING).then(|| iso(self.year, day)));
                }
                let texts = self.values.iter().map(|day| dates[day].as_deref());
                StringChunked::from_iter_options(self.name.clone(), texts).into_column()
            }
        }
    }

    fn numbers<T: PolarsNumericType>(&self, convert: impl Fn(i64) -> T::Native) -> Column {
        let numbers = self.values.iter().map(|&value| convert(value)).collect();
        let present = self.values.iter().map(|&value| value != NOTHING);
        let validity = self.values.contains(&NOTHING).then(|| present.collect());
        ChunkedArray::<T>::from_vec_validity(self.name.clone(), numbers, validity).into_column()
    }
}
