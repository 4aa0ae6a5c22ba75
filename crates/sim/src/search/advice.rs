//! A policy's parts, as orders that a magazine could print.

use crate::play::Plan;
use crate::rules::Setup;
use crate::rules::terrain::{RIVER, ROAD, YOMAS};
use engine::expr::Clause;
use engine::moves::Advice;
use engine::params::{Kind, Params, Source, is_within};
use engine::words::{capital, listed};
use indexmap::IndexSet;

/// For each decision: its key; its title and order if always so; the same if never; and the order that a condition follows.
const ORDERS: [[&str; 6]; 9] = [
    [
        "take_launcher",
        "the launcher",
        "Take the grenade launcher",
        "travelling light",
        "Leave the grenade launcher behind",
        "Take the grenade launcher",
    ],
    [
        "night",
        "night marches",
        "March by night wherever you may",
        "day marches",
        "Always march by day",
        "March by night",
    ],
    [
        "rest",
        "halts",
        "Rest whenever you may",
        "pressing on",
        "Never stop to rest",
        "Rest for the day",
    ],
    [
        "burn",
        "burning",
        "Burn the officer's energy every day",
        "sparing the officer",
        "Never burn the officer's energy",
        "Burn the officer's energy",
    ],
    [
        "carry",
        "stretchers",
        "Carry every man who cannot walk",
        "no stretchers",
        "Leave every man who cannot walk",
        "Carry a man who cannot walk",
    ],
    [
        "talk",
        "talking",
        "Always talk to guerrillas",
        "no talking",
        "Never talk to guerrillas",
        "Talk to guerrillas",
    ],
    [
        "slip_past",
        "lying low",
        "Let every unwary enemy pass",
        "ambushes",
        "Spring every ambush",
        "Let an unwary enemy pass",
    ],
    [
        "break_off",
        "breaking off",
        "Break off every fight",
        "fighting it out",
        "Fight every fight to the end",
        "Break off a fight",
    ],
    [
        "attack_armour",
        "attacks on armour",
        "Attack any armour ahead",
        "leaving armour alone",
        "Never attack armour",
        "Attack armour",
    ],
];

/// A name in a policy, its title, and its order.
const CHOICES: [[&str; 3]; 11] = [
    ["even", "even shares", "share the pool evenly"],
    [
        "hoard",
        "hoarding",
        "hoard the pool for the collapsed and for the river",
    ],
    [
        "bearers",
        "refunding the bearers",
        "refund the bearers from the pool, and hoard the rest",
    ],
    [
        "gunner",
        "refunding the gunner",
        "refund the machine gunner from the pool, and hoard the rest",
    ],
    ["shortest", "the shortest way", "take the shortest way"],
    ["safest", "the safest way", "take the safest way"],
    ["villages", "the villages", "go from village to village"],
    ["cover", "keeping to cover", "keep to cover"],
    ["random", "wandering", "wander east"],
    [
        "nearest_village",
        "foraging",
        "make for the nearest village",
    ],
    ["road", "a dash for the road", "make straight for the road"],
];

const NUMBERS: [[&str; 2]; 26] = [
    ["day", "the day of the march"],
    ["date", "the date"],
    ["men", "the number of men"],
    ["fit_men", "the number of fit men"],
    ["walking_wounded", "the number of walking wounded"],
    ["stretcher_cases", "the number of stretcher cases"],
    ["collapsed", "the number of collapsed men"],
    ["men_lost", "the number of men lost"],
    ["left_behind", "the number of men left behind"],
    ["mean_energy", "the men's average energy"],
    ["lowest_energy", "the weakest man's energy"],
    ["pool", "the pool"],
    ["rations", "the number of rations"],
    ["officer_energy", "the officer's energy"],
    ["burned", "the energy burned so far"],
    ["deeds", "the number of vehicles knocked out"],
    ["grenades", "the number of grenades"],
    ["days_to_road", "the number of marches to the road"],
    ["days_to_river", "the number of marches to the river"],
    ["cost_to_river", "the cost of reaching the river"],
    ["days_rested", "the number of days rested there"],
    ["stretchers", "the number of stretchers already taken up"],
    ["enemy", "the enemy's strength"],
    ["round", "the number of rounds fought"],
    ["hits_taken", "the number of hits taken"],
    ["hits_made", "the number of hits made"],
];

const TRUTHS: [[&str; 3]; 19] = [
    ["patrol", "they were a patrol", "they were not a patrol"],
    [
        "lorries",
        "they came in lorries",
        "they did not come in lorries",
    ],
    ["won", "you won the fight", "you did not win the fight"],
    ["lost", "you lost the fight", "you did not lose the fight"],
    ["broke_off", "you broke off", "you did not break off"],
    [
        "officer_present",
        "the officer is with you",
        "the officer is gone",
    ],
    [
        "officer_wounded",
        "the officer is wounded",
        "the officer is unwounded",
    ],
    [
        "officer_carried",
        "the officer must be carried",
        "the officer need not be carried",
    ],
    ["has_lmg", "you have the LMG", "you have lost the LMG"],
    [
        "has_launcher",
        "you have the launcher",
        "you have no launcher",
    ],
    [
        "past_road",
        "you have reached the road",
        "you have not yet reached the road",
    ],
    [
        "crossed",
        "you have reached the river",
        "you have not yet reached the river",
    ],
    ["in_cover", "you are in cover", "you are in the open"],
    ["marching", "you are marching", "you are resting"],
    ["at_night", "it is a night march", "it is not a night march"],
    [
        "is_stretcher_case",
        "he is wounded",
        "he has only collapsed",
    ],
    ["guerrillas", "they are guerrillas", "they are regulars"],
    [
        "lying_in_wait",
        "you saw them first",
        "you did not see them first",
    ],
    ["ambushed", "you are ambushed", "you are not ambushed"],
];

pub(crate) fn advice(setup: &Setup, plan: &Plan, key: &str, params: &Params) -> Option<Advice> {
    let when = |key: &str| params.spelt_out(key).map(|text| Clause::parse(&text));
    let words = |clause: &Clause| clause.words(&|fact, holds| phrase(setup, fact, holds));
    let (topic, title, words) = match key.split('.').collect::<Vec<_>>()[..] {
        ["policy", "when", name] if ORDERS.iter().all(|order| order[0] != name) => {
            return setup
                .events
                .advice(key, params, &|fact, holds| phrase(setup, fact, holds));
        }
        ["policy", "when", name] => {
            let (order, clause) = (ORDERS.iter().find(|order| order[0] == name)?, when(key)?);
            match clause.to_string().as_str() {
                "always" => (key.to_owned(), order[1], order[2].to_owned()),
                "never" => (key.to_owned(), order[3], order[4].to_owned()),
                _ => (
                    key.to_owned(),
                    order[1],
                    format!("{} only when {}", order[5], words(&clause)),
                ),
            }
        }
        ["policy", part @ ("route" | "share"), ..] => {
            let topic = format!("policy.{part}");
            let (title, mut order) = choice(setup, plan, &topic, params)?;
            if part == "route" {
                let is_ours = params
                    .get("map.grid")
                    .is_some_and(|map| map.source == Source::Assumed);
                let hexes = setup
                    .rules
                    .map
                    .names(&plan.routes[0].hexes(&setup.rules.map));
                order += &format!(
                    " (hexes {hexes}{})",
                    if is_ours { " of our assumed map" } else { "" }
                );
            }
            (topic, title, capital(&order))
        }
        ["policy", "switch", name, ..] => {
            let topic = format!("policy.switch.{name}");
            let parts: Vec<_> = ["route", "share"]
                .iter()
                .filter_map(|it| choice(setup, plan, &format!("{topic}.{it}"), params))
                .collect();
            match (
                when(&format!("{topic}.when")).filter(|it| *it != Clause::fixed(false)),
                parts.first(),
            ) {
                (Some(clause), Some(&(title, _))) => {
                    let orders: Vec<_> = parts.into_iter().map(|(_, order)| order).collect();
                    (
                        topic,
                        title,
                        format!("When {}, {}", words(&clause), listed(&orders)),
                    )
                }
                _ => (
                    topic,
                    "one plan",
                    format!("Do without the plan for “{}”", name.replace('_', " ")),
                ),
            }
        }
        _ => return None,
    };
    Some(Advice {
        topic,
        title: title.to_owned(),
        words,
    })
}

/// The title and order of the route or share at `key`.
fn choice(
    setup: &Setup,
    plan: &Plan,
    key: &str,
    params: &Params,
) -> Option<(&'static str, String)> {
    let param = params.iter().find(|param| is_within(&param.key, key))?;
    let named = CHOICES
        .iter()
        .find(|it| matches!(param.kind, Kind::Choice(_)) && param.value.to_string() == it[0]);
    let terrains = plan.routes[0]
        .hexes(&setup.rules.map)
        .into_iter()
        .filter_map(|hex| setup.rules.map.terrain(hex));
    let chosen: IndexSet<_> = terrains
        .filter(|it| ![YOMAS, ROAD, RIVER].contains(it))
        .collect();
    let labels: Vec<_> = chosen
        .iter()
        .map(|&it| setup.rules.ground.terrain(it).key.replace('_', " "))
        .collect();
    Some(match named {
        Some(named) => (named[1], named[2].to_owned()),
        None if key == "policy.route" && labels.is_empty() => {
            ("a chosen route", "keep to one route".to_owned())
        }
        None if key == "policy.route" => (
            "a chosen route",
            format!("go by way of {}", listed(&labels)),
        ),
        None => (
            "a second route",
            "take the route given in the policy's file".to_owned(),
        ),
    })
}

fn phrase(setup: &Setup, fact: &str, holds: bool) -> Option<String> {
    let number = NUMBERS.iter().find(|it| it[0] == fact).map(|it| it[1]);
    let truth = TRUTHS
        .iter()
        .find(|it| it[0] == fact)
        .map(|it| it[if holds { 1 } else { 2 }]);
    setup
        .events
        .phrase(fact)
        .or(number.or(truth).map(str::to_owned))
        .or_else(|| {
            let (place, key) = fact.split_once('_')?;
            setup
                .rules
                .ground
                .terrains
                .iter()
                .find(|terrain| terrain.key == key)?;
            let the = if ["yomas", "road", "river", "far_bank"].contains(&key) {
                "the "
            } else {
                ""
            };
            let (not, ground) = (
                if holds { "" } else { "not " },
                key.replace('_', " ").replace("yomas", "Yomas"),
            );
            Some(format!(
                "{} is {not}{the}{ground}",
                if place == "in" {
                    "your hex"
                } else {
                    "the next hex"
                }
            ))
        })
}

/// "7 more men in 100 arrive".
pub(crate) fn gain(metric: &str, by: f64) -> Option<String> {
    let (one, many, does, they_do) = match metric {
        "survival" => ("man", "men", "arrives", "arrive"),
        "win" => ("game", "games", "is won", "are won"),
        "officer_survives" => ("officer", "officers", "arrives", "arrive"),
        _ => return None,
    };
    let (out_of, whole) = if by.abs() < 0.0095 {
        ("1,000", 1000.0)
    } else {
        ("100", 100.0)
    };
    let (count, way) = (
        (by.abs() * whole).round(),
        if by > 0.0 { "more" } else { "fewer" },
    );
    let (noun, verb) = if count == 1.0 {
        (one, does)
    } else {
        (many, they_do)
    };
    (count >= 1.0).then(|| format!("{count} {way} {noun} in {out_of} {verb}"))
}
