//! The author's own events, in play.

use super::*;
use crate::energy::{self, MOST};
use crate::rules::PLENTY;
use crate::rules::events::{Effect, Moment, Odds, Who};
use crate::rules::scoring::hundredths;
use engine::dice::Roll;

impl<S: Streams, L: Lanes, O: Observer> Breakout<'_, S, L, O> {
    #[inline(always)]
    pub(super) fn events(&mut self, moment: Moment) -> Option<()> {
        for trigger in &self.setup.events.at[moment as usize] {
            let mut dice = self.streams.stream(trigger.purpose, self.platoon.day);
            let draw = dice.draw();
            // The dice do not depend on the condition, and are the quicker to rule an event out.
            if trigger.possible.covers(draw) || O::NARRATES {
                apart!(self, self.roll_event(trigger.number, draw, &mut { dice }));
                self.goes_on()?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn roll_event(&mut self, number: usize, draw: u32, dice: &mut S::Stream) {
        let event = &self.setup.events.all[number];
        self.circumstances.times = self.platoon.event_times[number].into();
        if !self.holds(&event.condition) {
            return;
        }
        let platoon = &self.platoon;
        let exposed = match event.who {
            Who::Men => platoon.present.but_officer(),
            Who::Everyone => platoon.present,
            Who::Officer => platoon.present & Men::OFFICER,
            Who::Walkers => platoon.walkers().but_officer(),
            Who::Fit => platoon.fit().but_officer(),
            Who::Wounded => platoon.wounded.but_officer(),
            Who::StretcherCases => platoon.stretcher_cases.but_officer(),
        };
        let (times, struck) = match &event.odds {
            Odds::EachMan(odds) => {
                let times = odds.successes(exposed.count(), draw);
                (times, self.pick_many(exposed, times, dice))
            }
            Odds::Platoon(chance, _) if !chance.covers(draw) => (0, Men::NOBODY),
            Odds::Platoon(_, None) => (1, exposed),
            Odds::Platoon(_, Some(men)) => (1, self.pick_many(exposed, men.roll(dice) as u32, dice)),
        };
        let draw = matches!(event.odds, Odds::Platoon(..)).then_some(draw);
        self.note(Note::Event { number, draw, happened: times > 0, struck });
        if times > 0 {
            self.platoon.event_times[number] += 1;
            for &effect in &event.effects {
                self.apply(effect, struck & self.platoon.present, times, Cause::event(number), dice);
            }
        }
    }

    #[inline(always)]
    fn pick_many(&self, men: Men, count: u32, dice: &mut S::Stream) -> Men {
        let mut picked = Men::NOBODY;
        for _ in 0..count.min(men.count()) {
            picked |= self.pick(men - picked, dice);
        }
        picked
    }

    /// Effects on men fall on each of `struck`; effects on the platoon happen `times` times.
    #[inline(always)]
    fn apply(&mut self, effect: Effect, struck: Men, times: u32, cause: Cause, dice: &mut S::Stream) {
        match effect {
            Effect::Energy(roll, sign) if roll.count == 0 => {
                self.note(Note::Effect { effect, men: struck, amount: roll.plus });
                self.change_energy(struck, sign * roll.plus);
            }
            Effect::Energy(roll, sign) => {
                for man in struck.each() {
                    let amount = self.amount(effect, man, roll, dice);
                    self.change_energy(man, sign * amount);
                }
            }
            Effect::LosePoles(roll) => {
                self.platoon.short_of_poles |= struck;
                for man in struck.each() {
                    let amount = self.amount(effect, man, roll, dice);
                    let lost = &mut self.platoon.poles_lost[man.number()];
                    *lost = lost.saturating_add(amount as u8);
                }
            }
            Effect::Wound(bands) => {
                for man in struck.each() {
                    self.wound(man, bands, cause, dice.draw());
                }
            }
            Effect::Straggle => {
                self.platoon.stragglers += struck.but_officer().count();
                self.lose(struck, Fate::Stranded, cause);
            }
            Effect::LoseDays(roll) | Effect::Rations(roll, _) | Effect::Face(roll, _) => {
                for _ in 0..times {
                    let amount = self.amount(effect, Men::NOBODY, roll, dice);
                    let platoon = &mut self.platoon;
                    match effect {
                        Effect::Rations(_, sign) => {
                            platoon.rations =
                                platoon.rations.saturating_add_signed((sign * amount) as i32).min(PLENTY);
                        }
                        Effect::Face(_, sign) => platoon.event_face += hundredths(sign * amount),
                        _ => platoon.halted += amount as u32,
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn change_energy(&mut self, men: Men, points: f64) {
        let (platoon, change) = (&mut self.platoon, energy::from_points(points));
        if men.has_officer() {
            platoon.officer_energy = (platoon.officer_energy + change).clamp(0, MOST);
        }
        let (men, least) = (men.but_officer(), if self.rules.debt { -MOST } else { 0 });
        self.lanes.add(&mut platoon.energy, men, change);
        let (past, limit) = match change < 0 {
            true => (self.lanes.at_most(&platoon.energy, men, least - 1), least),
            false => (men - self.lanes.at_most(&platoon.energy, men, MOST), MOST),
        };
        past.each().for_each(|man| platoon.energy.0[man.number()] = limit);
    }

    #[inline(always)]
    fn amount(&mut self, effect: Effect, men: Men, roll: Roll, dice: &mut S::Stream) -> f64 {
        let amount = roll.roll(dice);
        self.note(Note::Effect { effect, men, amount });
        amount
    }
}
