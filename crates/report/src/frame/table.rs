//! Values side by side under headings: what a terminal, a page and a spreadsheet are each given.

use super::datum::Form;
use super::{Caveat, Datum, Frame, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    pub headings: Vec<String>,
    /// Lines printed under it.
    pub notes: Vec<String>,
    /// There is one for each heading, and all are of one length.
    pub(crate) columns: Vec<Vec<Datum>>,
}

/// A cell as a reader sees it.
#[derive(Clone, serde::Serialize)]
pub struct Printed {
    pub text: String,
    /// Kept apart, to be set smaller. Empty if it has none.
    pub interval: String,
    /// Differs from the game as printed.
    pub changed: bool,
    /// Its column is set to the left, as words are, and not to the right.
    pub words: bool,
}

impl Printed {
    pub fn in_full(&self) -> String {
        let Self { text, interval, .. } = self;
        if interval.is_empty() {
            text.clone()
        } else {
            format!("{text} ({interval})")
        }
    }
}

impl Table {
    pub fn new(name: impl Into<String>, title: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            ..Self::default()
        }
    }

    /// For rows that nothing else is made from. A short row ends in blanks.
    pub fn of(
        name: &str,
        title: &str,
        headings: &[impl ToString],
        rows: impl IntoIterator<Item = Vec<Datum>>,
    ) -> Self {
        let mut table = Self::new(name, title);
        table.headings = headings.iter().map(ToString::to_string).collect();
        table.columns = vec![Vec::new(); headings.len()];
        rows.into_iter().for_each(|row| table.push_row(row));
        table
    }

    fn push_row(&mut self, row: Vec<Datum>) {
        let mut cells = row.into_iter();
        for column in &mut self.columns {
            column.push(cells.next().unwrap_or_default());
        }
    }

    pub fn with_column(
        mut self,
        heading: impl ToString,
        cells: impl IntoIterator<Item = impl Into<Datum>>,
    ) -> Self {
        let cells: Vec<_> = cells.into_iter().map(Into::into).collect();
        assert!(
            self.columns.is_empty() || cells.len() == self.height(),
            "the columns of a table are of one length"
        );
        self.headings.push(heading.to_string());
        self.columns.push(cells);
        self
    }

    /// With more columns: each is a field of `from`, and its heading.
    pub fn with<'c>(
        mut self,
        from: &Frame,
        columns: impl IntoIterator<Item = (&'c str, impl ToString)>,
    ) -> Self {
        for (field, heading) in columns {
            self = self.with_column(heading.to_string(), from.values(field));
        }
        self
    }

    /// Gives the `caveat` to those cells of the last column for which the field `flag` holds.
    pub fn with_caveat(mut self, caveat: Caveat, from: &Frame, flag: &str) -> Self {
        let cells = self.columns.last_mut().into_iter().flatten();
        for (cell, flag) in cells.zip(from.values(flag)) {
            cell.caveat = (flag == Value::Flag(true)).then_some(caveat);
        }
        self
    }

    pub fn noted(mut self, notes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.notes.extend(notes.into_iter().map(Into::into));
        self
    }

    pub fn height(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    pub fn has_words(&self, place: usize) -> bool {
        self.columns[place].iter().any(Datum::is_words)
    }

    /// Whether the column only gives the names that a command line would use.
    pub fn has_keys(&self, place: usize) -> bool {
        self.columns[place].iter().any(|it| it.form == Form::Key)
    }

    pub fn rows(&self) -> Vec<Vec<Printed>> {
        let mut rows = vec![Vec::new(); self.height()];
        for (place, column) in self.columns.iter().enumerate() {
            let words = self.has_words(place);
            for (row, cell) in rows.iter_mut().zip(column) {
                let (text, interval) = cell.printed();
                row.push(Printed {
                    text,
                    interval: interval.unwrap_or_default(),
                    changed: cell.changed,
                    words,
                });
            }
        }
        rows
    }

    /// Its notes, then what its marks mean. `changed` explains how changed cells are shown.
    pub fn footnotes(&self, changed: &str) -> Vec<String> {
        let cells = || self.columns.iter().flatten();
        let mut notes = self.notes.clone();
        let explains_dagger = notes.iter().any(|note| note.contains('†'));
        if cells().any(|cell| cell.assumed) && !explains_dagger {
            notes.push("† Assumed: the article gives no figure.".to_owned());
        }
        if cells().any(|cell| cell.changed) {
            notes.push(changed.to_owned());
        }
        notes
    }
}

/// A game knows no frames, and hands over its tables as plain lists.
impl From<&engine::table::Table> for Table {
    fn from(table: &engine::table::Table) -> Self {
        let mut headings = table.columns.clone();
        let width = table
            .rows
            .iter()
            .map(Vec::len)
            .fold(headings.len().max(1), usize::max);
        headings.resize(width, String::new());
        let rows = table
            .rows
            .iter()
            .map(|row| row.iter().cloned().map(Datum::from).collect());
        Self::of(&table.name, &table.title, &headings, rows).noted(&table.notes)
    }
}
