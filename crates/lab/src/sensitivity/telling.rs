//! The effects in words, a table and a tornado chart.

use super::{CHARTED, Effect, Sensitivity};
use crate::gap::{axis, described, scaled, spoken};
use crate::lineup::distinct;
use crate::{Answer, Quote, wording};
use engine::estimate::Unit;
use engine::figure::{Figure, Plot, Swing, Tornado};
use engine::game::Metric;
use engine::params::Source;
use engine::table::{Cell, Table};
use engine::words::listed;
use serde_json::json;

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

/// `effects` come largest first, within each look.
pub(super) fn answer(question: &Sensitivity, effects: &[Effect], seed: u64, partial: bool) -> Answer {
    let layout = question.built.game.layout();
    let metric = &layout.metrics[question.metric];
    let mut answer = Answer { partial, frames: vec![frame(effects, metric)], ..Answer::default() };
    answer.json = json!({
        "metric": metric.name,
        "games": effects.first().map(|effect| effect.games),
        "seed": seed,
        "base": effects.first().map(|effect| effect.base),
        "params": effects.iter().map(document).collect::<Vec<_>>(),
        "partial": partial,
    });
    let Some(first) = effects.first() else {
        answer.sentences.push("Play stopped before any parameter was finished.".to_owned());
        return answer;
    };
    let closest = effects.iter().take(CHARTED).filter(|effect| effect.look == first.look);
    let top: Vec<_> = closest.filter(|effect| !effect.is_nothing()).collect();
    let fresh = if first.look > 0 { "fresh dice from " } else { "" };
    let sample = format!(
        "{} at each setting, all on the same {fresh}seed {seed}",
        wording::games(first.games, layout)
    );

    answer.sentences = sentences(effects, &top, metric);
    answer.quotes.push(Quote {
        label: format!("{} as the rules stand", metric.label),
        value: first.base,
        unit: metric.unit,
    });
    for effect in top.iter().take(5) {
        for (end, value) in effect.factor.ends.iter().enumerate() {
            let label = format!("{} at {} = {value}", metric.label, effect.factor.param.key);
            answer.quotes.push(Quote { label, value: effect.results[end], unit: metric.unit });
        }
    }
    if !top.is_empty() {
        answer.tables.push(table(&top, metric));
        answer.figures.push(tornado(&top, effects.len(), metric, &sample));
    }
    answer.notes.push(format!("{sample}. Brackets hold 95% intervals."));
    if let Some(last) = effects.last().filter(|last| last.look < first.look) {
        let games = wording::games(last.games, layout);
        answer.notes.push(format!(
            "The largest were picked from all {} by a first look of {games} each.",
            effects.len()
        ));
    }
    answer.notes.push(
        "The players' orders stay the same at every setting. Players who adapt may undo a large effect."
            .to_owned(),
    );
    answer.notes.extend(hindered(question));
    answer.notes.push(wording::rests_on_assumptions(&question.built.params));
    answer
}

/// The one or two ends worth showing: of a longer list, those with the lowest and highest results.
fn shown_ends<'e>(effect: &'e Effect) -> impl Iterator<Item = (String, usize)> + 'e {
    let mut ends: Vec<usize> = (0..effect.changes.len()).collect();
    if ends.len() > 2 {
        ends.sort_by(|&a, &b| effect.changes[a].mean.total_cmp(&effect.changes[b].mean));
        ends.drain(1..ends.len() - 1);
    }
    ends.into_iter().map(|end| (spoken(&effect.factor.param, &effect.factor.ends[end]), end))
}

fn sentences(effects: &[Effect], top: &[&Effect], metric: &Metric) -> Vec<String> {
    let told = |effect: &Effect| {
        let end = |(setting, end): (String, usize)| {
            format!("{} at {setting}", effect.results[end].show_mean(metric.unit))
        };
        let ends: Vec<_> = shown_ends(effect).map(end).collect();
        format!("“{}”, which gives {}", described(&effect.factor.param), listed(&ends))
    };
    let stands = format!("{}: {} as the rules stand.", metric.label, effects[0].base.show(metric.unit));
    let mut clear = top.iter().filter(|effect| effect.is_clear());
    let mut sentences = vec![match (top, clear.next()) {
        ([], _) => format!("{stands} It was exactly the same at every setting tried."),
        (_, None) => format!("{stands} Every change is too close to call; try more --games."),
        (_, Some(most)) => format!("{stands} It moves most with {}.", told(most)),
    }];
    let clear: Vec<_> = top.iter().filter(|effect| effect.is_clear()).collect();
    for (source, whose) in WHOSE {
        let theirs: Vec<_> = clear.iter().filter(|effect| effect.factor.param.source == source).collect();
        let share = format!("{} of the {} largest", theirs.len(), clear.len());
        match theirs.first() {
            _ if clear.len() < 2 => {}
            Some(most) if std::ptr::eq(***most, *clear[0]) => {
                sentences.insert(1, format!("That is one of {whose}, which make up {share}."))
            }
            Some(most) => sentences.push(format!("Of {whose} ({share}), the first is {}.", told(most))),
            None => {}
        }
    }
    let idle = effects.iter().filter(|effect| effect.is_nothing()).count();
    if idle > 0 && !top.is_empty() {
        sentences.push(format!(
            "Of the {} parameters moved, {idle} made no difference to it in any game played.",
            effects.len()
        ));
    }
    sentences
}

/// The parameters that could not go to the ends of their ranges.
fn hindered(question: &Sensitivity) -> Vec<String> {
    let note = |stuck: bool, what: &str| {
        let found =
            question.factors.iter().filter(|factor| factor.stepped_in && factor.ends.is_empty() == stuck);
        let mut keys: Vec<_> = found.map(|factor| factor.param.key.clone()).collect();
        if keys.len() > 5 {
            let more = keys.split_off(4).len();
            keys.push(format!("{more} more"));
        }
        (!keys.is_empty()).then(|| format!("{what}: {}.", listed(&keys)))
    };
    let stepped = note(false, "Stepped inwards, where the end of a range would clash with another rule");
    stepped
        .into_iter()
        .chain(note(true, "Left out, since they cannot move unless another rule does"))
        .collect()
}

fn table(top: &[&Effect], metric: &Metric) -> Table {
    let columns = ["Parameter", "Source", "Now", "At", "Change", "Or at", "Its change"];
    let mut table = Table::new("largest", &format!("What moves “{}” most", metric.label), &columns);
    let points = if metric.unit == Unit::Share { "in points, " } else { "" };
    table
        .notes
        .push(format!("Changes are {points}from {} as the rules stand.", top[0].base.show_mean(metric.unit)));
    for effect in top {
        let param = &effect.factor.param;
        let mut row = vec![
            Cell::text(&param.key),
            Cell::text(param.source.name()),
            Cell::text(spoken(param, &param.value)),
        ];
        row[2].assumed = param.source == Source::Assumed;
        if !effect.is_clear() {
            row[0] = Cell::text(format!("{} (?)", param.key));
            table.notes.resize(2, "(?) Too close to call: this may be the luck of the dice.".to_owned());
        }
        for (setting, end) in shown_ends(effect) {
            let change = scaled(effect.changes[end], metric.unit.factor());
            row.extend([Cell::text(setting), Cell::estimate(change, Unit::Plain)]);
        }
        row.resize(columns.len(), Cell::default());
        table.rows.push(row);
    }
    table
}

fn tornado(top: &[&Effect], of: usize, metric: &Metric, sample: &str) -> Figure {
    let swing = |(effect, label): (&&Effect, String)| Swing {
        label,
        source: effect.factor.param.source.name().to_owned(),
        ends: shown_ends(effect).map(|(setting, end)| (setting, effect.bar(end, metric.unit))).collect(),
    };
    let swings = top
        .iter()
        .zip(distinct(top.iter().map(|effect| described(&effect.factor.param))))
        .map(swing)
        .collect();
    Figure {
        name: "tornado".to_owned(),
        title: format!("What moves “{}” most", metric.label),
        caption: format!(
            "{} with each parameter moved alone to the settings shown: the {} largest effects of {of}. \
             {sample}; intervals are 95%, for the change from the rules as they stand. † marks an assumed number.",
            metric.label,
            top.len()
        ),
        plot: Plot::Tornado(Tornado { x: axis(metric), base: top[0].base.mean, swings }),
    }
}

fn document(effect: &Effect) -> serde_json::Value {
    let (factor, param) = (effect.factor, &effect.factor.param);
    let end = |(end, value)| json!({ "value": value, "result": effect.results[end], "difference": effect.changes[end] });
    json!({
        "key": param.key,
        "description": param.description,
        "source": param.source.name(),
        "value": param.value,
        "games": effect.games,
        "swing": effect.swing(),
        "stepped_in": factor.stepped_in,
        "ends": factor.ends.iter().enumerate().map(end).collect::<Vec<_>>(),
    })
}

fn frame(effects: &[Effect], metric: &Metric) -> Table {
    let columns =
        ["key", "description", "source", "now", "setting", "stepped_in", "games", "swing", "difference"];
    let mut frame =
        Table::new("sensitivity", &format!("The change in {} at every setting", metric.name), &columns);
    for effect in effects {
        let (factor, param) = (effect.factor, &effect.factor.param);
        for (value, change) in factor.ends.iter().zip(&effect.changes) {
            let (now, stepped) = (param.show(&param.value), factor.stepped_in.to_string());
            let words =
                [&param.key, &param.description, param.source.name(), &now, &param.show(value), &stepped];
            let numbers =
                [effect.games as f64, effect.swing()].map(|number| Cell::number(number, number.to_string()));
            frame.rows.push(
                [&words.map(Cell::text)[..], &numbers, &[Cell::estimate(*change, metric.unit)]].concat(),
            );
        }
    }
    frame
}
