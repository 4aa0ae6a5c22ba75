//! Which conditions can hold together.

use super::bounds::{Guards, assume, verdict};
use super::node::Node;
use super::{Fact, FactKind, Parsed};

/// Wider than any fact, so that nothing is ruled out on the strength of a range alone.
const ANYTHING: (f64, f64) = (-1e9, 1e9);

/// A condition whose answer tells something of the facts.
pub(crate) struct Premise(Node);

impl Premise {
    /// A condition with dice tells nothing for certain.
    pub(crate) fn of(condition: &Parsed) -> Option<Self> {
        condition
            .handfuls
            .is_empty()
            .then(|| Self(condition.node.clone()))
    }
}

/// Every set of the `premises` that may hold while the rest fail, as a bit for each, lowest first.
/// It errs towards too many, and of `None` it supposes either answer.
pub(crate) fn possible_sets(premises: &[Option<Premise>], facts: &[Fact]) -> Vec<u8> {
    let widened = |fact: &Fact| match fact.kind {
        FactKind::Truth => fact.clone().within(0, 1),
        _ => fact.clone().within(ANYTHING.0, ANYTHING.1),
    };
    let facts: Vec<Fact> = facts.iter().map(widened).collect();
    let mut cases = vec![Case {
        set: 0,
        guards: Guards::new(),
    }];
    for (number, premise) in premises.iter().enumerate() {
        let mut finer = Vec::new();
        for holds in [false, true] {
            for case in &cases {
                let mut guards = case.guards.clone();
                if let Some(Premise(condition)) = premise {
                    if verdict(condition, &facts, &guards) == Some(!holds) {
                        continue;
                    }
                    assume(condition, holds, &mut guards);
                }
                finer.push(Case {
                    set: case.set | u8::from(holds) << number,
                    guards,
                });
            }
        }
        cases = finer;
    }
    cases.into_iter().map(|case| case.set).collect()
}

/// One way in which the premises so far may come out, and what that tells of the facts.
struct Case {
    set: u8,
    guards: Guards,
}
