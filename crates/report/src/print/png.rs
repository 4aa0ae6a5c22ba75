//! PNG at 600 dpi, drawn a strip at a time to save memory, and given a palette to save disk.

use super::{Ink, Item, Picture, Result, Text};
use polars::prelude::PlHashMap;
use std::cmp::Reverse;
use tiny_skia::{Color, FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder};

const DOTS_PER_POINT: f32 = 600.0 / 72.0;
const DOTS_PER_METRE: u32 = 23_622;
/// Pixels drawn at once.
const STRIP: u32 = 1 << 19;
/// Pixels compared at once.
const AT_ONCE: usize = 8;
/// A colour that runs for this many pixels is an ink, and is kept exactly.
const INK_RUN: u32 = 12;
/// The squared distance that a blend must keep from the colours already chosen.
const BLEND_GAP: u32 = 3 * 24 * 24;

/// Red is its highest byte. One number is far quicker to compare than four.
type Rgba = u32;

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
        let [red, green, blue, _] = colour.to_be_bytes();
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
    encoder.set_filter(png::FilterType::Up);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels(&runs, &palette))?;
    writer.finish()?;
    Ok(file)
}

/// Each pixel becomes the place in the `palette` of the nearest colour.
fn pixels(runs: &[Run], palette: &[Rgba]) -> Vec<u8> {
    let mut places = PlHashMap::default();
    let mut pixels = Vec::with_capacity(runs.iter().map(|run| run.length as usize).sum());
    for &Run { colour, length } in runs {
        let place = places
            .entry(colour)
            .or_insert_with(|| nearest(palette, colour));
        pixels.resize(pixels.len() + length as usize, *place);
    }
    pixels
}

fn runs(outlines: &[(Path, Ink)], width: u32, height: u32) -> Result<Vec<Run>> {
    let depth = (STRIP / width).min(height);
    let mut strip = Pixmap::new(width, depth).ok_or("the picture has no size")?;
    let mut runs = Vec::new();
    for top in (0..height).step_by(depth as usize) {
        strip.fill(Color::WHITE);
        let upper = top as f32;
        let lower = (top + depth) as f32;
        let shown = outlines
            .iter()
            .filter(|(path, _)| path.bounds().bottom() > upper && path.bounds().top() < lower);
        for (
            path,
            Ink {
                rgb: [red, green, blue],
                opacity,
            },
        ) in shown
        {
            let mut paint = Paint::default();
            paint.set_color_rgba8(*red, *green, *blue, (opacity * 255.0).round() as u8);
            strip.fill_path(
                path,
                &paint,
                FillRule::Winding,
                Transform::from_translate(0.0, -upper),
                None,
            );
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
        let colour = Rgba::from_be_bytes(first);
        let mut length = 1;
        while let Some(block) = row[length..].first_chunk::<AT_ONCE>()
            && *block == [first; AT_ONCE]
        {
            length += AT_ONCE;
        }
        while length < row.len() && Rgba::from_be_bytes(row[length]) == colour {
            length += 1;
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
    a.to_be_bytes()
        .into_iter()
        .zip(b.to_be_bytes())
        .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
        .sum()
}

fn nearest(palette: &[Rgba], colour: Rgba) -> u8 {
    (0..=u8::MAX)
        .zip(palette)
        .min_by_key(|&(_, &ink)| gap(ink, colour))
        .map_or(0, |(index, _)| index)
}

/// Every area, line and word as a shape to fill, in dots.
fn outlines(picture: &Picture) -> Result<Vec<(Path, Ink)>> {
    let face = |bold| Face::parse(&picture.typeface.weight(bold).file, 0);
    let faces = [face(false)?, face(true)?];
    let mut outlines = Vec::new();
    for item in &picture.items {
        match item {
            Item::Shape { path, fill, stroke } => {
                outlines.extend(fill.map(|ink| (path.clone(), ink)));
                if let Some(super::Stroke { ink, width }) = *stroke {
                    let pen = Stroke {
                        width,
                        line_join: LineJoin::Round,
                        ..Stroke::default()
                    };
                    outlines.extend(path.stroke(&pen, DOTS_PER_POINT).map(|line| (line, ink)));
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
                    outlines.extend(
                        letter
                            .0
                            .finish()
                            .and_then(|path| Some((path.transform(place)?, *ink))),
                    );
                    x += (width * font.size) as f32;
                }
            }
        }
    }
    let dots = Transform::from_scale(DOTS_PER_POINT, DOTS_PER_POINT);
    Ok(outlines
        .into_iter()
        .filter_map(|(path, ink)| Some((path.transform(dots)?, ink)))
        .collect())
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
