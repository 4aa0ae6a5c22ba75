//! Places to try in a battle that is not laid out as the article's are. They come from its own edges and areas.

use super::group::Group;
use crate::geometry::{Point, point};
use crate::plan::Setup;
use crate::plan::front::{origins, place_to_hold};
use crate::plan::orders::{Measure, OrderKey, Spot, When};
use crate::rules::ground::Edge;
use engine::moves::Move;
use engine::params::Value;

/// Inches by which a place is moved.
const STEPS: [f32; 3] = [4.0, 10.0, 20.0];
/// The inches from the goal at which a unit may first take post.
const ROUND_THE_GOAL: f32 = 20.0;

/// The places so many `inches` from `place`, towards each edge.
fn round(place: Point, inches: f32) -> [Point; 4] {
    Edge::ALL.map(|(_, edge)| place + edge.outward() * inches)
}

/// The orders that give `spot` as a `place`, to the nearest inch that is not past the table's edge.
fn in_inches(spot: Spot, place: Point, size: Point) -> Vec<(OrderKey, Value)> {
    let whole = |inches: f32, most: f32| f64::from(inches.round().min(most.floor())).into();
    let [x, y] = spot.measures().map(OrderKey::Measure);
    vec![(x, whole(place.x, size.x)), (y, whole(place.y, size.y))]
}

pub(super) fn starts(setup: &Setup, group: &Group) -> Vec<Move> {
    let size = setup.ground.size;
    let brief = &setup.briefs[group.side];
    let now = group.middle(|unit| unit.start.at);
    let mut all = vec![group.give(&[(OrderKey::Named(Spot::Start), "front")])];
    if let Some(zone) = &brief.zone {
        let nudged = STEPS.into_iter().flat_map(|inches| round(now, inches));
        let named = setup.ground.terrain.places.iter().map(|it| it.shape.middle);
        let places = nudged.chain(named).filter(|&at| zone.shape.holds(at));
        all.extend(places.map(|at| group.give(&in_inches(Spot::Start, at, size))));
    }
    for &edge in brief.edges_for(false) {
        let length = edge.along(size);
        let nudges = STEPS.into_iter().flat_map(|inches| [inches, -inches]);
        let nudged = nudges.map(|inches| edge.along(now) + inches);
        let spread = [0.5, 0.15, 0.85].map(|share| share * length);
        for along in nudged
            .chain(spread)
            .filter(|it| (0.0..=length).contains(it))
        {
            let mut orders = in_inches(Spot::Start, edge.place(along, 0.0, size), size);
            // With one edge to come by, only the place along it can be given.
            if brief
                .edges
                .iter()
                .all(|it| it.runs_east() == edge.runs_east())
            {
                orders.remove(usize::from(edge.runs_east()));
            }
            all.push(group.give(&orders));
        }
    }
    all
}

/// A post counts only while the unit does not advance or make for the goal, so a new one comes with orders for those.
pub(super) fn posts(setup: &Setup, group: &Group) -> Vec<Move> {
    let ground = &setup.ground;
    let side = group.side;
    let goal = setup.briefs[side].goal.as_ref();
    let start = group.middle(|unit| ground.brought_on(unit.start).at);
    let objective = match goal {
        Some(goal) => goal.straight_from(start, ground.size),
        None => place_to_hold(setup, side, origins(setup, side.enemy())[0]),
    };
    let named = ground.terrain.places.iter().map(|place| place.shape.middle);
    let halfway = (start + objective) * 0.5;
    let mut places: Vec<_> = named.chain([halfway]).collect();
    places.extend(round(objective, ROUND_THE_GOAL));
    let can_stand = |at: &Point| ground.has_place(*at) && ground.has_footing(*at);

    let (onward, idle, answers) = match goal {
        Some(_) => (
            When::GoForGoal,
            When::Advance,
            ["arrived", "spare_turns <= 3"],
        ),
        None => (When::Advance, When::GoForGoal, ["never", "range <= 16"]),
    };
    let mut all = Vec::new();
    for place in places.into_iter().filter(can_stand) {
        for answer in answers {
            let mut orders = in_inches(Spot::Post, place, ground.size);
            orders.push((OrderKey::When(onward), answer.into()));
            if group.units.iter().any(|it| it.orders.when(idle).is_some()) {
                orders.push((OrderKey::When(idle), "never".into()));
            }
            all.push(group.give(&orders));
        }
    }
    if group.has(OrderKey::Measure(Measure::PostX)) {
        let now = group.middle(|unit| unit.orders.post);
        let nudged = STEPS.into_iter().flat_map(|inches| round(now, inches));
        let posts = nudged.filter(can_stand).map(|at| (Spot::Post, at));
        let aside = (now - start).heading(point(1.0, 0.0)).0.right() * ROUND_THE_GOAL;
        let midway = (start + now) * 0.5;
        let ways_round = [midway + aside, midway - aside].into_iter();
        let vias = ways_round.filter(can_stand).map(|at| (Spot::Via, at));
        let given = |(spot, at)| group.give(&in_inches(spot, at, ground.size));
        all.extend(posts.chain(vias).map(given));
    }
    all
}
