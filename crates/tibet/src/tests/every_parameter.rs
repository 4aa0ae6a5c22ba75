//! No parameter or ruling is accepted and then ignored.

use super::{BATTLES, scenario, under_every_plan};
use engine::params::{Kind, Param, Value};
use engine::scenario::{Built, Scenario};
use engine::testing::rows;

const TIBETAN_UNITS: [&str; 6] = [
    "rifles", "muskets", "swords", "jingal", "khampo", "horsemen",
];

const NAMES: [&str; 10] = [
    "none", "british", "tibetan", "pistol", "maxim", "musket", "guns", "horse", "hill", "rough",
];

/// As printed a wall and a building are both +1, so the ruling on sangars shows only when they differ.
const SANGARS_STORMED: [&str; 3] = [
    "tibetan.knobs.sangar_jingals=1",
    "troops.tibetan.melee.wall=4",
    "british.orders.platoons={ hold_fire = 'always', charge = 'range < 8' }",
];

/// Other values that `param` could have, the boldest first.
fn others(param: &Param) -> Vec<Value> {
    match &param.kind {
        Kind::Number {
            least, most, step, ..
        } => {
            let now = param.number().unwrap();
            let (low, high) = param.plausible().unwrap();
            [*least, *most, low, high, now + step, now - step]
                .map(|number| param.value_at(number))
                .into()
        }
        Kind::Switch => vec![true.into(), false.into()],
        Kind::Choice(names) => names
            .iter()
            .rev()
            .map(|name| name.as_str().into())
            .collect(),
        Kind::Condition => vec!["always".into(), "never".into()],
        Kind::Other => NAMES.map(Value::from).into(),
    }
}

fn matters(base: &Built, param: &Param, games: u64) -> bool {
    let usual = rows(&*base.game, 1, games);
    others(param)
        .into_iter()
        .filter(|value| *value != param.value)
        .any(|value| {
            let changed = base.scenario.with_values([(&*param.key, value)]).build();
            // Some kinds and roles decide which other keys there are, so the change is heeded by a refusal.
            let refused = |problem: engine::Problem| {
                matches!(param.kind, Kind::Other)
                    && !problem
                        .message()
                        .starts_with(&format!("`{}` cannot be", param.key))
            };
            changed.map_or_else(refused, |changed| rows(&*changed.game, 1, games) != usual)
        })
}

/// Settings that bring the row or the option of `key` on to the table.
fn fielding(key: &str) -> Vec<String> {
    let mut settings = vec![
        "options.pinning=true".to_owned(),
        "options.limit_ammunition=true".to_owned(),
    ];
    let table = key.split('.').next().unwrap();
    let row = key.split('.').nth(1).unwrap();
    match table {
        "weapons" => settings.extend(
            ["gurkhas", "rifles", "muskets"].map(|unit| format!("units.{unit}.weapon={row}")),
        ),
        "troops" => {
            settings.extend(TIBETAN_UNITS.map(|unit| format!("units.{unit}.troops={row}")));
            // Some in open order, and some in the shrine for the British to storm.
            settings.push("tibetan.orders.khampo_1.open_order=always".to_owned());
            settings.extend(
                [
                    "forces.tibetan.jingal=0",
                    "tibetan.orders.muskets.start={ x = 50, y = 12 }",
                ]
                .map(String::from),
            );
            settings.extend(
                [
                    "british.orders.platoons.charge=range < 12",
                    "forces.british.sikhs=2",
                ]
                .map(String::from),
            );
        }
        "units" => {
            let side = if ["gurkhas", "sikhs", "fusiliers", "maxim", "captain"].contains(&row) {
                "british"
            } else {
                "tibetan"
            };
            settings.extend([
                format!("forces.{side}.{row}=1"),
                "rulings.indian_rifles=true".to_owned(),
            ]);
        }
        "moving" => settings.push("british.orders.platoons.lie_down=always".to_owned()),
        _ => {}
    }
    settings
}

#[test]
fn every_rule_changes_some_battle() {
    let bases = BATTLES.map(|name| scenario::<&str>(name, &[]).unwrap().build().unwrap());
    let mut seen = std::collections::HashSet::new();
    let rules = bases
        .iter()
        .flat_map(|base| base.params.iter().map(move |param| (base, param)));
    let rules = rules.filter(|(base, param)| {
        let is_a_name = param.key.ends_with(".name");
        base.scenario.side_of(&param.key).is_none() && !is_a_name && seen.insert(&param.key)
    });
    let ignored = rules.filter(|(base, param)| {
        let elsewhere = |(name, settings): (&str, Vec<String>)| {
            let tables = under_every_plan(&scenario(name, &settings).unwrap())
                .into_iter()
                .step_by(3);
            tables.map(|table| table.build().unwrap()).any(|table| {
                table
                    .params
                    .get(&param.key)
                    .is_some_and(|param| matters(&table, param, 30))
            })
        };
        let tables = [
            ("red-idol-gorge", fielding(&param.key)),
            ("karo-pass", SANGARS_STORMED.map(String::from).into()),
            ("chamdo", vec!["forces.tibetan.rifles=0".to_owned()]),
        ];
        !matters(base, param, 5) && !tables.into_iter().any(elsewhere)
    });
    assert_eq!(
        ignored.map(|(_, param)| &*param.key).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn every_knob_of_every_plan_changes_some_battle() {
    for (name, side) in [("guru", 0), ("guru", 1), ("karo-pass", 0), ("karo-pass", 1)] {
        let scenario: Scenario = scenario::<&str>(name, &[]).unwrap();
        let plans = scenario.built_in_policies(side).unwrap().into_iter();
        for plan in plans.filter(|it| !super::FOR_ANY_BATTLE.contains(&&*it.name)) {
            let base = scenario.with_policy(side, &plan).build().unwrap();
            let knobs = format!("{}.knobs.", scenario.sides()[side]);
            for knob in base
                .params
                .iter()
                .filter(|param| param.key.starts_with(&knobs))
            {
                assert!(
                    matters(&base, knob, 40),
                    "{name}, {}: {}",
                    plan.name,
                    knob.key
                );
            }
        }
    }
}

#[test]
fn every_number_of_the_new_ground_and_of_its_plans_changes_some_battle() {
    let both_have_goals = [
        "sides.chinese.goal.exit=west",
        "sides.chinese.goal.share=20",
    ];
    let battles = super::OWN_BATTLES.map(|name| (name, &[][..]));
    let mut heeded = std::collections::BTreeMap::new();
    for (name, settings) in battles
        .into_iter()
        .chain([("chamdo", &both_have_goals[..])])
    {
        let mut scenario = scenario(name, settings).unwrap();
        for (side, plan) in ["attack", "defend"].into_iter().enumerate() {
            scenario = scenario.with_policy(side, &scenario.find_policy(side, plan).unwrap());
        }
        let base = scenario.build().unwrap();
        for param in base.params.iter().filter(|it| it.number().is_some()) {
            let key = match (
                scenario.side_of(&param.key),
                param.key.split_once(".knobs."),
            ) {
                (Some(side), Some((_, knob))) => format!("{} {knob}", scenario.policy(side).name),
                // A corner that is far from the fighting changes nothing, so each need only matter in one piece.
                _ if param.key.starts_with("terrain.") => {
                    param.key.rsplit('.').next().unwrap().to_owned()
                }
                _ if param.key.starts_with("sides.") => param.key.clone(),
                _ => continue,
            };
            let is_heeded = heeded.entry(key).or_insert(false);
            *is_heeded = *is_heeded || matters(&base, param, 20);
        }
    }
    heeded.retain(|_, is_heeded| !*is_heeded);
    assert!(heeded.is_empty(), "{heeded:?}");
}

#[test]
fn every_kind_of_order_changes_some_battle() {
    let usual = rows(&*super::built("guru", &[]).game, 1, 40);
    let conditions = [
        "charge",
        "fall_back",
        "halt",
        "advance",
        "open_order",
        "lie_down",
        "leave_wounded",
        "hold_fire",
    ];
    let places = [
        "start.x=30",
        "via={ x = 60, y = 30 }",
        "post.x=60",
        "post.y=40",
        "keep=20",
        "target=nearest",
    ];
    for order in conditions
        .map(|condition| format!("{condition}=always"))
        .into_iter()
        .chain(places.map(String::from))
    {
        let game = super::built("guru", &[&format!("british.orders.sikhs_1.{order}")]).game;
        assert_ne!(rows(&*game, 1, 40), usual, "{order}");
    }
}
