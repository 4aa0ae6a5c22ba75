//! A table as the page's template wants it.

use crate::frame::Table;
use minijinja::{Value, context};

/// A longer table of results is cut short on the page, and is whole in its files.
const MOST_ROWS: usize = 60;
/// One longer than this is folded away, so that the findings are not lost among their evidence.
const MOST_OPEN: usize = 9;

/// A table of rules is always shown `whole`.
pub(super) fn view(table: &Table, whole: bool, links: Value) -> Value {
    let mut rows = table.rows();
    let mut notes = table.footnotes(Table::IN_BOLD);
    if !whole && rows.len() > MOST_ROWS {
        notes.push(format!(
            "These are the first {MOST_ROWS} of {} rows.",
            rows.len()
        ));
        rows.truncate(MOST_ROWS);
    }
    let heading = |(place, text)| context! { text, words => table.has_words(place) };
    let columns: Value = table.headings.iter().enumerate().map(heading).collect();
    let folded = !whole && rows.len() > MOST_OPEN && table.name != "results";
    context! { folded, title => table.title, columns, rows, notes, links }
}
