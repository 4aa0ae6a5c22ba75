//! A table of results or rules, not yet given to a terminal, a page or a spreadsheet.

use crate::estimate::{Estimate, Unit};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// Lines printed under it.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub content: Content,
    /// Our guess, not the article's: shown with a dagger.
    pub assumed: bool,
    /// Differs from the game as printed.
    pub changed: bool,
    /// The parameter that it shows, if it is one.
    #[serde(skip)]
    pub key: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Content {
    #[default]
    Blank,
    Text(String),
    /// The value for a data file, and its printed form.
    Number(f64, String),
    /// Three columns in a data file: mean, low and high.
    Estimate(Estimate, Unit),
}

impl Table {
    pub fn new(name: &str, title: &str, columns: &[&str]) -> Self {
        let columns = columns.iter().map(|&column| column.to_owned()).collect();
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            columns,
            ..Self::default()
        }
    }
}

impl Cell {
    fn of(content: Content) -> Self {
        Self {
            content,
            ..Self::default()
        }
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::of(Content::Text(text.into()))
    }

    pub fn number(value: f64, shown: impl Into<String>) -> Self {
        Self::of(Content::Number(value, shown.into()))
    }

    pub fn estimate(estimate: Estimate, unit: Unit) -> Self {
        Self::of(Content::Estimate(estimate, unit))
    }

    /// The cell as a reader sees it, with its dagger.
    pub fn show(&self) -> String {
        let shown = match &self.content {
            Content::Blank => return String::new(),
            Content::Text(text) | Content::Number(_, text) => text.clone(),
            Content::Estimate(estimate, unit) => estimate.show(*unit),
        };
        if self.assumed { shown + "†" } else { shown }
    }
}
