//! Like dice as wargamers write them: `2d6`, `d%`, `DAv`, `4d6kh3`, `d6!`, `d6r1`, `d66`.

mod odds;
mod roll;

pub use roll::Roll;

use crate::dice::Draw;
use std::fmt;
use winnow::ascii::{Caseless, digit0, digit1, space0};
use winnow::combinator::{alt, not, opt, peek, preceded};
use winnow::prelude::*;
use winnow::token::one_of;

pub(crate) const MOST_DICE: u32 = 100;
const MOST_SIDES: u32 = 10_000;
/// An exploding die is rolled no more often than this, so that it has a highest total.
const MOST_EXPLOSIONS: u32 = 20;
const AVERAGE: [u32; 6] = [2, 3, 3, 4, 4, 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Throw {
    pub(crate) count: u32,
    die: Die,
    keep: Option<Keep>,
    explodes: bool,
    /// A die that shows this is rolled again, once.
    reroll: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Keep {
    highest: bool,
    count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Die {
    Plain(u32),
    /// A d6 for each of so many digits.
    Digits(u32),
    Average,
    /// Any whole number from `low` to `high`, evenly.
    Between {
        low: u32,
        high: u32,
    },
}

impl Die {
    /// The die that is written with these `sides` after its d.
    #[inline(always)]
    fn written(sides: u32) -> Self {
        match sides {
            66 => Self::Digits(2),
            666 => Self::Digits(3),
            _ => Self::Plain(sides),
        }
    }

    /// Each is as likely as any other.
    fn faces(self) -> Vec<u32> {
        let with_another_digit = |faces: Vec<u32>, _| {
            faces
                .iter()
                .flat_map(|it| (1..=6).map(move |d6| 10 * it + d6))
                .collect()
        };
        match self {
            Self::Plain(sides) => (1..=sides).collect(),
            Self::Digits(digits) => (0..digits).fold(vec![0], with_another_digit),
            Self::Average => AVERAGE.into(),
            Self::Between { low, high } => (low..=high).collect(),
        }
    }

    fn lowest(self) -> u32 {
        match self {
            Self::Plain(_) => 1,
            Self::Digits(digits) => 10u32.pow(digits) / 9,
            Self::Average => AVERAGE[0],
            Self::Between { low, .. } => low,
        }
    }

    fn highest(self) -> u32 {
        match self {
            Self::Plain(sides) => sides,
            Self::Digits(_) => 6 * self.lowest(),
            Self::Average => AVERAGE[5],
            Self::Between { high, .. } => high,
        }
    }

    #[inline(always)]
    fn roll(self, dice: &mut impl Draw) -> u32 {
        match self {
            Self::Plain(sides) => dice.die(sides),
            Self::Digits(digits) => (0..digits).fold(0, |number, _| 10 * number + dice.die(6)),
            Self::Average => AVERAGE[dice.die(6) as usize - 1],
            Self::Between { low, high } => low + dice.die(high - low + 1) - 1,
        }
    }
}

impl Throw {
    fn of(die: Die) -> Self {
        Self {
            count: 1,
            die,
            keep: None,
            explodes: false,
            reroll: None,
        }
    }

    /// One die whose faces are 1 to `sides`, even if that is 66.
    pub(crate) fn die(sides: u32) -> Self {
        Self::of(Die::Plain(sides))
    }

    pub(crate) fn between(low: u32, high: u32) -> Self {
        Self::of(Die::Between { low, high })
    }

    /// Reads dice that are not the start of a longer word, whatever their numbers: see [`Self::fault`].
    pub(crate) fn read(input: &mut &str) -> winnow::Result<Self> {
        let number = |digits: &str| {
            if digits.is_empty() {
                1
            } else {
                digits.parse().unwrap_or(u32::MAX)
            }
        };
        let sides = preceded(space0, digit1).map(|digits| Die::written(number(digits)));
        let die = alt((
            sides,
            '%'.value(Die::Plain(100)),
            Caseless("av").value(Die::Average),
        ));
        let reroll = preceded(Caseless("r"), digit1.map(number));
        // In `d6!=3` the mark belongs to the comparison.
        let explodes = ('!', alt((peek("==").void(), not('='))));
        let highest = alt((Caseless("kl").value(false), Caseless("kh").value(true)));
        let keep = (highest, digit0.map(number)).map(|(highest, count)| Keep { highest, count });
        let times = (
            one_of(['x', 'X']),
            not(one_of(|c: char| c.is_alphabetic() || c == '_')),
        );
        let end = alt((
            peek(times).void(),
            not(one_of(|c: char| c.is_alphanumeric() || c == '_')),
        ));
        let (count, die, reroll, explodes, keep, ()) = (
            digit0.map(number),
            preceded((space0, one_of(['d', 'D'])), die),
            opt(reroll),
            opt(explodes),
            opt(keep),
            end,
        )
            .parse_next(input)?;
        Ok(Self {
            count,
            die,
            keep,
            explodes: explodes.is_some(),
            reroll,
        })
    }

    /// Why it cannot be rolled, or could be rolled in two ways, and the fix.
    pub(crate) fn fault(&self) -> Option<(String, String)> {
        let top = self.die.highest();
        let fault = |cause: String, fix: &str| Some((cause, fix.to_owned()));
        if self.count > MOST_DICE {
            let cause = format!("this is more than the limit of {MOST_DICE} dice");
            return fault(cause, "roll fewer and multiply, as in 1d6x10");
        }
        if !(1..=MOST_SIDES).contains(&top) {
            let cause = format!("a die has from 1 to {MOST_SIDES} sides");
            return fault(cause, "write it like 2d6");
        }
        if self.explodes && top == 1 {
            let cause = "this die would explode for ever".to_owned();
            return fault(cause, "take away the !");
        }
        if let Some(keep) = self.keep
            && !(1..=self.count).contains(&keep.count)
        {
            let cause = format!("this keeps {} of {} dice", keep.count, self.count);
            return fault(cause, "keep from one to all, as in 4d6kh3");
        }
        if let Some(face) = self.reroll
            && !self.die.faces().contains(&face)
        {
            let cause = format!("this die has no {face} to roll again");
            return fault(cause, "name one of its faces, as in d6r1");
        }
        if let Die::Plain(sides @ (33 | 44 | 88)) = self.die {
            let digit = sides / 11;
            let cause =
                format!("d{sides} could be tens and units, as d66 is, or one die of {sides} sides");
            let fix = format!(
                "write `(10 * d{digit} + d{digit})` for tens and units, or `(1 to {sides})` for one die"
            );
            return fault(cause, &fix);
        }
        None
    }

    pub(crate) fn explodes(&self) -> bool {
        self.explodes
    }

    pub(crate) fn is_tens_and_units(&self) -> bool {
        matches!(self.die, Die::Digits(_))
    }

    /// The number of sides that one of its dice has.
    pub(crate) fn sides(&self) -> u32 {
        self.die.faces().len() as u32
    }

    /// The number of its dice that count.
    pub(crate) fn kept(&self) -> u32 {
        self.keep
            .map_or(self.count, |keep| keep.count.min(self.count))
    }

    /// The lowest and highest that one of its dice can come to.
    pub(crate) fn ends_of_one(&self) -> (u32, u32) {
        (
            self.die.lowest(),
            self.die.highest() * if self.explodes { MOST_EXPLOSIONS } else { 1 },
        )
    }

    /// The lowest and highest totals.
    pub(crate) fn ends(&self) -> (u32, u32) {
        let (least, most) = self.ends_of_one();
        (self.kept() * least, self.kept() * most)
    }

    /// Adds up what each die that is kept is `worth`.
    pub(crate) fn roll(&self, dice: &mut impl Draw, worth: impl Fn(u32) -> u32) -> u32 {
        let Some(keep) = self.keep else {
            return (0..self.count).map(|_| worth(self.roll_one(dice))).sum();
        };
        let mut all = [0; MOST_DICE as usize];
        let rolled = &mut all[..self.count as usize];
        rolled.fill_with(|| self.roll_one(dice));
        rolled.sort_unstable();
        if keep.highest {
            rolled.reverse();
        }
        rolled[..self.kept() as usize]
            .iter()
            .map(|&face| worth(face))
            .sum()
    }

    fn roll_one(&self, dice: &mut impl Draw) -> u32 {
        let mut face = self.die.roll(dice);
        if self.reroll == Some(face) {
            face = self.die.roll(dice);
        }
        let mut total = face;
        for _ in 1..MOST_EXPLOSIONS {
            if !self.explodes || face < self.die.highest() {
                break;
            }
            face = self.die.roll(dice);
            total += face;
        }
        total
    }
}

impl Throw {
    /// Whether every wargamer knows it as it is written.
    pub(crate) fn is_plain(&self) -> bool {
        let is_plain_die = matches!(self.die, Die::Plain(_));
        is_plain_die && self.keep.is_none() && self.reroll.is_none() && !self.explodes
    }

    /// "the highest 3 of 4d6".
    pub(crate) fn in_words(&self) -> String {
        let bare = Self {
            count: self.count,
            ..Self::of(self.die)
        };
        let mut remarks = Vec::new();
        match self.die {
            Die::Average => remarks.push("a d6 marked 2, 3, 3, 4, 4, 5".to_owned()),
            Die::Digits(_) => remarks.push("a d6 for each digit".to_owned()),
            _ => {}
        }
        remarks.extend(
            self.reroll
                .map(|face| format!("roll any {face} again, once")),
        );
        if self.explodes {
            remarks.push(format!(
                "on each {}, roll again and add",
                self.die.highest()
            ));
        }
        let mut words = bare.to_string();
        if !remarks.is_empty() {
            words += &format!(" ({})", remarks.join("; "));
        }
        match self.keep {
            Some(Keep {
                highest: true,
                count,
            }) => format!("the highest {count} of {words}"),
            Some(Keep { count, .. }) => format!("the lowest {count} of {words}"),
            None => words,
        }
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count != 1 {
            write!(f, "{}", self.count)?;
        }
        match self.die {
            Die::Average => write!(f, "DAv")?,
            Die::Between { low, high } => write!(f, "{low} to {high}")?,
            die => write!(f, "d{}", die.highest())?,
        }
        if let Some(face) = self.reroll {
            write!(f, "r{face}")?;
        }
        if self.explodes {
            write!(f, "!")?;
        }
        if let Some(Keep { highest, count }) = self.keep {
            write!(f, "k{}{count}", if highest { 'h' } else { 'l' })?;
        }
        Ok(())
    }
}
