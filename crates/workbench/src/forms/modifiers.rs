//! What a modifier can change, and the line that changes it.

use super::DraftRules;
use crate::protocol::{Choice, Edit, Input, InputKind, Slot};
use engine::params::{Kind, Param};
use engine::table::Table;
use engine::{Problem, Result};

const ADD: &str = "add";
const SET: &str = "set";

pub(super) fn inputs(rules: &DraftRules) -> [Input; 2] {
    let changeable = rules.outline.iter().flat_map(|it| &it.offers.changeable);
    let changeable: Vec<_> = changeable.filter_map(|key| rules.param(key)).collect();
    let is_open = |param: &&Param| !param.idle && !rules.is_in_a_plan(&param.key);
    let choice = |it: &Param| Choice::new(&it.key, &it.description).under(rules.heading(&it.key));
    let can_be_added_to = |key: &str| {
        let is_a_number = |it: &Param| matches!(it.kind, Kind::Number { .. }) && !it.is_blank();
        changeable.iter().any(|it| it.key == key && is_a_number(it))
    };
    let tables = rules.built.game.printed(&rules.built.params);
    let columns = tables
        .iter()
        .flat_map(|it| whole_columns(it, can_be_added_to));
    let mut targets: Vec<_> = columns.collect();
    targets.extend(changeable.iter().copied().filter(is_open).map(choice));
    let verbs = vec![
        Choice::new(ADD, "Add to it"),
        Choice::new(SET, "Replace it"),
    ];
    [
        Input {
            slot: Slot::Rule,
            label: "The rule".to_owned(),
            kind: InputKind::List(targets),
        },
        Input {
            slot: Slot::Verb,
            label: "How".to_owned(),
            kind: InputKind::List(verbs),
        },
    ]
}

/// A pattern for each column of a printed table whose keys differ only in their second part.
fn whole_columns(table: &Table, can_change: impl Fn(&str) -> bool) -> Vec<Choice> {
    let is_grid = table.columns.len() > 2;
    if !is_grid {
        return Vec::new();
    }
    let pattern = |key: &str| match key.splitn(3, '.').collect::<Vec<_>>()[..] {
        [first, _, rest] => Some(format!("{first}.*.{rest}")),
        _ => None,
    };
    let mut choices = Vec::new();
    for (column, name) in table.columns.iter().enumerate() {
        let cells = table.rows.iter().filter_map(|row| row.get(column));
        let cells = cells.filter(|cell| can_change(&cell.key));
        let patterns: Vec<_> = cells.filter_map(|cell| pattern(&cell.key)).collect();
        if patterns.len() > 1 && patterns.iter().all(|other| *other == patterns[0]) {
            let label = format!("{name}, in every row");
            choices.push(Choice::new(&patterns[0], label).under(&table.title));
        }
    }
    choices
}

/// A line in the modifier `table` for the rule `target`, to be given its number afterwards.
pub(super) fn line(rules: &DraftRules, table: &str, target: &str, verb: &str) -> Result<Edit> {
    let param = rules.param(target);
    let is_number =
        param.is_none_or(|param| matches!(param.kind, Kind::Number { .. } | Kind::Other));
    let verb = if is_number && verb == ADD { ADD } else { SET };
    let key = format!("{table}.{verb}.{target}");
    if rules.as_given(&key).is_some() {
        return Err(Problem::new("this modifier already changes that rule"));
    }
    Ok(match param {
        Some(param) if verb == SET => Edit::set(key, param.value.clone()),
        _ => Edit::set(key, 0),
    })
}
