//! The documents of `params`, `list` and `replay`.

use super::{each, object};
use crate::answers::chances;
use engine::calendar;
use engine::game::{DetailForm, NOTHING};
use engine::params::{Figures, Kind};
use lab::Finding;
use lab::findings::{Listed, ListedParam, Replay};
use serde_json::{Value, json};

pub(super) fn param(ListedParam { param, figures }: &ListedParam) -> Value {
    let mut entry = json!({
        "key": param.key,
        "value": param.value,
        "source": param.source.name(),
        "description": param.description,
        "printed": param.printed,
        "plausible": param.plausible().map(|(low, high)| [low, high].map(|end| param.value_at(end))),
    });
    if let Kind::Choice(choices) = &param.kind {
        entry["choices"] = json!(choices);
    }
    match figures {
        Some(Figures::Odds { chance }) => entry["odds"] = json!(chance),
        Some(amount) => entry["amount"] = json!(amount),
        None => {}
    }
    entry
}

pub(super) fn scenario(
    Listed {
        name,
        title,
        description,
        policies,
    }: &Listed,
) -> Value {
    let policy = |(name, description): &(String, String)| json!({ "name": name, "description": description });
    let policies = object(
        policies
            .iter()
            .map(|(side, policies)| (side, each(policies, policy))),
    );
    json!({ "name": name, "title": title, "description": description, "policies": policies })
}

pub(super) fn replay(
    Finding { subject, seed, .. }: &Finding,
    replay @ Replay {
        number,
        account,
        course,
        ..
    }: &Replay,
) -> Value {
    let value = |form, value: i64| match form {
        _ if value == NOTHING => Value::Null,
        DetailForm::Whole | DetailForm::Fraction(1) => json!(value),
        DetailForm::Fraction(whole) => json!(value as f64 / whole as f64),
        DetailForm::Date => json!(calendar::long(value)),
    };
    let (metrics, details) = account.row.split_at(subject.metrics.len());
    let metrics = subject
        .metrics
        .iter()
        .zip(metrics)
        .map(|(it, &at)| (&it.name, value(DetailForm::Fraction(it.denominator), at)));
    json!({
        "game": number,
        "seed": seed,
        "metrics": object(metrics),
        "details": object(subject.details.iter().zip(details).map(|(it, &at)| (&it.name, value(it.form, at)))),
        "story": chances::story(subject, replay),
        "chances": course.as_ref().map(chances::estimates),
        "turning_point": course.as_ref().and_then(chances::turning_point),
        "chapters": each(&account.chapters, |chapter| json!({ "heading": chapter.heading, "lines": chapter.lines })),
    })
}
