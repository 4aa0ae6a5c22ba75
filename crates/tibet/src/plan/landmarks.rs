//! The names that a plan may use in its places.

use crate::rules::ground::{Going, Ground};
use crate::rules::reading::LARGEST;
use engine::expr::Fact;

pub(crate) struct Landmark {
    pub(crate) name: &'static str,
    about: &'static str,
    pub(crate) inches: fn(&Ground) -> f32,
    /// Whether it marks a feature of the ground by its distance from the west edge.
    pub(crate) is_across: bool,
}

impl Landmark {
    pub(super) fn fact(&self) -> Fact {
        Fact::decimal(self.name, 0.0, LARGEST, self.about)
    }
}

pub(crate) const LANDMARKS: [Landmark; 9] = [
    Landmark {
        name: "width",
        about: "the table's width",
        inches: |ground| ground.size.x,
        is_across: false,
    },
    Landmark {
        name: "depth",
        about: "the table's depth",
        inches: |ground| ground.size.y,
        is_across: false,
    },
    Landmark {
        name: "setup",
        about: "the depth of the Tibetan set-up zone",
        inches: |ground| ground.setup,
        is_across: false,
    },
    Landmark {
        name: "line",
        about: "the line that the British must pass",
        inches: |ground| ground.line,
        is_across: false,
    },
    Landmark {
        name: "wall_west",
        about: "the west end of the first wall",
        inches: |ground| wall_ends(ground).0,
        is_across: true,
    },
    Landmark {
        name: "wall_east",
        about: "its east end",
        inches: |ground| wall_ends(ground).1,
        is_across: true,
    },
    Landmark {
        name: "centre",
        about: "its middle",
        inches: centre,
        is_across: true,
    },
    Landmark {
        name: "west_flank",
        about: "the middle of the rough ground west of that, or of the gap beside the wall",
        inches: west_flank,
        is_across: true,
    },
    Landmark {
        name: "east_flank",
        about: "the same to the east",
        inches: east_flank,
        is_across: true,
    },
];

/// West and east. With no wall, they mark off the middle two fifths of the table.
fn wall_ends(ground: &Ground) -> (f32, f32) {
    match ground.walls.first().filter(|wall| wall.west < wall.east) {
        Some(wall) => (wall.west, wall.east),
        None => (ground.size.x * 0.3, ground.size.x * 0.7),
    }
}

fn centre(ground: &Ground) -> f32 {
    let (west, east) = wall_ends(ground);
    (west + east) / 2.0
}

fn middles_of_rough_ground(ground: &Ground) -> impl Iterator<Item = f32> {
    let rough = ground.areas.iter().filter(|it| it.going.is(Going::ROUGH));
    rough.map(|area| area.body.at.x)
}

fn west_flank(ground: &Ground) -> f32 {
    let (west, _) = wall_ends(ground);
    let rough = middles_of_rough_ground(ground).find(|&x| x < centre(ground));
    rough.unwrap_or(west / 2.0)
}

fn east_flank(ground: &Ground) -> f32 {
    let (_, east) = wall_ends(ground);
    let rough = middles_of_rough_ground(ground).find(|&x| x > centre(ground));
    rough.unwrap_or((east + ground.size.x) / 2.0)
}
