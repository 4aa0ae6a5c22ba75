//! What differs from the last pack in the same folder: the rules, and the numbers that an article quotes.

use super::manifest::{EarlierPack, Manifest, SavedAnswer};
use engine::estimate::{Estimate, Unit};
use engine::table::Cell;
use report::frame::{Datum, Table};
use report::{Answer, Quote, row};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// A quoted number that is printed differently now, or is new, or has gone.
#[derive(Serialize)]
struct Moved<'a> {
    question: &'a str,
    label: &'a str,
    before: Option<Estimate>,
    after: Option<Estimate>,
    change: Option<f64>,
    #[serde(skip)]
    unit: Unit,
}

#[derive(Serialize)]
struct Edit<'a> {
    scenario: &'a str,
    key: &'a str,
    before: &'a Value,
    after: &'a Value,
}

/// Adds to the summary of a pack. None of it goes in the pack, whose bytes must not depend on its past.
pub(super) fn add(
    earlier: &EarlierPack,
    manifest: &Manifest,
    saved: &[SavedAnswer],
    summary: &mut Answer,
    json: &mut Value,
) {
    let Some(edits) = earlier
        .manifest
        .as_ref()
        .map(|earlier| edits(earlier, manifest))
    else {
        return;
    };
    let before = |now: &SavedAnswer| earlier.saved.iter().find(|then| then.name == now.name);
    let pairs: Vec<_> = saved
        .iter()
        .filter_map(|now| Some((before(now)?, now)))
        .collect();
    let moved = pairs
        .iter()
        .flat_map(|(then, now)| moved(&now.name, &then.answer.quotes, &now.answer.quotes));
    let mut moved: Vec<_> = moved.collect();
    moved.sort_by_key(|moved| (moved.is_slight(), moved.change.is_none()));
    json["edits"] = json!(edits);
    json["moved"] = json!(moved);
    let headings = ["Scenario", "Key", "Was", "Now"];
    let rules = Table::of(
        "",
        "Rules edited since the last pack",
        &headings,
        edits.iter().map(Edit::row),
    );
    let headings = ["Question", "Number", "Was", "Now", "Moved by", ""];
    let numbers = Table::of(
        "",
        "Quoted numbers that moved",
        &headings,
        moved.iter().map(Moved::row),
    );
    summary.tables.extend(
        [rules, numbers]
            .into_iter()
            .filter(|table| table.height() > 0),
    );
    if moved.is_empty() && !pairs.is_empty() {
        summary
            .notes
            .push("No quoted number has moved since the last pack.".to_owned());
    }
}

fn edits<'a>(then: &'a Manifest, now: &'a Manifest) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for (scenario, after) in &now.rules {
        let Some(before) = then.rules.get(scenario) else {
            continue;
        };
        let keys: BTreeSet<_> = [before, after]
            .into_iter()
            .filter_map(Value::as_object)
            .flat_map(|rules| rules.keys())
            .collect();
        let all = keys.into_iter().map(|key| Edit {
            scenario,
            key,
            before: &before[key],
            after: &after[key],
        });
        edits.extend(all.filter(|edit| edit.before != edit.after));
    }
    edits
}

fn moved<'a>(question: &'a str, then: &'a [Quote], now: &'a [Quote]) -> Vec<Moved<'a>> {
    let find = |quotes: &[Quote], label: &str| {
        quotes
            .iter()
            .find(|quote| quote.label == label)
            .map(|quote| quote.value)
    };
    let gone = then
        .iter()
        .filter(|quote| find(now, &quote.label).is_none());
    let all = now.iter().chain(gone).map(|Quote { label, unit, .. }| {
        let before = find(then, label);
        let after = find(now, label);
        let change = before
            .zip(after)
            .map(|(before, after)| after.mean - before.mean);
        Moved {
            question,
            label,
            before,
            after,
            change,
            unit: *unit,
        }
    });
    all.filter(|moved| {
        moved.change != Some(0.0) && moved.shown(moved.before) != moved.shown(moved.after)
    })
    .collect()
}

impl Edit<'_> {
    fn row(&self) -> Vec<Datum> {
        let shown = |value: &Value| match value {
            Value::Null => "none".to_owned(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        row![
            self.scenario,
            self.key,
            shown(self.before),
            shown(self.after)
        ]
    }
}

impl Moved<'_> {
    fn is_slight(&self) -> bool {
        self.before
            .zip(self.after)
            .is_some_and(|(was, is)| was.low <= is.high && is.low <= was.high)
    }

    fn shown(&self, value: Option<Estimate>) -> Cell {
        value.map_or_else(Cell::default, |value| {
            Cell::number(0.0, value.show_mean(self.unit))
        })
    }

    fn row(&self) -> Vec<Datum> {
        let (change, remark) = match (self.before, self.after) {
            (Some(before), Some(after)) => {
                let places = before.decimals(self.unit).max(after.decimals(self.unit));
                // From the printed figures, so that the row adds up.
                let printed = |value: Estimate| {
                    let scale = 10f64.powi(value.decimals(self.unit) as i32);
                    (value.mean * self.unit.factor() * scale).round_ties_even() / scale
                };
                let change = printed(after) - printed(before);
                let points = if self.unit == Unit::Share {
                    " points"
                } else {
                    ""
                };
                let remark = if self.is_slight() {
                    "intervals overlap"
                } else {
                    ""
                };
                (
                    Cell::number(change, format!("{change:+.places$}{points}")),
                    remark,
                )
            }
            (None, _) => (Cell::default(), "new"),
            (_, None) => (Cell::default(), "gone"),
        };
        row![
            self.question,
            self.label,
            self.shown(self.before),
            self.shown(self.after),
            change,
            remark
        ]
    }
}
