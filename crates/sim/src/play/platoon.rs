//! All that a game carries from one day to the next. The rules write it; players and observers only read.

use super::rolls::Rolls;
use crate::energy::{Energies, Energy};
use crate::men::Men;
use crate::rules::Setup;
use crate::rules::characters::{End, MOST_CHARACTERS};
use crate::rules::route::Step;
use crate::rules::terrain::Hazard;
use engine::dice::Dice;
use engine::house::{MOST_EVENTS, Memory};

engine::kinds! {
    pub(crate) enum Fate { Arrived, Killed, Suicide, Drowned, LeftWounded, Starved, Stranded }
}

/// What a loss is put down to: a kind of attack, in the order of [`Hazard`], then these, then
/// each event. A stretcher case who is left or kills himself counts against what wounded him.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cause(pub(crate) u8);

impl Cause {
    pub(crate) const WATER: Self = Self(5);
    pub(crate) const HUNGER: Self = Self(6);
    pub(crate) const TIME: Self = Self(7);
    pub(crate) const PRINTED: usize = 8;

    pub(crate) const fn attack(hazard: Hazard) -> Self {
        Self(hazard as u8)
    }

    pub(crate) fn event(number: usize) -> Self {
        Self((Self::PRINTED + number) as u8)
    }
}

/// Who carries what today.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loads {
    pub(crate) gunner: Men,
    pub(crate) grenadier: Men,
    pub(crate) bearers: Men,
}

/// A man as he was when he dropped out, and when and where that was.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dropout {
    pub(super) energy: Energy,
    pub(super) is_wounded: bool,
    pub(super) is_stretcher_case: bool,
    pub(super) is_collapsed: bool,
    pub(crate) cause: Cause,
    pub(crate) day: u8,
    pub(crate) place: u16,
}

/// Those who could still rejoin.
#[derive(Clone, Debug)]
pub(super) struct Dropouts {
    pub(super) men: Men,
    /// By roster number.
    pub(super) each: [Dropout; 64],
}

#[derive(Clone, Debug)]
pub(crate) struct Platoon {
    /// Means nothing for a stretcher case, or a man who has gone.
    pub(crate) energy: Energies,
    pub(crate) officer_energy: Energy,
    pub(crate) pool: Energy,
    pub(crate) rations: u32,
    pub(crate) grenades: u32,
    pub(crate) has_lmg: bool,
    pub(crate) has_launcher: bool,

    /// The other sets hold only those who are present.
    pub(crate) present: Men,
    /// Stretcher cases too.
    pub(crate) wounded: Men,
    pub(crate) stretcher_cases: Men,
    /// Never a stretcher case.
    pub(crate) collapsed: Men,
    /// Those who have given the pool their dice, living or dead.
    pub(crate) yielded: Men,
    pub(crate) wounded_by: [Cause; 64],
    /// The poles that events have given each man or taken from him, once there are any.
    pub(super) more_poles: Option<Energies>,
    /// Those who bore stretchers on the last march.
    pub(crate) bearers: Men,
    /// The roster number of each character. Until the game starts, each stands for the first man.
    pub(super) characters: [u8; MOST_CHARACTERS],
    /// Kept only if an event can bring them in.
    pub(super) dropouts: Option<Dropouts>,

    pub(crate) day: u32,
    /// The number of the route by which the way ahead is reckoned.
    pub(crate) route: usize,
    pub(crate) here: Step,
    pub(crate) next: Step,
    pub(crate) marches: u32,
    /// In this hex, and in the whole game.
    pub(crate) days_rested: u32,
    pub(crate) rest_days: u32,
    pub(crate) far_bank_marches: u32,
    pub(crate) marching: bool,
    pub(crate) at_night: bool,
    /// Days still to be lost to events.
    pub(crate) halted: u32,
    /// It is at the river, and an event has put off the crossing.
    pub(crate) waiting: bool,
    /// The first day on the road and the day at the river, or 0.
    pub(crate) road_day: u32,
    pub(crate) river_day: u32,
    /// The last day on which this hex was an empty village, or 0.
    pub(crate) held_village: u32,
    /// One bit a hex.
    pub(crate) searched: [u64; 64],

    /// Those who have met each.
    pub(super) fates: [Men; Fate::ALL.len()],
    pub(crate) lost_to: [u8; Cause::PRINTED + MOST_EVENTS],
    pub(crate) linked_up: bool,
    pub(crate) reached_bank: u32,
    /// How many men had energy to count as the crossing began, and all that they had.
    pub(crate) energy_at_bank: (u32, i64),
    /// The day on which he was lost, or 0.
    pub(crate) officer_fell: u32,
    pub(crate) worst_day_losses: u32,
    pub(crate) burned: Energy,
    pub(crate) left_behind: u32,
    pub(crate) stragglers: u32,
    pub(crate) deeds: u32,
    pub(crate) died_in_deed: bool,
    pub(crate) fights: u32,
    pub(crate) fights_won: u32,
    pub(crate) event_face: f64,
    pub(crate) pool_gained: Energy,
    pub(crate) rolls: Rolls,
    pub(crate) memory: Memory,
}

impl Platoon {
    pub(crate) fn new(setup: &Setup, start: Step) -> Self {
        let mut platoon = Self::without_counters(setup, start);
        platoon.memory.start(&setup.events.counters);
        platoon
    }

    #[inline(never)]
    pub(super) fn start_again(&mut self, setup: &Setup, start: Step) {
        *self = Self::without_counters(setup, start);
    }

    /// A game starts the counters on its first morning, where they lie. To start them here would cost every game a copy of the whole platoon.
    #[inline(always)]
    pub(super) fn without_counters(setup: &Setup, start: Step) -> Self {
        let rules = &setup.rules;
        Self {
            energy: Energies::all(rules.start_energy),
            officer_energy: rules.start_energy,
            pool: 0,
            rations: rules.food.start,
            grenades: rules.combat.armour.grenades,
            has_lmg: true,
            has_launcher: false,
            present: Men::platoon(rules.men),
            wounded: Men::NOBODY,
            stretcher_cases: Men::NOBODY,
            collapsed: Men::NOBODY,
            yielded: Men::NOBODY,
            wounded_by: [Cause(0); 64],
            more_poles: None,
            bearers: Men::NOBODY,
            characters: [1; _],
            dropouts: None,
            day: 0,
            route: 0,
            here: start,
            next: start,
            marches: 0,
            days_rested: 0,
            rest_days: 0,
            far_bank_marches: 0,
            marching: false,
            at_night: false,
            halted: 0,
            waiting: false,
            road_day: 0,
            river_day: 0,
            held_village: 0,
            searched: [0; 64],
            fates: [Men::NOBODY; _],
            lost_to: [0; _],
            linked_up: false,
            reached_bank: 0,
            energy_at_bank: (0, 0),
            officer_fell: 0,
            worst_day_losses: 0,
            burned: 0,
            rolls: Rolls::default(),
            left_behind: 0,
            stragglers: 0,
            deeds: 0,
            died_in_deed: false,
            fights: 0,
            fights_won: 0,
            event_face: 0.0,
            pool_gained: 0,
            memory: Memory::default(),
        }
    }

    /// Every imagined game calls this at the moment that it parts from the real one.
    pub(crate) fn imagine_secrets(&mut self, setup: &Setup, dice: Dice) {
        setup.events.deal_secrets_again(&mut self.memory, dice);
        self.memory.drop_sightings();
    }

    /// Everyone on his feet, the officer too.
    #[inline(always)]
    pub(crate) fn walkers(&self) -> Men {
        self.present - self.stretcher_cases - self.collapsed
    }

    #[inline(always)]
    pub(crate) fn fit(&self) -> Men {
        self.walkers() - self.wounded
    }

    /// Those whose energy counts, and who may have a share of the pool.
    #[inline(always)]
    pub(crate) fn sharers(&self) -> Men {
        (self.present - self.stretcher_cases).but_officer()
    }

    /// Where the platoon is in its march, so that two variants of a game that have come as far
    /// roll the same dice whatever the date. It leaves the top half free.
    #[inline(always)]
    pub(crate) fn situation(&self) -> u32 {
        self.marches << 8 | self.days_rested
    }

    #[inline(always)]
    pub(crate) fn men_who(&self, fate: Fate) -> u32 {
        self.fates[fate as usize].but_officer().count()
    }

    #[inline(always)]
    pub(crate) fn officer_met(&self, fate: Fate) -> bool {
        self.fates[fate as usize].has_officer()
    }

    #[inline(always)]
    pub(crate) fn character(&self, number: usize) -> Men {
        Men(1 << self.characters[number])
    }

    #[inline(always)]
    pub(crate) fn character_met(&self, number: usize, end: End) -> bool {
        let met = |fate: Fate| self.fates[fate as usize];
        let men = match end {
            End::Arrived => met(Fate::Arrived),
            End::Killed => met(Fate::Killed),
            End::Suicide => met(Fate::Suicide),
            End::Drowned => met(Fate::Drowned),
            End::Left => met(Fate::LeftWounded) | met(Fate::Starved),
            End::Stranded => met(Fate::Stranded),
        };
        (men & self.character(number)).any()
    }

    #[inline(always)]
    pub(crate) fn wounded_brought_in(&self) -> u32 {
        self.stretcher_cases
            .but_officer()
            .only_if(self.linked_up)
            .count()
    }

    /// Records the end of `men`, who stay in the sets until they are removed.
    #[inline(always)]
    pub(crate) fn record(&mut self, men: Men, fate: Fate) {
        self.fates[fate as usize] |= men;
    }

    #[inline(always)]
    pub(crate) fn count_losses_since(&mut self, at_dawn: Men) {
        let lost = at_dawn - self.present;
        self.worst_day_losses = self.worst_day_losses.max(lost.but_officer().count());
        self.officer_fell += self.day * u32::from(lost.has_officer());
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, men: Men) {
        self.present -= men;
        self.wounded -= men;
        self.stretcher_cases -= men;
        self.collapsed -= men;
    }
}
