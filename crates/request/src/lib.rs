//! What can be asked. A command line, a study's `ask` and a JSON document all become one [`Request`].
//! Knows no game, and checks nothing that needs one: names, ranges and targets stay as they were typed.

mod ask;
mod command;
mod count;
mod help;
mod line;

pub use ask::*;
pub use command::{policy_option, quoted};
pub use count::{MOST_GAMES, games};
pub use line::{commands, side_and_plan};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub const DEFAULT_SEED: u64 = 1;

/// In JSON: `{"ask": {"run": {"scenario": "sittang"}}, "rules": {"set": ["energy.start=18"]}, "games": 1000}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub ask: Ask,
    #[serde(default)]
    pub rules: Rules,
    /// With none, the number that the game states for this question.
    pub games: Option<u64>,
    pub seed: Option<u64>,
}

/// What is laid over the scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// For each side that is named, its policies: built-in ones, or files.
    pub players: IndexMap<String, Vec<String>>,
    /// Each is `key=value`.
    pub set: Vec<String>,
}

impl From<Ask> for Request {
    fn from(ask: Ask) -> Self {
        Self {
            ask,
            rules: Rules::default(),
            games: None,
            seed: None,
        }
    }
}

impl Rules {
    /// Each side's name with each of its policies, and then `set` with each setting.
    pub fn pairs(&self) -> Vec<(String, String)> {
        let players = self
            .players
            .iter()
            .map(|(side, names)| (side.as_str(), names));
        let all = players.chain([("set", &self.set)]);
        all.flat_map(|(name, values)| values.iter().map(move |it| (name.to_owned(), it.clone())))
            .collect()
    }
}

/// The reverse of [`Rules::pairs`].
impl Extend<(String, String)> for Rules {
    fn extend<I: IntoIterator<Item = (String, String)>>(&mut self, pairs: I) {
        for (name, value) in pairs {
            if name == "set" {
                self.set.push(value);
            } else {
                self.players.entry(name).or_default().push(value);
            }
        }
    }
}
