//! A run's curves: survival, face, drowning, and what becomes of the platoon.

use super::row::HISTORY;
use super::tally::{Blocks, Landmark, Swim, TOP_SCORE};
use super::{figure, men_a_game};
use crate::play::platoon::Fate;
use crate::rules::Setup;
use crate::rules::scoring::needs_face;
use engine::estimate::Estimate;
use engine::figure::{Axis, Curves, Figure, Mark, Plot, Scale, Series, Style, Zone};
use engine::game::{Totals, spread};
use engine::house::POINT as FACE_POINT;
use std::collections::BTreeMap;

const MOST_BARS: i64 = 160;
/// The width of the face chart's bars ignores one game in this many at each end.
const TAIL: u64 = 10_000;

fn series(name: &str, points: impl IntoIterator<Item = (f64, Estimate)>) -> Series {
    Series { name: name.to_owned(), points: points.into_iter().collect() }
}

/// From the eve of the march to the day on which the last game ended.
fn days_shown(setup: &Setup, at: &Blocks, totals: &Totals) -> std::ops::RangeInclusive<usize> {
    let ended = |&day: &usize| at.ended.row(&totals.counts, day).iter().any(|&games| games > 0);
    0..=(0..=setup.rules.calendar.days as usize).rfind(ended).unwrap_or(0)
}

fn date(setup: &Setup, day: usize) -> f64 {
    setup.rules.calendar.date(day as u32) as f64
}

/// The road and the river, on the day by which half of the platoons that reach them have.
fn landmarks(setup: &Setup, at: &Blocks, totals: &Totals) -> Vec<Mark> {
    let mark = |(row, label): (Landmark, &str)| {
        let games = &at.landmarks.row(&totals.counts, row)[1..];
        let (all, mut so_far) = (games.iter().sum::<u64>(), 0);
        let median = games.iter().position(|&games| {
            so_far += games;
            so_far > 0 && 2 * so_far >= all
        })?;
        Some(Mark { at: date(setup, median + 1), label: label.to_owned() })
    };
    [(Landmark::Road, "Road"), (Landmark::River, "River")].into_iter().filter_map(mark).collect()
}

pub(super) fn survival(setup: &Setup, at: &Blocks, totals: &Totals) -> Figure {
    let men = setup.rules.men;
    // Finished games are carried forward, or survival would rise as dead platoons dropped out.
    let mut finished = vec![0; men as usize + 1];
    let point = |day: usize| {
        let marching = at.marching.row(&totals.counts, day);
        let games: Vec<u64> =
            marching.iter().zip(&finished).map(|(marching, finished)| marching + finished).collect();
        finished.iter_mut().zip(at.ended.row(&totals.counts, day)).for_each(|(sum, games)| *sum += games);
        (date(setup, day), if day == 0 { Estimate::exact(men.into()) } else { spread(&games) })
    };
    let line = series("Men with the platoon", days_shown(setup, at, totals).map(point));
    let (x, y) = (Axis::new("Date", Scale::Date), Axis::new("Men still with the platoon", Scale::Whole));
    let curves = Curves {
        band: "middle 80% of games".to_owned(),
        marks: landmarks(setup, at, totals),
        levels: vec![Mark { at: HISTORY * f64::from(men), label: "History: 48% arrived".to_owned() }],
        ..Curves::new(Style::Lines, x, y, vec![line])
    };
    let caption = "The average number of men with the platoon at nightfall, counting those who have arrived. \
        The road and river are marked on their median dates.";
    figure("survival", "Men still with the platoon, by date", caption, Plot::Curves(vec![curves]))
}

pub(super) fn fates(setup: &Setup, at: &Blocks, totals: &Totals) -> Figure {
    const NAMES: [&str; Fate::ALL.len()] =
        ["Arrived", "Killed", "Suicides", "Drowned", "Left wounded", "Starved", "Stranded"];
    let counts = &totals.counts;
    let men_in = |games: &[u64]| games.iter().zip(0..).map(|(games, men)| games * men).sum::<u64>();
    let mut so_far = [0; Fate::ALL.len()];
    let mut lines: Vec<Series> = ["Marching"].iter().chain(&NAMES).map(|name| series(name, [])).collect();
    for day in days_shown(setup, at, totals) {
        so_far.iter_mut().zip(at.fates.row(counts, day)).for_each(|(sum, men)| *sum += men);
        so_far[Fate::Arrived as usize] += men_in(at.ended.row(counts, day));
        let marching = totals.games * u64::from(setup.rules.men) - so_far.iter().sum::<u64>();
        for (line, men) in lines.iter_mut().zip([marching].into_iter().chain(so_far)) {
            line.points.push((date(setup, day), Estimate::exact(men as f64 / totals.games as f64)));
        }
    }
    lines.retain(|line| line.points.iter().any(|(_, men)| men.mean > 0.0));
    let (x, y) = (Axis::new("Date", Scale::Date), Axis::new("Men", Scale::Whole));
    let curves = Curves {
        band: String::new(),
        marks: landmarks(setup, at, totals),
        ..Curves::new(Style::Stack, x, y, lines)
    };
    let caption = "The average platoon at nightfall.";
    figure("fates", "What becomes of the platoon", caption, Plot::Curves(vec![curves]))
}

/// The first face beyond the rarest games at one end.
fn past_the_tail<'b>(mut bins: impl Iterator<Item = &'b (i64, u64)>, all: u64) -> i64 {
    let mut beyond = 0;
    let inside = bins.find(|(_, games)| {
        beyond += games;
        beyond * TAIL > all
    });
    inside.map_or(0, |(face, _)| *face)
}

pub(super) fn face(setup: &Setup, at: &Blocks, totals: &Totals) -> Figure {
    let (lowest, bin) = at.face_bins;
    let bins = at.faces.all(&totals.counts).iter().zip(0..).filter(|(games, _)| **games > 0);
    let bins: Vec<(i64, u64)> = bins.map(|(&games, number)| (lowest + number * bin, games)).collect();
    let (least, most) =
        (past_the_tail(bins.iter(), totals.games), past_the_tail(bins.iter().rev(), totals.games));
    let whole = bins.iter().all(|(face, _)| face % FACE_POINT == 0);
    let narrowest = if whole || most - least >= 15 * FACE_POINT { bin.max(FACE_POINT) } else { bin };
    let widths = (0..10).flat_map(|power| [1, 2, 5].map(|step| step * 10i64.pow(power)));
    let width = widths
        .filter(|&width| width >= narrowest)
        .find(|width| (most - least) / width < MOST_BARS)
        .unwrap_or(bin);
    // A bar stands at the middle of the faces that it can hold, so that whole points sit on their ticks.
    let gap = if whole && bin <= FACE_POINT { FACE_POINT } else { 0 };
    let place = |face: i64| (face as f64 - gap as f64 / 2.0) / FACE_POINT as f64;

    let mut bars = BTreeMap::new();
    bins.iter().for_each(|(face, games)| *bars.entry(face.div_euclid(width)).or_default() += games);
    let bar = |bar: i64| {
        let games = bars.get(&bar).copied().unwrap_or(0);
        ((place(bar * width) + place((bar + 1) * width)) / 2.0, Estimate::wilson(games, totals.games))
    };
    let shown = bins[0].0.div_euclid(width)..=bins[bins.len() - 1].0.div_euclid(width);
    let label = if needs_face(&setup.scoring) { "Below zero: a loss" } else { "Below zero" };
    let mut zones = vec![Zone { from: None, to: Some(place(0)), label: label.to_owned(), shaded: true }];
    let open = |face: i64| (face != i64::MIN && face != i64::MAX).then(|| place(face));
    zones.extend(setup.scoring.levels.iter().map(|level| Zone {
        from: open(level.scores.start),
        to: open(level.scores.end),
        label: level.name.clone(),
        shaded: false,
    }));
    let (x, y) = (Axis::new("Face", Scale::Number), Axis::new("Share of games", Scale::Share));
    let curves = Curves { zones, ..Curves::new(Style::Bars, x, y, vec![series("Games", shown.map(bar))]) };
    let caption = format!(
        "The share of games that end with each score, in steps of {}.",
        width as f64 / FACE_POINT as f64
    );
    figure("face", "Face at the end of the game", caption, Plot::Curves(vec![curves]))
}

pub(super) fn drowning(setup: &Setup, at: &Blocks, totals: &Totals) -> Figure {
    let sum = |score: usize, sum: Swim| at.scores.get(&totals.counts, score, sum);
    let seen = |score: &usize| sum(*score, Swim::Games) > 0;
    let top = (0..=TOP_SCORE).rfind(seen);
    let swimmers = |score: usize| {
        (score as f64, men_a_game(setup, totals.games, sum(score, Swim::Swam), sum(score, Swim::SwamSquared)))
    };
    let scores = || top.into_iter().flat_map(|top| 0..=top.max(setup.rules.river.die as usize));
    let swimmers = series("Swimmers", scores().map(swimmers));
    // Men with a safe score do not roll, so there is nothing to estimate.
    let share = |score| {
        if score < setup.rules.river.die as usize {
            share_drowned(|kind| sum(score, kind))
        } else {
            Estimate::exact(0.0)
        }
    };
    let drowned = series("Drowned", scores().filter(seen).map(|score| (score as f64, share(score))));
    let x = || Axis::new("Score at the bank (energy plus poles)", Scale::Whole);
    let panels = vec![
        Curves::new(Style::Bars, x(), Axis::new("Men who swim, a game", Scale::Number), vec![swimmers]),
        Curves::new(Style::Lines, x(), Axis::new("Share who drown", Scale::Share), vec![drowned]),
    ];
    let mut caption =
        "The men who swim the Sittang, by their score rounded down, and the share of them who drown. \
        The officer, and the wounded who need not swim, are left out."
            .to_owned();
    if top == Some(TOP_SCORE) {
        caption += &format!(" The last score stands for {TOP_SCORE} or more.");
    }
    figure("drowning", "Who drowns in the Sittang", caption, Plot::Curves(panels))
}

/// The sample is games, not men: the spread between games says how many independent men they are
/// worth. Where games do not differ, each counts as one.
fn share_drowned(sum: impl Fn(Swim) -> u64) -> Estimate {
    let [games, swam, swam_squared, lost, lost_squared, product] = Swim::ALL.map(|kind| sum(kind) as f64);
    let share = lost / swam;
    let variance = (lost_squared - 2.0 * share * product + share * share * swam_squared) / (swam * swam);
    let worth =
        if variance > 0.0 { (share * (1.0 - share) / variance).clamp(1.0, swam) } else { games }.round();
    let Estimate { low, high, .. } = Estimate::wilson((share * worth).round() as u64, worth as u64);
    Estimate { mean: share, low: low.min(share), high: high.max(share) }
}
