//! What an author can take hold of on a game's board. Places are in the units of the board's drawing.

use crate::forms::{Card, Part, Setting};
use crate::params::Value;

#[derive(Default)]
pub struct Tabletop {
    pub grid: Option<Grid>,
    /// A later one lies on an earlier one.
    pub pieces: Vec<Piece>,
    /// What may be put on the table.
    pub spares: Vec<Spare>,
    /// The forms that go with the board.
    pub cards: Vec<Card>,
}

/// A map whose hexes are the letters of a parameter, a line a row.
pub struct Grid {
    pub key: &'static str,
    pub brushes: Vec<Brush>,
    pub hexes: Vec<Hex>,
    pub regions: Vec<Region>,
    /// The parameter that takes a list of hexes.
    pub route_key: &'static str,
    /// The hexes of the route in force.
    pub route: Vec<String>,
}

/// A letter of the map, and the terrain that it paints.
pub struct Brush {
    pub letter: char,
    pub terrain: String,
}

/// Hexes that have a name.
pub struct Region {
    /// The parameter that lists them.
    pub key: String,
    pub title: String,
    pub hexes: Vec<String>,
}

pub struct Hex {
    pub name: String,
    pub row: usize,
    pub column: usize,
    pub terrain: String,
    /// The x and y of each corner.
    pub outline: Vec<(f64, f64)>,
    /// The hexes that a route may go on to.
    pub next: Vec<String>,
    /// Whether a route may begin here.
    pub begins: bool,
    /// Whether a route must end here.
    pub ends: bool,
}

/// Something that can be dragged.
pub struct Piece {
    /// It stays the same whatever else changes.
    pub id: String,
    pub name: String,
    /// The table of its own numbers, if it has one.
    pub table: Option<String>,
    /// The x and y of each corner. A piece that is off the table has none.
    pub outline: Vec<(f64, f64)>,
    /// For a mark that the board's drawing does not show: the way to it.
    pub trail: Vec<(f64, f64)>,
    pub across: Slide,
    pub down: Slide,
    pub handles: Vec<Handle>,
    /// Its form.
    pub parts: Vec<Part>,
}

/// An end or a corner, which moves without the rest of its piece.
pub struct Handle {
    pub name: String,
    pub at: (f64, f64),
    pub across: Slide,
    pub down: Slide,
}

/// How a piece moves along one axis.
#[derive(Default)]
pub struct Slide {
    /// These change together.
    pub measures: Vec<Measure>,
    /// The least that may be added to them, which is 0 or below.
    pub least: f64,
    /// The most that may be added to them.
    pub most: f64,
}

pub struct Measure {
    pub key: String,
    pub value: f64,
}

pub struct Spare {
    pub name: &'static str,
    /// A new one is this table, with a number after it if that is taken.
    pub table: String,
    /// Their keys are within that table.
    pub settings: Vec<Setting>,
}

impl Slide {
    /// One that takes none of its `measures` further below `least` or above `most`.
    pub fn within(measures: Vec<Measure>, least: f64, most: f64) -> Self {
        let values = || measures.iter().map(|measure| measure.value);
        Self {
            least: (least - values().fold(f64::MAX, f64::min)).min(0.0),
            most: (most - values().fold(f64::MIN, f64::max)).max(0.0),
            measures,
        }
    }
}

impl Grid {
    /// The map whose text is `letters`, with `brush` in each of the hexes named.
    /// The text need not be this grid's, since an author may have to paint a mistake away.
    pub fn painted(&self, letters: &str, brush: char, names: &[String]) -> Value {
        let mut rows: Vec<Vec<char>> = letters
            .lines()
            .map(|line| line.chars().filter(|it| !it.is_whitespace()).collect())
            .collect();
        rows.retain(|row| !row.is_empty());
        for hex in self.hexes.iter().filter(|hex| names.contains(&hex.name)) {
            if let Some(letter) = rows
                .get_mut(hex.row)
                .and_then(|row| row.get_mut(hex.column))
            {
                *letter = brush;
            }
        }
        let line = |row: &Vec<char>| {
            let letters: Vec<_> = row.iter().map(char::to_string).collect();
            letters.join(" ") + "\n"
        };
        Value::Text(rows.iter().map(line).collect())
    }
}
