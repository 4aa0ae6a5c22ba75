//! The values that fit the real games. This is a calibration, and says so.

use super::yours;
use crate::answers::Answer;
use crate::answers::words::{self, all, called, described, some};
use crate::chart::Chart;
use crate::frame::{Frame, Table};
use crate::{row, values};
use engine::estimate::{Estimate, Unit, grouped};
use engine::figure::{Axis, Curves, Scale, Style};
use engine::params::{Form, Kind};
use engine::table::Cell;
use lab::Finding;
use lab::findings::{Check, Fit, Fitted, Headline};

fn show(Fitted { param, .. }: &Fitted, position: f64) -> String {
    param.show(
        &param
            .in_per_cent()
            .value_at((position * 100.0).round() / 100.0),
    )
}

fn span(number: &Fitted, (low, high): (f64, f64)) -> String {
    if low == high {
        show(number, low)
    } else {
        format!("{} to {}", show(number, low), show(number, high))
    }
}

fn fits(number: &Fitted) -> String {
    span(number, (number.range.low, number.range.high))
}

pub(super) fn tell(
    Finding { subject, seed, .. }: &Finding,
    check: &Check,
    fit: &Fit,
    answer: &mut Answer,
) {
    let (narrowed, wide): (Vec<_>, Vec<_>) = fit.numbers.iter().partition(|number| number.narrowed);
    let ranges =
        narrowed.iter().map(
            |it| match [it.range.low, it.range.high].map(|end| show(it, end)) {
                [low, high] if low == high => format!("{} to {low}", called(subject, &it.param)),
                [low, high] => {
                    format!("{} to between {low} and {high}", called(subject, &it.param))
                }
            },
        );
    let unknown = all(wide.iter().map(|number| called(subject, &number.param)));
    answer
        .sentences
        .push(match (narrowed.is_empty(), wide.is_empty()) {
            (true, _) => format!(
                "Your games do not narrow {unknown}: most of the values tried would fit them."
            ),
            (false, true) => format!("Your games narrow {}.", all(ranges)),
            (false, false) => format!(
                "Your games narrow {}, but say little of {unknown}.",
                all(ranges)
            ),
        });
    if let Some(Headline {
        metric,
        before,
        after,
        range,
    }) = fit.headlines.first()
    {
        let metric = &subject.metrics[*metric];
        let unit = metric.unit;
        let [before, after] = words::both([*before, *after], unit);
        let [low, high] = [range.0, range.1].map(|end| Estimate::exact(end).spoken(unit));
        let name = words::named(metric);
        let moves = if before == after {
            format!("stays at {after}")
        } else {
            format!("goes from {before} to {after}")
        };
        let lead = if fit.set.is_empty() {
            "Nothing is changed, so"
        } else {
            "With the middle of what fits,"
        };
        let reach = if low == high {
            String::new()
        } else {
            format!(", but could be anything from {low} to {high}")
        };
        answer
            .sentences
            .push(format!("{lead} {name} {moves}{reach}."));
    }
    let columns = subject.columns();
    if !fit.unexplained.is_empty() {
        let names = some(
            fit.unexplained
                .iter()
                .map(|&at| subject.nouns.of_result(&columns[at].label)),
        );
        answer.sentences.push(format!(
            "Even then your games are unusual in {names}, so do not trust this fit: something else differs."
        ));
    }
    answer.sentences.push(format!(
        "This is a calibration to {}, and only new games can test it.",
        yours(check)
    ));
    for number @ Fitted {
        param,
        tried,
        range,
        ..
    } in narrowed
    {
        let Kind::Number { least, most, .. } = param.kind else {
            continue;
        };
        if (range.low == tried.0 && tried.0 > least) || (range.high == tried.1 && tried.1 < most) {
            let name = called(subject, param);
            let tried = span(number, *tried);
            answer.sentences.push(format!("What fits {name} reaches the end of the {tried} that was tried, and may go further: try a wider range."));
        }
    }
    let method = format!(
        "The ranges are 95%, from the {} of {} simulated logs that are most like yours (seed {seed}). They take the other guesses and the players as right.",
        grouped(fit.accepted),
        grouped(fit.logs)
    );
    answer.charts.extend(
        fit.numbers
            .iter()
            .map(|number| chart(subject, number, &method)),
    );
    answer.tables.push(numbers(fit).noted([method]));

    let row = |&Headline {
                   metric,
                   before,
                   after,
                   range,
               }: &Headline| {
        let label = &subject.metrics[metric].label;
        let unit = subject.metrics[metric].unit;
        let [low, high] =
            [range.0, range.1].map(|end| Cell::number(end, Estimate::exact(end).spoken(unit)));
        row![label, (before, unit), (after, unit), low, high]
    };
    let headings = [
        "Result",
        "As it stands",
        "Calibrated",
        "Could be from",
        "Could be to",
    ];
    let games = format!(
        "{} each, on fresh dice. The brackets show only the luck of those dice.",
        words::games(fit.games, subject)
    );
    answer.tables.push(
        Table::of(
            "calibrated",
            "What the calibration does",
            &headings,
            fit.headlines.iter().map(row),
        )
        .noted([games]),
    );
    for Headline { metric, after, .. } in &fit.headlines {
        let metric = &subject.metrics[*metric];
        answer.quote(
            format!("{}, calibrated", words::titled(metric)),
            *after,
            metric.unit,
        );
    }
    answer
        .files
        .push(("calibrated.toml".to_owned(), fit.file.clone()));
}

fn numbers(fit: &Fit) -> Table {
    let row = |number @ Fitted {
                   param,
                   tried,
                   narrowed,
                   ..
               }: &Fitted| {
        let chosen = fit
            .set
            .iter()
            .find(|(key, _)| *key == param.key)
            .map_or(&param.value, |(_, value)| value);
        let narrowed = if *narrowed { "yes" } else { "no" };
        row![
            described(param),
            param.show(&param.value),
            span(number, *tried),
            fits(number),
            narrowed,
            param.show(chosen)
        ]
    };
    let headings = [
        "Number",
        "As it stands",
        "Tried",
        "Fits",
        "Narrowed",
        "Calibrated",
    ];
    Table::of(
        "fit",
        "The values that fit your games",
        &headings,
        fit.numbers.iter().map(row),
    )
}

fn chart(
    subject: &lab::findings::Subject,
    number @ Fitted {
        param, tried, bars, ..
    }: &Fitted,
    method: &str,
) -> Chart {
    let scale = match param.kind {
        Kind::Number {
            form: Form::Percent,
            ..
        } => Scale::Percent,
        Kind::Number {
            form: Form::Date, ..
        } => Scale::Date,
        Kind::Number {
            form: Form::Decimal,
            ..
        } => Scale::Number,
        _ => Scale::Whole,
    };
    let now = param
        .number()
        .filter(|now| (tried.0..=tried.1).contains(now));
    let x = Axis::new(described(param), scale);
    let y = Axis::new(
        "Share of the simulated logs that are like yours",
        Scale::Share,
    );
    let panel = Curves {
        marks: now
            .map(|at| words::mark(at, "As it stands"))
            .into_iter()
            .collect(),
        levels: vec![words::mark(1.0 / bars.len() as f64, "Before your games")],
        ..Curves::new(Style::Bars, x, y, Vec::new())
    };
    let rows = bars.iter().map(|&(x, share)| {
        values![
            "Values that fit",
            x,
            (Estimate::exact(share.mean), Unit::Share)
        ]
    });
    Chart::curves(Frame::for_chart(&["series", "x", "mean"], rows), panel).titled(
        format!(
            "fit-{}",
            param.key.replace(
                |letter: char| !letter.is_alphanumeric() && letter != '_',
                "-"
            )
        ),
        format!(
            "Which values of {} fit the games on the table",
            called(subject, param)
        ),
        format!("A calibration: {} fits. {method}", fits(number)),
    )
}
