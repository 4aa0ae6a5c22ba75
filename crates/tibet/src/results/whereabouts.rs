//! A place on the table in words, by the names of the ground.

use crate::geometry::Point;
use crate::rules::brief::in_a_sentence;
use crate::rules::ground::{Changes, Edge, Kind, Piece, Shape, Terrain};

/// Troops within so many inches of a wall are at it.
const AT: f32 = 3.0;
/// They are placed by a landmark within so many.
const IN_REACH: f32 = 20.0;
const NEAR: f32 = 6.0;

/// "at the wall", "on the west hill", "south of the gate" or "in the open".
pub(crate) fn whereabouts(terrain: &Terrain, changes: Changes, place: Point) -> String {
    let pieces = || terrain.standing(changes);
    let nearest = |wanted: fn(Kind) -> bool, most: f32| {
        let found = pieces().filter(|piece| wanted(piece.kind));
        let found = found.filter_map(|piece| Some((piece, place - nearest_part(piece, place)?)));
        let found = found.min_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        found.filter(|(_, away)| away.length() <= most)
    };
    let on = |wanted: fn(Kind) -> bool| {
        let shapes = pieces().filter(|piece| wanted(piece.kind));
        let piece = smallest(
            shapes.filter_map(|it| Some((it, it.shape.as_ref()?))),
            place,
        )?;
        Some(format!(
            "{} {}",
            preposition(piece.kind),
            in_a_sentence(&piece.name)
        ))
    };
    let at_a_wall = || {
        let (piece, _) = nearest(|kind| matches!(kind, Kind::Wall | Kind::Gate), AT)?;
        Some(format!("at {}", in_a_sentence(&piece.name)))
    };
    let in_an_area = || {
        let area = smallest(terrain.areas().map(|it| (it, &it.shape)), place)?;
        Some(inside(&in_a_sentence(&area.name)))
    };
    let by_a_landmark = || {
        let (piece, away) = nearest(is_a_landmark, IN_REACH).or_else(|| nearest(|_| true, NEAR))?;
        let ahead = |(_, edge): &(&str, Edge)| edge.outward().dot(away);
        let (way, _) = Edge::ALL
            .into_iter()
            .max_by(|a, b| ahead(a).total_cmp(&ahead(b)))?;
        Some(match is_a_landmark(piece.kind) {
            true => format!("{way} of {}", in_a_sentence(&piece.name)),
            false => format!("near {}", in_a_sentence(&piece.name)),
        })
    };
    on(is_works)
        .or_else(at_a_wall)
        .or_else(|| on(|_| true))
        .or_else(in_an_area)
        .or_else(by_a_landmark)
        .unwrap_or("in the open".to_owned())
}

/// "in the yard", but "on the east bank".
pub(super) fn inside(area: &str) -> String {
    const STOOD_ON: [&str; 8] = [
        "bank", "ridge", "hill", "slope", "plain", "road", "bridge", "flank",
    ];
    let is_stood_on = STOOD_ON
        .iter()
        .any(|word| area.to_lowercase().ends_with(word));
    format!("{} {area}", if is_stood_on { "on" } else { "in" })
}

fn is_works(kind: Kind) -> bool {
    matches!(kind, Kind::Building | Kind::Entrenchment | Kind::Sangar)
}

/// Whether a battle is fought for it or across it, so that troops are placed by which side of it they are on.
fn is_a_landmark(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Wall | Kind::Gate | Kind::Building | Kind::Entrenchment | Kind::Water
    )
}

fn preposition(kind: Kind) -> &'static str {
    match kind {
        Kind::Hill | Kind::RoughHill | Kind::Road => "on",
        Kind::Ford | Kind::Water | Kind::Cliff | Kind::Wall | Kind::Gate => "at",
        Kind::Rough | Kind::Wood | Kind::Building | Kind::Entrenchment | Kind::Sangar => "in",
    }
}

/// Of the things whose shapes hold `place`.
fn smallest<'s, T>(things: impl Iterator<Item = (T, &'s Shape)>, place: Point) -> Option<T> {
    let size = |shape: &Shape| shape.bounds.half.x * shape.bounds.half.y;
    let holding = things.filter(|(_, shape)| shape.holds(place));
    let smallest = holding.min_by(|a, b| size(a.1).total_cmp(&size(b.1)));
    smallest.map(|(thing, _)| thing)
}

fn nearest_part(piece: &Piece, to: Point) -> Option<Point> {
    let sides = piece.shape.iter().flat_map(|shape| &shape.sides);
    to.nearest_of(piece.walls.iter().chain(sides).map(|side| side.nearest(to)))
}
