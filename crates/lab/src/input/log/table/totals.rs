//! Telling a row that sums up the games from a game: by its label, its formulas or its arithmetic.

use super::{Field, Table};
use crate::findings::ColumnKind;
use crate::input::log::cell;
use crate::input::log::grid::{Origin, Row};
use crate::input::log::headings::words;
use engine::{Problem, Result};

const SUMMARIES: [&str; 20] = [
    "total",
    "totals",
    "subtotal",
    "subtotals",
    "sum",
    "sums",
    "average",
    "averages",
    "avg",
    "ave",
    "mean",
    "means",
    "median",
    "overall",
    "count",
    "stdev",
    "sd",
    "dev",
    "deviation",
    "summary",
];
/// A player or a remark may be called one of these too.
const EXTREMES: [&str; 8] = [
    "max", "maximum", "highest", "best", "min", "minimum", "lowest", "worst",
];
/// These may stand beside either in a label.
const FILLERS: [&str; 15] = [
    "grand", "sub", "running", "std", "standard", "of", "for", "over", "per", "the", "all", "game",
    "games", "so", "far",
];

/// A cell as a spreadsheet would add it up.
struct Figure {
    value: f64,
    is_per_cent: bool,
    decimals: usize,
}

impl Figure {
    fn new(field: &Field, text: &str) -> Option<Self> {
        let digits = text.trim_end_matches(['%', ' ']);
        let value = *cell::numbers(digits)
            .first()
            .filter(|_| field.column.kind != ColumnKind::Date)?;
        let decimals = digits
            .rsplit_once(['.', ','])
            .map_or(0, |(_, decimals)| decimals.len());
        Some(Self {
            value,
            is_per_cent: text.ends_with('%'),
            decimals,
        })
    }

    fn plain(&self) -> f64 {
        if self.is_per_cent {
            self.value / 100.0
        } else {
            self.value
        }
    }

    /// How far rounding may have moved it, as it is written.
    fn slack(&self, field: &Field) -> f64 {
        let is_rounded =
            self.decimals > 0 || self.is_per_cent || field.column.kind == ColumnKind::Share;
        if is_rounded && self.value != 0.0 {
            0.5 / 10f64.powi(self.decimals.min(9) as i32)
        } else {
            0.0
        }
    }

    /// Whether a number within `doubt` of `plain` would be shown so.
    fn shows(&self, plain: f64, doubt: f64, field: &Field) -> bool {
        let is_near = |scale: f64| {
            (self.value - plain * scale).abs() <= self.slack(field) + doubt * scale + 1e-9
        };
        is_near(1.0) || (self.is_per_cent && is_near(100.0))
    }
}

/// One column of some games.
#[derive(Clone, Default)]
struct Tally {
    count: usize,
    /// How many are not 0.
    terms: usize,
    sum: f64,
    /// How far the sum may be out, if the cells were saved as they are shown.
    doubt: f64,
    least: f64,
    most: f64,
    decimals: usize,
}

#[derive(Clone)]
struct Games {
    count: usize,
    tallies: Vec<Tally>,
}

/// How a row comes out of some games. A column that never varies, or a sum of one term, shows nothing.
#[derive(Default)]
struct Match {
    games: usize,
    sums: usize,
    means: usize,
    /// It has more decimals than any game, or could be no game at all.
    is_unlike_a_game: bool,
}

impl Games {
    fn none(table: &Table) -> Self {
        Self {
            count: 0,
            tallies: vec![Tally::default(); table.fields.len()],
        }
    }

    fn add(&mut self, table: &Table, row: &Row) {
        self.count += 1;
        for (tally, field) in self.tallies.iter_mut().zip(&table.fields) {
            let figure = Figure::new(field, row.text(field.place));
            let answer = || {
                field
                    .read(row)
                    .ok()
                    .flatten()
                    .filter(|_| field.column.kind == ColumnKind::YesOrNo)
            };
            let Some(value) = figure.as_ref().map(Figure::plain).or_else(answer) else {
                continue;
            };
            tally.least = if tally.count == 0 {
                value
            } else {
                tally.least.min(value)
            };
            tally.most = if tally.count == 0 {
                value
            } else {
                tally.most.max(value)
            };
            tally.count += 1;
            tally.terms += usize::from(value != 0.0);
            tally.sum += value;
            tally.doubt += figure
                .as_ref()
                .filter(|it| it.is_per_cent)
                .map_or(0.0, |it| it.slack(field) / 100.0);
            tally.decimals = tally.decimals.max(figure.map_or(0, |it| it.decimals));
        }
    }

    /// `None` unless every result in `row` is the sum or the mean of its column.
    fn summed_up_by(&self, table: &Table, row: &Row) -> Option<Match> {
        let mut found = Match {
            games: self.count,
            ..Match::default()
        };
        for (tally, field) in self
            .tallies
            .iter()
            .zip(&table.fields)
            .filter(|(_, field)| field.is_filled(row))
        {
            let figure = Figure::new(field, row.text(field.place))?;
            let is_sum = figure.shows(tally.sum, tally.doubt, field);
            let count = tally.count as f64;
            let is_mean = figure.shows(tally.sum / count, tally.doubt / count, field);
            if !is_sum && !is_mean {
                return None;
            }
            found.sums += usize::from(is_sum && tally.terms > 1);
            found.means += usize::from(!is_sum && tally.least < tally.most);
            let is_finer = figure.decimals > tally.decimals + usize::from(!field.column.is_whole());
            found.is_unlike_a_game |= is_finer || field.read(row).is_err();
        }
        (found.sums + found.means > 0).then_some(found)
    }

    fn has_a_sum_in(&self, table: &Table, row: &Row) -> bool {
        let is_sum = |(tally, field): (&Tally, &Field)| {
            let figure = Figure::new(field, row.text(field.place));
            tally.terms > 1 && figure.is_some_and(|it| it.shows(tally.sum, tally.doubt, field))
        };
        self.tallies.iter().zip(&table.fields).any(is_sum)
    }

    fn has_its_ends_in(&self, table: &Table, row: &Row) -> bool {
        let is_end = |(tally, field): (&Tally, &Field)| {
            Figure::new(field, row.text(field.place)).is_none_or(|it| {
                it.shows(tally.least, 0.0, field) || it.shows(tally.most, 0.0, field)
            })
        };
        self.count > 1 && self.tallies.iter().zip(&table.fields).all(is_end)
    }
}

/// Whether the row begins with one of `kinds`, and only such other words as a label has: "Grand total killed".
fn is_labelled(table: &Table, row: &Row, kinds: &[&str]) -> bool {
    let label = words(row.filled().next().map_or("", |(_, text)| text));
    let belongs = |word: &String| {
        kinds.contains(&word.as_str())
            || FILLERS.contains(&word.as_str())
            || word.parse::<u32>().is_ok()
            || table
                .fields
                .iter()
                .any(|field| field.column.name.split('_').any(|it| it == word))
    };
    label.iter().any(|word| kinds.contains(&word.as_str())) && label.iter().all(belongs)
}

/// Whether its label or its formulas leave no doubt.
pub(super) fn is_declared(table: &Table, row: &Row) -> bool {
    is_labelled(table, row, &SUMMARIES)
        || table
            .fields
            .iter()
            .any(|it| row.origin(it.place) == Origin::Total)
}

/// As in "Alice total", but also "a total disaster".
fn mentions_a_total(row: &Row) -> bool {
    row.filled().any(|(_, text)| {
        words(text)
            .iter()
            .any(|word| SUMMARIES.contains(&word.as_str()))
    })
}

/// What the cell that names or numbers each game says of a row.
#[derive(Clone, Copy, PartialEq)]
enum Identity {
    Own,
    Lacking,
    Unknown,
}

enum Verdict {
    Game,
    Total,
    Doubtful,
}

/// Goes down the rows, and keeps the sums of those that are games.
struct Scan<'t> {
    table: &'t Table<'t>,
    rows: &'t [&'t Row],
    all: Games,
    /// Since the last total or empty row.
    block: Games,
    last_game: Option<&'t Row>,
    /// How many of the games have something in the sheet's first column.
    named: usize,
    follows_a_total: bool,
}

impl Scan<'_> {
    fn identity(&self, row: &Row) -> Identity {
        if let Some(numbering) = self.table.numbering {
            let last = self.last_game.and_then(|game| numbering.of(game));
            let games = self.all.count as u64;
            return match numbering.of(row) {
                Some(number) if last.is_none_or(|last| number == last + 1) => Identity::Own,
                // The numbers themselves may have been counted or added up.
                Some(number) if number != games && number != games * (games + 1) / 2 => {
                    Identity::Own
                }
                Some(_) => Identity::Unknown,
                None => Identity::Lacking,
            };
        }
        let Some(place) = self.table.names.filter(|_| self.named == self.all.count) else {
            return Identity::Unknown;
        };
        let name = row.text(place);
        if name.is_empty() && self.named > 2 {
            Identity::Lacking
        } else if cell::is_value(name)
            || self.last_game.is_some_and(|game| game.text(place) == name)
        {
            Identity::Own
        } else {
            Identity::Unknown
        }
    }

    /// "Alice Total" under a game of Alice's, as a spreadsheet labels its subtotals.
    fn closes_a_group(&self, row: &Row) -> bool {
        let Some((place, label)) = row.filled().next() else {
            return false;
        };
        label.rsplit_once(' ').is_some_and(|(group, last)| {
            SUMMARIES.contains(&&*last.to_lowercase())
                && self.last_game.is_some_and(|game| game.text(place) == group)
        })
    }

    /// Of the first row, how it comes out of those below.
    fn above_the_games(&self) -> Option<Match> {
        let mut below = Games::none(self.table);
        for row in self.rows[1..]
            .iter()
            .filter(|row| !is_declared(self.table, row))
        {
            below.add(self.table, row);
        }
        below
            .summed_up_by(self.table, self.rows[0])
            .filter(|found| found.games > 2)
    }

    fn verdict(&self, index: usize) -> Verdict {
        let table = self.table;
        let row = self.rows[index];
        let identity = self.identity(row);
        let rows_left = self.rows.len() - index - 1;
        if is_declared(table, row) || self.closes_a_group(row) {
            return Verdict::Total;
        } else if identity == Identity::Own {
            return Verdict::Game;
        } else if is_labelled(table, row, &EXTREMES) && self.all.has_its_ends_in(table, row) {
            let is_no_name =
                identity == Identity::Lacking || self.named == 0 || self.follows_a_total;
            if is_no_name || rows_left < 2 {
                return if is_no_name {
                    Verdict::Total
                } else {
                    Verdict::Doubtful
                };
            }
        }

        let next = self.rows.get(index + 1);
        let is_after_a_gap = index > 0 && self.rows[index - 1].number + 1 < row.number;
        let is_set_apart =
            rows_left == 0 && is_after_a_gap && self.rows[0].number + 1 == self.rows[1].number;
        let found = match index {
            0 => self.above_the_games(),
            _ => self
                .block
                .summed_up_by(table, row)
                .or_else(|| self.all.summed_up_by(table, row)),
        };
        let Some(found) = found else {
            // A total may have been typed and not kept up, or have other figures beside it.
            let may_be_stale = identity == Identity::Lacking
                && (is_set_apart || mentions_a_total(row) || self.all.has_a_sum_in(table, row));
            return if may_be_stale {
                Verdict::Doubtful
            } else {
                Verdict::Game
            };
        };

        let under = next.filter(|_| rows_left == 1 && found.sums > 0);
        let means = under
            .and_then(|next| self.all.summed_up_by(table, next))
            .filter(|it| it.means > 0);
        let is_at_an_end = index == 0
            || means.is_some()
            || next.is_none_or(|next| is_declared(table, next))
            || (next.is_some_and(|next| next.number > row.number + 1) && self.block.count > 1);
        let is_beyond_chance = found.sums > 0 && found.sums + found.means > 1 && found.games > 2;
        let has_a_sign = found.is_unlike_a_game
            || means.is_some_and(|it| it.is_unlike_a_game)
            || is_set_apart
            || (self.follows_a_total && rows_left == 0);
        if identity == Identity::Lacking
            || mentions_a_total(row)
            || (is_at_an_end && (has_a_sign || is_beyond_chance))
        {
            Verdict::Total
        } else if is_at_an_end && (found.sums > 0 || (found.means > 1 && index > 0)) {
            Verdict::Doubtful
        } else {
            Verdict::Game
        }
    }
}

/// For each of `rows`, whether it sums up others.
pub(super) fn among(table: &Table, rows: &[&Row]) -> Result<Vec<bool>> {
    let none = Games::none(table);
    let mut scan = Scan {
        table,
        rows,
        all: none.clone(),
        block: none.clone(),
        last_game: None,
        named: 0,
        follows_a_total: false,
    };
    let mut totals = Vec::new();
    for (index, &row) in rows.iter().enumerate() {
        let is_total = match scan.verdict(index) {
            Verdict::Game => false,
            Verdict::Total => true,
            Verdict::Doubtful => {
                return Err(Problem::new(format!("{} could be a game, or could sum up the others", table.place(row)))
                    .help("begin it with “Total” if it is no game; if it is one, number every game in a column headed “Game”"));
            }
        };
        let is_after_a_gap = index > 0 && rows[index - 1].number + 1 < row.number;
        if is_total || is_after_a_gap {
            scan.block = none.clone();
        }
        if !is_total {
            scan.all.add(table, row);
            scan.block.add(table, row);
            scan.last_game = Some(row);
            scan.named += usize::from(table.names.is_some_and(|place| !row.text(place).is_empty()));
        }
        scan.follows_a_total = is_total;
        totals.push(is_total);
    }
    Ok(totals)
}
