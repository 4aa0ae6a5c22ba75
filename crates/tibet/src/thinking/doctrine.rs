//! What a veteran need not learn about rivers and high walls. A long way round pays too late for practice to teach it.

use super::approach::PACE;
use super::tactic::{A_FEW_STEPS, Options, Tactic};
use super::view::View;
use crate::geometry::Point;
use crate::play::Board;
use fearless_simd::Simd;

/// A unit with fewer turns than this to spare presses on.
const TURNS_IN_HAND: f32 = 2.0;
/// An enemy this near is in touch, whatever the range of either.
const A_RUSH: f32 = 12.0;

fn only(tactics: &[Tactic]) -> Options {
    tactics.iter().map(|&tactic| 1 << tactic as u32).sum()
}

impl View {
    /// Those of the `options` that make sense on a table with barriers.
    #[inline(never)]
    pub(super) fn among_barriers<S: Simd>(&self, board: &Board<S>, options: Options) -> Options {
        let useful = options & !self.leading_nowhere(board);
        match self.duty(board).map(|duty| useful & duty) {
            None | Some(0) => useful,
            Some(duty) => duty,
        }
    }

    /// The straight marches that a barrier would stop at once.
    fn leading_nowhere<S: Simd>(&self, board: &Board<S>) -> Options {
        let at = board.at(self.unit);
        let is_out_of_range = self.range > board.profile(self.unit).range;
        let aslant = |aside: Point| self.ahead * 0.6 + aside * 0.8;
        let marches = [
            (Tactic::Edge, self.ahead),
            (Tactic::KeepInRange, self.ahead * f32::from(is_out_of_range)),
            (Tactic::FlankOutward, aslant(self.outward)),
            (Tactic::FlankInward, aslant(self.outward.reversed())),
            (Tactic::SidleOutward, self.outward),
            (Tactic::SidleInward, self.outward.reversed()),
        ];
        let mut stopped = 0;
        for (tactic, way) in marches {
            let is_stopped = board.is_barred(self.unit, at, at + way * A_FEW_STEPS);
            stopped |= Options::from(is_stopped) << tactic as u32;
        }
        stopped
    }

    /// The only tactics for a unit that the side's goal cannot spare.
    fn duty<S: Simd>(&self, board: &Board<S>) -> Option<Options> {
        let profile = board.profile(self.unit);
        let approach = self.approach;
        if !approach.is_needed {
            return None;
        }
        let turns_left = (board.rulebook.rules.turns - board.turn()) as f32;
        let is_pressed = turns_left - approach.inches / PACE < TURNS_IN_HAND;
        if approach.is_shut_out && profile.battering_range > 0.0 {
            return Some(only(&[Tactic::Batter]));
        }
        let his_range = self.foe.map_or(0.0, |foe| board.profile(foe).range);
        let is_out_of_touch = self.range > profile.range.max(his_range).max(A_RUSH);
        let must_hurry = is_pressed && !approach.is_shut_out && !profile.is_gun();
        let goes_on = must_hurry || (approach.is_barred && is_out_of_touch);
        goes_on.then(|| {
            only(&[
                Tactic::MakeForGoal,
                Tactic::ChargeNearest,
                Tactic::ChargeWeakest,
            ])
        })
    }
}
