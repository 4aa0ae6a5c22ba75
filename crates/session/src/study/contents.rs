//! What a study says.

use engine::{Place, Problem};
use report::styling::Styling;
use report::{Format, Theme};
use request::{Request, Rules};

#[derive(Default)]
pub(super) struct Study {
    pub(super) title: Option<String>,
    pub(super) description: Option<String>,
    pub(super) scenarios: Vec<Located>,
    /// For every question.
    pub(super) rules: Rules,
    pub(super) games: Option<u64>,
    pub(super) seed: Option<u64>,
    pub(super) style: Style,
    /// The file of a house style, and what it says. The study's own style comes first.
    pub(super) house_file: Option<Located>,
    pub(super) house_style: Style,
    /// With none, each scenario gets the standard ones.
    pub(super) questions: Vec<Question>,
    /// They are asked even if it has its own.
    pub(super) standard: bool,
    /// The pack has only the files that a reader would open.
    pub(super) without_data: bool,
    /// The names of the questions that come first, and of those that are not asked.
    pub(super) sequence: Vec<Located>,
    pub(super) leave_out: Vec<Located>,
    pub(super) figures: Vec<FigureChoice>,
}

/// Some text, and where the study has it.
#[derive(Clone)]
pub(super) struct Located {
    pub(super) text: String,
    pub(super) line: Option<Line>,
}

#[derive(Clone)]
pub(super) struct Line {
    pub(super) place: Place,
    /// "study.toml, line 3".
    pub(super) words: String,
}

#[derive(Clone)]
pub(super) struct Question {
    pub(super) name: String,
    pub(super) title: Option<String>,
    /// A line that cannot be read is reported along with the other questions' faults.
    pub(super) request: engine::Result<Request>,
    pub(super) ask: Located,
    /// Its games, if nobody says otherwise.
    pub(super) usual: Option<u64>,
    /// A standard question that is left out, with a warning, where it does not fit the scenario.
    pub(super) optional: bool,
}

#[derive(Clone, Default)]
pub(super) struct Style {
    pub(super) theme: Option<Theme>,
    pub(super) width: Option<f64>,
    pub(super) formats: Option<Vec<Format>>,
    /// The files of the regular and the bold, which become the hand's typeface once they are read.
    pub(super) font: Option<Located>,
    pub(super) bold_font: Option<Located>,
    pub(super) styling: Styling,
    /// Every series that it names.
    pub(super) named: Vec<Located>,
}

pub(super) struct FigureChoice {
    /// A question's name or a scenario's.
    pub(super) part: Located,
    pub(super) figure: Located,
    pub(super) wanted: bool,
    pub(super) title: Option<String>,
    pub(super) caption: Option<String>,
    pub(super) style: Style,
}

impl Located {
    pub(super) fn problem(&self, message: impl Into<String>) -> Problem {
        match &self.line {
            Some(line) => Problem::new(message).at(line.place.clone()),
            None => Problem::new(message),
        }
    }

    /// Names this line of the study in a problem that it led to, which may point into another file.
    pub(super) fn blame(&self, problem: Problem) -> Problem {
        match &self.line {
            Some(line) => problem.at(line.place.clone()).during(&line.words),
            None => problem,
        }
    }
}
