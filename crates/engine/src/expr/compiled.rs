//! Expressions ready for play. They ask for a fact, by its number, only when they need it.

use super::node::{Node, Op, SAME};
use super::sum::Sum;
use super::{Expected, Fact, Parsed, Scope, Writer};
use crate::{Place, Problem, Result};
use std::cell::Cell;

/// Where a chain of tests ends. Any other number is that of the next test.
const YES: u16 = u16::MAX;
const NO: u16 = u16::MAX - 1;
/// The most that [`Condition::foregone`] follows.
const MOST_TESTS: usize = 256;

/// A yes or no, as a chain of range tests that each name the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    first: u16,
    tests: Vec<Test>,
}

#[derive(Clone, Debug, PartialEq)]
struct Test {
    /// It passes from `least` to `most`.
    least: f64,
    most: f64,
    /// Most tests are of one `fact` alone, and have no `sum`.
    sum: Option<Box<Sum>>,
    fact: u32,
    yes: u16,
    no: u16,
}

impl Test {
    #[inline(always)]
    fn passes(&self, facts: &impl Fn(usize) -> f64) -> bool {
        let value = match &self.sum {
            None => facts(self.fact as usize),
            Some(sum) => sum.value(facts),
        };
        (self.least <= value) & (value <= self.most)
    }
}

/// The tests of a chain that are still to be tried, as bits, and the ends that it may come to.
#[derive(Default)]
struct Reached {
    tests: [u64; MOST_TESTS / 64],
    yes: bool,
    no: bool,
    /// No later word has a bit.
    words: usize,
}

impl Reached {
    #[inline]
    fn add(&mut self, next: u16) {
        let word = usize::from(next / 64);
        self.yes |= next == YES;
        self.no |= next == NO;
        match self.tests.get_mut(word) {
            Some(bits) => {
                *bits |= 1 << (next % 64);
                self.words = self.words.max(word + 1);
            }
            // A chain that is too long to follow may end either way.
            None if next < NO => (self.yes, self.no) = (true, true),
            None => {}
        }
    }

    #[inline]
    fn take_latest(&mut self) -> Option<usize> {
        let word = self.tests[..self.words]
            .iter()
            .rposition(|&bits| bits != 0)?;
        let bit = self.tests[word].ilog2();
        self.tests[word] ^= 1 << bit;
        Some(64 * word + bit as usize)
    }
}

impl Condition {
    pub(crate) fn new(node: Node) -> Self {
        let mut condition = Self {
            first: NO,
            tests: Vec::new(),
        };
        condition.first = condition.chain(node, YES, NO);
        condition
    }

    /// Always, or never.
    pub fn fixed(holds: bool) -> Self {
        Self {
            first: if holds { YES } else { NO },
            tests: Vec::new(),
        }
    }

    /// What was typed after `flag`, with any warnings about it.
    pub fn typed(flag: &str, text: &str, facts: &[Fact]) -> Result<(Self, Vec<String>)> {
        let scope = Scope {
            facts,
            moment: u32::MAX,
            ..Scope::NOTHING
        };
        let parsed =
            Parsed::new(text, &scope, Expected::YesOrNo, Writer::Player).map_err(|fault| {
                Problem::new(fault.cause)
                    .help(fault.fix)
                    .at(Place::new(flag, text).part(fault.span))
            })?;
        let warnings = parsed.foregone.iter().chain(&parsed.foregone_part).take(1);
        let warnings = warnings
            .map(|warning| format!("in {flag}: {warning}"))
            .collect();
        Ok((Self::new(parsed.node), warnings))
    }

    /// Adds the tests of `node`, which lead on to `yes` or `no`, and returns the first.
    fn chain(&mut self, node: Node, yes: u16, no: u16) -> u16 {
        let (subject, op) = match node {
            Node::Number(truth) => return if truth != 0.0 { yes } else { no },
            Node::Pair(op, sides) => match (op, *sides) {
                (Op::And, [a, b]) => {
                    let then = self.chain(b, yes, no);
                    return self.chain(a, then, no);
                }
                (Op::Or, [a, b]) => {
                    let otherwise = self.chain(b, yes, no);
                    return self.chain(a, yes, otherwise);
                }
                // `not x` is kept as `x == 0`.
                (Op::Equal, [a, Node::Number(0.0)]) if a.is_test() => {
                    return self.chain(a, no, yes);
                }
                (_, [a, b]) if op.compares() => (Node::pair(Op::Subtract, a, b), op),
                (_, sides) => (Node::Pair(op, Box::new(sides)), Op::Unequal),
            },
            other => (other, Op::Unequal),
        };
        if yes == no {
            return yes;
        }
        // Each of these is the test of its opposite, with the ways out swapped.
        let is_swapped = matches!(op, Op::Less | Op::More | Op::Unequal);
        let (yes, no) = if is_swapped { (no, yes) } else { (yes, no) };
        let (least, most) = match op {
            Op::AtLeast | Op::Less => (-SAME, f64::INFINITY),
            Op::AtMost | Op::More => (f64::NEG_INFINITY, SAME),
            _ => (-SAME, SAME),
        };
        let mut test = Test {
            least,
            most,
            sum: None,
            fact: 0,
            yes,
            no,
        };
        let subject = Sum::new(subject);
        if let Some((fact, plus)) = subject.lone() {
            test.fact = fact as u32;
            test.least -= plus;
            test.most -= plus;
        } else {
            test.sum = Some(subject.into());
        }
        self.tests.push(test);
        self.tests.len() as u16 - 1
    }

    #[inline(always)]
    pub fn holds(&self, facts: impl Fn(usize) -> f64) -> bool {
        let mut next = self.first;
        while let Some(test) = self.tests.get(usize::from(next)) {
            if test.passes(&facts) {
                // Keeps this a branch: the next test can then begin before this one ends.
                std::hint::black_box(());
                next = test.yes;
            } else {
                next = test.no;
            }
        }
        next == YES
    }

    /// The answer, if it is the same whatever the facts.
    #[inline(always)]
    pub fn constant(&self) -> Option<bool> {
        (self.first >= NO).then_some(self.first == YES)
    }

    /// The answer, if it is the same whatever the facts that are not `known`.
    pub fn foregone(&self, known: impl Fn(usize) -> Option<f64>) -> Option<bool> {
        let is_in_doubt = Cell::new(false);
        let facts = |fact| {
            let value = known(fact);
            is_in_doubt.set(is_in_doubt.get() || value.is_none());
            value.unwrap_or(1.0)
        };
        // A test leads only to earlier ones, so taking the latest each time takes each once.
        let mut reached = Reached::default();
        reached.add(self.first);
        while let Some(test) = reached.take_latest().map(|number| &self.tests[number]) {
            let passes = test.passes(&facts);
            let is_open = is_in_doubt.take();
            for (next, is_taken) in [(test.yes, passes), (test.no, !passes)] {
                if is_taken || is_open {
                    reached.add(next);
                }
            }
        }
        (reached.yes != reached.no).then_some(reached.yes)
    }

    /// False if it must fail whenever `fact` is below `limit`, whatever the other facts.
    pub fn may_hold_below(&self, fact: usize, limit: f64) -> bool {
        // A test leads only to earlier ones, so each can be judged from those before it.
        let mut may_end_in_yes: Vec<bool> = Vec::new();
        let leads_to_yes = |judged: &[bool], next: u16| {
            judged
                .get(usize::from(next))
                .copied()
                .unwrap_or(next == YES)
        };
        for test in &self.tests {
            let is_of_fact = test.sum.is_none() && test.fact as usize == fact;
            let may_pass = !is_of_fact || test.least < limit;
            let may_fail = !is_of_fact || test.least.is_finite() || test.most < limit;
            let by_passing = may_pass && leads_to_yes(&may_end_in_yes, test.yes);
            let by_failing = may_fail && leads_to_yes(&may_end_in_yes, test.no);
            may_end_in_yes.push(by_passing || by_failing);
        }
        leads_to_yes(&may_end_in_yes, self.first)
    }

    /// The same condition with nothing to look up, if it is one test of these `facts` alone.
    pub fn of_only<const N: usize>(&self, facts: [usize; N]) -> Option<Direct<N>> {
        let [test] = &self.tests[..] else {
            return None;
        };
        if self.constant().is_some() {
            return None;
        }
        let (weights, plus) = match &test.sum {
            Some(sum) => sum.weights(facts)?,
            None => Sum::new(Node::Fact(test.fact as usize)).weights(facts)?,
        };
        Some(Direct {
            weights,
            least: test.least - plus,
            most: test.most - plus,
            inside: test.yes == YES,
        })
    }

    pub fn uses(&self, fact: usize) -> bool {
        self.tests.iter().any(|test| {
            test.sum
                .as_ref()
                .map_or(test.fact as usize == fact, |sum| sum.uses(fact))
        })
    }
}

/// Whether a weighted sum of a few facts lies `inside` a range, or outside it.
#[derive(Clone, Copy, Debug)]
pub struct Direct<const N: usize> {
    weights: [f64; N],
    least: f64,
    most: f64,
    inside: bool,
}

impl<const N: usize> Direct<N> {
    /// For facts that are kept in so many `parts` of a whole.
    pub fn counted_in(self, parts: f64) -> Self {
        Self {
            least: self.least * parts,
            most: self.most * parts,
            ..self
        }
    }

    #[inline(always)]
    pub fn holds(&self, facts: [f64; N]) -> bool {
        let value: f64 = self
            .weights
            .iter()
            .zip(facts)
            .map(|(weight, fact)| weight * fact)
            .sum();
        ((self.least <= value) & (value <= self.most)) == self.inside
    }
}

/// A number.
#[derive(Clone, Debug)]
pub struct Formula {
    sum: Sum,
    bounds: (f64, f64),
    /// The keys of the knobs that it uses as more than a bare limit.
    amounts: Vec<String>,
}

impl Formula {
    pub(crate) fn new(parsed: Parsed) -> Self {
        Self {
            sum: Sum::new(parsed.node),
            bounds: (parsed.bounds.least, parsed.bounds.most),
            amounts: parsed.amounts,
        }
    }

    /// Always within [`Self::bounds`].
    #[inline(always)]
    pub fn value(&self, facts: impl Fn(usize) -> f64) -> f64 {
        self.sum.value(&facts).max(self.bounds.0).min(self.bounds.1)
    }

    pub(super) fn add(&mut self, added: f64) {
        self.sum.constant += added;
        self.bounds = (self.bounds.0 + added, self.bounds.1 + added);
    }

    /// Makes it stop at `limit` either way.
    pub(crate) fn stop_at(&mut self, limit: f64) {
        self.bounds = (
            self.bounds.0.clamp(-limit, limit),
            self.bounds.1.clamp(-limit, limit),
        );
    }

    /// Whether it adds or multiplies by the knob `key`, rather than only testing against it.
    pub fn counts(&self, key: &str) -> bool {
        self.amounts.iter().any(|amount| amount == key)
    }

    pub(crate) fn counts_a_knob(&self) -> bool {
        !self.amounts.is_empty()
    }

    pub(crate) fn uses(&self, fact: usize) -> bool {
        self.sum.uses(fact)
    }

    /// The least and most that it could come to.
    pub fn bounds(&self) -> (f64, f64) {
        self.bounds
    }
}
