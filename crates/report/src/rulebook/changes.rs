//! How a scenario differs from the game as printed: what has been added, and each number that has moved.

use crate::frame::{Datum, Table};
use crate::row;
use engine::params::{Kind, Param, Value};
use engine::words::label;
use indexmap::IndexMap;

/// The tables to which an author can add, and what one thing in each is called.
const HOUSE_RULES: [(&str, &str); 6] = [
    ("events", "a new event"),
    ("modifiers", "a new modifier"),
    ("arrivals", "a late arrival"),
    ("counters", "a new counter"),
    ("characters", "a new character"),
    ("places", "a new place"),
];
/// The same, where the printed game has some of its own.
const THINGS: [(&str, &str); 6] = [
    ("terrain", "new terrain"),
    ("areas", "a new area"),
    ("sides", "a new side"),
    ("units", "a new kind of unit"),
    ("weapons", "a new weapon"),
    ("troops", "a new type of troops"),
];
/// A longer formula would not fit its cell, and stands in the rules.
const LONGEST_FORMULAS: usize = 20;

/// `rules` are all the parameters but the players' own.
pub(crate) fn changes<'p>(rules: impl Iterator<Item = &'p Param>) -> Option<Table> {
    let mut things: IndexMap<Vec<&str>, Vec<&Param>> = IndexMap::new();
    for param in rules.filter(|param| !param.idle && !param.key.starts_with("print.")) {
        things
            .entry(param.key.split('.').take(2).collect())
            .or_default()
            .push(param);
    }
    let mut rows = Vec::new();
    for (key, params) in &things {
        match addition(key, params) {
            Some(_) if part(params, "printed") == Some(&Value::Bool(false)) => {}
            Some(what) => {
                let title = part(params, "title").or(part(params, "name"));
                rows.push(row![
                    title.map_or(label(key[1]), Value::to_string),
                    "",
                    what
                ]);
            }
            None => rows.extend(params.iter().filter_map(|param| edit(param))),
        }
    }
    let note = "Some of the earlier values may have been our assumptions, and not the article's.";
    let table = Table::of("edits", "What has changed", &["Rule", "Was", "Now"], rows);
    (table.height() > 0).then(|| table.noted([note]))
}

/// What the thing with that `key` and those `params` is, if the printed game does not have it.
fn addition(key: &[&str], params: &[&Param]) -> Option<&'static str> {
    let [table, _name] = key else {
        return None;
    };
    let called =
        |kinds: [(&'static str, &'static str); 6]| kinds.into_iter().find(|(it, _)| it == table);
    let first_rule = params.iter().find(|param| !is_words(param));
    let is_new = first_rule.is_some_and(|param| param.printed.is_none());
    let (_, what) = called(HOUSE_RULES).or(called(THINGS).filter(|_| is_new))?;
    Some(what)
}

fn part<'p>(params: &[&'p Param], name: &str) -> Option<&'p Value> {
    let is_meant = |param: &&&Param| param.key.splitn(3, '.').nth(2) == Some(name);
    params.iter().find(is_meant).map(|param| &param.value)
}

/// Whether it only says what to call something, or how to word it.
fn is_words(param: &Param) -> bool {
    param.kind == Kind::Other
        && [".name", ".title", ".text", ".rule"]
            .iter()
            .any(|it| param.key.ends_with(it))
}

fn edit(param: &Param) -> Option<Vec<Datum>> {
    if !param.changed() || is_words(param) {
        return None;
    }
    let shown = |value: &Value| match value {
        Value::Bool(is_on) => if *is_on { "yes" } else { "no" }.to_owned(),
        _ => param.show(value),
    };
    let was = param.printed.as_ref().map(shown).unwrap_or_default();
    let now = shown(&param.value);
    let is_a_formula = matches!(param.kind, Kind::Other | Kind::Condition);
    Some(
        if is_a_formula && was.len() + now.len() > LONGEST_FORMULAS {
            row![&param.description, "", "rewritten"]
        } else {
            row![&param.description, was, now]
        },
    )
}
