//! Everything that a game is played from: the rules, the house rules, the policy and its routes.

use super::events::Events;
use super::facts::Facts;
use super::policy::{Policy, Share};
use super::route::{Dangers, Nights, Route, RouteChoice, Step};
use super::scoring::Scoring;
use super::{Rules, warnings};
use crate::men::Men;
use engine::Result;
use engine::params::Reader;

pub(crate) struct Setup {
    pub(crate) rules: Rules,
    pub(crate) facts: Facts,
    pub(crate) events: Events,
    pub(crate) scoring: Scoring,
    pub(crate) policy: Policy,
    pub(crate) nights: Nights,
    /// One for each of the policy's.
    pub(crate) routes: Vec<Route>,
    pub(crate) start: Step,
    /// The game ends when none of these is left.
    pub(crate) needed: Men,
    /// Whether carrying a weapon changes a man's energy.
    pub(crate) weapons_matter: bool,
}

impl Setup {
    /// Routes are planned from two things that only play can tell: its `nights` and its `dangers`.
    pub(crate) fn read(
        reader: &Reader,
        nights: fn(&Self) -> Nights,
        dangers: fn(&Self) -> Dangers,
    ) -> Result<Self> {
        let rules = Rules::read(reader)?;
        let given = |effect: &str| {
            reader.names("events").iter().any(|it| reader.has(&format!("events.{it}.{effect}")))
        };
        let facts = Facts::new(&rules, given);
        let events = Events::read(reader, &rules, &facts)?;
        let scoring = Scoring::read(reader, &rules, &events)?;
        let policy = Policy::read(reader, &rules, &facts)?;
        warnings::warn(reader, &rules, &policy);
        let marches = || rules.ground.terrains.iter().flat_map(|it| [it.march(false), it.march(true)]);
        let weapons_weigh = marches().any(|march| march.lmg_extra + march.launcher_extra > 0);
        let mut setup = Self {
            needed: if rules.rulings.march_on_without_officer {
                Men::platoon(rules.men)
            } else {
                Men::OFFICER
            },
            weapons_matter: weapons_weigh || policy.may_share(Share::Gunner),
            nights: Nights::default(),
            routes: Vec::new(),
            start: Step::default(),
            rules,
            facts,
            events,
            scoring,
            policy,
        };
        setup.nights = nights(&setup);
        let plan = |route: &RouteChoice| route.plan(&setup.rules, setup.nights, || dangers(&setup));
        setup.routes = setup.policy.routes.iter().map(plan).collect();
        setup.start = setup.routes[0].at(setup.rules.map.start());
        Ok(setup)
    }
}
