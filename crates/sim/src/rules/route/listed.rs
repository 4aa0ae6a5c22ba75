//! A route that lists hexes, or names places and leaves the way between them to be found.

use super::plan::{self, Cheapest, DAY};
use crate::rules::Rules;
use crate::rules::map::{Map, words_of};
use crate::rules::places::NamedPlace;
use engine::params::Field;
use engine::{Result, suggest};

pub(crate) const MOST_HEXES: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Listed {
    /// From the west edge to the river.
    pub(crate) hexes: Vec<usize>,
    /// The number of the last place that it names.
    pub(crate) place: Option<usize>,
}

/// Why a route cannot go on, and the likely mend.
struct Obstacle {
    cause: String,
    help: String,
}

impl Listed {
    pub(super) fn of(hexes: Vec<usize>) -> Self {
        Self { hexes, place: None }
    }

    /// The caller declares the `field`.
    pub(super) fn read(field: &Field, rules: &Rules) -> Result<Self> {
        let map = &rules.map;
        let text = field.value()?.to_string();
        let mut route = Self::of(Vec::new());
        let mut ends_at_a_place = false;
        for (span, word) in words_of(&text) {
            let place = place_called(word, rules);
            let went_on = match place {
                Some(place) => route.make_for(&rules.places[place], rules),
                None => route.step_to(word, rules),
            };
            went_on.map_err(|it| field.problem_in(span.clone(), it.cause).help(it.help))?;
            if route.hexes.len() > MOST_HEXES {
                let cause = format!("the route is longer than the limit of {MOST_HEXES} hexes");
                return Err(field.problem_in(span, cause).help("shorten it"));
            }
            route.place = place.or(route.place);
            ends_at_a_place = place.is_some();
        }
        while ends_at_a_place && let Some(next) = map.nearer_the_river(route.end(map)) {
            route.hexes.push(next);
        }
        if !map.is_river(route.end(map)) {
            let problem = field.problem("the route stops short of the river");
            return Err(problem.help("list every hex, from column A to an S hex"));
        }
        Ok(route)
    }

    fn end(&self, map: &Map) -> usize {
        self.hexes.last().copied().unwrap_or(map.start())
    }

    /// Goes on by a shortest way, unless it is there already.
    fn make_for(&mut self, place: &NamedPlace, rules: &Rules) -> std::result::Result<(), Obstacle> {
        let map = &rules.map;
        let way = shortest_way(rules, |hex| place.has(hex));
        while !place.has(self.end(map)) {
            let from = self.end(map);
            if way.cost[from].is_none() {
                return Err(Obstacle {
                    cause: format!(
                        "the route cannot reach `{}` without crossing the river or leaving the map",
                        place.name
                    ),
                    help: "name its places from west to east, and check that place's hexes"
                        .to_owned(),
                });
            }
            self.hexes.push(way.next[from]);
        }
        Ok(())
    }

    fn step_to(&mut self, name: &str, rules: &Rules) -> std::result::Result<(), Obstacle> {
        let map = &rules.map;
        let Some(hex) = map.find(name) else {
            let mut help = map.extent();
            if !rules.places.is_empty() {
                let places = rules.places.iter().map(|place| &place.name);
                help += &format!("; for a place, {}", suggest(name, places));
            }
            let cause = format!("the route's `{name}` is not a hex of the map");
            return Err(Obstacle { cause, help });
        };
        let from = self.end(map);
        if map.adjoins(from, hex) {
            self.hexes.push(hex);
            return Ok(());
        }
        let open: Vec<_> = map.steps(from).map(|hex| map.name(hex)).collect();
        let cause = match self.hexes.last().map(|&from| map.name(from)) {
            None => format!("the route starts at {name}, which is not a way in from the west edge"),
            Some(from) if open.is_empty() => {
                format!("the route goes on after crossing the river at {from}")
            }
            Some(from) => format!("the route jumps from {from} to {name}, which is not next to it"),
        };
        let help = if open.is_empty() {
            "end it there".to_owned()
        } else {
            format!("go to one of {}", open.join(", "))
        };
        Err(Obstacle { cause, help })
    }

    /// The next place from every place, for a platoon that is off the list: towards its last named place
    /// if it can, and otherwise by the `shortest` way to the river.
    pub(super) fn ways_to_it(&self, rules: &Rules, shortest: &[usize]) -> Vec<usize> {
        let map = &rules.map;
        let Some(place) = self.place.map(|number| &rules.places[number]) else {
            return shortest.to_vec();
        };
        // From a hex of the place that is not on the list, the way would lead back to the place.
        let is_goal = |hex| place.has(hex) && (map.is_river(hex) || self.hexes.contains(&hex));
        shortest_way(rules, is_goal).or_else(shortest)
    }
}

/// Of ways that are as short, the one with most cover.
fn shortest_way(rules: &Rules, is_goal: impl Fn(usize) -> bool) -> Cheapest {
    let cost = |_, to| {
        let terrain = rules.ground.terrain(rules.map.terrain(to)?);
        Some(DAY + i64::from(!terrain.cover))
    };
    plan::cheapest(&rules.map, is_goal, cost)
}

pub(super) fn place_called(word: &str, rules: &Rules) -> Option<usize> {
    let name = word.to_lowercase();
    rules.places.iter().position(|place| place.name == name)
}
