//! Questions about a draft, as the page's forms give them. Text is as it was typed, and may be blank.

use std::collections::BTreeMap;

received! {
    #[serde(tag = "ask", rename_all_fields = "camelCase")]
    pub(crate) enum Question {
        Run,
        /// A run, for the charts of the standard pack.
        Figures,
        /// With a blank `rival`, the `players` of each side are compared, or with none all the ready-made ones.
        Compare { rival: String, players: BTreeMap<String, Vec<String>>, metric: String },
        Sweep { vary: Vec<Variation>, metric: String },
        Sensitivity { metric: String, assumed: bool },
        Tune {
            metric: String,
            aim: Aim,
            target: String,
            tolerance: String,
            vary: Vec<Variation>,
            dice: String,
            against_best: bool,
            fewest: bool,
            effort: Option<u64>,
        },
        Optimise { goal: Goal, effort: Option<u64> },
        Breakdown { by: Vec<String>, only: Filter, metric: String },
        Check { log: String, sheet: String, vary: Vec<Variation> },
        /// A sheet to record real games on.
        BlankSheet,
        Audit,
        Levels { metric: String, levels: Vec<LevelShare> },
        Replay { game: WhichGame },
    }

    /// A parameter to move, and how far.
    pub(crate) struct Variation {
        pub(crate) key: String,
        pub(crate) from: String,
        pub(crate) to: String,
        pub(crate) step: String,
    }

    pub(crate) enum Aim {
        About,
        AtLeast,
        AtMost,
    }

    pub(crate) enum Goal {
        Raise(String),
        Lower(String),
        Side(String),
        BothSides,
    }

    pub(crate) struct Filter {
        pub(crate) column: String,
        pub(crate) test: Test,
        pub(crate) value: String,
    }

    pub(crate) enum Test {
        Is,
        IsUnder,
        IsAtLeast,
        IsNot,
    }

    pub(crate) struct LevelShare {
        pub(crate) name: String,
        pub(crate) percent: String,
    }

    pub(crate) enum WhichGame {
        Median,
        Best,
        Worst,
        Number(u64),
    }
}

sent! {
    /// The questions that have a form on the Questions tab.
    pub(crate) enum Topic {
        Run,
        Compare,
        Sweep,
        Sensitivity,
        Tune,
        Optimise,
        Breakdown,
        Check,
        Audit,
        Levels,
    }

    pub(crate) struct TopicTitle {
        pub(crate) topic: Topic,
        pub(crate) title: String,
    }
}
