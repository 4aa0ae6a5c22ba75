//! Where should the victory levels begin? The band edges that give the shares asked for.

mod edges;
#[cfg(test)]
mod tests;
mod told;

use crate::search::{self, Setting};
use crate::target::quantity;
use crate::{Answer, Lab, Question};
use edges::Tally;
use engine::estimate::Unit;
use engine::params::Value;
use engine::scenario::{Built, Scenario};
use engine::{Place, Problem, Result};

/// The table in which a scenario gives the lowest score of each level.
pub(crate) const TABLE: &str = "scoring.levels.";
/// What the bottom level has there in place of a number.
const BOTTOM: &str = "lowest";
const MOST_LEVELS: usize = 12;
const FORM: &str =
    "name each level, worst first, as in --share disgrace=20% --share honourable=60% --share legend=20%";

pub struct Levels {
    built: Built,
    metric: usize,
    /// Each level's name and the share of games wanted, from the lowest up.
    wanted: Vec<(String, f64)>,
    /// What edges are multiples of, in the metric's stored units.
    step: f64,
    games: u64,
}

impl Levels {
    /// `shares` are as typed (`legend=10%`), lowest first; with none, the scenario's levels share alike.
    /// Edges are multiples of `step`, which is in per cent for a share.
    pub fn new(
        scenario: &Scenario,
        metric: Option<&str>,
        shares: &[String],
        step: f64,
        games: u64,
    ) -> Result<Self> {
        let built = scenario.build()?;
        let layout = built.game.layout();
        let metric = metric.map_or(Ok(layout.score), |name| layout.metric(name.trim()))?;
        let banded = &layout.metrics[metric];
        if banded.range == (0..=1) {
            let others =
                layout.metrics.iter().filter(|other| other.range != (0..=1)).map(|other| &*other.name);
            return Err(Problem::new(format!("`{}` is a yes or no, which has no levels", banded.name))
                .help(format!("choose a --metric from: {}", others.collect::<Vec<_>>().join(", "))));
        }
        if !(0.01..=1e6).contains(&step) {
            return Err(Problem::new(format!("the step cannot be {step}")).help("try 1, 5 or 0.5"));
        }
        let step = step * banded.denominator as f64 / banded.unit.factor();
        search::within_limit(games, games.saturating_mul(2))?;
        let mut levels = Self { built, metric, wanted: Vec::new(), step, games };
        levels.wanted = if shares.is_empty() { levels.alike()? } else { wanted(shares)? };
        Ok(levels)
    }

    /// The scenario's own levels of this metric and where each begins, from the lowest up.
    fn present(&self) -> Vec<(&str, f64)> {
        let own = self.built.params.iter().filter(|_| self.metric == self.built.game.layout().score);
        let mut levels: Vec<_> = own
            .filter_map(|param| {
                Some((param.key.strip_prefix(TABLE)?, param.value.number().unwrap_or(f64::MIN)))
            })
            .collect();
        levels.sort_by(|a, b| a.1.total_cmp(&b.1));
        levels
    }

    fn alike(&self) -> Result<Vec<(String, f64)>> {
        let present = self.present();
        if present.len() < 2 {
            return Err(Problem::new("no shares were asked for").help(FORM));
        }
        Ok(present.iter().map(|(name, _)| ((*name).to_owned(), 1.0 / present.len() as f64)).collect())
    }

    /// What would give the scenario these `edges`, which are in the metric's own units.
    fn settings(&self, edges: &[f64]) -> Vec<Setting> {
        let starts = [Value::from(BOTTOM)].into_iter().chain(edges.iter().map(|&edge| edge.into()));
        self.wanted.iter().map(|(name, _)| format!("{TABLE}{name}")).zip(starts).collect()
    }

    fn tally(&self, lab: &Lab) -> Tally {
        let (game, width) = (&*self.built.game, self.built.game.layout().width());
        let add = |(tally, rows): &mut (Tally, Vec<i64>), chunk: std::ops::Range<u64>| {
            rows.resize((chunk.end - chunk.start) as usize * width, 0);
            game.play(lab.seed, chunk.start, rows, None);
            for row in rows.chunks(width) {
                *tally.0.entry((row[self.metric] as f64 / self.step + 1e-9).floor() as i64).or_default() += 1;
            }
        };
        let mut all = Tally::default();
        for (steps, games) in
            lab.share_out(0..self.games, 1, Default::default, add).into_iter().flat_map(|(tally, _)| tally.0)
        {
            *all.0.entry(steps).or_default() += games;
        }
        all
    }
}

fn wanted(shares: &[String]) -> Result<Vec<(String, f64)>> {
    let mut wanted: Vec<(String, f64)> = Vec::new();
    for text in shares {
        let read = || {
            let named = text.split_once('=').map(|(name, share)| (name.trim(), share));
            let (name, share) = named
                .filter(|(name, _)| !name.is_empty())
                .ok_or_else(|| Problem::new("this is not a name and a share").help(FORM))?;
            let share = quantity(share, Unit::Share, name).map_err(|problem| problem.help(FORM))?;
            if wanted.iter().any(|(old, _)| old == name) {
                return Err(Problem::new(format!("`{name}` is named twice")).help(FORM));
            }
            if share <= 0.0 {
                return Err(Problem::new("a level needs a share above 0").help("leave the level out"));
            }
            Ok((name.to_owned(), share))
        };
        wanted.push(read().map_err(|problem| problem.at(Place::new("--share", text)))?);
    }
    if !(2..=MOST_LEVELS).contains(&wanted.len()) {
        return Err(Problem::new(format!("there must be from 2 to {MOST_LEVELS} levels")).help(FORM));
    }
    let total: f64 = wanted.iter().map(|(_, share)| share).sum();
    if (total - 1.0).abs() > 0.0011 {
        let total = (total * 1e4).round() / 100.0;
        return Err(Problem::new(format!("the shares come to {total}%")).help("they must come to 100%"));
    }
    Ok(wanted)
}

impl Question for Levels {
    fn figures(&self) -> Option<Vec<String>> {
        Some(vec!["levels".to_owned()])
    }

    fn games(&self) -> u64 {
        2 * self.games
    }

    fn answer(&self, lab: &Lab) -> Answer {
        lab.watch.expect("Playing", self.games());
        let shares: Vec<f64> = self.wanted.iter().map(|(_, share)| *share).collect();
        let edges = self.tally(&lab.searching(0)).edges(&shares);
        search::qualified(told::answer(self, lab, &edges, &self.tally(&lab.confirming())), &self.built, lab)
    }
}
