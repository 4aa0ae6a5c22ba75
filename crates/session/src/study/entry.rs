//! The keys of a study or a house style, each with its place in its file.

use super::contents::{Line, Located};
use engine::{Place, Problem, Result, suggest};
use toml_edit::{Item, Key, TableLike};

const MOST_ENTRIES: usize = 100;

/// One key of the file, with its value.
#[derive(Clone, Copy)]
pub(super) struct Entry<'f> {
    file: &'f File<'f>,
    pub(super) key: &'f Key,
    pub(super) item: &'f Item,
}

pub(super) struct File<'f> {
    name: &'f str,
    text: &'f str,
    pub(super) whole: Place,
    /// The keys that belong above any heading.
    top: Vec<&'static str>,
}

impl<'f> File<'f> {
    pub(super) fn new(name: &'f str, text: &'f str, top: Vec<&'static str>) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        Self {
            name,
            text,
            whole: Place::new(name, text),
            top,
        }
    }

    pub(super) fn entries(&'f self, table: &'f dyn TableLike) -> Vec<Entry<'f>> {
        let pairs = table
            .iter()
            .filter_map(|(name, _)| table.get_key_value(name));
        pairs
            .map(|(key, item)| Entry {
                file: self,
                key,
                item,
            })
            .collect()
    }

    fn located(&self, text: String, span: Option<std::ops::Range<usize>>) -> Located {
        let span = span.unwrap_or(0..0);
        let number = self.text[..span.start].matches('\n').count() + 1;
        let line = Line {
            place: self.whole.part(span),
            words: format!("{}, line {number}", self.name),
        };
        Located {
            text,
            line: Some(line),
        }
    }
}

impl<'f> Entry<'f> {
    pub(super) fn name(self) -> Located {
        self.file
            .located(self.key.get().to_owned(), self.key.span())
    }

    pub(super) fn problem(self, cause: String) -> Problem {
        let value = self.item.as_value().and_then(toml_edit::Value::span);
        self.file
            .located(String::new(), value.or(self.key.span()))
            .problem(cause)
    }

    pub(super) fn unknown(self, known: &[&str]) -> Problem {
        let key = self.key.get();
        let help = match self.file.top.contains(&key) {
            true => format!("`{key}` belongs at the top of the file, above any [heading]"),
            false => suggest(key, known),
        };
        self.name()
            .problem(format!("a study has no key `{key}` here"))
            .help(help)
    }

    pub(super) fn text(self) -> Result<String> {
        let wrong = || {
            self.problem(format!(
                "`{}` must be one piece of text or one number",
                self.key.get()
            ))
        };
        self.item.as_value().and_then(text).ok_or_else(wrong)
    }

    pub(super) fn located(self) -> Result<Located> {
        Ok(self.file.located(self.text()?, self.item.span()))
    }

    pub(super) fn read<T, Fix: ToString>(
        self,
        read: impl Fn(&str) -> std::result::Result<T, Fix>,
    ) -> Result<T> {
        let key = self.key.get();
        let text = self.text()?;
        read(&text).map_err(|fix| {
            self.problem(format!("`{key}` cannot be `{text}`"))
                .help(fix.to_string())
        })
    }

    /// One name alone is a list of one.
    pub(super) fn list(self) -> Result<Vec<Located>> {
        let wrong = || {
            self.problem(format!(
                "`{}` must be a list, such as [\"one\", \"two\"]",
                self.key.get()
            ))
        };
        let value = self.item.as_value().ok_or_else(wrong)?;
        let values: Vec<_> = value
            .as_array()
            .map_or(vec![value], |array| array.iter().collect());
        let located = |value: &toml_edit::Value| {
            Ok(self
                .file
                .located(text(value).ok_or_else(wrong)?, value.span()))
        };
        self.within_limit(values.into_iter().map(located).collect::<Result<_>>()?)
    }

    pub(super) fn table(self) -> Result<Vec<Self>> {
        let help = "write a heading with a name of your choice, such as [questions.play], and the keys under it";
        let wrong = || {
            self.problem(format!("`{}` must hold keys of its own", self.key.get()))
                .help(help)
        };
        self.within_limit(
            self.file
                .entries(self.item.as_table_like().ok_or_else(wrong)?),
        )
    }

    fn within_limit<T>(self, entries: Vec<T>) -> Result<Vec<T>> {
        if entries.len() > MOST_ENTRIES {
            let cause = format!(
                "`{}` has more than the limit of {MOST_ENTRIES} entries",
                self.key.get()
            );
            return Err(self.name().problem(cause).help("make two studies of it"));
        }
        Ok(entries)
    }

    /// Each table of a list. One table alone is a list of one.
    pub(super) fn tables(self) -> Result<Vec<Vec<Self>>> {
        let tables: Option<Vec<&dyn TableLike>> = match self.item {
            Item::ArrayOfTables(all) => all.iter().map(|it| Some(it as &dyn TableLike)).collect(),
            Item::Value(toml_edit::Value::Array(all)) => all
                .iter()
                .map(|it| Some(it.as_inline_table()? as &dyn TableLike))
                .collect(),
            one => one.as_table_like().map(|table| vec![table]),
        };
        let wrong = || {
            self.problem(format!(
                "each of `{}` must hold keys of its own",
                self.key.get()
            ))
        };
        self.within_limit(
            tables
                .ok_or_else(wrong)?
                .into_iter()
                .map(|table| self.file.entries(table))
                .collect(),
        )
    }
}

fn text(value: &toml_edit::Value) -> Option<String> {
    let number = value
        .as_integer()
        .map(|whole| whole.to_string())
        .or(value.as_float().map(|any| any.to_string()));
    number.or(value
        .as_str()
        .map(|text| engine::words::printable(text).trim().replace("\r\n", "\n")))
}
