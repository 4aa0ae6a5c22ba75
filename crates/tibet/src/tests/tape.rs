//! The umpire's own tape measure: corners, crossings and angles, sharing no arithmetic with the game.

use crate::geometry::{Body, Point};
use crate::rules::ground::Wall;

pub(super) type Spot = (f64, f64);

/// The place so far to the right of a unit's middle and so far ahead.
pub(super) fn spot(body: &Body, right: f64, ahead: f64) -> Spot {
    let (sine, cosine) = f64::from(body.facing.y)
        .atan2(body.facing.x.into())
        .sin_cos();
    (
        f64::from(body.at.x) + ahead * cosine - right * sine,
        f64::from(body.at.y) + ahead * sine + right * cosine,
    )
}

pub(super) fn middle(body: &Body) -> Spot {
    spot(body, 0.0, 0.0)
}

/// Drawn in a little, so that units which only touch are apart.
pub(super) fn corners(body: &Body) -> [Spot; 4] {
    let x = f64::from(body.half.x) - 0.02;
    let y = f64::from(body.half.y) - 0.02;
    [(-x, -y), (x, -y), (x, y), (-x, y)].map(|(right, ahead)| spot(body, right, ahead))
}

/// The middles of so many equal parts of its front.
pub(super) fn files(body: &Body, parts: u32) -> impl Iterator<Item = Spot> {
    let right =
        move |nth| f64::from(body.half.x) * (f64::from(2 * nth + 1) / f64::from(parts) - 1.0);
    (0..parts).map(move |nth| spot(body, right(nth), 0.0))
}

pub(super) fn inches(a: Spot, b: Spot) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

fn is_left(from: Spot, to: Spot, of: Spot) -> bool {
    (to.0 - from.0) * (of.1 - from.1) > (to.1 - from.1) * (of.0 - from.0)
}

pub(super) fn cross([a, b]: [Spot; 2], [c, d]: [Spot; 2]) -> bool {
    // Two stretches of one straight line can seem to cross through rounding, however far apart they are.
    let halfway = |from: Spot, to: Spot| ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
    is_left(a, b, c) != is_left(a, b, d)
        && is_left(c, d, a) != is_left(c, d, b)
        && 2.0 * inches(halfway(a, b), halfway(c, d)) <= inches(a, b) + inches(c, d)
}

pub(super) fn sides(body: &Body) -> [[Spot; 2]; 4] {
    let [a, b, c, d] = corners(body);
    [[a, b], [b, c], [c, d], [d, a]]
}

pub(super) fn inside(body: &Body, place: Spot) -> bool {
    sides(body)
        .iter()
        .all(|&[a, b]| is_left(a, b, place) == is_left(a, b, middle(body)))
}

/// The shortest way from one unit to another, or 0 if they overlap.
pub(super) fn apart(one: &Body, other: &Body) -> f64 {
    let ours = sides(one);
    let theirs = sides(other);
    if inside(one, theirs[0][0])
        || inside(other, ours[0][0])
        || ours.iter().any(|&a| theirs.iter().any(|&b| cross(a, b)))
    {
        return 0.0;
    }
    let to_side = |place: Spot, [a, b]: [Spot; 2]| {
        let along =
            ((place.0 - a.0) * (b.0 - a.0) + (place.1 - a.1) * (b.1 - a.1)) / inches(a, b).powi(2);
        let along = along.clamp(0.0, 1.0);
        inches(
            place,
            (a.0 + (b.0 - a.0) * along, a.1 + (b.1 - a.1) * along),
        )
    };
    let pairs = ours
        .into_iter()
        .flat_map(|a| theirs.map(|b| to_side(a[0], b).min(to_side(b[0], a))));
    pairs.fold(f64::INFINITY, f64::min)
}

pub(super) fn spot_of(place: Point) -> Spot {
    (place.x.into(), place.y.into())
}

/// A place as seen from a wall's first end.
pub(super) struct Beside {
    pub(super) along: f64,
    pub(super) aside: f64,
}

pub(super) fn beside(wall: &Wall, place: Spot) -> Beside {
    let [from, to] = wall.ends().map(spot_of);
    let (sine, cosine) = (to.1 - from.1).atan2(to.0 - from.0).sin_cos();
    let (east, south) = (place.0 - from.0, place.1 - from.1);
    Beside {
        along: east * cosine + south * sine,
        aside: south * cosine - east * sine,
    }
}

fn length(wall: &Wall) -> f64 {
    let [from, to] = wall.ends().map(spot_of);
    inches(from, to)
}

/// Whether a line goes right over the wall, and not just up to it or past its end.
pub(super) fn goes_over(wall: &Wall, line: [Spot; 2]) -> bool {
    let line = line
        .map(|end| beside(wall, end))
        .map(|it| (it.along, it.aside));
    let ends = [(0.01, 0.0), (length(wall) - 0.01, 0.0)];
    cross(line, ends) && line.iter().all(|end| end.1.abs() > 1e-5)
}

/// Whether a figure at `place` is beside the wall, and no more than `depth` from it.
pub(super) fn is_by(wall: &Wall, place: Spot, depth: f64) -> bool {
    let Beside { along, aside } = beside(wall, place);
    (0.0..length(wall)).contains(&along) && aside.abs() <= depth + 1e-6
}

/// Whether the outline through these `corners` winds round `place`.
pub(super) fn encloses(corners: &[Point], place: Spot) -> bool {
    let bearing =
        |corner: &Point| (f64::from(corner.y) - place.1).atan2(f64::from(corner.x) - place.0);
    let next = corners.iter().cycle().skip(1);
    let turns = corners
        .iter()
        .zip(next)
        .map(|(from, to)| bearing(to) - bearing(from));
    let turns = Vec::from_iter(turns.map(|turn| turn.sin().atan2(turn.cos())));
    let is_on_a_side = turns
        .iter()
        .any(|turn| turn.abs() > std::f64::consts::PI - 1e-9);
    is_on_a_side || turns.iter().sum::<f64>().abs() > 3.0
}

/// The angle between the way that a unit faces and the line from one place to another.
pub(super) fn degrees_off(body: &Body, from: Spot, to: Spot) -> f64 {
    let turn =
        (to.1 - from.1).atan2(to.0 - from.0) - f64::from(body.facing.y).atan2(body.facing.x.into());
    turn.cos().acos().to_degrees()
}
