//! Other ways to the river.

use crate::policy::Plan;
use crate::rules::Setup;
use crate::rules::map::Map;
use crate::rules::route::plan::{DAY, cheapest, follow, weighted};
use crate::rules::route::{MOST_HEXES, RouteChoice, straight};
use engine::dice::{Dice, Draw, Streams};
use engine::moves::Move;
use indexmap::IndexMap;

const NAMED: [&str; 6] = [
    "safest",
    "shortest",
    "villages",
    "cover",
    "nearest_village",
    "road",
];
const WEIGHTS: [f64; 4] = [0.3, 1.0, 1.6, 5.0];
/// How many sets of weights are drawn by lot, and the most hexes that a detour is made to.
const LOTS: u64 = 60;
const DETOURS: usize = 150;

/// Every row, or a dozen of them on a large map.
fn spread_of_rows(map: &Map) -> impl Iterator<Item = usize> {
    (1..=map.rows).step_by(map.rows.div_ceil(12))
}

/// Marching straight along each row that reaches the river.
pub(crate) fn rows(setup: &Setup) -> Vec<(String, Move)> {
    let map = &setup.rules.map;
    spread_of_rows(map)
        .filter(|&row| straight(map, row).is_some())
        .map(|row| format!("row {row}"))
        .map(|name| (name.clone(), Move::set("policy.route", name.as_str())))
        .collect()
}

/// Each named route, place and straight row; the best for a player who shuns or seeks out some terrains;
/// and the present route with a detour through each hex.
pub(super) fn moves(setup: &Setup, plan: &Plan) -> Vec<Move> {
    let map = &setup.rules.map;
    let terrains = setup.rules.ground.terrains.len();
    let mut lists: IndexMap<_, _> = spread_of_rows(map)
        .filter_map(|row| Some((straight(map, row)?, format!("row {row}"))))
        .collect();

    let alone = (0..terrains).flat_map(|one| {
        WEIGHTS.map(|weight| {
            (0..terrains)
                .map(|it| if it == one { weight } else { 1.0 })
                .collect()
        })
    });
    let drawn = (0..LOTS).map(|lot| {
        let mut dice = Dice::new(0, lot).stream(0, 0);
        (0..terrains)
            .map(|_| WEIGHTS[dice.die(4) as usize - 1])
            .collect()
    });
    let shunning = alone
        .chain(drawn)
        .map(|weights: Vec<f64>| follow(map, &weighted(map, &weights)));
    for hexes in shunning.chain(detours(map, &plan.routes.all[0].hexes(map))) {
        if hexes.len() <= MOST_HEXES {
            lists
                .entry(hexes)
                .or_insert_with_key(|hexes| map.names(hexes));
        }
    }
    let routes = NAMED
        .map(str::to_owned)
        .into_iter()
        .chain(setup.rules.places.iter().map(|place| place.name.clone()))
        .chain(lists.into_values());
    routes
        .map(|route| Move::set("policy.route", route))
        .collect()
}

/// The safest route takes longer to plan than a thousand games to play, and weights move a route
/// only by leaps. A platoon that no switch takes off its route needs no more than the hexes.
pub(crate) fn pinned(setup: &Setup, plan: &Plan) -> Move {
    let map = &setup.rules.map;
    match plan.policy.routes[0] {
        RouteChoice::Safest | RouteChoice::Weights(_) if plan.routes.all.len() == 1 => {
            Move::set("policy.route", map.names(&plan.routes.all[0].hexes(map)))
        }
        _ => Move::default(),
    }
}

/// Ways through each hex off the `route` that keep to it where they can, the shortest first.
fn detours(map: &Map, route: &[usize]) -> Vec<Vec<usize>> {
    let trodden: Vec<_> = route.iter().map(|&hex| map.terrain(hex)).collect();
    let cost_of = |hex: usize| match (route.contains(&hex), trodden.contains(&map.terrain(hex))) {
        (true, _) => DAY * 9 / 10,
        (_, true) => DAY,
        _ => DAY * 11 / 10,
    };
    let costs = Vec::from_iter((0..map.hexes()).map(cost_of));
    let cost = |_, to: usize| Some(costs[to]);
    let onward = cheapest(map, |hex| map.is_river(hex), cost).next;
    let through = |via: usize| {
        let there = cheapest(map, |hex| hex == via, cost);
        there.cost[map.start()]?;
        let first =
            std::iter::successors(Some(there.next[map.start()]), |&hex| Some(there.next[hex]));
        let rest = std::iter::successors(Some(via), |&hex| Some(onward[hex]));
        Some(
            first
                .take_while(|&hex| hex != via)
                .chain(rest.take_while(|&hex| hex != map.far_bank()))
                .collect(),
        )
    };
    let vias = (0..map.hexes())
        .step_by(map.hexes().div_ceil(DETOURS))
        .filter(|hex| !route.contains(hex));
    let mut all: Vec<Vec<usize>> = vias.filter_map(through).collect();
    all.sort_by_key(|hexes| hexes.iter().filter(|hex| !route.contains(hex)).count());
    all
}
