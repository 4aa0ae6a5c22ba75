//! An expression laid out for play: most are weighted sums of facts, which need no tree walk.

use super::node::{Node, Op};

#[derive(Clone, Debug, PartialEq, Default)]
pub(super) struct Sum {
    pub(super) constant: f64,
    terms: Vec<(f64, Term)>,
}

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Fact(usize),
    Other(Box<Other>),
}

#[derive(Clone, Debug, PartialEq)]
enum Other {
    Pair(Op, [Sum; 2]),
    If([Sum; 3]),
}

impl Sum {
    pub(super) fn new(node: Node) -> Self {
        let mut sum = Self::default();
        sum.add(node, 1.0);
        sum
    }

    fn add(&mut self, node: Node, weight: f64) {
        let term = match node {
            Node::Number(number) => return self.constant += weight * number,
            Node::Fact(fact) => Term::Fact(fact),
            Node::If(parts) => Term::Other(Other::If(parts.map(Self::new)).into()),
            Node::Pair(op, sides) => match (op, *sides) {
                (Op::Add | Op::Subtract, [a, b]) => {
                    self.add(a, weight);
                    return self.add(b, if op == Op::Add { weight } else { -weight });
                }
                (Op::Multiply, [Node::Number(factor), other] | [other, Node::Number(factor)]) => {
                    return self.add(other, weight * factor);
                }
                (_, sides) => Term::Other(Other::Pair(op, sides.map(Self::new)).into()),
            },
        };
        self.terms.push((weight, term));
    }

    #[inline(always)]
    pub(super) fn value(&self, facts: &impl Fn(usize) -> f64) -> f64 {
        let mut total = self.constant;
        for (weight, term) in &self.terms {
            total += weight
                * match term {
                    Term::Fact(fact) => facts(*fact),
                    Term::Other(other) => other.value(facts),
                };
        }
        total
    }

    /// The fact and the number added to it, if that is all there is.
    pub(super) fn lone(&self) -> Option<(usize, f64)> {
        match self.terms[..] {
            [(1.0, Term::Fact(fact))] => Some((fact, self.constant)),
            _ => None,
        }
    }

    /// The weight of each of `facts` and the number added, if that is all there is.
    pub(super) fn weights<const N: usize>(&self, facts: [usize; N]) -> Option<([f64; N], f64)> {
        let mut weights = [0.0; N];
        for (weight, term) in &self.terms {
            let Term::Fact(fact) = term else { return None };
            weights[facts.iter().position(|it| it == fact)?] += weight;
        }
        Some((weights, self.constant))
    }

    pub(super) fn uses(&self, fact: usize) -> bool {
        self.terms.iter().any(|(_, term)| match term {
            Term::Fact(used) => *used == fact,
            Term::Other(other) => match &**other {
                Other::Pair(_, sides) => sides.iter().any(|side| side.uses(fact)),
                Other::If(parts) => parts.iter().any(|part| part.uses(fact)),
            },
        })
    }
}

impl Other {
    #[inline(never)]
    fn value(&self, facts: &impl Fn(usize) -> f64) -> f64 {
        match self {
            Self::Pair(op, [a, b]) => op.apply(a.value(facts), b.value(facts)),
            Self::If([test, yes, no]) => {
                let branch = if test.value(facts) != 0.0 { yes } else { no };
                branch.value(facts)
            }
        }
    }
}
