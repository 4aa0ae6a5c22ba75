//! A table as the page's template wants it.

use crate::frame::breadth;
use crate::markdown::CHANGED;
use engine::table::{Cell, Content, Table};
use minijinja::{Value, context};

/// A longer table of results is cut short on the page, and is whole in its files.
const MOST_ROWS: usize = 60;
/// One longer than this is folded away, so that the findings are not lost among their evidence.
const MOST_OPEN: usize = 9;

/// A table of rules is always shown `whole`.
pub(super) fn view(table: &Table, whole: bool, links: Value) -> Value {
    let blank = Cell::default();
    let columns = 0..breadth(table);
    let words: Vec<_> = columns.clone().map(|column| table.has_words(column)).collect();
    let row = |row: &Vec<Cell>| -> Value {
        columns.clone().map(|column| cell(row.get(column).unwrap_or(&blank), words[column])).collect()
    };
    let rows: Vec<_> = table.rows.iter().take(if whole { usize::MAX } else { MOST_ROWS }).map(row).collect();
    let mut notes = table.footnotes(CHANGED);
    if rows.len() < table.rows.len() {
        notes.push(format!("These are the first {} of {} rows.", rows.len(), table.rows.len()));
    }
    let heading = |column: usize| {
        context! { text => table.columns.get(column).map_or("", String::as_str), words => words[column] }
    };
    let folded = !whole && table.rows.len() > MOST_OPEN && table.name != "results";
    context! { folded, title => table.title, columns => columns.clone().map(heading).collect::<Value>(), rows, notes, links }
}

/// An estimate's interval is kept apart, to be set smaller than its mean.
fn cell(cell: &Cell, words: bool) -> Value {
    let (text, interval) = match cell.content {
        Content::Estimate(estimate, unit) if estimate.low != estimate.high && !cell.assumed => {
            (estimate.show_mean(unit), estimate.show_interval(unit))
        }
        _ if cell.changed && cell.show().is_empty() => ("–".to_owned(), String::new()),
        _ => (cell.show(), String::new()),
    };
    context! { text, interval, words, changed => cell.changed }
}
