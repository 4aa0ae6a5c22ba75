//! The Rules tab: the game's printed tables, and then every other rule under its heading.

use super::DraftRules;
use super::house;
use super::schema::{Heading, SCORING, grouped, top};
use crate::protocol::{Block, TableCell};
use engine::table::{Cell, Table};
use std::collections::HashSet;

pub(super) fn form(rules: &DraftRules) -> Vec<Block> {
    let mut elsewhere = house::kinds(rules);
    elsewhere.push(SCORING);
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
    tables.iter().map(block).chain(grouped(headed)).collect()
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
