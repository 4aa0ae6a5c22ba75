//! Playing until intervals are narrow enough. They are looked at only after fixed numbers of games,
//! so a run stops at the same game on any number of threads.

use crate::findings::{Margin, Precision};
use crate::input::target::quantity;
use engine::estimate::Estimate;
use engine::game::{Layout, Metric, Totals};
use engine::{Place, Problem, Result};

const BATCH: u64 = 10_000;
/// An outcome must show in about so many games before its interval is trusted.
const FEWEST_SHOWN: f64 = 10.0;
/// The games spent waiting for it to show at all.
const PATIENCE: u64 = 1_000_000;
const USUAL_CAP: u64 = 100_000_000;

pub(super) struct Margins {
    /// Each metric, and how far its interval may reach either way.
    wanted: Vec<(usize, f64)>,
    /// The author chose the most games to play, so those are played even if they cannot be enough.
    capped: bool,
}

impl Margins {
    pub(super) fn parse(typed: &[String], layout: &Layout, capped: bool) -> Result<Self> {
        let example = "write a metric and a margin above 0, such as survival=0.1% or face=0.05";
        let refuse = |cause: &str| Problem::new(cause).help(example);
        let read = |typed: &str| {
            let (name, margin) = typed
                .split_once('=')
                .ok_or_else(|| refuse("a precision needs an = sign"))?;
            let metric = layout.metric(name.trim())?;
            match quantity(margin, layout.metrics[metric].unit, name.trim())? {
                wanted if wanted > 0.0 => Ok((metric, wanted)),
                _ => Err(refuse("no number of games gives a margin of 0 or less")),
            }
        };
        let wanted = typed
            .iter()
            .map(|typed| read(typed).map_err(|it| it.at(Place::new("--precision", typed))));
        Ok(Self {
            wanted: wanted.collect::<Result<_>>()?,
            capped,
        })
    }

    pub(super) fn usual_cap(&self) -> Option<u64> {
        (!self.wanted.is_empty()).then_some(USUAL_CAP)
    }

    /// Batches grow with the run, so that threads seldom wait and it overshoots by a tenth at most.
    pub(super) fn next_check(&self, played: u64) -> u64 {
        if self.wanted.is_empty() {
            u64::MAX
        } else {
            played + (played / 10 / BATCH).max(1) * BATCH
        }
    }

    /// Whether every margin is either met or far out of reach.
    pub(super) fn are_settled(&self, layout: &Layout, totals: &Totals) -> bool {
        self.verdicts(layout, totals)
            .iter()
            .all(|margin| match margin.verdict {
                Precision::Reached => true,
                Precision::NeverVaried => totals.games >= PATIENCE,
                Precision::Needs(games) => {
                    !self.capped && totals.games >= PATIENCE && games > USUAL_CAP as f64
                }
            })
    }

    pub(super) fn verdicts(&self, layout: &Layout, totals: &Totals) -> Vec<Margin> {
        let margin = |&(metric, wanted): &(usize, f64)| Margin {
            metric,
            wanted,
            verdict: verdict(&layout.metrics[metric], &totals.moments[metric], wanted),
        };
        self.wanted.iter().map(margin).collect()
    }
}

fn verdict(metric: &Metric, moments: &engine::estimate::Moments, wanted: f64) -> Precision {
    let games = moments.count as f64;
    let variance = moments.variance();
    let range = &metric.range;
    let Estimate { mean, low, high } = metric.estimate(moments);
    // About how many games had anything but the nearer end of the metric's range.
    let inside = (moments.mean() - *range.start() as f64).min(*range.end() as f64 - moments.mean());
    let shown = games * inside.powi(2) / (variance + inside.powi(2));
    match ((high - mean).max(mean - low) / wanted)
        .powi(2)
        .max(FEWEST_SHOWN / shown)
    {
        _ if variance == 0.0 => Precision::NeverVaried,
        ..=1.0 => Precision::Reached,
        times => Precision::Needs((games * times).min(f64::MAX)),
    }
}

#[cfg(test)]
mod tests {
    use crate::findings::{Found, Precision};
    use crate::toy::ask;

    fn run(line: &str) -> (u64, Precision) {
        let Found::Run(run) = ask(line) else { panic!() };
        (run.games, run.margins[0].verdict)
    }

    #[test]
    fn an_outcome_that_no_game_showed_is_never_called_known() {
        let line = "run raid --set men=1 --precision drowned=0.01 --set river.drown=";
        assert_eq!(
            run(&format!("{line}0.000001% --games 30k")),
            (30_000, Precision::NeverVaried)
        );
        assert!(matches!(
            run(&format!("{line}0")),
            (1_000_000..1_100_000, Precision::NeverVaried)
        ));
        // One game in 14,000 shows it, so ten of them take about 140,000.
        assert!(matches!(
            run(&format!("{line}0.01% --games 50k")).1,
            Precision::Needs(60e3..600e3)
        ));
        assert!(matches!(
            run(&format!("{line}0.01%")),
            (70_000..300_000, Precision::Reached)
        ));
    }
}
