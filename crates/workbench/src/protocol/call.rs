//! The page's calls, and the lines that come back for each.

use super::{
    Addition, Answer, Board, Change, Choice, Dialog, Download, Edit, Figure, FileFormat, Headline,
    Headlines, Mistake, Pack, PackEntry, Policy, Question, Status, TopicTitle, View,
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
        /// Sets a draft's unsaved work aside.
        Discard { draft: String },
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
        /// For each list of edits, why it would be refused, if it would.
        Objections { draft: String, tries: Vec<Vec<Edit>> },
        /// What else would go if these keys were deleted.
        Dependents { draft: String, keys: Vec<String> },
        /// The versions that the draft can be set against.
        Rivals { draft: String },
        PackEntries { draft: String },
        /// Plays the draft, if its rules still have this checksum. With no `rival` it takes the usual one.
        Live { draft: String, ticket: String, rules: u32, rival: Option<String> },
        /// Begins a long job. Its lines go to the `mailbox` under its `number`, so that it holds no connection.
        Start { draft: String, ticket: String, mailbox: String, number: u32, work: Work },
        /// Gives what is in the mailbox, once there is something or a moment has passed.
        Collect { mailbox: String },
        Figure { draft: String, answer: u64, chart: usize },
        Download { draft: String, answer: u64, chart: usize, format: FileFormat },
    }

    #[serde(tag = "call")]
    pub(crate) enum Work {
        Ask { question: Question, games: Option<u64> },
        /// With a number of games it is a proof, and has a folder of its own.
        Pack { games: Option<u64> },
    }
}

sent! {
    /// What comes of the call, or the work, of the same name.
    #[serde(tag = "call", content = "reply")]
    pub(crate) enum Reply {
        Contents(Contents),
        /// The draft's name.
        Begin(String),
        Resume(String),
        Discard(()),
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
        Objections(Vec<Option<String>>),
        Dependents(Vec<String>),
        Rivals(Rivals),
        PackEntries(Vec<PackEntry>),
        Live(()),
        Start(()),
        Collect(Vec<Letter>),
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
        /// The draft as it stood when a job took it up.
        Playing(Status),
        /// The title of the question that a pack has come to.
        Stage(String),
        Progress { doing: String, played: u64, of: u64 },
        Headlines(Headlines),
        /// The first of those, with other players.
        OtherPlayers(Headline),
        /// The live charts, as SVG.
        Curves(Vec<String>),
    }

    /// A line from the job with this number.
    pub(crate) struct Letter {
        pub(crate) number: u32,
        pub(crate) line: Line,
    }

    pub(crate) struct Rivals {
        pub(crate) all: Vec<Choice>,
        /// It is blank if the draft is usually shown alone.
        pub(crate) usual: String,
    }

    pub(crate) struct Contents {
        pub(crate) folder: String,
        /// The draft that `playtest open` was asked for.
        pub(crate) first: Option<String>,
        pub(crate) logs: Vec<String>,
        pub(crate) games: Vec<BuiltIn>,
        /// Those from which a new scenario can be drawn.
        pub(crate) blanks: Vec<BuiltIn>,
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
        /// Why it cannot be opened, or played.
        pub(crate) trouble: Option<String>,
    }
}
