//! PNG at 600 dpi, drawn a strip at a time to save memory, and given a palette to save disk.

use super::{CSS_DPI, Result};
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::Tree;
use std::cmp::Reverse;
use std::collections::HashMap;

const DPI: f32 = 600.0;
const DOTS_PER_METRE: u32 = 23_622;
/// Pixels drawn at once.
const STRIP: u32 = 1 << 21;
/// A colour that runs for this many pixels is an ink, and is kept exactly.
const INK_RUN: u32 = 12;
/// The squared distance that a blend must keep from the colours already chosen.
const BLEND_GAP: u32 = 3 * 24 * 24;

type Rgba = [u8; 4];

pub(super) fn write(tree: &Tree) -> Result<Vec<u8>> {
    let dots = |length: f32| (length * DPI / CSS_DPI).round() as u32;
    let (width, height) = (dots(tree.size().width()), dots(tree.size().height()));
    let runs = runs(tree, width, height)?;
    let palette = palette(&runs);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.iter().flat_map(|colour| &colour[..3]).copied().collect::<Vec<_>>());
    let resolution =
        png::PixelDimensions { xppu: DOTS_PER_METRE, yppu: DOTS_PER_METRE, unit: png::Unit::Meter };
    encoder.set_pixel_dims(Some(resolution));
    let mut writer = encoder.write_header()?;
    writer.write_chunk(png::chunk::IDAT, &deflate(&runs, &palette, width as usize))?;
    writer.finish()?;
    Ok(file)
}

/// The png crate would use the compressor that it shares with Polars, which is built unoptimised.
fn deflate(runs: &[(Rgba, u32)], palette: &[Rgba], width: usize) -> Vec<u8> {
    let mut compressor = Box::new(CompressorOxide::new(create_comp_flags_from_zip_params(6, 1, 0)));
    let mut packed = Vec::new();
    let mut feed = |bytes: &[u8], flush| {
        compress_to_output(&mut compressor, bytes, flush, |done| {
            packed.extend_from_slice(done);
            true
        });
    };
    let (mut indices, mut row) = (HashMap::new(), vec![png::FilterType::NoFilter as u8]);
    for &(colour, length) in runs {
        let index = *indices.entry(colour).or_insert_with(|| nearest(palette, colour));
        row.resize(row.len() + length as usize, index);
        if row.len() > width {
            feed(&row, TDEFLFlush::None);
            row.truncate(1);
        }
    }
    feed(&[], TDEFLFlush::Finish);
    packed
}

/// The picture as stretches of one colour, none running past the end of its row.
fn runs(tree: &Tree, width: u32, height: u32) -> Result<Vec<(Rgba, u32)>> {
    let depth = (STRIP / width).min(height);
    let mut strip = Pixmap::new(width, depth).ok_or("the picture has no size")?;
    let (mut runs, scale) = (Vec::new(), DPI / CSS_DPI);
    for top in (0..height).step_by(depth as usize) {
        strip.fill(Color::WHITE);
        let view = Transform::from_scale(scale, scale).post_translate(0.0, -(top as f32));
        resvg::render(tree, view, &mut strip.as_mut());
        for row in strip.data().as_chunks::<4>().0.chunks(width as usize).take((height - top) as usize) {
            runs.extend(row.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)));
        }
    }
    Ok(runs)
}

/// The inks, commonest first, and a few of the blends along their edges. More would swell the
/// file for a smoothness that cannot be seen at this resolution.
fn palette(runs: &[(Rgba, u32)]) -> Vec<Rgba> {
    let mut counts = HashMap::new();
    for &(colour, length) in runs {
        let (ink, count) = counts.entry(colour).or_insert((false, 0));
        *ink |= length >= INK_RUN;
        *count += u64::from(length);
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(colour, rank)| (Reverse(rank), colour));
    let mut palette = Vec::new();
    for (colour, (ink, _)) in counts {
        if palette.len() < 256 && (ink || palette.iter().all(|&kept| gap(kept, colour) > BLEND_GAP)) {
            palette.push(colour);
        }
    }
    palette
}

fn gap(a: Rgba, b: Rgba) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

fn nearest(palette: &[Rgba], colour: Rgba) -> u8 {
    (0..=u8::MAX).zip(palette).min_by_key(|&(_, &ink)| gap(ink, colour)).map_or(0, |(index, _)| index)
}
