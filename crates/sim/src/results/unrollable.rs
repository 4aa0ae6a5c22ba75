//! The chances that no dice give, and the amounts of energy that the roster cannot hold.

use crate::energy::{self, Energy, POINT, to_nearest_half};
use crate::rules::Rules;
use crate::rules::combat::LETHALITY;
use crate::rules::shooting::{ROLL_EACH_SHOT, Shooting};
use crate::rules::terrain::{EXACT_LOAD_COSTS, Hazard};
use engine::game::{Unrollable, nearest_percent};
use engine::params::{Param, Params, Value};

/// The chances that the deadliness of fire multiplies, besides that of a shot.
const HITS: [&str; 6] = [
    "air.hit_open",
    "air.hit_cover",
    "artillery.hit",
    "artillery.hit_exhausted",
    "armour.hit_crossing",
    "armour.hit_after",
];
/// How the keys end of the percentages that are added to a chance.
const ADDITIONS: [&str; 2] = [".rise", "guerrillas.talk_bonus"];
/// The same for the amounts that are written on the roster. A modifier's keys end like those that it changes.
const ENERGIES: [&str; 17] = [
    "energy.start",
    "energy.day_march",
    "energy.night_march",
    ".cost",
    ".night_cost",
    "food.ration",
    "officer.burn_costs",
    "officer.burn_gives",
    "officer.stagger_gives",
    "pool.gift",
    "pool.least",
    "pool.portion",
    "pool.safe_score",
    ".lose_energy",
    ".gain_energy",
    ".lose_pool",
    ".gain_pool",
];
const ROSTER: &str = "The roster keeps energy in half points, so it cannot hold";

pub(crate) fn unrollable(rules: &Rules, params: &Params) -> Vec<Unrollable> {
    let mut all = Vec::from_iter(shots(rules));
    all.extend(scaled_hits(params));
    all.extend(ending_in(params, &ADDITIONS).filter_map(Unrollable::percentage));
    all.extend(rising_pips(rules, params));
    all.extend(ending_in(params, &ENERGIES).filter_map(amount_of_energy));
    all.extend(loads(rules));
    all
}

/// A knob, a counter or a price may have any name, and so is passed over.
fn ending_in<'p>(params: &'p Params, endings: &'p [&str]) -> impl Iterator<Item = &'p Param> {
    let has_any_name = |key: &str| {
        let tables = ["knobs", "counters", "scoring", "policy"];
        let changes_a_counter = key.starts_with("events.") && key.contains(".add.");
        changes_a_counter || key.split('.').any(|part| tables.contains(&part))
    };
    params.iter().filter(move |Param { key, .. }| {
        endings.iter().any(|ending| key.ends_with(ending)) && !has_any_name(key)
    })
}

/// To one decimal place, or to two if one would make it look whole.
fn shown(percent: f64) -> f64 {
    let tenths = (percent * 10.0).round() / 10.0;
    if tenths.fract() == 0.0 {
        (percent * 100.0).round() / 100.0
    } else {
        tenths
    }
}

fn shots(rules: &Rules) -> Option<Unrollable> {
    let firefight = &rules.combat.firefight;
    if firefight.shooting == Shooting::ByFives {
        return None;
    }
    let [open, cover] = firefight.aim.map(|aim| 100.0 * aim);
    // Any mix of a patrol's three grades may come up, and one veteran among ten stands for them all.
    let mixed = (
        "a patrol of ten with one veteran",
        firefight.grade_of([0, 9, 1]),
    );
    let mut firers = rules.combat.firers().into_iter().chain([mixed]);
    let example = firers.find_map(|(firers, grade)| {
        let chances = [(cover * grade, "at cover"), (open * grade, "in the open")];
        let is_odd = |(percent, _): &(f64, &str)| nearest_percent(*percent).is_some();
        let (percent, target) = chances.into_iter().find(is_odd)?;
        Some(format!("{}% for {firers} firing {target}", shown(percent)))
    })?;
    Some(Unrollable {
        subject: "the shots to a d20 for five".to_owned(),
        fault: format!("Percentile dice cannot give every shot’s chance, such as {example}"),
        number: None,
        keys: vec![ROLL_EACH_SHOT.to_owned(), "combat.hit".to_owned()],
        nearest: "a d20 for every five shots".to_owned(),
        mend: vec![(ROLL_EACH_SHOT.to_owned(), false.into())],
    })
}

/// The mend multiplies the chances out, so that each can then be rounded.
fn scaled_hits(params: &Params) -> Option<Unrollable> {
    let lethality = params.get(LETHALITY)?.number()?;
    let scaled = |key: &str| Some((params.get(key)?.number()? * lethality / 100.0).min(100.0));
    let odd = HITS
        .into_iter()
        .filter(|_| lethality != 100.0)
        .find(|key| scaled(key).and_then(nearest_percent).is_some())?;
    let mut mend = vec![(LETHALITY.to_owned(), Value::from(100))];
    for key in HITS.into_iter().chain(["combat.hit"]) {
        let exact = scaled(key)?;
        mend.push((
            key.to_owned(),
            nearest_percent(exact).unwrap_or(exact.round()).into(),
        ));
    }
    Some(Unrollable {
        subject: "the chances of being hit".to_owned(),
        fault: format!(
            "Percentile dice cannot give every chance when fire is {lethality}% as deadly, such as {}% for {}",
            shown(scaled(odd)?),
            Unrollable::NUMBER
        ),
        number: Some(params.get(odd)?.clone()),
        keys: vec![LETHALITY.to_owned()],
        nearest: "to round each to a whole percentage".to_owned(),
        mend,
    })
}

/// A daily rise is in per cent, and cannot be added to a chance such as "5+".
fn rising_pips(rules: &Rules, params: &Params) -> Vec<Unrollable> {
    let mut all = Vec::new();
    for row in rules.ground.rows.iter().filter(|row| row.rises) {
        for hazard in Hazard::ALL {
            let key = format!("hazards.{}.{}", row.key, hazard.key());
            let cell = params.get(&key).filter(|cell| cell.pips().is_some());
            let Some((cell, mended)) = cell.and_then(|it| Some((it, Unrollable::percentage(it)?)))
            else {
                continue;
            };
            let fault = format!(
                "No dice give {}, which is {}, once a daily rise in per cent is added",
                cell.value,
                Unrollable::NUMBER
            );
            all.push(Unrollable { fault, ..mended });
        }
    }
    all
}

fn fits_the_roster(energy: Energy) -> bool {
    to_nearest_half(energy) == energy
}

fn amount_of_energy(param: &Param) -> Option<Unrollable> {
    let points = param.value.number()?;
    let exact = energy::from_points(points);
    if fits_the_roster(exact) {
        return None;
    }
    // Rounding a rule away altogether would not be playing it.
    let size = to_nearest_half(exact.abs()).max(POINT / 2);
    let nearest = energy::points(size * exact.signum());
    Some(Unrollable {
        subject: Unrollable::NUMBER.to_owned(),
        fault: format!("{ROSTER} {points}, which is {}", Unrollable::NUMBER),
        number: Some(param.clone()),
        keys: vec![param.key.clone()],
        nearest: nearest.to_string(),
        mend: vec![(param.key.clone(), nearest.into())],
    })
}

fn loads(rules: &Rules) -> Option<Unrollable> {
    let terrains = rules.ground.terrains.iter();
    let marches = terrains.flat_map(|terrain| [terrain.march(false), terrain.march(true)]);
    let mut extras = marches.flat_map(|march| {
        [
            (march.bearer_extra, "a stretcher", "energy.bearer_extra"),
            (march.lmg_extra, "the LMG", "energy.lmg_extra"),
            (
                march.launcher_extra,
                "the launcher",
                "energy.launcher_extra",
            ),
        ]
        .map(|(extra, load, key)| (march.cost, extra, load, key))
    });
    let (cost, extra, load, key) = extras.find(|&(_, extra, ..)| !fits_the_roster(extra))?;
    Some(Unrollable {
        subject: "the loads’ extra costs".to_owned(),
        fault: format!(
            "{ROSTER} the extra {} for carrying {load} on a march that costs {}",
            energy::points(extra),
            energy::points(cost)
        ),
        number: None,
        keys: vec![EXACT_LOAD_COSTS.to_owned(), key.to_owned()],
        nearest: "to round each load’s extra cost to a half point".to_owned(),
        mend: vec![(EXACT_LOAD_COSTS.to_owned(), false.into())],
    })
}
