//! The values of a few numbers that fit the real games, and what they do to the headline results.

use super::histogram;
use super::reference::{POINTS, Point, Prior, Reference, settings};
use crate::findings::{self, Fitted, Headline, Setting, Subject};
use crate::input::log::Log;
use crate::input::vary::{Reach, Vary};
use crate::play::{Lab, edited, playable};
use crate::questions::titles::{CALIBRATED, retitled};
use engine::estimate::Estimate;
use engine::params::{Kind, Source, Value};
use engine::scenario::Built;
use engine::{Problem, Result};
use indexmap::IndexSet;

const MOST_NUMBERS: usize = 3;
const MOST_REAL_GAMES: usize = 300;
/// The fewest and the most logs for each set of values.
const LOGS_EACH: (u64, u64) = (1, 50);
/// The games have narrowed a number if its range has no more than this share of the values tried.
const NARROWED: f64 = 0.75;
/// Or if it leaves out the present value, and has no more than this. Any range leaves out the very ends.
const MOVED: f64 = 0.85;
/// The sets of values that fit under which the headlines are played again.
const DRAWS: usize = 80;

pub(super) struct Fit {
    pub(super) priors: Vec<Prior>,
    /// Logs for each set of values, and their games in all.
    each: u64,
    reference: u64,
    /// Games for each headline before and after, and for each of the draws.
    headline: (u64, u64),
}

/// The first and last of the middle 95% of `picks`, which are places among so many `values`. Picks that pile
/// up against an end do not rule it out, so a range that all but reaches one runs on to it.
pub(super) fn middle(picks: &mut [usize], values: usize) -> (usize, usize) {
    picks.sort_unstable();
    let spare = picks.len() / 40;
    let near = values / 50;
    let first = picks[spare];
    let last = picks[picks.len() - 1 - spare];
    (
        if first < near { 0 } else { first },
        if last + near >= values {
            values - 1
        } else {
            last
        },
    )
}

impl Fit {
    pub(super) fn new(
        texts: &[String],
        built: &Built,
        log: &Log,
        budget: u64,
        warnings: &mut IndexSet<String>,
    ) -> Result<Self> {
        let varied = Vary::parse_all(texts, &built.params, Reach::Numbers)?;
        if varied.len() > MOST_NUMBERS {
            return Err(Problem::new(format!(
                "that is {} numbers to fit, and the limit is {MOST_NUMBERS}",
                varied.len()
            ))
            .help("`playtest sensitivity` says which matter most"));
        } else if log.games.len() > MOST_REAL_GAMES {
            return Err(
                Problem::new(format!("a fit takes at most {MOST_REAL_GAMES} real games"))
                    .help("fit to a part of them"),
            );
        }
        for Vary { param, values, .. } in &varied {
            let key = &param.key;
            if !matches!(param.kind, Kind::Number { .. })
                || values.iter().any(|it| param.position(it).is_none())
            {
                return Err(Problem::new(format!(
                    "`{key}` is not a number, so it has no range to fit"
                ))
                .help("check your games under each of its settings in turn, with --set"));
            } else if values.len() < 2 {
                return Err(Problem::new(format!("`{key}` has only one value to try"))
                    .help(format!("give a range: {key}=FROM..TO")));
            } else if matches!(param.source, Source::Article | Source::BaseGame) {
                warnings.insert(format!(
                    "`{key}` is a printed rule, not a guess; a fit to it says only how you played it"
                ));
            }
        }
        let priors: Vec<_> = varied.into_iter().map(Prior::new).collect();
        for Prior { param, values, .. } in &priors {
            for end in [&values[0], &values[values.len() - 1]] {
                let tried = edited(&built.scenario, &[(param.key.clone(), end.clone())]);
                tried
                    .build()
                    .map_err(|why| why.during(format!("at {} = {end}", param.key)))?;
            }
        }
        let round = (POINTS * log.games.len()) as u64;
        let each = (budget / round).clamp(LOGS_EACH.0, LOGS_EACH.1);
        Ok(Self {
            priors,
            each,
            reference: each * round,
            headline: ((budget / 20).max(200), (budget / 400).max(50)),
        })
    }

    pub(super) fn games(&self) -> u64 {
        self.reference + 2 * self.headline.0 + crate::play::plays(DRAWS) * self.headline.1
    }

    pub(super) fn reference(&self, lab: &Lab, built: &Built, like: &Log) -> Option<Reference> {
        Reference::new(&lab.searching(0), built, &self.priors, like, self.each)
    }

    /// With the scenario that it writes.
    pub(super) fn answer(
        &self,
        lab: &Lab,
        built: &Built,
        log: &Log,
    ) -> Option<(findings::Fit, Built)> {
        let reference = self.reference(lab, built, log)?;
        let subject = Subject::from(built);
        let columns = subject.columns();
        let means = log
            .means()
            .into_iter()
            .zip(&log.columns)
            .map(|(mean, &at)| mean / columns[at].denominator as f64);
        let accepted = reference.accepted(&Vec::from_iter(means));
        let (numbers, chosen): (Vec<_>, Vec<_>) = (0..self.priors.len())
            .map(|nth| self.fitted(nth, &accepted))
            .unzip();
        let build = |set: Vec<Setting>| Some((edited(&built.scenario, &set).build().ok()?, set));
        // Values that are each legal may clash.
        let (calibrated, set) = build(chosen.into_iter().flatten().collect())
            .or_else(|| build(settings(&self.priors, accepted[0])))?;

        let layout = built.game.layout();
        let lab = lab.confirming();
        let both = lab.alike(
            layout,
            &[&*built.game, &*calibrated.game],
            0..self.headline.0,
        );
        let draws: Vec<_> = (0..DRAWS)
            .map(|nth| accepted[nth * accepted.len() / DRAWS])
            .collect();
        let game =
            |point: &&Point| playable(&edited(&built.scenario, &settings(&self.priors, point)));
        let drawn = lab.play(layout, &draws, game, 0..self.headline.1);
        let headline = |metric: usize| {
            let mut means: Vec<_> = drawn
                .iter()
                .flatten()
                .map(|played| played.metrics[metric].mean)
                .collect();
            means.sort_by(f64::total_cmp);
            let before = both[0].metrics[metric];
            let after = both[1].metrics[metric];
            let spare = means.len().saturating_sub(1) / 40;
            let range = (
                means.get(spare)?.min(after.mean),
                means.iter().rev().nth(spare)?.max(after.mean),
            );
            Some(Headline {
                metric,
                before,
                after,
                range,
            })
        };
        let main = (0..layout.metrics.len()).filter(|&at| layout.metrics[at].main);
        let metrics: IndexSet<_> = subject.headline().into_iter().chain(main).collect();
        let title = retitled(&built.scenario.title, CALIBRATED);
        let fit = findings::Fit {
            numbers,
            logs: reference.logs() as u64,
            accepted: accepted.len() as u64,
            headlines: metrics.into_iter().map(headline).collect::<Option<_>>()?,
            games: both[0].games,
            unexplained: Vec::new(),
            set,
            file: calibrated.changes_toml(&title),
        };
        Some((fit, calibrated))
    }

    /// With the value to print, unless the games give no reason to move it.
    fn fitted(&self, nth: usize, accepted: &[&Point]) -> (Fitted, Option<Setting>) {
        let Prior {
            param,
            positions,
            printable,
            ..
        } = &self.priors[nth];
        let mut picks: Vec<_> = accepted.iter().map(|point| point[nth]).collect();
        let (first, last) = middle(&mut picks, positions.len());
        let low = positions[first];
        let high = positions[last];
        let median = positions[picks[picks.len() / 2]];
        let mean = (picks.iter().map(|&at| positions[at]).sum::<f64>() / picks.len() as f64)
            .clamp(low, high);
        let stands = param
            .number()
            .is_some_and(|now| (low..=high).contains(&now));
        let narrowed = (last - first + 1) as f64
            <= if stands { NARROWED } else { MOVED } * positions.len() as f64;
        let off = |value: &&Value| {
            param
                .position(value)
                .map_or(f64::MAX, |at| (at - median).abs())
        };
        let nearest = printable.iter().min_by(|a, b| off(a).total_cmp(&off(b)));
        let moves = narrowed
            || param
                .number()
                .is_none_or(|now| !(positions[0]..=positions[positions.len() - 1]).contains(&now));
        let fitted = Fitted {
            param: param.clone(),
            tried: (positions[0], positions[positions.len() - 1]),
            range: Estimate { mean, low, high },
            narrowed,
            bars: histogram::of_picks(positions, &picks),
        };
        (
            fitted,
            nearest
                .filter(|_| moves)
                .map(|value| (param.key.clone(), value.clone())),
        )
    }
}
