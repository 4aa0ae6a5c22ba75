//! What cannot be rolled or tallied at the table, and what playing the nearest thing instead would change.

use super::{Inquiry, Setup};
use crate::findings::playable::Mended;
use engine::game::Unrollable;

pub(super) fn examine(inquiry: &Inquiry) -> Vec<Mended> {
    let built = inquiry.built;
    let is_a_rule = |it: &Unrollable| {
        let mut keys = it.keys.iter();
        keys.all(|key| built.scenario.side_of(key).is_none())
    };
    let all: Vec<Unrollable> = (built.game.unrollable(&built.params).into_iter())
        .chain(Unrollable::chances(&built.params))
        .filter(is_a_rule)
        .collect();
    all.into_iter().map(|it| mended(inquiry, it)).collect()
}

/// Under the players that were set, or if they never meet the rule, under the first who do.
fn mended(inquiry: &Inquiry, unrollable: Unrollable) -> Mended {
    let edits = [Vec::new(), unrollable.mend.clone()];
    let play = |setup: &Setup, games: u64| {
        let mut played = setup.versus(&inquiry.lab.confirming(), &edits, games);
        played.pop().flatten()
    };
    let is_touched = |setup: &&&Setup| {
        let played = play(setup, inquiry.glance());
        played.is_some_and(|it| it.differences.iter().flatten().any(|by| by.mean != 0.0))
    };
    let setup = inquiry.tried.iter().find(is_touched);
    let setup = setup.unwrap_or(&inquiry.tried[0]);
    // Only one setup is played, so it has a whole experiment to itself.
    let played = play(setup, inquiry.games * inquiry.tried.len() as u64);
    Mended {
        unrollable,
        setup: setup.name(),
        played,
    }
}
