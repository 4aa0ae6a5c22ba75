//! A rule's condition or formula, which unlike a policy's may roll dice, and an amount.

use super::handful::{Handfuls, Thrown};
use super::node::SAME;
use super::{Condition, Formula, Parsed};
use crate::dice::Draw;
use crate::throw::Roll;

/// Its dice are all thrown first, so that which of them it looks at moves no roll. It then asks for them as facts.
#[derive(Clone, Debug)]
pub struct Rolled<T> {
    pub expression: T,
    /// As typed, on one line.
    pub(crate) text: String,
    pub(crate) handfuls: Handfuls,
}

/// One thing that a formula can come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Total {
    pub(crate) value: f64,
    pub(crate) chance: f64,
}

impl<T> Rolled<T> {
    pub(crate) fn new(text: &str, mut parsed: Parsed, compile: fn(Parsed) -> T) -> Self {
        let handfuls = std::mem::take(&mut parsed.handfuls);
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Self {
            expression: compile(parsed),
            text,
            handfuls,
        }
    }

    pub fn has_dice(&self) -> bool {
        !self.handfuls.is_empty()
    }

    /// The `facts` may say how many dice are thrown, or what each must show.
    #[inline(always)]
    pub fn throw(&self, dice: &mut impl Draw, facts: impl Fn(usize) -> f64) -> Thrown {
        if self.has_dice() {
            self.handfuls.throw(dice, &facts)
        } else {
            Thrown::default()
        }
    }

    /// The rolls that it took at the table to throw that.
    #[inline(always)]
    pub fn rolls(&self, thrown: &Thrown, facts: impl Fn(usize) -> f64) -> u32 {
        if self.has_dice() {
            self.handfuls.rolls(thrown, &facts)
        } else {
            0
        }
    }

    /// "2d6 + guide, rolling 7".
    pub fn told(&self, thrown: &Thrown) -> String {
        let totals: Vec<_> = thrown.0[..self.handfuls.len()]
            .iter()
            .map(u32::to_string)
            .collect();
        match self.has_dice() {
            true => format!("{}, rolling {}", self.text, crate::words::listed(&totals)),
            false => self.text.clone(),
        }
    }
}

impl Rolled<Condition> {
    #[inline(always)]
    pub fn holds(&self, thrown: &Thrown, facts: impl Fn(usize) -> f64) -> bool {
        self.expression.holds(self.handfuls.known(thrown, facts))
    }

    /// The answer, if it is the same whatever the dice and the facts that are not `known`.
    #[inline(never)]
    pub(crate) fn foregone(&self, known: &dyn Fn(usize) -> Option<f64>) -> Option<bool> {
        let is_of_dice = |fact| self.has_dice() && fact >= self.handfuls.first;
        self.expression
            .foregone(|fact| if is_of_dice(fact) { None } else { known(fact) })
    }

    pub(crate) fn uses(&self, fact: usize) -> bool {
        self.expression.uses(fact) || self.handfuls.depend_on(fact)
    }

    /// The numbers of the game's facts that it names.
    pub(crate) fn facts(&self) -> impl Iterator<Item = usize> {
        (0..self.handfuls.first).filter(|&fact| self.uses(fact))
    }
}

impl Rolled<Formula> {
    #[inline(always)]
    pub fn value(&self, thrown: &Thrown, facts: impl Fn(usize) -> f64) -> f64 {
        self.expression.value(self.handfuls.known(thrown, facts))
    }

    /// The numbers of the game's facts that it names.
    pub(crate) fn facts(&self) -> impl Iterator<Item = usize> {
        (0..self.handfuls.first)
            .filter(|&fact| self.expression.uses(fact) || self.handfuls.depend_on(fact))
    }

    /// The same, with what modifiers add.
    pub(crate) fn plus(mut self, added: f64) -> Self {
        if added != 0.0 {
            self.expression.add(added);
            self.text = format!(
                "({}) {} {}",
                self.text,
                if added < 0.0 { '-' } else { '+' },
                added.abs()
            );
        }
        self
    }

    /// All that it can come to when the facts are these, lowest first, unless its dice are too many to work out.
    pub(crate) fn totals(&self, facts: impl Fn(usize) -> f64) -> Option<Vec<Total>> {
        let falls = self.handfuls.falls(&facts)?;
        let totals = falls.iter().map(|fall| Total {
            value: self.value(&fall.thrown, &facts),
            chance: fall.chance,
        });
        let mut totals: Vec<Total> = totals.collect();
        totals.sort_by(|one, other| one.value.total_cmp(&other.value));
        totals.dedup_by(|later, earlier| {
            let is_same = later.value - earlier.value <= SAME;
            earlier.chance += if is_same { later.chance } else { 0.0 };
            is_same
        });
        Some(totals)
    }
}

/// So many of something: a number, dice, or a formula. It always comes out within its limits.
#[derive(Clone, Debug)]
pub struct Amount {
    /// Used if there is no formula.
    pub(crate) roll: Roll,
    pub(crate) formula: Option<Box<Rolled<Formula>>>,
    pub(crate) limits: (f64, f64),
    pub(crate) is_whole: bool,
}

impl Amount {
    pub fn most(&self) -> f64 {
        let most = self
            .formula
            .as_ref()
            .map_or(self.roll.most(), |it| it.expression.bounds().1.ceil());
        self.limited(most)
    }

    pub(crate) fn facts(&self) -> impl Iterator<Item = usize> {
        self.formula.iter().flat_map(|formula| formula.facts())
    }

    /// Whether facts or an exploding die may take it further than can be said before play.
    pub fn is_open(&self) -> bool {
        self.formula
            .as_ref()
            .is_some_and(|it| it.facts().next().is_some() || it.handfuls.explode())
    }

    /// What it comes to, if that is always the same.
    #[inline(always)]
    pub(crate) fn constant(&self) -> Option<f64> {
        (self.roll.count == 0 && self.formula.is_none()).then(|| self.limited(self.roll.plus))
    }

    #[inline(always)]
    fn limited(&self, amount: f64) -> f64 {
        let amount = if amount < self.limits.0 {
            self.limits.0
        } else {
            amount
        };
        if amount > self.limits.1 {
            self.limits.1
        } else {
            amount
        }
    }

    /// For one that was read with no facts.
    #[inline(always)]
    pub fn roll(&self, dice: &mut impl Draw) -> f64 {
        self.roll_and_count(dice, &mut 0)
    }

    /// The same, and it adds the rolls that it takes to `rolls`.
    #[inline(always)]
    pub fn roll_and_count(&self, dice: &mut impl Draw, rolls: &mut u32) -> f64 {
        if self.formula.is_some() {
            return self.roll_formula(dice, rolls);
        }
        *rolls += self.roll.count.min(1);
        self.limited(self.roll.roll(dice))
    }

    #[cold]
    #[inline(never)]
    fn roll_formula(&self, dice: &mut impl Draw, rolls: &mut u32) -> f64 {
        let (value, thrown) = self.value(dice, &|_| 0.0);
        *rolls += self.rolls(&thrown, |_| 0.0);
        value
    }

    /// The rolls that it took at the table to throw that.
    #[inline(always)]
    pub(crate) fn rolls(&self, thrown: &Thrown, facts: impl Fn(usize) -> f64) -> u32 {
        match &self.formula {
            Some(formula) => formula.rolls(thrown, facts),
            None => self.roll.count.min(1),
        }
    }

    /// What it comes to, and what a formula's dice showed.
    #[inline(always)]
    pub(crate) fn value(
        &self,
        dice: &mut impl Draw,
        facts: &dyn Fn(usize) -> f64,
    ) -> (f64, Thrown) {
        let Some(formula) = &self.formula else {
            return (self.limited(self.roll.roll(dice)), Thrown::default());
        };
        let thrown = formula.throw(dice, facts);
        let value = worked_out(formula, &thrown, facts);
        // A whole number may carry the dust of a division, which a cast would cut to the number below.
        let value = if self.is_whole { value.round() } else { value };
        // Adding 0 turns -0 into 0.
        (self.limited(value) + 0.0, thrown)
    }
}

/// One copy of the evaluator serves every rule that is not in a game's main loop.
#[inline(never)]
pub(crate) fn worked_out(
    formula: &Rolled<Formula>,
    thrown: &Thrown,
    facts: &dyn Fn(usize) -> f64,
) -> f64 {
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
