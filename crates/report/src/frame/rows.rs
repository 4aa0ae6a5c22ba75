//! One row a game, streamed to disk in memory that does not grow.

use super::files::{OpenedBy, ParquetFile, csv_writer};
use crate::folder::StagedFile;
use crate::{Error, Folder};
use engine::calendar::iso;
use engine::game::{DetailForm, NOTHING};
use lab::findings::Subject;
use polars::io::csv;
use polars::prelude::*;
use std::fs::File;
use std::path::PathBuf;

/// Games are written this many at a time however they arrive, so that the bytes are always the same.
const PARQUET_BATCH: usize = 1 << 16;
/// Text gains nothing from long batches, and short ones stay in the processor's cache.
const CSV_BATCH: usize = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    Parquet,
    Csv,
}

/// `games.parquet` or `games.csv`. The folder commits it only after [`finish`](Self::finish).
pub struct Rows {
    staged: StagedFile,
    writer: Writer,
    waiting: Batch,
    batch_size: usize,
}

enum Writer {
    Parquet(Box<ParquetFile<File>>),
    Csv(Box<csv::write::BatchedWriter<File>>),
}

/// The games that are not yet on disk.
struct Batch {
    numbers: Vec<i64>,
    columns: Vec<StoredColumn>,
    year: i32,
    opened_by: OpenedBy,
}

/// A metric or a detail, in the whole numbers that play gives.
struct StoredColumn {
    name: PlSmallStr,
    form: DetailForm,
    values: Vec<i64>,
}

impl Rows {
    /// Begins a file with a column `game`, and then one for each metric and detail.
    pub fn create(
        folder: &mut Folder,
        format: RowFormat,
        subject: &Subject,
    ) -> Result<Self, Error> {
        let (ending, opened_by, batch_size) = match format {
            RowFormat::Parquet => ("parquet", OpenedBy::Program, PARQUET_BATCH),
            RowFormat::Csv => ("csv", OpenedBy::Spreadsheet, CSV_BATCH),
        };
        let mut waiting = Batch::new(subject, opened_by);
        let [target] = folder.claim("games", [ending]);
        let staged = folder.begin(target)?;
        let writer = waiting
            .take_frame()
            .and_then(|empty| Writer::new(&staged.file, format, empty.schema()))
            .map_err(Error::writing(&staged.target))?;
        Ok(Self {
            staged,
            writer,
            waiting,
            batch_size,
        })
    }

    /// Adds whole rows, laid end to end, of which the first is game `first_game` (the very first is 1).
    pub fn push(&mut self, first_game: u64, block: &[i64]) -> Result<(), Error> {
        let width = self.waiting.columns.len();
        let mut next_game = first_game as i64;
        let mut rest = block;
        while rest.len() >= width {
            let games = (rest.len() / width).min(self.batch_size - self.waiting.numbers.len());
            let (rows, later) = rest.split_at(games * width);
            self.waiting.add(next_game, rows);
            if self.waiting.numbers.len() == self.batch_size {
                self.flush()?;
            }
            next_game += games as i64;
            rest = later;
        }
        Ok(())
    }

    /// Completes the file and stages it in the folder it was created in.
    pub fn finish(mut self, folder: &mut Folder) -> Result<PathBuf, Error> {
        self.flush()?;
        let finished = match self.writer {
            Writer::Parquet(file) => file.finish(),
            Writer::Csv(mut file) => file.finish(),
        };
        finished.map_err(Error::writing(&self.staged.target))?;
        folder.keep(self.staged)
    }

    fn flush(&mut self) -> Result<(), Error> {
        let write = |frame| match &mut self.writer {
            Writer::Parquet(file) => file.add(&frame),
            Writer::Csv(file) => file.write_batch(&frame),
        };
        let written = self.waiting.take_frame().and_then(write);
        written.map_err(Error::writing(&self.staged.target))
    }
}

impl Writer {
    fn new(file: &File, format: RowFormat, schema: &Schema) -> PolarsResult<Self> {
        let file = file.try_clone()?;
        Ok(match format {
            RowFormat::Parquet => Self::Parquet(Box::new(ParquetFile::new(file, schema)?)),
            RowFormat::Csv => {
                // No number or date needs quotes, and looking in each for a reason is slow.
                let is_plain = |name: &PlSmallStr| !name.contains([',', '"', '\n', '\r']);
                let quotes = match schema.iter_names().all(is_plain) {
                    true => QuoteStyle::Never,
                    false => QuoteStyle::Necessary,
                };
                let writer = csv_writer(file).with_quote_style(quotes);
                Self::Csv(Box::new(writer.batched(schema)?))
            }
        })
    }
}

impl Batch {
    fn new(subject: &Subject, opened_by: OpenedBy) -> Self {
        let column = |name: &str, form| StoredColumn {
            name: name.into(),
            form,
            values: Vec::new(),
        };
        let metrics = subject.metrics.iter();
        let metrics = metrics.map(|it| column(&it.name, DetailForm::Fraction(it.denominator)));
        let details = subject.details.iter().map(|it| column(&it.name, it.form));
        Self {
            numbers: Vec::new(),
            columns: metrics.chain(details).collect(),
            year: subject.year,
            opened_by,
        }
    }

    fn add(&mut self, first_game: i64, rows: &[i64]) {
        let rows = rows.chunks_exact(self.columns.len());
        self.numbers
            .extend((0..rows.len()).map(|nth| first_game + nth as i64));
        for (at, column) in self.columns.iter_mut().enumerate() {
            column.values.extend(rows.clone().map(|row| row[at]));
        }
    }

    /// Gives the games as a reader is to have them, and leaves the batch empty.
    fn take_frame(&mut self) -> PolarsResult<DataFrame> {
        let numbers = Int64Chunked::from_vec("game".into(), std::mem::take(&mut self.numbers));
        let mut columns = vec![numbers.into_column()];
        for column in &mut self.columns {
            columns.push(column.converted(self.year));
            column.values.clear();
        }
        self.opened_by.give_headings(&mut columns);
        DataFrame::new_infer_height(columns)
    }
}

impl StoredColumn {
    fn converted(&self, year: i32) -> Column {
        match self.form {
            DetailForm::Whole | DetailForm::Fraction(1) => self.numbers::<Int64Type>(|value| value),
            DetailForm::Fraction(whole) => {
                self.numbers::<Float64Type>(|value| value as f64 / whole as f64)
            }
            DetailForm::Date => self.dates(year),
        }
    }

    fn numbers<T: PolarsNumericType>(&self, convert: impl Fn(i64) -> T::Native) -> Column {
        let numbers = self.values.iter().map(|&value| convert(value)).collect();
        let present = self.values.iter().map(|&value| value != NOTHING);
        let validity = self.values.contains(&NOTHING).then(|| present.collect());
        ChunkedArray::<T>::from_vec_validity(self.name.clone(), numbers, validity).into_column()
    }

    fn dates(&self, year: i32) -> Column {
        // The games fall on few days, so each date is written out only once.
        let mut known = PlHashMap::default();
        let mut dates = StringChunkedBuilder::new(self.name.clone(), self.values.len());
        for &day in &self.values {
            let date = known
                .entry(day)
                .or_insert_with(|| (day != NOTHING).then(|| iso(year, day)));
            dates.append_option(date.as_deref());
        }
        dates.finish().into_column()
    }
}
