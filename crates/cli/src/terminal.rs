//! Words and tables on the screen. Results go to standard output, and all else to standard error.

use comfy_table::{
    CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, TableStyle, Width,
};
use engine::words::printable;
use report::frame::{Printed, Table};
use report::{Answer, Written};
use session::{Failure, Outcome};
use std::io::{self, ErrorKind, Write};

/// A reader who has stopped reading, as `head` does, or has closed the terminal, is no failure.
pub(crate) fn print(text: &str) -> Outcome {
    let mut out = io::stdout().lock();
    match writeln!(out, "{}", printable(text.trim_end())).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe && !crate::signals::interrupted() => {
            Err(Failure::Other(format!("cannot print the results: {cause}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn aside(text: &str) {
    // If standard error is closed there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Chatter, which `--quiet` silences.
pub(crate) fn say(quiet: bool, text: &str) {
    if !quiet {
        aside(text);
    }
}

/// Each once, however many questions or charts raised it.
pub(crate) fn warn(warnings: &[String]) {
    let new = warnings
        .iter()
        .enumerate()
        .filter(|(place, warning)| !warnings[..*place].contains(warning));
    new.for_each(|(_, warning)| aside(&format!("warning: {warning}")));
}

pub(crate) fn wrote(
    Written {
        folder,
        files,
        notices,
        warnings,
        others,
    }: &Written,
    quiet: bool,
) {
    warn(warnings);
    notices.iter().for_each(|notice| aside(notice));
    match files.len() {
        count @ 4.. => say(
            quiet,
            &format!("Wrote {count} files to {}", folder.display()),
        ),
        _ => files
            .iter()
            .for_each(|file| say(quiet, &format!("Wrote {}", file.display()))),
    }
    if !others.is_empty() {
        let others = engine::words::listed(others);
        say(
            quiet,
            &format!(
                "{} also holds earlier results of {others}, left as they were.",
                folder.display()
            ),
        );
    }
}

/// Sentences, then tables, then notes. Any further sentences follow the first table.
pub(crate) fn text(answer: &Answer) -> String {
    let width = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0);
    let mut tables = answer.tables.iter().map(|table| draw(table, width));
    let mut parts = vec![paragraphs(&answer.sentences, width)];
    parts.extend(tables.next());
    if !answer.more.is_empty() {
        let more: Vec<_> = answer
            .more
            .iter()
            .map(|sentence| format!("- {sentence}"))
            .collect();
        parts.push(format!("Also found\n{}", paragraphs(&more, width)));
    }
    parts.extend(tables.chain([paragraphs(&answer.notes, width)]));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

/// A line for each, broken between words on a terminal and left whole in a file.
fn paragraphs(lines: &[String], width: Option<u16>) -> String {
    let fill = |line: &String| {
        width.map_or(line.clone(), |width| {
            textwrap::fill(line, usize::from(width))
        })
    };
    lines.iter().map(fill).collect::<Vec<_>>().join("\n")
}

fn draw(table: &Table, width: Option<u16>) -> String {
    let mut drawn = comfy_table::Table::new();
    let rule = LineStyle::none().fill('─').junction('─');
    drawn
        .load_style(TableStyle::new().header_separator(rule))
        .set_header(&table.headings);
    if let Some(width) = width {
        drawn
            .set_content_arrangement(ContentArrangement::Dynamic)
            .set_width(width);
    }
    let show = |cell: &Printed| cell.in_full() + if cell.changed { "*" } else { "" };
    drawn.add_rows(table.rows().iter().map(|row| row.iter().map(show)));
    for (index, column) in drawn.column_iter_mut().enumerate() {
        if !table.has_words(index) {
            column.set_cell_alignment(CellAlignment::Right);
        } else if width.is_none() {
            // In a pipe or a file, one long formula would push every other row's cells far apart.
            column.set_constraint(ColumnConstraint::UpperBoundary(Width::Fixed(60)));
        }
    }
    let notes = table.footnotes("* Differs from the game as printed.");
    format!(
        "{}\n{}\n{}",
        table.title,
        drawn.trim_fmt(),
        paragraphs(&notes, width)
    )
    .trim()
    .to_owned()
}
