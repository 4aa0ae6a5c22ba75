//! The names that a plan may use: landmarks in its places, and what a unit can see in its conditions.

use super::ground::{Going, Ground};
use super::reading::LARGEST;
use engine::expr::Fact;

/// The range to an enemy who is not there.
pub(crate) const FAR: f32 = 999.0;

macro_rules! facts {
    ($($variant:ident $fact:expr;)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Seen { $($variant),* }
        pub(crate) const SEEN: &[Seen] = &[$(Seen::$variant),*];
        pub(crate) const FACTS: &[Fact] = &[$($fact),*];
    };
}

facts! {
    Turn Fact::whole("turn", 1, 60, "this turn's number");
    TurnsLeft Fact::whole("turns_left", 0, 59, "turns after this one");
    Range Fact::decimal("range", 0.0, FAR as f64, "inches to the nearest steady enemy");
    SwordsRange Fact::decimal("swords_range", 0.0, FAR as f64, "inches to the nearest swords or horse fit to charge it");
    WeaponRange Fact::decimal("weapon_range", 0.0, LARGEST, "how far this unit can shoot");
    CanFire Fact::truth("can_fire", "some steady enemy is in range and in clear sight");
    Arrived Fact::truth("arrived", "the unit has reached its post");
    Moving Fact::truth("moving", "it is about to move");
    Charging Fact::truth("charging", "it is about to charge");
    InCover Fact::truth("in_cover", "it is a class IV target to that enemy");
    InRough Fact::truth("in_rough", "it is in rough ground");
    UnderFire Fact::truth("under_fire", "it was shot at in this turn or the last");
    InOpenOrder Fact::truth("in_open_order", "it is in open order now");
    Led Fact::truth("led", "it has a leader");
    Figures Fact::whole("figures", 1, 200, "its figures");
    Strength Fact::percent("strength", "its figures, as a percentage of those it began with");
    Wounded Fact::whole("wounded", 0, 200, "the wounded in its care");
    Odds Fact::ratio("odds", 2000.0, "its figures and those of friends as near, for each of that enemy's");
    EnemyStrength Fact::percent("enemy_strength", "that enemy's strength, as a percentage");
    EnemyInCover Fact::truth("enemy_in_cover", "that enemy is a class IV target");
    EnemyFlank Fact::truth("enemy_flank", "a charge would take that enemy in flank or rear");
    EnemyGun Fact::truth("enemy_gun", "that enemy is a gun and its crew");
    EnemyCharged Fact::truth("enemy_charged", "a friend has charged that enemy this turn");
    EnemyToLine Fact::decimal("enemy_to_line", -LARGEST, FAR as f64, "inches that enemy is south of the line");
    Losses Fact::percent("losses", "the percentage of its side lost or fled");
    EnemyLosses Fact::percent("enemy_losses", "the percentage of the other side lost or fled");
    Crossed Fact::truth("crossed", "a British unit that counts has passed the line");
}

/// The facts of a battle that lasts `turns`.
pub(crate) fn facts(turns: u32) -> Vec<Fact> {
    let fit = |(fact, seen): (&Fact, &Seen)| match seen {
        Seen::Turn => fact.clone().within(1, turns),
        Seen::TurnsLeft => fact.clone().within(0, turns - 1),
        _ => fact.clone(),
    };
    FACTS.iter().zip(SEEN).map(fit).collect()
}

const fn landmark(name: &'static str, about: &'static str) -> Fact {
    Fact::decimal(name, 0.0, LARGEST, about)
}

pub(crate) const LANDMARKS: [Fact; 9] = [
    landmark("width", "the table's width"),
    landmark("depth", "the table's depth"),
    landmark("setup", "the depth of the Tibetan set-up zone"),
    landmark("line", "the line that the British must pass"),
    landmark("wall_west", "the west end of the first wall"),
    landmark("wall_east", "its east end"),
    landmark("centre", "its middle"),
    landmark(
        "west_flank",
        "the middle of the rough ground west of that, or of the gap beside the wall",
    ),
    landmark("east_flank", "the same to the east"),
];

pub(crate) fn landmarks(ground: &Ground) -> [f32; 9] {
    let width = ground.size.x;
    let wall = ground.walls.first().filter(|wall| wall.west < wall.east);
    let (west, east) = wall.map_or((width * 0.3, width * 0.7), |wall| (wall.west, wall.east));
    let centre = (west + east) / 2.0;
    let rough = || {
        ground
            .areas
            .iter()
            .filter(|area| area.going.is(Going::ROUGH))
            .map(|area| area.body.at.x)
    };
    let west_flank = rough().find(|&x| x < centre).unwrap_or(west / 2.0);
    let east_flank = rough()
        .find(|&x| x > centre)
        .unwrap_or((east + width) / 2.0);
    [
        width,
        ground.size.y,
        ground.setup,
        ground.line,
        west,
        east,
        centre,
        west_flank,
        east_flank,
    ]
}
