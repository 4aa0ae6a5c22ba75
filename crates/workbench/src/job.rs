//! Work in progress: its lines to the page, and the ways that it is stopped.

use crate::locked;
use crate::mailbox::Mailbox;
use crate::protocol::{Letter, Line};
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};
use tokio::sync::mpsc::UnboundedSender;

const PROGRESS_EVERY: Duration = Duration::from_millis(150);

/// The way back to the page that made a call.
pub(crate) enum Connection {
    Open(UnboundedSender<String>),
    /// The page collects the lines of the job with this number.
    ByMail(Arc<Mailbox>, u32),
}

impl Connection {
    pub(crate) fn send(&self, line: Line) {
        match self {
            Self::Open(sender) => {
                let json = serde_json::to_string(&line).expect("every key in the protocol is text");
                // If the page has gone there is nobody to tell.
                drop(sender.send(json + "\n"));
            }
            Self::ByMail(mailbox, number) => mailbox.post(Letter {
                number: *number,
                line,
            }),
        }
    }

    fn is_closed(&self) -> bool {
        match self {
            Self::Open(sender) => sender.is_closed(),
            Self::ByMail(mailbox, _) => mailbox.is_abandoned(),
        }
    }
}

/// The flag that stops each job, by its ticket.
#[derive(Default)]
pub(crate) struct Jobs(Mutex<HashMap<String, Weak<AtomicBool>>>);

impl Jobs {
    pub(crate) fn stop(&self, ticket: &str) {
        if let Some(stopped) = locked(&self.0).get(ticket).and_then(Weak::upgrade) {
            stopped.store(true, Relaxed);
        }
    }

    pub(crate) fn stop_all(&self) {
        for stopped in locked(&self.0).values().filter_map(Weak::upgrade) {
            stopped.store(true, Relaxed);
        }
    }

    /// It stops any older job that has the same ticket.
    pub(crate) fn start<'j>(&self, ticket: String, page: &'j Connection) -> Job<'j> {
        let stopped = Arc::new(AtomicBool::new(false));
        let mut all = locked(&self.0);
        all.retain(|_, job| job.strong_count() > 0);
        let older = all.insert(ticket, Arc::downgrade(&stopped));
        if let Some(older) = older.and_then(|older| older.upgrade()) {
            older.store(true, Relaxed);
        }
        Job {
            page,
            stopped,
            played: AtomicU64::new(0),
            stage: Mutex::new(Stage {
                doing: String::new(),
                games: 0,
                last_told: Instant::now(),
            }),
        }
    }
}

pub(crate) struct Job<'j> {
    pub(crate) page: &'j Connection,
    stopped: Arc<AtomicBool>,
    played: AtomicU64,
    stage: Mutex<Stage>,
}

struct Stage {
    doing: String,
    games: u64,
    last_told: Instant,
}

impl lab::Watch for Job<'_> {
    fn expect(&self, doing: &str, games: u64) {
        self.played.store(0, Relaxed);
        let mut stage = locked(&self.stage);
        stage.doing = doing.to_owned();
        stage.games = games;
    }

    fn played(&self, games: u64) {
        let played = self.played.fetch_add(games, Relaxed) + games;
        if let Ok(mut stage) = self.stage.try_lock()
            && stage.last_told.elapsed() > PROGRESS_EVERY
        {
            stage.last_told = Instant::now();
            self.page.send(Line::Progress {
                doing: stage.doing.clone(),
                played,
                of: stage.games,
            });
        }
    }

    fn stopped(&self) -> bool {
        // A page that comes back must not start it again half way.
        if self.page.is_closed() {
            self.stopped.store(true, Relaxed);
        }
        self.stopped.load(Relaxed)
    }
}
