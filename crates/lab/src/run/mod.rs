//! How does it play? One scenario, many games.

mod pick;
mod portrait;
mod precision;

pub use pick::Pick;
pub use portrait::Portrait;

use crate::batch::no_totals;
use crate::{Answer, Lab, Question, Quote, wording};
use engine::Result;
use engine::estimate::Estimate;
use engine::figure::{Figure, Plot};
use engine::game::{Layout, Totals};
use engine::scenario::Built;
use engine::table::{Cell, Table};
use precision::Precision;
use serde_json::json;
use std::convert::Infallible;
use std::ops::Range;

const USUAL_GAMES: u64 = 1_000_000;
/// Games whose rows are held at once.
const BLOCK: u64 = 1 << 16;

pub struct Run {
    built: Built,
    games: u64,
    precision: Precision,
    extras: bool,
}

/// Stretches of rows, each with the number of its first game, in order.
type Block = Vec<(u64, Vec<i64>)>;

impl Run {
    /// How the `scenario.toml` of an answer begins.
    pub const HEADING: &str = "# Every rule of one run.";

    /// `precision` holds margins as typed (`survival=0.1%`); with any, `games` is the most to play.
    /// `extras` adds the game's further charts, its board and its printed tables.
    pub fn new(built: Built, games: Option<u64>, precision: &[String], extras: bool) -> Result<Self> {
        let precision = Precision::parse(precision, built.game.layout(), games.is_some())?;
        let games = games.or(precision.usual_cap()).unwrap_or(USUAL_GAMES);
        Ok(Self { built, games, precision, extras })
    }

    pub fn built(&self) -> &Built {
        &self.built
    }

    /// Answers, and hands every row to `take` in order, each stretch with its first game (counted from 0).
    pub fn answer_with_rows<E: Send>(
        &self,
        lab: &Lab,
        mut take: impl FnMut(u64, &[i64]) -> std::result::Result<(), E> + Send,
    ) -> std::result::Result<Answer, E> {
        let mut hand_over = |block: Block| block.iter().try_for_each(|(first, rows)| take(*first, rows));
        let mut waiting = Block::new();
        let answer = self.in_batches(lab, BLOCK, |games| {
            // One block is written while the next is played.
            let earlier = std::mem::take(&mut waiting);
            let (taken, (totals, block)) = rayon::join(|| hand_over(earlier), || self.block(lab, games));
            waiting = block;
            taken.map(|()| totals)
        })?;
        hand_over(waiting).map(|()| answer)
    }

    fn block(&self, lab: &Lab, games: Range<u64>) -> (Totals, Block) {
        let game = &*self.built.game;
        let new = || (no_totals(game, true), Block::new());
        let add = |(totals, block): &mut (Totals, Block), chunk: Range<u64>| {
            let mut rows = Vec::new();
            lab.play_into(game, chunk.clone(), totals, &mut rows);
            block.push((chunk.start, rows));
        };
        let (mut all, mut whole) = new();
        for (totals, block) in lab.share_out(games, 1, new, add) {
            all.merge(&totals);
            whole.extend(block);
        }
        whole.sort_unstable_by_key(|(first, _)| *first);
        (all, whole)
    }

    /// Plays on, `most` games at a time, until the games run out, the precision is met or the watcher stops.
    fn in_batches<E>(
        &self,
        lab: &Lab,
        most: u64,
        mut play: impl FnMut(Range<u64>) -> std::result::Result<Totals, E>,
    ) -> std::result::Result<Answer, E> {
        let layout = self.built.game.layout();
        let mut totals = Totals::new(layout);
        lab.watch.expect("Playing", self.games);
        loop {
            let check = self.precision.next_check(totals.games).min(self.games);
            while totals.games < check {
                totals.merge(&play(totals.games..check.min(totals.games.saturating_add(most)))?);
                if lab.watch.stopped() && totals.games < self.games {
                    return Ok(Answer { partial: true, ..self.describe(&totals, lab.seed) });
                }
            }
            if totals.games == self.games || self.precision.is_settled(layout, &totals) {
                return Ok(self.describe(&totals, lab.seed));
            }
        }
    }

    fn describe(&self, totals: &Totals, seed: u64) -> Answer {
        let Built { game, params, scenario, .. } = &self.built;
        let layout = game.layout();
        let estimates = totals.estimates(layout);
        let sample = format!("{}, seed {seed}", wording::games(totals.games, layout));
        let sides = scenario.sides().iter().enumerate();
        let policies: Vec<_> = sides.map(|(side, table)| (*table, &scenario.policy(side).name)).collect();
        let players: Vec<_> = policies.iter().map(|(table, name)| format!("{table}: {name}")).collect();

        let mut told = game.describe(totals);
        told.tables.insert(0, results(layout, &estimates));
        if self.extras {
            told.figures.append(&mut told.extras);
            told.tables.extend(game.printed(params));
        }
        told.figures.iter_mut().for_each(|figure| complete_caption(figure, &sample));
        told.figures.extend(self.extras.then(|| game.board()));
        told.sentences.extend(self.precision.verdicts(layout, totals));

        let mut json = json!({
            "games": totals.games,
            "seed": seed,
            "title": scenario.title,
            "policies": policies.iter().map(|(table, name)| (*table, json!(name))).collect::<serde_json::Value>(),
            "metrics": wording::metrics_json(layout, &estimates),
        });
        if let Some(precision) = self.precision.json(layout, totals) {
            json["precision"] = precision;
        }
        let command = format!("playtest run scenario.toml --games {} --seed {seed}", totals.games);
        let rules = format!("{} To play the same games again:\n#   {command}\n", Self::HEADING);
        let quotes = layout.metrics.iter().zip(&estimates);
        Answer {
            sentences: told.sentences,
            tables: told.tables,
            notes: vec![
                format!("{} ({}): {sample}; 95% intervals.", scenario.title, players.join(", ")),
                wording::rests_on_assumptions(params),
            ],
            frames: vec![summary(layout, &estimates, totals.games)],
            figures: told.figures,
            files: vec![("scenario.toml".to_owned(), rules + &self.built.resolved_toml())],
            quotes: quotes
                .map(|(metric, &value)| Quote { label: metric.label.clone(), value, unit: metric.unit })
                .collect(),
            json,
            partial: false,
        }
    }
}

impl Question for Run {
    fn games(&self) -> u64 {
        self.games
    }

    fn answer(&self, lab: &Lab) -> Answer {
        let play = |games| Ok::<_, Infallible>(lab.totals(&*self.built.game, games, true));
        let Ok(answer) = self.in_batches(lab, u64::MAX, play);
        answer
    }
}

fn results(layout: &Layout, estimates: &[Estimate]) -> Table {
    let row = |(metric, &estimate): (&engine::game::Metric, _)| {
        vec![Cell::text(&metric.label), Cell::estimate(estimate, metric.unit), Cell::text(&metric.name)]
    };
    let title = format!("The average {}", layout.noun.0);
    Table {
        rows: layout.metrics.iter().zip(estimates).map(row).collect(),
        ..Table::new("results", &title, &["Result", "Average", "Metric"])
    }
}

fn summary(layout: &Layout, estimates: &[Estimate], games: u64) -> Table {
    let rows = layout.metrics.iter().zip(estimates).map(|(metric, estimate)| {
        let numbers = [estimate.mean, estimate.low, estimate.high, games as f64];
        let names = [&metric.name, &metric.label].map(Cell::text);
        names.into_iter().chain(numbers.map(|number| Cell::number(number, ""))).collect()
    });
    let columns = ["metric", "label", "mean", "low", "high", "games"];
    Table { rows: rows.collect(), ..Table::new("summary", "", &columns) }
}

fn complete_caption(figure: &mut Figure, sample: &str) {
    let mut bands: Vec<&str> = match &figure.plot {
        Plot::Curves(panels) => panels.iter().map(|panel| panel.band.as_str()).collect(),
        Plot::Drawing(_) => Vec::new(),
        _ => vec!["95% interval"],
    };
    bands.retain(|band| !band.is_empty());
    bands.dedup();
    let ranges =
        if bands.is_empty() { String::new() } else { format!("; ranges are the {}", bands.join(" and ")) };
    figure.caption = format!("{} {sample}{ranges}.", figure.caption).trim_start().to_owned();
}
