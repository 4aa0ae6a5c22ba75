//! Which sides a scenario has: its game's, or the two that a file names under `[sides]`.

use super::Scenario;
use crate::params::{Reader, Tree, is_within};
use crate::{Problem, Result};

const SIDES: &str = "sides";
const FORCES: &str = "forces";
/// Words that already mean something where a side's key may stand, in a file or after a flag.
const TAKEN: [&str; 9] = [
    SIDES,
    FORCES,
    "format",
    "extends",
    "title",
    "description",
    "set",
    "policy",
    "both",
];

impl Scenario {
    /// Takes the two sides that `layer` names, unless they are those that it has already.
    /// Any other number of them is left for the game to refuse.
    pub(super) fn take_sides(&mut self, layer: &Tree, is_built_in: bool) -> Result<bool> {
        let named = Reader::new(layer).names(SIDES);
        if self.sides.len() != 2 || named.len() != 2 {
            return Ok(false);
        }
        let are_the_same = named.iter().all(|side| self.sides.contains(side));
        let were_written = !Reader::new(&self.rules).names(SIDES).is_empty();
        if are_the_same && were_written {
            return Ok(false);
        }
        for side in &named {
            self.refuse_a_taken_key(side, layer)?;
        }
        let gone = self.sides.iter().filter(|side| !named.contains(side));
        let mut dropped: Vec<_> = gone.map(|side| format!("{FORCES}.{side}")).collect();
        dropped.push(SIDES.to_owned());
        let is_kept = |key: &str| !dropped.iter().any(|table| is_within(key, table));
        self.rules.entries.retain(|key, _| is_kept(key));
        self.rules.headings.retain(|key, _| is_kept(key));
        self.answering.clear();
        self.has_own_sides = !(is_built_in && are_the_same);
        self.sides = named;
        Ok(true)
    }

    /// A side's key is also the table of its plan, so it cannot be a table of the rules.
    fn refuse_a_taken_key(&self, side: &str, layer: &Tree) -> Result<()> {
        let is_a_table = self.rules.entries.keys().any(|key| is_within(key, side));
        if !is_a_table && !TAKEN.contains(&side) {
            return Ok(());
        }
        let table = format!("{SIDES}.{side}");
        let mut entries = layer.entries.iter();
        let first = entries.find(|(key, _)| is_within(key, &table));
        let (_, entry) = first.expect("the side was named there");
        Err(Problem::new(format!(
            "a side cannot have the key `{side}`, which already means something else"
        ))
        .at(entry.key_place.clone())
        .help("choose another key for it; its `name` can still be what you like"))
    }
}
