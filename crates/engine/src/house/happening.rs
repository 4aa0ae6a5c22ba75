//! What a house rule did, for a tally to count or a replay to tell.

use super::Odds;
use crate::band::Band;
use crate::dice::Chance;
use crate::expr::{Amount, Condition, Formula, Rolled, Thrown};
use crate::words::capital;

#[derive(Clone, Copy)]
pub struct Happening<'h>(pub(super) What<'h>);

/// A chance, what its formula's dice showed, and the draw against it.
type Roll = (Chance, Thrown, u32);

#[derive(Clone, Copy)]
#[rustfmt::skip]
pub(super) enum What<'h> {
    Tested { title: &'h str, when: &'h Rolled<Condition>, thrown: Thrown, holds: bool },
    /// With no `roll`, it was rolled for each `noun`.
    Rolled { title: &'h str, odds: &'h Odds, roll: Option<Roll>, happened: bool, struck: u64, noun: &'h str },
    Each { title: &'h str, odds: &'h Odds, roll: Roll, one: u64 },
    HowMany { amount: &'h Amount, thrown: Thrown, count: f64 },
    Chose { offer: &'h str, taken: bool },
    Happened(usize),
    Row { title: &'h str, roll: &'h Rolled<Formula>, thrown: Thrown, total: i64, one: u64, band: Band, words: &'h str, firing: usize },
    Effect { about: &'h str, amount: &'h Amount, thrown: Thrown, value: f64, struck: u64 },
    Counted { title: &'h str, amount: &'h Amount, thrown: Thrown, value: f64, before: i32, now: i32 },
    Modifier { number: usize, title: &'h str, when: &'h Rolled<Condition>, thrown: Thrown, held: bool, holds: bool },
}

impl<'h> Happening<'h> {
    #[inline(always)]
    pub(super) fn modifier(
        number: usize,
        title: &'h str,
        (when, thrown): (&'h Rolled<Condition>, Thrown),
        (held, holds): (bool, bool),
    ) -> Self {
        Self(What::Modifier {
            number,
            title,
            when,
            thrown,
            held,
            holds,
        })
    }

    /// The test of a condition that belongs to no event.
    pub fn tested(
        title: &'h str,
        when: &'h Rolled<Condition>,
        thrown: Thrown,
        holds: bool,
    ) -> Self {
        Self(What::Tested {
            title,
            when,
            thrown,
            holds,
        })
    }

    /// The number of the event, if this says that one has happened.
    #[inline(always)]
    pub fn event(&self) -> Option<usize> {
        if let What::Happened(event) = self.0 {
            Some(event)
        } else {
            None
        }
    }

    /// Its place among the firings: the `events`' own, so many, and then the modifiers'.
    #[inline(always)]
    pub fn firing(&self, events: usize) -> Option<usize> {
        match self.0 {
            What::Happened(firing) | What::Row { firing, .. } => Some(firing),
            What::Modifier {
                number,
                held: false,
                holds: true,
                ..
            } => Some(events + number),
            _ => None,
        }
    }

    /// A line of a replay. `named` names a set of men or units.
    pub fn line(&self, named: impl Fn(u64) -> String) -> Option<String> {
        let whose = |set: u64| {
            if set == 0 {
                String::new()
            } else {
                format!(", {}", named(set))
            }
        };
        let working = |amount: &Amount, thrown| {
            amount
                .formula
                .as_ref()
                .map_or(String::new(), |it| format!(" ({})", it.told(thrown)))
        };
        Some(match &self.0 {
            What::Tested {
                title,
                when,
                thrown,
                holds,
            } if when.has_dice() => {
                format!(
                    "{title}: {}, {}.",
                    when.told(thrown),
                    if *holds { "yes" } else { "no" }
                )
            }
            What::Rolled {
                title,
                odds,
                roll,
                happened,
                struck,
                noun,
            } => {
                let outcome = match (happened, struck) {
                    (true, 0) => "it happens".to_owned(),
                    (true, _) => format!("it falls on {}", named(*struck)),
                    (false, _) => "nothing".to_owned(),
                };
                let roll = match (odds, roll) {
                    (Odds::Fixed(chance, _), Some(_)) if chance.share() == 1.0 => {
                        return Some(format!("{title}: {outcome}."));
                    }
                    (_, Some(roll)) => rolled(odds, roll),
                    (Odds::Fixed(_, Some(pips)), None) => format!("{pips} for each {noun}"),
                    (Odds::Fixed(chance, None), None) => {
                        format!("{}% for each {noun}", chance.as_percent())
                    }
                    (Odds::Formula(formula), None) => {
                        format!("{} per cent for each {noun}", formula.text)
                    }
                    (Odds::Test(test), None) => format!("{} for each {noun}", test.text),
                    (Odds::ShiftedTest(shifted), None) => {
                        format!(
                            "{}, at {:+}%, for each {noun}",
                            shifted.test.text, shifted.percent
                        )
                    }
                };
                format!("{title}: {roll}, {outcome}.")
            }
            What::Each {
                title,
                odds,
                roll,
                one,
            } if roll.0.covers(roll.2) => {
                format!("  {title}{}: {}.", whose(*one), rolled(odds, roll))
            }
            What::HowMany {
                amount,
                thrown,
                count,
            } if amount.formula.is_some() => {
                format!("  How many: {count}{}.", working(amount, thrown))
            }
            What::Chose { offer, taken } => {
                format!(
                    "Choice: {}? {}.",
                    offer.trim_end_matches(['.', '?']),
                    if *taken { "Yes" } else { "No" }
                )
            }
            What::Row {
                title,
                roll,
                thrown,
                total,
                one,
                band,
                words,
                ..
            } => {
                let is_plain = roll.handfuls.len() == 1
                    && i64::from(thrown.0[0]) == *total
                    && roll.facts().next().is_none();
                let comes_to = if is_plain {
                    String::new()
                } else {
                    format!(", comes to {total}")
                };
                let words = if words.is_empty() {
                    String::new()
                } else {
                    format!(", {}", words.trim_end_matches('.'))
                };
                format!(
                    "{title}{}: {}{comes_to}: row {band}{words}.",
                    whose(*one),
                    roll.told(thrown)
                )
            }
            What::Effect {
                about,
                amount,
                thrown,
                value,
                struck,
            } => {
                let value = (value * 1e4).round() / 1e4;
                format!(
                    "    {}{}: {value}{}.",
                    capital(about),
                    whose(*struck),
                    working(amount, thrown)
                )
            }
            What::Counted {
                title,
                amount,
                thrown,
                value,
                before,
                now,
            } => {
                let working = match amount.formula.is_none() && amount.constant().is_none() {
                    true => format!(" ({} comes to {value})", amount.roll),
                    false => working(amount, thrown),
                };
                format!("    {title}: from {before} to {now}{working}.")
            }
            What::Modifier {
                title,
                when,
                thrown,
                held,
                holds,
                ..
            } if held != holds || when.has_dice() => {
                let roll = if when.has_dice() {
                    format!(": {},", when.told(thrown))
                } else {
                    String::new()
                };
                let state = [
                    ["is not in force", "comes into force"],
                    ["ends", "is still in force"],
                ];
                format!(
                    "{title}{roll} {}.",
                    state[usize::from(*held)][usize::from(*holds)]
                )
            }
            _ => return None,
        })
    }
}

fn rolled(odds: &Odds, (chance, thrown, draw): &Roll) -> String {
    match odds {
        Odds::Fixed(_, Some(pips)) => pips.rolled(*draw),
        Odds::Fixed(..) => chance.against(*draw),
        Odds::Formula(formula) => format!("{} ({})", chance.against(*draw), formula.told(thrown)),
        Odds::Test(test) => test.told(thrown),
        Odds::ShiftedTest(it) => {
            format!(
                "{} ({}, at {:+}%)",
                chance.against(*draw),
                it.test.text,
                it.percent
            )
        }
    }
}
