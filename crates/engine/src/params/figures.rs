//! The exact odds of a chance, and the range and mean of an amount, to show beside what was typed.

use super::{Param, Params, Role, is_within};
use crate::expr::{Expected, Formula, Knob, Knobs, Literal, Parsed, Rolled, Scope, Total, Writer};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Odds with a longer denominator than this say less than the percentage does.
const LONGEST_ODDS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Figures {
    /// From 0 to 1.
    Odds { chance: f64 },
    /// There is no mean if it hangs on play, or the dice are too many to work out.
    Amount {
        least: f64,
        most: f64,
        mean: Option<f64>,
    },
}

impl Params {
    /// `None` for anything else, for an amount that is one number, and for a chance that hangs on play.
    pub fn figures(&self, param: &Param) -> Option<Figures> {
        let mean = |totals: &[Total], least: f64, most: f64| {
            totals
                .iter()
                .map(|total| total.chance * total.value.clamp(least, most))
                .sum::<f64>()
        };
        let chance = match (param.role?, param.value.chance()) {
            (Role::Chance { .. }, Some(percent)) => percent / 100.0,
            (Role::Chance { .. }, None) => {
                mean(&self.totals(param, Expected::Chance)?, 0.0, 100.0) / 100.0
            }
            (Role::Test { .. } | Role::RolledCondition, _) => {
                mean(&self.totals(param, Expected::YesOrNo)?, 0.0, 1.0)
            }
            (Role::Amount { least, most } | Role::TableRoll { least, most }, _) => {
                let Some(totals) = self.totals(param, Expected::Number) else {
                    return Some(Figures::Amount {
                        least,
                        most,
                        mean: None,
                    });
                };
                return Some(Figures::Amount {
                    least: totals.first()?.value.clamp(least, most),
                    most: totals.last()?.value.clamp(least, most),
                    mean: Some(tidy(mean(&totals, least, most), 1e12)),
                });
            }
        };
        Some(Figures::Odds {
            chance: tidy(chance, 1e15),
        })
    }

    /// All that `param` can come to if it names no fact.
    fn totals(&self, param: &Param, expected: Expected) -> Option<Vec<Total>> {
        let text = param.value.to_string();
        let scope = Scope {
            knobs: &self.knobs_of(&param.key),
            ..Scope::NOTHING
        };
        let parsed = Parsed::new(&text, &scope, expected, Writer::Rule).ok()?;
        Rolled::new(&text, parsed, Formula::new).totals(|_| 0.0)
    }

    /// The numbers, dates apart, that are knobs of any table round `key`.
    fn knobs_of(&self, key: &str) -> Knobs {
        let knob = |param: &Param| {
            let (table, name) = param.key.split_once(".knobs.")?;
            let number = param.value.number().filter(|_| is_within(key, table))?;
            let value = if param.signed {
                Literal::Percent(number)
            } else {
                Literal::Number(number)
            };
            Some(Knob {
                name: name.to_owned(),
                value,
                is_typed: false,
            })
        };
        Knobs {
            prefix: String::new(),
            all: self.iter().filter_map(knob).collect(),
        }
    }
}

fn tidy(number: f64, parts: f64) -> f64 {
    (number * parts).round() / parts + 0.0
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Odds { chance: 0.0 } => write!(f, "never"),
            Self::Odds { chance: 1.0 } => write!(f, "always"),
            Self::Odds { chance } => {
                // Enough places to tell a long shot from never, and a near certainty from always.
                let places = (-chance.min(1.0 - chance).log10()).ceil().max(1.0);
                let percent = tidy(100.0 * chance, 10f64.powf(places));
                let hits = |out_of: u32| chance * f64::from(out_of);
                let is_exact = |&out_of: &u32| {
                    hits(out_of) > 0.5 && (hits(out_of) - hits(out_of).round()).abs() < 1e-10
                };
                match (1..=LONGEST_ODDS).find(is_exact) {
                    Some(out_of) => write!(f, "{} in {out_of} ({percent}%)", hits(out_of).round()),
                    None => write!(f, "{percent}%"),
                }
            }
            Self::Amount { least, most, .. } if least == most => {
                write!(f, "always {}", tidy(least, 100.0))
            }
            Self::Amount { least, most, mean } => {
                let [least, most] = [least, most].map(|end| tidy(end, 100.0));
                match mean {
                    Some(mean) => write!(f, "{least} to {most}, mean {}", tidy(mean, 100.0)),
                    None => write!(f, "within {least} to {most}"),
                }
            }
        }
    }
}
