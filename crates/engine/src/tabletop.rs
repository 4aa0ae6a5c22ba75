//! What an author can take hold of on a game's board. Places are in the units of the board's drawing.

use crate::params::Value;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Tabletop {
    pub grid: Option<Grid>,
    pub pieces: Vec<Piece>,
    /// What may be put on the table.
    pub spares: Vec<Spare>,
    pub forces: Vec<Force>,
}

/// A map whose hexes are the letters of a parameter, a line a row.
#[derive(Serialize)]
pub struct Grid {
    pub key: &'static str,
    /// Each letter, and its terrain.
    pub brushes: Vec<(char, String)>,
    pub hexes: Vec<Hex>,
    /// The parameter that takes a list of hexes, and those of the route in force.
    pub route_key: &'static str,
    pub route: Vec<String>,
}

#[derive(Serialize)]
pub struct Hex {
    pub name: String,
    pub row: usize,
    pub column: usize,
    pub terrain: String,
    pub outline: Vec<(f64, f64)>,
    /// The hexes that a route may go on to, and whether it may begin or must end here.
    pub next: Vec<String>,
    pub begins: bool,
    pub ends: bool,
}

/// Something that can be dragged.
#[derive(Serialize)]
pub struct Piece {
    pub name: String,
    /// The table of its own numbers, if it has one.
    pub table: Option<String>,
    pub outline: Vec<(f64, f64)>,
    pub across: Slide,
    pub down: Slide,
}

/// The keys that change together as a piece moves one way, each with its value, and how far they may fall and rise.
#[derive(Default, Serialize)]
pub struct Slide {
    pub keys: Vec<(String, f64)>,
    pub room: (f64, f64),
}

#[derive(Serialize)]
pub struct Spare {
    pub name: &'static str,
    /// A new one is this table, with a number after it.
    pub table: String,
    pub values: Vec<(&'static str, Value)>,
}

/// For each kind of unit: the key that counts the side's, and its name.
#[derive(Serialize)]
pub struct Force {
    pub side: &'static str,
    pub kinds: Vec<(String, String)>,
}
