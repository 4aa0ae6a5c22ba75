//! A game's own account of a run, and of one playing.

use crate::figure::Figure;
use crate::table::Table;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Description {
    pub sentences: Vec<String>,
    /// Beside the table of metrics, which the caller makes.
    pub tables: Vec<Table>,
    /// The run's charts. A panel's first series is the one to overlay when runs are compared.
    pub figures: Vec<Figure>,
    /// Further charts for a magazine pack.
    pub extras: Vec<Figure>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Firing {
    /// "Armour on the road".
    pub label: String,
    /// The parameters that belong to this rule alone.
    pub keys: Vec<String>,
    pub times: u64,
}

impl Firing {
    /// A rule with no keys of its own, which has yet to be counted.
    pub fn called(label: &str) -> Self {
        Self {
            label: label.to_owned(),
            keys: Vec::new(),
            times: 0,
        }
    }

    /// Each of the `rules`, with its own count from `times`.
    pub fn counted(rules: impl IntoIterator<Item = Self>, times: &[u64]) -> Vec<Self> {
        let counted = |(rule, &times)| Self { times, ..rule };
        rules.into_iter().zip(times).map(counted).collect()
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Replay {
    pub chapters: Vec<Chapter>,
    /// The same game in a few paragraphs, without dice.
    pub story: Vec<String>,
    /// The same game at a glance. Its name is [`Replay::PANELS`].
    #[serde(default)]
    pub panels: Option<Figure>,
    pub row: Vec<i64>,
}

impl Replay {
    pub const PANELS: &str = "panels";
}

/// A day or a turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chapter {
    pub heading: String,
    pub lines: Vec<String>,
    pub picture: Option<Figure>,
    /// With no picture of its own: the hex of the board in which it ends.
    #[serde(default)]
    pub hex: Option<String>,
    /// What happened, as a clause with no date: "the platoon is shelled".
    #[serde(default)]
    pub gist: Option<String>,
}
