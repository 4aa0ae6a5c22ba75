//! Best play for two sides: the balance between fitted veterans, what a master gains on each, and how each wins.

use super::Answer;
use super::gap::{Gap, margin};
use super::words::{self, FITTED, all, axis, named};
use crate::chart::Chart;
use crate::frame::{Datum, Frame, Table};
use crate::{row, values};
use engine::estimate::Estimate;
use engine::figure::{Axis, Scale};
use engine::words::label;
use lab::Finding;
use lab::findings::{Both, Subject, Tip};

pub(super) fn answer(finding @ Finding { subject, .. }: &Finding, found: &Both) -> Answer {
    let score = &subject.metrics[subject.score];
    let value = found.played.metrics[subject.score];
    let mut answer = Answer {
        sentences: sentences(subject, found),
        notes: vec![words::confirmed(
            finding,
            found.played.games,
            found.fresh_seed,
        )],
        ..Answer::default()
    };
    answer.quote(
        format!("{} between fitted veterans", score.label),
        value,
        score.unit,
    );
    answer.tables.push(meetings(subject, found));
    answer
        .tables
        .extend((0..2).filter_map(|side| how_to_win(subject, found, side)));
    answer.data.push(orders(subject, found));
    answer.charts.push(chart(subject, found));
    let file = |((side, _), player): (&(String, String), &lab::findings::BestPlayer)| {
        (format!("{side}.toml"), player.file.clone())
    };
    answer.files = subject.sides.iter().zip(&found.players).map(file).collect();
    if let Some([reply, _]) = &found.replies {
        let games = words::games(reply.games, subject);
        answer.notes.push(format!(
            "A master is slow, so each of his figures is from {games}."
        ));
    }
    if let Some(tip) = found.players.iter().flat_map(|it| &it.tips).next() {
        answer.notes.push(format!(
            "An order's worth is what the side loses, in {}, when its veteran is forbidden it and does not learn to do without.",
            words::games(tip.games, subject)
        ));
    }
    answer.notes.push(format!(
        "The veterans practised {}. That shows what can be done, not that nothing better exists.",
        words::games(found.searched, subject)
    ));
    answer
}

fn side_name(subject: &Subject, side: usize) -> String {
    label(&subject.sides[side].0)
}

fn meetings(subject: &Subject, found: &Both) -> Table {
    let score = &subject.metrics[subject.score];
    let shown = |value: Estimate| Datum::from((value, score.unit));
    let mut rows = vec![row![
        "Veterans fitted to this battle",
        shown(found.played.metrics[subject.score])
    ]];
    for (side, reply) in found.replies.iter().flatten().enumerate() {
        let who = format!("A master for the {} side", side_name(subject, side));
        rows.push(row![who, shown(reply.score)]);
    }
    let as_set = format!("As set, with {}", words::players(subject));
    rows.push(row![as_set, shown(found.as_set.metrics[subject.score])]);
    Table::of(
        "best-play",
        "On fresh dice",
        &["Players", &score.label],
        rows,
    )
}

/// Only what is clearly worth something. `None` if nothing is.
fn how_to_win(subject: &Subject, found: &Both, side: usize) -> Option<Table> {
    let unit = subject.metrics[subject.score].unit;
    let tips = found.players[side]
        .tips
        .iter()
        .filter(|tip| tip.worth.low > 0.0);
    let line = |tip: &Tip| {
        row![
            format!("{}.", tip.words),
            Gap {
                by: tip.worth,
                unit
            }
            .size()
        ]
    };
    let rows = Vec::from_iter(tips.map(line));
    let name = format!("how-to-win-{}", subject.sides[side].0.replace('_', "-"));
    let title = format!("How to win: the {} side", side_name(subject, side));
    (!rows.is_empty()).then(|| Table::of(&name, &title, &["Order", "Worth"], rows))
}

fn orders(subject: &Subject, found: &Both) -> Table {
    let unit = subject.metrics[subject.score].unit;
    let of_side = |side: usize| {
        let line = move |tip: &Tip| {
            row![
                side_name(subject, side),
                FITTED,
                &tip.words,
                Datum::from((tip.worth, unit))
            ]
        };
        found.players[side].tips.iter().map(line)
    };
    let columns = ["Side", "Plan", "Order", "Worth"];
    Table::of(
        "orders",
        "What each veteran does",
        &columns,
        (0..2).flat_map(of_side),
    )
}

fn chart(subject: &Subject, found: &Both) -> Chart {
    let score = &subject.metrics[subject.score];
    let [first, second] = found.players.each_ref().map(|player| player.against_plan);
    let grid = [
        [found.played.metrics[subject.score], first],
        [second, found.as_set.metrics[subject.score]],
    ];
    let cells = (0..2_usize).flat_map(|down| {
        (0..2_usize).map(move |across| values![across, down, (grid[down][across], score.unit)])
    });
    let [y, x] = [0, 1].map(|side| {
        let names = vec!["fitted veteran".to_owned(), subject.sides[side].1.clone()];
        Axis::new(
            format!("{} player", side_name(subject, side)),
            Scale::Names(names),
        )
    });
    let caption = format!(
        "{} for each pair of players, on seed {}; {}.",
        score.label,
        found.fresh_seed,
        margin(grid.concat(), score.unit)
    );
    let chart = Chart::heat(
        Frame::for_chart(&["x", "y", "mean"], cells),
        [x, y, axis(score)],
        None,
    );
    chart.titled(
        "best-play",
        format!(
            "Between fitted veterans, {} is {}",
            named(score),
            score.unit.show(grid[0][0].mean, 0)
        ),
        caption,
    )
}

fn sentences(subject: &Subject, found: &Both) -> Vec<String> {
    let score = &subject.metrics[subject.score];
    let show = |value: f64| score.unit.show(value, 0);
    let value = show(found.played.metrics[subject.score].mean);
    let balance = format!(
        "Between veterans fitted to this battle, {} comes to about {value}.",
        named(score)
    );
    let mut sentences = vec![balance];
    match (&found.replies, found.range(subject.score)) {
        (Some(replies), Some((low, high))) if found.is_thorough => {
            let gain = |side: usize| {
                let by = replies[side].gain;
                let size = match by.low > 0.0 {
                    true => Gap {
                        by,
                        unit: score.unit,
                    }
                    .size(),
                    false => "nothing beyond luck".to_owned(),
                };
                format!("{size} for the {} side", side_name(subject, side))
            };
            sentences.push(format!(
                "A master who looks ahead gains {}, which leaves it between about {} and {}.",
                all([0, 1].map(gain)),
                show(low),
                show(high)
            ));
            if !found.is_settled {
                let remedy = "It has not settled: more effort, or a search that starts from these players, may move it.";
                sentences.push(remedy.to_owned());
            }
        }
        (Some(_), _) => sentences
            .push("It has not settled: the master's attack was too short to be a test.".to_owned()),
        (None, _) => sentences.push("It has not settled: no master has tested it.".to_owned()),
    }
    let as_set = show(found.as_set.metrics[subject.score].mean);
    sentences.push(format!("With the players as set, it is {as_set}."));
    sentences
}
