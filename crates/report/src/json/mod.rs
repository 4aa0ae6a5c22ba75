//! The document that `--json` prints. Scripts rely on every field here, so fields are only ever added.

mod asked;
mod played;
mod searched;
mod shown;

use engine::estimate::Estimate;
use lab::findings::{Measured, Subject};
use lab::{Finding, Found};
use serde::Serialize;
use serde_json::{Value, json};

pub fn json(finding: &Finding) -> Value {
    let mut document = match &finding.found {
        Found::Run(run) => played::run(finding, run),
        Found::Compare(compare) => played::compare(finding, compare),
        Found::Sweep(sweep) => played::sweep(finding, sweep),
        Found::Sensitivity(sensitivity) => played::sensitivity(finding, sensitivity),
        Found::Assumed(assumed) => played::assumed(finding, assumed),
        Found::Tune(tune) => searched::tune(finding, tune),
        Found::Optimise(optimise) => searched::optimise(finding, optimise),
        Found::Both(both) => searched::both(finding, both),
        Found::Audit(audit) => searched::audit(finding, audit),
        Found::Levels(levels) => searched::levels(finding, levels),
        Found::Breakdown(found) => asked::breakdown(finding, found),
        Found::Check(check) => asked::check(finding, check),
        Found::Template(template) => json!({ "template": template.file }),
        Found::Params(params) => json!({ "params": each(params, shown::param) }),
        Found::List(scenarios) => json!({ "scenarios": each(scenarios, shown::scenario) }),
        Found::Replay(replay) => shown::replay(finding, replay),
        Found::Portrait(portrait) => shown::replay(finding, &portrait.typical),
    };
    if finding.partial {
        document["partial"] = true.into();
    }
    document
}

fn each<T>(items: impl IntoIterator<Item = T>, entry: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(entry).collect()
}

fn object(pairs: impl IntoIterator<Item = (impl ToString, impl Serialize)>) -> Value {
    pairs
        .into_iter()
        .map(|(name, value)| (name.to_string(), json!(value)))
        .collect()
}

fn metrics(subject: &Subject, estimates: &[Estimate]) -> Value {
    object(
        subject
            .metrics
            .iter()
            .map(|metric| &metric.name)
            .zip(estimates),
    )
}

fn differences(subject: &Subject, played: &Measured) -> Value {
    object(
        subject
            .metrics
            .iter()
            .zip(&played.differences)
            .filter_map(|(metric, by)| Some((&metric.name, (*by)?))),
    )
}
