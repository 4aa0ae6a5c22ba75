//! A rule's condition or formula, which unlike a policy's may roll dice, and an amount.

use super::parser::MOST_THROWS;
use super::{Condition, Formula, Parsed};
use crate::dice::{Draw, Roll};
use crate::throw::Throw;

/// Its dice are all thrown first, so that which of them it looks at moves no roll. It then asks for them as facts.
#[derive(Clone, Debug)]
pub struct Rolled<T> {
    pub expression: T,
    /// As typed, on one line.
    pub(crate) text: String,
    pub(crate) throws: Vec<Throw>,
    /// The number that the first of them has among the facts.
    pub(crate) first: usize,
}

/// What each handful came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Thrown(pub(crate) [u32; MOST_THROWS]);

impl<T> Rolled<T> {
    pub(crate) fn new(text: &str, mut parsed: Parsed, compile: fn(Parsed) -> T) -> Self {
        let (throws, first) = (std::mem::take(&mut parsed.throws), parsed.first_throw);
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { expression: compile(parsed), text, throws, first }
    }

    pub fn has_dice(&self) -> bool {
        !self.throws.is_empty()
    }

    #[inline(always)]
    pub fn throw(&self, dice: &mut impl Draw) -> Thrown {
        if self.throws.is_empty() { Thrown::default() } else { throw_all(&self.throws, dice) }
    }

    #[inline(always)]
    fn known(&self, thrown: &Thrown, facts: impl Fn(usize) -> f64) -> impl Fn(usize) -> f64 {
        #[inline(always)]
        move |fact| match fact.checked_sub(self.first) {
            Some(throw) => thrown.0[throw % MOST_THROWS].into(),
            None => facts(fact),
        }
    }

    /// "2d6 + guide, rolling 7".
    pub fn told(&self, thrown: &Thrown) -> String {
        let totals: Vec<_> = thrown.0[..self.throws.len()].iter().map(u32::to_string).collect();
        match self.has_dice() {
            true => format!("{}, rolling {}", self.text, crate::words::listed(&totals)),
            false => self.text.clone(),
        }
    }
}

#[inline(never)]
fn throw_all(throws: &[Throw], dice: &mut impl Draw) -> Thrown {
    let mut thrown = Thrown::default();
    thrown.0.iter_mut().zip(throws).for_each(|(total, throw)| *total = throw.roll(dice));
    thrown
}

impl Rolled<Condition> {
    #[inline(always)]
    pub fn holds(&self, thrown: &Thrown, facts: impl Fn(usize) -> f64) -> bool {
        self.expression.holds(self.known(thrown, facts))
    }
}

impl Rolled<Formula> {
    #[inline(always)]
    pub fn value(&self, thrown: &Thrown, facts: impl Fn(usize) -> f64) -> f64 {
        self.expression.value(self.known(thrown, facts))
    }

    /// The numbers of the game's facts that it names.
    pub(crate) fn facts(&self) -> impl Iterator<Item = usize> {
        (0..self.first).filter(|&fact| self.expression.uses(fact))
    }
}

/// So many of something: a number, dice, or a formula. It always comes out within its limits.
#[derive(Clone, Debug)]
pub struct Amount {
    /// Used if there is no formula.
    pub(crate) roll: Roll,
    pub(crate) formula: Option<Box<Rolled<Formula>>>,
    pub(crate) limits: (f64, f64),
    /// What a formula's result is rounded to: one over this.
    pub(crate) grain: f64,
}

impl Amount {
    pub fn most(&self) -> f64 {
        let most = self.formula.as_ref().map_or(self.roll.most(), |it| it.expression.bounds().1.ceil());
        self.limited(most)
    }

    /// What it comes to, if that is always the same.
    #[inline(always)]
    pub(crate) fn constant(&self) -> Option<f64> {
        (self.roll.count == 0 && self.formula.is_none()).then(|| self.limited(self.roll.plus))
    }

    #[inline(always)]
    fn limited(&self, amount: f64) -> f64 {
        let amount = if amount < self.limits.0 { self.limits.0 } else { amount };
        if amount > self.limits.1 { self.limits.1 } else { amount }
    }

    /// For one that was read with no facts.
    #[inline(always)]
    pub fn roll(&self, dice: &mut impl Draw) -> f64 {
        match self.formula {
            None => self.limited(self.roll.roll(dice)),
            Some(_) => self.roll_formula(dice),
        }
    }

    #[cold]
    #[inline(never)]
    fn roll_formula(&self, dice: &mut impl Draw) -> f64 {
        self.value(dice, &|_| 0.0).0
    }

    /// What it comes to, and what a formula's dice showed.
    #[inline(always)]
    pub(crate) fn value(&self, dice: &mut impl Draw, facts: &dyn Fn(usize) -> f64) -> (f64, Thrown) {
        let Some(formula) = &self.formula else {
            return (self.limited(self.roll.roll(dice)), Thrown::default());
        };
        let thrown = formula.throw(dice);
        (self.limited((worked_out(formula, &thrown, facts) * self.grain).round() / self.grain) + 0.0, thrown)
    }
}

/// One copy of the evaluator serves every rule that is not in a game's main loop.
#[inline(never)]
pub(crate) fn worked_out(formula: &Rolled<Formula>, thrown: &Thrown, facts: &dyn Fn(usize) -> f64) -> f64 {
    formula.value(thrown, facts)
}

#[inline(never)]
pub(crate) fn comes_true(
    condition: &Rolled<Condition>,
    thrown: &Thrown,
    facts: &dyn Fn(usize) -> f64,
) -> bool {
    condition.holds(thrown, facts)
}
