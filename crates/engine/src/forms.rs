//! What the workbench's forms need to know of a game, besides its parameters.

use crate::params::Value;
use indexmap::IndexMap;
use wildmatch::WildMatch;

#[derive(Default)]
pub struct Forms {
    /// The tables whose every member has a heading of its own, such as the kinds of unit.
    pub catalogues: Vec<&'static str>,
    /// What the author can add.
    pub templates: Vec<Template>,
    /// What may be given to the keys that hold a name.
    pub name_lists: Vec<NameList>,
    /// What `[scoring]` begins as, in a game that has none until the author asks for it.
    pub first_scoring: Vec<Setting>,
    /// What each side is called before a noun, in a game of two: "British".
    pub adjectives: Vec<String>,
    /// The heading of each of the game's own tables within a plan.
    pub plan_headings: IndexMap<String, String>,
    /// The heading of a plan's keys that are in no table.
    pub plan_heading: &'static str,
    pub board: BoardForm,
}

/// A key, and its value.
#[derive(Clone)]
pub struct Setting {
    pub key: String,
    pub value: Value,
}

/// A name as a file gives it, and as the author knows it.
#[derive(Clone)]
pub struct Name {
    pub written: String,
    pub label: String,
}

pub struct NameList {
    /// The keys that it is for, with `*` for any part.
    pub pattern: String,
    pub names: Vec<Name>,
}

/// A kind of rule of which the author can add another.
#[derive(Clone)]
pub struct Template {
    /// A new one is a table within this one.
    pub table: String,
    pub home: Home,
    /// "an" and "order".
    pub article: &'static str,
    pub noun: &'static str,
    /// The title of the dialog that asks for it.
    pub prompt: &'static str,
    pub naming: Naming,
    /// What every new one begins with, and cannot do without. Here and below, keys are within its table.
    pub settings: Vec<Setting>,
    pub variants: Option<Variants>,
    /// What it may be given afterwards.
    pub extras: Vec<Variant>,
}

/// Where a kind of rule is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    HouseRules,
    Board,
    Plan,
}

/// How a new rule's table gets its name.
#[derive(Clone)]
pub enum Naming {
    /// It is made from the author's words, which are kept under this key.
    Titled(&'static str),
    /// It is made from the author's words.
    Typed,
    /// The author picks it, and the table may be there already.
    Picked {
        label: &'static str,
        names: Vec<Name>,
    },
}

/// A list from which the author picks what else a new rule begins with.
#[derive(Clone)]
pub struct Variants {
    pub label: &'static str,
    pub all: Vec<Variant>,
}

#[derive(Clone)]
pub struct Variant {
    pub label: String,
    /// A rule that has the first of these has the variant.
    pub settings: Vec<Setting>,
}

#[derive(Default)]
pub struct BoardForm {
    /// The tables that are edited on the board, and not among the rules. Nothing is taken out of them unasked.
    pub tables: Vec<&'static str>,
    /// What the author can do there.
    pub hint: &'static str,
    /// What is said instead while a route is being laid.
    pub route_hint: &'static str,
    pub pieces: Option<PieceForm>,
    /// Whether a key within a plan holds something that was placed on the board, which outlasts a change of plan.
    pub is_placed: Option<fn(&str, &Value) -> bool>,
}

/// How pieces that have tables of their own come and go.
pub struct PieceForm {
    /// The words of the button that adds one.
    pub add: &'static str,
    /// A key that only the file which brings in the piece need give.
    pub defining_key: &'static str,
    /// The switch that takes another file's piece away.
    pub switch: &'static str,
}

/// A form that the game lays out itself. Its keys are whole ones.
pub struct Card {
    pub title: String,
    pub parts: Vec<Part>,
}

pub enum Part {
    Note(String),
    /// A parameter, if there is one with this key.
    Field {
        key: String,
        label: String,
    },
    /// The key that names the thing, and what it is called now.
    Name {
        key: String,
        now: String,
    },
    /// Something that is decided in one of several ways, and the words for how it stands now.
    Choice {
        label: &'static str,
        now: String,
        alternatives: Vec<Alternative>,
    },
    Menu {
        label: &'static str,
        alternatives: Vec<Alternative>,
    },
    Button(Alternative),
    /// Takes away these keys, with whatever depends on them.
    Removal {
        label: &'static str,
        keys: Vec<String>,
    },
}

/// An edit, and the words for it.
pub struct Alternative {
    pub label: String,
    pub set: Vec<Setting>,
    /// The author's lines for these go, unless they are among those that are set.
    pub drop: Vec<String>,
}

impl Forms {
    pub fn names_for(&self, key: &str) -> Option<&[Name]> {
        let fits = |list: &&NameList| WildMatch::new(&list.pattern).matches(key);
        Some(&self.name_lists.iter().find(fits)?.names)
    }
}

impl Setting {
    pub fn new(key: impl Into<String>, value: impl Into<Value>) -> Self {
        Self {
            key: key.into(),
            value: value.into(),
        }
    }
}

impl Name {
    pub fn new(written: impl Into<String>, label: impl Into<String>) -> Self {
        Self {
            written: written.into(),
            label: label.into(),
        }
    }
}

impl Variant {
    /// One that gives a single key.
    pub fn new(label: impl Into<String>, key: impl Into<String>, value: impl Into<Value>) -> Self {
        Self {
            label: label.into(),
            settings: vec![Setting::new(key, value)],
        }
    }

    pub fn and(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.settings.push(Setting::new(key, value));
        self
    }
}

impl Alternative {
    /// One that gives a single key.
    pub fn new(label: impl Into<String>, key: impl Into<String>, value: impl Into<Value>) -> Self {
        Self {
            label: label.into(),
            set: vec![Setting::new(key, value)],
            drop: Vec::new(),
        }
    }

    pub fn and(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.set.push(Setting::new(key, value));
        self
    }

    pub fn without(mut self, keys: impl IntoIterator<Item = String>) -> Self {
        self.drop.extend(keys);
        self
    }
}
