//! A game, and the order of a day.

use super::*;
use crate::rules::Morning;
use crate::rules::events::Moment;
use crate::rules::terrain::{FAR_BANK, March, ROAD};

impl<'g, S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'g, S, L, O, P> {
    /// Plays to the end.
    #[inline(always)]
    pub(crate) fn play(&mut self) -> Verdict {
        while self.has_another_day() {
            self.dawn_to_dawn();
        }
        self.finish()
    }

    #[inline(always)]
    pub(crate) fn has_another_day(&self) -> bool {
        self.platoon.day < self.rules.calendar.days && !self.platoon.linked_up && !self.is_over()
    }

    #[inline(always)]
    pub(crate) fn dawn_to_dawn(&mut self) {
        let at_dawn = self.platoon.present;
        self.day();
        self.platoon.count_losses_since(at_dawn);
        self.note(Note::Nightfall);
    }

    /// Settles the fate of those who are left, and scores the game.
    #[inline(always)]
    pub(crate) fn finish(&mut self) -> Verdict {
        let present = self.platoon.present;
        if self.platoon.linked_up {
            self.platoon.record(present, Fate::Arrived);
        } else if present.any() {
            self.lose(present, Fate::Stranded, Cause::TIME);
        }
        let verdict = totals::score(self.setup, &self.platoon, &self.streams);
        self.platoon.memory.rolls.add(verdict.rolls);
        self.note(Note::End {
            face: verdict.score,
            win: verdict.is_a_win,
            thrown: &verdict.thrown,
        });
        verdict
    }

    /// Stops, with `None`, at the moment that the game ends.
    #[inline(always)]
    fn day(&mut self) -> Option<()> {
        self.platoon.day += 1;
        self.note(Note::Morning);
        if self.platoon.day == 1 {
            self.start()?;
            self.platoon.has_launcher = self.decide(Decision::TakeLauncher);
        }
        self.morning()?;
        self.burn();
        let (march, halted) = self.orders();
        if self.platoon.marching {
            let carried = self.take_up_burdens()?;
            self.pay(march, carried);
        }
        self.hazards(march)?;
        self.events(Moment::AfterHazards)?;
        if self.platoon.here.water && (self.platoon.marching | self.platoon.waiting) {
            apart!(self, self.at_the_water())?;
        }
        self.evening(halted)
    }

    #[inline(always)]
    fn start(&mut self) -> Option<()> {
        if !self.events.counters.is_empty() {
            self.platoon.memory.start(&self.events.counters);
        }
        if !self.rules.characters.is_empty() {
            apart!(self, self.cast_characters());
        }
        if !self.events.at(Moment::Start as usize).is_empty() {
            self.judge_modifiers();
            self.events(Moment::Start)?;
        }
        Some(())
    }

    /// Roster order decides who bears the loads, so it is only fair to choose each character's place in it by lot.
    #[inline(always)]
    fn cast_characters(&mut self) {
        let mut unnamed = self.platoon.present.but_officer();
        for (number, character) in self.rules.characters.iter().enumerate() {
            let man = self.pick(unnamed, &mut self.streams.stream(character.purpose, 0));
            unnamed -= man;
            self.platoon.characters[number] = man.number() as u8;
        }
        self.note(Note::Cast);
    }

    /// The morning's events, and the choice of the next hex. A modifier may change one of those events,
    /// and the event may set a modifier off.
    #[inline(always)]
    fn morning(&mut self) -> Option<()> {
        if self.setup.has_house_rules {
            self.judge_modifiers();
            self.setup.modifiers.count_rolls(self);
            if !self.events.at(Moment::Morning as usize).is_empty() {
                match self.setup.morning {
                    Morning::Blind => {}
                    Morning::ShowsTheRoute => self.follow_route(),
                    Morning::SettlesTheRoute => self.choose_next_hex(),
                }
                self.events(Moment::Morning)?;
                self.judge_modifiers();
                if self.setup.morning == Morning::SettlesTheRoute {
                    return Some(());
                }
            }
        }
        self.choose_next_hex();
        Some(())
    }

    #[inline(always)]
    pub(super) fn goes_on(&self) -> Option<()> {
        (!self.is_over()).then_some(())
    }

    #[inline(always)]
    fn choose_next_hex(&mut self) {
        if !self.command.habits.keeps_its_route && self.platoon.river_day == 0 {
            match self.ask(Question::Route) {
                Order::Enter(hex) => {
                    self.platoon.next = self.route.at(hex.0);
                    return;
                }
                Order::Follow(route) if route != self.platoon.route => self.change_route(route),
                _ => {}
            }
        }
        self.follow_route();
    }

    #[inline(always)]
    fn follow_route(&mut self) {
        let die = |sides| {
            self.streams
                .stream(Purpose::Route as u32, self.platoon.marches)
                .die(sides)
        };
        self.platoon.next = self.route.after(&self.platoon.here, die);
    }

    #[inline(always)]
    fn change_route(&mut self, route: usize) {
        self.route = &self.command.routes.all[route];
        self.platoon.route = route;
        self.platoon.here = self.route.at(self.platoon.here.place.into());
        self.note(Note::Rerouted(route));
    }

    #[inline(always)]
    fn burn(&mut self) {
        let officer = &self.rules.officer;
        let platoon = &self.platoon;
        let able = (platoon.present - platoon.stretcher_cases).has_officer();
        if able && platoon.officer_energy >= officer.burn_costs && self.decide(Decision::Burn) {
            self.platoon.officer_energy -= officer.burn_costs;
            self.platoon.burned += officer.burn_costs;
            self.platoon.pool += officer.burn_gives;
            self.note(Note::Burned);
        }
    }

    /// Moves the platoon, or not. Gives the day's costs and hazards, and whether an event halted it.
    #[inline(always)]
    fn orders(&mut self) -> (&'g March, bool) {
        let halted = self.platoon.halted > 0;
        self.platoon.halted -= u32::from(halted);
        let must_march = self.platoon.marches == 0 || self.platoon.here.is_river;
        let marching = !halted && (must_march || !self.decide(Decision::Rest));
        // The terrain changes daily, so what depends on it is worked out rather than branched on.
        let may_be_night = marching & self.platoon.next.by_night;
        let nights = self.command.habits.nights;
        let at_night = match nights.fixed {
            true => may_be_night & nights.has(self.platoon.next.terrain),
            false => may_be_night && self.decide(Decision::Night),
        };

        let platoon = &mut self.platoon;
        platoon.marching = marching;
        platoon.at_night = at_night;
        // A day lost after the crossing is spent on the far bank, not back in the water.
        if marching || (platoon.here.is_river && !platoon.waiting) {
            platoon.here = platoon.next;
        }
        let terrain = platoon.here.terrain;
        if marching {
            platoon.marches += 1;
            platoon.days_rested = 0;
            platoon.held_village = 0;
            if terrain >= ROAD {
                platoon.road_day +=
                    platoon.day * u32::from((terrain == ROAD) & (platoon.road_day == 0));
                platoon.river_day += platoon.day * u32::from(platoon.here.is_river);
                platoon.far_bank_marches += u32::from(terrain == FAR_BANK);
            }
        } else {
            platoon.days_rested += 1;
            platoon.rest_days += 1;
        }
        self.note(Note::Ordered { halted });
        (self.rules.ground.terrain(terrain).march(at_night), halted)
    }
}
