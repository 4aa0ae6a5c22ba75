//! A study with everything checked, so that nothing can be refused once play has begun.

use super::contents::{Located, Question, Study};
use super::{PackOptions, standard};
use crate::files::{RecordingFiles, Texts};
use crate::{Failure, Outcome};
use engine::scenario::Library;
use engine::{Problem, Result};
use lab::{GameDefaults, Prepared};
use request::{Ask, DEFAULT_SEED, Replay, Request, Which, Whole};
use serde_json::Value;
use std::path::Path;
use std::sync::Arc;

pub(super) struct Jobs {
    pub(super) options: PackOptions,
    pub(super) study: Study,
    /// The games, reading from `files`.
    pub(super) library: Arc<Library>,
    pub(super) files: Arc<RecordingFiles>,
    /// The questions, then the scenarios.
    pub(super) all: Vec<Job>,
    /// The stem of the usual folder.
    pub(super) name: String,
    pub(super) credits: Vec<String>,
    pub(super) warnings: Vec<String>,
    pub(super) entries: Vec<PackEntry>,
}

/// One of a pack's questions, whether or not it will be asked.
pub struct PackEntry {
    pub name: String,
    pub title: String,
    pub is_left_out: bool,
    /// Why it cannot be asked.
    pub fault: Option<Problem>,
}

pub(super) struct Job {
    pub(super) name: String,
    pub(super) title: String,
    pub(super) request: Request,
    /// What to type to see it alone, or more of it.
    pub(super) command: String,
    /// The author's files that its finding depends on.
    pub(super) files: Texts,
    /// For a scenario: every parameter's value.
    pub(super) rules: Option<Value>,
    pub(super) question: Prepared,
}

impl Job {
    pub(super) fn is_scenario(&self) -> bool {
        self.rules.is_some()
    }
}

impl Jobs {
    pub(super) fn new(
        options: PackOptions,
        study: Study,
        games: &Library,
        files: Arc<RecordingFiles>,
    ) -> Outcome<Self> {
        let (jobs, problems) = Self::gather(options, study, games, files)?;
        if problems.is_empty() {
            Ok(jobs)
        } else {
            Err(Failure::BadInput(problems))
        }
    }

    /// Those that are sound, and what is wrong with the others.
    pub(super) fn gather(
        options: PackOptions,
        study: Study,
        games: &Library,
        files: Arc<RecordingFiles>,
    ) -> Result<(Self, Vec<Problem>)> {
        let stem = Path::new(&options.source).file_stem().unwrap_or_default();
        let name = engine::words::one_line(&stem.to_string_lossy());
        let library = games.reading(files.clone());
        let mut questions = study.questions.clone();
        let mut jobs = Self {
            options,
            study,
            library,
            files,
            name,
            all: Vec::new(),
            credits: Vec::new(),
            warnings: Vec::new(),
            entries: Vec::new(),
        };
        let mut scenarios = Vec::new();
        for typed in jobs.study.scenarios.clone() {
            scenarios.push(
                jobs.scenario(&typed, &mut questions)
                    .map_err(|problem| typed.blame(problem))?,
            );
        }
        jobs.arrange(&mut questions);
        let mut problems = Vec::new();
        for question in questions {
            problems.extend(jobs.add(&question));
        }
        for mut job in scenarios {
            // A question may well be named after its scenario, and two scenario files alike.
            while jobs.all.iter().any(|other| other.name == job.name) {
                job.name += "-rules";
            }
            jobs.all.push(job);
        }
        jobs.warnings.extend(
            jobs.all
                .iter()
                .flat_map(|job| job.question.warnings.clone()),
        );
        Ok((jobs, problems))
    }

    /// Puts the `questions` in the study's sequence, and forgets the figures of those that it leaves out.
    fn arrange(&mut self, questions: &mut [Question]) {
        let Study {
            sequence,
            leave_out,
            figures,
            ..
        } = &mut self.study;
        let place = |question: &Question| sequence.iter().position(|it| it.text == question.name);
        questions.sort_by_key(|question| place(question).unwrap_or(usize::MAX));
        figures.retain(|choice| leave_out.iter().all(|it| it.text != choice.part.text));
        // A standard question may come and go as the rules change, so this is no error.
        for Located { text, .. } in sequence.iter().chain(&*leave_out) {
            if questions.iter().all(|question| question.name != *text) {
                let warning =
                    format!("this pack has no question called `{text}` to move or leave out");
                self.warnings.push(warning);
            }
        }
    }

    /// Gives what is wrong with a question that must be asked.
    fn add(&mut self, question: &Question) -> Option<Problem> {
        let usual_title = question.request.as_ref().map(Request::title);
        let title = question.title.clone().or(usual_title.ok());
        let mut entry = PackEntry {
            name: question.name.clone(),
            title: title.unwrap_or_else(|| question.name.clone()),
            is_left_out: self
                .study
                .leave_out
                .iter()
                .any(|it| it.text == question.name),
            fault: None,
        };
        if !entry.is_left_out {
            match self.question(question) {
                Ok(job) => self.all.push(job),
                Err(why) if question.optional => {
                    let warning = format!("`{}` is left out: {}", question.name, why.message());
                    self.warnings.push(warning);
                    return None;
                }
                Err(why) => entry.fault = Some(why),
            }
        }
        let problem = entry.fault.clone().map(|why| question.ask.blame(why));
        self.entries.push(entry);
        problem
    }

    /// Also adds the scenario's standard questions, if the study has none of its own.
    fn scenario(&mut self, typed: &Located, questions: &mut Vec<Question>) -> Result<Job> {
        let request = self.completed(
            Ask::Portrait(Whole {
                scenario: typed.text.clone(),
            })
            .into(),
            None,
        );
        let built = lab::built(&self.library, &typed.text, &request.rules)?;
        let scenario = &built.scenario;
        let credit = GameDefaults::of(scenario)?.credit;
        if self.study.standard || self.study.questions.is_empty() {
            questions.extend(standard::questions(typed, &built, &self.study)?);
        }
        if !self.credits.contains(&credit) {
            self.credits.push(credit);
        }
        self.study
            .title
            .get_or_insert_with(|| scenario.title.clone());
        if !self.options.is_study {
            self.name = scenario.name.clone();
            self.study.description = Some(scenario.description.clone());
        }
        let job = self.job(&scenario.name, scenario.title.clone(), request)?;
        let ask = Ask::Replay(Replay {
            scenario: typed.text.clone(),
            game: Some(Which::Median),
            brief: false,
        });
        let command = Request {
            ask,
            games: Some(job.question.games()),
            ..job.request.clone()
        }
        .command();
        let rules = Some(
            built
                .params
                .iter()
                .map(|param| (&param.key, serde_json::json!(param.value)))
                .collect(),
        );
        Ok(Job {
            command,
            rules,
            ..job
        })
    }

    fn question(&self, question: &Question) -> Result<Job> {
        let request = self.completed(question.request.clone()?, question.usual);
        if matches!(request.ask, Ask::Params(_) | Ask::Replay(_) | Ask::List(_)) {
            return Err(Problem::new(format!(
                "`{}` is not a question that a study can ask",
                request.name()
            ))
            .help("a pack already shows each scenario's numbers and a typical game"));
        }
        if matches!(&request.ask, Ask::Check(check) if check.template) {
            return Err(Problem::new("a pack has no blank sheet")
                .help("give --template to `playtest check` itself"));
        }
        self.job(
            &question.name,
            question.title.clone().unwrap_or_else(|| request.title()),
            request,
        )
    }

    fn job(&self, name: &str, title: String, request: Request) -> Result<Job> {
        let read = RecordingFiles::new(self.files.clone(), "");
        let question = Prepared::new(&request, &self.library.reading(read.clone()))?;
        let files = read.texts().clone();
        Ok(Job {
            name: name.to_owned(),
            title,
            command: request.command(),
            request,
            files,
            rules: None,
            question,
        })
    }

    /// The pack's options come first, then the question's own request, then the study.
    fn completed(&self, own: Request, usual_games: Option<u64>) -> Request {
        let Self { options, study, .. } = self;
        let mut rules = own.rules.clone();
        let takes_several = matches!(own.ask, Ask::Compare(_) | Ask::Sweep(_));
        for (side, policies) in &study.rules.players {
            let mut policies = policies.clone();
            if !takes_several {
                policies.truncate(1);
            }
            rules.players.entry(side.clone()).or_insert(policies);
        }
        for setting in &study.rules.set {
            let is_an_option = options.rules.contains(&("set".to_owned(), setting.clone()));
            let is_overridden = own.rules.set.iter().any(|own| key(own) == key(setting));
            if is_an_option || !is_overridden {
                rules.set.push(setting.clone());
            }
        }
        let seed = options.seed.or(own.seed).or(study.seed);
        Request {
            rules,
            games: options.games.or(own.games).or(study.games).or(usual_games),
            seed: seed.or(Some(DEFAULT_SEED)),
            ask: own.ask,
        }
    }
}

/// The key of a `key=value`.
fn key(setting: &str) -> &str {
    setting.split('=').next().unwrap_or_default().trim()
}
