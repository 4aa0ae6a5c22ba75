//! The rules as a Word document, with real headings and tables.

use super::{Item, MARKS, Rulebook};
use crate::frame::Table;
use crate::print::Result;
use docx_rs::{
    Docx, LineSpacing, PageMargin, Paragraph, Pic, Run, SpecialIndentType, Style, StyleType,
    TableCell, TableCellMargins, TableRow, WidthType,
};
use std::cell::Cell;
use std::io::Cursor;

/// Lengths are in twentieths of a point.
const A4: (u32, u32) = (11_906, 16_838);
const MARGIN: i32 = 760;
const ROOM: usize = A4.0 as usize - 2 * MARGIN as usize;
/// Two columns of a magazine, which just fit.
pub(super) const ROOM_MM: f64 = 183.0;
const INDENT: i32 = 640;

/// Numbers its paragraphs. The library would number them through the whole process, and so differently each time.
#[derive(Default)]
struct Paragraphs(Cell<u32>);

pub(super) fn document(book: &Rulebook, map: Option<Vec<u8>>) -> Result<Vec<u8>> {
    let style = |id: &str, name: &str, half_points, before| {
        let style = Style::new(id, StyleType::Paragraph)
            .name(name)
            .size(half_points);
        style.line_spacing(LineSpacing::new().before(before).after(if id == "Cell" {
            0
        } else {
            90
        }))
    };
    let rule = style("Rule", "Rule", 21, 0).indent(
        Some(INDENT),
        Some(SpecialIndentType::Hanging(INDENT)),
        None,
        None,
    );
    let margins = PageMargin::new()
        .left(MARGIN)
        .right(MARGIN)
        .top(1_200)
        .bottom(1_200);
    let paragraphs = Paragraphs::default();
    let mut document = Docx::new().page_size(A4.0, A4.1).page_margin(margins);
    for style in [
        style("Title", "Title", 44, 0).bold(),
        style("Heading1", "heading 1", 28, 320)
            .bold()
            .outline_lvl(0),
        style("Caption", "caption", 20, 160).bold(),
        style("Note", "Note", 17, 60),
        style("Cell", "Table text", 19, 0),
        rule,
    ] {
        document = document.add_style(style);
    }
    document = document
        .add_paragraph(paragraphs.line("Title", &book.title))
        .add_paragraph(paragraphs.line("Note", MARKS));
    if let Some(map) = map {
        // A document measures pictures in 914,400ths of an inch, and ours have 600 dots to it.
        let (across, down) = png::Decoder::new(&map[..]).read_header_info()?.size();
        let picture = Pic::new_with_dimensions(map, across, down)
            .id("rIdImage1")
            .size(across * 1524, down * 1524);
        document = document.add_paragraph(
            paragraphs
                .paragraph("Note")
                .add_run(Run::new().add_image(picture)),
        );
    }
    for (heading, items) in &book.sections {
        document = document.add_paragraph(paragraphs.line("Heading1", heading).keep_next(true));
        for item in items {
            document = match item {
                Item::Rule(number, words) => {
                    let rule = paragraphs
                        .line("Rule", number)
                        .add_run(Run::new().add_tab());
                    document.add_paragraph(
                        words
                            .iter()
                            .fold(rule, |rule, it| rule.add_run(run(&it.text, it.changed))),
                    )
                }
                Item::Table(table) => document
                    .add_paragraph(paragraphs.line("Caption", &table.title).keep_next(true))
                    .add_table(paragraphs.table(table))
                    .add_paragraph(paragraphs.line("Note", &table.notes.join(" "))),
            };
        }
    }
    let mut file = Cursor::new(Vec::new());
    document.build().pack(&mut file)?;
    Ok(file.into_inner())
}

/// A word processor refuses a whole file for one letter that XML forbids.
fn run(text: &str, bold: bool) -> Run {
    let run = Run::new().add_text(text.replace(
        |it: char| it.is_control() || "\u{fffe}\u{ffff}".contains(it),
        " ",
    ));
    if bold { run.bold() } else { run }
}

impl Paragraphs {
    fn paragraph(&self, style: &str) -> Paragraph {
        self.0.set(self.0.get() + 1);
        Paragraph::new()
            .id(format!("{:08x}", self.0.get()))
            .style(style)
    }

    fn line(&self, style: &str, text: &str) -> Paragraph {
        self.paragraph(style).add_run(run(text, false))
    }

    fn table(&self, table: &Table) -> docx_rs::Table {
        let headings = table
            .headings
            .iter()
            .map(|heading| (heading.clone(), true))
            .collect();
        let cells = table
            .rows()
            .into_iter()
            .map(|row| row.iter().map(|it| (it.in_full(), it.changed)).collect());
        let rows: Vec<Vec<_>> = [headings].into_iter().chain(cells).collect();
        let longest = |column: usize| {
            rows.iter()
                .map(|row| row[column].0.chars().count())
                .max()
                .unwrap_or(0)
        };
        let wanted: Vec<_> = (0..table.headings.len())
            .map(|column| 300 + 100 * longest(column).min(50))
            .collect();
        let all: usize = wanted.iter().sum();
        let widths: Vec<_> = wanted
            .iter()
            .map(|width| width * all.min(ROOM) / all)
            .collect();
        let row = |cells: &Vec<(String, bool)>| {
            let cell = |((text, bold), &width): (&(String, bool), _)| {
                let words = self
                    .paragraph("Cell")
                    .keep_next(rows.len() < 20)
                    .add_run(run(text, *bold));
                TableCell::new()
                    .width(width, WidthType::Dxa)
                    .add_paragraph(words)
            };
            TableRow::new(cells.iter().zip(&widths).map(cell).collect()).cant_split()
        };
        docx_rs::Table::new(rows.iter().map(row).collect())
            .width(widths.iter().sum(), WidthType::Dxa)
            .margins(TableCellMargins::new().margin(30, 90, 30, 90))
            .set_grid(widths.clone())
    }
}
