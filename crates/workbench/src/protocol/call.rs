//! The page's calls, and the lines that come back for each.

use super::{
    Addition, Answer, Board, Change, Dialog, Download, Figure, FileFormat, Headlines, Mistake,
    Pack, Policy, Question, Status, TopicTitle, View,
};

received! {
    /// A `draft` is the name of a scenario's file. A `ticket` names a job, so that it can be stopped.
    #[serde(tag = "call")]
    pub(crate) enum Call {
        /// What there is to open.
        Contents,
        /// A new draft of a built-in scenario.
        Begin { from: String, title: String },
        /// The draft that `playtest open` gives for a built-in scenario.
        Resume { from: String },
        /// Puts a log of real games in the folder.
        AddLog { name: String, base64: String },
        Sheets { log: String },
        Topics,
        Stop { ticket: String },
        Status { draft: String },
        View { draft: String },
        /// `revision` is the one that the author saw. If the draft has moved on, only an edit is made.
        Change { draft: String, revision: u64, change: Change },
        Dialog { draft: String, addition: Addition },
        Policies { draft: String, side: String },
        Board { draft: String },
        /// Plays the draft, if its rules still have this checksum.
        Live { draft: String, ticket: String, rules: u32 },
        Ask { draft: String, ticket: String, question: Question, games: Option<u64> },
        Figure { draft: String, answer: u64, chart: usize },
        Download { draft: String, answer: u64, chart: usize, format: FileFormat },
        Pack { draft: String, ticket: String, games: Option<u64> },
    }
}

sent! {
    /// What comes of the call of the same name.
    #[serde(tag = "call", content = "reply")]
    pub(crate) enum Reply {
        Contents(Contents),
        /// The draft's name.
        Begin(String),
        Resume(String),
        /// The name that the log has in the folder.
        AddLog(String),
        Sheets(Vec<String>),
        Topics(Vec<TopicTitle>),
        Stop(()),
        Status(Status),
        View(View),
        Change(View),
        Dialog(Dialog),
        Policies(Vec<Policy>),
        Board(Board),
        Live(()),
        Ask(Answer),
        Figure(Figure),
        Download(Download),
        Pack(Pack),
    }

    /// The last line is `done` or `refused`.
    pub(crate) enum Line {
        Done(Box<Reply>),
        Refused(Vec<Mistake>),
        /// The change is made, and the forms are still being worked out.
        Changed { status: Status, news: Option<String> },
        /// The checksum of the rules that a job plays.
        Playing(u32),
        /// The title of the question that a pack has come to.
        Stage(String),
        Progress { doing: String, played: u64, of: u64 },
        Headlines(Headlines),
        /// The live charts, as SVG.
        Curves(Vec<String>),
    }

    pub(crate) struct Contents {
        pub(crate) folder: String,
        /// The draft that `playtest open` was asked for.
        pub(crate) first: Option<String>,
        pub(crate) logs: Vec<String>,
        pub(crate) games: Vec<BuiltIn>,
        pub(crate) examples: Vec<BuiltIn>,
        pub(crate) own: Vec<OwnFile>,
        pub(crate) credits: Vec<String>,
    }

    pub(crate) struct BuiltIn {
        pub(crate) name: String,
        pub(crate) title: String,
        pub(crate) about: String,
    }

    pub(crate) struct OwnFile {
        pub(crate) name: String,
        pub(crate) title: String,
        pub(crate) saved: bool,
    }
}
