//! Plans that play beside one another give the rows that they give alone.

use super::{BATTLES, EVENTFUL, EXAMPLES, scenario};
use engine::params::Value;
use engine::scenario::Scenario;
use engine::testing::plays_with_rivals;

/// The side's plan with each knob moved, and with other orders for all of its units.
fn variations(leading: &Scenario, side: usize) -> Vec<Scenario> {
    let name = ["british", "tibetan"][side];
    let orders = [
        "target=nearest",
        "hold_fire=turn == 4",
        "fall_back=turn == 3",
    ];
    let mut settings = Vec::from(orders.map(|order| format!("{name}.orders.all.{order}")));
    for param in leading.build().unwrap().params.iter() {
        if let Value::Number(knob) = param.value
            && param.key.starts_with(&format!("{name}.knobs."))
        {
            settings.push(format!("{}={}", param.key, knob + 2.0));
        }
    }
    let edited = settings.iter().map(|it| leading.with_setting(it).unwrap());
    edited.collect()
}

/// How many of the rivals' battles were just as the leader's, and how many were not.
fn against_variations(leading: &Scenario) -> [usize; 2] {
    let leader = leading.build().unwrap().game;
    let mut rivals = Vec::new();
    for side in [0, 1] {
        let plans = leading.built_in_policies(side).unwrap();
        let mut others = variations(leading, side);
        others.extend(plans.iter().map(|plan| leading.with_policy(side, plan)));
        let legal = others.iter().filter_map(|other| other.build().ok());
        rivals.extend(legal.map(|whole| leader.with_plan(side, &whole.game.plan(side))));
    }
    let rivals = Vec::from_iter(rivals.iter().map(|game| &**game));
    plays_with_rivals(&*leader, &rivals, 25)
}

fn between(scenario: &Scenario, plans: [&str; 2]) -> Scenario {
    let [british, tibetan] = [0, 1].map(|side| scenario.find_policy(side, plans[side]).unwrap());
    scenario.with_policy(0, &british).with_policy(1, &tibetan)
}

#[test]
fn a_rival_plan_plays_as_it_does_alone() {
    let plain = |name: &&str| scenario(name, &[""; 0]).unwrap();
    let mut all = Vec::from_iter(BATTLES.iter().chain(&EXAMPLES).map(plain));
    all.push(scenario("karo-pass", &EVENTFUL).unwrap());
    all.push(between(&plain(&"guru"), ["flank", "ambush"]));
    all.push(between(&plain(&"karo-pass"), ["firefight", "reserve"]));
    all.push(between(&plain(&"chang-lo"), ["attack", "defend"]));
    let counts = Vec::from_iter(all.iter().map(against_variations));
    assert!(counts.iter().flatten().all(|&it| it >= 25), "{counts:?}");
}

#[test]
fn a_rival_that_answers_a_choice_otherwise_plays_its_own_battle() {
    let settings = [
        "events.e={ moment = 'turn_end', choice = 'Loose the rocks', side = 'tibetan', who = 'platoons', hits = 2 }",
        "tibetan.when.e=never",
    ];
    let leading = scenario("guru", &settings).unwrap();
    let leader = leading.build().unwrap().game;
    let eager = leading.with_setting("tibetan.when.e=turn == 2").unwrap();
    let rival = leader.with_plan(1, &eager.build().unwrap().game.plan(1));
    let [_, differing] = plays_with_rivals(&*leader, &[&*rival], 40);
    assert!(differing > 30, "{differing}");
}
