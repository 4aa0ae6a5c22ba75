//! The ground as it lies now, and what play asks of it.

mod barriers;
mod edge;
mod measures;
mod shape;
mod terrain;
mod wall;
mod ways;

pub(crate) use edge::Edge;
pub(crate) use shape::Shape;
pub(crate) use terrain::{
    Changes, Fate, Kind, MOST_CHANGES, MOST_STRETCHES, Piece, Place, SANGAR_HALF, Terrain,
};
pub(crate) use wall::{Height, Wall};
pub(crate) use ways::{Signposts, Way, Ways};

use super::reading::inches;
use super::{BySide, Side, Sides};
use crate::geometry::{Body, Point, TOUCHING, between, lesser, point};
use engine::Result;
use engine::params::Reader;
use fearless_simd::{Fallback, Simd};
use std::sync::{Arc, OnceLock};

/// A unit's middle stays this far from water and cliffs.
const FOOTING: f32 = 0.25;
/// A unit in open order that touches a wall has its middle at the very limit of cover, and rounding must not decide.
const ROUNDING: f32 = 1e-4;
/// Running men make for a place this far beyond their edge, which no dice can reach.
const FAR_BEYOND: f32 = 60.0;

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

/// A piece of terrain that has a shape, and is on the table.
pub(crate) struct Area {
    pub(crate) kind: Kind,
    pub(crate) going: Going,
    pub(crate) shape: Shape,
}

/// A stretch that guns can breach, and have not yet.
pub(crate) struct WeakSpot {
    /// Its breach's place among [`Terrain::changes`].
    pub(crate) change: usize,
    pub(crate) wall: Wall,
    pub(crate) strength: u8,
}

pub(crate) struct Ground {
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) size: Point,
    /// Those that have made it so.
    pub(crate) changes: Changes,
    /// Every stretch that stands.
    pub(crate) walls: Vec<Wall>,
    /// The same for cover, with those that carry straight on from one another as one.
    pub(crate) parapets: Vec<Wall>,
    pub(crate) areas: Vec<Area>,
    pub(crate) weak_spots: Vec<WeakSpot>,
    pub(crate) ways: BySide<Ways>,
    /// To each [`Edge`].
    ways_off: BySide<[Signposts; 4]>,
    /// The hills, woods and buildings that something could be behind.
    tall: Vec<Shape>,
    roads: Vec<Shape>,
    /// The edges of water and cliffs, wherever nothing gives a way over.
    banks: Vec<Wall>,
    wall_cover: f32,
    overlook: f32,
    /// The ground after each set of changes, laid out when play first meets it. Only the first ground has these.
    changed: Vec<OnceLock<Self>>,
}

impl Ground {
    pub(super) fn read(reader: &Reader, sides: &Sides) -> Result<Arc<Self>> {
        let terrain = Arc::new(Terrain::read(reader, sides)?);
        let wall_cover = inches(reader.at("table.wall_cover"), 0.0)? + ROUNDING;
        let overlook = inches(reader.at("table.overlook"), 0.0)?;
        let sets_of_changes = 1 << terrain.changes.len();
        let mut ground = Self::lay_out(terrain, 0, wall_cover, overlook);
        ground.changed.resize_with(sets_of_changes, OnceLock::new);
        Ok(Arc::new(ground))
    }

    /// The ground as those `changes` leave this first one.
    pub(crate) fn after(&self, changes: Changes) -> &Self {
        if changes == 0 {
            return self;
        }
        self.changed[usize::from(changes)].get_or_init(|| {
            let terrain = Arc::clone(&self.terrain);
            Self::lay_out(terrain, changes, self.wall_cover, self.overlook)
        })
    }

    fn lay_out(terrain: Arc<Terrain>, changes: Changes, wall_cover: f32, overlook: f32) -> Self {
        let mut ground = Self {
            size: terrain.size,
            terrain: Arc::clone(&terrain),
            walls: Vec::new(),
            parapets: Vec::new(),
            areas: Vec::new(),
            weak_spots: Vec::new(),
            ways: BySide::default(),
            ways_off: BySide::default(),
            changes,
            tall: Vec::new(),
            roads: Vec::new(),
            banks: Vec::new(),
            wall_cover,
            overlook,
            changed: Vec::new(),
        };
        for (nth, piece) in terrain.pieces.iter().enumerate() {
            let is_gone = |fate| terrain.changes_to(nth, fate) & changes != 0;
            if !piece.is_present || is_gone(Fate::Removed) || is_gone(Fate::Opened) {
                continue;
            }
            if let Some(shape) = &piece.shape {
                ground.add_area(piece.kind, shape);
            }
            for (stretch, &wall) in piece.walls.iter().enumerate() {
                let breaches = terrain.changes_that(|change| {
                    let is_here = change.stretch.is_none_or(|only| only == stretch);
                    change.piece == nth && change.fate == Fate::Breached && is_here
                });
                let is_breached = breaches & changes != 0 && wall.height != Height::Low;
                ground.add_wall(wall, is_breached);
                if let Some(strength) = piece.strength.filter(|_| !is_breached) {
                    ground.weak_spots.push(WeakSpot {
                        change: breaches.trailing_zeros() as usize,
                        wall,
                        strength,
                    });
                }
            }
        }
        ground.banks = ground.find_banks();
        ground.ways = BySide::new(|side| {
            let high = ground.walls.iter().filter(|wall| wall.bars(side));
            let barriers = high.chain(&ground.banks).copied().collect();
            let can_stand = |place| ground.has_place(place) && ground.has_footing(place);
            Ways::round(barriers, can_stand)
        });
        ground.ways_off = BySide::new(|side| {
            let mut signposts: [Signposts; 4] = Default::default();
            for (_, edge) in Edge::ALL {
                let straight = |from| ground.straight_off(Fallback::new(), side, from, edge);
                signposts[edge as usize] = ground.ways[side].signposts(straight);
            }
            signposts
        });
        ground
    }

    #[inline(always)]
    fn straight_off<S: Simd>(&self, simd: S, side: Side, from: Point, edge: Edge) -> Option<Way> {
        let beyond = edge.level_with(from, -FAR_BEYOND, self.size);
        self.ways[side].straight(simd, from, beyond)
    }

    /// The shortest way by which men of `side` can run off the table at `edge`.
    pub(crate) fn way_off<S: Simd>(
        &self,
        simd: S,
        side: Side,
        from: Point,
        edge: Edge,
    ) -> Option<Way> {
        let signposts = &self.ways_off[side][edge as usize];
        let straight = self.straight_off(simd, side, from, edge);
        straight.or_else(|| self.ways[side].by_signposts(simd, from, signposts))
    }

    fn add_area(&mut self, kind: Kind, shape: &Shape) {
        if kind.is_tall() && !self.fills_an_edge(shape) {
            self.tall.push(shape.clone());
        }
        if kind == Kind::Road {
            self.roads.push(shape.clone());
        }
        self.areas.push(Area {
            kind,
            going: kind.going(),
            shape: shape.clone(),
        });
    }

    /// Nothing on the table can be behind such a shape.
    fn fills_an_edge(&self, shape: &Shape) -> bool {
        let corners = Shape::between(Point::default(), self.size).corners;
        shape.is_oblong && corners.iter().filter(|&&it| shape.holds(it)).count() >= 2
    }

    fn add_wall(&mut self, mut wall: Wall, is_breached: bool) {
        if wall.length() <= 0.0 {
            return;
        }
        if is_breached {
            wall.height = Height::Breach;
        }
        self.walls.push(wall);
        let mut parapet = wall;
        self.parapets.retain(|other| {
            let joined = other.joined(&parapet);
            parapet = joined.unwrap_or(parapet);
            joined.is_none()
        });
        self.parapets.push(parapet);
    }

    /// Cuts each outline that matters wherever another crosses it, and keeps the parts with dry ground on just one side.
    fn find_banks(&self) -> Vec<Wall> {
        let matters = |area: &&Area| area.kind.is_impassable() || area.kind.is_a_way_over();
        let outlines = || {
            self.areas
                .iter()
                .filter(matters)
                .flat_map(|it| &it.shape.sides)
        };
        let mut banks = Vec::new();
        for side in outlines() {
            let [from, to] = side.ends();
            let crossings = outlines().filter_map(|it| it.lengthened(TOUCHING).crossing(from, to));
            let mut shares: Vec<f32> = crossings.chain([0.0, 1.0]).collect();
            shares.sort_by(f32::total_cmp);
            let cuts: Vec<_> = shares.iter().map(|&it| from + (to - from) * it).collect();
            let is_a_bank = |part: &Wall| {
                let beside = |inches| self.is_impassable(part.middle() + part.normal * inches);
                beside(TOUCHING) != beside(-TOUCHING)
            };
            banks.extend(Wall::through(&cuts).into_iter().filter(is_a_bank));
        }
        banks
    }

    fn is_impassable(&self, place: Point) -> bool {
        let is_in = |wanted: fn(Kind) -> bool| {
            let mut areas = self.areas.iter();
            areas.any(|area| wanted(area.kind) && area.shape.holds(place))
        };
        is_in(Kind::is_impassable) && !is_in(Kind::is_a_way_over)
    }

    /// Whether a unit's middle may be at `place`, as far as water and cliffs go.
    #[inline(always)]
    pub(crate) fn has_footing(&self, place: Point) -> bool {
        self.banks.is_empty() || (self.bank_at(place).is_none() && !self.is_impassable(place))
    }

    fn bank_at(&self, place: Point) -> Option<&Wall> {
        let is_too_near = |bank: &&Wall| {
            bank.offset(place).abs() < FOOTING && (bank.nearest(place) - place).length() < FOOTING
        };
        self.banks.iter().find(is_too_near)
    }

    /// `place`, moved back from the very edge of any water or cliff.
    #[inline(always)]
    pub(crate) fn back_from_the_brink(&self, place: Point) -> Point {
        if self.banks.is_empty() {
            return place;
        }
        self.bank_at(place).map_or(place, |bank| {
            let edge = bank.nearest(place);
            edge + (place - edge).heading(bank.normal).0 * (FOOTING + TOUCHING)
        })
    }

    /// Whether all of `body` is on the table.
    #[inline(always)]
    pub(crate) fn holds(&self, body: &Body) -> bool {
        let offset = body.at - self.size * 0.5;
        let room = self.size * 0.5 - body.extent();
        (offset.x.abs() <= room.x + TOUCHING) & (offset.y.abs() <= room.y + TOUCHING)
    }

    /// Whether a unit may stand as `body`, if no other does.
    #[inline(always)]
    pub(crate) fn can_bear(&self, body: &Body) -> bool {
        self.holds(body) && self.wall_under(body).is_none() && self.has_footing(body.at)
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

    /// A sangar holds only its own `garrison`: to a whole unit it is no cover. A road is never rough.
    #[inline(always)]
    pub(crate) fn going(&self, place: Point, garrison: bool) -> Going {
        let inside = |area: &Area| u8::from(area.shape.holds(place)) * area.going.0;
        let mut all = self.areas.iter().fold(0, |all, area| all | inside(area));
        if !garrison {
            all &= !Going::SANGAR.0;
        }
        if self.is_on_a_road(place) {
            all &= !Going::ROUGH.0;
        }
        Going(all)
    }

    #[inline(always)]
    fn is_on_a_road(&self, place: Point) -> bool {
        self.roads.iter().any(|road| road.holds(place))
    }

    /// Whether the start, middle and end of a straight move are all on roads.
    #[inline(always)]
    pub(crate) fn keeps_to_a_road(&self, from: Point, to: Point) -> bool {
        let places = || [from, (from + to) * 0.5, to].into_iter();
        !self.roads.is_empty() && places().all(|place| self.is_on_a_road(place))
    }

    /// What a unit is in, which its middle decides, and whether it is by a wall.
    #[inline(always)]
    pub(crate) fn going_under(&self, body: &Body, garrison: bool) -> Going {
        let mut parapets = self.parapets.iter();
        let by_wall = parapets.any(|wall| wall.is_near(body, self.wall_cover));
        Going(self.going(body.at, garrison).0 | (Going::BY_WALL.0 * u8::from(by_wall)))
    }

    /// How far along the line between two places the rough ground begins, from 0 to 1.
    #[inline(always)]
    pub(crate) fn rough_between(&self, from: Point, to: Point) -> Option<f32> {
        let mut first = None;
        for Area { going, shape, .. } in &self.areas {
            if going.is(Going::ROUGH)
                && let Some(entry) = shape.entry(from, to)
            {
                first = Some(first.map_or(entry, |first| lesser(first, entry)));
            }
        }
        first
    }

    /// The first wall that `side` must climb between two places, and how far along the line it stands, from 0 to 1.
    #[inline(always)]
    pub(crate) fn wall_between(&self, side: Side, from: Point, to: Point) -> Option<(&Wall, f32)> {
        let mut first: Option<(&Wall, f32)> = None;
        for wall in &self.walls {
            if let Some(share) = wall.crossing(from, to)
                && wall.height != Height::Gate(side)
                && first.is_none_or(|(_, first)| share < first)
            {
                first = Some((wall, share));
            }
        }
        first
    }

    /// The wall that `body` stands astride.
    #[inline(always)]
    #[expect(
        clippy::manual_find,
        reason = "`find` would not be compiled with its caller's instructions"
    )]
    pub(crate) fn wall_under(&self, body: &Body) -> Option<&Wall> {
        for wall in &self.parapets {
            if wall.is_under(body) {
                return Some(wall);
            }
        }
        None
    }

    #[inline(always)]
    fn is_close_to(&self, wall: &Wall, place: Point) -> bool {
        wall.offset(place).abs() <= self.wall_cover && wall.is_level_with(place)
    }

    /// The wall that `place` is close enough to for cover.
    #[inline(always)]
    pub(crate) fn wall_at(&self, place: Point) -> Option<&Wall> {
        let mut parapets = self.parapets.iter();
        parapets.find(|wall| self.is_close_to(wall, place))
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
        self.parapets.iter().find(|wall| {
            wall.offset(place).abs() <= self.wall_cover && wall.crossing(from, place).is_some()
        })
    }

    /// How many inches of the front of `target` are close behind `wall`, as seen from `from`.
    #[inline(always)]
    pub(crate) fn covered(&self, wall: &Wall, from: Point, target: &Body) -> f32 {
        wall.covered(from, target, self.wall_cover)
    }

    /// Whether men on a hill at `from` see behind `wall`.
    pub(crate) fn overlooks(&self, from: Point, wall: &Wall) -> bool {
        !wall.is_level_with(from) && wall.offset(from).abs() <= self.overlook
    }

    /// A hill, a wood or a building hides those beyond it, but not those on it or in it.
    #[inline(always)]
    pub(crate) fn hides(&self, from: Point, to: Point) -> bool {
        for shape in &self.tall {
            if !shape.holds(from) && !shape.holds(to) && shape.entry(from, to).is_some() {
                return true;
            }
        }
        false
    }
}
