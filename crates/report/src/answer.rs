//! Which files an answer becomes.

use crate::chart::Chart;
use crate::{Error, Folder, Format, Look, Print, frame, markdown};
use engine::figure::Figure;
use engine::table::Table;
use lab::Answer;
use rayon::prelude::*;
use std::path::PathBuf;

/// Figures drawn at once. This bounds memory on a machine with many cores.
const AT_ONCE: usize = 6;

/// Where an answer's files will be: for each figure, table and frame, all of its paths.
pub(crate) struct Paths {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) figures: Vec<Vec<PathBuf>>,
    pub(crate) tables: Vec<Vec<PathBuf>>,
    pub(crate) frames: Vec<Vec<PathBuf>>,
}

/// Stages every text file, figure, table and frame of `answer`.
///
/// A figure becomes PDF, SVG, PNG, CSV and a caption; a table CSV, Parquet and Markdown; a frame CSV
/// and Parquet. A table or frame that shares a figure's name is written as `NAME-table`.
pub fn write_answer(folder: &mut Folder, answer: &Answer, look: &Look) -> Result<(), Error> {
    let prints = vec![Print { look: *look, formats: Format::ALL.into() }; answer.figures.len()];
    write(folder, answer, &prints, true).map(drop)
}

/// `prints` has one entry for each figure.
pub(crate) fn write(
    folder: &mut Folder,
    answer: &Answer,
    prints: &[Print],
    parquet: bool,
) -> Result<Paths, Error> {
    let files = answer.files.iter().map(|(name, text)| folder.write(name, text)).collect::<Result<_, _>>()?;
    let figures = write_figures(folder, &answer.figures, prints, true)?;
    let mut write_table = |table: &Table, printed: bool| {
        let shared = answer.figures.iter().any(|figure| figure.name == table.name);
        let name = if shared { format!("{}-table", table.name) } else { table.name.clone() };
        let [csv, columns, text] = folder.claim(&name, ["csv", "parquet", "md"]);
        let mut files = vec![(csv, frame::csv(table))];
        files.extend(parquet.then(|| (columns, frame::parquet(table))));
        files.extend(printed.then(|| (text, Ok(markdown::table(table).into_bytes()))));
        let put = |(path, bytes): (PathBuf, Result<Vec<u8>, _>)| {
            let bytes = bytes.map_err(Error::writing(&path))?;
            folder.put(path, &bytes)
        };
        files.into_iter().map(put).collect::<Result<Vec<_>, _>>()
    };
    let tables = answer.tables.iter().map(|table| write_table(table, true)).collect::<Result<_, _>>()?;
    let frames = answer.frames.iter().map(|table| write_table(table, false)).collect::<Result<_, _>>()?;
    Ok(Paths { files, figures, tables, frames })
}

/// Stages each figure as SVG and PNG alone, as suits the turns of a replay.
pub fn write_pictures(folder: &mut Folder, figures: &[Figure], look: &Look) -> Result<(), Error> {
    let prints = vec![Print { look: *look, formats: vec![Format::Svg, Format::Png] }; figures.len()];
    write_figures(folder, figures, &prints, false).map(drop)
}

/// A figure as one `<svg>` element that carries its own font.
pub fn svg(figure: &Figure, look: &Look) -> Result<String, Error> {
    let files = Chart::from(figure).pictures(look, &[Format::Svg])?;
    Ok(String::from_utf8_lossy(&files[0]).into_owned())
}

fn write_figures(
    folder: &mut Folder,
    figures: &[Figure],
    prints: &[Print],
    with_data: bool,
) -> Result<Vec<Vec<PathBuf>>, Error> {
    let draw = |(figure, print): (&Figure, &Print)| -> Result<Vec<(&str, Vec<u8>)>, Error> {
        let chart = Chart::from(figure);
        let pictures = chart.pictures(&print.look, &print.formats)?;
        let mut files: Vec<_> = print.formats.iter().map(|format| format.ending()).zip(pictures).collect();
        if with_data {
            files.push(("csv", chart.csv()?));
            files.push(("txt", format!("{}\n\n{}\n", figure.title, figure.caption).into_bytes()));
        }
        Ok(files)
    };
    let mut paths = Vec::new();
    for (figures, prints) in figures.chunks(AT_ONCE).zip(prints.chunks(AT_ONCE)) {
        let drawn: Vec<_> = figures.par_iter().zip(prints).map(draw).collect();
        for (figure, files) in figures.iter().zip(drawn) {
            let [any, ..] = folder.claim(&figure.name, ["pdf", "svg", "png", "csv", "txt"]);
            let files = files?.into_iter();
            let put = files.map(|(ending, bytes)| folder.put(any.with_extension(ending), &bytes));
            paths.push(put.collect::<Result<_, _>>()?);
        }
    }
    Ok(paths)
}
