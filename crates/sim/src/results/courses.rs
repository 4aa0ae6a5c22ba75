//! The road, the chaungs and the river as unbroken lines through their hexes.

use crate::rules::map::Map;
use crate::rules::terrain::{CHAUNG, RIVER, ROAD};

type Point = (f64, f64);

/// The places that touch `hex`, gaps in the map among them.
fn around(map: &Map, hex: usize) -> impl Iterator<Item = usize> {
    let column = hex % map.columns;
    let row = hex / map.columns;
    let slant = if column.is_multiple_of(2) { -1 } else { 1 };
    [(1, 0), (1, slant), (0, -1), (0, 1), (-1, 0), (-1, slant)]
        .into_iter()
        .filter_map(move |(east, south)| {
            let column = column.checked_add_signed(east)?;
            let row = row.checked_add_signed(south)?;
            (column < map.columns && row < map.rows).then_some(row * map.columns + column)
        })
}

/// The river runs through the author's crossings too.
fn runs_through(map: &Map, hex: usize, terrain: u8) -> bool {
    map.is(hex, terrain) || (terrain == RIVER && map.is_river(hex))
}

/// The pairs of hexes that `terrain` runs between. Hexes that touch are joined, but never in a ring.
fn links(map: &Map, terrain: u8) -> Vec<[usize; 2]> {
    let of = |terrain| (0..map.hexes()).filter(move |&hex| runs_through(map, hex, terrain));
    let beside =
        |hex, terrain| around(map, hex).filter(move |&next| runs_through(map, next, terrain));
    let mut ways: Vec<_> = of(terrain)
        .flat_map(|hex| beside(hex, terrain).map(move |next| vec![hex, next]))
        .collect();
    // A river that is the map's own edge may bend out of it for a hex.
    for gap in (0..map.hexes()).filter(|&hex| terrain == RIVER && map.terrain(hex).is_none()) {
        ways.extend(
            beside(gap, RIVER).flat_map(|one| beside(gap, RIVER).map(move |it| vec![one, gap, it])),
        );
    }
    if terrain == CHAUNG {
        // A chaung drains into the river, and passes under the road to another that lies straight across it.
        ways.extend(
            of(CHAUNG).flat_map(|hex| beside(hex, RIVER).map(move |river| vec![hex, river])),
        );
        for (road, west) in
            of(ROAD).flat_map(|road| beside(road, CHAUNG).map(move |west| (road, west)))
        {
            let across =
                beside(road, CHAUNG).filter(|east| east % map.columns == west % map.columns + 2);
            ways.extend(across.map(|east| vec![west, road, east]));
        }
    }
    // Each hex starts as a system of its own, except that a chaung needs only one mouth.
    let mouth = |hex| terrain == CHAUNG && runs_through(map, hex, RIVER);
    let mut system: Vec<_> = (0..map.hexes())
        .map(|hex| if mouth(hex) { usize::MAX } else { hex })
        .collect();
    let mut links = Vec::new();
    for way in ways {
        let [from, to] = [way[0], way[way.len() - 1]].map(|hex| system[hex]);
        if from != to {
            system
                .iter_mut()
                .filter(|own| **own == from)
                .for_each(|own| *own = to);
            links.extend(way.array_windows().copied());
        }
    }
    links
}

/// Curves from edge to edge of each hex, which meet their neighbours' squarely.
pub(super) fn paths(map: &Map, terrain: u8, centre: impl Fn(usize) -> Point) -> Vec<Vec<Point>> {
    let mut edges = vec![Vec::new(); map.hexes()];
    for [one, other] in links(map, terrain) {
        let edge = between(centre(one), centre(other), 0.5);
        [one, other]
            .into_iter()
            .for_each(|hex| edges[hex].push(edge));
    }
    let mut paths = Vec::new();
    for (hex, edges) in edges
        .iter()
        .enumerate()
        .filter(|(hex, it)| !it.is_empty() || runs_through(map, *hex, terrain))
    {
        let middle @ (x, y) = centre(hex);
        // The road and the river run off the map where they reach its north or south edge.
        let off = [(0, -1.0), (map.rows - 1, 1.0)]
            .into_iter()
            .filter(|(row, _)| hex / map.columns == *row);
        let off = off
            .filter(|_| terrain != CHAUNG)
            .map(|(_, south)| (x, y + south * 0.866));
        let ends: Vec<_> = edges.iter().copied().chain(off).collect();
        match ends[..] {
            [] => paths.push(curve((x - 0.6, y + 0.3), (x, y - 0.3), (x + 0.6, y + 0.2))),
            [only] if runs_through(map, hex, terrain) => {
                paths.push(vec![only, between(only, middle, 1.45)])
            }
            _ if runs_through(map, hex, RIVER) && terrain == CHAUNG => paths.extend(
                ends.iter()
                    .map(|&end| vec![end, between(end, middle, 1.05)]),
            ),
            _ => {
                // The straightest way through is the main stream, and any other joins it flowing east.
                let pairs = ends.iter().flat_map(|&a| ends.iter().map(move |&b| (a, b)));
                let length =
                    |(a, b): &(Point, Point)| ((a.0 - b.0).hypot(a.1 - b.1) * 100.0) as u32;
                let main = pairs.filter(|(a, b)| a <= b).max_by_key(length);
                let east = main.map_or(middle, |(_, east)| east);
                paths.extend(
                    ends.iter()
                        .filter(|&&end| end != east)
                        .map(|&end| curve(end, middle, east)),
                );
            }
        }
    }
    paths
}

fn between(a: Point, b: Point, share: f64) -> Point {
    (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share)
}

/// From `a` to `b`, bent towards `middle`.
fn curve(a: Point, middle: Point, b: Point) -> Vec<Point> {
    let at = |share| between(between(a, middle, share), between(middle, b, share), share);
    [
        0.0, 0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99, 1.0,
    ]
    .map(at)
    .into()
}
