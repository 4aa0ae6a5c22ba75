//! Playing until intervals are narrow enough. They are looked at only after fixed numbers of games,
//! so a run stops at the same game on any number of threads.

use crate::target::quantity;
use engine::estimate::{Estimate, grouped};
use engine::game::{Layout, Metric, Totals};
use engine::{Place, Problem, Result};
use serde_json::json;

const BATCH: u64 = 10_000;
/// A metric that has been the same in every game is not trusted before this many.
const PATIENCE: u64 = 1_000_000;
const USUAL_CAP: u64 = 100_000_000;

pub(crate) struct Precision {
    margins: Vec<Margin>,
    /// The user chose the most games to play, so those are played even if they cannot be enough.
    capped: bool,
}

/// How far a metric's interval may reach either way.
struct Margin {
    metric: usize,
    wanted: f64,
    typed: String,
}

impl Precision {
    pub(crate) fn parse(typed: &[String], layout: &Layout, capped: bool) -> Result<Self> {
        let margin = |typed: &String| {
            Margin::parse(typed, layout).map_err(|problem| problem.at(Place::new("--precision", typed)))
        };
        Ok(Self { margins: typed.iter().map(margin).collect::<Result<_>>()?, capped })
    }

    pub(crate) fn usual_cap(&self) -> Option<u64> {
        (!self.margins.is_empty()).then_some(USUAL_CAP)
    }

    /// Batches grow with the run, so that threads seldom wait and it overshoots by a tenth at most.
    pub(crate) fn next_check(&self, played: u64) -> u64 {
        if self.margins.is_empty() { u64::MAX } else { played + (played / 10 / BATCH).max(1) * BATCH }
    }

    /// Whether every margin is either met or far out of reach.
    pub(crate) fn is_settled(&self, layout: &Layout, totals: &Totals) -> bool {
        self.margins.iter().all(|margin| {
            let needed = margin.games_needed(layout, totals);
            let hopeless = !self.capped && totals.games >= PATIENCE && needed > USUAL_CAP as f64;
            let seen_enough = totals.games >= PATIENCE || totals.moments[margin.metric].variance() > 0.0;
            hopeless || (seen_enough && margin.is_met(layout, totals))
        })
    }

    pub(crate) fn verdicts(&self, layout: &Layout, totals: &Totals) -> Vec<String> {
        let verdict = |margin: &Margin| {
            let (name, played) =
                (&layout.metrics[margin.metric].name, crate::wording::games(totals.games, layout));
            if margin.is_met(layout, totals) {
                return format!("After {played}, `{name}` is known to within {} either way.", margin.typed);
            }
            let needed = margin.games_needed(layout, totals);
            let remedy = if needed > crate::MOST_GAMES as f64 {
                "it needs more games than can be played".to_owned()
            } else {
                let step = 10f64.powf((needed.log10().floor() - 1.0).max(0.0));
                format!("try --games {}", grouped(((needed * 1.05 / step).ceil() * step) as u64))
            };
            format!("The precision of {} for `{name}` was not reached in {played}: {remedy}.", margin.typed)
        };
        self.margins.iter().map(verdict).collect()
    }

    pub(crate) fn json(&self, layout: &Layout, totals: &Totals) -> Option<serde_json::Value> {
        let each = self.margins.iter().map(|margin| {
            let (name, reached) = (&layout.metrics[margin.metric].name, margin.is_met(layout, totals));
            json!({ "metric": name, "half_width": margin.wanted, "reached": reached })
        });
        (!self.margins.is_empty()).then(|| each.collect())
    }
}

impl Margin {
    fn parse(typed: &str, layout: &Layout) -> Result<Self> {
        let example = "write a metric and a margin above 0, such as survival=0.1% or face=0.05";
        let refuse = |cause: &str| Problem::new(cause).help(example);
        let (name, margin) = typed.split_once('=').ok_or_else(|| refuse("a precision needs an = sign"))?;
        let (name, margin) = (name.trim(), margin.trim());
        let metric = layout.metric(name)?;
        match quantity(margin, layout.metrics[metric].unit, name)? {
            wanted if wanted > 0.0 => Ok(Self { metric, wanted, typed: margin.to_owned() }),
            _ => Err(refuse("no number of games gives a margin of 0 or less")),
        }
    }

    /// The half-width, allowing for an event so rare that no game has shown it yet.
    fn reach(&self, metric: &Metric, totals: &Totals) -> f64 {
        let unseen = Estimate::wilson(0, totals.games).half_width() / metric.denominator as f64;
        metric.estimate(&totals.moments[self.metric]).half_width().max(unseen)
    }

    fn is_met(&self, layout: &Layout, totals: &Totals) -> bool {
        self.reach(&layout.metrics[self.metric], totals) <= self.wanted
    }

    fn games_needed(&self, layout: &Layout, totals: &Totals) -> f64 {
        let too_wide = self.reach(&layout.metrics[self.metric], totals) / self.wanted;
        // An interval narrows with the root of the games, or with the games where nothing has varied.
        let power = if totals.moments[self.metric].variance() > 0.0 { 2 } else { 1 };
        totals.games as f64 * too_wide.powi(power)
    }
}
