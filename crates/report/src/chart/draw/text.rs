//! Words as lines of type, measured and wrapped.

use super::ink::Colour;
use crate::print::{FINE, Font, Typeface};
use plotters::style::{FontDesc, FontFamily, FontStyle, TextStyle};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) const TITLE: Font = Font {
    size: 10.0,
    bold: true,
};
pub(super) const BODY: Font = Font {
    size: 8.0,
    bold: false,
};
/// The smallest legal type, with a hair to spare for rounding in the PDF.
pub(super) const SMALL: Font = Font {
    size: 7.1,
    bold: false,
};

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

/// Measures text in one typeface, and remembers what it could not set.
pub(super) struct Setter {
    pub(super) typeface: Arc<Typeface>,
    unprintable: RefCell<BTreeSet<String>>,
}

impl Setter {
    pub(super) fn new(typeface: Arc<Typeface>) -> Self {
        Self {
            typeface,
            unprintable: RefCell::default(),
        }
    }

    /// Breaks after spaces and joining marks, and inside a word only if it is wider than `room`.
    pub(super) fn wrap(&self, font: Font, text: &str, room: f64) -> Block {
        let mut lines = Vec::new();
        let mut line = String::new();
        let mut broken = false;
        let mut used = 0.0;
        for word in words(&self.printable(text)) {
            let width = self.typeface.width(font, word.trim_end());
            let mut fresh = used + width > room && width <= room;
            broken |= width > room;
            for letter in word.chars() {
                let advance = self.typeface.width(font, letter.encode_utf8(&mut [0; 4]));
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
        let width = lines
            .iter()
            .map(|line| self.typeface.width(font, line))
            .fold(0.0, f64::max);
        Block {
            height: lines.len() as f64 * font.leading(),
            lines,
            font,
            width,
            broken,
        }
    }

    /// Single spaces for control characters, and a visible stand-in for letters that the font lacks.
    pub(super) fn printable(&self, text: &str) -> String {
        let seen = text.chars().filter(|&letter| !is_unseen(letter));
        let spaced: String = seen
            .map(|letter| if letter.is_control() { ' ' } else { letter })
            .collect();
        let text = spaced.split_whitespace().collect::<Vec<_>>().join(" ");
        let text = if self.typeface.has('−') {
            text
        } else {
            text.replace('−', "-")
        };
        let printed = text.replace(
            |letter| !self.typeface.has(letter),
            &self.typeface.stand_in().to_string(),
        );
        if printed != text {
            self.unprintable.borrow_mut().insert(text);
        }
        printed
    }

    /// One for each text with letters that the font lacks, unless it only quotes another.
    pub(super) fn warnings(&self) -> Vec<String> {
        let texts = self.unprintable.borrow();
        let warning = |text: &String| {
            let mut said = BTreeSet::new();
            let lacking = text
                .chars()
                .filter(|&letter| !self.typeface.has(letter) && said.insert(letter));
            let letters = lacking.map(String::from).collect::<Vec<_>>().join(" ");
            let family = &self.typeface.family;
            format!(
                "the charts' font, {family}, has no {letters}, so “{text}” is drawn with {} instead; \
                 reword it, or in a study choose a `font` that has them",
                self.typeface.stand_in()
            )
        };
        let quotes = |text: &String| {
            texts
                .iter()
                .any(|other| other != text && text.contains(other))
        };
        texts
            .iter()
            .filter(|text| !quotes(text))
            .map(warning)
            .collect()
    }
}

/// Pieces that stay together on a line. "2.5", "-3" and "Sikhs 2" are each one; "paddy_day.air" is three.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    for ((_, before), (at, after)) in text.char_indices().zip(text.char_indices().skip(1)) {
        let is_numbered = text[start..].starts_with(char::is_uppercase) && after.is_ascii_digit();
        if (before == ' ' && !is_numbered)
            || (matches!(before, '-' | '_' | '.' | '/' | '=') && after.is_alphabetic())
        {
            words.push(&text[start..at]);
            start = at;
        }
    }
    words.push(&text[start..]);
    words
}

fn is_unseen(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
}

pub(super) fn style(font: Font, colour: Colour) -> TextStyle<'static> {
    let weight = if font.bold {
        FontStyle::Bold
    } else {
        FontStyle::Normal
    };
    FontDesc::new(FontFamily::SansSerif, (font.size * FINE).round(), weight).color(&colour)
}

pub(super) fn widest<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> f64 {
    blocks
        .into_iter()
        .map(|block| block.width)
        .fold(0.0, f64::max)
}
