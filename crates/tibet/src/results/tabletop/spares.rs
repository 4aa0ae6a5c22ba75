//! What can be put on the table. Each is put down on clear ground, to be dragged from there.

use crate::geometry::{Point, point};
use crate::plan::Setup;
use crate::rules::ground::Shape;
use engine::forms::Setting;
use engine::params::Value;
use engine::tabletop::Spare;

/// Half the width and half the depth of the ground that a new piece may need, in inches.
const ROOM: Point = point(7.0, 5.0);
const SEARCH_STEP: usize = 2;

/// The place nearest to the middle of the table that has fewest things about it.
fn clear_ground(setup: &Setup) -> Point {
    let terrain = &setup.ground.terrain;
    let mut taken: Vec<_> = terrain.places.iter().map(|it| it.shape.clone()).collect();
    let present = terrain.pieces.iter().filter(|piece| piece.is_present);
    for wall in present.flat_map(|piece| &piece.walls) {
        let [one, other] = wall.ends();
        let near = point(one.x.min(other.x), one.y.min(other.y));
        let far = point(one.x.max(other.x), one.y.max(other.y));
        taken.push(Shape::between(near, far + point(0.5, 0.5)));
    }
    let zones = setup.briefs.iter().flat_map(|brief| &brief.zone);
    taken.extend(zones.map(|zone| zone.shape.clone()));

    let size = terrain.size;
    let steps =
        |room: f32, length: f32| (room as u32..=(length - room) as u32).step_by(SEARCH_STEP);
    let mut places = Vec::new();
    for y in steps(ROOM.y, size.y) {
        places.extend(steps(ROOM.x, size.x).map(|x| point(x as f32, y as f32)));
    }
    let crowding = |at: &Point| {
        let is_close = |shape: &&Shape| {
            let reach = shape.bounds.half + ROOM;
            let apart = shape.bounds.at - *at;
            apart.x.abs() < reach.x && apart.y.abs() < reach.y
        };
        let out = *at - size * 0.5;
        (taken.iter().filter(is_close).count(), out.dot(out) as u32)
    };
    places
        .into_iter()
        .min_by_key(crowding)
        .unwrap_or(size * 0.5)
}

pub(super) fn spares(setup: &Setup) -> Vec<Spare> {
    let at = clear_ground(setup);
    let [x, y] = [at.x, at.y].map(|inches| f64::from(inches.round()));
    let place = |east: f64, south: f64| Value::List(vec![(x + east).into(), (y + south).into()]);
    let spare = |name: &'static str, kind: &str, shape: Vec<Setting>| Spare {
        name,
        table: format!("terrain.{}", name.to_lowercase().replace(' ', "_")),
        settings: [vec![Setting::new("kind", kind)], shape].concat(),
    };
    let oblong = |across: f64, down: f64| {
        vec![
            Setting::new("west", x - across),
            Setting::new("east", x + across),
            Setting::new("north", y - down),
            Setting::new("south", y + down),
        ]
    };
    let run = |half: f64, key: &str, value: Value| {
        vec![
            Setting::new("from", place(-half, 0.0)),
            Setting::new("to", place(half, 0.0)),
            Setting::new(key, value),
        ]
    };
    let corners = [(-6.0, -4.0), (6.0, -4.0), (6.0, 4.0), (-6.0, 4.0)];
    let corners = Value::List(corners.map(|(east, south)| place(east, south)).into());
    let holder = setup.briefs.first_to_set_up();
    let owner = setup.sides[holder].key.as_str();
    // A sangar must lie where a side sets up.
    let zone = setup.briefs[holder].zone.as_ref();
    let within = zone.map_or(at, |zone| zone.shape.middle);
    let sangar = [("x", within.x), ("y", within.y)];
    let sangar = sangar.map(|(key, inches)| Setting::new(key, f64::from(inches.round())));
    vec![
        Spare {
            name: "Named area",
            table: "areas.area".to_owned(),
            settings: oblong(7.0, 5.0),
        },
        spare("Wall", "wall", run(6.0, "high", false.into())),
        spare("High wall", "wall", run(6.0, "high", true.into())),
        spare("Compound", "wall", vec![Setting::new("corners", corners)]),
        spare("Gate", "gate", run(3.0, "owner", owner.into())),
        spare("Sangar", "sangar", sangar.into()),
        spare("Rough ground", "rough", oblong(5.0, 4.0)),
        spare("Hill", "hill", oblong(5.0, 4.0)),
        spare("Wood", "wood", oblong(5.0, 4.0)),
        spare("Building", "building", oblong(3.0, 3.0)),
        spare("Entrenchment", "entrenchment", oblong(3.0, 3.0)),
        spare("Road", "road", run(7.0, "width", 4.into())),
        spare("Water", "water", oblong(3.0, 3.0)),
        spare("Ford", "ford", oblong(3.0, 3.0)),
        spare("Cliff", "cliff", oblong(3.0, 3.0)),
    ]
}
