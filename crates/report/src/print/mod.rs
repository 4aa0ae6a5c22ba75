//! A picture, recorded once at its printed size, and written as PDF, SVG and PNG. Knows no chart.

mod pdf;
mod png;
mod recorder;
mod svg;
mod typeface;

pub(crate) use pdf::write as pdf;
pub(crate) use recorder::{FINE, MARGIN, Recorder, fine};
pub(crate) use svg::{font_faces, inline};
pub(crate) use typeface::Font;
pub use typeface::Typeface;

use crate::{Format, Theme};
use std::sync::Arc;
use tiny_skia::Path;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub(crate) const POINTS_PER_MM: f64 = 72.0 / 25.4;

/// What is on a white page, in the order painted. Lengths are in points, with y running down.
pub(crate) struct Picture {
    pub(crate) title: String,
    pub(crate) theme: Theme,
    pub(crate) width_mm: f64,
    pub(crate) height_mm: f64,
    pub(crate) typeface: Arc<Typeface>,
    pub(crate) items: Vec<Item>,
    /// For a map: where its corner is, and the points to one of its own units.
    pub(crate) ground: Option<[f64; 3]>,
}

pub(crate) enum Item {
    Shape {
        path: Path,
        fill: Option<Ink>,
        stroke: Option<Stroke>,
    },
    Text(Text),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Ink {
    rgb: [u8; 3],
    opacity: f32,
}

/// Its corners are round and its ends are square.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stroke {
    ink: Ink,
    width: f32,
}

/// One line.
pub(crate) struct Text {
    words: String,
    /// On the baseline, `anchor` of the way along it.
    at: (f64, f64),
    anchor: f64,
    font: Font,
    ink: Ink,
}

impl Picture {
    fn size(&self) -> [f32; 2] {
        [self.width_mm, self.height_mm].map(|mm| (mm * POINTS_PER_MM) as f32)
    }

    /// Where the first letter of `text` stands.
    fn start(&self, text: &Text) -> (f32, f32) {
        (
            (text.at.0 - text.anchor * self.typeface.width(text.font, &text.words)) as f32,
            text.at.1 as f32,
        )
    }
}

pub(crate) fn file(picture: &Picture, format: Format) -> Result<Vec<u8>> {
    match format {
        Format::Pdf => pdf::write(std::slice::from_ref(picture)),
        Format::Svg => svg::write(picture),
        Format::Png => png::write(picture),
    }
}

/// A checksum of all that its files depend on, besides the program.
pub(crate) fn checksum(picture: &Picture) -> Result<String> {
    let drawing = crc32fast::hash(&svg::write(picture)?);
    Ok(format!("{drawing:08x}{}", picture.theme as u8))
}
