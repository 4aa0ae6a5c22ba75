//! Morale: leaders, lamas, and the tests at the end of a turn.

use super::{Battle, Event, Observer, Purpose};
use crate::figures::Rank;
use crate::geometry::{Body, point};
use crate::rules::Side;
use crate::rules::charts::Test;
use engine::dice::{Draw, face};
use fearless_simd::Simd;

impl<O: Observer, S: Simd> Battle<'_, O, S> {
    #[inline(always)]
    pub(crate) fn led(&self, id: usize) -> bool {
        let (field, rules) = (&self.field, &self.setup.rules);
        let unit = &field.units[id];
        let commands = |friend: usize| {
            let friend = &field.units[friend];
            friend.figures[Rank::Commander] > 0
                && friend.body.gap(&unit.body) <= rules.morale.command_range
        };
        unit.figures.has_leader()
            || (rules.rulings.lama_leads && unit.figures[Rank::Lama] > 0)
            || field.steady(self.profile(id).side).any_of(commands)
    }

    #[inline(always)]
    pub(crate) fn passes(&mut self, id: usize, test: Test, penalty: i32) -> bool {
        let (rules, led) = (&self.setup.rules, self.led(id));
        let helps = if test == Test::Major {
            rules.rulings.lama_major_morale
        } else {
            led
        };
        let lama = helps && self.field.units[id].figures[Rank::Lama] > 0;
        let chart = self.profile(id).troops.morale[test.column()][usize::from(led)];
        let left_wounded = rules.morale.left_wounded * i32::from(self.field.left_wounded.has(id));
        let need = chart + rules.lamas.bonus * i32::from(lama) - left_wounded - penalty;
        let [first, second] = self
            .rolls(Purpose::Morale, test as usize, id)
            .draws()
            .map(|draw| face(draw, 6));
        let roll = (first + second * (test.dice() - 1)) as i32;
        self.tell(Event::Tested {
            unit: id,
            test,
            led,
            lama,
            left_wounded: left_wounded > 0,
            roll,
            need,
        });
        roll <= need
    }

    pub(crate) fn morale(&mut self) {
        for side in Side::BOTH {
            self.major_morale(side);
        }
        let (field, rules) = (&self.field, &self.setup.rules);
        let testing = field.present - field.withdrawing;
        let weak = testing & field.weak;
        let recovering = (field.shaken | field.routed | field.pinned) & testing;
        let recovering = recovering - field.upset.only_if(!rules.rulings.recover_at_once);
        for id in weak | recovering {
            if weak.has(id) && !self.field.routed.has(id) && !self.passes(id, Test::Critical, 0) {
                self.field.routed.set(id, true);
            } else if recovering.has(id) {
                self.recover(id);
            }
        }
        if let Some(losses) = rules.pinning {
            self.pin_by_fire(losses);
        }
    }

    fn major_morale(&mut self, side: Side) {
        let toll = &mut self.field.tolls[side as usize];
        if toll.tested_major_morale || toll.gone() < self.setup.rules.morale.major_at {
            return;
        }
        toll.tested_major_morale = true;
        for id in self.field.of(side) {
            let passed = self.passes(id, Test::Major, 0);
            self.field.withdrawing.set(id, !passed);
        }
    }

    fn recover(&mut self, id: usize) {
        if !self.field.running().has(id) {
            let passed = self.passes(id, Test::Pinned, 0);
            self.field.pinned.set(id, !passed);
        } else if self.passes(id, Test::Rally, 0) {
            self.field.shaken.set(id, false);
            self.field.routed.set(id, false);
            let facing = point(0.0, self.profile(id).side.forward());
            self.place(
                id,
                Body {
                    facing,
                    ..self.field.units[id].body
                },
            );
        }
    }

    fn pin_by_fire(&mut self, losses: u32) {
        for id in self.field.present {
            let shot_down = std::mem::take(&mut self.field.units[id].shot_down);
            let exposed = !(self.field.running() | self.field.pinned | self.field.upset).has(id);
            if exposed && u32::from(shot_down) >= losses && !self.passes(id, Test::PinnedByFire, 0)
            {
                self.field.pinned.set(id, true);
                self.field.prone.set(id, true);
            }
        }
    }
}
