//! What `optimise --side both` finds. Every figure is from dice that no search saw.

use super::Measured;
use engine::estimate::Estimate;

super::data! {
    pub struct Both {
        pub players: [BestPlayer; 2],
        /// One against the other.
        pub played: Measured,
        /// The players that were set, on the same dice.
        pub as_set: Measured,
        /// A master's attack for each side, unless it was stopped.
        pub replies: Option<[Reply; 2]>,
        /// The attacks were long enough to be a test.
        pub is_thorough: bool,
        /// They were, and neither gains 5 points.
        pub is_settled: bool,
        /// The games of practice.
        pub searched: u64,
        pub fresh_seed: u64,
    }

    /// A veteran who has been fitted to the battle.
    pub struct BestPlayer {
        pub tips: Vec<Tip>,
        /// The score against the enemy's player as set.
        pub against_plan: Estimate,
        /// As a policy file.
        pub file: String,
    }

    /// Something that he does.
    pub struct Tip {
        pub title: String,
        pub words: String,
        /// What his side loses if it is forbidden.
        pub worth: Estimate,
        pub games: u64,
    }

    /// A master for one side against the other's veteran.
    pub struct Reply {
        pub score: Estimate,
        /// How much better he does for his side than its veteran.
        pub gain: Estimate,
        pub games: u64,
    }
}

impl Both {
    /// The lowest and the highest that the `score` comes to when one side keeps its veteran and the other has a master.
    pub fn range(&self, score: usize) -> Option<(f64, f64)> {
        let even = self.played.metrics[score].mean;
        let [first, second] = self
            .replies
            .as_ref()?
            .each_ref()
            .map(|reply| reply.score.mean);
        Some((even.min(first).min(second), even.max(first).max(second)))
    }
}
