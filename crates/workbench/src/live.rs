//! The results beside the forms: the draft against the printed game, roughly at first and then more closely.

use crate::draft::Snapshot;
use crate::job::Job;
use crate::protocol::{Headline, Headlines, Line};
use engine::Result;
use engine::estimate::{Estimate, Unit, grouped};
use engine::game::Metric;
use engine::scenario::Scenario;
use lab::{Finding, Found, Watch};
use report::styling::SeriesChoice;
use report::{Answer, Look, Theme};
use request::{Ask, Compare, Request, Run};

/// The games of each round, in fiftieths of what a sensitivity study plays of one setting.
const ROUNDS: [u64; 3] = [3, 30, 400];
const WIDTH_MM: f64 = 100.0;
const PRINTED_COLOUR: &str = "#A8A8A8";
const OWN_COLOUR: &str = "#1F5F8B";

pub(crate) fn play(draft: &Snapshot, job: &Job) -> Result<()> {
    let session = draft.session();
    let scenario = draft.scenario()?;
    let usual = draft.usual_games()?;
    for (round, fiftieths) in ROUNDS.into_iter().enumerate() {
        let games = (fiftieths * usual / 50).max(1);
        let request = Request {
            games: Some(games),
            ..ask(draft.name(), &scenario).into()
        };
        let finding = session.ask(&request, job)?;
        if job.stopped() {
            break;
        }
        job.page.send(Line::Headlines(Headlines {
            figures: headlines(&finding),
            games: grouped(games),
            command: request.command(),
            is_last: round + 1 == ROUNDS.len(),
        }));
        job.page.send(Line::Curves(curves(finding)));
    }
    Ok(())
}

fn ask(name: &str, scenario: &Scenario) -> Ask {
    // A battle of the author's own has no printed version.
    let is_rewrite = scenario
        .library()
        .scenario_names()
        .contains(&scenario.base());
    if is_rewrite {
        Ask::Compare(Compare {
            scenarios: vec![engine::names::built_in(scenario.base()), name.to_owned()],
            alone: true,
            ..Compare::default()
        })
    } else {
        Ask::Run(Run {
            scenario: name.to_owned(),
            ..Run::default()
        })
    }
}

fn headlines(finding: &Finding) -> Vec<Headline> {
    match &finding.found {
        Found::Compare(compare) => {
            let [printed, own] = &compare.arms[..] else {
                return Vec::new();
            };
            let compared = |(place, metric): (usize, &Metric)| {
                let before = printed.subject.metric(&metric.name);
                let before = before.map(|place| printed.played.metrics[place]);
                let difference = own.played.differences[place];
                let scaled = difference.map(|by| by.times(metric.unit.factor()));
                Headline {
                    printed: before.map(|before| before.show_mean(metric.unit)),
                    change: difference.map(|by| change_in_words(by, metric.unit)),
                    change_interval: scaled.map(|by| by.show_interval(Unit::Plain)),
                    ..headline(metric, own.played.metrics[place])
                }
            };
            main_metrics(&own.subject.metrics).map(compared).collect()
        }
        Found::Run(run) => main_metrics(&finding.subject.metrics)
            .map(|(place, metric)| headline(metric, run.metrics[place]))
            .collect(),
        _ => Vec::new(),
    }
}

/// Each with its place among all the metrics.
fn main_metrics(metrics: &[Metric]) -> impl Iterator<Item = (usize, &Metric)> {
    metrics.iter().enumerate().filter(|(_, metric)| metric.main)
}

fn headline(metric: &Metric, estimate: Estimate) -> Headline {
    Headline {
        label: metric.label.clone(),
        value: estimate.show_mean(metric.unit),
        interval: estimate.show_interval(metric.unit),
        printed: None,
        change: None,
        change_interval: None,
    }
}

fn change_in_words(by: Estimate, unit: Unit) -> String {
    if by.excludes_zero() {
        let sign = if by.mean > 0.0 { "+" } else { "" };
        let size = by.times(unit.factor()).show_mean(Unit::Plain);
        let points = if unit == Unit::Share { " points" } else { "" };
        format!("{sign}{size}{points}")
    } else if by.is_nothing() {
        "no change".to_owned()
    } else {
        "too close to call".to_owned()
    }
}

fn curves(mut finding: Finding) -> Vec<String> {
    // The first series is drawn on top, and that should be the author's.
    if let Found::Compare(compare) = &mut finding.found
        && let [printed, own] = &mut compare.arms[..]
    {
        std::mem::swap(&mut printed.figures, &mut own.figures);
    }
    let mut charts = Answer::from(&finding).charts;
    if let Found::Compare(compare) = &finding.found
        && let [first, second] = &compare.arms[..]
    {
        charts.retain(|chart| first.figures.iter().any(|figure| figure.name == chart.name));
        for chart in &mut charts {
            chart.styling.series = vec![
                series(&first.name, "Yours", OWN_COLOUR),
                series(&second.name, "As printed", PRINTED_COLOUR),
            ];
        }
    }
    let look = Look::new(Theme::Colour, WIDTH_MM).unwrap_or_default();
    charts
        .iter()
        .filter_map(|chart| Some(chart.on_screen(&look).ok()?.svg))
        .collect()
}

fn series(arm: &str, name: &str, colour: &str) -> SeriesChoice {
    SeriesChoice {
        of: arm.to_owned(),
        name: Some(name.to_owned()),
        colour: colour.parse().ok(),
        wanted: None,
    }
}
