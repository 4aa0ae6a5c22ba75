//! Hill climbing: rounds of moves from a policy, each of which may end in a step to a better one.

use super::candidate::changed;
use super::definition::Search;
use super::history::History;
use super::schedule::Schedule;
use super::searcher::Searcher;
use crate::play::{Entrant, Playable};
use engine::moves::Move;
use engine::scenario::Built;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// When every test has been tried in vain, it is tried again with another number, up to so many times.
const PASSES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// The heats are short, no conditions are invented, and the first fruitless round is the last.
    Quick,
    /// Conditions are also given tests that they never had.
    Thorough,
}

pub(super) struct Climber {
    pub(super) best: Built,
    history: History,
    /// How often it has run out of moves since its last step.
    pass: usize,
    /// The moves that seemed to gain in the last round, and were not taken.
    runners_up: Vec<Move>,
}

impl Climber {
    pub(super) fn new(search: &Search, start: Built) -> Self {
        Self {
            best: search.pinned(start),
            history: History::default(),
            pass: 0,
            runners_up: Vec::new(),
        }
    }

    fn step_to(&mut self, search: &Search, better: Built) {
        self.best = search.pinned(better);
        self.history.reopen();
        self.pass = 0;
    }
}

impl Entrant for Climber {
    fn game(&self, _version: usize) -> Option<Playable> {
        Some(self.best.game.clone())
    }
}

impl Search {
    /// The same policy in the form that is quickest to compile, if the search may put it so.
    fn pinned(&self, built: Built) -> Built {
        let pin = built.game.pinned(self.side);
        if pin == Move::default() || !self.allows(&pin) {
            return built;
        }
        changed(&built, self.side, &pin).unwrap_or(built)
    }
}

impl Searcher<'_> {
    /// Goes on `until` the search has spent so many games, or every move has been tried in vain.
    pub(super) fn climb(&self, climber: &mut Climber, borrowed: &[Move], pace: Pace, until: u64) {
        let schedule = match pace {
            Pace::Quick => self.schedule.quicker(),
            Pace::Thorough => self.schedule,
        };
        while self.lab.spent() < until && !self.is_stopped() {
            let field = self.field(climber, borrowed, pace, schedule);
            if field.is_empty() {
                if pace == Pace::Quick || climber.pass == PASSES {
                    return;
                }
                climber.pass += 1;
                climber.history.reopen();
                continue;
            }

            let spent_before = self.lab.spent();
            let carried_over = std::mem::take(&mut climber.runners_up);
            let outcome = self.round(&climber.best, field, carried_over, schedule);
            climber.runners_up = outcome.runners_up;

            let played_nothing = self.lab.spent() == spent_before;
            let side = self.search.side;
            let better = outcome
                .winner
                .and_then(|winner| changed(&climber.best, side, &winner));
            if let Some(better) = better {
                climber.step_to(self.search, better);
            } else if pace == Pace::Quick || played_nothing {
                climber.history.reopen();
                return;
            }
        }
    }

    /// The moves of the next round. New conditions are many, and get up to two thirds of the places
    /// and whatever the plain moves leave.
    fn field(
        &self,
        climber: &mut Climber,
        borrowed: &[Move],
        pace: Pace,
        schedule: Schedule,
    ) -> Vec<Move> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.new_dice().seed);
        let plain = self.search.plain_moves(&climber.best, borrowed);
        let invented = match pace {
            Pace::Thorough => self.search.invented_moves(&climber.best, climber.pass),
            Pace::Quick => Vec::new(),
        };
        let places = schedule.field_size();
        let kept_for_inventions = invented.len().min(places * 2 / 3);
        let history = &mut climber.history;
        let mut field = history.draw(plain, places - kept_for_inventions, &mut rng);
        let places_left = places - field.len();
        field.extend(history.draw(invented, places_left, &mut rng));
        field
    }
}
