//! A scenario with the policies that were named for it, and the arms that they make.

use engine::scenario::{Built, Policy, Scenario};
use engine::{Problem, Result};

/// The most arms that one question may hold.
const MOST_ARMS: usize = 400;

#[derive(Clone, Debug)]
pub struct Lineup {
    pub scenario: Scenario,
    /// For each side, the policies to play. A side with none plays the scenario's own.
    pub policies: Vec<Vec<Policy>>,
}

/// One set of rules, with one policy a side.
pub(crate) struct Arm {
    /// Whatever tells it from the other arms.
    pub(crate) name: String,
    pub(crate) built: Built,
}

impl Lineup {
    /// The policies that `side` plays, each under a name of its own.
    pub(crate) fn played(&self, side: usize) -> Vec<(String, &Policy)> {
        let mut policies: Vec<_> = self.policies.get(side).into_iter().flatten().collect();
        if policies.is_empty() {
            policies.push(self.scenario.policy(side));
        }
        distinct(policies.iter().map(|policy| policy.name.clone())).into_iter().zip(policies).collect()
    }

    /// Every pairing of policies, the last side's changing fastest.
    pub(crate) fn arms(&self) -> Result<Vec<Arm>> {
        let sides = 0..self.scenario.sides().len();
        few_enough(sides.clone().map(|side| self.played(side).len()).product())?;
        let mut pairings = vec![(Vec::new(), self.scenario.clone())];
        for side in sides {
            let played = self.played(side);
            let extend = |(names, scenario): &(Vec<String>, Scenario)| {
                let with = |(name, policy): &(String, &Policy)| {
                    ([&names[..], std::slice::from_ref(name)].concat(), scenario.with_policy(side, policy))
                };
                played.iter().map(with).collect::<Vec<_>>()
            };
            pairings = pairings.iter().flat_map(extend).collect();
        }
        let several = pairings.len() > 1;
        let arm = |(names, scenario): (Vec<String>, Scenario)| {
            let name = names.join(" v ");
            let built = scenario
                .build()
                .map_err(|why| if several { why.during(format!("with {name}")) } else { why });
            Ok(Arm { built: built?, name })
        };
        pairings.into_iter().map(arm).collect()
    }

    /// What the user should be warned of, in any arm.
    pub fn warnings(&self) -> Result<Vec<String>> {
        Ok(self.arms()?.into_iter().flat_map(|arm| arm.built.warnings).collect())
    }
}

impl From<Scenario> for Lineup {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, policies: Vec::new() }
    }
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

/// The same names, with "(2)" after one that comes a second time.
pub(crate) fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut taken = indexmap::IndexSet::new();
    for name in names {
        let (mut free, mut count) = (name.clone(), 1);
        while !taken.insert(free) {
            count += 1;
            free = format!("{name} ({count})");
        }
    }
    taken.into_iter().collect()
}

/// A toy with the built-in policies `names`, side by side.
#[cfg(test)]
pub(crate) fn named(scenario: Scenario, names: &[&[&str]]) -> Lineup {
    let find = |(side, names): (usize, &&[&str])| {
        names.iter().map(|name| scenario.find_policy(side, name).unwrap()).collect()
    };
    Lineup { policies: names.iter().enumerate().map(find).collect(), scenario }
}
