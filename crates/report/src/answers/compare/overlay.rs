//! The game's own charts, with a line for each arm.

use super::Compared;
use crate::chart::Chart;
use engine::estimate::Estimate;
use engine::figure::{Curves, Figure, Plot, Recast, Scale, Series, Style};
use lab::findings::Arm;

/// The games at each end of a spread that an overlay leaves off.
const TAIL: f64 = 0.005;
/// Among several lines, a share known no better than this either way is left off.
const VAGUE: f64 = 0.1;
/// The most lines that can be told apart in print.
const MOST_LINES: usize = 8;

impl Compared<'_> {
    pub(super) fn overlays(&self) -> impl Iterator<Item = Chart> {
        self.compare.arms[0]
            .figures
            .iter()
            .filter_map(|figure| self.overlaid(figure))
    }

    /// The arms' panels of the figure `name`, of those that `of` picks from each plot.
    fn panels(&self, name: &str, of: fn(&Plot) -> &[Curves]) -> Vec<Curves> {
        let panel = |number: usize| {
            let of_arm = |arm: &Arm| {
                let own = of(&arm.figures.iter().find(|own| own.name == name)?.plot).get(number)?;
                Some((arm.name.clone(), own.clone()))
            };
            overlay(
                self.compare
                    .arms
                    .iter()
                    .take(MOST_LINES)
                    .filter_map(of_arm)
                    .collect(),
                self.games,
            )
        };
        let first = self.compare.arms[0]
            .figures
            .iter()
            .find(|own| own.name == name);
        (0..first.map_or(0, |first| of(&first.plot).len()))
            .filter_map(panel)
            .collect()
    }

    fn overlaid(&self, figure: &Figure) -> Option<Chart> {
        let (panels, arms) = (self.panels(&figure.name, compared), &self.compare.arms);
        let title = if let Plot::Recast(recast) = &figure.plot {
            &recast.topic
        } else {
            &figure.title
        };
        let mut bands: Vec<_> = panels
            .iter()
            .map(|panel| panel.band.as_str())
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
        if panels.iter().any(|panel| panel.y.scale == Scale::Share) {
            caption += " Results too rare to measure or to see are left off.";
        }
        let plot = match &figure.plot {
            _ if panels.is_empty() => return None,
            Plot::Recast(_) => {
                let filed = self.panels(&figure.name, |it| {
                    if let Plot::Recast(it) = it {
                        &it.filed
                    } else {
                        &[]
                    }
                });
                Plot::Recast(Recast {
                    topic: title.clone(),
                    drawn: panels,
                    compared: Vec::new(),
                    filed,
                })
            }
            _ => Plot::Curves(panels),
        };
        Some(
            (&Figure {
                name: figure.name.clone(),
                title: title.clone(),
                caption,
                plot,
            })
                .into(),
        )
    }
}

fn compared(plot: &Plot) -> &[Curves] {
    if let Plot::Recast(recast) = plot {
        &recast.compared
    } else {
        plot.panels()
    }
}

/// Bars that between them hold every game.
fn is_spread(panel: &Curves) -> bool {
    let total: f64 = panel.series[0]
        .points
        .iter()
        .map(|(_, share)| share.mean)
        .sum();
    panel.style == Style::Bars
        && panel.y.scale == Scale::Share
        && panel.series.len() == 1
        && total > 0.999
}

/// The share of games above each edge of the bars. Unlike the bars, such curves do not hide one
/// another, and do not depend on how wide the bars were.
fn above(bars: &[(f64, Estimate)], games: u64) -> Vec<(f64, Estimate)> {
    let width = bars
        .windows(2)
        .map(|pair| pair[1].0 - pair[0].0)
        .reduce(f64::min)
        .unwrap_or(1.0);
    let mut left = games;
    let mut points = vec![(bars[0].0 - width / 2.0, Estimate::wilson(left, games))];
    for (x, share) in bars {
        left = left.saturating_sub((share.mean * games as f64).round() as u64);
        points.push((x + width / 2.0, Estimate::wilson(left, games)));
    }
    let from = points
        .iter()
        .rposition(|(_, share)| share.mean >= 1.0 - TAIL)
        .unwrap_or(0);
    let to = points
        .iter()
        .position(|(_, share)| share.mean <= TAIL)
        .unwrap_or(bars.len());
    points[from..=to].to_vec()
}

/// One panel from the first series of each of `panels`.
fn overlay(mut panels: Vec<(String, Curves)>, games: u64) -> Option<Curves> {
    let axis = panels.first()?.1.x.scale.clone();
    let same_names = |panel: &Curves| !matches!(axis, Scale::Names(_)) || panel.x.scale == axis;
    panels.retain(|(_, panel)| {
        same_names(panel) && panel.series.first().is_some_and(|it| !it.points.is_empty())
    });
    let first = &panels.first()?.1;
    let mut all = Curves {
        style: Style::Lines,
        series: Vec::new(),
        ..first.clone()
    };
    let spread = panels.iter().all(|(_, panel)| is_spread(panel));
    if spread {
        all.y.label = format!("{} above each value", first.y.label);
    } else if first.series.len() > 1 {
        all.y.label = format!("{} ({})", first.y.label, first.series[0].name);
    }
    // Intervals are thin, but bands that show the spread of games hide one another.
    let crowded = panels.len() > 2;
    let banded = !crowded || first.band.contains("interval");
    if !banded {
        all.band.clear();
    }
    for (name, panel) in &panels {
        let mut points = panel.series[0].points.clone();
        if spread {
            points = above(&points, games);
        } else if !banded {
            points
                .iter_mut()
                .for_each(|(_, y)| *y = Estimate::exact(y.mean));
        } else if crowded && panel.y.scale == Scale::Share {
            points.retain(|(_, y)| y.half_width() <= VAGUE);
        }
        all.series.push(Series {
            name: name.clone(),
            points,
        });
        all.marks.retain(|mark| panel.marks.contains(mark));
        all.levels.retain(|level| panel.levels.contains(level));
        all.zones.retain(|zone| panel.zones.contains(zone));
    }
    if axis == Scale::Date && !spread {
        // An arm whose games all ended early stays as it ended, so that every line reaches its name.
        let last = all
            .series
            .iter()
            .filter_map(|line| line.points.last())
            .map(|(x, _)| *x)
            .fold(0.0, f64::max);
        for Series { points, .. } in &mut all.series {
            let ended = points
                .last()
                .filter(|(x, _)| *x < last)
                .map(|&(_, y)| (last, y));
            points.extend(ended);
        }
    }
    Some(all)
}
