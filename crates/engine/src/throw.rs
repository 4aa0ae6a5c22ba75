//! A handful of dice as wargamers write it: `2d6`, `d%`, `DAv`, `4d6kh3`, `d6!`, `d66`.

use crate::dice::Draw;
use std::fmt;
use winnow::ascii::{Caseless, digit0, digit1, space0};
use winnow::combinator::{alt, not, opt, peek, preceded};
use winnow::prelude::*;
use winnow::token::one_of;

const MOST_DICE: u32 = 100;
const MOST_SIDES: u32 = 10_000;
/// An exploding die is rolled no more often than this, so that it has a highest total.
const MOST_EXPLOSIONS: u32 = 20;
const AVERAGE: [u32; 6] = [2, 3, 3, 4, 4, 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Throw {
    count: u32,
    die: Die,
    /// Whether it is the highest that are kept, and how many.
    keep: Option<(bool, u32)>,
    explodes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Die {
    Plain(u32),
    /// A d6 for each of so many digits.
    Digits(u32),
    Average,
}

impl Die {
    fn faces(self) -> Vec<u32> {
        let more =
            |faces: Vec<u32>, _| faces.iter().flat_map(|it| (1..=6).map(move |d6| 10 * it + d6)).collect();
        match self {
            Self::Plain(sides) => (1..=sides).collect(),
            Self::Digits(digits) => (0..digits).fold(vec![0], more),
            Self::Average => AVERAGE.into(),
        }
    }

    fn ends(self) -> (u32, u32) {
        match self {
            Self::Plain(sides) => (1, sides),
            Self::Digits(digits) => (10u32.pow(digits) / 9, 10u32.pow(digits) / 9 * 6),
            Self::Average => (AVERAGE[0], AVERAGE[5]),
        }
    }

    fn roll(self, dice: &mut impl Draw) -> u32 {
        match self {
            Self::Plain(sides) => dice.die(sides),
            Self::Digits(digits) => (0..digits).fold(0, |number, _| 10 * number + dice.die(6)),
            Self::Average => AVERAGE[dice.die(6) as usize - 1],
        }
    }
}

impl Throw {
    /// One die whose faces are 1 to `sides`, even if that is 66.
    pub(crate) fn die(sides: u32) -> Self {
        Self { count: 1, die: Die::Plain(sides), keep: None, explodes: false }
    }

    /// Reads dice that are not the start of a longer word, whatever their numbers: see [`Self::fault`].
    pub(crate) fn read(input: &mut &str) -> winnow::Result<Self> {
        let number = |digits: &str| if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u32::MAX) };
        let sides = digit1.map(|digits| match number(digits) {
            66 => Die::Digits(2),
            666 => Die::Digits(3),
            sides => Die::Plain(sides),
        });
        let die = alt((sides, '%'.value(Die::Plain(100)), Caseless("av").value(Die::Average)));
        let highest = alt((Caseless("kl").value(false), Caseless("kh").value(true)));
        // In `d6!=3` the mark belongs to the comparison.
        let explodes = ('!', alt((peek("==").void(), not('='))));
        let times = (one_of(['x', 'X']), not(one_of(|c: char| c.is_alphabetic() || c == '_')));
        let end = alt((peek(times).void(), not(one_of(|c: char| c.is_alphanumeric() || c == '_'))));
        let (count, die, explodes, keep, ()) = (
            digit0.map(number),
            preceded((space0, one_of(['d', 'D'])), die),
            opt(explodes),
            opt((highest, digit0.map(number))),
            end,
        )
            .parse_next(input)?;
        Ok(Self { count, die, keep, explodes: explodes.is_some() })
    }

    /// Why it cannot be rolled, and the fix.
    pub(crate) fn fault(&self) -> Option<(String, &'static str)> {
        let sides = self.die.ends().1;
        Some(match self.keep {
            _ if self.count > MOST_DICE => (
                format!("this is more than the limit of {MOST_DICE} dice"),
                "roll fewer and multiply, as in 1d6x10",
            ),
            _ if !(1..=MOST_SIDES).contains(&sides) => {
                (format!("a die has from 1 to {MOST_SIDES} sides"), "write it like 2d6")
            }
            _ if self.explodes && sides == 1 => {
                ("this die would explode for ever".to_owned(), "take away the !")
            }
            Some((_, kept)) if kept == 0 || kept > self.count => {
                (format!("this keeps {kept} of {} dice", self.count), "keep from one to all, as in 4d6kh3")
            }
            _ => return None,
        })
    }

    /// A warning, if it looks like tens and units and is not.
    pub(crate) fn doubt(&self) -> Option<String> {
        let Die::Plain(sides @ (33 | 44 | 88)) = self.die else { return None };
        Some(format!("d{sides} is read as one die of {sides} sides; for tens and units use d66 or d666"))
    }

    pub(crate) fn explodes(&self) -> bool {
        self.explodes
    }

    /// The lowest and highest totals.
    pub(crate) fn ends(&self) -> (u32, u32) {
        let ((least, most), kept) = (self.die.ends(), self.keep.map_or(self.count, |(_, kept)| kept));
        (kept * least, kept * most * if self.explodes { MOST_EXPLOSIONS } else { 1 })
    }

    /// Every total that it can come to, and for several d66 or exploding dice a few more.
    pub(crate) fn totals(&self) -> Vec<u32> {
        let ((least, most), top) = (self.ends(), self.die.ends().1);
        match (self.count, self.die, self.explodes) {
            (1, Die::Digits(_), false) => self.die.faces(),
            (1, Die::Plain(_), true) => {
                (least..=most).filter(|total| total % top != 0 || *total == most).collect()
            }
            _ => (least..=most).collect(),
        }
    }

    /// Each total with the ways of rolling it, if it is a plain sum of a few dice.
    pub(crate) fn ways(&self) -> Option<Vec<(u32, f64)>> {
        if self.keep.is_some() || self.explodes || !(1..=10).contains(&self.count) || self.ends().1 > 1000 {
            return None;
        }
        let (faces, mut ways) = (self.die.faces(), vec![1.0]);
        for _ in 0..self.count {
            let mut next = vec![0.0; ways.len() + self.die.ends().1 as usize];
            for (total, ways) in ways.iter().enumerate() {
                faces.iter().for_each(|&face| next[total + face as usize] += ways);
            }
            ways = next;
        }
        Some((0..).zip(ways).filter(|(_, ways)| *ways > 0.0).collect())
    }

    pub(crate) fn roll(&self, dice: &mut impl Draw) -> u32 {
        let top = self.die.ends().1;
        let mut one = || {
            let mut total = 0;
            for _ in 0..MOST_EXPLOSIONS {
                let face = self.die.roll(dice);
                total += face;
                if !self.explodes || face < top {
                    break;
                }
            }
            total
        };
        let Some((highest, kept)) = self.keep else { return (0..self.count).map(|_| one()).sum() };
        let mut all = [0; MOST_DICE as usize];
        let rolled = &mut all[..self.count as usize];
        rolled.fill_with(one);
        rolled.sort_unstable();
        rolled.iter().skip(if highest { (self.count - kept) as usize } else { 0 }).take(kept as usize).sum()
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = if self.count == 1 { String::new() } else { self.count.to_string() };
        let die = if self.die == Die::Average { "DAv".to_owned() } else { format!("d{}", self.die.ends().1) };
        let keep = self.keep.map(|(highest, kept)| format!("k{}{kept}", if highest { 'h' } else { 'l' }));
        write!(f, "{count}{die}{}{}", if self.explodes { "!" } else { "" }, keep.unwrap_or_default())
    }
}
