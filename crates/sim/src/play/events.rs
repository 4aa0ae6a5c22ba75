//! The author's own rules in play: what they may know of the platoon, and do to it.

use super::*;
use crate::energy::{self, MOST, POINT};
use crate::rules::PLENTY;
use crate::rules::events::{Effect, MOST_FACE, Moment, Who, Wound};
use crate::rules::glance::Seen;
use engine::house::{GameInPlay, Glance, Happening, Memory};

/// The most that events can add to the pool in a game, which keeps what it gives a man well inside 32 bits.
const MOST_GAINED: Energy = 10_000 * POINT;

impl<S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'_, S, L, O, P> {
    #[inline(always)]
    pub(super) fn events(&mut self, moment: Moment) -> Option<()> {
        if !self.setup.has_house_rules {
            return Some(());
        }
        for nth in 0..self.events.at(moment as usize).len() {
            // One event may set off a modifier that changes the next.
            let events = self.events;
            let trigger = &events.at(moment as usize)[nth];
            if trigger.is_due(events, self) {
                apart!(self, {
                    trigger.play(events, self);
                    self.judge_stale_modifiers();
                });
                self.goes_on()?;
            }
        }
        Some(())
    }

    /// Turns to the rules as today's modifiers leave them.
    #[inline(always)]
    pub(super) fn judge_modifiers(&mut self) {
        let modifiers = &self.setup.modifiers;
        if !modifiers.is_empty() {
            let before = self.platoon.memory.modifiers;
            apart!(self, modifiers.judge(self));
            self.follow_modifiers(before);
        }
    }

    #[inline(always)]
    pub(super) fn judge_stale_modifiers(&mut self) {
        let modifiers = &self.setup.modifiers;
        if modifiers.are_stale(self) {
            let before = self.platoon.memory.modifiers;
            apart!(self, modifiers.judge_stale(self));
            self.follow_modifiers(before);
        }
    }

    #[inline(always)]
    fn follow_modifiers(&mut self, before: u8) {
        let now = self.platoon.memory.modifiers;
        if now != before {
            (self.rules, self.events) = self.setup.under(now.into());
        }
    }

    #[inline(always)]
    fn change_energy(&mut self, men: Men, points: f64) {
        let platoon = &mut self.platoon;
        let change = energy::from_points(points);
        if men.has_officer() {
            platoon.officer_energy = (platoon.officer_energy + change).clamp(0, MOST);
        }
        let men = men.but_officer();
        let least = if self.rules.debt { -MOST } else { 0 };
        if men.count() == 1 {
            let energy = platoon.energy.of(men) + change;
            return platoon.energy.set(
                men,
                if change < 0 {
                    energy.max(least)
                } else {
                    energy.min(MOST)
                },
            );
        }
        self.lanes.add(&mut platoon.energy, men, change);
        let (past, limit) = match change < 0 {
            true => (self.lanes.at_most(&platoon.energy, men, least - 1), least),
            false => (men - self.lanes.at_most(&platoon.energy, men, MOST), MOST),
        };
        past.each().for_each(|man| platoon.energy.set(man, limit));
    }
}

impl<S: Streams, L: Lanes, O: Observer, P: Player + Copy> GameInPlay for Breakout<'_, S, L, O, P> {
    type Who = Who;
    type Effect = Effect;
    type Dice = S::Stream;

    const NARRATES: bool = O::NARRATES;

    #[inline(always)]
    fn memory(&mut self) -> &mut Memory {
        &mut self.platoon.memory
    }

    #[inline(always)]
    fn fact(&self, fact: usize) -> f64 {
        facts::value(
            fact,
            &self.setup.facts,
            self.rules,
            &self.platoon,
            &self.circumstances,
            self.lanes,
        )
    }

    #[inline(always)]
    fn glance(&self) -> Glance {
        let platoon = &self.platoon;
        let seen = Seen {
            day: platoon.day,
            here: platoon.here.terrain,
            next: platoon.next.terrain,
            is_marching: platoon.marching,
            has_officer: platoon.present.has_officer(),
        };
        seen.glance()
    }

    #[inline(always)]
    fn dice(&self, purpose: u32, part: u32) -> S::Stream {
        let fight = self.circumstances.fought.map_or(0, |foe| foe as u32);
        self.streams
            .stream(purpose, self.platoon.day | part << 8 | fight << 16)
    }

    #[inline(always)]
    fn stream(&self, purpose: u32, situation: u32) -> S::Stream {
        self.streams.stream(purpose, situation)
    }

    #[inline(always)]
    fn daily_dice(&self, purpose: u32) -> S::Stream {
        self.streams.stream(purpose, self.platoon.day)
    }

    #[inline(always)]
    fn group(&self, who: Who) -> u64 {
        let platoon = &self.platoon;
        let men = match who {
            Who::Men => platoon.present.but_officer(),
            Who::Everyone => platoon.present,
            Who::Officer => platoon.present & Men::OFFICER,
            Who::Walkers => platoon.walkers().but_officer(),
            Who::Fit => platoon.fit().but_officer(),
            Who::Wounded => platoon.wounded.but_officer(),
            Who::StretcherCases => platoon.stretcher_cases.but_officer(),
            Who::Character(number) => platoon.present & platoon.character(number),
        };
        men.0
    }

    #[inline(always)]
    fn remaining(&self, among: u64) -> u64 {
        among & self.platoon.present.0
    }

    #[inline(always)]
    fn nth(&self, among: u64, nth: u32) -> u64 {
        self.lanes.chosen(Men(among), 1 << nth).0
    }

    #[inline(always)]
    fn chooses(&mut self, event: usize) -> bool {
        matches!(self.ask(Question::Offer(event)), Order::Answer(true))
    }

    #[inline(always)]
    fn apply(&mut self, effect: Effect, struck: u64, amount: f64, dice: &mut S::Stream) {
        let platoon = &mut self.platoon;
        let struck = Men(struck);
        let cause = Cause::event(platoon.memory.event.into());
        match effect {
            Effect::Energy(sign) => self.change_energy(struck, sign * amount),
            Effect::Poles(sign) => {
                let more = platoon.more_poles.get_or_insert_with(|| Energies::all(0));
                self.lanes.add(more, struck, (sign * amount) as i32);
            }
            Effect::LoseDays => platoon.halted = (platoon.halted + amount as u32).min(PLENTY),
            Effect::Rations(sign) => {
                platoon.rations = platoon
                    .rations
                    .saturating_add_signed((sign * amount) as i32)
                    .min(PLENTY);
            }
            Effect::Face(sign) => {
                platoon.event_face =
                    (platoon.event_face + sign * amount).clamp(-MOST_FACE, MOST_FACE);
            }
            Effect::Pool(sign) => {
                let change = energy::from_points(sign * amount)
                    .clamp(-platoon.pool, MOST_GAINED - platoon.pool_gained);
                platoon.pool += change;
                platoon.pool_gained += change.max(0);
            }
            Effect::Wound(wound) => {
                let bands = match wound {
                    Wound::Light => Bands::new(0.0, 0.0),
                    Wound::Stretcher => Bands::new(0.0, 100.0),
                    Wound::Killed => Bands::new(100.0, 0.0),
                    Wound::Bullet => self.rules.combat.bullets,
                    Wound::Fragment => self.rules.combat.fragments,
                };
                if matches!(wound, Wound::Bullet | Wound::Fragment) {
                    platoon.memory.count_rolls(struck.count());
                }
                for man in struck.each() {
                    self.wound(man, bands, cause, dice.draw());
                }
            }
            Effect::Straggle => self.drop_out(struck, cause),
            Effect::Rejoin => self.bring_in(amount as u32, dice),
        }
    }

    #[inline(always)]
    fn hear(&mut self, happening: Happening) {
        self.note(Note::House(happening));
    }
}
