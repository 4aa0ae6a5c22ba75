//! `playtest run`: how does it play?

use crate::driver::{self, Analysis};
use crate::failure::Outcome;
use crate::flags::Shared;
use crate::{games, progress, terminal};
use clap::{Args, ValueEnum};
use engine::game::{DetailForm, Layout};
use engine::scenario::Library;
use engine::{Problem, Result};
use lab::Question;
use report::{Folder, Kind, RowFormat, Rows};
use std::sync::Arc;

pub(super) const EXAMPLES: &str = "\
Plays 1,000,000 games unless told otherwise, and writes tables and charts to playtest-out/SCENARIO.

Examples:
  playtest run sittang
  playtest run sittang --policy ruthless --set hazards.chaung.air=70
  playtest run my-rewrite.toml --precision survival=0.1%
  playtest run guru --games 10k --rows csv --out guru-games";

#[derive(Args)]
pub(crate) struct Run {
    /// A built-in scenario (see `playtest list`), or your own file or folder
    scenario: String,
    /// Play until this metric's interval reaches no further than this either way; may be repeated.
    /// --games is then the most to play [default: 100M]
    #[arg(long, value_name = "METRIC=MARGIN")]
    precision: Vec<String>,
    /// Also write one row for each game, to games.parquet or games.csv
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, default_missing_value = "parquet", ignore_case = true)]
    rows: Option<Format>,
    /// Also give the game's further charts, its map and its tables as they should be printed
    #[arg(long)]
    extras: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Parquet,
    Csv,
}

impl Analysis for Run {
    fn prepare(&self, shared: &Shared, library: &Arc<Library>) -> Result<Box<dyn Question>> {
        if self.rows.is_some() {
            return Err(Problem::new("a pack has no file of rows").help("use `playtest run --rows` for that"));
        }
        Ok(Box::new(self.question(shared, library)?))
    }
}

impl Run {
    fn question(&self, shared: &Shared, library: &Arc<Library>) -> Result<lab::Run> {
        let built = shared.rules.built(library, &self.scenario)?;
        lab::Run::new(built, shared.play.games, &self.precision, self.extras)
    }

    /// The driver's steps, with rows written as the games are played.
    pub(super) fn execute(&self, shared: &Shared, library: &Arc<Library>) -> Outcome {
        progress::start(&shared.play)?;
        let run = self.question(shared, library)?;
        let mut folder = shared.output.folder("run", Some(run.built().scenario.name.clone()))?;
        folder.as_ref().map_or(Ok(()), spare_own_rules)?;
        let look = shared.charts.look(folder.is_some())?;
        let mut rows = match (self.rows, &mut folder) {
            (None, _) => None,
            (Some(format), Some(folder)) => {
                Some(Rows::create(folder, format.into(), &columns(run.built().game.layout()))?)
            }
            (Some(_), None) => Err(Problem::new("--rows needs a folder to write to").help("add --out DIR"))?,
        };

        let answer = driver::play(run.games(), shared, |lab| match &mut rows {
            Some(rows) => Ok(run.answer_with_rows(lab, |first, block| rows.push(first + 1, block))?),
            None => Ok(run.answer(lab)),
        })?;
        let printed = terminal::print_answer(&answer, shared.output.json);
        if let Some((rows, folder)) = rows.zip(folder.as_mut()) {
            rows.finish(folder)?;
        }
        driver::write(answer, folder, &look, &shared.output).and(printed)
    }
}

/// A run writes `scenario.toml`, which is also the name of the file that the author edits.
fn spare_own_rules(folder: &Folder) -> Result<()> {
    let path = folder.path().join("scenario.toml");
    match games::read(&path) {
        Ok(None) => Ok(()),
        Ok(Some(text)) if text.starts_with(lab::Run::HEADING) => Ok(()),
        _ => Err(Problem::new(format!("{} was not written by a run, and would be replaced", path.display()))
            .help("choose another folder with --out")),
    }
}

impl From<Format> for RowFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Parquet => Self::Parquet,
            Format::Csv => Self::Csv,
        }
    }
}

fn columns(layout: &Layout) -> Vec<(&str, Kind)> {
    let fraction = |denominator| if denominator == 1 { Kind::Whole } else { Kind::Fraction(denominator) };
    let metrics = layout.metrics.iter().map(|metric| (metric.name.as_str(), fraction(metric.denominator)));
    let details = layout.details.iter().map(|detail| {
        let kind = match detail.form {
            DetailForm::Whole => Kind::Whole,
            DetailForm::Fraction(denominator) => fraction(denominator),
            DetailForm::Date => Kind::Date { year: layout.year },
        };
        (detail.name.as_str(), kind)
    });
    metrics.chain(details).collect()
}
