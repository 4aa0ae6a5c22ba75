//! Routes, planned before play. Each has a next step from every hex, so a policy can switch anywhere.

mod choice;
mod listed;
pub(crate) mod plan;
mod safest;
mod ways;

pub(crate) use choice::{ROUTES, RouteChoice, check_names_of_places, straight};
pub(crate) use listed::MOST_HEXES;
pub(crate) use safest::Dangers;
pub(crate) use ways::Ways;

use crate::energy::{self, Energy};
use crate::rules::Rules;
use crate::rules::map::Map;
use crate::rules::terrain::{CHAUNG, FAR_BANK, ROAD};

/// The terrains that a policy enters by night, one bit each, as it would answer on day 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Nights {
    pub(crate) terrains: u32,
    /// Whether it would answer the same on any day.
    pub(crate) fixed: bool,
}

impl Nights {
    #[inline(always)]
    pub(crate) fn has(self, terrain: u8) -> bool {
        self.terrains >> terrain & 1 == 1
    }
}

/// A place on a route, with what lies ahead of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(16))]
pub(crate) struct Step {
    pub(crate) place: u16,
    next: u16,
    pub(crate) days_to_road: u16,
    pub(crate) days_to_river: u16,
    pub(crate) cost_to_river: Energy,
    pub(crate) terrain: u8,
    /// Whether it can be entered by night.
    pub(crate) by_night: bool,
    /// Whether entering it means a drowning roll.
    pub(crate) water: bool,
    /// Whether it is a part of the Sittang.
    pub(crate) is_river: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Route {
    /// One for each place, then one for each hex of a list, which may pass a place twice.
    steps: Vec<Step>,
    /// For a random route: the steps to choose among, by place.
    choices: Vec<Vec<u16>>,
}

/// The routes that are marked on the officer's map before he sets out.
pub(crate) struct Routes {
    /// He sets out by the first.
    pub(crate) all: Vec<Route>,
    pub(crate) start: Step,
}

impl Routes {
    pub(crate) fn new(all: Vec<Route>, map: &Map) -> Self {
        Self {
            start: all[0].at(map.start()),
            all,
        }
    }

    /// For a platoon that is on trial, and does not march.
    pub(crate) fn nowhere() -> Self {
        let route = Route {
            steps: Vec::new(),
            choices: Vec::new(),
        };
        Self {
            all: vec![route],
            start: Step::default(),
        }
    }
}

impl Route {
    /// `next` is the place to enter from each place; `list`, if any, is followed from the start.
    fn new(rules: &Rules, night: Nights, next: &[usize], list: &[usize]) -> Self {
        let mut next = next.to_vec();
        let map = &rules.map;
        let first = next.len();
        let mut places: Vec<usize> = (0..first).collect();
        for (number, &hex) in list.iter().enumerate() {
            next[if number == 0 {
                map.start()
            } else {
                first + number - 1
            }] = first + number;
            // A platoon that rejoins the list at a hex goes on from its last mention.
            next[hex] = if number + 1 < list.len() {
                first + number + 1
            } else {
                map.far_bank()
            };
            next.push(map.far_bank());
            places.push(hex);
        }
        let step = |(&place, &next): (&usize, &usize)| {
            let terrain = map.terrain(place).unwrap_or(FAR_BANK);
            let kind = rules.ground.terrain(terrain);
            Step {
                place: place as u16,
                next: next as u16,
                terrain,
                by_night: kind.by_night,
                is_river: kind.is_crossing,
                water: kind.is_crossing
                    || (terrain == CHAUNG && !rules.rulings.chaungs_need_no_roll),
                ..Step::default()
            }
        };
        let mut steps: Vec<Step> = places.iter().zip(&next).map(step).collect();

        // Each step learns what lies ahead from the one after it.
        let mut known: Vec<bool> = next.iter().map(|&next| next == map.far_bank()).collect();
        let mut trail = Vec::new();
        for from in 0..steps.len() {
            let onward = std::iter::successors(Some(from), |&step| Some(next[step]));
            trail.extend(onward.take_while(|&step| !known[step]));
            while let Some(number) = trail.pop() {
                let ahead = steps[next[number]];
                let step = &mut steps[number];
                let cost = rules
                    .ground
                    .terrain(ahead.terrain)
                    .march(night.has(ahead.terrain))
                    .cost;
                step.cost_to_river = (ahead.cost_to_river + cost).min(energy::MOST);
                step.days_to_river = ahead.days_to_river + 1;
                step.days_to_road = match (ahead.terrain, ahead.days_to_road) {
                    _ if step.terrain == ROAD => 0,
                    (ROAD, _) => 1,
                    (_, 0) => 0,
                    (_, days) => days + 1,
                };
                known[number] = true;
            }
        }
        Self {
            steps,
            choices: Vec::new(),
        }
    }

    /// For a platoon that takes up this route at `place`.
    #[inline(always)]
    pub(crate) fn at(&self, place: usize) -> Step {
        self.steps[place]
    }

    /// From the start to the river; for a random route, the shortest.
    pub(crate) fn hexes(&self, map: &Map) -> Vec<usize> {
        let steps = std::iter::successors(Some(self.at(map.start())), |step| {
            Some(self.at(step.next.into()))
        });
        steps
            .skip(1)
            .map(|step| step.place.into())
            .take_while(|&place| place != map.far_bank())
            .collect()
    }

    pub(crate) fn is_random(&self) -> bool {
        !self.choices.is_empty()
    }

    /// `die` is rolled only by a random route.
    #[inline(always)]
    pub(crate) fn after(&self, step: &Step, die: impl FnOnce(u32) -> u32) -> Step {
        let next = match self.choices.get(usize::from(step.place)) {
            Some(choices) if !choices.is_empty() => choices[die(choices.len() as u32) as usize - 1],
            _ => step.next,
        };
        self.steps[usize::from(next)]
    }
}
