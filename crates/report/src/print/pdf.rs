//! PDF through krilla, which embeds the letters that are used. Nothing in it is transparent, since a press
//! would flatten that in its own way.

use super::{Ink, Item, Picture, Result, Text};
use crate::Theme;
use krilla::color::{cmyk, luma, rgb};
use krilla::geom::{Path, PathBuilder, Point};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, LineJoin, Paint, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Document, SerializeSettings};
use tiny_skia::PathSegment;

/// In points.
const LEAST_TINTED_TYPE: f64 = 12.0;
const PAPER: Ink = Ink {
    rgb: [255; 3],
    opacity: 1.0,
};

pub(super) fn write(picture: &Picture) -> Result<Vec<u8>> {
    let font = |bold| {
        Font::new(picture.typeface.weight(bold).file.clone().into(), 0).ok_or("the font is damaged")
    };
    let fonts = [font(false)?, font(true)?];
    let theme = picture.theme;
    let mut document = Document::new_with(SerializeSettings {
        enable_tagging: false,
        ..Default::default()
    });
    document.set_metadata(Metadata::new().title(picture.title.clone()));
    let [width, height] = picture.size();
    let mut page = document
        .start_page_with(PageSettings::from_wh(width, height).ok_or("the picture has no size")?);
    let mut surface = page.surface();
    let paper =
        tiny_skia::Rect::from_xywh(0.0, 0.0, width, height).map(tiny_skia::PathBuilder::from_rect);
    let paper = paper.map(|path| Item::Shape {
        path,
        fill: Some(PAPER),
        stroke: None,
    });
    for (nth, item) in paper.iter().chain(&picture.items).enumerate() {
        shape(&mut surface, item, |ink| paint(theme, ink.over(PAPER)))?;
        match item {
            // What shows through a tint is painted again inside it, in the mixed ink.
            Item::Shape {
                path,
                fill: Some(tint),
                ..
            } if tint.opacity < 1.0 => {
                let meets = |item: &&Item| {
                    let Item::Shape { path: other, .. } = item else {
                        return false;
                    };
                    other
                        .bounds()
                        .outset(2.0, 2.0)
                        .is_some_and(|it| it.intersect(&path.bounds()).is_some())
                };
                surface.push_clip_path(
                    &outline(path).ok_or("a shape has no outline")?,
                    &FillRule::NonZero,
                );
                let beneath = picture.items[..nth - paper.iter().len()]
                    .iter()
                    .filter(meets);
                let mut mixed = beneath.map(|item| {
                    shape(&mut surface, item, |ink| {
                        paint(theme, tint.over(ink.over(PAPER)))
                    })
                });
                let failure = mixed.find(Result::is_err);
                surface.pop();
                failure.transpose()?;
            }
            Item::Shape { .. } => {}
            Item::Text(
                text @ Text {
                    words, font, ink, ..
                },
            ) => {
                let glyph = |(at, letter): (usize, char)| {
                    let (id, width) = picture.typeface.weight(font.bold).glyph(letter);
                    let bytes = at..at + letter.len_utf8();
                    KrillaGlyph::new(
                        GlyphId::new(id.0.into()),
                        width as f32,
                        0.0,
                        0.0,
                        0.0,
                        bytes,
                        None,
                    )
                };
                let glyphs: Vec<_> = words.char_indices().map(glyph).collect();
                let (x, y) = picture.start(text);
                let face = fonts[usize::from(font.bold)].clone();
                surface.set_fill(Some(Fill {
                    paint: paint(theme, ink.for_type(theme, font.size)),
                    ..Fill::default()
                }));
                surface.set_stroke(None);
                surface.draw_glyphs(
                    Point::from_xy(x, y),
                    &glyphs,
                    face,
                    words,
                    font.size as f32,
                    false,
                );
            }
        }
    }
    surface.finish();
    page.finish();
    Ok(document.finish().map_err(|cause| format!("{cause:?}"))?)
}

/// Paints `item`, unless it is text.
fn shape(surface: &mut Surface, item: &Item, paint: impl Fn(Ink) -> Paint) -> Result<()> {
    let Item::Shape { path, fill, stroke } = item else {
        return Ok(());
    };
    surface.set_fill(fill.map(|ink| Fill {
        paint: paint(ink),
        ..Fill::default()
    }));
    surface.set_stroke(stroke.map(|super::Stroke { ink, width }| Stroke {
        paint: paint(ink),
        width,
        line_join: LineJoin::Round,
        ..Stroke::default()
    }));
    surface.draw_path(&outline(path).ok_or("a shape has no outline")?);
    Ok(())
}

impl Ink {
    /// A press screens a tint and may shift its plates, and either would blur small letters.
    /// So they are solid black, unless they are white on a dark ground.
    fn for_type(self, theme: Theme, size: f64) -> Self {
        match theme == Theme::Cmyk && size < LEAST_TINTED_TYPE && self != PAPER {
            true => Self {
                rgb: [0; 3],
                ..PAPER
            },
            false => self,
        }
    }

    fn over(self, ground: Self) -> Self {
        let mix = |channel: usize| {
            let own = f32::from(self.rgb[channel]);
            let ground = f32::from(ground.rgb[channel]);
            (ground + (own - ground) * self.opacity).round() as u8
        };
        Self {
            rgb: [0, 1, 2].map(mix),
            opacity: 1.0,
        }
    }
}

/// Every ink on the page, of a line, an area or a letter, gets its colour space here.
fn paint(
    theme: Theme,
    Ink {
        rgb: levels @ [red, green, blue],
        ..
    }: Ink,
) -> Paint {
    match theme {
        Theme::Colour => rgb::Color::new(red, green, blue).into(),
        Theme::Grey => luma::Color::new(green).into(),
        // All of the grey in a colour goes to the black plate, so black and grey type cannot fall out of register.
        Theme::Cmyk => {
            let light = red.max(green).max(blue);
            let [cyan, magenta, yellow] = levels
                .map(|level| (255 * u32::from(light - level) / u32::from(light.max(1))) as u8);
            cmyk::Color::new(cyan, magenta, yellow, 255 - light).into()
        }
    }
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
