//! Sequential stopping: an arm plays no more once its games so far settle the question.

use super::Lab;
use super::candidates::in_layout;
use super::paired::Paired;
use crate::findings::Measured;
use engine::estimate::Estimate;
use engine::game::{Game, Layout};
use std::ops::Range;

/// An early look is one more chance to be misled by luck, so its intervals reach about three standard errors
/// and not two, as Haybittle and Peto have it. The interval at whichever look is the last then still holds about 95%.
pub(crate) const EARLY_WIDENING: f64 = 1.5;

/// The looks come at half the games, a quarter, and so on down to the `fewest`.
#[derive(Clone, Copy)]
pub(crate) struct Stopping<'s> {
    pub(crate) fewest: u64,
    /// Given how all the arms stand, whether the one in this place needs no more games.
    pub(crate) is_settled: &'s (dyn Fn(&[Measured], usize) -> bool + Sync),
}

/// A comparison that is played a stretch at a time. The first arm plays for as long as any other does.
pub(crate) struct Sequential<'s> {
    lab: Lab<'s>,
    layout: &'s Layout,
    arms: Vec<&'s dyn Game>,
    /// Those that are still to be played.
    games: Range<u64>,
    /// The places of the arms that are still playing.
    open: Vec<usize>,
    tallies: Vec<Paired>,
    /// How each arm stood at its last look.
    pub(crate) results: Vec<Measured>,
}

/// The games that have been played at each look, ending with all.
pub(crate) fn looks(games: u64, fewest: u64) -> Vec<u64> {
    let halved = |&games: &u64| Some(games / 2).filter(|&half| half >= fewest.max(2));
    let mut looks = Vec::from_iter(std::iter::successors(Some(games), halved));
    looks.reverse();
    looks
}

impl Measured {
    /// Whether every game went just as the first arm's did.
    pub(crate) fn is_unchanged(&self) -> bool {
        let nothing = Some(Estimate::exact(0.0));
        self.differences.iter().all(|by| *by == nothing)
    }

    fn widened(mut self) -> Self {
        for by in self.differences.iter_mut().flatten() {
            by.low = by.mean + EARLY_WIDENING * (by.low - by.mean);
            by.high = by.mean + EARLY_WIDENING * (by.high - by.mean);
        }
        self
    }
}

impl<'s> Sequential<'s> {
    /// Every arm gets the metrics of `layout`.
    pub(crate) fn new(
        lab: Lab<'s>,
        layout: &'s Layout,
        arms: Vec<&'s dyn Game>,
        games: Range<u64>,
    ) -> Self {
        Self {
            open: (0..arms.len()).collect(),
            tallies: Vec::new(),
            results: Vec::new(),
            lab,
            layout,
            arms,
            games,
        }
    }

    /// Plays the open arms up to the game with the number `end`, and then closes those that are settled.
    pub(crate) fn look(&mut self, end: u64, is_settled: impl Fn(&[Measured], usize) -> bool) {
        if self.open.is_empty() {
            return;
        }
        let intervals = self.lab.intervals;
        let playing = Vec::from_iter(self.open.iter().map(|&arm| self.arms[arm]));
        let played = self.lab.tallies(&playing, self.games.start..end, false);
        self.games.start = end;
        for (&arm, more) in self.open.iter().zip(played) {
            match self.tallies.get_mut(arm) {
                Some(so_far) => so_far.merge(&more),
                None => self.tallies.push(more),
            }
            let own_layout = self.arms[arm].layout();
            let own = self.tallies[arm].as_seen(own_layout, intervals);
            let first = self.results.first().filter(|_| arm > 0);
            let mut measured = in_layout(own, own_layout, self.layout, first);
            if !self.games.is_empty() && !intervals.only_steer() {
                measured = measured.widened();
            }
            match self.results.get_mut(arm) {
                Some(so_far) => *so_far = measured,
                None => self.results.push(measured),
            }
        }
        self.open.retain(|&arm| !is_settled(&self.results, arm));
        if self.open.first().is_some_and(|&arm| arm != 0) {
            self.open.insert(0, 0);
        }
    }
}

impl Lab<'_> {
    /// As [`Self::alike`].
    pub(super) fn until_settled(
        &self,
        layout: &Layout,
        arms: &[&dyn Game],
        games: Range<u64>,
        stopping: Stopping,
    ) -> Vec<Measured> {
        let mut comparison = Sequential::new(*self, layout, arms.to_vec(), games.clone());
        for look in looks(games.end - games.start, stopping.fewest) {
            comparison.look(games.start + look, stopping.is_settled);
            if self.watch.stopped() {
                break;
            }
        }
        comparison.results
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toy::raid;
    use std::sync::atomic::AtomicU64;

    const SEEDS: u64 = 400;
    const MOST_GAMES: u64 = 1024;

    /// For each seed, how a raid with that chance of drowning fares, stopping once it clearly differs from one with 20%.
    fn stopped_when_clear(drown: f64) -> Vec<Measured> {
        let games =
            [20.0, drown].map(|it| raid(&[&format!("river.drown={it}")]).build().unwrap().game);
        let stopping = Stopping {
            fewest: 32,
            is_settled: &|all, arm| arm == 0 || all[arm].difference(0).excludes_zero(),
        };
        let of_seed = |seed| {
            let played = AtomicU64::new(0);
            let lab = Lab::new(seed, &(), &played).stopping(stopping);
            let mut all = lab.alike(games[0].layout(), &[&*games[0], &*games[1]], 0..MOST_GAMES);
            all.remove(1)
        };
        (0..SEEDS).map(of_seed).collect()
    }

    #[test]
    fn an_interval_holds_the_truth_as_often_as_it_says_wherever_play_stopped() {
        for drown in [20.1, 20.5, 22.0, 30.0] {
            let truth = 0.7 * 0.95 * (20.0 - drown) / 100.0;
            let holds =
                |it: &&Measured| (it.difference(0).low..=it.difference(0).high).contains(&truth);
            let held = stopped_when_clear(drown).iter().filter(holds).count() as f64;
            // 95%, less three standard errors of a share of that many seeds.
            assert!(held / SEEDS as f64 > 0.917, "{drown}: {held}");
        }
    }

    #[test]
    fn a_plain_difference_takes_few_games_and_none_at_all_takes_every_one() {
        assert!(stopped_when_clear(60.0).iter().all(|it| it.games == 32));
        assert!(
            stopped_when_clear(20.0)
                .iter()
                .all(|it| it.games == MOST_GAMES)
        );
    }
}
