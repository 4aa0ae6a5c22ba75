//! Where a unit may set up: in its side's zone, or just off an edge that it marches on by.

use super::MOST_UNITS_A_SIDE;
use super::brief::{Brief, Region, Strip};
use super::ground::{Edge, Going, Ground, MOST_STRETCHES, Wall};
use crate::geometry::{Body, Point, between, point};
use arrayvec::ArrayVec;
use std::cell::Cell;
use std::ops::RangeInclusive;

/// Inches left between neighbours.
pub(crate) const ELBOW_ROOM: f32 = 0.25;
/// A step back counts as this many steps sideways when a unit looks for room.
const BACKWARDS: f32 = 6.0;
/// And so does leaving the shelter of a wall, whether forwards or past its end, rough ground or a building.
const EXPOSED: f32 = 100.0;
/// Units may queue this far behind their edge, which is room for the deepest army.
const LONGEST_QUEUE: f32 = 1000.0;
/// The inches between the stations that are tried.
const STEP: f32 = 1.0;

/// A side's units, and a piece of ground for each of its sangars.
const MOST_OBSTACLES: usize = 2 * MOST_UNITS_A_SIDE;
pub(crate) type Obstacles = ArrayVec<Body, MOST_OBSTACLES>;
/// Where a unit's middle might be along one axis: where it was wanted, beside each obstacle, and behind each wall.
type Lines = ArrayVec<f32, { 1 + 2 * MOST_OBSTACLES + MOST_STRETCHES }>;

/// The ground that is open to one unit as it sets up.
#[derive(Clone, Copy)]
pub(crate) struct Room<'r> {
    pub(crate) ground: &'r Ground,
    /// The edges that it may wait behind; if there are none, it is set up in the zone.
    pub(crate) edges: &'r [Edge],
    zone: Option<&'r Region>,
    pub(crate) obstacles: &'r [Body],
}

/// A band that is level with an edge, on the table or off it, in which units face in from that edge.
#[derive(Clone, Copy)]
struct Band {
    edge: Edge,
    /// How far it reaches from the edge, negative for off the table.
    from: f32,
    to: f32,
}

impl Band {
    fn behind(edge: Edge) -> Self {
        Self {
            edge,
            from: -LONGEST_QUEUE,
            to: 0.0,
        }
    }

    /// How far along the edge a unit's middle may be.
    fn columns(self, half: Point, size: Point) -> RangeInclusive<f32> {
        half.x..=self.edge.along(size) - half.x
    }

    /// How far from the edge its middle may be.
    fn rows(self, half: Point) -> RangeInclusive<f32> {
        self.from + half.y..=self.to - half.y
    }

    fn holds(self, body: &Body, size: Point) -> bool {
        body.facing == self.edge.inward()
            && self
                .columns(body.half, size)
                .contains(&self.edge.along(body.at))
            && self
                .rows(body.half)
                .contains(&self.edge.depth(body.at, size))
    }
}

impl<'r> Room<'r> {
    pub(crate) fn new(
        brief: &'r Brief,
        is_late: bool,
        obstacles: &'r [Body],
        ground: &'r Ground,
    ) -> Self {
        let edges = brief.edges_for(is_late);
        Self {
            zone: brief.zone.as_ref().filter(|_| edges.is_empty()),
            ground,
            edges,
            obstacles,
        }
    }

    /// The edge behind which `body` waits, if it may.
    pub(super) fn edge_behind(&self, body: &Body) -> Option<Edge> {
        let mut edges = self.edges.iter().copied();
        edges.find(|&edge| Band::behind(edge).holds(body, self.ground.size))
    }

    /// Whether a unit that is not in works may be set up as `body`.
    pub(crate) fn allows(&self, body: &Body) -> bool {
        let is_in_place = match self.zone {
            Some(zone) => zone.shape.holds_all_of(body) && self.ground.holds(body),
            None => self.edge_behind(body).is_some(),
        };
        is_in_place && self.is_free(body)
    }

    fn is_free(&self, body: &Body) -> bool {
        !self.is_taken(body)
            && self.ground.wall_under(body).is_none()
            && self.ground.has_footing(body.at)
    }

    fn is_taken(&self, body: &Body) -> bool {
        self.obstacles.iter().any(|other| other.overlaps(body))
    }

    /// The one place for a unit that is `wanted` in a sangar or a building: there, or as near as there is room.
    pub(crate) fn in_works(&self, wanted: Body) -> Option<Body> {
        if self.ground.can_bear(&wanted) && !self.is_taken(&wanted) {
            return Some(wanted);
        }
        self.nearest(wanted)
    }

    /// The free place nearest to `wanted`.
    pub(crate) fn nearest(&self, wanted: Body) -> Option<Body> {
        match self.zone.map(|zone| zone.strip) {
            None => {
                let edge = Edge::nearest(wanted.at, self.edges.iter().copied(), self.ground.size);
                self.nearest_in(Band::behind(edge), wanted)
            }
            Some(Some(Strip { edge, depth })) => {
                let band = Band {
                    edge,
                    from: 0.0,
                    to: depth,
                };
                self.nearest_in(band, wanted)
            }
            Some(None) => self.best(
                wanted.half,
                |_| wanted.facing,
                |at, cost| (at - wanted.at).length() - 1.0 < cost,
                |body| (body.at - wanted.at).length() - body.facing.dot(wanted.facing),
            ),
        }
    }

    fn nearest_in(&self, band: Band, wanted: Body) -> Option<Body> {
        let Band { edge, .. } = band;
        let size = self.ground.size;
        let half = wanted.half;
        let rows = band.rows(half);
        let along = |place| edge.along(place);
        let depth = |place| edge.depth(place, size);
        let columns = band.columns(half, size);
        let columns = self.lines(along(wanted.at), &columns, |other| {
            (along(other.at), along(other.extent()) + half.x)
        });
        let mut depths = self.lines(depth(wanted.at), &rows, |other| {
            (depth(other.at), edge.across(other.extent()) + half.y)
        });
        let level_walls = self.ground.parapets.iter().filter(|it| is_level(it, edge));
        let behind_walls = level_walls.map(|wall| depth(wall.ends()[0]) - half.y);
        depths.extend(behind_walls.filter(|inches| rows.contains(inches)));

        let ideal_depth = between(depth(wanted.at), *rows.start(), *rows.end());
        let mut best = None;
        let mut least_cost = f32::INFINITY;
        for &inches_in in &depths {
            for &column in &columns {
                let steps =
                    (column - along(wanted.at)).abs() + (inches_in - ideal_depth).abs() * BACKWARDS;
                let body = Body {
                    at: edge.place(column, inches_in, size),
                    facing: edge.inward(),
                    half,
                };
                if steps >= least_cost || !self.is_free(&body) {
                    continue;
                }
                let cost = steps + EXPOSED * f32::from(self.breaks_cover(wanted.at, body.at, edge));
                if cost < least_cost {
                    least_cost = cost;
                    best = Some(body);
                }
            }
        }
        best
    }

    /// Along one axis: where the unit is `wanted`, and to each side of each obstacle, as near as is `allowed`.
    /// `measure` gives an obstacle's middle, and how far from that the unit would just touch it.
    fn lines(
        &self,
        wanted: f32,
        allowed: &RangeInclusive<f32>,
        measure: impl Fn(&Body) -> (f32, f32),
    ) -> Lines {
        let mut lines = Lines::new();
        let mut add = |line: f32| {
            let line = between(line, *allowed.start(), *allowed.end());
            if allowed.contains(&line) && !lines.contains(&line) {
                lines.push(line);
            }
        };
        add(wanted);
        for other in self.obstacles {
            let (middle, touching) = measure(other);
            add(middle - (touching + ELBOW_ROOM));
            add(middle + (touching + ELBOW_ROOM));
        }
        lines
    }

    fn breaks_cover(&self, from: Point, to: Point, edge: Edge) -> bool {
        let ground = self.ground;
        let shelters = |wall: &Wall, place| {
            wall.is_level_with(place) && wall.faced_from(place).dot(edge.inward()) > 0.0
        };
        let leaves_wall = |wall: &Wall| shelters(wall, from) && !shelters(wall, to);
        let leaves = |kind| ground.going(from, true).is(kind) && !ground.going(to, true).is(kind);
        let is_on_table = self.zone.is_some();
        is_on_table
            && (ground.parapets.iter().any(leaves_wall)
                || leaves(Going::ROUGH)
                || leaves(Going::BUILDING))
    }

    /// Of all the stations for a unit of that size, the free one that has the least `cost`. In the
    /// open it may face square to the table or as it would `rather`. No edge or hand is favoured.
    /// `may_beat` is false of a place where no station costs less than so much, which spares looking at most.
    pub(crate) fn best(
        &self,
        half: Point,
        rather: impl Fn(Point) -> Point,
        may_beat: impl Fn(Point, f32) -> bool,
        cost: impl Fn(&Body) -> f32,
    ) -> Option<Body> {
        let mut best = None;
        let least_cost = Cell::new(f32::INFINITY);
        let mut try_station = |at: Point, facing: Point| {
            let body = Body { at, facing, half };
            let cost = cost(&body);
            if cost < least_cost.get() && self.allows(&body) {
                least_cost.set(cost);
                best = Some(body);
            }
        };
        let size = self.ground.size;
        for &edge in self.edges {
            let middle = edge.along(size) / 2.0;
            let rank = 2.0 * half.y + ELBOW_ROOM;
            // The last row is behind any obstacle, so there is always room.
            let depths = self
                .obstacles
                .iter()
                .map(|it| edge.depth(it.at, size) - it.half.y);
            let last_row = (depths.fold(0.0, f32::min) / -rank).ceil() as u16 + 1;
            for row in 0..=last_row {
                let depth = -half.y - rank * f32::from(row);
                for offset in either_way(middle - half.x) {
                    let at = edge.place(middle + offset, depth, size);
                    if may_beat(at, least_cost.get()) {
                        try_station(at, edge.inward());
                    }
                }
            }
        }
        let Some(zone) = self.zone else {
            return best;
        };
        for wall in self.ground.parapets.iter().chain(&zone.shape.sides) {
            for offset in either_way((wall.length() / 2.0 - half.x).max(0.0)) {
                for facing in [wall.normal, wall.normal.reversed()] {
                    let front = wall.middle() + wall.direction() * offset;
                    let at = front - facing * half.y;
                    if may_beat(at, least_cost.get()) {
                        try_station(at, facing);
                    }
                }
            }
        }
        let is_under_a_unit = |at| self.obstacles.iter().any(|other| other.holds(at));
        let bounds = zone.shape.bounds;
        for x in either_way(bounds.half.x - half.y.min(half.x)) {
            for y in either_way(bounds.half.y - half.y.min(half.x)) {
                let at = bounds.at + point(x, y);
                if !may_beat(at, least_cost.get()) || !zone.shape.holds(at) || is_under_a_unit(at) {
                    continue;
                }
                try_station(at, rather(at));
                for (_, edge) in Edge::ALL {
                    try_station(at, edge.inward());
                }
            }
        }
        best
    }
}

fn is_level(wall: &Wall, edge: Edge) -> bool {
    wall.normal.dot(edge.inward()).abs() == 1.0
}

/// Steps to each side of nothing, and the `furthest` itself.
fn either_way(furthest: f32) -> impl Iterator<Item = f32> {
    let steps = (furthest / STEP).floor() as i16;
    let outwards = (0..=steps).flat_map(|nth| [nth, -nth]).skip(1);
    let whole = outwards.map(|nth| f32::from(nth) * STEP);
    whole.chain([-furthest, furthest])
}
