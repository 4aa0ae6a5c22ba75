//! Conclusions that an author might print, and whether one set of guesses bears them out.

use crate::gap::{direction, reference, scaled};
use crate::lineup::{Arm, Lineup};
use crate::target::Target;
use crate::variants::Measured;
use engine::estimate::Estimate;
use engine::words::capital;
use engine::{Problem, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Holds,
    Fails,
    TooClose,
}

#[derive(Clone, Debug)]
pub(super) enum Claim {
    /// The arm's metric is within the target.
    Meets { arm: usize, target: Target },
    /// The first side wins more often than not.
    Favoured { arm: usize, metric: usize },
    /// The arm is better than the other, where `way` is the sign of better.
    Beats { arm: usize, metric: usize, way: f64 },
}

/// Those `typed`, then those that go without saying.
pub(super) fn claims(
    lineup: &Lineup,
    arms: &[Arm],
    metrics: &[usize],
    typed: &[String],
) -> Result<Vec<Claim>> {
    let (layout, sides) = (arms[0].built.game.layout(), lineup.scenario.sides().len());
    let mut claims = Vec::new();
    for text in typed {
        let target = Target::parse("--claim", text, layout)?;
        if target.point().is_some() {
            let name = &layout.metrics[target.metric].name;
            return Err(Problem::new(format!(
                "`{text}` could only hold by a fluke: no average is exactly one value"
            ))
            .help(format!("claim a range, {name}=FROM..TO, or a limit, '{name}>=LEAST'")));
        }
        claims.extend((0..arms.len()).map(|arm| Claim::Meets { arm, target: target.clone() }));
    }
    if arms.len() == 2 {
        let side = (0..sides).find(|&side| lineup.played(side).len() == 2).unwrap_or(0);
        let beats =
            |&metric: &usize| Claim::Beats { arm: 0, metric, way: direction(&layout.metrics[metric], side) };
        claims.extend(metrics.iter().map(beats));
    }
    if sides == 2 && reference(layout, layout.score, sides).is_some_and(|even| even.at == 0.5) {
        claims.extend((0..arms.len()).map(|arm| Claim::Favoured { arm, metric: layout.score }));
    }
    Ok(claims)
}

impl Claim {
    /// Turned so that it speaks for the arm that leads as the rules `stand`.
    pub(super) fn for_leader(&self, stand: &[Measured]) -> Self {
        match *self {
            Self::Beats { metric, way, .. } => {
                Self::Beats { arm: usize::from(stand[1].difference(metric).mean * way > 0.0), metric, way }
            }
            _ => self.clone(),
        }
    }

    pub(super) fn judge(&self, arms: &[Measured]) -> Verdict {
        // A tie is neither a lead nor a favourite.
        let above = |found: Estimate, level: f64| (found.low > level, found.high <= level);
        let (holds, fails) = match self {
            Self::Meets { arm, target } => {
                let Estimate { low, high, .. } = arms[*arm].metrics[target.metric];
                (low >= target.low && high <= target.high, high < target.low || low > target.high)
            }
            &Self::Favoured { arm, metric } => above(arms[arm].metrics[metric], 0.5),
            &Self::Beats { arm, metric, way } => {
                above(scaled(arms[1].difference(metric), if arm == 1 { way } else { -way }), 0.0)
            }
        };
        match (holds, fails) {
            (true, _) => Verdict::Holds,
            (_, true) => Verdict::Fails,
            _ => Verdict::TooClose,
        }
    }

    pub(super) fn words(&self, arms: &[Arm]) -> String {
        let (layout, sides) = (arms[0].built.game.layout(), arms[0].built.scenario.sides());
        let label = |metric: usize| &layout.metrics[metric].label;
        let with =
            |arm: usize| if arms.len() > 1 { format!(" with {}", arms[arm].name) } else { String::new() };
        match self {
            Self::Meets { arm, target } => {
                format!("{}{}: {}", label(target.metric), with(*arm), target.show(layout))
            }
            &Self::Favoured { arm, .. } => format!("The {} side is favoured{}", capital(sides[0]), with(arm)),
            &Self::Beats { arm, metric, way } => {
                let way = if way > 0.0 { "higher" } else { "lower" };
                format!("{}: {way} with {} than with {}", label(metric), arms[arm].name, arms[1 - arm].name)
            }
        }
    }
}
