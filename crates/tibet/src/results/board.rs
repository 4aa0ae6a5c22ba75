//! The table from above.

use crate::geometry::{Body, Point, point};
use crate::play::Field;
use crate::rules::ground::{Going, Ground};
use crate::rules::{Setup, Side};
use engine::figure::{Drawing, Figure, Plot, Shape, Swatch, Tone};
use engine::table::{Cell, Table};

/// Inches drawn south of the table, where the British wait to march on.
const MARGIN: f32 = 5.0;

const TERRAIN: [(Going, Tone, &str); 6] = [
    (Going::ROUGH, Tone::Road, "Rough ground"),
    (Going::HILL, Tone::Field, "Hill"),
    (Going::ROUGH_HILL, Tone::Hill, "Rough hill"),
    (Going::TRENCH, Tone::Marsh, "Entrenchment"),
    (Going::BUILDING, Tone::Built, "Building"),
    (Going::SANGAR, Tone::Built, "Sangar"),
];

pub(crate) fn board(setup: &Setup) -> Figure {
    let Point { x, y } = setup.ground.size;
    let caption = format!(
        "The table, {x} by {y} inches with north at the top, as these plans set it up. The British wait to march on; \
         the numbers are figures, before the lamas join."
    );
    Figure { name: "table".into(), title: "The table".into(), caption, plot: draw(setup, &Field::new(setup)) }
}

pub(crate) fn board_in_play(setup: &Setup, field: &Field) -> Figure {
    let title = if field.turn == 0 { "Set-up".to_owned() } else { format!("The end of turn {}", field.turn) };
    let caption =
        "North is at the top. Each unit points the way it faces, and its number is its figures.".into();
    Figure { name: format!("turn-{}", field.turn), title, caption, plot: draw(setup, field) }
}

/// What is out of the ordinary about a unit.
fn state(field: &Field, id: usize) -> Option<&'static str> {
    let states = [
        (field.withdrawing, "withdrawing"),
        (field.routed, "routed"),
        (field.shaken, "shaken"),
        (field.pinned, "pinned"),
        (field.prone, "prone"),
    ];
    states.into_iter().find(|(units, _)| units.has(id)).map(|(_, state)| state)
}

fn pair(at: Point) -> (f64, f64) {
    let tidy = |inches: f32| (f64::from(inches) * 100.0).round() / 100.0;
    (tidy(at.x), tidy(at.y))
}

fn corners(body: &Body, nose: f32) -> Vec<(f64, f64)> {
    let Point { x, y } = body.half;
    let nose = nose.min(x);
    let outline = [(-x, -y), (-x, y), (-nose, y), (0.0, y + nose), (nose, y), (x, y), (x, -y)];
    outline.map(|(right, ahead)| pair(body.spot(right, ahead))).into()
}

fn draw(setup: &Setup, field: &Field) -> Plot {
    let size = setup.ground.size;
    let deepest = field.present.map(|id| field.units[id].body).map(|body| body.at.y + body.half.y + 0.5);
    let (width, height) = pair(point(size.x, deepest.fold(size.y + MARGIN, f32::max)));
    let columns = ["Unit", "Side", "Figures", "Inches from west", "Inches from north", "State"];
    let data = Table::new("units", "Units", &columns);
    let mut drawing = Drawing { width, height, shapes: Vec::new(), legend: Vec::new(), data };
    terrain(&mut drawing, &setup.ground);
    for id in field.present {
        let (unit, profile) = (&field.units[id], &setup.units[id]);
        let (tone, at, figures) =
            (Tone::Series(profile.side as usize), pair(unit.body.at), unit.figures.total());
        drawing.shapes.push(Shape::Area { corners: corners(&unit.body, 0.8), tone });
        let fleeing = state(field, id)
            .filter(|&state| state != "prone")
            .map_or(String::new(), |state| format!(", {state}"));
        drawing.shapes.push(Shape::Callout { at, text: format!("{} ({figures}{fleeing})", profile.name) });
        let numbers = [figures.into(), at.0, at.1].map(|number| Cell::number(number, number.to_string()));
        let names = [&*profile.name, profile.side.name()].map(Cell::text);
        let state = Cell::text(state(field, id).unwrap_or("steady"));
        drawing.data.rows.push(names.into_iter().chain(numbers).chain([state]).collect());
    }
    walls(&mut drawing, &setup.ground);
    let sides = Side::BOTH.map(|side| (Swatch::Area(Tone::Series(side as usize)), side.name().to_owned()));
    drawing.legend.splice(0..0, sides);
    Plot::Drawing(drawing)
}

fn terrain(drawing: &mut Drawing, ground: &Ground) {
    let middle = ground.size * 0.5;
    drawing
        .shapes
        .push(Shape::Area { corners: corners(&Body::upright(middle, middle), 0.0), tone: Tone::Plain });
    for (going, tone, name) in TERRAIN {
        let before = drawing.shapes.len();
        let areas = ground.areas.iter().filter(|area| area.going == going);
        drawing.shapes.extend(areas.map(|area| Shape::Area { corners: corners(&area.body, 0.0), tone }));
        if drawing.shapes.len() > before {
            drawing.legend.push((Swatch::Area(tone), name.to_owned()));
        }
    }
}

/// Drawn last, so that the men who line a wall do not hide it.
fn walls(drawing: &mut Drawing, ground: &Ground) {
    let walls = ground.walls.iter().filter(|wall| wall.west < wall.east);
    for (nth, wall) in walls.enumerate() {
        let points = vec![pair(point(wall.west, wall.y)), pair(point(wall.east, wall.y))];
        drawing.shapes.push(Shape::Line { points, tone: Tone::Built });
        drawing.legend.extend((nth == 0).then(|| (Swatch::Line(Tone::Built), "Wall".to_owned())));
    }
}
