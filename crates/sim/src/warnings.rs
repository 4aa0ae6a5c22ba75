//! Numbers that the author changed in vain, or changed without another that goes with them.

use crate::policy::Policy;
use crate::rules::decisions::{Decision, Share};
use crate::rules::events::{Effect, brings_men_in};
use crate::rules::terrain::{Hazard, VILLAGE};
use crate::rules::{Rules, Setup};
use engine::params::{Param, Reader};

/// In the printed rules the first of each pair is no more than the second.
const IN_ORDER: [[&str; 2]; 8] = [
    ["energy.day_march", "energy.night_march"],
    ["river.stretcher_poles", "river.poles"],
    ["air.unseen_open", "air.unseen_cover"],
    ["air.hit_cover", "air.hit_open"],
    ["artillery.hit", "artillery.hit_exhausted"],
    ["armour.hit_after", "armour.hit_crossing"],
    ["combat.grade.green", "combat.grade.normal"],
    ["combat.grade.normal", "combat.grade.veteran"],
];

pub(crate) fn warn(reader: &Reader, setup: &Setup, policy: &Policy) {
    let rules = &setup.rules;
    nobody_to_bring_in(reader, setup);
    let mut edited = reader.edited();
    out_of_step(reader, &edited);
    // Blanking a cell that cannot come up, keeping the safe score with the die, or giving both ways of sharing
    // the same smallest amount, is only tidy.
    let shares_alike = rules.pool.least == rules.pool.portion;
    let tidy = |param: &Param| {
        param.is_blank()
            || (shares_alike && ["pool.least", "pool.portion"].contains(&&*param.key))
            || (param.key == "pool.safe_score" && param.number() == Some(rules.river.die.into()))
    };
    edited.retain(|param| !tidy(param));
    if !setup.modifiers.is_empty() {
        // A modifier may bring any number into play.
        edited.clear();
    }
    in_vain(reader, rules, policy, &edited);
}

fn nobody_to_bring_in(reader: &Reader, setup: &Setup) {
    let events = &setup.events.all;
    let men_drop_out = events
        .iter()
        .any(|event| event.does(|it| matches!(it, Effect::Straggle)));
    if let Some(event) = events
        .iter()
        .find(|event| brings_men_in(event))
        .filter(|_| !men_drop_out)
    {
        reader.at(format!("events.{}", event.name)).warn(
            "`gain_men` changes nothing: it brings in only men who have dropped out, and no event has `straggle = true`",
        );
    }
}

fn out_of_step(reader: &Reader, edited: &[Param]) {
    let is_edited = |key: &str| edited.iter().any(|param| param.key == key);
    let number = |key: &str| {
        reader
            .at(key)
            .value()
            .ok()
            .and_then(|value| value.chance())
            .unwrap_or(0.0)
    };
    let die = number("river.die");
    let safe = number("pool.safe_score");
    if is_edited("river.die") && !is_edited("pool.safe_score") {
        reader.at("river.die").warn(format!(
            "`river.die` is {die} but `pool.safe_score` is still {safe}, so a hoarded pool lifts swimmers to \
             {safe} when {die} is safe; set `pool.safe_score = {die}`"
        ));
    }
    for [low, high] in IN_ORDER
        .into_iter()
        .filter(|[low, high]| is_edited(low) != is_edited(high))
    {
        let (moved, left, way) = if is_edited(low) {
            (low, high, "above")
        } else {
            (high, low, "below")
        };
        if number(low) > number(high) {
            reader.at(moved).warn(format!(
                "`{moved}` is now {}, {way} `{left}`, which is still {}; change that too, unless this is meant",
                number(moved),
                number(left)
            ));
        }
    }
}

fn in_vain(reader: &Reader, rules: &Rules, policy: &Policy, edited: &[Param]) {
    let idle = |is_idle: bool, keys: &[&str], why: &str| {
        let mut named = edited
            .iter()
            .filter(|param| is_idle && keys.iter().any(|key| param.key.starts_with(key)));
        if let Some(Param { key, .. }) = named.next() {
            let more: String = named
                .map(|param| format!(", nor does `{}`", param.key))
                .collect();
            reader
                .at(key)
                .warn(format!("`{key}` changes nothing{more}: {why}"));
        }
    };
    for decision in Decision::ALL {
        let record = decision.record();
        let why = format!(
            "this policy's `when.{}` is never; change that, or choose another policy",
            record.key
        );
        let is_never = !policy.thinks() && policy.when(decision).constant() == Some(false);
        idle(is_never, record.brings_into_play, &why);
    }
    let hoards = [Share::Hoard, Share::Bearers, Share::Gunner]
        .iter()
        .any(|&share| policy.may_share(share));
    idle(
        !hoards && !policy.thinks(),
        &["pool.least", "pool.safe_score"],
        "this policy shares evenly; try `policy.share = \"hoard\"`",
    );
    let why = "this policy never shares evenly; try `policy.share = \"even\"`";
    idle(
        !policy.may_share(Share::Even) && !policy.thinks(),
        &["pool.portion"],
        why,
    );
    let why = "chaungs need no roll; set `rulings.chaungs_need_no_roll = false`";
    idle(
        rules.rulings.chaungs_need_no_roll,
        &["river.chaung_bonus"],
        why,
    );

    let mut met = [false; Hazard::ALL.len()];
    let mut rises = false;
    for (terrain, number) in rules.ground.terrains.iter().zip(0..) {
        let on_map = rules.map.has(number) || terrain.letter.is_none();
        let last = terrain.march(true).row + usize::from(number == VILLAGE);
        let mut keys = vec![format!("terrain.{}.", terrain.key)];
        for row in &rules.ground.rows[terrain.march(false).row..=last] {
            keys.push(format!("hazards.{}.", row.key));
            let rise = format!("hazards.{}.rise", row.key);
            idle(
                row.is_blank,
                &[&rise],
                "it raises only cells that are not blank; give the row a chance",
            );
            let calm = rules.calendar.calm_until >= rules.calendar.days.into();
            idle(
                calm,
                &[&rise],
                "the game ends before the dangers rise; make `calendar.rise_after` earlier",
            );
            met.iter_mut()
                .zip(row.chances(0))
                .for_each(|(met, chance)| *met |= on_map && chance.share() > 0.0);
            rises |= on_map && row.rises;
        }
        if number == VILLAGE {
            keys.extend(["village.", "food.village", "rulings.one_search"].map(str::to_owned));
        }
        let why = format!(
            "the map has no {} hex; put one in `map.grid`",
            terrain.letter.unwrap_or(' ')
        );
        idle(
            !on_map,
            &keys.iter().map(String::as_str).collect::<Vec<_>>(),
            &why,
        );
        if !on_map && reader.has(&format!("terrain.{}.letter", terrain.key)) {
            reader
                .at(format!("terrain.{}", terrain.key))
                .warn(format!("`{}` changes nothing: {why}", terrain.key));
        }
    }
    idle(
        !rises,
        &["calendar.rise_after"],
        "no terrain on the map has a `rise`; give one under [hazards]",
    );
    let [air, artillery, armour, patrol, guerrillas] = met;
    // Armour calls up infantry, and both call for fire.
    let infantry = patrol || armour;
    for (comes, chief_key, keys) in [
        (air || infantry, "air.hit_open", &["air."][..]),
        (artillery || infantry, "artillery.hit", &["artillery."]),
        (armour, "armour.vehicles", &["armour.", "lorries."]),
        (infantry, "patrols.men", &["patrols.", "food.patrol"]),
        (
            guerrillas,
            "guerrillas.men",
            &["guerrillas.", "food.barter"],
        ),
    ] {
        if !comes {
            reader.at(chief_key).mark_unheeded();
        }
        idle(
            !comes,
            keys,
            "no terrain on the map has that hazard; give it a chance under [hazards]",
        );
    }
}
