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

/// What the guards around an expression say: each a part, a comparison and its other side.
pub(super) type Guards = Vec<(Node, Op, Node)>;

/// Adds what follows from `guard` coming out as `holds`.
pub(super) fn assume(guard: &Node, holds: bool, guards: &mut Guards) {
    let Node::Pair(op, sides) = guard else {
        return guards.push((guard.clone(), Op::Equal, Node::Number(f64::from(holds))));
    };
    let [a, b] = &**sides;
    if (*op == Op::And && holds) || (*op == Op::Or && !holds) {
        assume(a, holds, guards);
        assume(b, holds, guards);
    } else if let Some(opposite) = op.opposite() {
        let op = if holds { *op } else { opposite };
        // `not x` is kept as `x == 0`.
        if *b == Node::Number(0.0) && matches!(op, Op::Equal | Op::Unequal) {
            assume(a, op == Op::Unequal, guards);
        }
        guards.push((a.clone(), op, b.clone()));
        guards.push((
            Node::pair(Op::Subtract, a.clone(), b.clone()),
            op,
            Node::Number(0.0),
        ));
        guards.push((
            Node::pair(Op::Subtract, b.clone(), a.clone()),
            op.mirrored(),
            Node::Number(0.0),
        ));
    }
}

/// The answer of the yes or no `node`, if the ranges of its facts settle it.
pub(super) fn verdict(node: &Node, facts: &[Fact], guards: &Guards) -> Option<bool> {
    let bounds = |node: &Node| Bounds::of(node, facts, guards);
    let Node::Pair(op, sides) = node else {
        let Bounds { least, most, .. } = bounds(node);
        return (least == most).then_some(least != 0.0);
    };
    let [a, b] = &**sides;
    if matches!(op, Op::And | Op::Or) {
        let (decisive, first, mut inner) =
            (*op == Op::Or, verdict(a, facts, guards), guards.clone());
        assume(a, !decisive, &mut inner);
        let second = verdict(b, facts, &inner);
        return if second == Some(decisive) || first == Some(!decisive) {
            second
        } else {
            first
        };
    }
    if *op == Op::Equal && *b == Node::Number(0.0) && a.is_test() {
        return verdict(a, facts, guards).map(|holds| !holds);
    }
    let gap = bounds(&Node::pair(Op::Subtract, a.clone(), b.clone()));
    let [low, high] = [gap.least, gap.most].map(|end| op.apply(end, 0.0) != 0.0);
    let between_wholes =
        bounds(a).whole && matches!(b, Node::Number(n) if (n - n.round()).abs() > SAME);
    let may_meet = matches!(op, Op::Equal | Op::Unequal) && gap.least < -SAME && gap.most > SAME;
    (low == high && (!may_meet || between_wholes || gap.zero_ruled_out)).then_some(low)
}

/// A warning that the test `typed` is settled before play, if it is.
pub(super) fn foregone(typed: &str, node: &Node, facts: &[Fact]) -> Option<String> {
    let holds = verdict(node, facts, &Guards::new())?;
    let range = |(_, fact): (usize, &Fact)| {
        let [least, most] = [fact.range.0, fact.range.1].map(|end| match fact.kind {
            FactKind::Date => calendar::long(end as i64),
            FactKind::Truth => if end == 0.0 { "no" } else { "yes" }.to_owned(),
            _ => end.to_string(),
        });
        match least == most {
            true => format!("`{}` is {least}", fact.name),
            false => format!("`{}` runs from {least} to {most}", fact.name),
        }
    };
    let ranges: Vec<_> = facts
        .iter()
        .enumerate()
        .filter(|(fact, _)| node.uses(*fact))
        .map(range)
        .collect();
    let why = if ranges.is_empty() {
        String::new()
    } else {
        format!(" (here {})", ranges.join(", "))
    };
    let (never, word) = if holds {
        ("fail", "always")
    } else {
        ("hold", "never")
    };
    let typed = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(format!(
        "`{typed}` can never {never}{why}; correct it, or write `{word}` if that is meant"
    ))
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
            Node::Fact(fact) => {
                let Fact {
                    range,
                    kind,
                    family,
                    ..
                } = &facts[*fact];
                let is_a_rival = |(part, op, answer): &(Node, Op, Node)| {
                    let holds = *op == Op::Equal && *answer == Node::Number(1.0);
                    holds
                        && matches!(part, Node::Fact(other) if other != fact && facts[*other].family == *family)
                };
                let is_ruled_out = family.is_some() && guards.iter().any(is_a_rival);
                Self::new(
                    range.0,
                    if is_ruled_out { 0.0 } else { range.1 },
                    *kind != FactKind::Decimal,
                )
            }
            Node::Pair(op, sides) => {
                Self::of(&sides[0], facts, guards).with(*op, Self::of(&sides[1], facts, guards))
            }
            Node::If(parts) => {
                let [yes, no] = [(1, true), (2, false)].map(|(part, holds)| {
                    let mut inner = guards.clone();
                    assume(&parts[0], holds, &mut inner);
                    Self::of(&parts[part], facts, &inner)
                });
                let either = Self::new(
                    yes.least.min(no.least),
                    yes.most.max(no.most),
                    yes.whole && no.whole,
                );
                Self {
                    zero_ruled_out: !yes.can_be_zero() && !no.can_be_zero(),
                    ..either
                }
            }
        };
        for (_, op, other) in guards.iter().filter(|(part, ..)| part == node) {
            bounds.narrow(*op, Self::of(other, facts, &Guards::new()));
        }
        bounds
    }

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
            _ if other.least != other.most => return,
            _ if self.least == other.least => (above, self.most),
            _ if self.most == other.most => (self.least, below),
            _ => return self.zero_ruled_out |= other.least == 0.0,
        };
        // Crossed bounds mean a branch that is never taken, which may as well keep the old ones.
        if least.max(self.least) <= most.min(self.most) {
            (self.least, self.most) = (least.max(self.least), most.min(self.most));
        }
    }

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
