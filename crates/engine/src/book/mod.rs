//! A scenario's rules as a magazine would print them, and the sheet that a player keeps beside him.

mod house;
mod plain;
mod template;
mod values;
mod writer;

pub use house::in_words;
pub use writer::Writer;

use crate::table::{Cell, Table};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Book {
    /// In order of play.
    pub sections: Vec<Section>,
    pub sheet: PlayerSheet,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub heading: String,
    pub passages: Vec<Passage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Passage {
    /// It is numbered when it is printed.
    Rule(Vec<Words>),
    Table(Table),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Words {
    pub text: String,
    /// Differs from the game as printed.
    pub changed: bool,
}

impl Words {
    fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            changed: false,
        }
    }
}

impl From<Cell> for Words {
    fn from(cell: Cell) -> Self {
        Self {
            text: cell.show(),
            changed: cell.changed,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerSheet {
    /// The most needed first, since those that the page has no room for are left off.
    pub tables: Vec<Table>,
    pub tracks: Vec<Track>,
}

/// Rows of boxes to cross off, such as a roster or a calendar.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Track {
    pub title: String,
    pub note: String,
    /// Each row's name, and what is in its boxes.
    pub rows: Vec<(String, Vec<String>)>,
}

impl Track {
    /// Boxes that run on from row to row.
    pub fn strip(title: &str, note: String, boxes: &[String], across: usize) -> Self {
        let rows = boxes
            .chunks(across)
            .map(|row| (String::new(), row.to_vec()))
            .collect();
        Self {
            title: title.to_owned(),
            note,
            rows,
        }
    }
}
