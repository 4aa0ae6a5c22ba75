//! The hex map: plain, to play on; with the policy's routes; and with a run's losses.

use super::tally::Blocks;
use super::{courses, figure};
use crate::policy::Plan;
use crate::rules::map::{Map, column_name};
use crate::rules::places::NamedPlace;
use crate::rules::route::Route;
use crate::rules::terrain::{CHAUNG, RIVER, ROAD};
use crate::rules::{Rules, Setup, label};
use engine::figure::{Drawing, Figure, Plot, Shape, Sign, Swatch, Tone};
use engine::game::Totals;
use engine::table::{Cell, Table};

/// A hex is 2 across its corners, and twice this from top to bottom.
const HALF_HEIGHT: f64 = 0.866_025_403_784_438_6;
/// Room for the column letters and row numbers.
const MARGIN: f64 = 1.1;
/// In the order of the printed terrains.
const LOOKS: [(Tone, Sign); 8] = [
    (Tone::Hill, Sign::Hills),
    (Tone::Field, Sign::Paddy),
    (Tone::Clearing, Sign::Village),
    (Tone::Wood, Sign::Trees),
    (Tone::Marsh, Sign::Stream),
    (Tone::Road, Sign::Road),
    (Tone::Water, Sign::River),
    (Tone::Plain, Sign::None),
];

pub(super) fn look(rules: &Rules, terrain: u8) -> (Tone, Sign) {
    LOOKS.get(usize::from(terrain)).copied().unwrap_or_else(|| {
        let sign = rules
            .ground
            .terrain(terrain)
            .letter
            .map_or(Sign::None, Sign::Letter);
        (Tone::Own(usize::from(terrain) - LOOKS.len()), sign)
    })
}

fn centre(map: &Map, hex: usize) -> (f64, f64) {
    let column = hex % map.columns;
    let row = hex / map.columns;
    (
        MARGIN + 1.0 + 1.5 * column as f64,
        MARGIN + HALF_HEIGHT * (1 + 2 * row + column % 2) as f64,
    )
}

pub(super) fn corners(map: &Map, hex: usize) -> Vec<(f64, f64)> {
    let (x, y) = centre(map, hex);
    let corners = [
        (-1.0, 0.0),
        (-0.5, -1.0),
        (0.5, -1.0),
        (1.0, 0.0),
        (0.5, 1.0),
        (-0.5, 1.0),
    ];
    corners
        .map(|(east, south)| (x + east, y + south * HALF_HEIGHT))
        .into()
}

fn hexes(map: &Map) -> impl Iterator<Item = (usize, u8)> {
    (0..map.hexes()).filter_map(|hex| Some((hex, map.terrain(hex)?)))
}

/// A line round each hex of the `place`, and its title beside the first.
fn marked(map: &Map, place: &NamedPlace) -> Vec<Shape> {
    let outline = |&hex: &usize| {
        let mut points = corners(map, hex);
        points.push(points[0]);
        Shape::Line {
            points,
            tone: Tone::Ink,
        }
    };
    let title = Shape::Callout {
        at: centre(map, place.hexes[0]),
        text: place.title.clone(),
    };
    place.hexes.iter().map(outline).chain([title]).collect()
}

/// The ground, with its symbol in each hex that `is_clear` of other things.
fn ground(rules: &Rules, is_clear: impl Fn(usize) -> bool) -> Drawing {
    let map = &rules.map;
    let mut shapes = Vec::new();
    let mut signs = Vec::new();
    for (hex, terrain) in hexes(map) {
        let (x, y) = centre(map, hex);
        let (tone, sign) = look(rules, terrain);
        shapes.push(Shape::Area {
            corners: corners(map, hex),
            tone,
        });
        let has_sign = is_clear(hex) && ![CHAUNG, ROAD, RIVER].contains(&terrain);
        signs.extend(has_sign.then_some(Shape::Sign {
            at: (x, y + 0.15),
            size: 0.95,
            sign,
        }));
    }
    for (terrain, width) in [(CHAUNG, 0.17), (RIVER, 0.62), (ROAD, 0.24)] {
        let paths = courses::paths(map, terrain, |hex| centre(map, hex));
        shapes.push(Shape::Ribbon {
            paths,
            width,
            sign: look(rules, terrain).1,
        });
    }
    // The letter of an author's crossing goes over the river.
    shapes.append(&mut signs);
    let names = hexes(map)
        .map(|(hex, _)| (centre(map, hex), map.name(hex)))
        .collect();
    shapes.push(Shape::Tags {
        names,
        reach: 0.58,
        room: 0.95,
    });

    shapes.extend(rules.places.iter().flat_map(|place| marked(map, place)));

    let label = |at, text| Shape::Label {
        at,
        text,
        room: 1.4,
    };
    shapes.extend(
        (0..map.columns)
            .map(|column| label((centre(map, column).0, MARGIN / 2.0), column_name(column))),
    );
    shapes.extend((0..map.rows).map(|row| {
        label(
            (MARGIN / 2.0, centre(map, row * map.columns).1),
            (row + 1).to_string(),
        )
    }));
    // North stands east of the map, at a size that follows it.
    let east = MARGIN + 1.5 * map.columns as f64 + 0.5;
    let size = (map.columns as f64 / 15.0).max(0.5);
    let x = east + 0.6 * size;
    let height = MARGIN + HALF_HEIGHT * (2 * map.rows + 1) as f64 + 0.1;
    let height = height.max(3.1 * size);
    shapes.push(Shape::Label {
        at: (x, height - 2.5 * size),
        text: "N".to_owned(),
        room: 1.2 * size,
    });
    shapes.push(Shape::Arrow {
        points: vec![(x, height - 0.1), (x, height - 1.9 * size)],
        tone: Tone::Ink,
    });

    let used = (0..)
        .zip(rules.ground.terrains.iter())
        .filter(|(number, _)| map.has(*number));
    let legend = used.map(|(number, terrain)| {
        let (tone, sign) = look(rules, number);
        (Swatch::Ground(tone, sign), terrain.label.clone())
    });
    Drawing {
        width: east + 1.2 * size,
        height,
        shapes,
        legend: legend.collect(),
        data: Table::default(),
    }
}

/// The hexes that the `route` enters from the start. One that is left to the dice has none.
pub(super) fn planned(route: &Route, map: &Map) -> Vec<usize> {
    if route.is_random() {
        Vec::new()
    } else {
        route.hexes(map)
    }
}

/// From just west of its first hex, and `aside` from the middles so that routes which share hexes both show.
fn arrow(map: &Map, hexes: &[usize], aside: f64, tone: Tone) -> Option<Shape> {
    let mut points: Vec<_> = hexes
        .iter()
        .map(|&hex| centre(map, hex))
        .map(|(x, y)| (x, y + aside))
        .collect();
    let &(x, y) = points.first()?;
    points.insert(0, (x - 1.0, y));
    Some(Shape::Arrow { points, tone })
}

pub(super) fn routes(setup: &Setup, plan: &Plan) -> Figure {
    let rules = &setup.rules;
    let switches = &plan.policy.route_switches;
    let name = |nth: usize| match switches.iter().find(|switch| nth > 0 && switch.to == nth) {
        Some(switch) => label(&switch.name),
        None => "Planned route".to_owned(),
    };
    let routes: Vec<_> = plan
        .routes
        .all
        .iter()
        .map(|route| planned(route, &rules.map))
        .collect();
    let mut drawing = ground(rules, |hex| !routes[0].contains(&hex));
    drawing.data = Table::new("route", "", &["route", "march", "hex", "terrain"]);
    for (nth, hexes) in routes
        .iter()
        .enumerate()
        .filter(|(_, hexes)| !hexes.is_empty())
    {
        let tone = if nth == 0 {
            Tone::Ink
        } else {
            Tone::Series(nth)
        };
        drawing.shapes.extend(arrow(
            &rules.map,
            hexes,
            [0.0, 0.25, -0.25, 0.5][nth % 4],
            tone,
        ));
        drawing.legend.push((Swatch::Arrow(tone), name(nth)));
        drawing
            .data
            .rows
            .extend(hexes.iter().zip(1..).filter_map(|(&hex, march): (_, u32)| {
                let leg = vec![
                    Cell::text(name(nth)),
                    Cell::number(march.into(), march.to_string()),
                ];
                Some([leg, named(rules, hex, rules.map.terrain(hex)?)].concat())
            }));
    }
    let title = match routes[0].len() {
        0 => "The route is left to the dice".to_owned(),
        1 => "The river is one march away".to_owned(),
        marches => format!(
            "The river is {} marches away",
            engine::words::spelt(marches as u64)
        ),
    };
    let mut caption = "The route that this policy plans.".to_owned();
    if routes.len() > 1 {
        caption += " Those that it may switch to are drawn from the start, but are joined wherever the platoon is.";
    }
    figure("route", &title, caption, Plot::Drawing(drawing))
}

fn named(rules: &Rules, hex: usize, terrain: u8) -> Vec<Cell> {
    vec![
        Cell::text(rules.map.name(hex)),
        Cell::text(&rules.ground.terrain(terrain).label),
    ]
}

pub(crate) fn board(rules: &Rules) -> Figure {
    let rows = hexes(&rules.map)
        .map(|(hex, terrain)| named(rules, hex, terrain))
        .collect();
    let data = Table {
        rows,
        ..Table::new("map", "The map", &["hex", "terrain"])
    };
    let caption = "Enter any hex of column A and march a hex a day to the river. The map is assumed, not the article's.";
    let drawing = Drawing {
        data,
        ..ground(rules, |_| true)
    };
    figure(
        "map",
        "From the Yomas to the Sittang",
        caption,
        Plot::Drawing(drawing),
    )
}

pub(super) fn losses(setup: &Setup, plan: &Plan, at: &Blocks, totals: &Totals) -> Figure {
    let rules = &setup.rules;
    let map = &setup.rules.map;
    let lost = |place: usize| at.places.get(&totals.counts, place, ()) as f64 / totals.games as f64;
    let mut drawing = ground(rules, |hex| lost(hex) == 0.0);
    if let Some(route) = arrow(map, &planned(&plan.routes.all[0], map), 0.0, Tone::Ink) {
        drawing.shapes.push(route);
        drawing
            .legend
            .push((Swatch::Arrow(Tone::Ink), "Planned route".to_owned()));
    }
    let (worst, most) = hexes(map)
        .map(|(hex, _)| (hex, lost(hex)))
        .fold((0, 0.0), |a, b| if b.1 > a.1 { b } else { a });
    let mut title = "Where the men are lost".to_owned();
    let mut caption = "Nobody is lost on the map.".to_owned();
    if most > 0.0 {
        let disc = |(hex, _)| Shape::Disc {
            at: centre(map, hex),
            radius: 0.8 * (lost(hex) / most).sqrt(),
            tone: Tone::Series(1),
        };
        drawing.shapes.extend(hexes(map).map(disc));
        drawing
            .legend
            .push((Swatch::Disc(Tone::Series(1)), "Men lost".to_owned()));
        // Losses come in lumps of several men, so a lead must be wide to be more than luck.
        let others = (0..=map.far_bank())
            .filter(|&place| place != worst)
            .map(lost)
            .fold(0.0, f64::max);
        if (most - others) * totals.games as f64 > 12.0 * (most * totals.games as f64).sqrt() {
            let ground = map
                .terrain(worst)
                .map_or("", |terrain| &rules.ground.terrain(terrain).label);
            title = format!("The costliest hex is {} ({ground})", map.name(worst));
        }
        caption = format!(
            "A disc's area shows the men lost in that hex; the largest, at {}, is {most:.2} a game. Another {:.2} are lost beyond the river.",
            map.name(worst),
            lost(map.far_bank()),
        );
    }
    let numbers = |place| [Cell::number(lost(place), format!("{:.3}", lost(place)))];
    let mut rows: Vec<_> = hexes(map)
        .map(|(hex, terrain)| [named(rules, hex, terrain), numbers(hex).into()].concat())
        .collect();
    rows.push(
        [
            vec![Cell::default(), Cell::text("Far bank")],
            numbers(map.far_bank()).into(),
        ]
        .concat(),
    );
    drawing.data = Table {
        rows,
        ..Table::new("losses_map", "", &["hex", "terrain", "men_lost_a_game"])
    };
    figure("losses_map", &title, caption, Plot::Drawing(drawing))
}
