//! What happens as a number moves: curves for one key, a heat map for two.

mod charts;
mod sentences;

use super::Answer;
use super::gap::margin;
use super::words::{self, described, printed, spoken};
use crate::frame::{Datum, Frame, Table};
use crate::values;
use engine::game::Metric;
use engine::params::{Form, Kind, Param, Value};
use engine::table::Cell;
use engine::words::distinct;
use lab::Finding;
use lab::findings::{Line, Measured, Subject, Sweep};

/// The largest table that is printed. A larger one is left to the files.
const MOST_ROWS: usize = 60;
const MOST_ACROSS: usize = 13;
const MOST_METRICS: usize = 4;

struct Swept<'s> {
    sweep: &'s Sweep,
    subject: &'s Subject,
    /// A row for each point that was finished. A metric's field is its name; the others start with a capital.
    frame: Frame,
    /// "50,000 breakouts at each point on the same dice, seed 1".
    sample: String,
}

pub(super) fn answer(Finding { subject, seed, .. }: &Finding, sweep: &Sweep) -> Answer {
    let games = words::games(sweep.lines[0].points[0].games, subject);
    let sample = format!("{games} at each point on the same dice, seed {seed}");
    let mut answer = Answer {
        notes: vec![format!("{sample}. Brackets hold 95% intervals.")],
        ..Answer::default()
    };
    let mut swept = Swept {
        sweep,
        subject,
        frame: Frame::default(),
        sample,
    };
    swept.frame = swept.results();
    answer.sentences = swept.sentences();
    answer.charts = swept.charts();

    answer.data.push(swept.data());

    let finished = swept.frame.height();
    let all = sweep.points() * sweep.lines.len();
    if finished < all {
        answer.notes.push(format!(
            "Only {finished} of the {all} points were finished."
        ));
    }
    if sweep
        .keys
        .iter()
        .zip([MOST_ROWS, MOST_ACROSS])
        .all(|((_, values), most)| values.len() <= most)
    {
        answer.tables.extend(
            swept
                .lines()
                .map(|(number, line)| swept.table(number, line)),
        );
    } else {
        answer
            .notes
            .push("There are too many points to print; --out or --json gives them all.".to_owned());
    }
    let is_still = |(.., point): (_, _, &Measured)| {
        point.differences.iter().flatten().all(|by| by.is_nothing())
    };
    if swept.points().all(is_still) && finished > swept.lines().count() {
        let note = "No measure moved in any game played. The rule may seldom come into play with this policy; try another.";
        answer.notes.push(note.into());
    }
    let at = sweep.metrics[0];
    let metric = &subject.metrics[sweep.metrics[0]];
    let ends = swept
        .points()
        .filter(|&(_, place, _)| place == 0 || place + 1 == sweep.points());
    for (line, place, point) in ends {
        let label = format!(
            "{} at {}{}",
            metric.label,
            swept.place(place),
            swept.with(line)
        );
        answer.quote(label, point.metrics[at], metric.unit);
    }
    answer
}

/// Where a key's values lie, if they lie on a number line.
fn positions((param, values): &(Param, Vec<Value>)) -> Option<Vec<f64>> {
    let numeric = !matches!(
        param.kind,
        Kind::Number {
            form: Form::Dice(_),
            ..
        }
    );
    values
        .iter()
        .map(|value| param.position(value).filter(|_| numeric))
        .collect()
}

impl Swept<'_> {
    /// Those that were begun, counted from 1.
    fn lines(&self) -> impl Iterator<Item = (usize, &Line)> {
        (1..)
            .zip(&self.sweep.lines)
            .filter(|(_, line)| !line.points.is_empty())
    }

    fn points(&self) -> impl Iterator<Item = (&Line, usize, &Measured)> {
        self.lines().flat_map(|(_, line)| {
            line.points
                .iter()
                .enumerate()
                .map(move |(at, point)| (line, at, point))
        })
    }

    fn with(&self, line: &Line) -> String {
        words::with(self.subject, &line.name, self.sweep.lines.len())
    }

    /// "40%", or "40% and 12".
    fn place(&self, point: usize) -> String {
        self.sweep
            .set(point)
            .map(|(param, value)| spoken(param, value))
            .collect::<Vec<_>>()
            .join(" and ")
    }

    /// How many values the last key has.
    fn width(&self) -> usize {
        self.sweep.keys[self.sweep.keys.len() - 1].1.len()
    }

    fn results(&self) -> Frame {
        let places: Vec<_> = self.sweep.keys.iter().map(positions).collect();
        let on_axis =
            |key: usize, nth: usize| places[key].as_ref().map_or(nth as f64, |all| all[nth]);
        let metrics = &self.subject.metrics;
        let mut rows = Vec::new();
        for (number, line) in self.lines() {
            for (at, point) in line.points.iter().enumerate() {
                let across = at % self.width();
                let x = on_axis(places.len() - 1, across);
                let y = on_axis(0, at / self.width());
                let name = self.place(at) + &self.with(line);
                let mut row = values![number, &line.name, point.games, across, x, y, name];
                let estimates = point.metrics.iter().zip(metrics);
                row.extend(estimates.map(|(&it, metric)| (it, metric.unit).into()));
                rows.push(row);
            }
        }
        let fields = ["Line", "Policy", "Games", "Across", "X", "Y", "Name"].into_iter();
        Frame::new(
            fields.chain(metrics.iter().map(|it| it.name.as_str())),
            rows,
        )
    }

    /// The value that the `key`th key has at a point.
    fn setting(&self, point: usize, key: usize) -> Option<Cell> {
        let (param, value) = self.sweep.set(point).nth(key)?;
        Some(match value {
            Value::Number(number) => Cell::number(*number, param.show(value)),
            _ => Cell::text(printed(param, value)),
        })
    }

    fn data(&self) -> Table {
        let mut table = Table::new("sweep", "Every metric at every point");
        for (key, (param, _)) in self.sweep.keys.iter().enumerate() {
            let settings = self.points().map(|(_, point, _)| self.setting(point, key));
            table = table.with_column(&param.key, settings);
        }
        let metrics = self.subject.metrics.iter().map(|it| (&*it.name, &it.name));
        table = table
            .with(&self.frame, [("Policy", "policy"), ("Games", "games")])
            .with(&self.frame, metrics);
        table.headings = distinct(table.headings);
        table
    }

    /// A line's points, less any row of a grid that a stop cut short.
    fn whole_rows<'l>(&self, number: usize, line: &'l Line) -> (Frame, &'l [Measured]) {
        let count = line.points.len()
            - if self.sweep.keys.len() > 1 {
                line.points.len() % self.width()
            } else {
                0
            };
        (
            self.frame.only("Line", number).head(count),
            &line.points[..count],
        )
    }

    fn table(&self, number: usize, line: &Line) -> Table {
        let keys = &self.sweep.keys;
        let (frame, points) = self.whole_rows(number, line);
        let shown = self
            .sweep
            .metrics
            .iter()
            .map(|&at| &self.subject.metrics[at]);
        let begin = |title: &str, points_a_row: usize| {
            let firsts = (0..points.len()).step_by(points_a_row);
            let settings = firsts.map(|point| self.setting(point, 0));
            Table::new(
                format!("points-{number}"),
                format!("{title}{}", self.with(line)),
            )
            .with_column(described(&keys[0].0), settings)
        };
        let mut table = match keys.get(1).zip(shown.clone().next()) {
            None => {
                let columns = shown.take(MOST_METRICS);
                begin("At each point", 1).with(&frame, columns.map(|it| (&*it.name, &it.label)))
            }
            Some((across, metric)) => {
                with_grid(begin(&metric.label, self.width()), &frame, across, metric)
            }
        };
        table.headings = distinct(table.headings);
        table
    }
}

/// The `table` with a column of means for each value of the key that runs across.
fn with_grid(
    mut table: Table,
    points: &Frame,
    (across, values): &(Param, Vec<Value>),
    metric: &Metric,
) -> Table {
    let estimates = |points: &Frame| {
        let values = points.values(&metric.name).into_iter();
        values.filter_map(|value| Some(value.estimate()?.0))
    };
    // The whole grid has one number of places, so that its columns line up.
    let places = estimates(points).map(|it| it.decimals(metric.unit));
    let places = places.min().unwrap_or(0);
    for (place, value) in values.iter().enumerate() {
        let column = estimates(&points.only("Across", place));
        let means = column.map(|it| Datum::rounded(it.mean, metric.unit, places));
        table = table.with_column(printed(across, value), means);
    }
    let margin = margin(estimates(points), metric.unit);
    table.noted([format!("Across: {}. The {margin}.", described(across))])
}
