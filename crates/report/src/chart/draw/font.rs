//! The bundled type, and exactly how much room words take in it.

use std::sync::LazyLock;
use ttf_parser::Face;

pub(crate) const REGULAR: &[u8] = ttf_noto_sans::REGULAR;
pub(crate) const BOLD: &[u8] = ttf_noto_sans::BOLD;

static FACES: LazyLock<[Face<'static>; 2]> =
    LazyLock::new(|| [REGULAR, BOLD].map(|font| Face::parse(font, 0).expect("the bundled font is sound")));

/// Sizes are in points. Charts are set without kerning, so a line is as wide as its letters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Font {
    pub(crate) size: f64,
    pub(crate) bold: bool,
}

pub(super) const TITLE: Font = Font { size: 10.0, bold: true };
pub(super) const BODY: Font = Font { size: 8.0, bold: false };
/// The smallest legal type, with a hair to spare for rounding in the PDF.
pub(super) const SMALL: Font = Font { size: 7.1, bold: false };

/// Lines of text, measured but not yet placed.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub(super) lines: Vec<String>,
    pub(super) font: Font,
    pub(super) width: f64,
    pub(super) height: f64,
    /// A word was too long for a line and had to be split.
    pub(super) broken: bool,
}

impl Font {
    pub(super) fn leading(self) -> f64 {
        self.size * 1.25
    }

    pub(super) fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    fn advance(self, letter: char) -> f64 {
        let face = &FACES[usize::from(self.bold)];
        let units = face.glyph_index(letter).and_then(|glyph| face.glyph_hor_advance(glyph));
        f64::from(units.unwrap_or(0)) * self.size / f64::from(face.units_per_em())
    }

    pub(super) fn line(self, text: &str) -> Block {
        self.wrap(text, f64::INFINITY)
    }

    /// Breaks after spaces and joining marks, and inside a word only if it is wider than `room`.
    pub(super) fn wrap(self, text: &str, room: f64) -> Block {
        let (mut lines, mut line, mut broken) = (Vec::new(), String::new(), false);
        let mut used = 0.0;
        for word in words(&printable(text)) {
            let width = self.width(word.trim_end());
            let mut fresh = used + width > room && width <= room;
            broken |= width > room;
            for letter in word.chars() {
                let advance = self.advance(letter);
                if !line.is_empty() && (fresh || (letter != ' ' && used + advance > room + 1e-9)) {
                    lines.push(std::mem::take(&mut line).trim_end().to_owned());
                    used = 0.0;
                }
                line.push(letter);
                used += advance;
                fresh = false;
            }
        }
        lines.extend((!line.is_empty()).then_some(line));
        let width = lines.iter().map(|line| self.width(line)).fold(0.0, f64::max);
        Block { height: lines.len() as f64 * self.leading(), lines, font: self, width, broken }
    }
}

/// Pieces that stay together on a line. "2.5" and "-3" are each one; "paddy_day.air" is three.
fn words(text: &str) -> Vec<&str> {
    let (mut words, mut start) = (Vec::new(), 0);
    for ((_, before), (at, after)) in text.char_indices().zip(text.char_indices().skip(1)) {
        if before == ' ' || (matches!(before, '-' | '_' | '.' | '/' | '=') && after.is_alphabetic()) {
            words.push(&text[start..at]);
            start = at;
        }
    }
    words.push(&text[start..]);
    words
}

/// Single spaces for control characters, and a visible stand-in for letters that the font lacks.
fn printable(text: &str) -> String {
    let drawn = |letter| FACES.iter().all(|face| face.glyph_index(letter).is_some());
    let unseen = |letter: &char| matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}');
    let letters = text.chars().filter(|letter| !unseen(letter)).map(|letter| match letter {
        _ if letter.is_control() || letter.is_whitespace() => ' ',
        _ if drawn(letter) => letter,
        _ => char::REPLACEMENT_CHARACTER,
    });
    letters.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn widest<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> f64 {
    blocks.into_iter().map(|block| block.width).fold(0.0, f64::max)
}
