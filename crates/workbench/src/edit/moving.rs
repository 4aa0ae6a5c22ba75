//! Putting a piece down, so that the file says where it really stands.

use crate::draft::Snapshot;
use crate::protocol::Edit;
use engine::scenario::Built;
use engine::tabletop::{Measure, Piece};
use engine::words::listed;
use engine::{Problem, Result};
use std::collections::BTreeMap;

/// A piece may be nudged this far to make it fit, in the board's units.
const NEAR_ENOUGH: f64 = 4.0;

/// Sets the numbers `to` by way of `make`. Gives any news of pieces that had to shift.
pub(super) fn put_down(
    draft: &mut Snapshot,
    id: &str,
    to: &BTreeMap<String, f64>,
    make: fn(&mut Snapshot, &[Edit]) -> Result<()>,
) -> Result<Option<String>> {
    let before = draft.built();
    let edits: Vec<_> = to
        .iter()
        .map(|(key, value)| Edit::set(key, *value))
        .collect();
    make(draft, &edits)?;
    // Dragging may be the way to mend a mistake, and there is then nothing to compare with.
    let Ok(before) = before else {
        return Ok(None);
    };
    let mut after = pieces(
        &draft
            .built()
            .map_err(|it| it.during("it cannot go there"))?,
    );
    let Some(piece) = after.iter().find(|it| it.id == id && it.table.is_none()) else {
        return Ok(None);
    };
    let name = piece.name.clone();
    let shift = |measure: &Measure| {
        to.get(&measure.key)
            .map_or(0.0, |it| (it - measure.value).abs())
    };
    let furthest = measures(piece).map(shift).fold(0.0, f64::max);
    if furthest > NEAR_ENOUGH {
        let cause = format!("there is no room for {name} there");
        return Err(Problem::new(cause).help("move what is in the way first"));
    }
    let mut news = Vec::new();
    if furthest > 0.0 {
        let settled: Vec<_> = measures(piece)
            .map(|it| Edit::set(&it.key, it.value))
            .collect();
        make(draft, &settled)?;
        after = pieces(&draft.built()?);
    }
    if furthest > 1.0 {
        news.push(format!("{name} went to the nearest place with room."));
    }
    let shifted = shifted(&pieces(&before), &after, id);
    if !shifted.is_empty() {
        news.push(format!("That has moved {} too.", listed(&shifted)));
    }
    Ok((!news.is_empty()).then(|| news.join(" ")))
}

fn pieces(built: &Built) -> Vec<Piece> {
    built.game.tabletop(&built.params).pieces
}

fn measures(piece: &Piece) -> impl Iterator<Item = &Measure> {
    piece.across.measures.iter().chain(&piece.down.measures)
}

/// The names of the other pieces that do not stand where they did.
fn shifted(before: &[Piece], after: &[Piece], moved: &str) -> Vec<String> {
    let has_shifted = |piece: &&Piece| {
        let old = before.iter().find(|old| old.id == piece.id);
        let values = |piece| Vec::from_iter(measures(piece).map(|it| it.value));
        piece.id != moved && old.is_some_and(|old| values(old) != values(piece))
    };
    let names = after
        .iter()
        .filter(has_shifted)
        .map(|piece| piece.name.clone());
    names.collect()
}
