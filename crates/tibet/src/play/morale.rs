//! Morale: leaders, lamas, and the tests at the end of a turn.

use super::{Board, Event, Observer, Position, Purpose, Rolling};
use crate::figures::Rank;
use crate::rules::Side;
use crate::rules::charts::Test;
use engine::dice::{Draw, face};
use fearless_simd::Simd;

impl<S: Simd> Board<'_, S> {
    /// Whether the unit has a leader of its own, or a commander near enough.
    #[inline(always)]
    pub(crate) fn led(&self, id: usize) -> bool {
        let field = &self.field;
        let rules = &self.rulebook.rules;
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
}

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<O: Observer, S: Simd> Position<'_, O, S> {
    #[inline(always)]
    pub(crate) fn passes(&mut self, id: usize, test: Test, penalty: i32) -> bool {
        let board = &self.board;
        let rules = &board.rulebook.rules;
        let led = board.led(id);
        let lama_would_help = match test {
            Test::Major => rules.rulings.lama_major_morale,
            _ => led,
        };
        let lama = lama_would_help && board.field.units[id].figures[Rank::Lama] > 0;
        let for_lama = rules.lamas.bonus * i32::from(lama);
        let for_wounded = rules.morale.left_wounded * i32::from(board.field.left_wounded.has(id));
        let printed = board.profile(id).troops.morale[test.column()][usize::from(led)];
        let need = printed + for_lama - for_wounded - penalty;

        let draws = self.rolls(Purpose::Morale, test as usize, id).draws();
        let [first, second] = draws.map(|draw| face(draw, 6) as i32);
        let roll = if test.dice() == 2 {
            first + second
        } else {
            first
        };
        self.board.field.rolls.add(Rolling::Morale, 1);
        self.tell(Event::Tested {
            unit: id,
            test,
            led,
            lama,
            left_wounded: for_wounded > 0,
            roll,
            need,
        });
        roll <= need
    }

    pub(super) fn morale(&mut self) {
        for side in Side::BOTH {
            self.major_morale(side);
        }
        let field = &self.board.field;
        let rules = &self.board.rulebook.rules;
        let testing = field.present - field.withdrawing;
        let weak = testing & field.weak;
        let too_soon = field.upset.only_if(!rules.rulings.recover_at_once);
        let recovering = (testing & (field.shaken | field.routed | field.pinned)) - too_soon;
        for id in weak | recovering {
            let is_critical = weak.has(id) && !self.board.field.routed.has(id);
            if is_critical && !self.passes(id, Test::Critical, 0) {
                self.board.field.routed.set(id, true);
            } else if recovering.has(id) {
                self.recover(id);
            }
        }
        if let Some(losses) = rules.pinning {
            self.pin_by_fire(losses);
        }
    }

    fn major_morale(&mut self, side: Side) {
        let major_at = self.board.rulebook.rules.morale.major_at;
        let toll = &mut self.board.field.tolls[side];
        if toll.tested_major_morale || toll.gone() < major_at {
            return;
        }
        toll.tested_major_morale = true;
        for id in self.board.field.of(side) {
            let passed = self.passes(id, Test::Major, 0);
            self.board.field.withdrawing.set(id, !passed);
        }
    }

    /// A pinned unit tries to get up, and a running one to rally and face about.
    fn recover(&mut self, id: usize) {
        if !self.board.field.running().has(id) {
            let passed = self.passes(id, Test::Pinned, 0);
            self.board.field.pinned.set(id, !passed);
        } else if self.passes(id, Test::Rally, 0) {
            let board = &mut self.board;
            board.field.shaken.set(id, false);
            board.field.routed.set(id, false);
            let mut body = *board.body(id);
            if body.facing.dot(board.field.units[id].home.inward()) < 0.0 {
                body.facing = body.facing.reversed();
            }
            board.place(id, body);
        }
    }

    fn pin_by_fire(&mut self, losses: u32) {
        for id in self.board.field.present {
            let field = &mut self.board.field;
            let shot_down = u32::from(std::mem::take(&mut field.units[id].shot_down));
            let is_exempt = (field.running() | field.pinned | field.upset).has(id);
            if !is_exempt && shot_down >= losses && !self.passes(id, Test::PinnedByFire, 0) {
                self.board.pin(id);
            }
        }
    }
}
