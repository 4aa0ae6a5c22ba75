//! A commander's standing orders. A policy only reads the game.

use super::Setup;
use super::facts::{Known, Occasion};
use super::route::RouteChoice;
use crate::energy::POINT;
use engine::Result;
use engine::expr::{Condition, Direct};
use engine::params::{Field, Reader};

const MOST_SWITCHES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    TakeLauncher,
    Night,
    Rest,
    Burn,
    Carry,
    Talk,
    SlipPast,
    BreakOff,
    AttackArmour,
}

/// Each decision's key, moment, answer if the policy gives none, and description.
pub(crate) const DECISIONS: [(&str, Occasion, &str, &str); 9] = [
    (
        "take_launcher",
        Occasion::Anytime,
        "always",
        "Take the grenade launcher",
    ),
    ("night", Occasion::Orders, "always", "March by night"),
    ("rest", Occasion::Orders, "never", "Rest for the day"),
    (
        "burn",
        Occasion::Orders,
        "never",
        "Burn the officer's energy",
    ),
    (
        "carry",
        Occasion::Carry,
        "always",
        "Carry a man who cannot walk",
    ),
    ("talk", Occasion::Meeting, "always", "Talk to guerrillas"),
    (
        "slip_past",
        Occasion::Meeting,
        "always",
        "Let an unwary enemy pass",
    ),
    ("break_off", Occasion::Fight, "never", "Break off a fight"),
    ("attack_armour", Occasion::Armour, "never", "Attack armour"),
];

impl Decision {
    pub(crate) fn key(self) -> &'static str {
        DECISIONS[self as usize].0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Share {
    Hoard,
    Even,
    Bearers,
    Gunner,
}

pub(crate) struct Policy {
    when: [Condition; 9],
    /// Burning is asked about daily, and mostly of the officer's energy and the cost to the river alone.
    pub(crate) plain_burn: Option<Direct<2>>,
    /// For each event that offers a choice, when to take it.
    pub(crate) answers: Vec<Option<Condition>>,
    pub(crate) share: Share,
    /// The usual route, then the switches' own.
    pub(crate) routes: Vec<RouteChoice>,
    /// The first that holds, of those that name a route or a share, replaces the usual one.
    pub(crate) route_switches: Vec<Switch<usize>>,
    pub(crate) share_switches: Vec<Switch<Share>>,
}

pub(crate) struct Switch<T> {
    pub(crate) name: String,
    pub(crate) when: Condition,
    pub(crate) to: T,
}

impl Policy {
    /// It reads only the keys under `policy`.
    pub(crate) fn read(reader: &Reader, setup: &Setup) -> Result<Self> {
        let Setup {
            rules,
            facts,
            events,
            ..
        } = setup;
        let routes = vec![RouteChoice::read(reader, "policy.route", rules)?];
        let share = read_share(reader.at("policy.share").or("even"))?;
        let knobs = reader.knobs("policy.knobs")?;
        let mut when = Vec::new();
        for (key, moment, default, about) in DECISIONS {
            let field = reader
                .at(format!("policy.when.{key}"))
                .or(default)
                .about(about);
            when.push(field.condition(&facts.scope(&knobs, moment))?);
        }
        let when: [Condition; 9] = std::array::from_fn(|decision| when[decision].clone());
        let plain_burn = when[Decision::Burn as usize]
            .of_only([Known::OfficerEnergy as usize, Known::CostToRiver as usize])
            .map(|burn| burn.counted_in(POINT.into()));
        let answers = events.answers(
            reader,
            (0, "policy"),
            (&facts.all, &knobs),
            &DECISIONS.map(|(key, ..)| key),
        )?;
        let mut policy = Self {
            when,
            plain_burn,
            answers,
            share,
            routes,
            route_switches: Vec::new(),
            share_switches: Vec::new(),
        };

        for (number, name) in reader.names("policy.switch").into_iter().enumerate() {
            let key = |part: &str| format!("policy.switch.{name}.{part}");
            let field = reader
                .at(key("when"))
                .about(format!("Switch to the plan for {name}"));
            if number == MOST_SWITCHES {
                return Err(field.problem(format!(
                    "a policy may have at most {MOST_SWITCHES} switches"
                )));
            }
            let when = field.condition(&facts.scope(&knobs, Occasion::Anytime))?;
            let has_route = reader.has(&key("route")) || !reader.names(&key("route")).is_empty();
            if has_route {
                let to = policy.routes.len();
                policy
                    .routes
                    .push(RouteChoice::read(reader, &key("route"), rules)?);
                policy.route_switches.push(Switch {
                    name: name.clone(),
                    when: when.clone(),
                    to,
                });
            }
            if reader.has(&key("share")) {
                let to = read_share(reader.at(key("share")))?;
                policy.share_switches.push(Switch { name, when, to });
            } else if !has_route {
                let problem = field.problem(format!("the switch `{name}` changes nothing"));
                return Err(problem.help("give it a `route`, a `share` or both"));
            }
        }
        Ok(policy)
    }

    #[inline(always)]
    pub(crate) fn when(&self, decision: Decision) -> &Condition {
        &self.when[decision as usize]
    }

    pub(crate) fn may_share(&self, share: Share) -> bool {
        self.share == share || self.share_switches.iter().any(|switch| switch.to == share)
    }
}

fn read_share(field: Field) -> Result<Share> {
    let shares = [
        ("hoard", Share::Hoard),
        ("even", Share::Even),
        ("bearers", Share::Bearers),
        ("gunner", Share::Gunner),
    ];
    field.about("How the pool is shared").choice(&shares)
}
