//! Reading so many of something: a number, dice, a range or a formula.

use super::{Field, Form, Kind, Role, Value};
use crate::Result;
use crate::expr::{Amount, Expected, Scope};
use crate::throw::{MOST_DICE, Roll};
use std::ops::RangeInclusive;

impl Field<'_> {
    /// A number or dice, for a rule of the game itself.
    pub fn roll(&self, range: RangeInclusive<f64>, plain: Form) -> Result<Amount> {
        let ceiling = *range.end();
        self.amount(&Scope::NOTHING, range, ceiling, plain)
    }

    /// Dice alone must stay within `range`, but where that starts at 0 a total below it counts as 0.
    /// Facts or an exploding die may take a formula further, as far as the `ceiling`.
    pub(crate) fn amount(
        &self,
        scope: &Scope,
        range: RangeInclusive<f64>,
        ceiling: f64,
        plain: Form,
    ) -> Result<Amount> {
        let value = self.value()?;
        let blank = Amount {
            roll: Roll::default(),
            formula: None,
            limits: range.clone().into_inner(),
            is_whole: plain == Form::Whole,
        };
        if let Some(roll) = Roll::parse(&value.as_text()) {
            return self.dice_amount(roll, blank);
        }
        if matches!(value, Value::Text(_)) && value.percent().is_none() {
            return self.formula_amount(scope, ceiling, blank);
        }
        if let (None, Some(percent)) = (value.number(), value.percent()) {
            let cause = format!("`{}` is an amount, and `{value}` is a percentage", self.key);
            let fix = format!(
                "write {percent} for the number, or say what it is {value} of, as in \"{value} * men\""
            );
            return Err(self.problem(cause).help(fix));
        }
        let step = if blank.is_whole { 1.0 } else { 0.5 };
        let roll = Roll {
            plus: self.numeric(plain, range, step, Value::number)?,
            ..Roll::default()
        };
        Ok(Amount { roll, ..blank })
    }

    fn dice_amount(&self, mut roll: Roll, blank: Amount) -> Result<Amount> {
        if let Some((cause, fix)) = roll.throw().fault() {
            return Err(self
                .problem(format!("in `{}`: {cause}", self.key))
                .help(fix));
        }
        self.refuse_beyond(blank.limits, roll.least(), roll.most())?;
        self.declare_dice(roll, blank.limits)?;
        self.note_ends(&blank, roll.least(), roll.most());
        roll.plus += self.added(None).plain;
        Ok(Amount { roll, ..blank })
    }

    fn formula_amount(&self, scope: &Scope, ceiling: f64, mut amount: Amount) -> Result<Amount> {
        let expected = if amount.is_whole {
            Expected::WholeNumber
        } else {
            Expected::Number
        };
        let formula = self.rolled_formula(scope, expected)?;
        let is_turnable = formula.expression.counts_a_knob();
        let (low, high) = formula.expression.bounds();
        let (least, _) = amount.limits;
        amount.formula = Some(Box::new(formula.plus(self.added(None).plain)));
        if amount.is_open() {
            // It need only be able to come out within the limits, so its ends change places.
            self.refuse_beyond(amount.limits, high.max(least), low)?;
            amount.limits = (least, ceiling);
        } else {
            self.refuse_beyond(amount.limits, low, high)?;
        }
        if !is_turnable {
            self.refuse_if_always_below_zero(least, high)?;
        }
        self.note_ends(&amount, low, high);
        Ok(amount)
    }

    fn note_ends(&self, amount: &Amount, low: f64, high: f64) {
        let [least, most] = [low, high].map(|end| end.clamp(amount.limits.0, amount.limits.1));
        self.amend(|param| param.role = Some(Role::Amount { least, most }));
    }

    fn refuse_beyond(&self, (least, most): (f64, f64), low: f64, high: f64) -> Result<()> {
        if (low >= least || least == 0.0) && high <= most {
            return Ok(());
        }
        let message = format!(
            "`{}` must come out between {least} and {most}, and {} may not",
            self.key,
            self.value()?
        );
        let fix = if low < least && least != 0.0 {
            format!("give it a floor, as in `max({least}, {})`", self.value()?)
        } else {
            format!(
                "roll fewer dice, or cap it, as in `min({most}, {})`",
                self.value()?
            )
        };
        Err(self.problem(message).help(fix))
    }

    /// `-1d6` would be played as nothing at all.
    fn refuse_if_always_below_zero(&self, least: f64, high: f64) -> Result<()> {
        if least != 0.0 || high >= 0.0 || !self.is_typed() {
            return Ok(());
        }
        Err(self
            .problem(format!(
                "`{}` is always below 0, which as an amount is nothing",
                self.value()?
            ))
            .help("for the opposite effect, use the opposite key"))
    }

    fn declare_dice(&self, roll: Roll, (least, most): (f64, f64)) -> Result<()> {
        let kind = Kind::Number {
            form: Form::Dice(roll),
            least: if least == 0.0 {
                0.0
            } else {
                (least - roll.plus).ceil().max(0.0)
            },
            most: ((most - roll.plus) / f64::from(roll.sides))
                .floor()
                .min(MOST_DICE.into()),
            step: 1.0,
        };
        self.declare(kind, |value| {
            Some(Value::Text(Roll::parse(&value.to_string())?.to_string()))
        })?;
        Ok(())
    }
}
