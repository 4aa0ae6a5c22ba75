//! The deck that says which side acts next in the move phase and the fire phase.

use super::{Phase, Purpose, Units};
use crate::rules::Side;
use engine::dice::{Dice, Draw, Stream, Streams};

const PACK: u32 = 52;

#[derive(Clone)]
pub(crate) struct Cards {
    pub(super) phase: Phase,
    /// The units that have yet to act.
    pub(crate) to_act: Units,
    left: u32,
    reds_left: u32,
    shuffle: Stream,
}

impl Cards {
    /// A fresh deck.
    #[inline(always)]
    pub(crate) fn new(phase: Phase, to_act: Units, dice: Dice, turn: u32) -> Self {
        let purpose = match phase {
            Phase::Move => Purpose::MoveCards,
            Phase::Fire => Purpose::FireCards,
        };
        Self {
            phase,
            to_act,
            left: PACK,
            reds_left: PACK / 2,
            shuffle: dice.stream(purpose as u32, turn),
        }
    }

    /// Has `dice` decide the order of the cards that are left.
    pub(super) fn reshuffle(&mut self, dice: Dice, turn: u32) {
        self.shuffle = Self::new(self.phase, self.to_act, dice, turn).shuffle;
        for _ in self.left..PACK {
            self.shuffle.draw();
        }
    }

    /// Gives the side that the next card lets act, red for the `first`, and its units that have yet to.
    #[inline(always)]
    pub(crate) fn turn(&mut self, first: Units) -> (Side, Units) {
        let red = self.to_act & first;
        let black = self.to_act - first;
        let is_red = if red.any() & black.any() {
            self.shuffle.die(self.left) <= self.reds_left
        } else {
            red.any()
        };
        self.left -= 1;
        self.reds_left -= u32::from(is_red);
        std::hint::select_unpredictable(is_red, (Side::First, red), (Side::Second, black))
    }
}
