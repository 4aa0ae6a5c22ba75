//! What the rules need to know of the facts that a house rule can name. The facts themselves are in `play/situation.rs`.

use super::ground::Ground;
use engine::expr::Fact;
use engine::house::Counter;

/// When a fact is asked for, as one bit.
pub(crate) const EVENT: u32 = 1;
pub(crate) const TURN: u32 = 2;
pub(crate) const UNIT: u32 = 4;
pub(crate) const END: u32 = 8;

/// The range to an enemy who is not there.
pub(crate) const FAR: f32 = 999.0;

/// What decides which facts a battle has, and what each can come to.
pub(crate) struct Extent<'e> {
    pub(crate) ground: &'e Ground,
    pub(crate) turns: u32,
    pub(crate) counters: &'e [Counter],
    pub(crate) least_points: f64,
    pub(crate) most_points: f64,
}

impl<'e> Extent<'e> {
    /// With no counters and no victory points.
    pub(crate) fn printed(ground: &'e Ground, turns: u32) -> Self {
        Self {
            ground,
            turns,
            counters: &[],
            least_points: 0.0,
            most_points: 0.0,
        }
    }
}

/// Lists a battle's facts in the order of their numbers, the counters last.
pub(crate) type ListFacts = fn(&Extent) -> Vec<Fact>;
