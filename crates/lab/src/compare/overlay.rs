//! The game's own charts, with a line for each arm.

use super::Played;
use crate::batch::Paired;
use crate::gap::scaled;
use engine::estimate::Estimate;
use engine::figure::{Curves, Figure, Plot, Scale, Series, Style};

/// The most lines that can be told apart in print.
const MOST_LINES: usize = 8;

pub(super) fn figures(played: &Played, paired: &[Paired]) -> Vec<Figure> {
    let arms = &played.arms[..played.arms.len().min(MOST_LINES)];
    let described: Vec<_> =
        arms.iter().zip(paired).map(|(arm, own)| arm.built.game.describe(&own.totals)).collect();
    let overlaid = |figure: &Figure| {
        let Plot::Curves(first) = &figure.plot else { return None };
        let panel = |number: usize| {
            let of_arm = |(arm, described): (usize, &engine::game::Description)| {
                let Plot::Curves(own) = &described.figures.iter().find(|own| own.name == figure.name)?.plot
                else {
                    return None;
                };
                Some((arms[arm].name.clone(), own.get(number)?.clone()))
            };
            overlay(described.iter().enumerate().filter_map(of_arm).collect())
        };
        let panels: Vec<_> = (0..first.len()).filter_map(panel).collect();
        let mut bands: Vec<_> =
            panels.iter().map(|panel| panel.band.as_str()).filter(|it| !it.is_empty()).collect();
        bands.dedup();
        let bands = match bands[..] {
            [] => "lines are averages, drawn without their bands".to_owned(),
            _ => format!("bands: {}", bands.join(", then ")),
        };
        let who = match played.arms.len() {
            all if all > MOST_LINES => format!("the first {MOST_LINES} of the {all} compared"),
            _ => "each of those compared".to_owned(),
        };
        let caption = format!("{}, with a line for {who}. {}; {bands}.", figure.title, played.sample);
        (!panels.is_empty()).then(|| Figure { caption, plot: Plot::Curves(panels), ..figure.clone() })
    };
    described[0].figures.iter().filter_map(overlaid).collect()
}

/// The gap between one bar and the next.
fn bin(panel: &Curves) -> Option<f64> {
    let gaps = panel.series[0].points.windows(2).map(|pair| pair[1].0 - pair[0].0);
    gaps.min_by(f64::total_cmp).filter(|_| panel.style == Style::Bars && panel.y.scale == Scale::Share)
}

/// One panel from the first series of each of `panels`.
pub(super) fn overlay(mut panels: Vec<(String, Curves)>) -> Option<Curves> {
    let axis = panels.first()?.1.x.scale.clone();
    let same_names = |panel: &Curves| !matches!(axis, Scale::Names(_)) || panel.x.scale == axis;
    panels.retain(|(_, panel)| {
        same_names(panel) && panel.series.first().is_some_and(|it| !it.points.is_empty())
    });
    let first = &panels.first()?.1;
    let mut all = Curves { style: Style::Lines, series: Vec::new(), ..first.clone() };
    if first.series.len() > 1 {
        all.y.label = format!("{} ({})", first.y.label, first.series[0].name);
    }
    // A wider bin catches more games, so all are brought to the widest.
    let widest = panels.iter().filter_map(|(_, panel)| bin(panel)).fold(0.0, f64::max);
    if let Some((_, panel)) =
        panels.iter().find(|(_, panel)| bin(panel).is_some_and(|own| own < widest - 1e-9))
    {
        all.y.label = format!("{}, in steps of {}", panel.y.label, (widest * 1e6).round() / 1e6);
    }
    // Intervals are thin, but bands that show the spread of games hide one another.
    let banded = panels.len() <= 2 || first.band.contains("interval");
    if !banded {
        all.band.clear();
    }
    for (name, panel) in &panels {
        let factor = bin(panel).map_or(1.0, |own| widest / own);
        let point =
            |&(x, y): &(f64, Estimate)| (x, scaled(if banded { y } else { Estimate::exact(y.mean) }, factor));
        all.series
            .push(Series { name: name.clone(), points: panel.series[0].points.iter().map(point).collect() });
        all.marks.retain(|mark| panel.marks.contains(mark));
        all.levels.retain(|level| panel.levels.contains(level));
        all.zones.retain(|zone| panel.zones.contains(zone));
    }
    Some(all)
}
