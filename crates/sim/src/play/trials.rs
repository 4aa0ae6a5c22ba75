//! Trying the policy before play, so that routes follow every rule without a second model of them.

use super::facts::{self, Circumstances};
use super::lanes::PORTABLE;
use super::platoon::Platoon;
use super::{Breakout, Plan};
use crate::rules::Setup;
use crate::rules::facts::{Known, Other, other_fact};
use crate::rules::policy::{Decision, Policy};
use crate::rules::route::{Dangers, Nights, Step};
use crate::rules::terrain::Hazard;
use engine::dice::Dice;

/// Meetings with each hazard from which the safest route judges it.
const TRIALS: u64 = 400;

pub(crate) fn nights(setup: &Setup, policy: &Policy) -> Nights {
    let (rules, night) = (&setup.rules, policy.when(Decision::Night));
    let (mut platoon, mut terrains) = (
        Platoon {
            day: 1,
            ..Platoon::new(setup, Step::default())
        },
        0,
    );
    for terrain in 0..rules.ground.terrains.len() as u8 {
        platoon.next.terrain = terrain;
        let fact = |fact| facts::value(fact, rules, &platoon, &Circumstances::default(), PORTABLE);
        terrains |= u32::from(night.holds(fact)) << terrain;
    }
    let mut used = (0..setup.facts.all.len()).filter(|&fact| night.uses(fact));
    Nights {
        terrains,
        fixed: used.all(|fact| {
            fact >= Known::ALL.len() && matches!(other_fact(fact, rules), Other::Terrain(_, true))
        }),
    }
}

/// Each hazard on a fresh platoon, with dice that no game uses.
pub(crate) fn dangers(setup: &Setup, plan: &Plan) -> Dangers {
    let (people, nobody) = (setup.rules.men + 1, &mut ());
    let mut loss = |hazard: Hazard, cover: bool| {
        let trial = |trial: u64| {
            let mut breakout =
                Breakout::new(setup, plan, Dice::new(u64::MAX, !trial), PORTABLE, nobody);
            breakout.platoon.day = 1;
            breakout.meet(hazard, cover, false);
            people - breakout.platoon.walkers().count()
        };
        f64::from((0..TRIALS).map(trial).sum::<u32>()) / (TRIALS as f64 * f64::from(people))
    };
    Dangers(Hazard::ALL.map(|hazard| [loss(hazard, false), loss(hazard, true)]))
}
