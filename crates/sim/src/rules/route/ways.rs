//! The ways across the map that do not depend on the policy. Each is found once, if it is wanted.

use super::plan;
use crate::rules::Rules;
use std::sync::OnceLock;

/// What a hex with no cover counts as, for a platoon that keeps to cover.
const OPEN_GROUND: f64 = 2.5;

/// Each way is the next place from every place.
#[derive(Default)]
pub(crate) struct Ways {
    shortest: OnceLock<Vec<usize>>,
    villages: OnceLock<Vec<usize>>,
    nearest_village: OnceLock<Vec<usize>>,
    road: OnceLock<Vec<usize>>,
    cover: OnceLock<Vec<usize>>,
}

impl Ways {
    pub(super) fn shortest(&self, rules: &Rules) -> &[usize] {
        self.shortest.get_or_init(|| plan::shortest(&rules.map))
    }

    pub(super) fn villages(&self, rules: &Rules) -> &[usize] {
        self.villages.get_or_init(|| plan::villages(&rules.map))
    }

    pub(super) fn nearest_village(&self, rules: &Rules) -> &[usize] {
        self.nearest_village
            .get_or_init(|| plan::nearest_village(&rules.map))
    }

    pub(super) fn road(&self, rules: &Rules) -> &[usize] {
        self.road.get_or_init(|| plan::road(&rules.map))
    }

    pub(super) fn cover(&self, rules: &Rules) -> &[usize] {
        self.cover.get_or_init(|| {
            let terrains = rules.ground.terrains.iter();
            let weights = terrains.map(|terrain| if terrain.cover { 1.0 } else { OPEN_GROUND });
            plan::weighted(&rules.map, &weights.collect::<Vec<_>>())
        })
    }
}
