//! The words for a difference between two versions.

use super::words::{higher, if_share, named};
use crate::frame::Value;
use engine::estimate::{Estimate, Unit, grouped};
use engine::game::Metric;

/// The most games worth suggesting to settle a close call.
const WORTH_PLAYING: f64 = 1e8;

/// One version less another on the same dice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub(super) by: Estimate,
    pub(super) unit: Unit,
}

impl Gap {
    /// `None` for a blank.
    pub(super) fn of(difference: &Value) -> Option<Self> {
        difference.estimate().map(|(by, unit)| Self { by, unit })
    }

    /// In the printed unit, where a share is counted in points.
    pub(super) fn printed(&self) -> (Estimate, Unit) {
        (self.by.times(self.unit.factor()), Unit::Plain)
    }

    pub(super) fn verdict(&self) -> &'static str {
        match self.by.excludes_zero() {
            true => higher(self.by.mean),
            false if self.by.is_nothing() => "exactly the same",
            false => "too close to call",
        }
    }

    /// "3 points", whichever is ahead.
    pub(super) fn size(&self) -> String {
        let size = self.printed().0.times(self.by.mean.signum());
        match (self.unit, size.mean) {
            (Unit::Share, 0.95..1.5) => "1 point".to_owned(),
            (Unit::Share, 1.5..) => format!("{:.0} points", size.mean),
            _ => size.spoken(Unit::Plain) + if_share(self.unit, " points"),
        }
    }

    /// For a gap that so many games have not told from 0: how large it could be, and what would settle it.
    pub(super) fn doubt(&self, played: u64) -> String {
        // Enough to tell a gap of the size seen from 0 four times in five, rounded up to one figure.
        let games = 2.04 * played as f64 * (self.by.half_width() / self.by.mean).powi(2);
        let step = 10f64.powf(games.log10().floor());
        let settle = format!(
            ", and about {} games should settle it",
            grouped(((games / step).ceil() * step) as u64)
        );
        format!(
            "any gap is under {}{}",
            self.at_most(),
            if games <= WORTH_PLAYING { &settle } else { "" }
        )
    }

    /// The far end of the interval, rounded up.
    fn at_most(&self) -> String {
        let printed = self.printed().0;
        let places = printed.decimals(Unit::Plain);
        let most = printed.high.max(-printed.low);
        let shift = 10f64.powi(places as i32);
        Unit::Plain.show((most * shift).ceil() / shift, places) + if_share(self.unit, " points")
    }
}

/// "raises face by 2.9".
pub(super) fn moves(metric: &Metric, by: Estimate) -> String {
    let gap = Gap {
        by,
        unit: metric.unit,
    };
    let name = named(metric);
    match by.excludes_zero() {
        true => format!(
            "{} {name} by {}",
            if by.mean > 0.0 { "raises" } else { "lowers" },
            gap.size()
        ),
        false if by.is_nothing() => format!("leaves {name} as it is"),
        false => format!("moves {name} by less than {}", gap.at_most()),
    }
}

/// For the caption of a chart that has no room to draw the intervals of its `estimates`.
pub(super) fn margin(estimates: impl IntoIterator<Item = Estimate>, unit: Unit) -> String {
    let most = estimates.into_iter().fold(0.0, |most: f64, it| {
        most.max(it.high - it.mean).max(it.mean - it.low)
    });
    let widest = Gap {
        by: Estimate {
            mean: 0.0,
            low: -most,
            high: most,
        },
        unit,
    };
    format!(
        "95% intervals reach at most {} either way",
        widest.at_most()
    )
}
