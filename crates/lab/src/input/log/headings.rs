//! Finding the row of headings, and which column each one means.

use super::sheet::Grid;
use crate::findings::{Column, ColumnKind};
use std::collections::HashMap;

/// A title may take up this many rows.
const MOST_ABOVE: usize = 50;

/// Every spelling of a heading, and its column.
pub(super) struct Headings(HashMap<String, usize>);

/// Without case, spaces, signs or anything in brackets.
fn plain(heading: &str) -> String {
    let outside = heading.split(['(', '[']).next().unwrap_or_default();
    outside.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What the blank sheet calls it.
pub(crate) fn heading(column: &Column) -> String {
    // A label speaks of many games, and a row is one.
    let label = column.label.strip_prefix("Games ").map_or(column.label.clone(), engine::words::capital);
    match column.kind {
        ColumnKind::YesOrNo => label + " (yes/no)",
        ColumnKind::Share => label + " (%)",
        ColumnKind::Date => label + " (date)",
        ColumnKind::Number => label,
    }
}

impl Headings {
    /// A key comes before any label, and a label before a shortened one.
    pub(super) fn new(columns: &[Column]) -> Self {
        let spellings: [fn(&Column) -> String; 5] = [
            |column| column.name.clone(),
            |column| column.label.clone(),
            heading,
            |column| column.label.trim_start_matches("Men ").trim_end_matches(" at the end").to_owned(),
            |column| format!("men {}", column.name),
        ];
        let mut known = HashMap::new();
        for spelling in spellings {
            for (at, column) in columns.iter().enumerate() {
                known.entry(plain(&spelling(column))).or_insert(at);
            }
        }
        known.remove("");
        Self(known)
    }

    pub(super) fn column(&self, heading: &str) -> Option<usize> {
        self.0.get(&plain(heading)).copied()
    }

    /// The place in `grid` of the first row that names the most columns, and how many it names.
    pub(super) fn row(&self, grid: &Grid) -> Option<(usize, usize)> {
        let named =
            |(_, cells): &(u64, Vec<String>)| cells.iter().filter(|cell| self.column(cell).is_some()).count();
        let counts = grid.rows.iter().take(MOST_ABOVE + 1).map(named).enumerate();
        counts.rev().max_by_key(|&(_, count)| count).filter(|&(_, count)| count > 0)
    }
}
