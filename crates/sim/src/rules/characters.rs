//! Men whom the author has named. Each is one of the platoon, and takes his chances with the rest.

use engine::Result;
use engine::house::{self, RuleReader};
use engine::params::Reader;
use std::sync::Arc;

pub(crate) const MOST_CHARACTERS: usize = 16;

pub(crate) struct Character {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) text: String,
    /// For the dice that say which man he is.
    pub(crate) purpose: u32,
}

engine::kinds! {
    /// What a condition may ask about a character during a game.
    pub(crate) enum State { Present, Fit, Wounded, Energy }

    /// How his game may end.
    pub(crate) enum End { Arrived, Killed, Suicide, Drowned, Left, Stranded }
}

/// What is said of one way to end.
pub(crate) struct EndRecord {
    /// It follows his name, in a total and in a column.
    pub(crate) suffix: &'static str,
    pub(crate) about: &'static str,
    /// It follows his title, in the label of the column.
    pub(crate) label: &'static str,
}

impl End {
    pub(crate) fn record(self) -> EndRecord {
        let record = |suffix, about, label| EndRecord {
            suffix,
            about,
            label,
        };
        match self {
            Self::Arrived => record("arrived", "whether he arrived", "arrives"),
            Self::Killed => record("killed", "whether he was killed", "is killed"),
            Self::Suicide => record("suicide", "whether he killed himself", "kills himself"),
            Self::Drowned => record("drowned", "whether he drowned", "drowns"),
            Self::Left => record("left", "whether he was left", "is left"),
            Self::Stranded => record(
                "stranded",
                "whether he was still out at the end",
                "is stranded",
            ),
        }
    }
}

impl Character {
    /// There may be no more than the platoon has `men`.
    pub(super) fn read_all(reader: &Reader, men: u32) -> Result<Arc<[Self]>> {
        let names = house::names(reader, "characters", MOST_CHARACTERS)?;
        if let Some(extra) = names.get(men as usize) {
            let cause = format!(
                "there are {} characters, and `force.men` is {men}",
                names.len()
            );
            let problem = reader.at(format!("characters.{extra}")).problem(cause);
            return Err(problem.help("each character is one of the men: remove some, or add men"));
        }
        names
            .into_iter()
            .map(|name| Self::read(reader, name))
            .collect()
    }

    fn read(reader: &Reader, name: String) -> Result<Self> {
        house::check_word(reader, "characters", "character", &name)?;
        let rule = RuleReader::named(reader, format!("characters.{name}"), "a character", &[])?;
        Ok(Self {
            name,
            purpose: house::purpose(&rule.key),
            title: rule.title,
            text: rule.text,
        })
    }

    pub(crate) fn key(&self) -> String {
        format!("characters.{}", self.name)
    }

    /// `mori_arrived`.
    pub(crate) fn word_for(&self, end: End) -> String {
        format!("{}_{}", self.name, end.record().suffix)
    }
}
