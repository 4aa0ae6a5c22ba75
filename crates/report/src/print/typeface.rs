//! The type that a picture is set in, and exactly how much room words take in it.

use crate::Error;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};
use ttf_parser::{Face, GlyphId, Permissions, name_id};

/// Lines of text are this many ems apart.
const LEADING: f64 = 1.25;
const BUNDLED: &str = "Noto Sans";

/// A size in points, and a weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Font {
    pub(crate) size: f64,
    pub(crate) bold: bool,
}

/// Charts are set without kerning, so a line is as wide as its letters, in every format.
pub struct Typeface {
    pub(crate) family: String,
    /// What a page calls it, where two of the author's fonts may be of one family.
    pub(super) alias: String,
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
            Arc::new(Typeface {
                family: BUNDLED.to_owned(),
                alias: BUNDLED.to_owned(),
                weights,
            })
        });
        NOTO_SANS.clone()
    }

    /// From the author's TrueType or OpenType files. With no `bold`, titles are set in the regular.
    pub fn from_files(regular: Vec<u8>, bold: Option<Vec<u8>>) -> Result<Arc<Self>, Error> {
        let bold = bold.unwrap_or_else(|| regular.clone());
        let family = family(&regular).and_then(|own| family(&bold).map(|_| own))?;
        let alias = format!(
            "{family} {:08x}",
            crc32fast::hash(&[&regular[..], &bold].concat())
        );
        let weights = Weight::new(regular)
            .zip(Weight::new(bold))
            .map(<[_; 2]>::from);
        let typeface = weights.map(|weights| {
            Arc::new(Self {
                family,
                alias,
                weights,
            })
        });
        let is_usable =
            |typeface: &Arc<Self>| ('0'..='9').chain(" ?".chars()).all(|it| typeface.has(it));
        typeface
            .filter(is_usable)
            .ok_or_else(|| Error("it lacks the digits or the punctuation".to_owned()))
    }

    /// What is drawn for a letter that it lacks.
    pub(crate) fn stand_in(&self) -> char {
        if self.has('\u{fffd}') {
            '\u{fffd}'
        } else {
            '?'
        }
    }

    pub(crate) fn has(&self, letter: char) -> bool {
        self.weights
            .iter()
            .all(|weight| weight.letters.contains_key(&letter))
    }

    pub(crate) fn width(&self, font: Font, text: &str) -> f64 {
        text.chars()
            .map(|letter| self.weight(font.bold).glyph(letter).1)
            .sum::<f64>()
            * font.size
    }

    pub(super) fn weight(&self, bold: bool) -> &Weight {
        &self.weights[usize::from(bold)]
    }
}

/// The name of a font that may be embedded, in letters that are safe in a style sheet.
fn family(file: &[u8]) -> Result<String, Error> {
    let refuse = |cause: &str| Error(cause.to_owned());
    let face = Face::parse(file, 0).map_err(|_| refuse("it is not a TrueType or OpenType font"))?;
    if ttf_parser::fonts_in_collection(file).is_some() {
        return Err(refuse("it is a collection of fonts, and not one"));
    }
    if face.permissions() == Some(Permissions::Restricted) {
        return Err(refuse("its licence does not let it be embedded in a PDF"));
    }
    if face.tables().glyf.is_none() && face.tables().cff.is_none() {
        return Err(refuse("it has no outlines that can be printed"));
    }
    let name = face
        .names()
        .into_iter()
        .filter(|name| name.name_id == name_id::FAMILY);
    let name = name
        .filter_map(|name| name.to_string())
        .next()
        .unwrap_or_else(|| "House".to_owned());
    Ok(name
        .chars()
        .filter(|letter| letter.is_alphanumeric() || *letter == ' ')
        .collect())
}

impl std::fmt::Debug for Typeface {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.alias)
    }
}

impl PartialEq for Typeface {
    fn eq(&self, other: &Self) -> bool {
        self.alias == other.alias
    }
}

impl Weight {
    fn new(file: Vec<u8>) -> Option<Self> {
        let face = Face::parse(&file, 0).ok()?;
        let tables = face
            .tables()
            .cmap?
            .subtables
            .into_iter()
            .filter(|table| table.is_unicode());
        let table = tables
            .filter(|table| table.glyph_index('0'.into()).is_some())
            .last()?;
        let mut letters = HashMap::new();
        let letter = |code| {
            let glyph = table.glyph_index(code).filter(|glyph| glyph.0 != 0)?;
            let width = f64::from(face.glyph_hor_advance(glyph)?) / f64::from(face.units_per_em());
            Some((char::from_u32(code)?, (glyph, width)))
        };
        table.codepoints(|code| letters.extend(letter(code)));
        Some(Self {
            file: Arc::new(file),
            letters,
        })
    }

    pub(super) fn glyph(&self, letter: char) -> (GlyphId, f64) {
        self.letters.get(&letter).copied().unwrap_or_default()
    }
}
