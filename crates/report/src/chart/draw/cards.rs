//! Decks to print and cut out: nine cards of the usual size to a side of A4.

use super::geometry::{Rect, closed};
use super::ink::{BLACK, MUTED, Pen, RULE};
use super::player::{A4_MM, Pages, a4};
use super::sheet::{Align, Sheet};
use super::text::{Block, SMALL};
use crate::print::{Font, POINTS_PER_MM};
use engine::book::Deck;
use engine::wording::CardFace;

const ACROSS: usize = 3;
const WIDTH: f64 = 63.0 * POINTS_PER_MM;
const HEIGHT: f64 = 88.0 * POINTS_PER_MM;
const PADDING: f64 = 12.0;
/// What is folded up to hide a secret. It is as deep on every card that has one.
const FLAP: f64 = 58.0;
/// The sizes of type to try, until a card's words fit.
const SIZES: [f64; 4] = [11.0, 9.5, 8.0, 7.0];

pub(in crate::chart) fn draw(title: &str, decks: &[Deck]) -> Pages {
    let mut copies = Vec::new();
    for deck in decks {
        for face in &deck.cards {
            copies.extend((0..face.copies).map(|_| (&deck.title, face)));
        }
    }
    let mut pages = Pages::default();
    let left = (A4_MM.0 * POINTS_PER_MM - ACROSS as f64 * WIDTH) / 2.0;
    let top = (A4_MM.1 * POINTS_PER_MM - ACROSS as f64 * HEIGHT) / 2.0;
    for nine in copies.chunks(ACROSS * ACROSS) {
        let mut sheet = a4(title);
        for (nth, (deck, face)) in nine.iter().enumerate() {
            let x = left + WIDTH * (nth % ACROSS) as f64;
            let y = top + HEIGHT * (nth / ACROSS) as f64;
            if !card(&mut sheet, deck, face, (x, y)) {
                let name = if face.title.is_empty() {
                    &face.text
                } else {
                    &face.title
                };
                pages.warn(format!(
                    "the card “{name}” of “{deck}” has more words than fit on it, and is cut short in cards.pdf; shorten its text"
                ));
            }
        }
        pages.add(sheet);
    }
    pages
}

/// Gives whether all its words fit.
fn card(sheet: &mut Sheet, deck: &str, face: &CardFace, (left, top): (f64, f64)) -> bool {
    sheet.line(
        closed(&Rect::new(left, top, WIDTH, HEIGHT).corners()),
        Pen::thin(RULE),
    );
    let middle = left + WIDTH / 2.0;
    let mut name = sheet.wrap(SMALL, deck, WIDTH - 2.0 * PADDING);
    name.lines.truncate(1);
    sheet.text(&name, (middle, top + PADDING), Align::Center, MUTED);

    let mut floor = top + HEIGHT - PADDING;
    let mut fits = true;
    if !face.secret.is_empty() {
        let fold = top + HEIGHT - FLAP;
        let dashed = Pen {
            dash: Some((3.0, 2.0)),
            ..Pen::thin(MUTED)
        };
        sheet.line([(left, fold), (left + WIDTH, fold)], dashed);
        let hint = sheet.measure(SMALL, "Fold up here before play");
        sheet.text(&hint, (middle, fold + 2.0), Align::Center, MUTED);
        fits = paragraphs(
            sheet,
            &[(&face.secret, false)],
            middle,
            (fold + PADDING + 2.0, floor + 8.0),
        );
        floor = fold - FLAP;
    }
    let words = [
        (&face.title, true),
        (&face.text, false),
        (&face.effect, false),
    ];
    fits & paragraphs(sheet, &words, middle, (top + 3.0 * PADDING, floor))
}

/// Each has its words and whether it is a heading. Gives whether they all fit between `top` and `floor`.
fn paragraphs(
    sheet: &mut Sheet,
    words: &[(&String, bool)],
    middle: f64,
    (top, floor): (f64, f64),
) -> bool {
    let set = |size: f64| -> Vec<Block> {
        let block = |&(text, bold): &(&String, bool)| {
            let size = if bold { 1.3 * size } else { size };
            sheet.wrap(Font { size, bold }, text, WIDTH - 2.0 * PADDING)
        };
        words
            .iter()
            .filter(|(text, _)| !text.is_empty())
            .map(block)
            .collect()
    };
    let gap = |block: &Block| 0.7 * block.font.size;
    let height = |blocks: &[Block]| blocks.iter().map(|it| it.height + gap(it)).sum::<f64>();
    let fitting = SIZES
        .into_iter()
        .map(set)
        .find(|blocks| top + height(blocks) <= floor);
    let fits = fitting.is_some();
    let blocks = fitting.unwrap_or_else(|| set(SIZES[SIZES.len() - 1]));
    let mut y = top;
    for mut block in blocks {
        block
            .lines
            .truncate(((floor - y) / block.font.leading()) as usize);
        sheet.text(&block, (middle, y), Align::Center, BLACK);
        y += block.height + gap(&block);
    }
    fits
}
