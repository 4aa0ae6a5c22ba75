//! The names that a plan may use in its places.

use crate::rules::InForce;
use crate::rules::ground::{Going, Ground, Kind};
use crate::rules::house::NEVER;
use crate::rules::reading::LARGEST;
use engine::expr::Fact;

pub(crate) struct Landmark {
    pub(crate) name: &'static str,
    about: &'static str,
    /// `None` in a battle that has no such thing.
    pub(crate) inches: fn(&InForce) -> Option<f32>,
    /// Whether it marks a feature of the ground by its distance from the west edge.
    pub(crate) is_across: bool,
}

impl Landmark {
    pub(super) fn fact(&self, rules: &InForce) -> Fact {
        let fact = Fact::decimal(self.name, 0.0, LARGEST, self.about);
        match (self.inches)(rules) {
            Some(_) => fact,
            None => fact.only(NEVER),
        }
    }
}

pub(crate) const LANDMARKS: [Landmark; 9] = [
    Landmark {
        name: "width",
        about: "the table's width",
        inches: |rules| Some(rules.ground.size.x),
        is_across: false,
    },
    Landmark {
        name: "depth",
        about: "the table's depth",
        inches: |rules| Some(rules.ground.size.y),
        is_across: false,
    },
    Landmark {
        name: "setup",
        about: "the depth of a set-up zone that lies along an edge",
        inches: |rules| rules.briefs.iter().find_map(|it| Some(it.strip()?.depth)),
        is_across: false,
    },
    Landmark {
        name: "line",
        about: "the line that must be passed, if it is square to the table",
        inches: line,
        is_across: false,
    },
    Landmark {
        name: "wall_west",
        about: "the west end of the first wall",
        inches: |rules| Some(wall_ends(&rules.ground).0),
        is_across: true,
    },
    Landmark {
        name: "wall_east",
        about: "its east end",
        inches: |rules| Some(wall_ends(&rules.ground).1),
        is_across: true,
    },
    Landmark {
        name: "centre",
        about: "its middle",
        inches: |rules| Some(centre(&rules.ground)),
        is_across: true,
    },
    Landmark {
        name: "west_flank",
        about: "the middle of the rough ground west of that, or of the gap beside the wall",
        inches: |rules| Some(west_flank(&rules.ground)),
        is_across: true,
    },
    Landmark {
        name: "east_flank",
        about: "the same to the east",
        inches: |rules| Some(east_flank(&rules.ground)),
        is_across: true,
    },
];

/// Its `y` if it runs east and west, and its `x` if north and south.
fn line(rules: &InForce) -> Option<f32> {
    let line = rules.briefs.line()?;
    let is_square = line.back.x * line.back.y == 0.0;
    is_square.then_some(line.inches.abs())
}

/// West and east. With no wall, they mark off the middle two fifths of the table.
fn wall_ends(ground: &Ground) -> (f32, f32) {
    let first = ground
        .terrain
        .pieces
        .iter()
        .find(|it| it.kind == Kind::Wall);
    let stretches = first
        .iter()
        .filter(|it| it.is_present)
        .flat_map(|it| &it.walls);
    let ends = stretches.flat_map(|wall| wall.ends()).map(|end| end.x);
    let west = ends.clone().fold(f32::INFINITY, f32::min);
    let east = ends.fold(0.0, f32::max);
    match west < east {
        true => (west, east),
        false => (ground.size.x * 0.3, ground.size.x * 0.7),
    }
}

fn centre(ground: &Ground) -> f32 {
    let (west, east) = wall_ends(ground);
    (west + east) / 2.0
}

fn middles_of_rough_ground(ground: &Ground) -> impl Iterator<Item = f32> {
    let rough = ground.areas.iter().filter(|it| it.going.is(Going::ROUGH));
    rough.map(|area| area.shape.middle.x)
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
