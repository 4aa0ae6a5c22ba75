//! A table as it should be printed: changed cells in bold, assumed ones with a dagger.

use super::{Printed, Table};

impl Table {
    pub(crate) const IN_BOLD: &str = "Cells in bold differ from the game as printed.";

    pub(crate) fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule = |place| if self.has_words(place) { ":--" } else { "--:" }.to_owned();
        let mut page = if self.title.is_empty() {
            String::new()
        } else {
            format!("### {}\n\n", escape(&self.title))
        };
        page += &line(
            self.headings
                .iter()
                .map(|heading| escape(heading))
                .collect(),
        );
        page += &line((0..self.headings.len()).map(rule).collect());
        page.extend(
            self.rows()
                .iter()
                .map(|row| line(row.iter().map(show).collect())),
        );
        page.extend(
            self.footnotes(Self::IN_BOLD)
                .iter()
                .map(|note| format!("\n{}\n", escape(note))),
        );
        page
    }
}

fn show(cell: &Printed) -> String {
    match (escape(&cell.in_full()), cell.changed) {
        (text, true) if text.is_empty() => "**–**".to_owned(),
        (text, true) => format!("**{text}**"),
        (text, false) => text,
    }
}

/// Text on one line that Markdown will not take for markup.
fn escape(text: &str) -> String {
    let words = text
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty());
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
