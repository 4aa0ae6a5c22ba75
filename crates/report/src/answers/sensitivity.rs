//! Which numbers matter: the largest effects in words, a table and a tornado chart.

use super::Answer;
use super::gap::Gap;
use super::words::{self, all, axis, described, if_share, named, some, spoken};
use crate::chart::Chart;
use crate::frame::{Frame, Table};
use crate::{row, values};
use engine::estimate::{Estimate, Unit};
use engine::game::Metric;
use engine::params::Source;
use engine::table::Cell;
use engine::words::{capital, distinct};
use lab::Finding;
use lab::findings::{Effect, End, Sensitivity, Subject};

/// Who chose a number, in the order that the answer goes through them.
const WHOSE: [(Source, &str); 7] = [
    (Source::Article, "the article's numbers"),
    (Source::BaseGame, "the base game's numbers"),
    (Source::Edited, "the numbers you changed"),
    (Source::Author, "the numbers you added"),
    (Source::Assumed, "our assumed numbers"),
    (Source::Ruling, "our readings of unclear rules"),
    (Source::Policy, "the players' choices"),
];

pub(super) fn answer(Finding { subject, seed, .. }: &Finding, found: &Sensitivity) -> Answer {
    let metric = &subject.metrics[found.metric];
    let effects = &found.effects;
    let Some(first) = effects.first() else {
        let sentences = vec!["Play stopped before any parameter was finished.".to_owned()];
        return Answer {
            sentences,
            ..Answer::default()
        };
    };
    let closest = effects
        .iter()
        .take(Sensitivity::CLOSEST)
        .filter(|effect| effect.look == first.look);
    let top: Vec<_> = closest.filter(|effect| !effect.is_nothing()).collect();
    let fresh = if first.look > 0 {
        "fresh dice from "
    } else {
        ""
    };
    let sample = format!(
        "{} at each setting, all on the same {fresh}seed {seed}",
        words::games(first.games, subject)
    );
    let sentences = sentences(subject, effects, &top, metric);
    let data = vec![data(found, metric)];
    let mut answer = Answer {
        sentences,
        data,
        ..Answer::default()
    };
    let label = &metric.label;
    answer.quote(
        format!("{label} as the rules stand"),
        first.base,
        metric.unit,
    );
    for Effect { param, ends, .. } in top.iter().take(5) {
        for End { value, result, .. } in ends {
            answer.quote(
                format!("{label} at {} = {value}", param.key),
                *result,
                metric.unit,
            );
        }
    }
    if !top.is_empty() {
        let frame = largest(&top, metric);
        let title = format!("What moves {} most", named(metric));
        let points = if_share(metric.unit, "in points, ");
        let base = first.base.show_mean(metric.unit);
        let from = format!("Changes are {points}from {base} as the rules stand.");
        let is_doubtful = top.iter().any(|effect| !effect.is_clear());
        let doubt =
            is_doubtful.then_some("(?) Too close to call: this may be the luck of the dice.");
        let [one, other] = [0_usize, 1].map(|end| frame.only("end", end));
        let now = top.iter().map(|Effect { param, .. }| Cell {
            assumed: param.source == Source::Assumed,
            ..Cell::text(spoken(param, &param.value))
        });
        let names = [
            ("label", "Rule"),
            ("key", "Parameter"),
            ("source", "Source"),
        ];
        let table = Table::new("largest", &title)
            .with(&one, names)
            .with_column("Now", now)
            .with(&one, [("setting", "At"), ("change", "Change")])
            .with(&other, [("setting", "Or at"), ("change", "Its change")]);
        answer.tables.push(table.noted([from]).noted(doubt));
        let caption = format!(
            "{} with each parameter moved alone to the settings shown: the {} largest effects of {}. \
             {sample}; intervals are 95%, for the change from the rules as they stand. † marks an assumed number.",
            capital(&named(metric)),
            top.len(),
            effects.len()
        );
        let roles = [
            ("label", "parameter"),
            ("source", "source"),
            ("setting", "setting"),
            ("bar", "mean"),
        ];
        let chart = Chart::tornado(
            frame.only("is_tried", true).plotted(&roles),
            axis(metric),
            first.base.mean,
        );
        let finding = top.iter().find(|effect| effect.is_clear()).map(|most| {
            let most = words::called(subject, &most.param);
            capital(&format!("{} depends most on {most}", named(metric)))
        });
        answer
            .charts
            .push(chart.titled("tornado", finding.unwrap_or(title), caption));
    }
    answer
        .notes
        .push(format!("{sample}. Brackets hold 95% intervals."));
    answer.notes.extend(
        effects
            .last()
            .filter(|last| last.look < first.look)
            .map(|last| {
                let all = effects.len();
                let of_that_look = effects.iter().filter(|it| it.look == last.look);
                let most = of_that_look.map(|it| it.games).max().unwrap_or(last.games);
                let games = words::games(most, subject);
                format!(
                    "The largest were picked from all {all} by a first look of up to {games} each."
                )
            }),
    );
    let fixed = "The players' orders stay the same at every setting. Players who adapt may undo a large effect.";
    answer.notes.push(fixed.into());
    for (keys, why) in [
        (
            &found.stepped_in,
            "Stepped inwards, where the end of a range would clash with another rule",
        ),
        (
            &found.stuck,
            "Left out, since they cannot move unless another rule does",
        ),
    ] {
        answer
            .notes
            .extend((!keys.is_empty()).then(|| format!("{why}: {}.", some(keys.iter().cloned()))));
    }
    answer
}

/// The one or two ends worth showing: of a longer list, those with the lowest and highest results.
fn shown_ends(effect: &Effect) -> Vec<&End> {
    let mut ends: Vec<_> = effect.ends.iter().collect();
    if ends.len() > 2 {
        ends.sort_by(|a, b| a.difference.mean.total_cmp(&b.difference.mean));
        ends.drain(1..ends.len() - 1);
    }
    ends
}

fn sentences(
    subject: &Subject,
    effects: &[Effect],
    top: &[&Effect],
    metric: &Metric,
) -> Vec<String> {
    let gives = |effect: &Effect| {
        let end = |end: &End| {
            format!(
                "{} {}",
                end.result.spoken(metric.unit),
                words::at(&effect.param, &end.value)
            )
        };
        let ends = all(shown_ends(effect).into_iter().map(end));
        format!(
            "{}, which gives {ends}",
            words::called(subject, &effect.param)
        )
    };
    let clear: Vec<_> = top.iter().filter(|effect| effect.is_clear()).collect();
    let name = named(metric);
    let base = effects[0].base.spoken(metric.unit);
    let moves = match clear.first() {
        _ if top.is_empty() => {
            format!(
                "{name} is exactly the same at every setting tried, at {base}, in every game played"
            )
        }
        None => {
            format!("{name} is {base}, and every change is too close to call; try more --games")
        }
        Some(most) => format!("{name}, now {base}, moves most with {}", gives(most)),
    };
    let mut sentences = vec![format!("{moves}.")];
    for (source, whose) in WHOSE.into_iter().filter(|_| clear.len() > 1) {
        let theirs: Vec<_> = clear
            .iter()
            .filter(|effect| effect.param.source == source)
            .collect();
        let share = format!("{} of the {} largest", theirs.len(), clear.len());
        if clear[0].param.source == source {
            sentences.insert(1, format!("That is one of {whose}, which make up {share}."));
        } else if let Some(most) = theirs.first() {
            sentences.push(format!(
                "Of {whose} ({share}), the first is {}.",
                gives(most)
            ));
        }
    }
    let moved = effects.len();
    let idle = effects.iter().filter(|effect| effect.is_nothing()).count();
    if idle > 0 && !top.is_empty() {
        sentences.push(format!(
            "Of the {moved} parameters moved, {idle} made no difference to it in any game played."
        ));
    }
    sentences
}

/// Two rows for each effect, of which the second is blank if only one setting was tried.
fn largest(top: &[&Effect], &Metric { unit, .. }: &Metric) -> Frame {
    let mut rows = Vec::new();
    for (effect, label) in top
        .iter()
        .zip(distinct(top.iter().map(|effect| described(&effect.param))))
    {
        let param = &effect.param;
        let base = effect.base.mean;
        let ends = shown_ends(effect);
        let key = format!(
            "{}{}",
            param.key,
            if effect.is_clear() { "" } else { " (?)" }
        );
        for place in 0..2_usize {
            let tried = ends.get(place).map(
                |End {
                     value,
                     difference: by,
                     ..
                 }| {
                    let bar = Estimate {
                        mean: base + by.mean,
                        low: base + by.low,
                        high: base + by.high,
                    };
                    let bar = if unit == Unit::Share {
                        bar.within(0.0, 1.0)
                    } else {
                        bar
                    };
                    values![
                        true,
                        spoken(param, value),
                        Gap { by: *by, unit }.printed(),
                        (bar, unit)
                    ]
                },
            );
            let names = values![place, &key, &label, param.source.name()];
            rows.push([names, tried.unwrap_or_default()].concat());
        }
    }
    Frame::new(
        [
            "end", "key", "label", "source", "is_tried", "setting", "change", "bar",
        ],
        rows,
    )
}

fn data(found: &Sensitivity, metric: &Metric) -> Table {
    let rows = found
        .effects
        .iter()
        .flat_map(|effect @ Effect { param, games, .. }| {
            let now = param.show(&param.value);
            let stepped = found.stepped_in.contains(&param.key);
            effect.ends.iter().map(
                move |End {
                          value, difference, ..
                      }| {
                    let names = row![
                        &param.key,
                        &param.description,
                        param.source.name(),
                        &now,
                        param.show(value)
                    ];
                    [
                        names,
                        row![stepped, *games, effect.swing(), (*difference, metric.unit)],
                    ]
                    .concat()
                },
            )
        });
    let headings = [
        "key",
        "description",
        "source",
        "now",
        "setting",
        "stepped_in",
        "games",
        "swing",
        "difference",
    ];
    Table::of(
        "sensitivity",
        &format!("The change in {} at every setting", metric.name),
        &headings,
        rows,
    )
}
