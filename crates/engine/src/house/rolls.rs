//! The rolls that house rules have asked for in one game.

use super::MOST_EVENTS;
use crate::game::Metric;

/// Formulas can ask for very many dice, so these counts stop at their limit and never overflow.
#[derive(Clone, Copy, Debug, Default)]
pub struct HouseRolls {
    by_event: [u32; MOST_EVENTS],
    /// Those of modifiers, arrivals and the score.
    others: u32,
}

impl HouseRolls {
    #[inline(always)]
    pub(super) fn add_for_event(&mut self, event: u8, rolls: u32) {
        // The remainder spares a bounds check.
        let own = &mut self.by_event[usize::from(event) % MOST_EVENTS];
        *own = own.saturating_add(rolls);
    }

    /// For a house rule that is no event.
    #[inline(always)]
    pub fn add(&mut self, rolls: u32) {
        self.others = self.others.saturating_add(rolls);
    }

    /// All the rolls of a game, given those of its `printed` rules.
    #[inline(always)]
    pub fn in_all(&self, printed: u32) -> i64 {
        let of_events: i64 = self.by_event.iter().map(|&rolls| i64::from(rolls)).sum();
        (i64::from(printed) + of_events + i64::from(self.others)).min(Metric::MOST_ROLLS)
    }

    /// A count for each of the events' `rolling_rules`, and then a 0 for each event that there might have been.
    #[inline(always)]
    pub fn each(&self) -> impl Iterator<Item = u32> {
        [self.others].into_iter().chain(self.by_event)
    }
}
