//! Forms and dialogs, which the page draws without knowing what they are about.

use super::{Addition, Edit, Slot};

sent! {
    pub(crate) struct Forms {
        pub(crate) rules: Vec<Block>,
        pub(crate) house: Vec<Block>,
        pub(crate) players: Vec<Block>,
    }

    /// A block holds no value, so that the page need not rebuild a form when one changes.
    #[serde(tag = "block")]
    pub(crate) enum Block {
        Paragraph { text: String },
        Hint { text: String },
        /// With no `label`, it is called what its parameter is.
        Field { key: String, label: Option<String> },
        Card { title: String, subtitle: String, delete: Option<Action>, blocks: Vec<Block> },
        /// Blocks that fold away under their title.
        Group { title: String, open: bool, blocks: Vec<Block> },
        /// One of the game's printed tables.
        Table { title: String, columns: Vec<String>, rows: Vec<Vec<TableCell>> },
        /// A row of a table to roll on. `edge` is the key of its first total, for tuning to move.
        Row {
            table: String,
            label: String,
            edge: Option<String>,
            blocks: Vec<Block>,
            menu: Menu,
            delete: Action,
        },
        Button { action: Action },
        /// A row of buttons at the head of a form.
        Tools { actions: Vec<Action> },
        Menu { menu: Menu },
        /// The ready-made policies that a side can start from.
        Policies { side: String, noun: String, playing: String },
    }

    pub(crate) enum TableCell {
        Text(String),
        Key(String),
    }

    /// A list of actions, and the words of the button that does the chosen one.
    pub(crate) struct Menu {
        pub(crate) label: String,
        pub(crate) actions: Vec<Action>,
    }

    pub(crate) struct Action {
        pub(crate) label: String,
        pub(crate) effect: Effect,
    }

    pub(crate) enum Effect {
        Edits(Vec<Edit>),
        Dialog(Addition),
    }

    pub(crate) struct Dialog {
        pub(crate) title: String,
        pub(crate) inputs: Vec<Input>,
    }

    pub(crate) struct Input {
        pub(crate) slot: Slot,
        pub(crate) label: String,
        pub(crate) kind: InputKind,
    }

    pub(crate) enum InputKind {
        /// Words that begin with a letter.
        Name,
        /// The totals of a row.
        Totals,
        List(Vec<Choice>),
    }

    pub(crate) struct Choice {
        pub(crate) value: String,
        pub(crate) label: String,
        /// The heading that it is listed under.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub(crate) group: Option<String>,
    }

    pub(crate) struct Policy {
        pub(crate) name: String,
        pub(crate) title: String,
        pub(crate) about: String,
    }
}

impl Action {
    pub(crate) fn edits(label: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self {
            label: label.into(),
            effect: Effect::Edits(edits),
        }
    }

    pub(crate) fn dialog(label: impl Into<String>, addition: Addition) -> Self {
        Self {
            label: label.into(),
            effect: Effect::Dialog(addition),
        }
    }
}

impl Block {
    pub(crate) fn field(key: impl Into<String>) -> Self {
        Self::Field {
            key: key.into(),
            label: None,
        }
    }

    pub(crate) fn labelled(key: impl Into<String>, label: impl Into<String>) -> Self {
        Self::Field {
            key: key.into(),
            label: Some(label.into()),
        }
    }

    pub(crate) fn menu(label: impl Into<String>, actions: Vec<Action>) -> Self {
        let label = label.into();
        Self::Menu {
            menu: Menu { label, actions },
        }
    }

    /// One with no subtitle, that cannot be deleted.
    pub(crate) fn card(title: impl Into<String>, blocks: Vec<Self>) -> Self {
        Self::Card {
            title: title.into(),
            subtitle: String::new(),
            delete: None,
            blocks,
        }
    }
}

impl Choice {
    pub(crate) fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self {
            value: value.into(),
            label: label.into(),
            group: None,
        }
    }

    pub(crate) fn under(self, group: impl Into<String>) -> Self {
        Self {
            group: Some(group.into()),
            ..self
        }
    }
}
