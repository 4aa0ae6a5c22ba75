//! What if this number moves? One key or two, with every point on the same dice.

#[cfg(test)]
mod tests;

use super::Question;
use crate::GameDefaults;
use crate::findings::{self, Found, Line, Target};
use crate::input::lineup::Arm;
use crate::input::vary::Vary;
use crate::input::{self, Input};
use crate::play::{Lab, playable, plays};
use engine::estimate::grouped;
use engine::scenario::Scenario;
use engine::{Problem, Result};
use rayon::prelude::*;

/// Over all lines.
const MOST_POINTS: usize = 10_000;

/// With more points than this, a second look at each would take far longer than the sweep.
const MOST_CHECKED: usize = 100;

pub(super) struct Sweep {
    arms: Vec<Arm>,
    /// With no line played yet.
    unplayed: findings::Sweep,
    games: u64,
}

impl Sweep {
    pub(super) fn new(ask: &request::Sweep, input: &mut Input) -> Result<Self> {
        let arms = input.arms(&input.lineup(&ask.scenario)?)?;
        let keys: Vec<_> = keys(&ask.vary, &arms)?
            .into_iter()
            .map(|key| (key.param, key.values))
            .collect();
        let layout = arms[0].built.game.layout();
        let targets: Vec<_> = ask
            .target
            .iter()
            .map(|text| Target::parse("--target", text, layout))
            .collect::<Result<_>>()?;
        let main = (0..layout.metrics.len())
            .filter(|&metric| layout.metrics[metric].main && keys.len() == 1);
        let mut metrics = input::metrics(
            &ask.metric,
            layout,
            [layout.outcome, layout.score].into_iter().chain(main),
        )?;
        for target in targets.iter().rev() {
            if targets
                .iter()
                .filter(|other| other.metric == target.metric)
                .count()
                > 1
            {
                let name = &layout.metrics[target.metric].name;
                return Err(Problem::new(format!("`{name}` has two targets"))
                    .help("give one, which may be a range"));
            }
            metrics.retain(|&metric| metric != target.metric);
            metrics.insert(0, target.metric);
        }
        let unplayed = findings::Sweep {
            keys,
            metrics,
            targets,
            lines: Vec::new(),
        };
        let points = unplayed.points() * arms.len();
        if points > MOST_POINTS {
            let points = grouped(points as u64);
            let most = grouped(MOST_POINTS as u64);
            return Err(Problem::new(format!(
                "this sweep has {points} points, and the limit is {most}"
            ))
            .help("take longer steps, as in 40..90:10"));
        }
        let usual = GameDefaults::of(&arms[0].built.scenario)?.games.sweep;
        let games = input.games_each(usual, plays(unplayed.points()) * arms.len() as u64);
        let sweep = Self {
            arms,
            unplayed,
            games,
        };
        input::within_limit(sweep.games())?;
        sweep
            .arms
            .iter()
            .try_for_each(|arm| sweep.check(arm))
            .map(|()| sweep)
    }

    /// Builds every point and throws it away, keeping only the first complaint.
    fn check(&self, arm: &Arm) -> Result<()> {
        let illegal = |point| {
            let problem = self.version(arm, point).build().err()?;
            let set: Vec<_> = self
                .unplayed
                .set(point)
                .map(|(it, value)| format!("{} = {value}", it.key))
                .collect();
            let with = if self.arms.len() > 1 {
                format!(" with {}", arm.name)
            } else {
                String::new()
            };
            Some(problem.during(format!("at {}{with}", set.join(", "))))
        };
        (0..self.unplayed.points())
            .into_par_iter()
            .find_map_first(illegal)
            .map_or(Ok(()), Err)
    }

    fn version(&self, arm: &Arm, point: usize) -> Scenario {
        arm.built.scenario.with_values(
            self.unplayed
                .set(point)
                .map(|(param, value)| (&*param.key, value.clone())),
        )
    }
}

/// The keys of `--vary`, which need be known only to one of the `lines`.
fn keys(vary: &[String], lines: &[Arm]) -> Result<Vec<Vary>> {
    let mut keys = Vec::new();
    for text in vary {
        let parse = |line: &Arm| Vary::parse(text, &line.built.params);
        keys.extend(
            parse(&lines[0])
                .or_else(|why| lines.iter().find_map(|line| parse(line).ok()).ok_or(why))?,
        );
    }
    for Vary { param, values, .. } in &mut keys {
        if values.iter().all(|value| param.position(value).is_some()) {
            values.sort_by(|a, b| {
                param
                    .position(a)
                    .partial_cmp(&param.position(b))
                    .expect("numbers are finite")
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
        plays(self.unplayed.points()) * self.arms.len() as u64 * self.games
    }

    fn answer(&self, lab: &Lab) -> Found {
        lab.watch.expect("Sweeping", self.games());
        let lab = if self.unplayed.points() <= MOST_CHECKED {
            lab.checking()
        } else {
            *lab
        };
        let mut found = self.unplayed.clone();
        let like = self.arms[0].built.game.layout();
        for (number, arm) in self.arms.iter().enumerate() {
            let all: Vec<_> = (0..found.points())
                .filter(|_| number == 0 || !lab.watch.stopped())
                .collect();
            let played = lab.play(
                like,
                &all,
                |&point| playable(&self.version(arm, point)),
                0..self.games,
            );
            let points = played
                .into_iter()
                .flatten()
                .filter(|it| number == 0 || it.games == self.games)
                .collect();
            let now = arm
                .built
                .params
                .get(&found.keys[0].0.key)
                .and_then(|param| param.number());
            found.lines.push(Line {
                name: arm.name.clone(),
                now,
                points,
            });
        }
        Found::Sweep(found)
    }
}
