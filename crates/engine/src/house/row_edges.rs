//! The edges between a table's rows. Each row but the lowest has a parameter `from`, so that a
//! sweep or a search can move the edge below it.

use super::RuleReader;
use super::row_labels::RowLabel;
use crate::Result;
use crate::band::Band;
use crate::expr::{Formula, Rolled};
use crate::params::{Field, Params, row_of};
use indexmap::IndexMap;

/// A row's title or text is used as its name if it is shorter than this.
const LONG_NAME: usize = 40;

/// Reads each `from`, and moves the bands of the `labels` to match.
pub(super) fn move_edges(
    event: &RuleReader,
    labels: &mut [RowLabel],
    roll: &Rolled<Formula>,
) -> Result<()> {
    if let Some(from) = event.given(&format!("rows.{}.from", labels[0].typed), "") {
        return Err(from
            .problem("the lowest row has no edge below it to move")
            .help("move the `from` of the row above"));
    }
    let (least, most) = roll.expression.bounds();
    for nth in 1..labels.len() {
        let band = labels[nth].band;
        // The row below and this one must each keep a total.
        let lowest = match labels[nth - 1].band.low {
            Some(low) => low + 1,
            None => (least as i64 + 1).min(band.first()),
        };
        let next_edge = labels
            .get(nth + 1)
            .and_then(|next| from_field(event, next).value().ok()?.number());
        let highest = match next_edge {
            Some(edge) => edge as i64 - 1,
            None => band.high.unwrap_or((most as i64).max(band.first())),
        };
        let from = from_field(event, &labels[nth])
            .whole(lowest..=highest.max(lowest))
            .map_err(|problem| problem.help("every row must keep at least one total"))?;
        if from != band.first() {
            labels[nth - 1].band.high = Some(from - 1);
            labels[nth].band.low = Some(from);
        }
    }
    Ok(())
}

fn from_field<'h>(event: &RuleReader<'h>, RowLabel { typed, band }: &RowLabel) -> Field<'h> {
    let given = |part| event.given(&format!("rows.{typed}.{part}"), "");
    let said = given("title").or_else(|| given("text"));
    let name = match said.and_then(|it| Some(it.value().ok()?.to_string())) {
        Some(name) if (1..LONG_NAME).contains(&name.len()) => format!("“{name}”"),
        _ => format!("the row {}", band.printed()),
    };
    event
        .at(
            &format!("rows.{typed}.from"),
            &format!("lowest roll for {name}"),
        )
        .or(band.first() as f64)
        .implied()
}

/// For each table, by its key `events.NAME.rows`: the new label of each row whose edges have moved.
pub(crate) fn relabelled(params: &Params) -> IndexMap<&str, IndexMap<&str, String>> {
    let mut tables = IndexMap::<_, IndexMap<_, _>>::new();
    for (table, label) in params.iter().filter_map(|param| row_of(&param.key)) {
        if let Some(band) = Band::parse(label) {
            tables.entry(table).or_default().insert(label, band);
        }
    }
    let relabel = |(table, rows)| Some((table, new_labels(params, table, rows)?));
    let tables = tables.into_iter().filter_map(relabel);
    tables.filter(|(_, labels)| !labels.is_empty()).collect()
}

fn new_labels<'p>(
    params: &Params,
    table: &str,
    mut typed: IndexMap<&'p str, Band>,
) -> Option<IndexMap<&'p str, String>> {
    typed.sort_by_key(|_, band| band.first());
    let mut moved = typed.clone();
    for (nth, (label, band)) in typed.iter().enumerate().skip(1) {
        let from = params.get(&format!("{table}.{label}.from"))?.number()? as i64;
        if from != band.first() {
            moved[nth - 1].high = Some(from - 1);
            moved[nth].low = Some(from);
        }
    }
    moved.retain(|label, band| typed[label] != *band);
    Some(
        moved
            .into_iter()
            .map(|(label, band)| (label, band.to_string()))
            .collect(),
    )
}
