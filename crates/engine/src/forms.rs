//! What the workbench's forms need to know of a game, besides its parameters.

use crate::params::Value;

#[derive(Default)]
pub struct Forms {
    /// The tables whose every member has a heading of its own, such as the kinds of unit.
    pub catalogues: Vec<&'static str>,
    /// What the author can add. One that goes in a side's table is a part of that side's plan,
    /// and any other is a kind of house rule.
    pub templates: Vec<Template>,
    /// What `[scoring]` begins as, in a game that has none until the author asks for it.
    pub first_scoring: Vec<Setting>,
    /// The game's own tables within a plan.
    pub plan_groups: Vec<PlanGroup>,
    /// The heading of a plan's keys that are in no table.
    pub plan_heading: &'static str,
    pub board: BoardForm,
}

/// A key within some table, and its value.
#[derive(Clone)]
pub struct Setting {
    pub key: String,
    pub value: Value,
}

/// A kind of rule of which the author can add another.
#[derive(Clone)]
pub struct Template {
    /// A new one is a table within this one.
    pub table: String,
    /// "an" and "order".
    pub article: &'static str,
    pub noun: &'static str,
    /// The title of the dialog that asks for it.
    pub prompt: &'static str,
    pub naming: Naming,
    /// What every new one begins with.
    pub settings: Vec<Setting>,
    pub variants: Option<Variants>,
}

/// How a new rule's table gets its name.
#[derive(Clone)]
pub enum Naming {
    /// It is made from the author's words, which are kept as the rule's title.
    Titled,
    /// It is made from the author's words.
    Typed,
    /// The author picks it, and the table may be there already.
    Picked {
        label: &'static str,
        names: Vec<String>,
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
    pub setting: Setting,
}

pub struct PlanGroup {
    pub table: &'static str,
    /// Gives the heading of a key, from the name that follows `table` in it.
    pub heading: fn(&str) -> String,
}

#[derive(Default)]
pub struct BoardForm {
    /// The tables that are edited on the board, and not among the rules.
    pub tables: Vec<&'static str>,
    /// What the author can do there.
    pub hint: &'static str,
    /// What is said instead while a route is being laid.
    pub route_hint: &'static str,
    pub pieces: Option<PieceForm>,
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

impl Setting {
    pub fn new(key: impl Into<String>, value: impl Into<Value>) -> Self {
        Self {
            key: key.into(),
            value: value.into(),
        }
    }
}
