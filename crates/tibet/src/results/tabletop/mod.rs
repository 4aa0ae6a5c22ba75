//! The table as things to drag, what can be added to it, and the forms of its two sides.

mod sides;
mod spares;
mod terrain;
mod units;

use super::board;
use crate::plan::Setup;
use crate::play::Field;
use crate::rules::Side;
use engine::params::Params;
use engine::tabletop::Tabletop;

pub(crate) fn tabletop(setup: &Setup, params: &Params) -> Tabletop {
    let frame = board::frame(setup, &Field::new(setup, setup.armies()));
    let mut pieces = terrain::pieces(setup, params, frame);
    pieces.extend(units::pieces(setup, params, frame));
    Tabletop {
        grid: None,
        pieces,
        spares: spares::spares(setup),
        cards: Side::BOTH.map(|it| sides::card(setup, it, params)).into(),
    }
}
