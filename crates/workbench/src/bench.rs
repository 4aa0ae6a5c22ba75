//! All that the server holds, and the calls that the page makes of it.

use crate::answers::{Answered, tell};
use crate::draft::{Draft, UNSAVED};
use crate::edit::{Edit, edited};
use crate::folder::Root;
use crate::job::{Jobs, Reply, locked};
use crate::{figures, live, logs, view};
use engine::params::Value as Setting;
use engine::scenario::{Manuscript, Scenario};
use engine::{Problem, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use request::Request;
use serde::Deserialize;
use serde_json::{Value, json};
use session::{Failure, Outcome};
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::{Arc, Mutex};

const ANSWERS_KEPT: usize = 40;

pub(crate) struct Bench {
    pub(crate) root: Root,
    first: Option<String>,
    drafts: Mutex<HashMap<String, Draft>>,
    answers: Mutex<VecDeque<Arc<Answered>>>,
    jobs: Jobs,
    /// The live results have threads of their own, so that a long search cannot hold them up.
    questions: ThreadPool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Call {
    /// What there is to open.
    Shelf,
    /// A new draft of a built-in scenario.
    Begin {
        from: String,
        title: String,
    },
    /// The draft that `playtest open` gives for a built-in scenario.
    Resume(String),
    /// Puts a log of real games, given in base 64, in the folder.
    Log {
        name: String,
        bytes: String,
    },
    /// Those of the log of that name.
    Sheets(String),
    Stop(String),
    /// About the draft of that name.
    Draft(String, Wish),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Wish {
    Standing,
    View,
    /// With the revision that the author saw. If the draft has moved on, only an edit is made.
    Change(u64, Change),
    Policies,
    Board,
    Live {
        ticket: String,
        rules: u32,
    },
    Ask {
        ticket: String,
        request: Box<Request>,
    },
    Figure {
        answer: u64,
        chart: usize,
        ending: Option<String>,
    },
    Pack {
        ticket: String,
        games: Option<u64>,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Change {
    Edit {
        edits: Vec<Edit>,
        gesture: Option<String>,
    },
    Undo,
    Redo,
    /// With the clash that the author has chosen to write over.
    Save(Option<u32>),
    Theirs,
}

impl Bench {
    /// `first` is a file, or a built-in scenario, whose draft is taken up again if there is one.
    pub(crate) fn new(root: Root, first: Option<String>) -> Outcome<Self> {
        let (questions, (drafts, answers, jobs)) = (
            ThreadPoolBuilder::new().build().map_err(crate::failed)?,
            Default::default(),
        );
        let mut bench = Self {
            root,
            first: None,
            drafts,
            answers,
            jobs,
            questions,
        };
        bench.first = match first {
            Some(built_in) if !built_in.contains('.') => Some(bench.resume(&built_in)?),
            file => file,
        };
        Ok(bench)
    }

    /// The last line is `done`, or else `refused`.
    pub(crate) fn answer(&self, call: Call, reply: &Reply) {
        let outcome = match call {
            Call::Shelf => Ok(self.shelf()),
            Call::Begin { from, title } => self
                .begin(&from, &title)
                .map(Value::from)
                .map_err(Failure::from),
            Call::Resume(built_in) => self
                .resume(&built_in)
                .map(Value::from)
                .map_err(Failure::from),
            Call::Log { name, bytes } => logs::keep(&self.root, &name, &bytes)
                .map(Value::from)
                .map_err(Failure::from),
            Call::Sheets(log) => logs::sheets(&self.root, &log)
                .map(Value::from)
                .map_err(Failure::from),
            Call::Stop(ticket) => {
                self.jobs.stop(&ticket);
                Ok(Value::Null)
            }
            Call::Draft(name, wish) => self.grant(&name, wish, reply),
        };
        let refusal = |problems: &[Problem]| json!({ "refused": problems.iter().map(view::problem).collect::<Vec<_>>() });
        reply.send(match outcome {
            Ok(done) => json!({ "done": done }),
            Err(Failure::BadInput(problems)) => refusal(&problems),
            Err(Failure::Other(cause)) => refusal(&[Problem::new(cause)]),
            Err(Failure::Stopped) => {
                refusal(&[Problem::new("it was stopped, and no file was changed")])
            }
        });
    }

    /// The TOML files, and the drafts that are not yet files.
    fn names(&self) -> BTreeSet<String> {
        let unsaved = self
            .root
            .list(UNSAVED)
            .into_iter()
            .filter_map(|name| name.strip_suffix(".json").map(str::to_owned));
        self.root
            .list("")
            .into_iter()
            .chain(unsaved)
            .filter(|name| crate::draft::check_name(name).is_ok())
            .collect()
    }

    fn shelf(&self) -> Value {
        let library = self.root.library();
        let about = |it: &Scenario| json!({ "name": it.name, "title": it.title, "about": it.description, "base": it.base() });
        let built_in: Vec<_> = library
            .scenario_names()
            .iter()
            .filter_map(|name| library.scenario(&engine::names::built_in(name)).ok())
            .collect();
        let own = self.names().into_iter().filter_map(|name| {
            // Opening it will say what is wrong.
            let Ok(draft) = Draft::open(&self.root, &name) else {
                return Some(json!({ "name": name, "title": name, "saved": true }));
            };
            // A policy or a study is sound TOML, but no scenario.
            let title = match view::scenario(&draft, &self.root) {
                Ok(scenario) => scenario.title,
                Err(_) if !draft.is_saved() || Manuscript::parse(&name, draft.text()).is_err() => {
                    name.clone()
                }
                Err(_) => return None,
            };
            Some(json!({ "name": name, "title": title, "saved": draft.is_saved() }))
        });
        let built_in: Vec<_> = built_in.iter().map(about).collect();
        json!({ "folder": self.root.path().to_string_lossy(), "first": self.first, "logs": logs::list(&self.root), "builtIn": built_in, "own": own.collect::<Vec<_>>() })
    }

    fn resume(&self, built_in: &str) -> Result<String> {
        let name = format!("my-{built_in}.toml");
        if self.names().contains(&name) {
            return Ok(name);
        }
        self.begin(built_in, &format!("My {}", engine::words::label(built_in)))
    }

    fn begin(&self, from: &str, title: &str) -> Result<String> {
        let (library, mut drafts) = (self.root.library(), locked(&self.drafts));
        if !library.scenario_names().contains(&from) {
            return Err(Problem::new(format!(
                "there is no built-in scenario called `{from}`"
            )));
        }
        // An example is copied, so that its rules can be taken out as well as changed.
        let example = library
            .built_in
            .iter()
            .find(|(path, _)| *path == format!("examples/{from}.toml"));
        let text = example.map_or(
            format!("format = 1\nextends = \"{from}\"\n"),
            |(_, text)| text.replace("\r\n", "\n"),
        );
        let (mut manuscript, title) = (
            Manuscript::parse(from, &text)?,
            title.chars().take(100).collect::<String>(),
        );
        manuscript.set("title", &Setting::from(title.trim()), "");
        let words = title
            .to_lowercase()
            .chars()
            .take(50)
            .map(|it| if it.is_alphanumeric() { it } else { ' ' })
            .collect::<String>();
        let (stem, taken) = (
            words.split_whitespace().collect::<Vec<_>>().join("-"),
            self.names(),
        );
        // In a pack, a scenario's folder has its name, beside those of the questions.
        let stem = if stem.contains('-') {
            stem
        } else {
            format!("my-{}", if stem.is_empty() { from } else { &stem })
        };
        let name = self
            .root
            .unused(&stem, "toml", |name| !taken.contains(name));
        drafts.insert(
            name.clone(),
            Draft::new(&self.root, name.clone(), manuscript.to_string())?,
        );
        Ok(name)
    }

    /// Does `work` on the draft, once it has been compared with its files.
    fn with<T>(&self, name: &str, work: impl FnOnce(&mut Draft) -> Result<T>) -> Result<T> {
        let mut drafts = locked(&self.drafts);
        let draft = match drafts.entry(name.to_owned()) {
            std::collections::hash_map::Entry::Occupied(open) => open.into_mut(),
            std::collections::hash_map::Entry::Vacant(place) => {
                place.insert(Draft::open(&self.root, name)?)
            }
        };
        draft.look_outside(&self.root).and_then(|()| work(draft))
    }

    fn grant(&self, name: &str, wish: Wish, reply: &Reply) -> Outcome<Value> {
        let (root, now) = (&self.root, || self.with(name, |draft| Ok(draft.snapshot())));
        let played =
            || now().inspect(|draft| reply.send(json!({ "playing": draft.checksums()[0] })));
        Ok(match wish {
            Wish::Standing => self.with(name, |draft| Ok(view::standing(draft)))?,
            Wish::View => view::view(&now()?, root),
            Wish::Change(revision, change) => {
                let (news, draft) = self.with(name, |draft| {
                    let news = match draft.revision == revision {
                        true => self.change(draft, change)?,
                        false => Some(self.change_late(draft, change)?),
                    };
                    Ok((news, draft.snapshot()))
                })?;
                // The page can start the live results on this, while the forms are still being worked out.
                reply.send(json!({ "standing": view::standing(&draft), "news": news }));
                view::view(&draft, root)
            }
            Wish::Policies => self.policies(&view::scenario(&now()?, root)?)?,
            Wish::Board => figures::board(&now()?, root)?,
            Wish::Live { ticket, rules } => match (self.jobs.start(ticket, reply), now()?) {
                (job, draft) if draft.checksums()[0] == rules => live::play(&draft, root, &job)?,
                _ => Value::Null,
            },
            Wish::Ask { ticket, request } => {
                let (job, session) = (self.jobs.start(ticket, reply), played()?.session(root));
                let finding = self.questions.install(|| session.ask(&request, &job))?;
                let (mut answered, mut told) = tell(&request, &finding)?;
                let mut answers = locked(&self.answers);
                answered.id = answers.back().map_or(0, |last| last.id + 1);
                told["id"] = answered.id.into();
                answers.push_back(answered.into());
                if answers.len() > ANSWERS_KEPT {
                    answers.pop_front();
                }
                told
            }
            Wish::Figure {
                answer,
                chart,
                ending,
            } => {
                let answered = locked(&self.answers)
                    .iter()
                    .find(|it| it.id == answer)
                    .cloned();
                let answered = answered.ok_or_else(|| {
                    Problem::new("this answer is too old to draw").help("ask the question again")
                })?;
                figures::figure(&now()?, &answered, chart, ending.as_deref())?
            }
            Wish::Pack { ticket, games } => {
                let (job, draft) = (self.jobs.start(ticket, reply), played()?);
                self.questions
                    .install(|| figures::pack(&draft, root, games, &job))?
            }
        })
    }

    /// Gives word of any version that was copied to a file.
    fn change(&self, draft: &mut Draft, change: Change) -> Result<Option<String>> {
        let root = &self.root;
        Ok(match change {
            Change::Edit { edits, gesture } => draft
                .change(root, edited(draft, root, &edits)?, gesture)
                .map(|()| None)?,
            Change::Undo => kept_as(
                "This is the saved file. Your unsaved work",
                &draft.undo(root)?,
            ),
            Change::Redo => draft.redo(root).map(|()| None)?,
            Change::Save(seen) => kept_as(
                "Saved. The version that was in the file",
                &draft.save(root, seen)?,
            ),
            Change::Theirs => kept_as(
                "This is the file’s version. Yours",
                &draft.take_theirs(root)?,
            ),
        })
    }

    /// For a page that had not yet heard of another change. Its own edit is never dropped. Gives word of what happened.
    fn change_late(&self, draft: &mut Draft, change: Change) -> Result<String> {
        let root = &self.root;
        let outcome = match change {
            Change::Edit { edits, .. }
                if edits.iter().any(|edit| matches!(edit, Edit::Text(_))) =>
            {
                let copies = draft.type_over(root, edited(draft, root, &edits)?)?;
                kept_as("Your typing stands, and the other version", &copies).unwrap_or_default()
            }
            Change::Edit { edits, .. } => {
                draft.change(root, edited(draft, root, &edits)?, None)?;
                draft.fall_behind(root)?;
                "Your change was made to it as it now stands.".to_owned()
            }
            _ => "This is how it now stands: look it over, and then try again.".to_owned(),
        };
        Ok(format!(
            "This scenario has just been changed somewhere else. {outcome}"
        ))
    }

    /// For each side, the built-in policies and then the author's files of them.
    fn policies(&self, scenario: &Scenario) -> Result<Value> {
        let of_side = |side| {
            let built_in = scenario
                .built_in_policies(side)?
                .into_iter()
                .map(|it| (it.name.clone(), it));
            let folder = scenario.copies_folder(side);
            let files = self
                .root
                .list(folder)
                .into_iter()
                .map(|name| format!("{folder}/{name}"));
            let own = files
                .filter_map(|name| Some((name.clone(), scenario.find_policy(side, &name).ok()?)));
            Ok(built_in
                .chain(own)
                .map(|(name, it)| json!({ "name": name, "about": it.description }))
                .collect::<Value>())
        };
        (0..scenario.sides().len()).map(of_side).collect()
    }
}

fn kept_as(what: &str, copies: &[String]) -> Option<String> {
    (!copies.is_empty()).then(|| format!("{what} is kept as {}.", engine::words::listed(copies)))
}
