//! Where a side would draw up with no orders: towards its goal, or across the enemy's way to his.
//! It works from the ground alone, so turning or mirroring the table turns or mirrors the answer.

use crate::geometry::{Body, Point};
use crate::rules::army::Army;
use crate::rules::brief::{Goal, Region};
use crate::rules::ground::{Edge, Going, Ground, Way};
use crate::rules::{Rulebook, Side};
use fearless_simd::Fallback;

/// Troops face the place where the enemy's way is this far from them.
const LOOKING_AHEAD: usize = 18;
/// More turns than any way has.
const MOST_TURNS: usize = 64;
/// These are all reckoned in inches of distance from the place that a unit is wanted.
const FACING_AWAY: f32 = 8.0;
const QUEUEING: f32 = 5.0;
const OFF_THE_GROUND_TO_HOLD: f32 = 8.0;
/// So little that it only decides between places that are otherwise as good.
const TIE_BREAK: f32 = 0.01;

#[derive(Clone, Copy)]
pub(crate) struct Front {
    /// Where the units are wanted, and where their enemy will be.
    pub(crate) anchor: Point,
    pub(crate) threat: Point,
}

/// One for each way that the enemy may come; or just one, for a side that has somewhere to go.
pub(crate) fn fronts(rulebook: &Rulebook, side: Side, is_late: bool) -> Vec<Front> {
    let brief = &rulebook.briefs[side];
    let edges = brief.edges_for(is_late);
    let Some(zone) = brief.zone.as_ref().filter(|_| edges.is_empty()) else {
        let anchor = best_entry(rulebook, side, edges);
        let threat = rulebook.ground.size * 0.5;
        return vec![Front { anchor, threat }];
    };
    let is_inside = |place: &Point| zone.shape.holds(*place);
    if brief.goal.is_some() {
        let path = path(rulebook, side, zone.shape.middle, |from, ground| {
            way_to_objective(rulebook, side, from, ground)
        });
        let last_inside = path.iter().rposition(is_inside).unwrap_or(0);
        return vec![Front {
            anchor: path[last_inside],
            threat: path[(last_inside + LOOKING_AHEAD).min(path.len() - 1)],
        }];
    }
    let enemy = side.enemy();
    let front = |origin| {
        let heart = heart(rulebook, side, zone, origin);
        let path = path(rulebook, enemy, origin, |from, ground| {
            ground.ways[enemy].to_place(Fallback::new(), from, heart)
        });
        let first_inside = path.iter().position(is_inside).unwrap_or(path.len() - 1);
        Front {
            anchor: path[first_inside],
            threat: path[first_inside.saturating_sub(LOOKING_AHEAD)],
        }
    };
    origins(rulebook, enemy).into_iter().map(front).collect()
}

/// Where a side is likeliest to set out from: its zone, or a place on each of its edges.
pub(crate) fn origins(rulebook: &Rulebook, side: Side) -> Vec<Point> {
    let brief = &rulebook.briefs[side];
    let on_edge = |edge| best_entry(rulebook, side, std::slice::from_ref(edge));
    match &brief.zone {
        Some(zone) => vec![zone.shape.middle],
        None => brief.edges.iter().map(on_edge).collect(),
    }
}

/// The place that a side with no goal would best hold against an enemy who sets out from `origin`.
pub(crate) fn place_to_hold(rulebook: &Rulebook, side: Side, origin: Point) -> Point {
    match &rulebook.briefs[side.enemy()].goal {
        Some(Goal::Take(zone) | Goal::Clear { zone, .. }) => zone.shape.middle,
        Some(exit) => (origin + exit.straight_from(origin, rulebook.ground.size)) * 0.5,
        None => rulebook.ground.size * 0.5,
    }
}

fn heart(rulebook: &Rulebook, side: Side, zone: &Region, origin: Point) -> Point {
    zone.shape.way_in(place_to_hold(rulebook, side, origin))
}

/// To the side's goal, or else to what it must hold.
fn way_to_objective(rulebook: &Rulebook, side: Side, from: Point, ground: &Ground) -> Option<Way> {
    let brief = &rulebook.briefs[side];
    if brief.goal.is_some() {
        return brief.way_to_goal(Fallback::new(), from, side, ground);
    }
    let enemy = &rulebook.briefs[side.enemy()];
    let in_zone = enemy.zone.as_ref().map(|zone| zone.shape.middle);
    let origin = in_zone.unwrap_or(enemy.home.middle(ground.size));
    ground.ways[side].to_place(Fallback::new(), from, place_to_hold(rulebook, side, origin))
}

/// The ground as it lies, and as it may once guns and events have opened it.
fn grounds(rulebook: &Rulebook, side: Side) -> [&Ground; 2] {
    let ground = &*rulebook.ground;
    [ground, ground.after(rulebook.openings_for(side))]
}

fn best_entry(rulebook: &Rulebook, side: Side, edges: &[Edge]) -> Point {
    let size = rulebook.ground.size;
    let landmark = landmark(&rulebook.ground);
    let on_ground = |ground: &Ground| {
        let mut best = None;
        let mut least_cost = f32::INFINITY;
        for edge in edges {
            let middle = edge.along(size) / 2.0;
            let steps = middle as i16 - 1;
            for offset in (-steps..=steps).map(f32::from) {
                let at = edge.place(middle + offset, 0.5, size);
                let way = way_to_objective(rulebook, side, at, ground);
                let inches = way.filter(|_| ground.has_footing(at)).map(|way| way.inches);
                let aside = 0.1 * offset.abs() + TIE_BREAK * (at - landmark).length();
                let cost = inches.unwrap_or(f32::INFINITY) + aside;
                if cost < least_cost {
                    least_cost = cost;
                    best = Some(at);
                }
            }
        }
        best
    };
    let best = grounds(rulebook, side).into_iter().find_map(on_ground);
    best.unwrap_or(edges[0].middle(size))
}

/// The ends and turning places of the side's way from `start` to its goal.
pub(crate) fn way_to_the_goal(rulebook: &Rulebook, side: Side, start: Point) -> Vec<Point> {
    turning_places(rulebook, side, start, |from, ground| {
        way_to_objective(rulebook, side, from, ground)
    })
}

/// A place for every inch of the way that `onward` gives from `start`.
fn path(
    rulebook: &Rulebook,
    side: Side,
    start: Point,
    onward: impl Fn(Point, &Ground) -> Option<Way>,
) -> Vec<Point> {
    let mut places = vec![start];
    for &[from, to] in turning_places(rulebook, side, start, onward).array_windows() {
        let (heading, inches) = (to - from).heading(Point::default());
        places.extend((1..inches as u16).map(|step| from + heading * f32::from(step)));
        places.push(to);
    }
    places
}

fn turning_places(
    rulebook: &Rulebook,
    side: Side,
    start: Point,
    onward: impl Fn(Point, &Ground) -> Option<Way>,
) -> Vec<Point> {
    let has_a_way = |ground: &&Ground| onward(start, ground).is_some();
    let mut places = vec![start];
    let Some(ground) = grounds(rulebook, side).into_iter().find(has_a_way) else {
        return places;
    };
    for _ in 0..MOST_TURNS {
        let from = places[places.len() - 1];
        let Some(way) = onward(from, ground) else {
            break;
        };
        places.push(way.next);
        if way.is_straight() {
            break;
        }
    }
    places
}

/// A place that moves with the terrain when the table is turned or mirrored, to break ties by.
fn landmark(ground: &Ground) -> Point {
    let pieces = ground.terrain.pieces.iter();
    let walls = pieces
        .flat_map(|piece| &piece.walls)
        .map(|wall| wall.middle());
    let places = ground.terrain.places.iter().map(|place| place.shape.middle);
    let draw_towards = |so_far: Point, place: Point| so_far * 0.6 + place * 0.4;
    walls.chain(places).fold(ground.size * 0.5, draw_towards)
}

impl Front {
    /// The best free place for `unit`. It would go `cover` inches out of its way to be behind a wall or in works.
    pub(crate) fn station(
        &self,
        rulebook: &Rulebook,
        army: &Army,
        unit: usize,
        open: bool,
        cover: f32,
    ) -> Option<Body> {
        let ground = &*rulebook.ground;
        let obstacles = army.obstacles(rulebook, unit);
        let room = army.room(rulebook, unit, &obstacles);
        let half = army.footprint(rulebook, unit, open);
        let landmark = landmark(ground);
        let enemys_goal = rulebook.briefs[army.side.enemy()].goal.as_ref();
        let to_hold = enemys_goal.and_then(Goal::region);
        let towards_threat = |at: Point| (self.threat - at).heading(self.outward(ground)).0;
        let cost = |body: &Body| {
            let at = body.at;
            let distance = (at - self.anchor).length() + TIE_BREAK * (at - landmark).length();
            if !room.edges.is_empty() {
                let behind_the_edge = (self.anchor - at).dot(body.facing).abs();
                return distance + QUEUEING * behind_the_edge;
            }
            let is_away = to_hold.is_some_and(|region| !region.holds(at, ground.size));
            // A line that is square to the table is the tidier, where it faces the enemy nearly as well.
            let is_askew = body.facing.x * body.facing.y != 0.0;
            distance
                + FACING_AWAY * (1.0 - body.facing.dot(towards_threat(at)))
                + OFF_THE_GROUND_TO_HOLD * f32::from(is_away)
                + f32::from(is_askew)
                - cover * self.shelter(body, ground)
        };
        let may_beat = |at: Point, cost: f32| {
            let distance = (at - self.anchor).length();
            if distance - cover >= cost {
                return false;
            }
            let is_by_a_wall = ground.wall_at(at).is_some();
            let shelter = if is_by_a_wall {
                1.0
            } else {
                shelter_of(ground.going(at, false))
            };
            distance - cover * shelter < cost
        };
        room.best(half, towards_threat, may_beat, cost)
    }

    /// The way from the table's middle, for want of any other to face.
    fn outward(&self, ground: &Ground) -> Point {
        (ground.size * 0.5 - self.anchor)
            .heading(Edge::North.inward())
            .0
    }

    /// From 0 in the open to 1 wholly behind a wall.
    fn shelter(&self, body: &Body, ground: &Ground) -> f32 {
        let going = ground.going(body.at, false);
        let lined = ground.wall_lined_by(body);
        let facing_the_threat = lined.filter(|wall| wall.parts(body.at, self.threat));
        let walled = facing_the_threat.map_or(0.0, |wall| {
            let is_hard_against_it = wall.offset(body.at).abs() < body.half.y + 0.1;
            let inches = ground.covered(wall, body.spot(0.0, 12.0), body);
            inches / (2.0 * body.half.x) * if is_hard_against_it { 1.0 } else { 0.8 }
        });
        walled.max(shelter_of(going))
    }
}

fn shelter_of(going: Going) -> f32 {
    let in_works = 0.9 * f32::from(going.is(Going::WORKS));
    let in_rough = 0.3 * f32::from(going.is(Going::ROUGH));
    in_works.max(in_rough)
}
