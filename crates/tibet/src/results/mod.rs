//! What battles come to: a row for each, and the tallies, words, tables and charts of a run.

mod board;
mod book;
mod charts;
mod fallen;
mod firings;
mod forms;
mod goals;
mod lexicon;
mod luck;
mod muster;
mod panels;
mod phrases;
mod players_map;
mod printed;
mod rolls;
mod row;
mod scenery;
mod squares;
mod summary;
mod tabletop;
mod tally;
mod whereabouts;

pub(crate) use board::{board, board_in_play};
pub(crate) use book::{book, built_in_rules, house_rules, read_authors_words};
pub(crate) use firings::firings;
pub(crate) use forms::forms;
pub(crate) use luck::LuckNotes;
pub(crate) use panels::{Stage, panels};
pub(crate) use players_map::players_map;
pub(crate) use printed::printed;
pub(crate) use rolls::rolls;
pub(crate) use row::{Rows, fill, layout, play_rows};
pub(crate) use tabletop::tabletop;
pub(crate) use tally::{Blocks, Run, Tally};
pub(crate) use whereabouts::whereabouts;
