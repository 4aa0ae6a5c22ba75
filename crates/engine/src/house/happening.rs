//! What a house rule did, for a tally to count or a replay to tell.

use super::Odds;
use crate::band::Band;
use crate::dice::Chance;
use crate::expr::{Amount, Condition, Formula, Rolled, Thrown};
use crate::words::capital;

/// The empty set of men or units.
pub(super) const NOBODY: u64 = 0;

#[derive(Clone, Copy)]
pub struct Happening<'h>(pub(super) What<'h>);

#[derive(Clone, Copy)]
pub(super) enum What<'h> {
    /// A condition with dice was tested.
    Tested {
        title: &'h str,
        when: &'h Rolled<Condition>,
        thrown: Thrown,
        holds: bool,
    },
    /// A chance was rolled. With no `roll`, it was rolled for each `noun`.
    Rolled {
        title: &'h str,
        odds: &'h Odds,
        roll: Option<ChanceRoll>,
        happened: bool,
        struck: u64,
        noun: &'h str,
    },
    /// A chance was rolled for `one` man or unit.
    Each {
        title: &'h str,
        odds: &'h Odds,
        roll: ChanceRoll,
        one: u64,
    },
    HowMany {
        amount: &'h Amount,
        thrown: Thrown,
        count: f64,
    },
    Chose {
        offer: &'h str,
        taken: bool,
    },
    /// The event with this number is about to take effect.
    Happened(usize),
    Row(RowRoll<'h>),
    Card(CardDraw<'h>),
    Revealed {
        title: &'h str,
        value: i32,
    },
    Effect {
        about: &'h str,
        amount: &'h Amount,
        thrown: Thrown,
        value: f64,
        struck: u64,
    },
    Counted {
        title: &'h str,
        is_secret: bool,
        amount: &'h Amount,
        thrown: Thrown,
        value: f64,
        before: i32,
        now: i32,
    },
    Modifier(Judgement<'h>),
}

#[derive(Clone, Copy)]
pub(super) struct ChanceRoll {
    pub(super) chance: Chance,
    /// What the dice of its formula showed.
    pub(super) thrown: Thrown,
    /// The random number that is set against the chance.
    pub(super) draw: u32,
}

/// A roll on an event's table.
#[derive(Clone, Copy)]
pub(super) struct RowRoll<'h> {
    pub(super) title: &'h str,
    pub(super) roll: &'h Rolled<Formula>,
    pub(super) thrown: Thrown,
    pub(super) total: i64,
    /// The man or unit that it was rolled for, or nobody.
    pub(super) one: u64,
    pub(super) band: Band,
    pub(super) words: &'h str,
    pub(super) firing: usize,
}

/// A draw from an event's deck.
#[derive(Clone, Copy)]
pub(super) struct CardDraw<'h> {
    pub(super) deck: &'h str,
    pub(super) title: &'h str,
    pub(super) text: &'h str,
    /// The man or unit that it was drawn for, or nobody.
    pub(super) one: u64,
    /// How many cards the deck held.
    pub(super) among: i32,
    pub(super) is_face_down: bool,
    pub(super) is_shuffled: bool,
    pub(super) firing: usize,
}

/// A test of a modifier's condition.
#[derive(Clone, Copy)]
pub(super) struct Judgement<'h> {
    pub(super) number: usize,
    pub(super) title: &'h str,
    pub(super) when: &'h Rolled<Condition>,
    pub(super) thrown: Thrown,
    pub(super) was_in_force: bool,
    pub(super) holds: bool,
}

impl<'h> Happening<'h> {
    /// The test of a rule's condition.
    #[inline(always)]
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
        match self.0 {
            What::Happened(event) => Some(event),
            _ => None,
        }
    }

    /// Its place among the firings. The events and their rows have the first so many, and the modifiers' follow.
    #[inline(always)]
    pub fn firing(&self, event_firings: usize) -> Option<usize> {
        match self.0 {
            What::Happened(event) => Some(event),
            What::Row(row) => Some(row.firing),
            What::Card(card) => Some(card.firing),
            What::Modifier(it) if it.holds && !it.was_in_force => Some(event_firings + it.number),
            _ => None,
        }
    }

    /// A line of a replay. `named` names a set of men or units.
    pub fn line(&self, named: impl Fn(u64) -> String) -> Option<String> {
        let whose = |set: u64| match set {
            NOBODY => String::new(),
            set => format!(", {}", named(set)),
        };
        Some(match self.0 {
            What::Tested {
                title,
                when,
                thrown,
                holds,
            } if when.has_dice() => {
                let answer = if holds { "yes" } else { "no" };
                format!("{title}: {}, {answer}.", when.told(&thrown))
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
                    (true, NOBODY) => "it happens".to_owned(),
                    (true, _) => format!("it falls on {}", named(struck)),
                    (false, _) => "nothing".to_owned(),
                };
                match roll {
                    Some(_) if odds.is_certain() => format!("{title}: {outcome}."),
                    Some(roll) => format!("{title}: {}, {outcome}.", roll.told(odds)),
                    None => format!("{title}: {} for each {noun}, {outcome}.", as_written(odds)),
                }
            }
            What::Each {
                title,
                odds,
                roll,
                one,
            } if roll.succeeds() => {
                format!("  {title}{}: {}.", whose(one), roll.told(odds))
            }
            What::HowMany {
                amount,
                thrown,
                count,
            } if amount.formula.is_some() => {
                format!("  How many: {count}{}.", working(amount, &thrown))
            }
            What::Chose { offer, taken } => {
                let answer = if taken { "Yes" } else { "No" };
                format!("Choice: {}? {answer}.", offer.trim_end_matches(['.', '?']))
            }
            What::Row(row) => format!("{}{}: {}.", row.title, whose(row.one), row.told()),
            What::Card(card) => format!("{}{}: {}", card.deck, whose(card.one), card.told()),
            What::Revealed { title, value } => format!("    {title} is revealed: it is {value}."),
            What::Effect {
                about,
                amount,
                thrown,
                value,
                struck,
            } => {
                // Four decimal places are plenty for a replay.
                let value = (value * 1e4).round() / 1e4;
                format!(
                    "    {}{}: {value}{}.",
                    capital(about),
                    whose(struck),
                    working(amount, &thrown)
                )
            }
            What::Counted {
                title,
                is_secret,
                amount,
                thrown,
                value,
                before,
                now,
            } => {
                let is_plain_dice = amount.formula.is_none() && amount.constant().is_none();
                let working = if is_plain_dice {
                    format!(" ({} comes to {value})", amount.roll)
                } else {
                    working(amount, &thrown)
                };
                let secretly = if is_secret { ", in secret" } else { "" };
                format!("    {title}{secretly}: from {before} to {now}{working}.")
            }
            What::Modifier(judgement) => return judgement.line(),
            _ => return None,
        })
    }
}

impl ChanceRoll {
    #[inline(always)]
    pub(super) fn succeeds(&self) -> bool {
        self.chance.covers(self.draw)
    }

    fn told(&self, odds: &Odds) -> String {
        let against = self.chance.against(self.draw);
        match odds {
            Odds::Fixed(_, Some(pips)) => pips.rolled(self.draw),
            Odds::Fixed(_, None) => against,
            Odds::Formula(formula) => format!("{against} ({})", formula.told(&self.thrown)),
            Odds::Test(test) => test.told(&self.thrown),
            Odds::ShiftedTest(it) => format!("{against} ({}, at {:+}%)", it.test.text, it.percent),
        }
    }
}

impl RowRoll<'_> {
    fn told(&self) -> String {
        let mut told = self.roll.told(&self.thrown);
        let dice_show_the_total = self.roll.handfuls.len() == 1
            && i64::from(self.thrown.0[0]) == self.total
            && self.roll.facts().next().is_none();
        if !dice_show_the_total {
            told += &format!(", comes to {}", self.total);
        }
        told += &format!(": row {}", self.band);
        if !self.words.is_empty() {
            told += &format!(", {}", self.words.trim_end_matches('.'));
        }
        told
    }
}

impl CardDraw<'_> {
    fn told(&self) -> String {
        let mut told = match self.among {
            1 => "the last card".to_owned(),
            among => format!("one card of {among}"),
        };
        if self.is_face_down {
            told += ", face down,";
        }
        told += &format!(" is “{}”", self.title);
        if !self.text.is_empty() {
            told += &format!(" ({})", self.text.trim_end_matches('.'));
        }
        told + if self.is_shuffled {
            ". The deck is shuffled."
        } else {
            "."
        }
    }
}

impl Judgement<'_> {
    /// It is worth a line if it changes anything, or has dice.
    fn line(&self) -> Option<String> {
        let state = match (self.was_in_force, self.holds) {
            (false, false) => "is not in force",
            (false, true) => "comes into force",
            (true, false) => "ends",
            (true, true) => "is still in force",
        };
        if self.when.has_dice() {
            return Some(format!(
                "{}: {}, {state}.",
                self.title,
                self.when.told(&self.thrown)
            ));
        }
        (self.was_in_force != self.holds).then(|| format!("{} {state}.", self.title))
    }
}

/// A chance as it stands before "for each man".
fn as_written(odds: &Odds) -> String {
    match odds {
        Odds::Fixed(_, Some(pips)) => pips.to_string(),
        Odds::Fixed(chance, None) => format!("{}%", chance.as_percent()),
        Odds::Formula(formula) => format!("{} per cent", formula.text),
        Odds::Test(test) => test.text.to_string(),
        Odds::ShiftedTest(it) => format!("{}, at {:+}%,", it.test.text, it.percent),
    }
}

/// A formula with its dice, in brackets. Any other amount has no working.
fn working(amount: &Amount, thrown: &Thrown) -> String {
    match &amount.formula {
        Some(formula) => format!(" ({})", formula.told(thrown)),
        None => String::new(),
    }
}
