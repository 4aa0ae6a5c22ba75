//! The words for a difference between two arms, and for the lists and captions around it.

use engine::estimate::{Estimate, Unit, grouped};
use engine::figure::{Axis, Mark};
use engine::game::{Layout, Metric};
use engine::params::{Param, Source, Value};

/// The most games worth suggesting to settle a close call.
const WORTH_PLAYING: f64 = 1e8;

/// One arm less another on the same dice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub(crate) by: Estimate,
    pub(crate) unit: Unit,
    pub(crate) games: u64,
}

impl Gap {
    /// No game differed.
    pub(crate) fn is_nothing(&self) -> bool {
        self.by == Estimate::exact(0.0)
    }

    /// In the printed unit, where a share is counted in points.
    pub(crate) fn printed(&self) -> Estimate {
        scaled(self.by, self.unit.factor())
    }

    /// "3.2 points (3.1 to 3.3)", whichever arm is ahead.
    pub(crate) fn size(&self) -> String {
        let size = scaled(self.printed(), self.by.mean.signum());
        let mean = size.show_mean(Unit::Plain) + self.points();
        if size.low == size.high { mean } else { format!("{mean} ({})", size.show_interval(Unit::Plain)) }
    }

    /// For a gap that is not told from 0: how large it could be, and what would settle it.
    pub(crate) fn doubt(&self) -> String {
        let most = self.at_most();
        match self.games_to_settle() {
            Some(games) => {
                format!("any gap is under {most}, and about {} games should settle it", grouped(games))
            }
            None => format!("any gap is under {most}"),
        }
    }

    /// Enough to tell a gap of the size seen from 0 four times in five, rounded up to one figure.
    pub(crate) fn games_to_settle(&self) -> Option<u64> {
        let games = 2.04 * self.games as f64 * (self.by.half_width() / self.by.mean).powi(2);
        let step = 10f64.powf(games.log10().floor());
        (games <= WORTH_PLAYING).then(|| ((games / step).ceil() * step) as u64)
    }

    /// The far end of the interval, rounded up.
    pub(crate) fn at_most(&self) -> String {
        let printed = self.printed();
        let (places, most) = (printed.decimals(Unit::Plain), printed.high.max(-printed.low));
        let shift = 10f64.powi(places as i32);
        Unit::Plain.show((most * shift).ceil() / shift, places) + self.points()
    }

    fn points(&self) -> &'static str {
        if self.unit == Unit::Share { " points" } else { "" }
    }
}

pub(crate) fn scaled(estimate: Estimate, by: f64) -> Estimate {
    let (a, b) = (estimate.low * by + 0.0, estimate.high * by + 0.0);
    Estimate { mean: estimate.mean * by + 0.0, low: a.min(b), high: a.max(b) }
}

/// 1 if `side` wants more of `metric`, and -1 if less. With no view, more comes first.
pub(crate) fn direction(metric: &Metric, side: usize) -> f64 {
    if (metric.good != Some(false)) == (side == 0) { 1.0 } else { -1.0 }
}

pub(crate) fn axis(metric: &Metric) -> Axis {
    Axis::new(&metric.label, metric.unit.into())
}

/// The level that a metric is held against: history, or else an even game between two sides.
pub(crate) fn reference(layout: &Layout, metric: usize, sides: usize) -> Option<Mark> {
    let is_chance_of_winning =
        sides == 2 && metric == layout.score && layout.metrics[metric].unit == Unit::Share;
    let even = is_chance_of_winning.then(|| Mark { at: 0.5, label: "Even game".to_owned() });
    even.or_else(|| layout.history.clone().filter(|_| metric == layout.story))
}

/// For the caption of a chart that has no room to draw the intervals of its `estimates`.
pub(crate) fn margin<'e>(estimates: impl IntoIterator<Item = &'e Estimate>, unit: Unit) -> String {
    let most =
        estimates.into_iter().fold(0.0, |most: f64, it| most.max(it.high - it.mean).max(it.mean - it.low));
    let widest = Gap { by: Estimate { mean: 0.0, low: -most, high: most }, unit, games: 0 };
    format!("95% intervals reach at most {} either way", widest.at_most())
}

/// A parameter in the reader's words, with its dagger.
pub(crate) fn described(param: &Param) -> String {
    format!("{}{}", param.description, if param.source == Source::Assumed { "†" } else { "" })
}

/// A setting for a table, where a switch is a yes or a no.
pub(crate) fn printed(param: &Param, value: &Value) -> String {
    match value {
        Value::Bool(on) => if *on { "yes" } else { "no" }.to_owned(),
        _ => param.show(value),
    }
}

/// The same for a sentence or a chart.
pub(crate) fn spoken(param: &Param, value: &Value) -> String {
    let printed = printed(param, value);
    if matches!(value, Value::Bool(_)) { format!("“{printed}”") } else { printed }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gap(mean: f64, half: f64) -> Gap {
        Gap { by: Estimate { mean, low: mean - half, high: mean + half }, unit: Unit::Share, games: 10_000 }
    }

    #[test]
    fn a_gap_is_told_in_points_whichever_way_it_runs() {
        assert_eq!(gap(-0.032, 0.0012).size(), "3.2 points (3.1 to 3.3)");
    }

    #[test]
    fn a_close_call_says_what_would_settle_it() {
        // Half the half-width: four times the games to touch 0, and twice that to be fairly sure.
        assert_eq!(
            gap(0.0012, 0.0024).doubt(),
            "any gap is under 0.4 points, and about 90,000 games should settle it"
        );
        assert_eq!(gap(0.0, 0.0024).doubt(), "any gap is under 0.3 points");
    }
}
