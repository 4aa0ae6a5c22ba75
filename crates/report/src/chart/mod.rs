//! Lays a figure out as lines, areas and text at its printed size. Knows no file format.
#![allow(dead_code)]

pub(crate) mod font;
mod geometry;
mod ink;
mod sheet;

pub(crate) use geometry::Point;
pub(crate) use ink::Colour;
pub(crate) use sheet::{Align, Item, POINTS_PER_MM, Sheet};

use crate::Look;
use engine::figure::Figure;

pub(crate) fn draw(figure: &Figure, look: &Look) -> Sheet {
    let mut sheet = Sheet::new(&figure.title, look);
    sheet.paragraph(&figure.title, font::TITLE, ink::BLACK);
    sheet
}
