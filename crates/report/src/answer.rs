//! Which files an answer becomes.

use crate::{Error, Folder, Look, chart, figure_data, frame, markdown, print};
use engine::figure::Figure;
use engine::table::Table;
use lab::Answer;
use rayon::prelude::*;
use std::fmt::Display;
use std::path::PathBuf;

/// Figures drawn at once. This bounds memory on a machine with many cores.
const AT_ONCE: usize = 6;

/// Stages every text file, figure, table and frame of `answer`.
///
/// A figure becomes PDF, SVG, PNG, CSV and a caption; a table CSV, Parquet and Markdown; a frame CSV
/// and Parquet. A table or frame that shares a figure's name is written as `NAME-table`.
pub fn write_answer(folder: &mut Folder, answer: &Answer, look: &Look) -> Result<(), Error> {
    for (name, text) in &answer.files {
        folder.write(name, text)?;
    }
    let draw = |figure: &Figure| {
        let page = print::Page::new(&chart::draw(figure, look))?;
        let (pdf, png) = rayon::join(|| page.pdf(), || page.png());
        let data = frame::csv(&figure_data::table(&figure.plot))?;
        let caption = format!("{}\n\n{}\n", figure.title, figure.caption);
        Ok([pdf?, page.svg.into_bytes(), png?, data, caption.into_bytes()])
    };
    write_figures(folder, &answer.figures, ["pdf", "svg", "png", "csv", "txt"], draw)?;

    let name = |table: &Table| {
        let shared = answer.figures.iter().any(|figure| figure.name == table.name);
        if shared { format!("{}-table", table.name) } else { table.name.clone() }
    };
    for table in &answer.tables {
        let [csv, parquet, text] = folder.claim(&name(table), ["csv", "parquet", "md"]);
        write_frame(folder, table, csv, parquet)?;
        folder.put(text, markdown::table(table).as_bytes())?;
    }
    for table in &answer.frames {
        let [csv, parquet] = folder.claim(&name(table), ["csv", "parquet"]);
        write_frame(folder, table, csv, parquet)?;
    }
    Ok(())
}

/// Stages each figure as SVG and PNG alone, as suits the turns of a replay.
pub fn write_pictures(folder: &mut Folder, figures: &[Figure], look: &Look) -> Result<(), Error> {
    write_figures(folder, figures, ["svg", "png"], |figure| {
        let page = print::Page::new(&chart::draw(figure, look))?;
        let png = page.png()?;
        Ok([page.svg.into_bytes(), png])
    })
}

/// A figure as one `<svg>` element that carries its own font and has no ids, so a page can hold many.
pub fn svg(figure: &Figure, look: &Look) -> Result<String, Error> {
    print::svg(&chart::draw(figure, look)).map_err(drawing(figure))
}

fn write_figures<const N: usize>(
    folder: &mut Folder,
    figures: &[Figure],
    endings: [&str; N],
    draw: impl Fn(&Figure) -> print::Result<[Vec<u8>; N]> + Sync,
) -> Result<(), Error> {
    for figures in figures.chunks(AT_ONCE) {
        let drawn: Vec<_> = figures.par_iter().map(&draw).collect();
        for (figure, files) in figures.iter().zip(drawn) {
            let files = files.map_err(drawing(figure))?;
            for (path, bytes) in folder.claim(&figure.name, endings).into_iter().zip(files) {
                folder.put(path, &bytes)?;
            }
        }
    }
    Ok(())
}

fn write_frame(folder: &mut Folder, table: &Table, csv: PathBuf, parquet: PathBuf) -> Result<(), Error> {
    for (path, bytes) in [(csv, frame::csv(table)), (parquet, frame::parquet(table))] {
        let bytes = bytes.map_err(Error::writing(&path))?;
        folder.put(path, &bytes)?;
    }
    Ok(())
}

fn drawing<Cause: Display>(figure: &Figure) -> impl Fn(Cause) -> Error {
    |cause| Error(format!("cannot draw the figure {:?}: {cause}", figure.name))
}
