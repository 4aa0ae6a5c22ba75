//! A player's sheet: tables in two columns above rows of boxes, on A4. Tables that do not fit go on the next side.

use super::geometry::{Rect, closed};
use super::ink::{BLACK, MUTED, Paint, Pen, RULE, SHADE};
use super::sheet::{Align, Sheet};
use super::text::{BODY, Block, SMALL};
use crate::print::{self, Font, POINTS_PER_MM, Picture};
use crate::{Look, Theme};
use engine::book::{PlayerSheet, Track};
use engine::table::Table;
use std::collections::VecDeque;

pub(super) const A4_MM: (f64, f64) = (210.0, 297.0);
/// What an office printer cannot reach, and a little more.
const MARGIN: f64 = 26.0;
const GUTTER: f64 = 14.0;
/// Between the columns of a table.
const GAP: f64 = 5.0;
const BOX: f64 = 10.5;
const TITLE: Font = Font {
    size: 14.0,
    bold: true,
};
const HEADING: Font = Font { bold: true, ..BODY };

/// Sides of A4, and any warnings for their author.
#[derive(Default)]
pub(in crate::chart) struct Pages {
    pictures: Vec<Picture>,
    warnings: Vec<String>,
}

impl Pages {
    pub(super) fn add(&mut self, sheet: Sheet) {
        let (picture, warnings) = sheet.finish();
        self.pictures.push(Picture {
            height_mm: A4_MM.1,
            ..picture
        });
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    pub(super) fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(in crate::chart) fn pdf(self) -> print::Result<(Vec<u8>, Vec<String>)> {
        Ok((print::pdf(&self.pictures)?, self.warnings))
    }
}

pub(super) fn a4(title: &str) -> Sheet {
    let look = Look::new(Theme::Grey, A4_MM.0).unwrap_or_default();
    let mut sheet = Sheet::new(title, &look, None);
    sheet.left = MARGIN;
    sheet.right = A4_MM.0 * POINTS_PER_MM - MARGIN;
    sheet.y = MARGIN;
    sheet
}

/// Each part is first drawn on a scrap, to learn its height.
fn height(draw: impl FnOnce(&mut Sheet)) -> f64 {
    let mut scrap = a4("");
    draw(&mut scrap);
    scrap.y - MARGIN
}

/// `foot` is the small print on each side.
pub(in crate::chart) fn draw(
    title: &str,
    foot: &str,
    PlayerSheet { tables, tracks }: &PlayerSheet,
) -> Pages {
    let mut pages = Pages::default();
    let mut waiting = VecDeque::from(tables.clone());
    let mut tracks = &tracks[..];
    while pages.pictures.is_empty() || !waiting.is_empty() {
        let mut sheet = a4(title);
        sheet.paragraph(&title.chars().take(120).collect::<String>(), TITLE, BLACK);
        let foot = sheet.wrap(SMALL, foot, sheet.room());
        let bottom = A4_MM.1 * POINTS_PER_MM - MARGIN - foot.height;
        let floor = bottom - height(|scrap| tracks.iter().for_each(|it| track(scrap, it)));
        let mut columns = Columns::new(&sheet, floor);
        if pages.pictures.is_empty() {
            waiting.retain(|one| !columns.place(&mut sheet, one));
        } else {
            columns.fill(&mut sheet, &mut waiting);
        }
        sheet.y = columns.tops[0].max(columns.tops[1]);
        std::mem::take(&mut tracks)
            .iter()
            .for_each(|it| track(&mut sheet, it));
        sheet.text(&foot, (MARGIN, bottom.max(sheet.y)), Align::Left, MUTED);
        pages.add(sheet);
    }
    pages
}

/// The two columns of one side.
struct Columns {
    /// Where each has got to.
    tops: [f64; 2],
    floor: f64,
    width: f64,
}

impl Columns {
    fn new(sheet: &Sheet, floor: f64) -> Self {
        Self {
            tops: [sheet.y + 3.0; 2],
            floor,
            width: (sheet.room() - GUTTER) / 2.0,
        }
    }

    fn shorter(&self) -> usize {
        usize::from(self.tops[1] < self.tops[0])
    }

    fn has_room_for(&self, one: &Table) -> bool {
        let height = height(|scrap| table(scrap, one, MARGIN, self.width));
        self.tops[self.shorter()] + height <= self.floor
    }

    fn put(&mut self, sheet: &mut Sheet, one: &Table) {
        let column = self.shorter();
        sheet.y = self.tops[column];
        table(
            sheet,
            one,
            MARGIN + column as f64 * (self.width + GUTTER),
            self.width,
        );
        self.tops[column] = sheet.y;
    }

    /// Gives whether there was room.
    fn place(&mut self, sheet: &mut Sheet, one: &Table) -> bool {
        let has_room = self.has_room_for(one);
        if has_room {
            self.put(sheet, one);
        }
        has_room
    }

    /// Takes tables in order until there is no room. One that is longer than a whole column is split.
    fn fill(&mut self, sheet: &mut Sheet, waiting: &mut VecDeque<Table>) {
        let head = self.tops[0];
        while let Some(mut one) = waiting.pop_front() {
            if self.place(sheet, &one) {
                continue;
            }
            if self.tops[self.shorter()] > head {
                return waiting.push_front(one);
            }
            let first = |rows: usize| Table {
                rows: one.rows[..rows].to_vec(),
                notes: Vec::new(),
                ..one.clone()
            };
            let counts = Vec::from_iter(1..=one.rows.len());
            let rows = counts.partition_point(|&rows| self.has_room_for(&first(rows)));
            let rows = rows.max(1).min(one.rows.len());
            self.put(sheet, &first(rows));
            if rows < one.rows.len() {
                one.rows.drain(..rows);
                waiting.push_front(one);
            }
        }
    }
}

fn table(sheet: &mut Sheet, table: &Table, left: f64, width: f64) {
    let headings = table
        .columns
        .iter()
        .map(|heading| (heading.clone(), SMALL))
        .collect();
    let cells = table.rows.iter().map(|row| {
        row.iter()
            .map(|it| {
                (
                    it.show(),
                    Font {
                        bold: it.changed,
                        ..SMALL
                    },
                )
            })
            .collect()
    });
    let rows: Vec<Vec<_>> = [headings].into_iter().chain(cells).collect();
    // A column gets room for its longest word, and what is left goes to those with the most to say.
    let widest = |column: usize, by_word: bool| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        let pieces = cells.flat_map(|(text, font)| {
            text.split(move |it| by_word && it == ' ')
                .map(move |it| (it, font))
        });
        pieces
            .map(|(text, font)| sheet.measure(*font, text).width)
            .fold(0.0, f64::max)
            + GAP
    };
    let [least, most] = [true, false]
        .map(|by_word| Vec::from_iter((0..table.columns.len()).map(|it| widest(it, by_word))));
    let [needed, wanted] = [&least, &most].map(|widths| widths.iter().sum::<f64>());
    let share = |(least, most): (&f64, &f64)| match width {
        _ if needed >= width => least * width / needed,
        _ if wanted <= width => most + (width - wanted) / table.columns.len() as f64,
        _ => least + (most - least) * (width - needed) / (wanted - needed),
    };
    let widths: Vec<_> = least.iter().zip(&most).map(share).collect();

    let title = sheet.wrap(HEADING, &table.title, width);
    sheet.text(&title, (left, sheet.y), Align::Left, BLACK);
    sheet.y += title.height;
    for (nth, row) in rows.iter().enumerate() {
        if row.iter().all(|(text, _)| text.is_empty()) {
            continue;
        }
        let blocks: Vec<Block> = row
            .iter()
            .zip(&widths)
            .map(|((text, font), width)| sheet.wrap(*font, text, width - GAP + 0.01))
            .collect();
        let mut x = left;
        let height = blocks.iter().map(|block| block.height).fold(0.0, f64::max) + 0.3;
        if nth % 2 == 0 && nth > 0 {
            sheet.area(
                Rect::new(left, sheet.y, width, height).corners(),
                Paint::flat(SHADE),
            );
        }
        for (block, width) in blocks.iter().zip(&widths) {
            sheet.text(
                block,
                (x + 1.0, sheet.y),
                Align::Left,
                if nth == 0 { MUTED } else { BLACK },
            );
            x += width;
        }
        sheet.y += height;
        if nth == 0 {
            sheet.line([(left, sheet.y), (left + width, sheet.y)], Pen::thin(BLACK));
        }
    }
    let notes = sheet.wrap(SMALL, &table.notes.join(" "), width);
    sheet.text(&notes, (left, sheet.y + 1.0), Align::Left, MUTED);
    sheet.y += notes.height + 5.0;
}

/// Rows with names stand in two columns. Those with none are one strip, across the page.
fn track(sheet: &mut Sheet, Track { title, note, rows }: &Track) {
    let title = sheet.measure(HEADING, title);
    let note = sheet.wrap(SMALL, note, sheet.room() - title.width - 8.0);
    sheet.text(&title, (sheet.left, sheet.y), Align::Left, BLACK);
    sheet.text(
        &note,
        (sheet.left + title.width + 8.0, sheet.y + 0.9),
        Align::Left,
        MUTED,
    );
    let top = sheet.y + title.height.max(note.height) + 2.0;

    let names: Vec<_> = rows
        .iter()
        .map(|(name, _)| sheet.wrap(SMALL, name, 90.0))
        .collect();
    let indent = names.iter().map(|name| name.width).fold(0.0, f64::max);
    let boxes = rows.iter().map(|(_, boxes)| boxes.len()).max().unwrap_or(1) as f64;
    let (columns, indent) = if indent > 0.0 {
        (2, indent + 3.0)
    } else {
        (1, 0.0)
    };
    let pitch = (sheet.room() + GUTTER) / columns as f64;
    let width = (pitch - GUTTER - indent) / boxes;
    let deep = rows.len().div_ceil(columns);
    for (nth, ((_, boxes), mut name)) in rows.iter().zip(names).enumerate() {
        let x = sheet.left + pitch * (nth / deep) as f64;
        let y = top + BOX * (nth % deep) as f64;
        name.lines.truncate(1);
        sheet.text(&name, (x, y + 0.7), Align::Left, BLACK);
        for (place, text) in boxes.iter().enumerate() {
            let place = Rect::new(x + indent + width * place as f64, y, width, BOX);
            sheet.line(closed(&place.corners()), Pen::thin(RULE));
            let label = sheet.measure(SMALL, text);
            if label.width + 0.5 <= width {
                sheet.text(&label, (place.centre().0, y + 0.7), Align::Center, MUTED);
            }
        }
    }
    sheet.y = top + BOX * deep as f64 + 5.0;
}
