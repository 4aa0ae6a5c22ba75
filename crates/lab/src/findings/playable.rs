//! What an audit finds about playing the game at a table: its rolls, what cannot be rolled, and its victory levels.

use super::Measured;
use engine::estimate::Estimate;
use engine::game::Unrollable;

super::data! {
    /// With the players that were set.
    pub struct Rolls {
        pub games: u64,
        pub in_all: Estimate,
        /// Four games in five take from the first to the second.
        pub usual: [i64; 2],
        /// Each rule that asks for any, the busiest first.
        pub rules: Vec<RuleRolls>,
    }

    pub struct RuleRolls {
        pub label: String,
        pub keys: Vec<String>,
        pub rolls: Estimate,
    }

    pub struct Mended {
        pub unrollable: Unrollable,
        pub setup: String,
        /// The nearest that can be rolled, less the rules as they stand; `None` if the game refuses it.
        pub played: Option<Measured>,
    }

    /// No edge between two victory levels divides the games won from the games lost.
    pub struct Disagreement {
        pub setup: String,
        pub games: u64,
        /// The metric that counts the wins.
        pub win: usize,
        /// Lowest first.
        pub levels: Vec<LevelResults>,
        /// The place of the level whose lower edge comes nearest to dividing them.
        pub edge: usize,
        /// Shares of all the games.
        pub won: Estimate,
        pub at_or_above: Estimate,
        pub lost_above: Estimate,
        pub won_below: Estimate,
    }

    /// The shares of all the games that earn one level, and are won or lost.
    pub struct LevelResults {
        /// `None` for the scores below every level.
        pub name: Option<String>,
        pub won: Estimate,
        pub lost: Estimate,
    }
}
