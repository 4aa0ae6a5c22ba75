//! Lays a chart out at its printed size, and has plotters draw it. Knows no file format.

mod contour;
mod curves;
mod drawing;
mod flags;
mod geometry;
mod graph;
mod ground;
mod heat;
mod ink;
mod land;
mod layers;
mod legend;
mod lines;
mod listing;
mod measure;
mod names;
mod notes;
mod numbers;
mod place;
pub(super) mod player;
mod ranking;
mod ruler;
mod scatter;
mod sheet;
mod signs;
mod text;
mod tornado;
mod walls;

use super::edit::Adjustments;
use super::{Chart, Plot};
use crate::Look;
use crate::print::Picture;
use polars::prelude::PolarsResult;
use sheet::Sheet;

/// The least and the most that a plot is stretched to reach the author's height.
const STRETCH: (f64, f64) = (0.3, 10.0);

/// The picture, and any warnings for its author.
pub(super) fn draw(chart: &Chart, look: &Look) -> PolarsResult<(Picture, Vec<String>)> {
    let (chart, adjustments) = &chart.edited()?;
    let stretched = |stretch| lay_out(chart, adjustments, look, stretch);
    let (mut picture, mut warnings) =
        stretched(chart.styling.height_mm.map_or(1.0, |_| STRETCH.0))?;
    let mut misfits = adjustments.misfits.clone();
    match chart.styling.height_mm {
        Some(height) if height < picture.height_mm => misfits.push(format!(
            "it needs a height of {} mm, and cannot be {height}; shorten its words, or widen it",
            picture.height_mm
        )),
        Some(height) => {
            // Type keeps its size and ticks come and go, so the stretch that fits is found by trial.
            let (mut fits, mut too_tall) = STRETCH;
            for _ in 0..10 {
                let stretch = (fits * too_tall).sqrt();
                match stretched(stretch)? {
                    (tried, _) if tried.height_mm > height => too_tall = stretch,
                    tried => ((picture, warnings), fits) = (tried, stretch),
                }
            }
            picture.height_mm = height;
        }
        None => {}
    }
    warnings.extend(
        misfits
            .iter()
            .map(|why| format!("in the figure `{}`, {why}", chart.name)),
    );
    Ok((picture, warnings))
}

fn lay_out(
    chart: &Chart,
    adjustments: &Adjustments,
    look: &Look,
    stretch: f64,
) -> PolarsResult<(Picture, Vec<String>)> {
    let mut page = Sheet::new(&chart.title, look, chart.styling.typeface.clone());
    page.adjustments = adjustments.clone();
    page.stretch = stretch;
    let sheet = &mut page;
    let frame = &chart.frame;
    sheet.paragraph(&chart.title, text::TITLE, ink::BLACK);
    sheet.y += 4.0;
    match &chart.plot {
        Plot::Drawing {
            width,
            height,
            shapes,
            legend,
        } => drawing::draw(sheet, (*width, *height), shapes, legend),
        _ if frame.height() == 0 => sheet.notes.nothing(),
        Plot::Curves(panels) => curves::draw(sheet, frame, panels)?,
        Plot::Scatter { x, y } => scatter::draw(sheet, frame, x, y)?,
        Plot::Ranking { x, marks } => ranking::draw(sheet, frame, x, marks)?,
        Plot::Tornado { x, base } => tornado::draw(sheet, frame, x, *base)?,
        Plot::Heat {
            x,
            y,
            value,
            contour,
        } => heat::draw(sheet, frame, [x, y, value], contour.as_ref())?,
    }
    let stray = |(.., text): &(_, _, String)| {
        format!(
            "in the figure `{}`, the note “{text}” lies off the plot, and is left out",
            chart.name
        )
    };
    let strays: Vec<_> = page.adjustments.notes.iter().map(stray).collect();
    let (picture, warnings) = page.finish();
    Ok((picture, [warnings, strays].concat()))
}
