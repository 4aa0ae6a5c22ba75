//! A spreadsheet's file as grids of text.

use calamine::{DataRef, Reader, Xlsx, XlsxError};
use engine::{Problem, Result};
use std::collections::BTreeMap;
use std::io::Cursor;

/// Of a workbook, whose file may be small however much it holds.
const MOST_CELLS: usize = 500_000;
const MOST_COLUMNS: u32 = 1_000;

/// One way to read the file: a sheet of a workbook, or the text cut at one separator.
pub(super) struct Grid {
    pub(super) sheet: Option<String>,
    pub(super) separator: Option<u8>,
    /// Those that are not blank, each with its number in the spreadsheet.
    pub(super) rows: Vec<(u64, Vec<String>)>,
}

pub(super) fn grids(name: &str, bytes: &[u8]) -> Result<Vec<Grid>> {
    let refuse = |cause: String| {
        Problem::new(format!("cannot read {name}: {cause}"))
            .help("in your spreadsheet, save it as CSV or as .xlsx")
    };
    if bytes.starts_with(b"PK\x03\x04") {
        return workbook(bytes).map_err(|cause| refuse(format!("it is no sound .xlsx workbook ({cause})")));
    }
    // Headings and numbers are the same in any 8-bit encoding, so only a note can come out wrong.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(refuse("it is neither CSV nor .xlsx".to_owned()));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Where nothing tells them apart the first is taken, which leaves a decimal comma whole.
    b";\t,|"
        .iter()
        .map(|&separator| separated(&text, separator).map_err(|cause| refuse(cause.to_string())))
        .collect()
}

fn tidy(cell: &str) -> String {
    cell.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn separated(text: &str, separator: u8) -> csv::Result<Grid> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut rows, mut number) = (Vec::new(), 0);
    for record in reader.records() {
        let record = record?;
        // The reader skips empty lines, which a spreadsheet counts as rows.
        let rest =
            text.as_bytes().get(record.position().map_or(0, |it| it.byte() as usize)..).unwrap_or_default();
        number += 1 + rest.iter().take_while(|&&byte| byte == b'\n').count() as u64;
        let cells: Vec<_> = record.iter().map(tidy).collect();
        rows.extend(cells.iter().any(|cell| !cell.is_empty()).then_some((number, cells)));
    }
    Ok(Grid { sheet: None, separator: Some(separator), rows })
}

fn workbook(bytes: &[u8]) -> std::result::Result<Vec<Grid>, XlsxError> {
    let (mut book, mut grids, mut seen) = (Xlsx::new(Cursor::new(bytes))?, Vec::new(), 0);
    for sheet in book.sheet_names() {
        let mut cells = match book.worksheet_cells_reader(&sheet) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            cells => cells?,
        };
        let mut rows = BTreeMap::<u64, Vec<String>>::new();
        while let Some(cell) = cells.next_cell()? {
            let ((row, column), text) = (cell.get_position(), text(cell.get_value()));
            seen += 1;
            if seen > MOST_CELLS {
                return Err(XlsxError::Unexpected("it has more than the limit of 500,000 cells"));
            } else if !text.is_empty() && column < MOST_COLUMNS {
                let row = rows.entry(u64::from(row) + 1).or_default();
                seen += (column as usize).saturating_sub(row.len());
                row.resize(row.len().max(column as usize + 1), String::new());
                row[column as usize] = text;
            }
        }
        grids.push(Grid { sheet: Some(sheet), separator: None, rows: rows.into_iter().collect() });
    }
    Ok(grids)
}

fn text(cell: &DataRef) -> String {
    match cell {
        DataRef::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => tidy(&calamine::Data::from(other.clone()).to_string()),
    }
}
