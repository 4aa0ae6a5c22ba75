//! Work in progress: its lines to the page, and the ways that it is stopped.

use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};
use tokio::sync::mpsc::UnboundedSender;

const NEWS_EVERY: Duration = Duration::from_millis(150);

/// A panic in one call must not lock the author out of his draft.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Reply(pub(crate) UnboundedSender<String>);

impl Reply {
    pub(crate) fn send(&self, line: Value) {
        // If the page has gone there is nobody to tell.
        drop(self.0.send(format!("{line}\n")));
    }
}

/// The page names each job, and a new job of one name stops the old.
#[derive(Default)]
pub(crate) struct Jobs(Mutex<HashMap<String, Weak<AtomicBool>>>);

impl Jobs {
    pub(crate) fn stop(&self, ticket: &str) {
        if let Some(stopped) = locked(&self.0).get(ticket).and_then(Weak::upgrade) {
            stopped.store(true, Relaxed);
        }
    }

    pub(crate) fn start<'j>(&self, ticket: String, reply: &'j Reply) -> Job<'j> {
        let (stopped, mut all) = (Arc::new(AtomicBool::new(false)), locked(&self.0));
        all.retain(|_, job| job.strong_count() > 0);
        if let Some(old) = all
            .insert(ticket, Arc::downgrade(&stopped))
            .and_then(|old| old.upgrade())
        {
            old.store(true, Relaxed);
        }
        Job {
            reply,
            stopped,
            played: AtomicU64::new(0),
            stage: Mutex::new((String::new(), 0, Instant::now())),
        }
    }
}

pub(crate) struct Job<'j> {
    pub(crate) reply: &'j Reply,
    stopped: Arc<AtomicBool>,
    played: AtomicU64,
    /// What is being done, in how many games, and when the page was last told.
    stage: Mutex<(String, u64, Instant)>,
}

impl lab::Watch for Job<'_> {
    fn expect(&self, doing: &str, games: u64) {
        self.played.store(0, Relaxed);
        let mut stage = locked(&self.stage);
        (stage.0, stage.1) = (doing.to_owned(), games);
    }

    fn played(&self, games: u64) {
        let played = self.played.fetch_add(games, Relaxed) + games;
        if let Some(mut stage) = self
            .stage
            .try_lock()
            .ok()
            .filter(|stage| stage.2.elapsed() > NEWS_EVERY)
        {
            stage.2 = Instant::now();
            self.reply
                .send(json!({ "progress": { "doing": stage.0, "played": played, "of": stage.1 } }));
        }
    }

    fn stopped(&self) -> bool {
        self.stopped.load(Relaxed) || self.reply.0.is_closed()
    }
}
