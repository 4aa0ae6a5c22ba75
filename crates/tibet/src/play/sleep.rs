//! Sleeping troops, and what wakes them.

use super::{Board, Event, Observer, Position, Units};
use fearless_simd::Simd;

impl<S: Simd> Board<'_, S> {
    fn sees_an_enemy(&self, id: usize) -> bool {
        let sight = self.rulebook.rules.sight;
        let near = self.survey.within(id, sight, self.enemies(id));
        near.any_of(|enemy| !self.ground.hides(self.at(id), self.at(enemy)))
    }
}

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<O: Observer, S: Simd> Position<'_, O, S> {
    /// At the end of a turn, a shot or a charge anywhere wakes everyone, and an enemy in sight wakes those who see him.
    #[inline(never)]
    pub(super) fn raise_the_alarm(&mut self) {
        let board = &self.board;
        let field = &board.field;
        let has_fired = |id: usize| field.units[id].volleys != [0; 3];
        let everyone = field.sides.iter().copied().flatten();
        let is_noisy = field.charged.any() || everyone.into_iter().any(has_fired);
        let sleepers = field.asleep & field.present;
        self.wake(sleepers.that(|id| is_noisy || board.sees_an_enemy(id)));
    }

    pub(super) fn wake(&mut self, units: Units) {
        for unit in units & self.board.field.asleep {
            self.board.field.asleep.set(unit, false);
            self.tell(Event::Woke { unit });
        }
    }
}
