//! No parameter is accepted and ignored.

use super::*;
use engine::params::{Kind, Param, Source, Value};
use engine::testing::signature;

/// A march that meets every terrain, by day and night, with every rule in play.
const BUSY: &str = "map.grid=Y P V V T P C R R S; policy.route=shortest; policy.share=hoard; energy.start=13; \
    calendar.start=20 July; policy.when.night=day < 4; policy.when.rest=rations > 0 and days_rested == 0 and (day < 7 or crossed); \
    policy.when.burn=day < 4; policy.when.attack_armour=always; hazards.road.armour=60; hazards.far_bank.air=20; \
    hazards.village_occupied.guerrillas=80; calendar.rise_after=21 July";

/// Further settings under which the rarer rules come into play.
const STAGES: [&str; 6] = [
    "",
    "rulings.chaungs_need_no_roll=false; policy.share=even; energy.start=9",
    "armour.ahead=60; armour.officer_dies=0; armour.grenades=1; hazards.river.air=20",
    "combat.lethality=10; lorries.men=30; calendar.end=2 August; policy.when.burn=never",
    "food.start=3; policy.when.burn=never; policy.when.rest=rations > 0",
    "energy.start=6; policy.when.rest=day == 5 or day == 7",
];

fn others(param: &Param) -> Vec<Value> {
    match (&param.kind, param.number()) {
        (
            Kind::Number {
                least, most, step, ..
            },
            Some(now),
        ) => [now + step, now - step]
            .into_iter()
            .filter(|position| (least..=most).contains(&position))
            .map(|position| param.value_at(position))
            .collect(),
        (Kind::Switch, _) => vec![Value::Bool(param.value == Value::Bool(false))],
        (Kind::Condition, _) => vec!["always".into(), "never".into()],
        (Kind::Choice(names), _) => names.iter().map(|name| name.as_str().into()).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn every_parameter_and_ruling_changes_some_game() {
    let mut stages: Vec<_> = STAGES
        .iter()
        .map(|stage| printed(&format!("{BUSY}; {stage}")))
        .collect();
    stages.push(printed(""));
    let stages: Vec<_> = stages
        .iter()
        .map(|stage| stage.build().unwrap())
        .map(|built| (signature(&*built.game, 400), built))
        .collect();
    let matters = |key: &str| {
        stages.iter().any(|(before, stage)| {
            others(stage.params.get(key).unwrap())
                .into_iter()
                .any(|value| {
                    let changed = stage.scenario.with_values([(key, value)]).build();
                    changed.is_ok_and(|changed| signature(&*changed.game, 400) != *before)
                })
        })
    };
    // The map and the formula for face are text, with tests of their own.
    let params = stages[0]
        .1
        .params
        .iter()
        .filter(|param| param.kind != Kind::Other);
    let ignored: Vec<_> = params
        .map(|param| param.key.as_str())
        .filter(|key| !matters(key))
        .collect();
    assert_eq!(ignored, [""; 0]);
}

/// A section that was left out of the modified rules, or lacked one of its keys, would play on unchanged.
#[test]
fn a_modifier_that_always_holds_plays_as_the_edited_rule_does() {
    let mut compared = 0;
    for stage in STAGES {
        let scenario = printed(&format!("{BUSY}; {stage}"));
        for param in scenario.build().unwrap().params.iter() {
            let Some(value) = others(param).into_iter().next() else {
                continue;
            };
            let key = format!("modifiers.m.set.{}", param.key);
            let modified = scenario.with_values([(&*key, value.clone())]).build();
            let edited = scenario.with_values([(&*param.key, value)]).build();
            if let (Ok(modified), Ok(edited)) = (modified, edited) {
                let games = |built: &engine::scenario::Built| signature(&*built.game, 400);
                assert_eq!(games(&modified), games(&edited), "{}", param.key);
                compared += 1;
            }
        }
    }
    assert!(compared > 100 * STAGES.len(), "{compared}");
}

#[test]
fn every_printed_number_says_who_chose_it() {
    for param in printed("").build().unwrap().params.iter() {
        let known = [
            Source::Article,
            Source::Assumed,
            Source::Ruling,
            Source::Policy,
        ]
        .contains(&param.source);
        assert!(known && param.description != param.key, "{param:?}");
    }
}
