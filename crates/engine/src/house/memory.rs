//! What house rules remember in one game.

use super::{Counter, HouseRolls, MOST_COUNTERS, MOST_EVENTS};
use std::sync::Arc;

pub(super) const MOST_SECRETS: usize = 8;
pub(super) const MOST_DECKS: usize = 8;
/// Different cards, in all the decks together.
pub(super) const MOST_CARDS: usize = 120;
/// A secret has two, and a deck and a card one each.
const MOST_DERIVED: usize = 2 * MOST_SECRETS + MOST_DECKS + MOST_CARDS;

#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// The author's own, the secret ones too.
    pub counters: [i32; MOST_COUNTERS],
    /// How many of those there are.
    own: u8,
    /// A game with no secret and no deck is spared the cost of setting these.
    derived: Option<Derived>,
    /// How often each event has happened.
    pub(super) times: [u16; MOST_EVENTS],
    /// A bit for each modifier that is in force.
    pub modifiers: u8,
    /// The [`counter_bit`] of each counter that has changed since the modifiers were judged.
    pub(super) changed_counters: u64,
    /// The number of the event in play.
    pub event: u8,
    /// The number of the man or unit that is being rolled for.
    pub one: u8,
    pub rolls: HouseRolls,
    /// Kept only after [`Self::keep_sightings`].
    pub(super) sightings: Option<Vec<Arc<Sighting>>>,
}

/// The counters that secrets and decks keep for themselves. A deck has no order: only what is left of it.
#[derive(Clone, Debug)]
struct Derived {
    values: [i32; MOST_DERIVED],
    /// For the counter of a deck or a card, how often it has been drawn.
    drawn: [u16; MOST_DERIVED],
}

/// What the players knew and saw, on one occasion of an event that has to do with secrets.
#[derive(Clone, Debug)]
pub(super) struct Sighting {
    pub(super) event: usize,
    /// Each fact that the event names and a player may know, with its value.
    pub(super) facts: Vec<(usize, f64)>,
    /// The men or units that it might fall on.
    pub(super) exposed: u64,
    pub(super) signs: Vec<Sign>,
}

/// Something that an event does in plain sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Offered,
    Accepted,
    /// A card with this look was drawn.
    Card(u32),
    /// An outcome with this look took effect.
    Effect(u32),
    /// An open counter came to this, by a formula that names a secret.
    Count(i32),
    Revealed {
        counter: usize,
        value: i32,
    },
}

/// The highest counters share a bit, which only has a modifier judged more often than it need be.
#[inline(always)]
pub(super) fn counter_bit(number: usize) -> u64 {
    1 << number.min(63)
}

impl Memory {
    #[inline(always)]
    pub fn new(counters: &[Counter]) -> Self {
        let mut memory = Self::default();
        if !counters.is_empty() {
            memory.start(counters);
        }
        memory
    }

    /// Gives each counter its first value.
    pub fn start(&mut self, counters: &[Counter]) {
        let (own, derived) = counters.split_at(counters.partition_point(Counter::is_own));
        self.own = own.len() as u8;
        for (value, counter) in self.counters.iter_mut().zip(own) {
            *value = counter.start;
        }
        if !derived.is_empty() {
            let kept = self.derived.insert(Derived {
                values: [0; _],
                drawn: [0; _],
            });
            for (value, counter) in kept.values.iter_mut().zip(derived) {
                *value = counter.start;
            }
        }
    }

    /// The value of any counter, the author's own or a derived one.
    #[inline(always)]
    pub fn counter(&self, number: usize) -> i32 {
        match (number.checked_sub(self.own.into()), &self.derived) {
            (Some(nth), Some(derived)) => derived.values[nth],
            // The remainder spares a bounds check.
            _ => self.counters[number % MOST_COUNTERS],
        }
    }

    #[inline(always)]
    pub(super) fn set_counter(&mut self, number: usize, value: i32) {
        let kept = match (number.checked_sub(self.own.into()), &mut self.derived) {
            (Some(nth), Some(derived)) => &mut derived.values[nth],
            _ => &mut self.counters[number % MOST_COUNTERS],
        };
        if *kept != value {
            *kept = value;
            self.changed_counters |= counter_bit(number);
        }
    }

    /// The derived counters, from the one with this `number` on.
    #[inline(always)]
    pub(super) fn derived_from(&self, number: usize) -> &[i32] {
        let nth = number - usize::from(self.own);
        self.derived.as_ref().map_or(&[], |it| &it.values[nth..])
    }

    /// How often the deck or the card with this `counter` has been drawn.
    #[inline(always)]
    pub(super) fn drawn(&self, counter: usize) -> u16 {
        let nth = counter - usize::from(self.own);
        self.derived.as_ref().map_or(0, |it| it.drawn[nth])
    }

    #[inline(always)]
    pub(super) fn set_drawn(&mut self, counter: usize, times: u16) {
        if let Some(derived) = &mut self.derived {
            derived.drawn[counter - usize::from(self.own)] = times;
        }
    }

    /// How often the event in play has happened before.
    #[inline(always)]
    pub fn times(&self) -> u16 {
        // The remainder spares a bounds check.
        self.times[usize::from(self.event) % MOST_EVENTS]
    }

    /// Puts them down to the event in play.
    #[inline(always)]
    pub fn count_rolls(&mut self, rolls: u32) {
        self.rolls.add_for_event(self.event, rolls);
    }

    /// From now on it notes what the players see of the secrets, so that they can be dealt again.
    /// That allocates, if there are secrets, so only a game in which somebody may look ahead asks for it.
    pub fn keep_sightings(&mut self) {
        self.sightings.get_or_insert_default();
    }

    /// For an imagined game, in which nobody looks ahead.
    pub fn drop_sightings(&mut self) {
        self.sightings = None;
    }

    /// Adds to the sighting of the event in play.
    #[cold]
    #[inline(never)]
    pub(super) fn notice(&mut self, sign: Sign) {
        let Some(last) = self.sightings.as_mut().and_then(|all| all.last_mut()) else {
            return;
        };
        let signs = &mut Arc::make_mut(last).signs;
        // A game may try an event as far as its offer more than once.
        if sign == Sign::Offered {
            signs.clear();
        }
        signs.push(sign);
    }
}
