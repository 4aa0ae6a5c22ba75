//! Finding the next place from every place. Where there is none, it is the far bank.

use crate::rules::map::Map;
use crate::rules::terrain::{ROAD, VILLAGE};
use std::collections::VecDeque;

/// Costs are whole numbers of this part of a day, so that ties are exact.
pub(crate) const DAY: i64 = 1 << 30;

/// The least cost from each place to a goal, and the step that gives it.
pub(crate) struct Cheapest {
    pub(crate) cost: Vec<Option<i64>>,
    pub(crate) next: Vec<usize>,
}

impl Cheapest {
    /// Its next places, and where no goal can be reached, those of the `other` way.
    pub(super) fn or_else(self, other: &[usize]) -> Vec<usize> {
        let ways = self.cost.iter().zip(self.next).zip(other);
        ways.map(|((cost, to_goal), &other)| if cost.is_some() { to_goal } else { other })
            .collect()
    }
}

/// `step(from, to)` is a move's cost, if it is allowed; no circle of moves may cost nothing or
/// less. Entering a goal ends the way.
pub(crate) fn cheapest(
    map: &Map,
    is_goal: impl Fn(usize) -> bool,
    step: impl Fn(usize, usize) -> Option<i64>,
) -> Cheapest {
    let steps = map.listed_steps();
    let mut best = Cheapest {
        cost: vec![None; steps.len()],
        next: vec![map.far_bank(); steps.len()],
    };
    let mut hexes: Vec<usize> = (0..map.hexes()).collect();
    hexes.sort_by_key(|&hex| map.distance[hex]);
    let mut waiting = VecDeque::from(hexes);
    let mut is_waiting = vec![true; steps.len()];
    let mut improve = |from: usize| {
        let onward = |&to: &usize| {
            let beyond = if is_goal(to) { 0 } else { best.cost[to]? };
            Some((step(from, to)? + beyond, to))
        };
        let Some((cost, next)) = steps[from]
            .iter()
            .filter_map(onward)
            .min_by_key(|(cost, _)| *cost)
        else {
            return false;
        };
        best.next[from] = next;
        best.cost[from].replace(cost) != Some(cost)
    };
    while let Some(from) = waiting.pop_front() {
        is_waiting[from] = false;
        if improve(from) {
            waiting.extend(
                steps[from]
                    .iter()
                    .filter(|&&hex| !std::mem::replace(&mut is_waiting[hex], true)),
            );
        }
    }
    improve(map.start());
    best
}

/// Whether the step brings the river nearer. Entering the map always does.
pub(super) fn nears(map: &Map, from: usize, to: usize) -> bool {
    map.distance
        .get(from)
        .is_none_or(|&distance| map.distance[to] < distance)
}

/// A step that loses no ground, and leaves a village for good.
fn forages(map: &Map, from: usize, to: usize) -> bool {
    nears(map, from, to) || (map.distance[to] == map.distance[from] && !map.is(from, VILLAGE))
}

pub(super) fn shortest(map: &Map) -> Vec<usize> {
    cheapest(map, |hex| map.is_river(hex), |_, _| Some(DAY)).next
}

/// Of routes that weigh the same, the shortest.
pub(crate) fn weighted(map: &Map, weights: &[f64]) -> Vec<usize> {
    let cost = |to| Some((weights[usize::from(map.terrain(to)?)] * 100.0).round() as i64 * DAY + 1);
    cheapest(map, |hex| map.is_river(hex), |_, to| cost(to)).next
}

/// Each village is worth a day's detour.
pub(super) fn villages(map: &Map) -> Vec<usize> {
    let cost = |to| if map.is(to, VILLAGE) { -DAY / 2 } else { DAY };
    cheapest(
        map,
        |hex| map.is_river(hex),
        |from, to| forages(map, from, to).then(|| cost(to)),
    )
    .next
}

pub(super) fn nearest_village(map: &Map) -> Vec<usize> {
    heading_for(map, VILLAGE, forages)
}

pub(super) fn road(map: &Map) -> Vec<usize> {
    heading_for(map, ROAD, nears)
}

/// The quickest way to `goal` by `allowed` steps, and where there is none, to the river.
fn heading_for(map: &Map, goal: u8, allowed: fn(&Map, usize, usize) -> bool) -> Vec<usize> {
    let cost = |to: usize| DAY + i64::from(map.distance[to]);
    let found = cheapest(
        map,
        |hex| map.is(hex, goal),
        |from, to| allowed(map, from, to).then(|| cost(to)),
    );
    found.or_else(&shortest(map))
}

/// The hexes from the start to the river.
pub(crate) fn follow(map: &Map, next: &[usize]) -> Vec<usize> {
    let places = std::iter::successors(Some(next[map.start()]), |&place| Some(next[place]));
    places
        .take_while(|&place| place != map.far_bank())
        .collect()
}
