//! Which numbers matter at all, and which findings rest on our guesses?

mod assumed;
mod claims;
mod draws;
mod ends;
mod spread;
mod telling;
#[cfg(test)]
mod tests;

pub use assumed::{Assumed, Guesswork};

use crate::variants::{Games, games_each, plays};
use crate::{Answer, Lab, Question};
use ends::Factor;
use engine::Result;
use engine::estimate::{Estimate, Unit};
use engine::scenario::Built;

/// How many parameters get the closest look, and a place in the chart.
const CHARTED: usize = 20;
/// Each look: the most parameters that it takes, and what it divides the games by.
const LOOKS: [(usize, u64); 3] = [(usize::MAX, 16), (3 * CHARTED, 4), (CHARTED, 1)];
/// No look has fewer games than this, unless the closest has.
const FEWEST: u64 = 500;
/// The dice of the first look again; each further look has the next.
const LOOKING_AGAIN: u64 = u64::from_be_bytes(*b"sensitiv");

/// Every parameter moved alone to each end of its range.
pub struct Sensitivity {
    built: Built,
    factors: Vec<Factor>,
    metric: usize,
    /// For each end, at the closest look.
    games: u64,
}

/// What moving one parameter did, at the last look that it had.
struct Effect<'f> {
    factor: &'f Factor,
    look: usize,
    games: u64,
    /// The metric with nothing moved, on the same dice.
    base: Estimate,
    /// The metric at each of its ends.
    results: Vec<Estimate>,
    /// The same less the base, game by game.
    changes: Vec<Estimate>,
}

impl Sensitivity {
    /// With no `vary`, every rule and ruling moves. `games` is for each end of the largest.
    pub fn new(built: Built, vary: &[String], metric: Option<&str>, games: u64) -> Result<Self> {
        let layout = built.game.layout();
        let metric = metric.map_or(Ok(layout.story), |name| layout.metric(name.trim()))?;
        let factors = ends::factors(&built, vary)?;
        Ok(Self { built, factors, metric, games: games_each(Games::Each(games), 1)? })
    }

    /// The looks that it takes, each with its most parameters and its games. Each but the last
    /// only picks out the largest, so it is skipped if the next has room for nearly all of them.
    fn looks(&self) -> Vec<(usize, u64)> {
        let count = self.movable().count();
        let looks = match count {
            ..=CHARTED => &[LOOKS[2]][..],
            _ if count <= 2 * LOOKS[1].0 => &[LOOKS[0], LOOKS[2]],
            _ => &LOOKS,
        };
        looks
            .iter()
            .map(|&(most, part)| (most.min(count), (self.games / part).max(FEWEST.min(self.games))))
            .collect()
    }

    fn movable(&self) -> impl Iterator<Item = &Factor> {
        self.factors.iter().filter(|factor| !factor.ends.is_empty())
    }

    /// The effects of `factors`; after a stop, of the first so many.
    fn look<'f>(&self, lab: &Lab, look: usize, factors: &[&'f Factor], games: u64) -> Vec<Effect<'f>> {
        let moves: Vec<_> =
            factors.iter().flat_map(|it| it.ends.iter().map(|end| (&*it.param.key, end))).collect();
        let doing = if look == 0 { "Moving every number" } else { "Looking again at the largest" };
        lab.watch.expect(doing, plays(moves.len() + 1) * games);
        let version = |number: usize| {
            let moved = number.checked_sub(1).map(|at| (moves[at].0, moves[at].1.clone()));
            self.built.scenario.with_values(moved)
        };
        let measured = lab.variants(self.built.game.layout(), moves.len() + 1, version, games);
        let (base, mut rest) = (&measured[0], &measured[1..]);
        let effect = |&factor: &&'f Factor| {
            let ends = rest.split_off(..factor.ends.len())?;
            Some(Effect {
                factor,
                look,
                games: base.games,
                base: base.metrics[self.metric],
                results: ends.iter().map(|end| end.metrics[self.metric]).collect(),
                changes: ends.iter().map(|end| end.difference(self.metric)).collect(),
            })
        };
        factors.iter().map_while(effect).collect()
    }
}

impl Effect<'_> {
    /// From the lowest result to the highest, the rule as it stands among them.
    fn swing(&self) -> f64 {
        let means = self.changes.iter().map(|change| change.mean);
        means.clone().fold(0.0, f64::max) - means.fold(0.0, f64::min)
    }

    /// No game came out differently.
    fn is_nothing(&self) -> bool {
        self.changes.iter().all(|change| *change == Estimate::exact(0.0))
    }

    fn is_clear(&self) -> bool {
        self.changes.iter().any(Estimate::excludes_zero)
    }

    /// The metric at one of the ends, with the interval of its change, which is what a bar shows.
    fn bar(&self, end: usize, unit: Unit) -> Estimate {
        let (Estimate { mean, low, high }, base) = (self.changes[end], self.base.mean);
        let bar = Estimate { mean: base + mean, low: base + low, high: base + high };
        if unit == Unit::Share { bar.within(0.0, 1.0) } else { bar }
    }
}

impl Question for Sensitivity {
    fn figures(&self) -> Option<Vec<String>> {
        Some(vec!["tornado".to_owned()])
    }

    fn games(&self) -> u64 {
        let mut ends: Vec<_> = self.movable().map(|factor| factor.ends.len()).collect();
        ends.sort_by(|a, b| b.cmp(a));
        self.looks().iter().map(|&(most, games)| plays(1 + ends[..most].iter().sum::<usize>()) * games).sum()
    }

    fn answer(&self, lab: &Lab) -> Answer {
        let mut effects: Vec<Effect> = Vec::new();
        let mut partial = false;
        for (look, (most, games)) in self.looks().into_iter().enumerate() {
            let factors: Vec<_> = match look {
                0 => self.movable().collect(),
                _ => effects.iter().take(most).map(|effect| effect.factor).collect(),
            };
            let dice = if look == 0 { *lab } else { lab.fresh(LOOKING_AGAIN + look as u64) };
            let mut found = self.look(&dice, look, &factors, games);
            partial = found.len() < factors.len() || found.iter().any(|effect| effect.games < games);
            if partial && look > 0 {
                break;
            }
            found.sort_by(|a, b| b.swing().total_cmp(&a.swing()).then(a.is_nothing().cmp(&b.is_nothing())));
            effects.splice(..found.len().min(effects.len()), found);
            if partial {
                break;
            }
        }
        telling::answer(self, &effects, lab.seed, partial)
    }
}
