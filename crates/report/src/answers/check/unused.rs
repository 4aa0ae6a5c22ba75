//! What of the log was passed over, so that nothing is left out unseen.

use crate::answers::words;
use lab::findings::{Check, NoGame};
use std::ops::RangeInclusive;

const REASONS: [(NoGame, &str); 6] = [
    (NoGame::Total, "as totals or averages"),
    (
        NoGame::Unplayed,
        "as not yet played, with only formulas or tick boxes filled down",
    ),
    (NoGame::NoResults, "as having no results"),
    (NoGame::Title, "above the headings"),
    (NoGame::Headings, "as repeated headings"),
    (NoGame::Remark, "as remarks"),
];

pub(super) fn notes(check: &Check) -> Vec<String> {
    let quoted = |names: &[String]| {
        names
            .iter()
            .map(|name| format!("“{name}”"))
            .collect::<Vec<_>>()
    };
    let unused = &check.unused;
    let mut notes = Vec::new();
    if let Some(sheet) = check.sheet.as_ref().filter(|_| !unused.sheets.is_empty()) {
        let others = words::all(quoted(&unused.sheets));
        notes.push(format!(
            "The games are from the sheet “{sheet}”. Passed over: {others}."
        ));
    }
    if !check.passed_over.is_empty() {
        notes.push(format!(
            "Passed over as notes: {}.",
            words::all(quoted(&check.passed_over))
        ));
    }
    if !unused.empty_columns.is_empty() {
        notes.push(format!(
            "Passed over as empty: {}.",
            words::some(quoted(&unused.empty_columns))
        ));
    }
    for (why, reason) in REASONS {
        let numbers: Vec<_> = unused
            .rows
            .iter()
            .filter(|it| it.why == why)
            .map(|it| it.row)
            .collect();
        if !numbers.is_empty() {
            notes.push(format!("Passed over {reason}: {}.", rows(&numbers)));
        }
    }
    notes
}

/// "row 4", "rows 4 and 7 to 12".
fn rows(numbers: &[u64]) -> String {
    let runs = numbers
        .chunk_by(|one, next| one + 1 == *next)
        .map(|run| run[0]..=run[run.len() - 1]);
    let told = |run: RangeInclusive<u64>| match run.end() - run.start() {
        0 | 1 => run.map(|row| row.to_string()).collect(),
        _ => vec![format!("{} to {}", run.start(), run.end())],
    };
    format!(
        "{} {}",
        if numbers.len() == 1 { "row" } else { "rows" },
        words::all(runs.flat_map(told))
    )
}
