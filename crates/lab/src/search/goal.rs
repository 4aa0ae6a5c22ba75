//! Reading a goal, and ranking policies by it.

use crate::findings::{Goal, Measured, Target};
use engine::estimate::Estimate;
use engine::game::Layout;
use engine::{Place, Problem, Result};

/// The margin by which a limit is kept beyond doubt, in half-widths.
pub(super) const STRICT: f64 = 1.0;
/// The margin for comparing whole policies, as opposed to the moves of a round.
pub(super) const MODERATE: f64 = 0.5;
/// With this margin, a limit counts as kept unless it is broken beyond doubt.
pub(super) const FORGIVING: f64 = -1.0;

/// Lower is better: first how far the limits are broken, then the metric itself.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Demerit {
    pub(super) breach: f64,
    /// The metric's mean, with its sign turned if more of it is wanted.
    pub(super) loss: f64,
}

impl Demerit {
    pub(super) fn order(&self, other: &Self) -> std::cmp::Ordering {
        self.breach
            .total_cmp(&other.breach)
            .then(self.loss.total_cmp(&other.loss))
    }
}

impl Goal {
    /// The most or the least of `metric`, within the limits that are `required`.
    pub(crate) fn new(
        metric: usize,
        wants_more: bool,
        required: &[String],
        layout: &Layout,
    ) -> Result<Self> {
        let mut limits: Vec<Target> = Vec::new();
        for text in required {
            let limit = Target::parse("--require", text, layout)?;
            let name = &layout.metrics[limit.metric].name;
            let refuse = |cause: String| Problem::new(cause).at(Place::new("--require", text));
            if limit.point().is_some() {
                let value = limit.show(&layout.metrics);
                return Err(
                    refuse("an average never comes to one value exactly".into()).help(format!(
                        "write '{name}>={value}', '{name}<={value}' or a range"
                    )),
                );
            }
            let (low, high) = limit.ends();
            let excludes = |old: &Target| {
                let (old_low, old_high) = old.ends();
                old_low > high || low > old_high
            };
            if limits
                .iter()
                .any(|old| old.metric == limit.metric && excludes(old))
            {
                return Err(refuse(format!(
                    "the requirements on `{name}` contradict each other"
                ))
                .help(format!("for a range write {name}=LOW..HIGH")));
            }
            limits.push(limit);
        }
        Ok(Self {
            metric,
            sign: if wants_more { 1.0 } else { -1.0 },
            limits,
        })
    }

    /// What `side` wants of `metric`, with no limits.
    pub(crate) fn of(metric: usize, side: usize, layout: &Layout) -> Self {
        Self {
            metric,
            sign: layout.metrics[metric].direction(side),
            limits: Vec::new(),
        }
    }

    /// How much better than the incumbent this was played.
    pub(crate) fn gain(&self, played: &Measured) -> Estimate {
        played.difference(self.metric).times(self.sign)
    }

    /// How far the `metrics` are outside the limits. For a limit above 1, that is as a part of the limit.
    /// A limit is kept only with a `margin` of so many half-widths to spare.
    pub(super) fn breach(&self, metrics: &[Estimate], margin: f64) -> f64 {
        let mut breach = 0.0;
        for limit in &self.limits {
            let found = metrics[limit.metric];
            let (low, high) = limit.ends();
            // A narrow range must leave room to be inside it.
            let to_spare = (margin * found.half_width()).min((high - low) / 4.0);
            let outside_by = f64::max(low - found.mean, found.mean - high) + to_spare;
            let size_of_limit = limit.low.unwrap_or(high).abs().max(1.0);
            breach += outside_by.max(0.0) / size_of_limit;
        }
        breach
    }

    pub(super) fn demerit(&self, metrics: &[Estimate], margin: f64) -> Demerit {
        Demerit {
            breach: self.breach(metrics, margin),
            // Taking it from zero gives no negative zero, which would sort apart.
            loss: 0.0 - self.sign * metrics[self.metric].mean,
        }
    }
}
