//! The board, and what can be taken hold of on it. Places are in the board's own units.

use super::{Action, Block};

sent! {
    pub(crate) struct Drawing {
        pub(crate) svg: String,
        /// For a board: the SVG transform from its own units to the picture's.
        pub(crate) transform: Option<String>,
        pub(crate) warnings: Vec<String>,
    }

    pub(crate) struct Board {
        pub(crate) drawing: Drawing,
        pub(crate) hint: String,
        pub(crate) grid: Option<Grid>,
        pub(crate) pieces: Vec<Piece>,
        /// The draft has a mistake, so this is the board as it last stood.
        pub(crate) is_stale: bool,
        /// What can be added to it.
        pub(crate) tools: Vec<Action>,
        /// The forms that go under the board.
        pub(crate) cards: Vec<Block>,
    }

    pub(crate) struct Point {
        pub(crate) x: f64,
        pub(crate) y: f64,
    }

    pub(crate) struct Grid {
        pub(crate) brushes: Vec<Brush>,
        pub(crate) hexes: Vec<Hex>,
        pub(crate) regions: Vec<Region>,
        /// The hexes of the route in force.
        pub(crate) route: Vec<String>,
        pub(crate) route_hint: String,
    }

    pub(crate) struct Brush {
        pub(crate) letter: char,
        pub(crate) label: String,
    }

    /// Hexes that have a name, and the key that lists them.
    pub(crate) struct Region {
        pub(crate) key: String,
        pub(crate) title: String,
        pub(crate) hexes: Vec<String>,
    }

    pub(crate) struct Hex {
        pub(crate) name: String,
        pub(crate) about: String,
        pub(crate) row: usize,
        pub(crate) column: usize,
        pub(crate) outline: Vec<Point>,
        /// The hexes that a route may go on to, and whether it may begin or must end here.
        pub(crate) next: Vec<String>,
        pub(crate) begins: bool,
        pub(crate) ends: bool,
    }

    pub(crate) struct Piece {
        pub(crate) id: String,
        pub(crate) name: String,
        /// It is empty for a piece that is off the table.
        pub(crate) outline: Vec<Point>,
        /// For a mark that the drawing does not show: the way to it.
        pub(crate) trail: Vec<Point>,
        pub(crate) across: Slide,
        pub(crate) down: Slide,
        pub(crate) handles: Vec<Handle>,
        pub(crate) card: Block,
    }

    /// An end or a corner, which moves without the rest of its piece.
    pub(crate) struct Handle {
        pub(crate) name: String,
        pub(crate) at: Point,
        pub(crate) across: Slide,
        pub(crate) down: Slide,
    }

    /// What changes as a piece moves one way, and the least and the most that may be added to it.
    pub(crate) struct Slide {
        pub(crate) measures: Vec<Measure>,
        pub(crate) least: f64,
        pub(crate) most: f64,
    }

    pub(crate) struct Measure {
        pub(crate) key: String,
        pub(crate) value: f64,
    }
}
