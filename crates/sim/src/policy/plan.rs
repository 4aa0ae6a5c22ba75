//! A policy with its routes planned. A search sets many of these against one [`Setup`].

use super::{Guide, Policy, Standing};
use crate::play::player::{Command, Habits};
use crate::play::trials;
use crate::rules::Setup;
use crate::rules::decisions::{Decision, Share};
use crate::rules::route::{RouteChoice, Routes};
use std::cell::LazyCell;

pub(crate) struct Plan {
    pub(crate) policy: Policy,
    /// One for each of the policy's.
    pub(crate) routes: Routes,
    habits: Habits,
}

impl Plan {
    pub(crate) fn new(setup: &Setup, policy: Policy) -> Self {
        let nights = trials::nights(setup, policy.when(Decision::Night));
        let habits = Habits {
            nights,
            keeps_its_route: policy.route_switches.is_empty(),
            share: policy.share_switches.is_empty().then_some(policy.share),
            answers: Decision::ALL.map(|decision| policy.when(decision).constant()),
            ignores_weapons: !setup.weapons_weigh && !policy.may_share(Share::Gunner),
        };
        let routes = {
            let dangers = LazyCell::new(|| trials::dangers(setup, &policy, habits));
            let planned =
                |it: &RouteChoice| it.plan(&setup.rules, &setup.ways, nights, || *dangers);
            policy.routes.iter().map(planned).collect()
        };
        Self {
            policy,
            routes: Routes::new(routes, &setup.rules.map),
            habits,
        }
    }

    #[inline(always)]
    pub(crate) fn command(&self) -> Command<'_, &Policy> {
        Command {
            player: &self.policy,
            routes: &self.routes,
            habits: self.habits,
        }
    }

    /// The same under `standing` orders.
    #[inline(always)]
    pub(crate) fn command_under<'c>(&'c self, standing: &'c Standing) -> Command<'c, Guide<'c>> {
        Command {
            player: Guide {
                policy: &self.policy,
                standing,
            },
            routes: &self.routes,
            habits: standing.amend(self.habits),
        }
    }
}
