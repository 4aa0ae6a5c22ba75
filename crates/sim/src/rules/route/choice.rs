//! A route as a policy names it.

use super::listed::{Listed, place_called};
use super::safest::Dangers;
use super::{Nights, Route, Ways, plan};
use crate::rules::Rules;
use crate::rules::decisions::{Named, Wording};
use crate::rules::map::{Map, words_of};
use crate::rules::terrain::FAR_BANK;
use engine::Result;
use engine::params::{Field, Reader, Value};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RouteChoice {
    Shortest,
    Safest,
    Villages,
    Cover,
    Random,
    NearestVillage,
    Road,
    /// What entering each terrain counts as.
    Weights(Vec<f64>),
    Hexes(Listed),
}

pub(crate) const ROUTES: [Named<RouteChoice>; 7] = [
    Named {
        name: "shortest",
        means: RouteChoice::Shortest,
        wording: Wording {
            title: "the shortest way",
            order: "take the shortest way",
        },
    },
    Named {
        name: "safest",
        means: RouteChoice::Safest,
        wording: Wording {
            title: "the safest way",
            order: "take the safest way",
        },
    },
    Named {
        name: "villages",
        means: RouteChoice::Villages,
        wording: Wording {
            title: "the villages",
            order: "go from village to village",
        },
    },
    Named {
        name: "cover",
        means: RouteChoice::Cover,
        wording: Wording {
            title: "keeping to cover",
            order: "keep to cover",
        },
    },
    Named {
        name: "random",
        means: RouteChoice::Random,
        wording: Wording {
            title: "wandering",
            order: "wander east",
        },
    },
    Named {
        name: "nearest_village",
        means: RouteChoice::NearestVillage,
        wording: Wording {
            title: "foraging",
            order: "make for the nearest village",
        },
    },
    Named {
        name: "road",
        means: RouteChoice::Road,
        wording: Wording {
            title: "a dash for the road",
            order: "make straight for the road",
        },
    },
];

fn named_routes() -> Vec<(&'static str, RouteChoice)> {
    ROUTES.map(|route| (route.name, route.means)).into()
}

impl RouteChoice {
    /// Due east along `row`, counted from 1, if that reaches the river.
    pub(crate) fn row(map: &Map, row: usize) -> Option<Self> {
        straight(map, row).map(|hexes| Self::Hexes(Listed::of(hexes)))
    }

    pub(crate) fn read(reader: &Reader, key: &str, rules: &Rules) -> Result<Self> {
        if !reader.has(key) && !reader.names(key).is_empty() {
            let terrains = rules.ground.terrains.iter().zip(0..);
            let weights = terrains.map(|(terrain, number)| {
                let field = reader.at(format!("{key}.{}", terrain.key)).or(1);
                let field = field.about(format!("Route weight: {}", terrain.label));
                if number == FAR_BANK {
                    Ok(0.0)
                } else {
                    field.number(0.0..=1000.0)
                }
            });
            return weights.collect::<Result<_>>().map(Self::Weights);
        }
        let field = reader.at(key).or("shortest").about("The route");
        let typed = field.value()?.to_string().trim().to_lowercase();
        let mut named = named_routes();
        let mut words = words_of(&typed);
        if let Some(row) = row_named(&typed) {
            let Some(straight) = straight(&rules.map, row) else {
                return off_the_row(field, row, rules);
            };
            named.push((&typed, Self::Hexes(Listed::of(straight))));
        } else if place_called(&typed, rules).is_none()
            && (typed.contains(|c: char| c.is_ascii_digit())
                || matches!(field.value()?, Value::List(_))
                || words.any(|(_, word)| place_called(word, rules).is_some()))
        {
            return listed(&field, rules);
        }
        // The way to a place is found only if it is chosen.
        let named = named.into_iter().map(|(name, route)| (name, Some(route)));
        let places = rules.places.iter().map(|place| (place.name.as_str(), None));
        match field.choice(&named.chain(places).collect::<Vec<_>>())? {
            Some(route) => Ok(route),
            None => Listed::read(&field, rules).map(Self::Hexes),
        }
    }
}

/// Due east along `row`, counted from 1, if that reaches the river.
pub(crate) fn straight(map: &Map, row: usize) -> Option<Vec<usize>> {
    let mut hexes = Vec::new();
    while !hexes.last().is_some_and(|&hex| map.is_river(hex)) {
        hexes.push(map.hex(hexes.len(), row.checked_sub(1)?)?);
    }
    Some(hexes)
}

/// Due east along `row` for as long as that leads anywhere, and then by a shortest way. `None` if it has no way in.
fn along(map: &Map, row: usize) -> Option<Vec<usize>> {
    let east = (0..map.columns).map_while(|column| map.hex(column, row.checked_sub(1)?));
    let mut hexes: Vec<usize> = east.collect();
    hexes
        .first()
        .filter(|first| map.adjoins(map.start(), **first))?;
    while let Some(next) = map.nearer_the_river(*hexes.last()?) {
        // From a dead end, the way on may be the way back.
        match hexes.iter().position(|&hex| hex == next) {
            Some(visited) => hexes.truncate(visited + 1),
            None => hexes.push(next),
        }
    }
    Some(hexes)
}

/// For a `row` that does not run to the river. A built-in policy, which was written for the printed map,
/// keeps as near to its row as this map allows.
fn off_the_row(field: Field, row: usize, rules: &Rules) -> Result<RouteChoice> {
    let map = &rules.map;
    let along = along(map, row);
    if field.is_built_in() {
        return match along {
            Some(along) => listed(&field.meaning(map.names(&along)), rules),
            None => field.meaning("shortest").choice(&named_routes()),
        };
    }
    let rows = (1..=map.rows).filter(|&row| straight(map, row).is_some());
    let mut spellings = vec!["\"shortest\"".to_owned()];
    spellings.extend(
        rows.min_by_key(|other| other.abs_diff(row))
            .map(|row| format!("\"row {row}\", which does")),
    );
    spellings.extend(
        along.map(|hexes| format!("\"{}\", to follow it as far as it goes", map.names(&hexes))),
    );
    Err(field
        .problem(format!("row {row} of this map does not run to the river"))
        .help(format!("write {}", spellings.join("; or "))))
}

fn listed(field: &Field, rules: &Rules) -> Result<RouteChoice> {
    field.any()?;
    Listed::read(field, rules).map(RouteChoice::Hexes)
}

/// Refuses a place whose name would mean something else in a route.
pub(crate) fn check_names_of_places(reader: &Reader, rules: &Rules) -> Result<()> {
    for place in rules.places.iter() {
        let name = &place.name;
        let is_a_route = ROUTES.iter().any(|route| route.name == name) || row_named(name).is_some();
        if is_a_route || rules.map.find(name).is_some() {
            let cause = format!("`{name}` already has a meaning in a route");
            let problem = reader.at(place.key()).problem(cause);
            return Err(problem.help(format!("give the place another name, such as `the_{name}`")));
        }
    }
    Ok(())
}

/// 5 for "row 5".
fn row_named(typed: &str) -> Option<usize> {
    typed.strip_prefix("row")?.trim().parse().ok()
}

impl RouteChoice {
    /// `dangers` is called only for the safest route.
    pub(crate) fn plan(
        &self,
        rules: &Rules,
        ways: &Ways,
        night: Nights,
        dangers: impl FnOnce() -> Dangers,
    ) -> Route {
        let map = &rules.map;
        let by = |next: &[usize]| Route::new(rules, night, next, &[]);
        let mut route = match self {
            Self::Shortest | Self::Random => by(ways.shortest(rules)),
            Self::Villages => by(ways.villages(rules)),
            Self::NearestVillage => by(ways.nearest_village(rules)),
            Self::Road => by(ways.road(rules)),
            Self::Cover => by(ways.cover(rules)),
            Self::Weights(weights) => by(&plan::weighted(map, weights)),
            Self::Hexes(list) => {
                let next = list.ways_to_it(rules, ways.shortest(rules));
                Route::new(rules, night, &next, &list.hexes)
            }
            Self::Safest => {
                let (next, hexes) = dangers().safest(rules, night);
                Route::new(rules, night, &next, &hexes)
            }
        };
        if *self == Self::Random {
            let nearer = |from| {
                map.steps(from)
                    .filter(move |&to| plan::nears(map, from, to))
            };
            route.choices = (0..=map.start())
                .map(|from| nearer(from).map(|to| to as u16).collect())
                .collect();
        }
        route
    }
}
