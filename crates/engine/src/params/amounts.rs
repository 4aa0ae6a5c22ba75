//! Reading so many of something: a number, dice, a range or a formula.

use super::{Field, Form, Kind, Role, Value};
use crate::Result;
use crate::dice::Roll;
use crate::expr::{Amount, Expected, Scope};
use crate::throw::{MOST_DICE, Throw};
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
        let limits = range.clone().into_inner();
        let is_whole = plain == Form::Whole;
        let mut amount = Amount {
            roll: Roll::default(),
            formula: None,
            limits,
            is_whole,
        };
        let added = self.added(None).plain;

        let (low, high) = if let Some(roll) = Roll::parse(&value.to_string()) {
            let is_sound = roll.count <= MOST_DICE && roll.sides > 0;
            self.refuse_beyond(
                &range,
                roll.least(),
                if is_sound { roll.most() } else { f64::INFINITY },
            )?;
            self.declare_dice(roll, limits)?;
            amount.roll = Roll {
                plus: roll.plus + added,
                ..roll
            };
            (roll.least(), roll.most())
        } else if matches!(value, Value::Text(_)) && value.percent().is_none() {
            let expected = if is_whole {
                Expected::WholeNumber
            } else {
                Expected::Number
            };
            let formula = self.rolled_formula(scope, expected)?;
            let is_turnable = formula.expression.counts_a_knob();
            let (low, high) = formula.expression.bounds();
            amount.formula = Some(Box::new(formula.plus(added)));
            if amount.is_open() {
                amount.limits.1 = ceiling;
                self.refuse_beyond(&range, high.max(limits.0), low)?;
            } else {
                self.refuse_beyond(&range, low, high)?;
            }
            if !is_turnable {
                self.refuse_if_always_below_zero(limits.0, high)?;
            }
            (low, high)
        } else if let (None, Some(percent)) = (value.number(), value.percent()) {
            let fix = format!(
                "write {percent} for the number, or say what it is {value} of, as in \"{value} * men\""
            );
            return Err(self
                .problem(format!(
                    "`{}` is an amount, and `{value}` is a percentage",
                    self.key
                ))
                .help(fix));
        } else {
            amount.roll.plus = self.numeric(
                plain,
                range,
                if is_whole { 1.0 } else { 0.5 },
                Value::number,
            )?;
            return Ok(amount);
        };
        let [least, most] = [low, high].map(|end| end.clamp(amount.limits.0, amount.limits.1));
        self.amend(|param| param.role = Some(Role::Amount { least, most }));
        Ok(amount)
    }

    fn refuse_beyond(&self, range: &RangeInclusive<f64>, low: f64, high: f64) -> Result<()> {
        let (&least, &most) = (range.start(), range.end());
        if (low >= least || least == 0.0) && high <= most {
            return Ok(());
        }
        let message = format!(
            "`{}` must come out between {least} and {most}, and {} may not",
            self.key,
            self.value()?
        );
        let fix = match low < least && least != 0.0 {
            true => format!("give it a floor, as in `max({least}, {})`", self.value()?),
            false => "use at most 100 dice, each with at least one side".to_owned(),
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
        if let Some((cause, fix)) = Throw::die(roll.sides).fault() {
            return Err(self
                .problem(format!("in `{}`: {cause}", self.key))
                .help(fix));
        }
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
