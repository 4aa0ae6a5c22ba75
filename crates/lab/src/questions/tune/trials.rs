//! Measures edits on common dice, giving more games only to those too close to call.

use super::Tune;
use super::dial::{Dial, Edit};
use super::harm::Bounds;
use super::players::{Repertoire, Way};
use crate::findings::Measured;
use crate::play::{Entrant, Lab, Playable, Stopping};
use std::collections::HashMap;

/// The games of a rough look: enough for an error of about one tolerance, within these bounds.
const ROUGH: (f64, f64) = (800.0, 2_500.0);
/// With many dials a rough look is cut to fit the effort, taking so many looks a dial, but not below this.
const LOOKS_A_DIAL: u64 = 20;
const ROUGHEST: u64 = 200;
/// In multiples of an uncut rough one.
const LONGEST_LOOK: u64 = 16;
/// A rough look ends early at so many half-widths from anything that matters.
const FAR_OUT: f64 = 3.0;
/// Any edit that misses costs more than any that hits.
const MISSED: f64 = 1e6;
/// Among edits that miss, a further cell must bring the game this many tolerances nearer.
const WORTH_A_CELL: f64 = 0.15;

pub(super) struct Trials<'t> {
    tune: &'t Tune,
    pub(super) repertoires: &'t [Repertoire],
    pub(super) lab: Lab<'t>,
    /// An edit outside these counts as refused.
    pub(super) bounds: Option<Bounds>,
    worth_a_cell: f64,
    /// The means of the edit that others are being measured against.
    centre: Option<Vec<f64>>,
    rough: u64,
    uncut: u64,
    /// The games that the job had played before the search.
    start: u64,
    /// By the games of a rough look, or 0 for the long ones.
    seen: HashMap<(Edit, u64), Option<Reading>>,
}

/// For each target: its metric's mean, and how much that varies from game to game.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub(super) means: Vec<f64>,
    spreads: Vec<f64>,
}

/// An edit that has had a long look. The lower its cost, the better.
#[derive(Clone, Debug)]
pub(super) struct Judged {
    pub(super) edit: Edit,
    pub(super) reading: Reading,
    pub(super) cost: f64,
}

/// An edit, in a version for each way of playing that each player knows.
struct Entry<'e>(&'e Trials<'e>, &'e Edit);

impl Entrant for Entry<'_> {
    fn versions(&self) -> usize {
        self.0
            .repertoires
            .iter()
            .map(|repertoire| repertoire.ways.len())
            .sum()
    }

    fn game(&self, version: usize) -> Option<Playable> {
        let way = self
            .0
            .repertoires
            .iter()
            .flat_map(|repertoire| &repertoire.ways)
            .nth(version)
            .filter(|_| !self.0.lab.watch.stopped())?;
        Some(self.0.tune.build(self.1, way)?.game)
    }
}

impl Judged {
    pub(super) fn hits(&self) -> bool {
        self.cost < MISSED
    }
}

impl<'t> Trials<'t> {
    pub(super) fn new(tune: &'t Tune, repertoires: &'t [Repertoire], lab: Lab<'t>) -> Self {
        let mut trials = Self {
            tune,
            repertoires,
            lab,
            bounds: None,
            centre: None,
            worth_a_cell: WORTH_A_CELL,
            rough: ROUGH.0 as u64,
            uncut: ROUGH.0 as u64,
            start: lab.spent(),
            seen: HashMap::new(),
        };
        if let Some(reading) = trials.roughly(&[Edit::default()]).remove(0) {
            let needed = tune
                .aims
                .iter()
                .zip(reading.spreads)
                .map(|(aim, spread)| (spread / aim.scale).powi(2));
            trials.uncut = needed.fold(ROUGH.0, f64::max).min(ROUGH.1) as u64;
        }
        let ways = repertoires
            .iter()
            .map(|repertoire| repertoire.ways.len())
            .sum::<usize>();
        let affordable = tune.effort / (LOOKS_A_DIAL * (tune.dials.len() * ways) as u64);
        trials.rough = affordable.clamp(ROUGHEST, trials.uncut);
        trials
    }

    /// For a second try: longer looks, and any cell that helps at all is worth changing.
    pub(super) fn persevere(&mut self) {
        self.rough *= 3;
        self.worth_a_cell = WORTH_A_CELL / 30.0;
    }

    pub(super) fn dials(&self) -> &'t [Dial] {
        &self.tune.dials
    }

    pub(super) fn spent(&self) -> u64 {
        self.lab.spent() - self.start
    }

    /// For `games` that another search has played meanwhile.
    pub(super) fn leave_out(&mut self, games: u64) {
        self.start += games;
    }

    fn is_in_bounds(&self, edit: &Edit) -> bool {
        self.bounds
            .is_none_or(|bounds| bounds.allow(edit, self.dials()))
    }

    pub(super) fn is_legal(&self, edit: &Edit) -> bool {
        !self.lab.watch.stopped()
            && self.is_in_bounds(edit)
            && self.tune.build(edit, &Way::new()).is_some()
    }

    /// `None` for an edit that the game refuses, and for all once the job is stopped.
    pub(super) fn roughly(&mut self, edits: &[Edit]) -> Vec<Option<Reading>> {
        let key = |edit: &Edit| (edit.clone(), self.rough);
        let unseen = edits
            .iter()
            .filter(|edit| self.is_in_bounds(edit) && !self.seen.contains_key(&key(edit)));
        let unseen: Vec<_> = unseen.collect();
        let like = self.tune.built.game.layout();
        let field = unseen.iter().map(|edit| Entry(self, edit)).collect();
        let is_settled = |all: &[Measured], arm: usize| self.is_far_out(&all[arm]);
        let stopping = Stopping {
            fewest: ROUGHEST / 2,
            is_settled: &is_settled,
        };
        let lab = self.lab.stopping(stopping);
        let runners = lab.run_once(like, None, field, self.rough);
        let read = runners
            .iter()
            .map(|it| (key(it.entrant.1), Some(self.read(&it.played))));
        let read: Vec<_> = unseen
            .iter()
            .map(|edit| (key(edit), None))
            .chain(read)
            .collect();
        self.seen.extend(read);
        edits
            .iter()
            .map(|edit| {
                self.is_in_bounds(edit)
                    .then(|| self.seen[&key(edit)].clone())?
            })
            .collect()
    }

    /// Whether it is so far from every target, and from the edit that others are measured against, that more games would add nothing.
    fn is_far_out(&self, played: &Measured) -> bool {
        let is_one_version = matches!(self.repertoires, [only] if only.ways.len() == 1);
        let Some(centre) = self.centre.as_ref().filter(|_| is_one_version) else {
            return false;
        };
        self.tune.aims.iter().zip(centre).all(|(aim, centre)| {
            let found = played.metrics[aim.target.metric];
            let from_target = aim.outside(found.mean, 0.0) * aim.scale;
            from_target.min((found.mean - centre).abs()) > FAR_OUT * found.half_width()
        })
    }

    /// A rough look at the edit that those which follow are measured against.
    pub(super) fn centre_on(&mut self, edit: &Edit) -> Option<Reading> {
        self.centre = None;
        let reading = self.roughly(std::slice::from_ref(edit)).remove(0)?;
        self.centre = Some(reading.means.clone());
        Some(reading)
    }

    /// From each version of an [`Entry`].
    fn read(&self, played: &[Measured]) -> Reading {
        let like = self.tune.built.game.layout();
        let mut rest = played;
        let pick = |repertoire: &Repertoire| {
            repertoire.pick(
                rest.split_off(..repertoire.ways.len()).unwrap_or_default(),
                like,
            )
        };
        let picked: Vec<_> = self.repertoires.iter().map(pick).collect();
        // An edit may change a metric's denominator, so the spread is taken back out of the interval.
        let aimed = self
            .tune
            .aims
            .iter()
            .map(|aim| picked[aim.player].metrics[aim.target.metric]);
        let (means, spreads) = aimed
            .map(|it| {
                (
                    it.mean,
                    it.half_width() / 2.0 * (played[0].games as f64).sqrt(),
                )
            })
            .unzip();
        Reading { means, spreads }
    }

    pub(super) fn judge(&mut self, edit: &Edit) -> Option<Judged> {
        let key = self.is_in_bounds(edit).then(|| (edit.clone(), 0))?;
        let reading = self
            .seen
            .get(&key)
            .cloned()
            .unwrap_or_else(|| self.at_length(edit));
        self.seen.insert(key, reading.clone());
        let reading = reading?;
        let cost = self.cost(
            &reading,
            reading.means.iter().copied(),
            edit.bulk(self.dials()),
        );
        Some(Judged {
            edit: edit.clone(),
            reading,
            cost,
        })
    }

    /// Looks for longer and longer, until the edit is clearly on target or clearly off it.
    fn at_length(&self, edit: &Edit) -> Option<Reading> {
        let entry = Entry(self, edit);
        let games = (0..entry.versions()).map(|version| entry.game(version));
        let games: Vec<Playable> = games.collect::<Option<_>>()?;
        let arms = Vec::from_iter(games.iter().map(|game| &**game));
        let is_settled =
            |played: &[Measured], _| self.is_clear(&self.read(played), played[0].games);
        let stopping = Stopping {
            fewest: self.uncut / 2,
            is_settled: &is_settled,
        };
        let like = self.tune.built.game.layout();
        let played = (self.lab.stopping(stopping)).alike(like, &arms, 0..LONGEST_LOOK * self.uncut);
        (!self.lab.watch.stopped()).then(|| self.read(&played))
    }

    /// Whether a `reading` of so many `games` is clearly on every target, or clearly off one.
    fn is_clear(&self, reading: &Reading, games: u64) -> bool {
        let mut all_in = true;
        let mut any_out = false;
        for ((aim, &mean), &spread) in self
            .tune
            .aims
            .iter()
            .zip(&reading.means)
            .zip(&reading.spreads)
        {
            let doubt = 2.0 * spread / (games as f64).sqrt() / aim.scale;
            all_in &= aim.outside(mean, 0.0) + 1.5 * doubt <= 0.0;
            any_out |= aim.outside(mean, self.margin(spread)) - doubt > 0.0;
        }
        all_in || any_out
    }

    /// How far inside its target an edit must be, so that fresh dice will agree.
    fn margin(&self, spread: f64) -> f64 {
        1.5 * spread / ((LONGEST_LOOK * self.uncut) as f64).sqrt()
    }

    /// The cost of an edit of this `bulk` that gave `means`, if it varied as `like` did.
    pub(super) fn cost(&self, like: &Reading, means: impl Iterator<Item = f64>, bulk: f64) -> f64 {
        let misses = self.tune.aims.iter().zip(means).zip(&like.spreads);
        let squares = misses
            .map(|((aim, mean), spread)| aim.outside(mean, self.margin(*spread)).max(0.0).powi(2));
        match squares.sum::<f64>() {
            0.0 => bulk,
            squares => MISSED + squares.sqrt() + self.worth_a_cell * bulk,
        }
    }

    /// For each target, how many tolerances the mean must rise to be safely on it; negative if it must fall.
    fn needs(&self, reading: &Reading) -> Vec<f64> {
        let aims = self
            .tune
            .aims
            .iter()
            .zip(&reading.means)
            .zip(&reading.spreads);
        aims.map(|((aim, &mean), &spread)| {
            let (low, high) = aim.target.ends();
            let distance = aim.outside(mean, self.margin(spread)).max(0.0);
            if mean - low < high - mean {
                distance
            } else {
                -distance
            }
        })
        .collect()
    }

    /// Whether an edit that reads as `now` has yet to go far enough, the way that the rules had to at the `start`.
    pub(super) fn is_short(&self, start: &Reading, now: &Reading) -> bool {
        let needs = self.needs(start).into_iter().zip(self.needs(now));
        needs.map(|(start, now)| start * now).sum::<f64>() > 0.0
    }

    /// How well the change from `before` to `after` serves what the rules needed at the `start`.
    pub(super) fn gain(&self, start: &Reading, before: &Reading, after: &Reading) -> f64 {
        let changes = after.means.iter().zip(&before.means).zip(&self.tune.aims);
        let changes = changes.map(|((after, before), aim)| (after - before) / aim.scale);
        changes
            .zip(self.needs(start))
            .map(|(change, need)| change * need)
            .sum()
    }

    /// How big a change of the means is, in tolerances.
    pub(super) fn size(&self, change: &[f64]) -> f64 {
        self.tune
            .aims
            .iter()
            .zip(change)
            .map(|(aim, change)| (change / aim.scale).abs())
            .sum()
    }
}
