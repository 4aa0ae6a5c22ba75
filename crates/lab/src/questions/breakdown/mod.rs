//! What do the lost games have in common? Games kept by a condition, and grouped by their columns.

mod filter;
mod grouping;
mod saved;
mod signs;
#[cfg(test)]
mod tests;

use super::Question;
use crate::bands::Bands;
use crate::findings::{self, Column, ColumnKind, Found, Subject};
use crate::input::Input;
use crate::play::Lab;
use engine::scenario::Built;
use engine::{Problem, Result};
use filter::Filter;
use grouping::{BLOCK, BandedColumn, Block, Grouping, Tally};
use indexmap::IndexSet;
use request::{Ask, DEFAULT_SEED, Request};
use saved::Saved;
use signs::SignSearch;
use std::ops::Range;
use std::path::Path;

/// The most bands of a column that is grouped by alone.
const MOST_BANDS_ALONE: usize = 16;
/// The most bands of each of two columns.
const MOST_BANDS_PAIRED: usize = 8;
/// How many games are looked at first, to choose the bands or to search for signs.
const SMALLEST_SAMPLE: u64 = 2_000;
const LARGEST_SAMPLE: u64 = 50_000;
/// With fewer of those kept, the bands are chosen from them all.
const FEW: usize = 30;
const USUAL_METRICS: usize = 3;

pub(super) struct Breakdown {
    built: Built,
    columns: Vec<Column>,
    filter: Filter,
    /// With none, signs are searched for.
    by: Vec<usize>,
    shown: Vec<usize>,
    games: u64,
    replay: String,
}

pub(super) fn checked(ask: &request::Breakdown, input: &mut Input) -> Result<Box<dyn Question>> {
    // A run leaves its rules beside its games.
    let (scenario, file) = match &ask.from {
        None if ask.scenario.to_lowercase().ends_with(".parquet") => {
            Saved::exists(&*input.library.files, &ask.scenario)?;
            let rules = Path::new(&ask.scenario).with_file_name("scenario.toml");
            if input.library.files.read(&rules)?.is_none() {
                return Err(Problem::new(format!(
                    "{} has no scenario.toml beside it",
                    ask.scenario
                ))
                .help(format!(
                    "name its scenario, and then --from {}",
                    request::quoted(&ask.scenario)
                )));
            }
            (rules.to_string_lossy().into_owned(), Some(&ask.scenario))
        }
        from => (ask.scenario.clone(), from.as_ref()),
    };
    let breakdown = Breakdown::new(ask, scenario, input)?;
    let Some(file) = file else {
        return Ok(Box::new(breakdown));
    };
    // A file may be damaged anywhere, so it is read to the end while a refusal is still possible.
    Ok(Box::new(Found::Breakdown(breakdown.of_saved(file, input)?)))
}

impl Breakdown {
    fn new(ask: &request::Breakdown, scenario: String, input: &mut Input) -> Result<Self> {
        let (built, usual) = input.built(&scenario)?;
        let columns = Subject::from(&built).columns();
        let layout = built.game.layout();
        let find = |names: &[String]| -> Result<IndexSet<_>> {
            names
                .iter()
                .map(|name| Column::find(&columns, name))
                .collect()
        };
        let by = find(&ask.by)?;
        let mut shown = find(&ask.metric)?;
        let filter = Filter::new(ask.r#where.as_deref(), &columns, &mut input.warnings)?;
        let won = layout.victory();
        if by.len() > 2 {
            return Err(
                Problem::new("games can be grouped by one column or two, and no more")
                    .help("hold the third still with --where"),
            );
        } else if by.is_empty() && columns[won].kind != ColumnKind::YesOrNo {
            return Err(
                Problem::new("this game has no wins and losses to tell apart")
                    .help("name a column with --by"),
            );
        } else if let Some(&date) = shown
            .iter()
            .find(|&&at| columns[at].kind == ColumnKind::Date)
        {
            let name = &columns[date].name;
            return Err(
                Problem::new(format!("`{name}` is a date, which is not averaged"))
                    .help(format!("try --by {name}")),
            );
        }
        if shown.is_empty() {
            let is_fixed = |at: &usize| {
                by.contains(at)
                    || (by.is_empty() && *at == won)
                    || (filter.uses(*at) && columns[*at].kind == ColumnKind::YesOrNo)
            };
            let main = (0..layout.metrics.len()).filter(|&at| layout.metrics[at].main);
            shown.extend(
                [layout.outcome, won, layout.score]
                    .into_iter()
                    .chain(main)
                    .filter(|at| !is_fixed(at)),
            );
            shown.truncate(USUAL_METRICS);
        }
        let ask = Ask::Replay(request::Replay {
            scenario,
            ..Default::default()
        });
        let seed = input.request.seed.filter(|&seed| seed != DEFAULT_SEED);
        let replay = Request {
            ask,
            games: None,
            seed,
            rules: input.request.rules.clone(),
        }
        .command();
        Ok(Self {
            games: input.games_or(usual.breakdown),
            built,
            columns,
            filter,
            by: Vec::from_iter(by),
            shown: Vec::from_iter(shown),
            replay,
        })
    }

    fn sample_size(games: u64) -> u64 {
        (games / 4)
            .clamp(SMALLEST_SAMPLE, LARGEST_SAMPLE)
            .min(games)
    }

    /// How to group games that are like `sample`. Signs are counted only in those numbered above `seen`.
    fn grouping(&self, sample: &[i64], seen: u64) -> Grouping<'_> {
        let game = &*self.built.game;
        let columns = &self.columns;
        let all: Vec<_> = sample.chunks(columns.len()).collect();
        let kept: Vec<_> = all
            .iter()
            .copied()
            .filter(|row| self.filter.judge(row) == Some(true))
            .collect();
        let like = if kept.len() < FEW { &all } else { &kept };
        let most_bands = match self.by.len() {
            1 => MOST_BANDS_ALONE,
            _ => MOST_BANDS_PAIRED,
        };
        let banded = |&column: &usize| {
            let values = like.iter().map(|row| row[column]);
            let bands = Bands::new(&columns[column], values, most_bands);
            BandedColumn { column, bands }
        };
        let mut by: Vec<_> = self.by.iter().map(banded).collect();
        let mut search = None;
        if by.is_empty() {
            by.push(BandedColumn {
                column: game.layout().victory(),
                bands: Bands::Exact,
            });
            search = Some(SignSearch::new(game, columns, &self.filter, &all, seen));
        }
        let metrics = game.layout().metrics.len();
        let measured = (0..metrics)
            .chain(self.shown.iter().copied().filter(|&at| at >= metrics))
            .collect();
        Grouping {
            columns,
            filter: &self.filter,
            by,
            measured,
            search,
        }
    }

    fn found(&self, grouping: &Grouping, tally: &Tally) -> findings::Breakdown {
        let layout = self.built.game.layout();
        let telling: IndexSet<_> = [layout.outcome, layout.rank]
            .into_iter()
            .chain(self.shown.clone())
            .collect();
        let groups = grouping.groups(tally, &Vec::from_iter(telling));
        findings::Breakdown {
            games: tally.games,
            kept: groups.iter().map(|group| group.games).sum(),
            condition: self.filter.text.clone(),
            undecided: tally.undecided,
            saved: None,
            by: grouping.by.iter().map(|by| by.column).collect(),
            shown: self.shown.clone(),
            groups,
            replay: Some(self.replay.clone()),
            signs: grouping
                .search
                .as_ref()
                .map(|search| search.found(&self.columns, &tally.signs)),
        }
    }

    fn of_saved(&self, file: &str, input: &mut Input) -> Result<findings::Breakdown> {
        let game = &self.built.game;
        let width = self.columns.len();
        let mut saved = Saved::open(
            &*input.library.files,
            file,
            &self.columns,
            game.layout().year,
        )?;
        // Games that were saved before rolls were counted have no such column.
        let uncounted = game.layout().rolls.filter(|&rolls| !saved.has(rolls));
        let is_needed = |at: usize| {
            (at < game.layout().metrics.len() && Some(at) != uncounted)
                || self.by.contains(&at)
                || self.shown.contains(&at)
                || self.filter.uses(at)
        };
        saved.choose(is_needed, self.by.is_empty())?;
        let games = saved.games().min(input.games_or(u64::MAX));
        // Some must be left for the signs to be checked on.
        let size = Self::sample_size(games)
            .min(if self.by.is_empty() { games / 2 } else { games })
            .max(1);
        let mut sample = Block::default();
        saved.read(size, |block| sample.extend(block))?;
        let mut grouping = self.grouping(
            &sample.rows,
            sample.numbers.iter().copied().max().unwrap_or(0),
        );
        grouping.measured.retain(|&at| Some(at) != uncounted);
        let mut tally = Tally::default();
        saved.read(games, |block| grouping.add(&mut tally, &block))?;

        let seed = input.request.seed.unwrap_or(DEFAULT_SEED);
        let is_replayed = |(&number, row): (&u64, &[i64])| {
            let mut again = vec![0; width];
            game.play(seed, number - 1, &mut again, None);
            (0..width).all(|at| !is_needed(at) || again[at] == row[at])
        };
        let replays = sample
            .numbers
            .iter()
            .zip(sample.rows.chunks(width))
            .take(200)
            .all(is_replayed);
        if !replays {
            input.warnings.insert(format!(
                "{file} was played with other rules, players or dice than these, so its games cannot be replayed from here; give the --seed of its run, and its scenario"
            ));
        }
        let found = self.found(&grouping, &tally);
        Ok(findings::Breakdown {
            saved: Some(file.to_owned()),
            replay: replays.then(|| self.replay.clone()),
            ..found
        })
    }
}

impl Question for Breakdown {
    fn games(&self) -> u64 {
        self.games + Self::sample_size(self.games)
    }

    fn answer(&self, lab: &Lab) -> Found {
        lab.watch.expect("Playing", self.games());
        let game = &*self.built.game;
        let all = Vec::from_iter(0..self.columns.len());
        let dice = if self.by.is_empty() {
            lab.searching(0)
        } else {
            *lab
        };
        let grouping = self.grouping(&dice.rows(game, Self::sample_size(self.games), &all), 0);
        let add = |(tally, block): &mut (Tally, Block), games: Range<u64>| {
            block.play(game, lab.seed, games);
            if block.numbers.len() >= BLOCK {
                grouping.add(tally, block);
                block.clear();
            }
        };
        let mut whole = Tally::default();
        for (mut tally, rest) in lab.share_out(0..self.games, 1, Default::default, add) {
            grouping.add(&mut tally, &rest);
            whole.merge(tally);
        }
        Found::Breakdown(self.found(&grouping, &whole))
    }
}
