//! The results beside the forms: the draft against another version, roughly at first and then more closely.

use crate::draft::{Snapshot, usual_games};
use crate::job::Job;
use crate::protocol::{Headline, Headlines, Line};
use crate::questions::Asked;
use crate::rivals;
use engine::Result;
use engine::estimate::{Estimate, Unit, grouped};
use engine::game::Metric;
use engine::scenario::Built;
use engine::words::capital;
use lab::{Finding, Found, Prepared, Watch};
use report::styling::SeriesChoice;
use report::{Answer, Look, Theme};
use request::{Ask, Run};

/// The games of each round, in fiftieths of what a sensitivity study plays of one setting.
const ROUNDS: [u64; 3] = [3, 30, 400];
/// The same, for the figure with other players, which follows the second round.
const WITH_OTHER_PLAYERS: u64 = 200;
const WIDTH_MM: f64 = 100.0;
const RIVAL_COLOUR: &str = "#A8A8A8";
const OWN_COLOUR: &str = "#1F5F8B";

pub(crate) fn play(draft: &Snapshot, rival: Option<String>, job: &Job) -> Result<()> {
    let built = draft.built()?;
    let rival = rival.unwrap_or_else(|| rivals::usual(&built.scenario).to_owned());
    let mut asked = if rival.is_empty() {
        let run = Run {
            scenario: draft.name().to_owned(),
            ..Run::default()
        };
        Asked::of(draft, Ask::Run(run).into())
    } else {
        Asked::against(draft, &rival, Vec::new())?
    };
    for (round, fiftieths) in ROUNDS.into_iter().enumerate() {
        let is_last = round + 1 == ROUNDS.len();
        if is_last && let Some(headline) = with_other_players(draft, &built, job) {
            job.page.send(Line::OtherPlayers(headline));
        }
        let games = share_of_usual(&built, fiftieths)?;
        asked.request.games = Some(games);
        let mut question = Prepared::new(&asked.request, asked.session.library())?;
        if round == 0 {
            question.want_a_glance();
        }
        let finding = question.answer(job);
        if job.stopped() {
            break;
        }
        job.page.send(Line::Headlines(Headlines {
            figures: headlines(&finding),
            games: grouped(games),
            command: asked.command(),
            is_last,
        }));
        job.page
            .send(Line::Curves(curves(finding, rivals::in_a_key(&rival))));
    }
    Ok(())
}

fn share_of_usual(built: &Built, fiftieths: u64) -> Result<u64> {
    Ok((fiftieths * usual_games(built)? / 50).max(1))
}

/// How often the first side wins between veterans or, if they play already, with written plans.
fn with_other_players(draft: &Snapshot, built: &Built, job: &Job) -> Option<Headline> {
    let mut other = session::other_players(draft.name(), built)?;
    let session = draft.session();
    let theirs = lab::built(session.library(), draft.name(), &other.request.rules).ok()?;
    other.request.games = share_of_usual(&theirs, WITH_OTHER_PLAYERS).ok();
    let finding = session.ask(&other.request, job).ok()?;
    let Found::Run(run) = &finding.found else {
        return None;
    };
    let outcome = finding.subject.outcome;
    let metric = &finding.subject.metrics[outcome];
    (!finding.partial).then(|| Headline {
        label: capital(&format!("{} {}", metric.label, other.words)),
        ..headline(metric, run.metrics[outcome])
    })
}

fn headlines(finding: &Finding) -> Vec<Headline> {
    match &finding.found {
        Found::Compare(compare) => {
            let [rival, own] = &compare.arms[..] else {
                return Vec::new();
            };
            let compared = |(place, metric): (usize, &Metric)| {
                let before = rival.subject.metric(&metric.name);
                let before = before.map(|place| rival.played.metrics[place]);
                let difference = own.played.differences[place];
                let scaled = difference.map(|by| by.times(metric.unit.factor()));
                Headline {
                    before: before.map(|before| before.show_mean(metric.unit)),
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
        before: None,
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

fn curves(mut finding: Finding, rival: &str) -> Vec<String> {
    // The first series is drawn on top, and that should be the author's.
    if let Found::Compare(compare) = &mut finding.found
        && let [rival, own] = &mut compare.arms[..]
    {
        std::mem::swap(&mut rival.figures, &mut own.figures);
    }
    let mut charts = Answer::from(&finding).charts;
    if let Found::Compare(compare) = &finding.found
        && let [first, second] = &compare.arms[..]
    {
        charts.retain(|chart| first.figures.iter().any(|figure| figure.name == chart.name));
        for chart in &mut charts {
            chart.styling.series = vec![
                series(&first.name, "Yours", OWN_COLOUR),
                series(&second.name, rival, RIVAL_COLOUR),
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
