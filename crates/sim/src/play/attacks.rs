//! Bombs and shells, and what a hit does.

use super::note::{Attack, Hurt};
use super::*;
use engine::dice::Binomial;

impl<S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'_, S, L, O, P> {
    #[inline(always)]
    pub(super) fn air_attack(&mut self, cover: bool, dice: &mut S::Stream) {
        let air = &self.rules.combat.air;
        let present = self.platoon.present;
        if !self.check(Check::Unseen, air.unseen[usize::from(cover)], dice.draw()) {
            self.strike(
                Attack::Bombing,
                present,
                &air.hits[usize::from(cover)],
                dice,
            );
            self.search(present, self.rules.pool.search_after.air);
        }
    }

    #[inline(always)]
    pub(super) fn shelling(&mut self, dice: &mut S::Stream) {
        let artillery = &self.rules.combat.artillery;
        let platoon = &self.platoon;
        let present = platoon.present;
        let walkers = platoon.walkers();
        let exhausted =
            self.lanes
                .at_most(&platoon.energy, walkers.but_officer(), artillery.exhausted)
                | (walkers & Men::OFFICER).only_if(platoon.officer_energy <= artillery.exhausted);
        self.strike(Attack::Shelling, present - exhausted, &artillery.hits, dice);
        if exhausted.any() {
            self.strike(
                Attack::ShellingExhausted,
                exhausted,
                &artillery.hits_exhausted,
                dice,
            );
        }
        self.search(present, self.rules.pool.search_after.artillery);
    }

    /// Each of `targets` may be hit, once. Drawing how many and then who is the same as rolling for each.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        attack: Attack,
        mut targets: Men,
        odds: &Binomial,
        dice: &mut S::Stream,
    ) {
        let hits = odds.successes(targets.count(), dice.draw());
        self.platoon.rolls[attack.into()] += targets.count() * odds.rolls_each();
        self.platoon.rolls[Rolling::Wounds] += hits;
        self.note(Note::Fire {
            attack,
            men: targets.count(),
            chance: odds.chance(),
            hits,
        });
        let (bands, hazard) = match attack {
            Attack::Bombing => (self.rules.combat.fragments, Hazard::Air),
            Attack::Shelling | Attack::ShellingExhausted => {
                (self.rules.combat.fragments, Hazard::Artillery)
            }
            Attack::ArmourCrossing | Attack::ArmourAfter => {
                (self.rules.combat.bullets, Hazard::Armour)
            }
        };
        for _ in 0..hits {
            let man = self.pick(targets, dice);
            targets -= man;
            self.wound(man, bands, Cause::attack(hazard), dice.draw());
        }
    }

    /// A second light wound makes a stretcher case, and any hit kills one.
    #[inline(always)]
    pub(super) fn wound(&mut self, man: Men, bands: Bands, cause: Cause, draw: u32) {
        let platoon = &mut self.platoon;
        let dead = man.only_if(bands.0[0].covers(draw)) | (man & platoon.stretcher_cases);
        let serious = man.only_if(bands.0[1].covers(draw)) | (man & platoon.wounded);
        platoon.wounded |= man;
        platoon.stretcher_cases |= serious;
        platoon.collapsed -= serious;
        platoon.wounded_by[man.number()] = cause;
        let hurt = [Hurt::Light, Hurt::Stretcher, Hurt::Killed]
            [usize::from(serious.any()) + usize::from(dead.any())];
        self.note(Note::Hit {
            man,
            bands,
            draw,
            hurt,
        });
        if dead.any() {
            self.lose(dead, Fate::Killed, cause);
        }
    }
}
