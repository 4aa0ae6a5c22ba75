//! Studies: what an article asks, checked, answered and compared with the last time it was asked.
//!
//! An [`Order`] names a [`Study`], which becomes a [`Plan`] of checked questions. Their answers are
//! saved in the pack, beside a [`Manifest`] that holds the order and every file that it read.

mod changes;
mod file;
mod layout;
mod manifest;
mod order;
mod plan;
mod question;
mod sources;
mod standard;

pub(crate) use manifest::{Earlier, Manifest};
pub(crate) use order::Order;
pub(crate) use plan::Plan;

use engine::{Place, Problem};
use report::{Format, Theme};

/// The version of study files and manifests.
const FORMAT: i64 = 1;

#[derive(Default)]
struct Study {
    title: Option<String>,
    description: Option<String>,
    scenarios: Vec<Written>,
    /// Flags and values for every question: `set`, and each side's policies.
    rules: Vec<(String, String)>,
    games: Option<u64>,
    seed: Option<u64>,
    style: Style,
    /// With none, each scenario gets the standard ones.
    questions: Vec<Asking>,
    figures: Vec<FigureChoice>,
}

/// Some text, and where the study has it.
#[derive(Clone)]
struct Written {
    text: String,
    place: Option<(Place, String)>,
}

#[derive(Clone)]
struct Asking {
    name: Written,
    title: Option<String>,
    /// A command line, without `playtest`.
    words: Vec<String>,
    line: Written,
    /// Its games, if nobody says otherwise.
    usual: Option<u64>,
    /// A standard question that is left out, with a warning, where it does not fit the scenario.
    optional: bool,
}

#[derive(Clone, Default)]
struct Style {
    theme: Option<Theme>,
    width: Option<f64>,
    formats: Option<Vec<Format>>,
}

struct FigureChoice {
    /// A question's name or a scenario's.
    part: Written,
    figure: Written,
    wanted: bool,
    title: Option<String>,
    style: Style,
}

impl Written {
    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), place: None }
    }

    fn problem(&self, message: impl Into<String>) -> Problem {
        let problem = Problem::new(message);
        self.place.iter().fold(problem, |problem, (place, _)| problem.at(place.clone()))
    }

    /// Names this line of the study in a problem that it led to, which may point into another file.
    fn blame(&self, problem: Problem) -> Problem {
        match &self.place {
            Some((place, line)) => problem.at(place.clone()).during(line),
            None => problem,
        }
    }
}
