//! How far the results and conclusions depend on the numbers that we had to guess.

use super::Answer;
use super::gap::margin;
use super::words::{self, axis, higher, mark, reference};
use crate::chart::{Chart, Plot};
use crate::frame::{Datum, Frame, Table};
use crate::{row, values};
use engine::estimate::{Estimate, Unit, grouped};
use engine::figure::{Axis, Curves, Scale, Style};
use engine::params::Source;
use engine::table::Cell;
use engine::words::capital;
use lab::Finding;
use lab::findings::{Assumed, Claim, Conclusion, Subject};

/// About how many bars a histogram has.
const BARS: f64 = 20.0;

pub(super) fn answer(Finding { subject, seed, .. }: &Finding, found: &Assumed) -> Answer {
    let rows = (1_usize..).zip(&found.draws).flat_map(|(number, arms)| {
        found.arms.iter().zip(arms).map(move |(arm, played)| {
            let values = played
                .metrics
                .iter()
                .zip(&subject.metrics)
                .map(|(&it, metric)| (it, metric.unit));
            row![number, arm]
                .into_iter()
                .chain(values.map(Datum::from))
                .collect()
        })
    });
    let headings: Vec<_> = ["draw", "policy"]
        .into_iter()
        .chain(subject.metrics.iter().map(|it| it.name.as_str()))
        .collect();
    let data = vec![Table::of(
        "draws",
        "Every metric under each set of guesses",
        &headings,
        rows,
    )];
    let mut answer = Answer {
        data,
        ..Answer::default()
    };
    if found.draws.is_empty() {
        answer
            .sentences
            .push("Play stopped before any set of guesses was finished.".to_owned());
        return answer;
    }
    let sets = grouped(found.draws.len() as u64);
    let games = words::games(found.games, subject);
    let sample = format!("{sets} sets of guesses with {games} each, seed {seed}");
    conclude(subject, found, &mut answer);
    spread(subject, found, &mut answer);
    answer.charts.extend(
        found
            .metrics
            .iter()
            .map(|&metric| histogram(subject, found, metric, &sample)),
    );

    let rulings = found
        .varied
        .iter()
        .filter(|param| param.source == Source::Ruling)
        .count();
    let drawn = match rulings {
        0 => "Rulings stay as they are; --rulings varies them too".to_owned(),
        count => format!("The {count} rulings are drawn too"),
    };
    let numbers = found.varied.len() - rulings;
    let clashes = found.clashes;
    answer.notes = vec![
        format!("{sample}. Brackets hold 95% intervals."),
        format!(
            "Each set draws {numbers} assumed numbers, each by itself and evenly over its plausible range. {drawn}."
        ),
    ];
    answer.notes.extend((clashes > 0).then(|| {
        format!(
            "In {clashes} sets some number clashed with another rule, and kept its usual value."
        )
    }));
    answer.notes.push(
        "The plausible ranges are guesses too, and a rule that the game lacks is in none of them."
            .into(),
    );
    answer
}

/// The claim, its verdict as the rules stand, and the share of the sets that bear it out.
pub(crate) fn claimed(
    subject: &Subject,
    found: &Assumed,
    conclusion: &Conclusion,
) -> (String, &'static str, Estimate) {
    let arms = &found.arms;
    let label = |metric: usize| &subject.metrics[metric].label;
    let with = |arm: usize| words::with(subject, &arms[arm], arms.len());
    let claim = match conclusion.claim {
        Claim::Meets { arm, ref target } => {
            format!(
                "{}{}: {}",
                label(target.metric),
                with(arm),
                target.show(&subject.metrics)
            )
        }
        Claim::Favoured { arm, .. } => {
            format!(
                "The {} side is favoured{}",
                engine::words::label(&subject.sides[0].0),
                with(arm)
            )
        }
        Claim::Beats { arm, metric, way } => {
            format!(
                "{}: {} with {} than with {}",
                label(metric),
                higher(way),
                arms[arm],
                arms[1 - arm]
            )
        }
    };
    let stands = ["holds", "fails", "too close to call"][conclusion.as_it_stands as usize];
    (
        claim,
        stands,
        Estimate::wilson(conclusion.sets[0], found.draws.len() as u64),
    )
}

/// The claim as a clause: "survival is at least 48%".
fn stated(subject: &Subject, found: &Assumed, conclusion: &Conclusion) -> String {
    let arms = &found.arms;
    let name = |metric: usize| words::named(&subject.metrics[metric]);
    let with = |arm: usize| words::with(subject, &arms[arm], arms.len());
    match conclusion.claim {
        Claim::Meets { arm, ref target } => {
            let wanted = target.show(&subject.metrics);
            format!("{} is {wanted}{}", name(target.metric), with(arm))
        }
        Claim::Favoured { arm, .. } => {
            let side = engine::words::label(&subject.sides[0].0);
            format!("the {side} side is favoured{}", with(arm))
        }
        Claim::Beats { arm, metric, way } => {
            let [one, other] = [arm, 1 - arm].map(with);
            format!("{} is {}{one} than{other}", name(metric), higher(way))
        }
    }
}

fn conclude(subject: &Subject, found: &Assumed, answer: &mut Answer) {
    let all = found.draws.len() as u64;
    let mut rows = Vec::new();
    for conclusion @ &Conclusion {
        sets: [holds, fails, close],
        ..
    } in &found.conclusions
    {
        let (claim, stands, share) = claimed(subject, found, conclusion);
        let reading = match () {
            _ if holds * 20 >= all * 19 => "It belongs to the game, not to our guesses",
            _ if fails * 20 >= all * 19 => "Other guesses would not rescue it",
            _ if holds * 20 >= all && fails * 20 >= all => "It depends on our guesses",
            _ if close * 2 > all => "More --games are needed to say",
            _ if holds > fails => "It seldom depends on our guesses",
            _ => "Other guesses would seldom rescue it",
        };
        let unsure = if close > 0 {
            format!(", with {close} too close to call")
        } else {
            String::new()
        };
        let stated = stated(subject, found, conclusion);
        answer.sentences.push(format!(
            "The finding that {stated} holds in {holds} of {all} sets of guesses and fails in {fails}{unsure}. {reading}."
        ));
        answer.quote(
            format!("Guesses that bear out “{claim}”"),
            share,
            Unit::Share,
        );
        rows.push(row![
            claim,
            stands,
            holds,
            fails,
            close,
            (share, Unit::Share)
        ]);
    }
    let headings = [
        "Conclusion",
        "As it stands",
        "Holds",
        "Fails",
        "Too close",
        "Share that holds",
    ];
    if !rows.is_empty() {
        answer.tables.push(Table::of(
            "conclusions",
            "How often each conclusion holds",
            &headings,
            rows,
        ));
    }
}

fn estimates(found: &Assumed, metric: usize) -> impl Iterator<Item = Estimate> + Clone {
    found
        .draws
        .iter()
        .flatten()
        .map(move |played| played.metrics[metric])
}

fn spread(subject: &Subject, found: &Assumed, answer: &mut Answer) {
    let mut rows = Vec::new();
    let pairs = found
        .metrics
        .iter()
        .flat_map(|at| found.arms.iter().enumerate().map(move |arm| (at, arm)));
    for (&at, (arm, name)) in pairs {
        let metric = &subject.metrics[at];
        let stands = found.stand[arm].metrics[at];
        let places = estimates(found, at)
            .map(|it| it.decimals(metric.unit))
            .min()
            .unwrap_or(0);
        let marks = found
            .spread(arm, at)
            .map(|mean| Cell::number(mean, metric.unit.show(mean, places)));
        let with = words::with(subject, name, found.arms.len());
        let ours = stands.spoken(metric.unit);
        let label = metric.label.clone() + &with;
        let named = words::named(metric);
        let [_, low, _, high, _] = found
            .spread(arm, at)
            .map(|mean| Estimate::exact(mean).spoken(metric.unit));
        answer.sentences.push(format!(
            "{named}{with} is {ours} on our guesses, and from {low} to {high} on 8 in 10 of the others."
        ));
        answer.quote(format!("{label} with our guesses"), stands, metric.unit);
        rows.push(
            [
                row![label, (stands, metric.unit)],
                marks.map(Datum::from).into(),
            ]
            .concat(),
        );
    }
    let headings = [
        "Measure",
        "As it stands",
        "Lowest",
        "1 in 10 below",
        "Middle",
        "1 in 10 above",
        "Highest",
    ];
    answer.tables.push(Table::of(
        "spread",
        "Results under other guesses",
        &headings,
        rows,
    ));
}

/// A panel for each arm, on the same bins.
fn histogram(subject: &Subject, found: &Assumed, at: usize, sample: &str) -> Chart {
    let metric = &subject.metrics[at];
    let means = estimates(found, at).map(|estimate| estimate.mean);
    let least = means.clone().fold(f64::INFINITY, f64::min);
    let most = means.fold(f64::NEG_INFINITY, f64::max);
    let rough = ((most - least) / BARS).max(1e-4);
    let power = 10f64.powf(rough.log10().floor());
    let width = power
        * [1.0, 2.0, 5.0]
            .into_iter()
            .find(|round| round * power >= rough)
            .unwrap_or(10.0);
    // A bin holds its upper edge, so that 100% falls in the last bin and not beyond it.
    let bin = |mean: f64| {
        ((mean / width - 1e-9).ceil() as i64 - 1).max(if least >= 0.0 { 0 } else { i64::MIN })
    };
    let mut rows = Vec::new();
    let mut panels = Vec::new();
    for (arm, name) in found.arms.iter().enumerate() {
        rows.extend((bin(least)..=bin(most)).map(|place| {
            let count = found
                .draws
                .iter()
                .filter(|arms| bin(arms[arm].metrics[at].mean) == place)
                .count();
            let share = Estimate::exact(count as f64 / found.draws.len() as f64);
            values![
                arm,
                name,
                (place as f64 + 0.5) * width,
                (share, Unit::Share)
            ]
        }));
        let y = Axis::new(
            format!(
                "Sets of guesses{}",
                words::with(subject, name, found.arms.len())
            ),
            Scale::Share,
        );
        let marks = [
            vec![mark(found.stand[arm].metrics[at].mean, "Our guesses")],
            reference(subject, at),
        ]
        .concat();
        let panel = Curves::new(Style::Bars, axis(metric), y, Vec::new());
        panels.push(Curves {
            marks,
            band: String::new(),
            ..panel
        });
    }
    let caption = format!(
        "{} when all the assumed numbers are drawn from their plausible ranges. {sample}; for one set, {}.",
        capital(&words::named(metric)),
        margin(estimates(found, at), metric.unit)
    );
    let chart = Chart::new(
        Frame::for_chart(&["panel", "series", "x", "mean"], rows),
        Plot::Curves(panels),
    );
    let named = words::named(metric);
    let title = match found.arms.len() {
        1 => {
            let spread = found.spread(0, at);
            let [_, low, _, high, _] = spread.map(|it| Estimate::exact(it).spoken(metric.unit));
            format!("On 8 in 10 other guesses, {named} is from {low} to {high}")
        }
        _ => capital(&format!("{named} under other guesses")),
    };
    chart.titled(format!("assumed-{}", metric.name), title, caption)
}
