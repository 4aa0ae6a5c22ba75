//! What cannot be rolled or tallied at the table, and what playing the nearest thing instead would change.

use super::{Inquiry, Setup};
use crate::findings::Measured;
use crate::findings::playable::Mended;
use crate::play::{Lab, Stopping};
use engine::game::Unrollable;
use rayon::prelude::*;

/// What a mend changes need be known no more closely than to this part of a slight change.
const CLOSE_ENOUGH: f64 = 0.1;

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
    all.into_par_iter().map(|it| mended(inquiry, it)).collect()
}

/// Under the players that were set, or if they never meet the rule, under the first who do.
fn mended(inquiry: &Inquiry, unrollable: Unrollable) -> Mended {
    let edits = [Vec::new(), unrollable.mend.clone()];
    let lab = inquiry.lab.confirming();
    let play =
        |setup: &Setup, lab: &Lab, games: u64| setup.versus(lab, &edits, games).pop().flatten();
    let is_touched = |setup: &&&Setup| {
        let played = play(setup, &lab, inquiry.glance());
        played.is_some_and(|it| it.differences.iter().flatten().any(|by| by.mean != 0.0))
    };
    let setup = inquiry.tried.iter().find(is_touched);
    let setup = setup.unwrap_or(&inquiry.tried[0]);
    // Only one setup is played, so it has a whole experiment to itself.
    let is_settled = |all: &[Measured], arm: usize| {
        let is_close = |&metric: &usize| {
            all[arm].difference(metric).half_width() < CLOSE_ENOUGH * inquiry.slight[metric]
        };
        inquiry.headline.iter().all(is_close)
    };
    let lab = lab.stopping(Stopping {
        fewest: inquiry.games,
        is_settled: &is_settled,
    });
    let played = play(setup, &lab, inquiry.games * inquiry.tried.len() as u64);
    Mended {
        unrollable,
        setup: setup.name(),
        played,
    }
}
