//! The table from above.

use crate::geometry::{Body, Point, point};
use crate::plan::orders::When;
use crate::plan::{PlannedUnit, Setup};
use crate::play::Field;
use crate::rules::Side;
use crate::rules::ground::{Area, Going, Ground};
use engine::figure::{Drawing, Figure, Plot, Shape, Sign, Swatch, Tone};
use engine::table::{Cell, Table};

/// Inches drawn south of the table, where the British wait to march on.
const MARGIN: f32 = 5.0;

const TERRAIN: [(Going, Tone, Sign, &str); 6] = [
    (Going::ROUGH, Tone::Road, Sign::Rocks, "Rough ground"),
    (Going::HILL, Tone::Hill, Sign::Hills, "Hill"),
    (Going::ROUGH_HILL, Tone::Hill, Sign::Rocks, "Rough hill"),
    (Going::TRENCH, Tone::Own(6), Sign::None, "Entrenchment"),
    (Going::BUILDING, Tone::Clearing, Sign::Village, "Building"),
    (Going::SANGAR, Tone::Built, Sign::None, "Sangar"),
];

pub(crate) fn board(setup: &Setup) -> Figure {
    let Point { x, y } = setup.ground.size;
    let caption = format!(
        "The table, {x} by {y} inches, as these plans set it up. The British wait to march on; \
         the numbers are figures, before the lamas join."
    );
    let plot = Plot::Drawing(draw(setup, &Field::new(setup, setup.armies()), Vec::new()));
    Figure {
        name: "table".into(),
        title: "The table".into(),
        caption,
        plot,
    }
}

/// Each unit's way from where it starts to its post, and on from there if it has orders to close.
pub(super) fn plans(setup: &Setup) -> Figure {
    let places = ["Start", "Waypoint", "Post"]
        .map(|place| [" from west", " from north"].map(|way| [place, way].concat()));
    let mut data = Table::new("plans", "", &["Unit", "Side", "Closes with the enemy"]);
    data.columns.extend(places.into_iter().flatten());
    let mut arrows = Vec::new();
    let mut legend = Vec::new();
    let mut arrow = |points: Vec<Point>, tone, name: String| {
        arrows.push(Shape::Arrow {
            points: points.into_iter().map(pair).collect(),
            tone,
        });
        legend.extend(Some((Swatch::Arrow(tone), name)).filter(|entry| !legend.contains(entry)));
    };
    for unit in setup.units().filter(|unit| !unit.is_late()) {
        let PlannedUnit { name, orders, .. } = unit;
        let start = unit.start;
        let side = unit.profile.side;
        let way = [Some(start.at), orders.via, Some(orders.post)];
        let mut points: Vec<_> = way.into_iter().flatten().collect();
        points.dedup_by(|a, b| (a.x - b.x).abs() + (a.y - b.y).abs() < 1.0);
        let end = points[points.len() - 1];
        let closes = orders.when(When::Advance).is_some();
        if closes {
            let forward = unit.home.inward();
            let from = end
                + forward
                    * if points.len() > 1 {
                        0.5
                    } else {
                        start.half.y + 1.0
                    };
            arrow(
                vec![from, from + forward * 4.0],
                Tone::Series(2),
                "May close with the enemy".into(),
            );
        }
        if points.len() > 1 {
            arrow(
                points,
                Tone::Series(side as usize),
                format!("{} move", setup.sides[side].adjective.as_str()),
            );
        }
        let inches = way
            .into_iter()
            .flat_map(|place| [place.map(|it| pair(it).0), place.map(|it| pair(it).1)]);
        let inches =
            inches.map(|it| it.map_or_else(Cell::default, |it| Cell::number(it, it.to_string())));
        let names = [
            name.as_str(),
            setup.sides[side].adjective.as_str(),
            if closes { "yes" } else { "no" },
        ]
        .map(Cell::text);
        data.rows.push(names.into_iter().chain(inches).collect());
    }
    let mut drawing = draw(setup, &Field::new(setup, setup.armies()), arrows);
    drawing.legend.splice(2..2, legend);
    let caption = "Where each unit is ordered to go. A dotted arrow means that it leaves its post for the enemy when its \
        orders say so. If a side draws its plan by lot, this is its likeliest."
        .into();
    Figure {
        name: "plans".into(),
        title: "The plans".into(),
        caption,
        plot: Plot::Drawing(Drawing { data, ..drawing }),
    }
}

pub(crate) fn board_in_play(setup: &Setup, field: &Field) -> Figure {
    let title = if field.turn == 0 {
        "Set-up".to_owned()
    } else {
        format!("The end of turn {}", field.turn)
    };
    let caption = "Each unit points the way it faces, and its number is its figures.".into();
    Figure {
        name: format!("turn-{}", field.turn),
        title,
        caption,
        plot: Plot::Drawing(draw(setup, field, Vec::new())),
    }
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
    states
        .into_iter()
        .find(|(units, _)| units.has(id))
        .map(|(_, state)| state)
}

fn pair(at: Point) -> (f64, f64) {
    let tidy = |inches: f32| (f64::from(inches) * 100.0).round() / 100.0;
    (tidy(at.x), tidy(at.y))
}

fn corners(body: &Body, nose: f32) -> Vec<(f64, f64)> {
    let Point { x, y } = body.half;
    let nose = nose.min(x);
    let outline = [
        (-x, -y),
        (-x, y),
        (-nose, y),
        (0.0, y + nose),
        (nose, y),
        (x, y),
        (x, -y),
    ];
    outline
        .map(|(right, ahead)| pair(body.spot(right, ahead)))
        .into()
}

/// The `arrows` pass under the units.
fn draw(setup: &Setup, field: &Field, arrows: Vec<Shape>) -> Drawing {
    let size = setup.ground.size;
    let deepest = field
        .present
        .map(|id| field.units[id].body)
        .map(|body| body.at.y + body.half.y + 0.5);
    let (width, height) = pair(point(size.x, deepest.fold(size.y + MARGIN, f32::max)));
    let columns = [
        "Unit",
        "Side",
        "Figures",
        "Inches from west",
        "Inches from north",
        "State",
    ];
    let data = Table::new("units", "Units", &columns);
    let mut drawing = Drawing {
        width,
        height,
        shapes: Vec::new(),
        legend: Vec::new(),
        data,
    };
    terrain(&mut drawing, &setup.ground, field.turn == 0);
    drawing.shapes.extend(arrows);
    for id in field.present {
        let unit = &field.units[id];
        let planned = setup.unit(id);
        let tone = Tone::Series(planned.profile.side as usize);
        let at = pair(unit.body.at);
        let figures = unit.figures.total();
        drawing.shapes.push(Shape::Area {
            corners: corners(&unit.body, 0.8),
            tone,
        });
        let fleeing = state(field, id)
            .filter(|&state| state != "prone")
            .map_or(String::new(), |state| format!(", {state}"));
        drawing.shapes.push(Shape::Callout {
            at,
            text: format!("{} ({figures}{fleeing})", planned.name),
        });
        let numbers =
            [figures.into(), at.0, at.1].map(|number| Cell::number(number, number.to_string()));
        let names = [
            &*planned.name,
            setup.sides[planned.profile.side].adjective.as_str(),
        ]
        .map(Cell::text);
        let state = Cell::text(state(field, id).unwrap_or("steady"));
        drawing
            .data
            .rows
            .push(names.into_iter().chain(numbers).chain([state]).collect());
    }
    walls(&mut drawing, &setup.ground);
    let sides = Side::BOTH.map(|side| {
        (
            Swatch::Area(Tone::Series(side as usize)),
            setup.sides[side].adjective.as_str().to_owned(),
        )
    });
    drawing.legend.splice(0..0, sides);
    bearings(&mut drawing);
    drawing
}

fn terrain(drawing: &mut Drawing, ground: &Ground, with_zones: bool) {
    let (width, depth) = pair(ground.size);
    let across =
        |north: f64, south: f64| vec![(0.0, north), (width, north), (width, south), (0.0, south)];
    let Drawing { shapes, legend, .. } = drawing;
    shapes.push(Shape::Area {
        corners: across(0.0, depth),
        tone: Tone::Plain,
    });
    let zones = [
        (depth, drawing.height, "British entry"),
        (0.0, 18.0, "Tibetan set-up zone"),
    ];
    for (side, (north, south, _)) in zones.into_iter().enumerate().filter(|_| with_zones) {
        shapes.push(Shape::Area {
            corners: across(north, south),
            tone: Tone::Zone(side),
        });
    }
    for (going, tone, sign, name) in TERRAIN {
        let areas = || ground.areas.iter().filter(|area| area.going == going);
        for Area { shape, .. } in areas() {
            let body = &shape.bounds;
            shapes.push(Shape::Area {
                corners: corners(body, 0.0),
                tone,
            });
            shapes.extend(strewn(body, width / 12.0).map(|at| Shape::Sign {
                at,
                size: width / 28.0,
                sign,
            }));
        }
        legend.extend(
            areas()
                .next()
                .map(|_| (Swatch::Ground(tone, sign), name.to_owned())),
        );
    }
    let mut rule = |y: f32, tone| {
        shapes.push(Shape::Line {
            points: across(y.into(), 0.0)[..2].into(),
            tone,
        })
    };
    rule(12.0, Tone::Limit);
    legend.push((Swatch::Line(Tone::Limit), "Line to pass".to_owned()));
    if with_zones {
        // Terrain may hide the zone's tint, but not its edge.
        rule(18.0, Tone::Zone(1));
        legend.push((
            Swatch::Line(Tone::Zone(1)),
            format!("{} (to {} inches)", zones[1].2, 18.0),
        ));
        legend.push((Swatch::Area(Tone::Zone(0)), zones[0].2.to_owned()));
    }
    shapes.push(Shape::Line {
        points: [across(0.0, depth), vec![(0.0, 0.0)]].concat(),
        tone: Tone::Plain,
    });
}

/// Places for symbols about `gap` apart, in staggered rows.
fn strewn(body: &Body, gap: f64) -> impl Iterator<Item = (f64, f64)> {
    let (x, y) = pair(body.at - body.half);
    let (across, down) = pair(body.half * 2.0);
    let [columns, rows] = [across, down].map(|length| (length / gap).round().max(1.0));
    (0..(columns * rows) as u32).map(f64::from).map(move |nth| {
        let column = nth % columns;
        let row = (nth / columns).floor();
        let stagger = if rows > 1.0 {
            row % 2.0 * 0.4 - 0.2
        } else {
            0.0
        };
        (
            x + across * (column + 0.5 + stagger) / columns,
            y + down * (row + 0.5) / rows,
        )
    })
}

/// A scale and north, under everything else.
fn bearings(drawing: &mut Drawing) {
    let unit = drawing.width / 72.0;
    let top = drawing.height;
    let inches = 6.0 * (2.0 * unit).round().max(1.0);
    let y = top + 2.6 * unit;
    let label = |x: f64, text: String| Shape::Label {
        at: (x, y),
        text,
        room: 20.0 * unit,
    };
    let left = 0.3 * unit;
    let tick = y - 0.6 * unit;
    let east = drawing.width - 1.2 * unit;
    let bar = vec![
        (left, tick),
        (left, y + 0.4 * unit),
        (left + inches, y + 0.4 * unit),
        (left + inches, tick),
    ];
    drawing.shapes.extend([
        Shape::Line {
            points: bar,
            tone: Tone::Ink,
        },
        Shape::Label {
            at: (left + inches / 2.0, y - 1.0 * unit),
            text: format!("{inches}\""),
            room: inches,
        },
        Shape::Arrow {
            points: vec![(east, y + 1.8 * unit), (east, y - 1.8 * unit)],
            tone: Tone::Ink,
        },
        label(east - 2.4 * unit, "N".to_owned()),
    ]);
    drawing.height = y + 1.9 * unit;
}

/// Drawn last, and just south of their lines, so that they neither hide nor are hidden by the men who line them.
fn walls(drawing: &mut Drawing, ground: &Ground) {
    for (nth, wall) in ground.walls.iter().enumerate() {
        let points = wall.ends().map(pair).into();
        drawing.shapes.push(Shape::Line {
            points,
            tone: Tone::Built,
        });
        drawing
            .legend
            .extend((nth == 0).then(|| (Swatch::Line(Tone::Built), "Wall".to_owned())));
    }
}
