//! The game's own charts, with a line for each arm.

use super::Compared;
use crate::chart::{Chart, Columns, Line, Panel};
use crate::frame::SOUND;
use engine::estimate::Estimate;
use engine::figure::{Curves, Figure, Plot, Scale, Style};
use lab::findings::Arm;
use polars::prelude::*;

/// The games at each end of a spread that an overlay leaves off.
const TAIL: f64 = 0.005;
/// Among several lines, a share known no better than this either way is left off.
const VAGUE: f64 = 0.1;
/// The most lines that can be told apart in print.
const MOST_LINES: usize = 8;

/// One arm's version of a panel.
struct Version {
    /// The panel, less its series.
    curves: Curves,
    /// The name of each of those.
    series: Vec<String>,
    /// It is the panel's first series, under the name of the arm.
    line: Line,
}

impl Compared<'_> {
    pub(super) fn overlays(&self) -> impl Iterator<Item = Chart> {
        self.compare.arms[0]
            .figures
            .iter()
            .filter_map(|figure| self.overlaid(figure))
    }

    fn overlaid(&self, figure: &Figure) -> Option<Chart> {
        let arms = &self.compare.arms;
        let panel = |number| {
            let charted = arms.iter().take(MOST_LINES);
            let versions = charted.filter_map(|arm| Version::of(arm, &figure.name, number));
            overlay(versions.collect(), self.games).expect(SOUND)
        };
        let panels: Vec<_> = (0..compared(&figure.plot).len())
            .filter_map(panel)
            .collect();
        if panels.is_empty() {
            return None;
        }
        let title = match &figure.plot {
            Plot::Recast(recast) => &recast.topic,
            _ => &figure.title,
        };
        let mut bands: Vec<_> = panels
            .iter()
            .map(|panel| panel.curves.band.as_str())
            .filter(|it| !it.is_empty())
            .collect();
        bands.dedup();
        let bands = match bands[..] {
            [] => "lines are averages, drawn without their bands".to_owned(),
            _ => format!("bands: {}", bands.join(", then ")),
        };
        let who = match arms.len() {
            all if all > MOST_LINES => format!("the first {MOST_LINES} of the {all} compared"),
            _ => "each of those compared".to_owned(),
        };
        let mut caption = format!("{title}, with a line for {who}. {}; {bands}.", self.sample);
        if panels.iter().any(|it| it.curves.y.scale == Scale::Share) {
            caption += " Results too rare to measure or to see are left off.";
        }
        Some(Chart::of_panels(panels).titled(&figure.name, title, caption))
    }
}

fn compared(plot: &Plot) -> &[Curves] {
    match plot {
        Plot::Recast(recast) => &recast.compared,
        _ => plot.panels(),
    }
}

impl Version {
    fn of(arm: &Arm, figure: &str, panel: usize) -> Option<Self> {
        let figure = arm.figures.iter().find(|own| own.name == figure)?;
        let Panel { curves, lines } = Panel::from(compared(&figure.plot).get(panel)?);
        let series = lines.iter().map(|line| line.name.clone()).collect();
        let line = match lines.into_iter().next() {
            Some(first) => Line {
                name: arm.name.clone(),
                ..first
            },
            None => Line::new(&arm.name, &[]),
        };
        Some(Self {
            curves,
            series,
            line,
        })
    }

    /// Whether it is bars that between them hold every game.
    fn is_spread(&self) -> bool {
        let total = self.line.points["mean"].f64().expect(SOUND).sum();
        self.curves.style == Style::Bars
            && self.curves.y.scale == Scale::Share
            && self.series.len() == 1
            && total > Some(0.999)
    }
}

/// One panel with a line for each of the `versions` that has points on the same axis as the first.
fn overlay(mut versions: Vec<Version>, games: u64) -> PolarsResult<Option<Panel>> {
    let Some(axis) = versions.first().map(|first| first.curves.x.scale.clone()) else {
        return Ok(None);
    };
    let is_named = matches!(axis, Scale::Names(_));
    versions.retain(|it| it.line.points.height() > 0 && (!is_named || it.curves.x.scale == axis));
    let Some(first) = versions.first() else {
        return Ok(None);
    };
    let mut curves = Curves {
        style: Style::Lines,
        ..first.curves.clone()
    };
    let are_spreads = versions.iter().all(Version::is_spread);
    if are_spreads {
        curves.y.label = format!("{} above each value", first.curves.y.label);
    } else if first.series.len() > 1 {
        curves.y.label = format!("{} ({})", first.curves.y.label, first.series[0]);
    }
    // Intervals are thin, but bands that show the spread of games hide one another.
    let is_crowded = versions.len() > 2;
    let is_banded = !is_crowded || first.curves.band.contains("interval");
    if !is_banded {
        curves.band.clear();
    }
    let mut lines = Vec::new();
    for version in versions {
        let mut line = version.line;
        let own = version.curves;
        if are_spreads {
            line = share_above(&line, games)?;
        } else if !is_banded {
            drop_bands(&mut line.points)?;
        } else if is_crowded && own.y.scale == Scale::Share {
            drop_vague(&mut line.points)?;
        }
        lines.push(line);
        curves.marks.retain(|mark| own.marks.contains(mark));
        curves.levels.retain(|level| own.levels.contains(level));
        curves.zones.retain(|zone| own.zones.contains(zone));
    }
    if axis == Scale::Date && !are_spreads {
        run_to_the_last_day(&mut lines)?;
    }
    Ok(Some(Panel { curves, lines }))
}

/// The share of games above each edge of the bars. Unlike the bars, such curves do not hide one
/// another, and do not depend on how wide the bars were.
fn share_above(bars: &Line, games: u64) -> PolarsResult<Line> {
    let middles = bars.points.numbers("x")?;
    let steps = middles.array_windows().map(|[left, right]| right - left);
    let half_width = steps.reduce(f64::min).unwrap_or(1.0) / 2.0;
    let shares = bars.points["mean"].f64()?;
    let in_each_bar = shares.apply_values(|share| (share * games as f64).round());
    let so_far = cum_sum(&in_each_bar.cast(&DataType::UInt64)?, false)?;

    let mut points = vec![(middles[0] - half_width, Estimate::wilson(games, games))];
    for (middle, below) in middles.iter().zip(so_far.u64()?.into_no_null_iter()) {
        let above = Estimate::wilson(games.saturating_sub(below), games);
        points.push((middle + half_width, above));
    }
    let first = points.iter().rposition(|(_, it)| it.mean >= 1.0 - TAIL);
    let last = points.iter().position(|(_, it)| it.mean <= TAIL);
    let shown = first.unwrap_or(0)..=last.unwrap_or(middles.len());
    Ok(Line::new(&bars.name, &points[shown]))
}

fn drop_bands(points: &mut DataFrame) -> PolarsResult<()> {
    for end in ["low", "high"] {
        points.with_column(points["mean"].clone().with_name(end.into()))?;
    }
    Ok(())
}

fn drop_vague(points: &mut DataFrame) -> PolarsResult<()> {
    let widths = (&points["high"] - &points["low"])?;
    *points = points.filter(&widths.f64()?.lt_eq(2.0 * VAGUE))?;
    Ok(())
}

/// An arm whose games all ended early stays as it ended, so that every line reaches its name.
fn run_to_the_last_day(lines: &mut [Line]) -> PolarsResult<()> {
    let end = |line: &Line| line.points["x"].f64().expect(SOUND).max();
    let last_day = lines.iter().filter_map(end).fold(0.0, f64::max);
    for line in lines {
        if end(line).is_some_and(|day| day < last_day) {
            let mut last_point = line.points.tail(Some(1));
            last_point.with_column(Column::new("x".into(), [last_day]))?;
            line.points.vstack_mut(&last_point)?;
        }
    }
    Ok(())
}
