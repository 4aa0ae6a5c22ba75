//! A route as a policy names it.

use super::safest::Dangers;
use super::{Nights, Route, Ways, plan};
use crate::rules::Rules;
use crate::rules::decisions::{Named, Wording};
use crate::rules::map::Map;
use crate::rules::terrain::{FAR_BANK, RIVER};
use engine::Result;
use engine::params::{Field, Reader, Value};

pub(crate) const MOST_HEXES: usize = 1000;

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
    Hexes(Vec<usize>),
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
        if let Some(row) = typed
            .strip_prefix("row")
            .and_then(|row| row.trim().parse::<usize>().ok())
        {
            let Some(straight) = straight(&rules.map, row) else {
                return off_the_row(field, row, &rules.map);
            };
            named.push((&typed, Self::Hexes(straight)));
        } else if typed.contains(|c: char| c.is_ascii_digit())
            || matches!(field.value()?, Value::List(_))
        {
            return hexes(&field, &rules.map).map(Self::Hexes);
        }
        field.choice(&named)
    }
}

/// Due east along `row`, counted from 1, if that reaches the river.
pub(crate) fn straight(map: &Map, row: usize) -> Option<Vec<usize>> {
    let mut hexes = Vec::new();
    while !hexes.last().is_some_and(|&hex| map.is(hex, RIVER)) {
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
fn off_the_row(field: Field, row: usize, map: &Map) -> Result<RouteChoice> {
    let along = along(map, row);
    if field.is_built_in() {
        return match along {
            Some(along) => hexes(&field.meaning(map.names(&along)), map).map(RouteChoice::Hexes),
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

fn hexes(field: &Field, map: &Map) -> Result<Vec<usize>> {
    let text = field.any()?.to_string();
    let mut hexes: Vec<usize> = Vec::new();
    for name in text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|name| !name.is_empty())
    {
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        let refuse = |cause: String, help: String| {
            Err(field
                .problem_in(start..start + name.len(), cause)
                .help(help))
        };
        let Some(hex) = map.find(name) else {
            let last = map.name(map.hexes() - 1);
            return refuse(
                format!("the route's `{name}` is not a hex of the map"),
                format!("hexes run from A1 to {last}"),
            );
        };
        let from = hexes.last().copied().unwrap_or(map.start());
        if !map.adjoins(from, hex) {
            let open: Vec<_> = map.steps(from).map(|hex| map.name(hex)).collect();
            let cause = match hexes.last().map(|&from| map.name(from)) {
                None => {
                    format!("the route starts at {name}, which is not a way in from the west edge")
                }
                Some(from) if open.is_empty() => {
                    format!("the route goes on after crossing the river at {from}")
                }
                Some(from) => {
                    format!("the route jumps from {from} to {name}, which is not next to it")
                }
            };
            let help = if open.is_empty() {
                "end it there".to_owned()
            } else {
                format!("go to one of {}", open.join(", "))
            };
            return refuse(cause, help);
        }
        if hexes.len() == MOST_HEXES {
            return refuse(
                format!("the route is longer than the limit of {MOST_HEXES} hexes"),
                "shorten it".to_owned(),
            );
        }
        hexes.push(hex);
    }
    match hexes.last() {
        Some(&last) if map.is(last, RIVER) => Ok(hexes),
        _ => Err(field
            .problem("the route stops short of the river")
            .help("list every hex, from column A to an S hex")),
    }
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
            Self::Hexes(hexes) => Route::new(rules, night, ways.shortest(rules), hexes),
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
