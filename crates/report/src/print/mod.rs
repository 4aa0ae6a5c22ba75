//! One laid-out sheet as SVG, PDF and PNG. All three use the bundled font and never the system's.

mod pdf;
mod png;
mod svg;

use crate::Format;
use crate::chart::draw::{Sheet, font};
use font_subset::Font;
use rayon::prelude::*;
use resvg::usvg;
use std::collections::BTreeSet;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// CSS pixels to the inch: the unit of a parsed SVG.
const CSS_DPI: f32 = 96.0;

/// One weight of the font, cut down to the letters that are used.
struct Subset {
    bold: bool,
    file: Vec<u8>,
}

/// The sheet as one file of each of `formats`.
pub(crate) fn files(sheet: &Sheet, formats: &[Format]) -> Result<Vec<Vec<u8>>> {
    let fonts = subsets(&[sheet])?;
    let svg = svg::write(sheet, &fonts)?;
    let mut options = usvg::Options { dpi: CSS_DPI, ..usvg::Options::default() };
    fonts.into_iter().for_each(|font| options.fontdb_mut().load_font_data(font.file));
    let tree = usvg::Tree::from_str(&svg, &options)?;
    let file = |format: &Format| match format {
        Format::Pdf => pdf::write(&tree),
        Format::Svg => Ok(svg.clone().into_bytes()),
        Format::Png => png::write(&tree),
    };
    formats.par_iter().map(file).collect()
}

/// An `<svg>` element with no ids and no font of its own, for a page that holds [`font_faces`].
pub(crate) fn inline(sheet: &Sheet) -> String {
    svg::write(sheet, &[]).expect("writing to a string cannot fail")
}

/// CSS that embeds every letter of `sheets`.
pub(crate) fn font_faces(sheets: &[&Sheet]) -> Result<String> {
    Ok(svg::font_faces(&subsets(sheets)?))
}

fn subsets(sheets: &[&Sheet]) -> Result<Vec<Subset>> {
    let mut subsets = Vec::new();
    for (bold, file) in [(false, font::REGULAR), (true, font::BOLD)] {
        let letters: BTreeSet<char> = sheets.iter().flat_map(|sheet| sheet.letters(bold)).collect();
        if !letters.is_empty() {
            subsets.push(Subset { bold, file: Font::opentype(file)?.subset(&letters)?.to_opentype() });
        }
    }
    Ok(subsets)
}
