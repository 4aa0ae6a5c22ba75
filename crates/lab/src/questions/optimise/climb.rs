//! Climbing from a policy to better ones. Changes are raced, so that poor ones get few games.

use super::goal::Demerit;
use super::policies::{Candidate, Change, Policies};
use crate::findings::{Goal, Measured};
use crate::play::Lab;
use engine::estimate::Estimate;
use rayon::prelude::*;
use std::ops::ControlFlow::{self, Break, Continue};

/// The heats after the first glance: their places, and their length in glances.
const HEATS: [(usize, u64); 3] = [(usize::MAX, 4), (6, 16), (2, LONGEST)];
pub(super) const LONGEST: u64 = 50;
/// How many single changes, and how many pairs of them, enter the first of those heats.
const ENTRIES: usize = 14;
/// A lead of so many half-widths wins without the longer heats.
const RUNAWAY: f64 = 3.0;

pub(super) struct Climb<'c> {
    pub(super) policies: &'c Policies,
    pub(super) goal: &'c Goal,
    pub(super) lab: Lab<'c>,
    /// The games that every single change gets.
    pub(super) glance: u64,
}

type Runner = crate::play::Runner<Candidate>;

impl Climb<'_> {
    fn race<const N: usize>(
        &self,
        holder: &Candidate,
        field: Vec<Candidate>,
        heats: [(usize, u64); N],
        judge: impl FnMut(&mut Vec<Runner>) -> ControlFlow<()>,
    ) -> Vec<Runner> {
        let heats = self.lab.heats(heats.map(|(places, glances)| (places, glances * self.glance)));
        self.lab.race(holder.built.game.layout(), Some(&holder.built.game), field, &heats, judge)
    }

    /// One heat of so many `glances`, the best first, with `caution` half-widths to spare on each limit.
    pub(super) fn heat(
        &self,
        holder: &Candidate,
        field: Vec<Candidate>,
        glances: u64,
        caution: f64,
    ) -> Vec<Runner> {
        let demerit = |runner: &Runner| self.goal.demerit(&runner.played[0].metrics, caution);
        self.race(holder, field, [(usize::MAX, glances)], |runners| {
            runners.sort_by(|a, b| demerit(a).order(&demerit(b)));
            Continue(())
        })
    }

    /// A policy that beats `holder`, if one or two changes make one.
    pub(super) fn improve(&self, holder: &Candidate) -> Option<Candidate> {
        let changed = |change: Change| self.policies.changed(&holder.recipe, &change);
        let field = self.policies.changes(holder).into_par_iter().filter_map(changed).collect();
        let glanced = self.heat(holder, field, 1, 0.0);
        let results: Vec<_> =
            glanced.iter().map(|runner| (&runner.entrant.change, &runner.played[0])).collect();
        let joint = self.together(&glanced.first()?.held, &results);
        let leaders = self.leaders(glanced).into_iter().take(ENTRIES).map(|runner| runner.entrant);
        let mut is_won = false;
        let mut standings = self.race(
            holder,
            leaders.chain(joint.into_iter().filter_map(changed)).collect(),
            HEATS,
            |runners| {
                *runners = self.leaders(std::mem::take(runners));
                is_won = runners.first().is_some_and(|Runner { heat, held, played, .. }| {
                    let is_safe = self.goal.demerit(&played[0].metrics, 1.0).breach == 0.0;
                    let runs_away =
                        is_safe && self.goal.gains(played[0].difference(self.goal.metric), RUNAWAY);
                    runs_away || (*heat == HEATS.len() - 1 && self.beats(&played[0], held))
                });
                if is_won { Break(()) } else { Continue(()) }
            },
        );
        is_won.then(|| standings.swap_remove(0).entrant)
    }

    /// `holder` without the changes that do no good, which came along with those that do.
    pub(super) fn prune(&self, mut holder: Candidate) -> Candidate {
        for (key, _) in holder.recipe.settings.clone() {
            let mut without = holder.recipe.clone();
            without.settings.retain(|(other, _)| *other != key);
            let plainer = self.policies.changed(&without, &[]).into_iter().collect();
            if let Some(Runner { entrant, held, played, .. }) =
                self.heat(&holder, plainer, HEATS[1].1, 0.0).pop()
                && self.demerit(&played[0].metrics, held.games) <= self.demerit(&held.metrics, held.games)
            {
                holder = entrant;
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

    /// The best first, taken by turns on a strict and on a forgiving view of the limits.
    /// Of those that played alike only the first goes on, and none that played like the holder.
    fn leaders(&self, mut runners: Vec<Runner>) -> Vec<Runner> {
        let mut leaders: Vec<Runner> = Vec::new();
        loop {
            let view = |Runner { played, .. }: &Runner| match leaders.len() % 2 {
                0 => self.demerit(&played[0].metrics, played[0].games),
                _ => self.goal.demerit(&played[0].metrics, -1.0),
            };
            let best = (0..runners.len()).min_by(|&a, &b| view(&runners[a]).order(&view(&runners[b])));
            let Some(best) = best.map(|best| runners.remove(best)) else { return leaders };
            let differs = |seen: &Measured| seen.metrics != best.played[0].metrics;
            if differs(&best.held) && leaders.iter().all(|leader| differs(&leader.played[0])) {
                leaders.push(best);
            }
        }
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
