//! What the rules need to know of the facts that a house rule can name. The facts themselves are in `play/situation.rs`.

use super::InForce;
use engine::expr::Fact;
use engine::house::Counter;

/// The range to an enemy who is not there.
pub(crate) const FAR: f32 = 999.0;

/// What decides which facts a battle has, and what each can come to.
pub(crate) struct Extent<'e> {
    pub(crate) rules: &'e InForce,
    pub(crate) counters: &'e [Counter],
    pub(crate) least_points: f64,
    pub(crate) most_points: f64,
}

impl<'e> Extent<'e> {
    /// With no counters and no victory points.
    pub(crate) fn printed(rules: &'e InForce) -> Self {
        Self {
            rules,
            counters: &[],
            least_points: 0.0,
            most_points: 0.0,
        }
    }
}

/// Lists a battle's facts in the order of their numbers, the counters last.
pub(crate) type ListFacts = fn(&Extent) -> Vec<Fact>;
