//! The documents of `run`, `compare`, `sweep` and `sensitivity`.

use super::{differences, each, metrics, object};
use crate::answers::assumed::claimed;
use lab::Finding;
use lab::findings::{Arm, Assumed, Compare, Effect, Grid, Precision, Run, Sensitivity, Sweep};
use serde_json::{Value, json};

pub(super) fn run(Finding { subject, seed, .. }: &Finding, run: &Run) -> Value {
    let policies = object(subject.sides.clone());
    let metrics = metrics(subject, &run.metrics);
    let mut document = json!({ "games": run.games, "seed": seed, "title": subject.title, "policies": policies, "metrics": metrics });
    if !run.margins.is_empty() {
        document["precision"] = each(
            &run.margins,
            |it| json!({ "metric": subject.metrics[it.metric].name, "half_width": it.wanted, "reached": it.verdict == Precision::Reached }),
        );
    }
    document
}

pub(super) fn compare(finding: &Finding, Compare { arms, grids, .. }: &Compare) -> Value {
    let arm = |Arm {
                   name,
                   subject,
                   played,
                   ..
               }: &Arm| {
        json!({
            "name": name,
            "scenario": subject.name,
            "policies": object(subject.sides.clone()),
            "metrics": metrics(subject, &played.metrics),
            "difference": differences(subject, played),
        })
    };
    let grid = |grid: &Grid| {
        let subject = &arms[grid.start].subject;
        let mixes = grid
            .plans
            .iter()
            .map(|plans| object(plans.iter().map(|plan| (&plan.name, plan.share))));
        let mut document = json!({ "scenario": grid.name, "best": object(subject.sides.iter().map(|(side, _)| side).zip(mixes)) });
        if let Some(best) = &grid.best {
            document["value"] = json!(best.metrics[subject.score]);
            document["metrics"] = metrics(subject, &best.metrics);
            document["difference"] = differences(subject, best);
        }
        document
    };
    let mut document =
        json!({ "games": arms[0].played.games, "seed": finding.seed, "arms": each(arms, arm) });
    if !grids.is_empty() {
        document["grids"] = each(grids, grid);
    }
    document["partial"] = finding.partial.into();
    document
}

pub(super) fn sweep(
    Finding {
        subject,
        seed,
        partial,
        ..
    }: &Finding,
    sweep: &Sweep,
) -> Value {
    let points = sweep.lines.iter().flat_map(|line| {
        line.points
            .iter()
            .enumerate()
            .map(move |point| (line, point))
    });
    let mut document =
        json!({ "games": sweep.lines[0].points[0].games, "seed": seed, "partial": partial });
    // The macro would copy the points, which are most of a large sweep's memory.
    document["points"] = each(points, |(line, (at, point))| {
        json!({
            "set": object(sweep.set(at).map(|(param, value)| (&param.key, value))),
            "policy": line.name,
            "metrics": metrics(subject, &point.metrics),
            "difference": object(sweep.metrics.iter().map(|&at| (&subject.metrics[at].name, point.difference(at)))),
        })
    });
    document
}

pub(super) fn sensitivity(
    Finding {
        subject,
        seed,
        partial,
        ..
    }: &Finding,
    found: &Sensitivity,
) -> Value {
    let effect = |effect @ Effect {
                      param, games, ends, ..
                  }: &Effect| {
        json!({
            "key": param.key,
            "description": param.description,
            "source": param.source.name(),
            "value": param.value,
            "games": games,
            "swing": effect.swing(),
            "stepped_in": found.stepped_in.contains(&param.key),
            "ends": each(ends, |end| json!({ "value": end.value, "result": end.result, "difference": end.difference })),
        })
    };
    json!({
        "metric": subject.metrics[found.metric].name,
        "games": found.effects.first().map(|effect| effect.games),
        "seed": seed,
        "base": found.effects.first().map(|effect| effect.base),
        "params": each(&found.effects, effect),
        "partial": partial,
    })
}

pub(super) fn assumed(
    Finding {
        subject,
        seed,
        partial,
        ..
    }: &Finding,
    found: &Assumed,
) -> Value {
    let mut document = json!({
        "draws": found.draws.len(), "games": found.games, "seed": seed, "clashes": found.clashes, "partial": partial,
        "varied": each(&found.varied, |param| json!(param.key)),
    });
    if !found.draws.is_empty() {
        document["conclusions"] = each(&found.conclusions, |conclusion| {
            let (claim, stands, share) = claimed(subject, found, conclusion);
            let [holds, fails, close] = conclusion.sets;
            json!({ "claim": claim, "as_it_stands": stands, "holds": holds, "fails": fails, "too_close": close, "share": share })
        });
        document["spread"] = each(
            found
                .metrics
                .iter()
                .flat_map(|&at| (0..found.arms.len()).map(move |arm| (at, arm))),
            |(at, arm)| {
                let [least, low, median, high, most] = found.spread(arm, at);
                json!({
                    "metric": subject.metrics[at].name, "policy": found.arms[arm], "as_it_stands": found.stand[arm].metrics[at],
                    "least": least, "p10": low, "median": median, "p90": high, "most": most,
                })
            },
        );
    }
    document
}
