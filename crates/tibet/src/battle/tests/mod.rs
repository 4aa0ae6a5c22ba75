//! Single rules, tried on a table arranged by hand.

mod conduct;
mod cover;
mod odds;
mod sense;
mod tape;
mod umpire;

use super::{Battle, Observer};
use crate::geometry::{Body, point};
use crate::lanes::Lanes;
use crate::setup::Setup;
use engine::dice::Dice;
use engine::scenario::{Library, Ruleset};
use std::cell::RefCell;
use std::sync::Arc;

/// The units of Guru, and of Karo Pass up to its Maxim.
const GURKHAS: usize = 0;
const SIKHS: usize = 1;
const MAXIM: usize = 2;
const RIFLES: usize = 3;
const MUSKETS: usize = 4;
const SWORDS: usize = 6;

fn setup_with(scenario: &str, plans: [&str; 2], settings: &[&str]) -> Setup {
    read(scenario, plans, settings).unwrap_or_else(|problem| panic!("{problem}"))
}

fn read(scenario: &str, plans: [&str; 2], settings: &[impl AsRef<str>]) -> engine::Result<Setup> {
    thread_local!(static READ: RefCell<Option<Setup>> = const { RefCell::new(None) });
    let build = |reader: &engine::params::Reader| {
        READ.set(Some(Setup::read(reader)?));
        (crate::RULESET.build)(reader)
    };
    let rulesets = vec![Ruleset { build, ..crate::RULESET }];
    let library = Arc::new(Library { rulesets, files: configs::files(), read: |_| Ok(None) });
    let mut scenario = library.scenario(scenario).unwrap();
    for (side, plan) in plans.into_iter().enumerate() {
        scenario = scenario.with_policy(side, &scenario.find_policy(side, plan).unwrap());
    }
    let edited =
        settings.iter().fold(scenario, |scenario, setting| scenario.with_setting(setting.as_ref()).unwrap());
    edited.build().map(|_| READ.take().unwrap())
}

/// With no commanders, so that each unit is just its own figures.
fn setup(scenario: &str, settings: &[&str]) -> Setup {
    let plain = [
        "forces.british.senior_officer=0",
        "forces.tibetan.senior_leader=0",
        "british.orders.sikhs.hold_fire=never",
    ];
    setup_with(scenario, ["historical"; 2], &[&plain, settings].concat())
}

/// Turn 1 with only these units on the table, each at a place, in close order and facing the enemy's edge.
fn arranged<'s>(setup: &'s Setup, game: u64, places: &[(usize, f32, f32)]) -> Battle<'s, ()> {
    let mut battle = Battle::new(setup, Dice::new(1, game), ());
    battle.begin_turn();
    (battle.field.present, battle.field.open, battle.field.waiting) = Default::default();
    for &(id, x, y) in places {
        battle.field.present.set(id, true);
        battle.put(id, x, y);
    }
    battle
}

impl<O: Observer, L: Lanes> Battle<'_, O, L> {
    fn put(&mut self, id: usize, x: f32, y: f32) {
        self.field.units[id].charged_from = point(x, y);
        let half = self.setup.rules.footprint(self.field.units[id].figures.total(), false);
        self.place(
            id,
            Body { at: point(x, y), half, facing: point(0.0, self.setup.units[id].side.forward()) },
        );
    }
}
