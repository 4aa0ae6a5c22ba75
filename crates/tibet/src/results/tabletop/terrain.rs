//! Areas and terrain, with a handle at each end, corner or side.

use crate::geometry::{Point, point};
use crate::plan::Setup;
use crate::results::scenery::Frame;
use crate::rules::ground::{self, Kind};
use engine::forms::{Alternative, Part};
use engine::params::{Kind as ParamKind, Params, Value, below};
use engine::tabletop::{Handle, Measure, Piece, Slide};
use engine::words::capital;

/// A wall can be taken hold of within this many inches of its line.
const GRIP: f32 = 0.6;
const SIDES: [&str; 4] = ["west", "east", "north", "south"];
/// The kinds that can take one another's place on the same outline.
const KINDS_OF_GROUND: [&str; 10] = [
    "rough",
    "hill",
    "rough hill",
    "wood",
    "building",
    "entrenchment",
    "road",
    "ford",
    "water",
    "cliff",
];

/// In the order in which they lie: the smaller on the larger, and walls on all.
pub(super) fn pieces(setup: &Setup, params: &Params, frame: Frame) -> Vec<Piece> {
    let terrain = &setup.ground.terrain;
    let movable = |table, name: &str, outline, piece| Movable {
        table,
        name: name.to_owned(),
        outline,
        piece,
        params,
        size: terrain.size,
    };
    let mut all = Vec::new();
    for area in terrain.places.iter().filter(|place| !place.is_terrain) {
        let table = format!("areas.{}", area.key);
        all.push(movable(table, &area.name, area.shape.corners.clone(), None));
    }
    for piece in &terrain.pieces {
        let table = format!("terrain.{}", piece.key);
        all.push(movable(table, &piece.name, outline(piece), Some(piece)));
    }
    all.sort_by(|one, other| other.spread().total_cmp(&one.spread()));
    all.into_iter().map(|it| it.piece(frame)).collect()
}

/// A wall's is a thin band, out along one face and back along the other.
fn outline(piece: &ground::Piece) -> Vec<Point> {
    if !piece.is_present {
        return Vec::new();
    }
    if let Some(shape) = &piece.shape {
        return shape.corners.clone();
    }
    let face = |inches: f32| {
        let walls = piece.walls.iter();
        walls.flat_map(move |wall| wall.ends().map(|end| end + wall.normal * inches))
    };
    face(GRIP).chain(face(-GRIP).rev()).collect()
}

fn written(places: impl IntoIterator<Item = (f64, f64)>) -> Value {
    let place = |(x, y): (f64, f64)| Value::List(vec![x.into(), y.into()]);
    Value::List(places.into_iter().map(place).collect())
}

/// An area or a piece of terrain.
struct Movable<'m> {
    table: String,
    name: String,
    outline: Vec<Point>,
    /// An area has none.
    piece: Option<&'m ground::Piece>,
    params: &'m Params,
    size: Point,
}

impl Movable<'_> {
    fn piece(self, frame: Frame) -> Piece {
        Piece {
            across: self.slide("x", ["west", "east"], self.size.x),
            down: self.slide("y", ["north", "south"], self.size.y),
            handles: self.handles(frame),
            parts: self.parts(),
            outline: frame.all(self.outline),
            trail: Vec::new(),
            name: self.name,
            id: self.table.clone(),
            table: Some(self.table),
        }
    }

    /// Twice the ground that its outline holds.
    fn spread(&self) -> f32 {
        let next = self.outline.iter().cycle().skip(1);
        let sides = self.outline.iter().zip(next);
        sides.map(|(a, b)| a.x * b.y - a.y * b.x).sum::<f32>().abs()
    }

    fn key(&self, leaf: &str) -> String {
        format!("{}.{leaf}", self.table)
    }

    fn has(&self, leaf: &str) -> bool {
        self.params.get(&self.key(leaf)).is_some()
    }

    fn measure(&self, leaf: &str) -> Option<Measure> {
        let key = self.key(leaf);
        let value = self.params.get(&key)?.number()?;
        Some(Measure { key, value })
    }

    /// A side that is left out is the table's edge.
    fn side(&self, leaf: &str) -> Measure {
        let edge = match leaf {
            "east" => self.size.x,
            "south" => self.size.y,
            _ => 0.0,
        };
        self.measure(leaf).unwrap_or(Measure {
            key: self.key(leaf),
            value: edge.into(),
        })
    }

    fn is_an_oblong(&self) -> bool {
        !["corners", "from", "x"].iter().any(|leaf| self.has(leaf))
    }

    /// By each of its places on that `axis` or, if it is given by its `sides`, by those.
    fn slide(&self, axis: &str, sides: [&str; 2], length: f32) -> Slide {
        if self.is_an_oblong() {
            return Slide::within(sides.map(|it| self.side(it)).into(), 0.0, length.into());
        }
        let leaves = self
            .params
            .iter()
            .filter_map(|it| below(&it.key, &self.table));
        let on_axis = leaves.filter(|leaf| leaf.rsplit('_').next() == Some(axis));
        let measures = on_axis.filter_map(|leaf| self.measure(leaf));
        Slide::within(measures.collect(), 0.0, length.into())
    }

    /// Each end or corner that is written as a place: its name, and its two numbers.
    fn places(&self) -> Vec<(String, Measure, Measure)> {
        let leaves = self
            .params
            .iter()
            .filter_map(|it| below(&it.key, &self.table));
        let place = |leaf: &str| {
            let stem = leaf.strip_suffix("_x")?;
            let name = match stem {
                "from" => "first end".to_owned(),
                "to" => "second end".to_owned(),
                corner => corner.replace('_', " "),
            };
            Some((
                name,
                self.measure(leaf)?,
                self.measure(&format!("{stem}_y"))?,
            ))
        };
        leaves.filter_map(place).collect()
    }

    fn handles(&self, frame: Frame) -> Vec<Handle> {
        let width = f64::from(self.size.x);
        let depth = f64::from(self.size.y);
        let handle = |name: String, x: Measure, y: Measure, bounds: [f64; 4]| {
            let [west, east, north, south] = bounds;
            Handle {
                name,
                at: frame.at(point(x.value as f32, y.value as f32)),
                across: Slide::within(vec![x], west, east),
                down: Slide::within(vec![y], north, south),
            }
        };
        if self.outline.is_empty() {
            return Vec::new();
        }
        if !self.is_an_oblong() {
            let free = |(name, x, y)| handle(name, x, y, [0.0, width, 0.0, depth]);
            return self.places().into_iter().map(free).collect();
        }
        let [west, east, north, south] = SIDES.map(|leaf| self.side(leaf));
        let near = [0.0, east.value - 1.0, 0.0, south.value - 1.0];
        let far = [west.value + 1.0, width, north.value + 1.0, depth];
        vec![
            handle("north-west corner".to_owned(), west, north, near),
            handle("south-east corner".to_owned(), east, south, far),
        ]
    }

    fn parts(&self) -> Vec<Part> {
        let mut parts = vec![Part::Name {
            key: self.key("name"),
            now: self.name.clone(),
        }];
        parts.extend(self.kind());
        let lead = format!("{}: ", self.name);
        for param in self.params.iter() {
            let leaf = below(&param.key, &self.table);
            if leaf.is_some_and(|leaf| leaf == "owner" || param.kind != ParamKind::Other) {
                parts.push(Part::Field {
                    key: param.key.clone(),
                    label: param.description.trim_start_matches(&lead).to_owned(),
                });
            }
        }
        let alternatives = [self.new_outlines(), self.new_settings()].into_iter();
        parts.push(Part::Menu {
            label: "Change it",
            alternatives: alternatives.flatten().collect(),
        });
        parts
    }

    fn kind(&self) -> Option<Part> {
        let now = self.params.get(&self.key("kind"))?.value.to_string();
        let alternative = |kind: &str| Alternative::new(capital(kind), self.key("kind"), kind);
        KINDS_OF_GROUND.contains(&&*now).then(|| Part::Choice {
            label: "Kind",
            now: capital(&now),
            alternatives: KINDS_OF_GROUND.map(alternative).into(),
        })
    }

    fn is_a_wall(&self) -> bool {
        self.piece
            .is_some_and(|it| matches!(it.kind, Kind::Wall | Kind::Gate))
    }

    fn new_outlines(&self) -> Vec<Alternative> {
        let corners = |label: &str, places: Vec<(f64, f64)>| {
            Alternative::new(label, self.key("corners"), written(places))
        };
        if self.is_an_oblong() {
            let [west, east, north, south] = SIDES.map(|leaf| self.side(leaf).value);
            let places = vec![(west, north), (east, north), (east, south), (west, south)];
            let freed = corners("Let each corner move on its own", places);
            return vec![freed.without(SIDES.map(|leaf| self.key(leaf)))];
        }
        let places = self.places().into_iter();
        let places: Vec<_> = places.map(|(_, x, y)| (x.value, y.value)).collect();
        if !self.has("corners") && !self.is_a_wall() {
            return Vec::new();
        }
        let mut all = Vec::new();
        for (place, pair) in places.windows(2).enumerate() {
            let between = |one: f64, other: f64| one.midpoint(other).round();
            let middle = (between(pair[0].0, pair[1].0), between(pair[0].1, pair[1].1));
            let mut more = places.clone();
            more.insert(place + 1, middle);
            let mut added = corners(&format!("Add a corner after corner {}", place + 1), more);
            // A run of wall would otherwise close into a compound at its fourth corner.
            if self.is_a_wall() && places.len() < 4 {
                let closed = self.params.get(&self.key("closed"));
                added = added.and(
                    self.key("closed"),
                    closed.map_or(false.into(), |it| it.value.clone()),
                );
            }
            all.push(added.without(["from", "to"].map(|leaf| self.key(leaf))));
        }
        for place in (0..places.len()).filter(|_| places.len() > 2) {
            let mut fewer = places.clone();
            fewer.remove(place);
            all.push(corners(&format!("Take out corner {}", place + 1), fewer));
        }
        all
    }

    fn new_settings(&self) -> Vec<Alternative> {
        let mut all = Vec::new();
        let is_a_gate = self.piece.is_some_and(|it| it.kind == Kind::Gate);
        if self.is_a_wall() && !is_a_gate && !self.has("high") {
            all.push(Alternative::new(
                "Make it too high to cross",
                self.key("high"),
                true,
            ));
        }
        if self.is_a_wall() && !self.has("strength") {
            let weak = Alternative::new("Let guns breach it", self.key("strength"), 10);
            all.push(if is_a_gate {
                weak
            } else {
                weak.and(self.key("high"), true)
            });
        }
        all
    }
}
