//! `veteran` in this game: before play he rehearses plain changes to a written policy under the rules
//! in force, and keeps those that win more often. He then plays as quickly as any policy.

use super::imagining;
use crate::policy::{Plan, Policy, Standing};
use crate::position::Position;
use crate::rules::Setup;
use engine::dice::Dice;
use engine::master::{Dilemma, Imagination, MOST_ORDERS, Master};

const MOST_AMENDMENTS: usize = 8;

/// The plan as it stands, and then each that differs from it by one amendment.
struct Rehearsal<'r> {
    setup: &'r Setup,
    plans: Vec<Plan>,
    places: Vec<usize>,
}

/// The `policy` with its routes planned, after any rehearsals that it asks for. They do not depend on the seed.
pub(crate) fn rehearsed(setup: &Setup, policy: Policy) -> Plan {
    let mut plan = Plan::new(setup, policy);
    if plan.policy.rehearsals == 0 {
        return plan;
    }
    let mut judge = Master::new(plan.policy.rehearsals, Imagination::new(u64::MAX, u64::MAX));
    for _ in 0..MOST_AMENDMENTS {
        let mut rehearsal = Rehearsal::new(setup, plan);
        let choice = judge.choose(&rehearsal);
        plan = rehearsal.plans.swap_remove(choice.order);
        if choice.gain.is_none() {
            break;
        }
    }
    plan
}

impl<'r> Rehearsal<'r> {
    fn new(setup: &'r Setup, plan: Plan) -> Self {
        let amendments = plan
            .policy
            .amendments(setup)
            .into_iter()
            .take(MOST_ORDERS - 1);
        let amended = amendments.map(|it| Plan::new(setup, plan.policy.amended(it, setup)));
        let mut plans: Vec<Plan> = amended.collect();
        plans.insert(0, plan);
        Self {
            setup,
            places: (0..plans.len()).collect(),
            plans,
        }
    }
}

impl Dilemma for Rehearsal<'_> {
    type Order = usize;

    fn orders(&self) -> &[usize] {
        &self.places
    }

    fn worth(&self, place: usize, dice: Dice) -> f64 {
        let plan = &self.plans[place];
        // Its row is never written, so it needs no columns.
        let start = Position::start(self.setup, &plan.routes, 0);
        imagining::is_won(&start, None, plan, &Standing::default(), dice).into()
    }
}
