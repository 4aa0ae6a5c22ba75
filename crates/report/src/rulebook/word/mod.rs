//! The rules as a Word document. Its styles number the rules and dress the tables, so an editor can change all at once.

use super::{Item, Rulebook, Section};
use crate::frame::Table;
use crate::print::Result;
use minijinja::{Environment, UndefinedBehavior, Value, context};
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Two columns of a magazine, which just fit.
pub(super) const ROOM_MM: f64 = 183.0;
/// The same in twentieths of a point, between the margins that `document.xml` sets.
const ROOM: usize = 10_386;
/// A document measures pictures in 914,400ths of an inch, and ours have 600 dots to it.
const UNITS_A_DOT: u32 = 1524;
/// The tallest picture that fits on a page, in those units.
const TALLEST: u32 = 8_200_000;
/// A table with fewer rows is kept on one page.
const LONG_TABLE: usize = 20;

/// Each file in the document, and its template.
const PARTS: [(&str, &str); 11] = [
    ("[Content_Types].xml", include_str!("types.xml")),
    ("_rels/.rels", include_str!("package-links.xml")),
    ("docProps/core.xml", include_str!("core.xml")),
    ("word/document.xml", include_str!("document.xml")),
    ("word/_rels/document.xml.rels", include_str!("links.xml")),
    ("word/styles.xml", include_str!("styles.xml")),
    ("word/numbering.xml", include_str!("numbering.xml")),
    ("word/settings.xml", include_str!("settings.xml")),
    ("word/footer.xml", include_str!("footer.xml")),
    ("word/fontTable.xml", include_str!("fonts.xml")),
    ("word/theme/theme1.xml", include_str!("theme.xml")),
];

pub(super) fn document(book: &Rulebook, map: Option<Vec<u8>>) -> Result<Vec<u8>> {
    let all = context! {
        title => book.title,
        credits => book.credits(),
        marks => book.marks(),
        map => map.as_deref().map(size).transpose()?,
        sections => Value::from_iter(book.sections().iter().map(section)),
    };
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    let mut file = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    for (name, template) in PARTS {
        // The name's ending is what turns escaping on.
        let xml = templates.render_named_str("part.xml", template, &all)?;
        // A word processor refuses a whole file for one letter that XML forbids.
        let is_forbidden = |it: char| it.is_control() || "\u{fffe}\u{ffff}".contains(it);
        file.start_file(name, options)?;
        file.write_all(xml.replace(is_forbidden, " ").as_bytes())?;
    }
    if let Some(map) = map {
        let stored = options.compression_method(zip::CompressionMethod::Stored);
        file.start_file("word/media/map.png", stored)?;
        file.write_all(&map)?;
    }
    Ok(file.finish()?.into_inner())
}

fn size(png: &[u8]) -> Result<Value> {
    let (across, down) = png::Decoder::new(Cursor::new(png))
        .read_header_info()?
        .size();
    let scale = UNITS_A_DOT.min(TALLEST / down);
    Ok(context! { width => across * scale, height => down * scale })
}

fn section(
    Section {
        number,
        heading,
        items,
    }: &Section,
) -> Value {
    let item = |item: &Item| match item {
        Item::Rule(_, words) => context! { words },
        Item::Table(rows) => context! { table => table(rows) },
        Item::Prose(depth, prose) => context! { depth, prose },
    };
    context! { number, heading, items => Value::from_iter(items.iter().map(item)) }
}

fn table(table: &Table) -> Value {
    let rows = table.rows();
    let longest = |column: usize, is_a_break: fn(char) -> bool| {
        let cells = rows.iter().map(|row| &row[column].text);
        let pieces = cells
            .chain([&table.headings[column]])
            .flat_map(|it| it.split(is_a_break));
        pieces.map(|piece| piece.chars().count()).max().unwrap_or(0)
    };
    // A column gets room for its longest word, and what is left goes to those with the most to say.
    let room_for = |letters: usize| 340 + 105 * letters.min(70);
    let columns = 0..table.headings.len();
    let least = Vec::from_iter(
        columns
            .clone()
            .map(|it| room_for(longest(it, char::is_whitespace))),
    );
    let most = Vec::from_iter(columns.map(|it| room_for(longest(it, |_| false))));
    let [needed, wanted] = [&least, &most].map(|widths| widths.iter().sum::<usize>());
    let share = |(&least, &most): (&usize, &usize)| match ROOM {
        _ if wanted <= ROOM => most,
        _ if needed >= ROOM => least * ROOM / needed,
        _ => least + (most - least) * (ROOM - needed) / (wanted - needed),
    };
    let widths: Vec<_> = least.iter().zip(&most).map(share).collect();
    context! {
        title => table.title,
        headings => table.headings,
        notes => table.notes.join(" "),
        width => widths.iter().sum::<usize>(),
        is_short => rows.len() < LONG_TABLE,
        widths,
        rows,
    }
}
