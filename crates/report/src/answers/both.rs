//! The strongest plans found for two sides: the result, each side's mix, and what a last search could still gain.

use super::Answer;
use super::gap::{Gap, margin};
use super::words::{self, all, axis, named};
use crate::chart::Chart;
use crate::frame::{Datum, Frame, Table};
use crate::{row, values};
use engine::estimate::{Estimate, Unit};
use engine::figure::{Axis, Scale};
use engine::table::Cell;
use engine::words::capital;
use lab::Finding;
use lab::findings::{Both, DrawnPlan, Subject};

pub(super) fn answer(finding @ Finding { subject, .. }: &Finding, found: &Both) -> Answer {
    let score = &subject.metrics[subject.score];
    let sides = [0, 1].map(|side| engine::words::label(&subject.sides[side].0));
    let shown = |value: Estimate| Datum::from((value, score.unit));
    let value = found.played.metrics[subject.score];
    let confirmed = words::confirmed(finding, found.played.games, found.fresh_seed);
    let mut answer = Answer {
        sentences: sentences(subject, found),
        notes: vec![confirmed],
        ..Answer::default()
    };
    answer.quote(
        format!("{} with both sides' plans searched", score.label),
        value,
        score.unit,
    );

    let replies = found
        .replies
        .iter()
        .flatten()
        .zip(&sides)
        .map(|(reply, side)| {
            row![
                format!("The last search's {side} plan against the other side's strongest"),
                shown(reply.score)
            ]
        });
    let meetings = [
        row!["The strongest found for both sides", shown(value)],
        row![
            format!("As set ({})", words::players(subject)),
            shown(found.as_set.metrics[subject.score])
        ],
    ];
    answer.tables.push(Table::of(
        "best-play",
        "On fresh dice",
        &["Plans", &score.label],
        meetings.into_iter().chain(replies),
    ));

    let plans = || {
        found
            .mixes
            .iter()
            .zip(&sides)
            .flat_map(|(mix, side)| mix.plans.iter().map(move |plan| (side, plan)))
    };
    let lots = found.mixes.iter().zip(&sides).flat_map(|(mix, side)| {
        let mut top = 0;
        mix.plans.iter().map(move |plan| {
            let from = top + 1;
            top += (100.0 * plan.share).round() as u32;
            let share = Cell::number(plan.share, Unit::Share.show(plan.share, 0));
            row![
                side,
                &plan.name,
                share,
                if from == top {
                    top.to_string()
                } else {
                    format!("{from} to {top}")
                }
            ]
        })
    });
    answer.tables.push(Table::of(
        "mixes",
        "Each side rolls for its plan in secret",
        &["Side", "Plan", "Share", "On a d100"],
        lots,
    ));
    let orders = plans().flat_map(|(side, plan)| {
        plan.orders
            .iter()
            .map(move |order| row![side, &plan.name, order])
    });
    answer.data.push(Table::of(
        "orders",
        "What each plan says",
        &["Side", "Plan", "Order"],
        orders,
    ));

    let cells = found.grid.iter().enumerate().flat_map(|(down, cells)| {
        cells
            .iter()
            .enumerate()
            .map(move |(across, cell)| values![across, down, (*cell, score.unit)])
    });
    let cells = Frame::for_chart(&["x", "y", "mean"], cells);
    let [y, x] = [0, 1].map(|side| {
        let name = |plan: &DrawnPlan| {
            format!(
                "{} ({})",
                plan.name.replace('_', " "),
                Unit::Share.show(plan.share, 0)
            )
        };
        Axis::new(
            format!("{} plan", sides[side]),
            Scale::Names(found.mixes[side].plans.iter().map(name).collect()),
        )
    });
    let caption = format!(
        "{} for each pair of plans, with how often each is drawn. {} a pair, seed {}; {}.",
        score.label,
        words::games(found.grid_games, subject),
        found.fresh_seed,
        margin(found.grid.concat(), score.unit)
    );
    let chart = Chart::heat(cells, [x, y, axis(score)], None);
    answer.charts.push(chart.titled(
        "best-play",
        format!("{}, plan against plan", score.label),
        caption,
    ));

    answer.files = subject
        .sides
        .iter()
        .zip(&found.mixes)
        .map(|((side, _), mix)| (format!("{side}.toml"), mix.file.clone()))
        .collect();
    answer.notes.push(format!(
        "{} played {}. A search shows what can be done, not that nothing better exists.",
        words::counted(found.searches, "search", "searches"),
        words::games(found.searched, subject)
    ));
    answer
}

fn sentences(subject: &Subject, found: &Both) -> Vec<String> {
    let score = &subject.metrics[subject.score];
    let side = |side: usize| engine::words::label(&subject.sides[side].0);
    let [value, as_set] =
        [&found.played, &found.as_set].map(|it| score.unit.show(it.metrics[subject.score].mean, 0));
    let name = named(score);
    let mut sentences = vec![match found.range(subject.score) {
        _ if found.is_settled => {
            format!(
                "With the strongest written plans found for both sides, {name} comes to about {value}."
            )
        }
        Some(_) if !found.is_thorough => format!(
            "The search was too short to settle: the strongest plans so far bring {name} to about {value}, but a longer one may find far better."
        ),
        Some((low, high)) => format!(
            "The search has not settled: with strong written plans on both sides, {name} lies between about {} and {}, and the strongest plans so far give {value}.",
            score.unit.show(low, 0),
            score.unit.show(high, 0)
        ),
        None => format!(
            "The search has not settled: the strongest plans so far bring {name} to about {value}, and no last search has tested them."
        ),
    }];
    if let Some(replies) = &found.replies {
        let gain = |at: usize| match replies[at].gain {
            by if by.mean > 0.0 => {
                format!(
                    "{} for the {} side",
                    Gap {
                        by,
                        unit: score.unit
                    }
                    .size(),
                    side(at)
                )
            }
            _ => format!("nothing for the {} side", side(at)),
        };
        let remedy = if found.is_settled {
            ""
        } else {
            "; to go on, raise --effort, or name these plans as the ones to start from"
        };
        sentences.push(format!(
            "A last search for better gained {}{remedy}.",
            all([0, 1].map(gain))
        ));
    }
    let choice = |at: usize| match found.mixes[at].plans.len() {
        1 => format!("the {} side keeps to one plan", side(at)),
        plans => format!("the {} side draws by lot among {plans} plans", side(at)),
    };
    sentences.push(capital(&format!("{}, and {}.", choice(0), choice(1))));
    sentences.push(format!("With the plans as set, it is {as_set}."));
    sentences
}
