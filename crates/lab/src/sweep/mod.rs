//! What if this number moves? One key gives curves and two a heat map, all on the same dice.

mod charts;
mod story;
mod tables;
#[cfg(test)]
mod tests;

use crate::gap::spoken;
use crate::lineup::{Arm, Lineup};
use crate::range::Vary;
use crate::target::Target;
use crate::variants::{Games, Measured, chosen_metrics, games_each, plays};
use crate::{Answer, Lab, Question, Quote, wording};
use engine::estimate::{Estimate, grouped};
use engine::game::Layout;
use engine::params::{Param, Value};
use engine::scenario::Scenario;
use engine::{Problem, Result};
use rayon::prelude::*;
use serde_json::{Map, json};

/// Over all lines.
const MOST_POINTS: usize = 10_000;

pub struct Sweep {
    lines: Vec<Arm>,
    /// One or two. Points run through the last fastest.
    keys: Vec<Vary>,
    metrics: Vec<usize>,
    targets: Vec<Target>,
    games: u64,
    /// A point takes ten times the memory as JSON.
    lists_points: bool,
}

/// The points that were finished.
struct Swept<'s> {
    sweep: &'s Sweep,
    /// For each line, at least one point. After a stop the last lines and points are missing.
    lines: Vec<(&'s Arm, Vec<Measured>)>,
    /// "50,000 breakouts at each point on the same dice, seed 1".
    sample: String,
}

impl Sweep {
    /// `vary`, `metrics` and `targets` are as typed.
    pub fn new(
        lineup: &Lineup,
        vary: &[String],
        metrics: &[String],
        targets: &[String],
        games: Games,
    ) -> Result<Self> {
        let lines = lineup.arms()?;
        let keys = keys(vary, &lines)?;
        let layout = lines[0].built.game.layout();
        let targets: Vec<_> =
            targets.iter().map(|text| Target::parse("--target", text, layout)).collect::<Result<_>>()?;
        let main = (0..layout.metrics.len()).filter(|&metric| layout.metrics[metric].main && keys.len() == 1);
        let mut metrics =
            chosen_metrics(metrics, layout, [layout.story, layout.score].into_iter().chain(main))?;
        for target in targets.iter().rev() {
            if targets.iter().filter(|other| other.metric == target.metric).count() > 1 {
                let name = &layout.metrics[target.metric].name;
                return Err(
                    Problem::new(format!("`{name}` has two targets")).help("give one, which may be a range")
                );
            }
            metrics.retain(|&metric| metric != target.metric);
            metrics.insert(0, target.metric);
        }
        let mut sweep = Self { lines, keys, metrics, targets, games: 0, lists_points: true };
        let points = sweep.points() * sweep.lines.len();
        if points > MOST_POINTS {
            let (points, most) = (grouped(points as u64), grouped(MOST_POINTS as u64));
            return Err(Problem::new(format!("this sweep has {points} points, and the limit is {most}"))
                .help("take longer steps, as in 40..90:10"));
        }
        sweep.games = games_each(games, sweep.plays())?;
        sweep.check()?;
        Ok(sweep)
    }

    /// Builds every point and throws it away, keeping only the first complaint.
    fn check(&self) -> Result<()> {
        for line in &self.lines {
            let illegal = |point| {
                let problem = self.version(line, point).build().err()?;
                let set: Vec<_> =
                    self.set(point).map(|(param, value)| format!("{} = {value}", param.key)).collect();
                let with = if self.lines.len() > 1 { format!(" with {}", line.name) } else { String::new() };
                Some(problem.during(format!("at {}{with}", set.join(", "))))
            };
            (0..self.points()).into_par_iter().find_map_first(illegal).map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn points(&self) -> usize {
        self.keys.iter().map(|key| key.values.len()).product()
    }

    fn plays(&self) -> u64 {
        plays(self.points()) * self.lines.len() as u64
    }

    fn layout(&self) -> &Layout {
        self.lines[0].built.game.layout()
    }

    /// What each key is at `point`.
    fn set(&self, point: usize) -> impl Iterator<Item = (&Param, &Value)> {
        let mut stride = self.points();
        self.keys.iter().map(move |key| {
            stride /= key.values.len();
            (&key.param, &key.values[point / stride % key.values.len()])
        })
    }

    fn version(&self, line: &Arm, point: usize) -> Scenario {
        line.built.scenario.with_values(self.set(point).map(|(param, value)| (&*param.key, value.clone())))
    }

    fn target(&self, metric: usize) -> Option<&Target> {
        self.targets.iter().find(|target| target.metric == metric)
    }
}

/// The keys of `--vary`, which need be known only to one of the `lines`.
fn keys(vary: &[String], lines: &[Arm]) -> Result<Vec<Vary>> {
    let mut keys = Vec::new();
    for text in vary {
        let parse = |line: &Arm| Vary::parse(text, &line.built.params);
        keys.extend(
            parse(&lines[0]).or_else(|why| lines.iter().find_map(|line| parse(line).ok()).ok_or(why))?,
        );
    }
    for Vary { param, values, .. } in &mut keys {
        if values.iter().all(|value| param.position(value).is_some()) {
            values.sort_by(|a, b| {
                param.position(a).partial_cmp(&param.position(b)).expect("numbers are finite")
            });
        }
    }
    match &keys[..] {
        [] => Err(Problem::new("a sweep needs something to vary").help("add --vary KEY=FROM..TO")),
        [a, b] if a.param.key == b.param.key => {
            Err(Problem::new(format!("`{}` is varied twice", a.param.key))
                .help("give all its values in one --vary"))
        }
        [_] | [_, _] => Ok(keys),
        [a, b, c, ..] => {
            let [a, b, c] = [a, b, c].map(|key| &key.param.key);
            Err(Problem::new(format!(
                "a sweep moves one key or two, and this names {}: {a}, {b}, {c} ...",
                keys.len()
            ))
            .help("`playtest sensitivity` moves many keys, one at a time"))
        }
    }
}

impl Question for Sweep {
    fn games(&self) -> u64 {
        self.plays() * self.games
    }

    fn forgo_json(&mut self) {
        self.lists_points = false;
    }

    fn answer(&self, lab: &Lab) -> Answer {
        lab.watch.expect("Sweeping", self.games());
        let mut lines = Vec::new();
        for line in &self.lines {
            let points =
                lab.variants(self.layout(), self.points(), |point| self.version(line, point), self.games);
            if lines.is_empty() || points[0].games == self.games {
                lines.push((line, points));
            }
            if lab.watch.stopped() {
                break;
            }
        }
        let games = lines[0].1[0].games;
        let sample = format!(
            "{} at each point on the same dice, seed {}",
            wording::games(games, self.layout()),
            lab.seed
        );
        let swept = Swept { sweep: self, lines, sample };
        let (finished, all) = (swept.points().count(), self.points() * self.lines.len());
        let partial = games < self.games || finished < all;

        let mut notes = vec![format!("{}. Brackets hold 95% intervals.", swept.sample)];
        if finished < all {
            notes.push(format!("Only {finished} of the {all} points were finished."));
        }
        let tables = swept.tables();
        if tables.is_empty() {
            notes.push("There are too many points to print; --out or --json gives them all.".to_owned());
        }
        if swept
            .points()
            .all(|(.., point)| point.differences.iter().flatten().all(|by| *by == Estimate::exact(0.0)))
            && finished > swept.lines.len()
        {
            notes.push(
                "No measure moved at all. The rule may never come into play with this policy; try another."
                    .to_owned(),
            );
        }
        notes.push(wording::rests_on_assumptions(&self.lines[0].built.params));
        // The macro would copy the points, which are most of a large sweep's memory.
        let mut json = json!({ "games": games, "seed": lab.seed, "partial": partial });
        if self.lists_points {
            json["points"] = swept.json().into();
        }
        Answer {
            sentences: story::sentences(&swept),
            tables,
            notes,
            frames: vec![swept.frame()],
            figures: charts::figures(&swept),
            quotes: swept.quotes(),
            json,
            partial,
            ..Answer::default()
        }
    }
}

impl Swept<'_> {
    fn points(&self) -> impl Iterator<Item = (&Arm, usize, &Measured)> {
        self.lines
            .iter()
            .flat_map(|(line, points)| points.iter().enumerate().map(move |(at, point)| (*line, at, point)))
    }

    /// " with selfless", if there are other lines to tell it from.
    fn with(&self, line: &Arm) -> String {
        if self.sweep.lines.len() > 1 { format!(" with {}", line.name) } else { String::new() }
    }

    /// "40%", or "40% and 12".
    fn place(&self, point: usize) -> String {
        self.sweep.set(point).map(|(param, value)| spoken(param, value)).collect::<Vec<_>>().join(" and ")
    }

    fn json(&self) -> Vec<serde_json::Value> {
        let layout = self.sweep.layout();
        let point = |(line, at, point): (&Arm, usize, &Measured)| {
            let set: Map<_, _> =
                self.sweep.set(at).map(|(param, value)| (param.key.clone(), json!(value))).collect();
            let change = |&at: &usize| (layout.metrics[at].name.clone(), json!(point.difference(at)));
            json!({
                "set": set,
                "policy": line.name,
                "metrics": wording::metrics_json(layout, &point.metrics),
                "difference": self.sweep.metrics.iter().map(change).collect::<Map<_, _>>(),
            })
        };
        self.points().map(point).collect()
    }

    /// The first metric at both ends of each line.
    fn quotes(&self) -> Vec<Quote> {
        let (at, last) = (self.sweep.metrics[0], self.sweep.points() - 1);
        let metric = &self.sweep.layout().metrics[at];
        let quote = |(line, place, point): (&Arm, usize, &Measured)| Quote {
            label: format!("{} at {}{}", metric.label, self.place(place), self.with(line)),
            value: point.metrics[at],
            unit: metric.unit,
        };
        self.points().filter(|&(_, place, _)| place == 0 || place == last).map(quote).collect()
    }
}
