//! Where a plan sets its units up. Those sent to one place stand side by side, so a plan fits any number of them.

use super::front::{self, Front};
use super::muster::Muster;
use super::orders::{Orders, Start, When};
use crate::geometry::{Body, Point, between, point};
use crate::rules::army::{Army, SetUp, SetUpOrder};
use crate::rules::brief::{Goal, Strip};
use crate::rules::ground::{Edge, SANGAR_HALF};
use crate::rules::zone::ELBOW_ROOM;
use crate::rules::{Role, Rulebook};
use engine::Result;
use std::cell::LazyCell;
use std::cmp::Ordering;

/// The inches that a unit would go for cover: if it holds ground with firearms, otherwise, and from a place that it is given.
const COVER_TO_SHOOT_FROM: f32 = 16.0;
const COVER_TO_WAIT_IN: f32 = 8.0;
const COVER_CLOSE_BY: f32 = 3.0;

/// Places every unit, and then makes room for each at its waypoint and its post.
pub(super) fn deploy(muster: &mut Muster, orders: &mut [Orders]) -> Result<()> {
    let rulebook = muster.rulebook;
    let mut garrisons = Vec::new();
    let side = muster.army.side;
    let fronts =
        [false, true].map(|is_late| LazyCell::new(move || front::fronts(rulebook, side, is_late)));
    while let Some(SetUp::Place { unit }) = muster.army.question(rulebook) {
        let army = &muster.army;
        let member = army.members[unit];
        let marches_on = !rulebook.briefs[army.side]
            .edges_for(member.is_late())
            .is_empty();
        let is_gun = rulebook.profiles[member.profile].is_gun();
        let open = !is_gun && starts_open(marches_on, &orders[unit]);
        // Where there are several fronts, the units take them in turn.
        let front = || {
            let fronts = &fronts[usize::from(member.is_late())];
            fronts[unit % fronts.len()]
        };
        let found = find_room(
            rulebook,
            army,
            unit,
            &orders[unit].start,
            open,
            &garrisons,
            front,
        );
        let Some(Body { at, facing, .. }) = found else {
            return Err(muster.no_room_for(unit, open));
        };
        muster.give(SetUpOrder::Place { at, facing, open });
        if member.label.role == Role::Sangars {
            garrisons.push(at);
        }
    }
    let army = &muster.army;
    for (member, orders) in army.members.iter().zip(&mut *orders) {
        let on_table = rulebook.ground.brought_on(member.start).at;
        orders.post = on_table;
        if orders.is_posted_to_goal {
            orders.ordered_post = post_at_the_goal(rulebook, army, on_table);
        }
    }
    abreast(rulebook, army, orders, |orders| &mut orders.via);
    abreast(rulebook, army, orders, |orders| &mut orders.ordered_post);
    for orders in orders {
        orders.post = orders.ordered_post.unwrap_or(orders.post);
    }
    Ok(())
}

/// Units march on in open order if they ever use it, and set up in it if they always do.
fn starts_open(marches_on: bool, orders: &Orders) -> bool {
    match marches_on {
        true => orders.when(When::OpenOrder).is_some(),
        false => orders.always(When::OpenOrder),
    }
}

/// The nearest part of the side's goal, or of what it must hold. `None` if the unit is there already.
fn post_at_the_goal(rulebook: &Rulebook, army: &Army, start: Point) -> Option<Point> {
    let side = army.side;
    let brief = &rulebook.briefs[side];
    let post = match (&brief.goal, &rulebook.briefs[side.enemy()].goal) {
        (Some(goal), _) => goal.straight_from(start, rulebook.ground.size),
        (None, Some(Goal::Take(zone) | Goal::Clear { zone, .. })) => zone.shape.way_in(start),
        (None, _) if brief.zone.is_some() => start,
        (None, _) => {
            let origin = front::origins(rulebook, side.enemy())[0];
            front::place_to_hold(rulebook, side, origin)
        }
    };
    (post != start).then_some(post)
}

fn find_room(
    rulebook: &Rulebook,
    army: &Army,
    unit: usize,
    start: &Start,
    open: bool,
    garrisons: &[Point],
    front: impl Fn() -> Front,
) -> Option<Body> {
    let member = &army.members[unit];
    let brief = &rulebook.briefs[army.side];
    let placed = army.obstacles(rulebook, unit);
    let room = army.room(rulebook, unit, &placed);
    if let Some(at) = member.works {
        let mut wanted = army.body(rulebook, unit, at, open);
        if brief.strip().is_none() {
            wanted.facing = (front().threat - at).heading(wanted.facing).0;
        }
        return room.in_works(wanted);
    }
    let Start::At(at) = *start else {
        let shoots = rulebook.profiles[member.profile].range > 0.0;
        let cover = match brief.goal {
            Some(_) => COVER_CLOSE_BY,
            None if shoots => COVER_TO_SHOOT_FROM,
            None => COVER_TO_WAIT_IN,
        };
        return front().station(rulebook, army, unit, open, cover);
    };
    let wanted = army.body(rulebook, unit, at, open);
    match brief.strip() {
        _ if !room.edges.is_empty() => room.nearest(wanted),
        Some(strip) => in_strip(rulebook, army, unit, wanted, strip, garrisons),
        None => {
            let front = Front {
                anchor: at,
                ..front()
            };
            front.station(rulebook, army, unit, open, COVER_CLOSE_BY)
        }
    }
}

/// Only a unit that must be moved along anyway is kept out of the `garrisons`' line of fire.
fn in_strip(
    rulebook: &Rulebook,
    army: &Army,
    unit: usize,
    wanted: Body,
    Strip { edge, depth }: Strip,
    garrisons: &[Point],
) -> Option<Body> {
    let size = rulebook.ground.size;
    let clear_of = |ground_kept: &dyn Fn(Point) -> Body| {
        let mut obstacles = army.obstacles(rulebook, unit);
        obstacles.extend(garrisons.iter().map(|&at| ground_kept(at)));
        army.room(rulebook, unit, &obstacles).nearest(wanted)
    };
    let sangar = |at| Body::upright(at, SANGAR_HALF);
    let line_of_fire = |at: Point| {
        let half = point(
            SANGAR_HALF.x,
            (depth - edge.depth(at, size)) / 2.0 + SANGAR_HALF.y,
        );
        Body {
            at: edge.level_with(at, depth + SANGAR_HALF.y - half.y, size),
            facing: edge.outward(),
            half,
        }
    };
    let is_as_ordered = |body: &Body| {
        let moved = body.at - wanted.at;
        edge.along(moved) == 0.0 && edge.across(moved).abs() <= wanted.half.y
    };
    let nearest = clear_of(&sangar);
    if garrisons.is_empty() || nearest.as_ref().is_some_and(is_as_ordered) {
        return nearest;
    }
    clear_of(&line_of_fire)
}

/// Spreads out the units that share a `place`, level with their home edge and in the order in which they stand along it.
/// None keeps room for a latecomer.
fn abreast(
    rulebook: &Rulebook,
    army: &Army,
    orders: &mut [Orders],
    place: fn(&mut Orders) -> &mut Option<Point>,
) {
    let size = rulebook.ground.size;
    let edge: Edge = rulebook.briefs[army.side].home;
    let asked: Vec<_> = orders.iter_mut().map(|orders| *place(orders)).collect();
    for (unit, member) in army.members.iter().enumerate() {
        let Some(at) = place(&mut orders[unit]).as_mut() else {
            continue;
        };
        if !rulebook.ground.has_place(*at) {
            continue;
        }
        let mut shift = 0.0;
        for (other, neighbour) in army.members.iter().enumerate() {
            if asked[other] != asked[unit] || (neighbour.is_late() && !member.is_late()) {
                continue;
            }
            let room = neighbour.start.half.x + ELBOW_ROOM;
            let along = edge
                .along(neighbour.start.at)
                .total_cmp(&edge.along(member.start.at));
            match along.then(other.cmp(&unit)) {
                Ordering::Less => shift += room,
                Ordering::Greater => shift -= room,
                Ordering::Equal => {}
            }
        }
        let half = member.start.half.x;
        let along = between(edge.along(*at) + shift, half, edge.along(size) - half);
        let spread = match edge.runs_east() {
            true => point(along, at.y),
            false => point(at.x, along),
        };
        *at = rulebook.ground.ways[army.side].short_of_barriers(*at, spread, half);
    }
}
