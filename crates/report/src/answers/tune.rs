//! The edits that were found, in words, tables, a chart for each target and scenario files.

use super::words::{self, all, mark, named, printed};
use super::{Answer, versions};
use crate::frame::{Datum, Table};
use crate::row;
use engine::params::{Form, Kind, Param, Value};
use engine::table::Cell;
use engine::words::capital;
use indexmap::IndexMap;
use lab::Finding;
use lab::findings::{Aim, Offer, Subject, Tune, shown};

/// An edit of more cells is left to the table.
const MOST_SPOKEN: usize = 3;

pub(super) fn answer(finding @ Finding { subject, .. }: &Finding, tune: &Tune) -> Answer {
    let best = tune.best();
    let names = ["Before", if best.reached { "After" } else { "Nearest" }, "Alternative 1", "Alternative 2"];
    let offers: Vec<_> = names.into_iter().zip([&tune.before].into_iter().chain(&tune.offers)).collect();
    let frame = versions::frame(offers.iter().map(|(name, offer)| (name, subject, &offer.played)));
    let confirmed = words::confirmed(finding, tune.games(), tune.fresh_seed);
    let mut answer =
        Answer { sentences: sentences(finding, tune), notes: vec![confirmed.clone()], ..Answer::default() };

    answer.tables.extend((offers.len() > 1).then(|| edits(&offers[1..])));
    let is_shown =
        |&at: &usize| subject.metrics[at].main || tune.aims.iter().any(|aim| aim.target.metric == at);
    let main = frame
        .among("metric", (0..subject.metrics.len()).filter(is_shown).map(|at| &subject.metrics[at].name));
    let table = Table::new("metrics", "Before and after, on fresh dice")
        .with(&main.only("name", "Before"), [("label", "Measure")]);
    answer.tables.push(
        offers
            .iter()
            .fold(table, |table, &(name, _)| table.with(&main.only("name", name), [("value", name)])),
    );

    for (place, aim @ Aim { target, .. }) in tune.aims.iter().enumerate() {
        let (metric, value) = (&subject.metrics[target.metric], best.played.metrics[target.metric]);
        let ends = target.point().map_or([(target.low, "At least"), (target.high, "At most")], |at| {
            [(Some(at), "Target"), (None, "")]
        });
        let marks = ends
            .into_iter()
            .filter_map(|(at, label)| Some(mark(at?, format!("{label} {}", shown(at?, metric)))));
        let name = if place == 0 { "tune".to_owned() } else { format!("tune-{}", metric.name) };
        let caption = format!("The target is {}. {confirmed}", wanted(aim, subject));
        let chart = versions::ranking(&frame.only("metric", &metric.name), metric, marks.collect());
        answer.charts.push(chart.titled(
            name,
            format!("{}, before and after the edit", metric.label),
            caption,
        ));
        answer.quote(format!("{} after tuning", metric.label), value, metric.unit);
        if aim.is_met(value.low) != aim.is_met(value.high)
            || (value.half_width() > 2.0 * aim.scale && aim.tolerance > 0.0)
        {
            answer.notes.push(format!(
                "Whether {} is on target is too close to call; more --games would settle it.",
                named(metric)
            ));
        }
    }
    if best.against.iter().any(|mix| mix.len() > 1) {
        answer.notes.push("A scenario file holds one plan a side, so the tuned file has the commonest pair; `playtest compare` on it shows the mix.".into());
    }
    let files = ["tuned.toml", "alternative-1.toml", "alternative-2.toml"]
        .into_iter()
        .zip([best].into_iter().chain(tune.offers.iter().skip(1)));
    answer.files.extend(files.filter_map(|(name, offer)| Some((name.to_owned(), offer.file.clone()?))));
    answer
}

/// "48%, give or take 1 point".
fn wanted(aim: &Aim, subject: &Subject) -> String {
    let target = aim.target.show(&subject.metrics);
    match shown(aim.tolerance, &subject.metrics[aim.target.metric]).as_str() {
        _ if aim.tolerance == 0.0 => target,
        "1%" => format!("{target}, give or take 1 point"),
        tolerance => format!("{target}, give or take {}", tolerance.replace('%', " points")),
    }
}

fn sentences(Finding { subject, partial, .. }: &Finding, tune: &Tune) -> Vec<String> {
    let (best, is_edited) = (tune.best(), !tune.offers.is_empty());
    let results = all(tune.aims.iter().map(|aim| {
        let (at, metric) = (aim.target.metric, &subject.metrics[aim.target.metric]);
        let [was, is] = [&tune.before, best].map(|offer| offer.played.metrics[at].show_mean(metric.unit));
        let verb = if is_edited { format!("goes from {was} to {is}") } else { format!("is {is}") };
        format!("{} {verb} (target: {})", named(metric), wanted(aim, subject))
    }));
    let targets = if tune.aims.len() == 1 { "the target" } else { "the targets together" };
    let (missed, remedy) = match tune.is_hopeless {
        true => (
            "Unreachable with these keys, as far as the search can tell",
            "Let more keys move, give them wider ranges or finer steps, or allow a wider --tolerance.",
        ),
        false => (
            "Not reached with the games allowed",
            "Raise --effort and --games, or allow a wider --tolerance.",
        ),
    };
    let (change, then, remedy) = (changes(&best.edit), format!("Then {results}."), remedy.to_owned());
    let mut sentences = match (best.reached, is_edited) {
        (true, false) => vec![format!("No edit is needed: {results}.")],
        (true, true) => vec![format!("Change {change}."), then],
        _ if *partial => vec![format!("The search was stopped before an edit was confirmed: {results}.")],
        (_, false) => vec![format!("{missed}: no edit comes nearer to {targets}, and {results}."), remedy],
        (_, true) => vec![
            format!("{missed}. The edit that comes nearest to {targets} changes {change}."),
            then,
            remedy,
        ],
    };
    let mixes = subject.sides.iter().zip(&best.against).map(|((side, _), mix)| {
        let plan = |(name, share): &(String, f64)| match mix.len() {
            1 => name.clone(),
            _ => format!("{name} in {:.0}% of games", share * 100.0),
        };
        format!("{}: {}", capital(side), all(mix.iter().map(plan)))
    });
    match (&best.against[..], tune.best_at) {
        ([only], Some(metric)) => sentences.push(format!(
            "That is with the built-in policy that then does best on {}, which is {}.",
            named(&subject.metrics[metric]),
            only[0].0
        )),
        ([_, _], _) => sentences.push(format!(
            "That is with both sides choosing their best plans ({}).",
            mixes.collect::<Vec<_>>().join("; ")
        )),
        _ => {}
    }
    sentences.extend(tune.offers.iter().skip(1).map(|offer| format!("Or change {}.", changes(&offer.edit))));
    sentences
}

fn changes(edit: &[(Param, Value)]) -> String {
    if edit.len() <= MOST_SPOKEN {
        return all(edit.iter().map(|(param, to)| {
            format!("“{}” from {} to {}", param.description, param.cell().show(), printed(param, to))
        }));
    }
    let most = edit
        .iter()
        .filter_map(|(param, to)| Some((param.position(to)? - param.number()?).abs()))
        .fold(0.0, f64::max);
    let are_chances =
        edit.iter().all(|(param, _)| matches!(param.kind, Kind::Number { form: Form::Percent, .. }));
    let by = if are_chances {
        format!(" by up to {} points", (most * 100.0).round() / 100.0)
    } else {
        String::new()
    };
    format!("{} cells{by}, as in the table", edit.len())
}

fn edits(offers: &[(&str, &Offer)]) -> Table {
    let params: IndexMap<_, _> =
        offers.iter().flat_map(|(_, offer)| &offer.edit).map(|(param, _)| (&param.key, param)).collect();
    let rows = params.values().map(|param| {
        let cell = |(_, offer): &(&str, &Offer)| {
            let to = offer.edit.iter().find(|(own, _)| own.key == param.key);
            Datum::from(to.map(|(_, to)| Cell { changed: true, ..Cell::text(printed(param, to)) }))
        };
        row![&param.description, &param.key, param.cell()]
            .into_iter()
            .chain(offers.iter().map(cell))
            .collect()
    });
    let headings: Vec<_> =
        ["Rule", "Key", "Before"].into_iter().chain(offers.iter().map(|(name, _)| *name)).collect();
    Table::of("edit", "What to print", &headings, rows).noted(
        (offers.len() > 1)
            .then_some("Each column is a whole edit by itself; a blank leaves the cell as it was."),
    )
}
