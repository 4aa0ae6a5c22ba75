//! One battle at a glance: the table at a few of its turns, with the moves between them.

use super::board::{UNIT_COLUMNS, add_units, sides, unit_row};
use super::scenery::{Frame, Scenery};
use crate::geometry::Point;
use crate::plan::Setup;
use crate::play::{Field, Units};
use engine::figure::{Figure, Plot, Shape, Swatch, Tone};
use engine::game::Replay;
use engine::table::{Cell, Table};

/// A unit that has gone fewer inches than this gets no arrow.
const LEAST_MOVE: f32 = 5.0;
/// An arrow stops so many inches short of its unit's middle.
const STAND_OFF: f32 = 1.8;

/// The table at the end of a turn, and what has happened since the last stage.
pub(crate) struct Stage {
    pub(crate) turn: usize,
    pub(crate) text: String,
    /// Those that the text speaks of.
    pub(crate) named: Units,
}

/// `fields` has the table as it was set up, and at the end of each turn.
pub(crate) fn panels(setup: &Setup, fields: &[Field], stages: &[Stage], title: String) -> Figure {
    let start = &fields[0];
    let frame = Frame::new(setup, start.present.map(|id| start.units[id].body));
    let columns = [&["Turn"][..], &UNIT_COLUMNS].concat();
    let mut drawing = frame.drawing(Table::new(Replay::PANELS, "", &columns));
    drawing.legend.extend(sides(setup));
    let mut since = 0;
    for (stage, number) in stages.iter().zip(1..) {
        let field = &fields[stage.turn];
        let when = match stage.turn - since {
            0 => "The set-up".to_owned(),
            1 => format!("Turn {}", stage.turn),
            2 => format!("Turns {} and {}", since + 1, stage.turn),
            _ => format!("Turns {} to {}", since + 1, stage.turn),
        };
        drawing.shapes.push(Shape::Panel {
            heading: format!("{number}. {when}"),
            text: stage.text.clone(),
        });
        let mut scenery = Scenery {
            drawing: &mut drawing,
            frame,
            rulebook: setup,
            changes: field.changes,
        };
        scenery.lay_out();
        add_moves(&mut scenery, setup, &fields[since..=stage.turn]);
        add_units(&mut scenery, setup, field);
        scenery.walls();
        scenery.names();
        for id in field.present & stage.named {
            drawing.shapes.push(Shape::Callout {
                at: frame.at(field.units[id].body.at),
                text: setup.unit(id).name.clone(),
            });
        }
        for id in field.present {
            let mut row = vec![Cell::number(stage.turn as f64, stage.turn.to_string())];
            row.extend(unit_row(setup, field, id));
            drawing.data.rows.push(row);
        }
        since = stage.turn;
    }
    let caption = "Each panel shows the table after its last turn, and each arrow a unit's way since the panel before.";
    Figure {
        name: Replay::PANELS.into(),
        caption: caption.into(),
        plot: Plot::Drawing(drawing),
        title,
    }
}

/// The way that each unit took through those `fields`, even one that has since left the table.
fn add_moves(scenery: &mut Scenery, setup: &Setup, fields: &[Field]) {
    let ever_present = fields
        .iter()
        .fold(Units::default(), |all, it| all | it.present);
    for id in ever_present {
        let has_come = fields.iter().filter(|field| !field.late.has(id));
        let places: Vec<_> = has_come.map(|field| field.units[id].body.at).collect();
        let Some(way) = simplified(&places) else {
            continue;
        };
        let side = setup.unit(id).profile.side;
        let tone = Tone::Series(side as usize);
        let points = scenery.frame.all(way);
        scenery.drawing.shapes.push(Shape::Arrow { points, tone });
        let words = format!("{} move", setup.sides[side].adjective);
        scenery.explain(Swatch::Arrow(tone), words);
    }
}

/// The same way without its shuffles, ending just short of the last place. `None` if it goes nowhere.
fn simplified(places: &[Point]) -> Option<Vec<Point>> {
    let (&end, before) = places.split_last()?;
    let is_far = |one: Point, other: Point| (one - other).length() >= LEAST_MOVE;
    let mut way = before.to_vec();
    way.dedup_by(|next, last| !is_far(*next, *last));
    while way.pop_if(|last| !is_far(*last, end)).is_some() {}
    let (back, _) = (*way.last()? - end).heading(Point::default());
    way.push(end + back * STAND_OFF);
    Some(way)
}
