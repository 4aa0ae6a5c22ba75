//! The hex map: flat-topped, with even columns half a hex further south.

use super::terrain::{FAR_BANK, Ground, YOMAS};
use engine::Result;
use engine::params::Field;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::OnceLock;

const MOST: usize = 64;
pub(crate) const NO_WAY: u16 = u16::MAX;

/// A place is a hex's number, row by row, or one of the two places off the map.
pub(crate) struct Map {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    /// By hex; `None` is off the map.
    terrain: Vec<Option<u8>>,
    /// A bit for each terrain that is a part of the Sittang.
    crossings: u32,
    /// By hex: the fewest marches to the river, or [`NO_WAY`].
    pub(crate) distance: Vec<u16>,
    /// By place: its [`Self::steps`], listed once if routes are planned.
    listed_steps: OnceLock<Vec<Vec<usize>>>,
}

impl Map {
    pub(crate) fn read(field: &Field, ground: &Ground) -> Result<Self> {
        let text = field.text()?;
        let mut terrain = Vec::new();
        let mut columns = 0;
        let mut rows = 0;
        let mut start = 0;
        let mut indents = Vec::new();
        for line in text.split_inclusive('\n') {
            let before = terrain.len();
            let span = start..start + line.trim_end().len();
            for (at, letter) in line
                .char_indices()
                .filter(|(_, letter)| !letter.is_whitespace())
            {
                let kind = ground.with_letter(letter.to_ascii_uppercase());
                if kind.is_none() && letter != '.' {
                    let known = ground
                        .terrains
                        .iter()
                        .filter_map(|it| Some(format!("{} {}", it.letter?, it.key)));
                    let help = format!(
                        "use {}, or . for off the map",
                        known.collect::<Vec<_>>().join(", ")
                    );
                    let span = start + at..start + at + letter.len_utf8();
                    return Err(field
                        .problem_in(span, format!("no terrain has the letter `{letter}`"))
                        .help(help));
                }
                terrain.push(kind);
            }
            start += line.len();
            let width = terrain.len() - before;
            rows += usize::from(width > 0);
            indents.extend((width > 0).then(|| line.len() - line.trim_start().len()));
            if width > MOST || rows > MOST {
                return Err(field.problem_in(
                    span,
                    format!("the map is larger than the limit of {MOST} by {MOST}"),
                ));
            }
            if rows > 1 && width > 0 && width != columns {
                let message =
                    format!("row {rows} of the map has {width} hexes, and row 1 has {columns}");
                return Err(field
                    .problem_in(span, message)
                    .help("fill out the short rows with . for off the map"));
            }
            columns = columns.max(width);
        }
        // The first row may follow the opening quotes, with the rest lined up under it.
        let first = usize::from(indents.first() == Some(&0) && indents.get(1) > Some(&2));
        if is_staggered(&indents[first..]) {
            return Err(field
                .problem("every other row of the map is indented, as if rows were staggered, but here columns are")
                .help(
                    "line the rows up, and check that each hex has the neighbours that you mean: columns run straight \
                     down, and even ones sit half a hex further south, so B2 adjoins A2, A3, B1, B3, C2 and C3",
                ));
        }
        let mut map = Self {
            columns,
            rows,
            crossings: ground.crossings(),
            listed_steps: OnceLock::new(),
            distance: vec![NO_WAY; terrain.len()],
            terrain,
        };
        map.measure();
        if map.entries().next().is_none() {
            let help = match map.distance.contains(&0) {
                true => "join the first column to an S hex, with no gap of . between them",
                false => "it needs at least one S hex, for the Sittang",
            };
            return Err(field
                .problem("the map has no way from its west edge to the river")
                .help(help));
        }
        Ok(map)
    }

    fn measure(&mut self) {
        let mut edge: VecDeque<usize> = (0..self.hexes())
            .filter(|&hex| self.is_river(hex))
            .collect();
        edge.iter().for_each(|&hex| self.distance[hex] = 0);
        while let Some(hex) = edge.pop_front() {
            for next in self.neighbours(hex).collect::<Vec<_>>() {
                if self.distance[next] == NO_WAY {
                    self.distance[next] = self.distance[hex] + 1;
                    edge.push_back(next);
                }
            }
        }
    }

    pub(crate) fn hexes(&self) -> usize {
        self.terrain.len()
    }

    /// Where the platoon is before it enters the map.
    pub(crate) fn start(&self) -> usize {
        self.hexes()
    }

    pub(crate) fn far_bank(&self) -> usize {
        self.hexes() + 1
    }

    /// `None` for a gap in the map.
    pub(crate) fn terrain(&self, place: usize) -> Option<u8> {
        let outside = if place == self.start() {
            YOMAS
        } else {
            FAR_BANK
        };
        self.terrain.get(place).copied().unwrap_or(Some(outside))
    }

    pub(crate) fn is(&self, place: usize, terrain: u8) -> bool {
        self.terrain(place) == Some(terrain)
    }

    /// Whether entering it is the crossing of the Sittang.
    pub(crate) fn is_river(&self, place: usize) -> bool {
        self.terrain(place)
            .is_some_and(|terrain| self.crossings >> terrain & 1 == 1)
    }

    pub(crate) fn has(&self, terrain: u8) -> bool {
        self.terrain.contains(&Some(terrain))
    }

    /// The hexes of the west edge from which the river can be reached, north first.
    fn entries(&self) -> impl Iterator<Item = usize> {
        (0..self.rows)
            .map(|row| row * self.columns)
            .filter(|&hex| self.distance[hex] != NO_WAY)
    }

    /// East first, and of those the same row first: routes break their ties in this order.
    fn neighbours(&self, hex: usize) -> impl Iterator<Item = usize> {
        let column = hex % self.columns;
        let row = hex / self.columns;
        let slant = if column.is_multiple_of(2) { -1 } else { 1 };
        [(1, 0), (1, slant), (0, -1), (0, 1), (-1, 0), (-1, slant)]
            .into_iter()
            .filter_map(move |(east, south)| {
                self.hex(
                    column.checked_add_signed(east)?,
                    row.checked_add_signed(south)?,
                )
            })
    }

    /// The hexes that can be entered from `place`. There are none beyond the river.
    pub(crate) fn steps(&self, place: usize) -> impl Iterator<Item = usize> {
        let leads_on = self
            .distance
            .get(place)
            .is_some_and(|&it| it != 0 && it != NO_WAY);
        let entries = (place == self.start()).then(|| self.entries());
        let neighbours = leads_on.then(|| self.neighbours(place));
        entries
            .into_iter()
            .flatten()
            .chain(neighbours.into_iter().flatten())
    }

    pub(crate) fn listed_steps(&self) -> &[Vec<usize>] {
        let list = || (0..=self.far_bank()).map(|place| self.steps(place).collect());
        self.listed_steps.get_or_init(|| list().collect())
    }

    pub(crate) fn adjoins(&self, from: usize, to: usize) -> bool {
        self.steps(from).any(|step| step == to)
    }

    /// A neighbour that is one march nearer to the river. There is none in it.
    pub(crate) fn nearer_the_river(&self, hex: usize) -> Option<usize> {
        self.neighbours(hex)
            .find(|&next| self.distance[next] < self.distance[hex])
    }

    /// Counting from 0; `None` if that is off the map.
    pub(crate) fn hex(&self, column: usize, row: usize) -> Option<usize> {
        let inside = column < self.columns && row < self.rows;
        inside
            .then(|| row * self.columns + column)
            .filter(|&hex| self.terrain[hex].is_some())
    }

    /// "E5".
    pub(crate) fn name(&self, hex: usize) -> String {
        format!(
            "{}{}",
            column_name(hex % self.columns),
            hex / self.columns + 1
        )
    }

    /// "A5 B5 C5".
    pub(crate) fn names(&self, hexes: &[usize]) -> String {
        hexes
            .iter()
            .map(|&hex| self.name(hex))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// For an author who has named a hex that is not there.
    pub(crate) fn extent(&self) -> String {
        format!("hexes run from A1 to {}", self.name(self.hexes() - 1))
    }

    /// The hex called `name`, in either case.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let mut column_from_one: usize = 0;
        for letter in letters.chars() {
            let place = ('A'..='Z').position(|it| it == letter.to_ascii_uppercase())?;
            column_from_one = column_from_one.checked_mul(26)?.checked_add(place + 1)?;
        }
        let column = column_from_one.checked_sub(1)?;
        self.hex(column, digits.parse::<usize>().ok()?.checked_sub(1)?)
    }
}

/// Each name in a list of hexes or places, with its bytes in the `text`.
pub(crate) fn words_of(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty()).map(|word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        (start..start + word.len(), word)
    })
}

/// Whether rows with these `indents` go in and out by turns.
fn is_staggered(indents: &[usize]) -> bool {
    let repeats = indents.windows(3).all(|rows| rows[0] == rows[2]);
    repeats
        && indents
            .first_chunk()
            .is_some_and(|[first, second]| first != second)
}

/// A to Z, then AA, as in a spreadsheet.
pub(crate) fn column_name(column: usize) -> String {
    let letter = |number: usize| char::from(b'A' + number as u8);
    (column / 26)
        .checked_sub(1)
        .map(letter)
        .into_iter()
        .chain([letter(column % 26)])
        .collect()
}
