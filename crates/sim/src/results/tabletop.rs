//! The map as hexes to paint, and to lay a route through.

use super::board::{corners, planned};
use crate::policy::Plan;
use crate::rules::Setup;
use engine::tabletop::{Brush, Grid, Hex, Region, Tabletop};

const OFF_THE_MAP: &str = "Off the map";
const OFF_THE_MAP_LETTER: char = '.';

pub(crate) fn tabletop(setup: &Setup, plan: &Plan) -> Tabletop {
    let map = &setup.rules.map;
    let ground = &setup.rules.ground;
    let names = |hexes: Vec<usize>| hexes.into_iter().map(|hex| map.name(hex)).collect();
    let hex = |hex: usize| Hex {
        name: map.name(hex),
        row: hex / map.columns,
        column: hex % map.columns,
        terrain: map
            .terrain(hex)
            .map_or(OFF_THE_MAP, |terrain| &ground.terrain(terrain).label)
            .to_owned(),
        outline: corners(map, hex),
        next: names(map.steps(hex).collect()),
        begins: map.adjoins(map.start(), hex),
        ends: map.is_river(hex),
    };
    let brushes = ground.terrains.iter().filter_map(|terrain| {
        Some(Brush {
            letter: terrain.letter?,
            terrain: terrain.label.clone(),
        })
    });
    let eraser = Brush {
        letter: OFF_THE_MAP_LETTER,
        terrain: OFF_THE_MAP.to_owned(),
    };
    let regions = setup.rules.places.iter().map(|place| Region {
        key: format!("{}.hexes", place.key()),
        title: place.title.clone(),
        hexes: names(place.hexes.clone()),
    });
    let grid = Grid {
        regions: regions.collect(),
        key: "map.grid",
        brushes: brushes.chain([eraser]).collect(),
        hexes: (0..map.hexes()).map(hex).collect(),
        route_key: "policy.route",
        route: names(planned(&plan.routes.all[0], map)),
    };
    Tabletop {
        grid: Some(grid),
        ..Tabletop::default()
    }
}
