//! Does it play like the games on my table?

mod fit;
mod histogram;
mod ordinary;
mod reference;
mod regression;
#[cfg(test)]
mod tests;

use super::Question;
use crate::findings::{self, Column, Expected, Found, Subject, Template, Tested};
use crate::input::Input;
use crate::input::log::{self, Log};
use crate::play::Lab;
use engine::estimate::grouped;
use engine::scenario::Built;
use engine::{Problem, Result};
use fit::Fit;
use ordinary::Ordinary;

/// The simulated games are all held at once.
const MOST_SIMULATED: u64 = 1_000_000;
/// The fewest for each real game, and in all, whose own luck does not sway the verdict.
const LEAST_SIMULATED: (u64, u64) = (50, 2_000);

pub(super) struct Check {
    built: Built,
    columns: Vec<Column>,
    file: String,
    log: Log,
    games: u64,
    fit: Option<Fit>,
}

pub(super) fn checked(ask: &request::Check, input: &mut Input) -> Result<Box<dyn Question>> {
    let (built, usual) = input.built(&ask.scenario)?;
    let columns = Subject::from(&built).columns();
    let file = match (&ask.log, ask.template) {
        (Some(file), false) => file.clone(),
        (None, false) => {
            return Err(Problem::new("no file of games is named")
                .help("name one, or add --template for a blank sheet"));
        }
        _ if !ask.vary.is_empty() => {
            return Err(Problem::new("a blank sheet has no games to fit")
                .help("leave out --template or --vary"));
        }
        _ if ask.sheet.is_some() => {
            return Err(Problem::new("a blank sheet is no workbook")
                .help("leave out --template or --sheet"));
        }
        _ => {
            return Ok(Box::new(Found::Template(Template {
                file: log::template(&columns),
            })));
        }
    };
    let laws = &built.game.layout().laws;
    let log = Log::open(
        &*input.library.files,
        &file,
        ask.sheet.as_deref(),
        &columns,
        laws,
    )?;
    input.warnings.extend(log.warnings.iter().cloned());
    let least = (LEAST_SIMULATED.0 * log.games.len() as u64).max(LEAST_SIMULATED.1);
    let games = input.games_or(usual.check.max(least));
    if games > MOST_SIMULATED {
        return Err(Problem::new(format!(
            "a check plays at most {} games",
            grouped(MOST_SIMULATED)
        ))
        .help(
            "leave out --games: it is the number of real games that limits what a check can say",
        ));
    } else if games < least {
        input.warnings.insert(format!(
            "a fair check of {file} needs {} simulated games, so that many are played",
            grouped(least)
        ));
    }
    let games = games.max(least);
    // A fit grows and shrinks with the check.
    let budget = (usual.fit as f64 * (games as f64 / usual.check.max(least) as f64)) as u64;
    let fit = (!ask.vary.is_empty())
        .then(|| Fit::new(&ask.vary, &built, &log, budget, &mut input.warnings))
        .transpose()?;
    Ok(Box::new(Check {
        built,
        columns,
        file,
        log,
        games,
        fit,
    }))
}

impl Check {
    /// The log against the games of `built`, whose columns may lie otherwise.
    fn tested(&self, lab: &Lab, built: &Built) -> (Vec<Tested>, u64) {
        let own = Subject::from(built).columns();
        let find = |&at: &usize| {
            own.iter()
                .position(|column| column.name == self.columns[at].name)
        };
        let places: Vec<_> = self.log.columns.iter().map(find).collect();
        let rows = lab.rows(
            &*built.game,
            self.games,
            &Vec::from_iter(places.iter().map(|place| place.unwrap_or(0))),
        );
        let ordinary = Ordinary::new(&rows, &self.log, lab.fresh(0).seed);
        let means = self.log.means();
        let tested = |(nth, &at): (usize, &usize)| {
            let column = &self.columns[at];
            let simulated = &own[places[nth]?];
            let scale = simulated.denominator as f64;
            let values: Vec<_> = self
                .log
                .values(nth)
                .map(|it| it / column.denominator as f64)
                .collect();
            let mean = means[nth] / column.denominator as f64;
            let expected = ordinary.expected[nth].map(|Expected { mean, low, high }| Expected {
                mean: mean / scale,
                low: low / scale,
                high: high / scale,
            });
            let (bars, dots) = histogram::of_games(simulated, &ordinary.happened[nth], &values);
            let agrees = expected.is_some_and(|expected| ordinary::admits(expected, mean));
            Some(Tested {
                column: at,
                values,
                mean,
                expected,
                agrees,
                bars,
                dots,
            })
        };
        (
            self.log
                .columns
                .iter()
                .enumerate()
                .filter_map(tested)
                .collect(),
            (rows.len() / places.len()) as u64,
        )
    }
}

impl Question for Check {
    fn games(&self) -> u64 {
        self.games + self.fit.as_ref().map_or(0, |fit| fit.games() + self.games)
    }

    fn answer(&self, lab: &Lab) -> Found {
        lab.watch.expect("Playing", self.games());
        let (columns, simulated) = self.tested(lab, &self.built);
        let fit = self.fit.as_ref().and_then(|fit| {
            let (found, calibrated) = fit.answer(lab, &self.built, &self.log)?;
            let unusual = self
                .tested(lab, &calibrated)
                .0
                .into_iter()
                .filter(|tested| !tested.agrees);
            Some(findings::Fit {
                unexplained: unusual.map(|tested| tested.column).collect(),
                ..found
            })
        });
        Found::Check(findings::Check {
            file: self.file.clone(),
            played: self.log.games.len() as u64,
            simulated,
            columns,
            passed_over: self.log.passed_over.clone(),
            sheet: self.log.sheet.clone(),
            unused: self.log.unused.clone(),
            fit: fit.filter(|_| !lab.watch.stopped()),
        })
    }
}
