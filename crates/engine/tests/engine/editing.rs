//! An edit changes its own bytes of the author's file, and no others.

use crate::scenarios::own;
use crate::seeded;
use engine::params::{Source, Value};
use engine::scenario::TomlEditor;
use proptest::prelude::*;
use std::collections::BTreeMap;

/// `text` after `edit`, which is `key=value` to set one and a bare key to remove it.
fn after(text: &str, edit: &str) -> String {
    let mut editor = TomlEditor::parse("mine.toml", text).unwrap();
    match edit.split_once('=') {
        Some((key, value)) => editor.set(key, &Value::typed(value), ""),
        None => editor.remove(edit),
    }
    .unwrap_or_else(|| panic!("{edit} in\n{text}"));
    editor.to_string()
}

#[test]
fn each_edit_is_what_the_author_would_have_typed() {
    for (before, edit, expected) in [
        (
            "a.x = 1\nb = 2\n'a' . y=3 # c",
            "b=5",
            "a.x = 1\nb = 5\n'a' . y=3 # c",
        ),
        (
            "a.x = 1\nb = 2\n  a.y = 3 # c\nd = 4",
            "a.z=5",
            "a.x = 1\nb = 2\n  a.y = 3 # c\n  a.z = 5\nd = 4",
        ),
        ("a = 'same'\n", "a=same", "a = 'same'\n"),
        (
            "a = {\n  x = 1, # c\n  y = 2 # d\n}",
            "a.z=3",
            "a = {\n  x = 1, # c\n  y = 2, # d\n  z = 3\n}",
        ),
        (
            "a = { # c\n  x = 1, # d\n  # e\n}",
            "a.z=3",
            "a = { # c\n  x = 1, # d\n  z = 3,\n  # e\n}",
        ),
        ("a = {x=1} # c", "a.b.z=3", "a = {x=1, b.z = 3} # c"),
        ("a = {}", "a.z=3", "a = { z = 3 }"),
        (
            "policy = 'bold' # c\n",
            "policy.x=3",
            "policy = { extends = 'bold', x = 3 } # c\n",
        ),
        (
            "# c\n[a]\nx = 1\n\n# d\n[b]\n",
            "a.y=2",
            "# c\n[a]\nx = 1\ny = 2\n\n# d\n[b]\n",
        ),
        (
            "[a.b]\nx = 1\n\n[d]\n",
            "a.c.y=2",
            "[a.b]\nx = 1\n\n[a.c]\ny = 2\n\n[d]\n",
        ),
        ("[a]\nx = 1", "top=2", "top = 2\n[a]\nx = 1"),
        (
            "a = [\n  1, # c\n  'b', # d\n]",
            "a=[3, 'b']",
            "a = [\n  3, # c\n  'b', # d\n]",
        ),
        ("a = [\n  1, # c\n]", "a=2", "# c\na = 2"),
        (
            "",
            "modifiers.m.add.a.b=1",
            "[modifiers.m.add]\n\"a.b\" = 1\n",
        ),
        ("a = { x = 1, y = 2, z = 3 }", "a.y", "a = { x = 1, z = 3 }"),
        ("a = { x = 1, b.y = 2, b.z = 3 }", "a.b", "a = { x = 1 }"),
        (
            "a = {\n  x = 1, # c\n  y = 2,\n}",
            "a.y",
            "a = {\n  x = 1, # c\n}",
        ),
        ("t = 1\n\n[a]\nx = '#'\n", "a.x", "t = 1\n"),
        ("[a] # c\nx = 1\n", "a.x", "[a] # c\n"),
        (
            "[a]\n# c\nx = 1\ny = 2 # d\nz = 3\n",
            "a",
            "# c\n# x = 1\n# y = 2 # d\n",
        ),
        (
            "[events.e]\nrows.7.text = 'x'\n",
            "events.e.rows.7.text",
            "[events.e]\n\n[events.e.rows]\n7 = {}\n",
        ),
    ] {
        assert_eq!(after(before, edit), expected, "{edit}");
    }
}

#[test]
fn rows_are_relabelled_where_they_stand() {
    let text = "[events.e]\nrows.1-3.text = 'a' # c\nroll = 'd6'\nrows.1-3.from = 1\n[events.e.rows.4-6] # d\n";
    let mut editor = TomlEditor::parse("mine.toml", text).unwrap();
    editor
        .relabel(
            "events.e.rows",
            &[("1-3", "4-6".to_owned()), ("4-6", "7+".to_owned())].into(),
        )
        .unwrap();
    let expected =
        "[events.e]\nrows.\"4-6\".text = 'a' # c\nroll = 'd6'\n[events.e.rows.\"7+\"] # d\n";
    assert_eq!(editor.to_string(), expected);
}

#[test]
fn a_note_stays_with_its_own_key() {
    let sources = |text: &str| -> Vec<_> {
        own(text)
            .unwrap()
            .params
            .iter()
            .filter(|it| it.key.starts_with("knobs"))
            .map(|it| it.source)
            .collect()
    };
    let braces = after(
        "uses = 'a + b'\nknobs = {\n  a = 1 # assumed\n}",
        "knobs.b=2",
    );
    assert_eq!(sources(&braces), [Source::Assumed, Source::Author]);
    for commented in ["a = 1 # assumed: A", "# assumed: A\na = 1"] {
        let lines = after(
            &format!("uses = 'b'\n[knobs]\n{commented}\nb = 2"),
            "knobs.a",
        );
        assert_eq!(sources(&lines), [Source::Author], "{lines}");
    }
}

const UNTIDY: &str = r#"# 1
a.x = 1 # 2
b = { # 3
  x = 1, # 4
  # 5
  c = { x = 1, y = [1, # 6
    2] }, y = 2
  , c2.x = """
# no comment
"""
} # 7
'a' . c.y = 2

# 8
[ c.a ] # 9
  x = 1
[c2]
# 10
c.x = 1
y = 3
c.y = { x = 1 }
[c]
x = 1
# 11"#;

/// By another reader than the one that edits.
fn values(text: &str) -> BTreeMap<String, String> {
    fn gather(table: &dyn toml_edit::TableLike, prefix: &str, all: &mut BTreeMap<String, String>) {
        for (name, item) in table.iter() {
            match item.as_table_like() {
                Some(inner) => gather(inner, &format!("{prefix}{name}."), all),
                None => {
                    drop(all.insert(format!("{prefix}{name}"), item.to_string().replace(" ", "")))
                }
            }
        }
    }
    let mut all = BTreeMap::new();
    gather(
        text.parse::<toml_edit::DocumentMut>().unwrap().as_table(),
        "",
        &mut all,
    );
    // Only the start, since a comment may follow.
    all.into_iter()
        .map(|(key, value)| (key, value.chars().take(1).collect()))
        .collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_edits_change_only_their_own_keys_and_keep_every_comment(
        edits in prop::collection::vec("(a|b|c|c2|d)(\\.(a|c|c2|x|y)){1,2}(=[4-9])?|a|b|c|c2", 1..8),
    ) {
        let mut text = UNTIDY.to_owned();
        let mut expected = values(&text);
        for edit in &edits {
            text = after(&text, edit);
            let (key, value) = edit.split_once('=').unwrap_or((edit, ""));
            expected.retain(|old, _| !engine::params::is_within(old, key));
            if !value.is_empty() {
                expected.retain(|old, _| !engine::params::is_within(key, old));
                expected.insert(key.to_owned(), value.to_owned());
            }
            prop_assert_eq!(&values(&text), &expected, "{}", text);
        }
        for comment in 1..=11 {
            let comment = format!("# {comment}");
            prop_assert!(text.lines().any(|line| line.ends_with(&comment)), "{comment} in\n{text}");
        }
    }
}
