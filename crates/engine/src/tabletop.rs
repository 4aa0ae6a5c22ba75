//! What an author can take hold of on a game's board. Places are in the units of the board's drawing.

use crate::params::Value;

#[derive(Default)]
pub struct Tabletop {
    pub grid: Option<Grid>,
    pub pieces: Vec<Piece>,
    /// What may be put on the table.
    pub spares: Vec<Spare>,
    pub forces: Vec<Force>,
}

/// A map whose hexes are the letters of a parameter, a line a row.
pub struct Grid {
    pub key: &'static str,
    pub brushes: Vec<Brush>,
    pub hexes: Vec<Hex>,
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
    pub name: String,
    /// The table of its own numbers, if it has one.
    pub table: Option<String>,
    /// The x and y of each corner.
    pub outline: Vec<(f64, f64)>,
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
    /// A new one is this table, with a number after it.
    pub table: String,
    pub settings: Vec<Setting>,
}

pub struct Setting {
    /// A key within the spare's table.
    pub key: &'static str,
    pub value: Value,
}

/// The kinds of unit that one side may field.
pub struct Force {
    pub side: String,
    pub kinds: Vec<UnitKind>,
}

pub struct UnitKind {
    /// The parameter that says how many the side has.
    pub key: String,
    pub name: String,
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

    /// What `route_key` takes for a route through the hexes named.
    pub fn route_through(names: &[String]) -> Value {
        Value::Text(names.join(" "))
    }
}
