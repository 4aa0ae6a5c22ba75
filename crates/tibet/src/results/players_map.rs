//! The map that goes to the players: the ground, where each side begins and what it is after, and nobody's plan.

use super::scenery::{Frame, Scenery, kind_of, pair};
use super::whereabouts::inside;
use crate::geometry::Point;
use crate::rules::brief::{Goal, Strip};
use crate::rules::ground::Edge;
use crate::rules::{Rulebook, Side};
use engine::figure::{Figure, Plot, Shape, Tone};
use engine::table::{Cell, Table};
use engine::words::capital;

/// Where along an edge its arrows stand.
const ARROWS: [f32; 4] = [0.1, 0.27, 0.73, 0.9];

pub(crate) fn players_map(rulebook: &Rulebook) -> Figure {
    let frame = Frame::new(rulebook, std::iter::empty());
    let mut drawing = frame.drawing(measures(rulebook));
    let mut scenery = Scenery {
        drawing: &mut drawing,
        frame,
        rulebook,
        changes: 0,
    };
    scenery.lay_out_with_briefs(true);
    scenery.walls();
    scenery.names();
    let Point { x, y } = rulebook.ground.size;
    let mut caption = format!("The table is {x} by {y} inches.");
    let first = rulebook.briefs.first_to_set_up();
    for side in [first, first.enemy()] {
        mark_brief(&mut scenery, side);
        caption += &format!(" {}", brief(rulebook, side));
    }
    Figure {
        name: "map".into(),
        title: "The ground".into(),
        caption,
        plot: Plot::Drawing(drawing),
    }
}

fn mark_brief(scenery: &mut Scenery, side: Side) {
    let rulebook = scenery.rulebook;
    let brief = &rulebook.briefs[side];
    let named = &rulebook.sides[side];
    if let Some(zone) = &brief.zone {
        scenery.name(&zone.shape, &format!("{} set up here", named.the));
    }
    for &edge in brief.edges_for(false) {
        let beyond = scenery.frame.beyond(edge, rulebook.ground.size);
        scenery.name(&beyond, &format!("{} enter", named.the));
        arrows(scenery, side, edge, [-4.2, 3.5]);
    }
    match &brief.goal {
        Some(Goal::Exit { edge, .. }) => arrows(scenery, side, *edge, [7.0, 1.2]),
        Some(Goal::Take(zone)) => scenery.name(&zone.shape, &format!("{} goal", named.adjective)),
        Some(Goal::Clear { zone, .. }) => {
            scenery.name(&zone.shape, &format!("{} must clear this", named.the));
        }
        None => {}
    }
}

/// They run from one of the `depths` from `edge` to the other.
fn arrows(scenery: &mut Scenery, side: Side, edge: Edge, depths: [f32; 2]) {
    let size = scenery.rulebook.ground.size;
    for share in ARROWS {
        let ends = depths.map(|depth| edge.place(edge.along(size) * share, depth, size));
        scenery.drawing.shapes.push(Shape::Arrow {
            points: scenery.frame.all(ends),
            tone: Tone::Series(side as usize),
        });
    }
}

/// "The British enter from the south, and must take the keep."
fn brief(rulebook: &Rulebook, side: Side) -> String {
    let brief = &rulebook.briefs[side];
    let begin = match &brief.zone {
        Some(zone) => match zone.strip {
            Some(Strip { edge, depth }) => {
                format!("set up within {depth} inches of the {} edge", edge.key())
            }
            None => format!("set up {}", inside(&zone.name)),
        },
        None => {
            let edges: Vec<_> = brief.edges.iter().map(|edge| edge.key()).collect();
            format!("enter from the {}", edges.join(" or "))
        }
    };
    let task = match &brief.goal {
        Some(Goal::Take(zone)) => format!("take {}", zone.name),
        Some(Goal::Exit { edge, share }) => {
            format!(
                "march {share}% of their figures off the {} edge",
                edge.key()
            )
        }
        Some(Goal::Clear { zone, line: None }) => format!("clear {}", zone.name),
        Some(Goal::Clear { zone, .. }) => format!("pass the line and clear {}", zone.name),
        None => format!("hold out for {} turns", rulebook.rules.turns),
    };
    let who = capital(&rulebook.sides[side].the);
    format!("{who} {begin}, and must {task}.")
}

/// A row for each corner of each piece and area, by which to lay the table out.
fn measures(rulebook: &Rulebook) -> Table {
    let columns = ["Name", "Kind", "Inches from west", "Inches from north"];
    let mut table = Table::new("map", "", &columns);
    let mut add = |name: &str, kind: &str, corners: &[Point]| {
        for &corner in corners {
            let (x, y) = pair(corner);
            let [x, y] = [x, y].map(|inches| Cell::number(inches, inches.to_string()));
            table
                .rows
                .push(vec![Cell::text(name), Cell::text(kind), x, y]);
        }
    };
    let terrain = &rulebook.ground.terrain;
    for piece in terrain.standing(0) {
        let mut corners: Vec<_> = piece.walls.iter().flat_map(|wall| wall.ends()).collect();
        corners.extend(piece.shape.iter().flat_map(|shape| &shape.corners));
        corners.dedup_by_key(|corner| pair(*corner));
        add(&piece.name, kind_of(piece), &corners);
    }
    for area in terrain.areas() {
        add(&area.name, "Area", &area.shape.corners);
    }
    table
}
