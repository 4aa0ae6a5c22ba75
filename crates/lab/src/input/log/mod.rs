//! The author's record of real games: a spreadsheet with a row for each, and any of the rows' columns.

mod cell;
mod file;
mod grid;
mod headings;
mod reading;
mod table;
#[cfg(test)]
mod tests;
mod workbook;

use crate::findings::{Column, Unused};
use engine::game::Law;
use engine::scenario::Files;
use engine::{Problem, Result};
use headings::{Headings, Meaning};
use reading::Reading;
use std::io::Read;
use std::path::Path;

const MOST_BYTES: u64 = 1_000_000;
/// Of a cell that a message quotes.
const MOST_QUOTED: usize = 60;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Log {
    /// The places in a row of those that were recorded.
    pub(crate) columns: Vec<usize>,
    /// For each game, a cell for each of those, in stored numbers.
    pub(crate) games: Vec<Vec<Option<f64>>>,
    /// The one that was read, of a workbook.
    pub(crate) sheet: Option<String>,
    /// The headings of columns of notes.
    pub(crate) passed_over: Vec<String>,
    pub(crate) unused: Unused,
    pub(crate) warnings: Vec<String>,
}

fn brief(text: &str) -> String {
    text.char_indices()
        .nth(MOST_QUOTED)
        .map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// A sheet with a heading for each column, and no games.
pub(crate) fn template(columns: &[Column]) -> String {
    // An author's title must not be taken for a formula, nor for another column.
    let known = Headings::new(columns);
    let heading = |(at, column): (usize, &Column)| {
        let is_read_back =
            |it: &str| matches!(known.meaning(it), Meaning::Result { at: read, .. } if read == at);
        let is_plain = |it: &String| it.starts_with(char::is_alphanumeric) && is_read_back(it);
        Some(headings::heading(column))
            .filter(is_plain)
            .unwrap_or(column.name.clone())
    };
    let all = ["Game".to_owned()]
        .into_iter()
        .chain(columns.iter().enumerate().map(heading))
        .chain(["Notes".to_owned()]);
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    writer.write_record(all).expect("memory can be written to");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn contents(files: &dyn Files, name: &str) -> Result<Vec<u8>> {
    let missing = || {
        let help = engine::scenario::files::windows_slip(files, Path::new(name));
        Problem::new(format!("there is no file {name}"))
            .help(help.unwrap_or("add --template for a blank sheet of that name".to_owned()))
    };
    let stream = files.open(Path::new(name))?.ok_or_else(missing)?;
    let mut bytes = Vec::new();
    let refuse = |cause: String| Problem::new(format!("cannot read {name}: {cause}"));
    stream
        .take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| refuse(cause.to_string()))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(refuse("it is larger than the limit of 1 MB".to_owned())
            .help("is this the file that you meant?"));
    }
    Ok(bytes)
}

/// The sheets of the log `name` that hold anything, hidden or not. A CSV file has none.
pub fn sheets_of_log(files: &dyn Files, name: &str) -> Result<Vec<String>> {
    let grids = file::grids(name, &contents(files, name)?)?;
    Ok(grids
        .into_iter()
        .filter(|grid| !grid.rows.is_empty())
        .filter_map(|grid| Some(grid.sheet?.name))
        .collect())
}

impl Log {
    pub(crate) fn open(
        files: &dyn Files,
        name: &str,
        sheet: Option<&str>,
        columns: &[Column],
        laws: &[Law],
    ) -> Result<Self> {
        Self::read(name, &contents(files, name)?, sheet, columns, laws)
    }

    fn read(
        file: &str,
        bytes: &[u8],
        sheet: Option<&str>,
        columns: &[Column],
        laws: &[Law],
    ) -> Result<Self> {
        Reading {
            file,
            grids: &file::grids(file, bytes)?,
            columns,
            laws,
        }
        .games(sheet)
    }

    /// Whether it must, whatever was in the cells that are not recorded.
    fn breaks(&self, game: &[Option<f64>], law: &Law, columns: &[Column]) -> bool {
        let least = |(name, times): &(String, i64)| {
            let at = columns.iter().position(|column| column.name == *name)?;
            let recorded = self
                .columns
                .iter()
                .position(|&it| it == at)
                .and_then(|place| game[place]);
            let kindest = if *times > 0 {
                columns[at].range.start()
            } else {
                columns[at].range.end()
            };
            Some(recorded.unwrap_or(*kindest as f64) * *times as f64)
        };
        // A share that was rounded may be a part of a man out.
        law.terms
            .iter()
            .map(least)
            .sum::<Option<f64>>()
            .is_some_and(|sum| sum > law.most as f64 + 0.75)
    }

    /// With its columns in the game's order, and none that is empty, so that a sheet's layout changes nothing.
    fn in_order(self) -> Self {
        let mut places: Vec<_> = (0..self.columns.len())
            .filter(|&place| self.values(place).next().is_some())
            .collect();
        places.sort_by_key(|&place| self.columns[place]);
        let games = self
            .games
            .iter()
            .map(|game| places.iter().map(|&place| game[place]).collect())
            .collect();
        Self {
            columns: places.iter().map(|&place| self.columns[place]).collect(),
            games,
            ..self
        }
    }

    /// All that is recorded of the column at `place` here.
    pub(crate) fn values(&self, place: usize) -> impl Iterator<Item = f64> {
        self.games.iter().filter_map(move |game| game[place])
    }

    /// Of each column, in stored numbers.
    pub(crate) fn means(&self) -> Vec<f64> {
        let mean = |place| self.values(place).sum::<f64>() / self.values(place).count() as f64;
        (0..self.columns.len()).map(mean).collect()
    }
}
