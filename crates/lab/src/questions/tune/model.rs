//! A guess at what any edit would give: each dial's effect is measured alone, and effects are added.
//! Guesses cost no games, so thousands can be tried for each one that is played.

use super::dial::Edit;
use super::trials::{Judged, Reading, Trials};
use std::collections::BTreeMap;

/// How many times each dial's most promising value is measured and its line redrawn.
const REFINEMENTS: usize = 2;
/// The most moves that are each paired with every other.
const MOST_OPENINGS: usize = 400;

pub(super) struct Model {
    /// For each dial and each of its values that seems legal: what it adds to each target's mean.
    lines: BTreeMap<usize, BTreeMap<usize, Vec<f64>>>,
}

/// An edit, and what it is expected to give.
#[derive(Clone)]
pub(super) struct Guess {
    pub(super) edit: Edit,
    means: Vec<f64>,
    pub(super) cost: f64,
}

impl From<&Judged> for Guess {
    fn from(judged: &Judged) -> Self {
        Self {
            edit: judged.edit.clone(),
            means: judged.reading.means.clone(),
            cost: judged.cost,
        }
    }
}

/// One dial turned to one value.
struct Move {
    dial: usize,
    to: usize,
    change: Vec<f64>,
    bulk: f64,
}

impl Model {
    /// Turns each of the `free` dials alone, starting from `centre`.
    pub(super) fn around(trials: &mut Trials, centre: &Judged, free: &[usize]) -> Self {
        let dials = trials.dials();
        let mut measured: BTreeMap<usize, BTreeMap<usize, Vec<f64>>> = BTreeMap::new();
        let mut wanted: Vec<(usize, usize)> = free
            .iter()
            .flat_map(|&dial| {
                probes(trials, &centre.edit, dial)
                    .into_iter()
                    .map(move |at| (dial, at))
            })
            .collect();
        let mut model = Self {
            lines: BTreeMap::new(),
        };
        for _ in 0..=REFINEMENTS {
            // Every dial starts from the same edit, which is played once.
            trials.centre_on(&centre.edit);
            let edits: Vec<_> = wanted
                .iter()
                .map(|&(dial, at)| centre.edit.with(dial, at, dials))
                .collect();
            for (&(dial, at), reading) in wanted.iter().zip(trials.roughly(&edits)) {
                measured
                    .entry(dial)
                    .or_default()
                    .extend(reading.map(|reading| (at, reading.means)));
            }
            model.lines = measured
                .iter()
                .map(|(dial, points)| (*dial, joined(points, dials[*dial].ordered)))
                .collect();
            let best = |&dial: &usize| {
                let guess = model.step(trials, &centre.reading, &centre.into(), |other| {
                    other == dial
                })?;
                Some((dial, guess.edit.at(dial, dials)))
            };
            wanted = free.iter().filter_map(best).collect();
        }
        model
    }

    /// The dials in order of how far they can move the targets, the strongest first.
    pub(super) fn strongest(&self, trials: &Trials, from: &Edit) -> Vec<usize> {
        let mut moves = self.moves(trials, from);
        moves.sort_by(|a, b| trials.size(&b.change).total_cmp(&trials.size(&a.change)));
        moves
            .iter()
            .map(|turn| turn.dial)
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect()
    }

    fn moves(&self, trials: &Trials, from: &Edit) -> Vec<Move> {
        let mut moves = Vec::new();
        for (&dial, line) in &self.lines {
            let now = from.at(dial, trials.dials());
            let turned = &trials.dials()[dial];
            let Some(here) = line.get(&now) else { continue };
            moves.extend(
                line.iter()
                    .filter(|(to, _)| **to != now)
                    .map(|(&to, there)| Move {
                        dial,
                        to,
                        change: there
                            .iter()
                            .zip(here)
                            .map(|(there, here)| there - here)
                            .collect(),
                        bulk: turned.bulk(to) - turned.bulk(now),
                    }),
            );
        }
        moves
    }

    /// The best turn of one `allowed` dial, if any is an improvement.
    pub(super) fn step(
        &self,
        trials: &Trials,
        like: &Reading,
        from: &Guess,
        allowed: impl Fn(usize) -> bool,
    ) -> Option<Guess> {
        let mut moves = self.moves(trials, &from.edit);
        moves.retain(|turn| allowed(turn.dial));
        best_of(trials, like, from, moves.iter()).filter(|guess| guess.cost < from.cost)
    }

    /// Edits expected to beat `centre`, the best first, no two with the same cells: one dial
    /// turned, two turned together, and the best turn taken again and again.
    pub(super) fn proposals(&self, trials: &Trials, centre: &Judged) -> Vec<Guess> {
        let like = &centre.reading;
        let from = Guess::from(centre);
        let moves = self.moves(trials, &from.edit);
        let by_dial = || moves.chunk_by(|a, b| a.dial == b.dial);
        let mut guesses: Vec<Guess> = by_dial()
            .filter_map(|turns| best_of(trials, like, &from, turns.iter()))
            .collect();
        let stride = moves.len().div_ceil(MOST_OPENINGS).max(1);
        let notable =
            |turn: &Move| from.edit.moves(turn.dial) && turn.to == trials.dials()[turn.dial].home;
        for turns in by_dial() {
            let openings = turns
                .iter()
                .rev()
                .enumerate()
                .filter(|(place, turn)| place % stride == 0 || notable(turn));
            let pairs = openings.filter_map(|(_, turn)| {
                let others = moves.iter().filter(|other| other.dial != turn.dial);
                best_of(
                    trials,
                    like,
                    &best_of(trials, like, &from, [turn].into_iter())?,
                    others,
                )
            });
            guesses.extend(pairs);
        }
        let next = |guess: &Guess| self.step(trials, like, guess, |_| true);
        guesses.extend(std::iter::successors(next(&from), next).take(4 * self.lines.len()));
        guesses.retain(|guess| guess.cost < centre.cost);
        guesses.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut seen = std::collections::HashSet::new();
        guesses.retain(|guess| seen.insert(guess.edit.cells()));
        guesses
    }
}

fn best_of<'m>(
    trials: &Trials,
    like: &Reading,
    from: &Guess,
    moves: impl Iterator<Item = &'m Move>,
) -> Option<Guess> {
    let bulk = from.edit.bulk(trials.dials());
    let means = |turn: &'m Move| {
        from.means
            .iter()
            .zip(&turn.change)
            .map(|(mean, change)| mean + change)
    };
    let costed = moves.map(|turn| (trials.cost(like, means(turn), bulk + turn.bulk), turn));
    let (cost, turn) = costed.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Guess {
        edit: from.edit.with(turn.dial, turn.to, trials.dials()),
        means: means(turn).collect(),
        cost,
    })
}

/// The values worth measuring first: the present one, the furthest legal each way, and one between.
fn probes(trials: &Trials, from: &Edit, dial: usize) -> Vec<usize> {
    let turned = &trials.dials()[dial];
    let now = from.at(dial, trials.dials());
    if !turned.ordered {
        return (0..turned.values.len()).collect();
    }
    let is_legal = |at| trials.is_legal(&from.with(dial, at, trials.dials()));
    let mut probes = vec![now, turned.home];
    for end in [0, turned.values.len() - 1] {
        let (mut legal, mut refused) = if end == now || is_legal(end) {
            (end, end)
        } else {
            (now, end)
        };
        while legal.abs_diff(refused) > 1 {
            let between = legal.midpoint(refused);
            *(if is_legal(between) {
                &mut legal
            } else {
                &mut refused
            }) = between;
        }
        probes.extend([legal, now.midpoint(legal)]);
    }
    probes.sort_unstable();
    probes.dedup();
    probes
}

/// The measured points, with straight lines between them if the values have an order.
fn joined(points: &BTreeMap<usize, Vec<f64>>, ordered: bool) -> BTreeMap<usize, Vec<f64>> {
    let mut line = points.clone();
    for ((&from, first), (&to, last)) in
        points.iter().zip(points.iter().skip(1)).filter(|_| ordered)
    {
        for at in from + 1..to {
            let along = (at - from) as f64 / (to - from) as f64;
            line.insert(
                at,
                first
                    .iter()
                    .zip(last)
                    .map(|(first, last)| first + along * (last - first))
                    .collect(),
            );
        }
    }
    line
}
