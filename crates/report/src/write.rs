//! Which files an answer becomes.

use crate::chart::Chart;
use crate::frame::Table;
use crate::frame::files::{OpenedBy, csv, parquet};
use crate::print;
use crate::{Answer, Error, Folder, Format, Look, Print};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// Charts drawn at once. This bounds memory on a machine with many cores.
const AT_ONCE: usize = 6;

/// How many of an answer's files are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Only the pictures, the rules in print, and such results as a tuned scenario. A pack's page has the rest.
    ForReaders,
    /// With each table, each chart's data and caption, and the rules of each run.
    WithSheets,
    WithParquet,
}

/// Where an answer's files will be: for each chart and table, all of its paths.
pub(crate) struct Paths {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) charts: Vec<Vec<PathBuf>>,
    pub(crate) tables: Vec<Vec<PathBuf>>,
    pub(crate) data: Vec<Vec<PathBuf>>,
}

impl Answer {
    /// Stages every file. A chart becomes PDF, SVG, PNG, CSV and a caption; a picture SVG and PNG; a table CSV,
    /// Parquet and Markdown; data CSV and Parquet. A table that shares a chart's name is written as `NAME-table`.
    /// Once `stopped` is true no more pictures are drawn.
    pub fn write(
        &self,
        folder: &mut Folder,
        look: &Look,
        stopped: impl Fn() -> bool,
    ) -> Result<(), Error> {
        let prints = |formats: &[Format], count| {
            vec![
                Print {
                    look: *look,
                    formats: formats.into()
                };
                count
            ]
        };
        self.write_as(
            folder,
            &prints(&Format::ALL, self.charts.len()),
            Extent::WithParquet,
        )?;
        for few in self.pictures.chunks(AT_ONCE).take_while(|_| !stopped()) {
            write_charts(
                folder,
                few,
                &prints(&[Format::Svg, Format::Png], few.len()),
                false,
            )?;
        }
        Ok(())
    }

    /// `prints` has one entry for each chart.
    pub(crate) fn write_as(
        &self,
        folder: &mut Folder,
        prints: &[Print],
        extent: Extent,
    ) -> Result<Paths, Error> {
        let with_data = extent != Extent::ForReaders;
        let in_parquet = extent == Extent::WithParquet;
        let mut files = Vec::new();
        if let Some(book) = &self.rulebook {
            files.extend(book.write(folder, self.charts.first().zip(prints.first()))?);
        }
        for (name, text) in &self.files {
            if with_data || !text.starts_with(Self::RUN_HEADING) {
                files.push(folder.write(name, text)?);
            }
        }
        let charts = write_charts(folder, &self.charts, prints, with_data)?;
        let mut write_table = |table: &Table, printed: bool| {
            if !with_data {
                return Ok(Vec::new());
            }
            let shared = self.charts.iter().any(|chart| chart.name == table.name);
            let name = if shared {
                format!("{}-table", table.name)
            } else {
                table.name.clone()
            };
            let [sheet, columns, text] = folder.claim(&name, ["csv", "parquet", "md"]);
            let mut files = vec![(sheet, table.data(OpenedBy::Spreadsheet).and_then(csv))];
            files.extend(
                in_parquet.then(|| (columns, table.data(OpenedBy::Program).and_then(parquet))),
            );
            files.extend(printed.then(|| (text, Ok(table.markdown().into_bytes()))));
            let put = |(path, bytes): (PathBuf, Result<Vec<u8>, _>)| {
                let bytes = bytes.map_err(Error::writing(&path))?;
                folder.put(path, &bytes)
            };
            files.into_iter().map(put).collect::<Result<Vec<_>, _>>()
        };
        let tables = self
            .tables
            .iter()
            .map(|table| write_table(table, true))
            .collect::<Result<_, _>>()?;
        let data = self
            .data
            .iter()
            .map(|table| write_table(table, false))
            .collect::<Result<_, _>>()?;
        Ok(Paths {
            files,
            charts,
            tables,
            data,
        })
    }
}

/// One chart, ready to be staged.
struct Drawn {
    /// Each file's ending, and its bytes.
    files: Vec<(&'static str, Vec<u8>)>,
    checksum: String,
    warnings: Vec<String>,
}

/// `path` is that of its PDF. A picture that the `folder` has from an earlier pack is not made again.
fn draw(
    chart: &Chart,
    print: &Print,
    path: &Path,
    folder: &Folder,
    with_data: bool,
) -> Result<Drawn, Error> {
    let (picture, warnings) = chart.draw_with_warnings(&print.look)?;
    let checksum = print::checksum(&picture).map_err(chart.failure())?;
    let file = |&format: &Format| {
        let earlier = folder.earlier_picture(&path.with_extension(format.ending()), &checksum);
        let bytes = earlier.map_or_else(|| print::file(&picture, format), Ok);
        Ok((format.ending(), bytes.map_err(chart.failure())?))
    };
    let mut files = print
        .formats
        .par_iter()
        .map(file)
        .collect::<Result<Vec<_>, Error>>()?;
    if with_data {
        let caption = format!("{}\n\n{}\n", chart.title, chart.caption);
        files.push(("csv", chart.csv()?));
        files.push(("txt", caption.into_bytes()));
    }
    Ok(Drawn {
        files,
        checksum,
        warnings,
    })
}

fn write_charts(
    folder: &mut Folder,
    charts: &[Chart],
    prints: &[Print],
    with_data: bool,
) -> Result<Vec<Vec<PathBuf>>, Error> {
    let mut paths = Vec::new();
    for (charts, prints) in charts.chunks(AT_ONCE).zip(prints.chunks(AT_ONCE)) {
        let claim = |chart: &Chart| {
            let [pdf, ..] = folder.claim(&chart.name, ["pdf", "svg", "png", "csv", "txt"]);
            pdf
        };
        let places = Vec::from_iter(charts.iter().map(claim));
        let jobs = charts.par_iter().zip(prints).zip(&places);
        let drawn = jobs.map(|((chart, print), path)| draw(chart, print, path, folder, with_data));
        for (drawn, path) in drawn
            .collect::<Result<Vec<_>, _>>()?
            .into_iter()
            .zip(places)
        {
            folder.warnings.extend(drawn.warnings);
            folder.note_picture(&path, drawn.checksum);
            let put =
                |(ending, bytes): (_, Vec<u8>)| folder.put(path.with_extension(ending), &bytes);
            paths.push(drawn.files.into_iter().map(put).collect::<Result<_, _>>()?);
        }
    }
    Ok(paths)
}
