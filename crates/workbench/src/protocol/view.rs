//! A draft as the page shows it.

use super::{Action, Choice, Forms, Value};

sent! {
    /// What a tab needs in order to know whether it is up to date.
    pub(crate) struct Status {
        pub(crate) name: String,
        /// It goes up at every change.
        pub(crate) revision: u64,
        pub(crate) saved: bool,
        /// A checksum of the files, if one has changed on the disk as well as here.
        pub(crate) clash: Option<u32>,
        /// A result is current as long as this checksum stays the same.
        pub(crate) rules: u32,
        /// A chart's words and size are current as long as this one does.
        pub(crate) figures: u32,
        /// The latest change was another program's.
        pub(crate) from_outside: bool,
        pub(crate) can_undo: bool,
        pub(crate) can_redo: bool,
    }

    pub(crate) struct View {
        pub(crate) status: Status,
        pub(crate) title: String,
        pub(crate) text: String,
        pub(crate) mistake: Option<Mistake>,
        /// Those that would be found once that one was mended.
        pub(crate) more_mistakes: Vec<Mistake>,
        /// A way out of a mistake that hides the forms.
        pub(crate) mend: Option<Action>,
        pub(crate) warnings: Vec<String>,
        /// With a mistake, they are those of the last sound version, and hold the values of this one.
        pub(crate) rules: Option<Rules>,
        /// There are none if a mistake hides the file's keys.
        pub(crate) forms: Option<Forms>,
    }

    pub(crate) struct Mistake {
        pub(crate) message: String,
        pub(crate) remedy: Option<String>,
        /// The two as sentences, less whatever only the file's text or a command line has.
        pub(crate) plain: String,
        pub(crate) file: Option<String>,
        pub(crate) line: Option<usize>,
        pub(crate) key: Option<String>,
    }

    pub(crate) struct Rules {
        pub(crate) params: Vec<Param>,
        pub(crate) fact_lists: Vec<Vec<Fact>>,
        pub(crate) metrics: Vec<Metric>,
        /// The further columns of a game's row.
        pub(crate) details: Vec<Choice>,
        /// The name of the metric that says how a game went.
        pub(crate) outcome: String,
        /// The name of the metric that is cut into levels of victory, and the names of those.
        pub(crate) score: String,
        pub(crate) levels: Vec<String>,
        /// What gives the game a score, if it has none to cut.
        pub(crate) first_scoring: Option<Action>,
        pub(crate) sides: Vec<Choice>,
        /// What one playing is called, and several.
        pub(crate) game: String,
        pub(crate) games: String,
    }

    pub(crate) struct Metric {
        pub(crate) name: String,
        pub(crate) label: String,
        pub(crate) is_share: bool,
    }

    pub(crate) struct Fact {
        pub(crate) name: String,
        pub(crate) kind: FactKind,
        /// A number as a noun, or a statement that it holds.
        pub(crate) words: String,
        /// The statement that it does not.
        pub(crate) denial: Option<String>,
    }

    pub(crate) enum FactKind {
        YesOrNo,
        Number,
        Date,
    }

    pub(crate) struct Param {
        pub(crate) key: String,
        pub(crate) about: String,
        /// What the table round it is called.
        pub(crate) heading: String,
        pub(crate) value: Value,
        /// The built-in value, if there is one, and the same as a table prints it.
        pub(crate) printed: Option<Value>,
        pub(crate) was: Option<String>,
        pub(crate) source: Source,
        /// It is a number that nothing uses.
        pub(crate) idle: bool,
        /// The draft's own file gives it.
        pub(crate) own: bool,
        /// The keys that go if it is removed. There are none if it cannot be.
        pub(crate) removal: Vec<String>,
        /// Its exact odds, or its range and mean.
        pub(crate) odds: Option<String>,
        /// A condition or a formula, as the printed rules put it.
        pub(crate) words: Option<String>,
        pub(crate) control: Control,
    }

    /// Who chose a value.
    pub(crate) enum Source {
        Article,
        BaseGame,
        Assumed,
        Ruling,
        Player,
        Edited,
        Author,
    }

    #[serde(tag = "kind")]
    pub(crate) enum Control {
        Number(NumberControl),
        Switch,
        List { choices: Vec<Choice> },
        /// Words for print.
        Prose,
        /// A formula or a name. Here and below, `facts` is a place in `factLists`.
        Formula { facts: Option<usize> },
        Condition { facts: Option<usize> },
    }

    pub(crate) struct NumberControl {
        pub(crate) is_percent: bool,
        pub(crate) is_chance: bool,
        /// A small number that is typed with no per cent sign could be a factor.
        pub(crate) may_be_factor: bool,
        /// It has one or the other: the values that it steps through, or a range.
        pub(crate) stops: Option<Vec<Value>>,
        pub(crate) range: Option<NumberRange>,
    }

    /// A slider runs from `first` to `last`. What is legal runs from `least` to `most`.
    pub(crate) struct NumberRange {
        pub(crate) first: f64,
        pub(crate) last: f64,
        pub(crate) least: f64,
        pub(crate) most: f64,
        pub(crate) step: f64,
    }
}
