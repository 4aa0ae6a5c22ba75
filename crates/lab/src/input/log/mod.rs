//! The author's record of real games: a spreadsheet with a row for each, and any of the rows' columns.

mod cell;
mod headings;
mod sheet;
#[cfg(test)]
mod tests;

use crate::findings::Column;
use cell::Cells;
use engine::estimate::grouped;
use engine::game::Law;
use engine::scenario::Files;
use engine::{Problem, Result, suggest};
use headings::Headings;
use sheet::Grid;
use std::io::Read;
use std::path::Path;

const MOST_BYTES: u64 = 1_000_000;
const MOST_GAMES: usize = 2_000;
/// A row that begins with one of these sums up the others.
const SUMMARIES: [&str; 8] = ["total", "totals", "sum", "average", "averages", "avg", "mean", "median"];
const BLANK_SHEET: &str = "`playtest check SCENARIO --template` writes a sheet with every heading";

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Log {
    /// The places in a row of those that were recorded.
    pub(crate) columns: Vec<usize>,
    /// For each game, a cell for each of those, in stored numbers.
    pub(crate) games: Vec<Vec<Option<f64>>>,
    pub(crate) passed_over: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

type Row = (u64, Vec<String>);

fn cell((_, cells): &Row, place: usize) -> &str {
    cells.get(place).map_or("", String::as_str)
}

/// A sheet with a heading for each column, and no games.
pub(crate) fn template(columns: &[Column]) -> String {
    // An author's title must not be taken for a formula, nor for another column.
    let known = Headings::new(columns);
    let heading = |(at, column): (usize, &Column)| {
        let is_plain = |it: &String| it.starts_with(char::is_alphanumeric) && known.column(it) == Some(at);
        Some(headings::heading(column)).filter(is_plain).unwrap_or(column.name.clone())
    };
    let all = ["Game".to_owned()]
        .into_iter()
        .chain(columns.iter().enumerate().map(heading))
        .chain(["Notes".to_owned()]);
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    writer.write_record(all).expect("memory can be written to");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

impl Log {
    pub(crate) fn open(files: &dyn Files, name: &str, columns: &[Column], laws: &[Law]) -> Result<Self> {
        let missing = || {
            let help = engine::scenario::files::windows_slip(files, Path::new(name));
            Problem::new(format!("there is no file {name}"))
                .help(help.unwrap_or("add --template for a blank sheet of that name".to_owned()))
        };
        let (stream, mut bytes) = (files.open(Path::new(name))?.ok_or_else(missing)?, Vec::new());
        let refuse = |cause: String| Problem::new(format!("cannot read {name}: {cause}"));
        stream.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(|cause| refuse(cause.to_string()))?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(refuse("it is larger than the limit of 1 MB".to_owned())
                .help("is this the file that you meant?"));
        }
        Self::read(name, &bytes, columns, laws)
    }

    fn read(name: &str, bytes: &[u8], columns: &[Column], laws: &[Law]) -> Result<Self> {
        let (known, grids) = (Headings::new(columns), sheet::grids(name, bytes)?);
        let headed: Vec<_> = grids.iter().filter_map(|grid| Some((grid, known.row(grid)?))).collect();
        let merit = |&&(grid, (top, named)): &&(&Grid, (usize, usize))| {
            (grid.rows.len() > top + 1, named, grid.rows[top].1.len())
        };
        let Some(&(grid, (top, _))) = headed.iter().rev().max_by_key(merit) else {
            let some: Vec<_> = columns.iter().take(4).map(|column| &*column.name).collect();
            return Err(Problem::new(format!(
                "{name} has no row of headings that names a result of this game"
            ))
            .help(format!("head the columns {} and so on; {BLANK_SHEET}", some.join(", "))));
        };
        let mut log = Self::default();
        if let Some(sheet) = grid.sheet.as_ref().filter(|_| headed.len() > 1) {
            log.warnings.push(format!("{name} has several sheets of results, and only “{sheet}” is read"));
        }
        let places = log.head(name, &grid.rows[top..], &known, columns)?;
        let rows = log.rows_of_games(name, grid, top, &places)?;
        let read = |(&place, &at): (&usize, &usize)| {
            Cells::new(&columns[at], rows.iter().map(|row| cell(row, place)))
        };
        let readers: Vec<_> = places.iter().zip(&log.columns).map(read).collect();
        for row in rows {
            let here = format!("{name}, row {}", row.0);
            let read = |(&place, cells): (&usize, &Cells)| {
                cells
                    .read(cell(row, place))
                    .map_err(|why| why.during(format!("{here}, “{}”", cell(&grid.rows[top], place))))
            };
            let game: Vec<_> = places.iter().zip(&readers).map(read).collect::<Result<_>>()?;
            if let Some(law) = laws.iter().find(|law| log.breaks(&game, law, columns)) {
                return Err(Problem::new(format!("{here} is impossible: it has {}", law.breach))
                    .help("correct it, or check against the scenario that you played"));
            }
            log.games.extend(game.iter().any(Option::is_some).then_some(game));
        }
        if log.games.is_empty() {
            return Err(
                Problem::new(format!("{name} has headings but no games")).help("fill in a row for each game")
            );
        }
        Ok(log.in_order())
    }

    /// Takes the columns from the first of `rows`, and gives the place of each in the sheet.
    fn head(&mut self, name: &str, rows: &[Row], known: &Headings, columns: &[Column]) -> Result<Vec<usize>> {
        let mut places = Vec::new();
        for (place, heading) in rows[0].1.iter().enumerate() {
            let is_used = rows[1..].iter().any(|row| !cell(row, place).is_empty());
            match known.column(heading).filter(|_| is_used) {
                Some(at) if self.columns.contains(&at) => {
                    let (row, label) = (rows[0].0, &columns[at].label);
                    return Err(Problem::new(format!("{name}, row {row}: two columns are both “{label}”"))
                        .help(format!("rename or remove the second, “{heading}”")));
                }
                Some(at) => {
                    self.columns.push(at);
                    places.push(place);
                }
                None if is_used && !heading.is_empty() => {
                    let near = suggest(heading, columns.iter().map(|column| &column.name));
                    let is_of_numbers = rows[1..]
                        .iter()
                        .all(|row| cell(row, place).chars().filter(|it| it.is_alphabetic()).count() <= 3);
                    if near.ends_with('?')
                        && is_of_numbers
                        && !["game", "date"].contains(&&*heading.to_lowercase())
                    {
                        self.warnings
                            .push(format!("in {name}, the column “{heading}” is passed over; {near}"));
                    }
                    self.passed_over.push(heading.clone());
                }
                None => {}
            }
        }
        Ok(places)
    }

    /// The rows under the headings, less any that repeat those, sum up, or only hold a remark at the foot.
    fn rows_of_games<'g>(
        &mut self,
        name: &str,
        grid: &'g Grid,
        top: usize,
        places: &[usize],
    ) -> Result<Vec<&'g Row>> {
        let (headings, mut rows) = (&grid.rows[top].1, Vec::new());
        for row @ (number, cells) in &grid.rows[top + 1..] {
            let filled: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).collect();
            let is_summary = SUMMARIES.contains(&&*filled[0].trim_end_matches(':').to_lowercase());
            let is_prose =
                |text: &str| text.split(' ').filter(|word| word.starts_with(char::is_alphabetic)).count() > 1;
            let is_remark = filled.len() == 1 && (is_prose(&cells[0]) || cells[0].starts_with('#'));
            if cells == headings || places.iter().all(|&place| cell::is_blank(cell(row, place))) {
                continue;
            } else if is_summary || is_remark {
                self.warnings
                    .push(format!("{name}, row {number}: “{}” is not a game, and is passed over", filled[0]));
            } else if grid.separator == Some(b',')
                && cells.iter().skip(headings.len()).any(|cell| !cell.is_empty())
            {
                return Err(Problem::new(format!(
                    "{name}, row {number} has more cells than there are headings"
                ))
                .help("put quotes round any cell that holds a comma, or write decimals with a point"));
            } else {
                rows.push(row);
            }
        }
        if rows.len() > MOST_GAMES {
            return Err(Problem::new(format!(
                "{name} has more than the limit of {} games",
                grouped(MOST_GAMES as u64)
            ))
            .help("to set two simulations side by side, use `playtest compare`"));
        }
        Ok(rows)
    }

    /// Whether it must, whatever was in the cells that are not recorded.
    fn breaks(&self, game: &[Option<f64>], law: &Law, columns: &[Column]) -> bool {
        let least = |(name, times): &(String, i64)| {
            let at = columns.iter().position(|column| column.name == *name)?;
            let recorded = self.columns.iter().position(|&it| it == at).and_then(|place| game[place]);
            let kindest = if *times > 0 { columns[at].range.start() } else { columns[at].range.end() };
            Some(recorded.unwrap_or(*kindest as f64) * *times as f64)
        };
        // A share that was rounded may be a part of a man out.
        law.terms.iter().map(least).sum::<Option<f64>>().is_some_and(|sum| sum > law.most as f64 + 0.75)
    }

    /// With its columns in the game's order, and none that is empty, so that a sheet's layout changes nothing.
    fn in_order(self) -> Self {
        let mut places: Vec<_> =
            (0..self.columns.len()).filter(|&place| self.values(place).next().is_some()).collect();
        places.sort_by_key(|&place| self.columns[place]);
        let games = self.games.iter().map(|game| places.iter().map(|&place| game[place]).collect()).collect();
        Self { columns: places.iter().map(|&place| self.columns[place]).collect(), games, ..self }
    }

    /// All that is recorded of the column at `place` here.
    pub(crate) fn values(&self, place: usize) -> impl Iterator<Item = f64> {
        self.games.iter().filter_map(move |game| game[place])
    }

    /// Of each column, in stored numbers.
    pub(crate) fn means(&self) -> Vec<f64> {
        let mean = |place| self.values(place).sum::<f64>() / self.values(place).count() as f64;
        (0..self.columns.len()).map(mean).collect()
    }
}
