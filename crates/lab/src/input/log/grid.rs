//! A spreadsheet's file as grids of text.

use super::workbook;
use engine::{Problem, Result};

pub(super) const MOST_COLUMNS: usize = 1_000;

/// One way to read the file: a sheet of a workbook, or the text cut at one separator.
pub(super) struct Grid {
    pub(super) sheet: Option<Sheet>,
    pub(super) separator: Option<u8>,
    /// Those that are not blank.
    pub(super) rows: Vec<Row>,
}

pub(super) struct Sheet {
    pub(super) name: String,
    pub(super) is_hidden: bool,
}

pub(super) struct Row {
    /// As the spreadsheet counts.
    pub(super) number: u64,
    pub(super) cells: Vec<Entry>,
}

#[derive(Clone, Default)]
pub(super) struct Entry {
    pub(super) text: String,
    pub(super) origin: Origin,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Origin {
    /// Typed, or worked out from what was typed.
    #[default]
    Value,
    /// A formula that sums up its own column.
    Total,
    /// A formula over cells of its row that are all empty. It has no text.
    Idle,
    /// A formula that was never worked out. It has no text.
    Unsaved,
}

impl Row {
    pub(super) fn text(&self, place: usize) -> &str {
        self.cells.get(place).map_or("", |entry| &entry.text)
    }

    pub(super) fn origin(&self, place: usize) -> Origin {
        self.cells.get(place).map_or(Origin::Value, |entry| entry.origin)
    }

    /// The place and text of each cell that shows something.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(|entry| &*entry.text).enumerate().filter(|(_, text)| !text.is_empty())
    }
}

/// "A", "B", "AA".
pub(super) fn letters(place: usize) -> String {
    let before = if place < 26 { String::new() } else { letters(place / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (place % 26) as u8))
}

pub(super) fn tidy(cell: &str) -> String {
    let words = cell.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(super) fn grids(name: &str, bytes: &[u8]) -> Result<Vec<Grid>> {
    let refuse = |cause: String| Problem::new(format!("cannot read {name}: {cause}"));
    if let Some(sheets) = workbook::sheets(bytes) {
        return sheets.map_err(|fault| {
            refuse(fault.to_string()).help("in your spreadsheet, save the sheet of games alone, as CSV")
        });
    }
    // Headings and numbers are the same in any 8-bit encoding, so only a note can come out wrong.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(refuse("it is neither CSV nor a workbook".to_owned())
            .help("in your spreadsheet, save it as CSV, .xlsx, .ods or .xls"));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Where nothing tells them apart the first is taken, which leaves a decimal comma whole.
    b";\t,|"
        .iter()
        .map(|&separator| separated(&text, separator).map_err(|cause| refuse(cause.to_string())))
        .collect()
}

fn separated(text: &str, separator: u8) -> csv::Result<Grid> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut rows, mut number) = (Vec::new(), 0);
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record)? {
        // The reader skips empty lines, which a spreadsheet counts as rows.
        let rest =
            text.as_bytes().get(record.position().map_or(0, |it| it.byte() as usize)..).unwrap_or_default();
        number += 1 + rest.iter().take_while(|&&byte| byte == b'\n').count() as u64;
        let mut cells: Vec<_> =
            record.iter().map(|cell| Entry { text: tidy(cell), origin: Origin::Value }).collect();
        while cells.len() > MOST_COLUMNS && cells.last().is_some_and(|it| it.text.is_empty()) {
            cells.pop();
        }
        cells.shrink_to_fit();
        let row = Row { number, cells };
        if row.filled().next().is_some() {
            rows.push(row);
        }
    }
    Ok(Grid { sheet: None, separator: Some(separator), rows })
}
