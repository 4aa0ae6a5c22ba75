//! Changing the text of an author's file, with its layout and comments kept.

use crate::params::{Value, parse_toml, row_of};
use crate::{Place, Result};
use indexmap::IndexMap;
use toml_edit::{DocumentMut, InlineTable, Item, Key, Table, TableLike};

/// A TOML file that is being edited by dotted keys.
#[derive(Clone)]
pub struct Manuscript(pub(super) DocumentMut);

/// A modifier names the rule that it changes by one quoted key, unless the file already spreads that over tables.
fn parts<'k>(key: &'k str, document: &DocumentMut) -> Vec<&'k str> {
    let (all, joined): (Vec<_>, Vec<_>) = (key.split('.').collect(), key.splitn(4, '.').collect());
    let is_spread = all.iter().try_fold(document.as_item(), |item, part| item.get(part)).is_some();
    if matches!(joined[..], ["modifiers", _, "add" | "set", _]) && !is_spread { joined } else { all }
}

/// Where a lone value is short for a table, the key in that table that it stands for.
fn short_for(parts: &[&str]) -> Option<&'static str> {
    match parts {
        ["events", _, "rows", _] => Some("text"),
        ["counters", _] => Some("start"),
        [_] => Some("extends"),
        _ => None,
    }
}

impl Manuscript {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Ok(Self(parse_toml(&Place::new(name, text))?.into_mut()))
    }

    fn item(&self, key: &str) -> Option<&Item> {
        parts(key, &self.0).iter().try_fold(self.0.as_item(), |item, part| item.get(part))
    }

    /// Whether it gives this key or table.
    pub fn has(&self, key: &str) -> bool {
        self.item(key).is_some()
    }

    pub fn get(&self, key: &str) -> Option<Value> {
        Value::from_toml(self.item(key)?.as_value()?)
    }

    /// Every key that has a value.
    pub fn values(&self) -> Vec<(String, Value)> {
        fn gather(table: &dyn TableLike, prefix: &str, all: &mut Vec<(String, Value)>) {
            for (name, item) in table.iter() {
                let key = format!("{prefix}{name}");
                match item.as_table_like() {
                    Some(inner) => gather(inner, &format!("{key}."), all),
                    None => all.extend(item.as_value().and_then(Value::from_toml).map(|value| (key, value))),
                }
            }
        }
        let mut all = Vec::new();
        gather(self.0.as_table(), "", &mut all);
        all
    }

    /// Whether taking `key` out would take a comment with it.
    pub fn has_comment(&self, key: &str) -> bool {
        let mut without = self.clone();
        without.remove(key);
        without.to_string().matches('#').count() < self.to_string().matches('#').count()
    }

    /// Gives `key` this value where it stands, or else adds it with `note` beside it.
    pub fn set(&mut self, key: &str, value: &Value, note: &str) -> Option<()> {
        let parts = parts(key, &self.0);
        let (name, outer) = parts.split_last()?;
        let mut item = self.0.as_item_mut();
        for (depth, part) in outer.iter().enumerate() {
            let mut heading = Table::new();
            heading.set_implicit(true);
            let new = if item.is_inline_table() {
                Item::Value(InlineTable::new().into())
            } else {
                Item::Table(heading)
            };
            item = item.as_table_like_mut()?.entry(part).or_insert(new);
            if let Some(old) = item.as_value_mut().filter(|old| !old.is_inline_table()) {
                let mut table = InlineTable::from_iter(
                    short_for(&parts[..=depth]).map(|key| (key, old.clone().decorated(" ", " "))),
                );
                *table.decor_mut() = old.decor().clone();
                *old = table.into();
            }
        }
        let (inline, table) = (item.is_inline_table(), item.as_table_like_mut()?);
        let mut new: toml_edit::Value = value.to_toml().parse().ok()?;
        if let Some(old) = table.get_mut(name).and_then(Item::as_value_mut) {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        } else {
            table.remove(name);
            table.insert(name, Item::Value(new.decorated(" ", note)));
            if inline {
                table.fmt();
            }
        }
        Some(())
    }

    /// Takes out a key or a table, and any table round it that is left with nothing to say.
    pub fn remove(&mut self, key: &str) {
        let parts = parts(key, &self.0);
        for end in (1..=parts.len()).rev() {
            let outer = parts[..end - 1]
                .iter()
                .try_fold(self.0.as_item_mut(), |item, part| item.as_table_like_mut()?.get_mut(part));
            let Some(table) = outer.and_then(Item::as_table_like_mut) else { return };
            let is_spent = |item: &Item| {
                let decor = item.as_table().map(|table| format!("{:?}", table.decor()));
                // An empty row is still a row.
                item.as_table_like().is_some_and(TableLike::is_empty)
                    && !decor.is_some_and(|decor| decor.contains('#'))
                    && !matches!(parts[..end], ["events", _, "rows", _])
            };
            if end < parts.len() && !table.get(parts[end - 1]).is_some_and(is_spent) {
                return;
            }
            table.remove(parts[end - 1]);
        }
    }

    /// Gives the rows of `table` new labels, keeping their order and comments. `None` if one is in another file.
    pub fn relabel(&mut self, table: &str, labels: &IndexMap<&str, String>) -> Option<()> {
        let rows = table
            .split('.')
            .try_fold(self.0.as_item_mut(), |item, name| item.as_table_like_mut()?.get_mut(name))?;
        let rows = rows.as_table_like_mut().filter(|rows| labels.keys().all(|old| rows.contains_key(old)))?;
        let all: Vec<_> =
            rows.iter().filter_map(|(label, row)| Some((rows.key(label)?.clone(), row.clone()))).collect();
        rows.clear();
        for (old, mut row) in all {
            row.as_table_like_mut().map(|row| row.remove("from"));
            let new =
                labels.get(old.get()).and_then(|new| Value::from(new.as_str()).to_toml().parse::<Key>().ok());
            let key = new.map_or(old.clone(), |new| new.with_leaf_decor(old.leaf_decor().clone()));
            rows.entry_format(&key).or_insert(row);
        }
        Some(())
    }
}

/// Whether `key` is where a row of a table begins, which a file says in the row's label.
pub fn is_edge(key: &str) -> bool {
    row_of(key).is_some_and(|(rows, label)| key[rows.len() + 1 + label.len()..] == *".from")
}

impl std::fmt::Display for Manuscript {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
