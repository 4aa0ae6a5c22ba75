//! How far the events can take a counter that has no highest value. Intervals and scores are sized by that.

use super::counter::{Counts, LIMIT};
use super::{Counter, Events};

/// No reach is put lower, so that a counter which is only ever 0 or 1 is still a count, and not a yes or no.
const LEAST_REACH: f64 = 1000.0;

/// How often things can happen in one game.
pub struct Occasions<'o> {
    /// The men or units that an event may be rolled for.
    pub members: u32,
    /// The times that a moment can come round.
    pub times: &'o dyn Fn(usize) -> u32,
}

impl<W, E> Events<W, E> {
    /// The counters, each with how far these events or their `modified` copies can take it in a game.
    pub fn counters_at_the_end(&self, modified: &[&Self], occasions: &Occasions) -> Vec<Counter> {
        let versions = [modified, &[self]].concat();
        let mut counters = self.counters.clone();
        for (number, counter) in counters.iter_mut().enumerate() {
            if counter.is_open() {
                let changed = match counter.counts {
                    Counts::Known(secret) => secret,
                    _ => number,
                };
                let reach = reach(changed, counter.start, &versions, occasions);
                counter.reach = reach.max(LEAST_REACH).min(LIMIT as f64) as i32;
            }
        }
        counters
    }
}

/// The highest that anything sets the `counter` to, and all that could then be added in a game.
/// Each event counts as the most generous of its `versions`.
fn reach<W, E>(
    counter: usize,
    start: i32,
    versions: &[&Events<W, E>],
    occasions: &Occasions,
) -> f64 {
    let mut highest_set = f64::from(start);
    let mut added = 0.0;
    for (number, event) in versions[0].all.iter().enumerate() {
        let mut most_in_one_happening: f64 = 0.0;
        for version in versions {
            let mut in_this_version = 0.0;
            for (outcome, times) in version.all[number].outcomes_with_times(occasions.members) {
                let changes = outcome.counter_changes.iter();
                for change in changes.filter(|change| change.counter == counter) {
                    if change.adds {
                        in_this_version += times * change.amount.most().max(0.0);
                    } else {
                        highest_set = highest_set.max(change.amount.most());
                    }
                }
            }
            most_in_one_happening = most_in_one_happening.max(in_this_version);
        }
        added += most_in_one_happening * f64::from((occasions.times)(event.moment));
    }
    highest_set.max(0.0) + added
}
