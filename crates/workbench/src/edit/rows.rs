//! Changing the label of a table's row, or the name of a level.

use crate::draft::{File, Snapshot};
use crate::forms::DraftRules;
use engine::band::making_way;
use engine::{Problem, Result};

/// With no new label it is taken out.
pub(super) fn relabel(
    draft: &mut Snapshot,
    table: &str,
    from: &str,
    to: Option<&str>,
) -> Result<()> {
    let to = to.map(str::trim);
    if to.is_some_and(|to| to.is_empty() || to.contains('.')) {
        return Err(Problem::new("it needs a name, with no full stop in it"));
    }
    if table.ends_with(".rows") {
        return make_way(draft, table, Some(from), to);
    }
    let Some(to) = to else {
        return draft.remove(&format!("{table}.{from}"));
    };
    let taken = DraftRules::of(draft)?.names_in(table);
    if to != from && taken.iter().any(|name| name == to) {
        return Err(Problem::new(format!("there is one called “{to}” already")));
    }
    let labels = [(from, to.to_owned())].into();
    draft.rewrite(File::Scenario, |editor| editor.relabel(table, &labels))
}

/// Takes a row from its `old` totals to its `new` ones, while its neighbours give way or close up.
pub(super) fn make_way(
    draft: &mut Snapshot,
    table: &str,
    old: Option<&str>,
    new: Option<&str>,
) -> Result<()> {
    let mut others = DraftRules::of(draft)?.names_in(table);
    others.retain(|label| Some(label.as_str()) != old);
    // It must fit among the others as they stand, before any takes over what it gives up.
    making_way(&others, None, new)?;
    let mut labels = making_way(&others, old, new)?;
    match (old, new) {
        (Some(old), Some(new)) => drop(labels.insert(old, new.to_owned())),
        (Some(old), None) => draft.remove(&format!("{table}.{old}"))?,
        (None, _) => {}
    }
    draft.rewrite(File::Scenario, |editor| editor.relabel(table, &labels))
}
