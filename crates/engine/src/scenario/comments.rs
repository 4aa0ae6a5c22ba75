//! The comments in the author's files, to be carried into a file that is written from them.

use crate::Place;
use crate::words::printable;
use indexmap::IndexMap;
use toml_edit::{Decor, DocumentMut, Item, RawString, TableLike, Value};

/// The keys that are about a file or a policy as a whole.
const HEAD: [&str; 5] = ["format", "extends", "title", "name", "description"];

/// Comment lines by the key or heading that they stand above or beside. Each is given out once.
#[derive(Default)]
pub(super) struct Comments(IndexMap<String, Vec<String>>);

impl Comments {
    /// Adds those of `files`, whose keys lie in the table `under`.
    pub(super) fn read(&mut self, files: &[Place], under: &str) {
        for document in files
            .iter()
            .filter_map(|file| file.text().parse::<DocumentMut>().ok())
        {
            self.gather(document.as_table(), under);
            self.add(&join(under, "."), Some(document.trailing()));
        }
    }

    fn gather(&mut self, table: &dyn TableLike, under: &str) {
        for (name, item) in table.iter() {
            let key = if HEAD.contains(&name) && !under.contains('.') {
                under.to_owned()
            } else {
                join(under, name)
            };
            self.around(&key, table.key(name).map(toml_edit::Key::leaf_decor));
            self.around(&key, item.as_table().map(toml_edit::Table::decor));
            item.as_value()
                .into_iter()
                .for_each(|value| self.within(&key, value));
            Item::as_table_like(item)
                .into_iter()
                .for_each(|inner| self.gather(inner, &key));
        }
    }

    fn within(&mut self, key: &str, value: &Value) {
        if let Value::Array(list) = value {
            list.iter().for_each(|item| self.within(key, item));
            self.add(key, Some(list.trailing()));
        }
        self.add(
            key,
            value
                .as_inline_table()
                .map(toml_edit::InlineTable::trailing),
        );
        self.around(key, Some(value.decor()));
    }

    fn around(&mut self, key: &str, decor: Option<&Decor>) {
        self.add(key, decor.and_then(Decor::prefix));
        self.add(key, decor.and_then(Decor::suffix));
    }

    fn add(&mut self, key: &str, text: Option<&RawString>) {
        let lines = text
            .and_then(RawString::as_str)
            .unwrap_or_default()
            .lines()
            .map(str::trim);
        let comments = lines.filter(|line| line.starts_with('#')).map(printable);
        self.0.entry(key.to_owned()).or_default().extend(comments);
    }

    /// Forgets all that lie outside `tables`.
    pub(super) fn keep_only(&mut self, tables: &[String]) {
        self.0.retain(|key, _| {
            key.split('.')
                .next()
                .is_some_and(|table| tables.iter().any(|it| it == table))
        });
    }

    /// Those at the top of a file, or of the policy in `table`.
    pub(super) fn head(&mut self, table: &str) -> String {
        self.above(table, "")
    }

    /// Those of `key`, less any whose words are in the `note` that will stand beside it.
    pub(super) fn above(&mut self, key: &str, note: &str) -> String {
        let is_repeated = |line: &String| {
            let words = line.split_once(": ").map_or(&line[1..], |(_, words)| words);
            let words = words
                .rsplit_once(" (was ")
                .map_or(words, |(words, _)| words)
                .trim();
            !words.is_empty() && note.contains(words)
        };
        let lines = self.0.shift_remove(key).unwrap_or_default();
        lines
            .into_iter()
            .filter(|line| !is_repeated(line))
            .map(|line| line + "\n")
            .collect()
    }

    /// Those that closed a file, or whose key is no longer written.
    pub(super) fn rest(self) -> String {
        let lines: String = self
            .0
            .into_values()
            .flatten()
            .map(|line| line + "\n")
            .collect();
        if lines.is_empty() {
            lines
        } else {
            format!("\n{lines}")
        }
    }
}

fn join(table: &str, name: &str) -> String {
    if table.is_empty() {
        name.to_owned()
    } else {
        format!("{table}.{name}")
    }
}
