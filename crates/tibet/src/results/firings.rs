//! How often each rule and each cell of the charts came into play.

use super::tally::{Blocks, RULES, Rule};
use crate::plan::Setup;
use crate::play::Field;
use crate::rules::Role;
use crate::rules::brief::{Brief, Goal};
use crate::rules::charts::{BANDS, CLASSES, Modifier, Test};
use crate::rules::ground::{Area, Going, Kind};
use engine::game::Firing;

/// A row for troops or a weapon that the battle does not field is one line, not one for each cell.
pub(crate) fn firings(setup: &Setup, at: &Blocks, counts: &[u64]) -> Vec<Firing> {
    let mut firings = Vec::new();
    let mut add = |fielded: bool, name: &str, row: Vec<Firing>| match fielded
        || row.iter().any(|firing| firing.times > 0)
    {
        true => firings.extend(row),
        false => {
            let keys = row.into_iter().flat_map(|firing| firing.keys).collect();
            firings.push(Firing {
                label: format!("{name} (not in this battle)"),
                keys,
                times: 0,
            });
        }
    };
    for (row, weapon) in setup.charts.weapons.iter().enumerate() {
        let name = &weapon.name;
        let table = format!("weapons.{}", weapon.key);
        let mut cells_fired = Vec::new();
        let ranges: &[&str] = if weapon.has_long_range {
            &[" at short range", " at long range"]
        } else {
            &[""]
        };
        for (band, range) in ranges.iter().enumerate() {
            cells_fired.extend(CLASSES.iter().enumerate().map(|(nth, class)| Firing {
                label: format!("{name} fires{range} on class {class}"),
                keys: vec![format!("{table}.{}.{class}", BANDS[band])],
                times: at.volleys[band].get(counts, row, nth),
            }));
        }
        cells_fired.extend(weapon.malfunction.map(|_| Firing {
            label: format!("{name} jams"),
            keys: vec![format!("{table}.clears_on")],
            times: at.jams.get(counts, row, ()),
        }));
        add(
            setup
                .units()
                .any(|unit| unit.profile.arms.contains(&Some(row))),
            name,
            cells_fired,
        );
    }
    for (row, troops) in setup.charts.troops.iter().enumerate() {
        let firing = |leaf: &str, words: &str, times| Firing {
            label: format!("{}: {words}", troops.name),
            keys: vec![format!("troops.{}.{leaf}", troops.key)],
            times,
        };
        let tests = Test::CELLS.map(|(test, led)| {
            let (leaf, words) = test.cell(led);
            firing(
                &leaf,
                &words,
                at.tests[usize::from(led)].get(counts, row, test.column()),
            )
        });
        let duels = Modifier::ALL
            .iter()
            .enumerate()
            .map(|(nth, (leaf, words))| {
                firing(
                    &format!("melee.{leaf}"),
                    &format!("duel, {words}"),
                    at.duels.get(counts, row, nth),
                )
            });
        let fielded = setup.units().any(|unit| unit.profile.troops_row == row);
        add(
            fielded,
            &troops.name,
            tests.into_iter().chain(duels).collect(),
        );
    }
    let has_terrain = |wanted: fn(&Area) -> bool| setup.ground.areas.iter().any(wanted);
    let must_exit = |brief: &Brief| matches!(brief.goal, Some(Goal::Exit { .. }));
    for (rule, &(label, keys)) in Rule::ALL.into_iter().zip(RULES) {
        let possible = match rule {
            Rule::HorseMove => setup.units().any(|unit| unit.profile.role == Role::Horse),
            Rule::Overlook => has_terrain(|area| area.going.is(Going::HILL)),
            Rule::CrewHit => setup.units().any(|unit| unit.profile.arms[2].is_some()),
            Rule::PinningByFire => setup.rules.pinning.is_some(),
            Rule::WallCrossed | Rule::WallCover => !setup.ground.walls.is_empty(),
            Rule::Rough => has_terrain(|area| area.going.is(Going::ROUGH)),
            Rule::LamaHit | Rule::LamaHelps => setup.forces.iter().any(|it| it.has_lamas()),
            Rule::Road => has_terrain(|area| area.kind == Kind::Road),
            Rule::Battering | Rule::Breach if setup.ground.weak_spots.is_empty() => continue,
            Rule::Waking if !Field::new(setup, setup.armies()).asleep.any() => continue,
            Rule::MarchingOff if !setup.briefs.iter().any(must_exit) => continue,
            _ => true,
        };
        let keys = keys.iter().map(|&key| key.to_owned()).collect();
        add(
            possible,
            label,
            vec![Firing {
                label: label.to_owned(),
                keys,
                times: at.rules.get(counts, rule, ()),
            }],
        );
    }
    let own = setup
        .house
        .events
        .firings
        .iter()
        .chain(&setup.modifiers.firings)
        .zip(at.house.all(counts));
    let arrivals = setup
        .arrivals
        .iter()
        .map(|arrival| &arrival.firing)
        .zip(at.arrivals.all(counts));
    firings.extend(own.chain(arrivals).map(|(firing, &times)| Firing {
        times,
        ..firing.clone()
    }));
    firings
}
