//! The type that a picture is set in, and exactly how much room words take in it.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};
use ttf_parser::{Face, GlyphId};

/// Lines of text are this many ems apart.
const LEADING: f64 = 1.25;

/// A size in points, and a weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Font {
    pub(crate) size: f64,
    pub(crate) bold: bool,
}

/// Charts are set without kerning, so a line is as wide as its letters, in every format.
pub(crate) struct Typeface {
    pub(crate) family: String,
    /// Regular, then bold.
    weights: [Weight; 2],
}

pub(super) struct Weight {
    pub(super) file: Arc<Vec<u8>>,
    /// Each letter's glyph, and its width in ems.
    letters: HashMap<char, (GlyphId, f64)>,
}

impl Font {
    pub(crate) fn leading(self) -> f64 {
        self.size * LEADING
    }
}

impl Typeface {
    /// Never the system's font, so that a chart is the same on every machine.
    pub(crate) fn bundled() -> Arc<Self> {
        static NOTO_SANS: LazyLock<Arc<Typeface>> = LazyLock::new(|| {
            let read = |file: &[u8]| Weight::new(file.to_vec()).expect("the bundled font is sound");
            let weights = [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD].map(read);
            Arc::new(Typeface { family: "Noto Sans".to_owned(), weights })
        });
        NOTO_SANS.clone()
    }

    pub(crate) fn has(&self, letter: char) -> bool {
        self.weights.iter().all(|weight| weight.letters.contains_key(&letter))
    }

    pub(crate) fn width(&self, font: Font, text: &str) -> f64 {
        text.chars().map(|letter| self.weight(font.bold).glyph(letter).1).sum::<f64>() * font.size
    }

    pub(super) fn weight(&self, bold: bool) -> &Weight {
        &self.weights[usize::from(bold)]
    }
}

impl Weight {
    fn new(file: Vec<u8>) -> Option<Self> {
        let face = Face::parse(&file, 0).ok()?;
        let table = face.tables().cmap?.subtables.into_iter().filter(|table| table.is_unicode()).last()?;
        let mut letters = HashMap::new();
        let letter = |code| {
            let glyph = table.glyph_index(code)?;
            let width = f64::from(face.glyph_hor_advance(glyph)?) / f64::from(face.units_per_em());
            Some((char::from_u32(code)?, (glyph, width)))
        };
        table.codepoints(|code| letters.extend(letter(code)));
        Some(Self { file: Arc::new(file), letters })
    }

    pub(super) fn glyph(&self, letter: char) -> (GlyphId, f64) {
        self.letters.get(&letter).copied().unwrap_or_default()
    }
}
