//! What a workbook would come to once opened. Its file may be small however much that is, since it is packed,
//! and may say a thing once for many cells. Calamine would make all the copies before we saw any.

use super::Fault;
use quick_xml::events::{BytesStart, Event};
use std::collections::HashSet;
use std::io::{Cursor, Read};

pub(super) const MOST_CELLS: usize = 500_000;
const MOST_BYTES: usize = 20_000_000;
const MOST_SHEETS: usize = 100;
/// About what calamine keeps for a style, a font or a border, however briefly it is written.
const BYTES_OF_A_STYLE: usize = 200;

pub(super) const TOO_MANY_CELLS: Fault = Fault::TooLarge("500,000 cells");

#[derive(Default)]
pub(super) struct Bulk {
    cells: usize,
    bytes: usize,
}

impl Bulk {
    pub(super) fn add(&mut self, cells: usize, bytes: usize) -> Result<(), Fault> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.cells > MOST_CELLS {
            Err(TOO_MANY_CELLS)
        } else if self.bytes > MOST_BYTES {
            Err(Fault::TooLarge("20 MB"))
        } else {
            Ok(())
        }
    }
}

pub(super) fn of_sheets(count: usize) -> Result<(), Fault> {
    if count > MOST_SHEETS {
        Err(Fault::TooLarge("100 sheets"))
    } else {
        Ok(())
    }
}

pub(super) enum Zipped {
    Ods,
    Xlsx { awaits_calculation: bool },
}

/// Unpacks every part, since the sizes that a zip states may be false, and says which kind of workbook it is.
pub(super) fn of_zip(bytes: &[u8]) -> Result<Zipped, Fault> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut unpacked = Bulk::default();
    let mut repeated = Bulk::default();
    let mut is_ods = false;
    let mut awaits_calculation = false;
    for index in 0..zip.len() {
        let part = zip.by_index(index)?;
        let name = part.name()?.to_lowercase();
        let mut contents = Vec::new();
        part.take(MOST_BYTES as u64 + 1)
            .read_to_end(&mut contents)?;
        unpacked.add(0, contents.len())?;
        if name == "content.xml" {
            is_ods = true;
            of_ods_cells(&contents, &mut repeated)?;
        } else if name.ends_with("styles.xml") {
            of_styles(&contents, &mut repeated)?;
        } else if name.ends_with("workbook.xml") {
            awaits_calculation =
                String::from_utf8_lossy(&contents).contains(r#"fullCalcOnLoad="1""#);
        }
    }
    Ok(if is_ods {
        Zipped::Ods
    } else {
        Zipped::Xlsx { awaits_calculation }
    })
}

/// Each style of an .xlsx is given its own copy of a font's name and of a number's format.
fn of_styles(xml: &[u8], bulk: &mut Bulk) -> Result<(), Fault> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    let mut longest = 0;
    loop {
        match reader.read_event()? {
            Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                "xf" => bulk.add(0, BYTES_OF_A_STYLE + longest)?,
                "font" | "fill" | "border" => bulk.add(0, BYTES_OF_A_STYLE)?,
                "styleSheet" => {}
                _ => longest = longest.max(tag.attributes_raw().len()),
            },
            Event::Text(text) => longest = longest.max(text.len()),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The number that an attribute gives, or 1.
fn times(tag: &BytesStart, attribute: &str) -> Result<usize, Fault> {
    Ok(tag
        .try_get_attribute(attribute)?
        .map_or(Ok(1), |it| it.value.parse::<usize>())?
        .max(1))
}

/// A row, a cell and a space of an .ods may each be repeated, and a sheet is held as a full rectangle.
fn of_ods_cells(xml: &[u8], bulk: &mut Bulk) -> Result<(), Fault> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut sheet = OdsSheet::default();
    // A cell may hold a table of its own, whose rows are not the sheet's.
    let mut open_cells = 0;
    let is_cell = |name: &str| ["table:table-cell", "table:covered-table-cell"].contains(&name);
    loop {
        match reader.read_event()? {
            Event::Start(tag) if is_cell(tag.name().0) => {
                open_cells += 1;
                sheet.begin_cell(&tag, bulk)?;
            }
            Event::End(tag) if is_cell(tag.name().0) => open_cells -= 1,
            Event::Start(tag) => match tag.name().0 {
                "table:table-row" => sheet.begin_row(&tag)?,
                "text:s" => sheet.add_text(times(&tag, "text:c")?, bulk)?,
                _ if open_cells > 0 => sheet.add_text(1, bulk)?,
                _ => {}
            },
            Event::End(tag) if tag.name().0 == "table:table" && open_cells == 0 => {
                sheet = OdsSheet::default()
            }
            Event::Text(text) if open_cells > 0 => sheet.add_text(text.len(), bulk)?,
            Event::GeneralRef(text) if open_cells > 0 => sheet.add_text(text.len(), bulk)?,
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// As far as it has been read.
#[derive(Default)]
struct OdsSheet {
    rows: usize,
    /// In the present row.
    columns: usize,
    row_repeats: usize,
    /// Of the present cell.
    copies: usize,
    /// The width and area of the rectangle that holds every filled cell.
    width: usize,
    area: usize,
}

impl OdsSheet {
    fn begin_row(&mut self, tag: &BytesStart) -> Result<(), Fault> {
        self.row_repeats = times(tag, "table:number-rows-repeated")?;
        self.rows = self.rows.saturating_add(self.row_repeats);
        self.columns = 0;
        Ok(())
    }

    fn begin_cell(&mut self, tag: &BytesStart, bulk: &mut Bulk) -> Result<(), Fault> {
        let repeats = times(tag, "table:number-columns-repeated")?;
        self.columns = self.columns.saturating_add(repeats);
        self.copies = repeats.saturating_mul(self.row_repeats);
        let attributes = tag.attributes_raw();
        if attributes.contains("office:") || attributes.contains("table:formula") {
            self.width = self.width.max(self.columns);
            let area = self.width.saturating_mul(self.rows);
            bulk.add(area - self.area, 0)?;
            self.area = area;
            self.add_text(attributes.len(), bulk)?;
        }
        Ok(())
    }

    fn add_text(&self, bytes: usize, bulk: &mut Bulk) -> Result<(), Fault> {
        bulk.add(0, bytes.saturating_mul(self.copies))
    }
}

/// The kinds of record in an .xls that say a thing once for many cells, or repeat it.
mod kind {
    pub(super) const FORMULA: u16 = 0x0006;
    pub(super) const NAME: u16 = 0x0018;
    pub(super) const CONTINUE: u16 = 0x003c;
    pub(super) const SHEET: u16 = 0x0085;
    pub(super) const STRINGS: u16 = 0x00fc;
    pub(super) const STRING_CELL: u16 = 0x00fd;
    pub(super) const ARRAY_FORMULA: u16 = 0x0221;
    pub(super) const SHARED_FORMULA: u16 = 0x04bc;
    pub(super) const BEGINNING: u16 = 0x0809;
}

struct Record<'s> {
    offset: usize,
    kind: u16,
    body: &'s [u8],
}

/// The number in those bytes, the lowest first.
fn number(bytes: &[u8], offset: usize, length: usize) -> Option<usize> {
    Some(
        bytes
            .get(offset..offset + length)?
            .iter()
            .rev()
            .fold(0, |sum, &byte| sum << 8 | usize::from(byte)),
    )
}

fn records(stream: &[u8]) -> Vec<Record<'_>> {
    let at = |offset: usize| {
        let kind = number(stream, offset, 2)? as u16;
        let length = number(stream, offset + 2, 2)?;
        Some(Record {
            offset,
            kind,
            body: stream.get(offset + 4..offset + 4 + length)?,
        })
    };
    std::iter::successors(at(0), |last| at(last.offset + 4 + last.body.len())).collect()
}

/// Each cell of an .xls is given its own copy of a shared string, and of a shared formula with its names spelt out.
pub(super) fn of_xls(bytes: &[u8]) -> Result<(), Fault> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
    let mut stream = Vec::new();
    let name = if file.is_stream("Workbook") {
        "Workbook"
    } else {
        "Book"
    };
    file.open_stream(name)?
        .take(MOST_BYTES as u64 + 1)
        .read_to_end(&mut stream)?;
    let mut bulk = Bulk::default();
    bulk.add(0, stream.len())?;

    let records = records(&stream);
    let longest = |kinds: [u16; 2]| {
        records
            .iter()
            .filter(|it| kinds.contains(&it.kind))
            .map(|it| it.body.len())
            .max()
            .unwrap_or(0)
    };
    let shared_formula = longest([kind::SHARED_FORMULA, kind::ARRAY_FORMULA]);
    // A formula calls a name or a sheet in five bytes or more.
    let growth = 1 + longest([kind::NAME, kind::SHEET]) / 5;
    let mut beginnings: HashSet<_> = records
        .iter()
        .filter(|it| it.kind == kind::BEGINNING)
        .map(|it| it.offset)
        .collect();
    let mut strings = Vec::new();
    for (index, record) in records.iter().enumerate() {
        match record.kind {
            kind::SHEET
                if !number(record.body, 0, 4).is_some_and(|offset| beginnings.remove(&offset)) =>
            {
                return Err(Fault::Damaged("a sheet has no cells of its own".to_owned()));
            }
            kind::STRINGS if strings.is_empty() => strings = lengths_of_strings(&records[index..]),
            kind::STRINGS => return Err(Fault::Damaged("it has two tables of text".to_owned())),
            kind::STRING_CELL => {
                let length = number(record.body, 6, 4).and_then(|string| strings.get(string));
                bulk.add(0, length.copied().unwrap_or(0))?;
            }
            kind::FORMULA => bulk.add(0, record.body.len().max(shared_formula) * growth)?,
            _ => {}
        }
    }
    Ok(())
}

/// In letters, of the table that begins with the first of `records` (section 2.5.293 of MS-XLS).
fn lengths_of_strings(records: &[Record]) -> Vec<usize> {
    let mut table = records[0].body.to_vec();
    let mut breaks = Vec::new();
    for record in records[1..]
        .iter()
        .take_while(|it| it.kind == kind::CONTINUE)
    {
        breaks.push(table.len());
        table.extend(record.body);
    }
    let mut offset = 8;
    let next = || {
        let mut take = |length: usize| {
            offset += length;
            number(&table, offset - length, length)
        };
        let letters = take(2)?;
        let flags = take(1)?;
        let runs = if flags & 8 == 0 { 0 } else { take(2)? };
        let phonetics = if flags & 4 == 0 { 0 } else { take(4)? };
        let mut left = letters;
        let mut width = 1 + (flags & 1);
        // Where the letters run on into the next record, it says again how wide they are.
        for &end in &breaks[breaks.partition_point(|&end| end < offset)..] {
            if offset + left * width <= end {
                break;
            }
            left -= end.saturating_sub(offset) / width;
            width = 1 + (number(&table, end, 1)? & 1);
            offset = end + 1;
        }
        offset += left * width + 4 * runs + phonetics;
        Some(letters)
    };
    std::iter::from_fn(next).collect()
}
