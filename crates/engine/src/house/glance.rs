//! Conditions as tests of bits. Most are settled by the day, the terrain or the like, and so need no fact worked out.

use crate::expr::{Condition, Rolled};

/// A bit for each thing that is plainly so at a moment of play, such as that it is day 3. The game gives them their meanings.
pub type Glance = u128;

/// The things of which any one settles a condition.
#[derive(Clone, Copy)]
pub(super) struct Shortcut {
    fails: Glance,
    holds: Glance,
}

impl Shortcut {
    /// `given` is [`super::Vocabulary::at_a_glance`].
    pub(super) fn new(when: &Rolled<Condition>, given: &dyn Fn(u32, usize) -> Option<f64>) -> Self {
        let mut shortcut = Self { fails: 0, holds: 0 };
        for bit in 0..Glance::BITS {
            match when.foregone(&|fact| given(bit, fact)) {
                Some(true) => shortcut.holds |= 1 << bit,
                Some(false) => shortcut.fails |= 1 << bit,
                None => {}
            }
        }
        shortcut
    }

    #[inline(always)]
    pub(super) fn answer(&self, now: Glance) -> Option<bool> {
        if now & self.fails != 0 {
            return Some(false);
        }
        (now & self.holds != 0).then_some(true)
    }
}
