//! Choosing the sheet that holds the games, and reading them.

use super::grid::{self, Grid, Origin, Row};
use super::headings::{Head, Headings, Meaning};
use super::table::{Field, Table};
use super::{Log, brief, cell};
use crate::findings::{Column, NoGame};
use engine::estimate::grouped;
use engine::game::Law;
use engine::words::listed;
use engine::{Problem, Result};

const MOST_GAMES: usize = 2_000;
const BLANK_SHEET: &str = "`playtest check SCENARIO --template` writes a sheet with every heading";

/// A grid whose headings name a result.
struct Headed<'g> {
    grid: &'g Grid,
    head: Head,
}

impl Headed<'_> {
    fn is_hidden(&self) -> bool {
        self.grid
            .sheet
            .as_ref()
            .is_some_and(|sheet| sheet.is_hidden)
    }
}

/// "“Games” and “Old”".
fn sheet_names<'g>(grids: impl IntoIterator<Item = &'g Grid>) -> String {
    let sheets = grids.into_iter().filter_map(|grid| grid.sheet.as_ref());
    listed(
        &sheets
            .map(|sheet| format!("“{}”", brief(&sheet.name)))
            .collect::<Vec<_>>(),
    )
}

/// One file, to be read for one game.
pub(super) struct Reading<'r> {
    pub(super) file: &'r str,
    pub(super) grids: &'r [Grid],
    pub(super) columns: &'r [Column],
    pub(super) laws: &'r [Law],
}

impl<'r> Reading<'r> {
    pub(super) fn games(&self, sheet: Option<&str>) -> Result<Log> {
        let headed = sheet.map_or_else(|| self.likeliest(), |sheet| self.named_sheet(sheet))?;
        let log = self.log(&headed)?;
        if log.games.is_empty() {
            let help = log
                .warnings
                .first()
                .map_or("fill in a row for each game", String::as_str);
            return Err(Problem::new(format!(
                "{} has headings but no games",
                self.name(headed.grid)
            ))
            .help(help));
        }
        Ok(log)
    }

    /// The file, and the sheet if it has several.
    fn name(&self, grid: &Grid) -> String {
        match &grid.sheet {
            Some(sheet) if self.grids.len() > 1 => {
                format!("{}, sheet “{}”", self.file, brief(&sheet.name))
            }
            _ => self.file.to_owned(),
        }
    }

    fn headed(&self, grid: &'r Grid) -> Option<Headed<'r>> {
        Some(Headed {
            grid,
            head: Headings::new(self.columns).head(grid)?,
        })
    }

    fn no_headings(&self, name: &str) -> Problem {
        let some: Vec<_> = self
            .columns
            .iter()
            .take(4)
            .map(|column| &*column.name)
            .collect();
        Problem::new(format!(
            "{name} has no row of headings that names a result of this game"
        ))
        .help(format!(
            "head the columns {} and so on; {BLANK_SHEET}",
            some.join(", ")
        ))
    }

    fn named_sheet(&self, wanted: &str) -> Result<Headed<'r>> {
        let file = self.file;
        if self.grids.iter().all(|grid| grid.sheet.is_none()) {
            return Err(
                Problem::new(format!("{file} is no workbook, so it has no sheets"))
                    .help("name no sheet"),
            );
        }
        let plain = grid::tidy(wanted).to_lowercase();
        let is_wanted = |grid: &&Grid| {
            grid.sheet
                .as_ref()
                .is_some_and(|it| it.name.to_lowercase() == plain)
        };
        let grid = self.grids.iter().find(is_wanted).ok_or_else(|| {
            Problem::new(format!("{file} has no sheet “{wanted}”"))
                .help(format!("it has {}", sheet_names(self.grids)))
        })?;
        self.headed(grid)
            .ok_or_else(|| self.no_headings(&self.name(grid)))
    }

    /// A cover, a key or a sheet of totals holds none. A sheet whose games have a mistake in them does.
    fn holds_games(&self, Headed { grid, head }: &Headed) -> bool {
        if grid.sheet.is_none() {
            return false;
        }
        let games = Table::new(self.name(grid), grid, head, self.columns)
            .and_then(|mut table| table.games());
        let rows = games.unwrap_or_else(|_| grid.rows[head.rows.end..].iter().collect());
        let is_result = |row: &Row, place| {
            cell::is_value(row.text(place)) || row.origin(place) == Origin::Unsaved
        };
        let mut named = head
            .headings
            .iter()
            .enumerate()
            .filter(|(_, it)| it.meaning != Meaning::Notes);
        named.any(|(place, _)| rows.iter().any(|row| is_result(row, place)))
    }

    /// The one sheet in view that holds games, or the separator that gives the best headings.
    fn likeliest(&self) -> Result<Headed<'r>> {
        let file = self.file;
        let mut headed: Vec<_> = self
            .grids
            .iter()
            .filter_map(|grid| self.headed(grid))
            .collect();
        let with_games: Vec<_> = (0..headed.len())
            .filter(|&index| self.holds_games(&headed[index]))
            .collect();
        let (hidden, in_view): (Vec<_>, Vec<_>) = with_games
            .into_iter()
            .partition(|&it| headed[it].is_hidden());
        let names =
            |indices: &[usize]| sheet_names(indices.iter().map(|&index| headed[index].grid));
        let message = match in_view[..] {
            [only] => return Ok(headed.swap_remove(only)),
            [_, _, ..] => format!("{file} has games on several sheets: {}", names(&in_view)),
            [] if !hidden.is_empty() => {
                format!(
                    "{file} has games only where they are hidden, on {}",
                    names(&hidden)
                )
            }
            [] => {
                let merit = |it: &Headed| {
                    (
                        it.grid.rows.len() > it.head.rows.end,
                        it.head.merit(),
                        it.head.headings.len(),
                    )
                };
                let best = headed
                    .into_iter()
                    .filter(|it| !it.is_hidden())
                    .rev()
                    .max_by_key(merit);
                return best.ok_or_else(|| self.no_headings(file));
            }
        };
        Err(Problem::new(message).help("choose the sheet with --sheet"))
    }

    /// It may have no games.
    fn log(&self, Headed { grid, head }: &Headed) -> Result<Log> {
        let mut table = Table::new(self.name(grid), grid, head, self.columns)?;
        let rows = table.games()?;
        if rows.len() > MOST_GAMES {
            let most = grouped(MOST_GAMES as u64);
            return Err(Problem::new(format!(
                "{} has more than the limit of {most} games",
                table.name
            ))
            .help("to set two simulations side by side, use `playtest compare`"));
        }
        let mut log = Log {
            columns: table.fields.iter().map(|field| field.at).collect(),
            ..Log::default()
        };
        for row in rows {
            let here = table.place(row);
            let read = |field: &Field| {
                field
                    .read(row)
                    .map_err(|why| why.during(format!("{here}, “{}”", field.heading)))
            };
            let game: Vec<_> = table.fields.iter().map(read).collect::<Result<_>>()?;
            if let Some(law) = self
                .laws
                .iter()
                .find(|law| log.breaks(&game, law, self.columns))
            {
                return Err(
                    Problem::new(format!("{here} is impossible: it has {}", law.breach))
                        .help("correct it, or check against the scenario that you played"),
                );
            }
            if game.iter().any(Option::is_some) {
                log.games.push(game);
            } else {
                table.pass_over(row, NoGame::NoResults);
            }
        }
        let is_empty = |&(nth, _): &(usize, &Field)| log.values(nth).next().is_none();
        let empty = table
            .fields
            .iter()
            .enumerate()
            .filter(is_empty)
            .map(|(_, field)| field.heading.to_owned());
        table.unused.empty_columns.extend(empty);
        table.unused.rows.sort_by_key(|passed| passed.row);
        let others = self
            .grids
            .iter()
            .filter(|other| !std::ptr::eq(*other, *grid) && !other.rows.is_empty());
        table.unused.sheets = others
            .filter_map(|other| Some(brief(&other.sheet.as_ref()?.name)))
            .collect();
        Ok(Log {
            sheet: grid.sheet.as_ref().map(|sheet| brief(&sheet.name)),
            passed_over: table.notes,
            unused: table.unused,
            warnings: table.warnings,
            ..log.in_order()
        })
    }
}
