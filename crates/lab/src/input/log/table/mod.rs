//! One sheet under its headings: which columns hold results, and which rows are games.

mod totals;
mod unplayed;

use super::brief;
use super::cell::{self, Cells, Unit};
use super::grid::{Grid, MOST_COLUMNS, Origin, Row, letters};
use super::headings::{Head, Meaning};
use crate::findings::{Column, NoGame, PassedRow, Unused};
use engine::estimate::grouped;
use engine::{Problem, Result, suggest};

/// Games or not.
const MOST_ROWS: usize = 20_000;

/// A column of the sheet that holds a result.
pub(super) struct Field<'t> {
    /// In the sheet.
    place: usize,
    /// In a game's row.
    pub(super) at: usize,
    column: &'t Column,
    pub(super) heading: &'t str,
    unit: Unit,
    cells: Cells<'t>,
}

impl Field<'_> {
    fn is_filled(&self, row: &Row) -> bool {
        is_filled(row, self.place)
    }

    pub(super) fn read(&self, row: &Row) -> Result<Option<f64>> {
        if row.origin(self.place) == Origin::Unsaved {
            return Err(Problem::new("its formula has no saved value").help(
                "open the file in your spreadsheet, have it recalculate, and save it again, or as CSV",
            ));
        }
        self.cells.read(row.text(self.place))
    }

    /// Takes the ways of the column, such as ticks or bare percentages, from these rows.
    fn learn(&mut self, rows: &[&Row]) {
        let texts: Vec<_> = rows.iter().map(|row| row.text(self.place)).collect();
        self.cells = Cells::new(self.column, self.unit, &texts);
    }
}

fn is_filled(row: &Row, place: usize) -> bool {
    !cell::is_blank(row.text(place)) || matches!(row.origin(place), Origin::Unsaved | Origin::Total)
}

/// The column that numbers the games.
#[derive(Clone, Copy)]
struct Numbering {
    place: usize,
}

impl Numbering {
    /// Of "4", "Game 4" or "4b".
    fn of(self, row: &Row) -> Option<u64> {
        let mut numbers = row
            .text(self.place)
            .split(|it: char| !it.is_ascii_digit())
            .filter(|it| !it.is_empty());
        numbers.next()?.parse::<u32>().ok().map(u64::from)
    }

    /// Whether half the rows or more go up by one.
    fn counts(self, rows: &[&Row]) -> bool {
        let numbers: Vec<_> = rows.iter().filter_map(|row| self.of(row)).collect();
        let steps = numbers
            .windows(2)
            .filter(|pair| pair[1] == pair[0] + 1)
            .count();
        steps > 0 && 2 * (steps + 1) >= rows.len()
    }
}

pub(super) struct Table<'t> {
    /// The file, and its sheet if it has several.
    pub(super) name: String,
    grid: &'t Grid,
    head: &'t Head,
    pub(super) fields: Vec<Field<'t>>,
    width: usize,
    numbering: Option<Numbering>,
    /// The first column, if it holds no result: players, perhaps, or the days of play.
    names: Option<usize>,
    /// The headings of the other columns that hold something.
    pub(super) notes: Vec<String>,
    pub(super) unused: Unused,
    pub(super) warnings: Vec<String>,
}

impl<'t> Table<'t> {
    pub(super) fn new(
        name: String,
        grid: &'t Grid,
        head: &'t Head,
        columns: &'t [Column],
    ) -> Result<Self> {
        let width = grid
            .rows
            .iter()
            .filter_map(|row| row.filled().last())
            .map(|(place, _)| place + 1)
            .max();
        let width = width.unwrap_or(0).max(head.headings.len());
        if width > MOST_COLUMNS {
            let most = grouped(MOST_COLUMNS as u64);
            return Err(Problem::new(format!(
                "{name} has more than the limit of {most} columns"
            )));
        } else if grid.rows.len() > MOST_ROWS {
            let most = grouped(MOST_ROWS as u64);
            return Err(Problem::new(format!(
                "{name} has more than the limit of {most} rows"
            )));
        }
        let mut table = Self {
            name,
            grid,
            head,
            fields: Vec::new(),
            width,
            numbering: None,
            names: None,
            notes: Vec::new(),
            unused: Unused::default(),
            warnings: Vec::new(),
        };
        let mut cells_by_place = vec![Vec::new(); width];
        for row in table.body().filter(|row| !table.repeats_the_headings(row)) {
            for (place, texts) in cells_by_place.iter_mut().enumerate().take(row.cells.len()) {
                texts.extend(is_filled(row, place).then(|| row.text(place)));
            }
        }
        for (place, texts) in cells_by_place.iter().enumerate() {
            table.take_column(place, texts, columns)?;
        }
        let first = cells_by_place.iter().position(|texts| !texts.is_empty());
        table.names = first.filter(|&place| !table.holds_a_result(place));
        Ok(table)
    }

    /// "games.csv, row 4".
    pub(super) fn place(&self, row: &Row) -> String {
        format!("{}, row {}", self.name, row.number)
    }

    fn numbers_games(&self, place: usize) -> bool {
        self.numbering
            .is_some_and(|numbering| numbering.place == place)
    }

    fn holds_a_result(&self, place: usize) -> bool {
        self.fields.iter().any(|field| field.place == place)
    }

    fn body(&self) -> impl Iterator<Item = &'t Row> + use<'t> {
        self.grid.rows[self.head.rows.end..].iter()
    }

    fn repeats_the_headings(&self, row: &Row) -> bool {
        self.grid.rows[self.head.rows.clone()]
            .iter()
            .any(|headings| headings.filled().eq(row.filled()))
    }

    /// `texts` are those of its cells that hold something.
    fn take_column(&mut self, place: usize, texts: &[&str], columns: &'t [Column]) -> Result<()> {
        let (heading, meaning) = self
            .head
            .headings
            .get(place)
            .map_or(("", Meaning::Notes), |it| (&*it.text, it.meaning));
        let name = &self.name;
        let shown = brief(heading);
        match meaning {
            _ if texts.is_empty() => self
                .unused
                .empty_columns
                .extend((!heading.is_empty()).then_some(shown)),
            Meaning::Result { at, unit } => {
                let column = &columns[at];
                let field = Field {
                    place,
                    at,
                    column,
                    heading,
                    unit,
                    cells: Cells::new(column, unit, texts),
                };
                self.take_field(field)?;
            }
            Meaning::Qualified { at } => {
                let plain = super::headings::heading(&columns[at]);
                self.warnings.push(format!(
                    "in {name}, the column “{shown}” is passed over, since it may not be the same as “{plain}”; if it is, head it so"
                ));
                self.notes.push(shown);
            }
            Meaning::Notes if heading.is_empty() => {
                self.notes.push(format!("Column {}", letters(place)))
            }
            Meaning::Notes => {
                let near = suggest(&shown, columns.iter().map(|column| &column.name));
                let is_of_numbers = texts
                    .iter()
                    .all(|text| text.chars().filter(|it| it.is_alphabetic()).count() <= 3);
                if near.ends_with('?')
                    && is_of_numbers
                    && !["game", "date"].contains(&&*heading.to_lowercase())
                {
                    self.warnings.push(format!(
                        "in {name}, the column “{shown}” is passed over; {near}"
                    ));
                }
                self.notes.push(shown);
            }
        }
        Ok(())
    }

    /// Where a share is given both in men and otherwise, the men are the more exact.
    fn take_field(&mut self, field: Field<'t>) -> Result<()> {
        let Some(first) = self.fields.iter_mut().find(|it| it.at == field.at) else {
            self.fields.push(field);
            return Ok(());
        };
        let spare = match (first.unit == Unit::Men, field.unit == Unit::Men) {
            (true, false) => field,
            (false, true) => std::mem::replace(first, field),
            _ => {
                let place = self.place(&self.grid.rows[self.head.rows.start]);
                return Err(Problem::new(format!(
                    "{place}: two columns are both “{}”",
                    field.column.label
                ))
                .help(format!("rename or remove the second, “{}”", field.heading)));
            }
        };
        self.notes.push(spare.heading.to_owned());
        Ok(())
    }

    pub(super) fn pass_over(&mut self, row: &Row, why: NoGame) {
        self.unused.rows.push(PassedRow {
            row: row.number,
            why,
        });
    }

    /// Passes over those of `rows` that are `marked`, and gives the rest.
    fn without(&mut self, rows: Vec<&'t Row>, marked: Vec<bool>, why: NoGame) -> Vec<&'t Row> {
        let mut kept = Vec::new();
        for (row, is_marked) in rows.into_iter().zip(marked) {
            if is_marked {
                self.pass_over(row, why)
            } else {
                kept.push(row)
            }
        }
        self.fields.iter_mut().for_each(|field| field.learn(&kept));
        kept
    }

    /// Then a game in which all went badly has no result written at all.
    fn has_only_ticks(&self) -> bool {
        !self.fields.is_empty() && self.fields.iter().all(|field| field.cells.is_ticked())
    }

    /// Why it is no game, if the row alone shows that.
    fn plainly_no_game(&self, row: &Row) -> Option<NoGame> {
        let filled: Vec<_> = row.filled().collect();
        let is_prose = |text: &str| {
            text.split(' ')
                .filter(|word| word.starts_with(char::is_alphabetic))
                .count()
                > 1
        };
        let has_results = self.fields.iter().any(|field| field.is_filled(row));
        match filled[..] {
            _ if self.repeats_the_headings(row) => Some(NoGame::Headings),
            _ if totals::is_declared(self, row) => None,
            [(0, text)] if is_prose(text) || text.starts_with("# ") => Some(NoGame::Remark),
            [(0, text)] if text.starts_with('#') && !text.ends_with(['!', '?']) => {
                Some(NoGame::Remark)
            }
            _ if has_results || self.has_only_ticks() => None,
            _ if self
                .fields
                .iter()
                .any(|it| row.origin(it.place) == Origin::Idle) =>
            {
                Some(NoGame::Unplayed)
            }
            _ => Some(NoGame::NoResults),
        }
    }

    /// The rows that are games. Every other row that holds something is put among the unused.
    pub(super) fn games(&mut self) -> Result<Vec<&'t Row>> {
        for row in &self.grid.rows[..self.head.rows.start] {
            self.pass_over(row, NoGame::Title);
        }
        let mut rows = Vec::new();
        for row in self.body() {
            match self.plainly_no_game(row) {
                Some(why) => self.pass_over(row, why),
                None => rows.push(row),
            }
        }
        let undeclared: Vec<_> = rows
            .iter()
            .copied()
            .filter(|row| !totals::is_declared(self, row))
            .collect();
        self.refuse_spilt_cells(&undeclared)?;
        self.fields
            .iter_mut()
            .for_each(|field| field.learn(&undeclared));
        let spare = (0..self.width).filter(|&place| !self.holds_a_result(place));
        self.numbering = spare
            .take(3)
            .map(|place| Numbering { place })
            .find(|it| it.counts(&undeclared));

        let totals = totals::among(self, &rows)?;
        let rows = self.without(rows, totals, NoGame::Total);
        let unplayed = unplayed::among(self, &rows)?;
        let rows = self.without(rows, unplayed, NoGame::Unplayed);
        self.refuse_unseen_losses(&rows)?;
        Ok(rows)
    }

    fn refuse_spilt_cells(&self, rows: &[&Row]) -> Result<()> {
        let is_spilt = |row: &&&Row| {
            row.filled()
                .any(|(place, _)| place >= self.head.headings.len())
        };
        match rows
            .iter()
            .find(is_spilt)
            .filter(|_| self.grid.separator == Some(b','))
        {
            Some(row) => Err(Problem::new(format!(
                "{} has more cells than there are headings",
                self.place(row)
            ))
            .help("put quotes round any cell that holds a comma, or write decimals with a point")),
            None => Ok(()),
        }
    }

    /// A game with no tick must be told from a row with no game.
    fn refuse_unseen_losses(&self, rows: &[&Row]) -> Result<()> {
        let Some(last) = rows.last().filter(|_| self.has_only_ticks()) else {
            return Ok(());
        };
        let message = if self.notes.is_empty() {
            format!(
                "{} has only ticks, so a game without one looks like an empty row",
                self.name
            )
        } else if last.filled().all(|(place, _)| self.numbers_games(place)) {
            format!(
                "{} could be a game with no tick, or one not yet played",
                self.place(last)
            )
        } else {
            return Ok(());
        };
        Err(Problem::new(message).help("write “yes” or “no” for each game that was played"))
    }
}
