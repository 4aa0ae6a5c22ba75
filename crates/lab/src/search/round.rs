//! One round of a climb: successive halving of a field of moves, against the incumbent.
//!
//! Once the field is small, the best moves of different keys also run combined. A move can win only
//! after that, since a combination is often better than any of its parts.

use super::candidate::Candidate;
use super::goal::{Demerit, FORGIVING, STRICT};
use super::schedule::{FEWEST_GAMES, FINALISTS, Schedule, THINNING, luck};
use super::searcher::Searcher;
use crate::findings::{Goal, Measured};
use crate::play::{Heat, Next, Stopping};
use engine::estimate::Estimate;
use engine::moves::Move;
use engine::scenario::Built;
use std::collections::HashSet;

/// A lead of so many half-widths wins without the longer heats.
const RUNAWAY: f64 = 3.0;
/// Moves are combined once the field is down to so many.
const FEW: usize = 48;
/// Combinations get at least so many places, however small the field.
const PLACES_FOR_COMBINATIONS: usize = FEW / THINNING;
/// The best two gains are tried at once, the best three, and so on.
const COMBINATIONS: [usize; 5] = [2, 3, 4, 6, 9];
/// In a short heat, a move that changes many games has the more to show in a longer one, and is
/// credited with this much of its half-width.
const OPTIMISM: f64 = 0.4;
/// A move seems to gain if it leads by so many half-widths.
const SEEMING_LEAD: f64 = 0.5;
/// A lead of less than this part of [`luck`] is not worth a step.
const LEAST_PART_OF_LUCK: f64 = 0.25;

/// A move that has changed none of so many games is given up.
const GAMES_TO_SEEM_IDLE: u64 = 100;

type Runner<'c> = crate::play::Runner<Candidate<'c>>;

#[derive(Default)]
pub(super) struct Outcome {
    pub(super) winner: Option<Move>,
    /// Other moves that seemed to gain, for the next round.
    pub(super) runners_up: Vec<Move>,
}

struct Round<'r> {
    searcher: &'r Searcher<'r>,
    goal: &'r Goal,
    incumbent: &'r Built,
    schedule: Schedule,
    /// The last round's runners-up, who are spared the first heat.
    carried_over: Vec<Move>,
    /// How many entered the heat that is being run.
    entered: usize,
    /// The games of each runner who finishes it.
    games: u64,
    has_combined: bool,
    outcome: Outcome,
}

impl Searcher<'_> {
    /// Looks for a move that beats the `incumbent`, among the `field` and those `carried_over`.
    pub(super) fn round(
        &self,
        incumbent: &Built,
        field: Vec<Move>,
        carried_over: Vec<Move>,
        schedule: Schedule,
    ) -> Outcome {
        let mut round = Round {
            searcher: self,
            goal: &self.search.goal,
            incumbent,
            schedule,
            carried_over,
            entered: field.len(),
            games: 0,
            has_combined: false,
            outcome: Outcome::default(),
        };
        let first_heat = round.next_heat(field.len());
        let field = round.candidates(field);
        let game = &incumbent.game;
        let is_settled =
            |all: &[Measured], arm: usize| arm == 0 || is_hopeless(&self.search.goal, &all[arm]);
        let stopping = Stopping {
            fewest: FEWEST_GAMES,
            is_settled: &is_settled,
        };
        self.lab.stopping(stopping).successive_halving(
            game.layout(),
            Some(game),
            field,
            first_heat,
            |runners| round.judge(runners),
        );
        round.outcome
    }
}

impl<'r> Round<'r> {
    fn candidates(&self, moves: Vec<Move>) -> Vec<Candidate<'r>> {
        let side = self.searcher.search.side;
        let candidate = |change| Candidate::new(self.incumbent, side, change);
        moves.into_iter().map(candidate).collect()
    }

    fn is_final(&self) -> bool {
        self.has_combined && self.entered <= FINALISTS
    }

    fn next_heat(&mut self, places: usize) -> Heat {
        let games = match self.is_final() {
            true => self.schedule.final_games,
            false => self.schedule.games_each(self.entered),
        };
        // Even in a quick round, no heat is shorter than the whole search's shortest.
        self.games = games.max(self.searcher.schedule.shortest);
        self.searcher.new_dice().heat(places, self.games)
    }

    /// After a heat, ends the round or says who runs in the next.
    fn judge(&mut self, runners: &mut Vec<Runner<'r>>) -> Next<Candidate<'r>> {
        if self.searcher.is_stopped() {
            return Next::End;
        }
        runners.retain(|runner| runner.result().games == self.games);
        drop_duplicates(runners);
        self.put_in_order(runners);
        let Some(leader) = runners.first() else {
            return Next::End;
        };

        if self.has_won(leader) {
            let winner = &leader.entrant.change;
            self.outcome
                .runners_up
                .retain(|other| !other.clashes_with(winner));
            self.outcome.winner = Some(winner.clone());
            return Next::End;
        }
        if self.is_final() {
            self.outcome.runners_up.clear();
            return Next::End;
        }

        let places = (self.entered / THINNING).max(FINALISTS);
        let mut newcomers = std::mem::take(&mut self.carried_over);
        if newcomers.is_empty() && !self.has_combined && places <= FEW {
            self.has_combined = true;
            self.outcome.runners_up = self.best_of_each_key(runners);
            newcomers = self.combinations(runners);
            newcomers.truncate(places.max(PLACES_FOR_COMBINATIONS));
        }
        self.entered = places.min(runners.len()) + newcomers.len();
        Next::Heat {
            heat: self.next_heat(places),
            newcomers: self.candidates(newcomers),
        }
    }

    fn has_won(&self, leader: &Runner) -> bool {
        let gain = self.goal.gain(leader.result());
        let breach = self.goal.breach(&leader.result().metrics, STRICT);
        let incumbents_breach = self.goal.breach(&leader.incumbent.metrics, STRICT);
        // A doubtful gain is taken, since what proves idle is taken out again at the end.
        let least_gain = f64::max(
            SEEMING_LEAD * gain.half_width(),
            LEAST_PART_OF_LUCK * luck(&leader.incumbent, self.goal.metric),
        );
        let gains = gain.mean > least_gain;

        let is_far_ahead = gains && gain.mean > RUNAWAY * gain.half_width();
        let runs_away = self.has_combined && is_far_ahead && breach == 0.0;
        let is_better = breach < incumbents_breach || (breach == incumbents_breach && gains);
        runs_away || (self.is_final() && is_better)
    }

    /// The most promising first, taken by turns on a strict and on a forgiving view of the limits.
    fn put_in_order(&self, runners: &mut Vec<Runner<'r>>) {
        let strictly = self.ranking(runners, |played| self.schedule.margin(played));
        let forgivingly = self.ranking(runners, |_| FORGIVING);
        let mut waiting: Vec<_> = runners.drain(..).map(Some).collect();
        for (strict_pick, forgiving_pick) in strictly.into_iter().zip(forgivingly) {
            runners.extend(waiting[strict_pick].take());
            runners.extend(waiting[forgiving_pick].take());
        }
    }

    /// Indices into `runners`, the best first.
    fn ranking(&self, runners: &[Runner], margin: impl Fn(&Measured) -> f64) -> Vec<usize> {
        let optimism = if runners.len() > FINALISTS {
            OPTIMISM
        } else {
            0.0
        };
        let demerit = |runner: &Runner| {
            let played = runner.result();
            let mut demerit = self.goal.demerit(&played.metrics, margin(played));
            demerit.loss -= optimism * self.goal.gain(played).half_width();
            demerit
        };
        let demerits: Vec<Demerit> = runners.iter().map(demerit).collect();
        let mut ranking: Vec<usize> = (0..runners.len()).collect();
        ranking.sort_by(|&a, &b| demerits[a].order(&demerits[b]));
        ranking
    }

    /// Of the moves that seem to gain, the first that touches each key.
    fn best_of_each_key(&self, runners: &[Runner]) -> Vec<Move> {
        let mut best: Vec<Move> = Vec::new();
        for runner in runners {
            let change = &runner.entrant.change;
            let gain = self.goal.gain(runner.result());
            let seems_to_gain = gain.mean > SEEMING_LEAD * gain.half_width();
            if seems_to_gain && !best.iter().any(|other| other.clashes_with(change)) {
                best.push(change.clone());
            }
        }
        best
    }

    /// Moves that would be good together if their effects added up.
    fn combinations(&self, runners: &[Runner]) -> Vec<Move> {
        let gains = &self.outcome.runners_up;
        let best_few = COMBINATIONS
            .into_iter()
            .filter_map(|count| gains.get(..count));
        let mut combinations: Vec<Move> = best_few.map(Move::combined).collect();
        if !self.goal.limits.is_empty() {
            combinations.extend(self.best_pairs(runners));
        }
        combinations
    }

    /// One move may break a limit that another restores. Gives the most promising pair for each two keys.
    fn best_pairs(&self, runners: &[Runner]) -> Vec<Move> {
        struct Pair<'m> {
            moves: [&'m Move; 2],
            demerit: Demerit,
        }
        let mut pairs = Vec::new();
        for (place, one) in runners.iter().enumerate() {
            for other in &runners[..place] {
                if one.entrant.change.clashes_with(&other.entrant.change) {
                    continue;
                }
                let expected = added_up(one.result(), other.result());
                let margin = self.schedule.margin(&one.incumbent);
                pairs.push(Pair {
                    moves: [&one.entrant.change, &other.entrant.change],
                    demerit: self.goal.demerit(&expected, margin),
                });
            }
        }
        pairs.sort_by(|a, b| a.demerit.order(&b.demerit));
        let mut keys_seen = HashSet::new();
        pairs.retain(|pair| {
            let mut first_keys = pair.moves.map(|change| change.keys().next());
            first_keys.sort();
            keys_seen.insert(first_keys)
        });
        pairs
            .iter()
            .map(|pair| Move::combined(pair.moves))
            .collect()
    }
}

/// Whether a runner may as well leave its heat. Under limits, one that loses may yet be wanted for keeping them.
fn is_hopeless(goal: &Goal, played: &Measured) -> bool {
    let gain = goal.gain(played);
    let seems_to_lose = gain.mean < -SEEMING_LEAD * gain.half_width();
    let is_idle = played.games >= GAMES_TO_SEEM_IDLE && played.is_unchanged();
    is_idle || (seems_to_lose && goal.limits.is_empty())
}

/// The metrics of `one`, each moved by as much as the `other` moved it from the incumbent's.
fn added_up(one: &Measured, other: &Measured) -> Vec<Estimate> {
    let moved = |(metric, estimate): (usize, &Estimate)| {
        let by = other.difference(metric).mean;
        Estimate {
            mean: estimate.mean + by,
            low: estimate.low + by,
            high: estimate.high + by,
        }
    };
    one.metrics.iter().enumerate().map(moved).collect()
}

/// Of the runners that played alike only the plainest goes on, and none that played like the incumbent.
fn drop_duplicates(runners: &mut Vec<Runner>) {
    let fingerprint = |played: &Measured| -> Vec<u64> {
        played
            .metrics
            .iter()
            .map(|estimate| estimate.mean.to_bits())
            .collect()
    };
    let mut seen = HashSet::new();
    seen.extend(runners.first().map(|runner| fingerprint(&runner.incumbent)));
    runners.sort_by_cached_key(|runner| runner.entrant.change.size());
    runners.retain(|runner| seen.insert(fingerprint(runner.result())));
}
