//! A commander's standing orders. A policy only reads the game.

use crate::facts::{self, Facts, Matter, Moment};
use crate::lanes::Portable;
use crate::platoon::Platoon;
use crate::route::{Step, Way};
use crate::rules::Rules;
use engine::Result;
use engine::expr::Condition;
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
const DECISIONS: [(&str, Moment, &str, &str); 9] = [
    ("take_launcher", Moment::Anytime, "always", "Take the grenade launcher"),
    ("night", Moment::Orders, "always", "March by night"),
    ("rest", Moment::Orders, "never", "Rest for the day"),
    ("burn", Moment::Orders, "never", "Burn the officer's energy"),
    ("carry", Moment::Carry, "always", "Carry a man who cannot walk"),
    ("talk", Moment::Meeting, "always", "Talk to guerrillas"),
    ("slip_past", Moment::Meeting, "always", "Let an unwary enemy pass"),
    ("break_off", Moment::Fight, "never", "Break off a fight"),
    ("attack_armour", Moment::Armour, "never", "Attack armour"),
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
    pub(crate) nights: Nights,
    pub(crate) share: Share,
    /// The usual route, then the switches' own.
    pub(crate) ways: Vec<Way>,
    /// The first that holds, of those that name a route or a share, replaces the usual one.
    pub(crate) route_switches: Vec<Switch<usize>>,
    pub(crate) share_switches: Vec<Switch<Share>>,
}

pub(crate) struct Switch<T> {
    pub(crate) name: String,
    pub(crate) when: Condition,
    pub(crate) to: T,
}

/// The terrains that a policy enters by night, as it would answer on day 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nights {
    terrains: u32,
    /// Whether it would answer the same on any day.
    pub(crate) fixed: bool,
}

impl Nights {
    fn new(condition: &Condition, rules: &Rules, facts: &Facts) -> Self {
        let mut platoon = Platoon { day: 1, ..Platoon::new(rules, Step::default()) };
        let mut terrains = 0;
        for terrain in 0..rules.ground.terrains.len() as u8 {
            platoon.next.terrain = terrain;
            let night =
                condition.holds(|fact| facts::value(fact, rules, &platoon, &Matter::default(), Portable));
            terrains |= u32::from(night) << terrain;
        }
        let mut used = facts.0.iter().enumerate().filter(|(number, _)| condition.uses(*number));
        Self { terrains, fixed: used.all(|(_, fact)| fact.name.starts_with("next_")) }
    }

    #[inline(always)]
    pub(crate) fn has(self, terrain: u8) -> bool {
        self.terrains >> terrain & 1 == 1
    }
}

impl Policy {
    pub(crate) fn read(reader: &Reader, rules: &Rules, facts: &Facts) -> Result<Self> {
        let ways = vec![Way::read(reader, "policy.route", rules)?];
        let share = read_share(reader.at("policy.share").or("even"))?;
        let knobs = reader.knobs("policy.knobs")?;
        let mut when = Vec::new();
        for (key, moment, default, about) in DECISIONS {
            let field = reader.at(format!("policy.when.{key}")).or(default).about(about);
            when.push(field.condition(&facts.scope(&knobs, moment))?);
        }
        let nights = Nights::new(&when[Decision::Night as usize], rules, facts);
        let when = std::array::from_fn(|decision| when[decision].clone());
        let mut policy =
            Self { when, nights, share, ways, route_switches: Vec::new(), share_switches: Vec::new() };

        for (number, name) in reader.names("policy.switch").into_iter().enumerate() {
            let key = |part: &str| format!("policy.switch.{name}.{part}");
            let field = reader.at(key("when")).about(format!("Switch to the plan for {name}"));
            if number == MOST_SWITCHES {
                return Err(field.problem(format!("a policy may have at most {MOST_SWITCHES} switches")));
            }
            let when = field.condition(&facts.scope(&knobs, Moment::Anytime))?;
            let has_route = reader.has(&key("route")) || !reader.names(&key("route")).is_empty();
            if has_route {
                let to = policy.ways.len();
                policy.ways.push(Way::read(reader, &key("route"), rules)?);
                policy.route_switches.push(Switch { name: name.clone(), when: when.clone(), to });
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
