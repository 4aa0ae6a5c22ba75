//! The gentlest edit: the numbers that help most are scaled together, by the least factor that meets the targets.

use super::Tune;
use super::descent::descend;
use super::dial::{Dial, Edit};
use super::harm::Bounds;
use super::ladder::{self, Direction, Group};
use super::players::Repertoire;
use super::trials::{Judged, Trials};
use crate::play::Lab;

/// Each table is first tried about half as large again, and a third smaller.
const PROBE: f64 = 0.4;
/// So many tables and lone numbers are scaled together, if each has at least this part of the strongest's pull.
const MOST_SCALED: usize = 4;
const LEAST_PULL: f64 = 0.2;
/// Where scaling misses, so many more may move a cell at a time, for this part of the effort.
const MOST_ADJUSTED: usize = 12;
const PARTS_OF_EFFORT: u64 = 4;

/// A group, and how much nearer it brings the targets for each unit of stretch.
struct Lever {
    group: Group,
    pull: f64,
}

/// One search of a ladder.
struct Climb<'c, 't> {
    trials: &'c mut Trials<'t>,
    /// How the rules play as they stand.
    start: &'c Judged,
    /// The lowest rung that hit.
    hit: Option<Edit>,
    /// Of the rungs that missed and do no harm, the one that came nearest.
    nearest: Judged,
}

impl Tune {
    /// The gentlest edit found of the `free` dials that meets the targets. It does harm only if no other was found.
    pub(super) fn gentlest(
        &self,
        lab: Lab,
        repertoires: &[Repertoire],
        free: &[usize],
    ) -> Option<Edit> {
        let by_stretch = Self {
            dials: self.dials.iter().map(Dial::weighed_by_stretch).collect(),
            ..self.clone()
        };
        let mut trials = Trials::new(&by_stretch, repertoires, lab);
        let has_ranges = |&dial: &usize| self.dials[dial].param.stated_plausible().is_some();
        let plausible = free
            .iter()
            .any(has_ranges)
            .then(|| self.gentlest_within(&mut trials, free, Bounds::Plausible))
            .flatten()
            .filter(|edit| edit.harms(&self.dials).is_empty());
        plausible.or_else(|| self.gentlest_within(&mut trials, free, Bounds::Harmless))
    }

    fn gentlest_within(&self, trials: &mut Trials, free: &[usize], bounds: Bounds) -> Option<Edit> {
        let dials = trials.dials();
        trials.bounds = None;
        let start = trials.judge(&Edit::default())?;
        if start.hits() {
            return Some(start.edit);
        }
        let levers = levers(trials, &start, free, bounds);
        let strongest = levers.first().map_or(0.0, |lever| lever.pull);
        let groups: Vec<Group> = levers
            .iter()
            .take(MOST_SCALED)
            .filter(|lever| lever.pull > LEAST_PULL * strongest.max(0.0))
            .map(|lever| lever.group.clone())
            .collect();
        let mut climb = Climb {
            trials,
            start: &start,
            hit: None,
            nearest: start.clone(),
        };
        let rungs = ladder::rungs(&groups, bounds, dials);
        let last_short = climb.bisect(&rungs);
        if let (None, Some(next)) = (&climb.hit, rungs.get(last_short + 1)) {
            climb.bisect(&ladder::between(&rungs[last_short], next, &groups, dials));
        }
        let Climb { hit, nearest, .. } = climb;
        if hit.is_some() {
            return hit;
        }

        // The steps may be too coarse for one factor, or the targets may pull different ways.
        let is_adjusted = |dial: &usize| {
            let mut weak = levers.iter().skip(MOST_ADJUSTED);
            !weak.any(|lever| lever.group.dials.contains(dial))
        };
        let adjusted: Vec<usize> = free.iter().copied().filter(is_adjusted).collect();
        trials.bounds = Some(bounds);
        let limit = trials.spent() + self.effort / PARTS_OF_EFFORT;
        let (edit, hits) = descend(trials, &nearest.edit, &adjusted, limit);
        hits.then_some(edit)
    }

    /// About the most games that [`Self::gentlest`] plays.
    pub(super) fn effort_for_gentlest(&self) -> u64 {
        2 * (self.effort / PARTS_OF_EFFORT)
    }
}

/// Each table and lone number, moving the way that helps more. The strongest come first.
fn levers(trials: &mut Trials, start: &Judged, free: &[usize], bounds: Bounds) -> Vec<Lever> {
    let dials = trials.dials();
    let Some(unedited) = trials.centre_on(&Edit::default()) else {
        return Vec::new();
    };
    let mut groups = Vec::new();
    let mut probes = Vec::new();
    for table in ladder::tables(dials, free) {
        for direction in [Direction::Up, Direction::Down] {
            let group = Group::new(&table, direction, dials);
            if let Some(probe) = group.probe(PROBE, bounds, dials) {
                groups.push(group);
                probes.push(probe);
            }
        }
    }
    let mut levers = Vec::new();
    let readings = trials.roughly(&probes);
    for ((group, probe), reading) in groups.into_iter().zip(&probes).zip(readings) {
        let Some(reading) = reading else { continue };
        let stretches = probe.turns().map(|(dial, at)| dials[dial].stretch(at));
        let stretch = stretches.fold(0.0, f64::max);
        let pull = trials.gain(&start.reading, &unedited, &reading) / stretch;
        levers.push(Lever { group, pull });
    }
    levers.sort_by(|a, b| b.pull.total_cmp(&a.pull));
    let mut seen = std::collections::HashSet::new();
    levers.retain(|lever| seen.insert(lever.group.dials.iter().min().copied()));
    levers
}

impl Climb<'_, '_> {
    /// Finds the last of the `rungs` that falls short of the targets, as the first is known to.
    fn bisect(&mut self, rungs: &[Edit]) -> usize {
        let mut short = 0;
        let mut beyond = rungs.len();
        while beyond - short > 1 {
            let middle = short.midpoint(beyond);
            if self.falls_short(&rungs[middle]) {
                short = middle;
            } else {
                beyond = middle;
            }
        }
        short
    }

    /// A rung that the game refuses has gone too far.
    fn falls_short(&mut self, rung: &Edit) -> bool {
        let Some(judged) = self.trials.judge(rung) else {
            return false;
        };
        if judged.hits() {
            self.hit = Some(judged.edit);
            return false;
        }
        let is_short = self.trials.is_short(&self.start.reading, &judged.reading);
        if judged.cost < self.nearest.cost && rung.harms(self.trials.dials()).is_empty() {
            self.nearest = judged;
        }
        is_short
    }
}
