//! The card of one counter, event, modifier or other rule.

use super::schema::{ALWAYS_THERE, WORDS, edits, leaf, new_number};
use super::{DraftRules, words};
use crate::protocol::{Action, Block, Edit};
use engine::forms::{Naming, Template, Variant};
use engine::params::below;
use engine::words::label;

pub(super) struct Rule<'r> {
    pub(super) rules: &'r DraftRules,
    pub(super) kind: &'r str,
    pub(super) name: String,
    pub(super) table: String,
}

impl<'r> Rule<'r> {
    pub(super) fn all(rules: &'r DraftRules, kind: &'r str) -> impl Iterator<Item = Self> {
        rules.names_in(kind).into_iter().map(move |name| Self {
            rules,
            kind,
            table: format!("{kind}.{name}"),
            name,
        })
    }

    pub(super) fn key(&self, part: &str) -> String {
        format!("{}.{part}", self.table)
    }

    pub(super) fn title(&self) -> String {
        self.rules.title(self.kind, &self.name)
    }

    /// `blocks` come between its name and its words for print.
    pub(super) fn card(&self, noun: &str, blocks: Vec<Block>) -> Block {
        let mut all = vec![self.name_box("title")];
        all.extend(blocks);
        all.extend(words::of_a_rule(self.rules, &self.table));
        self.bare_card(noun, all)
    }

    pub(super) fn name_box(&self, leaf: &str) -> Block {
        words::block(self.rules, self.key(leaf), "Name", &label(&self.name))
    }

    fn bare_card(&self, noun: &str, blocks: Vec<Block>) -> Block {
        Block::Card {
            id: self.table.clone(),
            title: self.title(),
            subtitle: noun.to_owned(),
            delete: self.deletion(),
            blocks,
        }
    }

    /// A rule that another file brings can only be kept from happening.
    fn deletion(&self) -> Option<Action> {
        if self.rules.is_added(&self.table) {
            return Some(Action::removal("Delete", vec![self.table.clone()]));
        }
        let when = self.key("when");
        let is_on = self.rules.value(&when)?.to_string() != "never";
        is_on.then(|| Action::edits("Switch it off", vec![Edit::set(when, "never")]))
    }

    /// The card of a kind of rule that needs no more than its `template` says.
    pub(super) fn plain_card(&self, template: &Template) -> Block {
        let mut blocks = match self.rules.as_given(&self.table) {
            Some(_) => vec![Block::labelled(&self.table, "At the start")],
            None => self.fields(),
        };
        let extras = self.lacking(template.extras.clone());
        let menu = Action::menu(format!("Add to the {}", template.noun), extras);
        blocks.push(Block::buttons(menu));
        match template.naming {
            Naming::Titled("title") => return self.card(template.noun, blocks),
            Naming::Titled(leaf) => blocks.insert(0, self.name_box(leaf)),
            _ => {}
        }
        self.bare_card(template.noun, blocks)
    }

    /// Its own settings, without its rows, its cards or its words for print.
    pub(super) fn fields(&self) -> Vec<Block> {
        let is_own = |key: &&str| {
            let setting = below(key, &self.table).unwrap_or(key);
            let is_inner = ["rows", "cards"]
                .iter()
                .any(|it| below(setting, it).is_some());
            !is_inner && !WORDS.contains(&setting) && setting != "from"
        };
        // With a mistake, the last sound version may have a setting that has since gone.
        let is_there = |key: &&str| {
            let is_implied =
                ALWAYS_THERE.contains(&leaf(key)) || leaf(key).starts_with("for_each_");
            self.rules.mistake.is_none() || is_implied || self.rules.as_given(key).is_some()
        };
        let keys = self.rules.keys_in(&self.table).into_iter();
        keys.filter(is_own)
            .filter(is_there)
            .map(|key| self.field(key))
            .collect()
    }

    /// Its label leaves out the rule's title, which its card has.
    fn field(&self, key: &str) -> Block {
        let setting = below(key, &self.table).unwrap_or(key);
        let about = match self.rules.param(key) {
            Some(param) => param.description.clone(),
            None => label(&setting.replace('.', " ")),
        };
        let lead = format!("{}: ", self.title());
        let short = about
            .strip_prefix(&lead)
            .or(about.split_once(": ").map(|(_, rest)| rest));
        Block::labelled(key, short.unwrap_or(&about))
    }

    /// An action for each of the `extras` that it does not have.
    pub(super) fn lacking(&self, extras: Vec<Variant>) -> Vec<Action> {
        let is_lacking = |it: &Variant| self.rules.value(&self.key(&it.settings[0].key)).is_none();
        let action = |it: Variant| Action::edits(it.label, edits(&self.table, &it.settings));
        extras.into_iter().filter(is_lacking).map(action).collect()
    }

    pub(super) fn new_knob(&self, prompt: &str) -> Action {
        new_number("A number of my own", self.key("knobs"), prompt)
    }
}
