//! The rules with a written plan for each side, which is all that is settled before the first die.

use super::{Plan, PlanPlayer, PlannedUnit};
use crate::play::situation;
use crate::rules::army::Army;
use crate::rules::warnings::warn_of_unused;
use crate::rules::{BySide, Rulebook, Side};
use engine::Result;
use engine::params::Reader;
use std::ops::Deref;
use std::sync::Arc;

/// It is cheap to copy, and reads as its [`Rulebook`].
#[derive(Clone)]
pub(crate) struct Setup {
    pub(crate) rulebook: Arc<Rulebook>,
    pub(crate) plans: BySide<Arc<Plan>>,
}

impl Deref for Setup {
    type Target = Rulebook;

    fn deref(&self) -> &Rulebook {
        &self.rulebook
    }
}

impl Setup {
    pub(crate) fn read(reader: &Reader) -> Result<Self> {
        let mut rulebook = Rulebook::read(reader, situation::facts)?;
        let plans = BySide::try_new(|side| Plan::read(reader, &rulebook, side).map(Arc::new))?;
        warn_of_unused(reader, &rulebook, BySide::new(|side| &plans[side].army));
        rulebook.read_modifiers(reader)?;
        rulebook.read_scoring(reader, situation::facts)?;
        Ok(Self {
            rulebook: Arc::new(rulebook),
            plans,
        })
    }

    pub(crate) fn armies(&self) -> BySide<&Army> {
        BySide::new(|side| &self.plans[side].army)
    }

    /// For one battle.
    pub(crate) fn players(&self) -> BySide<PlanPlayer<'_>> {
        BySide::new(|side| PlanPlayer::new(&self.plans[side], &self.rulebook))
    }

    /// In the order of their numbers, the first side first.
    pub(crate) fn units(&self) -> impl Iterator<Item = &PlannedUnit> {
        self.plans.iter().flat_map(|plan| &plan.units)
    }

    pub(crate) fn unit(&self, id: usize) -> &PlannedUnit {
        let second = self.first_unit(Side::Second);
        match id.checked_sub(second) {
            None => &self.plans[Side::First].units[id],
            Some(nth) => &self.plans[Side::Second].units[nth],
        }
    }
}
