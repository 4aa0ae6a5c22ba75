//! A spreadsheet's file as grids of text.

use super::grid::{Entry, Grid, MOST_COLUMNS, Origin, Row, tidy};
use super::workbook;
use engine::{Problem, Result};

pub(super) fn grids(name: &str, bytes: &[u8]) -> Result<Vec<Grid>> {
    let refuse = |cause: String| Problem::new(format!("cannot read {name}: {cause}"));
    if let Some(sheets) = workbook::sheets(bytes) {
        return sheets.map_err(|fault| {
            refuse(fault.to_string())
                .help("in your spreadsheet, save the sheet of games alone, as CSV")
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
    let mut rows = Vec::new();
    let mut number = 0;
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record)? {
        // The reader skips empty lines, which a spreadsheet counts as rows.
        let rest = text
            .as_bytes()
            .get(record.position().map_or(0, |it| it.byte() as usize)..)
            .unwrap_or_default();
        number += 1 + rest.iter().take_while(|&&byte| byte == b'\n').count() as u64;
        let mut cells: Vec<_> = record
            .iter()
            .map(|cell| Entry {
                text: tidy(cell),
                origin: Origin::Value,
            })
            .collect();
        while cells.len() > MOST_COLUMNS && cells.last().is_some_and(|it| it.text.is_empty()) {
            cells.pop();
        }
        cells.shrink_to_fit();
        let row = Row { number, cells };
        if row.filled().next().is_some() {
            rows.push(row);
        }
    }
    Ok(Grid {
        sheet: None,
        separator: Some(separator),
        rows,
    })
}
