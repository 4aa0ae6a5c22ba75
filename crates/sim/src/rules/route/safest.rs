//! The route of least expected loss: to hazards on the way, on the dates that it meets them, and
//! to the river and hunger on the energy that it leaves. Food, the pool and events are left out.

use super::{Nights, plan};
use crate::energy::{Energy, POINT};
use crate::rules::Rules;
use crate::rules::terrain::{FAR_BANK, Hazard, VILLAGE};
use std::collections::VecDeque;

/// Rival ways kept to one hex. Real maps have a handful; this bounds the work on any map.
const MOST_RIVALS: usize = 48;
const SCALE: f64 = (1u64 << 40) as f64;

/// The share of a fresh platoon that each hazard kills or disables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dangers {
    pub(crate) in_the_open: [f64; Hazard::ALL.len()],
    pub(crate) in_cover: [f64; Hazard::ALL.len()],
}

/// One way of reaching a place.
#[derive(Clone, Copy)]
struct Trail {
    place: usize,
    day: u32,
    /// The share of the platoon that is left.
    left: f64,
    spent: Energy,
    before: usize,
}

impl Dangers {
    /// The share that gets through a day in `terrain`.
    fn spared(&self, rules: &Rules, night: Nights, terrain: u8, day: u32) -> f64 {
        let kind = rules.ground.terrain(terrain);
        let march = kind.march(night.has(terrain));
        let losses = if kind.cover {
            self.in_cover
        } else {
            self.in_the_open
        };
        let row = |row: usize| {
            let chances =
                rules.ground.rows[row].chances(i64::from(day) - rules.calendar.calm_until);
            let hazards = Hazard::ALL
                .into_iter()
                .filter(|&hazard| hazard != Hazard::Air || !march.grounded);
            let risk = |hazard| chances[hazard as usize].share() * losses[hazard as usize];
            hazards.map(|hazard| 1.0 - risk(hazard)).product::<f64>()
        };
        if terrain != VILLAGE {
            return row(march.row);
        }
        let empty = f64::from(rules.ground.occupied_roll - 1) / 6.0;
        empty * row(march.row) + (1.0 - empty) * row(march.row + 1)
    }

    /// The next place from everywhere, and the best whole route from the start.
    pub(super) fn safest(&self, rules: &Rules, night: Nights) -> (Vec<usize>, Vec<usize>) {
        let map = &rules.map;
        let terrain = |place| map.terrain(place).unwrap_or(FAR_BANK);
        let cost = |place| {
            rules
                .ground
                .terrain(terrain(place))
                .march(night.has(terrain(place)))
                .cost
        };
        let spared: Vec<Vec<f64>> = (0..rules.ground.terrains.len() as u8)
            .map(|terrain| {
                (0..=rules.calendar.days)
                    .map(|day| self.spared(rules, night, terrain, day))
                    .collect()
            })
            .collect();
        let spared = |place, day: u32| spared[usize::from(terrain(place))][day as usize];
        let quietest = plan::cheapest(
            map,
            |hex| map.is_river(hex),
            |_, to| Some(((1.0 - spared(to, 1)) * SCALE) as i64 + 1),
        );
        let easiest = plan::cheapest(
            map,
            |hex| map.is_river(hex),
            |_, to| Some(i64::from(cost(to)) * 4096 + 1),
        )
        .cost;
        let least_cost = |place: usize| (easiest[place].unwrap_or(0) / 4096) as Energy;

        let mut trails = vec![Trail {
            place: map.start(),
            day: 0,
            left: 1.0,
            spent: 0,
            before: 0,
        }];
        let mut rivals: Vec<Vec<Trail>> = vec![Vec::new(); map.hexes()];
        let mut waiting = VecDeque::from([0]);
        let mut best = (0.0, 0);
        while let Some(before) = waiting.pop_front() {
            let from = trails[before];
            for place in map.steps(from.place) {
                let day = from.day + 1;
                let spent = from.spent + cost(place);
                let at_river = day + u32::from(map.distance[place]);
                if at_river > rules.calendar.days {
                    continue;
                }
                let trail = Trail {
                    place,
                    day,
                    left: from.left * spared(place, day),
                    spent,
                    before,
                };
                let hope = trail.left * beyond_the_bank(rules, spent + least_cost(place), at_river);
                let beats =
                    |a: &Trail, b: &Trail| a.day <= b.day && a.left >= b.left && a.spent <= b.spent;
                let rivals = &mut rivals[place];
                if hope <= best.0
                    || rivals.len() >= MOST_RIVALS
                    || rivals.iter().any(|rival| beats(rival, &trail))
                {
                    continue;
                }
                rivals.retain(|rival| !beats(&trail, rival));
                rivals.push(trail);
                match map.is_river(place) {
                    true => best = (hope, trails.len()),
                    false => waiting.push_back(trails.len()),
                }
                trails.push(trail);
            }
        }
        // Where no route gives any hope, the shortest gives the pool its best chance.
        if best.1 == 0 {
            return (plan::shortest(map), Vec::new());
        }
        let back = std::iter::successors(Some(best.1), |&trail| Some(trails[trail].before));
        let mut list: Vec<usize> = back
            .take_while(|&trail| trail != 0)
            .map(|trail| trails[trail].place)
            .collect();
        list.reverse();
        (quietest.next, list)
    }
}

/// The chance that a fit man who has `spent` so much by the river, on `day`, swims it and links up.
fn beyond_the_bank(rules: &Rules, spent: Energy, day: u32) -> f64 {
    let mut energy = rules.start_energy - spent;
    let die = rules.river.die as i32;
    let swims =
        f64::from((energy.div_euclid(POINT) + rules.river.poles).clamp(0, die)) / f64::from(die);
    let mut still_out = 1.0;
    let mut march = 1;
    while energy > 0 && day + march <= rules.calendar.days && still_out > 0.0 {
        still_out *= f64::from(rules.link_up.needs(march).min(7) - 1) / 6.0;
        energy -= rules.ground.terrain(FAR_BANK).march(false).cost;
        march += 1;
    }
    swims * (1.0 - still_out)
}
