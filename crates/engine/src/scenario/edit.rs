//! Changing the text of an author's file, with its layout and comments kept.

use super::source::{Source, Statement};
use super::splice::Remarks;
use crate::params::{Value, parse_toml, row_of};
use crate::{Place, Result};
use indexmap::IndexMap;

/// A TOML file that is being edited by dotted keys.
#[derive(Clone)]
pub struct TomlEditor(Source);

/// Where a lone value is short for a table, the key in that table that it stands for.
fn short_for(path: &[&str]) -> Option<&'static str> {
    match path {
        ["events", _, "rows" | "cards", _] => Some("text"),
        ["counters", _] => Some("start"),
        [_] => Some("extends"),
        _ => None,
    }
}

/// `new` in TOML. A list that keeps its length keeps its lines, and an item that is not changed its spelling.
fn respelt(old: &str, new: &Value) -> String {
    match (old.parse(), new) {
        (Ok(typed), _) if Value::from_toml(&typed).as_ref() == Some(new) => old.to_owned(),
        (Ok(toml_edit::Value::Array(mut list)), Value::List(items))
            if list.len() == items.len() =>
        {
            for (old, new) in list.iter_mut().zip(items) {
                let bare = old.clone().decorated("", "").to_string();
                if let Ok(mut new) = respelt(&bare, new).parse::<toml_edit::Value>() {
                    *new.decor_mut() = old.decor().clone();
                    *old = new;
                }
            }
            list.to_string()
        }
        _ => new.to_toml(),
    }
}

impl TomlEditor {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        parse_toml(&Place::new(name, text))?;
        Ok(Self(Source::new(
            text.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
        )))
    }

    /// `None`, and no change, unless `text` is sound.
    fn rewrite(&mut self, text: String) -> Option<()> {
        *self = Self::parse("", &text).ok()?;
        Some(())
    }

    /// A modifier names the rule that it changes by one quoted key, unless the file already spreads that over tables.
    fn path<'k>(&self, key: &'k str) -> Vec<&'k str> {
        let spread: Vec<_> = key.split('.').collect();
        let joined: Vec<_> = key.splitn(4, '.').collect();
        let is_in_a_modifier = matches!(joined[..], ["modifiers", _, "add" | "set", _]);
        if is_in_a_modifier && !self.0.has(&spread) {
            joined
        } else {
            spread
        }
    }

    fn value(&self, statement: &Statement) -> Option<Value> {
        Value::from_toml(&self.0.value(statement)?.parse().ok()?)
    }

    /// Whether it gives this key or table.
    pub fn has(&self, key: &str) -> bool {
        self.0.has(&self.path(key))
    }

    pub fn get(&self, key: &str) -> Option<Value> {
        self.value(self.0.at(&self.path(key))?)
    }

    /// Every key that has a value.
    pub fn values(&self) -> Vec<(String, Value)> {
        self.0
            .statements
            .iter()
            .filter_map(|it| Some((it.path.join("."), self.value(it)?)))
            .collect()
    }

    /// Whether the author has a comment on `key`.
    pub fn has_comment(&self, key: &str) -> bool {
        self.0
            .at(&self.path(key))
            .is_some_and(|statement| self.0.has_comment(statement))
    }

    /// Gives `key` this value where it stands, or else adds it with `note` beside it.
    pub fn set(&mut self, key: &str, value: &Value, note: &str) -> Option<()> {
        let path = self.path(key);
        for table in (1..path.len()).map(|depth| &path[..depth]) {
            let lone = self
                .0
                .at(table)
                .filter(|it| !it.is_heading() && !self.0.is_braces(it));
            if let Some(lone) = lone {
                let old = self.0.value(lone)?;
                let braces =
                    short_for(table).map_or("{}".to_owned(), |key| format!("{{ {key} = {old} }}"));
                self.rewrite(self.0.with_value(lone, &braces)?)?;
            }
        }
        if let Some(pair) = self.0.at(&path).filter(|it| !it.is_heading()) {
            return self.rewrite(
                self.0
                    .with_value(pair, &respelt(self.0.value(pair)?, value))?,
            );
        }
        if self.0.has(&path) {
            self.rewrite(self.0.without(&path, Remarks::Keep))?;
        }
        self.rewrite(self.0.with_pair(&path, &value.to_toml(), note)?)
    }

    /// Takes out a key or a table, and any table round it that is left with nothing to say.
    /// A line that has a comment is switched off with `#` instead.
    pub fn remove(&mut self, key: &str) -> Option<()> {
        let path = self.path(key);
        if !self.0.has(&path) {
            return Some(());
        }
        self.rewrite(self.0.without(&path, Remarks::Keep))?;
        for table in (1..path.len()).rev().map(|depth| &path[..depth]) {
            let is_filled = self
                .0
                .statements
                .iter()
                .any(|it| it.is_within(table) && !it.is_at(table));
            let is_row = matches!(table, ["events", _, "rows" | "cards", _]);
            match self.0.at(table) {
                _ if is_filled => break,
                // An empty row is still a row.
                None if is_row => return self.rewrite(self.0.with_pair(table, "{}", "")?),
                None => {}
                Some(empty) if is_row || self.0.has_comment(empty) => break,
                Some(_) => self.rewrite(self.0.without(table, Remarks::Keep))?,
            }
        }
        Some(())
    }

    /// Takes out a table at the top of the file with its comments, for a caller who will write both afresh.
    pub(super) fn lift_out(&mut self, table: &str) -> Option<()> {
        self.rewrite(self.0.without(&[table], Remarks::Drop))
    }

    /// Gives the rows of `table` new labels, keeping their order and comments. `None` if one is in another file.
    pub fn relabel(&mut self, table: &str, labels: &IndexMap<&str, String>) -> Option<()> {
        let rows: Vec<_> = table.split('.').collect();
        let depth = rows.len();
        if !labels
            .keys()
            .all(|old| self.0.has(&[&rows[..], &[*old]].concat()))
        {
            return None;
        }
        let is_an_edge = |it: &&Statement| {
            it.is_within(&rows) && it.path.get(depth + 1).is_some_and(|key| key == "from")
        };
        let edges: Vec<_> = self
            .0
            .statements
            .iter()
            .filter(is_an_edge)
            .map(|it| it.path.join("."))
            .collect();
        edges.iter().try_for_each(|edge| self.remove(edge))?;

        let mut text = self.0.text.clone();
        for statement in self
            .0
            .statements
            .iter()
            .rev()
            .filter(|it| it.is_within(&rows))
        {
            let label = depth
                .checked_sub(statement.depth())
                .and_then(|place| statement.written.get(place));
            if let Some(label) = label
                && let Some(new) = labels.get(statement.path[depth].as_str())
            {
                text.replace_range(label.clone(), &Value::from(new.as_str()).to_toml());
            }
        }
        self.rewrite(text)
    }
}

/// Whether `key` is where a row of a table begins, which a file says in the row's label.
pub fn is_edge(key: &str) -> bool {
    row_of(key).is_some_and(|(rows, label)| key == format!("{rows}.{label}.from"))
}

impl std::fmt::Display for TomlEditor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.text)
    }
}
