//! Conclusions that an author might print, and whether one set of guesses bears them out.

use crate::findings::{Claim, Measured, Subject, Target, Verdict};
use crate::input::lineup::{Arm, Lineup};
use engine::estimate::Estimate;
use engine::{Problem, Result};

/// Those `typed`, then those that go without saying.
pub(super) fn claims(
    lineup: &Lineup,
    arms: &[Arm],
    metrics: &[usize],
    typed: &[String],
) -> Result<Vec<Claim>> {
    let layout = arms[0].built.game.layout();
    let sides = lineup.scenario.sides().len();
    let mut claims = Vec::new();
    for text in typed {
        let target = Target::parse("--claim", text, layout)?;
        if target.point().is_some() {
            let name = &layout.metrics[target.metric].name;
            return Err(Problem::new(format!(
                "`{text}` could only hold by a fluke: no average is exactly one value"
            ))
            .help(format!(
                "claim a range, {name}=FROM..TO, or a limit, '{name}>=LEAST'"
            )));
        }
        claims.extend((0..arms.len()).map(|arm| Claim::Meets {
            arm,
            target: target.clone(),
        }));
    }
    if arms.len() == 2 {
        let side = (0..sides)
            .find(|&side| lineup.played(side).len() == 2)
            .unwrap_or(0);
        let beats = |&metric: &usize| Claim::Beats {
            arm: 0,
            metric,
            way: layout.metrics[metric].direction(side),
        };
        claims.extend(metrics.iter().map(beats));
    }
    if Subject::from(&arms[0].built).is_contest() {
        claims.extend((0..arms.len()).map(|arm| Claim::Favoured {
            arm,
            metric: layout.score,
        }));
    }
    Ok(claims)
}

impl Claim {
    /// Turned so that it speaks for the arm that leads as the rules `stand`.
    pub(super) fn for_leader(&self, stand: &[Measured]) -> Self {
        match *self {
            Self::Beats { metric, way, .. } => Self::Beats {
                arm: usize::from(stand[1].difference(metric).mean * way > 0.0),
                metric,
                way,
            },
            _ => self.clone(),
        }
    }

    pub(super) fn judge(&self, arms: &[Measured]) -> Verdict {
        // A tie is neither a lead nor a favourite.
        let above = |found: Estimate, level: f64| (found.low > level, found.high <= level);
        let (holds, fails) = match self {
            Self::Meets { arm, target } => {
                let Estimate { low, high, .. } = arms[*arm].metrics[target.metric];
                let (least, most) = target.ends();
                (low >= least && high <= most, high < least || low > most)
            }
            &Self::Favoured { arm, metric } => above(arms[arm].metrics[metric], 0.5),
            &Self::Beats { arm, metric, way } => above(
                arms[1]
                    .difference(metric)
                    .times(if arm == 1 { way } else { -way }),
                0.0,
            ),
        };
        match (holds, fails) {
            (true, _) => Verdict::Holds,
            (_, true) => Verdict::Fails,
            _ => Verdict::TooClose,
        }
    }
}
