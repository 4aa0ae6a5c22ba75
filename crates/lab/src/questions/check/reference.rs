//! Approximate Bayesian computation by rejection: logs are played under values spread evenly over their ranges,
//! and the values of those most like the real log are kept. Likeness is judged on a least-squares guess at each
//! number, as Fearnhead and Prangle do, so that columns which say nothing do not drown those that do.

use super::regression::Regression;
use crate::bands::round_step;
use crate::findings::{Setting, Subject};
use crate::input::log::Log;
use crate::input::vary::{Given, Vary};
use crate::play::{Lab, edited};
use engine::dice::{Dice, Draw, Streams};
use engine::game::NOTHING;
use engine::params::{Form, Kind, Param, Value};
use engine::scenario::Built;
use rayon::prelude::*;

/// Sets of values tried. Each must be built, and plays many logs.
pub(super) const POINTS: usize = 1200;
/// The nearest one log in so many is accepted, and never fewer than so many.
const ACCEPTED: (usize, usize) = (50, 150);

/// One number, and the values that it may take before any game is seen, all equally likely.
pub(super) struct Prior {
    pub(super) param: Param,
    /// Rising.
    pub(super) values: Vec<Value>,
    pub(super) positions: Vec<f64>,
    /// The values that a magazine would print.
    pub(super) printable: Vec<Value>,
}

impl Prior {
    pub(super) fn new(
        Vary {
            param,
            values: mut printable,
            given,
            scale,
        }: Vary,
    ) -> Self {
        let position = |value: &Value| param.position(value).unwrap_or(0.0);
        printable.sort_by(|a, b| position(a).total_cmp(&position(b)));
        let low = position(&printable[0]);
        let high = position(&printable[printable.len() - 1]);
        let step = round_step(((high - low) / 250.0).max(0.01));
        let steps = ((high - low) / step + 1e-9) as usize;
        // The truth need not be a round number.
        let is_smooth = matches!(
            param.kind,
            Kind::Number {
                form: Form::Decimal | Form::Percent,
                ..
            }
        ) && matches!(given, Given::Nothing | Given::Range { step: None, .. })
            && scale.is_none();
        let values: Vec<_> = match is_smooth && steps >= printable.len() {
            true => (0..=steps)
                .map(|nth| param.in_per_cent().value_at(low + nth as f64 * step))
                .collect(),
            false => printable.clone(),
        };
        Self {
            positions: values.iter().map(position).collect(),
            values,
            printable,
            param,
        }
    }
}

/// For each number, a place among its values.
pub(super) type Point = Vec<usize>;

pub(super) fn settings(priors: &[Prior], point: &Point) -> Vec<Setting> {
    priors
        .iter()
        .zip(point)
        .map(|(prior, &at)| (prior.param.key.clone(), prior.values[at].clone()))
        .collect()
}

pub(super) struct Reference {
    /// Each simulated log: the values that it was played under, and what each number was guessed to be.
    logs: Vec<(Point, Vec<f64>)>,
    guessers: Vec<Regression>,
}

/// A Latin hypercube: each number takes all its values equally often, in an order of its own.
fn points(priors: &[Prior], seed: u64) -> Vec<Point> {
    let shuffled = |(nth, prior): (usize, &Prior)| {
        let mut dice = Dice::new(seed, nth as u64).stream(0, 0);
        let mut places: Vec<_> = (0..POINTS)
            .map(|at| (2 * at + 1) * prior.values.len() / (2 * POINTS))
            .collect();
        places.sort_by_cached_key(|_| dice.draw());
        places
    };
    let columns: Vec<_> = priors.iter().enumerate().map(shuffled).collect();
    (0..POINTS)
        .map(|at| columns.iter().map(|column| column[at]).collect())
        .collect()
}

impl Reference {
    /// Plays `each` logs at every point, with the columns and the gaps of `like`. `None` if play is stopped,
    /// or if the rules refuse most of the points.
    pub(super) fn new(
        lab: &Lab,
        built: &Built,
        priors: &[Prior],
        like: &Log,
        each: u64,
    ) -> Option<Self> {
        let names = Subject::from(built).columns();
        let games = like.games.len();
        let counts: Vec<_> = (0..like.columns.len())
            .map(|nth| like.values(nth).count())
            .collect();
        let play = |(number, point): (usize, Point)| {
            let built = (!lab.watch.stopped()).then(|| {
                edited(&built.scenario, &settings(priors, &point))
                    .build()
                    .ok()
            })??;
            let own = Subject::from(&built).columns();
            let find = |&at: &usize| own.iter().position(|column| column.name == names[at].name);
            let places: Vec<_> = like.columns.iter().map(find).collect();
            let mut rows = vec![0; games * own.len()];
            let log = |log: u64| {
                built.game.play(
                    lab.seed,
                    (number as u64 * each + log) * games as u64,
                    &mut rows,
                    None,
                );
                let mean = |(nth, place): (usize, &Option<usize>)| {
                    let Some(at) = *place else { return 0.0 };
                    let recorded = rows.chunks(own.len()).zip(&like.games);
                    let cells =
                        recorded.filter(|(_, real)| own[at].may_be_empty() || real[nth].is_some());
                    let cells = cells
                        .map(|(row, _)| row[at])
                        .filter(|&cell| cell != NOTHING)
                        .take(counts[nth]);
                    let (sum, count) =
                        cells.fold((0, 0.0), |(sum, count), cell| (sum + cell, count + 1.0));
                    own[at].value(sum) / count
                };
                (
                    point.clone(),
                    places.iter().enumerate().map(mean).collect::<Vec<_>>(),
                )
            };
            let logs: Vec<_> = (0..each).map(log).collect();
            lab.watch.played(each * games as u64);
            Some(logs)
        };
        let played: Vec<_> = points(priors, lab.fresh(0).seed)
            .into_par_iter()
            .enumerate()
            .filter_map(play)
            .collect();
        if lab.watch.stopped() || played.len() < POINTS / 10 {
            return None;
        }
        let (points, means): (Vec<_>, Vec<_>) = played.into_iter().flatten().unzip();
        let guesser = |nth: usize| {
            Regression::new(
                &means,
                &Vec::from_iter(points.iter().map(|point| point[nth] as f64)),
            )
        };
        let guessers: Vec<_> = (0..priors.len()).map(guesser).collect();
        let guesses = means.iter().map(|means| {
            guessers
                .iter()
                .map(|guesser| guesser.guess(means))
                .collect()
        });
        Some(Self {
            logs: points.into_iter().zip(guesses).collect(),
            guessers,
        })
    }

    pub(super) fn logs(&self) -> usize {
        self.logs.len()
    }

    /// The values behind the logs that are most like one with these `means`, the most like first.
    pub(super) fn accepted(&self, means: &[f64]) -> Vec<&Point> {
        let own: Vec<_> = self
            .guessers
            .iter()
            .map(|guesser| guesser.guess(means))
            .collect();
        let distance = |guesses: &[f64]| {
            guesses
                .iter()
                .zip(&own)
                .map(|(a, b)| (a - b).powi(2))
                .sum::<f64>()
        };
        let mut near: Vec<_> = self
            .logs
            .iter()
            .map(|(point, guesses)| (distance(guesses), point))
            .collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let wanted = (near.len() / ACCEPTED.0).max(ACCEPTED.1).min(near.len());
        // Logs that are just as like are all kept, or the order of play would choose among them.
        let reach = near[wanted - 1].0;
        near.into_iter()
            .take_while(|(distance, _)| *distance <= reach)
            .map(|(_, point)| point)
            .collect()
    }
}
