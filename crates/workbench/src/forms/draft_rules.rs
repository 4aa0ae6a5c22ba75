//! A draft's rules as far as they can be known, whether or not it has a mistake.

use super::schema::{EVENTS, MODIFIERS};
use crate::draft::{File, Snapshot};
use engine::forms::Forms;
use engine::params::{Param, Value, below, is_within};
use engine::scenario::{Built, Outline, Scenario, TomlEditor};
use engine::words::label;
use engine::{Problem, Result};
use indexmap::{IndexMap, IndexSet};

pub(crate) struct DraftRules {
    /// With a `mistake`, this is the last sound version, or else the game as printed.
    pub(crate) built: Built,
    pub(crate) mistake: Option<Problem>,
    /// The keys as they now stand, unless the mistake hides them.
    pub(crate) outline: Option<Outline>,
    /// What the game says of its forms.
    pub(crate) forms: Forms,
    /// The sentence that is printed for each house rule of `built`, by its table.
    pub(super) sentences: IndexMap<String, String>,
    /// What the draft's own file gives.
    own: IndexMap<String, Value>,
}

impl DraftRules {
    /// It gives the draft's mistake only if there is no sound version to fall back on.
    pub(crate) fn of(draft: &Snapshot) -> Result<Self> {
        Self::read(draft, draft.scenario())
    }

    /// The same, for a caller who has read the draft's `scenario` already.
    pub(crate) fn read(draft: &Snapshot, scenario: Result<Scenario>) -> Result<Self> {
        let as_printed = || {
            let scenario = scenario.as_ref().ok()?;
            scenario
                .library()
                .scenario(&engine::names::built_in(scenario.base()))
                .ok()?
                .build()
                .ok()
        };
        let built = scenario
            .as_ref()
            .map_err(Problem::clone)
            .and_then(Scenario::build);
        let mistake = built.as_ref().err().cloned();
        let built =
            built.or_else(|mistake| draft.last_sound().or_else(as_printed).ok_or(mistake))?;
        let own = TomlEditor::parse(draft.name(), draft.texts.text(File::Scenario));
        let own = own.iter().flat_map(TomlEditor::values);
        let printed = built.game.house_rules(&built.params).into_iter();
        let sentences = printed.map(|rule| (rule.key.clone(), rule.sentence().to_owned()));
        Ok(Self {
            sentences: sentences.collect(),
            forms: built.game.forms(&built.params),
            built,
            mistake,
            outline: scenario.as_ref().ok().map(Scenario::outline),
            own: own.collect(),
        })
    }

    pub(crate) fn sides(&self) -> &[String] {
        self.built.scenario.sides()
    }

    pub(crate) fn param(&self, key: &str) -> Option<&Param> {
        self.built.params.get(key)
    }

    pub(crate) fn params_in(&self, table: &str) -> impl Iterator<Item = &Param> {
        let params = self.built.params.iter();
        params.filter(move |param| below(&param.key, table).is_some())
    }

    /// Every key that the files and policies give.
    pub(crate) fn given(&self) -> impl Iterator<Item = &str> {
        let outlines = self.outline.iter();
        outlines.flat_map(|outline| outline.values.keys().map(String::as_str))
    }

    pub(crate) fn given_in(&self, table: &str) -> impl Iterator<Item = &str> {
        self.given().filter(move |key| below(key, table).is_some())
    }

    pub(crate) fn as_given(&self, key: &str) -> Option<&Value> {
        self.outline.as_ref()?.values.get(key)
    }

    /// The keys under `table` that the game has read, and then any others that are given.
    pub(super) fn keys_in(&self, table: &str) -> IndexSet<&str> {
        let read = self.params_in(table).map(|param| param.key.as_str());
        read.chain(self.given_in(table)).collect()
    }

    /// The names that are given directly under `table`.
    pub(crate) fn names_in(&self, table: &str) -> Vec<String> {
        let names = self
            .given()
            .filter_map(|key| below(key, table)?.split('.').next());
        let distinct: IndexSet<_> = names.collect();
        distinct.into_iter().map(str::to_owned).collect()
    }

    /// As the game reads it; but as it was typed if the draft has a mistake.
    pub(crate) fn value(&self, key: &str) -> Option<&Value> {
        let read = self.param(key).map(|param| &param.value);
        match self.mistake {
            Some(_) => self.as_given(key).or(read),
            None => read.or(self.as_given(key)),
        }
    }

    pub(crate) fn is_own(&self, key: &str) -> bool {
        self.own.contains_key(key)
    }

    /// The draft's own keys that are `table` or lie under it.
    pub(crate) fn own_in(&self, table: &str) -> impl Iterator<Item = &str> {
        let keys = self.own.keys().map(String::as_str);
        keys.filter(move |key| is_within(key, table))
    }

    /// Whether all that is given of `table` is the draft's own, and no built-in file has it.
    pub(crate) fn is_added(&self, table: &str) -> bool {
        let is_printed = |key: &str| self.param(key).is_some_and(|it| it.printed.is_some());
        // A row or a card may be written as its text alone.
        let is_own = |key: &str| {
            self.is_own(key) || key.strip_suffix(".text").is_some_and(|it| self.is_own(it))
        };
        let mut given = self.given().filter(|key| is_within(key, table)).peekable();
        given.peek().is_some_and(|first| !is_printed(first)) && given.all(is_own)
    }

    /// Words that the file gives, or that it takes from another.
    pub(super) fn words(&self, key: &str) -> String {
        let words = self.own.get(key).or(self.as_given(key));
        words.map(ToString::to_string).unwrap_or_default()
    }

    /// What the side is called before a noun.
    pub(crate) fn adjective(&self, side: usize) -> String {
        let given = self.forms.adjectives.get(side).cloned();
        given.unwrap_or_else(|| label(&self.sides()[side]))
    }

    pub(crate) fn is_in_a_plan(&self, key: &str) -> bool {
        self.sides().iter().any(|side| is_within(key, side))
    }

    /// The title that a rule is given, or else its name in words.
    pub(crate) fn title(&self, kind: &str, name: &str) -> String {
        let titles = ["title", "name"].map(|leaf| self.words(&format!("{kind}.{name}.{leaf}")));
        let title = titles.into_iter().find(|title| !title.trim().is_empty());
        title.unwrap_or_else(|| label(name))
    }

    /// What the table round `key` is called.
    pub(super) fn heading(&self, key: &str) -> String {
        let about = |table: &str| self.outline.as_ref()?.headings.get(table).cloned();
        if let Some(side) = self.built.scenario.side_of(key) {
            return self.plan_title(side);
        }
        let mut parts = key.split('.');
        let top = parts.next().unwrap_or_default();
        let is_catalogue =
            [EVENTS, MODIFIERS].contains(&top) || self.forms.catalogues.contains(&top);
        match parts.next() {
            Some(name) if is_catalogue => {
                about(&format!("{top}.{name}")).unwrap_or_else(|| self.title(top, name))
            }
            _ => about(top).unwrap_or_else(|| label(top)),
        }
    }

    pub(super) fn plan_title(&self, side: usize) -> String {
        match self.sides() {
            [_] => "The policy".to_owned(),
            _ => format!("The {} plan", self.adjective(side)),
        }
    }

    /// The game's own table within a plan that holds `key`, and its heading.
    pub(super) fn plan_table(&self, key: &str) -> Option<(&String, &String)> {
        let mut tables = self.forms.plan_headings.iter();
        tables.find(|(table, _)| is_within(key, table))
    }

    /// What `key` is called, in the words of the forms.
    pub(crate) fn about(&self, key: &str) -> String {
        let Some(param) = self.param(key) else {
            return label(&key.split('.').skip(1).collect::<Vec<_>>().join(" "));
        };
        match (self.plan_table(key), param.description.split_once(": ")) {
            (Some((_, heading)), Some((_, rest))) => format!("{heading}: {rest}"),
            _ => param.description.clone(),
        }
    }

    /// The key with which the side answers the choice that an event offers, if it offers one.
    pub(super) fn answer_key(&self, side: &str, event: &str) -> Option<String> {
        self.value(&format!("{EVENTS}.{event}.choice"))?;
        Some(format!("{side}.when.{event}"))
    }
}
