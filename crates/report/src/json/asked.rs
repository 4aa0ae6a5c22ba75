//! The documents of `breakdown` and `check`.

use super::{each, object};
use crate::answers::breakdown;
use engine::calendar;
use lab::Finding;
use lab::findings::{
    Band, Breakdown, Check, Column, ColumnKind, Fit, Group, Sign, Subject, Tested,
};
use serde_json::{Value, json};

fn value(column: &Column, value: f64) -> Value {
    match column.kind {
        ColumnKind::Date => json!(calendar::long(value as i64)),
        _ if column.is_whole() => json!(value as i64),
        _ => json!(value),
    }
}

/// A lone value as itself, a band as its name, and an empty cell as null.
fn band(column: &Column, band: Band) -> Value {
    match band {
        Band::Exactly(exact) => value(column, exact),
        Band::Between { .. } => json!(breakdown::band(column, band)),
        Band::Empty => Value::Null,
    }
}

fn ends(column: &Column, band: Band) -> Option<Value> {
    let Band::Between { from, below } = band else {
        return None;
    };
    let [from, below] = [from, below].map(|end| end.map(|end| value(column, end)));
    Some(json!({ "from": from, "below": below }))
}

pub(super) fn breakdown(finding: &Finding, found: &Breakdown) -> Value {
    let columns = finding.subject.columns();
    let group = |group: &Group| {
        let bands = || {
            found
                .by
                .iter()
                .map(|&at| &columns[at])
                .zip(group.bands.iter().copied())
        };
        let means = columns
            .iter()
            .zip(&group.means)
            .filter_map(|(column, mean)| Some((&column.name, (*mean)?)));
        json!({
            "by": object(bands().map(|(column, of)| (&column.name, band(column, of)))),
            "bands": object(bands().filter_map(|(column, of)| Some((&column.name, ends(column, of)?)))),
            "games": group.games,
            "share": group.share,
            "too_few": group.is_small(),
            "typical": group.typical,
            "metrics": object(means),
        })
    };
    let sign = |sign: &Sign| {
        let column = &columns[sign.column];
        json!({
            "column": column.name,
            "is": band(column, sign.band),
            "band": ends(column, sign.band),
            "lost_with": sign.lost_with,
            "lost_without": sign.lost_without,
            "among_lost": sign.among_lost,
            "among_rest": sign.among_rest,
        })
    };
    let mut document = json!({
        "games": found.games,
        "seed": found.replay.as_ref().map(|_| finding.seed),
        "where": found.condition,
        "kept": found.kept,
        "undecided": found.undecided,
        "groups": each(&found.groups, group),
    });
    if let Some(signs) = &found.signs {
        document["signs_of"] = if signs.of_condition {
            "where"
        } else {
            "losing"
        }
        .into();
        document["signs"] = each(&signs.held, sign);
    }
    document
}

pub(super) fn check(Finding { subject, seed, .. }: &Finding, check: &Check) -> Value {
    let columns = subject.columns();
    let tested = |tested: &Tested| {
        json!({
            "name": columns[tested.column].name,
            "played": tested.values.len(),
            "mean": tested.mean,
            "expected": tested.expected,
            "agrees": tested.agrees,
        })
    };
    let numbers = check.fit.iter().flat_map(|fit| &fit.numbers);
    let mut document = json!({
        "played": check.played,
        "agrees": check.agrees(),
        "games": check.simulated,
        "seed": seed,
        "columns": each(&check.columns, tested),
        "passed_over": check.passed_over,
        "sheet": check.sheet,
        "unused": check.unused,
        "fit": object(numbers.map(|number| (&number.param.key, number.range))),
    });
    if let Some(fit) = &check.fit {
        document["calibration"] = calibration(subject, &columns, fit);
    }
    document
}

fn calibration(subject: &Subject, columns: &[Column], fit: &Fit) -> Value {
    let headlines = fit.headlines.iter().map(|it| {
        let range = json!({ "low": it.range.0, "high": it.range.1 });
        (
            &subject.metrics[it.metric].name,
            json!({ "before": it.before, "after": it.after, "range": range }),
        )
    });
    json!({
        "narrowed": object(fit.numbers.iter().map(|number| (&number.param.key, number.narrowed))),
        "set": object(fit.set.iter().cloned()),
        "metrics": object(headlines),
        "unexplained": each(&fit.unexplained, |&at| json!(columns[at].name)),
        "logs": fit.logs,
        "accepted": fit.accepted,
    })
}
