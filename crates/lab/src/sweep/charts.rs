//! Curves for one key and heat maps for two, a figure for each metric.

use super::Swept;
use crate::gap::{axis, described, margin, reference, spoken};
use crate::lineup::Arm;
use crate::range::Vary;
use crate::target::shown;
use crate::variants::Measured;
use engine::figure::{Axis, Curves, Figure, Heat, Mark, Plot, Ranking, Scale, Series, Style};
use engine::params::{Form, Kind};

/// The most bars that stand in for a curve.
const MOST_BARS: usize = 40;

/// Where a key's values lie, if they lie on a number line.
pub(super) fn positions(key: &Vary) -> Option<Vec<f64>> {
    let numeric = !matches!(key.param.kind, Kind::Number { form: Form::Dice(_), .. });
    key.values.iter().map(|value| key.param.position(value).filter(|_| numeric)).collect()
}

fn key_axis(key: &Vary) -> (Axis, Vec<f64>) {
    let (scale, at) = match (positions(key), &key.param.kind) {
        (Some(at), Kind::Number { form: Form::Percent, .. }) => (Scale::Percent, at),
        (Some(at), Kind::Number { form: Form::Date, .. }) => (Scale::Date, at),
        (Some(at), _) if at.iter().all(|at| at.fract() == 0.0) => (Scale::Whole, at),
        (Some(at), _) => (Scale::Number, at),
        (None, _) => {
            let names = key.values.iter().map(|value| spoken(&key.param, value)).collect();
            (Scale::Names(names), (0..key.values.len()).map(|at| at as f64).collect())
        }
    };
    (Axis::new(described(&key.param), scale), at)
}

/// The ends of the metric's target, then what it is usually held against.
fn levels(swept: &Swept, metric: usize) -> Vec<Mark> {
    let (sweep, layout) = (swept.sweep, swept.sweep.layout());
    let ends = sweep.target(metric).into_iter().flat_map(|target| [target.low, target.high]);
    let mark = |at| Mark { at, label: format!("Target {}", shown(at, &layout.metrics[metric])) };
    let mut levels: Vec<_> = ends.filter(|end| end.is_finite()).map(mark).collect();
    levels.extend(reference(layout, metric, sweep.lines[0].built.scenario.sides().len()));
    // History may be the target, give or take its rounding.
    levels.dedup_by(|later, earlier| (later.at - earlier.at).abs() < 0.005);
    levels
}

pub(super) fn figures(swept: &Swept) -> Vec<Figure> {
    let mut figures = Vec::new();
    for &metric in &swept.sweep.metrics {
        match &swept.sweep.keys[..] {
            [down, across] => {
                let lines = 0..swept.lines.len();
                figures.extend(lines.filter_map(|line| heat(swept, metric, line, [down, across])));
            }
            [key] if key.param.number().is_none() && swept.points().count() <= MOST_BARS => {
                figures.push(bars(swept, metric, key));
            }
            keys => figures.push(curves(swept, metric, &keys[0])),
        }
    }
    figures
}

/// For settings with no order, which a line should not join.
fn bars(swept: &Swept, at: usize, key: &Vary) -> Figure {
    let metric = &swept.sweep.layout().metrics[at];
    let row = |(line, place, point): (&Arm, usize, &Measured)| {
        (swept.place(place) + &swept.with(line), point.metrics[at])
    };
    let title = format!("{} by “{}”", metric.label, described(&key.param));
    let rows = swept.points().map(row).collect();
    Figure {
        name: format!("sweep-{}", metric.name),
        caption: format!("{title}. {}; whiskers are 95% intervals.", swept.sample),
        title,
        plot: Plot::Ranking(Ranking { x: axis(metric), rows, marks: levels(swept, at) }),
    }
}

fn curves(swept: &Swept, at: usize, key: &Vary) -> Figure {
    let metric = &swept.sweep.layout().metrics[at];
    let (x, xs) = key_axis(key);
    let series = |(line, points): &(&Arm, Vec<Measured>)| Series {
        name: line.name.clone(),
        points: xs.iter().zip(points).map(|(x, point)| (*x, point.metrics[at])).collect(),
    };
    // Policies may each have their own value of a knob, and then there is no one place to mark.
    let own = |line: &Arm| line.built.params.get(&key.param.key).and_then(|param| param.number());
    let shared = |now: &f64| swept.lines.iter().all(|(line, _)| own(line) == Some(*now));
    let inside = |now: &f64| positions(key).is_some() && (xs[0]..=xs[xs.len() - 1]).contains(now);
    let now = key.param.number().filter(shared).filter(inside);
    let panel = Curves {
        marks: now.map(|at| Mark { at, label: "As it stands".to_owned() }).into_iter().collect(),
        levels: levels(swept, at),
        ..Curves::new(Style::Lines, x, axis(metric), swept.lines.iter().map(series).collect())
    };
    Figure {
        name: format!("sweep-{}", metric.name),
        title: format!("{} by “{}”", metric.label, panel.x.label),
        caption: format!(
            "{} as “{}” changes. {}; bands are 95% intervals.",
            metric.label, panel.x.label, swept.sample
        ),
        plot: Plot::Curves(vec![panel]),
    }
}

/// `None` if a stop left no row whole.
fn heat(swept: &Swept, at: usize, number: usize, keys: [&Vary; 2]) -> Option<Figure> {
    let (metric, (line, points)) = (&swept.sweep.layout().metrics[at], &swept.lines[number]);
    let [(y, mut ys), (x, xs)] = keys.map(key_axis);
    let row = |row: &[Measured]| row.iter().map(|point| point.metrics[at]).collect();
    let cells: Vec<Vec<_>> = points.chunks_exact(xs.len()).map(row).collect();
    ys.truncate(cells.len());
    let passes = |level: &Mark| {
        let sides = || cells.iter().flatten().map(|cell| cell.mean > level.at);
        sides().any(|above| above) && sides().any(|above| !above)
    };
    let margin = margin(cells.iter().flatten(), metric.unit);
    let contour = levels(swept, at).into_iter().find(passes);
    let suffix = if swept.sweep.lines.len() > 1 { format!("-{}", number + 1) } else { String::new() };
    let title = format!("{}{}", metric.label, swept.with(line));
    (!cells.is_empty()).then(|| Figure {
        name: format!("sweep-{}{suffix}", metric.name),
        caption: format!("{title} as “{}” and “{}” change. {}; {margin}.", y.label, x.label, swept.sample),
        title,
        plot: Plot::Heat(Heat { x, y, value: axis(metric), xs, ys, cells, contour }),
    })
}
