//! An event's chance, however it was written.

use crate::Result;
use crate::dice::{Chance, Draw};
use crate::expr::{Expected, Fall, Formula, Parsed, Rolled, Scope, Thrown, Writer, worked_out};
use crate::params::{Field, Role, Value};
use crate::pips::Pips;

pub enum Odds {
    /// With the dice that it is rolled in, if it was written in any.
    Fixed(Chance, Option<Pips>),
    /// In per cent.
    Formula(Rolled<Formula>),
    /// A test that comes to 1 or 0, and is rolled as it is written.
    Test(Rolled<Formula>),
    ShiftedTest(Box<ShiftedTest>),
}

/// A test to which a modifier adds so many per cent. Its exact odds are worked out first, from the facts of the moment.
pub struct ShiftedTest {
    pub(super) test: Rolled<Formula>,
    /// Each way that its dice can fall, with the chance of that.
    falls: Vec<Fall>,
    pub(super) percent: f64,
}

impl Odds {
    pub fn read(field: &Field, scope: &Scope) -> Result<Self> {
        let pips = field.pips()?;
        let value = field.value()?;
        if value.chance().is_some() || !matches!(value, Value::Text(_)) {
            return Ok(Self::Fixed(field.chance()?, pips));
        }
        let parsed = field.expression(scope, Expected::Chance, Writer::Rule)?;
        if parsed.is_test {
            return Self::of_test(field, parsed);
        }
        field.amend(|param| param.role = Some(Role::Chance { sides: None }));
        let formula = Rolled::new(&value.to_string(), parsed, Formula::new);
        let (least, most) = formula.expression.bounds();
        if most < 0.0 || least > 100.0 {
            let problem = field.problem(format!("the chance `{value}` is never from 0 to 100"));
            return Err(problem.help("a formula here is in per cent"));
        }
        Ok(Self::Formula(formula.plus(field.added(None).plain)))
    }

    fn of_test(field: &Field, mut parsed: Parsed) -> Result<Self> {
        let sides = parsed.handfuls.sides();
        field.amend(|param| param.role = Some(Role::Test { sides }));
        let added = field.added(sides);
        let mut text = field.value()?.to_string();
        if added.pips != 0.0 {
            parsed = parsed.eased_by(added.pips).ok_or_else(|| field.no_pips())?;
            text += &format!(", at {:+}", added.pips);
        }
        let test = Rolled::new(&text, parsed, Formula::new);
        if added.plain == 0.0 {
            return Ok(Self::Test(test));
        }
        let falls = test
            .handfuls
            .falls(&|_| 0.0)
            .filter(|_| !test.handfuls.hang_on_play())
            .ok_or_else(|| {
                let problem = field.problem(format!(
                    "the odds of `{text}` cannot be worked out, so no per cent can be added"
                ));
                problem.help("put a knob in the test, and add to that")
            })?;
        Ok(Self::ShiftedTest(Box::new(ShiftedTest {
            test,
            falls,
            percent: added.plain,
        })))
    }

    /// The numbers of the facts that it names.
    pub(super) fn facts(&self) -> impl Iterator<Item = usize> {
        let formula = match self {
            Self::Fixed(..) => None,
            Self::Formula(formula) | Self::Test(formula) => Some(formula),
            Self::ShiftedTest(shifted) => Some(&shifted.test),
        };
        formula.into_iter().flat_map(|formula| formula.facts())
    }

    pub(super) fn is_certain(&self) -> bool {
        matches!(self, Self::Fixed(chance, _) if chance.share() == 1.0)
    }

    /// The rolls that it took at the table to find that `chance` and try it.
    #[inline(always)]
    pub(super) fn rolls(
        &self,
        chance: Chance,
        thrown: &Thrown,
        facts: impl Fn(usize) -> f64,
    ) -> u32 {
        match self {
            Self::Fixed(..) | Self::ShiftedTest(_) => chance.rolls(),
            Self::Formula(formula) => formula.rolls(thrown, facts) + chance.rolls(),
            Self::Test(test) => test.rolls(thrown, facts),
        }
    }

    /// The chance now, and what a formula's dice showed.
    #[inline(always)]
    pub(super) fn now(
        &self,
        dice: &mut impl Draw,
        facts: &dyn Fn(usize) -> f64,
    ) -> (Chance, Thrown) {
        let (formula, to_percent) = match self {
            Self::Fixed(chance, _) => return (*chance, Thrown::default()),
            Self::ShiftedTest(shifted) => return (shifted.chance(facts), Thrown::default()),
            Self::Formula(formula) => (formula, 1.0),
            Self::Test(test) => (test, 100.0),
        };
        let thrown = formula.throw(dice, facts);
        let percent = to_percent * worked_out(formula, &thrown, facts);
        (Chance::percent(percent), thrown)
    }
}

impl ShiftedTest {
    #[inline(never)]
    fn chance(&self, facts: &dyn Fn(usize) -> f64) -> Chance {
        let passes = self
            .falls
            .iter()
            .map(|fall| fall.chance * worked_out(&self.test, &fall.thrown, facts));
        Chance::percent(100.0 * passes.sum::<f64>() + self.percent)
    }
}
