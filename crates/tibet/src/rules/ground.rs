//! The table and its terrain.

use super::reading::{inches, name, names};
use crate::geometry::{Body, Point, Stretch, TOUCHING, between, greater, lesser, point};
use engine::Result;
use engine::params::Reader;

pub(super) const MOST_PIECES: usize = 32;
pub(crate) const SANGAR_HALF: Point = point(2.0, 2.0);

/// What the ground is like at a place: a set of the constants below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Going(u8);

impl Going {
    pub(crate) const ROUGH: Self = Self(1);
    pub(crate) const HILL: Self = Self(2);
    pub(crate) const BUILDING: Self = Self(4);
    pub(crate) const TRENCH: Self = Self(8);
    pub(crate) const SANGAR: Self = Self(16);
    /// Some of a unit is near enough to the line of a wall that it may have cover.
    pub(crate) const BY_WALL: Self = Self(32);
    pub(crate) const ROUGH_HILL: Self = Self::ROUGH.and(Self::HILL);
    pub(crate) const WORKS: Self = Self::BUILDING.and(Self::TRENCH).and(Self::SANGAR);

    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it is any of `kinds`.
    pub(crate) fn is(self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }
}

const KINDS: [(&str, Option<Going>); 8] = [
    ("wall", None),
    ("rough", Some(Going::ROUGH)),
    ("hill", Some(Going::HILL)),
    ("rough hill", Some(Going::ROUGH_HILL)),
    ("building", Some(Going::BUILDING)),
    ("fort", Some(Going::BUILDING)),
    ("entrenchment", Some(Going::TRENCH)),
    ("sangar", Some(Going::SANGAR)),
];

#[derive(Clone)]
pub(crate) struct Area {
    /// Its name under `[terrain]`.
    pub(crate) key: String,
    pub(crate) going: Going,
    pub(crate) body: Body,
}

/// A wall runs from west to east.
#[derive(Clone, Copy)]
pub(crate) struct Wall {
    pub(crate) west: f32,
    pub(crate) east: f32,
    pub(crate) y: f32,
}

impl Wall {
    pub(crate) fn spans(&self, x: f32) -> bool {
        (self.west < x) & (x < self.east)
    }

    fn body(&self) -> Body {
        Body::upright(
            point((self.west + self.east) / 2.0, self.y),
            point((self.east - self.west) / 2.0, 0.0),
        )
    }

    /// The facing of those at `place` who stand square to it.
    pub(crate) fn faced_from(&self, place: Point) -> Point {
        point(0.0, if place.y < self.y { 1.0 } else { -1.0 })
    }

    /// Whether two places are on opposite sides of its line.
    pub(crate) fn parts(&self, one: Point, other: Point) -> bool {
        (one.y < self.y) != (other.y < self.y)
    }

    /// Whether `place` is on the Tibetans' side of it.
    pub(super) fn shelters(&self, place: Point) -> bool {
        self.spans(place.x) && place.y < self.y
    }

    /// How far along the line between two places it stands, from 0 to 1, if it is in the way.
    #[inline(always)]
    fn crossing(&self, from: Point, to: Point) -> Option<f32> {
        if !self.parts(from, to) {
            return None;
        }
        let share = (self.y - from.y) / (to.y - from.y);
        self.spans(from.x + (to.x - from.x) * share)
            .then_some(share)
    }
}

#[derive(Clone)]
pub(crate) struct Ground {
    pub(crate) size: Point,
    /// How far from their edge the Tibetans may set up.
    pub(crate) setup: f32,
    /// The line that the British must pass.
    pub(crate) line: f32,
    pub(crate) walls: Vec<Wall>,
    pub(crate) areas: Vec<Area>,
    /// The hills and buildings that something could be behind.
    tall: Vec<Body>,
    wall_cover: f32,
    overlook: f32,
}

impl Ground {
    pub(super) fn read(reader: &Reader) -> Result<Self> {
        let size = point(
            inches(reader.at("table.width"), 24.0)?,
            inches(reader.at("table.depth"), 24.0)?,
        );
        let mut ground = Self {
            size,
            setup: inches(reader.at("table.setup"), 4.0)?,
            line: 0.0,
            walls: Vec::new(),
            areas: Vec::new(),
            tall: Vec::new(),
            wall_cover: inches(reader.at("table.wall_cover"), 0.0)?,
            overlook: inches(reader.at("table.overlook"), 0.0)?,
        };
        if ground.setup > size.y {
            return Err(reader
                .at("table.setup")
                .problem("the set-up zone is deeper than the table"));
        }
        for key in names(reader, "terrain", MOST_PIECES)? {
            ground.add(reader, &format!("terrain.{key}"))?;
        }
        let whole_edge = |body: &Body| {
            body.half.y * 2.0 >= size.y
                && (body.at.x <= body.half.x || body.at.x + body.half.x >= size.x)
        };
        let tall = ground
            .areas
            .iter()
            .filter(|area| area.going.is(Going::HILL.and(Going::BUILDING)));
        ground.tall = tall
            .map(|area| area.body)
            .filter(|body| !whole_edge(body))
            .collect();
        let line = reader
            .at("victory.line")
            .about("Line that the British must pass");
        ground.line = match ground.walls.first() {
            _ if reader.has("victory.line") => {
                line.step(1.0).number(1.0..=f64::from(size.y).floor())? as f32
            }
            Some(wall) => wall.y,
            None => {
                return Err(line
                    .problem("this battle has no wall, and no other line for the British to pass")
                    .help("play `guru` or `karo-pass`; in a battle of your own, give `victory.line = 12`"));
            }
        };
        Ok(ground)
    }

    fn add(&mut self, reader: &Reader, table: &str) -> Result<()> {
        let name = name(reader, table)?;
        let at = |leaf: &str, about: &str| {
            reader
                .at(format!("{table}.{leaf}"))
                .about(format!("{name}: {about}"))
        };
        let measure = |leaf, about| inches(at(leaf, about), 0.0);
        let edge = |leaf, otherwise| match reader.has(&format!("{table}.{leaf}")) {
            true => inches(at(leaf, &format!("{leaf} side")), 0.0),
            false => Ok(otherwise),
        };
        let going = at("kind", "kind of terrain").name(&KINDS)?;
        let middle = || {
            Ok(point(
                measure("x", "inches from west edge")?,
                measure("y", "inches from north edge")?,
            ))
        };
        let body = match going {
            None => Body::upright(middle()?, point(measure("length", "length")? / 2.0, 0.0)),
            Some(Going::SANGAR) => Body::upright(middle()?, SANGAR_HALF),
            Some(_) => {
                let near = point(edge("west", 0.0)?, edge("north", 0.0)?);
                let far = point(edge("east", self.size.x)?, edge("south", self.size.y)?);
                Body::upright((near + far) * 0.5, (far - near) * 0.5)
            }
        };
        if body.half.x < 0.0 || body.half.y < 0.0 || !self.has_place(body.at) {
            let Point { x, y } = self.size;
            return Err(reader
                .at(table)
                .problem(format!("`{table}` is off the table, or inside out"))
                .help(format!(
                    "measure from the west edge (0 to {x}) and from the north edge (0 to {y})"
                )));
        }
        if reader.has(&format!("{table}.present")) && !at("present", "on the table").switch()? {
            // A wall that is taken away still marks the line.
            self.walls.extend(going.is_none().then_some(Wall {
                west: body.at.x,
                east: body.at.x,
                y: body.at.y,
            }));
            return Ok(());
        }
        match going {
            Some(going) => self.areas.push(Area {
                key: table.trim_start_matches("terrain.").to_owned(),
                going,
                body,
            }),
            None => self.walls.push(Wall {
                west: (body.at.x - body.half.x).max(0.0),
                east: (body.at.x + body.half.x).min(self.size.x),
                y: body.at.y,
            }),
        }
        Ok(())
    }

    /// Whether all of `body` is on the table.
    #[inline(always)]
    pub(crate) fn holds(&self, body: &Body) -> bool {
        let offset = body.at - self.size * 0.5;
        let room = self.size * 0.5 - body.extent();
        (offset.x.abs() <= room.x + TOUCHING) & (offset.y.abs() <= room.y + TOUCHING)
    }

    /// `body`, moved as little as will put all of it on the table.
    #[inline(always)]
    pub(crate) fn brought_on(&self, body: Body) -> Body {
        let least = body.extent();
        let most = self.size - least;
        Body {
            at: point(
                between(body.at.x, least.x, most.x),
                between(body.at.y, least.y, most.y),
            ),
            ..body
        }
    }

    #[inline(always)]
    pub(crate) fn has_place(&self, place: Point) -> bool {
        (0.0..=self.size.x).contains(&place.x) && (0.0..=self.size.y).contains(&place.y)
    }

    /// A sangar holds only its own `garrison`: to a whole unit it is no cover.
    #[inline(always)]
    pub(crate) fn going(&self, place: Point, garrison: bool) -> Going {
        let inside = |area: &Area| {
            let offset = place - area.body.at;
            let half = area.body.half;
            u8::from((offset.x.abs() <= half.x) & (offset.y.abs() <= half.y)) * area.going.0
        };
        let all = self.areas.iter().fold(0, |all, area| all | inside(area));
        Going(if garrison {
            all
        } else {
            all & !Going::SANGAR.0
        })
    }

    /// What a unit is in, which its middle decides, and whether it is by a wall.
    #[inline(always)]
    pub(crate) fn going_under(&self, body: &Body, garrison: bool) -> Going {
        let near = self.wall_cover + body.facing.x.abs() * body.half.x;
        let by_wall = self
            .walls
            .iter()
            .any(|wall| (body.at.y - wall.y).abs() <= near);
        Going(self.going(body.at, garrison).0 | (Going::BY_WALL.0 * u8::from(by_wall)))
    }

    /// How far along the line between two places the rough ground begins, from 0 to 1.
    #[inline(always)]
    pub(crate) fn rough_between(&self, from: Point, to: Point) -> Option<f32> {
        let run = to - from;
        let share = |offset: f32, half: f32, run: f32| match offset.abs() > half {
            true => (offset.abs() - half) / run.abs(),
            false => 0.0,
        };
        let mut first = None;
        for Area { going, body, .. } in &self.areas {
            if going.is(Going::ROUGH) && body.cuts(from, to) {
                let offset = body.at - from;
                let across = share(offset.x, body.half.x, run.x);
                let entry = greater(across, share(offset.y, body.half.y, run.y));
                first = Some(first.map_or(entry, |first| lesser(first, entry)));
            }
        }
        first
    }

    /// How far along the line between two places the first wall stands, from 0 to 1.
    #[inline(always)]
    pub(crate) fn wall_between(&self, from: Point, to: Point) -> Option<f32> {
        let mut first = None;
        for wall in &self.walls {
            if let Some(share) = wall.crossing(from, to) {
                first = Some(first.map_or(share, |first| lesser(first, share)));
            }
        }
        first
    }

    /// The wall that `body` stands astride.
    #[inline(always)]
    pub(crate) fn wall_under(&self, body: &Body) -> Option<Body> {
        let extent = body.extent();
        for wall in &self.walls {
            // There is no more to measure if the wall runs right across the unit.
            let across = wall.spans(body.at.x - extent.x) & wall.spans(body.at.x + extent.x);
            if (body.at.y - wall.y).abs() < extent.y - TOUCHING
                && wall.west < wall.east
                && (across || wall.body().overlaps(body))
            {
                return Some(wall.body());
            }
        }
        None
    }

    /// The wall that `place` is close enough to for cover.
    #[inline(always)]
    pub(crate) fn wall_at(&self, place: Point) -> Option<&Wall> {
        self.walls
            .iter()
            .find(|wall| (place.y - wall.y).abs() <= self.wall_cover && wall.spans(place.x))
    }

    /// The wall that `body` stands square behind, facing it.
    #[inline(always)]
    pub(crate) fn wall_lined_by(&self, body: &Body) -> Option<&Wall> {
        self.wall_at(body.at)
            .filter(|wall| body.facing == wall.faced_from(body.at))
    }

    /// The wall that `place` is close behind, as seen from `from`.
    #[inline(always)]
    pub(crate) fn wall_before(&self, from: Point, place: Point) -> Option<&Wall> {
        self.walls.iter().find(|wall| {
            (place.y - wall.y).abs() <= self.wall_cover && wall.crossing(from, place).is_some()
        })
    }

    /// How many inches of the front of `target` are close behind `wall`, as seen from `from`.
    #[inline(always)]
    pub(crate) fn covered(&self, wall: &Wall, from: Point, target: &Body) -> f32 {
        let at = target.at;
        let along = target.facing.right();
        let onward = wall.faced_from(from).y;
        // Its middle is so far behind the wall, and each inch to its right so much deeper.
        let behind = (at.y - wall.y) * onward;
        let deeper = along.y * onward;
        let slant = deeper.abs() * target.half.x;
        if behind > self.wall_cover + slant || behind <= -slant || from.y == wall.y {
            return 0.0;
        }
        let mut front = Stretch::of(target);
        if deeper != 0.0 {
            front = front
                .wherever(behind, deeper)
                .wherever(self.wall_cover - behind, -deeper);
        }
        if !(wall.spans(at.x - target.half.x) & wall.spans(at.x + target.half.x)) {
            front = front
                .wherever(at.x - wall.west, along.x)
                .wherever(wall.east - at.x, -along.x);
        }
        if !wall.spans(from.x) {
            // Those whom he sees round its nearer end.
            let (end, inward) = if from.x <= wall.west {
                (wall.west, 1.0)
            } else {
                (wall.east, -1.0)
            };
            let short = (wall.y - from.y) * onward;
            let wide = (end - from.x) * inward;
            let inside = (at.x - end) * inward;
            let further = along.x * inward;
            front = front.wherever(
                inside * short - behind * wide,
                further * short - deeper * wide,
            );
        }
        front.inches()
    }

    /// Whether men on a hill at `from` see behind `wall`.
    pub(crate) fn overlooks(&self, from: Point, wall: &Wall) -> bool {
        !wall.spans(from.x) && (from.y - wall.y).abs() <= self.overlook
    }

    /// A hill or a building hides those beyond it, but not those on it or in it.
    #[inline(always)]
    pub(crate) fn hides(&self, from: Point, to: Point) -> bool {
        self.tall
            .iter()
            .any(|body| body.cuts(from, to) && !body.holds(from) && !body.holds(to))
    }
}
