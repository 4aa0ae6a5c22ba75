//! The Rules tab: the game's printed tables, and then every other rule under its heading.

use super::DraftRules;
use super::removable::is_an_addition;
use super::schema::{Heading, SCORING, grouped, top};
use super::{templates, words};
use crate::protocol::{Action, Block, Edit, TableCell, Value};
use engine::params::Source;
use engine::table::{Cell, Table};
use std::collections::HashSet;

pub(super) fn form(rules: &DraftRules) -> Vec<Block> {
    let mut elsewhere = templates::house_tables(rules);
    elsewhere.extend([SCORING, "print"]);
    elsewhere.extend(rules.sides().iter().map(String::as_str));
    elsewhere.extend(&rules.forms.board.tables);
    let belongs = |key: &str| !elsewhere.contains(&top(key));

    let mut tables = rules.built.game.printed(&rules.built.params);
    tables.retain(|table| keys(table).any(belongs));
    let in_tables: HashSet<_> = tables.iter().flat_map(keys).collect();
    let all_keys = rules.built.params.iter().map(|param| param.key.as_str());
    let others = all_keys.filter(|key| belongs(key) && !in_tables.contains(key));
    let headed = others.map(|key| {
        let title = rules.heading(key);
        (Heading { title, open: false }, Block::field(key))
    });
    let mut blocks = vec![words::of_the_scenario(rules)];
    blocks.extend(tables.iter().map(block).chain(grouped(headed)));
    blocks
}

/// Puts back each printed value, and takes out what has been added to a printed table.
pub(super) fn reset_all(rules: &DraftRules) -> Option<Action> {
    let mut edits = Vec::new();
    for param in rules.built.params.iter() {
        let key = param.key.clone();
        match &param.printed {
            Some(printed)
                if param.source == Source::Edited && rules.built.params.list_of(&key).is_none() =>
            {
                let printed = Value(printed.clone());
                edits.push(Edit::Reset { key, printed });
            }
            None if is_an_addition(rules, &key) => edits.push(Edit::Remove { key }),
            _ => {}
        }
    }
    let label = match edits.len() {
        0 => return None,
        1 => "Reset the 1 change".to_owned(),
        count => format!("Reset all {count} changes"),
    };
    Some(Action::edits(label, edits))
}

fn keys(table: &Table) -> impl Iterator<Item = &str> {
    let keys = table.rows.iter().flatten().map(|cell| cell.key.as_str());
    keys.filter(|key| !key.is_empty())
}

fn block(table: &Table) -> Block {
    let cell = |cell: &Cell| match cell.key.as_str() {
        "" => TableCell::Text(cell.show()),
        key => TableCell::Key(key.to_owned()),
    };
    let rows = table.rows.iter().map(|row| row.iter().map(cell).collect());
    Block::Table {
        title: table.title.clone(),
        columns: table.columns.clone(),
        rows: rows.collect(),
    }
}
