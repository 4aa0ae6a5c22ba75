//! Whether a game is worth playing: when it is decided, and what hangs on the player.

use engine::estimate::Estimate;

super::data! {
    /// How long the result stays in doubt. A *period* is a day or a turn.
    pub struct WhenDecided {
        pub period: String,
        pub setup: String,
        pub games: u64,
        pub playouts: u32,
        /// After 0, 1, 2 ... periods: the share of games that are nine-tenths settled or over.
        pub settled: Vec<Estimate>,
        /// The same for those that are over.
        pub over: Vec<Estimate>,
        /// The periods after which half the games are settled, and half are over.
        pub usually_settled: usize,
        pub usually_over: usize,
        pub halfway: usize,
        /// Of the games still in play at `halfway`, the share in which the less likely result came about.
        pub comebacks: Option<Estimate>,
    }

    /// What hangs on a good player's decisions. Each figure is for one game, and for all sides together.
    pub struct Stakes {
        pub setup: String,
        pub games: u64,
        pub decisions: Estimate,
        pub real_choices: Estimate,
        /// The greatest gain first.
        pub kinds: Vec<KindOfDecision>,
    }

    pub struct KindOfDecision {
        pub side: usize,
        /// "whether to rest for the day".
        pub words: String,
        pub decisions: Estimate,
        pub real_choices: Estimate,
        /// The sum, over a game's decisions, of what the best order gains in the chance of winning.
        pub gain: Estimate,
        /// The first and last period of the middle half of its real choices, if it has any.
        pub mostly: Option<[u32; 2]>,
    }

    /// How far `master` is above the written policy that guides him. Each figure is for one game.
    pub struct MastersLead {
        pub games: u64,
        pub lead: Estimate,
        pub overrulings: Estimate,
        /// The greatest gain first.
        pub departures: Vec<Departure>,
    }

    pub struct Departure {
        /// "rest for the day".
        pub order: String,
        pub times: Estimate,
        pub gain: Estimate,
    }
}
