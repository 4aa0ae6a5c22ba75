//! A request with all its input checked, so that answering it cannot fail.

use crate::findings::{Finding, Subject};
use crate::input::{Input, within_limit};
use crate::play::{Lab, Watch};
use crate::questions::{self, Question, TakeRows};
use engine::Result;
use engine::scenario::Library;
use request::{DEFAULT_SEED, Request};
use std::sync::Arc;

pub struct Prepared {
    question: Box<dyn Question>,
    pub subject: Subject,
    /// What the author should be told of their input, each thing once.
    pub warnings: Vec<String>,
    pub seed: u64,
    /// That of its slowest game.
    pub slowness: u64,
}

impl Prepared {
    pub fn new(request: &Request, library: &Arc<Library>) -> Result<Self> {
        let mut input = Input::new(request, library);
        request.games.map_or(Ok(()), within_limit)?;
        let question = questions::checked(&request.ask, &mut input)?;
        within_limit(question.games().max(1))?;
        let subject = input.subject.unwrap_or_default();
        let warnings = input.warnings.into_iter().collect();
        Ok(Self {
            question,
            subject,
            warnings,
            seed: request.seed.unwrap_or(DEFAULT_SEED),
            slowness: input.slowness,
        })
    }

    /// About how many games it will play, at most.
    pub fn games(&self) -> u64 {
        self.question.games()
    }

    /// For a caller who will show only the JSON. A run is then spared the counts and the games behind its charts.
    pub fn want_figures_alone(&mut self) {
        self.question.want_figures_alone();
    }

    /// For a first answer that a better one will soon replace. A comparison of few games then takes no second look.
    pub fn want_a_glance(&mut self) {
        self.question.want_a_glance();
    }

    /// Plays on the threads of the caller's rayon pool.
    pub fn answer(&self, watch: &dyn Watch) -> Finding {
        self.answer_with_rows(watch, None)
    }

    /// The same. A `run` also hands every game's row to `take`, in order.
    pub fn answer_with_rows(&self, watch: &dyn Watch, take: Option<TakeRows>) -> Finding {
        let played = Default::default();
        let lab = Lab {
            slowness: self.slowness,
            ..Lab::new(self.seed, watch, &played)
        };
        let found = match take {
            Some(take) => self.question.answer_with_rows(&lab, take),
            None => self.question.answer(&lab),
        };
        let subject = self.subject.clone();
        let warnings = self.warnings.clone();
        Finding {
            subject,
            seed: self.seed,
            partial: watch.stopped(),
            warnings,
            found,
        }
    }
}
