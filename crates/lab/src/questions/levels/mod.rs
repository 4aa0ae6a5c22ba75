//! Where should the victory levels begin? The band edges that give the shares asked for.

mod edges;
#[cfg(test)]
mod tests;

use super::Question;
use super::titles::{WITH_NEW_LEVELS, retitled};
use crate::findings::{self, Found, Level, NoFile, Setting};
use crate::input::target::quantity;
use crate::input::{self, Input};
use crate::play::{Lab, edited};
use edges::Tally;
use engine::estimate::{Estimate, Unit};
use engine::params::Value;
use engine::scenario::Built;
use engine::{Place, Problem, Result};
use std::ops::Bound::{Excluded, Included, Unbounded};

/// The table in which a scenario gives the lowest score of each level.
pub(super) const TABLE: &str = "scoring.levels.";
/// What the bottom level has there in place of a number.
const BOTTOM: &str = "lowest";
const MOST_LEVELS: usize = 12;
/// A share further than this from the one asked for is explained.
const NEAR: f64 = 0.02;
const MOST_BARS: i64 = 200;
/// The bars leave out about this share of the games at each end, where they could not be seen.
const TAIL: f64 = 0.004;
const FORM: &str = "name each level, worst first, as in --share disgrace=20% --share honourable=60% --share legend=20%";

pub(super) struct Levels {
    built: Built,
    metric: usize,
    /// Each level's name and the share of games wanted, from the lowest up.
    wanted: Vec<(String, f64)>,
    /// What edges are multiples of, in the metric's stored units.
    step: f64,
    games: u64,
}

impl Levels {
    pub(super) fn new(ask: &request::Levels, input: &mut Input) -> Result<Self> {
        let (built, usual) = input.built(&ask.scenario)?;
        let step = ask.step.unwrap_or(1.0);
        let layout = built.game.layout();
        let metric = input::metrics(&ask.metric, layout, [built.game.layout().banded()])?[0];
        let banded = &layout.metrics[metric];
        if banded.range == (0..=1) {
            let others = layout
                .metrics
                .iter()
                .filter(|other| other.range != (0..=1))
                .map(|other| &*other.name);
            return Err(Problem::new(format!(
                "`{}` is a yes or no, which has no levels",
                banded.name
            ))
            .help(format!(
                "choose a --metric from: {}",
                others.collect::<Vec<_>>().join(", ")
            )));
        }
        if !(0.01..=1e6).contains(&step) {
            return Err(Problem::new(format!("the step cannot be {step}")).help("try 1, 5 or 0.5"));
        }
        let step = step * banded.denominator as f64 / banded.unit.factor();
        let games = input.games_or(usual.confirm_rules);
        let mut levels = Self {
            built,
            metric,
            wanted: Vec::new(),
            step,
            games,
        };
        levels.wanted = if ask.share.is_empty() {
            levels.alike()?
        } else {
            wanted(&ask.share)?
        };
        Ok(levels)
    }

    /// The scenario's own levels of this metric and where each begins, from the lowest up.
    fn present(&self) -> Vec<(&str, f64)> {
        let own = self
            .built
            .params
            .iter()
            .filter(|_| self.metric == self.built.game.layout().banded());
        let mut levels: Vec<_> = own
            .filter_map(|param| {
                Some((
                    param.key.strip_prefix(TABLE)?,
                    param.value.number().unwrap_or(f64::MIN),
                ))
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
        Ok(present
            .iter()
            .map(|(name, _)| ((*name).to_owned(), 1.0 / present.len() as f64))
            .collect())
    }

    fn tally(&self, lab: &Lab) -> Tally {
        let steps = |row: &[i64]| (row[self.metric] as f64 / self.step + 1e-9).floor() as i64;
        Tally(
            lab.results(&*self.built.game, self.games, steps)
                .into_iter()
                .map(|(at, (games, _))| (at, games))
                .collect(),
        )
    }

    /// So many steps, in the metric's own units.
    fn score(&self, steps: f64) -> f64 {
        (steps * self.step / self.built.game.layout().metrics[self.metric].denominator as f64 * 1e8)
            .round()
            / 1e8
    }

    fn level(&self, place: usize, edges: &[i64], tally: &Tally) -> Level {
        let ends = [
            place.checked_sub(1).map(|under| edges[under]),
            edges.get(place).copied(),
        ];
        let inside = tally.games((
            ends[0].map_or(Unbounded, Included),
            ends[1].map_or(Unbounded, Excluded),
        ));
        let [from, below] = ends.map(|end| end.map(|steps| self.score(steps as f64)));
        let (name, wanted) = self.wanted[place].clone();
        Level {
            name,
            wanted,
            from,
            below,
            share: Estimate::wilson(inside, tally.games(..)),
        }
    }

    /// Why the shares were missed: the larger lump of games beside the edge that is furthest out.
    fn lump(&self, edges: &[i64], tally: &Tally) -> Option<(f64, f64)> {
        let share = |games: u64| games as f64 / tally.games(..) as f64;
        let miss = |&(place, &edge): &(usize, &i64)| {
            (share(tally.games(..edge))
                - self.wanted[..=place]
                    .iter()
                    .map(|(_, share)| share)
                    .sum::<f64>())
            .abs()
        };
        let (_, &edge) = edges
            .iter()
            .enumerate()
            .max_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        let beside = tally
            .0
            .range(..edge)
            .next_back()
            .into_iter()
            .chain(tally.0.range(edge..).next());
        beside
            .max_by_key(|(_, games)| **games)
            .map(|(&steps, &games)| (self.score(steps as f64), share(games)))
    }

    fn bars(&self, edges: &[i64], tally: &Tally) -> Vec<(f64, Estimate)> {
        let ends = tally.edges(&[TAIL, 1.0 - 2.0 * TAIL, TAIL]);
        let least = ends[0].min(edges[0]) - 1;
        let most = ends[1].max(edges[edges.len() - 1]);
        let width = (most - least) / MOST_BARS + 1;
        let games = tally.games(..);
        let bar = |bar: i64| {
            let middle = self.score((bar * width) as f64 + (width - 1) as f64 / 2.0);
            (
                middle,
                Estimate::wilson(tally.games(bar * width..(bar + 1) * width), games),
            )
        };
        (least.div_euclid(width)..=most.div_euclid(width))
            .map(bar)
            .collect()
    }

    fn file(&self, levels: &[Level]) -> std::result::Result<(Vec<Setting>, String), NoFile> {
        let is_other = |(name, _): &(&str, f64)| levels.iter().all(|level| level.name != *name);
        if self.metric != self.built.game.layout().banded() {
            return Err(NoFile::NotTheScore);
        } else if let Some((name, _)) = self.present().into_iter().find(is_other) {
            return Err(NoFile::OtherLevel(name.to_owned()));
        }
        let setting = |level: &Level| {
            (
                format!("{TABLE}{}", level.name),
                level.from.map_or(BOTTOM.into(), Value::from),
            )
        };
        let settings: Vec<_> = levels.iter().map(setting).collect();
        let scenario = &self.built.scenario;
        let built = edited(scenario, &settings)
            .build()
            .map_err(|why| NoFile::Refused(why.message().to_owned()))?;
        Ok((
            settings,
            built.changes_toml(&retitled(&scenario.title, WITH_NEW_LEVELS)),
        ))
    }
}

fn wanted(shares: &[String]) -> Result<Vec<(String, f64)>> {
    let mut wanted: Vec<(String, f64)> = Vec::new();
    for text in shares {
        let text = &engine::words::one_line(text);
        let read = || {
            let named = text
                .split_once('=')
                .map(|(name, share)| (name.trim(), share));
            let (name, share) = named
                .filter(|(name, _)| !name.is_empty())
                .ok_or_else(|| Problem::new("this is not a name and a share").help(FORM))?;
            let share = quantity(share, Unit::Share, name).map_err(|problem| problem.help(FORM))?;
            if wanted.iter().any(|(old, _)| old == name) {
                return Err(Problem::new(format!("`{name}` is named twice")).help(FORM));
            }
            if share <= 0.0 {
                return Err(
                    Problem::new("a level needs a share above 0").help("leave the level out")
                );
            }
            Ok((name.to_owned(), share))
        };
        wanted.push(read().map_err(|problem| problem.at(Place::new("--share", text)))?);
    }
    if !(2..=MOST_LEVELS).contains(&wanted.len()) {
        return Err(
            Problem::new(format!("there must be from 2 to {MOST_LEVELS} levels")).help(FORM),
        );
    }
    let total: f64 = wanted.iter().map(|(_, share)| share).sum();
    if (total - 1.0).abs() > 0.0011 {
        let total = (total * 1e4).round() / 100.0;
        return Err(
            Problem::new(format!("the shares come to {total}%")).help("they must come to 100%")
        );
    }
    Ok(wanted)
}

impl Question for Levels {
    fn games(&self) -> u64 {
        2 * self.games
    }

    fn answer(&self, lab: &Lab) -> Found {
        lab.watch.expect("Playing", self.games());
        let shares: Vec<f64> = self.wanted.iter().map(|(_, share)| *share).collect();
        let edges = self.tally(&lab.searching(0)).edges(&shares);
        let tally = self.tally(&lab.confirming());
        let levels: Vec<_> = (0..shares.len())
            .map(|place| self.level(place, &edges, &tally))
            .collect();
        let is_missed = |level: &Level| {
            (level.share.mean - level.wanted).abs() > NEAR + level.share.half_width()
        };
        Found::Levels(findings::Levels {
            metric: self.metric,
            step: self.score(1.0),
            bars: self.bars(&edges, &tally),
            lump: self
                .lump(&edges, &tally)
                .filter(|_| levels.iter().any(is_missed)),
            file: self.file(&levels),
            levels,
            games: tally.games(..),
            fresh_seed: lab.confirming().seed,
        })
    }
}
