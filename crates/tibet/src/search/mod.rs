//! What a search may do to a plan: the orders that it can give and take away, whole plans to start
//! from, and each order in words.

mod advice;
mod anywhere;
mod group;
mod moves;
mod openings;
mod suggestions;

pub(crate) use advice::advice;
pub(crate) use moves::{decisions, moves};
pub(crate) use openings::openings;
