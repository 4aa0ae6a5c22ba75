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

use crate::Look;
use engine::figure::{Figure, Plot};

pub(crate) fn draw(figure: &Figure, look: &Look) -> Sheet {
    let mut sheet = Sheet::new(&figure.title, look);
    sheet.paragraph(&figure.title, font::TITLE, ink::BLACK);
    sheet.y += 4.0;
    match &figure.plot {
        Plot::Curves(panels) => curves::draw(&mut sheet, panels),
        Plot::Scatter(scatter) => scatter::draw(&mut sheet, scatter),
        Plot::Ranking(ranking) => ranking::draw(&mut sheet, ranking),
        Plot::Tornado(tornado) => tornado::draw(&mut sheet, tornado),
        Plot::Heat(heat) => heat::draw(&mut sheet, heat),
        Plot::Drawing(drawing) => drawing::draw(&mut sheet, drawing),
    }
    sheet.print_notes();
    sheet
}
