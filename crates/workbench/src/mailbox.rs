//! Where the lines of a page's long jobs wait to be collected.
//! A browser opens only six connections to a server, so no job may hold one while it plays.

use crate::locked;
use crate::protocol::Letter;
use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// A page that has not called for so long has closed, and its jobs are stopped.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct Mailboxes(Mutex<HashMap<String, Arc<Mailbox>>>);

pub(crate) struct Mailbox {
    letters: Mutex<Vec<Letter>>,
    arrival: Condvar,
    last_visit: Mutex<Instant>,
}

impl Mailboxes {
    pub(crate) fn of(&self, page: String) -> Arc<Mailbox> {
        let mut all = locked(&self.0);
        let mailbox = Arc::clone(all.entry(page).or_insert_with(|| {
            Arc::new(Mailbox {
                letters: Mutex::default(),
                arrival: Condvar::new(),
                last_visit: Mutex::new(Instant::now()),
            })
        }));
        *locked(&mailbox.last_visit) = Instant::now();
        // One that a job holds or has written to is kept, since its page may only have been asleep.
        all.retain(|_, other| {
            !other.is_abandoned() || Arc::strong_count(other) > 1 || other.has_mail()
        });
        mailbox
    }
}

impl Mailbox {
    pub(crate) fn post(&self, letter: Letter) {
        locked(&self.letters).push(letter);
        self.arrival.notify_all();
    }

    pub(crate) fn collect(&self) -> Vec<Letter> {
        let letters = locked(&self.letters);
        let waited = self
            .arrival
            .wait_timeout_while(letters, LONGEST_WAIT, |letters| letters.is_empty());
        let (mut letters, _) = waited.unwrap_or_else(PoisonError::into_inner);
        std::mem::take(&mut letters)
    }

    fn has_mail(&self) -> bool {
        !locked(&self.letters).is_empty()
    }

    pub(crate) fn is_abandoned(&self) -> bool {
        locked(&self.last_visit).elapsed() > ABANDONED_AFTER
    }
}
