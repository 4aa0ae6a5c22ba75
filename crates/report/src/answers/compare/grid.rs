//! Two sides: every plan against every plan, each side's best, and the result when both play it.

use super::Compared;
use crate::answers::Answer;
use crate::answers::gap::{Gap, margin};
use crate::answers::words::{self, all, axis, named};
use crate::chart::Chart;
use crate::frame::{Caveat, Frame, Table};
use crate::values;
use engine::estimate::{ENOUGH_GAMES, Estimate, Unit};
use engine::figure::{Axis, Scale};
use engine::game::Metric;
use engine::words::distinct;
use lab::findings::{Grid, Plan};

/// A pair of plans is flagged if the turn limit decides more of its games than this.
const OFTEN: f64 = 0.1;

impl Compared<'_> {
    pub(super) fn tell_grids(&self, answer: &mut Answer) {
        let grids = &self.compare.grids;
        let score = &self.subject.metrics[self.subject.score];
        let label = &score.label;
        let unit = score.unit;
        let scored = |grid: &Grid| self.compare.place(grid.start, &score.name);
        for grid in &grids[1..] {
            let Some(best) = &grid.best else { continue };
            let gap = Gap {
                by: best.difference(scored(grid)),
                unit,
            };
            let detail = match gap.by.excludes_zero() {
                true => format!(" by {}", gap.size()),
                false if gap.by.is_nothing() => String::new(),
                false => format!("; {}", gap.doubt(best.games)),
            };
            let new = &grid.name;
            let old = &grids[0].name;
            let verdict = gap.verdict();
            let sentence = format!(
                "With the best of these plans, {} in {new} against {old} is {verdict}{detail}.",
                named(score)
            );
            answer.sentences.push(sentence);
        }
        for (grid, number) in grids.iter().zip(1..) {
            let marks =
                (grids.len() > 1).then(|| (format!("{}: ", grid.name), format!("-{number}")));
            let (lead, suffix) = marks.unwrap_or_default();
            if let Some(value) = grid.best.as_ref().map(|best| best.metrics[scored(grid)]) {
                let when = "When both sides play the best of these plans";
                answer.sentences.push(format!(
                    "{lead}{when}, {} comes to {}.",
                    named(score),
                    value.about(unit)
                ));
                answer.quote(
                    format!("{lead}{label} with the best of these plans"),
                    value,
                    unit,
                );
            }
            // The best and worst of many pairs, from few games, are only the luckiest and the unluckiest.
            if self.games < ENOUGH_GAMES {
                let games = words::games(self.games, self.subject);
                answer.sentences.push(format!(
                    "{lead}With {games} for each pair, it is too soon to say which plans are best."
                ));
            } else {
                answer.sentences.push(format!(
                    "{lead}{} {}",
                    self.advice(grid, 0),
                    self.advice(grid, 1)
                ));
                answer
                    .sentences
                    .push(format!("{lead}{}", self.reach(grid, score)));
            }
            self.headlines()
                .for_each(|metric| self.lay_out(grid, metric, &suffix, answer));
        }
        answer.notes.extend(grids[0].best.is_some().then(|| {
            let games = words::games(self.games, self.subject);
            format!("The best of these plans were measured on {games} with fresh dice. A player may think of better.")
        }));
    }

    /// Each pair's arm, and the places of its two plans.
    fn pairs(grid: &Grid) -> impl Iterator<Item = (usize, [usize; 2])> + Clone {
        let start = grid.start;
        let width = grid.plans[1].len();
        (0..grid.plans[0].len() * width).map(move |at| (start + at, [at / width, at % width]))
    }

    /// The share of an arm's games that the turn limit decides, if that is often.
    fn out_of_time(&self, arm: usize) -> Option<Estimate> {
        let arm = &self.compare.arms[arm];
        Some(arm.played.metrics[arm.subject.on_time?]).filter(|share| share.mean > OFTEN)
    }

    fn lay_out(&self, grid: &Grid, metric: &Metric, suffix: &str, answer: &mut Answer) {
        let value = |arm| self.compare.estimate(arm, &metric.name);
        let pairs = Self::pairs(grid).map(|(arm, [down, across])| {
            let plan = &grid.plans[0][down].name;
            values![arm, plan, down, across, self.out_of_time(arm).is_some()]
        });
        let frame = Frame::new(["version", "plan", "down", "across", "is_slow"], pairs).joined(
            &self.frame.only("metric", &metric.name),
            "version",
            "",
        );
        let columns = frame.groups("across");
        let [y, x] = [0, 1].map(|side| {
            let names = grid.plans[side]
                .iter()
                .map(|plan| plan.name.clone())
                .collect();
            Axis::new(
                format!("{} plan", engine::words::label(&self.subject.sides[side].0)),
                Scale::Names(names),
            )
        });
        let slow = Self::pairs(grid).filter_map(|(arm, pair)| {
            Some(format!(
                "{} ({})",
                pairing(grid, pair),
                Unit::Share.show(self.out_of_time(arm)?.mean, 0)
            ))
        });
        let slow = Some(all(slow)).filter(|slow| !slow.is_empty());
        let slow =
            slow.map(|slow| format!("The turn limit, and not the fighting, often decides {slow}."));

        let result = engine::words::capital(&named(metric));
        let version = match self.compare.grids.len() {
            1 => String::new(),
            _ => format!(" ({})", grid.name),
        };
        let title = format!("{result}, plan against plan{version}");
        let headings = distinct(
            [y.label.clone()]
                .into_iter()
                .chain(grid.plans[1].iter().map(|it| it.name.clone())),
        );
        let mut table = Table::new(format!("plans-{}{suffix}", metric.name), &title)
            .with(&columns[0], [("plan", &headings[0])])
            .noted([format!("Each column is a {}.", x.label)])
            .noted(slow.iter().map(|slow| format!("‡ {slow}")));
        for (column, heading) in columns.iter().zip(&headings[1..]) {
            table = table.with(column, [("value", heading)]);
            table = table.with_caveat(Caveat::OftenOutOfTime, column, "is_slow");
        }
        answer.tables.push(table);

        let margin = margin(Self::pairs(grid).map(|(arm, _)| value(arm)), metric.unit);
        let sample = &self.sample;
        let slow = slow.unwrap_or_default();
        let caption = format!("{result} for each pair of plans. {sample}; {margin}. {slow}");
        let cells = frame.plotted(&[("across", "x"), ("down", "y"), ("value", "mean")]);
        let mut values: Vec<_> = Self::pairs(grid).map(|(arm, _)| value(arm)).collect();
        values.sort_by(|one, other| one.mean.total_cmp(&other.mean));
        let title = match values[..] {
            [least, .., most] if most.low > least.high && self.games >= ENOUGH_GAMES => {
                let [least, most] = words::both([least, most], metric.unit);
                format!("{result} runs from {least} to {most} with the plans{version}")
            }
            _ => title,
        };
        let chart = Chart::heat(cells, [x, y, axis(metric)], None);
        answer.charts.push(chart.titled(
            format!("grid-{}{suffix}", metric.name),
            title,
            caption.trim_end(),
        ));
    }

    fn advice(&self, grid: &Grid, side: usize) -> String {
        let name = engine::words::label(&self.subject.sides[side].0);
        let plans = &grid.plans[side];
        let mut used: Vec<_> = plans.iter().filter(|plan| plan.share > 0.0).collect();
        used.sort_by(|a, b| b.share.total_cmp(&a.share));
        let share = |plan: &Plan| match plan.share {
            ..0.005 => format!("{} under 1%", plan.name),
            share => format!("{} {}", plan.name, Unit::Share.show(share, 0)),
        };
        let best = match used[..] {
            [only] => format!("The best {name} plan is {}", only.name),
            _ => format!(
                "The {name} side does best to keep the other guessing, with {} of the time",
                all(used.into_iter().map(share))
            ),
        };
        match all(plans
            .iter()
            .filter(|plan| plan.is_close)
            .map(|plan| plan.name.clone()))
        .as_str()
        {
            "" => format!("{best}."),
            close => {
                format!(
                    "{best}, though against the other side's best it is too close to call with {close}."
                )
            }
        }
    }

    /// How much the plans matter.
    fn reach(&self, grid: &Grid, score: &Metric) -> String {
        let mut pairs: Vec<_> = Self::pairs(grid)
            .map(|(arm, pair)| (self.compare.estimate(arm, &score.name), pair))
            .collect();
        let first = pairs[0];
        pairs.sort_by(|a, b| a.0.mean.total_cmp(&b.0.mean));
        let [(low, worst), (high, best), (value, first)] =
            [pairs[0], pairs[pairs.len() - 1], first].map(|(value, pair)| {
                (
                    value.spoken(score.unit),
                    words::playing(self.subject, &pairing(grid, pair)),
                )
            });
        format!(
            "{} is {value} with {first}; it runs from {low} with {worst}, to {high} with {best}.",
            named(score)
        )
    }
}

fn pairing(grid: &Grid, [down, across]: [usize; 2]) -> String {
    format!(
        "{} v {}",
        grid.plans[0][down].name, grid.plans[1][across].name
    )
}
