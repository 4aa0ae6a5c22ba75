//! How a search's effort is cut into rounds, and a round into heats.

use crate::findings::Measured;

/// Each heat has so many times fewer runners than the last.
pub(super) const THINNING: usize = 4;
pub(super) const FINALISTS: usize = 3;
const HEATS_IN_A_ROUND: f64 = 5.0;
/// Fewer games than these tell nothing of a move.
pub(super) const FEWEST_GAMES: u64 = 40;
/// Against a mix, a move must also meet each of the enemy's plans about so often.
const GAMES_AGAINST_EACH_PLAN: u64 = 25;
/// A lead that a run of so many games could not show is put down to luck.
const TELLING_GAMES: f64 = 100_000.0;
/// A search has a round for so much of the square root of its effort, within these limits.
const SCALE_FOR_A_ROUND: f64 = 60.0;
const FEWEST_ROUNDS: f64 = 8.0;
const MOST_ROUNDS: f64 = 32.0;
/// The shortest heat has a game for so much of that square root.
const SCALE_FOR_A_GAME: f64 = 18.0;
const SMALLEST_FIELD: u64 = 8;
/// Most runners drop out early, so heats are laid out as if for so many times the effort.
const THRIFT: u64 = 2;

/// Numbers of games for each runner.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// In the shortest heat, which is a round's first.
    pub(super) shortest: u64,
    /// In the longest heat before the final.
    pub(super) longest: u64,
    pub(super) final_games: u64,
}

impl Schedule {
    /// More effort buys more rounds, wider fields and longer heats, in about equal measure.
    pub(super) fn new(effort: u64, has_limits: bool, enemy_plans: usize) -> Self {
        let effort = effort.saturating_mul(if has_limits { 1 } else { THRIFT });
        let scale = (effort as f64).sqrt();
        let rounds = (scale / SCALE_FOR_A_ROUND).clamp(FEWEST_ROUNDS, MOST_ROUNDS);
        let shortest = ((scale / SCALE_FOR_A_GAME) as u64)
            .max(FEWEST_GAMES)
            .max(GAMES_AGAINST_EACH_PLAN * enemy_plans as u64);
        let games_in_a_heat = (effort as f64 / rounds / HEATS_IN_A_ROUND) as u64;
        let longest = (games_in_a_heat / with_incumbent(FINALISTS)).max(shortest);
        // Common dice steady a difference, but a limit is on the metric itself, so it needs more games.
        let final_games = if has_limits { 4 * longest } else { longest };
        Self {
            shortest,
            longest,
            final_games,
        }
    }

    /// For the start of a climb, where the gains are large.
    pub(super) fn quicker(self) -> Self {
        Self {
            shortest: (self.shortest * 2 / 3).max(FEWEST_GAMES),
            longest: (self.longest / 4).max(self.shortest),
            final_games: (self.final_games / 4).max(self.shortest),
        }
    }

    /// The starts are many and far apart, so a short heat tells them apart.
    pub(super) fn games_to_rank_starts(&self) -> u64 {
        self.longest / 8
    }

    /// The climbers are few and close together.
    pub(super) fn games_to_rank_climbers(&self) -> u64 {
        self.final_games / 2
    }

    /// This heat need only show which simplifications clearly lose.
    pub(super) fn games_to_screen_simplifications(&self) -> u64 {
        self.longest / 16
    }

    /// The last heat of all decides whether the search has beaten its best start.
    pub(super) fn play_off_games(&self) -> u64 {
        2 * self.final_games
    }

    /// Every heat of a round plays about as many games in all.
    fn games_in_a_heat(&self) -> u64 {
        self.longest * with_incumbent(FINALISTS)
    }

    /// The games of each of so many `runners`.
    pub(super) fn games_each(&self, runners: usize) -> u64 {
        (self.games_in_a_heat() / with_incumbent(runners)).clamp(self.shortest, self.longest)
    }

    /// How many moves enter a round.
    pub(super) fn field_size(&self) -> usize {
        (self.games_in_a_heat() / self.shortest).max(SMALLEST_FIELD) as usize
    }

    /// The margin, in half-widths of `played`, that is as wide as one half-width of a final.
    pub(super) fn margin(&self, played: &Measured) -> f64 {
        (played.games as f64 / self.final_games as f64).sqrt()
    }
}

fn with_incumbent(runners: usize) -> u64 {
    runners as u64 + 1
}

/// The change in `metric` that is within luck: a third of a point for an even chance.
pub(super) fn luck(played: &Measured, metric: usize) -> f64 {
    played.metrics[metric].half_width() * (played.games as f64 / TELLING_GAMES).sqrt()
}
