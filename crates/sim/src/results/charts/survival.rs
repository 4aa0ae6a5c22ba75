//! The platoon day by day: how many are left, where and how the rest are lost, and what becomes of them.

use super::series;
use crate::play::platoon::Fate;
use crate::results::board::look;
use crate::results::figure;
use crate::results::row::HISTORY;
use crate::results::tally::{Blocks, Landmark, cause_names};
use crate::rules::Setup;
use engine::calendar;
use engine::estimate::{ENOUGH_GAMES, Estimate, Unit};
use engine::figure::{Axis, Curves, Figure, Mark, Plot, Recast, Scale, Series, Stretch, Style};
use engine::game::Totals;
use engine::histogram::{Count, Histogram, Statistic};
use engine::words::{capital, spelt};

/// More could not be told apart in grey.
const MOST_CAUSES: usize = 6;

/// From the eve of the march to the day on which the last game ended.
fn days_shown(setup: &Setup, at: &Blocks, totals: &Totals) -> std::ops::RangeInclusive<usize> {
    let ended = |&day: &usize| {
        at.ended
            .row(&totals.counts, day)
            .iter()
            .any(|&games| games > 0)
    };
    0..=(0..=setup.rules.calendar.days as usize)
        .rfind(ended)
        .unwrap_or(0)
}

fn date(setup: &Setup, day: usize) -> f64 {
    setup.rules.calendar.date(day as u32) as f64
}

/// The road and the river, on the day by which half of the platoons that reach them have.
fn landmarks(setup: &Setup, at: &Blocks, totals: &Totals) -> Vec<Mark> {
    let mark = |(row, label): (Landmark, &str)| {
        let games = &at.landmarks.row(&totals.counts, row)[1..];
        let all = games.iter().sum::<u64>();
        let mut so_far = 0;
        let median = games.iter().position(|&games| {
            so_far += games;
            so_far > 0 && 2 * so_far >= all
        })?;
        Some(Mark {
            at: date(setup, median + 1),
            label: label.to_owned(),
        })
    };
    [(Landmark::Road, "Road"), (Landmark::River, "River")]
        .into_iter()
        .filter_map(mark)
        .collect()
}

pub(crate) fn survival(setup: &Setup, at: &Blocks, totals: &Totals) -> Figure {
    let men = setup.rules.men;
    let last = day_by_which(at, totals, 0.999);
    let x = Axis::new("Date", Scale::Date);
    let y = Axis::new("Men still with the platoon", Scale::Whole);
    let curves = Curves {
        band: "middle 80% of games".to_owned(),
        marks: landmarks(setup, at, totals),
        levels: vec![Mark {
            at: HISTORY * f64::from(men),
            label: "History: 48% arrived".to_owned(),
        }],
        ..Curves::counted(Style::Lines, x, y, headcounts(setup, at, totals, last))
    };
    let daily: Vec<u64> = days_shown(setup, at, totals)
        .map(|day| at.tolls.row(&totals.counts, day).iter().sum())
        .collect();
    let caption = "Above, the average number of men with the platoon at nightfall, counting those who have arrived. \
        Below, what they are lost to, over the ground in which most platoons spend each day. \
        The road and river are marked on their median dates.";
    let topic = "Men still with the platoon, by date";
    let title = finding(setup, totals, &daily, day_by_which(at, totals, 0.5));
    let tolls = tolls(setup, at, totals, last);
    let compared = vec![curves.clone()];
    let drawn = vec![curves, tolls];
    let plot = Recast {
        topic: topic.to_owned(),
        drawn,
        compared,
    };
    figure(
        "survival",
        title.as_deref().unwrap_or(topic),
        caption,
        Plot::Recast(plot),
    )
}

/// Games by day and by the men with the platoon, from the eve of the march to the `last` day.
fn headcounts(setup: &Setup, at: &Blocks, totals: &Totals, last: usize) -> Histogram {
    let mut counts = vec![Count {
        value: setup.rules.men.into(),
        ..Count::new(0, 0, totals.games)
    }];
    for day in 1..=last {
        let marching = at.marching.row(&totals.counts, day);
        let ended_the_day_before = at.ended.row(&totals.counts, day - 1);
        for (games_by_men, is_final) in [(marching, false), (ended_the_day_before, true)] {
            let count = |(&games, men)| Count {
                value: men,
                is_final,
                ..Count::new(0, day, games)
            };
            let by_men = games_by_men.iter().zip(0..).map(count);
            counts.extend(by_men.filter(|count| count.times > 0));
        }
    }
    Histogram {
        games: totals.games,
        statistic: Statistic::Spread,
        series: vec!["Men with the platoon".to_owned()],
        xs: (0..=last).map(|day| date(setup, day)).collect(),
        counts,
    }
}

/// The men lost by day and by cause, the costliest cause first. The least costly share a series.
fn losses(setup: &Setup, at: &Blocks, totals: &Totals, last: usize) -> Histogram {
    let daily = |cause: usize| (1..=last).map(move |day| at.tolls.get(&totals.counts, day, cause));
    let toll = |cause: usize| daily(cause).sum::<u64>();
    let names: Vec<String> = cause_names(setup).map(|(name, _)| capital(&name)).collect();
    let mut causes: Vec<usize> = (0..names.len()).filter(|&cause| toll(cause) > 0).collect();
    causes.sort_by_cached_key(|&cause| std::cmp::Reverse(toll(cause)));

    let mut series: Vec<String> = causes.iter().map(|&cause| names[cause].clone()).collect();
    if series.len() > MOST_CAUSES {
        series.truncate(MOST_CAUSES - 1);
        series.push("Other causes".to_owned());
    }
    let mut counts = Vec::new();
    for (rank, cause) in causes.into_iter().enumerate() {
        let count = |(point, men)| Count::new(rank.min(MOST_CAUSES - 1), point, men);
        counts.extend(daily(cause).enumerate().map(count));
    }
    Histogram {
        games: totals.games,
        statistic: Statistic::PerGame,
        series,
        xs: (1..=last).map(|day| date(setup, day)).collect(),
        counts,
    }
}

/// The day by which `share` of the games have ended.
fn day_by_which(at: &Blocks, totals: &Totals, share: f64) -> usize {
    let mut ended = 0;
    let has_ended = |&day: &usize| {
        ended += at.ended.row(&totals.counts, day).iter().sum::<u64>();
        ended as f64 >= share * totals.games as f64
    };
    (0..).find(has_ended).unwrap_or(0)
}

/// When the losses come, if half of them fall in a third of the usual march, and otherwise how many there are.
fn finding(setup: &Setup, totals: &Totals, daily: &[u64], usual_days: usize) -> Option<String> {
    let all: u64 = daily.iter().sum();
    if totals.games < ENOUGH_GAMES {
        return None;
    }
    let heaviest = |days: usize| {
        let sums = daily
            .windows(days)
            .map(|lost| lost.iter().sum::<u64>())
            .enumerate();
        let (first, lost) = sums.max_by_key(|(_, lost)| *lost)?;
        (2 * lost >= all && all >= ENOUGH_GAMES).then_some((first, days, lost as f64 / all as f64))
    };
    let Some((first, days, share)) = (1..=(usual_days / 3).max(1)).find_map(heaviest) else {
        let lost = Estimate::exact(all as f64 / totals.games as f64).spoken(Unit::Plain);
        return Some(match all {
            0 => "No man is lost on the way".to_owned(),
            _ => format!(
                "The average platoon loses {lost} of its {} on the way",
                setup.rules.men
            ),
        });
    };
    let share = match share {
        ..0.55 => "Half".to_owned(),
        1.0.. => "All".to_owned(),
        _ => format!(
            "{} of",
            capital(&Estimate::exact(share).spoken(Unit::Share))
        ),
    };
    let [from, to] = [first, first + days - 1].map(|day| calendar::long(date(setup, day) as i64));
    Some(match days {
        1 => format!("{share} the losses come on one day, {from}"),
        _ => {
            let from = from
                .split_once(' ')
                .filter(|(_, month)| to.ends_with(month))
                .map_or(&*from, |it| it.0);
            format!(
                "{share} the losses come in {} days, {from} to {to}",
                spelt(days as u64)
            )
        }
    })
}

/// The men lost on each day up to the `last`, by cause, and the ground.
fn tolls(setup: &Setup, at: &Blocks, totals: &Totals, last: usize) -> Curves {
    let counts = &totals.counts;
    let losses = losses(setup, at, totals, last);
    let mut ground: Vec<Stretch> = Vec::new();
    for day in 1..=last {
        let games = at.ground.row(counts, day).iter().zip(0..);
        let Some((_, terrain)) = games.max_by_key(|(games, _)| **games) else {
            continue;
        };
        let (tone, sign) = look(&setup.rules, terrain);
        let label = &setup.rules.ground.terrain(terrain).label;
        let from = date(setup, day) - 0.5;
        let to = date(setup, day) + 0.5;
        match ground.last_mut() {
            Some(before) if before.label == *label => before.to = to,
            _ => ground.push(Stretch {
                from,
                to,
                label: label.clone(),
                tone,
                sign,
            }),
        }
    }
    // A lone series has no key to say what it is.
    let label = match &losses.series[..] {
        [only] => format!("Men lost each day, all to {}", only.to_lowercase()),
        _ => "Men lost each day".to_owned(),
    };
    let x = Axis::new("Date", Scale::Date);
    let y = Axis::new(label, Scale::Number);
    Curves {
        ground,
        band: String::new(),
        ..Curves::counted(Style::Bars, x, y, losses)
    }
}

pub(crate) fn fates(setup: &Setup, at: &Blocks, totals: &Totals) -> Figure {
    const NAMES: [&str; Fate::ALL.len()] = [
        "Arrived",
        "Killed",
        "Suicides",
        "Drowned",
        "Left wounded",
        "Starved",
        "Stranded",
    ];
    let counts = &totals.counts;
    let men_in = |games: &[u64]| {
        games
            .iter()
            .zip(0..)
            .map(|(games, men)| games * men)
            .sum::<u64>()
    };
    let mut so_far = [0; Fate::ALL.len()];
    let mut lines: Vec<Series> = ["Marching"]
        .iter()
        .chain(&NAMES)
        .map(|name| series(name, []))
        .collect();
    for day in days_shown(setup, at, totals) {
        so_far
            .iter_mut()
            .zip(at.fates.row(counts, day))
            .for_each(|(sum, men)| *sum += men);
        so_far[Fate::Arrived as usize] += men_in(at.ended.row(counts, day));
        let marching = totals.games * u64::from(setup.rules.men) - so_far.iter().sum::<u64>();
        for (line, men) in lines.iter_mut().zip([marching].into_iter().chain(so_far)) {
            line.points.push((
                date(setup, day),
                Estimate::exact(men as f64 / totals.games as f64),
            ));
        }
    }
    lines.retain(|line| line.points.iter().any(|(_, men)| men.mean > 0.0));
    let x = Axis::new("Date", Scale::Date);
    let y = Axis::new("Men", Scale::Whole);
    let curves = Curves {
        band: String::new(),
        marks: landmarks(setup, at, totals),
        ..Curves::new(Style::Stack, x, y, lines)
    };
    let caption = "The average platoon at nightfall.";
    figure(
        "fates",
        "What becomes of the platoon",
        caption,
        Plot::Curves(vec![curves]),
    )
}
