//! The final score: games won and lost apart, and the share that reach each score.

use crate::results::figure;
use crate::results::tally::Blocks;
use crate::rules::{Setup, label};
use engine::estimate::{ENOUGH_GAMES, Estimate, Unit};
use engine::figure::{Axis, Curves, Figure, Mark, Plot, Recast, Scale, Style, Zone};
use engine::game::Totals;
use engine::histogram::{Count, Histogram, Statistic};
use engine::house::{POINT, points};
use engine::words::capital;

const MOST_BARS: i64 = 160;
/// The width of the bars ignores one game in this many at each end.
const TAIL: u64 = 10_000;
/// And the picture ignores one in this many, which would squeeze the rest into a corner.
const DRAWN_TAIL: u64 = 200;

/// The first face beyond the rarest games at one end.
fn past_the_tail<'b>(mut bins: impl Iterator<Item = &'b (i64, u64)>, all: u64, tail: u64) -> i64 {
    let mut beyond = 0;
    let inside = bins.find(|(_, games)| {
        beyond += games;
        beyond * tail > all
    });
    inside.map_or(0, |(face, _)| *face)
}

pub(crate) fn face(setup: &Setup, at: &Blocks, totals: &Totals) -> Figure {
    let [lost, won] = [0, 1].map(|won| at.faces.row(&totals.counts, won));
    let by_face = |games: &mut dyn Iterator<Item = u64>| -> Vec<(i64, u64)> {
        (0..)
            .map(|bin| at.face_bins.lowest(bin))
            .zip(games)
            .filter(|(_, games)| *games > 0)
            .collect()
    };
    let bins = by_face(&mut lost.iter().zip(won).map(|(lost, won)| lost + won));
    let [lost, won] = [lost, won].map(|games| by_face(&mut games.iter().copied()));
    let bin = bins
        .iter()
        .map(|(face, _)| at.face_bins.width(*face))
        .max()
        .unwrap_or(POINT);
    let ends = |tail| {
        (
            past_the_tail(bins.iter(), totals.games, tail),
            past_the_tail(bins.iter().rev(), totals.games, tail),
        )
    };
    let (least, most) = ends(TAIL);
    let whole = bins.iter().all(|(face, _)| face % POINT == 0);
    let narrowest = if whole || most - least >= 15 * POINT {
        bin.max(POINT)
    } else {
        bin
    };
    let widths = (0..10).flat_map(|power| [1, 2, 5].map(|step| step * 10i64.pow(power)));
    let width = widths
        .filter(|&width| width >= narrowest)
        .find(|width| (most - least) / width < MOST_BARS)
        .unwrap_or(bin);
    // A bar stands at the middle of the faces that it can hold, so that whole points sit on their ticks.
    let gap = if whole && bin <= POINT { POINT } else { 0 };
    let place = |face: i64| (face as f64 - gap as f64 / 2.0) / POINT as f64;

    let open = |face: i64| (face != i64::MIN && face != i64::MAX).then(|| place(face));
    let levels = setup
        .scoring
        .levels
        .iter()
        .zip(0..)
        .map(|(level, nth)| Zone {
            from: open(level.scores.start),
            to: open(level.scores.end),
            label: label(&level.name),
            shaded: nth % 2 == 1,
        });
    let needed = needed(setup, bin);
    let mark = needed.map(|face| Mark {
        at: place(face),
        label: format!("A win needs {} or more", points(face)),
    });
    let panel = |style, measure: &str, histogram| Curves {
        zones: levels.clone().collect(),
        marks: mark
            .iter()
            .filter(|mark| mark.at <= points(most))
            .cloned()
            .collect(),
        ..Curves::counted(
            style,
            Axis::new("Face", Scale::Number),
            Axis::new(measure, Scale::Share),
            histogram,
        )
    };

    let (least_drawn, most_drawn) = ends(DRAWN_TAIL);
    let first_bar = least_drawn.div_euclid(width);
    let last_bar = most_drawn.div_euclid(width);
    let middle = |bar: i64| (place(bar * width) + place((bar + 1) * width)) / 2.0;
    let mut apart = Histogram {
        games: totals.games,
        statistic: Statistic::ShareOfGames,
        series: vec!["Won".to_owned(), "Lost".to_owned()],
        xs: (first_bar..=last_bar).map(middle).collect(),
        counts: Vec::new(),
    };
    let mut at_least = Histogram {
        games: totals.games,
        statistic: Statistic::ShareFromHereOn,
        series: vec!["Games".to_owned()],
        xs: (first_bar..=last_bar + 1)
            .map(|bar| points(bar * width))
            .collect(),
        counts: Vec::new(),
    };
    let past_the_bars = apart.xs.len();
    for (series, bins) in [&won, &lost].into_iter().enumerate() {
        for &(face, games) in bins {
            let Ok(bar) = usize::try_from(face.div_euclid(width) - first_bar) else {
                continue;
            };
            at_least
                .counts
                .push(Count::new(0, bar.min(past_the_bars), games));
            if bar < past_the_bars {
                apart.counts.push(Count::new(series, bar, games));
            }
        }
    }
    let at_least = panel(
        Style::Lines,
        "Share of games with at least this much face",
        at_least,
    );
    let apart = Curves {
        band: String::new(),
        ..panel(Style::Bars, "Share of games", apart)
    };
    let compared = vec![at_least.clone()];
    let drawn = vec![apart, at_least];
    let caption = format!(
        "Above, the share of games that end with each score, in steps of {}, won and lost apart. \
         Below, the share that reach each score. Up to 1 game in {DRAWN_TAIL} at each end is not drawn.",
        points(width)
    );
    let topic = "Face at the end of the game";
    let title = finding(&lost, needed, totals.games);
    let plot = Plot::Recast(Recast {
        topic: topic.to_owned(),
        drawn,
        compared,
    });
    figure("face", title.as_deref().unwrap_or(topic), caption, plot)
}

fn games_from(bins: &[(i64, u64)], least: i64) -> u64 {
    bins.iter()
        .filter(|(face, _)| *face >= least)
        .map(|(_, games)| games)
        .sum()
}

/// The least face with which the scenario's `win` can hold, if it has one that falls between two bins.
fn needed(Setup { scoring, .. }: &Setup, bin: i64) -> Option<i64> {
    let mut fails = 0;
    let mut may = *scoring.range.end() + 1;
    if scoring.may_win_below(0) || !scoring.may_win_below(may) {
        return None;
    }
    while may - fails > 1 {
        let middle = fails.midpoint(may);
        if scoring.may_win_below(middle) {
            may = middle
        } else {
            fails = middle
        }
    }
    (fails % bin == 0).then_some(fails)
}

/// How many games are lost for something other than their score, or else how many are won.
fn finding(lost: &[(i64, u64)], needed: Option<i64>, games: u64) -> Option<String> {
    let share = |least| Estimate::wilson(games_from(lost, least), games);
    let spoken = |share: Estimate| share.spoken(Unit::Share);
    (games >= ENOUGH_GAMES).then(
        || match needed.map(share).filter(|unseen| unseen.low > 0.05) {
            Some(unseen) => capital(&format!(
                "{} of games are lost with enough face to win",
                spoken(unseen)
            )),
            None => format!(
                "The player wins {} of games",
                spoken(Estimate::exact(1.0 - share(i64::MIN).mean))
            ),
        },
    )
}
