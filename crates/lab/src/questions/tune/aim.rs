//! Reading targets and their tolerances.

use crate::findings::{Aim, Target};
use crate::input::target::quantity;
use engine::estimate::Unit;
use engine::game::Layout;
use engine::{Place, Problem, Result};

impl Aim {
    /// From each target as it was typed, with its player's place.
    pub(super) fn parse_all(
        targets: Vec<(&str, usize, Target)>,
        tolerances: &[String],
        layout: &Layout,
    ) -> Result<Vec<Self>> {
        let mut aims: Vec<Self> = Vec::new();
        for (text, player, target) in targets {
            let metric = &layout.metrics[target.metric];
            if aims
                .iter()
                .any(|aim| (aim.player, aim.target.metric) == (player, target.metric))
            {
                return Err(Problem::new(format!("`{}` has two targets", metric.name))
                    .at(Place::new("--target", text))
                    .help(format!("for a range write {}=LOW..HIGH", metric.name)));
            }
            let size = target.high.or(target.low).unwrap_or(0.0).abs();
            let (low, high) = target.ends();
            let usual = if metric.unit == Unit::Share {
                0.01
            } else {
                ((size * 2.0).round() / 100.0).max(0.1)
            };
            aims.push(match target.point() {
                Some(_) => Self {
                    player,
                    target,
                    tolerance: usual,
                    scale: usual,
                },
                None => Self {
                    player,
                    scale: usual.min((high - low) / 2.0),
                    target,
                    tolerance: 0.0,
                },
            });
        }
        if aims.is_empty() {
            return Err(
                Problem::new("there is no target").help("give one, as in --target survival=48%")
            );
        }
        for text in tolerances {
            loosen(&mut aims, text, layout)
                .map_err(|problem| problem.at(Place::new("--tolerance", text)))?;
        }
        Ok(aims)
    }

    /// How far `mean` is from being `margin` inside what will do, in units of `scale`; negative inside.
    pub(super) fn outside(&self, mean: f64, margin: f64) -> f64 {
        let (low, high) = self.target.ends();
        let beyond = (low - mean).max(mean - high) - self.tolerance;
        (beyond + margin.min(self.scale / 2.0)) / self.scale
    }
}

/// Applies `2%`, `0.5` or `face=0.5` to the single-valued targets that it can mean.
fn loosen(aims: &mut [Aim], text: &str, layout: &Layout) -> Result<()> {
    let (name, amount) = text
        .split_once('=')
        .map_or((None, text), |(name, amount)| (Some(name), amount));
    let named = name.map(|name| layout.metric(name.trim())).transpose()?;
    let metric = |aim: &Aim| &layout.metrics[aim.target.metric];
    let mut meant: Vec<_> = aims.iter_mut().collect();
    meant.retain(|aim| {
        aim.target.point().is_some() && named.is_none_or(|named| named == aim.target.metric)
    });
    let unit = if amount.contains('%') {
        Unit::Share
    } else {
        Unit::Plain
    };
    if meant.iter().any(|aim| metric(aim).unit == unit) {
        meant.retain(|aim| metric(aim).unit == unit);
    }
    if meant.is_empty() {
        return Err(
            Problem::new("this tolerance belongs to no target with a single value")
                .help("a range or a limit says for itself what will do: widen that instead"),
        );
    }
    for aim in meant {
        let metric = metric(aim);
        let tolerance = quantity(amount, metric.unit, &metric.name)?;
        if tolerance < 1e-6 {
            return Err(Problem::new("a tolerance must be more than 0")
                .help("dice never hit a value exactly"));
        }
        if metric.unit != unit && tolerance >= 0.25 {
            let amount = amount.trim();
            return Err(Problem::new(format!(
                "`{}` is a share, so a tolerance of `{amount}` is ambiguous",
                metric.name
            ))
            .help(format!("for {amount} points either way write {amount}%")));
        }
        (aim.tolerance, aim.scale) = (tolerance, tolerance);
    }
    Ok(())
}
