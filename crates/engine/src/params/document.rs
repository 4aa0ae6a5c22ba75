//! TOML text to a tree of keys, with errors that name the slips people make in a text editor.

use super::note::Note;
use super::{Entry, Tree, Value};
use crate::problem::BACKSLASH;
use crate::words::printable;
use crate::{Place, Problem, Result};
use toml_edit::{Document, Item, Key, RawString, TableLike};

const MOST_KEYS: usize = 10_000;

/// Parses the whole text of `file`.
pub fn parse_toml(file: &Place) -> Result<Document<String>> {
    let text = file.text();
    if text.contains('\0') {
        return Err(Problem::new(format!(
            "{} looks like UTF-16 (\"Unicode\" in Notepad)",
            file.name()
        ))
        .help("save it again with the encoding set to UTF-8"));
    }
    Document::parse(text.to_owned()).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let start = text[..text.floor_char_boundary(span.start)]
            .rfind('\n')
            .map_or(0, |end| end + 1);
        let line = text[start..].lines().next().unwrap_or("");
        let (cause, fix) = slip(line.split('#').next().unwrap_or(line), error.message());
        Problem::new(cause).at(file.part(span)).help(fix)
    })
}

fn slip(line: &str, message: &str) -> (String, &'static str) {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let (cause, fix) = if line.contains(['“', '”', '‘', '’', '„', '«', '»']) {
        (
            "this line has curly quotes",
            "retype them as straight quotes (\"), in a plain text editor",
        )
    } else if line.contains('\u{a0}') {
        (
            "this line has a no-break space, as pasted from a page",
            "retype its spaces",
        )
    } else if line.trim_end().contains('\r') {
        (
            "the lines of this file end in a carriage return alone",
            "save it with Windows or Unix line endings",
        )
    } else if has_decimal_comma(value) && !value.contains(['[', '"']) {
        (
            "this number has a decimal comma",
            "write it with a point, as in 1.5",
        )
    } else if value.contains('%') && !value.contains('"') {
        (
            "a per cent sign needs quotes around it",
            "write 30 or \"30%\"",
        )
    } else if message.contains("duplicate") {
        (
            "this name is given twice",
            "keep one of them; a [heading] may appear only once",
        )
    } else if value.contains('\\') {
        ("this line has a backslash", BACKSLASH)
    } else {
        (
            message,
            "each line is `name = value` or a [heading], and text goes between \"straight quotes\"",
        )
    };
    (cause.to_owned(), fix)
}

pub(super) fn has_decimal_comma(text: &str) -> bool {
    text.as_bytes()
        .windows(3)
        .any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit())
}

/// From the comment beside `item`, or above its key. Between braces, one after a comma is still of its own line.
fn note_of(key: Option<&Key>, item: &Item, text: &str, place: &Place) -> Note {
    let above = key
        .and_then(|key| key.leaf_decor().prefix())
        .and_then(RawString::span)
        .unwrap_or(0..0);
    let above = if text[..above.start].ends_with(',') {
        text[above].split_once('\n').map_or("", |(_, below)| below)
    } else {
        &text[above]
    };
    let beside = match item {
        Item::Table(table) => table
            .decor()
            .suffix()
            .and_then(RawString::span)
            .map_or("", |span| &text[span]),
        _ => item
            .span()
            .and_then(|value| text[value.end..].lines().next())
            .unwrap_or_default(),
    };
    Note::from_comments(
        &printable(above),
        &printable(beside.trim_start().trim_start_matches(',')),
        place,
    )
}

impl Tree {
    pub(crate) fn parse(file: &Place) -> Result<Self> {
        let mut tree = Self::default();
        tree.gather(parse_toml(file)?.as_table(), "", &Note::default(), file)?;
        Ok(tree)
    }

    /// `key=value` as typed after `--set`.
    pub(crate) fn parse_setting(setting: &str) -> Result<Self> {
        let place = Place::new("--set", setting);
        let Some((key, value)) = setting
            .split_once('=')
            .filter(|(key, _)| !key.trim().is_empty())
        else {
            return Err(Problem::new("a setting needs a key and a value")
                .at(place)
                .help("write key=value"));
        };
        if key
            .trim()
            .split('.')
            .any(|name| name.is_empty() || name.contains(char::is_control))
        {
            let cause = format!("a part of the key {key:?} is empty or holds a control character");
            return Err(Problem::new(cause)
                .at(place.part(0..key.len()))
                .help("write it as in a.b=1"));
        }
        if value.trim_start().starts_with('{') {
            return Self::parse(&place);
        }
        let key_place = place.part(0..key.len());
        let value_place = place.part(key.len() + 1..setting.len());
        Ok(Self::single(
            &key.trim().replace('"', ""),
            Entry::new(Value::typed(value), key_place, value_place),
        ))
    }

    fn gather(
        &mut self,
        table: &dyn TableLike,
        prefix: &str,
        around: &Note,
        file: &Place,
    ) -> Result<()> {
        for (name, item) in table.iter() {
            let key = table.key(name);
            let key_place = file.part(key.and_then(Key::span).unwrap_or(0..0));
            let refuse =
                |cause: String, fix: &str| Err(Problem::new(cause).at(key_place.clone()).help(fix));
            // A modifier names the rules that it changes by their whole keys.
            let parts: Vec<_> = prefix.split('.').collect();
            let is_key = matches!(parts[..], ["modifiers", _, "add" | "set", ..])
                && !name.split('.').any(str::is_empty);
            if name.contains(char::is_control) {
                return refuse(
                    format!("the name {name:?} holds a control character"),
                    "type it again",
                );
            }
            if name.is_empty() || (name.contains('.') && !is_key) {
                let cause = format!("the name {name:?} is empty or holds a full stop");
                return refuse(cause, "write a.b = 1 without quotes around the name");
            }
            if self.entries.len() >= MOST_KEYS {
                return refuse(
                    format!("a file may hold at most {MOST_KEYS} keys"),
                    "remove some",
                );
            }
            let note = note_of(key, item, file.text(), &key_place).or(around);
            let path = format!("{prefix}{name}");
            // A row or a card may be given as its text alone, or as nothing at all.
            let is_bare_row = matches!(parts[..], ["events", _, "rows" | "cards", ""])
                && item
                    .as_table_like()
                    .map_or(item.is_str(), TableLike::is_empty);
            // A character or a place with an empty table is still there, under its own name.
            let is_bare_name = matches!(parts[..], ["characters" | "places", ""])
                && item.as_table_like().is_some_and(TableLike::is_empty);
            if self.entries.contains_key(path.as_str()) {
                return refuse(format!("`{path}` is given twice"), "keep one of them");
            } else if is_bare_row || is_bare_name {
                let entry = Entry::new(
                    printable(item.as_str().unwrap_or_default()).into(),
                    key_place.clone(),
                    key_place,
                );
                self.entries.insert(
                    format!("{path}.text").into(),
                    Entry { note, ..entry }.into(),
                );
            } else if let Some(inner) = item.as_table_like() {
                self.gather(inner, &format!("{path}."), &note, file)?;
                if !note.description.is_empty() {
                    self.headings.insert(path.into(), note.description.into());
                }
            } else if let Some(value) = Item::as_value(item).and_then(Value::from_toml) {
                let entry = Entry::new(value, key_place, file.part(item.span().unwrap_or(0..0)));
                self.entries.insert(
                    path.into(),
                    Entry {
                        note: note.or(&entry.note),
                        ..entry
                    }
                    .into(),
                );
            } else {
                let fix =
                    format!("give each its own name instead: [{path}.first], [{path}.second]");
                return refuse(format!("`{path}` is a list of tables"), &fix);
            }
        }
        Ok(())
    }
}
