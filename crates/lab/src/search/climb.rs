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
    fn game(&self, _: usize) -> Option<Playable> {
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
    /// A climb that `invents` no conditions is a quick one, and ends with its first fruitless round.
    pub(super) fn climb(
        &self,
        climber: &mut Climber,
        borrowed: &[Move],
        invents: bool,
        until: u64,
    ) {
        let schedule = if invents {
            self.schedule
        } else {
            self.schedule.quicker()
        };
        while self.lab.spent() < until && !self.is_stopped() {
            let field = self.field(climber, borrowed, invents, schedule);
            if field.is_empty() {
                if !invents || climber.pass == PASSES {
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

            let side = self.search.side;
            let better = outcome
                .winner
                .and_then(|winner| changed(&climber.best, side, &winner));
            if let Some(better) = better {
                climber.step_to(self.search, better);
            } else if !invents || self.lab.spent() == spent_before {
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
        invents: bool,
        schedule: Schedule,
    ) -> Vec<Move> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.new_dice().seed);
        let plain = self.search.plain_moves(&climber.best, borrowed);
        let invented = match invents {
            true => self.search.invented_moves(&climber.best, climber.pass),
            false => Vec::new(),
        };
        let places = schedule.field();
        let kept_for_inventions = invented.len().min(places * 2 / 3);
        let mut field = climber
            .history
            .draw(plain, places - kept_for_inventions, &mut rng);
        field.extend(
            climber
                .history
                .draw(invented, places - field.len(), &mut rng),
        );
        field
    }
}
