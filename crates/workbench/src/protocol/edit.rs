//! The changes that the page can ask for.

use std::collections::BTreeMap;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(type = "boolean | number | string | Value[]"))]
pub(crate) struct Value(pub(crate) engine::params::Value);

received! {
    pub(crate) enum Change {
        /// The edits of one `gesture`, such as a drag, are undone together.
        Edit { edits: Vec<Edit>, gesture: Option<String> },
        Undo,
        Redo,
        /// `over` is the clash that the author has chosen to write over.
        Save { over: Option<u32> },
        /// Settles a clash for the files' version.
        TakeTheirs,
    }

    pub(crate) enum Edit {
        Set { key: String, value: Value },
        /// The same for text as it was typed, which may be a number.
        Type { key: String, text: String },
        Remove { key: String },
        Reset { key: String, printed: Value },
        /// Gives a row of `table` other totals.
        Relabel { table: String, from: String, to: String },
        /// Replaces all of the file.
        Text(String),
        /// Adds what a dialog asked about.
        Add { addition: Addition, answers: BTreeMap<Slot, String> },
        /// Has the side play a ready-made policy.
        StartFrom { side: String, policy: String },
        Paint { brush: char, hexes: Vec<String> },
        Route { hexes: Vec<String> },
        /// Changes the study. Blank text goes back to what is usual.
        Figure { figure: FigureName, setting: FigureSetting, text: String },
    }

    /// Something new, about which the author must first be asked.
    pub(crate) enum Addition {
        /// One more of the kind of rule that goes in `table`.
        Rule { table: String },
        Modifier,
        /// Another line in the modifier whose table this is.
        Change { table: String },
        Row { table: String },
        Number { table: String, prompt: String },
    }

    /// What a box or a list in a dialog is for.
    #[derive(Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) enum Slot {
        Name,
        Variant,
        Rule,
        Verb,
    }

    /// A chart's place in a study.
    pub(crate) struct FigureName {
        pub(crate) question: String,
        pub(crate) chart: String,
        /// What the study must ask in order to have the chart, unless the standard pack has it.
        pub(crate) command: Option<String>,
    }

    #[derive(Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) enum FigureSetting {
        Title,
        Caption,
        LabelAcross,
        LabelUp,
        Width,
        Height,
        Theme,
    }
}

impl Edit {
    pub(crate) fn set(key: impl Into<String>, value: impl Into<engine::params::Value>) -> Self {
        Self::Set {
            key: key.into(),
            value: Value(value.into()),
        }
    }

    pub(crate) fn remove(key: impl Into<String>) -> Self {
        Self::Remove { key: key.into() }
    }
}
