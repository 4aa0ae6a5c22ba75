//! How it plays: the game's own account, and every metric.

use super::{Answer, words};
use crate::chart::{Chart, Plot};
use crate::frame::{Datum, Frame, Table};
use crate::values;
use engine::estimate::grouped;
use lab::Finding;
use lab::findings::{Margin, Precision, Run, shown};

pub(super) fn answer(Finding { subject, seed, .. }: &Finding, run: &Run) -> Answer {
    let played = words::games(run.games, subject);
    let sample = format!("{played}, seed {seed}");
    let metrics = || subject.metrics.iter().zip(run.metrics.iter().copied());
    let rows = metrics().map(|(it, value)| {
        values![
            &it.name,
            &it.label,
            value.mean,
            value.low,
            value.high,
            run.games,
            (value, it.unit)
        ]
    });
    let summary = ["metric", "label", "mean", "low", "high", "games"];
    let frame = Frame::new(summary.into_iter().chain(["value"]), rows);
    let results = Table::new("results", format!("The average {}", subject.one))
        .with(&frame, [("label", "Result"), ("value", "Average")])
        .with_column("Metric", frame.values("metric").into_iter().map(Datum::key));

    let verdict = |&Margin {
                       metric,
                       wanted,
                       verdict,
                   }: &Margin| {
        let name = words::named(&subject.metrics[metric]);
        let wanted = shown(wanted, &subject.metrics[metric]);
        let remedy = match verdict {
            Precision::Reached => {
                return format!("After {played}, {name} is known to within {wanted} either way.");
            }
            Precision::NeverVaried => {
                "it was the same in every one, so nothing shows how far a rare one may differ"
                    .to_owned()
            }
            Precision::Needs(games) if games > request::MOST_GAMES as f64 => {
                "it needs more games than can be played".to_owned()
            }
            Precision::Needs(games) => {
                let step = 10f64.powf((games.log10().floor() - 1.0).max(0.0));
                format!(
                    "try --games {}",
                    grouped(((games * 1.05 / step).ceil() * step) as u64)
                )
            }
        };
        format!("The precision of {wanted} for {name} was not reached in {played}: {remedy}.")
    };
    let account = &run.account;
    let extras = run.extras.as_ref();
    let tables = account
        .tables
        .iter()
        .chain(extras.into_iter().flat_map(|(printed, _)| printed));
    let charts = account
        .figures
        .iter()
        .chain(&account.extras)
        .map(|it| captioned(it.into(), &sample));
    let command = format!(
        "playtest run scenario.toml --games {} --seed {seed}",
        run.games
    );
    let rules = format!(
        "{} To play the same games again:\n#   {command}\n{}",
        Answer::RUN_HEADING,
        run.rules
    );
    let mut answer = Answer {
        sentences: account
            .sentences
            .iter()
            .cloned()
            .chain(run.margins.iter().map(verdict))
            .collect(),
        tables: [results]
            .into_iter()
            .chain(tables.map(Table::from))
            .collect(),
        notes: vec![format!(
            "{} ({}): {sample}; 95% intervals.",
            subject.title,
            words::players(subject)
        )],
        data: vec![Table::new("summary", "").with(&frame, summary.map(|field| (field, field)))],
        charts: charts
            .chain(run.players_map.iter().map(Chart::from))
            .chain(extras.map(|(_, board)| board.into()))
            .collect(),
        files: vec![("scenario.toml".to_owned(), rules)],
        ..Answer::default()
    };
    metrics().for_each(|(metric, value)| answer.quote(&metric.label, value, metric.unit));
    answer
}

fn captioned(chart: Chart, sample: &str) -> Chart {
    let panels = if let Plot::Curves(panels) = &chart.plot {
        &panels[..]
    } else {
        &[]
    };
    let mut bands: Vec<_> = panels
        .iter()
        .map(|panel| &*panel.band)
        .filter(|band| !band.is_empty())
        .collect();
    bands.dedup();
    let ranges = if bands.is_empty() {
        String::new()
    } else {
        format!("; ranges are the {}", bands.join(" and "))
    };
    Chart {
        caption: format!("{} {sample}{ranges}.", chart.caption)
            .trim_start()
            .to_owned(),
        ..chart
    }
}
