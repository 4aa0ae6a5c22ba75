//! A scenario's rules as a magazine would print them, and the sheet that a player keeps beside him.

mod authors;
mod template;
mod values;
mod writer;

pub use authors::read_authors_words;
pub use template::rule_names;
pub use writer::{Contents, Writer, for_the_sheet};

use crate::table::{Cell, Table};
use crate::wording::CardFace;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Book {
    /// Whose game it is, and then the author's own credits.
    #[serde(default)]
    pub credits: Vec<String>,
    /// The introduction and the briefings, which are not numbered.
    #[serde(default)]
    pub preface: Vec<Section>,
    /// In order of play.
    pub sections: Vec<Section>,
    /// An example of play, which is not numbered either.
    #[serde(default)]
    pub appendix: Vec<Section>,
    pub sheet: PlayerSheet,
    #[serde(default)]
    pub decks: Vec<Deck>,
}

/// One of the game's own rules, as an author would begin to reword it.
pub struct BuiltInRule {
    /// What `print.wording` calls it.
    pub name: String,
    /// Our sentences, with each number's key between braces.
    pub with_blanks: String,
}

/// Cards to print and cut out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Deck {
    pub title: String,
    pub cards: Vec<CardFace>,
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
    /// A paragraph with no number.
    Prose(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Words {
    pub text: String,
    /// Differs from the game as printed.
    pub changed: bool,
    /// The name of a house rule, or a term where it is defined.
    #[serde(default)]
    pub is_a_name: bool,
    /// The parameter that it shows, if it is one.
    #[serde(skip)]
    key: String,
}

impl Words {
    fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    fn name(text: impl Into<String>) -> Self {
        Self {
            is_a_name: true,
            ..Self::plain(text)
        }
    }
}

impl From<Cell> for Words {
    fn from(cell: Cell) -> Self {
        Self {
            text: cell.show(),
            changed: cell.changed,
            is_a_name: false,
            key: cell.key,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerSheet {
    /// The most needed first. Those that one side has no room for go on the next.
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
