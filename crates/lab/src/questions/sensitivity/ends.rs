//! Which parameters move, and how far each may go alone.

use crate::input::vary::{Given, Reach, Vary, has_range};
use engine::params::{Param, Value};
use engine::scenario::Built;
use engine::{Problem, Result};
use rayon::prelude::*;

/// The most settings that one question may try.
const MOST_ENDS: usize = 10_000;

pub(super) struct Factor {
    pub(super) param: Param,
    /// The legal settings to try. With none, it cannot move unless another rule moves too.
    pub(super) ends: Vec<Value>,
    /// An end of its range was illegal beside the other rules, so a nearer value stands in.
    pub(super) stepped_in: bool,
}

pub(super) fn factors(built: &Built, vary: &[String]) -> Result<Vec<Factor>> {
    let rules = built
        .params
        .iter()
        .filter(|param| built.scenario.side_of(&param.key).is_none() && has_range(param));
    let all: Vec<Vary> = match vary {
        [] => rules.map(Vary::bare).collect::<Result<_>>()?,
        _ => Vary::parse_all(vary, &built.params, Reach::Everything)?,
    };
    if all
        .iter()
        .map(|vary| {
            if vary.given == Given::List {
                vary.values.len()
            } else {
                2
            }
        })
        .sum::<usize>()
        > MOST_ENDS
    {
        return Err(Problem::new(format!(
            "that is more than the limit of {MOST_ENDS} settings to try"
        ))
        .help("name fewer keys or values with --vary"));
    }
    // Collected in two steps, so that the complaint is always the first one.
    let factors: Vec<_> = all
        .into_par_iter()
        .map(|vary| factor(built, vary))
        .collect();
    let factors: Vec<_> = factors.into_iter().collect::<Result<_>>()?;
    if factors.iter().all(|factor| factor.ends.is_empty()) {
        return Err(
            Problem::new("nothing here can be moved from its present value")
                .help("name other keys or values with --vary"),
        );
    }
    Ok(factors)
}

fn factor(
    built: &Built,
    Vary {
        param,
        mut values,
        given,
        ..
    }: Vary,
) -> Result<Factor> {
    let check = |value: &Value| {
        let moved = built.scenario.with_values([(&*param.key, value.clone())]);
        moved
            .build()
            .map(drop)
            .map_err(|problem| problem.during(format!("at {} = {value}", param.key)))
    };
    if matches!(given, Given::Range { .. }) {
        values.drain(1..values.len() - 1);
    }
    let now = values.iter().position(|value| *value == param.value);
    let mut ends = Vec::new();
    let mut stepped_in = false;
    match (given, now.filter(|_| param.number().is_some())) {
        (Given::Nothing, Some(now)) => {
            let downwards: Vec<_> = values[now + 1..].iter().rev().collect();
            for inwards in [values[..now].iter().collect(), downwards] {
                let legal = inwards.iter().position(|value| check(value).is_ok());
                stepped_in |= !inwards.is_empty() && legal != Some(0);
                ends.extend(legal.map(|at| inwards[at].clone()));
            }
        }
        _ => {
            for value in values.into_iter().filter(|value| *value != param.value) {
                match check(&value) {
                    Ok(()) => ends.push(value),
                    Err(_) if given == Given::Nothing => stepped_in = true,
                    Err(problem) => return Err(problem),
                }
            }
        }
    }
    Ok(Factor {
        param,
        ends,
        stepped_in,
    })
}
