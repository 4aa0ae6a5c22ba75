//! Events in play. Nothing here allocates, and a set of men or units is a bit for each.

use super::event::{Event, Events, MOST_EVENTS, Trigger};
use super::happening::{Happening, What};
use super::outcome::Outcome;
use super::{Counter, MOST_COUNTERS, Odds};
use crate::dice::Draw;
use crate::expr::{Amount, Thrown, comes_true, worked_out};

/// The parts of an event that have dice of their own, after its main ones. Each man's chance comes after these.
const CONDITION: u32 = 1;
const TABLE: u32 = 2;
const ROW: u32 = 3;
const EACH: u32 = 64;

/// A game in play, as house rules see it.
pub trait Stage {
    type Who: Copy;
    type Effect: Copy + 'static;
    type Dice: Draw;

    /// Whether it wants to hear even of a roll that cannot succeed.
    const NARRATES: bool;

    fn memory(&mut self) -> &mut Memory;

    fn fact(&self, fact: usize) -> f64;

    /// Different for each purpose, each `part` below 256, and each time that a moment comes round.
    fn dice(&self, purpose: u32, part: u32) -> Self::Dice;

    /// The same all day, or all turn, so that judging a modifier again does not roll for it again.
    fn daily_dice(&self, purpose: u32) -> Self::Dice {
        self.dice(purpose, 0)
    }

    /// Those who are here now.
    fn group(&self, who: Self::Who) -> u64;

    /// Those of `among` who are still here.
    fn remaining(&self, among: u64) -> u64;

    /// The member of `among` that has `nth` others below it.
    fn nth(&self, among: u64, nth: u32) -> u64 {
        each(among).nth(nth as usize).unwrap_or(0)
    }

    /// Whether the player takes the choice that this event offers.
    fn chooses(&self, event: usize) -> bool;

    /// `struck` is empty for an effect that does not fall on each, and `amount` is 0 for one that has none.
    fn apply(&mut self, effect: Self::Effect, struck: u64, amount: f64, dice: &mut Self::Dice);

    fn hear(&mut self, happening: Happening);
}

/// What house rules remember in one game.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub counters: [i32; MOST_COUNTERS],
    times: [u16; MOST_EVENTS],
    /// A bit for each that is in force.
    pub modifiers: u8,
    /// A bit for each counter that has changed since the modifiers were judged.
    pub(super) changed_counters: u32,
    /// The number of the event in play, and of the man or unit that is being rolled for.
    pub event: u8,
    pub one: u8,
}

impl Memory {
    #[inline(always)]
    pub fn new(counters: &[Counter]) -> Self {
        let mut memory = Self::default();
        memory
            .counters
            .iter_mut()
            .zip(counters)
            .for_each(|(value, counter)| *value = counter.start);
        memory
    }

    /// How often the event in play has happened before.
    #[inline(always)]
    pub fn times(&self) -> u16 {
        self.times[usize::from(self.event) % MOST_EVENTS]
    }
}

#[inline(always)]
fn each(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set -= lowest;
        (lowest != 0).then_some(lowest)
    })
}

#[inline(always)]
fn pick<S: Stage>(among: u64, count: u32, stage: &S, dice: &mut S::Dice) -> u64 {
    let mut left = among;
    for _ in 0..count.min(among.count_ones()) {
        left -= stage.nth(left, dice.die(left.count_ones()) - 1);
    }
    among - left
}

#[inline(always)]
fn look_at(stage: &mut impl Stage, one: u64) {
    stage.memory().one = one.trailing_zeros() as u8 % 64;
}

#[inline(always)]
fn reckon<S: Stage>(amount: &Amount, stage: &S, dice: &mut S::Dice) -> (f64, Thrown) {
    amount.value(dice, &|fact| stage.fact(fact))
}

impl Odds {
    /// Rolls once for something that is no event, and tells it under `title`.
    #[inline(always)]
    pub fn happens<S: Stage>(&self, title: &str, stage: &mut S, dice: &mut S::Dice) -> bool {
        let draw = dice.draw();
        let (chance, thrown) = self.now(dice, &|fact| stage.fact(fact));
        let (roll, happened) = (Some((chance, thrown, draw)), chance.covers(draw));
        stage.hear(Happening(What::Rolled {
            title,
            odds: self,
            roll,
            happened,
            struck: 0,
            noun: "",
        }));
        happened
    }
}

impl Trigger {
    /// Whether the event's condition holds and its dice leave it a chance, which on most days they do not.
    #[inline(always)]
    pub fn is_due<S: Stage>(&self, events: &Events<S::Who, S::Effect>, stage: &mut S) -> bool {
        // The dice do not depend on the condition, and are the quicker to rule an event out.
        if !self.possible.covers(stage.dice(self.purpose, 0).draw()) && !S::NARRATES {
            return false;
        }
        let Event { when, title, .. } = &*events.all[self.number];
        stage.memory().event = self.number as u8;
        if !when.has_dice() {
            return when.expression.holds(|fact| stage.fact(fact));
        }
        let thrown = when.throw(&mut stage.dice(self.purpose, CONDITION), |fact| {
            stage.fact(fact)
        });
        let holds = comes_true(when, &thrown, &|fact| stage.fact(fact));
        stage.hear(Happening(What::Tested {
            title,
            when,
            thrown,
            holds,
        }));
        holds
    }

    /// For an event that is due.
    #[inline(always)]
    pub fn play<S: Stage>(&self, events: &Events<S::Who, S::Effect>, stage: &mut S) {
        let (event, number) = (&*events.all[self.number], self.number);
        let (mut dice, mut table_dice) =
            (stage.dice(self.purpose, 0), stage.dice(self.purpose, TABLE));
        let (mut outcome, mut among, mut to_roll) = (&event.outcome, 0, [0; 2]);
        // The event's own outcome comes first, and then a row for each roll on its table.
        for round in 0.. {
            let (times, struck) = outcome.strike(
                event,
                (among, events.nouns[0]),
                self.purpose,
                stage,
                &mut dice,
            );
            if round == 0 {
                if times == 0
                    || event
                        .choice
                        .as_ref()
                        .is_some_and(|(_, offer)| !offers(offer, number, stage))
                {
                    return;
                }
                stage.hear(Happening(What::Happened(number)));
                to_roll = [times.into(), struck];
            }
            outcome.befall((times, struck), &events.counters, stage, &mut dice);
            let Some(table) = event.table.as_ref().filter(|_| to_roll[0] > 0) else {
                break;
            };
            among = if event.outcome.for_each {
                to_roll[1] & to_roll[1].wrapping_neg()
            } else {
                to_roll[1]
            };
            to_roll = [to_roll[0] - 1, to_roll[1] - among];
            look_at(stage, among);
            let thrown = table.roll.throw(&mut table_dice, |fact| stage.fact(fact));
            let total = worked_out(&table.roll, &thrown, &|fact| stage.fact(fact)).round() as i64;
            let (place, one) = (
                table.row(total),
                if event.outcome.for_each { among } else { 0 },
            );
            let row = &table.rows[place];
            let (title, roll, words) = (&event.title, &table.roll, &row.words);
            stage.hear(Happening(What::Row {
                title,
                roll,
                thrown,
                total,
                one,
                band: row.band,
                words,
                firing: table.first + place,
            }));
            if round == 0 {
                dice = stage.dice(self.purpose, ROW);
            }
            outcome = &row.outcome;
        }
        stage.memory().times[number % MOST_EVENTS] += 1;
    }
}

#[inline(always)]
fn offers(offer: &str, event: usize, stage: &mut impl Stage) -> bool {
    let taken = stage.chooses(event);
    stage.hear(Happening(What::Chose { offer, taken }));
    taken
}

impl<W: Copy, E: Copy> Outcome<W, E> {
    /// Rolls its chance, and gives how many times it happens and to whom: of `among`, unless it names others.
    #[inline(always)]
    fn strike<S: Stage<Who = W, Effect = E>>(
        &self,
        event: &Event<W, E>,
        (among, noun): (u64, &str),
        purpose: u32,
        stage: &mut S,
        dice: &mut S::Dice,
    ) -> (u32, u64) {
        let (exposed, draw) = (
            self.who
                .map_or(stage.remaining(among), |who| stage.group(who)),
            dice.draw(),
        );
        let (times, struck, roll) = if let Some(binomial) = &self.binomial {
            let times = binomial.successes(exposed.count_ones(), draw);
            (times, pick(exposed, times, stage, dice), None)
        } else if self.for_each {
            let mut struck = 0;
            for one in each(exposed) {
                // A row may be rolled on many times in a day, so only the event's own chance has dice for each man.
                let own = &mut stage.dice(purpose, EACH + one.trailing_zeros());
                let dice = if std::ptr::eq(self, &event.outcome) {
                    own
                } else {
                    &mut *dice
                };
                look_at(stage, one);
                let draw = dice.draw();
                let (chance, thrown) = self.odds.now(dice, &|fact| stage.fact(fact));
                stage.hear(Happening(What::Each {
                    title: &event.title,
                    odds: &self.odds,
                    roll: (chance, thrown, draw),
                    one,
                }));
                struck |= if chance.covers(draw) { one } else { 0 };
            }
            (struck.count_ones(), struck, None)
        } else {
            let (chance, thrown) = self.odds.now(dice, &|fact| stage.fact(fact));
            let struck = match &self.how_many {
                _ if !chance.covers(draw) => 0,
                Some(amount) => {
                    let (count, thrown) = reckon(amount, stage, dice);
                    stage.hear(Happening(What::HowMany {
                        amount,
                        thrown,
                        count,
                    }));
                    pick(exposed, count as u32, stage, dice)
                }
                None => exposed,
            };
            (
                chance.covers(draw).into(),
                struck,
                Some((chance, thrown, draw)),
            )
        };
        if S::NARRATES {
            let is_own = std::ptr::eq(self, &event.outcome);
            let named = if self.touches_each() || (is_own && self.for_each && event.touches_each())
            {
                struck
            } else {
                0
            };
            let is_certain = roll.is_some()
                && matches!(self.odds, Odds::Fixed(chance, _) if chance.share() == 1.0);
            // What is certain goes without saying, if a choice or a row is about to be told.
            if !is_certain
                || named != 0
                || (is_own && event.choice.is_none() && event.table.is_none())
            {
                let (title, odds) = (&event.title, &self.odds);
                stage.hear(Happening(What::Rolled {
                    title,
                    odds,
                    roll,
                    happened: times > 0,
                    struck: named,
                    noun,
                }));
            }
        }
        (times, struck)
    }

    /// An effect on each falls on each of `struck`. Any other, and each change to a counter, comes `times` times.
    #[inline(always)]
    fn befall<S: Stage<Who = W, Effect = E>>(
        &self,
        (times, struck): (u32, u64),
        counters: &[Counter],
        stage: &mut S,
        dice: &mut S::Dice,
    ) {
        for effect in self.effects.iter().filter(|_| times > 0) {
            let together = effect.verb.on_each
                && effect
                    .amount
                    .as_ref()
                    .is_none_or(|it| it.constant().is_some());
            let mut left = if effect.verb.on_each {
                stage.remaining(struck)
            } else {
                0
            };
            for _ in 0..if together {
                1
            } else if effect.verb.on_each {
                left.count_ones()
            } else {
                times
            } {
                let struck = if together {
                    left
                } else {
                    left & left.wrapping_neg()
                };
                left -= struck;
                look_at(stage, struck);
                let (value, thrown) = effect
                    .amount
                    .as_ref()
                    .map_or_else(Default::default, |it| reckon(it, stage, dice));
                if let Some(amount) = &effect.amount {
                    stage.hear(Happening(What::Effect {
                        about: effect.verb.about,
                        amount,
                        thrown,
                        value,
                        struck,
                    }));
                }
                stage.apply(effect.kind, struck, value, dice);
            }
        }
        for count in &self.counts {
            let (counter, amount) = (&counters[count.counter], &count.amount);
            for _ in 0..times {
                let (value, thrown) = reckon(amount, stage, dice);
                let held = &mut stage.memory().counters[count.counter % MOST_COUNTERS];
                let before = *held;
                *held = (value as i32 + if count.adds { before } else { 0 })
                    .clamp(counter.range.0, counter.range.1);
                let now = *held;
                stage.memory().changed_counters |=
                    u32::from(now != before) << (count.counter % MOST_COUNTERS);
                stage.hear(Happening(What::Counted {
                    title: &counter.title,
                    amount,
                    thrown,
                    value,
                    before,
                    now,
                }));
            }
        }
    }
}
