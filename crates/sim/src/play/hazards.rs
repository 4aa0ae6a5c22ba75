//! The day's rolls on the hazard table.

use super::*;
use crate::rules::PLENTY;
use crate::rules::terrain::{March, VILLAGE};

impl<S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'_, S, L, O, P> {
    #[inline(always)]
    pub(super) fn hazards(&mut self, march: &March) -> Option<()> {
        let platoon = &self.platoon;
        if !platoon.marching && (platoon.marches == 0 || !self.rules.rulings.hazards_when_resting) {
            return Some(());
        }
        let last_held = platoon.held_village;
        let row =
            march.row + usize::from(platoon.here.terrain == VILLAGE && self.village_is_occupied());
        let cells = &self.rules.ground.rows[row];
        if cells.is_blank {
            return Some(());
        }
        let rising = i64::from(self.platoon.day) - self.rules.calendar.calm_until;
        let today = cells.on_day(rising);
        let chances = &today.chances;
        self.platoon.rolls[Rolling::Hazards] += today.rolls(march.grounded);

        // Every cell takes its draw, blank or not, so that editing one moves no other.
        let draws = self.rolls(Purpose::Hazards).draws::<5>();
        let mut met = 0;
        for hazard in (0..5).rev() {
            met = 2 * met + u32::from(chances[hazard].covers(draws[hazard]));
        }
        met &= !(u32::from(march.grounded) << Hazard::Air as u32);
        self.note(Note::Hazards {
            row,
            chances,
            draws,
            grounded: march.grounded,
            risen: cells.rises & (rising > 0),
        });
        while met != 0 {
            let hazard = Hazard::ALL[met.trailing_zeros() as usize];
            self.note(Note::Met { row, hazard });
            let held = last_held != 0 && last_held + 1 == self.platoon.day;
            self.meet(
                hazard,
                self.rules.ground.terrain(self.platoon.here.terrain).cover,
                held,
            );
            self.goes_on()?;
            met &= met - 1;
        }
        Some(())
    }

    /// `held` says that this is a village that we held empty yesterday.
    #[inline(always)]
    pub(super) fn meet(&mut self, hazard: Hazard, cover: bool, held: bool) {
        let dice = &mut self.streams.stream(hazard as u32, self.platoon.situation());
        match hazard {
            Hazard::Air => self.air_attack(cover, dice),
            Hazard::Artillery => self.shelling(dice),
            Hazard::Armour => apart!(self, self.armour(cover, dice)),
            Hazard::Patrol => self.patrol(cover, dice),
            Hazard::Guerrillas => self.guerrillas(cover, held, dice),
        }
    }

    /// An empty village is searched for food.
    #[inline(always)]
    fn village_is_occupied(&mut self) -> bool {
        let mut dice = self.rolls(Purpose::Village);
        if self.d6(Die::Village, self.rules.ground.occupied_roll, &mut dice) {
            return true;
        }
        self.platoon.held_village = self.platoon.day;
        let hex = usize::from(self.platoon.here.place);
        let searched = &mut self.platoon.searched[hex / 64];
        let bit = 1 << (hex % 64);
        let fresh = *searched & bit == 0 || !self.rules.rulings.one_search_per_village;
        *searched |= bit;
        if fresh {
            self.find_food(Check::Forage, self.rules.food.village, dice.draw());
        }
        false
    }

    #[inline(always)]
    pub(super) fn find_food(&mut self, check: Check, chance: Chance, draw: u32) {
        let found = self.check(check, chance, draw);
        self.platoon.rations = (self.platoon.rations + u32::from(found)).min(PLENTY);
    }
}
