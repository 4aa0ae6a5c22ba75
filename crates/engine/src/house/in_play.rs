//! What house rules need of a game in play. A set of men or units is a bit for each.

use super::happening::NOBODY;
use super::{Glance, Happening, Memory, Sign};
use crate::dice::Draw;

/// A game in play, as house rules see it.
pub trait GameInPlay {
    type Who: Copy;
    type Effect: Copy + 'static;
    type Dice: Draw;

    /// Whether it wants to hear even of a roll that cannot succeed.
    const NARRATES: bool;

    fn memory(&mut self) -> &mut Memory;

    fn fact(&self, fact: usize) -> f64;

    #[inline(always)]
    fn glance(&self) -> Glance {
        0
    }

    /// Different for each purpose, each `part` below 256, and each time that a moment comes round.
    fn dice(&self, purpose: u32, part: u32) -> Self::Dice;

    /// The same whatever the day or the turn.
    fn stream(&self, purpose: u32, situation: u32) -> Self::Dice;

    /// The same all day, or all turn, so that judging a modifier again does not roll for it again.
    fn daily_dice(&self, purpose: u32) -> Self::Dice {
        self.dice(purpose, 0)
    }

    /// Those who are here now.
    fn group(&self, who: Self::Who) -> u64;

    /// Those of `among` who are still here.
    fn remaining(&self, among: u64) -> u64;

    /// The member of `among` that has `nth` others below it.
    fn nth(&self, among: u64, nth: u32) -> u64 {
        members(among).nth(nth as usize).unwrap_or(NOBODY)
    }

    /// Whether the player takes the choice that this event offers.
    fn chooses(&mut self, event: usize) -> bool;

    /// `struck` is empty for an effect that does not fall on each, and `amount` is 0 for one that has none.
    fn apply(&mut self, effect: Self::Effect, struck: u64, amount: f64, dice: &mut Self::Dice);

    /// Lets the game count or narrate what a rule did.
    fn hear(&mut self, happening: Happening);

    /// The players have seen this of an event that has to do with secrets.
    #[inline(always)]
    fn notice(&mut self, sign: Sign) {
        if self.memory().sightings.is_some() {
            self.memory().notice(sign);
        }
    }

    /// The look that the next card must have. Only a past that is being imagined knows that.
    #[inline(always)]
    fn card_seen(&self) -> Option<u32> {
        None
    }
}

/// Each member of a `set`, lowest first, as a set of one.
#[inline(always)]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || Some(take_lowest(&mut set)).filter(|&one| one != NOBODY))
}

/// Takes the lowest member out of the `set`, and gives it as a set of one, or nobody if there is none.
#[inline(always)]
pub(super) fn take_lowest(set: &mut u64) -> u64 {
    let lowest = *set & set.wrapping_neg();
    *set -= lowest;
    lowest
}
