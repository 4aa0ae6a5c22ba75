//! The table from above.

use super::scenery::{Frame, Scenery, pair};
use crate::geometry::{Body, Point};
use crate::plan::orders::When;
use crate::plan::{PlannedUnit, Setup, front};
use crate::play::{Field, Units};
use crate::rules::Side;
use engine::figure::{Drawing, Figure, Plot, Shape, Swatch, Tone};
use engine::table::{Cell, Table};
use engine::words::capital;

pub(crate) fn board(setup: &Setup) -> Figure {
    let Point { x, y } = setup.ground.size;
    let mut caption = format!("The table, {x} by {y} inches, as these plans set it up. ");
    for side in Side::BOTH {
        if setup.briefs[side].zone.is_none() {
            caption += &capital(&format!("{} wait to march on. ", setup.sides[side].the));
        }
    }
    caption += match setup.forces.iter().any(|it| it.has_lamas()) {
        true => "The numbers are figures, before the lamas join.",
        false => "The numbers are figures.",
    };
    let plot = Plot::Drawing(draw(setup, &Field::new(setup, setup.armies()), Vec::new()));
    Figure {
        name: "table".into(),
        title: "The table, set up for play".into(),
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
    let field = Field::new(setup, setup.armies());
    let frame = frame(setup, &field);
    let mut arrows = Vec::new();
    let mut legend = Vec::new();
    let mut arrow = |points: Vec<Point>, tone, name: String| {
        arrows.push(Shape::Arrow {
            points: frame.all(points),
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
        let makes_for_goal = orders.always(When::GoForGoal) && setup.briefs[side].goal.is_some();
        if makes_for_goal {
            points = front::way_to_the_goal(setup, side, start.at);
        }
        points.dedup_by(|a, b| (a.x - b.x).abs() + (a.y - b.y).abs() < 1.0);
        let end = points[points.len() - 1];
        let closes = orders.when(When::Advance).is_some();
        if closes && !makes_for_goal && setup.ground.has_place(end) {
            let forward = start.facing;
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
            setup.sides[side].alone(),
            if closes { "yes" } else { "no" },
        ]
        .map(Cell::text);
        data.rows.push(names.into_iter().chain(inches).collect());
    }
    let mut drawing = draw(setup, &field, arrows);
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

pub(super) fn frame(setup: &Setup, field: &Field) -> Frame {
    Frame::new(setup, field.present.map(|id| field.units[id].body))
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
        (field.asleep, "asleep"),
        (field.prone, "prone"),
    ];
    states
        .into_iter()
        .find(|(units, _)| units.has(id))
        .map(|(_, state)| state)
}

/// With a nose, to show which way it faces.
fn outline(body: &Body) -> [Point; 7] {
    let Point { x, y } = body.half;
    let nose = x.min(0.8);
    let outline = [
        (-x, -y),
        (-x, y),
        (-nose, y),
        (0.0, y + nose),
        (nose, y),
        (x, y),
        (x, -y),
    ];
    outline.map(|(right, ahead)| body.spot(right, ahead))
}

/// The `arrows` pass under the units.
fn draw(setup: &Setup, field: &Field, arrows: Vec<Shape>) -> Drawing {
    let frame = frame(setup, field);
    let mut drawing = frame.drawing(Table::new("units", "Units", &UNIT_COLUMNS));
    let mut scenery = Scenery {
        drawing: &mut drawing,
        frame,
        rulebook: setup,
        changes: field.changes,
    };
    scenery.lay_out_with_briefs(field.turn == 0);
    scenery.drawing.shapes.extend(arrows);
    add_units(&mut scenery, setup, field, field.present);
    scenery.walls();
    scenery.names();
    for id in field.present {
        let figures = field.units[id].figures.total();
        let state = state(field, id).filter(|&state| state != "prone");
        let state = state.map_or(String::new(), |state| format!(", {state}"));
        drawing.shapes.push(Shape::Callout {
            at: frame.at(field.units[id].body.at),
            text: format!("{} ({figures}{state})", setup.unit(id).name),
        });
        drawing.data.rows.push(unit_row(setup, field, id));
    }
    drawing.legend.splice(0..0, sides(setup));
    drawing
}

/// The first entries of a key.
pub(super) fn sides(setup: &Setup) -> [(Swatch, String); 2] {
    Side::BOTH.map(|side| {
        let swatch = Swatch::Area(Tone::Series(side as usize));
        (swatch, setup.sides[side].alone().to_owned())
    })
}

pub(super) fn add_units(scenery: &mut Scenery, setup: &Setup, field: &Field, units: Units) {
    for id in units {
        let side = setup.unit(id).profile.side;
        let mut tone = Tone::Series(side as usize);
        if field.running().has(id) {
            tone = Tone::Running(side as usize);
            let words = format!("{} running", setup.sides[side].plural);
            scenery.explain(Swatch::Area(tone), words);
        }
        let corners = scenery.frame.all(outline(&field.units[id].body));
        scenery.drawing.shapes.push(Shape::Area { corners, tone });
    }
}

pub(super) const UNIT_COLUMNS: [&str; 6] = [
    "Unit",
    "Side",
    "Figures",
    "Inches from west",
    "Inches from north",
    "State",
];

pub(super) fn unit_row(setup: &Setup, field: &Field, id: usize) -> Vec<Cell> {
    let unit = &field.units[id];
    let planned = setup.unit(id);
    let (x, y) = pair(unit.body.at);
    let names = [&*planned.name, setup.sides[planned.profile.side].alone()].map(Cell::text);
    let numbers = [unit.figures.total().into(), x, y];
    let numbers = numbers.map(|number| Cell::number(number, number.to_string()));
    let state = Cell::text(state(field, id).unwrap_or("steady"));
    names.into_iter().chain(numbers).chain([state]).collect()
}
