//! What an audit finds. A *setup* is one policy, or one pairing of plans, and is known by its name.

use super::Measured;
use super::interest::{MastersLead, Stakes, WhenDecided};
use super::playable::{Disagreement, Mended, Rolls};
use engine::estimate::Estimate;
use engine::game::Firing;
use engine::params::{Param, Value};

super::data! {
    /// A stage that a stop cut short has not the games to bear its claims, and is left empty.
    #[derive(Default)]
    pub struct Audit {
        /// Every setup, starting with the one that was set.
        pub setups: Vec<String>,
        /// How many of them each change was tried under, and the games under each.
        pub tried: usize,
        pub games: u64,
        /// For each metric, the largest change that a player would not notice.
        pub slight: Vec<f64>,
        pub best: Option<Best>,
        pub balance: Balance,
        pub firings: Firings,
        pub rolls: Option<Rolls>,
        pub unrollable: Vec<Mended>,
        pub levels: Option<Disagreement>,
        /// The setup that scores best, and then the one that was set if that is another.
        pub scores: Vec<Score>,
        pub decisions: Vec<Decision>,
        pub numbers: Numbers,
        pub when_decided: Option<WhenDecided>,
        pub stakes: Option<Stakes>,
        pub masters_lead: Option<MastersLead>,
    }

    /// The best play that a search finds, on fresh dice. With two sides, each plays against the other's best.
    pub struct Best {
        pub metric: usize,
        pub played: Measured,
        pub sides: Vec<BestSide>,
    }

    pub struct BestSide {
        /// Its name among the setups, and the share of games in which it plays each of its plans.
        pub name: String,
        /// The side's default policy in its place, then the best other ready-made one; each with
        /// its result, and how much better the best play is for the side.
        pub usual: Rival,
        pub next: Rival,
        /// The best play is one plan, and it beats every other by more than a little.
        pub beats_all: bool,
        /// As a policy file.
        pub file: String,
    }

    pub struct Rival {
        pub name: String,
        pub result: Estimate,
        pub lead: Estimate,
    }

    #[derive(Default)]
    pub struct Balance {
        pub skill: Vec<Skill>,
        /// The share of games that the turn limit decides, if that is too many.
        pub clock: Option<Estimate>,
        /// A side, its plan that leaves the enemy no fair chance, and the least that it wins with it.
        pub lopsided: Vec<(usize, String, Estimate)>,
        /// A side, and its plan that is never clearly worse than another.
        pub dominant: Vec<(usize, String)>,
        /// The policy that scores best, the one with a clearly better outcome, and the first less the second.
        pub rivalry: Option<(String, String, Measured)>,
    }

    pub struct Skill {
        pub metric: usize,
        /// Of the metric's variance, the share that lies between setups.
        pub share: Estimate,
        /// The setups with the lowest and the highest mean.
        pub ends: [(String, Estimate); 2],
    }

    #[derive(Default)]
    pub struct Firings {
        pub games: u64,
        /// Each rule under the setup that fires it most, the rarest first.
        pub rules: Vec<(Firing, String)>,
    }

    /// Where one setup's score comes from. The parts, the unpriced and what is left over add up to the whole.
    pub struct Score {
        pub setup: String,
        pub whole: Estimate,
        /// Each price, and the score that goes when it alone is 0; `None` if the game refuses that.
        pub parts: Vec<(Param, Option<Estimate>)>,
        /// The score with every price at 0.
        pub unpriced: Option<Estimate>,
        pub left_over: f64,
        /// The part that is most of all that is earned, and its share of that.
        pub dominant: Option<(usize, f64)>,
    }

    /// A decision's best answer on average, and what it gains over the next best.
    pub struct Decision {
        pub param: Param,
        pub side: usize,
        pub best: Choice,
        pub next: Choice,
        /// For each metric, averaged over the setups.
        pub gains: Vec<Estimate>,
        pub verdict: Verdict,
        /// The answer that scores best makes the outcome worse.
        pub harms: bool,
    }

    /// One answer to a decision.
    pub struct Choice {
        pub value: Value,
        /// The ready-made policy whose condition it is.
        pub lender: Option<String>,
    }

    pub enum Verdict {
        /// No answer moves the outcome or the score.
        Idle,
        /// Under this setup something else does better.
        Depends(String),
        /// The best two answers are nearly as good as each other.
        Close,
        OneAnswer,
        /// One answer, which costs nothing and earns this price.
        Free(Box<Param>),
    }

    #[derive(Default)]
    pub struct Numbers {
        pub idle: Vec<Idle>,
        /// The change that harms the outcome most while the score does not fall, and what it does.
        pub perverse: Option<(Param, Value, Measured)>,
    }

    /// A rule or a number that hardly matters.
    pub struct Idle {
        pub label: String,
        pub keys: Vec<String>,
        /// The number and the values tried, or `None` for a rule whose chances were put at 0.
        pub moved: Option<(Param, Vec<Value>)>,
        /// For each headline metric, the furthest that any interval reached.
        pub reach: Vec<f64>,
        pub changes_a_game: bool,
        /// The games played with each of its edits, under all the setups.
        #[serde(default)]
        pub games: u64,
    }
}

impl Firings {
    /// A rule is rare if no way of playing brings it up once in so many games.
    pub const RARE: u64 = 100;
}
