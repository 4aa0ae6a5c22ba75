//! Where a unit may set up: the Tibetans in their zone, and the British just off their edge.

use super::ground::{Going, Ground, MOST_PIECES, Wall};
use super::{MOST_UNITS_A_SIDE, Side};
use crate::geometry::{Body, Point, between, point};
use arrayvec::ArrayVec;
use std::ops::RangeInclusive;

/// Inches left between neighbours.
pub(crate) const ELBOW_ROOM: f32 = 0.25;
/// A step back counts as this many steps sideways when a unit looks for room.
const BACKWARDS: f32 = 6.0;
/// And so does leaving the shelter of a wall, whether forwards or past its end, rough ground or a building.
const EXPOSED: f32 = 100.0;
/// The British may queue this far behind their edge, which is room for the deepest army.
const LONGEST_QUEUE: f32 = 1000.0;

/// A side's units, and a piece of ground for each of its sangars.
const MOST_OBSTACLES: usize = 2 * MOST_UNITS_A_SIDE;
pub(crate) type Obstacles = ArrayVec<Body, MOST_OBSTACLES>;
/// Where a unit's middle might be along one axis: where it was wanted, beside each obstacle, and behind each wall.
type Lines = ArrayVec<f32, { 1 + 2 * MOST_OBSTACLES + MOST_PIECES }>;

/// Whether a unit that is not in works may be set up as `body`.
pub(super) fn allows(body: &Body, side: Side, obstacles: &[Body], ground: &Ground) -> bool {
    columns(body, ground).contains(&body.at.x)
        && rows(body, side, ground).contains(&body.at.y)
        && is_free(body, obstacles, ground)
}

/// The one place for a unit that is `wanted` in a sangar or a building: there, or as near as there is room.
pub(crate) fn in_works(wanted: Body, obstacles: &[Body], ground: &Ground) -> Option<Body> {
    if ground.holds(&wanted) && !obstacles.iter().any(|other| wanted.overlaps(other)) {
        return Some(wanted);
    }
    nearest_room(wanted, Side::Tibetan, obstacles, ground)
}

fn is_free(body: &Body, obstacles: &[Body], ground: &Ground) -> bool {
    ground.wall_under(body).is_none() && !obstacles.iter().any(|other| other.overlaps(body))
}

/// How far from the west edge its middle may be.
fn columns(body: &Body, ground: &Ground) -> RangeInclusive<f32> {
    body.half.x..=ground.size.x - body.half.x
}

/// How far from the north edge its middle may be.
fn rows(body: &Body, side: Side, ground: &Ground) -> RangeInclusive<f32> {
    match side {
        Side::British => ground.size.y + body.half.y..=ground.size.y + LONGEST_QUEUE,
        Side::Tibetan => body.half.y..=ground.setup - body.half.y,
    }
}

/// The free place nearest to `wanted`.
pub(crate) fn nearest_room(
    wanted: Body,
    side: Side,
    obstacles: &[Body],
    ground: &Ground,
) -> Option<Body> {
    let rows = rows(&wanted, side, ground);
    let xs = lines(&wanted, obstacles, |at| at.x, &columns(&wanted, ground));
    let mut ys = lines(&wanted, obstacles, |at| at.y, &rows);
    let behind_walls = ground.walls.iter().map(|wall| wall.y - wanted.half.y);
    ys.extend(behind_walls.filter(|y| rows.contains(y)));

    let ideal_y = between(wanted.at.y, *rows.start(), *rows.end());
    let mut best = None;
    let mut least_cost = f32::INFINITY;
    for &y in &ys {
        for &x in &xs {
            let steps = (x - wanted.at.x).abs() + (y - ideal_y).abs() * BACKWARDS;
            let body = Body {
                at: point(x, y),
                ..wanted
            };
            if steps >= least_cost || !is_free(&body, obstacles, ground) {
                continue;
            }
            let cost = steps + EXPOSED * f32::from(breaks_cover(wanted.at, body.at, side, ground));
            if cost < least_cost {
                least_cost = cost;
                best = Some(body);
            }
        }
    }
    best
}

/// Along one `axis`: where the unit is `wanted`, and to each side of each obstacle, as near as is `allowed`.
fn lines(
    wanted: &Body,
    obstacles: &[Body],
    axis: fn(Point) -> f32,
    allowed: &RangeInclusive<f32>,
) -> Lines {
    let mut lines = Lines::new();
    let mut add = |line: f32| {
        let line = between(line, *allowed.start(), *allowed.end());
        if allowed.contains(&line) && !lines.contains(&line) {
            lines.push(line);
        }
    };
    add(axis(wanted.at));
    for other in obstacles {
        let apart = axis(other.half) + axis(wanted.half) + ELBOW_ROOM;
        add(axis(other.at) - apart);
        add(axis(other.at) + apart);
    }
    lines
}

fn breaks_cover(from: Point, to: Point, side: Side, ground: &Ground) -> bool {
    let leaves_wall = |wall: &Wall| wall.shelters(from) && !wall.shelters(to);
    let leaves_area = |kind| ground.going(from, true).is(kind) && !ground.going(to, true).is(kind);
    ground.walls.iter().any(leaves_wall)
        || (side == Side::Tibetan && (leaves_area(Going::ROUGH) || leaves_area(Going::BUILDING)))
}
