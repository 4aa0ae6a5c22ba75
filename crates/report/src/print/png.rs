//! PNG at 600 dpi, drawn a strip at a time to save memory, and given a palette to save disk.

use super::{Ink, Item, Picture, Result, Text};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Write;
use tiny_skia::{Color, FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder};

const DOTS_PER_POINT: f32 = 600.0 / 72.0;
const DOTS_PER_METRE: u32 = 23_622;
/// Pixels drawn at once.
const STRIP: u32 = 1 << 21;
/// A colour that runs for this many pixels is an ink, and is kept exactly.
const INK_RUN: u32 = 12;
/// The squared distance that a blend must keep from the colours already chosen.
const BLEND_GAP: u32 = 3 * 24 * 24;
/// The most bytes in one chunk of the file.
const CHUNK: usize = 1 << 20;

type Rgba = [u8; 4];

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
    encoder.set_palette(
        palette
            .iter()
            .flat_map(|colour| &colour[..3])
            .copied()
            .collect::<Vec<_>>(),
    );
    let resolution = png::PixelDimensions {
        xppu: DOTS_PER_METRE,
        yppu: DOTS_PER_METRE,
        unit: png::Unit::Meter,
    };
    encoder.set_pixel_dims(Some(resolution));
    // A filter only helps where neighbouring numbers are neighbouring colours, which in a palette they are not.
    encoder.set_filter(png::FilterType::NoFilter);
    encoder.set_compression(png::Compression::Default);
    let mut writer = encoder.write_header()?;
    let mut pixels = writer.stream_writer_with_size(CHUNK)?;
    write_rows(&mut pixels, &runs, &palette, width as usize)?;
    pixels.finish()?;
    writer.finish()?;
    Ok(file)
}

/// Each pixel becomes the place in the `palette` of the nearest colour.
fn write_rows(to: &mut dyn Write, runs: &[Run], palette: &[Rgba], width: usize) -> Result<()> {
    let mut places = HashMap::new();
    let mut row = vec![0; width];
    let mut filled = 0;
    for &Run { colour, length } in runs {
        let place = *places
            .entry(colour)
            .or_insert_with(|| nearest(palette, colour));
        let end = filled + length as usize;
        row[filled..end].fill(place);
        filled = end;
        if filled == width {
            to.write_all(&row)?;
            filled = 0;
        }
    }
    Ok(())
}

fn runs(outlines: &[(Path, Ink)], width: u32, height: u32) -> Result<Vec<Run>> {
    let depth = (STRIP / width).min(height);
    let mut strip = Pixmap::new(width, depth).ok_or("the picture has no size")?;
    let mut runs = Vec::new();
    for top in (0..height).step_by(depth as usize) {
        strip.fill(Color::WHITE);
        let (upper, lower) = (top as f32, (top + depth) as f32);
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
        for row in strip
            .data()
            .as_chunks::<4>()
            .0
            .chunks(width as usize)
            .take((height - top) as usize)
        {
            runs.extend(row.chunk_by(|a, b| a == b).map(|run| Run {
                colour: run[0],
                length: run.len() as u32,
            }));
        }
    }
    Ok(runs)
}

/// The inks, commonest first, and a few of the blends along their edges. More would swell the
/// file for a smoothness that cannot be seen at this resolution.
fn palette(runs: &[Run]) -> Vec<Rgba> {
    let mut counts = HashMap::new();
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
    a.into_iter()
        .zip(b)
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
    let (faces, mut outlines) = ([face(false)?, face(true)?], Vec::new());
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
                let (face, (mut x, y)) = (&faces[usize::from(font.bold)], picture.start(text));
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
