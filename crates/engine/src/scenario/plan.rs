//! Compiling one side's plan against rules that have already been built.

use super::{Built, Policy, Scenario};
use crate::Result;
use crate::game::Plan;
use crate::params::{Params, Reader, Tree};

/// A plan that has been checked against the rules.
pub struct CheckedPlan {
    pub plan: Plan,
    /// Its own keys alone.
    pub params: Params,
}

impl Built {
    /// Checks and compiles a `policy` of one plan for the side, and reads no rule again.
    /// [`crate::game::Pair::with_plan`] then gives the game that a whole build would.
    pub fn read_plan(&self, side: usize, policy: &Policy) -> Result<CheckedPlan> {
        let scenario = &self.scenario;
        let tree = scenario.plan_tree(side, policy);
        let reader = Reader::new(&tree);
        let plan = self.game.read_plan(side, &reader)?;
        scenario.check_own_keys([(&reader, &tree)])?;
        let (params, _warnings) = reader.finish(scenario.spare_knobs, &[])?;
        Ok(CheckedPlan { plan, params })
    }
}

impl Scenario {
    /// The keys of a `policy` of one plan, with the scenario's answers and the side's settings.
    fn plan_tree(&self, side: usize, policy: &Policy) -> Tree {
        let table = self.sides()[side].as_str();
        let mut tree = policy.tree.clone();
        self.lend_answers(table, &mut tree);
        for setting in &self.settings {
            tree.overlay(&setting.clone().split_off(table), &[table]);
        }
        tree
    }
}
