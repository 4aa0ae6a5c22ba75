//! Lays a figure out as lines, areas and text at its printed size. Knows no file format.

mod axis;
mod contour;
mod curves;
mod drawing;
mod flags;
pub(crate) mod font;
mod geometry;
mod heat;
mod ink;
mod layers;
mod legend;
mod lines;
mod listing;
mod place;
mod ranking;
mod scale;
mod scatter;
mod sheet;
mod tornado;

pub(crate) use geometry::Point;
pub(crate) use ink::Colour;
pub(crate) use sheet::{Align, Item, POINTS_PER_MM, Sheet};

use super::{Chart, Plot};
use crate::Look;
use polars::prelude::PolarsResult;

pub(super) fn draw(chart: &Chart, look: &Look) -> PolarsResult<Sheet> {
    let mut page = Sheet::new(&chart.title, look);
    let (sheet, frame) = (&mut page, &chart.frame);
    sheet.paragraph(&chart.title, font::TITLE, ink::BLACK);
    sheet.y += 4.0;
    match &chart.plot {
        Plot::Curves(panels) => curves::draw(sheet, frame, panels)?,
        Plot::Scatter { x, y } => scatter::draw(sheet, frame, x, y)?,
        Plot::Ranking { x, marks } => ranking::draw(sheet, frame, x, marks)?,
        Plot::Tornado { x, base } => tornado::draw(sheet, frame, x, *base)?,
        Plot::Heat { x, y, value, contour } => heat::draw(sheet, frame, [x, y, value], contour.as_ref())?,
        Plot::Drawing { width, height, shapes, legend } => {
            drawing::draw(sheet, (*width, *height), shapes, legend)
        }
    }
    sheet.print_notes();
    Ok(page)
}
