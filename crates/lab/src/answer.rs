//! What any question gives back: plain data that can be printed, saved, and drawn again later.

use engine::estimate::{Estimate, Unit};
use engine::figure::Figure;
use engine::table::Table;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The answer in words, most important first.
    pub sentences: Vec<String>,
    /// Tables for the reader.
    pub tables: Vec<Table>,
    /// What qualifies the answer: games, seed, what rests on assumed numbers.
    pub notes: Vec<String>,
    /// Tables for a spreadsheet, written as CSV and Parquet but not printed.
    pub frames: Vec<Table>,
    pub figures: Vec<Figure>,
    /// Text files that the answer comes with, by name, such as a tuned scenario.
    pub files: Vec<(String, String)>,
    /// The numbers that an article would quote, so that a later pack can say which moved.
    pub quotes: Vec<Quote>,
    /// The document that `--json` prints.
    pub json: serde_json::Value,
    /// Play was interrupted, and this covers only the games finished.
    pub partial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    /// The same from one pack to the next.
    pub label: String,
    pub value: Estimate,
    pub unit: Unit,
}
