//! How a search's effort is cut into rounds, and a round into heats.

use crate::findings::Measured;

/// Each heat has so many times fewer runners than the last.
pub(super) const THINNING: usize = 4;
pub(super) const FINALISTS: usize = 3;
/// About what one build costs.
const GAMES_A_BUILD: f64 = 25.0;
/// A lead that a run of so many games could not show is put down to luck.
const TELLING: f64 = 100_000.0;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The fewest games worth building a policy for.
    pub(super) glance: u64,
    /// The most games of each runner in a heat, and those of each finalist.
    pub(super) longest: u64,
    pub(super) last: u64,
}

impl Pace {
    /// More effort buys more rounds, wider fields and longer looks, in about equal measure.
    /// A limit is on a level, which common dice do not steady as they do a difference, so it takes longer finals.
    /// Against a mix, a policy must be built once for each of the enemy's `plans`.
    pub(super) fn new(effort: u64, has_limits: bool, plans: usize) -> Self {
        let root = (effort as f64).sqrt();
        let (rounds, heats) = ((root / 60.0).clamp(8.0, 32.0), 5.0);
        let glance = (root / 18.0).max(40.0).max(GAMES_A_BUILD * plans as f64) as u64;
        let longest = (effort as f64 / rounds / heats) as u64 / (FINALISTS as u64 + 1);
        let longest = longest.max(glance);
        Self {
            glance,
            longest,
            last: longest * if has_limits { 4 } else { 1 },
        }
    }

    /// For the first leg, whose gains are large.
    pub(super) fn brisk(self) -> Self {
        let [longest, last] = [self.longest, self.last].map(|games| (games / 4).max(self.glance));
        Self {
            glance: (self.glance * 2 / 3).max(40),
            longest,
            last,
        }
    }

    /// The games of each of so many `runners`.
    pub(super) fn games(&self, runners: usize) -> u64 {
        (self.longest * (FINALISTS as u64 + 1) / (runners as u64 + 1))
            .clamp(self.glance, self.longest)
    }

    /// How many moves enter a round.
    pub(super) fn field(&self) -> usize {
        (self.longest * (FINALISTS as u64 + 1) / self.glance).max(8) as usize
    }

    /// The half-widths of `played` that come to one of a final's.
    pub(super) fn caution(&self, played: &Measured) -> f64 {
        (played.games as f64 / self.last as f64).sqrt()
    }
}

/// The change in `metric` that is within luck: a third of a point for an even chance.
pub(crate) fn luck(played: &Measured, metric: usize) -> f64 {
    played.metrics[metric].half_width() * (played.games as f64 / TELLING).sqrt()
}
