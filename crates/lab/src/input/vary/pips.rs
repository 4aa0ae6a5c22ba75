//! Chances that move by the pips of some dice.

use super::{Given, Vary, position};
use engine::params::{Form, Kind, Param, Value};
use engine::pips::Pips;
use engine::{Problem, Result};

/// Each chance that the dice give, rising, with its percentage.
pub(crate) type Scale = Vec<(f64, Value)>;

/// So that a range from 17 takes in 1 in 6.
const ROUNDING: f64 = 0.5;
/// How far a blank cell may rise when it is named without a range.
const BLANK: f64 = 25.0;

fn within(scale: &Scale, low: f64, high: f64) -> Vec<Value> {
    scale
        .iter()
        .filter(|(at, _)| (low..=high).contains(at))
        .map(|(_, value)| value.clone())
        .collect()
}

impl Vary {
    /// The plausible range of a chance that is written in `pips`.
    pub(super) fn by_pips(param: &Param, pips: &Pips) -> Self {
        let scale = param.scale(pips);
        let (low, high) = param.plausible().unwrap_or((0.0, BLANK.max(scale[1].0)));
        Self {
            param: param.clone(),
            values: within(&scale, low, high),
            given: Given::Nothing,
            scale: Some(scale),
        }
    }

    /// `None` unless its ends are written in dice, or the chance is and no step in per cent is given.
    pub(super) fn range_of_pips(param: &Param, from: &str, rest: &str) -> Result<Option<Self>> {
        let (to, step) = rest
            .split_once(':')
            .map_or((rest, None), |(to, step)| (to, Some(step)));
        let is_chance = matches!(
            param.kind,
            Kind::Number {
                form: Form::Percent,
                ..
            }
        );
        let typed = [from, to]
            .into_iter()
            .find_map(|end| Value::typed(end).pips())
            .filter(|_| is_chance);
        let Some(pips) = typed.clone().or(param.pips().filter(|_| step.is_none())) else {
            return Ok(None);
        };
        // `3+..5+` falls, and is as natural as `5+..3+`.
        let one = position(param, from)?;
        let other = position(param, to)?;
        let low = one.min(other);
        let high = one.max(other);
        let scale = param.scale(&pips);
        let stride = step.map_or(Some(1), |step| {
            step.trim().parse().ok().filter(|&pips: &usize| pips > 0)
        });
        let stride = stride.ok_or_else(|| {
            Problem::new("the step must be a whole number of pips").help("leave it out for one pip")
        })?;
        let spare = if typed.is_some() { 1e-9 } else { ROUNDING };
        let values: Vec<_> = within(&scale, low - spare, high + spare)
            .into_iter()
            .step_by(stride)
            .collect();
        if values.len() < 2 {
            let cause = format!(
                "`{}` moves by whole pips, and this range holds fewer than two",
                param.key
            );
            return Err(
                Problem::new(cause).help("widen it, or give a step in per cent, as in 10..30:5")
            );
        }
        Ok(Some(Self {
            param: param.clone(),
            values,
            given: Given::Range {
                low,
                high,
                step: None,
            },
            scale: Some(scale),
        }))
    }

    /// Keeps a chance to what `dice` can roll. One that is already written in them keeps its style.
    pub(crate) fn on_dice(self, dice: &Pips) -> Result<Self> {
        let Self {
            param,
            values,
            given,
            ..
        } = &self;
        if !param.is_chance {
            return Ok(self);
        }
        let scale = param.scale(
            &param
                .pips()
                .filter(|own| own.has_dice_of(dice))
                .unwrap_or(dice.clone()),
        );
        let near = |at: f64| within(&scale, at - ROUNDING, at + ROUNDING);
        let values = match *given {
            Given::Nothing => within(&scale, 0.0, 100.0),
            Given::Range {
                low,
                high,
                step: None,
            } => within(&scale, low - ROUNDING, high + ROUNDING),
            _ => values
                .iter()
                .filter_map(|value| param.position(value))
                .flat_map(near)
                .collect(),
        };
        if values.is_empty() {
            let cause = format!(
                "those dice can roll none of the chances given for `{}`",
                param.key
            );
            return Err(Problem::new(cause).help("widen its range, or give the key alone"));
        }
        Ok(Self {
            values,
            scale: Some(scale),
            ..self
        })
    }
}
