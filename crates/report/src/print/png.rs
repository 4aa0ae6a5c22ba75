//! PNG at 600 dpi, drawn a strip at a time to save memory, and given a palette to save disk.

use super::{Ink, Item, Picture, Result, Text};
use polars::prelude::PlHashMap;
use std::cmp::Reverse;
use std::io::Write;
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder};

const DOTS_PER_POINT: f32 = 600.0 / 72.0;
const DOTS_PER_METRE: u32 = 23_622;
/// Pixels drawn at once.
const STRIP: u32 = 1 << 17;
/// Pixels compared at once.
const AT_ONCE: usize = 16;
/// The bytes in each of the file's chunks.
const CHUNK: usize = 1 << 16;
/// A colour that runs for this many pixels is an ink, and is kept exactly.
const INK_RUN: u32 = 12;
/// The squared distance that a blend must keep from the colours already chosen.
const BLEND_GAP: u32 = 3 * 24 * 24;

/// Red is its lowest byte. One number is far quicker to compare than four.
type Rgba = u32;

/// A shape to fill, in dots.
struct Outline {
    path: Path,
    ink: Ink,
    /// Only letters have their edges blended. A line's steps are too small to see, and blends would treble the file.
    is_a_letter: bool,
}

/// A stretch of one colour, which never passes the end of its row.
struct Run {
    colour: Rgba,
    length: u32,
}

pub(super) fn write(picture: &Picture) -> Result<Vec<u8>> {
    let [width, height] = picture
        .size()
        .map(|length| (length * DOTS_PER_POINT).round() as u32);
    let runs = runs(&outlines(picture)?, width, height)?;
    let palette = palette(&runs);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    let rgb = |colour: &Rgba| {
        let [red, green, blue, _] = colour.to_le_bytes();
        [red, green, blue]
    };
    encoder.set_palette(Vec::from_iter(palette.iter().flat_map(rgb)));
    let resolution = png::PixelDimensions {
        xppu: DOTS_PER_METRE,
        yppu: DOTS_PER_METRE,
        unit: png::Unit::Meter,
    };
    encoder.set_pixel_dims(Some(resolution));
    // Most rows are nearly the same as the one above, and the fast coder is at its best on the zeros that this leaves.
    encoder.set_filter(png::Filter::Up);
    encoder.set_deflate_compression(png::DeflateCompression::FdeflateUltraFast);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(CHUNK)?;
    write_rows(&runs, &palette, width as usize, &mut rows)?;
    rows.finish()?;
    writer.finish()?;
    Ok(file)
}

/// Each pixel becomes the place in the `palette` of the nearest colour.
fn write_rows(runs: &[Run], palette: &[Rgba], width: usize, to: &mut dyn Write) -> Result<()> {
    let mut places = PlHashMap::default();
    let mut row = Vec::with_capacity(width);
    for &Run { colour, length } in runs {
        let place = places
            .entry(colour)
            .or_insert_with(|| nearest(palette, colour));
        row.resize(row.len() + length as usize, *place);
        if row.len() == width {
            to.write_all(&row)?;
            row.clear();
        }
    }
    Ok(())
}

fn runs(outlines: &[Outline], width: u32, height: u32) -> Result<Vec<Run>> {
    let depth = (STRIP / width).min(height);
    let mut strip = Pixmap::new(width, depth).ok_or("the picture has no size")?;
    let mut runs = Vec::new();
    for top in (0..height).step_by(depth as usize) {
        strip.data_mut().fill(u8::MAX);
        let upper = top as f32;
        let lower = (top + depth) as f32;
        let is_shown =
            |it: &&Outline| it.path.bounds().bottom() > upper && it.path.bounds().top() < lower;
        for outline in outlines.iter().filter(is_shown) {
            let [red, green, blue] = outline.ink.rgb;
            let mut paint = Paint {
                anti_alias: outline.is_a_letter,
                ..Paint::default()
            };
            paint.set_color_rgba8(
                red,
                green,
                blue,
                (outline.ink.opacity * 255.0).round() as u8,
            );
            let raised = Transform::from_translate(0.0, -upper);
            strip.fill_path(&outline.path, &paint, FillRule::Winding, raised, None);
        }
        let (pixels, _) = strip.data().as_chunks();
        for row in pixels.chunks(width as usize).take((height - top) as usize) {
            add_runs(row, &mut runs);
        }
    }
    Ok(runs)
}

fn add_runs(mut row: &[[u8; 4]], runs: &mut Vec<Run>) {
    while let Some(&first) = row.first() {
        let colour = Rgba::from_le_bytes(first);
        let difference = |&pixel: &[u8; 4]| Rgba::from_le_bytes(pixel) ^ colour;
        let is_plain =
            |block: &&[_; AT_ONCE]| block.iter().fold(0, |all, it| all | difference(it)) == 0;
        let mut length = 1;
        // Most runs are either a blend of one pixel or very long.
        if row.get(1) == Some(&first) {
            length = AT_ONCE * row.as_chunks().0.iter().take_while(is_plain).count();
            length += row[length..]
                .iter()
                .take_while(|it| difference(it) == 0)
                .count();
        }
        row = &row[length..];
        let length = length as u32;
        runs.push(Run { colour, length });
    }
}

/// The inks, commonest first, and a few of the blends along their edges. More would swell the
/// file for a smoothness that cannot be seen at this resolution.
fn palette(runs: &[Run]) -> Vec<Rgba> {
    let mut counts = PlHashMap::default();
    for &Run { colour, length } in runs {
        let (ink, count) = counts.entry(colour).or_insert((false, 0));
        *ink |= length >= INK_RUN;
        *count += u64::from(length);
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(colour, rank)| (Reverse(rank), colour));
    let mut palette = Vec::new();
    for (colour, (ink, _)) in counts {
        if palette.len() < 256 && (ink || palette.iter().all(|&kept| gap(kept, colour) > BLEND_GAP))
        {
            palette.push(colour);
        }
    }
    palette
}

fn gap(a: Rgba, b: Rgba) -> u32 {
    a.to_le_bytes()
        .into_iter()
        .zip(b.to_le_bytes())
        .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
        .sum()
}

fn nearest(palette: &[Rgba], colour: Rgba) -> u8 {
    (0..=u8::MAX)
        .zip(palette)
        .min_by_key(|&(_, &ink)| gap(ink, colour))
        .map_or(0, |(index, _)| index)
}

/// Every area, line and word.
fn outlines(picture: &Picture) -> Result<Vec<Outline>> {
    let face = |bold| Face::parse(&picture.typeface.weight(bold).file, 0);
    let faces = [face(false)?, face(true)?];
    let mut outlines = Vec::new();
    let mut add = |path: Option<Path>, ink: Ink, is_a_letter: bool| {
        let dots = Transform::from_scale(DOTS_PER_POINT, DOTS_PER_POINT);
        let path = path.and_then(|path| path.transform(dots));
        outlines.extend(path.map(|path| Outline {
            path,
            ink,
            is_a_letter,
        }));
    };
    for item in &picture.items {
        match item {
            Item::Shape { path, fill, stroke } => {
                if let Some(ink) = *fill {
                    add(Some(path.clone()), ink, false);
                }
                if let Some(super::Stroke { ink, width }) = *stroke {
                    let pen = Stroke {
                        width,
                        line_join: LineJoin::Round,
                        ..Stroke::default()
                    };
                    add(path.stroke(&pen, DOTS_PER_POINT), ink, false);
                }
            }
            Item::Text(
                text @ Text {
                    words, font, ink, ..
                },
            ) => {
                let face = &faces[usize::from(font.bold)];
                let (mut x, y) = picture.start(text);
                let size = font.size as f32 / f32::from(face.units_per_em());
                for letter in words.chars() {
                    let (glyph, width) = picture.typeface.weight(font.bold).glyph(letter);
                    let mut letter = Letter(PathBuilder::new());
                    face.outline_glyph(glyph, &mut letter);
                    let place = Transform::from_row(size, 0.0, 0.0, -size, x, y);
                    add(
                        letter.0.finish().and_then(|it| it.transform(place)),
                        *ink,
                        true,
                    );
                    x += (width * font.size) as f32;
                }
            }
        }
    }
    Ok(outlines)
}

struct Letter(PathBuilder);

impl OutlineBuilder for Letter {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
