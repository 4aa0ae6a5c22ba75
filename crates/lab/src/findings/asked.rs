//! What is found by looking at the games one by one. A column is known by its place in the row.

use super::{Setting, data};
use engine::estimate::Estimate;
use engine::params::Param;

data! {
    pub struct Breakdown {
        /// All that were looked at, and those that met the condition.
        pub games: u64,
        pub kept: u64,
        pub condition: Option<String>,
        /// Games left out because the condition turns on a cell that is empty in them.
        pub undecided: u64,
        /// The file that they were read from, if they were not played.
        pub saved: Option<String>,
        pub by: Vec<usize>,
        pub shown: Vec<usize>,
        /// In the order of their bands.
        pub groups: Vec<Group>,
        /// What replays any of these games, given its number. Saved games may be of other rules or dice.
        pub replay: Option<String>,
        pub signs: Option<Signs>,
    }

    pub struct Group {
        /// One for each column grouped by.
        pub bands: Vec<Band>,
        pub games: u64,
        /// Of the games kept.
        pub share: Estimate,
        /// For each column that was measured, over the games in which it is not empty.
        pub means: Vec<Option<Estimate>>,
        /// Counted from 1.
        pub typical: u64,
    }

    #[derive(Copy, PartialEq)]
    pub enum Band {
        Exactly(f64),
        /// An end that is not given is open.
        Between { from: Option<f64>, below: Option<f64> },
        Empty,
    }

    /// What goes together with losing.
    pub struct Signs {
        /// The condition settles who wins, so these go together with meeting it instead.
        pub of_condition: bool,
        /// Games in which they were looked for, and others in which they were then counted.
        pub searched: u64,
        pub fresh: u64,
        /// The share of those others that were lost.
        pub lost: Estimate,
        /// The most telling first.
        pub held: Vec<Sign>,
        /// How many more were found, and did not hold.
        pub dropped: usize,
    }

    pub struct Sign {
        pub column: usize,
        /// With both ends open: that the thing happened at all.
        pub band: Band,
        /// The share lost of the games that have it, and of those that have not.
        pub lost_with: Estimate,
        pub lost_without: Estimate,
        /// The share that have it of the games lost, and of the rest.
        pub among_lost: Estimate,
        pub among_rest: Estimate,
    }

    pub struct Check {
        pub file: String,
        pub played: u64,
        /// The games that they were held against.
        pub simulated: u64,
        pub columns: Vec<Tested>,
        /// The headings of columns of notes.
        pub passed_over: Vec<String>,
        /// The one that was read, of a workbook.
        pub sheet: Option<String>,
        #[serde(default)]
        pub unused: Unused,
        pub fit: Option<Fit>,
    }

    /// All of a log that is neither a game's result nor a column of notes.
    #[derive(Default, PartialEq)]
    pub struct Unused {
        pub sheets: Vec<String>,
        /// Their headings.
        pub empty_columns: Vec<String>,
        pub rows: Vec<PassedRow>,
    }

    #[derive(Copy, PartialEq)]
    pub struct PassedRow {
        /// As the spreadsheet counts.
        pub row: u64,
        pub why: NoGame,
    }

    #[derive(Copy, PartialEq)]
    #[serde(rename_all = "snake_case")]
    pub enum NoGame {
        /// It stands above the headings.
        Title,
        /// It repeats them.
        Headings,
        Remark,
        Total,
        /// It has only formulas or tick boxes that await a game.
        Unplayed,
        NoResults,
    }

    pub struct Tested {
        pub column: usize,
        /// Those of the real games that give one.
        pub values: Vec<f64>,
        pub mean: f64,
        /// `None` for a thing that happened in no simulated game.
        pub expected: Option<Expected>,
        pub agrees: bool,
        /// The middle of each bar, and the share of simulated games in it.
        pub bars: Vec<(f64, Estimate)>,
        /// The middle of the bar that each real game falls in.
        pub dots: Vec<f64>,
    }

    /// The mean of the simulated games, and the range of ordinary averages for so many real ones. The ranges of
    /// all the columns hold together in 19 logs of 20.
    #[derive(Copy)]
    pub struct Expected {
        pub mean: f64,
        pub low: f64,
        pub high: f64,
    }

    pub struct Fit {
        pub numbers: Vec<Fitted>,
        /// Logs simulated, and those that were nearest to the real one.
        pub logs: u64,
        pub accepted: u64,
        pub headlines: Vec<Headline>,
        /// Games behind each headline.
        pub games: u64,
        /// The columns that are unusual even with the values chosen.
        pub unexplained: Vec<usize>,
        pub set: Vec<Setting>,
        pub file: String,
    }

    pub struct Fitted {
        pub param: Param,
        /// On the parameter's number line: the ends tried, and the mean and middle 95% of those that fit.
        pub tried: (f64, f64),
        pub range: Estimate,
        pub narrowed: bool,
        /// The middle of each bar, and the share of the accepted logs in it.
        pub bars: Vec<(f64, Estimate)>,
    }

    pub struct Headline {
        pub metric: usize,
        pub before: Estimate,
        pub after: Estimate,
        /// What the metric comes to under the middle 95% of the values that fit.
        pub range: (f64, f64),
    }

    /// A blank sheet for recording games.
    pub struct Template {
        pub file: String,
    }
}

impl Group {
    /// With fewer games than this, its averages say little.
    pub const ENOUGH: u64 = 100;

    pub fn is_small(&self) -> bool {
        self.games < Self::ENOUGH
    }
}

impl Check {
    pub fn agrees(&self) -> bool {
        self.columns.iter().all(|column| column.agrees)
    }
}
