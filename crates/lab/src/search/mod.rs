//! The search for one side's strongest written policy: hill climbing from several starts, of which
//! fewer and fewer go on, and then the plainest policy that plays as well as the best of them.
//!
//! `run.rs` has the whole course of a search, and is the place to start reading.
//!
//! A *move* is a change to a policy. The *incumbent* is the policy that the moves must beat. In a
//! *heat* a *field* of them plays on common dice, and a *round* is a series of heats with a thinner
//! field in each. *Effort* is a number of games. A *half-width* is half of a 95% interval.

pub(crate) mod both;
mod candidate;
mod climb;
mod conditions;
mod definition;
mod difference;
mod goal;
mod history;
mod moves;
mod round;
mod run;
mod schedule;
mod searcher;
mod simplify;

pub(crate) use candidate::{changed, changed_plan};
pub(crate) use definition::{EXPERT, Search};

use engine::scenario::{Built, Policy};

/// The name that stands for searched play.
pub(crate) const BEST: &str = "best";

/// The name of each of the side's plans, with the share of games in which it is drawn.
pub(crate) fn shares(built: &Built, side: usize) -> Vec<(String, f64)> {
    let table = &built.scenario.sides()[side];
    let share = |plan: &Policy| {
        let chance = built
            .params
            .get(&format!("{table}.mix.{}.chance", plan.name));
        // A policy that is no mix has one plan, and gives it no chance.
        let percent = chance.and_then(|chance| chance.number()).unwrap_or(100.0);
        (plan.name.clone(), percent / 100.0)
    };
    built
        .scenario
        .policy(side)
        .plans()
        .into_iter()
        .map(share)
        .collect()
}
