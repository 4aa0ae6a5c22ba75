//! A study with everything checked, so that nothing can be refused once play has begun.

use super::contents::{Placed, Question, Study};
use super::{Order, standard};
use crate::files::{Kept, Texts};
use crate::{Failure, Outcome};
use engine::scenario::Library;
use engine::{Problem, Result};
use lab::{Edition, Prepared};
use request::{Ask, DEFAULT_SEED, Replay, Request, Rules, Which, Whole};
use serde_json::Value;
use std::path::Path;
use std::sync::Arc;

pub(super) struct Jobs {
    pub(super) order: Order,
    pub(super) study: Study,
    /// The games, reading from `files`.
    pub(super) library: Arc<Library>,
    pub(super) files: Arc<Kept>,
    /// The questions, then the scenarios.
    pub(super) all: Vec<Job>,
    /// The stem of the usual folder.
    pub(super) name: String,
    pub(super) credits: Vec<String>,
    pub(super) warnings: Vec<String>,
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

impl Jobs {
    pub(super) fn new(
        order: Order,
        study: Study,
        games: &Library,
        files: Arc<Kept>,
    ) -> Outcome<Self> {
        let name = engine::words::one_line(
            &Path::new(&order.source)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        let (library, mut questions) = (games.reading(files.clone()), study.questions.clone());
        let mut jobs = Self {
            order,
            study,
            library,
            files,
            name,
            all: Vec::new(),
            credits: Vec::new(),
            warnings: Vec::new(),
        };
        let (mut scenarios, mut problems) = (Vec::new(), Vec::new());
        for typed in jobs.study.scenarios.clone() {
            scenarios.push(
                jobs.scenario(&typed, &mut questions)
                    .map_err(|problem| typed.blame(problem))?,
            );
        }
        for question in questions {
            match jobs.question(&question) {
                Ok(job) => jobs.all.push(job),
                Err(why) if question.optional => jobs.warnings.push(format!(
                    "`{}` is left out: {}",
                    question.name,
                    why.message()
                )),
                Err(why) => problems.push(question.line.blame(why)),
            }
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
        if problems.is_empty() {
            Ok(jobs)
        } else {
            Err(Failure::BadInput(problems))
        }
    }

    /// Also adds the scenario's standard questions, if the study has none of its own.
    fn scenario(&mut self, typed: &Placed, questions: &mut Vec<Question>) -> Result<Job> {
        let request = self.completed(
            Ask::Portrait(Whole {
                scenario: typed.text.clone(),
            })
            .into(),
            None,
        );
        let built = lab::built(&self.library, &typed.text, &request.rules)?;
        let (scenario, credit) = (&built.scenario, Edition::of(&built.scenario)?.credit);
        if self.study.standard || self.study.questions.is_empty() {
            questions.extend(standard::questions(typed, &built, &self.study)?);
        }
        self.credits
            .extend(Some(credit).filter(|credit| !self.credits.contains(credit)));
        self.study
            .title
            .get_or_insert_with(|| scenario.title.clone());
        if !self.order.is_study {
            (self.name, self.study.description) =
                (scenario.name.clone(), Some(scenario.description.clone()));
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
        let read = Kept::new(self.files.clone(), "");
        let question = Prepared::new(&request, &self.library.reading(read.clone()))?;
        let (command, files) = (request.command(), read.texts().clone());
        Ok(Job {
            name: name.to_owned(),
            title,
            command,
            request,
            files,
            rules: None,
            question,
        })
    }

    /// The order comes first, then the question's own request, then the study.
    fn completed(&self, own: Request, usual: Option<u64>) -> Request {
        let (Self { order, study, .. }, mut rules): (_, Rules) = (self, own.rules.clone());
        let each = if matches!(own.ask, Ask::Compare(_) | Ask::Sweep(_)) {
            usize::MAX
        } else {
            1
        };
        for (side, named) in &study.rules.players {
            rules
                .players
                .entry(side.clone())
                .or_insert_with(|| named.iter().take(each).cloned().collect());
        }
        let key = |setting: &str| {
            setting
                .split('=')
                .next()
                .unwrap_or_default()
                .trim()
                .to_owned()
        };
        let is_ordered =
            |setting: &String| order.rules.contains(&("set".to_owned(), setting.clone()));
        let applies = |setting: &&String| {
            is_ordered(setting) || own.rules.set.iter().all(|own| key(own) != key(setting))
        };
        rules
            .set
            .extend(study.rules.set.iter().filter(applies).cloned());
        let games = order.games.or(own.games).or(study.games).or(usual);
        Request {
            rules,
            games,
            seed: order
                .seed
                .or(own.seed)
                .or(study.seed)
                .or(Some(DEFAULT_SEED)),
            ..own
        }
    }
}
