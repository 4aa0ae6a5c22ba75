//! The plainest amount that has dice, which a game rolls without a formula and a sweep steps a die at a time.

use super::{Die, Throw};
use crate::dice::Draw;
use serde::{Deserialize, Serialize};
use std::fmt;
use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, opt};
use winnow::prelude::*;
use winnow::token::one_of;

/// So many dice, added up, and a number: "2d6", "d6+1", "d66". With no dice it is the number alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub count: u32,
    pub sides: u32,
    pub plus: f64,
}

impl Roll {
    /// `None` unless `text` is just such dice, with perhaps a whole number added or taken away.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let sign = alt(('+'.value(1), one_of(['-', '−', '–']).value(-1)));
        let added = (space0, sign, space0, digit1.parse_to::<i32>());
        let added = added.map(|(_, sign, _, number)| sign * number);
        let (throw, plus) = (Throw::read, opt(added)).parse(text.trim()).ok()?;
        let roll = Self {
            count: throw.count,
            sides: throw.die.highest(),
            plus: plus.unwrap_or(0).into(),
        };
        (roll.throw() == throw).then_some(roll)
    }

    #[inline(always)]
    pub(crate) fn throw(&self) -> Throw {
        Throw {
            count: self.count,
            ..Throw::of(Die::written(self.sides))
        }
    }

    pub fn least(&self) -> f64 {
        f64::from(self.count) * f64::from(self.throw().die.lowest()) + self.plus
    }

    pub fn most(&self) -> f64 {
        f64::from(self.count) * f64::from(self.sides) + self.plus
    }

    #[inline]
    pub fn roll(&self, dice: &mut impl Draw) -> f64 {
        let total = match Die::written(self.sides) {
            Die::Plain(sides) => dice.total(self.count, sides),
            die => (0..self.count).map(|_| die.roll(dice)).sum(),
        };
        f64::from(total) + self.plus
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { count, sides, plus } = *self;
        if sides == 0 {
            write!(f, "{plus}")
        } else if plus == 0.0 {
            write!(f, "{count}d{sides}")
        } else {
            write!(f, "{count}d{sides}{plus:+}")
        }
    }
}
