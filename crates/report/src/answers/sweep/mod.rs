//! What happens as a number moves: curves for one key, a heat map for two.

mod charts;
mod sentences;

use super::Answer;
use super::gap::margin;
use super::words::{self, described, printed, spoken};
use crate::frame::{Datum, Frame, Table};
use crate::row;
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
    (answer.sentences, answer.charts) = (swept.sentences(), swept.charts());

    let keys = sweep.keys.iter().map(|(param, _)| param.key.as_str());
    let metrics = || subject.metrics.iter().map(|metric| metric.name.as_str());
    let fields = ["First", "Second"][..sweep.keys.len()]
        .iter()
        .copied()
        .chain(["Line", "Games"])
        .chain(metrics());
    let headings = distinct(
        keys.chain(["policy", "games"])
            .chain(metrics())
            .map(str::to_owned),
    );
    let data = Table::new("sweep", "Every metric at every point");
    answer
        .data
        .push(data.with(&swept.frame, fields.zip(headings)));

    let (finished, all) = (swept.frame.height(), sweep.points() * sweep.lines.len());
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
    let (at, metric) = (sweep.metrics[0], &subject.metrics[sweep.metrics[0]]);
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
        words::with(&line.name, self.sweep.lines.len())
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
        let (places, metrics): (Vec<_>, _) = (
            self.sweep.keys.iter().map(positions).collect(),
            &self.subject.metrics,
        );
        let row = |(line, at, point): (&Line, usize, &Measured)| {
            let mut set = self.sweep.set(at).map(|(param, value)| match value {
                Value::Number(number) => Cell::number(*number, param.show(value)),
                _ => Cell::text(printed(param, value)),
            });
            let (down, across) = (at / self.width(), at % self.width());
            let on_axis =
                |key: usize, nth: usize| places[key].as_ref().map_or(nth as f64, |all| all[nth]);
            let (x, y) = (on_axis(places.len() - 1, across), on_axis(0, down));
            let name = self.place(at) + &self.with(line);
            let mut row = row![
                &line.name,
                point.games,
                set.next(),
                set.next(),
                across,
                x,
                y,
                name
            ];
            row.extend(
                point
                    .metrics
                    .iter()
                    .zip(metrics)
                    .map(|(&it, metric)| Datum::from((it, metric.unit))),
            );
            row
        };
        let fields = [
            "Line", "Games", "First", "Second", "Across", "X", "Y", "Name",
        ]
        .into_iter();
        Frame::new(
            fields.chain(metrics.iter().map(|metric| metric.name.as_str())),
            self.points().map(row),
        )
    }

    /// A line's points, less any row of a grid that a stop cut short.
    fn whole_rows<'l>(&self, line: &'l Line) -> (Frame, &'l [Measured]) {
        let count = line.points.len()
            - if self.sweep.keys.len() > 1 {
                line.points.len() % self.width()
            } else {
                0
            };
        (
            self.frame.only("Line", &line.name).head(count),
            &line.points[..count],
        )
    }

    fn table(&self, number: usize, line: &Line) -> Table {
        let (Sweep { keys, metrics, .. }, all, (frame, points)) =
            (self.sweep, &self.subject.metrics, self.whole_rows(line));
        let headings =
            |others: Vec<String>| distinct([described(&keys[0].0)].into_iter().chain(others));
        let table = |title: &str| {
            Table::new(
                format!("points-{number}"),
                format!("{title}{}", self.with(line)),
            )
        };
        let Some((across, values)) = keys.get(1) else {
            let shown = || metrics.iter().take(MOST_METRICS).map(|&at| &all[at]);
            let fields = ["First"]
                .into_iter()
                .chain(shown().map(|metric| metric.name.as_str()));
            return table("At each point").with(
                &frame,
                fields.zip(headings(shown().map(|it| it.label.clone()).collect())),
            );
        };
        let (metric, estimates) = (
            &all[metrics[0]],
            points.iter().map(|point| point.metrics[metrics[0]]),
        );
        // One number of places for the whole grid, so that its columns line up.
        let places = estimates
            .clone()
            .map(|it| it.decimals(metric.unit))
            .min()
            .unwrap_or(0);
        let frame = frame.rounded(&metric.name, metric.unit, places);
        let headings = headings(values.iter().map(|value| printed(across, value)).collect());
        let note = format!(
            "Across: {}. The {}.",
            described(across),
            margin(estimates, metric.unit)
        );
        let mut table =
            table(&metric.label).with(&frame.only("Across", 0_usize), [("First", &headings[0])]);
        for (at, heading) in headings[1..].iter().enumerate() {
            table = table.with(&frame.only("Across", at), [(&*metric.name, heading)]);
        }
        table.noted([note])
    }
}
