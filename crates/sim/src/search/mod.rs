//! What the game offers to a search for a better policy, and the words for what it finds.

mod advice;
mod decisions;
mod routes;

pub(crate) use advice::{advice, gain};
pub(crate) use decisions::decisions;
pub(crate) use routes::{pinned, rows};

use crate::policy::Plan;
use crate::rules::Setup;
use engine::moves::Move;
use engine::params::Params;

/// Each switch's choice as the usual one in its place, and other routes.
pub(crate) fn moves(setup: &Setup, plan: &Plan, params: &Params) -> Vec<Move> {
    let folded = params.iter().filter_map(|param| {
        let (table, part) = param.key.rsplit_once('.')?;
        let is_choice = table.starts_with("policy.switch.") && ["route", "share"].contains(&part);
        is_choice.then(|| Move::drop(table).and(format!("policy.{part}"), param.value.clone()))
    });
    folded.chain(routes::moves(setup, plan)).collect()
}
