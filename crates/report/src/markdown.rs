//! A table as it should be printed: changed cells in bold, assumed ones with a dagger.

use crate::frame::breadth;
use engine::table::{Cell, Table};

pub(crate) const CHANGED: &str = "Cells in bold differ from the game as printed.";

pub(crate) fn table(table: &Table) -> String {
    let line = |cell: &dyn Fn(usize) -> String| {
        format!("| {} |\n", (0..breadth(table)).map(cell).collect::<Vec<_>>().join(" | "))
    };
    let mut page = String::new();
    if !table.title.is_empty() {
        page += &format!("### {}\n\n", escape(&table.title));
    }
    page += &line(&|column| table.columns.get(column).map(|name| escape(name)).unwrap_or_default());
    page += &line(&|column| if table.has_words(column) { ":--" } else { "--:" }.to_owned());
    for row in &table.rows {
        page += &line(&|column| row.get(column).map(show).unwrap_or_default());
    }
    for note in table.footnotes(CHANGED) {
        page += &format!("\n{}\n", escape(&note));
    }
    page
}

fn show(cell: &Cell) -> String {
    match (escape(&cell.show()), cell.changed) {
        (text, true) if text.is_empty() => "**–**".to_owned(),
        (text, true) => format!("**{text}**"),
        (text, false) => text,
    }
}

/// Text on one line that Markdown will not take for markup.
fn escape(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut escaped = String::new();
    for letter in words.collect::<Vec<_>>().join(" ").chars() {
        match letter {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped
}
