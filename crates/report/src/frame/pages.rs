//! Rows as Parquet. A column of games has few different values, so each is stored once and the rest is a
//! byte or two a game. Polars would find that out too, but is built unoptimised and takes longer than play.

use engine::game::NOTHING;
use polars::prelude::*;
use polars_parquet::parquet::CowBuffer;
use polars_parquet::parquet::compression::Compression::Zstd;
use polars_parquet::parquet::encoding::{hybrid_rle, uleb128};
use polars_parquet::parquet::page::{CompressedDictPage, DataPageHeader, DataPageHeaderV1};
use polars_parquet::write::{
    CompressedDataPage, CompressedPage, CompressionOptions, Descriptor, DynIter,
    DynStreamingIterator, Encoding, FileWriter, Version, WriteOptions, fallible_streaming_iterator,
};
use std::collections::HashMap;
use std::fs::File;

/// The most rows in a group, so that two bytes can tell its values apart.
pub(super) const GROUP: usize = 1 << 16;

pub(super) struct Pages(FileWriter<File>);

/// A column of one group.
struct Coded {
    /// The different values, in order of first appearance.
    values: Vec<i64>,
    /// For each cell that is not empty, its place among them.
    places: Vec<u16>,
}

impl Coded {
    fn new(cells: &[i64]) -> Self {
        let (mut values, mut places) = (Vec::new(), Vec::with_capacity(cells.len()));
        // Most values are found in `recent`, which is far quicker to look in than `all`.
        let (mut recent, mut all) = ([(NOTHING, 0); 4096], HashMap::new());
        for &cell in cells.iter().filter(|&&cell| cell != NOTHING) {
            let seen = &mut recent[cell as usize % 4096];
            if seen.0 != cell {
                let place = all.entry(cell).or_insert_with(|| {
                    values.push(cell);
                    (values.len() - 1) as u16
                });
                *seen = (cell, *place);
            }
            places.push(seen.1);
        }
        Self { values, places }
    }

    /// Which `cells` are filled, and then the places as one packed run.
    fn page(&self, cells: &[i64], descriptor: Descriptor) -> PolarsResult<CompressedPage> {
        let mut filled = Vec::new();
        hybrid_rle::encode::<bool, _, _>(
            &mut filled,
            cells.iter().map(|&cell| cell != NOTHING),
            1,
        )?;
        let mut bytes = [&(filled.len() as u32).to_le_bytes()[..], &filled].concat();
        let (width, eights, mut heading) = (
            if self.values.len() <= 256 { 1 } else { 2 },
            self.places.len().div_ceil(8),
            [0; 10],
        );
        let used = uleb128::encode(2 * eights as u64 + 1, &mut heading);
        bytes.push(8 * width as u8);
        bytes.extend(&heading[..used]);
        let end = bytes.len() + 8 * eights * width;
        match width {
            1 => bytes.extend(self.places.iter().map(|&place| place as u8)),
            _ => bytes.extend(self.places.iter().flat_map(|place| place.to_le_bytes())),
        }
        bytes.resize(end, 0);
        let header = DataPageHeader::V1(DataPageHeaderV1 {
            num_values: cells.len() as i32,
            encoding: Encoding::RleDictionary.into(),
            definition_level_encoding: Encoding::Rle.into(),
            repetition_level_encoding: Encoding::Rle.into(),
            statistics: None,
        });
        let page = CompressedDataPage::new(
            header,
            packed(&bytes)?,
            Zstd,
            bytes.len(),
            descriptor,
            cells.len(),
        );
        Ok(CompressedPage::Data(page))
    }
}

fn packed(bytes: &[u8]) -> PolarsResult<CowBuffer> {
    Ok(CowBuffer::Owned(zstd::bulk::compress(bytes, 1)?))
}

impl Pages {
    pub(super) fn new(file: File, schema: &Schema) -> PolarsResult<Self> {
        let options = WriteOptions {
            statistics: StatisticsOptions::empty(),
            version: Version::V1,
            compression: CompressionOptions::Zstd(None),
            data_page_size: None,
        };
        FileWriter::try_new(file, super::files::plain_schema(schema), options).map(Self)
    }

    /// Adds a group. Each column comes with what gives the bytes of one of its values.
    pub(super) fn add<'c>(
        &mut self,
        columns: impl Iterator<Item = (&'c [i64], impl Fn(i64, &mut Vec<u8>))>,
    ) -> PolarsResult<()> {
        let (mut rows, mut chunks) = (0, Vec::new());
        for ((cells, write), kind) in columns.zip(self.0.parquet_schema().columns()) {
            let (coded, mut bytes) = (Coded::new(cells), Vec::new());
            coded
                .values
                .iter()
                .for_each(|&value| write(value, &mut bytes));
            let values = CompressedDictPage::new(
                packed(&bytes)?,
                Zstd,
                bytes.len(),
                coded.values.len(),
                false,
            );
            chunks.push([
                CompressedPage::Dict(values),
                coded.page(cells, kind.descriptor.clone())?,
            ]);
            rows = cells.len() as u64;
        }
        let chunks = chunks.iter().map(|pages| {
            Ok(DynStreamingIterator::new(
                fallible_streaming_iterator::convert(pages.iter().map(Ok)),
            ))
        });
        self.0.write(rows, DynIter::new(chunks))
    }

    pub(super) fn finish(mut self) -> PolarsResult<()> {
        self.0.end(None).map(drop)
    }
}
