//! The values that a cell may be printed with, and edits made of them.

use crate::findings::{Limit, Setting};
use crate::input::vary::{Given, MOST_VALUES, Vary};
use engine::params::{Form, Kind, Param, Value};
use engine::{Problem, Result};
use std::collections::BTreeMap;

/// With no range given, a number may move this many steps either way, or double if that is more.
const REACH: f64 = 20.0;
/// What a step weighs against a cell: any edit of fewer cells is the smaller.
pub(super) const STEP: f64 = 1e-4;

#[derive(Clone)]
pub(super) struct Dial {
    pub(super) param: Param,
    /// The present value among them. Numbers rise.
    pub(super) values: Vec<Value>,
    pub(super) home: usize,
    /// How many printable steps each value is from the present one.
    steps: Vec<f64>,
    /// Whether a value between two others can be expected to play between them.
    pub(super) ordered: bool,
    /// Its values were typed.
    is_given: bool,
    /// What each value adds to the size of an edit.
    pub(super) bulks: Vec<f64>,
}

impl Dial {
    pub(super) fn new(vary: &Vary, of_policy: bool) -> Result<Self> {
        let param = &vary.param;
        let mut values = vary.values.clone();
        let mut stride = 1.0;
        if let (Some(scale), Some(now)) = (&vary.scale, param.number()) {
            stride = 100.0 / (scale.len() - 1) as f64;
            if vary.given == Given::Nothing {
                values = scale.iter().map(|(_, value)| value.clone()).collect();
            }
            // The present chance in other words is no edit.
            values.retain(|value| {
                param
                    .position(value)
                    .is_none_or(|at| (at - now).abs() > 1e-9)
            });
            values.push(param.value.clone());
        } else if let (
            Kind::Number {
                form,
                least,
                most,
                step,
            },
            Some(now),
        ) = (&param.kind, param.number())
        {
            stride = *step;
            let reach = if *form == Form::Date {
                REACH
            } else {
                (REACH * step).max(now.abs())
            };
            let ends = match vary.given {
                // A knob has no legal range to speak of.
                Given::Nothing if of_policy => param.plausible(),
                // A reward must not turn into a penalty unasked, or the reverse.
                Given::Nothing if now > 0.0 => {
                    Some(((now - reach).max(least.max(0.0)), (now + reach).min(*most)))
                }
                Given::Nothing if now < 0.0 => {
                    Some(((now - reach).max(*least), (now + reach).min(most.min(0.0))))
                }
                Given::Nothing => Some(((-reach).max(*least), reach.min(*most))),
                Given::Range {
                    low,
                    high,
                    step: None,
                } => Some((low, high)),
                Given::Range { .. } | Given::List => None,
            };
            if let Some((low, high)) = ends {
                let step = step * ((high - low) / step / MOST_VALUES as f64).ceil().max(1.0);
                let multiples =
                    (low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64;
                values = multiples
                    .map(|count| param.value_at(count as f64 * step))
                    .collect();
            }
        }
        if values.is_empty() {
            return Err(Problem::new(format!(
                "`{}` is printed in steps of {stride}, and none is in its range",
                param.key
            ))
            .help("widen the range, or give a step of your own, as in 41..44:1"));
        }
        if !values.contains(&param.value) {
            values.push(param.value.clone());
        }
        let at = |value: &Value| param.position(value);
        let ordered = values.iter().all(|value| at(value).is_some());
        if ordered {
            values.sort_by(|a, b| at(a).unwrap_or(0.0).total_cmp(&at(b).unwrap_or(0.0)));
        }
        let steps = |value: &Value| match (at(value), param.number()) {
            (Some(there), Some(here)) => (there - here).abs() / stride,
            _ => f64::from(*value != param.value),
        };
        let home = values
            .iter()
            .position(|value| *value == param.value)
            .unwrap_or(0);
        let steps: Vec<f64> = values.iter().map(steps).collect();
        // One for the cell, and a little for each step.
        let mut bulks: Vec<f64> = steps.iter().map(|it| 1.0 + (it * STEP).min(0.5)).collect();
        bulks[home] = 0.0;
        let is_given = vary.given != Given::Nothing;
        Ok(Self {
            param: param.clone(),
            steps,
            values,
            home,
            ordered,
            is_given,
            bulks,
        })
    }

    /// How much of an edit it is to print the value `at`.
    pub(super) fn bulk(&self, at: usize) -> f64 {
        self.bulks[at]
    }

    pub(super) fn steps(&self, at: usize) -> f64 {
        self.steps[at]
    }
}

/// Each dial that has moved, and the place of its new value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Edit(BTreeMap<usize, usize>);

impl Edit {
    pub(super) fn at(&self, dial: usize, dials: &[Dial]) -> usize {
        self.0.get(&dial).copied().unwrap_or(dials[dial].home)
    }

    pub(super) fn with(&self, dial: usize, at: usize, dials: &[Dial]) -> Self {
        let mut edit = self.clone();
        edit.0.insert(dial, at);
        edit.0.retain(|dial, at| dials[*dial].home != *at);
        edit
    }

    pub(super) fn moves(&self, dial: usize) -> bool {
        self.0.contains_key(&dial)
    }

    pub(super) fn cells(&self) -> Vec<usize> {
        self.0.keys().copied().collect()
    }

    pub(super) fn bulk(&self, dials: &[Dial]) -> f64 {
        self.0.iter().map(|(dial, at)| dials[*dial].bulk(*at)).sum()
    }

    /// Each dial that has moved, and the place of its new value.
    pub(super) fn turns(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.iter().map(|(&dial, &at)| (dial, at))
    }

    /// The part of it that moves the dials that are `wanted`.
    pub(super) fn only(&self, wanted: impl Fn(usize) -> bool) -> Self {
        Self(self.turns().filter(|&(dial, _)| wanted(dial)).collect())
    }

    /// Each number that can go no further the way that it has moved, and why not.
    pub(super) fn limits(
        &self,
        dials: &[Dial],
        is_legal: impl Fn(&Self) -> bool,
    ) -> Vec<(String, Limit)> {
        let limit = |(&place, &at): (&usize, &usize)| {
            let Dial {
                param,
                values,
                home,
                is_given,
                ..
            } = &dials[place];
            let Kind::Number {
                least, most, step, ..
            } = param.kind
            else {
                return None;
            };
            let (further, by) = if at > *home {
                (at + 1, step)
            } else {
                (at.wrapping_sub(1), -step)
            };
            let limit = match values.get(further) {
                Some(_) if is_legal(&self.with(place, further, dials)) => return None,
                Some(_) => Limit::Rules,
                None if !(least..=most).contains(&(param.position(&values[at])? + by)) => {
                    Limit::Rules
                }
                None if *is_given => Limit::Given,
                None => Limit::Usual,
            };
            Some((param.key.clone(), limit))
        };
        self.0.iter().filter_map(limit).collect()
    }

    pub(super) fn settings(&self, dials: &[Dial]) -> Vec<Setting> {
        let setting = |(dial, at): (&usize, &usize)| {
            (
                dials[*dial].param.key.clone(),
                dials[*dial].values[*at].clone(),
            )
        };
        self.0.iter().map(setting).collect()
    }
}
