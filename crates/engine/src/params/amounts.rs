//! Reading so many of something: a number, dice, or a formula.

use super::{Field, Form, Kind, Value};
use crate::Result;
use crate::dice::Roll;
use crate::expr::{Amount, Knobs, Scope};
use crate::throw::Throw;
use std::ops::RangeInclusive;

impl Field<'_> {
    /// A number or dice, for a rule of the game itself.
    pub fn roll(&self, range: RangeInclusive<f64>, plain: Form) -> Result<Amount> {
        self.amount(&Scope { facts: &[], knobs: &Knobs::default(), moment: 1 }, range, plain)
    }

    /// Dice alone must stay within `range`, but where that starts at 0 a total below it counts as 0.
    /// A formula that facts or an exploding die take past an end stops there.
    pub(crate) fn amount(&self, scope: &Scope, range: RangeInclusive<f64>, plain: Form) -> Result<Amount> {
        let (value, limits @ (least, most)) = (self.value()?, range.clone().into_inner());
        let (step, grain) = if plain == Form::Whole { (1.0, 1.0) } else { (0.5, 100.0) };
        let mut amount = Amount { roll: Roll::default(), formula: None, limits, grain };
        let within = |(low, high): (f64, f64)| {
            if (low >= least || least == 0.0) && high <= most {
                return Ok(());
            }
            let message =
                format!("`{}` must come out between {least} and {most}, and {value} may not", self.key);
            Err(self.problem(message).help("use at most 100 dice, each with at least one side"))
        };
        if let Some(roll) = Roll::parse(&value.to_string()) {
            let is_sound = roll.count <= 100 && roll.sides > 0;
            within((roll.least(), if is_sound { roll.most() } else { f64::INFINITY }))?;
            self.declare_dice(roll, limits)?;
            amount.roll = Roll { plus: roll.plus + self.added(), ..roll };
        } else if matches!(value, Value::Text(_)) && value.percent().is_none() {
            let formula = self.rolled_formula(scope, false)?;
            let (low, high) = formula.expression.bounds();
            let is_open = formula.facts().next().is_some() || formula.throws.iter().any(Throw::explodes);
            within(if is_open { (high.max(least), low) } else { (low, high) })?;
            if plain == Form::Whole {
                self.doubt_fraction(&formula);
            }
            amount.formula = Some(Box::new(formula));
        } else {
            amount.roll.plus = self.numeric(plain, range, step, Value::number)?;
        }
        Ok(amount)
    }

    fn declare_dice(&self, roll: Roll, (least, most): (f64, f64)) -> Result<()> {
        if let Some(doubt) = Throw::die(roll.sides).doubt() {
            self.warn(format!("in `{}`: {doubt}", self.key));
        }
        let kind = Kind::Number {
            form: Form::Dice(roll),
            least: if least == 0.0 { 0.0 } else { (least - roll.plus).ceil().max(0.0) },
            most: ((most - roll.plus) / f64::from(roll.sides)).floor().min(100.0),
            step: 1.0,
        };
        self.declare(kind, |value| Some(Value::Text(Roll::parse(&value.to_string())?.to_string())))?;
        Ok(())
    }
}
