//! The pool: what feeds it, and the ways of sharing it.

use super::platoon::Loads;
use super::*;
use crate::energy;
use crate::rules::decisions::Share;
use crate::rules::terrain::March;

/// What the pool may refund for one day's march.
#[derive(Default)]
pub(super) struct Owed {
    day: u32,
    /// What everyone paid.
    march: Energy,
    gunner: Extra,
    grenadier: Extra,
    bearers: Extra,
}

/// What those with one kind of load paid besides, and have not had back.
#[derive(Default)]
struct Extra {
    men: Men,
    each: Energy,
}

impl Owed {
    #[inline(always)]
    pub(super) fn new(day: u32, loads: Loads, march: &March) -> Self {
        let extra = |men, each| Extra { men, each };
        Self {
            day,
            march: march.cost,
            gunner: extra(loads.gunner, march.lmg_extra),
            grenadier: extra(loads.grenadier, march.launcher_extra),
            bearers: extra(loads.bearers, march.bearer_extra),
        }
    }

    #[inline(always)]
    fn extras(&mut self) -> [&mut Extra; 3] {
        [&mut self.gunner, &mut self.grenadier, &mut self.bearers]
    }
}

impl<S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'_, S, L, O, P> {
    /// Searches the dead of an attack, which began with `before` present, if there is `time`.
    #[inline(always)]
    pub(super) fn search(&mut self, before: Men, time: bool) {
        let spent = self.platoon.yielded.only_if(self.rules.pool.once_only);
        self.gather_gifts((before - self.platoon.present - spent).only_if(time && !self.is_over()));
    }

    #[inline(always)]
    pub(super) fn gather_gifts(&mut self, men: Men) {
        for man in men.each() {
            let again = u32::from((man & self.platoon.yielded).any());
            let mut dice = self
                .streams
                .stream(Purpose::Gift as u32, man.number() as u32 | again << 8);
            let rolls = &mut self.platoon.rolls[Rolling::Pool];
            let gift = energy::from_points(self.rules.pool.gift.roll_and_count(&mut dice, rolls));
            self.platoon.pool += gift;
            self.note(Note::Yielded { man, gift });
        }
        self.platoon.yielded |= men;
    }

    /// Makes an even share or the refunds, and says whether the needy are then to be lifted.
    #[inline(always)]
    pub(super) fn share(&mut self) -> bool {
        let share = match self.command.habits.share {
            Some(share) => share,
            None => match self.ask(Question::Share) {
                Order::Share(share) => share,
                _ => unreachable!("only a legal order reaches the rules"),
            },
        };
        if share == Share::Even {
            self.share_evenly();
        } else if share != Share::Hoard && self.owed.day == self.platoon.day {
            apart!(
                self,
                if share == Share::Bearers {
                    self.refund_extras()
                } else {
                    self.refund_gunner()
                }
            );
        }
        share != Share::Even
    }

    #[inline(always)]
    fn give(&mut self, share: Share, men: Men, each: Energy) {
        self.lanes.add(&mut self.platoon.energy, men, each);
        self.platoon.pool -= each * men.count() as Energy;
        self.note(Note::Shared { share, men, each });
    }

    #[inline(always)]
    fn share_evenly(&mut self) {
        let men = self.platoon.sharers();
        let portion = self.rules.pool.portion;
        let round = portion * men.count() as Energy;
        if self.platoon.pool >= round && men.any() {
            let each = self.platoon.pool / round * portion;
            self.platoon.energy.common += each;
            self.platoon.pool %= round;
            self.note(Note::Shared {
                share: Share::Even,
                men,
                each,
            });
        }
    }

    /// Whole refunds only, in roster order.
    #[inline(always)]
    fn refund_extras(&mut self) {
        let sharers = self.platoon.sharers();
        let owed = self
            .owed
            .extras()
            .map(|it| (it.men & sharers).only_if(it.each > 0));
        let [gunner, grenadier, bearers] = owed;
        if !(gunner | grenadier).any() {
            if bearers.any() {
                let afforded = self.platoon.pool / self.owed.bearers.each;
                let paid = self.lanes.first(bearers, afforded.min(63) as u32);
                self.refund([Men::NOBODY, Men::NOBODY, paid]);
            }
            return;
        }
        let mut paid = [Men::NOBODY; 3];
        let mut pool = self.platoon.pool;
        for man in (gunner | grenadier | bearers).each() {
            let load = owed.iter().position(|men| (*men & man).any()).unwrap_or(0);
            let extra = self.owed.extras()[load].each;
            if pool >= extra {
                pool -= extra;
                paid[load] |= man;
            }
        }
        self.refund(paid);
    }

    /// Those who are `paid` are in the order of [`Owed::extras`].
    #[inline(always)]
    fn refund(&mut self, paid: [Men; 3]) {
        for (load, men) in paid.into_iter().enumerate() {
            if men.any() {
                let extra = &mut *self.owed.extras()[load];
                extra.men -= men;
                let each = extra.each;
                self.give(Share::Bearers, men, each);
            }
        }
    }

    /// All that the march cost him, so that he stays the strongest.
    #[inline(always)]
    fn refund_gunner(&mut self) {
        let gunner = self.owed.gunner.men & self.platoon.sharers();
        let cost = self.owed.gunner.each + self.owed.march;
        if gunner.any() && self.platoon.pool >= cost {
            self.owed.gunner.men = Men::NOBODY;
            self.give(Share::Gunner, gunner, cost);
        }
    }

    /// Raises the `standing` of `needy` men to `target`: smallest need first, and whole needs only.
    #[inline(always)]
    pub(super) fn lift(&mut self, standing: &Energies, mut needy: Men, target: Energy) {
        while needy.any() {
            let (highest, level) = self.lanes.strongest(standing, needy);
            let need = target - highest;
            if need > self.platoon.pool {
                break;
            }
            let lifted = self
                .lanes
                .first(level, (self.platoon.pool / need).min(63) as u32);
            self.give(Share::Hoard, lifted, need);
            needy -= level;
        }
    }
}
