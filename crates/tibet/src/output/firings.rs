//! How often each rule and each cell of the charts came into play.

use super::Tibet;
use super::tally::Rule;
use crate::setup::charts::{BANDS, CLASSES, Modifier, Test};
use crate::setup::forces::Role;
use crate::setup::ground::Going;
use engine::game::Firing;

const RULES: [(Rule, &str, &[&str]); 20] = [
    (Rule::Hesitation, "A unit with no leader fails to move", &[]),
    (Rule::Rough, "Rough ground costs a die", &[]),
    (Rule::WallCrossed, "A wall costs a die", &["moving.wall"]),
    (Rule::Crawl, "A prone unit crawls", &["moving.prone"]),
    (Rule::HorseMove, "Horse move", &["moving.horse"]),
    (Rule::Run, "A unit runs", &["moving.run"]),
    (Rule::Charge, "A charge", &["moving.charge"]),
    (Rule::FlankCharge, "A charge in flank or rear", &["charging.flank_penalty"]),
    (Rule::Recoil, "A charge is not completed", &["charging.fall_back"]),
    (Rule::Stragglers, "Chargers straggle", &["charging.straggler_dice"]),
    (Rule::Melee, "A melee is fought", &["charging.killed_on", "charging.wounded_on"]),
    (Rule::WallCover, "A wall gives cover", &[]),
    (Rule::Overlook, "Men on a hill see behind a wall", &[]),
    (Rule::Masked, "Half a unit has no line of fire", &[]),
    (Rule::LeaderHit, "A leader is shot", &[]),
    (Rule::CrewHit, "An attached gun's crewman is shot", &[]),
    (Rule::LamaHit, "A lama is shot", &[]),
    (Rule::LamaHelps, "A lama helps a morale test", &["lamas.bonus"]),
    (Rule::Abandoned, "Wounded are abandoned", &[]),
    (Rule::PinningByFire, "Losses call for a pinning test", &["options.pinning_losses"]),
];

/// A row for troops or a weapon that the battle does not field is one line, not one for each cell.
pub(super) fn firings(game: &Tibet, counts: &[u64]) -> Vec<Firing> {
    let (setup, cells, mut firings) = (&game.setup, &game.cells, Vec::new());
    let mut add = |fielded: bool, name: &str, row: Vec<Firing>| match fielded {
        true => firings.extend(row),
        false => {
            let keys = row.into_iter().flat_map(|firing| firing.keys).collect();
            firings.push(Firing { label: format!("{name} (not in this battle)"), keys, times: 0 });
        }
    };
    for (row, weapon) in setup.charts.weapons.iter().enumerate() {
        let (name, table, mut cells_fired) = (&weapon.name, format!("weapons.{}", weapon.key), Vec::new());
        let ranges: &[&str] =
            if weapon.has_long_range { &[" at short range", " at long range"] } else { &[""] };
        for (band, range) in ranges.iter().enumerate() {
            cells_fired.extend(CLASSES.iter().enumerate().map(|(nth, class)| Firing {
                label: format!("{name} fires{range} on class {class}"),
                keys: vec![format!("{table}.{}.{class}", BANDS[band])],
                times: counts[cells.volleys(row, band, nth)],
            }));
        }
        cells_fired.extend(weapon.malfunction.map(|_| Firing {
            label: format!("{name} jams"),
            keys: vec![format!("{table}.clears_on")],
            times: counts[cells.jams(row)],
        }));
        add(setup.units.iter().any(|unit| unit.arms.contains(&Some(row))), name, cells_fired);
    }
    for (row, troops) in setup.charts.troops.iter().enumerate() {
        let firing = |leaf: &str, words: &str, cell: usize| Firing {
            label: format!("{}: {words}", troops.name),
            keys: vec![format!("troops.{}.{leaf}", troops.key)],
            times: counts[cell],
        };
        let tests = Test::CELLS.map(|(test, led)| {
            let (leaf, words) = test.cell(led);
            firing(&leaf, &words, cells.tests(row, test, led))
        });
        let duels = Modifier::ALL.iter().enumerate().map(|(nth, (leaf, words))| {
            firing(&format!("melee.{leaf}"), &format!("duel, {words}"), cells.duels(row, nth))
        });
        let fielded = setup.units.iter().any(|unit| unit.troops_row == row);
        add(fielded, &troops.name, tests.into_iter().chain(duels).collect());
    }
    for (rule, label, keys) in RULES {
        let possible = match rule {
            Rule::HorseMove => setup.units.iter().any(|unit| unit.role == Role::Horse),
            Rule::Overlook => setup.ground.areas.iter().any(|area| area.going.is(Going::HILL)),
            Rule::CrewHit => setup.units.iter().any(|unit| unit.arms[2].is_some()),
            Rule::PinningByFire => setup.rules.pinning.is_some(),
            _ => true,
        };
        let keys = keys.iter().map(|&key| key.to_owned()).collect();
        add(possible, label, vec![Firing { label: label.to_owned(), keys, times: counts[rule as usize] }]);
    }
    firings
}
