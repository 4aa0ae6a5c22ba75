//! A run's curves. Each title states what the games show, if there were enough of them to show it.

mod drowning;
mod face;
mod survival;

pub(super) use drowning::drowning;
pub(crate) use drowning::weaker_platoons;
pub(super) use face::face;
pub(super) use survival::{fates, survival};

use engine::estimate::Estimate;
use engine::figure::Series;

fn series(name: &str, points: impl IntoIterator<Item = (f64, Estimate)>) -> Series {
    Series {
        name: name.to_owned(),
        points: points.into_iter().collect(),
    }
}
