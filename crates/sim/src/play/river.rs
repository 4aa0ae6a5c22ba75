//! Crossing the Sittang, and under one ruling a chaung.

use super::loads::Carriers;
use super::*;
use crate::energy::POINT;
use crate::rules::events::Moment;

/// The most poles from events that count for a man, which keeps his score inside 32 bits.
const MOST_GAINED: i32 = 127;

impl<S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'_, S, L, O, P> {
    /// Crosses, unless days lost at the bank of the Sittang put that off.
    #[inline(always)]
    pub(super) fn at_the_water(&mut self) -> Option<()> {
        if self.platoon.here.is_river {
            let halted = self.platoon.halted;
            if !self.platoon.waiting {
                self.events(Moment::AtBank)?;
            }
            let platoon = &mut self.platoon;
            platoon.waiting = platoon.halted > if platoon.waiting { 0 } else { halted };
            platoon.river_day = if platoon.waiting { 0 } else { platoon.day };
        }
        if self.platoon.waiting {
            Some(())
        } else {
            self.cross()
        }
    }

    #[inline(always)]
    fn cross(&mut self) -> Option<()> {
        let rules = self.rules;
        let lanes = self.lanes;
        let sittang = self.platoon.here.is_river;
        if sittang {
            // Those who dropped out on the west bank are left there for good.
            self.platoon.dropouts = None;
            self.platoon.reached_bank = self.platoon.present.but_officer().count();
            let men = self.platoon.sharers();
            self.platoon.energy_at_bank = (men.count(), lanes.total(&self.platoon.energy, men));
        }
        let carried = self.take_up_burdens()?;
        // The pool is about to reorder the men, and the stretchers keep their bearers.
        let ranked_by = self.platoon.energy.clone();
        let mut carriers = Carriers::new(self.platoon.fit());
        let mut loads = self.hand_out_weapons(&mut carriers);
        let mut teams = carriers.clone();
        loads.bearers = carriers.take(carried.count() * rules.bearers, &ranked_by, lanes);
        self.note(Note::Loaded { loads, carried });

        let swimmers = if rules.rulings.wounded_cross_free {
            self.platoon.fit()
        } else {
            self.platoon.walkers()
        };
        let bonus = if sittang { 0 } else { rules.river.chaung_bonus };
        if self.share() {
            let scores = self.with_poles(self.platoon.energy.clone(), loads.bearers, bonus);
            let needy = lanes.at_most(&scores, swimmers.but_officer(), rules.pool.safe_score - 1);
            self.lift(&scores, needy, rules.pool.safe_score);
        }
        let scores = &self.with_poles(self.swimming_energy(swimmers), loads.bearers, bonus);
        self.note(Note::Wading(swimmers));

        // Each man has his own die, which only those who could drown need to roll.
        let mut drowned = Men::NOBODY;
        let water = if sittang {
            0
        } else {
            self.platoon.marches << 8
        };
        for man in lanes
            .at_most(scores, swimmers, rules.river.die as Energy * POINT - 1)
            .each()
        {
            let rolled = self
                .streams
                .stream(Purpose::River as u32, water | man.number() as u32)
                .die(rules.river.die);
            let score = scores.of(man);
            self.platoon.rolls[Rolling::River] += u32::from(score >= POINT);
            self.note(Note::Swam { man, score, rolled });
            drowned |= man.only_if(rolled as Energy * POINT > score);
        }
        if sittang {
            self.note(Note::Crossed {
                swimmers,
                scores,
                drowned,
            });
        }
        if (drowned & loads.bearers).any() {
            for man in self.in_order_of_need() {
                let team = teams.take(rules.bearers, &ranked_by, lanes);
                let lost = if rules.river.one_bearer_saves {
                    !(team - drowned).any()
                } else {
                    (team & drowned).any()
                };
                drowned |= man.only_if(lost);
            }
        }
        self.lose(drowned, Fate::Drowned, Cause::WATER);
        if (drowned & loads.gunner).any() {
            self.platoon.has_lmg = false;
            self.note(Note::WeaponLost { lmg: true });
        }
        if (drowned & loads.grenadier).any() {
            self.platoon.has_launcher = false;
            self.note(Note::WeaponLost { lmg: false });
        }
        self.goes_on()
    }

    /// Each swimmer's own energy, the officer's too, or else their mean. Rounding the mean down
    /// changes no comparison with a whole roll.
    #[inline(always)]
    fn swimming_energy(&self, swimmers: Men) -> Energies {
        let mut energy = self.platoon.energy.clone();
        energy.set(Men::OFFICER, self.platoon.officer_energy);
        if self.rules.rulings.own_energy_at_river || !swimmers.any() {
            return energy;
        }
        Energies::all(
            self.lanes
                .total(&energy, swimmers)
                .div_euclid(swimmers.count().into()) as Energy,
        )
    }

    #[inline(always)]
    fn with_poles(&self, mut scores: Energies, bearers: Men, bonus: Energy) -> Energies {
        let river = &self.rules.river;
        let platoon = &self.platoon;
        let poles = |more: i32, bearer: bool| {
            (river.poles + more - i32::from(bearer) * river.stretcher_poles).max(0) * POINT
        };
        let mut left = platoon.present;
        while left.any() {
            let (more, alike) = match &platoon.more_poles {
                Some(more) => self.lanes.strongest(more, left),
                None => (0, left),
            };
            let more = more.min(MOST_GAINED);
            self.lanes
                .add(&mut scores, alike - bearers, poles(more, false) + bonus);
            self.lanes
                .add(&mut scores, alike & bearers, poles(more, true) + bonus);
            left -= alike;
        }
        scores
    }
}
