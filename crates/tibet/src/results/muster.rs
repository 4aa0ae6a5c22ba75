//! The troops, weapons and ground that one battle has, so that its printed rules speak of nothing else.

use crate::figures::Rank;
use crate::rules::charts::{Cause, Charts, Weapon};
use crate::rules::ground::{self, Height};
use crate::rules::kinds::{Kind, Role};
use crate::rules::reading::LARGEST;
use crate::rules::{Rulebook, Side};
use engine::params::is_within;

pub(super) struct Muster {
    /// Only the rows that somebody uses.
    pub(super) charts: Charts,
    /// By the names that `book.txt` asks about.
    pub(super) features: Vec<&'static str>,
}

/// The keys that mean nothing without a feature.
const NEEDS: [(&str, &[&str]); 14] = [
    ("wall", &["table.wall_cover", "moving.wall"]),
    ("overlook", &["table.overlook"]),
    ("road", &["moving.road"]),
    ("sight", &["table.sight"]),
    ("horse", &["moving.horse"]),
    ("lone_gun", &["moving.gun"]),
    (
        "gun",
        &[
            "moving.gun_firing",
            "options.limit_ammunition",
            "options.ammunition",
        ],
    ),
    ("jam", &["rulings.cleared_gun_fires"]),
    ("musket", &["rulings.muskets"]),
    ("sangar", &["rulings.sangar"]),
    ("commander", &["morale.command_range"]),
    ("carriers", &["morale.left_wounded"]),
    (
        "lamas",
        &["lamas", "rulings.lama_leads", "rulings.lama_major_morale"],
    ),
    ("clear", &["victory.holding_strength"]),
];

/// Every kind of unit that the `side` could field, however it sets up, once for each unit.
pub(super) fn kinds_of(rulebook: &Rulebook, side: Side) -> impl Iterator<Item = usize> {
    let forces = &rulebook.forces[side];
    let garrisons = forces.sangars.iter().filter_map(|_| forces.garrison);
    let listed = [&forces.units, &forces.jingals, &forces.commanders];
    listed.into_iter().flatten().copied().chain(garrisons)
}

impl Muster {
    pub(super) fn of(rulebook: &Rulebook) -> Self {
        let numbers = Side::BOTH
            .into_iter()
            .flat_map(|side| kinds_of(rulebook, side));
        let kinds: Vec<_> = numbers.map(|kind| &rulebook.kinds[kind]).collect();
        let charts = charts_of(rulebook, &kinds);
        let has_role = |role| kinds.iter().any(|kind| kind.role == role);
        let has_weapon = |test: fn(&Weapon) -> bool| charts.weapons.iter().any(test);
        let ground = &rulebook.ground;
        let has = |kind| ground.areas.iter().any(|area| area.kind == kind);
        let has_wall = |wanted: fn(Height) -> bool| ground.walls.iter().any(|it| wanted(it.height));
        let goals = || rulebook.briefs.iter().flat_map(|brief| &brief.goal);
        let has_hill = has(ground::Kind::Hill) || has(ground::Kind::RoughHill);
        let is_sight_short = f64::from(rulebook.rules.sight) < LARGEST;
        let rough = [
            ground::Kind::Rough,
            ground::Kind::RoughHill,
            ground::Kind::Wood,
            ground::Kind::Ford,
        ];
        let features = [
            ("wall", has_wall(|_| true)),
            ("high", has_wall(|height| height != Height::Low)),
            ("gate", has_wall(|height| matches!(height, Height::Gate(_)))),
            ("weak", !ground.weak_spots.is_empty()),
            ("hill", has_hill),
            ("overlook", has_hill && has_wall(|_| true)),
            ("rough", rough.into_iter().any(has)),
            ("wood", has(ground::Kind::Wood)),
            ("road", has(ground::Kind::Road)),
            ("ford", has(ground::Kind::Ford)),
            (
                "impassable",
                has(ground::Kind::Water) || has(ground::Kind::Cliff),
            ),
            ("building", has(ground::Kind::Building)),
            ("entrenchment", has(ground::Kind::Entrenchment)),
            ("sangar", has(ground::Kind::Sangar)),
            (
                "sight",
                is_sight_short || rulebook.modifiers.change("table.sight"),
            ),
            ("horse", has_role(Role::Horse)),
            ("lone_gun", has_role(Role::Guns)),
            ("jingal", has_role(Role::Jingals)),
            ("gun", has_role(Role::Guns) || has_role(Role::Jingals)),
            ("commander", has_role(Role::Commanders)),
            (
                "officer",
                kinds.iter().any(|kind| kind.figures[Rank::Officer] > 0),
            ),
            ("musket", has_weapon(|weapon| weapon.cause == Cause::Musket)),
            ("jam", has_weapon(|weapon| weapon.malfunction.is_some())),
            ("long_range", has_weapon(|weapon| weapon.has_long_range)),
            (
                "carriers",
                charts.troops.iter().any(|troops| {
                    troops.carriers > 0
                        || rulebook
                            .modifiers
                            .change(&format!("troops.{}.carriers", troops.key))
                }),
            ),
            ("lamas", rulebook.forces.iter().any(|it| it.has_lamas())),
            ("clear", rulebook.briefs.clearing().is_some()),
            ("level", goals().count() != 1),
        ];
        let features = features
            .into_iter()
            .filter_map(|(name, is_there)| is_there.then_some(name));
        Self {
            features: features.collect(),
            charts,
        }
    }

    pub(super) fn has(&self, feature: &str) -> bool {
        self.features.contains(&feature)
    }

    /// The keys, and tables of keys, that this battle has no use for, besides rows of the charts.
    pub(super) fn idle_keys(&self) -> impl Iterator<Item = &'static str> {
        let lacking = NEEDS.into_iter().filter(|(feature, _)| !self.has(feature));
        lacking.flat_map(|(_, keys)| keys).copied()
    }

    pub(super) fn uses(&self, key: &str) -> bool {
        match key.split('.').collect::<Vec<_>>()[..] {
            ["weapons", row, ..] => self.charts.weapons.iter().any(|it| it.key == row),
            ["troops", _, "melee", "mounted" | "mounted_leader"] if !self.has("horse") => false,
            ["troops", _, "melee", "building"] if !self.has("building") && !self.has("sangar") => {
                false
            }
            ["troops", _, "melee", "wall"]
                if !["wall", "entrenchment", "sangar"]
                    .iter()
                    .any(|it| self.has(it)) =>
            {
                false
            }
            ["troops", row, ..] => self.charts.troops.iter().any(|it| it.key == row),
            _ => !self.idle_keys().any(|idle| is_within(key, idle)),
        }
    }
}

fn charts_of(rulebook: &Rulebook, kinds: &[&Kind]) -> Charts {
    let all = &rulebook.charts;
    let has_commanders = kinds.iter().any(|kind| kind.role == Role::Commanders);
    // A commander has the row and the sidearm of the unit that he joins.
    let units = || kinds.iter().filter(|kind| kind.role != Role::Commanders);
    let sidearm = |kind: &Kind| {
        let may_have_one =
            kind.figures[Rank::Officer] > 0 || (has_commanders && kind.role.is_foot_or_horse());
        all.troops[kind.troops].sidearm.filter(|_| may_have_one)
    };
    let is_carried =
        |row| units().any(|kind| kind.weapon == Some(row) || sidearm(kind) == Some(row));
    let is_fielded = |row| units().any(|kind| kind.troops == row);
    Charts {
        weapons: (0..all.weapons.len())
            .filter(|&row| is_carried(row))
            .map(|row| all.weapons[row].clone())
            .collect(),
        troops: (0..all.troops.len())
            .filter(|&row| is_fielded(row))
            .map(|row| all.troops[row].clone())
            .collect(),
    }
}
