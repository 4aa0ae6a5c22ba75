//! One battle at a glance: the table at a few of its turns, with the moves between them.

use super::board::{UNIT_COLUMNS, add_units, sides, unit_row};
use super::scenery::{Frame, Scenery};
use crate::geometry::Point;
use crate::plan::Setup;
use crate::play::{Field, Units};
use crate::rules::Side;
use engine::figure::{Figure, Plot, Shape, Swatch, Tone};
use engine::game::Replay;
use engine::table::{Cell, Table};

/// A unit that has gone fewer inches than this gets no arrow.
const LEAST_MOVE: f32 = 5.0;
/// An arrow bends if the straight way would be so many inches shorter.
const LEAST_DETOUR: f32 = 2.0;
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
    let frame = Frame::new(setup, std::iter::empty());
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
        if stage.turn == 0 {
            Side::BOTH
                .into_iter()
                .for_each(|side| scenery.entries(side));
        }
        let on_the_table = field.present - field.waiting;
        add_units(&mut scenery, setup, field, on_the_table);
        scenery.walls();
        scenery.names();
        for id in on_the_table & stage.named {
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
    let caption = "Each panel shows the table after its last turn, and each arrow roughly how a unit has moved since the panel before.";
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
        let side = setup.unit(id).profile.side;
        let ground = setup.ground.after(fields[fields.len() - 1].changes);
        let is_barred = |from, to| ground.ways[side].short_of_barriers(from, to, 0.0) != to;
        let Some(way) = simplified(&places, &is_barred) else {
            continue;
        };
        let tone = Tone::Series(side as usize);
        let points = scenery.frame.all(way);
        scenery.drawing.shapes.push(Shape::Arrow { points, tone });
        let words = format!("{} move", setup.sides[side].adjective);
        scenery.explain(Swatch::Arrow(tone), words);
    }
}

/// The same way with few bends, ending just short of the last place. `None` if it goes nowhere.
fn simplified(places: &[Point], is_barred: &impl Fn(Point, Point) -> bool) -> Option<Vec<Point>> {
    let (&start, &end) = (places.first()?, places.last()?);
    let mut corners = vec![0, places.len() - 1];
    let (bend, detour) = widest_bend(places)?;
    if detour >= LEAST_DETOUR && (end - places[bend]).length() >= LEAST_MOVE {
        corners.insert(1, bend);
    }
    // A leg that would cut across water or a high wall bends where the unit went round.
    let mut leg = 0;
    while let Some(&[from, to]) = corners.get(leg..leg + 2) {
        match widest_bend(&places[from..=to]) {
            Some((bend, detour)) if detour > 0.01 && is_barred(places[from], places[to]) => {
                corners.insert(leg + 1, from + bend);
            }
            _ => leg += 1,
        }
    }
    let mut way: Vec<_> = corners.iter().map(|&corner| places[corner]).collect();
    let has_moved = way.len() > 2 || (end - start).length() >= LEAST_MOVE;
    way.pop();
    let (back, last_leg) = (*way.last()? - end).heading(Point::default());
    way.push(end + back * STAND_OFF.min(last_leg / 2.0));
    has_moved.then_some(way)
}

/// Which of the `places` lies furthest out of the straight way, and the inches that it adds.
fn widest_bend(places: &[Point]) -> Option<(usize, f32)> {
    let (&start, &end) = (places.first()?, places.last()?);
    let inches = |one: Point, other: Point| (one - other).length();
    let detour = |by: Point| inches(start, by) + inches(by, end) - inches(start, end);
    let detours = places.iter().map(|&place| detour(place)).enumerate();
    detours.max_by(|one, other| one.1.total_cmp(&other.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arrow_bends_at_each_end_of_a_bridge() {
        let track = [(0.0, 0.0), (20.0, 8.0), (20.0, 12.0), (40.0, 20.0)];
        let track = track.map(|(x, y)| crate::geometry::point(x, y));
        let is_over_water = |from: Point, to: Point| from.y < 10.0 && to.y > 10.0 && from.x != to.x;
        assert_eq!(simplified(&track, &|_, _| false).unwrap().len(), 2);
        assert_eq!(simplified(&track, &is_over_water).unwrap()[..3], track[..3]);
    }
}
