//! Lays a chart out at its printed size, and has plotters draw it. Knows no file format.

mod contour;
mod curves;
mod drawing;
mod flags;
mod geometry;
mod graph;
mod heat;
mod ink;
mod layers;
mod legend;
mod lines;
mod listing;
mod notes;
mod numbers;
mod place;
mod ranking;
mod ruler;
mod scatter;
mod sheet;
mod text;
mod tornado;

use super::{Chart, Plot};
use crate::Look;
use crate::print::Picture;
use polars::prelude::PolarsResult;
use sheet::Sheet;

/// The picture, and any warnings for its author.
pub(super) fn draw(chart: &Chart, look: &Look) -> PolarsResult<(Picture, Vec<String>)> {
    let mut page = Sheet::new(&chart.title, look);
    let (sheet, frame) = (&mut page, &chart.frame);
    sheet.paragraph(&chart.title, text::TITLE, ink::BLACK);
    sheet.y += 4.0;
    match &chart.plot {
        Plot::Drawing { width, height, shapes, legend } => {
            drawing::draw(sheet, (*width, *height), shapes, legend)
        }
        _ if frame.height() == 0 => sheet.notes.nothing(),
        Plot::Curves(panels) => curves::draw(sheet, frame, panels)?,
        Plot::Scatter { x, y } => scatter::draw(sheet, frame, x, y)?,
        Plot::Ranking { x, marks } => ranking::draw(sheet, frame, x, marks)?,
        Plot::Tornado { x, base } => tornado::draw(sheet, frame, x, *base)?,
        Plot::Heat { x, y, value, contour } => heat::draw(sheet, frame, [x, y, value], contour.as_ref())?,
    }
    Ok(page.finish())
}
