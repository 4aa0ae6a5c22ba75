//! Rows made ready for games that are not yet played, where only their values are left to show it: a formula or
//! a tick box was filled down, and the sheet saved as CSV.

use super::{Field, Table};
use crate::findings::ColumnKind;
use crate::input::log::cell;
use crate::input::log::grid::{Origin, Row};
use engine::{Problem, Result};

/// What a formula makes of empty cells: nothing, everything, or an error.
fn is_idle(field: &Field, row: &Row) -> bool {
    let is_all = |value: f64| {
        field.column.kind != ColumnKind::YesOrNo && value == *field.column.range.end() as f64
    };
    is_error(field, row)
        || field
            .read(row)
            .ok()
            .flatten()
            .is_some_and(|value| value == 0.0 || is_all(value))
}

fn is_error(field: &Field, row: &Row) -> bool {
    field.is_filled(row) && row.text(field.place).starts_with('#')
}

fn is_a_share_of_nothing(field: &Field, row: &Row) -> bool {
    field.column.kind == ColumnKind::Share && field.read(row).ok().flatten() == Some(0.0)
}

/// Whether they differ only in the number of the game.
fn are_alike(table: &Table, one: &Row, other: &Row) -> bool {
    let is_not_the_number = |&(place, _): &(usize, &str)| !table.numbers_games(place);
    one.filled()
        .filter(is_not_the_number)
        .eq(other.filled().filter(is_not_the_number))
}

/// For each of `rows`, whether it awaits its game. The last rows show it: they are all alike, hold what a formula
/// makes of nothing, and lack something that most of the games have.
pub(super) fn among(table: &Table, rows: &[&Row]) -> Result<Vec<bool>> {
    let Some(&last) = rows.last() else {
        return Ok(Vec::new());
    };
    let alike: Vec<_> = rows.iter().map(|row| are_alike(table, row, last)).collect();
    let run = alike.iter().rev().take_while(|&&it| it).count();
    let played: Vec<_> = rows
        .iter()
        .zip(&alike)
        .filter(|(_, alike)| !**alike)
        .map(|(row, _)| *row)
        .collect();
    let any = |test: fn(&Field, &Row) -> bool| table.fields.iter().any(|field| test(field, last));

    let mut filled = vec![0; table.width];
    for (place, _) in played
        .iter()
        .flat_map(|row| row.filled())
        .filter(|&(place, _)| place < table.width)
    {
        filled[place] += 1;
    }
    let is_ticked = |place| {
        table
            .fields
            .iter()
            .any(|it| it.place == place && it.cells.is_ticked())
    };
    let lacks = |place: usize| {
        cell::is_blank(last.text(place)) && 2 * filled[place] > played.len() && !is_ticked(place)
    };
    let lacks_something = (0..table.width).any(lacks);
    let smacks_of_a_formula = any(is_a_share_of_nothing)
        || any(is_error)
        || any(|field, row| row.origin(field.place) == Origin::Idle);
    let signs = run + usize::from(smacks_of_a_formula);
    let is_text =
        |text: &str| !cell::is_value(text) && !cell::is_blank(text) && !text.starts_with('#');
    let is_noted = run == 1
        && last
            .filled()
            .any(|(place, text)| is_text(text) && !table.numbers_games(place));

    let is_doubtful = if played.is_empty()
        || is_noted
        || !any(|field, row| field.is_filled(row) && is_idle(field, row))
    {
        false
    } else if lacks_something && signs > 2 {
        return Ok(alike);
    } else if lacks_something {
        signs == 2
    } else {
        // The formulas may draw on another sheet.
        let is_all_idle = table
            .fields
            .iter()
            .all(|field| !field.is_filled(last) || is_idle(field, last));
        let is_new = !played
            .iter()
            .any(|row| table.fields.iter().any(|it| is_a_share_of_nothing(it, row)));
        run > 1 && smacks_of_a_formula && is_all_idle && is_new
    };
    if is_doubtful {
        let place = table.place(rows[rows.len() - run]);
        return Err(Problem::new(format!(
            "{place} could be a game, or a formula or tick box filled down too far"
        ))
        .help("clear the rows of games not yet played; if these were played, give the last of them a note"));
    }
    Ok(vec![false; rows.len()])
}
