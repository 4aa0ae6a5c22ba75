//! The terrain and starting places as things to drag, and what can be added to them.

use crate::geometry::Body;
use crate::plan::{PlannedUnit, Setup};
use crate::rules::{Role, Side};
use engine::params::Params;
use engine::tabletop::{Force, Measure, Piece, Setting, Slide, Spare, Tabletop, UnitKind};
use engine::words::label;

pub(crate) fn tabletop(setup: &Setup, params: &Params) -> Tabletop {
    let under = |table: &'static str, leaf: &'static str| {
        params.iter().filter_map(move |param| {
            Some((param.key.strip_prefix(table)?.strip_suffix(leaf)?, param))
        })
    };
    let terrain = under("terrain.", ".kind").map(|(name, _)| terrain(setup, params, name));
    let units = setup
        .units()
        .filter(|unit| !unit.is_emplaced() && !unit.is_late())
        .map(|unit| start(setup, unit));
    let kinds = |side: Side| {
        let fielded = under("units.", ".role")
            .filter(|(_, role)| role.value.to_string() != Role::Sangars.key());
        let name = |kind| {
            params
                .get(&format!("units.{kind}.name"))
                .map_or(label(kind), |name| name.value.to_string())
        };
        fielded
            .map(|(kind, _)| UnitKind {
                key: format!("forces.{}.{kind}", setup.sides[side].key.as_str()),
                name: name(kind),
            })
            .collect()
    };
    Tabletop {
        pieces: terrain.chain(units).collect(),
        spares: spares(setup),
        forces: Side::BOTH
            .map(|side| Force {
                side: ["First", "Second"][side as usize],
                kinds: kinds(side),
            })
            .into(),
        grid: None,
    }
}

fn oblong([west, east, north, south]: [f64; 4]) -> Vec<(f64, f64)> {
    vec![(west, north), (east, north), (east, south), (west, south)]
}

fn terrain(setup: &Setup, params: &Params, name: &str) -> Piece {
    let table = format!("terrain.{name}");
    let size = setup.ground.size;
    let width = f64::from(size.x);
    let depth = f64::from(size.y);
    let number = |leaf: &str, usual| {
        params
            .get(&format!("{table}.{leaf}"))
            .and_then(|it| it.number())
            .unwrap_or(usual)
    };
    let slide = |leaves: &[(&str, f64)], (first, last): (f64, f64), most: f64| Slide {
        measures: leaves
            .iter()
            .map(|&(leaf, now)| Measure {
                key: format!("{table}.{leaf}"),
                value: now,
            })
            .collect(),
        least: (-first).min(0.0),
        most: (most - last).max(0.0),
    };
    let (sides, across, down);
    if params.get(&format!("{table}.x")).is_some() {
        let x = number("x", 0.0);
        let y = number("y", 0.0);
        let length = number("length", 4.0);
        let thick = if params.get(&format!("{table}.length")).is_some() {
            0.6
        } else {
            2.0
        };
        sides = [x - length / 2.0, x + length / 2.0, y - thick, y + thick];
        across = vec![("x", x)];
        down = vec![("y", y)];
    } else {
        sides = [
            number("west", 0.0),
            number("east", width),
            number("north", 0.0),
            number("south", depth),
        ];
        across = vec![("west", sides[0]), ("east", sides[1])];
        down = vec![("north", sides[2]), ("south", sides[3])];
    }
    let [west, east, north, south] = sides;
    let across = slide(&across, (west, east), width);
    let down = slide(&down, (north, south), depth);
    Piece {
        name: label(name),
        outline: oblong(sides),
        across,
        down,
        table: Some(table),
    }
}

fn start(setup: &Setup, unit: &PlannedUnit) -> Piece {
    let Body { at, half, .. } = unit.start;
    let ground = &setup.ground;
    let address = unit.label.own_address().written(&setup.kinds);
    let slide = |leaf: &str, at: f32, half: f32, most: f32| Slide {
        measures: vec![Measure {
            key: format!(
                "{}.orders.{address}.start.{leaf}",
                setup.sides[unit.profile.side].key.as_str()
            ),
            value: at.round().into(),
        }],
        least: (half - at.round()).min(0.0).into(),
        most: (most - half - at.round()).max(0.0).into(),
    };
    Piece {
        name: unit.name.clone(),
        table: None,
        outline: oblong(
            [at.x - half.x, at.x + half.x, at.y - half.y, at.y + half.y].map(f64::from),
        ),
        across: slide("x", at.x, half.x, ground.size.x),
        down: if unit.profile.side == Side::First {
            Slide::default()
        } else {
            slide("y", at.y, half.y, ground.size.y)
        },
    }
}

/// Each is put down where it is legal, to be dragged from there.
fn spares(setup: &Setup) -> Vec<Spare> {
    let [x, y, setup_y] =
        [setup.ground.size.x / 2.0, setup.ground.size.y * 0.6, 4.0].map(|it| f64::from(it.round()));
    let spare = |name, kind: &'static str, measures: &[(&'static str, f64)]| Spare {
        name,
        table: format!("terrain.{kind}"),
        settings: [("kind", kind.into())]
            .into_iter()
            .chain(measures.iter().map(|&(leaf, it)| (leaf, it.into())))
            .map(|(key, value)| Setting { key, value })
            .collect(),
    };
    let area = |reach: f64| {
        [
            ("west", x - reach),
            ("east", x + reach),
            ("north", y - reach),
            ("south", y + reach),
        ]
    };
    vec![
        spare("Wall", "wall", &[("x", x), ("y", y), ("length", 12.0)]),
        spare("Sangar", "sangar", &[("x", 6.0), ("y", setup_y.max(2.0))]),
        spare("Rough ground", "rough", &area(5.0)),
        spare("Hill", "hill", &area(5.0)),
        spare("Building", "building", &area(3.0)),
        spare("Entrenchment", "entrenchment", &area(3.0)),
    ]
}
