//! How a search's effort is cut into rounds, and a round into heats.

use crate::findings::Measured;

/// Each heat has so many times fewer runners than the last.
pub(super) const THINNING: usize = 4;
pub(super) const FINALISTS: usize = 3;
const HEATS_IN_A_ROUND: f64 = 5.0;
/// Fewer games than these tell nothing of a move.
const FEWEST_GAMES: u64 = 40;
/// Against a mix, a move must also meet each of the enemy's plans about so often.
const GAMES_AGAINST_EACH_PLAN: u64 = 25;
/// A lead that a run of so many games could not show is put down to luck.
const TELLING_GAMES: f64 = 100_000.0;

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
        let scale = (effort as f64).sqrt();
        let rounds = (scale / 60.0).clamp(8.0, 32.0);
        let shortest = ((scale / 18.0) as u64)
            .max(FEWEST_GAMES)
            .max(GAMES_AGAINST_EACH_PLAN * enemy_plans as u64);
        let games_in_a_heat = (effort as f64 / rounds / HEATS_IN_A_ROUND) as u64;
        let longest = (games_in_a_heat / with_incumbent(FINALISTS)).max(shortest);
        // A limit is on a level, which common dice do not steady as they do a difference.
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

    /// Every heat of a round plays about as many games in all.
    fn games_in_a_heat(&self) -> u64 {
        self.longest * with_incumbent(FINALISTS)
    }

    /// The games of each of so many `runners`.
    pub(super) fn games_each(&self, runners: usize) -> u64 {
        (self.games_in_a_heat() / with_incumbent(runners)).clamp(self.shortest, self.longest)
    }

    /// How many moves enter a round.
    pub(super) fn field(&self) -> usize {
        (self.games_in_a_heat() / self.shortest).max(8) as usize
    }

    /// How many of the half-widths of `played` come to one of a final's.
    pub(super) fn caution(&self, played: &Measured) -> f64 {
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
