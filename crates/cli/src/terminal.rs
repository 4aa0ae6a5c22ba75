//! Words and tables on the screen. Results go to standard output, and all else to standard error.

use crate::failure::{Failure, Outcome};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, TableStyle, Width};
use engine::table::{Cell, Table};
use lab::Answer;
use std::collections::BTreeSet;
use std::io::{self, ErrorKind, Write};
use std::sync::Mutex;

/// A reader who has stopped reading, as `head` does, is no failure.
pub(crate) fn print(text: &str) -> Outcome {
    let mut out = io::stdout().lock();
    match writeln!(out, "{}", text.trim_end()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Other(format!("cannot print the results: {cause}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn aside(text: &str) {
    // If standard error is closed there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Prints a warning the first time only, however many variants of the rules raise it.
pub(crate) fn warn(warning: &str) {
    static SEEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SEEN.lock().is_ok_and(|mut seen| seen.insert(warning.to_owned())) {
        aside(&format!("warning: {warning}"));
    }
}

/// Sentences, then tables, then notes; or the JSON alone.
pub(crate) fn print_answer(answer: &Answer, json: bool) -> Outcome {
    if json {
        return print(&format!("{:#}", answer.json));
    }
    let width = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0);
    let tables = answer.tables.iter().map(|table| draw(table, width));
    let mut parts = vec![paragraphs(&answer.sentences, width)];
    parts.extend(tables.chain([paragraphs(&answer.notes, width)]));
    parts.retain(|part| !part.is_empty());
    print(&parts.join("\n\n"))
}

/// A line for each, broken between words on a terminal and left whole in a file.
fn paragraphs(lines: &[String], width: Option<u16>) -> String {
    let fill = |line: &String| width.map_or(line.clone(), |width| textwrap::fill(line, usize::from(width)));
    lines.iter().map(fill).collect::<Vec<_>>().join("\n")
}

fn draw(table: &Table, width: Option<u16>) -> String {
    let mut drawn = comfy_table::Table::new();
    let rule = LineStyle::none().fill('─').junction('─');
    drawn.load_style(TableStyle::new().header_separator(rule)).set_header(&table.columns);
    if let Some(width) = width {
        drawn.set_content_arrangement(ContentArrangement::Dynamic).set_width(width);
    }
    let show = |cell: &Cell| cell.show() + if cell.changed { "*" } else { "" };
    drawn.add_rows(table.rows.iter().map(|row| row.iter().map(show)));
    for (index, column) in drawn.column_iter_mut().enumerate() {
        if !table.has_words(index) {
            column.set_cell_alignment(CellAlignment::Right);
        } else if width.is_none() {
            // In a pipe or a file, one long formula would push every other row's cells far apart.
            column.set_constraint(ColumnConstraint::UpperBoundary(Width::Fixed(60)));
        }
    }
    let notes = table.footnotes("* Differs from the game as printed.");
    format!("{}\n{}\n{}", table.title, drawn.trim_fmt(), paragraphs(&notes, width)).trim().to_owned()
}
