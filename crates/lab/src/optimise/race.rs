//! Climbing from a policy to better ones. Changes are raced, so that poor ones get few games.

use super::goal::{Demerit, Goal};
use super::menu::{Candidate, Change, Menu};
use crate::Lab;
use crate::variants::Measured;
use engine::estimate::Estimate;
use rayon::prelude::*;

/// The heats after the first glance: their length in glances, and how many go on from each.
const HEATS: [(u64, usize); 3] = [(4, 6), (16, 2), (LONGEST, 1)];
pub(super) const LONGEST: u64 = 50;
/// How many single changes, and how many pairs of them, enter the first of those heats.
const ENTRIES: usize = 14;
/// A lead of so many half-widths wins without the longer heats.
const RUNAWAY: f64 = 3.0;

pub(super) struct Race<'r> {
    pub(super) menu: &'r Menu,
    pub(super) goal: &'r Goal,
    pub(super) lab: Lab<'r>,
    /// The games that every single change gets.
    pub(super) glance: u64,
    pub(super) spent: u64,
}

/// A candidate and how it last played beside the holder.
pub(super) type Runner = (Candidate, Measured);

impl Race<'_> {
    /// Plays the holder and the field on the same dice.
    pub(super) fn heat(
        &mut self,
        holder: &Candidate,
        field: Vec<Candidate>,
        games: u64,
    ) -> (Measured, Vec<Runner>) {
        let arms: Vec<_> = [holder].into_iter().chain(&field).map(|runner| &*runner.built.game).collect();
        self.spent += games * arms.len() as u64;
        let mut played = self.lab.measure(&arms, 0..games);
        (played.remove(0), field.into_iter().zip(played).collect())
    }

    /// A policy that beats `holder`, if one or two changes make one.
    pub(super) fn improve(&mut self, holder: &Candidate) -> Option<Candidate> {
        let changes = self.menu.changes(holder);
        let legal = |change: Change| Some((self.menu.changed(&holder.recipe, &change)?, change));
        let (field, changes): (Vec<_>, Vec<_>) = changes.into_par_iter().filter_map(legal).unzip();
        let (held, runners) = self.heat(holder, field, self.glance);
        let results: Vec<_> = changes.iter().zip(runners.iter().map(|(_, played)| played)).collect();
        let joint = self.together(&held, &results);
        let mut field = self.leaders(&held, runners, ENTRIES);
        field.extend(joint.iter().filter_map(|change| self.menu.changed(&holder.recipe, change)));

        for (games, places) in HEATS.map(|(glances, places)| (glances * self.glance, places)) {
            if field.is_empty() || self.lab.watch.stopped() {
                return None;
            }
            let (held, mut runners) = self.heat(holder, field, games);
            runners
                .sort_by(|a, b| self.demerit(&a.1.metrics, games).order(&self.demerit(&b.1.metrics, games)));
            let (leader, is_last) = (&runners[0].1, places == 1);
            let is_safe = self.goal.demerit(&leader.metrics, 1.0).breach == 0.0;
            let runs_away = is_safe && self.goal.gains(leader.difference(self.goal.metric), RUNAWAY);
            if runs_away || (is_last && self.beats(leader, &held)) {
                return Some(runners.swap_remove(0).0);
            }
            field = self.leaders(&held, runners, places);
        }
        None
    }

    /// `holder` without the changes that do no good, which came along with those that do.
    pub(super) fn prune(&mut self, mut holder: Candidate) -> Candidate {
        for (key, _) in holder.recipe.settings.clone() {
            let mut without = holder.recipe.clone();
            without.settings.retain(|(other, _)| *other != key);
            let Some(plainer) = self.menu.changed(&without, &[]) else { continue };
            let (held, mut runners) = self.heat(&holder, vec![plainer], HEATS[1].0 * self.glance);
            let (plainer, played) = runners.remove(0);
            if self.demerit(&played.metrics, played.games) <= self.demerit(&held.metrics, held.games) {
                holder = plainer;
            }
        }
        holder
    }

    /// With as much to spare on each limit as the longest heat can tell.
    fn demerit(&self, metrics: &[Estimate], games: u64) -> Demerit {
        self.goal.demerit(metrics, (games as f64 / (LONGEST * self.glance) as f64).sqrt())
    }

    /// Whether the `rival` breaks the limits less, or else gains by more than luck.
    pub(super) fn beats(&self, rival: &Measured, held: &Measured) -> bool {
        let [ours, theirs] = [rival, held].map(|played| self.goal.demerit(&played.metrics, 1.0).breach);
        ours < theirs || (ours == theirs && self.goal.gains(rival.difference(self.goal.metric), 1.0))
    }

    /// The best so many, taken by turns on a strict and on a forgiving view of the limits.
    /// Of those that played alike only the first goes on, and none that played like the holder.
    fn leaders(&self, held: &Measured, mut runners: Vec<Runner>, places: usize) -> Vec<Candidate> {
        let mut seen = vec![held.metrics.clone()];
        let mut leaders = Vec::new();
        while leaders.len() < places {
            let view = |(_, played): &Runner| match leaders.len() % 2 {
                0 => self.demerit(&played.metrics, played.games),
                _ => self.goal.demerit(&played.metrics, -1.0),
            };
            let best = (0..runners.len()).min_by(|&a, &b| view(&runners[a]).order(&view(&runners[b])));
            let Some((candidate, played)) = best.map(|best| runners.remove(best)) else { break };
            if !seen.contains(&played.metrics) {
                seen.push(played.metrics);
                leaders.push(candidate);
            }
        }
        leaders
    }

    /// Changes that would be good together if their effects added up: the best pairs, which can
    /// trade along a limit, and all the clear gains at once.
    fn together(&self, held: &Measured, results: &[(&Change, &Measured)]) -> Vec<Change> {
        let mut results = results.to_vec();
        results.retain(|(_, played)| played.metrics != held.metrics);
        let mut pairs = Vec::new();
        for (place, (first, ours)) in results.iter().enumerate() {
            for (second, theirs) in results[..place].iter().filter(|(second, _)| second[0].0 != first[0].0) {
                let add = |(metric, at): (usize, &Estimate)| {
                    let by = theirs.difference(metric).mean;
                    Estimate { mean: at.mean + by, low: at.low + by, high: at.high + by }
                };
                let expected: Vec<_> = ours.metrics.iter().enumerate().map(add).collect();
                pairs.push((self.demerit(&expected, held.games), [*first, *second]));
            }
        }
        pairs.sort_by(|a, b| a.0.order(&b.0));
        let mut keys = std::collections::HashSet::new();
        pairs.retain(|(_, pair)| keys.insert(pair.map(|change| &change[0].0)));

        results.retain(|(_, played)| self.goal.gains(played.difference(self.goal.metric), 1.0));
        // Later settings win, so the best change to each key comes last.
        results.sort_by(|a, b| {
            self.demerit(&b.1.metrics, held.games).order(&self.demerit(&a.1.metrics, held.games))
        });
        let all = results.iter().flat_map(|(change, _)| change.iter().cloned()).collect();
        pairs
            .iter()
            .take(ENTRIES)
            .map(|(_, [first, second])| [&first[..], second].concat())
            .chain([all])
            .collect()
    }
}
