//! What games come to: a row for each, and the tallies, words, tables and charts of a run.

mod board;
mod book;
mod charts;
mod courses;
mod face_bins;
mod firings;
mod forms;
mod lexicon;
mod printed;
mod rolls;
mod row;
mod summary;
mod tabletop;
mod tally;
mod unrollable;

pub(crate) use board::board;
pub(crate) use book::{book, built_in_rules, house_rules, read_authors_words};
pub(crate) use charts::weaker_platoons;
pub(crate) use firings::firings;
pub(crate) use forms::forms;
pub(crate) use printed::printed;
pub(crate) use rolls::rolls;
pub(crate) use row::{layout, play_rows, write_row};
pub(crate) use summary::describe;
pub(crate) use tabletop::tabletop;
pub(crate) use tally::{Blocks, Tally};
pub(crate) use unrollable::unrollable;

use crate::rules::Setup;
use engine::estimate::{Estimate, Moments};
use engine::figure::{Figure, Plot};
use engine::game::Metric;

fn figure(name: &str, title: &str, caption: impl Into<String>, plot: Plot) -> Figure {
    Figure {
        name: name.to_owned(),
        title: title.to_owned(),
        caption: caption.into(),
        plot,
    }
}

/// The men a game, from the sum of their number in each game and the sum of its square.
fn men_a_game(setup: &Setup, games: u64, sum: u64, squares: u64) -> Estimate {
    let moments = Moments {
        count: games,
        sum: sum.into(),
        squares: squares.into(),
    };
    Metric::count("", "", setup.rules.men.into()).estimate(&moments)
}
