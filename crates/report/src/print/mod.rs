//! One laid-out sheet as SVG, PDF and PNG. All three use the bundled font and never the system's.

mod pdf;
mod png;
mod svg;

use crate::chart::{Sheet, font};
use font_subset::Font;
use resvg::usvg;
use std::collections::BTreeSet;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// CSS pixels to the inch: the unit of a parsed SVG.
const CSS_DPI: f32 = 96.0;

pub(crate) struct Page {
    pub(crate) svg: String,
    tree: usvg::Tree,
}

/// One weight of the font, cut down to the letters that a sheet uses.
struct Subset {
    bold: bool,
    file: Vec<u8>,
}

impl Page {
    pub(crate) fn new(sheet: &Sheet) -> Result<Self> {
        let fonts = subsets(sheet)?;
        let svg = svg::write(sheet, &fonts)?;
        let mut options = usvg::Options { dpi: CSS_DPI, ..usvg::Options::default() };
        fonts.into_iter().for_each(|font| options.fontdb_mut().load_font_data(font.file));
        Ok(Self { tree: usvg::Tree::from_str(&svg, &options)?, svg })
    }

    pub(crate) fn pdf(&self) -> Result<Vec<u8>> {
        pdf::write(&self.tree)
    }

    pub(crate) fn png(&self) -> Result<Vec<u8>> {
        png::write(&self.tree)
    }
}

pub(crate) fn svg(sheet: &Sheet) -> Result<String> {
    svg::write(sheet, &subsets(sheet)?)
}

fn subsets(sheet: &Sheet) -> Result<Vec<Subset>> {
    let mut subsets = Vec::new();
    for (bold, file) in [(false, font::REGULAR), (true, font::BOLD)] {
        let letters: BTreeSet<char> = sheet.letters(bold).collect();
        if !letters.is_empty() {
            subsets.push(Subset { bold, file: Font::opentype(file)?.subset(&letters)?.to_opentype() });
        }
    }
    Ok(subsets)
}
