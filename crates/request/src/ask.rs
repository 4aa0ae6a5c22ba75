//! Each question, with its own options. A field's name is its flag, and its comment the flag's help.

use crate::{count, help};
use clap::{Args, Subcommand, ValueEnum};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Subcommand, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ask {
    /// How does it play?
    #[command(after_help = help::RUN)]
    Run(Run),
    /// Which policy is best? Did my edit help?
    #[command(after_help = help::COMPARE)]
    Compare(Compare),
    /// What if this number moves?
    #[command(after_help = help::SWEEP)]
    Sweep(Sweep),
    /// Which numbers matter at all?
    #[command(after_help = help::SENSITIVITY)]
    Sensitivity(Sensitivity),
    /// What do I print to get the result that I want?
    #[command(after_help = help::TUNE)]
    Tune(Tune),
    /// How well can a clever player do?
    #[command(alias = "optimize", after_help = help::OPTIMISE)]
    Optimise(Optimise),
    /// What is broken in my rules?
    #[command(after_help = help::AUDIT)]
    Audit(Whole),
    /// Where should the victory levels begin?
    #[command(after_help = help::LEVELS)]
    Levels(Levels),
    /// What do the lost games have in common?
    #[command(after_help = help::BREAKDOWN)]
    Breakdown(Breakdown),
    /// Does it play like the games on my table?
    #[command(after_help = help::CHECK)]
    Check(Check),
    /// What can I change, and who chose that number?
    #[command(after_help = help::PARAMS)]
    Params(Params),
    /// Show me one game, dice and all
    #[command(after_help = help::REPLAY)]
    Replay(Replay),
    /// Which scenarios and policies are built in?
    #[command(after_help = help::LIST)]
    List(List),
    /// The scenario as a magazine shows it: its map, its tables and one typical game. Packs ask this.
    #[command(skip)]
    Portrait(Whole),
}

macro_rules! options {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        $item
    )*};
}

const SCENARIO: &str = "A built-in scenario (see `playtest list`), or your own file or folder";

options! {
    pub struct Whole {
        #[arg(help = SCENARIO)]
        pub scenario: String,
    }

    pub struct Run {
        #[arg(help = SCENARIO)]
        pub scenario: String,
        /// Play until this metric's interval reaches no further than this either way; may be repeated.
        /// --games is then the most to play [default: 100M]
        #[arg(long, value_name = "METRIC=MARGIN")]
        pub precision: Vec<String>,
        /// Also give the game's further charts, its map and its tables as they should be printed
        #[arg(long)]
        pub extras: bool,
    }

    pub struct Compare {
        /// Built-in scenarios (see `playtest list`), or your own files or folders; all versions of one game
        #[arg(required = true, value_name = "SCENARIO")]
        pub scenarios: Vec<String>,
        /// The measure to rank by; may be repeated [default: survival and face, or the first side's wins]
        #[arg(long, value_name = "METRIC")]
        pub metric: Vec<String>,
        /// Play only the policies that are named or that each scenario sets, and no other built-in ones
        #[arg(long)]
        pub alone: bool,
    }

    pub struct Sweep {
        #[arg(help = SCENARIO)]
        pub scenario: String,
        /// What moves: KEY=FROM..TO, KEY=FROM..TO:STEP, KEY=A,B,C, or KEY alone for its plausible range; once or twice
        #[arg(long, required = true, value_name = "KEY=VALUES")]
        pub vary: Vec<String>,
        /// A measure to show; may be repeated [default: the game's main ones]
        #[arg(long, value_name = "METRIC")]
        pub metric: Vec<String>,
        /// A level to find and mark, such as survival=48% or face=8..12; may be repeated
        #[arg(long, value_name = "METRIC=VALUE")]
        pub target: Vec<String>,
    }

    pub struct Sensitivity {
        #[arg(help = SCENARIO)]
        pub scenario: String,
        /// The measure to watch; with --assumed it may be repeated [default: survival, or the first side's wins]
        #[arg(long, value_name = "METRIC")]
        pub metric: Vec<String>,
        /// Move only these: a key or a glob, with a range of your own if you like; may be repeated
        #[arg(long, value_name = "KEY[=VALUES]")]
        pub vary: Vec<String>,
        /// Vary all the assumed numbers together, and say how often each conclusion holds
        #[arg(long)]
        pub assumed: bool,
        /// With --assumed: a conclusion to test, such as "survival>=50%" or face=8..12; may be repeated
        #[arg(long, value_name = "CLAIM")]
        pub claim: Vec<String>,
        /// With --assumed: vary the readings of unclear rules too
        #[arg(long)]
        pub rulings: bool,
        /// With --assumed: how many sets of guesses to try, from 2 to 10,000 [default: 200]
        #[arg(long, value_name = "N", value_parser = count::games)]
        pub draws: Option<u64>,
    }

    pub struct Tune {
        #[arg(help = SCENARIO)]
        pub scenario: String,
        /// What an average should come to: survival=48%, face=8..12 or "drowned<=2"; may be repeated.
        /// It may begin with its player: historical:win=40%, "best:win<=75%", or a policy file and a colon
        #[arg(long, value_name = "[PLAYER:]METRIC=VALUE", required = true)]
        pub target: Vec<String>,
        /// What may move: a key or a "glob.*", with a range or list if you like (KEY=40..90); may be repeated.
        /// A glob moves only numbers, or rulings, and leaves blank cells blank
        #[arg(long, value_name = "KEY[=RANGE]", required = true)]
        pub vary: Vec<String>,
        /// How near a single value will do: 2%, or face=0.5 [default: 1% for a share, else 2% of the value]
        #[arg(long, value_name = "[METRIC=]MARGIN")]
        pub tolerance: Vec<String>,
        /// Hold each target that names no player against the strongest written policy or plans that a search finds under the edited rules
        #[arg(long, value_name = "WHOM", ignore_case = true)]
        pub against: Option<Against>,
        /// Put the edit of fewest cells first, and not the gentlest
        #[arg(long)]
        pub fewest: bool,
        /// Offer only chances that these dice can roll, and print them so: d6, 2d6, d10 or d20
        #[arg(long, value_name = "DICE")]
        pub dice: Option<String>,
        /// About how many games the search may play [default: 5M for Sittang, 1M for Tibet]
        #[arg(long, value_name = "N", value_parser = count::games)]
        pub effort: Option<u64>,
    }

    pub struct Optimise {
        #[arg(help = SCENARIO)]
        pub scenario: String,
        /// The metric to raise [default: the side's score]
        #[arg(long, alias = "maximize", value_name = "METRIC")]
        pub maximise: Option<String>,
        /// The metric to lower
        #[arg(long, alias = "minimize", value_name = "METRIC")]
        pub minimise: Option<String>,
        /// A limit that an average must keep, in quotes: "officer_survives>=60%"; may be repeated
        #[arg(long, value_name = "LIMIT")]
        pub require: Vec<String>,
        /// Search only these of the policy's keys, with a range or list if you like; may be repeated
        #[arg(long, value_name = "KEY[=RANGE]")]
        pub vary: Vec<String>,
        /// Whose plan to search, against the other side's plan as set; or `both`, for two veterans who have practised
        /// this battle, in a file for each, such as british.toml [default: the side that wants the result]
        #[arg(long, value_name = "SIDE")]
        pub side: Option<String>,
        /// About how many games the search may play [default: 16M for Sittang, 600k for a battle]
        #[arg(long, value_name = "N", value_parser = count::games)]
        pub effort: Option<u64>,
    }

    pub struct Levels {
        #[arg(help = SCENARIO)]
        pub scenario: String,
        /// A level and the share of games that should earn it; one for each level, from the lowest score up
        /// [default: the scenario's own levels, sharing alike]
        #[arg(long, value_name = "NAME=SHARE", value_delimiter = ',')]
        pub share: Vec<String>,
        /// The metric to cut into levels [default: the game's score]
        #[arg(long)]
        pub metric: Option<String>,
        /// Edges are multiples of this; for a share it is in per cent [default: 1]
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        pub step: Option<f64>,
    }

    pub struct Breakdown {
        /// A built-in scenario (see `playtest list`), your own file or folder, or the games.parquet of a run
        pub scenario: String,
        /// A column of the rows to group the games by; once or twice [default: find what tells wins from losses]
        #[arg(long, value_name = "COLUMN", value_delimiter = ',')]
        pub by: Vec<String>,
        /// Keep only the games that meet this, in quotes: "survival < 50 and not win"
        #[arg(long, value_name = "CONDITION")]
        pub r#where: Option<String>,
        /// A column to average in each group; may be repeated [default: the share won, and the game's outcome]
        #[arg(long, value_name = "METRIC")]
        pub metric: Vec<String>,
        /// Read this games.parquet, from a run of the same scenario, instead of playing
        #[arg(long, value_name = "FILE")]
        pub from: Option<String>,
    }

    pub struct Check {
        #[arg(help = SCENARIO)]
        pub scenario: String,
        /// Your games, one a row, as CSV, .xlsx, .ods or .xls
        #[arg(value_name = "GAMES", required_unless_present = "template")]
        pub log: Option<String>,
        /// The sheet of the workbook to read, if several hold games or it is hidden
        #[arg(long, value_name = "NAME")]
        pub sheet: Option<String>,
        /// Find the values of this assumed number that fit your games, within a range if you like; up to three times
        #[arg(long, value_name = "KEY[=RANGE]")]
        pub vary: Vec<String>,
        /// Write a blank sheet to record games on, as GAMES if that is given
        #[arg(long)]
        pub template: bool,
    }

    pub struct Params {
        #[arg(help = SCENARIO)]
        pub scenario: String,
        /// Only these: a key, a heading such as hazards, or a pattern with * in it
        #[arg(value_name = "KEYS")]
        pub filter: Option<String>,
        /// Only the numbers that are assumed, because the article gives none
        #[arg(long)]
        pub assumed: bool,
    }

    pub struct Replay {
        #[arg(help = SCENARIO)]
        pub scenario: String,
        /// Which game to tell: its number, counted from 1, or a word [default: 1]
        #[arg(long, value_name = "N|median|best|worst", value_parser = which, allow_negative_numbers = true)]
        pub game: Option<Which>,
        /// Only a half-page account of what mattered, without the dice
        #[arg(long)]
        pub brief: bool,
    }

    pub struct List {
        /// Only this scenario and its policies
        pub scenario: Option<String>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Against {
    Best,
}

/// One game of a run. The words are places in the order of the game's ranking metric, for the first side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Which {
    Worst,
    Median,
    Best,
    /// Counted from 1.
    #[serde(untagged)]
    Number(u64),
}

fn which(typed: &str) -> Result<Which, String> {
    serde_json::from_value(typed.trim().to_lowercase().into()).or_else(|_| {
        count::games(typed)
            .map(Which::Number)
            .map_err(|cause| format!("{cause}; or median, best or worst"))
    })
}
