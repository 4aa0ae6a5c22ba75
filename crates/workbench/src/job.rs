//! Work in progress: its lines to the page, and the ways that it is stopped.

use crate::locked;
use crate::protocol::Line;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};
use tokio::sync::mpsc::UnboundedSender;

const PROGRESS_EVERY: Duration = Duration::from_millis(150);

/// The way back to the page that made a call.
pub(crate) struct Connection(UnboundedSender<String>);

impl Connection {
    pub(crate) fn new(sender: UnboundedSender<String>) -> Self {
        Self(sender)
    }

    pub(crate) fn send(&self, line: Line) {
        let json = serde_json::to_string(&line).expect("every key in the protocol is text");
        // If the page has gone there is nobody to tell.
        drop(self.0.send(json + "\n"));
    }

    fn is_closed(&self) -> bool {
        self.0.is_closed()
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
        self.stopped.load(Relaxed) || self.page.is_closed()
    }
}
