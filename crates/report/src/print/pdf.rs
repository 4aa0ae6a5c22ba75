//! PDF through krilla, which embeds the letters that are used.

use super::{Ink, Item, Picture, Result, Text};
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Point};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineJoin, Stroke};
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Document, SerializeSettings};
use tiny_skia::PathSegment;

pub(super) fn write(picture: &Picture) -> Result<Vec<u8>> {
    let font =
        |bold| Font::new(picture.typeface.weight(bold).file.clone().into(), 0).ok_or("the font is damaged");
    let fonts = [font(false)?, font(true)?];
    let mut document = Document::new_with(SerializeSettings { enable_tagging: false, ..Default::default() });
    document.set_metadata(Metadata::new().title(picture.title.clone()));
    let [width, height] = picture.size();
    let mut page =
        document.start_page_with(PageSettings::from_wh(width, height).ok_or("the picture has no size")?);
    let mut surface = page.surface();
    let paper = tiny_skia::Rect::from_xywh(0.0, 0.0, width, height).map(tiny_skia::PathBuilder::from_rect);
    let white = Some(Ink { rgb: [255; 3], opacity: 1.0 });
    let paper = paper.map(|path| Item::Shape { path, fill: white, stroke: None });
    for item in paper.iter().chain(&picture.items) {
        match item {
            Item::Shape { path, fill: inside, stroke } => {
                surface.set_fill(inside.map(fill));
                surface.set_stroke(stroke.map(|super::Stroke { ink, width }| {
                    let Fill { paint, opacity, .. } = fill(ink);
                    Stroke { paint, opacity, width, line_join: LineJoin::Round, ..Stroke::default() }
                }));
                surface.draw_path(&outline(path).ok_or("a shape has no outline")?);
            }
            Item::Text(text @ Text { words, font, ink, .. }) => {
                let glyph = |(at, letter): (usize, char)| {
                    let (id, width) = picture.typeface.weight(font.bold).glyph(letter);
                    let bytes = at..at + letter.len_utf8();
                    KrillaGlyph::new(GlyphId::new(id.0.into()), width as f32, 0.0, 0.0, 0.0, bytes, None)
                };
                let glyphs: Vec<_> = words.char_indices().map(glyph).collect();
                let ((x, y), face) = (picture.start(text), fonts[usize::from(font.bold)].clone());
                surface.set_fill(Some(fill(*ink)));
                surface.set_stroke(None);
                surface.draw_glyphs(Point::from_xy(x, y), &glyphs, face, words, font.size as f32, false);
            }
        }
    }
    surface.finish();
    page.finish();
    Ok(document.finish().map_err(|cause| format!("{cause:?}"))?)
}

/// Every ink on the page, of a line, an area or a letter, gets its colour space here.
fn fill(Ink { rgb: [red, green, blue], opacity }: Ink) -> Fill {
    let opacity = NormalizedF32::new(opacity).unwrap_or(NormalizedF32::ONE);
    Fill { paint: rgb::Color::new(red, green, blue).into(), opacity, ..Fill::default() }
}

fn outline(path: &tiny_skia::Path) -> Option<Path> {
    let mut outline = PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => outline.move_to(to.x, to.y),
            PathSegment::LineTo(to) => outline.line_to(to.x, to.y),
            PathSegment::QuadTo(a, to) => outline.quad_to(a.x, a.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => outline.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => outline.close(),
        }
    }
    outline.finish()
}
