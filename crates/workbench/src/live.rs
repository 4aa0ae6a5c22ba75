//! The results beside the forms: the draft against the printed game, roughly at first and then more closely.

use crate::draft::Draft;
use crate::folder::Root;
use crate::job::Job;
use engine::Result;
use engine::estimate::{Estimate, Unit, grouped};
use engine::game::Metric;
use lab::{Edition, Finding, Found, Watch};
use report::hand::SeriesChoice;
use report::{Answer, Look, Theme};
use request::{Ask, Compare, Request, Run};
use serde_json::{Value, json};

/// The games of each look, in fiftieths of what a sensitivity study plays of one setting.
const LOOKS: [u64; 3] = [3, 30, 400];
const WIDTH_MM: f64 = 100.0;
const GHOST: &str = "#A8A8A8";
const OURS: &str = "#1F5F8B";

pub(crate) fn play(draft: &Draft, root: &Root, job: &Job) -> Result<Value> {
    let (session, name) = (draft.session(root), draft.name.clone());
    let scenario = session.library().scenario(&name)?;
    // A battle of the author's own has no printed version.
    let ask = match session
        .library()
        .scenario_names()
        .contains(&scenario.base())
    {
        true => Ask::Compare(Compare {
            scenarios: vec![engine::names::built_in(scenario.base()), name],
            alone: true,
            ..Compare::default()
        }),
        false => Ask::Run(Run {
            scenario: name,
            ..Run::default()
        }),
    };
    let usual = Edition::of(&scenario)?.games.sensitivity;
    for (look, games) in LOOKS
        .map(|part| (part * usual / 50).max(1))
        .into_iter()
        .enumerate()
    {
        let request = Request {
            games: Some(games),
            ..ask.clone().into()
        };
        let finding = session.ask(&request, job)?;
        if job.stopped() {
            break;
        }
        job.reply.send(json!({ "headlines": {
            "figures": figures(&finding), "games": grouped(games), "command": request.command(), "last": look + 1 == LOOKS.len(),
        }}));
        job.reply.send(json!({ "curves": curves(finding) }));
    }
    Ok(Value::Null)
}

fn figures(finding: &Finding) -> Vec<Value> {
    let figure = |metric: &Metric,
                  now: Estimate,
                  printed: Option<Estimate>,
                  by: Option<Estimate>| {
        let change = by.map(|by| {
            let (size, points) = (
                by.times(metric.unit.factor()),
                if metric.unit == Unit::Share {
                    " points"
                } else {
                    ""
                },
            );
            match by.excludes_zero() {
                true => {
                    format!(
                        "{}{}{points}",
                        if by.mean > 0.0 { "+" } else { "" },
                        size.show_mean(Unit::Plain)
                    )
                }
                false => if by.is_nothing() {
                    "no change"
                } else {
                    "too close to call"
                }
                .to_owned(),
            }
        });
        json!({
            "label": metric.label, "value": now.show_mean(metric.unit), "interval": now.show_interval(metric.unit),
            "printed": printed.map(|it| it.show_mean(metric.unit)), "change": change,
            "changeInterval": by.map(|by| by.times(metric.unit.factor()).show_interval(Unit::Plain)),
        })
    };
    match &finding.found {
        Found::Compare(compare) => {
            let (printed, ours) = (&compare.arms[0], &compare.arms[1]);
            let main = ours
                .subject
                .metrics
                .iter()
                .enumerate()
                .filter(|(_, metric)| metric.main);
            let was = |metric: &Metric| {
                printed
                    .subject
                    .metric(&metric.name)
                    .map(|at| printed.played.metrics[at])
            };
            main.map(|(at, it)| {
                figure(
                    it,
                    ours.played.metrics[at],
                    was(it),
                    ours.played.differences[at],
                )
            })
            .collect()
        }
        Found::Run(run) => {
            let main = finding
                .subject
                .metrics
                .iter()
                .zip(&run.metrics)
                .filter(|(metric, _)| metric.main);
            main.map(|(metric, now)| figure(metric, *now, None, None))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn curves(mut finding: Finding) -> Vec<String> {
    // The first series is drawn on top, and that should be the author's.
    if let Found::Compare(compare) = &mut finding.found
        && let [printed, ours] = &mut compare.arms[..]
    {
        std::mem::swap(&mut printed.figures, &mut ours.figures);
    }
    let (mut charts, look) = (
        Answer::from(&finding).charts,
        Look::new(Theme::Colour, WIDTH_MM).unwrap_or_default(),
    );
    if let Found::Compare(compare) = &finding.found {
        charts.retain(|chart| {
            compare.arms[0]
                .figures
                .iter()
                .any(|figure| figure.name == chart.name)
        });
        let series = compare
            .arms
            .iter()
            .zip([("Yours", OURS), ("As printed", GHOST)])
            .map(|(arm, (name, colour))| SeriesChoice {
                of: arm.name.clone(),
                name: Some(name.to_owned()),
                colour: colour.parse().ok(),
                wanted: None,
            });
        charts
            .iter_mut()
            .for_each(|chart| chart.hand.series = series.clone().collect());
    }
    charts
        .iter()
        .filter_map(|chart| Some(chart.on_screen(&look).ok()?.svg))
        .collect()
}
