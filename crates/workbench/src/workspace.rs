//! All that the server holds, and what it does for each of the page's calls.

use crate::answers::Answers;
use crate::draft::{Draft, Snapshot, set_unsaved_work_aside};
use crate::folder::WorkFolder;
use crate::forms::{self, DraftRules};
use crate::job::{Connection, Job, Jobs};
use crate::mailbox::Mailboxes;
use crate::protocol::{Call, Line, Reply, Work};
use crate::{
    board, changes, contents, edit, figures, live, locked, logs, pack, questions, rivals, view,
    wording,
};
use engine::Result;
use rayon::ThreadPoolBuilder;
use session::Outcome;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::panic::{AssertUnwindSafe, catch_unwind};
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
    pub(crate) jobs: Jobs,
    mailboxes: Mailboxes,
}

fn last_line(outcome: Outcome<Reply>) -> Line {
    match outcome {
        Ok(reply) => Line::Done(Box::new(reply)),
        Err(failure) => Line::Refused(wording::refusal(failure)),
    }
}

impl Workspace {
    pub(crate) fn new(folder: WorkFolder, first: Option<First>) -> Outcome<Self> {
        let mut workspace = Self {
            folder,
            first: None,
            drafts: Mutex::default(),
            answers: Answers::default(),
            jobs: Jobs::default(),
            mailboxes: Mailboxes::default(),
        };
        workspace.first = match first {
            Some(First::BuiltIn(name)) => Some(workspace.resume(&name)?),
            Some(First::File(name)) => Some(name),
            None => None,
        };
        Ok(workspace)
    }

    pub(crate) fn answer(&self, call: Call, page: Connection) {
        let Call::Start {
            draft,
            ticket,
            mailbox,
            number,
            work,
        } = call
        else {
            return page.send(last_line(self.reply(call, &page)));
        };
        let mail = Connection::ByMail(self.mailboxes.of(mailbox), number);
        // It can be stopped from the moment that the page hears of it.
        let job = self.jobs.start(ticket.clone(), &mail);
        let draft = self.snapshot(&draft);
        page.send(last_line(Ok(Reply::Start(()))));
        drop(page);
        // A page that waits at a mailbox would otherwise never learn of a panic.
        let work = AssertUnwindSafe(|| self.work(&draft?, ticket, work, &job));
        let outcome = catch_unwind(work).unwrap_or_else(|_| Err(crate::failed("a job broke off")));
        mail.send(last_line(outcome));
    }

    /// Each job has threads of its own, so that none waits for another.
    fn work(&self, draft: &Snapshot, ticket: String, work: Work, job: &Job) -> Outcome<Reply> {
        job.page.send(Line::Playing(draft.status.clone()));
        let threads = ThreadPoolBuilder::new().build().map_err(crate::failed)?;
        threads.install(|| match work {
            Work::Ask { question, games } => {
                let asked = questions::asked(draft, question, games)?;
                let finding = asked.session.ask(&asked.request, job)?;
                Ok(Reply::Ask(
                    self.answers.add(ticket, draft, &asked, &finding)?,
                ))
            }
            Work::Pack { games } => Ok(Reply::Pack(pack::make(draft, games, job)?)),
        })
    }

    fn reply(&self, call: Call, page: &Connection) -> Outcome<Reply> {
        let folder = &self.folder;
        Ok(match call {
            Call::Contents => Reply::Contents(contents::list(folder, self.first.clone())?),
            Call::Begin { from, title } => Reply::Begin(self.begin(&from, &title)?),
            Call::Resume { from } => Reply::Resume(self.resume(&from)?),
            Call::Discard { draft } => {
                let mut drafts = locked(&self.drafts);
                set_unsaved_work_aside(folder, &draft)?;
                drafts.remove(&draft);
                Reply::Discard(())
            }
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
            Call::Objections { draft, tries } => {
                Reply::Objections(edit::objections(&self.snapshot(&draft)?, &tries))
            }
            Call::Dependents { draft, keys } => {
                Reply::Dependents(edit::delete(&mut self.snapshot(&draft)?, &keys)?)
            }
            Call::Rivals { draft } => Reply::Rivals(rivals::of(&self.snapshot(&draft)?)?),
            Call::PackEntries { draft } => {
                Reply::PackEntries(pack::entries(&self.snapshot(&draft)?)?)
            }
            Call::Live {
                draft,
                ticket,
                rules,
                rival,
            } => {
                let job = self.jobs.start(ticket, page);
                let draft = self.snapshot(&draft)?;
                if draft.status.rules == rules {
                    live::play(&draft, rival, &job)?;
                }
                Reply::Live(())
            }
            Call::Start { .. } => unreachable!("a job is answered by mail"),
            Call::Collect { mailbox } => Reply::Collect(self.mailboxes.of(mailbox).collect()),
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
}
