//! The rules that an author adds to any game: counters and secrets, events with their choices, tables and decks,
//! modifiers and scoring.
//!
//! A game reads its [`Events`] with a [`Vocabulary`] of its own moments, facts and effects, and plays them
//! by implementing [`GameInPlay`]. To follow one event, read `event.rs` and then `play.rs`.
//!
//! Throughout, `W` is the game's way to say who an event falls on, and `E` is one of its effects. A *member* is
//! one man or unit. A *firing* is a line in the count of how often each rule comes into play.

mod addition;
mod columns;
mod counter;
mod deck;
mod derived;
mod event;
mod glance;
mod happening;
mod imagine;
mod in_play;
mod look;
mod memory;
mod modified;
mod modifier;
mod modifier_line;
mod odds;
mod outcome;
mod play;
mod printed;
mod prose;
mod reach;
mod reveal;
mod roll_table;
mod rolls;
mod row;
mod row_edges;
mod row_labels;
mod rule_reader;
mod scoring;
mod vocabulary;

pub use crate::wording::HouseRule;
pub use counter::{Counter, MOST_COUNTERS, check_word};
pub use event::{Choice, Event, Events, Trigger};
pub use glance::Glance;
pub use happening::Happening;
pub use in_play::GameInPlay;
pub use memory::{Memory, Sign};
pub use modified::{SectionReader, Sections};
pub use modifier::Modifiers;
pub use odds::Odds;
pub use printed::{printed, rules};
pub use reach::Occasions;
pub use rolls::HouseRolls;
pub(crate) use row_edges::relabelled;
pub use rule_reader::RuleReader;
pub use scoring::{Level, POINT, Score, ScoreDice, UsualScore, Verdict, hundredths, points};
pub use vocabulary::{EffectRecord, Nouns, Takes, Vocabulary};

use crate::Result;
use crate::dice::fresh_seed;
use crate::params::Reader;

pub const MOST_EVENTS: usize = 32;

/// A rule's dice come from its name, so that adding another rule does not move them.
pub fn purpose(name: &str) -> u32 {
    let hash = name
        .bytes()
        .fold(0, |hash, byte| fresh_seed(hash, byte.into()));
    // The top bit keeps it apart from the game's own purposes.
    hash as u32 | (1 << 31)
}

/// The names under `table`, if there are no more than `most`.
pub fn names(reader: &Reader, table: &str, most: usize) -> Result<Vec<String>> {
    let names = reader.names(table);
    match names.get(most) {
        Some(extra) => Err(reader
            .at(format!("{table}.{extra}"))
            .problem(format!("a scenario may have at most {most} {table}"))
            .help("remove some, or join those that are alike")),
        None => Ok(names),
    }
}
