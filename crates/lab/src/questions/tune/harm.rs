//! What an edit does to the character of the rules: how far it stretches them, and what it wrecks.

use super::dial::{Dial, Edit};
use crate::findings::{Harm, HarmKind};
use engine::params::{Form, Kind, Param};

/// A number that is multiplied or divided by more than this is another rule, unless its plausible range allows that.
const MOST_FACTOR: f64 = 3.0;
/// A table has lost its proportions if the ratio of two cells changes by more than this factor.
const MOST_SKEW: f64 = 2.0;
/// The stretch of one step, for a number that has no proportions: a date, a penalty or a blank.
const STRETCH_OF_A_STEP: f64 = 0.1;
const STRETCH_OF_A_CHOICE: f64 = 0.7;
/// A whole number with a legal range this long may be a number to roll, which is certain or impossible at its ends.
const FACES_OF_A_DIE: f64 = 6.0;
/// Moving a number that is in no table weighs as much as stretching one by half, so that none moves for a trifle.
const BULK_OF_A_LONE_NUMBER: f64 = 0.16;
const DUST: f64 = 1e-9;

/// What an edit may do while the gentlest is searched for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bounds {
    /// It does no harm, and keeps to every stated plausible range.
    Plausible,
    Harmless,
}

impl Bounds {
    pub(super) fn allow(self, edit: &Edit, dials: &[Dial]) -> bool {
        let is_inside = |(dial, at): (usize, usize)| self.allow_value(&dials[dial], at);
        edit.turns().all(is_inside) && edit.harms(dials).is_empty()
    }

    /// Whether one dial may go `at` that value, however far that is.
    pub(super) fn allow_value(self, dial: &Dial, at: usize) -> bool {
        let is_implausible = self == Self::Plausible && dial.is_plausible(at) == Some(false);
        at == dial.home || (dial.extreme(at).is_none() && !is_implausible)
    }
}

/// The table that a number is a cell of: a whole table of chances, or one row of a chart.
/// House rules stand each by itself, and a cell that is blank or certain has no part in the proportions.
pub(super) fn table_of(param: &Param) -> Option<&str> {
    const HOUSE_RULES: [&str; 4] = ["events", "modifiers", "arrivals", "counters"];
    let (section, _) = param.key.split_once('.')?;
    let (row, _) = param.key.rsplit_once('.')?;
    let depth = param.key.split('.').count();
    let number = param.number()?;
    if HOUSE_RULES.contains(&section) || row.ends_with("knobs") || number <= 0.0 {
        None
    } else if param.is_chance {
        (depth >= 3 && number < 100.0).then_some(section)
    } else {
        (depth >= 4).then_some(row)
    }
}

impl Dial {
    pub(super) fn position(&self, at: usize) -> Option<f64> {
        self.param.position(&self.values[at])
    }

    /// What its number is multiplied by, if it has proportions to keep.
    fn factor(&self, at: usize) -> Option<f64> {
        let is_date = matches!(
            self.param.kind,
            Kind::Number {
                form: Form::Date,
                ..
            }
        );
        let now = self.param.number().filter(|&now| now > 0.0 && !is_date)?;
        Some(self.position(at)? / now).filter(|&factor| factor > 0.0)
    }

    /// How far the value is from the present one: the logarithm of the factor, so that halving is as far as doubling.
    pub(super) fn stretch(&self, at: usize) -> f64 {
        match self.factor(at) {
            _ if at == self.home => 0.0,
            Some(factor) => factor.ln().abs(),
            None if self.ordered => STRETCH_OF_A_STEP * self.steps(at),
            None => STRETCH_OF_A_CHOICE,
        }
    }

    /// The same dial, for a search that would rather stretch two numbers a little than one a lot.
    pub(super) fn weighed_by_stretch(&self) -> Self {
        let least = match table_of(&self.param) {
            Some(_) => 0.0,
            None => BULK_OF_A_LONE_NUMBER,
        };
        let mut weighed = self.clone();
        for at in (0..self.values.len()).filter(|&at| at != self.home) {
            weighed.bulks[at] = least + self.stretch(at).powi(2);
        }
        weighed
    }

    /// `None` unless somebody stated a range.
    fn is_plausible(&self, at: usize) -> Option<bool> {
        let (low, high) = self.param.stated_plausible()?;
        Some((low - DUST..=high + DUST).contains(&self.position(at)?))
    }

    /// Whether the value makes something certain or impossible, or takes it away.
    fn extreme(&self, at: usize) -> Option<HarmKind> {
        let Kind::Number {
            form, least, most, ..
        } = self.param.kind
        else {
            return None;
        };
        let to = self.position(at)?;
        let is_chance = self.param.is_chance;
        let may_be_a_roll = form == Form::Whole && most - least >= FACES_OF_A_DIE;
        if is_chance && to >= 100.0 {
            Some(HarmKind::Certain)
        } else if is_chance && to <= 0.0 {
            Some(HarmKind::Impossible)
        } else if to <= 0.0 && self.param.number()? > 0.0 {
            Some(HarmKind::Nothing)
        } else {
            (may_be_a_roll && (to == least || to == most)).then_some(HarmKind::AtItsLimit)
        }
    }

    fn harm(&self, at: usize) -> Option<HarmKind> {
        let is_far =
            self.stretch(at) > MOST_FACTOR.ln() + DUST && self.is_plausible(at) != Some(true);
        self.extreme(at).or(is_far.then_some(HarmKind::Far))
    }
}

impl Edit {
    /// At most one for each number that it moves.
    pub(super) fn harms(&self, dials: &[Dial]) -> Vec<Harm> {
        let harm = |(dial, at): (usize, usize)| {
            let kind = dials[dial].harm(at).or_else(|| self.upset(dial, dials))?;
            let param = dials[dial].param.clone();
            let to = dials[dial].values[at].clone();
            Some(Harm { param, to, kind })
        };
        self.turns().filter_map(harm).collect()
    }

    /// What the cell that has `moved` does to the order or the proportions of the free cells in its table.
    fn upset(&self, moved: usize, dials: &[Dial]) -> Option<HarmKind> {
        let cell = |dial: usize| {
            let at = self.at(dial, dials);
            Some(Cell {
                param: &dials[dial].param,
                before: dials[dial].param.number()?,
                after: dials[dial].position(at)?,
                stretch: dials[dial].stretch(at),
            })
        };
        let table = table_of(&dials[moved].param)?;
        let own = cell(moved)?;
        // Of two cells that fall out, the one that moves further is to blame.
        let others: Vec<Cell> = (0..dials.len())
            .filter(|&dial| table_of(&dials[dial].param) == Some(table))
            .filter_map(cell)
            .filter(|other| other.stretch <= own.stretch)
            .collect();
        let named = |other: &Cell| Box::new(other.param.clone());
        let passed = others.iter().find(|other| own.passes(other));
        let skewed = others.iter().find(|other| own.skews(other));
        passed
            .map(|other| HarmKind::Passes(named(other)))
            .or(skewed.map(|other| HarmKind::Skews(named(other))))
    }
}

struct Cell<'p> {
    param: &'p Param,
    before: f64,
    after: f64,
    stretch: f64,
}

impl Cell<'_> {
    fn passes(&self, other: &Self) -> bool {
        (self.before - other.before) * (self.after - other.after) < 0.0
    }

    fn skews(&self, other: &Self) -> bool {
        let change = (self.after / other.after) / (self.before / other.before);
        change.ln().abs() > MOST_SKEW.ln() + DUST
    }
}
