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
    /// The one that those two speak of, as [`Unrollable::NUMBER`].
    #[serde(default)]
    pub number: Option<Param>,
    /// The parameters that it comes of.
    pub keys: Vec<String>,
    /// The nearest that can be done, to follow "The nearest is": "2%".
    pub nearest: String,
    /// The edit that plays the nearest.
    pub mend: Vec<(String, Value)>,
}

impl Unrollable {
    /// Stands in its words for whatever a sentence calls its `number`.
    pub const NUMBER: &str = "{number}";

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
            subject: Self::NUMBER.to_owned(),
            fault: format!(
                "Percentile dice cannot give {asked}, which is {}",
                Self::NUMBER
            ),
            number: Some(param.clone()),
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
