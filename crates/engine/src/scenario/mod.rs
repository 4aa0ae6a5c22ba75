//! A scenario: built-in rules, then a file's edits, then each side's policy, then settings.

mod answers;
mod comments;
mod edit;
pub mod files;
mod library;
mod mix;
mod outline;
mod plan;
mod sides;
mod source;
mod splice;
mod write;

pub use edit::{TomlEditor, is_edge};
pub use files::Files;
pub use library::Library;
pub use outline::Outline;
pub use plan::CheckedPlan;

use crate::game::Game;
use crate::moves::Move;
use crate::params::{Entry, Params, Reader, Source, Tree, Value, is_within, overlap};
use crate::problem::BUILT_IN;
use crate::{Place, Result};
use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// The policy that each of a game's own sides has, and plays unless told otherwise.
const HISTORICAL: &str = "historical";
/// The plan that a side of the author's plays unless told otherwise, in a game that has it.
const VETERAN: &str = "veteran";
/// In a game that has not, the first side's plan and the second's.
const ATTACK_AND_DEFEND: [&str; 2] = ["attack", "defend"];
/// What a policy `extends` in order to start afresh.
const NO_POLICY: &str = "nothing";
/// The version of the scenario and policy files that this program writes.
const FORMAT: f64 = 1.0;

/// A game's entry in the [`Library`].
#[derive(Clone, Copy, Debug)]
pub struct Ruleset {
    /// The built-in file that extends no other.
    pub name: &'static str,
    /// The table, and the flag, of each side's policy. A game of two may name others under `[sides]`.
    pub sides: &'static [&'static str],
    pub build: fn(&Reader) -> Result<Box<dyn Game>>,
}

#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub name: String,
    pub description: String,
    /// In a mix, only what a further plan would start from.
    tree: Tree,
    /// The plans that it draws by lot, if it does.
    mix: indexmap::IndexMap<String, mix::Part>,
    /// A built-in policy, unedited.
    built_in: bool,
    /// The author's policy files that it rests on.
    files: Vec<Place>,
    /// The built-in policy that was named for it, if one was.
    base: Option<String>,
    /// Chosen or written in the scenario's own file.
    pub of_scenario: bool,
    warnings: Vec<String>,
}

/// Rules not yet checked. Cheap to copy and edit.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// The built-in name or the file's stem.
    pub name: String,
    /// For headings: the file's own `title`, or else its name.
    pub title: String,
    pub description: String,
    library: Arc<Library>,
    ruleset: Ruleset,
    sides: Vec<String>,
    /// Whether a file has named sides for which the built-in plans of the game's own were not written.
    has_own_sides: bool,
    /// The built-in files that it rests on, nearest first.
    lineage: Vec<String>,
    /// The author's files that it rests on, nearest last.
    files: Vec<Place>,
    rules: Tree,
    policies: Vec<Policy>,
    /// The plans that the author's scenario files give, nearest first, for their answers to choices.
    answering: Vec<Tree>,
    settings: Vec<Tree>,
    spare_knobs: bool,
    /// Where its file is, if it is the user's.
    folder: Option<PathBuf>,
    warnings: Vec<String>,
}

/// Rules that have been checked, and the game that they make.
#[derive(Clone)]
pub struct Built {
    pub game: Arc<dyn Game>,
    pub params: Params,
    pub warnings: Vec<String>,
    pub scenario: Scenario,
}

fn setting(key: &str, value: Value) -> Tree {
    let place = Place::new("setting", &format!("{key}={value}"));
    let entry = Entry::new(
        value,
        place.part(0..key.len()),
        place.part(key.len() + 1..usize::MAX),
    );
    Tree::single(
        key,
        Entry {
            is_chosen: true,
            ..entry
        },
    )
}

impl Policy {
    /// Whether it has a key of that `name` directly in its side's table.
    pub fn gives(&self, name: &str) -> bool {
        let mut keys = self.tree.entries.keys();
        keys.any(|key| key.split_once('.').is_some_and(|(_, rest)| rest == name))
    }

    /// This policy after `change`, under the same name.
    pub fn changed(&self, change: &Move) -> Self {
        let mut policy = Self {
            built_in: false,
            base: None,
            ..self.clone()
        };
        policy
            .tree
            .entries
            .retain(|key, _| !change.drop.iter().any(|gone| is_within(key, gone)));
        for (key, value) in &change.set {
            let layer = setting(key, value.clone()).into_printed(Some(Source::Policy));
            policy
                .tree
                .overlay(&layer, &[key.split('.').next().unwrap_or_default()]);
        }
        policy
    }
}

impl Scenario {
    /// The table that holds each side's policy. A side's number is its place here.
    pub fn sides(&self) -> &[String] {
        &self.sides
    }

    /// Whether its sides are not those of its game's own battles.
    pub fn has_own_sides(&self) -> bool {
        self.has_own_sides
    }

    /// The side whose policy holds `key`, or `None` for a rule.
    pub fn side_of(&self, key: &str) -> Option<usize> {
        let (table, _) = key.split_once('.')?;
        self.sides().iter().position(|side| side == table)
    }

    /// The name of the rules that it is played by.
    pub fn ruleset(&self) -> &'static str {
        self.ruleset.name
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    /// Whether it is one of ours, and not an author's file.
    pub fn is_built_in(&self) -> bool {
        self.folder.is_none()
    }

    /// The nearest built-in scenario that it rests on.
    pub fn base(&self) -> &str {
        &self.lineage[0]
    }

    pub fn policy(&self, side: usize) -> &Policy {
        &self.policies[side]
    }

    /// Replaces the side's whole policy. Settings still come after it.
    pub fn with_policy(&self, side: usize, policy: &Policy) -> Self {
        let mut changed = self.clone();
        changed.policies[side] = policy.clone();
        changed
    }

    /// Adds `key=value` as typed after `--set`.
    pub fn with_setting(&self, setting: &str) -> Result<Self> {
        let mut changed = self.clone();
        changed.settings.push(Tree::parse_setting(setting)?);
        Ok(changed)
    }

    /// Whether a setting gives `key`, or a part of it, whatever the policy.
    pub fn is_set(&self, key: &str) -> bool {
        let mut keys = self
            .settings
            .iter()
            .flat_map(|setting| setting.entries.keys());
        keys.any(|set| overlap(set, key))
    }

    /// Adds settings that a sweep or a search has chosen.
    pub fn with_values<'v>(&self, values: impl IntoIterator<Item = (&'v str, Value)>) -> Self {
        let mut changed = self.clone();
        changed
            .settings
            .extend(values.into_iter().map(|(key, value)| setting(key, value)));
        changed
    }

    /// Allows knobs that nothing uses, since a search may replace the condition that named them.
    pub fn with_spare_knobs(self) -> Self {
        Self {
            spare_knobs: true,
            ..self
        }
    }

    /// The built-in policies that its own are copies of, perhaps with changes.
    fn originals(&self) -> Vec<Policy> {
        let of_side = |(side, own): (usize, &Policy)| {
            let mut originals = self.built_in_policies(side).unwrap_or_default();
            originals.retain(|Policy { tree, .. }| {
                2 * tree
                    .entries
                    .keys()
                    .filter(|key| agree(tree, &own.tree, key))
                    .count()
                    > tree.entries.len()
            });
            originals
        };
        self.policies.iter().enumerate().flat_map(of_side).collect()
    }

    /// Refuses what is in doubt, and warns of what has no effect, unless it only repeats a built-in policy.
    fn check_own_keys<'r>(
        &self,
        read: impl IntoIterator<Item = (&'r Reader<'r>, &'r Tree)>,
    ) -> Result<()> {
        let originals = LazyCell::new(|| self.originals());
        for (reader, tree) in read {
            let is_copied = |key: &str| {
                originals
                    .iter()
                    .any(|original| agree(&original.tree, tree, key))
            };
            reader.refuse_doubtful(is_copied)?;
            // A search's edits are many, and nobody reads their warnings.
            if !self.spare_knobs {
                reader.warn_of_unheeded(is_copied);
            }
        }
        Ok(())
    }

    fn tree(&self) -> Tree {
        let mut tree = self.rules.clone();
        for (policy, table) in self.policies.iter().zip(self.sides()) {
            tree.overlay(&policy.tree, &[]);
            self.lend_answers(table, &mut tree);
        }
        self.lay_settings(&self.settings, &mut tree);
        tree
    }

    fn lay_settings(&self, settings: &[Tree], tree: &mut Tree) {
        let policies: Vec<&str> = self.sides.iter().map(String::as_str).collect();
        for setting in settings {
            tree.overlay(setting, &policies);
        }
    }

    /// What was noticed as its files and its policies' were opened.
    fn file_warnings(&self) -> impl Iterator<Item = String> {
        let of_policies = self.policies.iter().flat_map(|policy| &policy.warnings);
        of_policies.chain(&self.warnings).cloned()
    }

    /// Checks everything, so that play cannot fail.
    pub fn build(&self) -> Result<Built> {
        if self.has_mix() {
            return self.build_mix();
        }
        let tree = self.tree();
        let reader = Reader::new(&tree);
        let game = (self.ruleset.build)(&reader)?.into();
        self.check_own_keys([(&reader, &tree)])?;
        let (params, mut warnings) = reader.finish(self.spare_knobs, &[])?;
        warnings.extend(self.file_warnings());
        Ok(Built {
            game,
            params,
            warnings,
            scenario: self.clone(),
        })
    }
}

/// Whether both give `key`, in the same words.
fn agree(one: &Tree, other: &Tree, key: &str) -> bool {
    let words = |tree: &Tree| tree.entries.get(key).map(|entry| entry.value.to_string());
    words(one).is_some() && words(one) == words(other)
}

impl Built {
    /// All that the side's policy says, by key, less its idle knobs.
    pub fn choices(&self, side: usize) -> BTreeMap<String, Value> {
        let own = self
            .params
            .iter()
            .filter(|it| !it.idle && self.scenario.side_of(&it.key) == Some(side));
        own.map(|param| (param.key.clone(), param.value.clone()))
            .collect()
    }

    /// The condition `key` with each knob's number in place of its name, so that it can stand in any policy.
    pub fn spelt_out(&self, key: &str) -> Option<Value> {
        self.params.spelt_out(key).map(Value::Text)
    }
}
