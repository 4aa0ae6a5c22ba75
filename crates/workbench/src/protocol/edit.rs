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
        /// The same for words that need not be given. Blank ones are taken out.
        Words { key: String, text: String },
        /// Takes out the draft's own lines for a key or a table.
        Remove { key: String },
        /// Takes these away, with whatever cannot do without them.
        Delete { keys: Vec<String> },
        Reset { key: String, printed: Value },
        /// Gives a member of `table` another label, or with none takes it out. A row's neighbours make way.
        Relabel { table: String, from: String, to: Option<String> },
        /// Replaces all of the file.
        Text(String),
        /// Adds what a dialog asked about.
        Add { addition: Addition, answers: BTreeMap<Slot, String> },
        /// Has the side play a ready-made policy.
        StartFrom { side: String, policy: String },
        Paint { brush: char, hexes: Vec<String> },
        Route { hexes: Vec<String> },
        /// Puts a piece down where these numbers say, if it can stand there.
        Move { piece: String, to: BTreeMap<String, f64> },
        Study(StudyEdit),
    }

    /// A change to the pack, which leaves the rules as they are.
    pub(crate) enum StudyEdit {
        /// Blank text goes back to what is usual.
        Figure { figure: FigureName, setting: FigureSetting, text: String },
        /// One line, bar or point of a chart.
        #[serde(rename_all = "camelCase")]
        Series { figure: FigureName, name: String, is_shown: bool },
        Add(PackQuestion),
        /// The names of all the questions, in their new order.
        Arrange(Vec<String>),
        /// One of the standard questions can be put back. One that the author added is gone.
        Cut(String),
        PutBack(String),
    }

    /// Something new, about which the author must first be asked.
    pub(crate) enum Addition {
        /// One more of the kind of rule that goes in `table`.
        Rule { table: String },
        Modifier,
        /// Another line in the modifier whose table this is.
        Change { table: String },
        Row { table: String },
        Card { table: String },
        Level,
        /// The author's words in place of one of the game's own rules.
        Wording,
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
        pub(crate) question: PackQuestion,
        pub(crate) chart: String,
    }

    pub(crate) struct PackQuestion {
        pub(crate) name: String,
        /// What the study must ask, unless the standard pack does.
        pub(crate) command: Option<String>,
        /// For a question whose answer is an edit: the scenario as it was asked about.
        pub(crate) rules: Option<String>,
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
