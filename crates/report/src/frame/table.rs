//! Fields of frames, side by side under headings: what a terminal, a page and a spreadsheet are each given.

use super::files::Reader;
use super::{Datum, Frame, PARTS, SOUND, part};
use polars::prelude::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    pub headings: Vec<String>,
    /// Lines printed under it.
    pub notes: Vec<String>,
    /// Its fields are named by their places.
    pub(crate) frame: Frame,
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

    /// With more columns: each is a field of `from`, and its heading.
    pub fn with<'c>(
        mut self,
        from: &Frame,
        columns: impl IntoIterator<Item = (&'c str, impl ToString)>,
    ) -> Self {
        let mut all = std::mem::take(&mut self.frame.0).into_columns();
        for (field, heading) in columns {
            let place = self.headings.len().to_string();
            all.extend(PARTS.map(|which| {
                from.column(field, which)
                    .clone()
                    .with_name(part(&place, which))
            }));
            self.headings.push(heading.to_string());
        }
        Self {
            frame: Frame(DataFrame::new(from.height(), all).expect(SOUND)),
            ..self
        }
    }

    /// For rows that nothing else is made from.
    pub fn of(
        name: &str,
        title: &str,
        headings: &[impl ToString],
        rows: impl IntoIterator<Item = Vec<Datum>>,
    ) -> Self {
        let frame = Frame::new((0..headings.len()).map(|place| place.to_string()), rows);
        Self {
            headings: headings.iter().map(ToString::to_string).collect(),
            frame,
            ..Self::new(name, title)
        }
    }

    pub fn noted(mut self, notes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.notes.extend(notes.into_iter().map(Into::into));
        self
    }

    pub fn height(&self) -> usize {
        self.frame.height()
    }

    fn texts(&self, place: usize, which: &str) -> impl Iterator<Item = Option<&str>> {
        self.frame
            .column(&place.to_string(), which)
            .str()
            .expect(SOUND)
            .iter()
    }

    pub fn has_words(&self, place: usize) -> bool {
        self.texts(place, "text").any(|text| text.is_some())
    }

    pub fn rows(&self) -> Vec<Vec<Printed>> {
        let mut rows = vec![Vec::new(); self.height()];
        for place in 0..self.headings.len() {
            let ([shown, intervals, marks], words) = (
                ["shown", "interval", "mark"].map(|which| self.texts(place, which)),
                self.has_words(place),
            );
            for (row, ((text, interval), mark)) in
                rows.iter_mut().zip(shown.zip(intervals).zip(marks))
            {
                let [text, interval] =
                    [text, interval].map(|text| text.unwrap_or_default().to_owned());
                let changed = mark.is_some_and(|mark| mark.contains("changed"));
                row.push(Printed {
                    text,
                    interval,
                    changed,
                    words,
                });
            }
        }
        rows
    }

    /// Its notes, then what its marks mean. `changed` explains how changed cells are shown.
    pub fn footnotes(&self, changed: &str) -> Vec<String> {
        let marks = || {
            (0..self.headings.len())
                .flat_map(|place| self.texts(place, "mark"))
                .flatten()
        };
        let mut notes = self.notes.clone();
        if marks().any(|mark| mark.contains("assumed"))
            && !notes.iter().any(|note| note.contains('†'))
        {
            notes.push("† Assumed: the article gives no figure.".to_owned());
        }
        notes.extend(
            marks()
                .any(|mark| mark.contains("changed"))
                .then(|| changed.to_owned()),
        );
        notes
    }

    /// Each column as data: its values, then any interval, then any marks.
    pub(crate) fn data(&self, reader: Reader) -> PolarsResult<DataFrame> {
        let mut columns = Vec::new();
        for (place, heading) in self.headings.iter().enumerate() {
            let [number, low, high, text, mark, ..] =
                PARTS.map(|it| self.frame.column(&place.to_string(), it));
            let is_used = |column: &Column| column.null_count() < column.len();
            let values = if is_used(text) {
                // Numbers among words are written bare, so a spreadsheet still reads them as numbers.
                let either = |(text, number): (Option<&str>, Option<f64>)| {
                    text.map(|text| reader.text(text))
                        .or(number.map(|number| number.to_string()))
                };
                let both = text.str()?.iter().zip(number.f64()?.iter());
                Column::new("".into(), both.map(either).collect::<Vec<_>>())
            } else if is_used(low) {
                number.clone()
            } else {
                super::files::whole_if_it_is(number)?
            };
            let name = |part: &str| {
                if heading.is_empty() {
                    part.to_owned()
                } else {
                    format!("{heading}_{part}")
                }
            };
            columns.push((
                if is_used(low) {
                    name("mean")
                } else {
                    heading.clone()
                },
                values,
            ));
            let others = [("low", low), ("high", high), ("mark", mark)].into_iter();
            columns.extend(
                others
                    .filter(|(_, it)| is_used(it))
                    .map(|(part, it)| (name(part), it.clone())),
            );
        }
        let headings = reader.headings(columns.iter().map(|(name, _)| name.as_str()));
        let named = columns
            .into_iter()
            .zip(headings)
            .map(|((_, column), name)| column.with_name(name));
        DataFrame::new(self.height(), named.collect())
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
