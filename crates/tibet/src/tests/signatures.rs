//! A hash of many battles' rows, for every pairing of plans. A change that moves one must say why.

use super::conduct::random_trial;
use super::{BATTLES, EVENTFUL, EXAMPLES, OWN_BATTLES, scenario, under_every_plan};
use engine::dice::fresh_seed;
use engine::testing::signature;

#[test]
fn every_pairing_of_built_in_plans() {
    let plain = BATTLES.iter().chain(&EXAMPLES).chain(&OWN_BATTLES);
    let plain = plain.map(|&name| (name, scenario(name, &[""; 0])));
    let eventful = ("eventful", scenario("karo-pass", &EVENTFUL));
    let mut lines = Vec::new();
    for (name, scenario) in plain.chain([eventful]) {
        for pairing in under_every_plan(&scenario.unwrap()) {
            let [british, tibetan] = [0, 1].map(|side| &pairing.policy(side).name);
            let hash = signature(&*pairing.build().unwrap().game, 200);
            lines.push(format!("{name} {british} {tibetan} {hash:016x}"));
        }
    }
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn random_forces_and_orders() {
    let mut hash = 0;
    for nth in 0..400 {
        let (name, plans, settings) = random_trial(nth);
        let mut trial = scenario(name, &settings).unwrap();
        for (side, plan) in plans.into_iter().enumerate() {
            trial = trial.with_policy(side, &trial.find_policy(side, plan).unwrap());
        }
        if let Ok(built) = trial.build() {
            hash = fresh_seed(hash, signature(&*built.game, 25));
        }
    }
    insta::assert_snapshot!(format!("{hash:016x}"));
}
