//! All that the server holds, and what it does for each of the page's calls.

use crate::answers::Answers;
use crate::draft::{Draft, Snapshot};
use crate::folder::WorkFolder;
use crate::forms::{self, DraftRules};
use crate::job::{Connection, Jobs};
use crate::protocol::{Call, Line, Reply};
use crate::{
    board, changes, contents, figures, live, locked, logs, pack, questions, view, wording,
};
use engine::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};
use session::Outcome;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Mutex;

/// What `playtest open` was asked to show.
pub(crate) enum First {
    File(String),
    BuiltIn(String),
}

pub(crate) struct Workspace {
    pub(crate) folder: WorkFolder,
    /// The name of the draft to show first.
    first: Option<String>,
    drafts: Mutex<HashMap<String, Draft>>,
    answers: Answers,
    jobs: Jobs,
    /// Questions have threads of their own, so that a long search cannot hold up the live results.
    question_threads: ThreadPool,
}

impl Workspace {
    pub(crate) fn new(folder: WorkFolder, first: Option<First>) -> Outcome<Self> {
        let mut workspace = Self {
            folder,
            first: None,
            drafts: Mutex::default(),
            answers: Answers::default(),
            jobs: Jobs::default(),
            question_threads: ThreadPoolBuilder::new().build().map_err(crate::failed)?,
        };
        workspace.first = match first {
            Some(First::BuiltIn(name)) => Some(workspace.resume(&name)?),
            Some(First::File(name)) => Some(name),
            None => None,
        };
        Ok(workspace)
    }

    pub(crate) fn answer(&self, call: Call, page: &Connection) {
        page.send(match self.reply(call, page) {
            Ok(reply) => Line::Done(Box::new(reply)),
            Err(failure) => Line::Refused(wording::refusal(failure)),
        });
    }

    fn reply(&self, call: Call, page: &Connection) -> Outcome<Reply> {
        let folder = &self.folder;
        Ok(match call {
            Call::Contents => Reply::Contents(contents::list(folder, self.first.clone())?),
            Call::Begin { from, title } => Reply::Begin(self.begin(&from, &title)?),
            Call::Resume { from } => Reply::Resume(self.resume(&from)?),
            Call::AddLog { name, base64 } => Reply::AddLog(logs::add(folder, &name, &base64)?),
            Call::Sheets { log } => Reply::Sheets(logs::sheets(folder, &log)?),
            Call::Topics => Reply::Topics(questions::topics()),
            Call::Stop { ticket } => {
                self.jobs.stop(&ticket);
                Reply::Stop(())
            }
            Call::Status { draft } => {
                Reply::Status(self.with_draft(&draft, |draft| Ok(draft.status()))?)
            }
            Call::View { draft } => Reply::View(view::view(&self.snapshot(&draft)?)),
            Call::Change {
                draft,
                revision,
                change,
            } => {
                let (news, draft) = self.with_draft(&draft, |draft| {
                    let news = changes::make(draft, revision, change)?;
                    Ok((news, draft.snapshot()))
                })?;
                // The page can start the live results while the forms are being worked out.
                let status = draft.status.clone();
                page.send(Line::Changed { status, news });
                Reply::Change(view::view(&draft))
            }
            Call::Dialog { draft, addition } => {
                let rules = DraftRules::of(&self.snapshot(&draft)?)?;
                Reply::Dialog(forms::dialog(&rules, &addition)?)
            }
            Call::Policies { draft, side } => {
                Reply::Policies(forms::policies(&self.snapshot(&draft)?, &side)?)
            }
            Call::Board { draft } => Reply::Board(board::board(&self.snapshot(&draft)?)?),
            Call::Live {
                draft,
                ticket,
                rules,
            } => {
                let job = self.jobs.start(ticket, page);
                let draft = self.snapshot(&draft)?;
                if draft.status.rules == rules {
                    live::play(&draft, &job)?;
                }
                Reply::Live(())
            }
            Call::Ask {
                draft,
                ticket,
                question,
                games,
            } => {
                let job = self.jobs.start(ticket, page);
                let draft = self.snapshot_to_play(&draft, page)?;
                let request = questions::request(&draft, question, games)?;
                let session = draft.session();
                let finding = self
                    .question_threads
                    .install(|| session.ask(&request, &job))?;
                Reply::Ask(self.answers.add(&request, &finding)?)
            }
            Call::Figure {
                draft,
                answer,
                chart,
            } => {
                let chart = self.answers.chart(answer, chart)?;
                Reply::Figure(figures::on_screen(&self.snapshot(&draft)?, chart)?)
            }
            Call::Download {
                draft,
                answer,
                chart,
                format,
            } => {
                let chart = self.answers.chart(answer, chart)?;
                Reply::Download(figures::download(&self.snapshot(&draft)?, chart, format)?)
            }
            Call::Pack {
                draft,
                ticket,
                games,
            } => {
                let job = self.jobs.start(ticket, page);
                let draft = self.snapshot_to_play(&draft, page)?;
                let make = || pack::make(&draft, games, &job);
                Reply::Pack(self.question_threads.install(make)?)
            }
        })
    }

    /// The name of the draft of a built-in scenario, which is begun if there is none.
    fn resume(&self, built_in: &str) -> Result<String> {
        let name = format!("my-{built_in}.toml");
        if contents::names(&self.folder).contains(&name) {
            return Ok(name);
        }
        self.begin(built_in, &format!("My {}", engine::words::label(built_in)))
    }

    fn begin(&self, from: &str, title: &str) -> Result<String> {
        // The lock is taken first, so that two new drafts cannot be given one name.
        let mut drafts = locked(&self.drafts);
        let draft = contents::new_draft(&self.folder, from, title)?;
        let name = draft.status().name;
        drafts.insert(name.clone(), draft);
        Ok(name)
    }

    /// Does `work` on the draft, once it has been compared with its files.
    fn with_draft<T>(&self, name: &str, work: impl FnOnce(&mut Draft) -> Result<T>) -> Result<T> {
        let mut drafts = locked(&self.drafts);
        let draft = match drafts.entry(name.to_owned()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(place) => place.insert(Draft::open(&self.folder, name)?),
        };
        draft.compare_with_disk()?;
        work(draft)
    }

    fn snapshot(&self, name: &str) -> Result<Snapshot> {
        self.with_draft(name, |draft| Ok(draft.snapshot()))
    }

    /// Tells the page which rules the answer will be for.
    fn snapshot_to_play(&self, name: &str, page: &Connection) -> Result<Snapshot> {
        let draft = self.snapshot(name)?;
        page.send(Line::Playing(draft.status.rules));
        Ok(draft)
    }
}
