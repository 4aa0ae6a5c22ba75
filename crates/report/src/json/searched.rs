//! The documents of `tune`, `optimise`, `levels` and `audit`.

use super::{differences, each, metrics, object};
use crate::answers::audit::faults;
use lab::Finding;
use lab::findings::{Audit, Levels, Offer, Optimise, Tune};
use serde_json::{Value, json};

fn ended(mut document: Value, finding: &Finding) -> Value {
    document["seed"] = finding.seed.into();
    document["partial"] = finding.partial.into();
    document
}

pub(super) fn tune(finding @ Finding { subject, .. }: &Finding, tune: &Tune) -> Value {
    let offer = |Offer { edit, against, played, reached, .. }: &Offer| {
        let set = object(edit.iter().map(|(param, value)| (&param.key, value)));
        let mut document =
            json!({ "reached": reached, "set": set, "metrics": metrics(subject, &played.metrics) });
        for ((side, _), mix) in subject.sides.iter().zip(against) {
            document["against"][side] = object(mix.clone());
        }
        document
    };
    let mut document = offer(tune.best());
    document["before"] = metrics(subject, &tune.before.played.metrics);
    document["alternatives"] = each(tune.offers.iter().skip(1), offer);
    document["games"] = tune.games().into();
    document["fresh_seed"] = tune.fresh_seed.into();
    ended(document, finding)
}

pub(super) fn optimise(finding @ Finding { subject, .. }: &Finding, found: &Optimise) -> Value {
    let rivals = each(
        &found.rivals,
        |(name, played)| json!({ "name": name, "metrics": metrics(subject, &played.metrics), "difference": differences(subject, played) }),
    );
    let document = json!({
        "set": object(found.changes.iter().map(|(param, _)| (&param.key, &param.value))),
        "metrics": metrics(subject, &found.played.metrics),
        "meets_requirements": found.goal.allows(&found.played.metrics),
        "side": subject.sides[found.side].0,
        "from": found.from,
        "rivals": rivals,
        "games": found.played.games,
        "fresh_seed": found.fresh_seed,
    });
    ended(document, finding)
}

pub(super) fn levels(finding: &Finding, found: &Levels) -> Value {
    let document = json!({
        "metric": finding.subject.metrics[found.metric].name,
        "levels": each(&found.levels, |it| json!({ "name": it.name, "from": it.from, "wanted": it.wanted, "share": it.share })),
        "set": object(found.file.iter().flat_map(|(settings, _)| settings.clone())),
        "games": found.games,
        "fresh_seed": found.fresh_seed,
    });
    ended(document, finding)
}

pub(super) fn audit(finding: &Finding, audit: &Audit) -> Value {
    ended(json!({ "findings": faults(finding, audit), "games": audit.games }), finding)
}
