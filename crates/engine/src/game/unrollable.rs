//! What a rule asks for that a person at the table cannot do.

use crate::params::{Param, Params, Value};
use serde::{Deserialize, Serialize};

/// A chance that the dice cannot give, or an amount that the roster cannot hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unrollable {
    /// What would be rounded, to follow "rounding": "the chance of a shot".
    pub subject: String,
    /// A sentence without its full stop: "No dice give a shot's chance of 2.2%".
    pub fault: String,
    /// The parameters that it comes of.
    pub keys: Vec<String>,
    /// The nearest that can be done, to follow "The nearest is": "2%".
    pub nearest: String,
    /// The edit that plays the nearest.
    pub mend: Vec<(String, Value)>,
}

impl Unrollable {
    /// Each chance that is written neither in dice nor as a whole percentage.
    pub fn chances(params: &Params) -> impl Iterator<Item = Self> {
        params
            .iter()
            .filter(|param| param.is_chance && param.pips().is_none())
            .filter_map(Self::percentage)
    }

    /// `None` if percentile dice can give the `param` as it stands.
    pub fn percentage(param: &Param) -> Option<Self> {
        let nearest = nearest_percent(param.number()?)?;
        let asked = param.show(&param.value);
        Some(Self {
            subject: format!("“{}”", param.description),
            fault: format!(
                "Percentile dice cannot give the {asked} of “{}”",
                param.description
            ),
            keys: vec![param.key.clone()],
            nearest: format!("{nearest}%"),
            mend: vec![(param.key.clone(), nearest.into())],
        })
    }
}

/// The nearest chance on percentile dice that is neither impossible nor certain; `None` if they give this one already.
pub fn nearest_percent(percent: f64) -> Option<f64> {
    let is_whole = (percent - percent.round()).abs() < 1e-6;
    (!is_whole && percent < 100.0).then(|| percent.round().clamp(1.0, 99.0))
}
