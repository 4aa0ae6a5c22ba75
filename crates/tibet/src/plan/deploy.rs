//! Where a plan sets its units up. Those sent to one place stand side by side, so a plan fits any number of them.

use super::muster::Muster;
use super::orders::{Orders, When};
use crate::geometry::{Body, Point, between, point};
use crate::rules::army::{Army, SetUp, SetUpOrder};
use crate::rules::ground::{Ground, SANGAR_HALF};
use crate::rules::zone::{self, ELBOW_ROOM};
use crate::rules::{Role, Side};
use engine::Result;
use std::cmp::Ordering;

/// Places every unit, and then makes room for each at its waypoint and its post.
pub(super) fn deploy(muster: &mut Muster, orders: &mut [Orders]) -> Result<()> {
    let rulebook = muster.rulebook;
    let ground = &rulebook.ground;
    let mut garrisons = Vec::new();
    while let Some(SetUp::Place { unit }) = muster.army.question(rulebook) {
        let army = &muster.army;
        let member = army.members[unit];
        let is_gun = rulebook.profiles[member.profile].is_gun();
        let open = !is_gun && starts_open(army.side, &orders[unit]);
        let wanted = army.body(rulebook, unit, orders[unit].start, open);
        let Some(Body { at, .. }) = find_room(army, unit, wanted, &garrisons, ground) else {
            let name = army.name(rulebook, unit);
            let field = muster.reader.at(format!("forces.{}", army.side.key()));
            let problem = field.problem(format!("there is no room for {name} in the set-up zone"));
            return Err(problem.help("field fewer, or use a larger table"));
        };
        muster.give(SetUpOrder::Place { at, open });
        if member.label.role == Role::Sangars {
            garrisons.push(at);
        }
    }
    let army = &muster.army;
    abreast(army, orders, ground, |orders| &mut orders.via);
    abreast(army, orders, ground, |orders| &mut orders.ordered_post);
    for (member, orders) in army.members.iter().zip(orders) {
        let Body { at, half, .. } = member.start;
        let on_table = point(at.x, at.y.min(ground.size.y - half.y));
        orders.post = orders.ordered_post.unwrap_or(on_table);
    }
    Ok(())
}

/// The British march on in open order if they ever use it; Tibetans set up in it if they always do.
fn starts_open(side: Side, orders: &Orders) -> bool {
    match side {
        Side::British => orders.when(When::OpenOrder).is_some(),
        Side::Tibetan => orders.always(When::OpenOrder),
    }
}

/// Only a unit that must be moved along anyway is kept out of the `garrisons`' line of fire.
fn find_room(
    army: &Army,
    unit: usize,
    wanted: Body,
    garrisons: &[Point],
    ground: &Ground,
) -> Option<Body> {
    let placed = army.obstacles(unit);
    if army.members[unit].is_emplaced() {
        return zone::in_works(wanted, &placed, ground);
    }
    let clear_of = |ground_kept: &dyn Fn(Point) -> Body| {
        let mut obstacles = placed.clone();
        obstacles.extend(garrisons.iter().map(|&at| ground_kept(at)));
        zone::nearest_room(wanted, army.side, &obstacles, ground)
    };
    let sangar = |at| Body::upright(at, SANGAR_HALF);
    let line_of_fire = |at: Point| {
        let half = point(SANGAR_HALF.x, (ground.setup - at.y) / 2.0 + SANGAR_HALF.y);
        Body::upright(point(at.x, ground.setup + SANGAR_HALF.y - half.y), half)
    };
    let is_as_ordered =
        |body: &Body| body.at.x == wanted.at.x && (body.at.y - wanted.at.y).abs() <= wanted.half.y;
    let nearest = clear_of(&sangar);
    if garrisons.is_empty() || nearest.as_ref().is_some_and(is_as_ordered) {
        return nearest;
    }
    clear_of(&line_of_fire)
}

/// Spreads out the units that share a `place`, in the order in which they stand from the west.
/// None keeps room for a latecomer.
fn abreast(
    army: &Army,
    orders: &mut [Orders],
    ground: &Ground,
    place: fn(&mut Orders) -> &mut Option<Point>,
) {
    let asked: Vec<_> = orders.iter_mut().map(|orders| *place(orders)).collect();
    for (unit, member) in army.members.iter().enumerate() {
        let Some(at) = place(&mut orders[unit]) else {
            continue;
        };
        let mut shift = 0.0;
        for (other, neighbour) in army.members.iter().enumerate() {
            if asked[other] != asked[unit] || (neighbour.is_late() && !member.is_late()) {
                continue;
            }
            let room = neighbour.start.half.x + ELBOW_ROOM;
            let from_the_west = neighbour.start.at.x.total_cmp(&member.start.at.x);
            match from_the_west.then(other.cmp(&unit)) {
                Ordering::Less => shift += room,
                Ordering::Greater => shift -= room,
                Ordering::Equal => {}
            }
        }
        let half = member.start.half.x;
        at.x = between(at.x + shift, half, ground.size.x - half);
    }
}
