//! A policy with its routes planned. A search sets many of these against one [`Setup`].

use super::trials;
use crate::rules::Setup;
use crate::rules::policy::{Policy, Share};
use crate::rules::route::{Nights, Route, RouteChoice, Step};
use std::cell::LazyCell;

pub(crate) struct Plan {
    pub(crate) policy: Policy,
    pub(crate) nights: Nights,
    /// One for each of the policy's.
    pub(crate) routes: Vec<Route>,
    pub(crate) start: Step,
    /// Whether it makes a difference who carries the weapons.
    pub(crate) weapons_matter: bool,
}

impl Plan {
    pub(crate) fn new(setup: &Setup, policy: Policy) -> Self {
        let mut plan = Self {
            nights: trials::nights(setup, &policy),
            routes: Vec::new(),
            start: Step::default(),
            weapons_matter: setup.weapons_weigh || policy.may_share(Share::Gunner),
            policy,
        };
        plan.routes = {
            let dangers = LazyCell::new(|| trials::dangers(setup, &plan));
            let planned = |route: &RouteChoice| route.plan(setup, plan.nights, || *dangers);
            plan.policy.routes.iter().map(planned).collect()
        };
        plan.start = plan.routes[0].at(setup.rules.map.start());
        plan
    }
}
