//! Named rows of level bars, as in a ranking or a tornado.

use super::geometry::Rect;
use super::graph::Graph;
use super::ink::{BLACK, WHITE};
use super::ruler::Ruler;
use super::sheet::{Align, Sheet};
use super::text::{BODY, Block, widest};

/// Names stand to the left of their bars, or above them if they would leave the bars too little room.
pub(super) struct Listing {
    names: Vec<Block>,
    above: bool,
    /// Where the plot begins.
    pub(super) left: f64,
}

impl Listing {
    /// The names may take `share` of the page's width.
    pub(super) fn new(sheet: &Sheet, names: &[String], share: f64) -> Self {
        let wrap = |room| {
            names
                .iter()
                .map(|name| sheet.wrap(BODY, name, room))
                .collect::<Vec<_>>()
        };
        let beside = wrap(sheet.room() * share);
        if beside
            .iter()
            .any(|name| name.broken || name.lines.len() > 2)
        {
            return Self {
                names: wrap(sheet.room() - 1.0),
                above: true,
                left: sheet.left + 1.0,
            };
        }
        Self {
            left: sheet.left + widest(&beside) + 7.0,
            names: beside,
            above: false,
        }
    }

    /// Draws the grid and the names. Given the height that each row's bars need,
    /// returns the graph and the top of each.
    pub(super) fn draw(&self, sheet: &mut Sheet, x: Ruler, depths: &[f64]) -> (Graph, Vec<f64>) {
        let top = sheet.y;
        let mut name_tops = Vec::new();
        let mut bar_tops = Vec::new();
        sheet.y += 3.0;
        for (name, &depth) in self.names.iter().zip(depths) {
            let height = if self.above {
                name.height + depth + 1.0
            } else {
                name.height.max(depth)
            };
            name_tops.push(
                sheet.y
                    + if self.above {
                        0.0
                    } else {
                        (height - name.height) / 2.0
                    },
            );
            bar_tops.push(sheet.y + (height - depth) / if self.above { 1.0 } else { 2.0 });
            sheet.y += height + 4.0 * sheet.stretch.powi(2).min(4.0 * sheet.stretch);
        }
        let mut graph = Graph::strip(sheet, x, top, sheet.y);
        graph.x_grid();
        for (name, top) in self.names.iter().zip(name_tops) {
            if self.above {
                sheet.clear(Rect::new(sheet.left, top, name.width, name.height), WHITE);
                sheet.text(name, (sheet.left, top), Align::Left, BLACK);
            } else {
                sheet.text(name, (self.left - 7.0, top), Align::Right, BLACK);
            }
        }
        (graph, bar_tops)
    }
}
