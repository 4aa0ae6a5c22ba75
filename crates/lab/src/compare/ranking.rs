//! The arms in order on one metric, in a sentence, a table and a chart.

use super::Played;
use crate::gap::{Gap, axis, direction, reference};
use crate::variants::Measured;
use crate::{Answer, Lab, Quote};
use engine::estimate::{Estimate, Unit};
use engine::figure::{Figure, Plot, Ranking, Scatter};
use engine::table::{Cell, Table};
use engine::words::listed;

/// The most arms that a chart names.
const MOST_CHARTED: usize = 24;

pub(super) fn tell(played: &Played, name: &str, side: usize, lab: &Lab, answer: &mut Answer) {
    let metric = played.metric(name);
    let merit = |arm: usize| played.estimate(arm, name).mean * direction(metric, side);
    let mut order: Vec<usize> = (0..played.arms.len()).collect();
    order.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));

    answer.sentences.push(sentence(played, name, side, &order, lab));
    if let [_, second] = played.arms {
        let label = format!("{}: {} less {}", metric.label, second.name, played.arms[0].name);
        answer.quotes.push(Quote { label, value: played.difference(1, name), unit: metric.unit });
    } else {
        answer.tables.push(table(played, name, &order));
    }
    let rows = order.iter().map(|&arm| (played.arms[arm].name.clone(), played.estimate(arm, name)));
    let sides = played.arms[0].built.scenario.sides().len();
    let marks = reference(played.layout(0), played.place(0, name), sides).into_iter().collect();
    let shown =
        if order.len() > MOST_CHARTED { format!(", the first {MOST_CHARTED}") } else { String::new() };
    answer.figures.push(Figure {
        name: format!("ranking-{name}"),
        title: format!("{}, in order", metric.label),
        caption: format!("{}, in order{shown}. {}; whiskers are 95% intervals.", metric.label, played.sample),
        plot: Plot::Ranking(Ranking { x: axis(metric), rows: rows.take(MOST_CHARTED).collect(), marks }),
    });
}

/// The paired difference between two arms. Only those against the first arm are to hand, so any
/// other pair plays the same games again; a stop leaves that unknown.
fn between(played: &Played, pair: [usize; 2], name: &str, lab: &Lab) -> Option<Estimate> {
    if pair.contains(&0) {
        return Some(played.difference(pair[0] + pair[1], name));
    }
    if lab.watch.stopped() {
        return None;
    }
    lab.watch.expect("Separating the first two", 2 * played.games);
    let second = &lab.measure(&pair.map(|arm| &*played.arms[arm].built.game), 0..played.games)[1];
    (second.games == played.games).then(|| second.difference(played.place(pair[1], name)))
}

fn sentence(played: &Played, name: &str, side: usize, order: &[usize], lab: &Lab) -> String {
    let metric = played.metric(name);
    let (label, unit) = (&metric.label, metric.unit);
    let called = |arm: usize| played.arms[arm].name.clone();
    let at = |arm: usize| played.estimate(arm, name).show_mean(unit);
    let gap = |by| Gap { by, unit, games: played.games };
    if order.iter().all(|&arm| gap(played.difference(arm, name)).is_nothing()) {
        let who =
            if order.len() == 2 { listed(&[called(0), called(1)]) } else { format!("all {}", order.len()) };
        return format!("{label}: {who} are exactly the same in every game played, at {}.", at(0));
    }
    let (first, second, last) = (order[0], order[1], order[order.len() - 1]);
    let lead = between(played, [first, second], name, lab).map(gap);
    if let (Some(lead), [_, _]) = (lead, order) {
        let (old, new) = (called(0), called(1));
        if !lead.by.excludes_zero() {
            let both = format!("{old} ({}) and {new} ({})", at(0), at(1));
            return format!("{label}: too close to call between {both}; {}.", lead.doubt());
        }
        let way = if lead.by.mean > 0.0 { "higher" } else { "lower" };
        return format!(
            "{label}: {} with {new} against {} with {old}, {way} by {}.",
            at(1),
            at(0),
            lead.size()
        );
    }
    let (top, bottom, beyond) = if direction(metric, side) > 0.0 {
        ("highest", "lowest", "ahead of")
    } else {
        ("lowest", "highest", "below")
    };
    let (one, two) = (called(first), called(second));
    let head = match lead {
        Some(lead) if lead.is_nothing() => {
            format!("{one} and {two} are {top}, exactly the same at {}", at(first))
        }
        Some(lead) if lead.by.excludes_zero() => {
            format!("{one} is {top} at {}, {beyond} {two} by {}", at(first), lead.size())
        }
        Some(lead) => {
            let both = format!("{one} ({}) and {two} ({})", at(first), at(second));
            format!("{both} are {top}, and too close to call: {}", lead.doubt())
        }
        None => format!("{one} is {top} so far at {}, then {two} at {}", at(first), at(second)),
    };
    format!("{label}: {head}; {} is {bottom} at {}.", called(last), at(last))
}

/// A difference and what to make of it.
fn cells(gap: Gap) -> [Cell; 2] {
    let verdict = match (gap.is_nothing(), gap.by.excludes_zero()) {
        (true, _) => "exactly the same",
        (_, false) => "too close to call",
        _ if gap.by.mean > 0.0 => "higher",
        _ => "lower",
    };
    [Cell::estimate(gap.printed(), Unit::Plain), Cell::text(verdict)]
}

fn table(played: &Played, name: &str, order: &[usize]) -> Table {
    let metric = played.metric(name);
    let points = if metric.unit == Unit::Share { ", in points" } else { "" };
    let against = format!("Against {}{points}", played.arms[0].name);
    let title = format!("{}, in order", metric.label);
    let mut table =
        Table::new(&format!("order-{name}"), &title, &["Name", &metric.label, &against, "Verdict"]);
    for &arm in order {
        let gap = Gap { by: played.difference(arm, name), unit: metric.unit, games: played.games };
        let own =
            [Cell::text(&played.arms[arm].name), Cell::estimate(played.estimate(arm, name), metric.unit)];
        table.rows.push([own, if arm == 0 { Default::default() } else { cells(gap) }].concat());
    }
    table
}

/// For two arms: every metric of both, the largest change for its size first.
pub(super) fn side_by_side(played: &Played) -> Option<Table> {
    let [old, new] = played.arms else { return None };
    let mut rows = Vec::new();
    for metric in played.layout(0).metrics.iter().filter(|metric| played.column(1, &metric.name).is_some()) {
        let both = [0, 1].map(|arm| played.estimate(arm, &metric.name));
        let gap = Gap { by: played.difference(1, &metric.name), unit: metric.unit, games: played.games };
        // Half-widths go as the spread from game to game, which puts all metrics on one scale.
        let spread = both[0].half_width() + both[1].half_width();
        let size = if gap.is_nothing() { -1.0 } else { gap.by.mean.abs() / spread.max(f64::EPSILON) };
        let means = both.map(|estimate| Cell::number(estimate.mean, estimate.show_mean(metric.unit)));
        rows.push((size, [&[Cell::text(&metric.label)][..], &means, &cells(gap)].concat()));
    }
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    let names = ["Measure", &old.name, &new.name, "Difference", "Verdict"].map(str::to_owned);
    Some(Table {
        columns: crate::lineup::distinct(names),
        rows: rows.into_iter().map(|(_, row)| row).collect(),
        notes: vec!["The difference between two percentages is in points.".to_owned()],
        ..Table::new("side-by-side", &format!("{} against {}, largest change first", new.name, old.name), &[])
    })
}

/// What the story says against what the score rewards.
pub(super) fn trade_off(played: &Played) -> Option<Figure> {
    let layout = played.layout(0);
    if layout.story == layout.score || played.arms.len() > MOST_CHARTED {
        return None;
    }
    let (story, score) = (&layout.metrics[layout.story], &layout.metrics[layout.score]);
    let point = |(arm, measured): (usize, &Measured)| {
        let own = played.layout(arm);
        (played.arms[arm].name.clone(), measured.metrics[own.story], measured.metrics[own.score])
    };
    let points = played.measured.iter().enumerate().map(point).collect();
    Some(Figure {
        name: "trade-off".to_owned(),
        title: "The story against the score".to_owned(),
        caption: format!(
            "{} across, {} up. {}; whiskers are 95% intervals.",
            story.label, score.label, played.sample
        ),
        plot: Plot::Scatter(Scatter { x: axis(story), y: axis(score), points }),
    })
}
