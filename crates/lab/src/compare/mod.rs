//! Which policy is best, and did my edit help? Every arm is played on the same dice.

mod grid;
mod mixture;
mod overlay;
mod ranking;
#[cfg(test)]
mod tests;
pub(crate) mod zero_sum;

use crate::lineup::{Arm, Lineup, distinct, few_enough};
use crate::variants::{Games, Measured, chosen_metrics, games_each};
use crate::{Answer, Lab, Question, Quote, wording};
use engine::estimate::Estimate;
use engine::game::{Game, Layout};
use engine::scenario::Policy;
use engine::table::{Cell, Table};
use engine::{Problem, Result};
use grid::Grid;
use serde_json::{Map, Value, json};

pub struct Compare {
    arms: Vec<Arm>,
    /// One for each scenario, if two sides both have a choice of plans.
    grids: Vec<Grid>,
    /// The metrics to speak of, by name, since arms need not keep them in the same place.
    headlines: Vec<String>,
    /// The side whose choice this is, and so whose idea of "better" counts.
    side: usize,
    games: u64,
}

/// How the arms played, in their order.
struct Played<'c> {
    arms: &'c [Arm],
    measured: Vec<Measured>,
    games: u64,
    /// "100,000 breakouts each on the same dice, seed 1".
    sample: String,
}

impl Compare {
    /// Where no policy is named, one scenario plays all its built-in policies and several play their
    /// own; two sides play all their plans either way.
    pub fn new(lineups: &[Lineup], metrics: &[String], games: Games) -> Result<Self> {
        let Some(first) = lineups.first() else { return Err(Problem::new("name a scenario to compare")) };
        if let Some(other) = lineups.iter().find(|other| other.scenario.sides() != first.scenario.sides()) {
            let (first, other) = (&first.scenario.name, &other.scenario.name);
            return Err(Problem::new(format!("`{first}` and `{other}` are different games")).help(
                "compare versions of one game, such as a built-in scenario and your file that extends it",
            ));
        }
        let (mut arms, mut grids, mut side) = (Vec::new(), Vec::new(), 0);
        for (name, lineup) in
            distinct(lineups.iter().map(|each| each.scenario.name.clone())).iter().zip(lineups)
        {
            let lineup = filled(lineup, lineups.len() == 1)?;
            let sides = 0..lineup.scenario.sides().len();
            let choices: Vec<_> = sides.map(|side| lineup.played(side).len()).collect();
            match choices[..] {
                [(2..), (2..)] => grids.push(Grid::new(name, &lineup, arms.len())),
                [1, (2..)] if lineups.len() == 1 => side = 1,
                _ => {}
            }
            let mut own =
                lineup.arms().map_err(|why| if lineups.len() > 1 { why.during(name) } else { why })?;
            if lineups.len() > 1 {
                let alone = own.len() == 1;
                for arm in &mut own {
                    arm.name = if alone { name.clone() } else { format!("{name}, {}", arm.name) };
                }
            }
            arms.extend(own);
            few_enough(arms.len())?;
        }
        if arms.len() < 2 {
            return Err(Problem::new("there is only one thing here to compare")
                .help("name a second policy or scenario, or no policy at all to rank the built-in ones"));
        }
        let layout = arms[0].built.game.layout();
        let chosen = chosen_metrics(metrics, layout, [layout.story, layout.score])?;
        let headlines: Vec<_> = chosen.iter().map(|&metric| layout.metrics[metric].name.clone()).collect();
        for arm in &arms {
            for name in &headlines {
                arm.built.game.layout().metric(name).map_err(|why| why.during(&arm.name))?;
            }
        }
        // The budget is for the arms alone, and the limit for all that is played.
        let games = games_each(games, arms.len() as u64)?;
        let compare = Self { arms, grids, headlines, side, games };
        games_each(Games::Each(games), compare.plays())?;
        Ok(compare)
    }

    /// The arms, and then each grid's best play or each ranking's first two.
    fn plays(&self) -> u64 {
        let rematches = if self.arms.len() > 2 { 2 * self.headlines.len() } else { 0 };
        (self.arms.len() + if self.grids.is_empty() { rematches } else { self.grids.len() }) as u64
    }
}

/// `lineup` with the policies that go without saying.
fn filled(lineup: &Lineup, only: bool) -> Result<Lineup> {
    let scenario = &lineup.scenario;
    let sides = scenario.sides().len();
    let mut policies = lineup.policies.clone();
    policies.resize(sides, Vec::new());
    let lone = only && policies.iter().all(|named| named.len() == 1);
    for (side, named) in policies.iter_mut().enumerate() {
        let own = scenario.policy(side);
        if lone || (named.is_empty() && (only || sides > 1)) {
            let others: Vec<Policy> = if lone { named.clone() } else { scenario.built_in_policies(side)? };
            *named = [own.clone()]
                .into_iter()
                .chain(others.into_iter().filter(|it| it.name != own.name))
                .collect();
        }
    }
    Ok(Lineup { scenario: scenario.clone(), policies })
}

impl Question for Compare {
    fn games(&self) -> u64 {
        self.plays() * self.games
    }

    fn answer(&self, lab: &Lab) -> Answer {
        let games: Vec<&dyn Game> = self.arms.iter().map(|arm| &*arm.built.game).collect();
        lab.watch.expect("Comparing", self.games * games.len() as u64);
        let paired = lab.paired(&games, 0..self.games, self.grids.is_empty());
        let count = paired[0].totals.games;
        let sample =
            format!("{} each on the same dice, seed {}", wording::games(count, games[0].layout()), lab.seed);
        let played =
            Played { arms: &self.arms, measured: Measured::all(&paired, &games), games: count, sample };

        let mut answer =
            Answer { json: played.json(lab.seed), frames: vec![played.frame()], ..Answer::default() };
        if self.grids.is_empty() {
            for metric in &self.headlines {
                ranking::tell(&played, metric, self.side, lab, &mut answer);
            }
            answer.tables.extend(ranking::side_by_side(&played));
            answer.figures.extend(ranking::trade_off(&played));
            answer.figures.extend(overlay::figures(&played, &paired));
        } else {
            grid::tell(&self.grids, &played, &self.headlines, lab, &mut answer);
        }
        for name in &self.headlines {
            let metric = played.metric(name);
            let quote = |(number, arm): (usize, &Arm)| Quote {
                label: format!("{}: {}", metric.label, arm.name),
                value: played.estimate(number, name),
                unit: metric.unit,
            };
            answer.quotes.extend(self.arms.iter().enumerate().map(quote));
        }
        answer.partial = lab.watch.stopped();
        answer.json["partial"] = json!(answer.partial);
        answer.notes.insert(0, format!("{}. Brackets hold 95% intervals.", played.sample));
        answer.notes.push(wording::rests_on_assumptions(&self.arms[0].built.params));
        answer
    }
}

impl Played<'_> {
    fn layout(&self, arm: usize) -> &Layout {
        self.arms[arm].built.game.layout()
    }

    fn column(&self, arm: usize, metric: &str) -> Option<usize> {
        self.layout(arm).metrics.iter().position(|each| each.name == metric)
    }

    /// For a metric that every arm has, as are the next three.
    fn place(&self, arm: usize, metric: &str) -> usize {
        self.column(arm, metric).expect("every arm has the headline metrics")
    }

    fn metric(&self, name: &str) -> &engine::game::Metric {
        &self.layout(0).metrics[self.place(0, name)]
    }

    fn estimate(&self, arm: usize, metric: &str) -> Estimate {
        self.measured[arm].metrics[self.place(arm, metric)]
    }

    /// Against the first arm.
    fn difference(&self, arm: usize, metric: &str) -> Estimate {
        self.measured[arm].difference(self.place(arm, metric))
    }

    fn json(&self, seed: u64) -> Value {
        let arm = |(Arm { name, built }, measured): (&Arm, &Measured)| {
            let (layout, scenario) = (built.game.layout(), &built.scenario);
            let sides = scenario.sides().iter().enumerate();
            let policies: Map<_, _> =
                sides.map(|(at, side)| (side.to_string(), json!(scenario.policy(at).name))).collect();
            json!({
                "name": name,
                "scenario": scenario.name,
                "policies": policies,
                "metrics": wording::metrics_json(layout, &measured.metrics),
                "difference": measured.differences_json(layout),
            })
        };
        let arms: Vec<_> = self.arms.iter().zip(&self.measured).map(arm).collect();
        json!({ "games": self.games, "seed": seed, "arms": arms })
    }

    fn frame(&self) -> Table {
        let columns = ["arm", "scenario", "metric", "games", "value", "difference"];
        let mut frame = Table::new("compare", "Every metric of every arm", &columns);
        for (arm, measured) in self.arms.iter().zip(&self.measured) {
            for (at, metric) in arm.built.game.layout().metrics.iter().enumerate() {
                frame.rows.push(vec![
                    Cell::text(&arm.name),
                    Cell::text(&arm.built.scenario.name),
                    Cell::text(&metric.name),
                    Cell::number(self.games as f64, self.games.to_string()),
                    Cell::estimate(measured.metrics[at], metric.unit),
                    measured.differences[at].map(|by| Cell::estimate(by, metric.unit)).unwrap_or_default(),
                ]);
            }
        }
        frame
    }
}
