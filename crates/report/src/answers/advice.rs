//! A policy's advice, as a sidebar that a magazine could print.

use super::Answer;
use super::gap::Gap;
use super::words::{self, called, named, spoken};
use crate::frame::Table;
use crate::row;
use engine::estimate::Estimate;
use engine::game::Metric;
use lab::Finding;
use lab::findings::{Advice, Optimise, Subject};

/// "Break off every fight: 7 more men in 100 arrive."
pub(crate) fn sentence(subject: &Subject, advice: &Advice, metric: &Metric) -> String {
    let size = |by: Estimate| {
        Gap {
            by,
            unit: metric.unit,
        }
        .size()
    };
    let way = if advice.worth.mean > 0.0 {
        "rises"
    } else {
        "falls"
    };
    let gain =
        advice
            .gain
            .clone()
            .unwrap_or(format!("{} {way} by {}", named(metric), size(advice.worth)));
    let doubt = advice.rests_on.as_ref().map(|prop| {
        let left = match (
            prop.worth.excludes_zero(),
            prop.worth.mean * advice.worth.mean > 0.0,
        ) {
            (false, _) => "no gain can be seen",
            (true, true) => "under half of the gain is left",
            (true, false) => "it does harm",
        };
        let rule = called(subject, &prop.param);
        let value = spoken(&prop.param, &prop.value);
        format!(" This rests mainly on an assumed rule: with {rule} set to {value}, {left}.")
    });
    format!("{}: {gain}.{}", advice.words, doubt.unwrap_or_default())
}

/// Its table, and the same as plain text.
pub(super) fn show(answer: &mut Answer, Finding { subject, .. }: &Finding, found: &Optimise) {
    if found.advice.is_empty() {
        return;
    }
    let metric = &subject.metrics[found.goal.metric];
    let weighed = format!(
        "Each is weighed by playing that one thing as {} does, in {} on fresh dice. The gains need not add up.",
        found.from,
        words::games(found.weighing, subject)
    );
    let rows = found.advice.iter().map(|it| {
        row![
            sentence(subject, it, metric),
            Gap {
                by: it.worth,
                unit: metric.unit
            }
            .printed()
        ]
    });
    let worth = format!(
        "{}{}",
        metric.label,
        words::if_share(metric.unit, ", points")
    );
    let title = format!("Advice: {}", found.name);
    answer
        .tables
        .push(Table::of("advice", &title, &["Advice", &worth], rows).noted([&weighed]));
    let lines = found
        .advice
        .iter()
        .zip(1..)
        .map(|(it, number)| format!("{number}. {}\n", sentence(subject, it, metric)));
    answer.files.push((
        "advice.txt".to_owned(),
        format!(
            "{}\n\n{}\n{weighed}\n",
            found.name,
            lines.collect::<String>()
        ),
    ));
}
