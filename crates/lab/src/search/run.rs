//! The whole course of a search.

use super::candidate::changed;
use super::climb::{Climber, Pace};
use super::definition::{Search, add_distinct_plans};
use super::searcher::Searcher;
use crate::play::Lab;
use engine::moves::Move;
use engine::scenario::{Built, Policy};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

struct Stage {
    /// How many climbs go on in it.
    climbers: usize,
    /// The share of the effort that is spent by its end.
    effort_by_end: f64,
    pace: Pace,
}

/// What is left of the effort goes on making the best policy plainer.
const STAGES: [Stage; 3] = [
    Stage {
        climbers: 4,
        effort_by_end: 0.15,
        pace: Pace::Quick,
    },
    Stage {
        climbers: 2,
        effort_by_end: 0.45,
        pace: Pace::Thorough,
    },
    Stage {
        climbers: 1,
        effort_by_end: 0.85,
        pace: Pace::Thorough,
    },
];

impl Search {
    /// The scenario with the best policy found in about `effort` games. That is one of the `starts`
    /// (with none, of the ready-made policies) unless the search beats them all by more than luck.
    pub(crate) fn run(&self, lab: &Lab, starts: &[Policy], effort: u64) -> Built {
        // Other searches may be running in the same job, so this one counts its own games.
        let played = AtomicU64::new(0);
        let own_lab = Lab {
            played: &played,
            ..lab.steering()
        };
        let found = Searcher::new(self, own_lab, effort).best_from(self.starts(starts));
        lab.played.fetch_add(own_lab.spent(), Relaxed);
        found
    }

    /// Those `given`, or else the ready-made policies.
    fn starts(&self, given: &[Policy]) -> Vec<Built> {
        let mut starts = Vec::new();
        add_distinct_plans(&mut starts, &self.scenario, self.side, given);
        if !starts.is_empty() {
            return starts;
        }
        if self.varied.is_empty() {
            return self.ready.clone();
        }
        // Only the named keys may move, so each start is the first policy with another's values for them.
        let first = &self.ready[0];
        starts.push(first.clone());
        for other in &self.ready[1..] {
            let borrowed = Move::combined(&self.borrowed_moves(&[other]));
            starts.extend(changed(first, self.side, &borrowed));
        }
        starts
    }
}

impl Searcher<'_> {
    fn best_from(&self, starts: Vec<Built>) -> Built {
        let found = self.simplified(self.best_climb(&starts));
        let mut starts = self.ranked(starts, self.schedule.final_games);
        let best_start = starts.swap_remove(0);
        let mut play_off = self.heat(&best_start, vec![found], self.schedule.play_off_games());
        match play_off.pop() {
            Some(found) if self.beats(found.result(), &found.incumbent) => found.entrant,
            _ => best_start,
        }
    }

    fn best_climb(&self, starts: &[Built]) -> Built {
        let mut climbers = self.climbers(starts);
        for stage in &STAGES {
            self.climb_by_turns(&mut climbers, stage);
            climbers = self.ranked(climbers, self.schedule.games_to_rank_climbers());
        }
        climbers.swap_remove(0).best
    }

    /// The best few of the `starts` and of the openings that the game offers.
    fn climbers(&self, starts: &[Built]) -> Vec<Climber> {
        let search = self.search;
        let games = self.schedule.games_to_rank_starts();
        let mut field = self.ranked(starts.to_vec(), games);

        let leader = field[0].clone();
        for opening in leader.game.openings(search.side, &leader.params) {
            if search.allows(&opening) {
                field.extend(changed(&leader, search.side, &opening));
            }
        }
        let best = self
            .ranked(field, games)
            .into_iter()
            .take(STAGES[0].climbers);
        best.map(|start| Climber::new(search, start)).collect()
    }

    /// The leaders share the stage's games. What one leaves unspent goes to the next, even past the leaders.
    fn climb_by_turns(&self, climbers: &mut [Climber], stage: &Stage) {
        let spent_by_end = (self.effort as f64 * stage.effort_by_end) as u64;
        let leaders = stage.climbers.min(climbers.len());
        for turn in 0..climbers.len() {
            let spent = self.lab.spent();
            let still_to_climb = leaders.saturating_sub(turn).max(1);
            let allowance = spent_by_end.saturating_sub(spent) / still_to_climb as u64;

            let peaks = climbers.iter().map(|climber| &climber.best);
            let sources: Vec<_> = self.search.ready.iter().chain(peaks).collect();
            let borrowed = self.search.borrowed_moves(&sources);
            self.climb(
                &mut climbers[turn],
                &borrowed,
                stage.pace,
                spent + allowance,
            );
        }
    }
}
