//! A scenario with the policies that were named for it, and the arms that they make.

use engine::names::{LONE_SIDE, flag_of, policy_flag};
use engine::scenario::{Built, Library, Policy, Scenario};
use engine::words::distinct;
use engine::{Problem, Result};
use request::Rules;
use std::sync::Arc;

/// The most arms that one question may hold.
const MOST_ARMS: usize = 400;

pub(crate) struct Lineup {
    pub(crate) scenario: Scenario,
    /// For each side, the policies to play. A side with none plays the scenario's own.
    pub(crate) policies: Vec<Vec<Policy>>,
}

/// One set of rules, with one policy a side.
pub(crate) struct Arm {
    /// Whatever tells it from the other arms.
    pub(crate) name: String,
    pub(crate) built: Built,
}

/// The scenario `name`, checked, with `rules` that name one policy a side at most.
pub fn built(library: &Arc<Library>, name: &str, rules: &Rules) -> Result<Built> {
    Ok(Lineup::new(library, name, rules)?
        .of_one()?
        .arms()?
        .remove(0)
        .built)
}

impl Lineup {
    pub(crate) fn new(library: &Arc<Library>, name: &str, rules: &Rules) -> Result<Self> {
        let scenario = rules
            .set
            .iter()
            .try_fold(library.scenario(name)?, |it, set| it.with_setting(set))?;
        let mut policies = vec![Vec::new(); scenario.sides().len()];
        for (flag, names) in rules.players.iter().filter(|(_, names)| !names.is_empty()) {
            let side = scenario
                .sides()
                .iter()
                .position(|side| side == flag)
                .ok_or_else(|| no_such_side(flag, name, &scenario))?;
            policies[side] = names
                .iter()
                .map(|it| scenario.find_policy(side, it))
                .collect::<Result<_>>()?;
        }
        Ok(Self { scenario, policies })
    }

    pub(crate) fn of_one(self) -> Result<Self> {
        let Some(side) = self.policies.iter().position(|named| named.len() > 1) else {
            return Ok(self);
        };
        Err(Problem::new(format!(
            "this command takes only one {}",
            flag_of(&self.scenario.sides()[side])
        ))
        .help("`playtest compare` sets several side by side"))
    }

    /// The policies that `side` plays, each under a name of its own.
    pub(crate) fn played(&self, side: usize) -> Vec<(String, &Policy)> {
        let mut policies: Vec<_> = self.policies[side].iter().collect();
        if policies.is_empty() {
            policies.push(self.scenario.policy(side));
        }
        distinct(policies.iter().map(|policy| policy.name.clone()))
            .into_iter()
            .zip(policies)
            .collect()
    }

    /// Every pairing of policies, the last side's changing fastest.
    pub(crate) fn arms(&self) -> Result<Vec<Arm>> {
        let sides = 0..self.scenario.sides().len();
        few_enough(sides.clone().map(|side| self.played(side).len()).product())?;
        let mut pairings = vec![(Vec::new(), self.scenario.clone())];
        for side in sides.clone() {
            let played = self.played(side);
            let extend = |(names, scenario): &(Vec<String>, Scenario)| {
                let with = |(name, policy): &(String, &Policy)| {
                    (
                        [&names[..], std::slice::from_ref(name)].concat(),
                        scenario.with_policy(side, policy),
                    )
                };
                played.iter().map(with).collect::<Vec<_>>()
            };
            pairings = pairings.iter().flat_map(extend).collect();
        }
        let several = pairings.len() > 1;
        let arm = |(names, scenario): (Vec<String>, Scenario)| {
            let name = names.join(" v ");
            let built = scenario.build().map_err(|why| {
                if several {
                    why.during(format!("with {name}"))
                } else {
                    why
                }
            });
            Ok(Arm {
                built: built?,
                name,
            })
        };
        let mut arms: Vec<Arm> = pairings.into_iter().map(arm).collect::<Result<_>>()?;
        let unused: Vec<_> = sides.flat_map(|side| self.unused(side, &arms)).collect();
        arms[0].built.warnings.extend(unused);
        Ok(arms)
    }

    /// Warnings of the side's policies that the author wrote, and that are not played.
    fn unused(&self, side: usize, arms: &[Arm]) -> Vec<String> {
        let scenario = &self.scenario;
        let table = &scenario.sides()[side];
        let flag = flag_of(table);
        let is_played = |own: Built| {
            arms.iter()
                .any(|arm| arm.built.choices(side) == own.choices(side))
        };
        let dropped = (scenario.policy(side).of_scenario && !scenario.build().is_ok_and(is_played)).then(|| {
            let name = &scenario.name;
            let has_choices = arms[0].built.params.iter().any(|param| param.key.ends_with(".choice"));
            let but = if has_choices { " but its answers to your own choices" } else { "" };
            format!("{flag} replaces the [{table}] of `{name}`, so none of that is used{but}; to play it, leave out {flag}")
        });
        let copy = |(_, policy): (_, &Policy)| scenario.with_policy(side, policy).unused_copy(side);
        self.played(side)
            .into_iter()
            .filter_map(copy)
            .chain(dropped)
            .collect()
    }
}

fn no_such_side(side: &str, name: &str, scenario: &Scenario) -> Problem {
    let cause = match side {
        LONE_SIDE => format!("--{LONE_SIDE} does not fit `{name}`"),
        _ => format!("`{name}` has no side called `{side}`"),
    };
    let flags = scenario.sides().iter().map(|it| policy_flag(it, "NAME"));
    let flags = Vec::from_iter(flags).join(" and ");
    Problem::new(cause).help(format!("it takes {flags}"))
}

pub(crate) fn few_enough(arms: usize) -> Result<()> {
    if arms > MOST_ARMS {
        return Err(Problem::new(format!(
            "that makes {arms} things to compare, and the limit is {MOST_ARMS}"
        ))
        .help("name fewer scenarios or policies"));
    }
    Ok(())
}
