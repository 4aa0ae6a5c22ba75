//! A study with everything checked, so that nothing can be refused once play has begun.

use super::manifest::Saved;
use super::order::{Order, Request};
use super::sources::{Files, Sources};
use super::{Asking, Study, Written, question, standard};
use crate::flags::{self, DEFAULT_SEED, Output, Rules};
use crate::{games, progress, terminal};
use engine::Result;
use engine::scenario::Built;
use lab::{Answer, Lab, Portrait, Question, Watch};
use serde_json::Value;
use std::path::Path;

/// Games played to learn what a question's figures are called.
const REHEARSAL: u64 = 32;

pub(crate) struct Plan {
    pub(super) request: Request,
    pub(super) sources: Sources,
    /// The questions, then the scenarios.
    pub(super) jobs: Vec<Job>,
    pub(super) study: Study,
    name: String,
    pub(super) credits: Vec<String>,
}

pub(super) struct Job {
    pub(super) name: String,
    pub(super) words: Vec<String>,
    pub(super) seed: u64,
    /// The author's files that its answer depends on.
    pub(super) files: Files,
    /// For a scenario: every parameter's value.
    pub(super) rules: Option<Value>,
    pub(super) title: String,
    pub(super) question: Box<dyn Question>,
    /// The question with very few games, where only an answer can tell what its figures are called.
    pub(super) rehearsal: Option<Box<dyn Question>>,
}

impl Plan {
    pub(crate) fn new(Order { request, sources, study }: Order) -> Result<Self> {
        let name = Path::new(&request.source).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut plan = Self { request, sources, study, name, jobs: Vec::new(), credits: Vec::new() };
        let mut questions = plan.study.questions.clone();
        let mut scenarios = Vec::new();
        for typed in plan.study.scenarios.clone() {
            scenarios.push(plan.scenario(&typed, &mut questions).map_err(|problem| typed.blame(problem))?);
        }
        let mut problems = Vec::new();
        for asking in &questions {
            match plan.question(asking) {
                Ok(job) => plan.jobs.push(job),
                Err(problem) if asking.optional => {
                    terminal::warn(&format!("`{}` is left out: {}", asking.name.text, problem.message()));
                }
                Err(problem) => problems.push(asking.line.blame(problem)),
            }
        }
        if let Some(last) = problems.pop() {
            problems.iter().for_each(|problem| terminal::aside(&format!("{problem}\n")));
            return Err(last);
        }
        for mut job in scenarios {
            // A question may well be named after its scenario, and two scenario files alike.
            while plan.jobs.iter().any(|other| other.name == job.name) {
                job.name += "-rules";
            }
            plan.jobs.push(job);
        }
        Ok(plan)
    }

    /// Also adds the scenario's standard questions, if the study has none of its own.
    fn scenario(&mut self, typed: &Written, questions: &mut Vec<Asking>) -> Result<Job> {
        let rules: Vec<_> = question::shared_rules(&self.study, false).cloned().collect();
        let (built, files) = self.sources.lend(|library| Rules::of(&rules).built(library, &typed.text))?;
        let Built { scenario, params, .. } = &built;
        if self.study.questions.is_empty() {
            questions.extend(standard::questions(typed, &built, &self.study)?);
        }
        let credit = games::edition(scenario).credit.to_owned();
        self.credits.extend(Some(credit).filter(|credit| !self.credits.contains(credit)));
        self.study.title.get_or_insert_with(|| scenario.title.clone());
        if !self.request.is_study {
            self.name.clone_from(&scenario.name);
            self.study.description = Some(scenario.description.clone());
        }
        let seed = self.request.seed.or(self.study.seed).unwrap_or(DEFAULT_SEED);
        let (name, title) = (scenario.name.clone(), scenario.title.clone());
        let resolved = params.iter().map(|param| (&param.key, serde_json::json!(param.value))).collect();
        let portrait = Portrait::new(built, self.request.games.or(self.study.games));
        let mut words = ["replay", &typed.text, "--game", "median"].map(str::to_owned).to_vec();
        words.extend(rules.into_iter().flat_map(|(flag, value)| [format!("--{flag}"), value]));
        let words = question::with_flag(
            question::with_flag(words, "--games", Some(portrait.games())),
            "--seed",
            Some(seed),
        );
        Ok(Job {
            name,
            title,
            words,
            seed,
            files,
            rules: Some(resolved),
            question: Box::new(portrait),
            rehearsal: None,
        })
    }

    fn question(&mut self, asking: &Asking) -> Result<Job> {
        let words = question::complete(asking, &self.study, &self.request)?;
        let mut prepare = |words: &[String]| {
            let asked = question::parse(words)?;
            let (analysis, shared) = asked.parts();
            self.sources.lend(|library| Ok((analysis.prepare(shared, library)?, shared.play.seed())))
        };
        let ((question, seed), files) = prepare(&words)?;
        let named = self.study.figures.iter().any(|choice| choice.part.text == asking.name.text);
        let brief = (named && question.figures().is_none())
            .then(|| prepare(&question::with_flag(words.clone(), "--games", Some(REHEARSAL))));
        let rehearsal = brief.transpose()?.map(|((question, _), _)| question);
        let title = asking.title.clone().unwrap_or_else(|| question::usual_title(&words[0]));
        Ok(Job {
            name: asking.name.text.clone(),
            title,
            words,
            seed,
            files,
            rules: None,
            question,
            rehearsal,
        })
    }

    /// The stem of the usual folder.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The most games still to be played.
    pub(crate) fn games(&self, saved: &[Saved]) -> u64 {
        let unanswered = self.jobs.iter().filter(|job| job.saved(saved).is_none());
        unanswered.fold(0, |games: u64, job| games.saturating_add(job.question.games()))
    }

    /// An answer for each job in order, or for as many as were begun before Ctrl-C.
    pub(crate) fn answer(&self, saved: &[Saved], watch: &progress::Progress, output: &Output) -> Vec<Saved> {
        let answer = |job: &Job| {
            let answer = job.saved(saved).cloned().unwrap_or_else(|| {
                watch.say(output, &format!("Playing: {}", job.title));
                job.question.answer(&Lab { seed: job.seed, watch })
            });
            Saved { name: job.name.clone(), words: job.words.clone(), files: job.files.clone(), answer }
        };
        let begun = self.jobs.iter().enumerate().take_while(|(place, _)| *place == 0 || !watch.stopped());
        begun.map(|(_, job)| answer(job)).collect()
    }
}

impl Job {
    pub(super) fn saved<'s>(&self, saved: &'s [Saved]) -> Option<&'s Answer> {
        saved
            .iter()
            .find(|saved| saved.words == self.words && saved.files == self.files)
            .map(|saved| &saved.answer)
    }

    pub(super) fn command(&self) -> String {
        let words = self.words.iter().map(flags::quoted);
        format!("playtest {}", words.collect::<Vec<_>>().join(" "))
    }
}
