//! Two sides: every plan against every plan, each side's best, and the result when both play it.

use super::Played;
use super::mixture::Mixture;
use super::zero_sum::{Mixes, solve};
use crate::gap::{Gap, axis};
use crate::lineup::{Lineup, distinct};
use crate::variants::Measured;
use crate::{Answer, Lab, Quote, wording};
use engine::estimate::{Estimate, Unit};
use engine::figure::{Axis, Figure, Heat, Plot, Scale};
use engine::game::{Game, Metric};
use engine::table::{Cell, Table};
use engine::words::{capital, listed};
use serde_json::{Map, Value, json};

/// The dice on which best play is measured, which the grid never saw.
const BEST_PLAY: u64 = u64::from_be_bytes(*b"bestplay");

pub(super) struct Grid {
    name: String,
    sides: [&'static str; 2],
    plans: [Vec<String>; 2],
    /// Where its arms start. They run row by row, a row for each of the first side's plans.
    start: usize,
}

/// A grid's score, and the best way to play it.
struct Solved<'g> {
    grid: &'g Grid,
    cells: Vec<Vec<Estimate>>,
    mixes: [Vec<f64>; 2],
}

pub(super) fn tell(grids: &[Grid], played: &Played, headlines: &[String], lab: &Lab, answer: &mut Answer) {
    let layout = played.layout(0);
    let score = &layout.metrics[layout.score];
    let solved: Vec<_> = grids.iter().map(|grid| grid.solved(played, &score.name)).collect();
    let best = best_play(&solved, played, lab);
    let mut documents = Vec::new();
    for (number, own) in solved.iter().enumerate() {
        let grid = own.grid;
        let lead = if grids.len() > 1 { format!("{}: ", grid.name) } else { String::new() };
        let mut document = own.json();
        if let Some(best) = best.as_ref().map(|best| &best[number]) {
            let layout = played.layout(grid.start);
            let value = best.metrics[layout.score];
            let label = &score.label;
            answer
                .sentences
                .push(format!("{lead}{label}, when both sides play their best: {}.", value.show(score.unit)));
            answer.quotes.push(Quote {
                label: format!("{lead}{label} at best play"),
                value,
                unit: score.unit,
            });
            document["value"] = json!(value);
            document["metrics"] = wording::metrics_json(layout, &best.metrics);
            document["difference"] = best.differences_json(layout);
        }
        answer.sentences.push(format!("{lead}{} {}", own.advice(0), own.advice(1)));
        answer.sentences.push(format!("{lead}{}", own.reach(score)));
        for metric in headlines {
            let stem = if grids.len() > 1 { format!("{metric}-{}", number + 1) } else { metric.clone() };
            answer.tables.push(grid.table(played, metric, &stem));
            answer.figures.push(grid.figure(played, metric, &stem));
        }
        documents.push(document);
    }
    answer.json["grids"] = json!(documents);
    let Some(best) = best else { return };
    let changes = grids.iter().zip(&best).skip(1).map(|(grid, best)| {
        let gap =
            Gap { by: best.difference(played.layout(grid.start).score), unit: score.unit, games: best.games };
        let change = match (gap.is_nothing(), gap.by.excludes_zero()) {
            (true, _) => "exactly the same".to_owned(),
            (_, false) => format!("too close to call; {}", gap.doubt()),
            _ => format!("{} by {}", if gap.by.mean > 0.0 { "higher" } else { "lower" }, gap.size()),
        };
        format!("{} at best play, {} against {}: {change}.", score.label, grid.name, grids[0].name)
    });
    answer.sentences.splice(0..0, changes);
    answer.notes.push(format!(
        "Best play is the best among these plans, and was measured on {} with fresh dice.",
        wording::games(played.games, layout)
    ));
}

/// Each grid with both sides rolling for their plans; `None` after a stop.
fn best_play(solved: &[Solved], played: &Played, lab: &Lab) -> Option<Vec<Measured>> {
    if lab.watch.stopped() {
        return None;
    }
    let mixture = |Solved { grid, mixes: [rows, columns], .. }: &Solved| {
        let chances = rows.iter().flat_map(|row| columns.iter().map(move |column| row * column));
        Mixture::new(played.arms[grid.start..].iter().map(|arm| &*arm.built.game).zip(chances))
    };
    let mixtures: Vec<_> = solved.iter().map(mixture).collect();
    let games: Vec<&dyn Game> = mixtures.iter().map(|mixture| mixture as &dyn Game).collect();
    lab.watch.expect("Checking best play", played.games * games.len() as u64);
    Some(lab.fresh(BEST_PLAY).measure(&games, 0..played.games)).filter(|best| best[0].games == played.games)
}

impl Grid {
    pub(super) fn new(name: &str, lineup: &Lineup, start: usize) -> Self {
        let plans = [0, 1].map(|side| lineup.played(side).into_iter().map(|(name, _)| name).collect());
        Self { name: name.to_owned(), sides: [0, 1].map(|side| lineup.scenario.sides()[side]), plans, start }
    }

    fn cells(&self, played: &Played, metric: &str) -> Vec<Vec<Estimate>> {
        let width = self.plans[1].len();
        let row = |row| {
            (0..width).map(|column| played.estimate(self.start + row * width + column, metric)).collect()
        };
        (0..self.plans[0].len()).map(row).collect()
    }

    fn solved(&self, played: &Played, score: &str) -> Solved<'_> {
        let cells = self.cells(played, score);
        let means: Vec<Vec<f64>> =
            cells.iter().map(|row| row.iter().map(|cell| cell.mean).collect()).collect();
        let Mixes { rows, columns } = solve(&means);
        Solved { grid: self, cells, mixes: [rows, columns] }
    }

    fn heading(&self, side: usize) -> String {
        format!("{} plan", capital(self.sides[side]))
    }

    fn title(&self, played: &Played, metric: &str) -> String {
        format!("{}, plan against plan ({})", played.metric(metric).label, self.name)
    }

    fn table(&self, played: &Played, metric: &str, stem: &str) -> Table {
        let unit = played.metric(metric).unit;
        let row = |(plan, cells): (&String, Vec<Estimate>)| {
            [Cell::text(plan)]
                .into_iter()
                .chain(cells.into_iter().map(|cell| Cell::estimate(cell, unit)))
                .collect()
        };
        Table {
            columns: distinct([self.heading(0)].into_iter().chain(self.plans[1].iter().cloned())),
            rows: self.plans[0].iter().zip(self.cells(played, metric)).map(row).collect(),
            notes: vec![format!("Each column is a {}.", self.heading(1))],
            ..Table::new(&format!("plans-{stem}"), &self.title(played, metric), &[])
        }
    }

    fn figure(&self, played: &Played, metric: &str, stem: &str) -> Figure {
        let [y, x] = [0, 1].map(|side| Axis::new(self.heading(side), Scale::Names(self.plans[side].clone())));
        let [ys, xs] = [0, 1].map(|side| (0..self.plans[side].len()).map(|at| at as f64).collect());
        let (cells, metric) = (self.cells(played, metric), played.metric(metric));
        Figure {
            name: format!("grid-{stem}"),
            title: self.title(played, &metric.name),
            caption: format!(
                "{} for each pair of plans. {}; {}.",
                metric.label,
                played.sample,
                crate::gap::margin(cells.iter().flatten(), metric.unit)
            ),
            plot: Plot::Heat(Heat { x, y, value: axis(metric), xs, ys, cells, contour: None }),
        }
    }
}

impl Solved<'_> {
    /// What each plan of `side` scores against the other side's best, and a margin for that.
    fn replies(&self, side: usize) -> Vec<(f64, f64)> {
        let cell = |own: usize, other: usize| {
            if side == 0 { self.cells[own][other] } else { self.cells[other][own] }
        };
        let reply = |own| {
            let parts =
                self.mixes[1 - side].iter().enumerate().map(|(other, share)| (cell(own, other), share));
            parts.fold((0.0, 0.0), |(mean, half), (cell, share)| {
                (mean + share * cell.mean, half + share * cell.half_width())
            })
        };
        (0..self.mixes[side].len()).map(reply).collect()
    }

    fn advice(&self, side: usize) -> String {
        let (name, plans, mix) = (capital(self.grid.sides[side]), &self.grid.plans[side], &self.mixes[side]);
        let (mut used, unused): (Vec<usize>, Vec<usize>) =
            (0..plans.len()).partition(|&plan| mix[plan] > 0.0);
        used.sort_by(|&a, &b| mix[b].total_cmp(&mix[a]));
        let share = |&plan: &usize| match mix[plan] {
            ..0.005 => format!("{} under 1%", plans[plan]),
            share => format!("{} {}", plans[plan], Unit::Share.show(share, 0)),
        };
        let best = match used[..] {
            [only] => format!("The best {name} plan is {}", plans[only]),
            _ => {
                let shares = listed(&used.iter().map(share).collect::<Vec<_>>());
                format!("The {name} side does best to keep the other guessing, with {shares} of the time")
            }
        };
        let replies = self.replies(side);
        let (value, margin) = replies[used[0]];
        let close =
            unused.iter().filter(|&&plan| (replies[plan].0 - value).abs() <= replies[plan].1.hypot(margin));
        match &close.map(|&plan| plans[plan].clone()).collect::<Vec<_>>()[..] {
            [] => format!("{best}."),
            close => format!(
                "{best}, though against the other side's best it is too close to call with {}.",
                listed(close)
            ),
        }
    }

    /// How much the plans matter.
    fn reach(&self, score: &Metric) -> String {
        let [rows, columns] = &self.grid.plans;
        let mut all: Vec<_> =
            (0..rows.len()).flat_map(|row| (0..columns.len()).map(move |at| (row, at))).collect();
        all.sort_by(|a, b| self.cells[a.0][a.1].mean.total_cmp(&self.cells[b.0][b.1].mean));
        let [low, high, first] = [all[0], all[all.len() - 1], (0, 0)].map(|(row, column)| {
            (self.cells[row][column].show_mean(score.unit), format!("{} v {}", rows[row], columns[column]))
        });
        format!(
            "{} with {}: {}. Over all plans the figure runs from {} ({}) to {} ({}).",
            score.label, first.1, first.0, low.0, low.1, high.0, high.1
        )
    }

    fn json(&self) -> Value {
        let mix = |side: usize| {
            let shares =
                self.grid.plans[side].iter().cloned().zip(self.mixes[side].iter().map(|share| json!(share)));
            (self.grid.sides[side].to_owned(), Value::Object(shares.collect()))
        };
        json!({ "scenario": self.grid.name, "best": Map::from_iter([mix(0), mix(1)]) })
    }
}
