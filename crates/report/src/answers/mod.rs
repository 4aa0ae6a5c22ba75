//! A finding for a reader: sentences, tables and charts. Each is a pure function of the finding.

pub(crate) mod advice;
pub(crate) mod assumed;
pub(crate) mod audit;
mod both;
pub(crate) mod breakdown;
pub(crate) mod chances;
mod check;
mod compare;
mod gap;
mod levels;
mod listings;
mod optimise;
mod replay;
mod run;
mod sensitivity;
mod sweep;
mod tune;
mod versions;
mod words;

pub use tune::offer_name;

use crate::Rulebook;
use crate::chart::Chart;
use crate::frame::Table;
use engine::estimate::{Estimate, Unit};
use engine::words::capital;
use lab::{Finding, Found};
use serde::{Deserialize, Serialize};
pub(crate) use words::FITTED;

/// The most that come before the first table.
const MOST_SENTENCES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// The most important first.
    pub sentences: Vec<String>,
    /// Sentences that wait until after the first table, or are folded away.
    pub more: Vec<String>,
    pub tables: Vec<Table>,
    /// What qualifies the answer: games, seed, what rests on assumed numbers.
    pub notes: Vec<String>,
    /// Tables for a spreadsheet, which are not printed.
    pub data: Vec<Table>,
    pub charts: Vec<Chart>,
    /// Charts that have no data worth a file, such as the turns of a replay.
    pub pictures: Vec<Chart>,
    /// Text files by name, such as a tuned scenario.
    pub files: Vec<(String, String)>,
    pub rulebook: Option<Rulebook>,
    /// The numbers that an article would quote, so that a later pack can say which moved.
    pub quotes: Vec<Quote>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    /// The same from one pack to the next.
    pub label: String,
    pub value: Estimate,
    pub unit: Unit,
}

impl Answer {
    /// How the `scenario.toml` of a run begins.
    pub const RUN_HEADING: &str = engine::scenario::Library::RUN_HEADING;
    /// The file of `check --template`.
    pub const BLANK_SHEET: &str = "my-games.csv";

    fn keep_short(&mut self) {
        self.sentences = self
            .sentences
            .iter()
            .map(|sentence| capital(sentence))
            .collect();
        let mut said = 0;
        let fits = |text: &&String| {
            said += 1 + text.matches(". ").count();
            said <= MOST_SENTENCES
        };
        let kept = self
            .sentences
            .iter()
            .take_while(fits)
            .count()
            .max(1)
            .min(self.sentences.len());
        self.more = self.sentences.split_off(kept);
    }

    fn quote(&mut self, label: impl Into<String>, value: Estimate, unit: Unit) {
        self.quotes.push(Quote {
            label: label.into(),
            value,
            unit,
        });
    }
}

impl From<&Finding> for Answer {
    fn from(finding: &Finding) -> Self {
        let mut answer = match &finding.found {
            Found::Run(run) => run::answer(finding, run),
            Found::Compare(compare) => compare::answer(finding, compare),
            Found::Sweep(sweep) => sweep::answer(finding, sweep),
            Found::Sensitivity(sensitivity) => sensitivity::answer(finding, sensitivity),
            Found::Assumed(assumed) => assumed::answer(finding, assumed),
            Found::Tune(tune) => tune::answer(finding, tune),
            Found::Optimise(optimise) => optimise::answer(finding, optimise),
            Found::Both(both) => both::answer(finding, both),
            Found::Audit(audit) => audit::answer(finding, audit),
            Found::Levels(levels) => levels::answer(finding, levels),
            Found::Breakdown(found) => breakdown::answer(finding, found),
            Found::Check(check) => check::answer(finding, check),
            Found::Template(template) => check::template(template),
            Found::Params(params) => listings::params(finding, params),
            Found::List(scenarios) => listings::list(scenarios),
            Found::Replay(replay) => replay::answer(finding, replay),
            Found::Portrait(portrait) => replay::portrait(finding, portrait),
        };
        if !matches!(
            finding.found,
            Found::Params(_) | Found::List(_) | Found::Replay(_) | Found::Template(_)
        ) {
            answer.notes.push(format!(
                "These results rest on {} assumed numbers (marked †) and {} readings of unclear rules; `playtest params` lists them.",
                finding.subject.assumed, finding.subject.rulings
            ));
        }
        answer
            .charts
            .iter_mut()
            .for_each(|chart| chart.year = Some(finding.subject.year));
        if finding.partial {
            answer
                .sentences
                .insert(0, "Interrupted: these results are partial.".to_owned());
        }
        if !matches!(finding.found, Found::Replay(_) | Found::Portrait(_)) {
            answer.keep_short();
        }
        answer
    }
}
