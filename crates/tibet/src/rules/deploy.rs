//! Setting up. Units sent to the same place stand side by side, so a plan fits any number of them.

use super::Rules;
use super::Side;
use super::forces::Profile;
use super::ground::{Going, Ground, SANGAR_HALF, Wall};
use super::plan::Orders;
use crate::geometry::{Body, Point, between, point};
use engine::Result;
use engine::params::Reader;

/// Inches left between neighbours.
const ELBOW_ROOM: f32 = 0.25;
/// A step back counts as this many steps sideways when a unit looks for room.
const BACKWARDS: f32 = 6.0;
/// And so does leaving the shelter of a wall, whether forwards or past its end, rough ground or a building.
const EXPOSED: f32 = 100.0;

pub(super) fn deploy(
    reader: &Reader,
    army: &mut [Profile],
    ground: &Ground,
    rules: &Rules,
) -> Result<()> {
    let mut order: Vec<usize> = (0..army.len()).collect();
    order.sort_by_key(|&nth| {
        (
            army[nth].late,
            !army[nth].orders.emplaced,
            !army[nth].is_gun(),
        )
    });
    let (mut placed, mut kept_clear, mut has_latecomers) = (Vec::new(), Vec::new(), false);
    let mut sangars = Vec::new();
    for nth in order {
        let unit = &mut army[nth];
        if unit.late && unit.side == Side::British && !std::mem::replace(&mut has_latecomers, true)
        {
            // The others will have left the edge.
            placed.clear();
        }
        let half = rules.footprint(unit.figures.total(), unit.starts_open());
        let wanted = Body {
            at: unit.orders.start,
            facing: point(0.0, unit.side.forward()),
            half,
        };
        let free = ground.holds(&wanted) && !placed.iter().any(|other| wanted.overlaps(other));
        let found = match unit.orders.emplaced {
            true if free => Some(wanted),
            true => room(wanted, unit.side, &placed, ground),
            // Only a unit that must be moved along anyway is kept out of a sangar's line of fire.
            false => room(wanted, unit.side, &[&placed[..], &sangars].concat(), ground)
                .filter(|body| {
                    body.at.x == wanted.at.x && (body.at.y - wanted.at.y).abs() <= half.y
                })
                .or_else(|| {
                    room(
                        wanted,
                        unit.side,
                        &[&placed[..], &kept_clear].concat(),
                        ground,
                    )
                }),
        };
        unit.start = found.ok_or_else(|| {
            let cause = format!("there is no room for {} in the set-up zone", unit.name);
            reader
                .at(format!("forces.{}", unit.side.key()))
                .problem(cause)
                .help("field fewer, or use a larger table")
        })?;
        placed.push(unit.start);
        if unit.is_garrison() {
            sangars.push(Body::upright(unit.start.at, SANGAR_HALF));
            let half = point(
                SANGAR_HALF.x,
                (ground.setup - unit.start.at.y) / 2.0 + SANGAR_HALF.y,
            );
            kept_clear.push(Body::upright(
                point(unit.start.at.x, ground.setup + SANGAR_HALF.y - half.y),
                half,
            ));
        }
    }
    abreast(army, ground, |orders| &mut orders.via);
    abreast(army, ground, |orders| &mut orders.ordered_post);
    for unit in army {
        let on_table = point(
            unit.start.at.x,
            unit.start.at.y.min(ground.size.y - unit.start.half.y),
        );
        unit.orders.post = unit.orders.ordered_post.unwrap_or(on_table);
    }
    Ok(())
}

/// The free place nearest to `wanted`. The British wait just off their edge.
fn room(wanted: Body, side: Side, placed: &[Body], ground: &Ground) -> Option<Body> {
    let half = wanted.half;
    let (north, south) = match side {
        Side::British => (ground.size.y + half.y, f32::INFINITY),
        Side::Tibetan => (half.y, ground.setup - half.y),
    };
    let lines = |of: fn(Point) -> f32, least: f32, most: f32| {
        let beside = |other: &Body| {
            let apart = of(other.half) + of(half) + ELBOW_ROOM;
            [of(other.at) - apart, of(other.at) + apart]
        };
        let lines = [of(wanted.at)]
            .into_iter()
            .chain(placed.iter().flat_map(beside));
        lines
            .map(|line| between(line, least, most))
            .filter(|&line| line >= least)
            .collect::<Vec<_>>()
    };
    let (xs, mut ys) = (
        lines(|at| at.x, half.x, ground.size.x - half.x),
        lines(|at| at.y, north, south),
    );
    ys.extend(
        ground
            .walls
            .iter()
            .map(|wall| wall.y - half.y)
            .filter(|y| (north..=south).contains(y)),
    );
    let cost = |body: &Body| {
        let Point { x, y } = body.at - point(wanted.at.x, between(wanted.at.y, north, south));
        let leaves = |wall: &Wall| wall.shelters(wanted.at) && !wall.shelters(body.at);
        let leaves_area =
            |kind| ground.going(wanted.at, true).is(kind) && !ground.going(body.at, true).is(kind);
        let breaks_cover =
            side == Side::Tibetan && [Going::ROUGH, Going::BUILDING].into_iter().any(leaves_area);
        x.abs()
            + y.abs() * BACKWARDS
            + EXPOSED * f32::from(breaks_cover || ground.walls.iter().any(leaves))
    };
    let places = ys.iter().flat_map(|&y| {
        xs.iter().map(move |&x| Body {
            at: point(x, y),
            ..wanted
        })
    });
    let free = places.filter(|body| {
        ground.wall_under(body).is_none() && !placed.iter().any(|other| other.overlaps(body))
    });
    free.min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

/// Spreads out the units that share a place, in the order in which they stand from the west. None keeps room for a latecomer.
fn abreast(army: &mut [Profile], ground: &Ground, place: fn(&mut Orders) -> &mut Option<Point>) {
    let asked: Vec<_> = army
        .iter_mut()
        .map(|unit| (*place(&mut unit.orders), unit.start, unit.late))
        .collect();
    for (nth, unit) in army.iter_mut().enumerate() {
        let Some(at) = place(&mut unit.orders) else {
            continue;
        };
        let sharing = asked
            .iter()
            .enumerate()
            .filter(|(_, (other, _, late))| *other == Some(*at) && (unit.late || !late));
        let shift = sharing.map(|(other, (_, body, _))| {
            let room = body.half.x + ELBOW_ROOM;
            match (body.at.x, other).partial_cmp(&(unit.start.at.x, nth)) {
                Some(std::cmp::Ordering::Less) => room,
                Some(std::cmp::Ordering::Greater) => -room,
                _ => 0.0,
            }
        });
        at.x = between(
            at.x + shift.sum::<f32>(),
            unit.start.half.x,
            ground.size.x - unit.start.half.x,
        );
    }
}
