//! PNG at 600 dpi, drawn a strip at a time to save memory, and given a palette to save disk.

use super::{CSS_DPI, Result};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::Tree;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Write;

const DPI: f32 = 600.0;
const DOTS_PER_METRE: u32 = 23_622;
/// Pixels drawn at once.
const STRIP: u32 = 1 << 21;

type Rgba = [u8; 4];

pub(super) fn write(tree: &Tree) -> Result<Vec<u8>> {
    let dots = |length: f32| (length * DPI / CSS_DPI).round() as u32;
    let (width, height) = (dots(tree.size().width()), dots(tree.size().height()));
    let runs = runs(tree, width, height)?;
    let palette = commonest(&runs);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.iter().flat_map(|colour| &colour[..3]).copied().collect::<Vec<_>>());
    let resolution =
        png::PixelDimensions { xppu: DOTS_PER_METRE, yppu: DOTS_PER_METRE, unit: png::Unit::Meter };
    encoder.set_pixel_dims(Some(resolution));
    encoder.set_compression(png::Compression::Default);
    encoder.set_filter(png::FilterType::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let (mut indices, mut row) = (HashMap::new(), Vec::new());
    for &(colour, length) in &runs {
        let index = *indices.entry(colour).or_insert_with(|| nearest(&palette, colour));
        row.resize(row.len() + length as usize, index);
        if row.len() == width as usize {
            stream.write_all(&row)?;
            row.clear();
        }
    }
    stream.finish()?;
    writer.finish()?;
    Ok(file)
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

/// A chart has few inks. The colours left out are blends along edges, far too fine to see.
fn commonest(runs: &[(Rgba, u32)]) -> Vec<Rgba> {
    let mut counts = HashMap::new();
    for &(colour, length) in runs {
        *counts.entry(colour).or_insert(0) += u64::from(length);
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));
    counts.into_iter().take(256).map(|(colour, _)| colour).collect()
}

fn nearest(palette: &[Rgba], colour: Rgba) -> u8 {
    let gap = |ink: &Rgba| ink.iter().zip(colour).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    (0..=u8::MAX).zip(palette).min_by_key(|(_, ink)| gap(ink)).map_or(0, |(index, _)| index)
}
