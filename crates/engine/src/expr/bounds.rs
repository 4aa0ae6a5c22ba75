//! What an expression can come to, worked out before play. It errs on the wide side, and learns
//! from guards: inside `if(arrived > 0, ...)` a division by `arrived` is safe.

use super::node::{Node, Op, SAME};
use super::{Fact, FactKind};
use crate::calendar;

/// No fact is finer than this, which bounds what a guarded division can come to.
const FINEST: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) least: f64,
    pub(super) most: f64,
    pub(super) whole: bool,
    zero_ruled_out: bool,
}

/// A comparison that is known to hold.
#[derive(Clone, Debug)]
pub(super) struct Guard {
    pub(super) subject: Node,
    op: Op,
    pub(super) other: Node,
}

/// All that is known to hold round a part of an expression.
pub(super) type Guards = Vec<Guard>;

impl Guard {
    /// Whether the facts' ranges, or what is `known` besides, rule it out.
    pub(super) fn must_fail(&self, facts: &[Fact], known: &Guards) -> bool {
        let test = Node::pair(self.op, self.subject.clone(), self.other.clone());
        verdict(&test, facts, known) == Some(false)
    }

    /// The yes or no fact that it says is true, if it says that.
    fn true_fact(&self) -> Option<usize> {
        match (&self.subject, self.op, &self.other) {
            (Node::Fact(fact), Op::Equal, Node::Number(1.0)) => Some(*fact),
            _ => None,
        }
    }
}

/// Adds what follows from `test` coming out as `holds`.
pub(super) fn assume(test: &Node, holds: bool, guards: &mut Guards) {
    let guard = |subject, op, other| Guard { subject, op, other };
    let Node::Pair(op, sides) = test else {
        return guards.push(guard(test.clone(), Op::Equal, Node::Number(holds.into())));
    };
    let [left, right] = &**sides;
    if (*op == Op::And && holds) || (*op == Op::Or && !holds) {
        assume(left, holds, guards);
        assume(right, holds, guards);
    } else if let Some(opposite) = op.opposite() {
        let op = if holds { *op } else { opposite };
        // `not x` is kept as `x == 0`.
        if *right == Node::Number(0.0) && matches!(op, Op::Equal | Op::Unequal) {
            assume(left, op == Op::Unequal, guards);
        }
        guards.push(guard(left.clone(), op, right.clone()));
    }
}

/// The answer of the yes or no `node`, if the ranges of its facts settle it.
pub(super) fn verdict(node: &Node, facts: &[Fact], guards: &Guards) -> Option<bool> {
    let bounds = |node: &Node| Bounds::of(node, facts, guards);
    let Node::Pair(op, sides) = node else {
        let Bounds { least, most, .. } = bounds(node);
        return (least == most).then_some(least != 0.0);
    };
    let [left, right] = &**sides;
    if matches!(op, Op::And | Op::Or) {
        // One yes settles an `or`, and one no an `and`.
        let decisive = *op == Op::Or;
        let first = verdict(left, facts, guards);
        let mut given_first = guards.clone();
        assume(left, !decisive, &mut given_first);
        let second = verdict(right, facts, &given_first);
        let second_decides = second == Some(decisive) || first == Some(!decisive);
        return if second_decides { second } else { first };
    }
    if *op == Op::Equal && *right == Node::Number(0.0) && left.is_test() {
        return verdict(left, facts, guards).map(|holds| !holds);
    }
    let gap = Bounds::of_difference(left, right, facts, guards);
    let at_least_gap = op.apply(gap.least, 0.0) != 0.0;
    let at_most_gap = op.apply(gap.most, 0.0) != 0.0;
    if at_least_gap != at_most_gap {
        return None;
    }
    // Sides that differ at both ends may yet be equal in between.
    let crosses = matches!(op, Op::Equal | Op::Unequal) && gap.least < -SAME && gap.most > SAME;
    let is_fraction = matches!(right, Node::Number(n) if (n - n.round()).abs() > SAME);
    let may_meet = crosses && !gap.zero_ruled_out && !(is_fraction && bounds(left).whole);
    (!may_meet).then_some(at_least_gap)
}

/// A warning that the test `typed` is settled before play, if it is.
pub(super) fn foregone(typed: &str, node: &Node, facts: &[Fact]) -> Option<String> {
    let holds = verdict(node, facts, &Guards::new())?;
    let used = (0..facts.len()).filter(|&fact| node.uses(fact));
    let ranges: Vec<_> = used.map(|fact| range_in_words(&facts[fact])).collect();
    let why = if ranges.is_empty() {
        String::new()
    } else {
        format!(" (here {})", ranges.join(", "))
    };
    let outcome = if holds { "fail" } else { "hold" };
    let word = if holds { "always" } else { "never" };
    let typed = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(format!(
        "`{typed}` can never {outcome}{why}; correct it, or write `{word}` if that is meant"
    ))
}

fn range_in_words(fact: &Fact) -> String {
    let [least, most] = [fact.range.0, fact.range.1].map(|end| match fact.kind {
        FactKind::Date => calendar::long(end as i64),
        FactKind::Truth if end == 0.0 => "no".to_owned(),
        FactKind::Truth => "yes".to_owned(),
        _ => end.to_string(),
    });
    if least == most {
        format!("`{}` is {least}", fact.name)
    } else {
        format!("`{}` runs from {least} to {most}", fact.name)
    }
}

impl Bounds {
    fn new(least: f64, most: f64, whole: bool) -> Self {
        Self {
            least,
            most,
            whole,
            zero_ruled_out: false,
        }
    }

    pub(super) fn can_be_zero(&self) -> bool {
        self.least <= 0.0 && self.most >= 0.0 && !self.zero_ruled_out
    }

    pub(super) fn of(node: &Node, facts: &[Fact], guards: &Guards) -> Self {
        let mut bounds = match node {
            Node::Number(number) => Self::new(*number, *number, number.fract() == 0.0),
            Node::Fact(fact) => Self::of_fact(*fact, facts, guards),
            Node::Pair(Op::Subtract, sides) => {
                Self::of_difference(&sides[0], &sides[1], facts, guards)
            }
            Node::Pair(op, sides) => {
                let [left, right] = sides.each_ref().map(|side| Self::of(side, facts, guards));
                left.with(*op, right)
            }
            Node::If(parts) => {
                let [test, yes, no] = &**parts;
                let branch = |branch: &Node, holds: bool| {
                    let mut given_test = guards.clone();
                    assume(test, holds, &mut given_test);
                    Self::of(branch, facts, &given_test)
                };
                branch(yes, true).or(branch(no, false))
            }
        };
        for guard in guards.iter().filter(|guard| guard.subject == *node) {
            bounds.narrow(guard.op, Self::of(&guard.other, facts, &Guards::new()));
        }
        bounds
    }

    fn of_fact(number: usize, facts: &[Fact], guards: &Guards) -> Self {
        let fact = &facts[number];
        let is_a_rival = |other: usize| other != number && facts[other].family == fact.family;
        let is_ruled_out =
            fact.family.is_some() && guards.iter().filter_map(Guard::true_fact).any(is_a_rival);
        let (least, most) = fact.range;
        let most = if is_ruled_out { 0.0 } else { most };
        Self::new(least, most, fact.kind != FactKind::Decimal)
    }

    /// A guard that compares the two tells the sign of their difference.
    fn of_difference(left: &Node, right: &Node, facts: &[Fact], guards: &Guards) -> Self {
        let zero = Self::new(0.0, 0.0, true);
        let mut bounds =
            Self::of(left, facts, guards).with(Op::Subtract, Self::of(right, facts, guards));
        for guard in guards {
            if guard.subject == *left && guard.other == *right {
                bounds.narrow(guard.op, zero);
            }
            if guard.subject == *right && guard.other == *left {
                bounds.narrow(guard.op.mirrored(), zero);
            }
        }
        bounds
    }

    fn or(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
            whole: self.whole && other.whole,
            zero_ruled_out: !self.can_be_zero() && !other.can_be_zero(),
        }
    }

    /// Takes in that it stands to `other` as `op` says.
    fn narrow(&mut self, op: Op, other: Self) {
        let above = if self.whole {
            other.least.floor() + 1.0
        } else {
            other.least + FINEST
        };
        let below = if self.whole {
            other.most.ceil() - 1.0
        } else {
            other.most - FINEST
        };
        let (least, most) = match op {
            Op::More => (above, self.most),
            Op::AtLeast => (other.least, self.most),
            Op::Less => (self.least, below),
            Op::AtMost => (self.least, other.most),
            Op::Equal => (other.least, other.most),
            // What is left is `!=`, which tells something only against one number.
            _ if other.least != other.most => return,
            _ if self.least == other.least => (above, self.most),
            _ if self.most == other.most => (self.least, below),
            _ => return self.zero_ruled_out |= other.least == 0.0,
        };
        // Crossed bounds mean a branch that is never taken, which may as well keep the old ones.
        let least = least.max(self.least);
        let most = most.min(self.most);
        if least <= most {
            self.least = least;
            self.most = most;
        }
    }

    /// What `op` can make of the two.
    fn with(self, op: Op, other: Self) -> Self {
        let whole = self.whole && other.whole;
        let corners = |least: f64, most: f64| {
            let all = [
                (self.least, least),
                (self.least, most),
                (self.most, least),
                (self.most, most),
            ];
            // Infinity times zero could be anything.
            let all = all.map(|(a, b)| op.apply(a, b));
            if all.iter().any(|corner| corner.is_nan()) {
                return Self::new(f64::NEG_INFINITY, f64::INFINITY, false);
            }
            let least = all.into_iter().fold(f64::INFINITY, f64::min);
            let most = all.into_iter().fold(f64::NEG_INFINITY, f64::max);
            Self::new(least, most, whole && op != Op::Divide)
        };
        match op {
            Op::Divide if other.least <= 0.0 && other.most >= 0.0 => {
                let nearest = if other.whole { 1.0 } else { FINEST };
                corners(-nearest, nearest)
            }
            Op::Remainder => Self::new(
                0.0,
                (other.most.max(-other.least) - f64::from(whole)).max(0.0),
                whole,
            ),
            Op::Abs => Self::new(
                self.least.max(-self.most).max(0.0),
                self.most.max(-self.least),
                whole,
            ),
            Op::Floor | Op::Ceil | Op::Round => Self {
                whole: true,
                ..corners(0.0, 0.0)
            },
            _ if op.is_test() => Self::new(0.0, 1.0, true),
            _ => corners(other.least, other.most),
        }
    }
}
