//! The hex map: plain, to play on, and with a run's route and losses.

use super::figure;
use super::tally::Blocks;
use crate::rules::map::{Map, column_name};
use crate::rules::{Rules, Setup};
use engine::figure::{Drawing, Figure, Plot, Shape, Swatch, Tone};
use engine::game::Totals;
use engine::table::{Cell, Table};

/// A hex is 2 across its corners, and twice this from top to bottom.
const HALF_HEIGHT: f64 = 0.866_025_403_784_438_6;
/// Room for the column letters and row numbers.
const MARGIN: f64 = 1.1;
/// In the order of the printed terrains.
const TONES: [Tone; 7] =
    [Tone::Hill, Tone::Field, Tone::Built, Tone::Wood, Tone::Marsh, Tone::Road, Tone::Water];

fn tone(terrain: u8) -> Tone {
    TONES.get(usize::from(terrain)).copied().unwrap_or(Tone::Plain)
}

fn centre(map: &Map, hex: usize) -> (f64, f64) {
    let (column, row) = (hex % map.columns, hex / map.columns);
    (MARGIN + 1.0 + 1.5 * column as f64, MARGIN + HALF_HEIGHT * (1 + 2 * row + column % 2) as f64)
}

fn hexes(map: &Map) -> impl Iterator<Item = (usize, u8)> {
    (0..map.hexes()).filter_map(|hex| Some((hex, map.terrain(hex)?)))
}

/// The ground, with a letter in each hex that is `lettered`.
fn ground(rules: &Rules, lettered: impl Fn(usize) -> bool) -> Drawing {
    let map = &rules.map;
    let mut shapes = Vec::new();
    let label = |at, text| Shape::Label { at, text, room: 1.4 };
    for (hex, terrain) in hexes(map) {
        let (x, y) = centre(map, hex);
        let corners = [(-1.0, 0.0), (-0.5, -1.0), (0.5, -1.0), (1.0, 0.0), (0.5, 1.0), (-0.5, 1.0)];
        let corners = corners.map(|(east, south)| (x + east, y + south * HALF_HEIGHT)).into();
        shapes.push(Shape::Area { corners, tone: tone(terrain) });
        let letter = rules.ground.terrain(terrain).letter.filter(|_| lettered(hex));
        shapes.extend(letter.map(|letter| label((x, y), letter.into())));
    }
    shapes.extend(
        (0..map.columns).map(|column| label((centre(map, column).0, MARGIN / 2.0), column_name(column))),
    );
    shapes.extend(
        (0..map.rows)
            .map(|row| label((MARGIN / 2.0, centre(map, row * map.columns).1), (row + 1).to_string())),
    );
    let used = rules
        .ground
        .terrains
        .iter()
        .zip(0..)
        .filter(|(_, number)| hexes(map).any(|(_, terrain)| terrain == *number));
    let legend = used.filter_map(|(terrain, number)| {
        Some((Swatch::Area(tone(number)), format!("{} ({})", terrain.label, terrain.letter?)))
    });
    Drawing {
        width: MARGIN + 1.5 * map.columns as f64 + 0.6,
        height: MARGIN + HALF_HEIGHT * (2 * map.rows + 1) as f64 + 0.1,
        shapes,
        legend: legend.collect(),
        data: Table::default(),
    }
}

fn named(rules: &Rules, hex: usize, terrain: u8) -> Vec<Cell> {
    vec![Cell::text(rules.map.name(hex)), Cell::text(&rules.ground.terrain(terrain).label)]
}

pub(crate) fn board(rules: &Rules) -> Figure {
    let rows = hexes(&rules.map).map(|(hex, terrain)| named(rules, hex, terrain)).collect();
    let data = Table { rows, ..Table::new("map", "The map", &["hex", "terrain"]) };
    let caption = "Enter any hex of column A and march a hex a day to the river. The map is assumed, not the article's.";
    let drawing = Drawing { data, ..ground(rules, |_| true) };
    figure("map", "From the Yomas to the Sittang", caption, Plot::Drawing(drawing))
}

pub(super) fn losses(setup: &Setup, at: &Blocks, totals: &Totals) -> Figure {
    let (rules, map) = (&setup.rules, &setup.rules.map);
    let lost = |place: usize| at.places.get(&totals.counts, place, ()) as f64 / totals.games as f64;
    let planned = std::iter::successors(Some(setup.start), |step| Some(setup.routes[0].after(step, |_| 1)));
    let planned = planned.skip(1).map(|step| usize::from(step.place));
    let planned: Vec<_> =
        planned.take_while(|&place| place != map.far_bank() && !setup.routes[0].is_random()).collect();
    let mut drawing = ground(rules, |hex| lost(hex) == 0.0 && !planned.contains(&hex));
    if !planned.is_empty() {
        drawing.shapes.push(Shape::Line {
            points: planned.iter().map(|&hex| centre(map, hex)).collect(),
            tone: Tone::Ink,
        });
        drawing.legend.push((Swatch::Line(Tone::Ink), "Planned route".to_owned()));
    }
    let (worst, most) =
        hexes(map).map(|(hex, _)| (hex, lost(hex))).fold((0, 0.0), |a, b| if b.1 > a.1 { b } else { a });
    let mut caption = "Nobody is lost on the map.".to_owned();
    if most > 0.0 {
        let disc = |(hex, _)| Shape::Disc {
            at: centre(map, hex),
            radius: 0.8 * (lost(hex) / most).sqrt(),
            tone: Tone::Series(1),
        };
        drawing.shapes.extend(hexes(map).map(disc));
        drawing.legend.push((Swatch::Disc(Tone::Series(1)), "Men lost".to_owned()));
        caption = format!(
            "A disc's area shows the men lost in that hex; the largest, at {}, is {most:.2} a game. Another {:.2} are lost beyond the river.",
            map.name(worst),
            lost(map.far_bank()),
        );
    }
    let numbers = |place| [Cell::number(lost(place), format!("{:.3}", lost(place)))];
    let mut rows: Vec<_> =
        hexes(map).map(|(hex, terrain)| [named(rules, hex, terrain), numbers(hex).into()].concat()).collect();
    rows.push([vec![Cell::default(), Cell::text("Far bank")], numbers(map.far_bank()).into()].concat());
    drawing.data = Table { rows, ..Table::new("losses_map", "", &["hex", "terrain", "men_lost_a_game"]) };
    figure("losses_map", "Where the men are lost", caption, Plot::Drawing(drawing))
}
