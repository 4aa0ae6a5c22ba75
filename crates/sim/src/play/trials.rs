//! Trying a player before play, so that routes follow every rule without a second model of them.

use super::Breakout;
use super::facts::{self, Circumstances};
use super::lanes::PORTABLE;
use super::platoon::Platoon;
use super::player::{Command, Habits, Player};
use crate::rules::Setup;
use crate::rules::route::{Dangers, Nights, Routes, Step};
use crate::rules::terrain::Hazard;
use engine::dice::Dice;
use engine::expr::Condition;

/// Meetings with each hazard from which the safest route judges it.
const TRIALS: u64 = 400;

/// For a player who marches by `night` when that holds.
pub(crate) fn nights(setup: &Setup, night: &Condition) -> Nights {
    let rules = &setup.rules;
    let mut platoon = Platoon::new(setup, Step::default());
    platoon.day = 1;
    let mut terrains = 0;
    for terrain in 0..rules.ground.terrains.len() as u8 {
        platoon.next.terrain = terrain;
        let fact = |fact| {
            facts::value(
                fact,
                &setup.facts,
                rules,
                &platoon,
                &Circumstances::default(),
                PORTABLE,
            )
        };
        terrains |= u32::from(night.holds(fact)) << terrain;
    }
    let mut used = (0..setup.facts.all.len()).filter(|&fact| night.uses(fact));
    Nights {
        terrains,
        fixed: used.all(|fact| facts::is_of_next_terrain(fact, &setup.facts)),
    }
}

/// Each hazard on a fresh platoon, with dice that no game uses.
pub(crate) fn dangers(setup: &Setup, player: impl Player + Copy, habits: Habits) -> Dangers {
    let command = Command {
        player,
        routes: &Routes::nowhere(),
        habits,
    };
    let people = setup.rules.men + 1;
    let loss = |hazard: Hazard, cover: bool| {
        let trial = |trial: u64| {
            let dice = Dice::new(u64::MAX, !trial);
            let nobody = &mut ();
            let mut breakout = Breakout::new(setup, command, dice, PORTABLE, nobody);
            breakout.platoon.memory.start(&setup.events.counters);
            breakout.platoon.day = 1;
            breakout.meet(hazard, cover, false);
            people - breakout.platoon.walkers().count()
        };
        f64::from((0..TRIALS).map(trial).sum::<u32>()) / (TRIALS as f64 * f64::from(people))
    };
    Dangers {
        in_the_open: Hazard::ALL.map(|hazard| loss(hazard, false)),
        in_cover: Hazard::ALL.map(|hazard| loss(hazard, true)),
    }
}
