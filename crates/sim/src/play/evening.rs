//! The evening: food, suicides, the link-up, the officer's test, and who can still stand.

use super::*;
use crate::rules::events::Moment;
use crate::rules::terrain::FAR_BANK;

impl<S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'_, S, L, O, P> {
    /// A day on which an event `halted` the platoon is lost: nobody eats.
    #[inline(always)]
    pub(super) fn evening(&mut self, halted: bool) -> Option<()> {
        self.events(Moment::Evening)?;
        if !self.platoon.marching && !halted && self.platoon.rations > 0 {
            apart!(self, self.eat());
        }
        if self.platoon.stretcher_cases.any() {
            self.suicides()?;
        }
        if self.platoon.marching && self.platoon.here.terrain == FAR_BANK {
            self.link_up()?;
        }
        self.test_officer();
        if self.share() {
            let least = self.rules.pool.least;
            let needy = self
                .lanes
                .at_most(&self.platoon.energy, self.platoon.sharers(), least - 1);
            if needy.any() {
                apart!(self, self.lift(&self.platoon.energy.clone(), needy, least));
            }
        }
        let before = self.platoon.collapsed;
        let now = self
            .lanes
            .at_most(&self.platoon.energy, self.platoon.sharers(), 0);
        self.platoon.collapsed = now | (before & Men::OFFICER);
        self.note(Note::Collapsed(now - before));
        self.note(Note::Recovered(before.but_officer() - now));
        Some(())
    }

    #[inline(always)]
    fn eat(&mut self) {
        let food = &self.rules.food;
        let platoon = &mut self.platoon;
        let full = if food.capped {
            self.rules.start_energy
        } else {
            i32::MAX
        };
        let mut hungry = platoon.sharers();
        let mut room = platoon.sharers();
        if food.capped {
            hungry = self.lanes.at_most(&platoon.energy, hungry, full - 1);
            room = self
                .lanes
                .at_most(&platoon.energy, hungry, full - food.ration);
        }
        self.lanes.add(&mut platoon.energy, room, food.ration);
        (hungry - room)
            .each()
            .for_each(|man| platoon.energy.set(man, full));
        if !platoon.stretcher_cases.has_officer() && platoon.officer_energy < full {
            platoon.officer_energy = (platoon.officer_energy + food.ration).min(full);
        }
        platoon.rations -= 1;
        self.note(Note::Ate);
    }

    #[inline(always)]
    fn suicides(&mut self) -> Option<()> {
        let mut dice = self.rolls(Purpose::Suicide);
        let mut dead = Men::NOBODY;
        let needs = self.rules.combat.suicide_roll;
        if (1..6).contains(&needs) {
            self.platoon.rolls[Die::Suicide.into()] += self.platoon.stretcher_cases.count();
        }
        for man in self.platoon.stretcher_cases.each() {
            let rolled = dice.die(6);
            self.note(Note::Die {
                die: Die::Suicide,
                man,
                rolled,
                needs,
                happened: rolled <= needs,
            });
            dead |= man.only_if(rolled <= needs);
        }
        if dead.any() {
            let present = self.platoon.present;
            for man in dead.each() {
                self.lose(man, Fate::Suicide, self.platoon.wounded_by[man.number()]);
            }
            self.search(present, self.rules.pool.search_after.suicide);
        }
        self.goes_on()
    }

    #[inline(always)]
    fn link_up(&mut self) -> Option<()> {
        let march = self.platoon.far_bank_marches;
        let mut dice = self.streams.stream(Purpose::LinkUp as u32, march);
        self.platoon.linked_up = self.d6(Die::LinkUp, self.rules.link_up.needs(march), &mut dice);
        (!self.platoon.linked_up).then_some(())
    }

    #[inline(always)]
    fn test_officer(&mut self) {
        // Done every day, this writes one byte of the set, and the evening's reading of the whole must wait for it.
        if self.platoon.collapsed.has_officer() {
            std::hint::cold_path();
            self.platoon.collapsed -= Men::OFFICER;
        }
        if self.platoon.officer_energy > 0 || !self.platoon.walkers().has_officer() {
            return;
        }
        let officer = &self.rules.officer;
        if !self.d6(
            Die::Stagger,
            officer.stagger_roll,
            &mut self.rolls(Purpose::Stagger),
        ) {
            self.platoon.collapsed |= Men::OFFICER;
        } else if self.platoon.marching || !self.rules.rulings.stagger_only_on_marches {
            self.platoon.pool += officer.stagger_gives;
        }
    }
}
