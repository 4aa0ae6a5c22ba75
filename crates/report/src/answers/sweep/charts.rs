//! Curves for one key and heat maps for two, a chart for each metric.

use super::{Swept, positions};
use crate::answers::gap::margin;
use crate::answers::words::{axis, called, described, mark, named, reference, spoken};
use crate::chart::Chart;
use engine::figure::{Axis, Curves, Mark, Scale, Style};
use engine::params::{Form, Kind, Param, Value};
use engine::words::capital;
use lab::findings::{Line, shown};

/// The most bars that stand in for a curve.
const MOST_BARS: usize = 40;

fn key_axis(key @ (param, values): &(Param, Vec<Value>)) -> Axis {
    let scale = match (positions(key), &param.kind) {
        (
            Some(_),
            Kind::Number {
                form: Form::Percent,
                ..
            },
        ) => Scale::Percent,
        (
            Some(_),
            Kind::Number {
                form: Form::Date, ..
            },
        ) => Scale::Date,
        (Some(at), _) if at.iter().all(|at| at.fract() == 0.0) => Scale::Whole,
        (Some(_), _) => Scale::Number,
        (None, _) => Scale::Names(values.iter().map(|value| spoken(param, value)).collect()),
    };
    Axis::new(described(param), scale)
}

impl Swept<'_> {
    pub(super) fn charts(&self) -> Vec<Chart> {
        let of_metric = |&metric: &usize| match &self.sweep.keys[..] {
            [key] => vec![self.along(metric, key)],
            _ => self
                .lines()
                .filter_map(|(number, line)| self.heat(metric, number, line))
                .collect(),
        };
        self.sweep.metrics.iter().flat_map(of_metric).collect()
    }

    /// The ends of the metric's target, then what it is usually held against.
    fn levels(&self, metric: usize) -> Vec<Mark> {
        let targets = self
            .sweep
            .targets
            .iter()
            .filter(|target| target.metric == metric);
        let ends = targets
            .flat_map(|target| [target.low, target.high])
            .flatten();
        let mut levels: Vec<_> = ends
            .map(|at| {
                mark(
                    at,
                    format!("Target {}", shown(at, &self.subject.metrics[metric])),
                )
            })
            .collect();
        levels.extend(reference(self.subject, metric));
        // History may be the target, give or take its rounding.
        levels.dedup_by(|later, earlier| (later.at - earlier.at).abs() < 0.005);
        levels
    }

    fn along(&self, at: usize, key: &(Param, Vec<Value>)) -> Chart {
        let metric = &self.subject.metrics[at];
        let x = key_axis(key);
        let sample = &self.sample;
        let name = format!("sweep-{}", metric.name);
        let (result, number) = (named(metric), called(self.subject, &key.0));
        let title = format!("How {result} depends on {number}");
        // A line should not join settings that have no order.
        if key.0.number().is_none() && self.frame.height() <= MOST_BARS {
            let bars = self
                .frame
                .plotted(&[("Name", "name"), (&metric.name, "mean")]);
            let caption = format!("{title}. {sample}; whiskers are 95% intervals.");
            return Chart::ranking(bars, axis(metric), self.levels(at))
                .titled(name, title, caption);
        }
        // Policies may each have their own value of a knob, and then there is no one place to mark.
        let now = key
            .0
            .number()
            .filter(|now| self.lines().all(|(_, line)| line.now == Some(*now)));
        let now = now.filter(|now| {
            positions(key).is_some_and(|xs| (xs[0]..=xs[xs.len() - 1]).contains(now))
        });
        let result = capital(&result);
        let caption = format!("{result} as {number} changes. {sample}; bands are 95% intervals.");
        let title = self.finding(at).unwrap_or(title);
        let marks = now.map(|at| mark(at, "As it stands")).into_iter().collect();
        let panel = Curves::new(Style::Lines, x, axis(metric), Vec::new());
        let panel = Curves {
            marks,
            levels: self.levels(at),
            ..panel
        };
        let lines = self
            .frame
            .plotted(&[("Policy", "series"), ("X", "x"), (&metric.name, "mean")]);
        Chart::curves(lines, panel).titled(name, title, caption)
    }

    /// A title for one key, if the metric clearly goes the same way on every line and never clearly turns back.
    fn finding(&self, at: usize) -> Option<String> {
        let key @ (param, _) = &self.sweep.keys[0];
        positions(key)?;
        let moves = |way: f64| {
            self.lines().all(|(_, line)| {
                let values: Vec<_> = line
                    .points
                    .iter()
                    .map(|it| it.metrics[at].times(way))
                    .collect();
                let turns_back = (0..values.len())
                    .any(|nth| values[..nth].iter().any(|it| it.low > values[nth].high));
                let end = line.points.last().map(|it| it.difference(at).times(way));
                !turns_back && end.is_some_and(|end| end.low > 0.0)
            })
        };
        let (_, verb) = [(1.0, "rises"), (-1.0, "falls")]
            .into_iter()
            .find(|it| moves(it.0))?;
        let grows = match param.kind {
            Kind::Number {
                form: Form::Date, ..
            } => "gets later",
            _ => "goes up",
        };
        let result = capital(&named(&self.subject.metrics[at]));
        Some(format!(
            "{result} {verb} as {} {grows}",
            called(self.subject, param)
        ))
    }

    /// `None` if a stop left no row whole.
    fn heat(&self, at: usize, number: usize, line: &Line) -> Option<Chart> {
        let metric = &self.subject.metrics[at];
        let (frame, points) = self.whole_rows(number, line);
        let [y, x] = [0, 1].map(|key| key_axis(&self.sweep.keys[key]));
        let cells = points.iter().map(|it| it.metrics[at]);
        let is_crossed = |level: &Mark| {
            [true, false]
                .iter()
                .all(|&side| cells.clone().any(|it| (it.mean > level.at) == side))
        };
        let contour = self.levels(at).into_iter().find(is_crossed);
        let suffix = if self.sweep.lines.len() > 1 {
            format!("-{number}")
        } else {
            String::new()
        };
        let title = capital(&named(metric)) + &self.with(line);
        let [down, across] = [0, 1].map(|key| called(self.subject, &self.sweep.keys[key].0));
        let margin = margin(cells, metric.unit);
        let caption = format!(
            "{title} as {down} and {across} change. {}; {margin}.",
            self.sample
        );
        let cells = frame.plotted(&[("X", "x"), ("Y", "y"), (&metric.name, "mean")]);
        let chart = Chart::heat(cells, [x, y, axis(metric)], contour);
        (!points.is_empty())
            .then(|| chart.titled(format!("sweep-{}{suffix}", metric.name), title, caption))
    }
}
