//! Reading percentages, and chances however they are written.

use super::additions::Added;
use super::param::factors_below;
use super::{Field, Form, Role, Value};
use crate::dice::Chance;
use crate::pips::Pips;
use crate::{Problem, Result};
use std::ops::RangeInclusive;

impl Field<'_> {
    /// `30` or `"30%"`, printable in fives. One that stops at 100 is a chance, and may be written as [`Pips`].
    pub fn percent(&self, range: RangeInclusive<f64>) -> Result<f64> {
        if *range.end() != 100.0 {
            return self.proportion(range);
        }
        let typed = self.typed_pips()?;
        let sides = self.sides_as_typed(typed.as_ref());
        let Added { pips, plain } = self.added(sides);
        if pips != 0.0 && !typed.as_ref().is_some_and(Pips::has_pips) {
            return Err(self.no_pips());
        }
        let percent = match typed.filter(|_| pips != 0.0 || plain != 0.0) {
            Some(typed) => {
                (typed.eased_by(pips as i64).percent() + plain).clamp(*range.start(), 100.0)
            }
            None => self.proportion(range)?,
        };
        self.amend(|param| {
            param.is_chance = true;
            param.role = Some(Role::Chance { sides });
        });
        Ok(percent)
    }

    /// A percentage that nobody rolls against.
    pub fn proportion(&self, range: RangeInclusive<f64>) -> Result<f64> {
        let most = *range.end();
        let percent = self.numeric(Form::Percent, range, 5.0, Value::chance)?;
        self.refuse_factor(factors_below(most))?;
        Ok(percent)
    }

    pub fn chance(&self) -> Result<Chance> {
        self.percent(0.0..=100.0).map(Chance::percent)
    }

    /// The dice in which a chance is rolled, if it is written in any, and no modifier has added per cent to it.
    pub fn pips(&self) -> Result<Option<Pips>> {
        let Some(typed) = self.typed_pips()? else {
            return Ok(None);
        };
        let added = self.added(self.sides_as_typed(Some(&typed)));
        Ok((added.plain == 0.0).then(|| typed.eased_by(added.pips as i64)))
    }

    /// The die that says whether an addition is pips: that of `now`, unless a sweep has replaced what was typed.
    fn sides_as_typed(&self, now: Option<&Pips>) -> Option<u32> {
        let is_set = self.set_by_a_modifier().is_some();
        match self.entry.filter(|entry| entry.is_chosen && !is_set) {
            Some(entry) => entry.replaced.as_ref()?.pips().as_ref().map(Pips::sides),
            None => now.map(Pips::sides),
        }
    }

    pub(crate) fn no_pips(&self) -> Problem {
        let value = self.value().map(Value::to_string).unwrap_or_default();
        self.problem(format!(
            "`{value}` is not one plain roll to reach, so it has no pips to add to"
        ))
        .help("add a percentage, with its sign, or put a knob in the chance and add to that")
    }

    fn typed_pips(&self) -> Result<Option<Pips>> {
        let value @ Value::Text(text) = self.value()? else {
            return Ok(None);
        };
        if value.percent().is_some() {
            return Ok(None);
        }
        Pips::read(text).map_err(|(cause, fix)| {
            self.problem(format!("in `{}`: {cause}", self.key))
                .help(fix)
        })
    }

    /// Refuses a bare number nearer to 0 than `limit`, since it may be a factor and not a percentage.
    pub(crate) fn refuse_factor(&self, limit: f64) -> Result<()> {
        let bare = self.value()?.number().filter(|_| self.is_typed());
        let Some(number) = bare.filter(|number| *number != 0.0 && number.abs() < limit) else {
            return Ok(());
        };
        let as_factor = (number * 1e8).round() / 1e6;
        Err(self
            .problem(format!(
                "`{}` is in per cent, so {number} could be {as_factor}% or {number}%",
                self.key
            ))
            .help(format!(
                "write \"{as_factor}%\" or \"{number}%\", whichever you mean"
            )))
    }
}
