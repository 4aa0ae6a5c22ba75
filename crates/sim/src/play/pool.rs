//! The pool: what feeds it, and the ways of sharing it.

use super::*;
use crate::energy::{self};
use crate::rules::policy::Share;

impl<S: Streams, L: Lanes, O: Observer> Breakout<'_, S, L, O> {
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
            let gift = energy::from_points(self.rules.pool.gift.roll(&mut dice));
            self.platoon.pool += gift;
            self.note(Note::Yielded { man, gift });
        }
        self.platoon.yielded |= men;
    }

    /// Makes an even share or the refunds, and says whether the needy are then to be lifted.
    #[inline(always)]
    pub(super) fn share(&mut self) -> bool {
        let policy = &self.plan.policy;
        let switch = policy
            .share_switches
            .iter()
            .find(|switch| self.holds(&switch.when));
        let share = switch.map_or(policy.share, |switch| switch.to);
        if share == Share::Even {
            self.share_evenly();
        } else if share != Share::Hoard && self.owed_for == self.platoon.day {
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
        let (men, portion) = (self.platoon.sharers(), self.rules.pool.portion);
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
        let owed = self
            .owed
            .map(|(men, extra)| (men & self.platoon.sharers()).only_if(extra > 0));
        let (mut paid, mut pool) = ([Men::NOBODY; 3], self.platoon.pool);
        if !(owed[0] | owed[1]).any() {
            let afforded = if owed[2].any() {
                pool / self.owed[2].1
            } else {
                0
            };
            paid[2] = self.lanes.first(owed[2], afforded.min(63) as u32);
        } else {
            for man in (owed[0] | owed[1] | owed[2]).each() {
                let load = owed.iter().position(|men| (*men & man).any()).unwrap_or(0);
                if pool >= self.owed[load].1 {
                    pool -= self.owed[load].1;
                    paid[load] |= man;
                }
            }
        }
        for (load, men) in paid.into_iter().enumerate().filter(|(_, men)| men.any()) {
            self.owed[load].0 -= men;
            self.give(Share::Bearers, men, self.owed[load].1);
        }
    }

    /// All that the march cost him, so that he stays the strongest.
    #[inline(always)]
    fn refund_gunner(&mut self) {
        let (gunner, cost) = (
            self.owed[0].0 & self.platoon.sharers(),
            self.owed[0].1 + self.march_cost,
        );
        if gunner.any() && self.platoon.pool >= cost {
            self.owed[0].0 = Men::NOBODY;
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
