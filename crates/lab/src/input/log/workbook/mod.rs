//! The sheets of an .xlsx, .ods or .xls workbook, as grids.

mod bulk;
mod formula;
#[cfg(test)]
mod tests;

use super::grid::{Entry, Grid, Origin, Row, Sheet, tidy};
use bulk::{Bulk, Zipped};
use calamine::{Data, Ods, Reader, SheetVisible, Xls, XlsError, XlsOptions, Xlsx, XlsxError};
use formula::Reach;
use std::collections::BTreeMap;
use std::fmt;
use std::io::Cursor;
use std::panic::catch_unwind;

/// How many formulas may stand between a result and the empty cells that it comes from.
const LONGEST_CHAIN: usize = 8;

type Bytes<'b> = Cursor<&'b [u8]>;

pub(super) enum Fault {
    /// With the limit that it is past.
    TooLarge(&'static str),
    Damaged(String),
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(cause: E) -> Self {
        // A cause may quote any amount of the file.
        Self::Damaged(tidy(
            &cause.to_string().chars().take(100).collect::<String>(),
        ))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge(limit) => {
                write!(f, "opened, it would be larger than the limit of {limit}")
            }
            Self::Damaged(cause) => {
                write!(
                    f,
                    "it is damaged, locked with a password, or no workbook ({cause})"
                )
            }
        }
    }
}

/// `None` if it does not begin as a workbook does.
pub(super) fn sheets(bytes: &[u8]) -> Option<Result<Vec<Grid>, Fault>> {
    let read = match bytes {
        [b'P', b'K', 3, 4, ..] => zipped,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => xls,
        _ => return None,
    };
    // Calamine may panic on a damaged file, where it should refuse it.
    Some(
        catch_unwind(|| read(bytes))
            .unwrap_or_else(|_| Err(Fault::Damaged("it cannot be opened".into()))),
    )
}

fn zipped(bytes: &[u8]) -> Result<Vec<Grid>, Fault> {
    match bulk::of_zip(bytes)? {
        Zipped::Ods => whole(Ods::new(Cursor::new(bytes))?),
        Zipped::Xlsx { awaits_calculation } => xlsx(bytes, awaits_calculation),
    }
}

fn xls(bytes: &[u8]) -> Result<Vec<Grid>, Fault> {
    bulk::of_xls(bytes)?;
    let mut options = XlsOptions::default();
    options.max_cells = bulk::MOST_CELLS;
    match Xls::new_with_options(Cursor::new(bytes), options) {
        Err(XlsError::CellLimitExceeded { .. }) => Err(bulk::TOO_MANY_CELLS),
        book => whole(book?),
    }
}

fn listed<'b>(book: &impl Reader<Bytes<'b>>) -> Result<Vec<Sheet>, Fault> {
    let sheets = book.sheets_metadata();
    bulk::of_sheets(sheets.len())?;
    let sheet = |it: &calamine::Sheet| Sheet {
        name: it.name.clone(),
        is_hidden: it.visible != SheetVisible::Visible,
    };
    Ok(sheets.iter().map(sheet).collect())
}

/// An .xlsx can be read a cell at a time, and so measured on the way.
fn xlsx(bytes: &[u8], awaits_calculation: bool) -> Result<Vec<Grid>, Fault> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let mut grids = Vec::new();
    let mut bulk = Bulk::default();
    for sheet in listed(&book)? {
        let mut cells = match book.worksheet_cells_reader(&sheet.name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            cells => cells?,
        };
        let mut found = Found::default();
        while let Some(cell) = cells.next_cell_with_formula()? {
            found.add(
                cell.pos,
                &cell.value.into(),
                cell.formula.as_deref(),
                &mut bulk,
            )?;
        }
        grids.push(found.grid(sheet, awaits_calculation));
    }
    Ok(grids)
}

/// Calamine holds all of an .ods or .xls at once.
fn whole<'b, Book>(mut book: Book) -> Result<Vec<Grid>, Fault>
where
    Book: Reader<Bytes<'b>, Error: std::error::Error>,
{
    let mut grids = Vec::new();
    let mut bulk = Bulk::default();
    for sheet in listed(&book)? {
        let values = book.worksheet_range(&sheet.name)?;
        let formulas = book.worksheet_formula(&sheet.name)?;
        let mut found = Found::default();
        let (top, left) = values.start().unwrap_or_default();
        for (down, across, value) in values.used_cells() {
            let position = (top + down as u32, left + across as u32);
            if formulas.get_value(position).is_none_or(String::is_empty) {
                found.add(position, value, None, &mut bulk)?;
            }
        }
        let (top, left) = formulas.start().unwrap_or_default();
        for (down, across, formula) in formulas.used_cells() {
            let position = (top + down as u32, left + across as u32);
            found.add(
                position,
                values.get_value(position).unwrap_or(&Data::Empty),
                Some(formula),
                &mut bulk,
            )?;
        }
        grids.push(found.grid(sheet, false));
    }
    Ok(grids)
}

#[derive(Clone, Default)]
struct Cell {
    text: String,
    /// Of its formula, if it has one.
    reach: Option<Reach>,
}

/// The cells of one sheet, by row.
#[derive(Default)]
struct Found(BTreeMap<u32, Vec<Cell>>);

impl Found {
    fn add(
        &mut self,
        (row, column): (u32, u32),
        value: &Data,
        formula: Option<&str>,
        bulk: &mut Bulk,
    ) -> Result<(), Fault> {
        let text = match value {
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            other => other.to_string(),
        };
        bulk.add(0, text.len() + formula.map_or(0, str::len))?;
        let cell = Cell {
            text: tidy(&text),
            reach: formula.map(|it| Reach::new(it, row, column)),
        };
        if !cell.text.is_empty() || cell.reach.is_some() {
            let cells = self.0.entry(row).or_default();
            let place = column as usize;
            let more = (place + 1).saturating_sub(cells.len());
            bulk.add(more, 0)?;
            if cells.is_empty() {
                cells.reserve_exact(more);
            }
            cells.resize(cells.len() + more, Cell::default());
            cells[place] = cell;
        }
        Ok(())
    }

    /// A program that writes formulas and cannot work them out leaves them all empty. Or it puts 0 in them all,
    /// and marks the workbook as awaiting calculation.
    fn grid(self, sheet: Sheet, awaits_calculation: bool) -> Grid {
        let mut formulas = self
            .0
            .values()
            .flatten()
            .filter(|cell| cell.reach.is_some());
        let is_unsaved =
            formulas.all(|cell| cell.text.is_empty() || (awaits_calculation && cell.text == "0"));
        let row = |(index, cells)| Row {
            number: u64::from(index) + 1,
            cells: entries(cells, is_unsaved),
        };
        let is_blank = |row: &Row| {
            row.cells
                .iter()
                .all(|it| it.text.is_empty() && it.origin == Origin::Value)
        };
        let rows = self
            .0
            .into_iter()
            .map(row)
            .filter(|row| !is_blank(row))
            .collect();
        Grid {
            sheet: Some(Sheet {
                name: tidy(&sheet.name),
                ..sheet
            }),
            separator: None,
            rows,
        }
    }
}

fn entries(cells: Vec<Cell>, is_unsaved: bool) -> Vec<Entry> {
    let entry = |cell: &Cell| match cell.reach {
        Some(Reach::OwnColumn) => Entry {
            text: cell.text.clone(),
            origin: Origin::Total,
        },
        Some(_) if is_unsaved => Entry {
            text: String::new(),
            origin: Origin::Unsaved,
        },
        _ => Entry {
            text: cell.text.clone(),
            origin: Origin::Value,
        },
    };
    let mut entries: Vec<_> = cells.iter().map(entry).collect();
    for _ in 0..LONGEST_CHAIN {
        let holds_something = |&place: &usize| {
            !entries[place].text.is_empty() || entries[place].origin == Origin::Unsaved
        };
        let filled: Vec<_> = (0..entries.len()).filter(holds_something).collect();
        let mut has_changed = false;
        for (cell, entry) in cells.iter().zip(&mut entries) {
            if entry.origin != Origin::Idle
                && cell.reach.as_ref().is_some_and(|it| it.misses(&filled))
            {
                *entry = Entry {
                    text: String::new(),
                    origin: Origin::Idle,
                };
                has_changed = true;
            }
        }
        if !has_changed {
            break;
        }
    }
    entries
}
