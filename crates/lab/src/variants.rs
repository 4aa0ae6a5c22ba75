//! Many versions of one scenario on common dice, built a few at a time so that memory stays level.

use crate::batch::Paired;
use crate::gap::scaled;
use crate::{Lab, MOST_GAMES};
use engine::estimate::{Estimate, grouped};
use engine::game::{Game, Layout};
use engine::scenario::{Built, Scenario};
use engine::{Problem, Result};
use rayon::prelude::*;

/// Versions held at once. The first version is played again beside each lot.
const LOT: usize = 32;

/// How one version played.
#[derive(Clone, Debug)]
pub(crate) struct Measured {
    pub(crate) games: u64,
    pub(crate) metrics: Vec<Estimate>,
    /// This version less the first, game by game; `None` for a metric that the first lacks.
    pub(crate) differences: Vec<Option<Estimate>>,
}

impl Measured {
    pub(crate) fn all(paired: &[Paired], arms: &[&dyn Game]) -> Vec<Self> {
        paired.iter().zip(arms).map(|(paired, game)| Self::new(paired, game.layout())).collect()
    }

    fn new(paired: &Paired, layout: &Layout) -> Self {
        let differences = paired.differences.iter().map(|each| each.as_ref().map(|each| each.estimate()));
        Self {
            games: paired.totals.games,
            metrics: paired.totals.estimates(layout),
            differences: differences.collect(),
        }
    }

    /// For a metric that the first version has too.
    pub(crate) fn difference(&self, metric: usize) -> Estimate {
        self.differences[metric].expect("versions of one scenario have the same metrics")
    }

    pub(crate) fn differences_json(&self, layout: &Layout) -> serde_json::Value {
        let named = layout.metrics.iter().zip(&self.differences);
        named.filter_map(|(metric, by)| Some((metric.name.clone(), serde_json::json!((*by)?)))).collect()
    }
}

/// Where each of `like`'s metrics is among `own`'s. An edit may add a metric, drop one or reorder them.
fn places<'l>(own: &'l Layout, like: &'l Layout) -> impl Iterator<Item = Option<usize>> + 'l {
    like.metrics.iter().map(|wanted| own.metrics.iter().position(|metric| metric.name == wanted.name))
}

/// `estimates` of `own`'s metrics, in the order of `like`'s. What a version cannot count never happens in it.
pub(crate) fn in_order(estimates: &[Estimate], own: &Layout, like: &Layout) -> Vec<Estimate> {
    places(own, like).map(|place| place.map_or(Estimate::exact(0.0), |place| estimates[place])).collect()
}

impl Lab<'_> {
    /// [`Self::measure`] for versions of one scenario, which all get the metrics of `like`.
    pub(crate) fn measure_like(
        &self,
        like: &Layout,
        arms: &[&dyn Game],
        games: std::ops::Range<u64>,
    ) -> Vec<Measured> {
        let played = self.measure(arms, games);
        let first = in_order(&played[0].metrics, arms[0].layout(), like);
        let reordered = |(played, game): (&Measured, &&dyn Game)| {
            let metrics = in_order(&played.metrics, game.layout(), like);
            let difference = |(at, place): (usize, Option<usize>)| match place {
                Some(place) => played.differences[place].or(Some(metrics[at])),
                None => Some(scaled(first[at], -1.0)),
            };
            let differences = places(game.layout(), like).enumerate().map(difference).collect();
            Measured { games: played.games, metrics, differences }
        };
        played.iter().zip(arms).map(reordered).collect()
    }

    /// Plays `arms` on the same dice, and compares each with the first.
    pub(crate) fn measure(&self, arms: &[&dyn Game], games: std::ops::Range<u64>) -> Vec<Measured> {
        Measured::all(&self.paired(arms, games, false), arms)
    }

    /// Plays versions `0..count`, which are known to be legal. After a stop it gives the first so
    /// many, at least one, and they all have the same number of games.
    pub(crate) fn variants(
        &self,
        like: &Layout,
        count: usize,
        version: impl Fn(usize) -> Scenario + Sync,
        games: u64,
    ) -> Vec<Measured> {
        let build = |number| version(number).build().expect("every version was checked before play");
        let first = build(0);
        let mut all = Vec::new();
        for start in (1..count.max(2)).step_by(LOT) {
            let lot: Vec<Built> = (start..count.min(start + LOT)).into_par_iter().map(build).collect();
            let arms: Vec<&dyn Game> = [&first].into_iter().chain(&lot).map(|built| &*built.game).collect();
            let played = self.measure_like(like, &arms, 0..games);
            if all.is_empty() || played[0].games == games {
                all.extend(played.into_iter().skip(usize::from(start > 1)));
            }
            if self.watch.stopped() {
                break;
            }
        }
        all
    }
}

/// How many times [`Lab::variants`] plays its games, for `count` versions.
pub(crate) fn plays(count: usize) -> u64 {
    (count + count.saturating_sub(2) / LOT) as u64
}

/// How much to play.
#[derive(Clone, Copy, Debug)]
pub enum Games {
    /// For each arm, point or set of guesses.
    Each(u64),
    /// Shared among them in round numbers, from 1,000 to 100,000 each.
    InAll(u64),
}

/// The games for each of `plays`.
pub(crate) fn games_each(games: Games, plays: u64) -> Result<u64> {
    const ROUND: [u64; 6] = [100_000, 50_000, 20_000, 10_000, 5_000, 2_000];
    let each = match games {
        Games::Each(each) => each,
        Games::InAll(all) => ROUND.into_iter().find(|each| each * plays <= all).unwrap_or(1_000),
    };
    if each == 0 {
        return Err(Problem::new("at least one game is needed").help("try --games 10k"));
    }
    if each.saturating_mul(plays) > MOST_GAMES {
        let (each, plays, most) = (grouped(each), grouped(plays), grouped(MOST_GAMES));
        return Err(Problem::new(format!("{plays} lots of {each} games are more than the limit of {most}"))
            .help("ask for fewer --games"));
    }
    Ok(each)
}

/// The metrics `named`, each once, or else the `usual` ones.
pub(crate) fn chosen_metrics(
    named: &[String],
    layout: &Layout,
    usual: impl IntoIterator<Item = usize>,
) -> Result<Vec<usize>> {
    let mut chosen: indexmap::IndexSet<_> =
        named.iter().map(|name| layout.metric(name.trim())).collect::<Result<_>>()?;
    if chosen.is_empty() {
        chosen.extend(usual);
    }
    Ok(chosen.into_iter().collect())
}

/// Stops once so many games have been played.
#[cfg(test)]
pub(crate) struct StopAfter(pub(crate) std::sync::atomic::AtomicI64);

#[cfg(test)]
impl crate::Watch for StopAfter {
    fn played(&self, games: u64) {
        self.0.fetch_sub(games as i64, std::sync::atomic::Ordering::Relaxed);
    }

    fn stopped(&self) -> bool {
        self.0.load(std::sync::atomic::Ordering::Relaxed) <= 0
    }
}
