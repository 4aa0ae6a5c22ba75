//! What a game states for itself in `configs/games`: its credit, and how much to play.

use engine::nouns::Nouns;
use engine::scenario::Scenario;
use engine::{Problem, Result};
use indexmap::IndexMap;
use serde::Deserialize;

/// A game may be so many times slower than the plainest, and still be played as often.
const PATIENCE: u64 = 2;
/// A slower one gets fewer games, down to this part of them.
const LEAST_PART: u64 = 5;
/// An author who asks for a player who looks ahead is taken to be ready to wait so many times longer.
const GREAT_PATIENCE: u64 = 40;
/// Fewer games than this would show nothing, however slow each is.
const FEWEST_SLOW_GAMES: u64 = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameDefaults {
    pub credit: String,
    pub games: Budget,
    #[serde(default)]
    pub pack: Sweeps,
    #[serde(default)]
    pub nouns: Nouns,
}

/// The games that each question plays unless it is told. The files say what each number counts.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Budget {
    #[serde(default = "a_million")]
    pub(crate) run: u64,
    pub(crate) compare: u64,
    pub(crate) sweep: u64,
    pub(crate) assumed: u64,
    pub sensitivity: u64,
    pub(crate) audit: u64,
    pub(crate) confirm_rules: u64,
    pub(crate) confirm_policy: u64,
    pub(crate) tune: u64,
    pub(crate) optimise: u64,
    /// Only a game with veterans who learn has any.
    #[serde(default)]
    pub(crate) practice: u64,
    pub(crate) breakdown: u64,
    pub(crate) check: u64,
    pub(crate) fit: u64,
}

fn a_million() -> u64 {
    1_000_000
}

/// Those of the standard pack.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweeps {
    /// With none, the result.
    #[serde(default)]
    pub metrics: Vec<String>,
    /// Each key, with its heading.
    pub sweeps: IndexMap<String, String>,
    /// With sides of the author's, the heading over a sweep of each side's commonest `{unit}`.
    pub of_each_side: Option<String>,
}

impl GameDefaults {
    pub fn of(scenario: &Scenario) -> Result<Self> {
        let wanted = format!("games/{}.toml", scenario.ruleset());
        let file = scenario
            .library()
            .built_in
            .iter()
            .find(|(path, _)| *path == wanted);
        toml_edit::de::from_str(file.map_or("", |(_, text)| text)).map_err(|cause| {
            Problem::new(format!(
                "the game's built-in {wanted} is unfit: {}",
                cause.message()
            ))
        })
    }
}

impl Budget {
    /// The same for a game of this [`engine::game::Play::slowness`].
    pub fn slowed(self, slowness: u64) -> Self {
        let slowed = |games| slowed(games, slowness);
        // A target is met or missed by a point, however long its games take.
        let grudged = |games| affordable(games, slowness, GREAT_PATIENCE);
        Self {
            // A run has games to spare.
            run: match slowness {
                ..=PATIENCE => self.run,
                _ => slowed(self.run).min(self.run / LEAST_PART),
            },
            compare: slowed(self.compare),
            sweep: slowed(self.sweep),
            assumed: slowed(self.assumed),
            sensitivity: slowed(self.sensitivity),
            // An audit is the longest of the ordinary questions, and has no time to spare.
            audit: slowed_by(self.audit, slowness, 1),
            confirm_rules: grudged(self.confirm_rules),
            confirm_policy: slowed(self.confirm_policy),
            tune: grudged(self.tune),
            optimise: slowed(self.optimise),
            // Those who practise are always veterans, whoever has been set to play.
            practice: self.practice,
            breakdown: slowed(self.breakdown),
            check: slowed(self.check),
            fit: slowed(self.fit),
        }
    }
}

/// The games to play, in place of the `usual`, where each has this `slowness`.
pub(crate) fn slowed(usual: u64, slowness: u64) -> u64 {
    slowed_by(usual, slowness, PATIENCE)
}

fn slowed_by(usual: u64, slowness: u64, patience: u64) -> u64 {
    let least = affordable(usual, slowness, GREAT_PATIENCE).min(usual.div_ceil(LEAST_PART));
    affordable(usual, slowness, patience).max(least)
}

/// A round number of games that takes `patience` times as long as the `usual` number of the plainest, at most.
fn affordable(usual: u64, slowness: u64, patience: u64) -> u64 {
    if slowness <= patience {
        return usual;
    }
    let games = (usual.saturating_mul(patience) / slowness).max(FEWEST_SLOW_GAMES);
    let step = 10_u64.pow(games.ilog10());
    (games / step * step).min(usual)
}

#[test]
fn a_slow_game_gets_fewer_games_down_to_a_fifth_and_a_master_fewer_still() {
    let games = [1, 2, 3, 5, 10, 200, 1_000, 1_000_000].map(|slowness| slowed(10_000, slowness));
    assert_eq!(
        games,
        [10_000, 10_000, 6_000, 4_000, 2_000, 2_000, 400, 100]
    );
}
