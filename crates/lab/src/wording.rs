//! What every answer says in the same way.

use engine::estimate::{Estimate, grouped};
use engine::game::Layout;
use engine::params::{Params, Source};
use serde_json::{Value, json};

/// "1,000,000 breakouts".
pub(crate) fn games(count: u64, layout: &Layout) -> String {
    format!("{} {}", grouped(count), if count == 1 { layout.noun.0 } else { layout.noun.1 })
}

/// The `metrics` object of a JSON document.
pub(crate) fn metrics_json(layout: &Layout, estimates: &[Estimate]) -> Value {
    layout
        .metrics
        .iter()
        .zip(estimates)
        .map(|(metric, estimate)| (metric.name.clone(), json!(estimate)))
        .collect()
}

/// The warning that goes under every answer.
pub(crate) fn rests_on_assumptions(params: &Params) -> String {
    let count = |source| params.iter().filter(|param| param.source == source).count();
    format!(
        "These results rest on {} assumed numbers (marked †) and {} readings of unclear rules; `playtest params` lists them.",
        count(Source::Assumed),
        count(Source::Ruling)
    )
}
