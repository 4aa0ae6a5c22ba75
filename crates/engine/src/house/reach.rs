//! How far the events can take a counter that has no highest value. Intervals and scores are sized by that.

use super::outcome::Outcome;
use super::{Counter, Event, Events};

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
    /// Its counters, for the end of a game that these events play, or their `modified` copies.
    pub fn counters_at_the_end(&self, modified: &[&Self], occasions: &Occasions) -> Vec<Counter> {
        let versions = || modified.iter().chain([&self]);
        let narrowed = |(number, counter): (usize, &Counter)| {
            let mut highest_set = f64::from(counter.start);
            let mut added = 0.0;
            for (nth, event) in self.all.iter().enumerate() {
                let mut at_once: f64 = 0.0;
                for event in versions().map(|events| &events.all[nth]) {
                    let outcomes = event.outcomes_with_times(occasions.members);
                    at_once = at_once.max(
                        outcomes
                            .map(|(outcome, times)| times * outcome.most(number, true))
                            .sum(),
                    );
                    highest_set = event
                        .outcomes()
                        .map(|it| it.most(number, false))
                        .fold(highest_set, f64::max);
                }
                added += at_once * f64::from((occasions.times)(event.moment));
            }
            let reach = (highest_set + added)
                .max(LEAST_REACH)
                .min(counter.range.1.into());
            Counter {
                reach: if counter.is_open() {
                    reach as i32
                } else {
                    counter.reach
                },
                ..counter.clone()
            }
        };
        self.counters.iter().enumerate().map(narrowed).collect()
    }
}

impl<W, E> Event<W, E> {
    /// Its own outcome and each row's, with the most times that it can come in one happening among so many `members`.
    pub(super) fn outcomes_with_times(
        &self,
        members: u32,
    ) -> impl Iterator<Item = (&Outcome<W, E>, f64)> {
        let times = move |outcome: &Outcome<W, E>| {
            if outcome.for_each {
                f64::from(members)
            } else {
                1.0
            }
        };
        let rows = self
            .outcomes()
            .skip(1)
            .map(move |row| (row, times(row) * times(&self.outcome)));
        [(&self.outcome, times(&self.outcome))]
            .into_iter()
            .chain(rows)
    }

    pub(super) fn outcomes(&self) -> impl Iterator<Item = &Outcome<W, E>> {
        let rows = self.table.iter().flat_map(|table| &table.rows);
        [&self.outcome]
            .into_iter()
            .chain(rows.map(|row| &row.outcome))
    }
}

impl<W, E> Outcome<W, E> {
    /// The most that it adds to a `counter`, or else sets it to; and no less than 0.
    fn most(&self, counter: usize, adds: bool) -> f64 {
        let own = self
            .counts
            .iter()
            .filter(|count| count.counter == counter && count.adds == adds);
        own.map(|count| count.amount.most()).fold(0.0, f64::max)
    }
}
