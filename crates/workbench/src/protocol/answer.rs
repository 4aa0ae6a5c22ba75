//! Results: answers, their charts, the live figures and the pack.

use super::{Drawing, Edit, FigureName, FigureSetting, PackQuestion};
use std::collections::BTreeMap;

received! {
    #[derive(Copy)]
    pub(crate) enum FileFormat {
        Pdf,
        Svg,
        Png,
        Csv,
    }
}

sent! {
    pub(crate) struct Answer {
        /// Its charts are asked for by this, and by their places from 0 up to `charts`.
        pub(crate) id: u64,
        pub(crate) charts: usize,
        /// There is none if no command would give the same.
        pub(crate) command: Option<String>,
        /// There is none if a pack cannot ask it.
        pub(crate) question: Option<PackQuestion>,
        /// It was stopped, and covers only the games that were finished.
        pub(crate) is_partial: bool,
        pub(crate) warnings: Vec<String>,
        pub(crate) sentences: Vec<String>,
        pub(crate) more: Vec<String>,
        pub(crate) notes: Vec<String>,
        pub(crate) tables: Vec<ResultTable>,
        pub(crate) files: Vec<TextFile>,
        pub(crate) offers: Vec<Offer>,
        pub(crate) replay: Option<Replay>,
    }

    pub(crate) struct ResultTable {
        pub(crate) title: String,
        pub(crate) headings: Vec<String>,
        pub(crate) rows: Vec<Vec<ResultCell>>,
        pub(crate) notes: Vec<String>,
    }

    pub(crate) struct ResultCell {
        pub(crate) text: String,
        pub(crate) interval: String,
        pub(crate) changed: bool,
        /// It is set to the left, as words are.
        pub(crate) is_words: bool,
    }

    pub(crate) struct TextFile {
        pub(crate) name: String,
        pub(crate) text: String,
    }

    /// Something that was found, and the edits that apply it.
    pub(crate) struct Offer {
        pub(crate) words: String,
        pub(crate) edits: Vec<Edit>,
    }

    /// The answer's first charts are its chapters' `pictures`, if they have any. The rest are of the whole game.
    pub(crate) struct Replay {
        pub(crate) number: u64,
        pub(crate) story: Vec<String>,
        pub(crate) pictures: usize,
        pub(crate) chapters: Vec<Chapter>,
    }

    pub(crate) struct Chapter {
        pub(crate) heading: String,
        pub(crate) lines: Vec<String>,
        /// The hex in which it ends, if it has no picture of its own.
        pub(crate) hex: Option<String>,
    }

    pub(crate) struct Figure {
        /// There is none if it can have no place in a pack.
        pub(crate) name: Option<FigureName>,
        pub(crate) drawing: Drawing,
        pub(crate) caption: String,
        /// What the study says of this figure, and what it has if that says nothing.
        pub(crate) settings: BTreeMap<FigureSetting, String>,
        pub(crate) usual: BTreeMap<FigureSetting, String>,
        /// Those that can be dropped.
        pub(crate) series: Vec<Series>,
        /// Why a setting cannot be used.
        pub(crate) mistake: Option<String>,
    }

    pub(crate) struct Series {
        pub(crate) name: String,
        pub(crate) is_shown: bool,
    }

    pub(crate) struct Download {
        pub(crate) name: String,
        pub(crate) base64: String,
    }

    pub(crate) struct Headlines {
        pub(crate) figures: Vec<Headline>,
        pub(crate) games: String,
        pub(crate) command: Option<String>,
        /// No closer ones will follow.
        pub(crate) is_last: bool,
    }

    pub(crate) struct Headline {
        pub(crate) label: String,
        pub(crate) value: String,
        pub(crate) interval: String,
        /// The same figure for the version that it is set against.
        pub(crate) before: Option<String>,
        pub(crate) change: Option<String>,
        pub(crate) change_interval: Option<String>,
    }

    /// One of the pack's questions.
    pub(crate) struct PackEntry {
        pub(crate) name: String,
        pub(crate) title: String,
        /// What it moves or groups by, if the author added it.
        pub(crate) about: String,
        pub(crate) is_cut: bool,
        /// Why it can no longer be asked.
        pub(crate) fault: Option<String>,
    }

    pub(crate) struct Pack {
        pub(crate) findings: Vec<String>,
        pub(crate) warnings: Vec<String>,
        pub(crate) command: String,
        /// There is none if it was stopped.
        pub(crate) written: Option<WrittenPack>,
    }

    pub(crate) struct WrittenPack {
        pub(crate) folder: String,
        pub(crate) files: usize,
        /// The address of its page, from the workbench's own.
        pub(crate) link: String,
    }
}
