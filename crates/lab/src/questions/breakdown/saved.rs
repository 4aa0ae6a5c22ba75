//! A `games.parquet`, turned back into rows. It is read one row group at a time, so memory stays level.

use super::grouping::Block;
use crate::findings::{Column, ColumnKind};
use crate::input::dates;
use engine::game::NOTHING;
use engine::scenario::Files;
use engine::scenario::files::Stream;
use engine::{Problem, Result};
use polars::prelude::{
    ArrowField, ArrowSchema, DataType, PlHashMap, PolarsResult, Series, polars_ensure, polars_err,
};
use polars_buffer::Buffer;
use polars_parquet::read::{
    BasicDecompressor, ColumnChunkMetadata, FileMetadata, PageReader, column_iter_to_arrays,
    infer_schema, read_metadata,
};
use rayon::prelude::*;
use std::io::{Cursor, Read, SeekFrom};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

/// A run writes far fewer in a row group, and other programs about a million.
const MOST_AT_ONCE: usize = 2_000_000;
const REMEDY: &str = "give the games.parquet that `playtest run --rows` wrote for this scenario";

pub(super) struct Saved<'s> {
    name: &'s str,
    stream: Box<dyn Stream>,
    contents: FileMetadata,
    schema: ArrowSchema,
    /// Those of a row, and last the game's number.
    columns: Vec<Column>,
    /// Those that are read. The rest are left empty.
    chosen: Vec<usize>,
    year: i32,
}

/// Polars may panic on a damaged file, where it should refuse it.
fn guarded<T>(name: &str, read: impl FnOnce() -> PolarsResult<T>) -> Result<T> {
    let read = catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(polars_err!(ComputeError: "it is damaged")));
    read.map_err(|cause| {
        Problem::new(format!("cannot read {name} as saved games: {cause}")).help(REMEDY)
    })
}

impl<'s> Saved<'s> {
    pub(super) fn exists(files: &dyn Files, name: &str) -> Result<Box<dyn Stream>> {
        files
            .open(Path::new(name))?
            .ok_or_else(|| Problem::new(format!("there is no file {name}")).help(REMEDY))
    }

    pub(super) fn open(
        files: &dyn Files,
        name: &'s str,
        columns: &[Column],
        year: i32,
    ) -> Result<Self> {
        let mut stream = Self::exists(files, name)?;
        let (schema, contents) = guarded(name, || {
            let contents = read_metadata(&mut stream)?;
            let is_small = contents
                .row_groups
                .iter()
                .all(|group| group.num_rows() <= MOST_AT_ONCE);
            polars_ensure!(is_small, ComputeError: "a row group has more than the limit of 2,000,000 games");
            polars_ensure!(contents.num_rows > 0, ComputeError: "it holds no games");
            Ok((infer_schema(&contents)?, contents))
        })?;
        let number = engine::game::Metric {
            range: 1..=request::MOST_GAMES as i64,
            ..engine::game::Metric::count("game", "", 0)
        };
        let columns = columns
            .iter()
            .cloned()
            .chain([Column::from(&number)])
            .collect();
        Ok(Self {
            name,
            stream,
            contents,
            schema,
            columns,
            chosen: Vec::new(),
            year,
        })
    }

    /// The columns that are `needed` must be there. With `all`, any others that are there are read too.
    pub(super) fn choose(&mut self, is_needed: impl Fn(usize) -> bool, all: bool) -> Result<()> {
        for (at, Column { name, .. }) in self.columns.iter().enumerate() {
            match (
                self.schema.contains(name),
                at + 1 == self.columns.len() || is_needed(at),
            ) {
                (false, true) => {
                    return Err(
                        Problem::new(format!("{} has no column `{name}`", self.name)).help(REMEDY),
                    );
                }
                (true, needed) if needed || all => self.chosen.push(at),
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn has(&self, column: usize) -> bool {
        self.schema.contains(&self.columns[column].name)
    }

    pub(super) fn games(&self) -> u64 {
        self.contents.num_rows as u64
    }

    /// Hands over the first `games`, in order.
    pub(super) fn read(&mut self, games: u64, mut take: impl FnMut(Block)) -> Result<()> {
        let mut left = games as usize;
        for group in 0..self.contents.row_groups.len() {
            let count = left.min(self.contents.row_groups[group].num_rows());
            if count > 0 {
                take(guarded(self.name, || self.block(group, count))?);
            }
            left -= count;
        }
        Ok(())
    }

    fn block(&mut self, group: usize, games: usize) -> PolarsResult<Block> {
        let Self {
            stream,
            contents,
            schema,
            columns,
            chosen,
            year,
            ..
        } = self;
        let mut chunks = Vec::new();
        for &at in &*chosen {
            let name = &columns[at].name;
            let chunk = contents.row_groups[group]
                .columns_under_root_iter(name)
                .and_then(|mut all| all.next());
            let chunk =
                chunk.ok_or_else(|| polars_err!(ComputeError: "a part of `{name}` is missing"))?;
            let place = chunk.byte_range();
            let mut bytes = Vec::new();
            stream.seek(SeekFrom::Start(place.start))?;
            stream
                .take(place.end - place.start)
                .read_to_end(&mut bytes)?;
            chunks.push((at, chunk, schema.try_get(name)?, bytes));
        }
        let cells = chunks.into_par_iter().map(|(at, chunk, field, bytes)| {
            let cells = stored(&decoded(chunk, field, bytes)?.head(Some(games)), &columns[at], *year)?;
            polars_ensure!(cells.len() == games, ComputeError: "a part of `{}` is missing", field.name);
            Ok((at, cells))
        });
        let width = columns.len() - 1;
        let mut block = Block {
            numbers: Vec::new(),
            rows: vec![NOTHING; games * width],
        };
        for (at, cells) in cells
            .collect::<Vec<PolarsResult<_>>>()
            .into_iter()
            .collect::<PolarsResult<Vec<_>>>()?
        {
            if at == width {
                block.numbers = cells.into_iter().map(|number| number as u64).collect();
            } else {
                block
                    .rows
                    .chunks_mut(width)
                    .zip(cells)
                    .for_each(|(row, cell)| row[at] = cell);
            }
        }
        Ok(block)
    }
}

fn decoded(
    chunk: &ColumnChunkMetadata,
    field: &ArrowField,
    bytes: Vec<u8>,
) -> PolarsResult<Series> {
    let pages = PageReader::new(
        Cursor::new(Buffer::from(bytes)),
        chunk,
        Vec::new(),
        usize::MAX,
    );
    let types = vec![&chunk.descriptor().descriptor.primitive_type];
    let (arrays, _) = column_iter_to_arrays(
        vec![BasicDecompressor::new(pages, Vec::new())],
        types,
        field.clone(),
        None,
    )?;
    Series::try_from((field, arrays))
}

/// The numbers that play gave, from those that a reader is given.
fn stored(cells: &Series, column: &Column, year: i32) -> PolarsResult<Vec<i64>> {
    const UNFIT: i64 = i64::MAX;
    let cells: Vec<i64> = if column.kind == ColumnKind::Date {
        let mut known = PlHashMap::default();
        let mut day = |text| {
            *known
                .entry(text)
                .or_insert_with(|| dates::iso(text, year).unwrap_or(UNFIT))
        };
        cells
            .str()?
            .iter()
            .map(|text| text.map_or(NOTHING, &mut day))
            .collect()
    } else if let (Ok(cells), true) = (cells.i64(), column.is_whole()) {
        cells.iter().map(|cell| cell.unwrap_or(NOTHING)).collect()
    } else {
        let whole = |value: f64| {
            let stored = value * column.denominator as f64;
            if (stored - stored.round()).abs() < 1e-3 {
                stored.round() as i64
            } else {
                UNFIT
            }
        };
        cells
            .strict_cast(&DataType::Float64)?
            .f64()?
            .iter()
            .map(|cell| cell.map_or(NOTHING, whole))
            .collect()
    };
    let fits =
        |cell: &i64| column.range.contains(cell) || (column.may_be_empty() && *cell == NOTHING);
    polars_ensure!(cells.iter().all(fits), ComputeError: "`{}` has a value that this scenario cannot give", column.name);
    Ok(cells)
}
