//! Who carries what, who is left, and what the march costs.

use super::platoon::Loads;
use super::*;
use crate::rules::terrain::March;

/// The fit men, handed out strongest first, with ties in roster order.
#[derive(Clone)]
pub(super) struct Carriers {
    /// Those not yet handed out who are as strong as the last.
    level: Men,
    weaker: Men,
}

impl Carriers {
    #[inline(always)]
    pub(super) fn new(fit: Men) -> Self {
        Self {
            level: Men::NOBODY,
            weaker: fit.but_officer(),
        }
    }

    /// There must be `count` left.
    #[inline(always)]
    pub(super) fn take(&mut self, mut count: u32, energy: &Energies, lanes: impl Lanes) -> Men {
        let mut taken = Men::NOBODY;
        while count > self.level.count() {
            count -= self.level.count();
            taken |= self.level;
            self.level = lanes.strongest(energy, self.weaker).1;
            self.weaker -= self.level;
        }
        let last = lanes.first(self.level, count);
        self.level -= last;
        taken | last
    }
}

impl<S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'_, S, L, O, P> {
    /// Leaves what cannot or will not be carried, and gives those who are.
    #[inline(always)]
    pub(super) fn take_up_burdens(&mut self) -> Option<Men> {
        let platoon = &self.platoon;
        let hands = platoon.fit().but_officer().count();
        let needy = platoon.stretcher_cases | platoon.collapsed;
        if !needy.any() && hands >= 2 {
            return Some(Men::NOBODY);
        }
        let loads = u32::from(platoon.has_lmg)
            + u32::from(platoon.has_launcher)
            + needy.count() * self.rules.bearers;
        let all_carried = self.command.habits.answer(Decision::Carry) == Some(true);
        if loads > hands || (!all_carried && needy.any()) {
            apart!(self, self.choose_burdens(hands));
            self.goes_on()?;
        }
        self.gather_gifts(self.platoon.stretcher_cases - self.platoon.yielded);
        Some(self.platoon.stretcher_cases | self.platoon.collapsed)
    }

    #[inline(always)]
    fn choose_burdens(&mut self, mut hands: u32) {
        for lmg in [true, false] {
            let has = if lmg {
                &mut self.platoon.has_lmg
            } else {
                &mut self.platoon.has_launcher
            };
            if *has && hands == 0 {
                *has = false;
                self.note(Note::WeaponLost { lmg });
            } else {
                hands -= u32::from(*has);
            }
        }
        self.circumstances.stretchers = 0;
        for man in self.in_order_of_need() {
            self.circumstances.stretcher_case = (man & self.platoon.stretcher_cases).any();
            if hands >= self.rules.bearers && (man.has_officer() || self.decide(Decision::Carry)) {
                hands -= self.rules.bearers;
                self.circumstances.stretchers += 1;
            } else if !self.is_over() {
                self.leave(man, self.circumstances.stretcher_case);
            }
        }
    }

    /// The officer, then stretcher cases, then the collapsed.
    #[inline(always)]
    pub(super) fn in_order_of_need(&self) -> impl Iterator<Item = Men> + use<S, L, O, P> {
        let stretcher_cases = self.platoon.stretcher_cases;
        let collapsed = self.platoon.collapsed;
        (stretcher_cases | (collapsed & Men::OFFICER))
            .each()
            .chain(collapsed.but_officer().each())
    }

    #[inline(always)]
    fn leave(&mut self, man: Men, stretcher_case: bool) {
        match stretcher_case {
            true => self.lose(
                man,
                Fate::LeftWounded,
                self.platoon.wounded_by[man.number()],
            ),
            false => self.lose(man, Fate::Starved, Cause::HUNGER),
        }
        let shames = stretcher_case || self.rules.rulings.collapsed_count_as_left;
        self.platoon.left_behind += u32::from(shames && self.platoon.present.has_officer());
    }

    /// The gunner and the grenadier, if their weapons are still with the platoon.
    #[inline(always)]
    pub(super) fn hand_out_weapons(&self, carriers: &mut Carriers) -> Loads {
        let platoon = &self.platoon;
        let gunner = carriers.take(platoon.has_lmg.into(), &platoon.energy, self.lanes);
        let grenadier = carriers.take(platoon.has_launcher.into(), &platoon.energy, self.lanes);
        Loads {
            gunner,
            grenadier,
            bearers: Men::NOBODY,
        }
    }

    #[inline(always)]
    pub(super) fn pay(&mut self, march: &March, carried: Men) {
        let lanes = self.lanes;
        let walkers = self.platoon.walkers();
        self.platoon.bearers = Men::NOBODY;
        let weapons_matter = !self.command.habits.ignores_weapons;
        // On most days it makes no difference who has the weapons, so nobody is ranked.
        if carried.any() || weapons_matter {
            let mut carriers = Carriers::new(self.platoon.fit());
            let mut loads = self.hand_out_weapons(&mut carriers);
            loads.bearers = carriers.take(
                carried.count() * self.rules.bearers,
                &self.platoon.energy,
                lanes,
            );
            self.note(Note::Loaded { loads, carried });
            self.owed = Owed::new(self.platoon.day, loads, march);
            self.platoon.bearers = loads.bearers;
            lanes.add(&mut self.platoon.energy, loads.bearers, -march.bearer_extra);
            if weapons_matter {
                lanes.add(&mut self.platoon.energy, loads.gunner, -march.lmg_extra);
                lanes.add(
                    &mut self.platoon.energy,
                    loads.grenadier,
                    -march.launcher_extra,
                );
            }
        }
        self.platoon.energy.common -= march.cost;
        if self.platoon.collapsed.any() {
            lanes.add(&mut self.platoon.energy, self.platoon.collapsed, march.cost);
        }
        let officer_pays = if walkers.has_officer() { march.cost } else { 0 };
        self.platoon.officer_energy = (self.platoon.officer_energy - officer_pays).max(0);
        if !self.rules.debt {
            for man in lanes
                .at_most(&self.platoon.energy, walkers.but_officer(), -1)
                .each()
            {
                self.platoon.energy.set(man, 0);
            }
        }
        self.note(Note::Paid(march.cost));
    }
}
