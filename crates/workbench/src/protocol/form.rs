//! Forms and dialogs, which the page draws without knowing what they are about.

use super::{Addition, Edit, Slot};

sent! {
    pub(crate) struct Forms {
        pub(crate) rules: Vec<Block>,
        pub(crate) house: Vec<Block>,
        pub(crate) players: Vec<Block>,
        /// There is none if nothing differs from the game as printed.
        pub(crate) reset_all: Option<Action>,
    }

    /// The page keeps a block's controls for as long as its key, `id` or place stays the same.
    #[serde(tag = "block")]
    pub(crate) enum Block {
        Paragraph { text: String },
        Hint { text: String },
        /// A rule as the pack will print it.
        Printed { text: String },
        /// With no `label`, it is called what its parameter is.
        Field { key: String, label: Option<String> },
        /// Words that need not be given. `usual` stands in their place until they are.
        Words { key: String, label: String, text: String, usual: String },
        Card { id: String, title: String, subtitle: String, delete: Option<Action>, blocks: Vec<Block> },
        /// Blocks that fold away under their title.
        Group { id: String, title: String, open: bool, blocks: Vec<Block> },
        /// One of the game's printed tables.
        Table { title: String, columns: Vec<String>, rows: Vec<Vec<TableCell>> },
        /// A member of `table` whose `label` is its key: a row to roll on, or a level.
        /// `about` says what the label is, and `edge` is the key of a row's first total, for tuning to move.
        Row { table: String, label: String, about: String, edge: Option<String>, blocks: Vec<Block> },
        /// Something that is decided in one of several ways, and how it stands now.
        Choice { label: String, now: String, change: Action },
        Buttons { actions: Vec<Action> },
    }

    pub(crate) enum TableCell {
        Text(String),
        Key(String),
    }

    pub(crate) struct Action {
        pub(crate) label: String,
        /// What a menu says under the label.
        pub(crate) about: String,
        pub(crate) effect: Effect,
    }

    pub(crate) enum Effect {
        Edits(Vec<Edit>),
        Dialog(Addition),
        /// The author picks one of those that can be done.
        Menu(Vec<Action>),
        /// The same, from the ready-made policies of this side.
        Policies(String),
        /// These keys go. The author is asked first, if anything must go with them.
        Removal(Vec<String>),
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
        /// It can be begun from, but is no player to compare.
        pub(crate) is_blank: bool,
    }
}

impl Action {
    pub(crate) fn new(label: impl Into<String>, effect: Effect) -> Self {
        Self {
            label: label.into(),
            about: String::new(),
            effect,
        }
    }

    pub(crate) fn edits(label: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self::new(label, Effect::Edits(edits))
    }

    pub(crate) fn dialog(label: impl Into<String>, addition: Addition) -> Self {
        Self::new(label, Effect::Dialog(addition))
    }

    /// There is none if it would be empty.
    pub(crate) fn menu(label: impl Into<String>, actions: Vec<Self>) -> Option<Self> {
        (!actions.is_empty()).then(|| Self::new(label, Effect::Menu(actions)))
    }

    pub(crate) fn removal(label: impl Into<String>, keys: Vec<String>) -> Self {
        Self::new(label, Effect::Removal(keys))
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

    pub(crate) fn hint(text: impl Into<String>) -> Self {
        Self::Hint { text: text.into() }
    }

    pub(crate) fn buttons(actions: impl IntoIterator<Item = Action>) -> Self {
        let actions = actions.into_iter().collect();
        Self::Buttons { actions }
    }

    /// One with no subtitle, that cannot be deleted.
    pub(crate) fn card(id: impl Into<String>, title: impl Into<String>, blocks: Vec<Self>) -> Self {
        Self::Card {
            id: id.into(),
            title: title.into(),
            subtitle: String::new(),
            delete: None,
            blocks,
        }
    }

    /// A group that begins folded, and is known by its title.
    pub(crate) fn folded(title: &str, blocks: Vec<Self>) -> Self {
        Self::Group {
            id: title.to_owned(),
            title: title.to_owned(),
            open: false,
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
