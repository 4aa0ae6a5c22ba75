//! What `optimise --side both` finds. Every figure is from dice that no search saw.

use super::Measured;
use engine::estimate::Estimate;

super::data! {
    pub struct Both {
        pub mixes: [BestMix; 2],
        /// One mix against the other.
        pub played: Measured,
        /// The plans that were set, on the same dice.
        pub as_set: Measured,
        /// The score of each plan of the first mix against each of the second.
        pub grid: Vec<Vec<Estimate>>,
        pub grid_games: u64,
        /// What a last search found for each side, unless it was stopped. Neither is in the mixes.
        pub replies: Option<[Reply; 2]>,
        /// The last searches were long enough to be a test.
        pub is_thorough: bool,
        /// They were, and neither reply gains over 2 points.
        pub is_settled: bool,
        pub searches: u64,
        /// The games played in all.
        pub searched: u64,
        pub fresh_seed: u64,
    }

    pub struct BestMix {
        /// The commonest first.
        pub plans: Vec<DrawnPlan>,
        /// The mix, as a policy file.
        pub file: String,
    }

    pub struct DrawnPlan {
        pub name: String,
        pub share: f64,
        /// What it says, in the game's own words if it has any.
        pub orders: Vec<String>,
    }

    /// One side's new plan against the other's mix.
    pub struct Reply {
        pub score: Estimate,
        /// How much better it does for its side than the side's own mix.
        pub gain: Estimate,
    }
}

impl Both {
    /// The lowest and the highest that the `score` comes to when one side keeps to its mix and the other replies.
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
