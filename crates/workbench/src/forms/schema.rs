//! The tables and keys that every game has, and what the forms make of them.

use crate::protocol::{Action, Addition, Block, Edit};
use engine::forms::Setting;
use indexmap::IndexMap;

pub(super) const COUNTERS: &str = "counters";
pub(super) const EVENTS: &str = "events";
pub(super) const MODIFIERS: &str = "modifiers";
pub(super) const SCORING: &str = "scoring";
pub(super) const POINTS: &str = "scoring.points";
pub(crate) const LEVELS: &str = "scoring.levels";

/// Where the bottom level begins.
pub(crate) const LOWEST: &str = "lowest";

/// What a house rule has whether or not it is given.
pub(super) const ALWAYS_THERE: [&str; 5] = ["start", "when", "chance", "who", "copies"];
/// What a house rule cannot do without, once it has it.
pub(super) const NEEDED: [&str; 3] = ["moment", "roll", "side"];
/// The words for print that any rule may have. They have boxes of their own.
pub(super) const WORDS: [&str; 4] = ["title", "name", "text", "rule"];

/// The table at the top of the file that holds `key`.
pub(crate) fn top(key: &str) -> &str {
    key.split('.').next().unwrap_or_default()
}

/// The last part of `key`.
pub(super) fn leaf(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or_default()
}

pub(crate) fn edits(table: &str, settings: &[Setting]) -> Vec<Edit> {
    let set = |it: &Setting| Edit::set(format!("{table}.{}", it.key), it.value.clone());
    settings.iter().map(set).collect()
}

/// The action that adds a named number to `table`.
pub(super) fn new_number(label: &str, table: impl Into<String>, prompt: &str) -> Action {
    let addition = Addition::Number {
        table: table.into(),
        prompt: prompt.to_owned(),
    };
    Action::dialog(label, addition)
}

/// The heading of blocks that fold away together.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Heading {
    pub(super) title: String,
    pub(super) open: bool,
}

/// A group for each heading, in the order that they are first met.
pub(super) fn grouped(blocks: impl Iterator<Item = (Heading, Block)>) -> Vec<Block> {
    let mut groups: IndexMap<Heading, Vec<Block>> = IndexMap::new();
    for (heading, block) in blocks {
        groups.entry(heading).or_default().push(block);
    }
    let group = |(Heading { title, open }, blocks)| Block::Group {
        id: title.clone(),
        title,
        open,
        blocks,
    };
    groups.into_iter().map(group).collect()
}
