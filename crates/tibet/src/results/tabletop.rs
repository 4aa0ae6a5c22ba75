//! The terrain and starting places as things to drag, and what can be added to them.

use super::board;
use super::scenery::Frame;
use crate::geometry::{Point, point};
use crate::plan::{PlannedUnit, Setup};
use crate::play::Field;
use crate::rules::ground::{self, Edge};
use crate::rules::{Role, Side};
use engine::params::{Params, Value, below};
use engine::tabletop::{Force, Measure, Piece, Setting, Slide, Spare, Tabletop, UnitKind};
use engine::words::label;

/// A wall can be taken hold of within this many inches of its line.
const GRIP: f32 = 0.6;

pub(crate) fn tabletop(setup: &Setup, params: &Params) -> Tabletop {
    let under = |table: &'static str, leaf: &'static str| {
        params.iter().filter_map(move |param| {
            Some((param.key.strip_prefix(table)?.strip_suffix(leaf)?, param))
        })
    };
    let frame = board::frame(setup, &Field::new(setup, setup.armies()));
    let terrain = &setup.ground.terrain;
    let movable = |table, name: &str, outline: Vec<Point>| Movable {
        table,
        name: name.to_owned(),
        outline,
        params,
        size: terrain.size,
    };
    let areas = terrain.places.iter().filter(|place| !place.is_terrain);
    let areas = areas.map(|it| {
        movable(
            format!("areas.{}", it.key),
            &it.name,
            it.shape.corners.clone(),
        )
    });
    let pieces = terrain.pieces.iter();
    let pieces = pieces.map(|it| movable(format!("terrain.{}", it.key), &it.name, outline(it)));
    let terrain = areas.chain(pieces).filter(|it| !it.outline.is_empty());
    let terrain = terrain.map(|it| it.piece(frame));
    let units = setup
        .units()
        .filter(|unit| !unit.is_emplaced() && !unit.is_late())
        .map(|unit| start(setup, unit, frame));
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
                side: setup.sides[side].adjective.clone(),
                kinds: kinds(side),
            })
            .into(),
        grid: None,
    }
}

/// A wall's is a thin band, out along one face and back along the other.
fn outline(piece: &ground::Piece) -> Vec<Point> {
    if let Some(shape) = &piece.shape {
        return shape.corners.clone();
    }
    let face = |inches: f32| {
        let walls = piece.walls.iter();
        walls.flat_map(move |wall| wall.ends().map(|end| end + wall.normal * inches))
    };
    face(GRIP).chain(face(-GRIP).rev()).collect()
}

/// An area or a piece of terrain.
struct Movable<'m> {
    table: String,
    name: String,
    outline: Vec<Point>,
    params: &'m Params,
    size: Point,
}

impl Movable<'_> {
    fn piece(self, frame: Frame) -> Piece {
        Piece {
            across: self.slide("x", ["west", "east"], self.size.x),
            down: self.slide("y", ["north", "south"], self.size.y),
            outline: frame.all(self.outline),
            name: self.name,
            table: Some(self.table),
        }
    }

    /// By each of its places on that `axis` or, if it is given by its `sides`, by those.
    fn slide(&self, axis: &str, sides: [&str; 2], length: f32) -> Slide {
        let length = f64::from(length);
        let place = |param: &engine::params::Param| {
            let leaf = below(&param.key, &self.table)?;
            let is_on_axis = leaf.rsplit('_').next() == Some(axis);
            Some(Measure {
                value: param.number().filter(|_| is_on_axis)?,
                key: param.key.clone(),
            })
        };
        let side = |(leaf, usual)| {
            let key = format!("{}.{leaf}", self.table);
            let value = self.params.get(&key).and_then(|it| it.number());
            let value = value.unwrap_or(usual);
            Measure { key, value }
        };
        let mut measures: Vec<_> = self.params.iter().filter_map(place).collect();
        if measures.is_empty() {
            measures.extend(sides.into_iter().zip([0.0, length]).map(side));
        }
        let values = || measures.iter().map(|measure| measure.value);
        Slide {
            least: -values().fold(length, f64::min),
            most: (length - values().fold(0.0, f64::max)).max(0.0),
            measures,
        }
    }
}

/// A unit that marches on slides along its edge, and one that sets up stays within the bounds of its zone.
fn start(setup: &Setup, unit: &PlannedUnit, frame: Frame) -> Piece {
    let side = unit.profile.side;
    let address = unit.label.own_address().written(&setup.kinds);
    let table = ground::Shape::between(Point::default(), setup.ground.size);
    let zone = setup.briefs[side].zone.as_ref();
    let bounds = zone.map_or(table.bounds, |zone| zone.shape.bounds);
    let at = point(unit.start.at.x.round(), unit.start.at.y.round());
    let room = bounds.half - unit.start.extent();
    let least = bounds.at - room - at;
    let most = bounds.at + room - at;
    let slide = |leaf: &str, along: Edge| {
        if unit
            .entry
            .is_some_and(|it| it.runs_east() != along.runs_east())
        {
            return Slide::default();
        }
        Slide {
            measures: vec![Measure {
                key: format!("{}.orders.{address}.start.{leaf}", setup.sides[side].key),
                value: along.along(at).into(),
            }],
            least: along.along(least).min(0.0).into(),
            most: along.along(most).max(0.0).into(),
        }
    };
    Piece {
        name: unit.name.clone(),
        table: None,
        outline: frame.all(unit.start.corners()),
        across: slide("x", Edge::North),
        down: slide("y", Edge::West),
    }
}

/// Each is put down where it is legal, to be dragged from there.
fn spares(setup: &Setup) -> Vec<Spare> {
    let size = setup.ground.size;
    let x = f64::from((size.x / 2.0).round());
    let y = f64::from((size.y * 0.6).round());
    let spare = |name, kind: &'static str, keys: &[(&'static str, Value)]| {
        let keys = [("kind", kind.into())]
            .into_iter()
            .chain(keys.iter().cloned());
        Spare {
            name,
            table: format!("terrain.{kind}"),
            settings: keys.map(|(key, value)| Setting { key, value }).collect(),
        }
    };
    let area = |reach: f64| {
        [
            ("west", (x - reach).into()),
            ("east", (x + reach).into()),
            ("north", (y - reach).into()),
            ("south", (y + reach).into()),
        ]
    };
    let run = |half: f64, key, value: Value| {
        let end = |x: f64| Value::List(vec![x.into(), y.into()]);
        [("from", end(x - half)), ("to", end(x + half)), (key, value)]
    };
    let owner = setup.sides[setup.briefs.first_to_set_up()].key.as_str();
    let named_area = Spare {
        name: "Named area",
        table: "areas.area".to_owned(),
        settings: area(6.0).map(|(key, value)| Setting { key, value }).into(),
    };
    vec![
        spare("Wall", "wall", &run(6.0, "high", false.into())),
        spare("High wall", "wall", &run(6.0, "high", true.into())),
        spare("Gate", "gate", &run(3.0, "owner", owner.into())),
        spare("Sangar", "sangar", &[("x", 6.into()), ("y", 4.into())]),
        spare("Rough ground", "rough", &area(5.0)),
        spare("Hill", "hill", &area(5.0)),
        spare("Wood", "wood", &area(5.0)),
        spare("Building", "building", &area(3.0)),
        spare("Entrenchment", "entrenchment", &area(3.0)),
        spare("Road", "road", &run(10.0, "width", 4.into())),
        spare("Water", "water", &area(3.0)),
        spare("Ford", "ford", &area(3.0)),
        spare("Cliff", "cliff", &area(3.0)),
        named_area,
    ]
}
