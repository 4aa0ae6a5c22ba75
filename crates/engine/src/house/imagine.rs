//! Dealing the secrets again, as a player who has not seen them would have to imagine them.
//!
//! Each event that has to do with secrets is played again from the start of the game, with other dice and the
//! facts of its day. A deal is kept if it would have shown the players what they saw. The true secrets are never read.

use super::event::Trigger;
use super::memory::{Sighting, Sign, counter_bit};
use super::{Events, GameInPlay, Happening, Memory, purpose};
use crate::dice::{Dice, Draw, Stream, Streams};
use std::sync::Arc;

/// After so many deals, the one that is least at odds with what was seen will do.
const MOST_DEALS: u32 = 300;
/// The most times that one event is played again in one deal.
const MOST_TRIES: u32 = 300;

impl<W: Copy, E: Copy> Events<W, E> {
    /// Replaces all in the `memory` that no player has seen with a guess that depends only on the `dice` and on what
    /// they have seen: the secrets, which face-down cards have gone, and how often a hidden event has happened.
    /// These must be the unmodified events. A modifier that names a secret is left stale.
    ///
    /// # Panics
    /// If there are secrets, and the memory was not told to [keep sightings](Memory::keep_sightings).
    pub fn deal_secrets_again(&self, memory: &mut Memory, dice: Dice) {
        if !self.counters.iter().any(|counter| counter.is_secret) {
            return;
        }
        let sightings = memory.sightings.as_ref();
        let sightings = sightings.expect("a game in which a player looks ahead keeps sightings");
        let deal = self.likely_deal(sightings, dice);

        let counters = self.counters.iter().enumerate();
        for (number, counter) in counters.filter(|(_, counter)| counter.is_secret) {
            memory.set_counter(number, deal.counter(number));
            // Whether it has changed would itself tell of the truth.
            memory.changed_counters |= counter_bit(number);
            if !counter.is_own() {
                memory.set_drawn(number, deal.drawn(number));
            }
        }
        for (number, event) in self.all.iter().enumerate() {
            if event.secrecy.matters() {
                memory.times[number] = deal.times[number];
            }
        }
    }

    fn likely_deal(&self, sightings: &[Arc<Sighting>], dice: Dice) -> Memory {
        let mut seeds = dice.stream(purpose("secrets.dealt_again"), 0);
        let mut best = Memory::new(&self.counters);
        let mut fewest_misfits = usize::MAX;
        for _ in 0..MOST_DEALS {
            let mut deal = Memory::new(&self.counters);
            let misfits = sightings
                .iter()
                .filter(|sighting| !self.play_again(sighting, &mut deal, &mut seeds))
                .take(fewest_misfits)
                .count();
            if misfits < fewest_misfits {
                fewest_misfits = misfits;
                best = deal;
            }
            if fewest_misfits == 0 {
                break;
            }
        }
        best
    }

    /// Plays one occasion of an event on the `deal`, and says whether the deal still fits what was seen.
    fn play_again(&self, sighting: &Sighting, deal: &mut Memory, seeds: &mut Stream) -> bool {
        let event = &self.all[sighting.event];
        let mut triggers = self.at(event.moment).iter();
        let trigger = triggers.find(|trigger| trigger.number == sighting.event);
        let trigger = trigger.expect("every event has a trigger at its moment");
        for &(fact, value) in &sighting.facts {
            if let Some(counter) = fact.checked_sub(self.first_counter) {
                deal.set_counter(counter, value as i32);
            }
        }

        // What is as likely under one deal as another is no evidence, so it can be tried until it comes.
        let is_evidence = event.secrecy.shows;
        let mut tries_left = if is_evidence { 1 } else { MOST_TRIES };
        let fits = loop {
            let mut occasion = Occasion {
                events: self,
                sighting,
                memory: deal.clone(),
                dice: Dice::new(seeds.draw().into(), seeds.draw().into()),
                signs_to_come: Some(&sighting.signs),
            };
            let fits = occasion.fits(trigger);
            tries_left -= 1;
            if fits || tries_left == 0 {
                *deal = occasion.memory;
                break fits;
            }
        };
        for sign in &sighting.signs {
            if let Sign::Revealed { counter, value } = *sign {
                deal.set_counter(counter, value);
            }
        }
        fits || !is_evidence
    }
}

/// One occasion of an event, as it might have gone. Nothing is done to any man or unit.
struct Occasion<'o, W, E: 'static> {
    events: &'o Events<W, E>,
    sighting: &'o Sighting,
    memory: Memory,
    dice: Dice,
    /// `None` once it has shown something that was not seen.
    signs_to_come: Option<&'o [Sign]>,
}

impl<W: Copy, E: Copy> Occasion<'_, W, E> {
    fn fits(&mut self, trigger: &Trigger) -> bool {
        let events = self.events;
        if trigger.is_due(events, self) {
            trigger.play(events, self);
        }
        self.signs_to_come.is_some_and(<[Sign]>::is_empty)
    }
}

impl<W: Copy, E: Copy> GameInPlay for Occasion<'_, W, E> {
    type Who = W;
    type Effect = E;
    type Dice = Stream;

    const NARRATES: bool = false;

    fn memory(&mut self) -> &mut Memory {
        &mut self.memory
    }

    fn fact(&self, fact: usize) -> f64 {
        if let Some(counter) = fact.checked_sub(self.events.first_counter) {
            return self.memory.counter(counter).into();
        }
        if Some(fact) == self.events.times_fact {
            return self.memory.times().into();
        }
        let known = self.sighting.facts.iter().find(|(it, _)| *it == fact);
        known.map_or(0.0, |&(_, value)| value)
    }

    fn dice(&self, purpose: u32, part: u32) -> Stream {
        self.stream(purpose, part)
    }

    fn stream(&self, purpose: u32, situation: u32) -> Stream {
        self.dice.stream(purpose, situation)
    }

    fn group(&self, _: W) -> u64 {
        self.sighting.exposed
    }

    fn remaining(&self, among: u64) -> u64 {
        among
    }

    fn chooses(&mut self, _: usize) -> bool {
        self.sighting.signs.contains(&Sign::Accepted)
    }

    fn apply(&mut self, _: E, _: u64, _: f64, _: &mut Stream) {}

    fn hear(&mut self, _: Happening) {}

    fn notice(&mut self, sign: Sign) {
        self.signs_to_come = self
            .signs_to_come
            .and_then(|signs| signs.strip_prefix(&[sign]));
    }

    fn card_seen(&self) -> Option<u32> {
        match self.signs_to_come? {
            [Sign::Card(look), ..] => Some(*look),
            _ => None,
        }
    }
}
