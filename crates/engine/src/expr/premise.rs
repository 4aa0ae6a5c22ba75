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
    // Conditions on different things tell nothing of one another, so each group is explored alone.
    let mut sets = vec![0];
    for group in groups(premises, &facts) {
        let mut of_group = Vec::new();
        explore(&group, &facts, &mut Guards::new(), 0, &mut of_group);
        let combined = sets
            .iter()
            .flat_map(|set| of_group.iter().map(move |other| set | other));
        sets = combined.collect();
    }
    sets.sort_unstable();
    sets
}

/// A premise, with its bit in a set and the facts that it names.
struct Member<'p> {
    bit: u8,
    condition: Option<&'p Node>,
    facts: Vec<usize>,
}

/// The premises, in groups that share no fact and no family of facts. Each is in the order written.
fn groups<'p>(premises: &'p [Option<Premise>], facts: &[Fact]) -> Vec<Vec<Member<'p>>> {
    let are_related = |one: usize, other: usize| {
        one == other || (facts[one].family.is_some() && facts[one].family == facts[other].family)
    };
    let mut groups: Vec<Vec<Member>> = Vec::new();
    for (number, premise) in premises.iter().enumerate() {
        let condition = premise.as_ref().map(|premise| &premise.0);
        let is_named = |&fact: &usize| condition.is_some_and(|it| it.uses(fact));
        let named: Vec<_> = (0..facts.len()).filter(is_named).collect();
        let touches = |group: &mut Vec<Member>| {
            let mut theirs = group.iter().flat_map(|member| &member.facts);
            theirs.any(|&their| named.iter().any(|&own| are_related(own, their)))
        };
        let mut joined: Vec<_> = groups.extract_if(.., touches).flatten().collect();
        joined.push(Member {
            bit: 1 << number,
            condition,
            facts: named,
        });
        joined.sort_by_key(|member| member.bit);
        groups.push(joined);
    }
    groups
}

/// Adds to `found` each way in which the `members` may come out, given the `guards` and the `set` so far.
fn explore(members: &[Member], facts: &[Fact], guards: &mut Guards, set: u8, found: &mut Vec<u8>) {
    let Some((member, rest)) = members.split_first() else {
        return found.push(set);
    };
    let settled = member.condition.and_then(|it| verdict(it, facts, guards));
    for holds in [false, true] {
        if settled == Some(!holds) {
            continue;
        }
        let known_before = guards.len();
        if let Some(condition) = member.condition {
            assume(condition, holds, guards);
        }
        explore(
            rest,
            facts,
            guards,
            if holds { set | member.bit } else { set },
            found,
        );
        guards.truncate(known_before);
    }
}
